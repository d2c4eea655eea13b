// Where VS Code needs the server's answers in another form than the protocol gives them.

import * as vscode from "vscode";
import type { Middleware } from "vscode-languageclient/node";
import { selectingBlank } from "./blanks";
import { AS_IF_INVOKED } from "./enter";
import { messageOf, showWarning } from "./errors";
import { withoutBackticks } from "./plainText";

export const middleware: Middleware = {
  provideCompletionItem: (document, position, _context, token, next) =>
    next(document, position, AS_IF_INVOKED, token),

  async provideCodeActions(document, range, context, token, next) {
    const actions = await next(document, range, context, token);
    for (const action of actions ?? []) action.title = withoutBackticks(action.title);
    return actions?.map(selectingBlank);
  },

  handleDiagnostics(uri, diagnostics, next) {
    for (const diagnostic of diagnostics) diagnostic.message = withoutBackticks(diagnostic.message);
    next(uri, diagnostics);
  },

  // In Markdown, VS Code would go on to its own provider, and add that one's refusal to ours. So the box opens
  // there, and the rename itself is refused.
  async prepareRename(document, position, token, next) {
    try {
      return await next(document, position, token);
    } catch (error) {
      const word = document.languageId === "markdown" ? document.getWordRangeAtPosition(position) : undefined;
      if (word) return word;
      throw new Error(withoutBackticks(messageOf(error)), { cause: error });
    }
  },

  // An empty edit ends VS Code's search for a provider that would rename.
  async provideRenameEdits(document, position, name, token, next) {
    try {
      return await next(document, position, name, token);
    } catch (error) {
      showWarning(messageOf(error));
      return new vscode.WorkspaceEdit();
    }
  },
};
