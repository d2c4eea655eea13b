// The verbs that the server colours by their English or by the lines above. A grammar sees neither.

import { readFileSync } from "node:fs";
import { linesOf } from "./marks.js";

const lexicon = readFileSync(new URL("../../src/vocabulary/lexicon/lexicon.txt", import.meta.url), "utf8");

/** The words of a section of the lexicon, as a pattern. @param {string} sense */
function wordsOf(sense) {
  const section = lexicon.split(`\n[${sense}]\n`)[1].split("\n\n")[0];
  return `(?:${section.split(/,\s+/).join("|")})`;
}

/** The next word turns the verb's force round. */
const REVERSED = /^(?:DO (?:never|not)|NO need)\b/;
/** After a joint, `NO effect` reports a finding. */
const FINDING = new RegExp(String.raw`^NO ${wordsOf("Finding")}\b`);
const AFTER_JOINT = /(?:->|→|[:,+?]|\b(?:then|and|but|so|also))\s*$/;
/** After `log says:`, a verb is someone else's word. */
const QUOTED = new RegExp(String.raw`\b${wordsOf("Quoting")}:\s+$`, "i");

const ITEM = /^\s*(?:-|\d+[.)]) /;
const ORDER = /^\s*(?:-|\d+[.)]) (?:DO|NO|GO|HOLD)$/;

/**
 * An order in the list under `TELL owner steps:` is only passed on.
 * @param {string[]} lines
 * @param {import("./marks.js").Mark} mark
 */
function isPassedOn(lines, { line, start, text }) {
  if (!ORDER.test(lines[line].slice(0, start) + text)) return false;
  const header = lines.slice(0, line).findLast((above) => !ITEM.test(above));
  return /\bTELL\b[^;]*:\s*$/.test(header ?? "");
}

/**
 * The marks as far as a grammar can know them.
 * @param {string} text
 * @param {import("./marks.js").Mark[]} marks
 */
export function comparable(text, marks) {
  const lines = linesOf(text);
  return marks.flatMap((mark) => {
    if (!["request", "prohibition", "verb"].includes(mark.kind)) return mark;
    const before = lines[mark.line].slice(0, mark.start);
    const rest = lines[mark.line].slice(mark.start);
    const isFinding = FINDING.test(rest) && AFTER_JOINT.test(before);
    if (isFinding || QUOTED.test(before) || isPassedOn(lines, mark)) return [];
    return REVERSED.test(rest) ? { ...mark, kind: "any verb" } : mark;
  });
}
