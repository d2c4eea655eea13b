// Runs the committed TextMate grammars in the engine that VS Code uses.

import { readFileSync } from "node:fs";
import oniguruma from "vscode-oniguruma";
import textmate from "vscode-textmate";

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

/**
 * @param {string} text
 * @param {string} language The root scope.
 */
export async function tokenize(text, language = "source.brevity") {
  const grammar = await registry.loadGrammar(language);
  if (!grammar) throw new Error(`no grammar for ${language}`);
  let state = textmate.INITIAL;
  return text.split(/\r\n?|\n/).flatMap((written, line) => {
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
 * @returns {Promise<import("./marks.js").Mark[]>}
 */
export async function textmateMarks(text, language) {
  return (await tokenize(text, language)).flatMap(({ scopes, ...place }) => {
    const kind = KINDS[scopes[scopes.length - 1]];
    return kind ? [{ ...place, kind }] : [];
  });
}
