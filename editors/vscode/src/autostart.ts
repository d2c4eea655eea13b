import * as vscode from "vscode";
import { hasBrevityFence, isDictionary } from "./relevance";

/** Calls `start` once, as soon as a brevity project, thread, dictionary or fence is open. */
export function whenServerIsNeeded(start: () => void): vscode.Disposable {
  let isWaiting = true;
  const listeners = vscode.Disposable.from(
    vscode.workspace.onDidOpenTextDocument(consider),
    vscode.workspace.onDidChangeTextDocument(({ document }) => {
      consider(document);
    }),
  );

  function startOnce(): void {
    if (!isWaiting) return;
    isWaiting = false;
    listeners.dispose();
    start();
  }

  function consider(document: vscode.TextDocument): void {
    if (needsServer(document)) startOnce();
  }

  vscode.workspace.textDocuments.forEach(consider);
  for (const folder of vscode.workspace.workspaceFolders ?? []) {
    vscode.workspace.fs.stat(vscode.Uri.joinPath(folder.uri, ".brevity")).then(startOnce, () => undefined);
  }
  return listeners;
}

export function needsServer(document: vscode.TextDocument): boolean {
  if (document.languageId !== "markdown") return document.languageId === "brevity";
  const serverFolder = vscode.workspace.workspaceFolders?.[0]?.uri.fsPath ?? process.cwd();
  return (
    isDictionary(document.uri.fsPath, process.env.BREVITY_DICT ?? "", serverFolder) ||
    hasBrevityFence(document.getText())
  );
}
