; Helix's themes lack the grammar's own names for these three, and give all keywords one colour.
(request) @diff.plus
(prohibition) @error
(condition) @warning
(verb) @keyword

(quote) @string
(code_span) @markup.raw.inline
(code_line) @markup.raw.block
(url) @markup.link.url

(headline) @markup.bold
(separator) @comment
(list_marker) @markup.list

[(actor) (mention)] @variable.builtin
(reference) @constant.numeric
(rule) @constant
