// Makes every token of the grammar. It follows src/text/scan.rs and src/message/ of the server.

#include "tree_sitter/array.h"
#include "tree_sitter/parser.h"

#include <string.h>

enum Symbol {
  END_OF_LINE,
  END_OF_FILE,
  SEPARATOR,
  FENCE_DELIMITER,
  CODE_LINE,
  PLAIN_HEADLINE,
  STATEMENTS_START,
  PROSE_MARKER,
  LIST_MARKER,
  REQUEST,
  PROHIBITION,
  VERB,
  CONDITION,
  BRANCH,
  ACTOR_PART,
  REPORT_COLON,
  SEMICOLON,
  OPEN_BRACKET,
  CLOSE_BRACKET,
  QUOTE,
  CODE_SPAN,
  URL,
  KEY,
  REFERENCE,
  MENTION,
  RULE,
  WORD,
  PUNCTUATION,
  // Valid only while the parser recovers from an error.
  NEVER,
};

// Where in a line the next token stands.
enum Mode {
  LINE_START,
  PLAIN,          // a headline or prose
  PART_START,     // a verb, clause word or report may follow
  AFTER_VERBATIM, // the same, but other text continues a report or DEF
  AFTER_BRANCH,   // the same without a report, after THEN or ELSE
  IF_TO_THEN,     // a condition that has its THEN
  IF_TO_VERB,     // one that has none
  LEADING_CLAUSE, // WHEN, UNTIL or UNLESS before the verb
  ACTOR,
  AFTER_DO,
  AFTER_WILL,
  AFTER_DONE, // also after WILL NOT
  BODY_START, // where a mark belongs to the verb, as in `WARN: x`
  BODY,
  TRAILING_CLAUSE,
  VERBATIM, // a report or DEF, which holds no clause word
};

// The marks at which a statement may end, and the exceptions that its verb makes.
enum Joints {
  AT_ARROW = 1,
  AT_COLON = 2,
  AT_COMMA = 4,
  AT_QUESTION_MARK = 8,
  OWNS_NEXT_ARROW = 16,
  RUNS_TO_AUTHORITY = 32,
  TAKES_NO_LABEL = 64,
  USUAL_JOINTS = AT_ARROW | AT_COLON | AT_COMMA,
};

// How far to look for a THEN or a closing bracket, so that a huge line takes linear time.
enum { HORIZON = 2000, MAX_JOINED_NAMES = 8, MAX_LABEL_WORDS = 4, END = -1 };

typedef struct {
  int32_t mode;
  uint32_t joints;       // those of the last verb, which a `;` part inherits
  int32_t before;        // the character before the token
  int32_t thread_indent; // -1 before the first line
  uint32_t fence;        // the backticks of the open fence
  uint32_t actor_left;   // the characters of the actor that are still to come
} State;

typedef struct {
  State state;
  TSLexer *lexer;
  Array(int32_t) passed; // the characters from the token's start up to the lexer's place
  bool is_ended;         // whether the token's end is settled, and the rest is lookahead
} Scanner;

// Offsets from the start of the token that is being made.
typedef struct {
  enum Symbol kind;
  uint32_t start, end;
} Token;

// Characters

static int32_t peek(Scanner *s, uint32_t index) {
  for (;;) {
    if (index < s->passed.size) return s->passed.contents[index];
    int32_t c = s->lexer->lookahead;
    if (c == '\n' || c == '\r' || s->lexer->eof(s->lexer)) return END;
    if (c < 0) c = 0xfffd;
    if (index == s->passed.size) return c;
    array_push(&s->passed, c);
    s->lexer->advance(s->lexer, false);
  }
}

// The lexer cannot go back, so a token is marked at every place where it might end.
static uint32_t may_end(Scanner *s, uint32_t index) {
  if (!s->is_ended) {
    peek(s, index);
    if (index == s->passed.size) s->lexer->mark_end(s->lexer);
  }
  return index;
}

static int32_t previous(Scanner *s, uint32_t index) { return index ? peek(s, index - 1) : s->state.before; }

