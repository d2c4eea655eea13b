// The source of the two JSON files beside it. `npm run generate` writes them.

const re = String.raw;
/** @param {...string} choices */
const any = (...choices) => `(?:${choices.join("|")})`;
/** @param {string} name */
const scope = (name) => ({ name: `${name}.brevity` });
/** @param {...string} names */
const include = (...names) => names.map((name) => ({ include: `#${name}` }));

// Tokens, as in src/text/scan.rs.

const space = re`[\s\x{feff}\x{200b}]`;
const visible = re`[^\s\x{feff}\x{200b}]`;
const possessive = re`['’]s(?!\w)`;
const joiner = any(
  "/(?!#)",
  re`\.(?=\w)`,
  re`(?<=[/.])\.(?=[./])`,
  re`[-\\‑](?=-?\w)`,
  re`(?!${possessive})['’](?=\p{L})`,
);
const digitGroup = re`(?<=[0-9])(?::[0-9]{2}|,[0-9]{3})(?![0-9])`;
const sign = re`(?:\.\./|[.~]/|--|(?<!\.)\.|[#@$/\\-])`;
const word = re`(?>[0-9](?:\w|${joiner}|${digitGroup})*|${sign}?\w(?:\w|${joiner})*)`;
const wordEnd = re`(?!\w|${joiner}|://)`;

const urlCharacter = re`[^\s()\[\]«»"“”\x60<>.,;:!?]`;
const urlBrackets = re`([(\[](?:${urlCharacter}|[.,;:!?]|\g<-1>)*+[)\]]?)`;
const url = re`${word}://(?:[.,;:!?]*+${any(urlCharacter, urlBrackets)})*+`;

const opensNothing = any(re`(?<=[[:alnum:].!?]).(?:[\s,;.):]|$)`, '(?<=[0-9])"', re`(?<=\\)`, "(?<=').'");
const quote = `(?=["«“„])(?!${opensNothing})(?>${[
  re`(«(?:[^«»\n]|\g<-1>)*+»)`,
  re`".*?(?<!\\)"`,
  '".*?"',
  "“.*?”",
  "„.*?[“”]",
  re`.(?:.*\S)?`,
].join("|")})`;
const code = re`(?>(\x60++).*?(?<!\x60)\k<-1>(?!\x60)|\x60(?:.*\S)?)`;
const unit = `(?>${[quote, code, url, word, `(?<=${visible})${possessive}`].join("|")})`;
// Named, because a relative call would find the groups in `unit`.
const bracketed = re`(?<brackets>[(\[{](?>${unit}|\g<brackets>|[^()\[\]{}\n])*+[)\]}])`;

// Verbs, clause words and actors, as in src/message/.

/** `WARN=3` and `FIX(x)` hold no verb. @param {string} words */
const verbs = (words) => re`(?:${words})${wordEnd}(?![=(\[])`;
/** @param {string} words */
const whole = (words) => `(?:${words})${wordEnd}`;

const requests = "DO|REPLY|ASK[0-9]{0,2}|TELL";
const prohibitions = "NO|HOLD";
const reports = `WILL|DONE|GO|DEC|FIX|WARN|WHY|CHK|FILES|OWN|ORDER(?!${space}+${whole("BY")})|NUM|HDR|ACK|DEF`;
const contentInClause = "MERGED|READY|A[0-9]{1,2}";
const actingVerb = verbs(`${requests}|${prohibitions}|${reports}`);
const verb = verbs(`${requests}|${prohibitions}|${reports}|${contentInClause}`);
const branch = whole("THEN|ELSE");
const clauseWord = whole("IF|WHEN|UNTIL|UNLESS");
/** After a statement's text, SQL's `IF EXISTS` and `IF NOT EXISTS` are more of that text. */
const trailingWord = `(?!IF${space}+(?:NOT${space}+)?${whole("EXISTS")})${clauseWord}`;

