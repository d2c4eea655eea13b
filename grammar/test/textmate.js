// Runs the committed TextMate grammars in the engine that VS Code uses.

import { readFileSync } from "node:fs";
import oniguruma from "vscode-oniguruma";
import textmate from "vscode-textmate";
import { linesOf } from "./marks.js";

await oniguruma.loadWASM(readFileSync(new URL(import.meta.resolve("vscode-oniguruma/release/onig.wasm"))).buffer);

/** @param {string} name */
const read = (name) => readFileSync(new URL(`../textmate/${name}.tmLanguage.json`, import.meta.url), "utf8");

/** As much of Markdown as an injection has to live with: block quotes, and other languages' fences. */
const host = {
  scopeName: "text.html.markdown",
  patterns: [
    { name: "markup.quote.markdown", begin: "^> ?", while: "^> ?" },
    { name: "markup.fenced_code.block.markdown", begin: "^(`{3,})", end: "^\\1$" },
  ],
};

/** @type {Record<string, string>} */
const sources = {
  "source.brevity": read("brevity"),
  "markdown.brevity.codeblock": read("brevity.markdown"),
  [host.scopeName]: JSON.stringify(host),
};

const registry = new textmate.Registry({
  onigLib: Promise.resolve(oniguruma),
  loadGrammar: async (scope) => textmate.parseRawGrammar(sources[scope], "grammar.json"),
  getInjections: (scope) => (scope === host.scopeName ? ["markdown.brevity.codeblock"] : []),
});

/** @type {Record<string, textmate.IGrammar | null>} */
const grammars = {};
for (const scope of ["source.brevity", host.scopeName]) grammars[scope] = await registry.loadGrammar(scope);

/**
 * @param {string} text
 * @param {string} language The root scope.
 */
export function tokenize(text, language = "source.brevity") {
  const grammar = grammars[language];
  if (!grammar) throw new Error(`no grammar for ${language}`);
  let state = textmate.INITIAL;
  return linesOf(text).flatMap((written, line) => {
    const { tokens, ruleStack } = grammar.tokenizeLine(written, state);
    state = ruleStack;
    return tokens.map(({ startIndex, endIndex, scopes }) => ({
      line,
      start: startIndex,
      text: written.slice(startIndex, endIndex),
      scopes,
    }));
  });
}

/** @type {Record<string, string>} */
const KINDS = {
  "keyword.control.request.brevity": "request",
  "markup.deleted.prohibition.brevity": "prohibition",
  "entity.name.type.condition.brevity": "condition",
  "storage.type.verb.brevity": "verb",
  "string.quoted.brevity": "quote",
  "string.other.code.brevity": "code",
};

/**
 * @param {string} text
 * @param {string} [language]
 * @returns {import("./marks.js").Mark[]}
 */
export function textmateMarks(text, language) {
  return tokenize(text, language).flatMap(({ scopes, ...place }) => {
    const kind = KINDS[scopes[scopes.length - 1]];
    return kind ? [{ ...place, kind }] : [];
  });
}