static bool within(int32_t c, int32_t low, int32_t high) { return low <= c && c <= high; }
static bool among(int32_t c, const char *ascii) { return within(c, 1, 127) && strchr(ascii, c); }
static bool is_digit(int32_t c) { return within(c, '0', '9'); }
static bool is_apostrophe(int32_t c) { return c == '\'' || c == 0x2019; }
static bool is_dash(int32_t c) { return c == '-' || c == 0x2013 || c == 0x2014; }

static bool is_space(int32_t c) {
  return c == ' ' || within(c, '\t', '\r') || c == 0x85 || c == 0xa0 || c == 0x1680 || within(c, 0x2000, 0x200b) ||
         c == 0x2028 || c == 0x2029 || c == 0x202f || c == 0x205f || c == 0x3000 || c == 0xfeff;
}

static bool is_gap(int32_t c) { return c == END || is_space(c); }

// iswalpha depends on the locale, so all but the blocks of punctuation and symbols count as letters.
static bool is_letter(int32_t c) {
  if (c < 0xc0) return within(c, 'a', 'z') || within(c, 'A', 'Z') || c == 0xaa || c == 0xb5 || c == 0xba;
  return !(is_space(c) || c == 0xd7 || c == 0xf7 || within(c, 0x2000, 0x2bff) || within(c, 0x3001, 0x3004) ||
           within(c, 0x3008, 0x3020) || c == 0xfe0f || within(c, 0xff01, 0xff0f) || within(c, 0xff1a, 0xff20) ||
           c == 0xfffd || within(c, 0x1f000, 0x1faff));
}

static bool is_word_char(int32_t c) { return is_letter(c) || is_digit(c) || c == '_'; }

static bool looks_at(Scanner *s, uint32_t index, const char *ascii) {
  while (*ascii && peek(s, index) == *ascii) index++, ascii++;
  return !*ascii;
}

static uint32_t skip_spaces(Scanner *s, uint32_t index) {
  while (is_space(peek(s, index))) index++;
  return index;
}

static uint32_t run_of(Scanner *s, uint32_t index, int32_t c) {
  uint32_t length = 0;
  while (peek(s, index + length) == c) length++;
  return length;
}

static uint32_t digits_at(Scanner *s, uint32_t index) {
  uint32_t length = 0;
  while (is_digit(peek(s, index + length))) length++;
  return length;
}

// Tokens

static bool is_possessive(Scanner *s, uint32_t index) {
  return is_apostrophe(peek(s, index)) && peek(s, index + 1) == 's' && !is_word_char(peek(s, index + 2));
}

static bool opens_quote(Scanner *s, uint32_t index) {
  int32_t before = previous(s, index), mark = peek(s, index);
  if (mark != '"' && mark != 0xab && mark != 0x201c && mark != 0x201e) return false;
  int32_t next = peek(s, index + 1);
  bool looks_like_closer =
      (is_letter(before) || is_digit(before) || among(before, ".!?")) && (is_gap(next) || among(next, ",;.):"));
  bool is_inches = mark == '"' && is_digit(before);
  return !(looks_like_closer || is_inches || before == '\\' || (before == '\'' && next == '\''));
}

// An unclosed quote ends at its first escaped mark, or else with the line's text.
static uint32_t quote_end(Scanner *s, uint32_t start) {
  int32_t opener = peek(s, start), c;
  uint32_t end = start + 1, depth = 1;
  bool has_escape = false;
  for (uint32_t index = end; (c = peek(s, index)) != END; index++) {
    bool is_escaped = opener == '"' && c == '"' && peek(s, index - 1) == '\\';
    if (opener == 0xab) {
      depth += (c == 0xab) - (c == 0xbb);
    } else if (opener == '"' ? c == '"' && !is_escaped : c == 0x201d || (opener == 0x201e && c == 0x201c)) {
      depth = 0;
    }
    if (!depth) return may_end(s, index + 1);
    if (!has_escape && !is_space(c)) end = may_end(s, index + 1);
    has_escape |= is_escaped;
  }
  return end;
}

