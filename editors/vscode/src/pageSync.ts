// Keeps a page and its thread at the same place, and leads from a row back to its line.

import * as vscode from "vscode";
import { showError } from "./errors";
import { ECHO_MS, type FromPage, type ToPage } from "./webview/messages";

export async function showLine(
  thread: vscode.Uri,
  line: number,
  viewColumn?: vscode.ViewColumn,
): Promise<void> {
  const selection = new vscode.Range(line - 1, 0, line - 1, 0);
  await vscode.window.showTextDocument(thread, { selection, viewColumn });
}

export function syncWithThread(panel: vscode.WebviewPanel, thread: vscode.Uri): vscode.Disposable {
  let revealedAt = 0;
  const isOfThread = ({ document }: vscode.TextEditor) => document.uri.toString() === thread.toString();

  function scrollPage(editor: vscode.TextEditor): void {
    const message: ToPage = { line: (editor.visibleRanges[0]?.start.line ?? 0) + 1 };
    void panel.webview.postMessage(message);
  }

  function receive(message: FromPage): void {
    const editor = vscode.window.visibleTextEditors.find(isOfThread);
    if (message.kind === "clicked") {
      showLine(thread, message.line, editor?.viewColumn ?? vscode.ViewColumn.One).catch(showError);
    } else if (editor && message.kind === "scrolled") {
      revealedAt = Date.now();
      const line = new vscode.Range(message.line - 1, 0, message.line - 1, 0);
      editor.revealRange(line, vscode.TextEditorRevealType.AtTop);
    } else if (editor) {
      scrollPage(editor);
    }
  }

  return vscode.Disposable.from(
    panel.webview.onDidReceiveMessage(receive),
    vscode.window.onDidChangeTextEditorVisibleRanges(({ textEditor }) => {
      if (isOfThread(textEditor) && Date.now() - revealedAt >= ECHO_MS) scrollPage(textEditor);
    }),
  );
}
