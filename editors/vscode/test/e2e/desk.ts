// The owner's morning, in a copy of the example project whose transcripts hold its week. The first step opens it.

import assert from "node:assert/strict";
import { appendFileSync, cpSync, readFileSync, renameSync } from "node:fs";
import * as path from "node:path";
import { agentConfiguration, home, required, write } from "./host";
import { eventually, type Workbench } from "./workbench";

export const project = path.join(home, "pier");
const transcripts = path.join(agentConfiguration, "projects", project.replace(/[^a-z0-9]/gi, "-"));
const THREAD = "pier (transcript).brv";

function send(from: string, to: string, timestamp: string, message: string): void {
  const content = [{ type: "tool_use", id: timestamp, name: "SendMessage", input: { to, message } }];
  const line = JSON.stringify({ type: "assistant", uuid: timestamp, timestamp, message: { content } });
  appendFileSync(path.join(transcripts, `${from}.jsonl`), `${line}\n`);
}

export function createProject(): void {
  cpSync(required("EXAMPLE"), project, { recursive: true });
  write(path.join(transcripts, "coord.jsonl"), "");
  const week = readFileSync(path.join(project, "week.brv"), "utf8");
  for (const [, from = "", to = "", at = "", text = ""] of week.matchAll(
    /~~~ from=(\S+) to=(\S+) at=(\S+)\n([^~]+)/g,
  )) {
    send(from, to, at, text.trim());
  }
}

async function expectBadge(code: Workbench, count: number): Promise<void> {
  await eventually(async () => {
    assert.equal((await code.activity.innerText({ timeout: 3000 })).trim(), String(count));
  });
}

async function expectInView(code: Workbench, text: string): Promise<void> {
  await eventually(async () => {
    const isInView = (row: Element) =>
      row.getBoundingClientRect().top < innerHeight && row.getBoundingClientRect().bottom > 0;
    assert.ok(await code.english.getByText(text).first().evaluate(isInView, undefined, { timeout: 3000 }));
  });
}

export const deskSteps: Record<string, (code: Workbench) => Promise<void>> = {
  async "the badge counts what waits for the owner, and a row leads to its message"(code) {
    createProject();
    await code.closeEditors();
    await code.openFolder(project);
    await expectBadge(code, 4);
    await code.activity.click();
    await code.row(/does owner want gift cards refunded/).click();
    await code.expectText(THREAD, /ASK1 does owner want gift cards/);
    await code.run("View: Focus Active Editor Group");
    await code.expectHover(/Open: coord owes this question/);
  },

  async "the next pull request to merge has its command to copy"(code) {
    await code.row(/^#234 held/).waitFor();
    await code.row(/^#235 ready/).hover();
    await code.click("Copy the Merge Command");
    await eventually(async () => {
      assert.equal(await code.clipboard(), "gh pr merge 235 --squash");
    });
  },

  async "the view follows the transcripts and the dictionary"(code) {
    send(
      "mail",
      "coord",
      "2026-11-12T11:00:00Z",
      "One question.\nASK1 does owner want reminders from RELAY?",
    );
    await expectBadge(code, 5);
    appendFileSync(path.join(project, ".brevity/DICT.md"), "\nRELAY = mail.example.org/out\n");
    await code.row(/reminders from .*mail\.example\.org/).waitFor();
  },

  async "the view and the transcripts' thread survive a reload"(code) {
    await code.reload();
    await code.row(/^#235 ready/).waitFor();
    await code.expectText(THREAD, /ASK1 does owner want gift cards/);
  },

  async "a reply to a transcript's message is drafted in a new tab"(code) {
    await code.goToLineWith(THREAD, "ASK1 does owner want gift cards");
    await code.run("Brevity: Draft a Reply");
    await code.expectLens(/^Unanswered: question 1$/);
    await code.expectStatus("(21 selected)");
  },

  async "a row of the status page opens its message in English"(code) {
    await code.closeEditors();
    await code.run("Brevity: Show Status Page");
    await code.english.getByText("On hold: #234 until the code is signed").first().click();
    await code.english.getByText("Anyone can forge a ticket").last().waitFor();
    await code.english.locator(".close:visible").click();
    await code.english.locator(".message:visible").waitFor({ state: "detached" });
  },

  async "the view says when it has stopped following"(code) {
    renameSync(transcripts, path.join(home, "moved"));
    await code.expectViewMessage(/stopped following.*has no transcripts/);
    await code.english.getByText("stopped following").waitFor();
    renameSync(path.join(home, "moved"), transcripts);
    await code.expectViewMessage(/^What the agents said/);
  },

  async "Show Status follows the thread in view"(code) {
    await code.open("day.brv");
    await code.run("Brevity: Show Status");
    await code.row(/^#223 waits for #221/).click();
    await code.expectStatus("Ln 24, Col 1");
  },

  async "Draft a reply is a code action, and completion offers the next answer"(code) {
    write("pier/asked.brv", "~~~ from=coord to=web\nTwo questions.\nASK1 which page?\nASK2 which colour?\n");
    await code.open("asked.brv");
    await code.goTo(3, 1);
    await code.fix("Draft a reply");
    await code.expectText(
      "asked.brv",
      /~~~ from=web to=coord <write the main fact>\. A1 <answer> A2 <answer>$/,
    );
    await code.expectLens(/^Unanswered: question 1 and question 2$/);
    await code.type("The booking page");
    await code.goTo(7, 4);
    await code.press("Control+Shift+End");
    await code.type("booking\nA");
    await code.expectCompletion("A2");
    await code.expectLens(/^Unanswered: question 2$/);
  },

  async "the first line's hover fits, and has the reply"(code) {
    const steps = Array.from(
      { length: 9 },
      (_, step) => `DO run itest on deck ${String(step)} and compare H.seats with H.refunds`,
    );
    write(
      "pier/long.brv",
      ["Please do all this.", ...steps, "GO deploy", "REPLY head WHEN ci=green"].join("\n"),
    );
    await code.open("long.brv");
    await code.goTo(1, 3);
    await code.expectHover(/Reply with head commit/);
    assert.ok((await code.hiddenHover()) <= 1, `${String(await code.hiddenHover())} px are hidden`);
  },

  async "a page and its thread scroll together, and a click leads back"(code) {
    await code.open("week.brv");
    await code.click("Brevity: Show Plain English");
    await code.expectPage("week.brv", /winter fares/);
    await code.press("Control+End");
    await expectInView(code, "The reminders are in #236");
    await code.page.waitForTimeout(1000);
    await code.english.evaluate(() => {
      scrollTo(0, 0);
    });
    await code.expectText("week.brv", /^~~~ from=coord to=fares/);
    await code.english.getByText("new dependencies").click();
    await code.expectStatus("Ln 14, Col 1");
  },

  async "a page follows a Save As and a rename"(code) {
    await code.run("File: Save As...");
    await code.answer(path.join(project, "copy.brv"));
    await code.expectPage("copy.brv", /winter fares/);
    await code.renameFile("copy.brv", "renamed.brv");
    await code.expectPage("renamed.brv", /winter fares/);
  },
};
