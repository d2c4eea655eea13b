// The status that the view and its page show. It follows one set of messages, which it remembers over a reload.

import * as vscode from "vscode";
import { messageOf } from "./errors";
import { afterMove, onMove } from "./moves";
import { desk, isAboutNoTranscripts, openDocument, type Desk, type Messages, type Stamped } from "./protocol";
import { NOT_RUNNING, type Server } from "./server";
import { threadOf } from "./threads";

const KEY = "status";
/** The pause between two looks. A look costs little unless something has changed. */
const FOLLOW_MS = 2000;

export class Status implements vscode.Disposable {
  /** What was last read. It stays when the following stops. */
  last: Stamped<Desk> | undefined;
  /** Why the last look failed. */
  failure: string | undefined;
  private chosen: Messages | undefined;
  private timer: NodeJS.Timeout | undefined;
  private hasNoTranscripts = false;
  private isDisposed = false;
  private readonly changes = new vscode.EventEmitter<undefined>();
  readonly onDidChange = this.changes.event;
  private readonly moves = onMove(
    (thread) => (thread.toString() === this.chosenThread ? this.lastText : undefined),
    (from, to) => {
      const moved = afterMove(this.chosenThread, from, to);
      if (moved) void this.follow({ thread: moved.toString() });
    },
  );
  /** That of the chosen thread at the last look, by which a Save As is known. */
  private lastText: string | undefined;

  constructor(
    private readonly server: Server,
    private readonly storage: vscode.Memento,
  ) {
    this.chosen = storage.get<Messages>(KEY);
  }

  /** Unless others were chosen, they are the transcripts of the workspace's first folder. */
  get messages(): Messages | undefined {
    const folder = vscode.workspace.workspaceFolders?.[0];
    return this.chosen ?? (folder && { project: folder.uri.toString() });
  }

  /** The thread whose lines the entries have. */
  get thread(): vscode.Uri | undefined {
    const { messages } = this;
    return messages && ("thread" in messages ? vscode.Uri.parse(messages.thread) : threadOf(messages));
  }

  /** Whether there is nothing to follow yet, which is no failure. */
  get isEmpty(): boolean {
    return !this.last && !this.chosen && (this.failure === undefined || this.hasNoTranscripts);
  }

  private get chosenThread(): string {
    return this.chosen && "thread" in this.chosen ? this.chosen.thread : "";
  }

  /** Without `messages`, it goes back to the project's transcripts. */
  async follow(messages: Messages | undefined): Promise<void> {
    [this.chosen, this.last, this.failure] = [messages, undefined, undefined];
    this.changes.fire(undefined);
    await this.storage.update(KEY, messages);
    await this.refresh();
  }

  /** Looks now, and from then on after each pause. */
  async refresh(): Promise<void> {
    const { chosen, messages, last, failure } = this;
    const outcome = await this.look(messages, last?.stamp);
    if (this.isDisposed || chosen !== this.chosen) return;
    this.failure = typeof outcome === "string" ? outcome : undefined;
    if (outcome && typeof outcome !== "string") this.last = outcome;
    if (this.last !== last || this.failure !== failure) this.changes.fire(undefined);
    clearTimeout(this.timer);
    this.timer = setTimeout(() => void this.refresh(), FOLLOW_MS);
  }

  dispose(): void {
    this.isDisposed = true;
    clearTimeout(this.timer);
    this.moves.dispose();
    this.changes.dispose();
  }

  /** The desk, null if it is as it was, or why it cannot be had. */
  private async look(messages: Messages | undefined, stamp?: string): Promise<Stamped<Desk> | null | string> {
    this.hasNoTranscripts = !messages;
    if (!messages) return "No folder is open.";
    // A server that has stopped is started again only by the user.
    if (!this.server.isStarted) return NOT_RUNNING;
    this.lastText = openDocument(this.chosenThread)?.getText() ?? this.lastText;
    return desk(this.server, messages, stamp).catch((error: unknown) => {
      this.hasNoTranscripts = isAboutNoTranscripts(error);
      return messageOf(error);
    });
  }
}

/** The sentence for a status that no longer follows its messages. */
export function stoppedNotice({ last, failure }: Status): string | undefined {
  return last && failure ? `It has stopped following, so this may be out of date (${failure}).` : failure;
}
