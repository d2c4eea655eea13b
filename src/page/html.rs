//! A page as a fragment of HTML, with no script, style, link or image. `docs/protocol.md` lists its classes.

use super::code::code_spans;
use super::{Block, Tone};
use crate::text::visible;
use html_escape::encode_text;

const NESTING: [&str; 4] = ["", " depth-1", " depth-2", " depth-3"];

pub(super) fn render(block: &Block, margin: &str) -> String {
    let row = |class: &str, label: &str, text: &str| {
        format!(
            r#"<div class="{class}"><span class="label">{label}</span> <span class="text">{}</span></div>"#,
            html(text)
        )
    };
    match block {
        Block::Title { address, headline } => {
            let address =
                address.iter().map(|address| format!(r#"<p class="address">{}</p>"#, html(address)));
            address.chain(headline.iter().map(|headline| format!("<h2>{}</h2>", html(headline)))).collect()
        }
        Block::Heading(text) => format!("<h3>{}</h3>", html(text)),
        Block::Paragraph(text) => format!("<p>{}</p>", html(text)),
        Block::Verbatim(text) => format!("<pre>{}</pre>", encode_text(text)),
        Block::Item { number: None, text, .. } => row("item", "•", text),
        Block::Item { number: Some(number), text, .. } => row("item", &format!("{number}."), text),
        Block::Row(own) => {
            let class = format!("row {}{}", own.tone.class(), NESTING[own.depth.min(NESTING.len() - 1)]);
            let marker = match own.number {
                Some(number) => format!("{number}. "),
                None if own.depth > 0 => "• ".to_owned(),
                None => String::new(),
            };
            row(&class, &html(margin), &(marker + &own.text))
        }
        Block::Fold { summary, steps } => {
            let steps: String = steps.iter().map(|step| row("step", "•", step)).collect();
            format!("<details><summary>{}</summary>{steps}</details>", html(summary))
        }
        Block::Table(rows) => rows[1..].iter().map(|cells| row("item", "•", &cells.join(" · "))).collect(),
        Block::Graph(edges) => edges.iter().map(|edge| row("item", "•", &edge.join(" "))).collect(),
        Block::Divider => "<hr>".to_owned(),
        Block::Link { lead, label, .. } => format!("<p>{} {}</p>", html(lead), html(label)),
    }
}

fn html(text: &str) -> String {
    let text = visible(text);
    let (mut written, mut done) = (String::new(), 0);
    for (span, content) in code_spans(&text) {
        written.extend([&encode_text(&text[done..span.start]), "<code>", &encode_text(content), "</code>"]);
        done = span.end;
    }
    written + &encode_text(&text[done..])
}

impl Tone {
    fn class(self) -> &'static str {
        match self {
            Self::Plain => "plain",
            Self::Request => "request",
            Self::Prohibition => "prohibition",
            Self::Caution => "caution",
            Self::Success => "success",
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_fold_is_closed_and_holds_text() {
        let fold = Block::Fold { summary: "<R>".to_owned(), steps: vec!["<a>".to_owned()] };
        let step =
            r#"<div class="step"><span class="label">•</span> <span class="text">&lt;a&gt;</span></div>"#;
        assert_eq!(render(&fold, ""), format!("<details><summary>&lt;R&gt;</summary>{step}</details>"));
    }

    #[test]
    fn users_text_is_never_markup() {
        assert_eq!(
            html("<img src=x> & `<b>` in src/a.rs:3\u{202e}"),
            "&lt;img src=x&gt; &amp; <code>&lt;b&gt;</code> in <code>src/a.rs:3</code>&lt;U+202E&gt;"
        );
    }
}
