//! A page as plain text, wrapped and coloured for a terminal.

use super::{Block, Row, Tone, item_marker, unfolded};
use crate::text::visible;
use anstyle::{AnsiColor, Style};
use unicode_width::UnicodeWidthStr;

/// The columns of the margin that holds a row's label.
const MARGIN: usize = 15;
/// A wider label gets a line of its own.
const LABEL_WIDTH: usize = MARGIN - 4;

pub(super) fn render(block: &Block, label: &str, width: Option<usize>, has_colour: bool) -> String {
    let painted = |style: Style, text: &str| {
        if has_colour { format!("{style}{text}{style:#}") } else { text.to_owned() }
    };
    let filled = |marker: &str, text: &str| wrapped(marker, &visible(text), width);
    match block {
        Block::Source(_) => String::new(),
        Block::Title { address, headline } => {
            let address = address.iter().map(|address| painted(Style::new().dimmed(), &filled("", address)));
            let headline =
                headline.iter().map(|headline| painted(Style::new().bold(), &filled("", headline)));
            address.chain(headline).collect::<Vec<_>>().join("\n")
        }
        Block::Heading(text) => painted(Style::new().bold(), &filled("", text)),
        Block::Paragraph(text) => filled("", text),
        Block::Verbatim(text) => text.clone(),
        Block::Item { depth, number, text } => filled(&item_marker(*depth, *number), text),
        Block::Row(row) => {
            let line = if label.width() > LABEL_WIDTH {
                format!("  {label}\n{}", filled(&margin(row, ""), &row.text))
            } else {
                filled(&margin(row, label), &row.text)
            };
            if label == row.label && !label.is_empty() {
                line.replacen(label, &painted(row.tone.style(), label), 1)
            } else {
                line
            }
        }
        Block::Fold { summary, steps } => {
            painted(Style::new().dimmed(), &filled(&" ".repeat(MARGIN + 2), &unfolded(summary, steps)))
        }
        Block::Table(rows) => table(&rows[1..], width),
        Block::Graph(edges) => {
            edges.iter().map(|edge| filled("- ", &edge.join(" "))).collect::<Vec<_>>().join("\n")
        }
        Block::Divider => painted(Style::new().dimmed(), "---"),
        Block::Link { lead, label, .. } => format!("{lead} {}", visible(label)),
    }
}

/// All that stands before a row's text.
fn margin(row: &Row, label: &str) -> String {
    let marker = match row.number {
        Some(number) => format!("{number}. "),
        None if row.depth > 0 => "- ".to_owned(),
        None => String::new(),
    };
    format!("  {label:<LABEL_WIDTH$}  {}{marker}", "  ".repeat(row.depth))
}

/// Columns are aligned, and the last one wraps. A cell that is too wide pushes only its own row aside.
fn table(rows: &[Vec<String>], width: Option<usize>) -> String {
    const MAX_COLUMN: usize = 44;
    let column = |at: usize| {
        rows.iter().map(|row| visible(&row[at]).width()).filter(|&width| width <= MAX_COLUMN).max()
    };
    let widths: Vec<usize> = (0..rows[0].len() - 1).map(|at| column(at).unwrap_or(MAX_COLUMN)).collect();
    let line = |row: &Vec<String>| {
        let cells = row.iter().zip(&widths).filter(|&(_, &width)| width > 0).map(|(cell, width)| {
            let cell = visible(cell);
            format!("{cell}{}  ", " ".repeat(width.saturating_sub(cell.width())))
        });
        let start = cells.fold("  ".to_owned(), |start, cell| start + &cell);
        wrapped(&start, &visible(&row[widths.len()]), width).trim_end().to_owned()
    };
    rows.iter().map(line).collect::<Vec<_>>().join("\n")
}

fn wrapped(marker: &str, text: &str, width: Option<usize>) -> String {
    let Some(width) = width else { return format!("{marker}{text}") };
    let hanging = " ".repeat(marker.width());
    // Paths and ids are never broken, so that they can be copied.
    let options = textwrap::Options::new(width)
        .initial_indent(marker)
        .subsequent_indent(&hanging)
        .break_words(false)
        .word_separator(textwrap::WordSeparator::AsciiSpace)
        .word_splitter(textwrap::WordSplitter::NoHyphenation);
    textwrap::fill(text, options)
}

impl Tone {
    fn style(self) -> Style {
        match self {
            Self::Plain => Style::new().dimmed(),
            Self::Request => AnsiColor::Cyan.on_default().bold(),
            Self::Prohibition => AnsiColor::Red.on_default().bold(),
            Self::Caution => AnsiColor::Yellow.on_default().bold(),
            Self::Success => AnsiColor::Green.on_default(),
        }
    }
}
