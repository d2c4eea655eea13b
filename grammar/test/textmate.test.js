import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { files } from "../textmate/grammars.js";
import { textmateMarks, tokenize } from "./textmate.js";
import { examples } from "./threads.js";

const MARKDOWN = "text.html.markdown";

/** The lines that are read as brevity. @param {string[]} lines */
function embedded(...lines) {
  const tokens = tokenize(lines.join("\n"), MARKDOWN);
  const inside = tokens.filter(({ text, scopes }) => text && scopes.includes("meta.embedded.block.brevity"));
  return [...new Set(inside.map(({ line }) => line))].map((line) => lines[line]);
}

test("the committed grammars are what `npm run generate` writes", () => {
  for (const { name, text } of files) {
    assert.ok(readFileSync(new URL(`../textmate/${name}`, import.meta.url), "utf8") === text, `${name} is out of date`);
  }
});

test("a thread reads in a Markdown fence as it does alone", () => {
  for (const { text } of examples) {
    const alone = textmateMarks(text).map((mark) => ({ ...mark, line: mark.line + 1 }));
    assert.deepEqual(textmateMarks(`\`\`\`brevity\n${text}\`\`\`\nDO nothing`, MARKDOWN), alone);
  }
});

test("only fences tagged brevity or brv are read", () => {
  assert.deepEqual(embedded("```BRV title", "a", "```", "b", "~~~brevity", "c", "~~~", "d"), ["a", "c"]);
  assert.deepEqual(embedded("```brevity2", "a", "```", "b ```brevity", "c"), []);
  assert.deepEqual(embedded("````", "```brevity", "a", "```", "````"), []);
});

test("a fence ends at its own closer, whatever is open in it", () => {
  const thread = ["Headline «open", "```", "code", "```", "~~~", "Next.", "```sh"];
  assert.deepEqual(embedded("````brevity", ...thread, "````", "after"), thread);
});

test("a fence may stand in a block quote", () => {
  const marks = textmateMarks("> ```brv\n> Headline.\n> - NO push\n> ```\n> DO nothing", MARKDOWN);
  assert.deepEqual(marks, [{ line: 2, start: 4, text: "NO", kind: "prohibition" }]);
});

test("envelopes, headlines and notation have their scopes", () => {
  const tokens = tokenize("~~~ from=a Ready.\n1. you DO R.ship #4 ci=green @b https://x.test/a.");
  const scoped = tokens.filter(({ scopes }) => scopes.length > 1).map(({ text, scopes }) => [text, scopes.at(-1)]);
  assert.deepEqual(scoped, [
    ["~~~ from=a", "comment.line.envelope.brevity"],
    ["Ready", "markup.bold.headline.brevity"],
    [".", "markup.bold.headline.brevity"],
    ["1.", "punctuation.definition.list.begin.brevity"],
    ["you", "variable.other.actor.brevity"],
    ["DO", "keyword.control.request.brevity"],
    ["R.ship", "entity.name.function.rule.brevity"],
    ["#4", "constant.numeric.reference.brevity"],
    ["ci", "entity.other.attribute-name.key.brevity"],
    ["@b", "variable.other.actor.brevity"],
    ["https://x.test/a", "markup.underline.link.brevity"],
  ]);
});
