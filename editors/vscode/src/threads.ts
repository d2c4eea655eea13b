import { setTimeout as sleep } from "node:timers/promises";
import * as vscode from "vscode";

const SCHEME = "brevity";
/** The pause between two looks at the transcripts of an open thread. */
const FOLLOW_MS = 2000;

type Update = () => Promise<string | undefined>;

/** Read-only threads that hold text from the server. */
export class Threads implements vscode.TextDocumentContentProvider, vscode.Disposable {
  private readonly texts = new Map<string, string>();
  private readonly updates = new Map<string, Update>();
  private readonly changes = new vscode.EventEmitter<vscode.Uri>();
  readonly onDidChange = this.changes.event;
  private readonly registrations = vscode.Disposable.from(
    this.changes,
    vscode.workspace.registerTextDocumentContentProvider(SCHEME, this),
  );

  /** Threads of one name share a tab, unless their `source` differs. The extension gives the language. */
  static uri(name: string, source?: vscode.Uri): vscode.Uri {
    return vscode.Uri.from({ scheme: SCHEME, path: `/${name}.brv`, query: source?.toString() });
  }

  provideTextDocumentContent(thread: vscode.Uri): string | undefined {
    return this.texts.get(thread.toString());
  }

  /**
   * Opens the thread as a file would be opened: in the active group, with the focus. While its tab is
   * open, `newer` is asked for its text, and gives undefined if nothing has changed.
   */
  async open(thread: vscode.Uri, text: string, newer: Update): Promise<void> {
    this.set(thread, text);
    await vscode.window.showTextDocument(thread, { preview: false });
    this.updates.set(thread.toString(), newer);
    void this.follow(thread, newer);
  }

  private set(thread: vscode.Uri, text: string): void {
    this.texts.set(thread.toString(), text);
    this.changes.fire(thread);
  }

  private async follow(thread: vscode.Uri, newer: Update): Promise<void> {
    const key = thread.toString();
    const isShown = ({ input }: vscode.Tab) =>
      input instanceof vscode.TabInputText && input.uri.toString() === key;
    for (;;) {
      await sleep(FOLLOW_MS);
      const isOpen = vscode.window.tabGroups.all.some(({ tabs }) => tabs.some(isShown));
      if (!isOpen || this.updates.get(key) !== newer) return;
      // A transcript that cannot be read just now leaves its thread as it is.
      const text = await newer().catch(() => undefined);
      if (text !== undefined) this.set(thread, text);
    }
  }

  dispose(): void {
    this.updates.clear();
    this.registrations.dispose();
  }
}
