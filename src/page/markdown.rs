//! A page as Markdown, in which users' text is never markup.

use super::code::code_spans;
use super::{Block, DOT, item_marker, unfolded};
use crate::text::visible;
use std::path::Path;

/// `address` turns a path into a link's address. `depth` is that of the last row.
pub(super) fn render(
    block: &Block,
    label: &str,
    address: &dyn Fn(&Path) -> Option<String>,
    depth: usize,
) -> String {
    match block {
        Block::Source(_) => String::new(),
        Block::Title { address, headline } => {
            let headline = headline.iter().map(|headline| format!("**{}**", markdown(headline)));
            address.iter().map(|address| markdown(address)).chain(headline).collect::<Vec<_>>().join("\n\n")
        }
        Block::Heading(text) => format!("**{}**", markdown(text)),
        Block::Paragraph(text) => markdown(text),
        Block::Verbatim(text) => {
            let fence = "`".repeat(longest_backtick_run(text).max(2) + 1);
            [&fence, "text\n", text, "\n", &fence].concat()
        }
        Block::Item { depth, number, text } => item_marker(*depth, *number) + &markdown(text),
        Block::Row(row) => {
            let label = if label.is_empty() || label == DOT {
                String::new()
            } else {
                format!("**{}** · ", markdown(label))
            };
            let number = row.number.map_or(String::new(), |number| format!("**{number}.** "));
            format!("{}{label}{number}{}", item_marker(row.depth, None), markdown(&row.text))
        }
        Block::Fold { summary, steps } => item_marker(depth + 1, None) + &markdown(&unfolded(summary, steps)),
        Block::Table(rows) => {
            // Even inside code, a bar would end its cell.
            let cell = |text: &String| format!(" {} |", markdown(text).replace('|', "\\|"));
            let mut lines: Vec<String> =
                rows.iter().map(|row| format!("|{}", row.iter().map(cell).collect::<String>())).collect();
            lines.insert(1, format!("|{}", "---|".repeat(rows[0].len())));
            lines.join("\n")
        }
        Block::Graph(edges) => format!("```mermaid\n{}\n```", super::mermaid::flowchart(edges)),
        Block::Divider => "---".to_owned(),
        Block::Link { lead, label, path, line } => match address(path) {
            Some(address) => {
                let (address, mut shown) = (address.replace('(', "%28").replace(')', "%29"), String::new());
                protect(&visible(label), false, &mut shown);
                format!("{lead} [{shown}]({address}#L{line})")
            }
            None => format!("{lead} {}", markdown(label)),
        },
    }
}

/// `text` as inert Markdown. A URL becomes code, so that no renderer makes a link of it.
fn markdown(text: &str) -> String {
    let text = visible(text);
    let text = text.trim();
    let (mut escaped, mut done) = (String::new(), 0);
    for (span, content) in code_spans(text) {
        // Two code spans that touch would merge their backticks.
        if done > 0 && done == span.start {
            continue;
        }
        protect(&text[done..span.start], true, &mut escaped);
        let longest_run = longest_backtick_run(content);
        let (fence, padding) = ("`".repeat(longest_run + 1), if longest_run > 0 { " " } else { "" });
        escaped.extend([&fence, padding, content, padding, &fence]);
        done = span.end;
    }
    protect(&text[done..], false, &mut escaped);
    escaped
}

fn longest_backtick_run(text: &str) -> usize {
    text.split(|c| c != '`').map(str::len).max().unwrap_or(0)
}

/// Neovim shows backslash escapes, so a word with markup in it becomes code wherever it can.
fn protect(text: &str, is_before_code: bool, protected: &mut String) {
    for piece in text.split_inclusive(' ') {
        let (word, start) = (piece.trim_end_matches(' '), protected.len());
        let touches_code = protected.ends_with('`') || (is_before_code && word == piece);
        escape(word, protected);
        if protected.len() - start > word.len() && !touches_code && !word.contains('`') {
            protected.truncate(start);
            protected.extend(["`", word, "`"]);
        }
        protected.push_str(&piece[word.len()..]);
    }
}

/// Escapes only what could be markup.
fn escape(text: &str, escaped: &mut String) {
    let starts_block = escaped.is_empty();
    let leading_digits = text.bytes().take_while(u8::is_ascii_digit).count();
    for (index, c) in text.char_indices() {
        let (before, after) = (&text[..index], &text[index + c.len_utf8()..]);
        let is_word = |c: char| c.is_alphanumeric();
        let ends_marker = after.is_empty() || after.starts_with([' ', '\t', c]);
        let is_markup = match c {
            '\\' | '`' | '*' | '[' | ']' | '<' | '~' | '$' => true,
            '_' => !(before.ends_with(is_word) && after.starts_with(is_word)),
            '&' => after.starts_with(|c: char| c.is_ascii_alphabetic() || c == '#'),
            '>' => starts_block && index == 0,
            '#' | '-' | '+' | '=' => starts_block && index == 0 && ends_marker,
            '.' | ')' if starts_block && index > 0 && index == leading_digits => ends_marker,
            '.' => before.ends_with("www"),
            ':' => after.starts_with("//"),
            '@' => before.ends_with(is_word),
            _ => false,
        };
        if is_markup {
            escaped.push('\\');
        }
        escaped.push(c);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn users_text_is_never_live_markdown() {
        assert_eq!(
            markdown("![x](y) <b>*a*</b> __init__.py a_b"),
            "`![x](y)` `<b>*a*</b>` `__init__.py` a_b"
        );
        assert_eq!(markdown("# one"), "`#` one");
        assert_eq!(markdown("12. two #3"), "`12.` two #3");
        assert_eq!(
            markdown("see https://a.test/x «https://b.test»"),
            "see `https://a.test/x` `«https://b.test»`"
        );
        assert_eq!(markdown("[`` a`b ``](c) and `open"), r"\[`` a`b ``\](c) and \`open");
    }
}
