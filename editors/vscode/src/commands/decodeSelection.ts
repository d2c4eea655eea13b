import * as vscode from "vscode";
import type { Services } from "./services";

export async function decodeSelection({ pages }: Services): Promise<void> {
  const editor = vscode.window.activeTextEditor;
  const text = editor ? selectedText(editor) : "";
  if (text.trim() === "") {
    void vscode.window.showInformationMessage(
      "No text is selected. Select a brevity message in an editor, or copy it and run Brevity: Decode Clipboard.",
    );
    return;
  }
  await pages.showText("Selection", text, editor?.document.uri);
}

function selectedText({ document, selections }: vscode.TextEditor): string {
  return selections
    .filter((selection) => !selection.isEmpty)
    .sort((one, other) => one.start.compareTo(other.start))
    .map((selection) => document.getText(selection))
    .join("\n");
}
