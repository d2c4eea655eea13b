//! A short document that renders as Markdown, HTML or plain text. Whatever is put into it stays text:
//! the only markup it reads is backticks round code.

mod code;
mod document;
mod html;
mod markdown;
mod mermaid;
mod text;

pub use document::write_document;
pub use html::{escaped, with_code};

use crate::text::{lines, visible};
use std::path::{Path, PathBuf};

#[derive(Debug, Default)]
pub struct Page {
    blocks: Vec<Block>,
}

#[derive(Debug)]
enum Block {
    /// The line of the thread, counted from 1, that the next block shows. Only HTML keeps it.
    Source(usize),
    /// Who sent a message to whom, and its first line.
    Title {
        address: Option<String>,
        headline: Option<String>,
    },
    Heading(String),
    Row(Row),
    /// Details of the row above, which a format that can fold shows on request.
    Fold {
        summary: String,
        steps: Vec<String>,
    },
    Paragraph(String),
    /// Lines that are neither wrapped nor read for code spans.
    Verbatim(String),
    Item {
        depth: usize,
        number: Option<usize>,
        text: String,
    },
    /// The first row holds the titles.
    Table(Vec<Vec<String>>),
    /// Each edge as its start, its label and its end.
    Graph(Vec<[String; 3]>),
    Divider,
    /// A sentence that ends in a link to a line of a file.
    Link {
        lead: String,
        label: String,
        path: PathBuf,
        line: usize,
    },
}

/// Text beside a label in the margin.
#[derive(Debug)]
pub struct Row {
    /// Empty if it has none.
    pub label: String,
    pub tone: Tone,
    /// Its writer's number for it.
    pub number: Option<u32>,
    /// How many rows it is listed under.
    pub depth: usize,
    /// Whether it has its label from the row that it is listed under.
    pub inherits_label: bool,
    pub text: String,
}

/// Stands for no label, lest the one above seem to cover the row.
const DOT: &str = "·";

impl Row {
    /// An empty margin reads as the label above it, so it is empty only where that is true.
    fn margin(&self, label_above: &str) -> &str {
        if self.label.is_empty() {
            return DOT;
        }
        if !self.inherits_label {
            return &self.label;
        }
        if self.label == label_above { "" } else { DOT }
    }
}

/// What a label's colour says.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tone {
    Plain,
    Request,
    Prohibition,
    Caution,
    Success,
}

impl Tone {
    pub fn name(self) -> &'static str {
        match self {
            Self::Plain => "plain",
            Self::Request => "request",
            Self::Prohibition => "prohibition",
            Self::Caution => "caution",
            Self::Success => "success",
        }
    }
}

/// How to render a page.
#[derive(Clone, Copy)]
pub enum Style<'a> {
    Text,
    Html,
    /// Coloured, and wrapped to a width if there is one.
    Terminal(Option<usize>),
    /// With the way to turn a path into a link's address.
    Markdown(&'a dyn Fn(&Path) -> Option<String>),
}

impl Page {
    pub fn title(&mut self, address: Option<String>, headline: Option<String>) -> &mut Self {
        self.push(Block::Title { address, headline })
    }

    pub fn source(&mut self, line: usize) -> &mut Self {
        self.push(Block::Source(line))
    }

    pub fn row(&mut self, row: Row) -> &mut Self {
        self.push(Block::Row(row))
    }

    pub fn fold(&mut self, summary: String, steps: Vec<String>) -> &mut Self {
        self.push(Block::Fold { summary, steps })
    }

    pub fn heading(&mut self, text: impl Into<String>) -> &mut Self {
        self.push(Block::Heading(text.into()))
    }

    pub fn paragraph(&mut self, text: impl Into<String>) -> &mut Self {
        self.push(Block::Paragraph(text.into()))
    }

    pub fn verbatim(&mut self, text: &str) -> &mut Self {
        let mut shown = String::with_capacity(text.len());
        lines(text).for_each(|line| shown.extend([&visible(line.of(text)), "\n"]));
        shown.pop();
        self.push(Block::Verbatim(shown))
    }