const party = any(
  `@${quote}`,
  `(?=#)${word}${possessive}${space}+${whole("session")}`,
  `${any(`(?=@)${word}`, whole("owner|coord|me|I|you"))}(?!${possessive})`,
);
const actor = `(?>${party}(?:${space}*(?:[+,&]|${whole("and")})${space}*${party}){0,8})`;
const reporter = `(?!${whole("me|I|you")})${actor}(?=${space}*:)`;
const act = `(?:${actor}${space}*)?${actingVerb}`;
const thenFollows = re`(?=.*?THEN)(?=(?>(?!${branch})(?:${unit}|${bracketed}|[^;\n]))*+THEN)`;

// Joints, as in src/message/parser/joints.rs. Each ends where the next statement starts.

const arrow = any("[-–—]>", "→");
// Every statement's rule repeats these lookaheads, so they use short forms of `actor` and `unit`.
const roughQuote = re`["«“\x60][^"»”\x60]*+.`;
const roughParty = re`(?>@${roughQuote}|@[\w./-]+|#\d+['’]s\s+session|(?:owner|coord|me|I|you)\b)`;
const roughActor = re`(?:${roughParty}\s*(?:(?:[+,&]|and\b)\s*(?=[@#a-z]|I\b))?){1,9}+`;
/** In `status: DONE`, the verb has no text and is only a word. */
const wholeAct = `(?:${roughActor})?${actingVerb}${space}*+[^,.!?(/;]`;
const clauseText = re`(?>(?!${branch}|${clauseWord}|${actingVerb})(?:${roughQuote}|\w+|[^;\n]))*+`;
const clauseToVerb = `${whole("IF|WHEN|UNLESS")}${clauseText}${any("THEN", actingVerb)}`;
const statementFollows = `(?=${space}*+${any(wholeAct, clauseToVerb)})`;
const colon = `:(?=${space})`;
const comma = `[,+](?=${space}*${whole(`${requests}|NO|WILL|WARN|WHY|IF`)})`;
const questionMark = "[?？]";
const link = whole("then|and|but|so|also");
const label = `${word}(?:${space}+${word}){0,3}${space}*${colon}`;
const undecided = re`(?!(?:(?!DEC\b)[^;])*?\bby=)`;

const partStart = any(branch, clauseWord, `(?:${roughActor})?${verb}`, `(?!${whole("me|I|you")})${roughActor}:`);
const newPart = `;${space}*${any(partStart, `${any(arrow, link, label)}${statementFollows}`)}`;
/** After a `CHK`, `lint: NO errors` is one more result. */
const newPartAfterCheck = `;${space}*${any(partStart, `${arrow}${statementFollows}`)}`;

const request = scope("keyword.control.request");
const prohibition = scope("markup.deleted.prohibition");
const condition = scope("entity.name.type.condition");
const otherVerb = scope("storage.type.verb");
const actorCaptures = { 0: { ...scope("variable.other.actor"), patterns: [{ match: quote, ...scope("string.quoted") }] } };

/**
 * A statement's text. Its first mark is no joint, and a trailing clause may have ended it at an arrow.
 * @param {string} joint The marks at which it may end.
 * @param {string} [part] The `;` at which it ends. It takes in other parts, which inherit its verb.
 * @param {string[]} first Rules that come before the usual ones.
 */
const text = (joint, part = newPart, ...first) => ({
  end: re`(?=${part}|${branch})|$|(?!\G)${joint}${statementFollows}|(?<=[-–—]>|→)(?=${space}+${wholeAct})`,
  patterns: include(...first, "body"),
});
const usualText = text(any(arrow, colon, comma), ";");

/**
 * A statement from its verb on.
 * @param {string} head
 * @param {{name: string}} kind
 */
const statement = (head, kind, rest = usualText) => ({
  begin: `${head}${space}*`,
  beginCaptures: { 1: kind, 2: kind, 3: kind },
  ...rest,
});

/**
 * The clauses after a statement's text.
 * @param {string} stop Where else they end.
 */
const trailingClause = (stop) => ({
  begin: trailingWord,
  beginCaptures: { 0: condition },
  end: `(?=${stop}|${branch}|${trailingWord})|$|${arrow}(?=${space}+${wholeAct})`,
  patterns: include("content"),
});

/**
 * A report or a `DEF` holds no clause word, and takes in the `;` parts that start nothing new.
 * @param {string} part The `;` at which it ends.
 */
const verbatim = (part) => ({ end: `(?=${part})|$`, patterns: include("content") });

