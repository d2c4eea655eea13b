//! A short document that renders as Markdown or plain text. Whatever is put into it stays text:
//! the only markup it reads is backticks round code.

use crate::text::{TokenKind, scan, visible};
use std::path::{Path, PathBuf};

#[derive(Debug, Default)]
pub struct Page {
    blocks: Vec<Block>,
}

#[derive(Debug)]
enum Block {
    Heading(String),
    Paragraph(String),
    Item {
        depth: usize,
        number: Option<usize>,
        text: String,
    },
    Divider,
    /// A sentence that ends in a link to a line of a file.
    Link {
        lead: String,
        label: String,
        path: PathBuf,
        line: usize,
    },
}

/// How to render a page.
#[derive(Clone, Copy)]
pub enum Style<'a> {
    /// Wrapped to a width, if there is one.
    Text(Option<usize>),
    /// With the way to turn a path into a link's address.
    Markdown(&'a dyn Fn(&Path) -> Option<String>),
}

impl Page {
    pub fn heading(&mut self, text: impl Into<String>) -> &mut Self {
        self.push(Block::Heading(text.into()))
    }

    pub fn paragraph(&mut self, text: impl Into<String>) -> &mut Self {
        self.push(Block::Paragraph(text.into()))
    }

    pub fn item(&mut self, depth: usize, text: impl Into<String>) -> &mut Self {
        self.push(Block::Item { depth, number: None, text: text.into() })
    }

    pub fn numbered(&mut self, depth: usize, texts: &[String]) -> &mut Self {
        for (index, text) in texts.iter().enumerate() {
            self.push(Block::Item { depth, number: Some(index + 1), text: text.clone() });
        }
        self
    }

    pub fn divider(&mut self) -> &mut Self {
        if self.blocks.is_empty() { self } else { self.push(Block::Divider) }
    }

    pub fn append(&mut self, other: Page) -> &mut Self {
        self.blocks.extend(other.blocks);
        self
    }

    pub fn link(&mut self, lead: &str, label: String, path: &Path, line: usize) -> &mut Self {
        self.push(Block::Link { lead: lead.to_owned(), label, path: path.to_owned(), line })
    }

    fn push(&mut self, block: Block) -> &mut Self {
        self.blocks.push(block);
        self
    }

    pub fn render(&self, style: Style<'_>) -> String {
        let mut rendered = String::new();
        let mut was_item = false;
        for block in &self.blocks {
            let is_item = matches!(block, Block::Item { .. });
            if !rendered.is_empty() {
                rendered.push_str(if is_item && was_item { "\n" } else { "\n\n" });
            }
            rendered.push_str(&match style {
                Style::Text(width) => block.as_text(width),
                Style::Markdown(address) => block.as_markdown(address),
            });
            was_item = is_item;
        }
        rendered
    }
}

impl Block {
    fn as_text(&self, width: Option<usize>) -> String {
        let (marker, text) = match self {
            Self::Heading(text) | Self::Paragraph(text) => (String::new(), visible(text)),
            Self::Item { depth, number, text } => (item_marker(*depth, *number), visible(text)),
            Self::Divider => return "---".to_owned(),
            Self::Link { lead, label, .. } => return format!("{lead} {}", visible(label)),
        };
        let Some(width) = width else { return marker + &text };
        let hanging = " ".repeat(marker.len());
        // Paths and ids are never broken, so that they can be copied.
        let options = textwrap::Options::new(width)
            .initial_indent(&marker)
            .subsequent_indent(&hanging)
            .break_words(false)
            .word_separator(textwrap::WordSeparator::AsciiSpace)
            .word_splitter(textwrap::WordSplitter::NoHyphenation);
        textwrap::fill(&text, options)
    }

    fn as_markdown(&self, address: &dyn Fn(&Path) -> Option<String>) -> String {
        match self {
            Self::Heading(text) => format!("**{}**", markdown(text)),
            Self::Paragraph(text) => markdown(text),
            Self::Item { depth, number, text } => item_marker(*depth, *number) + &markdown(text),
            Self::Divider => "---".to_owned(),
            Self::Link { lead, label, path, line } => match address(path) {
                Some(address) => {
                    let address = address.replace('(', "%28").replace(')', "%29");
                    format!("{lead} [{}]({address}#L{line})", markdown(label))
                }
                None => format!("{lead} {}", markdown(label)),
            },
        }
    }
}

fn item_marker(depth: usize, number: Option<usize>) -> String {
    "  ".repeat(depth) + &number.map_or("- ".to_owned(), |number| format!("{number}. "))
}

/// `text` as inert Markdown. A URL becomes code, so that no renderer makes a link of it.
fn markdown(text: &str) -> String {
    let text = visible(text);
    let text = text.trim();
    let (mut escaped, mut done) = (String::new(), 0);
    for token in scan(text) {
        let content = match token.kind {
            TokenKind::Code { closed: true } => token.inner(text).of(text).trim_matches(' '),
            TokenKind::Url => token.span.of(text),
            _ => continue,
        };
        // Two code spans that touch would merge their backticks.
        if content.is_empty() || (done > 0 && done == token.span.start) {
            continue;
        }
        protect(&text[done..token.span.start], true, &mut escaped);
        let longest_run = content.split(|c| c != '`').map(str::len).max().unwrap_or(0);
        let (fence, padding) = ("`".repeat(longest_run + 1), if longest_run > 0 { " " } else { "" });
        escaped.extend([&fence, padding, content, padding, &fence]);
        done = token.span.end;
    }
    protect(&text[done..], false, &mut escaped);
    escaped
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
