// Takes the picture for the manual, and saves it to the file named in the argument.

import assert from "node:assert/strict";
import * as path from "node:path";
import { home, withVsCode } from "./host";

const settings = {
  "breadcrumbs.enabled": false,
  "editor.hover.above": false,
  "editor.lineNumbers": "off",
  "editor.fontSize": 13,
  "editor.scrollbar.vertical": "hidden",
  "editor.renderLineHighlight": "none",
  "editor.occurrencesHighlight": "off",
};

withVsCode(async (code) => {
  await code.page.setViewportSize({ width: 1110, height: 800 });
  await code.openFolder(path.join(home, "ferry"));
  await code.open("received.brv");
  await code.goTo(18, 10);
  await code.expectHover(/deploy to production/);
  const editor = await code.editor("received.brv").boundingBox();
  const hover = await code.hover.boundingBox();
  assert.ok(editor && hover);
  const [tab, margin] = [35, 12];
  const top = editor.y - tab;
  const clip = {
    x: editor.x,
    y: top,
    width: editor.width,
    height: hover.y + hover.height + margin - top,
  };
  await code.page.screenshot({ path: process.argv[2], clip, animations: "disabled" });
}, settings).catch((error: unknown) => {
  console.error(error);
  process.exitCode = 1;
});
