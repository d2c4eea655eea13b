// Whether a word is a verb depends on what comes before and after it, so src/scanner.c makes every
// token. These rules only group them, and accept whatever it can produce.

export default grammar({
  name: "brevity",

  extras: () => [],

  // In the order of `enum Symbol` in the scanner.
  externals: ($) => [
    $._end_of_line,
    $._end_of_file,
    $.separator,
    $.fence_delimiter,
    $.code_line,
    $._plain_headline,
    $._statements_start,
    $.prose_marker,
    $.list_marker,
    $.request,
    $.prohibition,
    $.verb,
    $.condition,
    $._branch,
    $._actor_part,
    $._report_colon,
    $._semicolon,
    $._open_bracket,
    $._close_bracket,
    $.quote,
    $.code_span,
    $.url,
    $.key,
    $.reference,
    $.mention,
    $.rule,
    $.word,
    $.punctuation,
    $._never,
  ],

  rules: {
    thread: ($) => seq(optional(alias($._first_message, $.message)), repeat($.message), $._end_of_file),

    _first_message: ($) => $._body,
    message: ($) => seq($.separator, optional($._body)),

    // A fence before the headline is round the whole paste.
    _body: ($) =>
      choice(repeat1($.fence_delimiter), seq(repeat($.fence_delimiter), $.headline, repeat($._line))),

    headline: ($) =>
      seq(choice(seq($._plain_headline, repeat($._content)), seq($._statements_start, repeat($._part))), $._end_of_line),

    _line: ($) => choice($.line, $.prose, $.code_block),
    line: ($) => seq(choice($.list_marker, $._statements_start), repeat($._part), $._end_of_line),
    prose: ($) => seq($.prose_marker, repeat($._content), $._end_of_line),
    code_block: ($) => prec.right(seq($.fence_delimiter, repeat($.code_line), optional($.fence_delimiter))),

    _part: ($) => choice($.statement, $.report, $.clause, alias($._branch, $.condition), alias($._semicolon, ";")),

    statement: ($) =>
      prec.right(
        choice(seq(optional($.actor), repeat1(choice($.request, $.prohibition, $.verb)), repeat($._content)), repeat1($._content)),
      ),
    report: ($) => prec.right(seq($.actor, alias($._report_colon, ":"), repeat($._content))),
    clause: ($) => prec.right(seq($.condition, repeat($._content))),
    actor: ($) => seq($._actor_part, repeat(choice($._actor_part, $.quote))),

    _content: ($) =>
      choice($.word, $.punctuation, $.key, $.reference, $.mention, $.rule, $.quote, $.code_span, $.url, $.bracketed),
    bracketed: ($) => seq($._open_bracket, repeat($._content), $._close_bracket),
  },
});
