// Which Markdown files are worth starting the server for. Once it runs, it decides for itself.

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