static uint32_t code_end(Scanner *s, uint32_t start) {
  uint32_t opener = run_of(s, start, '`'), end = may_end(s, start + opener);
  for (uint32_t index = end; peek(s, index) != END;) {
    uint32_t closer = run_of(s, index, '`');
    index += closer ? closer : 1;
    if (!is_space(peek(s, index - 1))) end = may_end(s, index);
    if (closer == opener) break;
  }
  return end;
}

// Sentence punctuation after a URL, and a bracket that it did not open, are not part of it.
static uint32_t url_end(Scanner *s, uint32_t index) {
  uint32_t end = may_end(s, index), depth = 0;
  for (;; index++) {
    int32_t c = peek(s, index);
    bool is_mark = c == 0xab || c == 0xbb || c == 0x201c || c == 0x201d || among(c, "\"`<>");
    if (is_gap(c) || is_mark || (among(c, ")]") && !depth)) return end;
    depth += among(c, "([") - among(c, ")]");
    if (!among(c, ".,;:!?")) end = may_end(s, index + 1);
  }
}

// Whether the punctuation at `index` stays inside a word.
static bool joins(Scanner *s, uint32_t index, bool is_number) {
  int32_t before = peek(s, index - 1), c = peek(s, index);
  if (c == '/') return peek(s, index + 1) != '#';
  if (c == '.') return is_word_char(peek(s, index + 1)) || (among(before, "/.") && among(peek(s, index + 1), "./"));
  if (c == '-' || c == '\\' || c == 0x2011) return is_word_char(peek(s, index + 1 + (peek(s, index + 1) == '-')));
  if (is_apostrophe(c)) return is_letter(peek(s, index + 1)) && !is_possessive(s, index);
  return among(c, ":,") && is_number && is_digit(before) && digits_at(s, index + 1) == (c == ':' ? 2u : 3u);
}

static uint32_t sign_length(Scanner *s, uint32_t index) {
  if (looks_at(s, index, "../")) return 3;
  if (looks_at(s, index, "./") || looks_at(s, index, "~/") || looks_at(s, index, "--")) return 2;
  return among(peek(s, index), "#@$./-\\") && !(peek(s, index) == '.' && previous(s, index) == '.');
}

// The next token at or after `index`. All words are WORD, and all other marks PUNCTUATION.
static Token token_at(Scanner *s, uint32_t index) {
  uint32_t start = skip_spaces(s, index);
  int32_t c = peek(s, start);
  if (c == END) return (Token){END_OF_LINE, start, start};
  may_end(s, start + 1);
  if (opens_quote(s, start)) return (Token){QUOTE, start, quote_end(s, start)};
  if (c == '`') return (Token){CODE_SPAN, start, code_end(s, start)};
  if ((is_dash(c) && peek(s, start + 1) == '>') || (!is_space(previous(s, start)) && is_possessive(s, start))) {
    return (Token){PUNCTUATION, start, may_end(s, start + 2)};
  }
  uint32_t end = start + sign_length(s, start);
  if (!is_word_char(peek(s, end))) return (Token){PUNCTUATION, start, start + 1};
  do may_end(s, ++end);
  while (is_word_char(peek(s, end)) || joins(s, end, is_digit(c)));
  return looks_at(s, end, "://") ? (Token){URL, start, url_end(s, end + 3)} : (Token){WORD, start, end};
}

static Token after(Scanner *s, Token token) { return token_at(s, token.end); }

static bool is_mark(Scanner *s, Token token, const char *marks) {
  return token.kind == PUNCTUATION && among(peek(s, token.start), marks);
}

// Whether the token is one of `words`, each followed by a space. In them `9` is any digit.
static bool is_word(Scanner *s, Token token, const char *words) {
  if (token.kind != WORD) return false;
  for (; *words; words = strchr(words, ' ') + 1) {
    uint32_t index = token.start;
    const char *letter = words;
    while (index < token.end && (*letter == '9' ? is_digit(peek(s, index)) : peek(s, index) == *letter)) {
      index++, letter++;
    }
    if (index == token.end && *letter == ' ') return true;
  }
  return false;
}

