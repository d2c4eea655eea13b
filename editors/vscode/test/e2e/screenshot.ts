// Takes the pictures for the manual, and saves them in the folder named in the argument.

import * as path from "node:path";
import { createProject, project } from "./desk";
import { withVsCode } from "./host";
import type { Workbench } from "./workbench";

const folder = process.argv[2] ?? ".";
const settings = {
  "window.autoDetectColorScheme": true,
  "breadcrumbs.enabled": false,
  "security.workspace.trust.banner": "never",
  "editor.lineNumbers": "off",
  "editor.fontSize": 13,
  "editor.renderLineHighlight": "none",
  "editor.occurrencesHighlight": "off",
  "editor.lightbulb.enabled": "off",
};

async function save(code: Workbench, name: string, part = code.editors): Promise<void> {
  await code.page.mouse.move(0, 0);
  // Colours and hints come later than the text.
  await code.page.waitForTimeout(3000);
  await part.screenshot({ path: path.join(folder, `${name}.png`), animations: "disabled" });
}

withVsCode(async (code) => {
  await code.page.setViewportSize({ width: 1640, height: 960 });
  createProject();
  await code.openFolder(project);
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
    await code.closeEditors();
    await code.activity.click();
    await code.run("Brevity: Show Status Page");
    await code.english.getByText("Merge queue").waitFor();
    await save(code, `status-${colorScheme}`, code.page.locator(".monaco-workbench"));
  }
}, settings).catch((error: unknown) => {
  console.error(error);
  process.exitCode = 1;
});