    pub fn item(&mut self, depth: usize, text: impl Into<String>) -> &mut Self {
        self.push(Block::Item { depth, number: None, text: text.into() })
    }

    pub fn numbered(&mut self, texts: &[String]) -> &mut Self {
        for (index, text) in texts.iter().enumerate() {
            self.push(Block::Item { depth: 0, number: Some(index + 1), text: text.clone() });
        }
        self
    }

    /// Nothing is added if there are no rows.
    pub fn table<const N: usize>(
        &mut self,
        titles: [&str; N],
        rows: impl Iterator<Item = [String; N]>,
    ) -> &mut Self {
        let rows: Vec<_> = [titles.map(str::to_owned)].into_iter().chain(rows).map(Vec::from).collect();
        if rows.len() > 1 { self.push(Block::Table(rows)) } else { self }
    }

    pub fn graph(&mut self, edges: Vec<[String; 3]>) -> &mut Self {
        self.push(Block::Graph(edges))
    }

    pub fn divider(&mut self) -> &mut Self {
        self.push(Block::Divider)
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
        Renderer::new(style).render(self)
    }
}

/// Renders pages that follow each other as parts of one.
pub struct Renderer<'a> {
    style: Style<'a>,
    /// None before the first block.
    last: Option<Kind>,
    /// The depth of the last row, which a fold stands under.
    depth: usize,
    /// The last label or dot in the margin.
    label: String,
    source: Option<usize>,
}

/// What decides the space between two blocks.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Kind {
    Heading,
    Listed,
    Table,
    Other,
}

impl Block {
    fn kind(&self) -> Kind {
        match self {
            Self::Heading(_) => Kind::Heading,
            Self::Item { .. } | Self::Row(_) | Self::Fold { .. } => Kind::Listed,
            Self::Table(_) => Kind::Table,
            _ => Kind::Other,
        }
    }
}

impl<'a> Renderer<'a> {
    pub fn new(style: Style<'a>) -> Self {
        Self { style, last: None, depth: 0, label: String::new(), source: None }
    }

    pub fn render(&mut self, page: &Page) -> String {
        let mut rendered = String::new();
        for block in &page.blocks {
            match block {
                Block::Source(line) => self.source = Some(*line),
                Block::Title { address: None, headline: None } => {}
                Block::Divider if self.last.is_none() => {}
                _ => {
                    rendered.push_str(self.gap_before(block.kind()));
                    rendered.push_str(&self.block(block));
                }
            }
        }
        rendered
    }

    fn gap_before(&mut self, kind: Kind) -> &'static str {
        let is_text = matches!(self.style, Style::Text | Style::Terminal(_));
        match (self.last.replace(kind), kind) {
            (None, _) => "",
            (Some(Kind::Listed), Kind::Listed) => "\n",
            (Some(Kind::Heading), _) | (_, Kind::Table) if is_text => "\n",
            _ => "\n\n",
        }
    }

    fn block(&mut self, block: &Block) -> String {
        let mut margin = "";
        if let Block::Row(row) = block {
            margin = row.margin(&self.label);
            self.depth = row.depth;
            if !margin.is_empty() {
                margin.clone_into(&mut self.label);
            }
        }
        match self.style {
            Style::Text => text::render(block, margin, None, false),
            Style::Html => html::render(block, margin, self.source.take()),
            Style::Terminal(width) => text::render(block, margin, width, true),
            Style::Markdown(address) => markdown::render(block, margin, address, self.depth),
        }
    }
}

fn item_marker(depth: usize, number: Option<usize>) -> String {
    "  ".repeat(depth) + &number.map_or("- ".to_owned(), |number| format!("{number}. "))
}

/// A fold on one line, for a format that cannot fold.
fn unfolded(summary: &str, steps: &[String]) -> String {
    format!("{summary} {}", steps.join("; "))
}
