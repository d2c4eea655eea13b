// Finds the server. Only absolute paths count: a relative one would let a workspace choose what runs.

import { execFile } from "node:child_process";
import { chmod, stat } from "node:fs/promises";
import * as path from "node:path";
import { promisify } from "node:util";

export interface Places {
  extension: string;
  setting: string;
  home: string;
  searchPath: string;
}

const NAME = process.platform === "win32" ? "brevity-lsp.exe" : "brevity-lsp";
const INSTALL = "Install it with `cargo install --locked --path .` in a clone of brevity-lsp";

export function bundledPath(extension: string): string {
  return path.join(extension, "dist", `${process.platform}-${process.arch}`, NAME);
}

/** The bundled server, else the one in the setting, else the first on PATH. An error says what to do. */
export async function findServer(places: Places): Promise<string> {
  const bundled = bundledPath(places.extension);
  await restoreExecuteBit(bundled);
  if (await isServer(bundled)) return bundled;

  const setting = places.setting.trim();
  if (setting) return configured(setting, places.home);

  for (const entry of places.searchPath.split(path.delimiter)) {
    // Windows allows quotes around an entry.
    const candidate = path.join(entry.replace(/^"(.*)"$/, "$1"), NAME);
    if (path.isAbsolute(candidate) && (await isServer(candidate))) return candidate;
  }
  throw new Error(
    `No brevity-lsp that runs on this machine was found in the extension or on PATH. ${INSTALL}, ` +
      "or set brevity.server.path. Then run Brevity: Restart Server.",
  );
}

async function configured(setting: string, home: string): Promise<string> {
  const file = /^~[/\\]/.test(setting) ? path.join(home, setting.slice(2)) : setting;
  if (!path.isAbsolute(file)) {
    throw new Error(`brevity.server.path is ${setting}, which is relative. Set it to an absolute path.`);
  }
  if (await isServer(file)) return file;
  throw new Error(
    `brevity.server.path is ${file}, which does not run as brevity-lsp. Correct the setting, or clear it to search PATH.`,
  );
}

/** A package made on Windows, or unpacked by some tools, loses the bit. */
async function restoreExecuteBit(file: string): Promise<void> {
  try {
    if (((await stat(file)).mode & 0o100) === 0) await chmod(file, 0o755);
  } catch {
    // The file is absent or read-only, and `isServer` rejects it.
  }
}

/** Running it also finds out a binary that was built for another C library. */
async function isServer(file: string): Promise<boolean> {
  try {
    if (!(await stat(file)).isFile()) return false;
    const { stdout } = await promisify(execFile)(file, ["--version"], { timeout: 20_000, windowsHide: true });
    return stdout.startsWith("brevity-lsp ");
  } catch {
    return false;
  }
}
