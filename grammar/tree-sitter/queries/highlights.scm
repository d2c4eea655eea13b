; Themes give all keywords one colour. These are the standard names that they tell apart.
(request) @comment.note
(prohibition) @comment.error
(condition) @comment.warning
(verb) @keyword

(quote) @string
(code_span) @markup.raw
(code_line) @markup.raw.block
(url) @string.special.url

(headline) @markup.strong
(separator) @comment
(fence_delimiter) @punctuation.special
(prose_marker) @markup.quote
(list_marker) @markup.list

(actor) @variable.builtin
(mention) @variable.builtin
(reference) @number
(rule) @constant
(key) @property

[
  ";"
  ":"
] @punctuation.delimiter
