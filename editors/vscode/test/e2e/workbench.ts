// What a user does and sees in the window. Every selector of VS Code's page is in this file.

import assert from "node:assert/strict";
import { setTimeout as sleep } from "node:timers/promises";
import type { Locator, Page } from "playwright-core";

/** Retries `check` until it stops throwing, since nearly everything in the window happens later. */
export async function eventually(check: () => Promise<void> | void): Promise<void> {
  const deadline = Date.now() + 60_000;
  for (;;) {
    try {
      await check();
      return;
    } catch (error) {
      if (Date.now() > deadline) throw error;
      await sleep(200);
    }
  }
}

/** Editors draw spaces as no-break spaces, and wrap lines. */
function flatten(text: string): string {
  return text.replace(/\s+/g, " ").trim();
}

export class Workbench {
  constructor(
    readonly page: Page,
    private readonly origin: string,
  ) {}

  async openFolder(folder: string): Promise<void> {
    await this.page.goto(`${this.origin}/?folder=${encodeURIComponent(folder)}`);
    await this.page.locator(".sidebar .monaco-list-row").first().waitFor();
    await this.showExplorer();
  }

  async showExplorer(): Promise<void> {
    const files = this.page.locator(".explorer-folders-view .monaco-list-row").first();
    if (!(await files.isVisible())) await this.run("View: Show Explorer");
    await files.waitFor();
  }

  /** Closes every editor and opens one file. Quick Open races with its search, so this uses the Explorer. */
  async open(name: string): Promise<void> {
    await this.closeEditors();
    await this.showExplorer();
    await this.page.locator(".explorer-folders-view").getByRole("treeitem", { name }).dblclick();
    await this.editor(name).locator(".view-lines").click();
  }

  async expand(folder: string): Promise<void> {
    await this.page.locator(".explorer-folders-view").getByRole("treeitem", { name: folder }).click();
  }

  /** Discards edits and notifications, so that no step depends on an earlier one's. */
  async closeEditors(): Promise<void> {
    await this.run("Notifications: Clear All Notifications");
    const tabs = this.page.locator(".tabs-container .tab");
    for (let left = await tabs.count(); left > 0; left--) {
      await this.run("View: Revert and Close Editor");
      await tabs.nth(left - 1).waitFor({ state: "detached" });
    }
  }

  /** Runs a command from the palette, by its full title. */
  async run(title: string): Promise<void> {
    const whole = new RegExp(`^${title.replaceAll(".", "\\.")}$`);
    const row = this.page.locator(".quick-input-list .label-name").filter({ hasText: whole }).first();
    await eventually(async () => {
      await this.press("F1");
      await this.page.locator(".quick-input-box input").fill(`>${title}`, { timeout: 3000 });
      await row.click({ timeout: 3000 });
    });
  }

  async press(...keys: string[]): Promise<void> {
    for (const key of keys) await this.page.keyboard.press(key);
  }

  async type(text: string): Promise<void> {
    await this.page.keyboard.type(text, { delay: 20 });
  }

  async goTo(line: number, column: number): Promise<void> {
    await this.press("Control+G");
    await this.page.locator(".quick-input-box input").fill(`:${String(line)}:${String(column)}`);
    await this.page
      .locator(".quick-input-list")
      .getByText(`line ${String(line)}`)
      .waitFor();
    await this.press("Enter");
    await this.expectStatus(`Ln ${String(line)}, Col ${String(column)}`);
  }

  /** Puts the cursor at the start of a line that is in view. */
  async goToLineWith(name: string, text: string): Promise<void> {
    await this.press("Escape");
    await this.editor(name).locator(".view-line", { hasText: text }).click();
    await this.press("Home");
  }

  async copy(text: string): Promise<void> {
    // A page that was closed may have taken the focus with it.
    await this.page.evaluate(`window.focus(); navigator.clipboard.writeText(${JSON.stringify(text)})`);
  }

  /** Chooses from the context menu at the cursor. */
  async contextMenu(title: string): Promise<void> {
    await this.press("Shift+F10");
    await this.page.getByRole("menuitem", { name: title }).hover();
    await this.press("Enter");
  }

  /** Chooses from the context menu of a file in the Explorer. */
  async explorerMenu(name: string, title: string): Promise<void> {
    await this.page
      .locator(".explorer-folders-view")
      .getByRole("treeitem", { name })
      .click({ button: "right" });
    await this.page.getByRole("menuitem", { name: title }).hover();
    await this.press("Enter");
  }

  async pick(label: string): Promise<void> {
    await this.page.locator(".quick-input-list .label-name").getByText(label, { exact: true }).click();
  }

  /** Clicks a button of an editor's title or of a notification. */
  async click(name: string): Promise<void> {
    await this.page.getByRole("button", { name }).click();
  }

  /** A row of the status view. */
  row(label: RegExp): Locator {
    return this.page.locator(".customview-tree").getByRole("treeitem").filter({ hasText: label }).first();
  }

  /** The extension's place in the activity bar, whose text is its badge. */
  get activity(): Locator {
    return this.page.locator(".activitybar .action-item", { has: this.page.getByLabel(/^Brevity/) });
  }

  async expectViewMessage(expected: RegExp): Promise<void> {
    await this.page.locator(".tree-explorer-viewlet-tree-view .message", { hasText: expected }).waitFor();
  }

  async clipboard(): Promise<string> {
    return this.page.evaluate(() => navigator.clipboard.readText());
  }

