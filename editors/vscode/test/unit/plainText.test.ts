import assert from "node:assert/strict";
import { test } from "node:test";
import { withoutBackticks } from "../../src/plainText";

test("code is quoted, and a lone backtick stays", () => {
  assert.equal(
    withoutBackticks("Change `a` to `` b`c ``, or close the `"),
    "Change “a” to “b`c”, or close the `",
  );
});
