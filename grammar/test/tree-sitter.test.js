import assert from "node:assert/strict";
import { test } from "node:test";
import { cases, corpus, edges, examples, jumbles } from "./threads.js";
import { captures, errors } from "./tree-sitter.js";

test("no thread of the project has an error node", () => {
  assert.deepEqual(errors([...corpus, ...examples, ...cases, ...edges].map(({ text }) => text)), []);
});

test("no jumble has an error node", () => {
  assert.deepEqual(errors([...jumbles(2000), "", "\ufeff", "a\0b\rDO\0 c\r\n\r"]), []);
});

test("no huge line has an error node", () => {
  const repeated = ["(", "(a) ", "«", "`a ``", "ELSE IF a ", "@a, ", "a; "].map((unit) => unit.repeat(5000));
  assert.deepEqual(errors([...repeated, "(".repeat(3000) + ")".repeat(3000)].map((line) => `IF ${line}`)), []);
});

test("messages and code blocks fold", () => {
  const [folds] = captures("folds", ["One.\nDO a\n\n~~~ from=b\nTwo.\n```\ncode\n```\nDO b\n"]);
  assert.deepEqual(
    folds.map(({ line, lastLine }) => `${line}-${lastLine}`),
    ["0-1", "3-8", "5-7"],
  );
});
