// The server's commands, as docs/protocol.md describes them.

import * as vscode from "vscode";
import type { Rendered } from "./html";
import type { Server } from "./server";

/** `text` in plain English. The file or folder whose URI is `near` picks the dictionary. */
export async function decode(server: Server, text: string, near: string | undefined): Promise<Rendered> {
  return (await server.execute("brevity-lsp.decode", { text, uri: near, format: "html" })) as Rendered;
}

/** Each is a URI. */
export type Transcripts = { files: string[] } | { project: string };
export type Messages = Transcripts | { thread: string };

/** A result that can be asked for again. With its `stamp`, the next one is null if nothing has changed. */
export interface Stamped<T> {
  content: T;
  warnings: string[];
  stamp: string;
}

export function openDocument(address: string): vscode.TextDocument | undefined {
  return vscode.workspace.textDocuments.find(({ uri }) => uri.toString() === address);
}

export function isAboutNoTranscripts(error: unknown): boolean {
  return error instanceof Error && "data" in error && error.data === "no-transcripts";
}

async function argumentFor(messages: Messages): Promise<object> {
  if ("project" in messages) return { here: true, uri: messages.project };
  if ("files" in messages) return { transcripts: messages.files };
  const [open, uri] = [openDocument(messages.thread), vscode.Uri.parse(messages.thread)];
  // Opening it would make a new, empty one.
  if (!open && uri.scheme === "untitled") throw new Error("its thread is closed");
  const thread = open ?? (await vscode.workspace.openTextDocument(uri));
  return { text: thread.getText(), uri: messages.thread };
}

/** The transcripts' messages as one thread. */
export async function log(
  server: Server,
  transcripts: Transcripts,
  stamp?: string,
): Promise<Stamped<string> | null> {
  const argument = { ...(await argumentFor(transcripts)), stamp };
  return (await server.execute("brevity-lsp.log", argument)) as Stamped<string> | null;
}

export type Tone = "plain" | "request" | "prohibition" | "caution" | "success";

export interface Entry {
  name: string;
  tag: string;
  tone: Tone;
  text: string;
  note: string;
  line: number | null;
  command: string | null;
  details: Entry[];
}

export interface Section {
  kind: "waits" | "queue" | "conflicts" | "agents" | "cautions";
  title: string;
  entries: Entry[];
}

export interface Desk {
  summary: string;
  sections: Section[];
}

export async function desk(
  server: Server,
  messages: Messages,
  stamp?: string,
): Promise<Stamped<Desk> | null> {
  const argument = { ...(await argumentFor(messages)), format: "desk", stamp };
  return (await server.execute("brevity-lsp.status", argument)) as Stamped<Desk> | null;
}

export async function statusPage(server: Server, messages: Messages): Promise<Rendered> {
  const argument = { ...(await argumentFor(messages)), format: "html" };
  return (await server.execute("brevity-lsp.status", argument)) as Rendered;
}

export interface Reply {
  content: string;
  /** What stands for the headline in the draft. */
  blank: string;
}

/** The message at `line` of an open document, followed by the draft of its reply. */
export async function reply(server: Server, thread: vscode.Uri, line: number): Promise<Reply> {
  return (await server.execute("brevity-lsp.reply", { uri: thread.toString(), line })) as Reply;
}

export async function createDictionary(
  server: Server,
  folder: vscode.Uri,
): Promise<{ uri: vscode.Uri; created: boolean }> {
  const result = await server.execute("brevity-lsp.createDictionary", { uri: folder.toString() });
  const { uri, created } = result as { uri: string; created: boolean };
  return { uri: vscode.Uri.parse(uri), created };
}
