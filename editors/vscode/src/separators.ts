import * as vscode from "vscode";

const BOUNDARY = /^(?:~~~|<cross-session-message[\s>])/;

/** Draws a band on each line that starts a message. Only the lines in view are read. */
export function drawSeparators(): vscode.Disposable {
  const band = vscode.window.createTextEditorDecorationType({
    isWholeLine: true,
    backgroundColor: new vscode.ThemeColor("editorInlayHint.background"),
    borderColor: new vscode.ThemeColor("editorLineNumber.foreground"),
    borderStyle: "solid",
    borderWidth: "1px 0 0 0",
  });

  function draw(editor: vscode.TextEditor): void {
    const { document } = editor;
    const starts: vscode.Range[] = [];
    for (const { start, end } of document.languageId === "brevity" ? editor.visibleRanges : []) {
      for (let line = start.line; line <= Math.min(end.line + 1, document.lineCount - 1); line++) {
        if (BOUNDARY.test(document.lineAt(line).text)) starts.push(new vscode.Range(line, 0, line, 0));
      }
    }
    editor.setDecorations(band, starts);
  }

  function drawIn(document: vscode.TextDocument): void {
    vscode.window.visibleTextEditors.filter((editor) => editor.document === document).forEach(draw);
  }

  vscode.window.visibleTextEditors.forEach(draw);
  return vscode.Disposable.from(
    band,
    vscode.window.onDidChangeVisibleTextEditors((editors) => {
      editors.forEach(draw);
    }),
    vscode.window.onDidChangeTextEditorVisibleRanges(({ textEditor }) => {
      if (textEditor.document.languageId === "brevity") draw(textEditor);
    }),
    vscode.workspace.onDidChangeTextDocument(({ document }) => {
      if (document.languageId === "brevity") drawIn(document);
    }),
    // A change of language closes and opens the document.
    vscode.workspace.onDidOpenTextDocument(drawIn),
  );
}
