// What a page and the extension tell each other. Lines are those of the thread, counted from 1.

export type FromPage = { kind: "loaded" } | { kind: "scrolled" | "clicked"; line: number };

export interface ToPage {
  line: number;
}

/** A scroll this soon after one that the other side caused is only its echo. */
export const ECHO_MS = 300;
