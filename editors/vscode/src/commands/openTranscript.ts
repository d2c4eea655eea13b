import * as vscode from "vscode";
import { messageOf, offer, showError, showWarning } from "../errors";
import type { Transcripts } from "../protocol";
import { threadOf } from "../threads";
import type { Services } from "./services";

const FILES = "Choose files…";
const FOLDER = "Choose a folder…";

/** The Explorer's context menu passes the file under the pointer, and then all that are selected. */
export async function openTranscript(
  services: Services,
  target: unknown,
  selection?: unknown,
): Promise<void> {
  const given: unknown[] = Array.isArray(selection) ? selection : [target ?? activeTranscript()];
  const files = given.filter((file) => file instanceof vscode.Uri);
  const transcripts = files.length > 0 ? { files: files.map(String) } : await choose();
  if (transcripts) await open(services, transcripts);
}

async function open(services: Services, transcripts: Transcripts): Promise<void> {
  const thread = threadOf(transcripts);
  await services.server.start();
  const first = await vscode.window.withProgress(
    { location: vscode.ProgressLocation.Window, title: "Reading transcripts" },
    () => services.threads.read(thread).catch(messageOf),
  );
  if (typeof first === "string" || !first?.content) {
    const causes =
      typeof first === "string"
        ? [first]
        : ["No messages between agents were found.", ...(first?.warnings ?? [])];
    offerOthers(services, causes.join(" ")).catch(showError);
    return;
  }
  await vscode.window.showTextDocument(thread, { preview: false });
  if (services.status.isEmpty) await services.status.follow(transcripts);
  if (first.warnings.length > 0) showWarning(first.warnings.join(" "));
}

async function offerOthers(services: Services, cause: string): Promise<void> {
  const chosen = await offer(cause, FILES, FOLDER);
  const transcripts = chosen && (await browse(chosen));
  if (transcripts) await open(services, transcripts);
}

/** Asks the tab, since extensions are not told of the editor of a very large file. */
function activeTranscript(): vscode.Uri | undefined {
  const input = vscode.window.tabGroups.activeTabGroup.activeTab?.input;
  return input instanceof vscode.TabInputText && input.uri.path.endsWith(".jsonl") ? input.uri : undefined;
}

async function choose(): Promise<Transcripts | undefined> {
  const projects = (vscode.workspace.workspaceFolders ?? [])
    .filter(({ uri }) => uri.scheme === "file")
    .map(({ name, uri }) => ({ label: "This project's transcripts", description: name, project: uri }));
  const chosen = await vscode.window.showQuickPick(
    [...projects, ...[FILES, FOLDER].map((label) => ({ label, project: undefined }))],
    { placeHolder: "The transcripts to open as a thread" },
  );
  if (!chosen) return undefined;
  return chosen.project ? { project: chosen.project.toString() } : browse(chosen.label);
}

/** On Windows and Linux, one dialog cannot offer both files and folders. */
async function browse(choice: string): Promise<Transcripts | undefined> {
  const kind =
    choice === FOLDER
      ? { canSelectFolders: true, canSelectFiles: false }
      : { filters: { Transcripts: ["jsonl"] } };
  const files = await vscode.window.showOpenDialog({
    title: "Open Transcript",
    canSelectMany: true,
    ...kind,
  });
  return files && { files: files.map(String) };
}
