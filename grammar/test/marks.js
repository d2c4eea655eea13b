/**
 * A verb, clause word, quote or code span. `start` counts UTF-16 units.
 * @typedef {{line: number, start: number, text: string, kind: string}} Mark
 */

/** @param {string} text */
export const linesOf = (text) => text.split(/\r\n?|\n/);

/**
 * Each line with its marks written in, as in `⟦request DO⟧ rebase`, so that a difference is easy to read.
 * @param {string} text
 * @param {Mark[]} marks In order.
 */
export function annotate(text, marks) {
  const lines = linesOf(text);
  for (const { line, start, text: marked, kind } of marks.toReversed()) {
    lines[line] = `${lines[line].slice(0, start)}⟦${kind} ${marked}⟧${lines[line].slice(start + marked.length)}`;
  }
  return lines;
}