// The bracket that closes `opener`. If it has none, that is `opener` itself.
static Token closer_of(Scanner *s, Token opener) {
  uint32_t depth = 0;
  for (Token token = opener; token.kind != END_OF_LINE && token.start < HORIZON; token = after(s, token)) {
    depth += is_mark(s, token, "([{") - is_mark(s, token, ")]}");
    if (!depth) return token;
  }
  return opener;
}

// Verbs, clause words and actors

static const char REQUESTS[] = "DO REPLY ASK ASK9 ASK99 TELL ";
static const char PROHIBITIONS[] = "NO HOLD ";
static const char OTHER_VERBS[] = "WILL DONE GO DEC FIX WARN WHY CHK FILES OWN ORDER NUM HDR ACK DEF ";
static const char CONTENT_IN_CLAUSE[] = "MERGED READY A9 A99 ";
static const char CLAUSE_WORDS[] = "IF WHEN UNTIL UNLESS ";
static const char BRANCHES[] = "THEN ELSE ";

static bool is_code(Scanner *s, Token word) { return among(peek(s, word.end), "=(["); }

static bool is_verb(Scanner *s, Token token, bool is_in_clause) {
  bool is_listed = is_word(s, token, REQUESTS) || is_word(s, token, PROHIBITIONS) || is_word(s, token, OTHER_VERBS) ||
                   (!is_in_clause && is_word(s, token, CONTENT_IN_CLAUSE));
  return is_listed && !is_code(s, token) && !(is_word(s, token, "ORDER ") && is_word(s, after(s, token), "BY "));
}

// SQL's `IF EXISTS` and `IF NOT EXISTS`.
static bool is_sql_if(Scanner *s, Token token) {
  if (!is_word(s, token, "IF ")) return false;
  Token next = after(s, token);
  return is_word(s, is_word(s, next, "NOT ") ? after(s, next) : next, "EXISTS ");
}

// The end of the name that starts with `first`, or 0.
static uint32_t party_end(Scanner *s, Token first) {
  int32_t sign = peek(s, first.start);
  if (is_mark(s, first, "@")) return opens_quote(s, first.end) ? after(s, first).end : 0;
  if (first.kind != WORD) return 0;
  if (is_possessive(s, first.end)) {
    Token noun = token_at(s, first.end + 2);
    return sign == '#' && is_word(s, noun, "session ") ? noun.end : 0;
  }
  return sign == '@' || is_word(s, first, "owner coord me I you ") ? first.end : 0;
}

static uint32_t actor_end(Scanner *s, Token first) {
  uint32_t end = party_end(s, first);
  for (int joined = 0; end && joined < MAX_JOINED_NAMES; joined++) {
    Token joiner = token_at(s, end);
    uint32_t next = is_mark(s, joiner, "+,&") || is_word(s, joiner, "and ") ? party_end(s, after(s, joiner)) : 0;
    if (!next) break;
    end = next;
  }
  return end;
}

static bool then_follows(Scanner *s, Token token) {
  while (token.kind != END_OF_LINE && token.start < HORIZON && !is_mark(s, token, ";") && !is_word(s, token, BRANCHES)) {
    token = after(s, closer_of(s, token));
  }
  return is_word(s, token, "THEN ");
}

// Joints, as in src/message/parser/joints.rs

static bool is_arrow(Scanner *s, Token token) {
  int32_t c = peek(s, token.start);
  return token.kind == PUNCTUATION && (c == 0x2192 || (is_dash(c) && peek(s, token.start + 1) == '>'));
}

static bool ends_part(Scanner *s, Token token) { return token.kind == END_OF_LINE || is_mark(s, token, ";"); }

static Token skip_actor(Scanner *s, Token token) {
  uint32_t end = actor_end(s, token);
  return end ? token_at(s, end) : token;
}

// In `status: DONE`, the verb has no text and is only a word.
static bool starts_whole_act(Scanner *s, Token token) {
  Token head = skip_actor(s, token);
  if (!is_verb(s, head, true)) return false;
  Token text = after(s, head);
  return !ends_part(s, text) && !is_mark(s, text, ",.!?(/");
}

