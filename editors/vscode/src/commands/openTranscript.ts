import { posix } from "node:path";
import * as vscode from "vscode";
import { showWarning } from "../errors";
import { log, type Transcripts } from "../protocol";
import { Threads } from "../threads";
import type { Services } from "./services";

/** The Explorer's context menu passes its file as `target`. */
export async function openTranscript({ server, threads }: Services, target: unknown): Promise<void> {
  const file = target instanceof vscode.Uri ? target : activeTranscript();
  const transcripts = file ? { files: [file] } : await choose();
  if (!transcripts) return;
  const { content, warnings } = await vscode.window.withProgress(
    { location: vscode.ProgressLocation.Window, title: "Reading transcripts" },
    () => log(server, transcripts),
  );
  if (content === "") {
    showWarning(["No messages between agents were found.", ...warnings].join(" "));
    return;
  }
  await threads.open(threadUri(transcripts), content);
  if (warnings.length > 0) showWarning(warnings.join(" "));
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
  if (projects.length > 0) {
    const chosen = await vscode.window.showQuickPick(
      [...projects, { label: "Choose files…", project: undefined }],
      { placeHolder: "The transcripts to open as a thread" },
    );
    if (!chosen) return undefined;
    if (chosen.project) return { project: chosen.project };
  }
  const files = await vscode.window.showOpenDialog({
    title: "Open Transcript",
    canSelectMany: true,
    filters: { Transcripts: ["jsonl"] },
  });
  return files && { files };
}

function threadUri(transcripts: Transcripts): vscode.Uri {
  const [first, ...others] = "project" in transcripts ? [transcripts.project] : transcripts.files;
  const more = others.length > 0 ? ` and ${String(others.length)} more` : "";
  return Threads.uri(`${posix.basename(first?.path ?? "", ".jsonl")}${more} (transcript)`, first);
}
