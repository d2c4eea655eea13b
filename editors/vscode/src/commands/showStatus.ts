import * as vscode from "vscode";
import { STATUS_VIEW } from "../statusView";
import { transcriptsOf } from "../threads";
import type { Services } from "./services";

/** With a thread in view, the status follows that one from now on. */
export async function showStatus({ server, status }: Services): Promise<void> {
  const thread = vscode.window.activeTextEditor?.document;
  await server.start();
  await vscode.commands.executeCommand(`${STATUS_VIEW}.focus`);
  if (thread?.languageId !== "brevity") await status.refresh();
  else await status.follow(transcriptsOf(thread.uri) ?? { thread: thread.uri.toString() });
}

export async function followProject({ server, status }: Services): Promise<void> {
  const hasSeveral = (vscode.workspace.workspaceFolders?.length ?? 0) > 1;
  const folder = hasSeveral ? await vscode.window.showWorkspaceFolderPick() : undefined;
  if (hasSeveral && !folder) return;
  await server.start();
  await status.follow(folder && { project: folder.uri.toString() });
}