static bool opens_statement(Scanner *s, Token token) {
  if (!is_word(s, token, "IF WHEN UNLESS ")) return starts_whole_act(s, token);
  for (token = after(s, token); !ends_part(s, token) && token.start < HORIZON; token = after(s, closer_of(s, token))) {
    if (is_word(s, token, "THEN ") || is_verb(s, token, true)) return true;
    if (is_word(s, token, CLAUSE_WORDS) || is_word(s, token, BRANCHES)) return false;
  }
  return false;
}

static bool colon_opens_statement(Scanner *s, Token colon) {
  return is_mark(s, colon, ":") && is_space(peek(s, colon.end)) && opens_statement(s, after(s, colon));
}

static bool starts_label(Scanner *s, Token token) {
  for (int words = 0; words < MAX_LABEL_WORDS && token.kind == WORD; words++) {
    token = after(s, token);
    if (colon_opens_statement(s, token)) return true;
  }
  return false;
}

static bool authority_follows(Scanner *s, Token token) {
  for (; !ends_part(s, token) && !is_word(s, token, "DEC ") && token.start < HORIZON; token = after(s, token)) {
    if (is_word(s, token, "by ") && peek(s, token.end) == '=') return true;
  }
  return false;
}

static uint32_t joints_of(Scanner *s, Token verb) {
  if (is_word(s, verb, "ASK ASK9 ASK99 ")) return AT_COMMA | AT_QUESTION_MARK;
  if (is_word(s, verb, "TELL ")) return AT_COMMA;
  if (is_word(s, verb, "FIX ")) return AT_ARROW | OWNS_NEXT_ARROW;
  if (is_word(s, verb, "HDR ")) return AT_ARROW | AT_COMMA | OWNS_NEXT_ARROW;
  if (is_word(s, verb, "CHK ")) return AT_ARROW | TAKES_NO_LABEL;
  if (is_word(s, verb, "DEF ")) return TAKES_NO_LABEL;
  if (is_word(s, verb, "DEC ")) return AT_ARROW | AT_COLON | RUNS_TO_AUTHORITY;
  if (is_word(s, verb, "WARN WHY ")) return AT_ARROW | AT_COLON;
  if (is_word(s, verb, "OWN FILES NUM REPLY ")) return AT_ARROW | AT_COMMA;
  return USUAL_JOINTS;
}

// Whether a new statement starts after `mark`, which is in a statement's text or trailing clause.
static bool is_joint(Scanner *s, Token mark) {
  uint32_t joints = s->state.joints;
  if (mark.kind != PUNCTUATION) return false;
  if (is_mark(s, mark, "?") || peek(s, mark.start) == 0xff1f) {
    return (joints & AT_QUESTION_MARK) && opens_statement(s, after(s, mark));
  }
  if (s->state.mode == TRAILING_CLAUSE) return is_arrow(s, mark) && starts_whole_act(s, after(s, mark));
  if (s->state.mode == BODY_START) return false;
  if (is_mark(s, mark, ",+")) {
    Token next = after(s, mark);
    bool may_follow = is_word(s, next, REQUESTS) || is_word(s, next, "NO WILL WARN WHY IF ");
    return (joints & AT_COMMA) && may_follow && opens_statement(s, next);
  }
  bool opens = (joints & AT_COLON) && colon_opens_statement(s, mark);
  if (is_arrow(s, mark)) opens = (joints & AT_ARROW) && !(joints & OWNS_NEXT_ARROW) && opens_statement(s, after(s, mark));
  return opens && !((joints & RUNS_TO_AUTHORITY) && authority_follows(s, mark));
}

// Whether an arrow or a linking word at the start of a part stands before a statement.
static bool is_lead(Scanner *s, Token token) {
  bool is_link = is_word(s, token, "then and but so also ") && !(s->state.joints & TAKES_NO_LABEL);
  bool is_definition = s->state.joints == TAKES_NO_LABEL;
  return (is_link || (is_arrow(s, token) && !is_definition)) && opens_statement(s, after(s, token));
}

// Statements

static enum Symbol enter(Scanner *s, enum Mode mode, enum Symbol symbol) {
  s->state.mode = mode;
  return symbol;
}

