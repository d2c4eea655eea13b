import * as vscode from "vscode";
import { selectBlank } from "../blanks";
import { reply } from "../protocol";
import type { Services } from "./services";

/** Drafts in a new tab. Unlike the code action, it works in a transcript's thread, which cannot be edited. */
export async function draftReply({ server }: Services): Promise<void> {
  const editor = vscode.window.activeTextEditor;
  if (editor?.document.languageId !== "brevity") {
    void vscode.window.showInformationMessage("Put the cursor in a received message first.");
    return;
  }
  const { content, blank } = await reply(server, editor.document.uri, editor.selection.active.line + 1);
  const draft = await vscode.workspace.openTextDocument({ language: "brevity", content });
  await selectBlank(draft.uri, draft.positionAt(draft.getText().lastIndexOf(blank)), blank);
}
