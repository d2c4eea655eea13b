// Selects the `<blank>` that a fix leaves, so that typing fills it in.

import * as vscode from "vscode";

export const SELECT_BLANK = "brevity.selectBlank";
const BLANK = /<[a-z][a-z ]*>/;

/** Blanks stand in insertions. One in replaced text is the user's own. */
export function selectingBlank<T extends vscode.Command | vscode.CodeAction>(action: T): T {
  if (!(action instanceof vscode.CodeAction)) return action;
  for (const [uri, edits] of action.edit?.entries() ?? []) {
    for (const { range, newText } of edits) {
      const blank = range.isEmpty ? BLANK.exec(newText)?.[0] : undefined;
      if (blank)
        action.command ??= { title: "", command: SELECT_BLANK, arguments: [uri, range.start, blank] };
    }
  }
  return action;
}

/** Selects the first `blank` after `from`. It may be in another file, such as the dictionary. */
export async function selectBlank(uri: vscode.Uri, from: vscode.Position, blank: string): Promise<void> {
  const document = await vscode.workspace.openTextDocument(uri);
  const start = document.getText().indexOf(blank, document.offsetAt(from));
  if (start < 0) return;
  const selection = new vscode.Range(document.positionAt(start), document.positionAt(start + blank.length));
  await vscode.window.showTextDocument(document, { selection, preview: false });
}
