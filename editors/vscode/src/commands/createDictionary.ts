import * as vscode from "vscode";
import * as protocol from "../protocol";
import type { Services } from "./services";

export async function createDictionary({ server }: Services): Promise<void> {
  const folders = vscode.workspace.workspaceFolders ?? [];
  if (!folders.some(({ uri }) => uri.scheme === "file")) {
    void vscode.window.showInformationMessage(
      "Open the project's folder first. The dictionary is created in it.",
    );
    return;
  }
  const folder =
    folders.length === 1
      ? folders[0]
      : await vscode.window.showWorkspaceFolderPick({ placeHolder: "The folder for .brevity/DICT.md" });
  if (!folder) return;
  // Given any other kind of URI, the server would fall back on another folder.
  if (folder.uri.scheme !== "file")
    throw new Error(`${folder.name} is not on disk, so it cannot hold a dictionary.`);
  const { uri, created } = await protocol.createDictionary(server, folder.uri);
  await vscode.window.showTextDocument(uri);
  if (!created)
    void vscode.window.showInformationMessage("This folder already has a dictionary, which is unchanged.");
}