static enum Symbol content(Scanner *s, Token token, bool is_bracketed) {
  if (is_mark(s, token, "([{") && (is_bracketed || closer_of(s, token).start)) return OPEN_BRACKET;
  if (is_mark(s, token, ")]}") && is_bracketed) return CLOSE_BRACKET;
  if (token.kind != WORD) return token.kind;
  if (peek(s, 0) == '#' && 1 + digits_at(s, 1) == token.end) return REFERENCE;
  if (peek(s, 0) == '@') return MENTION;
  if (looks_at(s, 0, "R.") && token.end > 2) return RULE;
  return peek(s, token.end) == '=' ? KEY : WORD;
}

static enum Symbol verb(Scanner *s, Token token) {
  s->state.joints = joints_of(s, token);
  if (is_word(s, token, "DO ") && is_word(s, after(s, token), "NOT ")) return enter(s, AFTER_DO, PROHIBITION);
  if (is_word(s, token, PROHIBITIONS)) return enter(s, BODY_START, PROHIBITION);
  if (is_word(s, token, REQUESTS)) return enter(s, BODY_START, REQUEST);
  if (is_word(s, token, "WILL ")) return enter(s, AFTER_WILL, VERB);
  if (is_word(s, token, "DONE ")) return enter(s, AFTER_DONE, VERB);
  return enter(s, is_word(s, token, "DEF ") ? VERBATIM : BODY_START, VERB);
}

// A token in a statement's text or in a clause after it.
static enum Symbol in_body(Scanner *s, Token token) {
  if (is_word(s, token, CLAUSE_WORDS) && !is_sql_if(s, token)) return enter(s, TRAILING_CLAUSE, CONDITION);
  if (is_joint(s, token)) return enter(s, PART_START, PUNCTUATION);
  if (is_arrow(s, token)) s->state.joints &= ~(uint32_t)OWNS_NEXT_ARROW;
  if (s->state.mode == BODY_START) s->state.mode = BODY;
  return content(s, token, false);
}

// A token outside brackets, in a line of statements.
static enum Symbol in_statement(Scanner *s, Token token) {
  enum Mode mode = s->state.mode;
  if (mode == ACTOR) {
    if (!s->state.actor_left) return is_mark(s, token, ":") ? enter(s, VERBATIM, REPORT_COLON) : verb(s, token);
    s->state.actor_left -= token.end;
    return token.kind == QUOTE ? QUOTE : ACTOR_PART;
  }
  if (is_mark(s, token, ";")) {
    return enter(s, mode == VERBATIM || mode == AFTER_VERBATIM ? AFTER_VERBATIM : PART_START, SEMICOLON);
  }
  if (mode != VERBATIM && is_word(s, token, BRANCHES)) {
    s->state.joints = USUAL_JOINTS;
    return enter(s, AFTER_BRANCH, BRANCH);
  }
  if (mode == VERBATIM || mode == IF_TO_THEN) return content(s, token, false);
  if (mode == AFTER_DO) return enter(s, BODY_START, PROHIBITION);
  if (mode == AFTER_WILL && is_word(s, token, "NOT ")) return enter(s, AFTER_DONE, VERB);
  if (mode == AFTER_WILL || mode == AFTER_DONE) {
    if (is_word(s, token, "TELL ")) {
      s->state.joints = joints_of(s, token);
      return enter(s, BODY_START, VERB);
    }
    s->state.mode = mode = BODY_START;
  }
  if (mode == BODY_START || mode == BODY || mode == TRAILING_CLAUSE) return in_body(s, token);

