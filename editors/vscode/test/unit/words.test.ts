import assert from "node:assert/strict";
import { test } from "node:test";
import { wordPattern } from "../../language-configuration.json";

test("a name is one word, without the punctuation around it", () => {
  const words = "(R.ready), fx/a-b; «größe» head=7c4 #12.".match(
    new RegExp(wordPattern.pattern, `g${wordPattern.flags}`),
  );
  assert.deepEqual(words, ["R.ready", "fx/a-b", "größe", "head", "7c4", "#12"]);
});
