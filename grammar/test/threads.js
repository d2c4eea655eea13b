// The threads that the tests read.

import { readdirSync, readFileSync } from "node:fs";

const repository = new URL("../../", import.meta.url);

/** @param {string} folder @param {string} extension */
const filesIn = (folder, extension) =>
  readdirSync(new URL(folder, repository), { recursive: true, encoding: "utf8" })
    .filter((path) => path.endsWith(extension))
    .sort()
    .map((path) => ({ name: folder + path, text: readFileSync(new URL(folder + path, repository), "utf8") }));

export const corpus = filesIn("tests/corpus/", ".brv");
export const examples = filesIn("examples/", ".brv");
export const edges = filesIn("grammar/test/edges/", ".brv");

export const cases = filesIn("spec/cases/", ".txt").flatMap((file) =>
  file.text.split(/^=== /m).flatMap((text) =>
    text
      .split(/^--- /m)
      .filter((section) => section.startsWith("thread\n"))
      .map((section) => ({ name: `${file.name}: ${text.split("\n")[0]}`, text: section.slice("thread\n".length) })),
  ),
);

const PIECES = [
  ..."DO NOT NO HOLD WILL DONE TELL ASK1 A1 MERGED ORDER BY DEF IF THEN ELSE WHEN UNTIL".split(" "),
  ..."@a @ you I owner and #4 's session x é 2 10:30 a=b http://x ~~~ ``` `` -> 1.".split(" "),
  ..."()[]{}«»“”„\"'`;:,.=/\\->*~🍊\t\n\n\n",
  "<cross-session-message",
  "</cross-session-message>",
];

/**
 * Jumbles of everything that means something to a grammar. Each run gets the same ones.
 * @param {number} count
 */
export function jumbles(count) {
  let seed = 1;
  /** @param {number} limit */
  const below = (limit) => (seed = (seed * 48271) % 0x7fffffff) % limit;
  const piece = () => PIECES[below(PIECES.length)] + (below(3) ? " " : "");
  return Array.from({ length: count }, () => Array.from({ length: below(60) }, piece).join(""));
}
