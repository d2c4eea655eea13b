// The rendered pages of plain English. Each is a read-only custom editor, since VS Code reopens those after
// a reload from their address alone, where a plain webview needs a script to save its state.

import { posix } from "node:path";
import * as vscode from "vscode";
import { messageOf, showError } from "./errors";
import { htmlPage } from "./html";
import { afterMove, onMove } from "./moves";
import { syncWithThread } from "./pageSync";
import { decode, openDocument } from "./protocol";
import { NOT_RUNNING, type Server } from "./server";

const VIEW_TYPE = "brevity.english";
const SCHEME = "brevity-english";
const DELAY_MS = 150;

/** What a page decodes. The file or folder `near` picks the dictionary. */
interface Source {
  text: string;
  near?: string;
}

interface View {
  /** The rendering that was started last. */
  turn?: symbol;
  page: vscode.Uri;
  panel: vscode.WebviewPanel;
  /** As it was last decoded. */
  text?: string;
  timer?: NodeJS.Timeout;
}

export class Pages implements vscode.CustomReadonlyEditorProvider, vscode.Disposable {
  private readonly views = new Set<View>();
  private readonly registrations = vscode.Disposable.from(
    vscode.window.registerCustomEditorProvider(VIEW_TYPE, this, {
      webviewOptions: { enableFindWidget: true },
    }),
    vscode.workspace.onDidChangeTextDocument(({ document }) => {
      this.follow(document.uri);
    }),
    // The server publishes a thread's diagnostics again whenever its dictionary changes.
    vscode.languages.onDidChangeDiagnostics(({ uris }) => {
      for (const uri of uris) this.follow(uri);
    }),
    vscode.window.tabGroups.onDidChangeTabs(({ closed }) => {
      if (closed.length > 0) this.forgetClosed();
    }),
    onMove(
      (thread) => [...this.views].find(({ page }) => page.query === thread.toString())?.text,
      (from, to) => {
        this.move(from, to).catch(showError);
      },
    ),
  );

  /** `sources` keeps the text of each open page that has no file, so that the page survives a reload. */
  constructor(
    private readonly server: Server,
    private readonly sources: vscode.Memento,
  ) {}

  /** Pages of one subject share a tab. */
  async showText(subject: string, text: string, near: vscode.Uri | undefined): Promise<void> {
    await this.show(address(subject), { text, near: near?.toString() });
  }

  /** The page follows edits to the thread and to its dictionary. */
  async showThread(thread: vscode.TextDocument): Promise<void> {
    await this.show(pageOf(thread.uri), thread.uri.scheme === "file" ? undefined : sourceOf(thread));
  }

  openCustomDocument(uri: vscode.Uri): vscode.CustomDocument {
    return { uri, dispose: () => undefined };
  }

  async resolveCustomEditor({ uri }: vscode.CustomDocument, panel: vscode.WebviewPanel): Promise<void> {
    const view: View = { page: uri, panel };
    panel.webview.options = { enableScripts: true, enableForms: false, localResourceRoots: [] };
    this.views.add(view);
    const sync = uri.query ? syncWithThread(panel, vscode.Uri.parse(uri.query)) : undefined;
    panel.onDidDispose(() => {
      sync?.dispose();
      clearTimeout(view.timer);
      this.views.delete(view);
    });
    await this.render(view);
  }

  dispose(): void {
    this.registrations.dispose();
    for (const { timer } of this.views) clearTimeout(timer);
  }

  /** Opens the page beside the active editor, which keeps the focus. */
  private async show(page: vscode.Uri, source: Source | undefined): Promise<void> {
    // A server that cannot start gets a notification with its remedy, and no page.
    await this.server.start();
    await this.sources.update(page.toString(), source);
    const view = [...this.views].find((open) => open.page.toString() === page.toString());
    if (view) {
      view.panel.reveal(undefined, true);
      await this.render(view);
      return;
    }
    const hasEditor = vscode.window.tabGroups.activeTabGroup.activeTab !== undefined;
    const viewColumn = hasEditor ? vscode.ViewColumn.Beside : vscode.ViewColumn.Active;
    await vscode.commands.executeCommand("vscode.openWith", page, VIEW_TYPE, {
      viewColumn,
      preserveFocus: true,
      preview: false,
    });
  }

  private async render(view: View): Promise<void> {
    // Answers may overtake each other.
    const turn = (view.turn = Symbol());
    let html: string;
    try {
      const { text, near } = await this.source(view.page);
      view.text = text;
      html = htmlPage(await decode(this.server, text, near));
    } catch (error) {
      html = htmlPage({ content: "", warnings: [`The text cannot be decoded: ${messageOf(error)}`] });
    }
    if (this.views.has(view) && view.turn === turn) view.panel.webview.html = html;
  }

  private async source(page: vscode.Uri): Promise<Source> {
    const open = openDocument(page.query);
    if (open?.uri.scheme === "file") return sourceOf(open);
    if (open) await this.sources.update(page.toString(), sourceOf(open));
    const kept = this.sources.get<Source>(page.toString());
    if (kept) return kept;
    if (!page.query.startsWith("file:")) throw new Error("it was discarded when its page was closed.");
    return sourceOf(await vscode.workspace.openTextDocument(vscode.Uri.parse(page.query)));
  }

  private follow(thread: vscode.Uri): void {
    for (const view of this.views) {
      if (view.page.query !== thread.toString()) continue;
      clearTimeout(view.timer);
      view.timer = setTimeout(() => {
        // A crash clears the diagnostics, which is a change too, and must not start a loop of crashes.
        if (this.server.isStarted) void this.render(view);
        else view.panel.webview.html = htmlPage({ content: "", warnings: [NOT_RUNNING] });
      }, DELAY_MS);
    }
  }

  /** A page's address holds its thread's, so a new page takes the old one's place. */
  private async move(from: vscode.Uri, to: vscode.Uri): Promise<void> {
    for (const tab of vscode.window.tabGroups.all.flatMap(({ tabs }) => tabs)) {
      if (!(tab.input instanceof vscode.TabInputCustom) || tab.input.viewType !== VIEW_TYPE) continue;
      const thread = afterMove(tab.input.uri.query, from, to);
      if (!thread) continue;
      const options = { viewColumn: tab.group.viewColumn, preserveFocus: true, preview: false };
      await vscode.commands.executeCommand("vscode.openWith", pageOf(thread), VIEW_TYPE, options);
      await vscode.window.tabGroups.close(tab, true);
    }
  }

  private forgetClosed(): void {
    const inputs = vscode.window.tabGroups.all.flatMap(({ tabs }) => tabs.map(({ input }) => input));
    const open = inputs.map((input) => (input instanceof vscode.TabInputCustom ? input.uri.toString() : ""));
    for (const page of this.sources.keys().filter((key) => key.startsWith(`${SCHEME}:`))) {
      if (!open.includes(page)) void this.sources.update(page, undefined);
    }
  }
}

function address(subject: string, thread?: vscode.Uri): vscode.Uri {
  return vscode.Uri.from({ scheme: SCHEME, path: `/${subject} (plain English)`, query: thread?.toString() });
}

function pageOf(thread: vscode.Uri): vscode.Uri {
  return address(posix.basename(thread.path), thread);
}

function sourceOf(thread: vscode.TextDocument): Source {
  return { text: thread.getText(), near: thread.uri.toString() };
}
