// The server's commands, as docs/protocol.md describes them.

import * as vscode from "vscode";
import type { Decoded } from "./html";
import type { Server } from "./server";

/** `text` in plain English. The file or folder whose URI is `near` picks the dictionary. */
export async function decode(server: Server, text: string, near: string | undefined): Promise<Decoded> {
  return (await server.execute("brevity-lsp.decode", { text, uri: near, format: "html" })) as Decoded;
}

export type Transcripts = { files: vscode.Uri[] } | { project: vscode.Uri };

export interface Log {
  content: string;
  warnings: string[];
  stamp: string;
}

/** The transcripts' messages as one thread, or null if they are as they were at `stamp`. */
export async function log(server: Server, transcripts: Transcripts, stamp?: string): Promise<Log | null> {
  const argument =
    "project" in transcripts
      ? { here: true, uri: transcripts.project.toString() }
      : { transcripts: transcripts.files.map((file) => file.toString()) };
  return (await server.execute("brevity-lsp.log", { ...argument, stamp })) as Log | null;
}

export interface Statement {
  line: number;
  text: string;
  from: string | null;
  at: string | null;
}

export interface Owed extends Statement {
  kind: string;
  owed_by: string | null;
  plain: string;
}

export interface Status {
  conflicts: { kind: string; message: string; statements: Statement[] }[];
  open: Owed[];
  settled: (Owed & { by: Statement; certain: boolean })[];
  pull_requests: { number: number; summary: string; reported: Statement }[];
  files: { path: string; claims: (Statement & { who: string | null; owns: boolean })[] }[];
}

export async function status(
  server: Server,
  thread: vscode.TextDocument,
): Promise<{ content: Status; warnings: string[] }> {
  const argument = { text: thread.getText(), uri: thread.uri.toString() };
  return (await server.execute("brevity-lsp.status", argument)) as { content: Status; warnings: string[] };
}

export async function createDictionary(
  server: Server,
  folder: vscode.Uri,
): Promise<{ uri: vscode.Uri; created: boolean }> {
  const result = await server.execute("brevity-lsp.createDictionary", { uri: folder.toString() });
  const { uri, created } = result as { uri: string; created: boolean };
  return { uri: vscode.Uri.parse(uri), created };
}
