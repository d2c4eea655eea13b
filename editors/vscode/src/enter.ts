// In a dictionary, and in Markdown that holds a thread, Enter starts a new line and Tab accepts a completion.
// VS Code's own setting for that would reach all Markdown, so package.json binds the key instead.

import * as vscode from "vscode";
import { needsServer } from "./autostart";

/** Keeps the key binding's condition up to date. */
export function keepEnterPlain(): vscode.Disposable {
  let wasRead: boolean | undefined;

  function update(): void {
    const document = vscode.window.activeTextEditor?.document;
    const isRead = document?.languageId === "markdown" && needsServer(document);
    if (isRead !== wasRead)
      void vscode.commands.executeCommand("setContext", "brevity.readsMarkdown", isRead);
    wasRead = isRead;
  }

  update();
  return vscode.Disposable.from(
    vscode.window.onDidChangeActiveTextEditor(update),
    vscode.workspace.onDidChangeTextDocument(update),
  );
}

/** The server offers nothing when `/` alone asks, since Enter might accept it. Here it cannot. */
export const AS_IF_INVOKED: vscode.CompletionContext = {
  triggerKind: vscode.CompletionTriggerKind.Invoke,
  triggerCharacter: undefined,
};
