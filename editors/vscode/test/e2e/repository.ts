// The steps in a project that has a repository. The first opens its folder.

import { execFileSync } from "node:child_process";
import * as path from "node:path";
import { home, write } from "./host";
import type { Workbench } from "./workbench";

const cwd = path.join(home, "harbour");

function git(...steps: string[]): string {
  const identity = ["-c", "user.name=Ada", "-c", "user.email=ada@example.invalid"];
  return execFileSync("git", [...identity, ...steps], { cwd, encoding: "utf8" }).trim();
}

function commit(subject: string): void {
  git("add", "-A");
  git("commit", "-qm", subject);
}

function head(): string {
  return git("rev-parse", "--short=9", "HEAD");
}

/** Its branch changes two files, and one of them has gained a line since. */
function createProject(): void {
  write("harbour/.brevity/DICT.md", "base = main\n");
  git("init", "-qb", "main");
  commit("Start");
  git("switch", "-qc", "fix/seats");
  write("harbour/src/seats.rs", "let free = 12;\n");
  write("harbour/src/decks.rs", "let decks = 2;\n");
  commit("Count the free seats");
  write("harbour/src/seats.rs", "// A new first line.\nlet free = 12;\n");
  write("harbour/warning.brv", `The count is wrong.\nWARN src/seats.rs:1 in ${head()} miscounts\n`);
  write("harbour/report.brv", `The seats are counted.\nFILES src/seats.rs ONLY; head=${head()}\n`);
}

export const repositorySteps: Record<string, (code: Workbench) => Promise<void>> = {
  async "a commit has a hover, and opens as a read-only diff"(code) {
    createProject();
    await code.closeEditors();
    await code.openFolder(cwd);
    await code.open("warning.brv");
    await code.goTo(2, 26);
    await code.expectHover(/Count the free seats/);
    await code.press("Escape", "F12");
    await code.expectText(`${head()}.diff`, /\+let free = 12;/);
    await code.type("x");
    await code.expectReadOnly();
  },

  async "a line is shown as it was, and followed to where it is"(code) {
    await code.open("warning.brv");
    await code.goTo(2, 8);
    await code.expectHover(/let\sfree\s=\s12;/);
    await code.press("Escape", "F12");
    await code.expectText("seats.rs", /A new first line/);
    await code.expectStatus("Ln 2, Col 1");
  },

  async "a fix adds the file that ONLY left out"(code) {
    await code.open("report.brv");
    await code.expectSquiggles("error", 1);
    await code.goTo(2, 21);
    await code.fix("leaves out");
    await code.expectText("report.brv", /src\/decks\.rs.* ONLY/);
    await code.expectSquiggles("error", 0);
  },
};
