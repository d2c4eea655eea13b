// Which texts are worth starting the server for. Once it runs, it decides for itself.

import { realpathSync } from "node:fs";
import * as path from "node:path";

const FENCE = /^[ \t>*+\-\d.)]*(?:`{3,}|~{3,})[ \t]*(?:brevity|brv)(?![\w-])/im;

export function hasBrevityFence(markdown: string): boolean {
  return FENCE.test(markdown);
}

/** `named` is the value of BREVITY_DICT, whose relative entries start at `folder`. */
export function isDictionary(file: string, named: string, folder: string): boolean {
  if (/^DICT.*\.md$/.test(path.basename(file))) return true;
  return named
    .split(path.delimiter)
    .some((entry) => entry !== "" && isSameFile(path.resolve(folder, entry), file));
}

function isSameFile(one: string, other: string): boolean {
  // Unlike ===, this ignores case on Windows.
  return path.relative(realPath(one), realPath(other)) === "";
}

function realPath(file: string): string {
  try {
    return realpathSync(file);
  } catch {
    return file;
  }
}

/** A verb at the start of a line, after any gutter, or after an escaped line break. */
const STATEMENT =
  /(?:^[^\p{L}\n]{0,12}|\\n)(DO|NO|REPLY|ASK|TELL|HOLD|WILL|DONE|READY|MERGED|CHK|FILES|FIX|DEC|GO|OWN|WHY|ACK)\d{0,2} (?!\p{Lu}+ \p{Lu}{2})/gmu;

/** One verb could be a log's or a program's, so it takes two different ones, or a sentence and then one. */
export function looksLikeMessage(text: string): boolean {
  const start = text.slice(0, 20_000);
  const verbs = new Set(Array.from(start.matchAll(STATEMENT), ([, verb]) => verb));
  const [first = ""] = start.trimStart().split("\n", 1);
  return verbs.size + Number(first.trimEnd().endsWith(".")) > 1;
}
