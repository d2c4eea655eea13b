// The document round the server's HTML. It has the style of the command line's pages, in the theme's colours.

import { randomUUID } from "node:crypto";
import { readFileSync } from "node:fs";
import * as path from "node:path";
import { withoutBackticks } from "./plainText";

/** `content` is HTML in which users' text is escaped; `warnings` are plain text. */
export interface Rendered {
  content: string;
  warnings: string[];
}

const THEME = `
:root {
  color-scheme: normal;
  --paper: var(--vscode-editor-background);
  --ink: var(--vscode-editor-foreground);
  --faint: var(--vscode-descriptionForeground);
  --request: var(--vscode-textLink-foreground);
  --prohibition: var(--vscode-editorError-foreground);
  --caution: color-mix(in srgb, var(--vscode-editorWarning-foreground) 80%, var(--vscode-foreground));
  --success: var(--vscode-charts-green);
  --font: var(--vscode-font-family);
  --code-font: var(--vscode-editor-font-family);
}
a:hover { color: inherit; }
body > [id^="line-"]:hover { cursor: pointer; box-shadow: -2px 0 var(--faint); }
`;

/** Only the extension's own script may run in it, and it may fetch nothing. */
export function htmlPage(...parts: Rendered[]): string {
  const body = parts.map(({ content, warnings }) => content + warnings.map(notice).join(""));
  const nonce = randomUUID();
  return `<!DOCTYPE html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'; script-src 'nonce-${nonce}'">
<style>${bundled("style.css")}${THEME}</style>
<script nonce="${nonce}">${bundled("page.js")}</script>
</head>
<body>${body.join("")}</body>
</html>`;
}

function bundled(name: string): string {
  return readFileSync(path.join(__dirname, name), "utf8");
}

function notice(text: string): string {
  return `<p class="notice">${withoutBackticks(text).replaceAll("&", "&amp;").replaceAll("<", "&lt;")}</p>`;
}
