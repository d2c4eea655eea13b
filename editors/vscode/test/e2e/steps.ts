// The steps run in order, in one window. Each starts from closed editors, or opens its own folder.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { appendFileSync, cpSync, existsSync, readdirSync, renameSync } from "node:fs";
import * as path from "node:path";
import { bundledPath } from "../../src/binary";
import { agentConfiguration, extensions, home, serverProcesses, setMachineSettings, write } from "./host";
import { eventually, type Workbench } from "./workbench";

const ferry = path.join(home, "ferry");
const MESSAGE = "Seats are sold twice.\nDO fix on fx/seats\n";
const DECODED = /fix on fix\/ferry-seats/;

async function expectColours(code: Workbench, file: string): Promise<void> {
  await eventually(async () => {
    const colours = await Promise.all(
      ["DO", "HOLD", "UNTIL", "CHK"].map((word) => code.colourOf(file, word)),
    );
    assert.equal(new Set(colours).size, 4, colours.join(" "));
  });
}

async function expectServers(count: number): Promise<void> {
  await eventually(() => {
    assert.equal(serverProcesses().length, count);
  });
}

function commitAll(cwd: string): void {
  const identity = ["-c", "user.name=test", "-c", "user.email=test@example.invalid"];
  for (const step of ["init -q", "add -A", "commit -qm first"]) {
    execFileSync("git", [...identity, ...step.split(" ")], { cwd });
  }
}

