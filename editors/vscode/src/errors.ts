import * as vscode from "vscode";
import { withoutBackticks } from "./plainText";

const ACTIONS = {
  Restart: ["brevity.restart"],
  "Open Settings": ["workbench.action.openSettings", "brevity.server.path"],
} as const;

/** An error whose notification has a button for the remedy. */
export class FixableError extends Error {
  constructor(
    message: string,
    readonly action: keyof typeof ACTIONS,
  ) {
    super(message);
  }
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

/** A notification turns [text](command:…) into a link, and a message may quote a workspace's file name. */
function asNotification(message: string): string {
  return withoutBackticks(message).replaceAll("](", "] (");
}

export function showWarning(message: string): void {
  void vscode.window.showWarningMessage(asNotification(message));
}

/** A warning with a button for each next step. It gives the one that was chosen. */
export async function offer(message: string, ...steps: string[]): Promise<string | undefined> {
  return vscode.window.showWarningMessage(asNotification(message), ...steps);
}

export function showError(error: unknown): void {
  const message = asNotification(messageOf(error));
  const actions = error instanceof FixableError ? [error.action] : [];
  void vscode.window.showErrorMessage(message, ...actions).then(async (chosen) => {
    if (!chosen) return;
    const [command, ...rest] = ACTIONS[chosen];
    await vscode.commands.executeCommand(command, ...rest);
  });
}
