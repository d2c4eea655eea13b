import * as vscode from "vscode";

const DELAY_MS = 150;

interface Followed {
  page: vscode.Uri;
  refresh: (thread: vscode.TextDocument) => void;
  timer?: NodeJS.Timeout;
}

/** Refreshes an open page when its thread, or the thread's dictionary, changes. */
export class Follower implements vscode.Disposable {
  private readonly byThread = new Map<string, Followed>();
  private readonly listeners = vscode.Disposable.from(
    vscode.workspace.onDidChangeTextDocument(({ document }) => {
      this.changed(document.uri);
    }),
    // The server publishes a thread's diagnostics again whenever its dictionary changes.
    vscode.languages.onDidChangeDiagnostics(({ uris }) => {
      for (const uri of uris) this.changed(uri);
    }),
    // A closed page can be reopened, and has then missed changes.
    vscode.workspace.onDidOpenTextDocument(({ uri }) => {
      for (const [thread, { page }] of this.byThread) {
        if (page.toString() === uri.toString()) this.changed(vscode.Uri.parse(thread));
      }
    }),
  );

  follow(thread: vscode.Uri, page: vscode.Uri, refresh: Followed["refresh"]): void {
    this.byThread.set(thread.toString(), { page, refresh });
  }

  dispose(): void {
    this.listeners.dispose();
    for (const { timer } of this.byThread.values()) clearTimeout(timer);
  }

  private changed(uri: vscode.Uri): void {
    const followed = this.byThread.get(uri.toString());
    if (!followed) return;
    clearTimeout(followed.timer);
    followed.timer = setTimeout(() => {
      const thread = openDocument(uri);
      if (thread && openDocument(followed.page)) followed.refresh(thread);
    }, DELAY_MS);
  }
}

function openDocument(uri: vscode.Uri): vscode.TextDocument | undefined {
  return vscode.workspace.textDocuments.find((document) => document.uri.toString() === uri.toString());
}