// Lines. In a Markdown list or block quote, a line starts at \G.

const lineStart = re`(?:^|\G)`;
const wrapperOpen = re`<cross-session-message(?=[\s>])`;
const wrapperClose = "</cross-session-message>";
const boundary = any("~~~", wrapperOpen, wrapperClose);
/** @param {string} stops */
const pair = (stops) => re`[\w-]+=(?>@*(?:"[^"]*"|«[^»]*»|'[^']*'|“[^”]*”)|[^\s${stops}]*)`;
const separator = any(
  re`~{3,}(?:\s*${pair("")})*+(?:\s*(?:brevity|brv|text)(?=\s*$))?`,
  re`${wrapperOpen}(?:\s*${pair(">")})*+\s*>?`,
  wrapperClose,
);
const fence = re`(\x60{3,}+)\s*[^\s\x60]*\s*$`;

export const brevity = {
  name: "Brevity",
  scopeName: "source.brevity",
  fileTypes: ["brv"],
  patterns: include("message"),
  repository: {
    // `while` also closes a code fence that the message left open.
    message: {
      begin: re`${lineStart}\x{feff}?([ \t]*+)(?:(${separator})|(?=${visible}))`,
      beginCaptures: { 2: scope("comment.line.envelope") },
      while: re`${lineStart}(?:(?=\1[ \t])|(?![ \t]*${boundary}))`,
      patterns: [{ match: fence, ...scope("punctuation.definition.raw") }, ...include("headline")],
    },
    // The rule stays open for the lines that follow, so only the first is a headline.
    headline: {
      begin: `(?=${any(verb, verbs("IF"))})(.*)|(${visible}.*?)(${wrapperClose})?${space}*$`,
      beginCaptures: {
        1: { patterns: include("statements") },
        2: { ...scope("markup.bold.headline"), patterns: include("opaque", "word") },
        3: scope("comment.line.envelope"),
      },
      end: "(?!)",
      patterns: include("fence", "prose", "marker", "statements"),
    },
    fence: {
      begin: re`${lineStart}\s*${fence}`,
      end: re`${lineStart}\s*\1\x60*\s*$`,
      captures: { 0: scope("punctuation.definition.raw") },
      contentName: scope("markup.raw.block").name,
    },
    prose: {
      begin: `${lineStart}${space}*(>)`,
      beginCaptures: { 1: scope("punctuation.definition.quote.begin") },
      end: "$",
      ...scope("markup.quote"),
      patterns: include("content"),
    },
    marker: {
      match: `${lineStart}${space}*([-–—•*]|0*[0-9]{1,3}[.)])(?!${visible})`,
      captures: { 1: scope("punctuation.definition.list.begin") },
    },

    // What can stand where a statement starts. Each rule ends where another could start.
    statements: {
      patterns: [
        { match: ";", ...scope("punctuation.separator") },
        statement(`(${branch})(?=:?${space}*${reporter})`, condition),
        { match: `(${branch})(?:${space}*:(?!${visible}))?`, captures: { 1: condition } },
        {
          begin: `${whole("IF")}${thenFollows}`,
          beginCaptures: { 0: condition },
          end: `(?=${branch})|$`,
          patterns: include("content"),
        },
        {
          begin: whole("IF"),
          beginCaptures: { 0: condition },
          end: `(?=;|${branch}|${act})|$`,
          patterns: include("content"),
        },
        {
          begin: clauseWord,
          beginCaptures: { 0: condition },
          end: `(?=;|${branch}|${clauseWord}|${act})|$`,
          patterns: include("content"),
        },
        { begin: reporter, beginCaptures: actorCaptures, ...verbatim(newPart) },
        { match: `${actor}(?=${space}*${verb})`, captures: actorCaptures },
        { begin: verbs("DEF"), beginCaptures: { 0: otherVerb }, ...verbatim(`;${space}*${partStart}`) },
        statement(`(DO)${space}+(${whole("NOT")})`, prohibition),
        statement(`(${verbs(prohibitions)})`, prohibition),
        statement(`(${verbs("DO")})`, request),
        statement(`(${verbs("REPLY")})`, request, text(any(arrow, comma))),
        statement(`(${verbs("ASK[0-9]{0,2}")})`, request, text(any(comma, questionMark), newPart, "askedClause")),
        statement(`(${verbs("TELL")})`, request, text(comma)),
        statement(`(WILL)${space}+(NOT)${space}+(${whole("TELL")})`, otherVerb, text(comma)),
        statement(`(WILL)${space}+(${whole("NOT")})`, otherVerb),
        statement(`(WILL|DONE)${space}+(${whole("TELL")})`, otherVerb, text(comma)),
        statement(`(${verbs("FIX")})`, otherVerb, text(arrow, newPart, "toOwnArrow")),
        statement(`(${verbs("HDR")})`, otherVerb, text(any(arrow, comma), newPart, "toOwnArrow")),
        statement(`(${verbs("CHK")})`, otherVerb, text(arrow, newPartAfterCheck)),
        statement(`(${verbs("DEC")})`, otherVerb, text(`${any(arrow, colon)}${undecided}`)),
        statement(`(${verbs("WARN|WHY")})`, otherVerb, text(any(arrow, colon))),
        statement(`(${verbs("OWN|FILES|NUM")})`, otherVerb, text(any(arrow, comma))),
        statement(`(${verb})`, otherVerb),
        { match: `${any(arrow, link)}${statementFollows}` },
        { begin: `(?=${visible})`, ...usualText },
      ],
    },
    body: {
      patterns: [
        trailingClause(";"),
        { match: ";", ...scope("punctuation.separator") },
        // With its spaces, so that it does not look like the arrow that ends a clause.
        { match: `${arrow}${space}*` },
        ...include("content"),
      ],
    },
    askedClause: trailingClause(`;|${questionMark}${statementFollows}`),
    toOwnArrow: {
      begin: re`\G(?=[^;]*${arrow})`,
      end: `(?=;|${branch}|${trailingWord})|$|${arrow}${space}*`,
      patterns: include("content"),
    },

    content: {
      patterns: [
        ...include("opaque"),
        { begin: re`(?=${bracketed}).`, end: re`[)\]}]|$`, patterns: include("content") },
        { match: whole("#[0-9]+"), ...scope("constant.numeric.reference") },
        { match: `(?=@)${word}`, ...scope("variable.other.actor") },
        { match: re`(?=R\.\w)${word}`, ...scope("entity.name.function.rule") },
        { match: `${word}(?==)`, ...scope("entity.other.attribute-name.key") },
        ...include("word"),
      ],
    },
    opaque: {
      patterns: [
        { match: quote, ...scope("string.quoted") },
        { match: code, ...scope("string.other.code") },
        { match: url, ...scope("markup.underline.link") },
      ],
    },
    // Words are consumed whole, so that no other rule matches inside one.
    word: { match: `${word}|(?<=${visible})${possessive}` },
  },
};

