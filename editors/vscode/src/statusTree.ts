// A thread's status as the rows of a tree.

import type { Owed, Statement, Status } from "./protocol";

export interface Row {
  label: string;
  description?: string;
  tooltip?: string;
  /** The line that it opens, counted from 1. */
  line?: number;
  children?: Row[];
  isCollapsed?: boolean;
}

function origin({ from, at }: Statement): string {
  return [from, at && `${at.slice(11, 16)}Z`].filter(Boolean).join(" ");
}

function statementRow(statement: Statement): Row {
  return { label: statement.text, description: origin(statement), line: statement.line };
}

function itemRow(item: Owed): Row {
  return { ...statementRow(item), tooltip: item.plain };
}

function section(title: string, children: Row[], isCollapsed = false): Row[] {
  return children.length > 0
    ? [{ label: title, description: String(children.length), children, isCollapsed }]
    : [];
}

/** Conflicts come first, and what is over is folded away. */
export function rowsOf(status: Status): Row[] {
  const conflicts = status.conflicts.map(({ kind, message, statements }) => ({
    label: `${kind}: ${message}`,
    children: statements.map(statementRow),
  }));
  const debts = new Map<string, Row[]>();
  for (const item of status.open) {
    const title = item.owed_by === null ? "Owed" : `Owed by ${item.owed_by}`;
    debts.set(title, debts.get(title) ?? []);
    debts.get(title)?.push(itemRow(item));
  }
  const pullRequests = status.pull_requests.map(({ number, summary, reported }) => ({
    ...statementRow(reported),
    label: `#${String(number)} ${summary}`,
  }));
  const files = status.files.flatMap(({ path, claims }) =>
    claims.map((claim) => ({
      label: path,
      description: `${claim.who ?? "someone"} ${claim.owns ? "owns" : "changes"} it`,
      line: claim.line,
    })),
  );
  const settled = (certain: boolean): Row[] =>
    status.settled
      .filter((item) => item.certain === certain)
      .map((item) => ({ ...itemRow(item), children: [statementRow(item.by)], isCollapsed: true }));
  return [
    ...section("Conflicts", conflicts),
    ...[...debts].flatMap(([title, rows]) => section(title, rows)),
    ...section("Pull requests, as last reported", pullRequests),
    ...section("Files, as last claimed", files, true),
    ...section("Likely settled", settled(false), true),
    ...section("Settled", settled(true), true),
  ];
}
