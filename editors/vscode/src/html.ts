// The document round the server's HTML. Its colours and fonts are the theme's.

/** What the server decoded. `content` is HTML in which users' text is escaped; `warnings` are plain text. */
export interface Decoded {
  content: string;
  warnings: string[];
}

const STYLE = `
body { max-width: 56em; margin: 0 auto; padding: 1em 1.5em 3em; font-size: 14px; line-height: 1.5;
  color: var(--vscode-editor-foreground); overflow-wrap: anywhere; }
h2 { margin: 0 0 0.6em; font-size: 1.1em; font-weight: 600; }
h3 { margin: 1.2em 0 0.4em; font-size: 1em; font-weight: 600; }
hr { margin: 1.3em 0; border: 0; border-top: 1px solid var(--vscode-textSeparator-foreground); opacity: 0.5; }
code, pre { font-family: var(--vscode-editor-font-family); font-size: 0.92em; color: inherit; white-space: pre-wrap; }
code { padding: 0.05em 0.3em; border-radius: 3px; background: color-mix(in srgb, currentColor 9%, transparent); }
.address { margin: 0 0 0.2em; font-size: 0.9em; }
.address, .label { color: var(--vscode-descriptionForeground); }
.row, .step, .item { display: flex; gap: 0.6em; padding: 0.15em 0.5em; }
.label { flex: none; min-width: 1em; }
.text { min-width: 0; }
.row > .label { min-width: 6.2em; }
.row.plain:not([class*="depth"]) > .label:empty::before { content: "·"; }
.depth-1 > .text { padding-left: 1em; }
.depth-2 > .text { padding-left: 2em; }
.depth-3 > .text { padding-left: 3em; }
details { padding-left: 5.7em; }
summary { color: var(--vscode-descriptionForeground); cursor: pointer; }
.row:not(.plain) > .label { font-weight: 600; }
.request > .label { color: var(--vscode-textLink-foreground); }
.caution > .label { color: color-mix(in srgb, var(--vscode-editorWarning-foreground) 80%, var(--vscode-foreground)); }
.success > .label { color: var(--vscode-charts-green); }
.prohibition > .label { color: var(--vscode-editorError-foreground); }
.prohibition { border-radius: 3px; background: color-mix(in srgb, var(--vscode-editorError-foreground) 12%, transparent); }
.notice { margin: 0 0 1em; padding: 0.3em 0.8em; border-left: 3px solid var(--vscode-editorWarning-foreground);
  background: var(--vscode-textBlockQuote-background); }
`;

export function htmlPage({ content, warnings }: Decoded): string {
  const notices = warnings.map((warning) => `<p class="notice">${escaped(warning)}</p>`);
  return `<!DOCTYPE html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<style>${STYLE}</style>
</head>
<body>${content}${notices.join("")}</body>
</html>`;
}

function escaped(text: string): string {
  return text.replaceAll("&", "&amp;").replaceAll("<", "&lt;");
}
