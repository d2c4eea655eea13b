// Runs inside a page. It scrolls with the thread, and reports clicks.

import { ECHO_MS, type FromPage, type ToPage } from "./messages";

declare function acquireVsCodeApi(): { postMessage(message: FromPage): void };

const extension = acquireVsCodeApi();
/** Those of a thread's page. A status page has its rows inside its messages. */
const ROWS = 'body > [id^="line-"]';
let revealedAt = 0;

function rows(): Element[] {
  return Array.from(document.querySelectorAll(ROWS));
}

function lineOf(row: Element): number {
  return Number(row.id.slice("line-".length));
}

/** VS Code never lets a link become the `:target` that the style sheet shows. */
function follow(link: string): void {
  document.querySelector(".chosen")?.classList.remove("chosen");
  const target = document.getElementById(link.slice(1));
  if (target?.closest(".message")) target.classList.add("chosen");
  target?.scrollIntoView({ block: target.matches("section") ? "start" : "nearest" });
}

window.addEventListener("message", ({ data }: MessageEvent<ToPage>) => {
  const row = rows().find((row) => lineOf(row) >= data.line) ?? rows().at(-1);
  revealedAt = Date.now();
  if (data.line <= 1) window.scrollTo(0, 0);
  else row?.scrollIntoView();
});

window.addEventListener("scroll", () => {
  if (Date.now() - revealedAt < ECHO_MS) return;
  const top = rows().find((row) => row.getBoundingClientRect().bottom > 0);
  if (top) extension.postMessage({ kind: "scrolled", line: window.scrollY === 0 ? 1 : lineOf(top) });
});

window.addEventListener(
  "click",
  (click) => {
    if (!(click.target instanceof Element)) return;
    const link = click.target.closest("a")?.getAttribute("href");
    const row = click.target.closest(ROWS);
    if (link) {
      click.preventDefault();
      click.stopPropagation();
      follow(link);
    } else if (row && window.getSelection()?.isCollapsed) {
      extension.postMessage({ kind: "clicked", line: lineOf(row) });
    }
  },
  { capture: true },
);

window.addEventListener("load", () => {
  extension.postMessage({ kind: "loaded" });
});
