import * as vscode from "vscode";

const SCHEME = "brevity";

/** Read-only threads that hold text from the server. */
export class Threads implements vscode.TextDocumentContentProvider, vscode.Disposable {
  private readonly texts = new Map<string, string>();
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

  /** Opens the thread as a file would be opened: in the active group, with the focus. */
  async open(thread: vscode.Uri, text: string): Promise<void> {
    this.texts.set(thread.toString(), text);
    this.changes.fire(thread);
    await vscode.window.showTextDocument(thread, { preview: false });
  }

  dispose(): void {
    this.registrations.dispose();
  }
}
