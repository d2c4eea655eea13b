// The desk as the rows of a tree.

import * as vscode from "vscode";
import { withoutBackticks } from "./plainText";
import type { Entry, Section, Tone } from "./protocol";

export class Row extends vscode.TreeItem {
  children: Row[] = [];
  mergeCommand: string | undefined;
}

export const OPEN_LINE = "brevity.openLine";
/** A longer section starts folded, so that the next one stays in view. */
const UNFOLDED = 30;

const COLOURS: Record<Tone, string> = {
  plain: "descriptionForeground",
  request: "textLink.foreground",
  prohibition: "errorForeground",
  caution: "editorWarning.foreground",
  success: "charts.green",
};

const ICONS: Record<string, string> = {
  question: "question",
  request: "mail",
  reply: "reply",
  hold: "debug-pause",
  commitment: "bookmark",
  overdue: "watch",
  "now due": "watch",
  ready: "git-merge",
  held: "debug-pause",
  stale: "history",
  unfinished: "git-pull-request-draft",
  ban: "circle-slash",
};

function iconOf({ name, tag, tone }: Entry, kind: Section["kind"]): vscode.ThemeIcon {
  const others = { prohibition: "error", caution: "warning" } as Partial<Record<Tone, string>>;
  const icon = kind === "agents" && name ? "account" : (ICONS[tag] ?? others[tone] ?? "dash");
  return new vscode.ThemeIcon(icon, new vscode.ThemeColor(COLOURS[tone]));
}

function folding(children: unknown[], isOpen: boolean): vscode.TreeItemCollapsibleState {
  const { None, Collapsed, Expanded } = vscode.TreeItemCollapsibleState;
  if (children.length === 0) return None;
  return isOpen ? Expanded : Collapsed;
}

/** Ids stay the same from one look to the next, so that what the user has folded stays so. */
function entryRows(entries: Entry[], kind: Section["kind"], parent: string): Row[] {
  const taken = new Map<string, number>();
  return entries.map((entry) => {
    const key = `${parent}/${entry.name || entry.text}`;
    taken.set(key, (taken.get(key) ?? 0) + 1);
    const id = `${key}/${String(taken.get(key))}`;
    const text = withoutBackticks(entry.text);
    const label = entry.name ? `${entry.name} ${entry.tag}` : text;
    const isPressing = kind === "waits" || (kind === "agents" && entry.tone !== "plain");
    const row = new Row(label, folding(entry.details, isPressing || kind === "queue"));
    row.id = id;
    row.description = [entry.name && text, entry.note].filter(Boolean).join(" · ");
    row.tooltip = [entry.name && label, text, entry.note, entry.command].filter(Boolean).join("\n");
    row.iconPath = iconOf(entry, kind);
    row.children = entryRows(entry.details, kind, id);
    if (entry.line !== null) row.command = { title: "Open", command: OPEN_LINE, arguments: [entry.line] };
    if (entry.command !== null) [row.contextValue, row.mergeCommand] = ["ready", entry.command];
    return row;
  });
}

export function sectionRow({ kind, title, entries }: Section): Row {
  const row = new Row(title, folding(entries, entries.length <= UNFOLDED));
  row.id = kind;
  row.description = String(entries.length);
  row.children = entryRows(entries, kind, kind);
  return row;
}
