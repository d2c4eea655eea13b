import * as vscode from "vscode";
import type { Services } from "./services";

export async function decodeClipboard({ pages }: Services): Promise<void> {
  const text = await vscode.env.clipboard.readText();
  if (text.trim() === "") {
    void vscode.window.showInformationMessage("The clipboard holds no text. Copy a brevity message first.");
    return;
  }
  // In a workspace of several projects, the file in view tells which one is meant.
  const editors = [vscode.window.activeTextEditor, ...vscode.window.visibleTextEditors];
  const near = editors.map((editor) => editor?.document.uri).find((uri) => uri?.scheme === "file");
  await pages.showText("Clipboard", text, near);
}
