import { posix } from "node:path";
import * as vscode from "vscode";
import { messageOf } from "../errors";
import { englishPage } from "../pages";
import { decode } from "../protocol";
import type { Services } from "./services";

/** The title button passes its editor's URI as `target`. */
export async function showPlainEnglish(
  { server, pages, follower }: Services,
  target: unknown,
): Promise<void> {
  const thread =
    target instanceof vscode.Uri
      ? await vscode.workspace.openTextDocument(target)
      : vscode.window.activeTextEditor?.document;
  if (!thread) {
    void vscode.window.showInformationMessage("Open a brevity thread first.");
    return;
  }
  const page = englishPage(posix.basename(thread.uri.path), thread.uri);
  const english = (document: vscode.TextDocument) => decode(server, document.getText(), document.uri);
  follower.follow(thread.uri, page, (changed) => {
    // A crash clears the diagnostics, which is a change too, and must not start a loop of crashes.
    const text = server.isStarted
      ? english(changed)
      : Promise.reject(new Error("brevity-lsp is not running. Run Brevity: Restart Server."));
    void text
      .catch((error: unknown) => `The thread cannot be decoded: ${messageOf(error)}`)
      .then((shown) => {
        pages.update(page, shown);
      });
  });
  await pages.show(page, await english(thread));
}
