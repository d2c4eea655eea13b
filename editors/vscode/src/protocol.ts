// The server's commands, as docs/protocol.md describes them.

import * as vscode from "vscode";
import type { Decoded } from "./html";
import type { Server } from "./server";

/** `text` in plain English. The file or folder whose URI is `near` picks the dictionary. */
export async function decode(server: Server, text: string, near: string | undefined): Promise<Decoded> {
  return (await server.execute("brevity-lsp.decode", { text, uri: near, format: "html" })) as Decoded;
}

export type Transcripts = { files: vscode.Uri[] } | { project: vscode.Uri };

/** The transcripts' messages as one thread. */
export async function log(
  server: Server,
  transcripts: Transcripts,
): Promise<{ content: string; warnings: string[] }> {
  const argument =
    "project" in transcripts
      ? { here: true, uri: transcripts.project.toString() }
      : { transcripts: transcripts.files.map((file) => file.toString()) };
  return (await server.execute("brevity-lsp.log", argument)) as { content: string; warnings: string[] };
}

export async function createDictionary(
  server: Server,
  folder: vscode.Uri,
): Promise<{ uri: vscode.Uri; created: boolean }> {
  const result = await server.execute("brevity-lsp.createDictionary", { uri: folder.toString() });
  const { uri, created } = result as { uri: string; created: boolean };
  return { uri: vscode.Uri.parse(uri), created };
}
