// The server's process: starting it on demand, stopping it, and noticing that it died.

import { homedir } from "node:os";
import * as vscode from "vscode";
import {
  CloseAction,
  ErrorAction,
  ExecuteCommandRequest,
  LanguageClient,
  RevealOutputChannelOn,
} from "vscode-languageclient/node";
import { findServer } from "./binary";
import { FixableError, messageOf, showError } from "./errors";
import { middleware } from "./middleware";

export const NOT_RUNNING = "brevity-lsp is not running. Run Brevity: Restart Server.";
const SEE_LOG = "The Brevity channel of the Output panel has its log.";

/** Logs its errors without notifications, which would repeat ours and say nothing of what to do. */
class QuietClient extends LanguageClient {
  override error(message: string, data?: unknown): void {
    super.error(message, data, false);
  }
}

export class Server {
  private client: Promise<LanguageClient> | undefined;

  constructor(
    private readonly extensionPath: string,
    private readonly log: vscode.LogOutputChannel,
  ) {}

  get isStarted(): boolean {
    return this.client !== undefined;
  }

  /** Starts the server unless it runs. After a failure, the next call tries again. */
  start(): Promise<LanguageClient> {
    this.client ??= this.launch().catch((error: unknown) => {
      this.client = undefined;
      throw error;
    });
    return this.client;
  }

  async stop(): Promise<void> {
    const client = await this.client?.catch(() => undefined);
    this.client = undefined;
    // The client has logged a failure to stop, and kills the process.
    await client?.dispose().catch(() => undefined);
  }

  async restart(): Promise<void> {
    await this.stop();
    await this.start();
  }

  async execute(command: string, argument: object): Promise<unknown> {
    const client = await this.start();
    return client.sendRequest(ExecuteCommandRequest.type, { command, arguments: [argument] });
  }

  private async launch(): Promise<LanguageClient> {
    const command = await this.locate();
    this.log.info(`Starting ${command}`);
    const client: LanguageClient = new QuietClient(
      "brevity",
      "Brevity",
      { command },
      {
        documentSelector: [{ language: "brevity" }, { language: "markdown" }],
        outputChannel: this.log,
        revealOutputChannelOn: RevealOutputChannelOn.Never,
        middleware,
        initializationFailedHandler: () => false,
        errorHandler: {
          error: () => ({ action: ErrorAction.Continue, handled: true }),
          closed: () => {
            if (client.isRunning()) this.reportCrash();
            return { action: CloseAction.DoNotRestart, handled: true };
          },
        },
      },
    );
    try {
      await client.start();
    } catch (error) {
      throw new FixableError(
        `${command} did not start (${messageOf(error)}). Restart it, or install it again. ${SEE_LOG}`,
        "Restart",
      );
    }
    return client;
  }

  private async locate(): Promise<string> {
    try {
      return await findServer({
        extension: this.extensionPath,
        setting: vscode.workspace.getConfiguration("brevity").get<string | null>("server.path") ?? "",
        home: homedir(),
        searchPath: process.env.PATH ?? "",
      });
    } catch (error) {
      throw new FixableError(messageOf(error), "Open Settings");
    }
  }

  private reportCrash(): void {
    this.client = undefined;
    showError(
      new FixableError(
        `brevity-lsp stopped unexpectedly. Restart it to get hovers and diagnostics back. ${SEE_LOG}`,
        "Restart",
      ),
    );
  }
}
