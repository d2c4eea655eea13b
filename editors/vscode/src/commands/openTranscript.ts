import { posix } from "node:path";
import * as vscode from "vscode";
import { messageOf, offer, showError, showWarning } from "../errors";
import { log, type Transcripts } from "../protocol";
import { Threads } from "../threads";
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
  const transcripts = files.length > 0 ? { files } : await choose();
  if (transcripts) await open(services, transcripts);
}

async function open(services: Services, transcripts: Transcripts): Promise<void> {
  const { server, threads } = services;
  await server.start();
  const first = await vscode.window.withProgress(
    { location: vscode.ProgressLocation.Window, title: "Reading transcripts" },
    () => log(server, transcripts).catch(messageOf),
  );
  if (typeof first === "string" || !first?.content) {
    const causes =
      typeof first === "string"
        ? [first]
        : ["No messages between agents were found.", ...(first?.warnings ?? [])];
    offerOthers(services, causes.join(" ")).catch(showError);
    return;
  }
  let { stamp } = first;
  await threads.open(threadUri(transcripts), first.content, async () => {
    // A server that has stopped is started again only by the user.
    const later = server.isStarted ? await log(server, transcripts, stamp) : null;
    stamp = later?.stamp ?? stamp;
    return later?.content;
  });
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
  return chosen.project ? { project: chosen.project } : browse(chosen.label);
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
  return files && { files };
}

function threadUri(transcripts: Transcripts): vscode.Uri {
  const [first, ...others] = "project" in transcripts ? [transcripts.project] : transcripts.files;
  const more = others.length > 0 ? ` and ${String(others.length)} more` : "";
  return Threads.uri(`${posix.basename(first?.path ?? "", ".jsonl")}${more} (transcript)`, first);
}