  if (mode != IF_TO_VERB && is_word(s, token, CLAUSE_WORDS)) {
    if (!is_word(s, token, "IF ")) return enter(s, LEADING_CLAUSE, CONDITION);
    return enter(s, then_follows(s, token) ? IF_TO_THEN : IF_TO_VERB, CONDITION);
  }
  bool is_in_clause = mode == IF_TO_VERB || mode == LEADING_CLAUSE;
  if (is_verb(s, token, is_in_clause)) return verb(s, token);
  uint32_t actor = actor_end(s, token);
  if (actor) {
    Token next = token_at(s, actor);
    bool may_report = (mode == PART_START || mode == AFTER_VERBATIM) && !is_word(s, token, "me I you ");
    if (is_verb(s, next, is_in_clause) || (may_report && is_mark(s, next, ":"))) {
      s->state.actor_left = actor - token.end;
      s->state.joints = USUAL_JOINTS;
      return enter(s, ACTOR, ACTOR_PART);
    }
  }
  if (mode == AFTER_BRANCH && is_mark(s, token, ":") && is_gap(peek(s, token.end))) return PUNCTUATION;
  if (mode == PART_START || mode == AFTER_VERBATIM) {
    if (is_lead(s, token)) return enter(s, PART_START, token.kind);
    if (!(s->state.joints & TAKES_NO_LABEL) && starts_label(s, token)) {
      s->state.joints = USUAL_JOINTS;
      return enter(s, BODY, content(s, token, false));
    }
  }
  if (!is_in_clause) s->state.mode = mode == AFTER_VERBATIM ? VERBATIM : BODY;
  return content(s, token, false);
}

// Lines

static const char WRAPPER_OPEN[] = "<cross-session-message";
static const char WRAPPER_CLOSE[] = "</cross-session-message>";

static uint32_t pairs_end(Scanner *s, uint32_t end, int32_t stop) {
  for (;;) {
    uint32_t key = skip_spaces(s, may_end(s, end)), index = key;
    while (is_word_char(peek(s, index)) || peek(s, index) == '-') index++;
    if (index == key || peek(s, index++) != '=') return end;
    uint32_t mark = index + run_of(s, index, '@');
    int32_t c = peek(s, mark), closer = among(c, "\"'") ? c : c == 0xab ? 0xbb : c == 0x201c ? 0x201d : 0;
    end = mark;
    // An unclosed quote is a bare value, which ends at the first space.
    for (bool is_bare = true; (c = peek(s, end)) != END; end++) {
      if (is_bare && (is_space(c) || c == stop)) is_bare = false, index = may_end(s, end);
      if (closer ? c == closer && end > mark : !is_bare) break;
      if (is_bare) index = may_end(s, end + 1);
    }
    end = closer && c == closer ? end + 1 : index;
  }
}

static bool separator(Scanner *s) {
  if (looks_at(s, 0, "~~~")) {
    Token rest = {WORD, skip_spaces(s, pairs_end(s, run_of(s, 0, '~'), END)), 0};
    for (rest.end = rest.start; !is_gap(peek(s, rest.end));) rest.end++;
    // `~~~brevity` is a Markdown fence round the thread.
    if (is_word(s, rest, "brevity brv text ") && peek(s, skip_spaces(s, rest.end)) == END) may_end(s, s->passed.size);
  } else if (looks_at(s, 0, WRAPPER_CLOSE)) {
    may_end(s, sizeof WRAPPER_CLOSE - 1);
  } else if (looks_at(s, 0, WRAPPER_OPEN)) {
    uint32_t end = sizeof WRAPPER_OPEN - 1;
    if (peek(s, end) != '>' && !is_space(peek(s, end))) return false;
    end = skip_spaces(s, pairs_end(s, end, '>'));
    if (peek(s, end) == '>') may_end(s, end + 1);
  } else {
    return false;
  }
  return true;
}

static enum Symbol whole_line(Scanner *s, enum Symbol symbol) {
  while (peek(s, s->passed.size + 1) != END) {}
  may_end(s, s->passed.size);
  return symbol;
}

static bool opens_fence(Scanner *s, uint32_t backticks) {
  if (backticks < 3) return false;
  uint32_t index = skip_spaces(s, backticks);
  while (!is_gap(peek(s, index)) && peek(s, index) != '`') index++;
  return peek(s, skip_spaces(s, index)) == END;
}

static bool list_marker(Scanner *s) {
  uint32_t zeros = run_of(s, 0, '0'), significant = digits_at(s, zeros), digits = zeros + significant;
  int32_t c = peek(s, digits);
  bool is_marker = digits ? significant <= 3 && among(c, ".)") : is_dash(c) || c == '*' || c == 0x2022;
  return is_marker && is_gap(peek(s, digits + 1)) && may_end(s, digits + 1);
}