export const markdown = {
  scopeName: "markdown.brevity.codeblock",
  injectionSelector: "L:text.html.markdown - meta.embedded - markup.fenced_code - markup.raw",
  patterns: [re`\x60`, "~"].map((mark) => {
    const opener = re`${lineStart}[ \t]*(${mark}{3,})[ \t]*((?i:brevity|brv))(?:[ \t][^\x60]*)?$`;
    const closer = re`[ \t]*(\1${mark}*)\s*$`;
    // Only `while` closes a message's open rules, and only `end` consumes the closing fence.
    return {
      name: "markup.fenced_code.block.markdown",
      begin: `(?=${opener})`,
      end: `${lineStart}${closer}`,
      endCaptures: { 1: { name: "punctuation.definition.markdown" } },
      patterns: [
        {
          begin: opener,
          beginCaptures: {
            1: { name: "punctuation.definition.markdown" },
            2: { name: "fenced_code.block.language.markdown" },
          },
          while: `${lineStart}(?!${closer})`,
          contentName: "meta.embedded.block.brevity",
          patterns: [{ include: "source.brevity" }],
        },
      ],
    };
  }),
};

/** Each file's name and text. */
export const files = Object.entries({ brevity, "brevity.markdown": markdown }).map(([name, grammar]) => ({
  name: `${name}.tmLanguage.json`,
  text: `${JSON.stringify(grammar, null, 2)}\n`,
}));
