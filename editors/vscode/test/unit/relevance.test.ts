import assert from "node:assert/strict";
import { test } from "node:test";
import { hasBrevityFence, isDictionary } from "../../src/relevance";

test("a fence counts however it is written", () => {
  for (const fence of ["```brevity", "~~~~ brv", "> ```brevity title", "1. ```Brevity", "  ```brv\r"]) {
    assert.ok(hasBrevityFence(`Notes\n${fence}\nDO fix\n`), fence);
  }
});

test("other fences and mentions do not count", () => {
  for (const line of ["```sh", "```brevity-lsp", "```\nbrevity", "Write ```brevity to start one", "`brv`"]) {
    assert.ok(!hasBrevityFence(line), line);
  }
});

test("a dictionary is known by its name, or from BREVITY_DICT", () => {
  assert.ok(isDictionary("/p/.brevity/DICT.local.md", "", "/p"));
  assert.ok(isDictionary("/team/terms.md", "/other.md:/team/terms.md", "/p"));
  assert.ok(isDictionary("/p/docs/terms.md", "docs/terms.md", "/p"));
  assert.ok(!isDictionary("/p/README.md", ":/team/terms.md", "/p"));
});
