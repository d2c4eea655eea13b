// Real VS Code, served by code-server from a temporary home and shown in headless Chromium.

import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, readdirSync, readlinkSync, writeFileSync } from "node:fs";
import * as path from "node:path";
import { createInterface } from "node:readline";
import { chromium } from "playwright-core";
import { Workbench } from "./workbench";

const SETTINGS = {
  "workbench.startupEditor": "none",
  "workbench.secondarySideBar.defaultVisibility": "hidden",
  "chat.disableAIFeatures": true,
  "security.workspace.trust.startupPrompt": "never",
  "files.autoSave": "off",
  "editor.minimap.enabled": false,
  "explorer.compactFolders": false,
};

export function required(name: string): string {
  const value = process.env[name];
  if (!value) throw new Error(`${name} is not set. Run this through editors/test.`);
  return value;
}

export const home = required("HOME");
export const extensions = path.join(home, "extensions");
export const agentConfiguration = path.join(home, "claude");
const data = path.join(home, "data");

export function write(file: string, text: string, mode = 0o644): void {
  const target = path.resolve(home, file);
  mkdirSync(path.dirname(target), { recursive: true });
  writeFileSync(target, text, { mode });
}

/** code-server is a remote, so settings of machine scope go here. */
export function setMachineSettings(settings: object): void {
  write(path.join(data, "Machine/settings.json"), JSON.stringify(settings));
}

/** The ids of the language servers that run from this test's home. */
export function serverProcesses(): number[] {
  const isOurs = (id: number) => {
    try {
      const file = readlinkSync(`/proc/${String(id)}/exe`);
      return file.startsWith(home + path.sep) && path.basename(file) === "brevity-lsp";
    } catch {
      return false;
    }
  };
  return readdirSync("/proc").map(Number).filter(isOurs);
}

/** Installs the package named in VSIX, and runs `use` with a window that has no folder open yet. */
export async function withVsCode(
  use: (workbench: Workbench) => Promise<void>,
  settings: object = {},
): Promise<void> {
  const prefix = required("CODE_SERVER");
  const node = path.join(prefix, "bin/node");
  const entry = [
    path.join(prefix, "share/code-server/out/node/entry.js"),
    "--user-data-dir",
    data,
    "--extensions-dir",
    extensions,
  ];
  // Without the server on PATH, only the bundled one can make the tests pass.
  const env = {
    HOME: home,
    CLAUDE_CONFIG_DIR: agentConfiguration,
    PATH: "/usr/bin:/bin",
    TMPDIR: home,
    EXTENSIONS_GALLERY: "{}",
  };
  write(path.join(data, "User/settings.json"), JSON.stringify({ ...SETTINGS, ...settings }));
  setMachineSettings({});
  execFileSync(node, [...entry, "--install-extension", required("VSIX")], { env });

  const flags = [
    "--bind-addr",
    "127.0.0.1:0",
    "--auth",
    "none",
    "--disable-telemetry",
    "--disable-update-check",
    "--disable-proxy",
  ];
  // A process group of its own lets the extension hosts be ended with it.
  const server = spawn(node, [...entry, ...flags], {
    env,
    detached: true,
    stdio: ["ignore", "pipe", "inherit"],
  });
  const exited = once(server, "exit");
  const stop = () => {
    if (server.pid !== undefined && server.exitCode === null) process.kill(-server.pid, "SIGKILL");
  };
  for (const signal of ["SIGINT", "SIGTERM"]) process.once(signal, stop);
  try {
    const origin = await listeningAddress(server.stdout);
    // Chromium refuses to sandbox itself as root.
    const browser = await chromium.launch({
      executablePath: "/usr/bin/chromium",
      chromiumSandbox: process.getuid?.() !== 0,
    });
    try {
      const context = await browser.newContext({
        viewport: { width: 1400, height: 900 },
        permissions: ["clipboard-read", "clipboard-write"],
      });
      await context.route(
        (url) => url.origin !== origin,
        (route) => route.abort(),
      );
      context.setDefaultTimeout(60_000);
      await use(new Workbench(await context.newPage(), origin));
    } finally {
      await browser.close();
    }
  } finally {
    stop();
    await exited;
  }
}

async function listeningAddress(output: NodeJS.ReadableStream): Promise<string> {
  for await (const line of createInterface({ input: output })) {
    const origin = /listening on (http:\/\/127\.0\.0\.1:\d+)/.exec(line)?.[1];
    if (origin) {
      setImmediate(() => output.resume());
      return origin;
    }
  }
  throw new Error("code-server ended before it listened.");
}
