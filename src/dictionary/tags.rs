//! The HTML and links that a glossary puts round a name, so that it can be linked to.

use crate::text::{Span, is_space};

const INLINE_TAGS: [&str; 11] = ["a", "abbr", "b", "code", "dfn", "em", "i", "kbd", "span", "strong", "tt"];
/// Tags in a row that are looked through.
const MAX_TAGS: usize = 8;

/// The name in a table's cell, without the tags, link, backticks and bold round it.
pub(super) fn bare_name(source: &str, cell: Span) -> Span {
    let mut name = cell;
    for _ in 0..MAX_TAGS {
        name = name.trimmed_of(source, |c| c == '`' || c == '*' || is_space(c));
        let text = name.of(source);
        if let Some(tag) = leading_tag(text) {
            name = name.skip(tag.len());
        } else if let Some(tag) = trailing_tag(text) {
            name.end -= tag.len();
        } else if let Some(label) = link_label(text) {
            name = Span::whole(label).shifted(name.start + 1);
        } else {
            break;
        }
    }
    name
}

/// `line` without an anchor at its start, such as `<a id="log"></a>`.
pub(super) fn without_anchor(source: &str, line: Span) -> Span {
    let Some(tag) = leading_tag(line.of(source)).filter(|tag| tag.starts_with("<a ")) else { return line };
    let rest = line.skip(tag.len());
    let closer = if rest.of(source).starts_with("</a>") { "</a>".len() } else { 0 };
    rest.skip(closer).trimmed(source)
}

fn leading_tag(text: &str) -> Option<&str> {
    let tag = &text[..=text.find('>')?];
    is_inline_tag(tag).then_some(tag)
}

/// A bare `<a>` or `<b>` after a name is a placeholder.
fn trailing_tag(text: &str) -> Option<&str> {
    let tag = &text[text.rfind('<')?..];
    (is_inline_tag(tag) && tag.contains(['/', '='])).then_some(tag)
}

fn is_inline_tag(text: &str) -> bool {
    let Some(inside) = text.strip_prefix('<').and_then(|rest| rest.strip_suffix('>')) else { return false };
    let name = inside.trim_start_matches('/').split([' ', '/']).next().unwrap_or("");
    INLINE_TAGS.iter().any(|known| known.eq_ignore_ascii_case(name))
}

fn link_label(text: &str) -> Option<&str> {
    let (label, _) = text.strip_prefix('[')?.strip_suffix(')')?.split_once("](")?;
    Some(label)
}
