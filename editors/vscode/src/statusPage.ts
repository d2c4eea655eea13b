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

    async function render(): Promise<void> {
      let notice = stoppedNotice(status);
      try {
        if (status.messages && !notice) last = await statusPage(server, status.messages);
      } catch (error) {
        notice = messageOf(error);
      }
      const lead = { content: "", warnings: notice ? [notice] : [] };
      if (isOpen) panel.webview.html = htmlPage(lead, last);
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
