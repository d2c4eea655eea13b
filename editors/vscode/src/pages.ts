import * as vscode from "vscode";

const SCHEME = "brevity";

/**
 * Read-only documents that hold text from the server. They are plain text, so that nothing in a
 * received message can run or fetch anything. The end of `name` picks the language.
 */
export class Pages implements vscode.TextDocumentContentProvider, vscode.Disposable {
  private readonly texts = new Map<string, string>();
  private readonly changes = new vscode.EventEmitter<vscode.Uri>();
  readonly onDidChange = this.changes.event;
  private readonly registrations = vscode.Disposable.from(
    this.changes,
    vscode.workspace.registerTextDocumentContentProvider(SCHEME, this),
  );

  /** Pages of one name share a tab, unless their `source` differs. */
  static uri(name: string, source?: vscode.Uri): vscode.Uri {
    return vscode.Uri.from({ scheme: SCHEME, path: `/${name}`, query: source?.toString() });
  }

  provideTextDocumentContent(page: vscode.Uri): string | undefined {
    return this.texts.get(page.toString());
  }

  update(page: vscode.Uri, text: string): void {
    this.texts.set(page.toString(), text);
    this.changes.fire(page);
  }

  /** Opens the page beside the active editor, which keeps the focus. */
  async show(page: vscode.Uri, text: string): Promise<void> {
    this.update(page, text);
    const shown = vscode.window.visibleTextEditors.find(
      ({ document }) => document.uri.toString() === page.toString(),
    );
    const beside = vscode.window.tabGroups.activeTabGroup.activeTab
      ? vscode.ViewColumn.Beside
      : vscode.ViewColumn.Active;
    await vscode.window.showTextDocument(page, {
      viewColumn: shown?.viewColumn ?? beside,
      preserveFocus: true,
      preview: false,
    });
  }

  /** Opens the page as a file would be opened: in the active group, with the focus. */
  async open(page: vscode.Uri, text: string): Promise<void> {
    this.update(page, text);
    await vscode.window.showTextDocument(page, { preview: false });
  }

  dispose(): void {
    this.registrations.dispose();
  }
}

/** package.json gives names that end like this a language that wraps its lines. */
export function englishPage(subject: string, source?: vscode.Uri): vscode.Uri {
  return Pages.uri(`${subject} (plain English)`, source);
}
