import * as vscode from "vscode";
import { looksLikeMessage } from "./relevance";

/** Gives an empty untitled tab the language when a message is pasted into it. */
export function recognisePastes(): vscode.Disposable {
  function consider(document: vscode.TextDocument): void {
    if (document.isUntitled && document.languageId === "plaintext" && looksLikeMessage(document.getText())) {
      void vscode.languages.setTextDocumentLanguage(document, "brevity");
    }
  }

  // The paste may have come before the extension was active.
  vscode.workspace.textDocuments.forEach(consider);
  return vscode.workspace.onDidChangeTextDocument(({ document, contentChanges: [change] }) => {
    if (change?.rangeOffset === 0) consider(document);
  });
}
