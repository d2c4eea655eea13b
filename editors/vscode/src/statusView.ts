// The Brevity Status view, which follows the thread in the active editor.

import * as vscode from "vscode";
import { messageOf } from "./errors";
import { status } from "./protocol";
import type { Server } from "./server";
import { rowsOf, type Row } from "./statusTree";

const VIEW = "brevity.status";
/** The pause in typing after which the view is brought up to date. */
const PAUSE_MS = 300;

export class StatusView implements vscode.TreeDataProvider<Row>, vscode.Disposable {
  private thread: vscode.TextDocument | undefined;
  private timer: NodeJS.Timeout | undefined;
  private readonly changes = new vscode.EventEmitter<undefined>();
  readonly onDidChangeTreeData = this.changes.event;
  private readonly view = vscode.window.createTreeView(VIEW, { treeDataProvider: this });
  private readonly registrations = vscode.Disposable.from(
    this.changes,
    this.view,
    vscode.window.onDidChangeActiveTextEditor(() => {
      this.followEditor();
    }),
    vscode.workspace.onDidOpenTextDocument(() => {
      this.followEditor();
    }),
    vscode.workspace.onDidChangeTextDocument(({ document }) => {
      if (document === this.thread) this.refresh(PAUSE_MS);
    }),
    vscode.workspace.onDidCloseTextDocument((document) => {
      if (document === this.thread) this.follow(undefined);
    }),
  );

  constructor(private readonly server: Server) {
    this.followEditor();
  }

  get hasThread(): boolean {
    return this.thread !== undefined;
  }

  async reveal(): Promise<void> {
    await vscode.commands.executeCommand("setContext", "brevity.showsStatus", true);
    await vscode.commands.executeCommand(`${VIEW}.focus`);
  }

  /** VS Code asks only while the view is visible. */
  async getChildren(parent?: Row): Promise<Row[]> {
    if (parent || !this.thread) return parent?.children ?? [];
    try {
      const { content, warnings } = await status(this.server, this.thread);
      const rows = rowsOf(content);
      const notices =
        rows.length > 0 ? warnings : ["Nothing is owed or in conflict in this thread.", ...warnings];
      this.view.message = notices.join(" ");
      return rows;
    } catch (error) {
      this.view.message = messageOf(error);
      return [];
    }
  }

  getTreeItem(row: Row): vscode.TreeItem {
    const { None, Collapsed, Expanded } = vscode.TreeItemCollapsibleState;
    const unfolded = row.isCollapsed ? Collapsed : Expanded;
    const item = new vscode.TreeItem(row.label, row.children ? unfolded : None);
    item.description = row.description;
    item.tooltip = row.tooltip ?? row.label;
    if (row.line !== undefined && this.thread) {
      const selection = new vscode.Range(row.line - 1, 0, row.line - 1, 0);
      item.command = { title: "Open", command: "vscode.open", arguments: [this.thread.uri, { selection }] };
    }
    return item;
  }

  dispose(): void {
    clearTimeout(this.timer);
    this.registrations.dispose();
  }

  /** The view keeps its thread while another kind of file is in front. */
  private followEditor(): void {
    const document = vscode.window.activeTextEditor?.document;
    if (document?.languageId === "brevity" && document !== this.thread) this.follow(document);
  }

  private follow(thread: vscode.TextDocument | undefined): void {
    this.thread = thread;
    this.view.description = thread?.uri.path.split("/").pop() ?? "";
    this.view.message = "";
    if (thread) void vscode.commands.executeCommand("setContext", "brevity.showsStatus", true);
    this.refresh(0);
  }

  private refresh(delay: number): void {
    clearTimeout(this.timer);
    this.timer = setTimeout(() => {
      this.changes.fire(undefined);
    }, delay);
  }
}
