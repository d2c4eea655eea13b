// Runs the committed parser and queries through tree-sitter's command line.

import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";

const cwd = new URL("../tree-sitter", import.meta.url);

/**
 * @param {string[]} command
 * @param {string[]} texts Each becomes a file, and an argument.
 */
function run(command, texts) {
  const folder = mkdtempSync(join(tmpdir(), "brevity-"));
  try {
    const paths = texts.map((text, index) => {
      const path = join(folder, `${index}.brv`);
      writeFileSync(path, text);
      return path;
    });
    return spawnSync("tree-sitter", [...command, ...paths], { cwd, encoding: "utf8", maxBuffer: 1 << 28, timeout: 120_000 });
  } finally {
    rmSync(folder, { recursive: true });
  }
}

/** The texts whose tree has an error or a missing node. @param {string[]} texts */
export function errors(texts) {
  const { status, stdout, stderr } = run(["parse", "--quiet"], texts);
  const failed = [...stdout.matchAll(/(\d+)\.brv/g)].map(([, index]) => texts[Number(index)]);
  assert.ok(status === 0 || failed.length > 0, stderr);
  return failed;
}

/**
 * What a query captures in each text. Columns count bytes.
 * @param {string} query
 * @param {string[]} texts
 */
export function captures(query, texts) {
  const { status, stdout, stderr } = run(["query", "--captures", `queries/${query}.scm`], texts);
  assert.equal(status, 0, stderr);
  const outputs = stdout.split(/^\S.*\/\d+\.brv$/m);
  return outputs.slice(1).map((output) =>
    [...output.matchAll(/capture: \d+ - ([\w.]+), start: \((\d+), (\d+)\), end: \((\d+), (\d+)\)/g)].map(
      ([, name, ...numbers]) => {
        const [line, start, lastLine, end] = numbers.map(Number);
        return { name, line, start, lastLine, end };
      },
    ),
  );
}

/** @type {Record<string, string>} */
const KINDS = {
  "comment.note": "request",
  "comment.error": "prohibition",
  "comment.warning": "condition",
  keyword: "verb",
  string: "quote",
  "markup.raw": "code",
};

/**
 * @param {string[]} texts
 * @returns {import("./marks.js").Mark[][]}
 */
export function treeSitterMarks(texts) {
  return captures("highlights", texts).map((found, index) => {
    const lines = texts[index].split("\n").map((line) => Buffer.from(line));
    return found
      .filter(({ name }) => name in KINDS)
      .map(({ name, line, start, end }) => ({
        line,
        start: lines[line].toString("utf8", 0, start).length,
        text: lines[line].toString("utf8", start, end),
        kind: KINDS[name],
      }));
  });
}
