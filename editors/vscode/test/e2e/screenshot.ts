// Takes the pictures for the manual, and saves them in the folder named in the argument.

import * as path from "node:path";
import { home, withVsCode } from "./host";
import type { Workbench } from "./workbench";

const folder = process.argv[2] ?? ".";
const settings = {
  "window.autoDetectColorScheme": true,
  "breadcrumbs.enabled": false,
  "editor.lineNumbers": "off",
  "editor.fontSize": 13,
  "editor.renderLineHighlight": "none",
  "editor.occurrencesHighlight": "off",
  "editor.lightbulb.enabled": "off",
};

async function save(code: Workbench, name: string): Promise<void> {
  await code.page.mouse.move(0, 0);
  // Colours and hints come later than the text.
  await code.page.waitForTimeout(3000);
  await code.editors.screenshot({ path: path.join(folder, `${name}.png`), animations: "disabled" });
}

withVsCode(async (code) => {
  await code.page.setViewportSize({ width: 1640, height: 960 });
  await code.openFolder(path.join(home, "ferry"));
  await code.expand(".brevity");
  for (const colorScheme of ["dark", "light"] as const) {
    await code.page.emulateMedia({ colorScheme });
    await code.open("received.brv");
    await code.click("Brevity: Show Plain English");
    await code.expectPage("received.brv", /Rule R\.rollout/);
    await save(code, `thread-${colorScheme}`);
    await code.open("DICT.md");
    await code.expectLens(/tokens to load/);
    await save(code, `dictionary-${colorScheme}`);
  }
}, settings).catch((error: unknown) => {
  console.error(error);
  process.exitCode = 1;
});
