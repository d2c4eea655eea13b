// The status in the activity bar, with a badge for what waits for the owner.

import { posix } from "node:path";
import * as vscode from "vscode";
import { showLine } from "./pageSync";
import { withoutBackticks } from "./plainText";
import { stoppedNotice, type Status } from "./status";
import { OPEN_LINE, sectionRow, type Row } from "./statusRows";
import { transcriptsOf, type Threads } from "./threads";

export const STATUS_VIEW = "brevity.status";

export function showStatusView(status: Status, threads: Threads): vscode.Disposable {
  const view = vscode.window.createTreeView<Row>(STATUS_VIEW, {
    showCollapseAll: true,
    treeDataProvider: {
      onDidChangeTreeData: status.onDidChange,
      getChildren: (parent) => parent?.children ?? status.last?.content.sections.map(sectionRow),
      getTreeItem: (row) => row,
    },
  });

  function update(): void {
    const { last, thread } = status;
    const value = last?.content.sections.find(({ kind }) => kind === "waits")?.entries.length ?? 0;
    view.badge = { value, tooltip: `${String(value)} waiting for you` };
    view.description = posix.basename(thread?.path ?? "");
    const allIsWell = last?.content.sections.length === 0 ? "Nothing waits or is in conflict." : undefined;
    const notices = [stoppedNotice(status), last?.content.summary, allIsWell, ...(last?.warnings ?? [])];
    // With a message, VS Code would not show the welcome.
    view.message = status.isEmpty ? "" : withoutBackticks(notices.filter(Boolean).join(" "));
  }

  async function openLine(line: number): Promise<void> {
    const { thread } = status;
    if (!thread) return;
    if (transcriptsOf(thread)) await threads.bringUpToDate(thread);
    await showLine(thread, line);
  }

  async function copyMergeCommand({ mergeCommand = "" }: Row): Promise<void> {
    await vscode.env.clipboard.writeText(mergeCommand);
    vscode.window.setStatusBarMessage("Copied the merge command", 4000);
  }

  return vscode.Disposable.from(
    view,
    status.onDidChange(update),
    vscode.commands.registerCommand(OPEN_LINE, openLine),
    vscode.commands.registerCommand("brevity.copyMergeCommand", copyMergeCommand),
  );
}