// `indent` is -1 for the headline that follows a separator on its line.
static enum Symbol line_start(Scanner *s, int32_t indent, bool is_headline) {
  State *state = &s->state;
  if (peek(s, 0) == END) return END_OF_FILE;
  if (state->thread_indent < 0) state->thread_indent = indent;
  if (within(indent, 0, state->thread_indent) && separator(s)) {
    state->fence = 0;
    return SEPARATOR;
  }
  uint32_t backticks = run_of(s, 0, '`');
  if (state->fence) {
    if (backticks < state->fence || peek(s, skip_spaces(s, backticks)) != END) return whole_line(s, CODE_LINE);
    state->fence = 0;
    return whole_line(s, FENCE_DELIMITER);
  }
  if (opens_fence(s, backticks)) {
    if (!is_headline) state->fence = backticks;
    return whole_line(s, FENCE_DELIMITER);
  }
  if (is_headline) {
    s->is_ended = true;
    Token first = token_at(s, 0);
    bool is_fragment = is_verb(s, first, false) || (is_word(s, first, "IF ") && !is_code(s, first));
    return is_fragment ? enter(s, PART_START, STATEMENTS_START) : enter(s, PLAIN, PLAIN_HEADLINE);
  }
  if (peek(s, 0) == '>') {
    may_end(s, 1);
    return enter(s, PLAIN, PROSE_MARKER);
  }
  return enter(s, PART_START, list_marker(s) ? LIST_MARKER : STATEMENTS_START);
}

static enum Symbol scan(Scanner *s, const bool *valid) {
  TSLexer *lexer = s->lexer;
  State *state = &s->state;
  bool is_line_start = state->mode == LINE_START;
  int32_t indent = state->thread_indent < 0 ? 0 : -1;
  for (int32_t c; is_space(c = lexer->lookahead) && (is_line_start || !among(c, "\r\n")); lexer->advance(lexer, true)) {
    if (among(c, "\r\n")) {
      indent = 0;
    } else if (indent >= 0) {
      indent += c == '\t' ? 4 : c != 0xfeff;
    }
    state->before = ' ';
    if (state->actor_left) state->actor_left--;
  }
  lexer->mark_end(lexer);
  if (is_line_start) {
    state->before = ' ';
    state->joints = USUAL_JOINTS;
    return line_start(s, indent, valid[PLAIN_HEADLINE]);
  }

  Token token = token_at(s, 0);
  if (token.kind == END_OF_LINE) return enter(s, LINE_START, END_OF_LINE);
  s->is_ended = true;
  bool is_content = state->mode == PLAIN || valid[CLOSE_BRACKET];
  enum Symbol symbol = is_content ? content(s, token, valid[CLOSE_BRACKET]) : in_statement(s, token);
  state->before = peek(s, token.end - 1);
  return symbol;
}

bool tree_sitter_brevity_external_scanner_scan(void *payload, TSLexer *lexer, const bool *valid) {
  Scanner *s = payload;
  if (valid[NEVER]) return false;
  s->lexer = lexer;
  s->is_ended = false;
  array_clear(&s->passed);
  lexer->result_symbol = scan(s, valid);
  return valid[lexer->result_symbol];
}

void *tree_sitter_brevity_external_scanner_create(void) { return ts_calloc(1, sizeof(Scanner)); }

void tree_sitter_brevity_external_scanner_destroy(void *payload) {
  array_delete(&((Scanner *)payload)->passed);
  ts_free(payload);
}

unsigned tree_sitter_brevity_external_scanner_serialize(void *payload, char *buffer) {
  memcpy(buffer, &((Scanner *)payload)->state, sizeof(State));
  return sizeof(State);
}

void tree_sitter_brevity_external_scanner_deserialize(void *payload, const char *buffer, unsigned length) {
  State *state = &((Scanner *)payload)->state;
  *state = (State){.mode = LINE_START, .thread_indent = -1};
  if (length == sizeof(State)) memcpy(state, buffer, length);
}
