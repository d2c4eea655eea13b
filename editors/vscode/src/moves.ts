// Notices that a thread has a new address, after a rename or a Save As.

import * as vscode from "vscode";

/** A Save As closes the old tab within this time of saving the new file. */
const SAVE_AS_MS = 3000;

/** `lastTextOf` gives the text of a thread that is followed, and undefined for any other. */
export function onMove(
  lastTextOf: (thread: vscode.Uri) => string | undefined,
  moved: (from: vscode.Uri, to: vscode.Uri) => void,
): vscode.Disposable {
  let saved: { document: vscode.TextDocument; at: number } | undefined;

  // VS Code has no event for a Save As. It saves the same text under a new name, and closes the old tab.
  function considerClosed({ input }: vscode.Tab): void {
    if (!(input instanceof vscode.TabInputText) || !saved || Date.now() - saved.at > SAVE_AS_MS) return;
    const { document } = saved;
    // Saving may add a final line end.
    const isSameText = lastTextOf(input.uri)?.trimEnd() === document.getText().trimEnd();
    if (isSameText && document.uri.toString() !== input.uri.toString()) moved(input.uri, document.uri);
  }

  return vscode.Disposable.from(
    vscode.workspace.onDidSaveTextDocument((document) => {
      saved = { document, at: Date.now() };
    }),
    vscode.window.tabGroups.onDidChangeTabs(({ closed }) => {
      closed.forEach(considerClosed);
    }),
    vscode.workspace.onDidRenameFiles(({ files }) => {
      for (const { oldUri, newUri } of files) moved(oldUri, newUri);
    }),
  );
}

/** Where `thread` is once the file or folder `from` has become `to`. Undefined if that does not move it. */
export function afterMove(thread: string, from: vscode.Uri, to: vscode.Uri): vscode.Uri | undefined {
  const old = from.toString();
  if (thread !== old && !thread.startsWith(`${old}/`)) return undefined;
  return vscode.Uri.parse(to.toString() + thread.slice(old.length));
}