  /** Types into the dialog that is open, and accepts. */
  async answer(text: string): Promise<void> {
    const input = this.page.locator(".quick-input-box input:visible");
    await eventually(async () => {
      await input.fill(text, { timeout: 3000 });
      await sleep(500);
      assert.equal(await input.inputValue(), text);
    });
    await this.press("Enter");
  }

  async renameFile(name: string, newName: string): Promise<void> {
    await this.explorerMenu(name, "Rename...");
    await this.page.locator(".explorer-folders-view input").fill(newName);
    await this.press("Enter");
  }

  /** The pixels of the hover that are out of view. */
  async hiddenHover(): Promise<number> {
    return this.hover.locator(".monaco-hover-content").evaluate((box) => box.scrollHeight - box.clientHeight);
  }

  async expectCompletion(label: string): Promise<void> {
    await this.page.locator(".suggest-widget .monaco-list-row.focused", { hasText: label }).waitFor();
  }

  async acceptCompletion(label: string): Promise<void> {
    await this.expectCompletion(label);
    await this.press("Tab");
  }

  /** The editor whose tab is named `name`. */
  editor(name: string): Locator {
    const tab = this.page.locator(".tab.active .label-name").getByText(name, { exact: true });
    return this.page.locator(".editor-group-container", { has: tab }).locator(".editor-instance");
  }

  get hover(): Locator {
    return this.page.locator(".monaco-hover:visible");
  }

  async expectText(name: string, expected: RegExp): Promise<void> {
    await eventually(async () => {
      const lines = await this.editor(name).locator(".view-line").all();
      // The page keeps lines in the order in which they were drawn.
      const placed = await Promise.all(
        lines.map(async (line) => ({
          top: (await line.boundingBox({ timeout: 1000 }))?.y ?? 0,
          text: await line.innerText({ timeout: 1000 }),
        })),
      );
      assert.match(
        flatten(
          placed
            .sort((a, b) => a.top - b.top)
            .map(({ text }) => text)
            .join(" "),
        ),
        expected,
      );
    });
  }

  /** The body of the rendered page that is in view. */
  get english(): Locator {
    return this.page.frameLocator("iframe.webview:visible").frameLocator("#active-frame").locator("body");
  }

  async expectPage(name: string, expected: RegExp): Promise<void> {
    await this.editor(`${name} (plain English)`).waitFor({ state: "attached" });
    await eventually(async () => {
      assert.match(flatten(await this.english.innerText({ timeout: 3000 })), expected);
    });
  }

  async reload(): Promise<void> {
    // VS Code saves its state when the window loses the focus, or after a few seconds.
    await sleep(6000);
    await Promise.all([this.page.waitForEvent("load"), this.run("Developer: Reload Window")]);
  }

  /** Applies a quick fix at the cursor. */
  async fix(title: string): Promise<void> {
    await eventually(async () => {
      await this.press("Escape", "Control+.");
      await this.page
        .locator(".action-widget .monaco-list-row.focused", { hasText: title })
        .waitFor({ timeout: 3000 });
    });
    await this.press("Enter");
  }

  async rename(name: string): Promise<void> {
    await this.press("F2");
    await this.page.locator("input.rename-input:visible").fill(name);
    await this.press("Enter");
  }

  get editors(): Locator {
    return this.page.locator(".part.editor");
  }

  get lenses(): Locator {
    return this.page.locator(".codelens-decoration");
  }

  get notifications(): Locator {
    return this.page.locator(".notification-list-item-message");
  }

  /** The panel, in which a log would open. */
  get panel(): Locator {
    return this.page.locator(".part.panel:visible");
  }

  /** Asks for the hover at the cursor until the server is there to answer. */
  async expectHover(expected: RegExp): Promise<void> {
    await eventually(async () => {
      await this.press("Escape", "Control+K", "Control+I");
      await this.hover.getByText(expected).first().waitFor({ timeout: 3000 });
    });
  }

  async expectLens(expected: RegExp): Promise<void> {
    await this.lenses.filter({ hasText: expected }).first().waitFor();
  }

  async expectSquiggles(severity: "error" | "warning", count: number): Promise<void> {
    await eventually(async () => {
      assert.equal(await this.page.locator(`.squiggly-${severity}`).count(), count);
    });
  }

  /** VS Code's own marks: colour swatches, and boxes around unusual characters. */
  get strayMarks(): Locator {
    return this.page.locator(".colorpicker-color-decoration, .unicode-highlight");
  }

  async expectNotification(expected: RegExp): Promise<void> {
    await this.notifications.filter({ hasText: expected }).first().waitFor();
  }

  async expectOffer(expected: RegExp, choice: string): Promise<void> {
    const notification = this.page.locator(".notification-list-item", { hasText: expected });
    await notification.getByRole("button", { name: choice }).first().waitFor();
  }

  async expectReadOnly(): Promise<void> {
    await this.page.locator(".monaco-editor-overlaymessage", { hasText: "read-only" }).waitFor();
  }

  async expectStatus(expected: string): Promise<void> {
    await this.page.locator(".statusbar-item", { hasText: expected }).waitFor();
  }

  /** The colour of the first token that reads `word`. */
  async colourOf(name: string, word: string): Promise<string> {
    const token = this.editor(name).locator(".view-line span span").getByText(word, { exact: true }).first();
    return token.evaluate((element) => getComputedStyle(element).color, undefined, { timeout: 1000 });
  }
}
