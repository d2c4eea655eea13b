//! A page as a fragment of HTML, with no script, style, link or image. `docs/protocol.md` lists its classes.

use super::Block;
use super::code::code_spans;
use crate::text::visible;
use html_escape::{encode_quoted_attribute, encode_text};

const NESTING: [&str; 4] = ["", " depth-1", " depth-2", " depth-3"];

/// `source` is the line of the thread that the block shows.
pub(super) fn render(block: &Block, margin: &str, source: Option<usize>) -> String {
    let id = source.map_or(String::new(), |line| format!(r#" id="line-{line}""#));
    match block {
        Block::Source(_) => String::new(),
        Block::Title { address, headline } => {
            let address =
                address.iter().map(|address| format!(r#"<p class="address">{}</p>"#, with_code(address)));
            let headline = headline.iter().map(|headline| format!("<h2>{}</h2>", with_code(headline)));
            format!("<header{id}>{}</header>", address.chain(headline).collect::<String>())
        }
        Block::Heading(text) => format!("<h3>{}</h3>", with_code(text)),
        Block::Paragraph(text) => format!("<p{id}>{}</p>", with_code(text)),
        Block::Verbatim(text) => format!("<pre>{}</pre>", encode_text(text)),
        Block::Item { number, text, depth } => {
            let marker = number.map_or("•".to_owned(), |number| format!("{number}."));
            row(&format!("item{}", nesting(*depth)), "", &marker, text)
        }
        Block::Row(own) => {
            let class = format!("row {}{}", own.tone.name(), nesting(own.depth));
            let marker = match own.number {
                Some(number) => format!("{number}. "),
                None if own.depth > 0 => "• ".to_owned(),
                None => String::new(),
            };
            row(&class, &id, &escaped(margin), &(marker + &own.text))
        }
        Block::Fold { summary, steps } => {
            let steps: String = steps.iter().map(|step| row("step", "", "•", step)).collect();
            format!("<details><summary>{}</summary>{steps}</details>", with_code(summary))
        }
        Block::Table(rows) => table(rows),
        Block::Graph(edges) => edges.iter().map(|edge| row("item", "", "•", &edge.join(" "))).collect(),
        Block::Divider => "<hr>".to_owned(),
        Block::Link { lead, label, .. } => format!("<p>{} {}</p>", with_code(lead), with_code(label)),
    }
}

fn nesting(depth: usize) -> &'static str {
    NESTING[depth.min(NESTING.len() - 1)]
}

fn row(class: &str, id: &str, label: &str, text: &str) -> String {
    let text = with_code(text);
    format!(
        r#"<div class="{class}"{id}><span class="label">{label}</span> <span class="text">{text}</span></div>"#
    )
}

fn table(rows: &[Vec<String>]) -> String {
    let mut written = "<table>".to_owned();
    for (index, cells) in rows.iter().enumerate() {
        let tag = if index == 0 { "th" } else { "td" };
        written.push_str("<tr>");
        written.extend(cells.iter().map(|cell| format!("<{tag}>{}</{tag}>", with_code(cell))));
        written.push_str("</tr>");
    }
    written + "</table>"
}

/// `text` as it can stand in an element or in a quoted attribute.
pub fn escaped(text: &str) -> String {
    encode_quoted_attribute(&visible(text)).into_owned()
}

/// `text` as it can stand in an element, with its code spans and paths set as code.
pub fn with_code(text: &str) -> String {
    let text = visible(text);
    let (mut written, mut done) = (String::new(), 0);
    for (span, content) in code_spans(&text) {
        written.extend([&encode_text(&text[done..span.start]), "<code>", &encode_text(content), "</code>"]);
        done = span.end;
    }
    written + &encode_text(&text[done..])
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_fold_is_closed_and_holds_text() {
        let fold = Block::Fold { summary: "<R>".to_owned(), steps: vec!["<a>".to_owned()] };
        let step =
            r#"<div class="step"><span class="label">•</span> <span class="text">&lt;a&gt;</span></div>"#;
        assert_eq!(render(&fold, "", None), format!("<details><summary>&lt;R&gt;</summary>{step}</details>"));
    }

    #[test]
    fn users_text_is_never_markup() {
        assert_eq!(
            with_code("<img src=x> & `<b>` in src/a.rs:3\u{202e}"),
            "&lt;img src=x&gt; &amp; <code>&lt;b&gt;</code> in <code>src/a.rs:3</code>&lt;U+202E&gt;"
        );
    }
}
