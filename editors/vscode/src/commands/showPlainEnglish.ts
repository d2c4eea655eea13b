import * as vscode from "vscode";
import type { Services } from "./services";

/** The title button passes its editor's URI as `target`. */
export async function showPlainEnglish({ pages }: Services, target: unknown): Promise<void> {
  let thread =
    target instanceof vscode.Uri
      ? await vscode.workspace.openTextDocument(target)
      : vscode.window.activeTextEditor?.document;
  if (!thread) {
    void vscode.window.showInformationMessage("Open a brevity thread first.");
    return;
  }
  if (thread.isUntitled && thread.languageId === "plaintext") {
    thread = await vscode.languages.setTextDocumentLanguage(thread, "brevity");
  }
  await pages.showThread(thread);
}
