import * as vscode from "vscode";
import { needsServer, whenServerIsNeeded } from "./autostart";
import { SELECT_BLANK, selectBlank } from "./blanks";
import { createDictionary } from "./commands/createDictionary";
import { decodeClipboard } from "./commands/decodeClipboard";
import { decodeSelection } from "./commands/decodeSelection";
import { draftReply } from "./commands/draftReply";
import { openTranscript } from "./commands/openTranscript";
import type { Services } from "./commands/services";
import { showPlainEnglish } from "./commands/showPlainEnglish";
import { followProject, showStatus } from "./commands/showStatus";
import { keepEnterPlain } from "./enter";
import { showError } from "./errors";
import { Pages } from "./pages";
import { drawSeparators } from "./separators";
import { Server } from "./server";
import { Status } from "./status";
import { registerStatusPage, showStatusPage } from "./statusPage";
import { showStatusView } from "./statusView";
import { Threads } from "./threads";
import { recognisePastes } from "./untitled";

/** Users bind keys to these ids, so they never change. Each is also listed in package.json. */
const COMMANDS: Record<string, (services: Services, ...given: unknown[]) => Promise<void>> = {
  "brevity.decodeClipboard": decodeClipboard,
  "brevity.decodeSelection": decodeSelection,
  "brevity.showPlainEnglish": showPlainEnglish,
  "brevity.openTranscript": openTranscript,
  "brevity.showStatus": showStatus,
  "brevity.showStatusPage": showStatusPage,
  "brevity.followProject": followProject,
  "brevity.draftReply": draftReply,
  "brevity.createDictionary": createDictionary,
  "brevity.restart": ({ server }) => server.restart(),
};

let activeServer: Server | undefined;

export function activate(context: vscode.ExtensionContext): void {
  const log = vscode.window.createOutputChannel("Brevity", { log: true });
  const server = new Server(context.extensionPath, log);
  const services = {
    server,
    pages: new Pages(server, context.workspaceState),
    status: new Status(server, context.workspaceState),
    threads: new Threads(server),
  };
  activeServer = server;
  context.subscriptions.push(
    log,
    services.pages,
    services.status,
    services.threads,
    showStatusView(services.status, services.threads),
    registerStatusPage(server, services.status),
    drawSeparators(),
    recognisePastes(),
    keepEnterPlain(),
    vscode.commands.registerCommand(SELECT_BLANK, selectBlank),
    // VS Code takes #702 for a colour in any file for which no provider gives a list of colours.
    vscode.languages.registerColorProvider(["brevity", "markdown"], {
      provideDocumentColors: (document) => (needsServer(document) ? [] : undefined),
      provideColorPresentations: () => [],
    }),
    ...Object.entries(COMMANDS).map(([id, run]) =>
      vscode.commands.registerCommand(id, (...given: unknown[]) => run(services, ...given).catch(showError)),
    ),
    vscode.workspace.onDidChangeConfiguration((change) => {
      if (change.affectsConfiguration("brevity.server.path")) server.restart().catch(showError);
    }),
    whenServerIsNeeded(() => {
      void vscode.commands.executeCommand("setContext", "brevity.isInUse", true);
      server.start().catch(showError);
      void services.status.refresh();
    }),
  );
}

export async function deactivate(): Promise<void> {
  await activeServer?.stop();
}
