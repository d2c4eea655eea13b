// The status as a page. Like a thread's page, it is a custom editor so that it survives a reload.

import * as vscode from "vscode";
import { messageOf } from "./errors";
import { htmlPage, type Rendered } from "./html";
import { statusPage } from "./protocol";
import type { Server } from "./server";
import { stoppedNotice, type Status } from "./status";

const VIEW_TYPE = "brevity.statusPage";

export async function showStatusPage(): Promise<void> {
  const page = vscode.Uri.from({ scheme: "brevity-english", path: "/Brevity Status" });
  await vscode.commands.executeCommand("vscode.openWith", page, VIEW_TYPE, { preview: false });
}

export function registerStatusPage(server: Server, status: Status): vscode.Disposable {
  async function resolveCustomEditor(_: vscode.CustomDocument, panel: vscode.WebviewPanel): Promise<void> {
    let last: Rendered = { content: "", warnings: [] };
    let isOpen = true;
    let latest = 0;

    async function render(): Promise<void> {
      const turn = ++latest;
      let notice = stoppedNotice(status);
      let page = last;
      try {
        if (status.messages && !notice) page = await statusPage(server, status.messages);
      } catch (error) {
        notice = messageOf(error);
      }
      // Answers may overtake each other.
      if (!isOpen || turn !== latest) return;
      last = page;
      panel.webview.html = htmlPage({ content: "", warnings: notice ? [notice] : [] }, page);
    }

    panel.webview.options = { enableScripts: true, enableForms: false, localResourceRoots: [] };
    const following = status.onDidChange(() => void render());
    panel.onDidDispose(() => {
      isOpen = false;
      following.dispose();
    });
    await render();
  }

  return vscode.window.registerCustomEditorProvider(
    VIEW_TYPE,
    { openCustomDocument: (uri) => ({ uri, dispose: () => undefined }), resolveCustomEditor },
    { webviewOptions: { enableFindWidget: true } },
  );
}