export const steps: Record<string, (code: Workbench) => Promise<void>> = {
  async "a project starts the bundled server in an untrusted folder"(code) {
    write("ferry/new.brv", "Seats are sold twice.\n");
    write("ferry/chat.txt", MESSAGE);
    write("ferry/notes.md", "```brevity\nNews.\nDO fix H.seats\nHOLD #2 UNTIL noon\nCHK itest: pass\n```\n");
    await code.openFolder(ferry);
    await code.expectStatus("Restricted Mode");
    await expectServers(1);
  },

  async "a hover expands an alias"(code) {
    await code.open("received.brv");
    await code.goTo(4, 14);
    await code.expectHover(/fix\/ferry-double-booking/);
  },

  async "a hover works inside a fence of Markdown"(code) {
    await code.open("notes.md");
    await code.goTo(3, 10);
    await code.expectHover(/handlers\/seats\.rs/);
  },

  async "requests, prohibitions, conditions and other verbs differ in colour"(code) {
    await code.open("received.brv");
    await expectColours(code, "received.brv");
    await code.open("notes.md");
    await expectColours(code, "notes.md");
  },

  async "#214 is not taken for a colour, nor « for a suspicious character"(code) {
    await code.open("received.brv");
    // An absence cannot be waited for, and the marks come within a second.
    await code.page.waitForTimeout(2000);
    assert.equal(await code.strayMarks.count(), 0);
  },

  async "a fault gets a squiggle that explains it"(code) {
    await code.open("new.brv");
    await code.press("Control+End");
    await code.type("DO follow R.rolout now");
    await code.expectSquiggles("error", 1);
    await code.goTo(2, 14);
    await code.expectHover(/Did you mean “R\.rollout”/);
  },

  async "a completion replaces the whole name"(code) {
    await code.open("new.brv");
    await code.press("Control+End");
    await code.type("DO follow R.mo");
    await code.acceptCompletion("R.money");
    await code.expectText("new.brv", /DO follow R\.money$/);
  },

  async "Enter never changes what was typed"(code) {
    await code.open("new.brv");
    await code.press("Control+End");
    for (const line of ["DO check the log", "DO wait for ci", "DO use plan R"]) {
      await code.type(line);
      // A menu would be open by now.
      await code.page.waitForTimeout(1000);
      await code.press("Enter");
    }
    await code.expectText("new.brv", /DO check the log DO wait for ci DO use plan R$/);
    await code.expectStatus("Ln 5, Col 1");
  },

  async "a fix selects the blank that it leaves"(code) {
    await code.open("new.brv");
    await code.press("Control+End");
    await code.type("HOLD #7");
    await code.goTo(2, 2);
    await code.fix("UNTIL");
    await code.expectStatus("(11 selected)");
    await code.type("noon");
    await code.expectText("new.brv", /HOLD #7 UNTIL noon$/);
  },

  async "a refused rename gives its reason alone"(code) {
    await code.open("received.brv");
    await code.goTo(5, 29);
    await code.expectHover(/cargo test/);
    await code.rename("quay");
    await code.expectNotification(/quay/);
    assert.deepEqual([await code.notifications.count(), await code.panel.count()], [1, 0]);
    assert.doesNotMatch(await code.notifications.innerText(), /Request|Code|failed/);
  },

  async "a bracket closes itself"(code) {
    await code.open("new.brv");
    await code.press("Control+End");
    await code.type("«full");
    await code.expectText("new.brv", /«full»$/);
  },

  async "the dictionary stays Markdown and gains the server"(code) {
    await code.expand(".brevity");
    await code.open("DICT.md");
    await code.expectStatus("Markdown");
    await code.goTo(22, 34);
    await code.expectHover(/booking \/ test/);
  },

  async "the dictionary shows its rent"(code) {
    await code.open("DICT.md");
    await code.press("Control+Home");
    await code.expectLens(/tokens to load/);
    assert.equal(await code.lenses.count(), 1);
    await code.goTo(17, 4);
    await code.expectHover(/It costs \d+ tokens/);
  },

  async "a rename that is refused in Markdown ends with its reason"(code) {
    await code.open("DICT.md");
    await code.goTo(5, 2);
    await code.expectHover(/main/);
    await code.rename("trunk");
    await code.expectNotification(/“base”.*\.$/);
    assert.equal(await code.notifications.count(), 1);
  },

  async "#702 is not taken for a colour in a dictionary"(code) {
    await code.open("DICT.md");
    await code.press("Control+Home");
    await code.type("See #702 first.\n");
    await code.page.waitForTimeout(2500);
    assert.equal(await code.strayMarks.count(), 0);
  },

  async "Open Transcript in the Explorer gives a read-only thread with hovers"(code) {
    const page = "lead (transcript).brv";
    await code.closeEditors();
    await code.expand("transcripts");
    await code.explorerMenu("lead.jsonl", "Brevity: Open Transcript");
    await code.expectText(page, /^~~~ from=lead to=dev .*DO fix H\.seats/);
    await code.expectNotification(/1 failed send/);
    await code.goTo(3, 10);
    await code.expectHover(/services\/booking\/src\/handlers\/seats\.rs/);
    await code.goToLineWith(page, "A1 no");
    await code.expectHover(/refunds also affected/);
    await code.type("x");
    await code.expectReadOnly();
  },

  async "Open Transcript reads the transcript in view"(code) {
    await code.open("qa.jsonl");
    await code.run("Brevity: Open Transcript");
    await code.expectText("qa (transcript).brv", /DO retest #205/);
  },

  async "Open Transcript otherwise offers the project's transcripts, or a dialog"(code) {
    await code.closeEditors();
    await code.run("Brevity: Open Transcript");
    await code.pick("This project's transcripts");
    await code.expectOffer(/has no transcripts/, "Choose a folder…");

    const kept = path.join(agentConfiguration, "projects", ferry.replace(/[^a-z0-9]/gi, "-"));
    cpSync(path.join(ferry, "transcripts"), kept, { recursive: true });
    await code.run("Brevity: Open Transcript");
    await code.pick("This project's transcripts");
    await code.expectText("ferry (transcript).brv", /ASK1 refunds also affected\?.*A1 no/);

    const input = { to: "dev", message: "One more thing.\nDO water the plants" };
    const content = [{ type: "tool_use", id: "late", name: "SendMessage", input }];
    const line = { type: "assistant", uuid: "late", timestamp: "2026-11-03T09:13:00Z", message: { content } };
    appendFileSync(path.join(kept, "lead.jsonl"), `${JSON.stringify(line)}\n`);
    await code.expectText("ferry (transcript).brv", /DO water the plants/);

    await code.closeEditors();
    await code.run("Brevity: Open Transcript");
    await code.pick("Choose files…");
    // The dialog starts in the folder of the last file in view.
    await code.pick("dev.jsonl");
    await code.expectText("dev (transcript).brv", /A1 no/);
  },

  async "Open Transcript takes a folder"(code) {
    await code.closeEditors();
    await code.explorerMenu("transcripts", "Brevity: Open Transcript");
    await code.expectText("transcripts (transcript).brv", /DO fix H\.seats.*A1 no/);
  },

  async "Decode Clipboard needs no open file"(code) {
    await code.closeEditors();
    await code.copy(MESSAGE);
    await code.run("Brevity: Decode Clipboard");
    await code.expectPage("Clipboard", DECODED);
    await code.copy("Stop.\nNO changes to H.seats");
    await code.run("Brevity: Decode Clipboard");
    await code.expectPage("Clipboard", /^Stop\..*handlers\/seats\.rs/);
  },

  async "a boxed paste gives a rendered page, which runs nothing and survives a reload"(code) {
    const rows = [
      "The staging data is stale <img src=x>.",
      "DO delete the staging database in H.seats",
      "WHEN the backup has finished",
      "NO deploys",
    ];
    const edge = "─".repeat(43);
    await code.closeEditors();
    await code.copy([`╭${edge}╮`, ...rows.map((row) => `│ ${row.padEnd(41)} │`), `╰${edge}╯`].join("\n"));
    await code.run("Brevity: Decode Clipboard");
    const expected =
      /<img src=x>.*delete.*when the backup has finished.*Not allowed.*Undid a box and hard wraps/;
    await code.expectPage("Clipboard", expected);
    assert.match(await code.english.locator(".prohibition").innerText(), /deploy/);
    assert.match(await code.english.locator("code").first().innerText(), /^services.*seats\.rs$/);
    assert.equal(await code.english.locator("img, script, a").count(), 0);
    await code.reload();
    await code.expectPage("Clipboard", expected);
  },

  async "a message pasted into an untitled tab is recognised"(code) {
    await code.closeEditors();
    await code.copy(MESSAGE);
    await code.run("File: New Untitled Text File");
    await code.editor("Untitled-1").locator(".view-lines").waitFor();
    await code.press("Control+V");
    await code.expectStatus("Brevity");
    await code.type("HOLD #214 UNTIL noon");
    await code.page.waitForTimeout(2000);
    assert.equal(await code.strayMarks.count(), 0);
    await code.click("Brevity: Show Plain English");
    await code.expectPage("Untitled-1", DECODED);
  },

  async "Decode Selection is in any file's context menu"(code) {
    await code.open("chat.txt");
    await code.press("Control+A");
    await code.contextMenu("Brevity: Decode Selection");
    await code.expectPage("Selection", DECODED);
  },

  async "nothing to decode gets a message"(code) {
    await code.open("chat.txt");
    await code.run("Brevity: Decode Selection");
    await code.expectNotification(/No text is selected/);
    await code.copy(" \n");
    await code.run("Brevity: Decode Clipboard");
    await code.expectNotification(/The clipboard holds no text/);
  },

  async "Show Plain English follows the thread and its dictionary"(code) {
    const page = "new.brv";
    await code.open("new.brv");
    await code.click("Show Plain English");
    await code.expectPage(page, /^Seats are sold twice\./);
    await code.press("Control+End");
    await code.type("DO fix on fx/seats in qq/a");
    await code.expectPage(page, DECODED);
    appendFileSync(path.join(ferry, ".brevity/DICT.md"), "\nqq/ = queues/\n");
    await code.expectPage(page, /in queues\/a/);
  },

  async "Restart replaces the server"(code) {
    const before = serverProcesses();
    await code.open("received.brv");
    await code.run("Brevity: Restart Server");
    await eventually(() => {
      assert.notDeepEqual(serverProcesses(), before);
    });
    await code.goTo(4, 14);
    await code.expectHover(/fix\/ferry-double-booking/);
    await expectServers(1);
    assert.deepEqual([await code.notifications.count(), await code.panel.count()], [0, 0]);
  },

  async "a crash gets a message whose button restarts the server"(code) {
    await code.open("received.brv");
    for (const id of serverProcesses()) process.kill(id, "SIGKILL");
    await code.expectNotification(/stopped unexpectedly/);
    await code.click("Restart");
    await code.editor("received.brv").click();
    await code.goTo(4, 14);
    await code.expectHover(/fix\/ferry-double-booking/);
  },

  async "two definitions are typed with Enter, and paths complete on the way"(code) {
    write("shop/.brevity/DICT.md", "R.ship = tag; publish\n");
    write("shop/src/cli/mod.rs", "");
    write("shop/old.brv", "Please ship.\nDO R.ship\n");
    write("shop/notes.md", "```brevity\nPlease look.\n\n```\n");
    commitAll(path.join(home, "shop"));
    await code.closeEditors();
    await code.openFolder(path.join(home, "shop"));
    await code.expand(".brevity");
    await code.open("DICT.md");
    await code.expectLens(/tokens to load/);
    await code.press("Control+End");
    await code.type("CLI = src/cli/mod.rs");
    // A menu would be open by now.
    await code.page.waitForTimeout(1000);
    await code.type("\ncli/ = src/cli/");
    await code.expectCompletion("src/cli/mod.rs");
    await code.type("\nMAIN = src/cli/m");
    await code.acceptCompletion("src/cli/mod.rs");
    await code.expectText("DICT.md", /CLI = src\/cli\/mod\.rs cli\/ = src\/cli\/ MAIN = src\/cli\/mod\.rs$/);
    await code.expectStatus("Ln 4, Col 22");
  },

  async "Enter starts a new line in a fence too"(code) {
    await code.open("notes.md");
    await code.goTo(3, 1);
    await code.type("DO read src/");
    await code.expectCompletion("src/cli/");
    await code.press("Enter");
    await code.expectStatus("Ln 4, Col 1");
    await code.expectText("notes.md", /DO read src\/ ```$/);
  },

  async "renaming a changed rule leaves its name and text to old messages"(code) {
    await code.open("DICT.md");
    await code.goTo(1, 22);
    await code.type("; announce");
    await code.expectSquiggles("warning", 1);
    await code.goTo(1, 3);
    await code.rename("R.release");
    await code.expectText(
      "DICT.md",
      /^R\.release = tag; publish; announce R\.ship = tag; publish \(retired .*: use R\.release\)$/,
    );
    await code.expectNotification(/its uses keep that name/);
    await code.expectSquiggles("warning", 0);
    await code.open("old.brv");
    await code.expectText("old.brv", /DO R\.ship$/);
  },

  async "ordinary Markdown starts no server, and a fence does"(code) {
    write("plain/README.md", "# Notes\n\n");
    await code.closeEditors();
    await code.openFolder(path.join(home, "plain"));
    await code.open("README.md");
    // This answer shows that the extension is active.
    await code.run("Brevity: Decode Selection");
    await code.expectNotification(/No text is selected/);
    await expectServers(0);
    await code.press("Control+End");
    await code.type("~~~brv");
    await expectServers(1);
  },

  async "decoding warns of a missing dictionary, which Create Dictionary makes"(code) {
    await code.closeEditors();
    await code.copy(MESSAGE);
    await code.run("Brevity: Decode Clipboard");
    await code.expectPage("Clipboard", /There is no \.brevity\/DICT\.md/);
    await code.run("Brevity: Create Dictionary");
    await code.expectText("DICT.md", /^# /);
    assert.ok(existsSync(path.join(home, "plain/.brevity/DICT.md")));
    await code.run("Brevity: Create Dictionary");
    await code.expectNotification(/already has a dictionary/);
  },

  async "without a bundled server, the machine's setting counts and the workspace's does not"(code) {
    const installed = readdirSync(extensions).find((name) => name.startsWith("brevity-lsp."));
    assert.ok(installed);
    const moved = path.join(home, "brevity-lsp");
    renameSync(bundledPath(path.join(extensions, installed)), moved);
    write("ferry/.vscode/settings.json", JSON.stringify({ "brevity.server.path": moved }));
    await code.closeEditors();
    await code.openFolder(ferry);
    await code.expectNotification(/No brevity-lsp .* was found.*cargo install/);

    write("broken", '#!/bin/sh\n[ "$1" = --version ] && echo brevity-lsp 0.1.0\n', 0o755);
    setMachineSettings({ "brevity.server.path": path.join(home, "broken") });
    await code.expectNotification(/broken did not start/);

    setMachineSettings({ "brevity.server.path": moved });
    await code.open("received.brv");
    await code.goTo(4, 14);
    await code.expectHover(/fix\/ferry-double-booking/);
  },
};
