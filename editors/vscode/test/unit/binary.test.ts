import assert from "node:assert/strict";
import { chmodSync, mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import * as path from "node:path";
import { afterEach, beforeEach, test } from "node:test";
import { bundledPath, findServer, type Places } from "../../src/binary";

let root: string;

beforeEach(() => {
  root = mkdtempSync(path.join(tmpdir(), "brevity-"));
  // The working directory stands for the workspace.
  process.chdir(root);
});

afterEach(() => {
  process.chdir(tmpdir());
  rmSync(root, { recursive: true });
});

function program(name: string, script = "echo brevity-lsp 0.1.0"): string {
  const file = path.resolve(root, name);
  mkdirSync(path.dirname(file), { recursive: true });
  writeFileSync(file, `#!/bin/sh\n${script}\n`, { mode: 0o755 });
  return file;
}

function find(places: Partial<Places> = {}): Promise<string> {
  return findServer({ extension: root, home: root, setting: "", searchPath: "", ...places });
}

function searchPath(...folders: string[]): string {
  return folders.map((folder) => path.join(root, folder)).join(path.delimiter);
}

test("the bundled server comes first, then the setting, then PATH", async () => {
  const onPath = program("bin/brevity-lsp");
  const setting = program("a b/server");
  assert.equal(await find({ searchPath: searchPath("bin") }), onPath);
  assert.equal(await find({ searchPath: searchPath("bin"), setting }), setting);
  const bundled = program(bundledPath(root));
  assert.equal(await find({ searchPath: searchPath("bin"), setting }), bundled);
});

test("a bundled server gets its execute bit back", async () => {
  const bundled = program(bundledPath(root));
  chmodSync(bundled, 0o644);
  assert.equal(await find(), bundled);
});

test("a bundled server that cannot run here gives way to the setting", async () => {
  program(bundledPath(root), "exit 127");
  const setting = program("server");
  assert.equal(await find({ setting }), setting);
});

test("the setting may start at the home folder", async () => {
  const file = program("home/bin/server");
  assert.equal(await find({ setting: "~/bin/server", home: path.join(root, "home") }), file);
});

test("a relative setting is refused", async () => {
  program("brevity-lsp");
  for (const setting of ["brevity-lsp", "./brevity-lsp", "${workspaceFolder}/brevity-lsp"]) {
    await assert.rejects(find({ setting }), /Set it to an absolute path/);
  }
});

test("a wrong setting is reported, not passed over", async () => {
  program("bin/brevity-lsp");
  for (const setting of [path.join(root, "absent"), root, program("other", "echo other 1.0")]) {
    await assert.rejects(find({ setting, searchPath: searchPath("bin") }), /Correct the setting/);
  }
});

test("empty and relative PATH entries never reach the working directory", async () => {
  program("brevity-lsp");
  program("bin/brevity-lsp");
  const entries = ["", ".", "bin", "./bin", '""'].join(path.delimiter);
  await assert.rejects(find({ searchPath: entries }), /cargo install.*brevity\.server\.path/);
});

test("folders and files that are not executable are passed over on PATH", async () => {
  mkdirSync(path.join(root, "a/brevity-lsp"), { recursive: true });
  chmodSync(program("b/brevity-lsp"), 0o644);
  const wanted = program("c/brevity-lsp");
  program("d/brevity-lsp");
  assert.equal(await find({ searchPath: searchPath("absent", "a", "b", "c", "d") }), wanted);
});
