// Holds both grammars to the server's parser, on every verb, clause word, quote and code span.

import assert from "node:assert/strict";
import { test } from "node:test";
import { comparable } from "./exemptions.js";
import { annotate } from "./marks.js";
import { serverMarks } from "./server.js";
import { textmateMarks } from "./textmate.js";
import { cases, corpus, edges, examples } from "./threads.js";
import { treeSitterMarks } from "./tree-sitter.js";

const crlf = edges.map(({ name, text }) => ({ name: `${name} with CRLF`, text: text.replaceAll("\n", "\r\n") }));

/** @type {Record<string, (texts: string[]) => import("./marks.js").Mark[][]>} */
const grammars = {
  "tree-sitter": treeSitterMarks,
  TextMate: (texts) => texts.map((text) => textmateMarks(text)),
};

for (const [group, threads] of Object.entries({ corpus, examples, cases, edges, crlf })) {
  const texts = threads.map(({ text }) => text);
  const expected = await serverMarks(texts);

  for (const [grammar, marksOf] of Object.entries(grammars)) {
    test(`${grammar} agrees with the server on ${group}`, (context) => {
      assert.ok(new Set(expected.flat().map(({ kind }) => kind)).size >= 5, "too few kinds to compare");
      const actual = marksOf(texts);
      const differences = threads.flatMap(({ name, text }, index) => {
        const found = annotate(text, comparable(text, actual[index]));
        return annotate(text, comparable(text, expected[index])).flatMap((line, number) =>
          line === found[number] ? [] : `${name}:${number + 1}\n  server:  ${line}\n  grammar: ${found[number]}`,
        );
      });
      assert.ok(differences.length === 0, differences.join("\n"));
      context.diagnostic(`${expected.flat().length} marks in ${threads.length} threads`);
    });
  }
}
