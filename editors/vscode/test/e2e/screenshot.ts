// Takes the picture for the manual, and saves it to the file named in the argument.

import assert from "node:assert/strict";
import * as path from "node:path";
import { home, withVsCode } from "./host";

const settings = {
  "breadcrumbs.enabled": false,
  "editor.renderLineHighlight": "none",
  "editor.occurrencesHighlight": "off",
};

withVsCode(async (code) => {
  await code.page.setViewportSize({ width: 1180, height: 800 });
  await code.openFolder(path.join(home, "ferry"));
  await code.open("received.brv");
  await code.goTo(19, 10);
  await code.expectHover(/deploy to production/);
  const editor = await code.editor("received.brv").boundingBox();
  assert.ok(editor);
  await code.page.screenshot({ path: process.argv[2] });
}, settings).catch((error: unknown) => {
  console.error(error);
  process.exitCode = 1;
});
