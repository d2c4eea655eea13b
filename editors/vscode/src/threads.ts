// Transcripts as read-only threads. They are files of a scheme of their own, since VS Code reopens only files
// after a reload, and a thread's address names its transcripts.

import { posix } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import * as vscode from "vscode";
import { messageOf, showWarning } from "./errors";
import { log, openDocument, type Stamped, type Transcripts } from "./protocol";
import { NOT_RUNNING, type Server } from "./server";

const SCHEME = "brevity";
/** The pause between two looks at the transcripts of an open thread. */
const FOLLOW_MS = 2000;
const RELOAD_MS = 1000;

/** The extension gives it its language. */
export function threadOf(transcripts: Transcripts): vscode.Uri {
  const [first = "", ...others] = "project" in transcripts ? [transcripts.project] : transcripts.files;
  const name = posix.basename(vscode.Uri.parse(first).path, ".jsonl");
  const more = others.length > 0 ? ` and ${String(others.length)} more` : "";
  const query = JSON.stringify(transcripts);
  return vscode.Uri.from({ scheme: SCHEME, path: `/${name}${more} (transcript).brv`, query });
}

/** Undefined for any other document. */
export function transcriptsOf(thread: vscode.Uri): Transcripts | undefined {
  const isThread = thread.scheme === SCHEME && thread.query !== "" && thread.path.endsWith(".brv");
  return isThread ? (JSON.parse(thread.query) as Transcripts) : undefined;
}

function refuse(): never {
  throw vscode.FileSystemError.NoPermissions("A transcript's thread is read-only.");
}

export class Threads implements vscode.FileSystemProvider, vscode.Disposable {
  readonly readDirectory = () => [];
  readonly createDirectory = refuse;
  readonly writeFile = refuse;
  readonly delete = refuse;
  readonly rename = refuse;

  private readonly logs = new Map<string, Stamped<string> & { readAt: number }>();
  /** The threads whose transcripts could not be read at the last look. */
  private readonly stopped = new Set<string>();
  private readonly changes = new vscode.EventEmitter<vscode.FileChangeEvent[]>();
  readonly onDidChangeFile = this.changes.event;
  private timer: NodeJS.Timeout | undefined;
  private readonly registrations = vscode.Disposable.from(
    this.changes,
    vscode.workspace.registerFileSystemProvider(SCHEME, this, { isReadonly: true, isCaseSensitive: true }),
    vscode.workspace.onDidCloseTextDocument(({ uri }) => this.logs.delete(uri.toString())),
  );

  constructor(private readonly server: Server) {
    this.lookLater();
  }

  watch(): vscode.Disposable {
    return vscode.Disposable.from();
  }

  async stat(thread: vscode.Uri): Promise<vscode.FileStat> {
    const size = (await this.readFile(thread)).length;
    return {
      type: vscode.FileType.File,
      ctime: 0,
      mtime: this.logs.get(thread.toString())?.readAt ?? 0,
      size,
    };
  }

  async readFile(thread: vscode.Uri): Promise<Uint8Array> {
    const found = this.logs.get(thread.toString()) ?? (await this.read(thread));
    if (!found) throw vscode.FileSystemError.FileNotFound(thread);
    return Buffer.from(found.content);
  }

  /** Reads the transcripts again if they have changed, and tells VS Code so. */
  async read(thread: vscode.Uri): Promise<Stamped<string> | undefined> {
    const [transcripts, known] = [transcriptsOf(thread), this.logs.get(thread.toString())];
    const newer = transcripts && (await log(this.server, transcripts, known?.stamp));
    if (!newer) return known;
    this.logs.set(thread.toString(), { ...newer, readAt: Date.now() });
    if (known) this.changes.fire([{ type: vscode.FileChangeType.Changed, uri: thread }]);
    return newer;
  }

  /** Waits until the thread's open document has what its transcripts have. VS Code reloads it only later. */
  async bringUpToDate(thread: vscode.Uri): Promise<void> {
    const found = await this.read(thread);
    const isBehind = () => (openDocument(thread.toString())?.getText() ?? found?.content) !== found?.content;
    const until = Date.now() + RELOAD_MS;
    while (isBehind() && Date.now() < until) await sleep(RELOAD_MS / 50);
  }

  dispose(): void {
    clearTimeout(this.timer);
    this.timer = undefined;
    this.registrations.dispose();
  }

  private lookLater(): void {
    this.timer = setTimeout(() => void this.look(), FOLLOW_MS);
  }

  private async look(): Promise<void> {
    const inputs = vscode.window.tabGroups.all.flatMap(({ tabs }) => tabs.map(({ input }) => input));
    for (const input of inputs) {
      if (input instanceof vscode.TabInputText && this.logs.has(input.uri.toString()))
        await this.follow(input.uri);
    }
    if (this.timer) this.lookLater();
  }

  private async follow(thread: vscode.Uri): Promise<void> {
    const key = thread.toString();
    try {
      // A server that has stopped is started again only by the user.
      if (!this.server.isStarted) throw new Error(NOT_RUNNING);
      await this.read(thread);
      this.stopped.delete(key);
    } catch (error) {
      const name = posix.basename(thread.path);
      if (!this.stopped.has(key))
        showWarning(`${name} has stopped following its transcripts: ${messageOf(error)}`);
      this.stopped.add(key);
    }
  }
}
