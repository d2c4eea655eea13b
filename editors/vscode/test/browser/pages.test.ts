// The command line's HTML pages, opened from disk in a real browser.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdirSync, mkdtempSync, readFileSync, writeFileSync } from "node:fs";
import { homedir } from "node:os";
import * as path from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { chromium, type Page } from "playwright-core";

const HOSTILE = `</title></text></style><script>top.ran=1</script><img src=x onerror=top.ran=1>'&lt;`;
/** What an envelope's quoted value can hold, short enough for a lane's name. */
const NAME = `<i>"'&</text>`;

const DICTIONARY = `TERM = a thing ${HOSTILE}
R.ready = green ${HOSTILE}; the owner runs \`merge N ${HOSTILE}\`
`;

const THREAD = `~~~ from=«${NAME}» to=«${NAME}2» at=2031-03-03T09:00:00Z note=«${HOSTILE}»
A task ${HOSTILE}.
DO fix TERM ${HOSTILE} in #4
NO edits ${HOSTILE}
OWN me: src/<b>.rs ONLY ${HOSTILE}
ASK1 what is ${HOSTILE}?
~~~ from=«${NAME}2» to=«${NAME}» at=2031-03-03T10:00:00Z
A report ${HOSTILE}.
A1 ${HOSTILE}
TELL owner «${HOSTILE}»
WARN ${HOSTILE} \`${HOSTILE}\` [link](https://example.invalid/)
DONE edits ${HOSTILE}
> ${HOSTILE} MINE
~~~ from=qa to=«${NAME}» at=2031-03-03T11:00:00Z
It is ready ${HOSTILE}.
READY #5 head=1a2b3c4d5
HOLD #4 UNTIL ${HOSTILE}
`;

function hostileProject(): string {
  const folder = mkdtempSync(path.join(homedir(), "hostile"));
  mkdirSync(path.join(folder, ".brevity"));
  writeFileSync(path.join(folder, ".brevity/DICT.md"), DICTIONARY);
  writeFileSync(path.join(folder, ".brevity/DICT.local.md"), "MINE = secret/place.txt\n");
  writeFileSync(path.join(folder, "<b>&.brv"), THREAD);
  return folder;
}

/** Opens what the command prints. Nothing may be fetched, and the page's policy must have nothing to stop. */
async function withPage(
  cwd: string,
  command: string[],
  use: (page: Page, file: string) => Promise<void>,
): Promise<void> {
  const file = path.join(mkdtempSync(path.join(homedir(), "page")), "page.html");
  writeFileSync(file, execFileSync("brevity-lsp", [...command, "--format", "html"], { cwd, stdio: "pipe" }));
  // Chromium refuses to sandbox itself as root.
  const browser = await chromium.launch({
    executablePath: "/usr/bin/chromium",
    chromiumSandbox: process.getuid?.() !== 0,
  });
  try {
    const page = await browser.newPage({ offline: true });
    const seen: string[] = [];
    page.on("request", (request) => seen.push(request.url()));
    page.on("console", (message) => seen.push(message.text()));
    await page.goto(pathToFileURL(file).href);
    await use(page, file);
    assert.deepEqual(seen, [pathToFileURL(file).href]);
  } finally {
    await browser.close();
  }
}

for (const command of ["decode", "status"]) {
  test(`${command} keeps hostile text as text, and withholds a private meaning`, async () => {
    await withPage(hostileProject(), [command, "<b>&.brv"], async (page, file) => {
      assert.equal(
        await page.locator("script, img, i, body style, [onerror], a:not([href^='#'])").count(),
        0,
      );
      assert.equal(await page.evaluate("top.ran"), undefined);
      assert.ok((await page.locator("body").innerText()).includes(HOSTILE));
      assert.ok(!readFileSync(file, "utf8").includes("secret"));
    });
  });
}

test("the status has hostile names and waits in its pictures, as text", async () => {
  await withPage(hostileProject(), ["status", "<b>&.brv"], async (page) => {
    assert.ok((await page.locator(".timeline text").allTextContents()).includes(NAME));
    assert.match((await page.locator(".graph title").allTextContents()).join(), /<\/title>.*<img src=x/);
    assert.equal(await page.locator(".command").innerText(), `merge 5 ${HOSTILE}`);
  });
});

test("each row, dot and arrow of a week leads to its message", async () => {
  await withPage(".", ["status", "week.brv"], async (page) => {
    const links = await page
      .locator("a:not(.close)")
      .evaluateAll((all) => all.map((link) => link.getAttribute("href") ?? ""));
    assert.ok(links.length > 50);
    for (const link of new Set(links)) assert.equal(await page.locator(link).count(), 1, link);
    await page.getByText("On hold: #234 until the code is signed").first().click();
    assert.match(
      await page.locator(".message:visible").innerText(),
      /Anyone can forge a ticket.*src\/tickets\.rs:52/s,
    );
    await page.locator(".close:visible").click();
    assert.equal(await page.locator(".message:visible").count(), 0);
  });
});

test("a page follows the dark theme, prints light, and fits a phone", async () => {
  await withPage(".", ["status", "week.brv"], async (page) => {
    const paper = () => page.locator("body").evaluate((body) => getComputedStyle(body).backgroundColor);
    const light = await paper();
    await page.emulateMedia({ colorScheme: "dark" });
    assert.notEqual(await paper(), light);
    await page.emulateMedia({ media: "print" });
    assert.equal(await paper(), light);
    await page.emulateMedia({ media: "screen" });
    await page.setViewportSize({ width: 390, height: 800 });
    assert.ok(await page.evaluate(() => document.documentElement.scrollWidth <= innerWidth));
  });
});
