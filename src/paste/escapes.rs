//! Line breaks written as `\n`, and HTML's entities.

use super::Wrapping;
use super::rows::{Row, reveals, with_code};
use crate::text::scan;
use html_escape::decode_html_entities;

/// The offsets of `pattern` outside closed quotes, code spans and URLs, where it is content.
fn bare<'t>(text: &'t str, pattern: &'t str) -> impl Iterator<Item = usize> + 't {
    let mut opaque = if text.contains(pattern) { scan(text) } else { Vec::new() };
    opaque.retain(|token| token.is_opaque() && !token.is_unclosed());
    let offsets = text.match_indices(pattern).map(|(offset, _)| offset);
    offsets.filter(move |&offset| crate::text::Span::find(offset, &opaque, |token| token.span).is_none())
}

pub fn line_breaks(rows: &[Row]) -> Option<(Wrapping, Vec<Row>)> {
    let is_escaped = |&(row, is_code): &(&Row, bool)| !is_code && bare(&row.text, "\\n").next().is_some();
    with_code(rows).find(is_escaped)?;
    let unescaped = |entry: (&Row, bool)| match is_escaped(&entry) {
        true => entry.0.with_lines(&unescaped(entry.0.trimmed(), rows.len() == 1)),
        false => vec![entry.0.clone()],
    };
    let inner: Vec<Row> = with_code(rows).flat_map(unescaped).collect();
    reveals(rows, &inner).then_some((Wrapping::Escapes, inner))
}

/// The inside of a JSON string has all its escapes read. In other text only the line breaks are sure.
fn unescaped(text: &str, is_whole: bool) -> String {
    let string = is_whole.then(|| format!("\"{}\"", text.strip_prefix('"').unwrap_or(text)));
    string.and_then(|string| serde_json::from_str(&string).ok()).unwrap_or_else(|| {
        let mut start = 0;
        let lines = bare(text, "\\n")
            .chain([text.len()])
            .map(|end| &text[std::mem::replace(&mut start, end + 2)..end]);
        lines.map(|line| line.trim_end_matches("\\r")).collect::<Vec<_>>().join("\n")
    })
}

/// A message may be about an entity, so they are read only if one stands for the language's own marks.
pub fn entities(rows: &[Row]) -> Option<(Wrapping, Vec<Row>)> {
    let hides = |row: &Row| bare(&row.text, "&").any(|offset| hides_mark(&row.text, offset));
    with_code(rows).find(|&(row, is_code)| !is_code && hides(row))?;
    let is_raw = |mark, entity| {
        rows.iter().any(|row| row.text.contains(mark)) && rows.iter().any(|row| row.text.contains(entity))
    };
    // Whatever escaped one `>` would have escaped them all.
    if is_raw(">", "&gt;") && !rows.iter().any(|row| row.text.contains("-&gt;")) {
        return None;
    }
    let inner = rows.iter().flat_map(|row| row.with_lines(&decode_html_entities(&row.text))).collect();
    Some((Wrapping::Entities, inner))
}

fn hides_mark(text: &str, offset: usize) -> bool {
    // Text that was escaped twice has `&amp;gt;`.
    let name = text[offset + 1..].strip_prefix("amp;").filter(|rest| rest.starts_with("gt;"));
    let name = name.unwrap_or(&text[offset + 1..]);
    let Some(end) = name.bytes().take(10).position(|byte| byte == b';') else { return false };
    let (before, after) = (&text[..offset], &name[end + 1..]);
    let touches_word = before.ends_with(char::is_alphanumeric) || after.starts_with(char::is_alphanumeric);
    match &*decode_html_entities(&format!("&{}", &name[..=end])) {
        ">" => {
            before.ends_with('-') || before.is_empty() || (before.ends_with(' ') && after.starts_with(' '))
        }
        "<" => {
            before.is_empty() && after.split([' ', '&']).next().is_some_and(|tag| tag.ends_with("message"))
        }
        "«" | "»" | "\"" | "'" | "’" | "“" | "”" | "`" => touches_word,
        "&" => after.starts_with("&amp;"),
        "→" => true,
        _ => false,
    }
}
