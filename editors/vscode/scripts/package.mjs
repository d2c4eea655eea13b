// Builds brevity-<target>.vsix, or the file named in the argument.
//   BREVITY_LSP  the binary to bundle; the default is a release build by cargo
//   VSCE_TARGET  its platform, such as darwin-arm64; the default is this machine's. `universal` bundles none

import { createVSIX } from "@vscode/vsce";
import { execFileSync } from "node:child_process";
import { chmodSync, copyFileSync, mkdirSync, rmSync } from "node:fs";
import * as path from "node:path";
import { bundle } from "./bundle.mjs";

const extension = path.join(import.meta.dirname, "..");
const repository = path.join(extension, "..", "..");
const dist = path.join(extension, "dist");
const host = `${process.platform}-${process.arch === "arm" ? "armhf" : process.arch}`;
const target = process.env.VSCE_TARGET || host;
const isUniversal = target === "universal";

/** npm runs this script in the extension's folder, but the user's paths start where they ran npm. */
function userPath(/** @type {string} */ file) {
  return path.resolve(process.env.INIT_CWD ?? ".", file);
}

function buildServer() {
  if (target !== host)
    throw new Error(`Set BREVITY_LSP to a binary for ${target}: this machine builds for ${host}.`);
  const output = execFileSync(
    "cargo",
    ["build", "--release", "--locked", "--bin", "brevity-lsp", "--message-format=json-render-diagnostics"],
    {
      cwd: repository,
      encoding: "utf8",
      maxBuffer: Infinity,
      stdio: ["ignore", "pipe", "inherit"],
    },
  );
  // Cargo's configuration can move the target folder, so it is asked where the binary is.
  const executable = /"executable":("(?:[^"\\]|\\.)+")/.exec(output)?.[1];
  if (!executable) throw new Error("cargo built no executable.");
  return String(JSON.parse(executable));
}

/** The folder is named as Node names the platform, which is how src/binary.ts looks for it. */
function addServer(/** @type {string} */ binary) {
  const folder = path.join(dist, target.replace("alpine", "linux").replace("armhf", "arm"));
  const copy = path.join(folder, target.startsWith("win32") ? "brevity-lsp.exe" : "brevity-lsp");
  mkdirSync(folder);
  copyFileSync(binary, copy);
  chmodSync(copy, 0o755);
}

rmSync(dist, { recursive: true, force: true });
mkdirSync(dist);
if (!isUniversal) addServer(process.env.BREVITY_LSP ? userPath(process.env.BREVITY_LSP) : buildServer());
for (const file of [
  "LICENSE",
  "src/page/style.css",
  "grammar/textmate/brevity.tmLanguage.json",
  "grammar/textmate/brevity.markdown.tmLanguage.json",
]) {
  copyFileSync(path.join(repository, file), path.join(dist, path.basename(file)));
}
await bundle(extension, dist);
await createVSIX({
  cwd: extension,
  packagePath: process.argv[2] ? userPath(process.argv[2]) : path.join(extension, `brevity-${target}.vsix`),
  target: isUniversal ? undefined : target,
  dependencies: false,
  allowMissingRepository: true,
  // vsce looks for the licence only beside package.json.
  skipLicense: true,
});
