//! Turns the blocks of a Markdown file into plain lines that may hold definitions.

use super::decoration::{Columns, Plain};
use super::reader::{holds_definition, starts_with_definition};
use super::tags::{bare_name, without_anchor};
use crate::text::{Edit, Fence, Span, conflicts, indent_width, is_space, line_end, lines, scan_into};

/// The logical lines of `source`: continuation lines joined, table rows as `name = expansion`.
pub fn plain_lines(source: &str) -> Vec<Plain> {
    let physical = content_lines(source).0;
    let mut joiner = Joiner::default();
    let (mut in_table, mut name_column) = (false, 0);
    for (index, line) in physical.iter().enumerate() {
        let text = line.span.of(source).trim_matches(is_space);
        let next = physical.get(index + 1).map_or("", |next| next.span.of(source).trim_matches(is_space));
        in_table = is_table_rule(text) || (in_table && text.contains('|'));
        if is_table_rule(next) {
            let is_name = |title: &str| {
                ["alias", "name", "code", "shorthand"]
                    .contains(&title.trim_matches([' ', '*']).to_lowercase().as_str())
            };
            name_column = text.trim_start_matches('|').split('|').position(is_name).unwrap_or(0);
        }
        let is_underlined = next.len() >= 3 && next.bytes().all(|byte| byte == b'=');
        if text.is_empty() || is_heading(text) || is_underlined || is_table_rule(text) || is_table_rule(next)
        {
            joiner.open_indent = None;
        } else if in_table || text.starts_with('|') {
            joiner.open_indent = None;
            joiner.lines.extend(table_row(source, line.span, if in_table { name_column } else { 0 }));
        } else {
            joiner.add(source, line);
        }
    }
    joiner.lines
}

/// What is left of one physical line.
struct ContentLine {
    span: Span,
    /// What follows comments inside the line.
    tails: Vec<Span>,
}

/// Every line, emptied where it is front matter, a conflict marker, a comment, a fence, or code in some language.
/// If the end of the text is hidden too, the second is the line that would close what hides it.
fn content_lines(source: &str) -> (Vec<ContentLine>, Option<String>) {
    let front_matter = front_matter_lines(source);
    let markers: Vec<Span> = conflicts(source).into_iter().flat_map(|conflict| conflict.hidden).collect();
    let mut fence: Option<Fence> = None;
    let mut in_comment = false;
    let content = |(index, line): (usize, Span)| {
        let text = line.of(source);
        let is_hidden = match fence {
            _ if index < front_matter
                || line
                    .end
                    .checked_sub(1)
                    .is_some_and(|last| Span::find(last, &markers, |&span| span).is_some()) =>
            {
                true
            }
            _ if in_comment => false,
            Some(open) if open.is_closed_by(text) => fence.take().is_some(),
            Some(open) => holds_code(&open),
            None => {
                fence = Fence::open(text);
                fence.is_some()
            }
        };
        let mut visible =
            if is_hidden { Vec::new() } else { outside_comments(source, line, &mut in_comment) };
        let span = if visible.is_empty() { Span::at(line.start) } else { visible.remove(0) };
        ContentLine { span, tails: visible }
    };
    let content = lines(source).enumerate().map(content).collect();
    (
        content,
        if in_comment { Some("-->".to_owned()) } else { fence.filter(holds_code).map(|open| open.closer()) },
    )
}

fn holds_code(fence: &Fence<'_>) -> bool {
    !matches!(fence.language, "" | "text" | "txt" | "plaintext")
}

/// Adds the definition `line` at the end of the dictionary `source`, where it is in force.
pub(super) fn append_at_end(source: &str, line: &str) -> Edit {
    let closer = content_lines(source).1.map_or(String::new(), |closer| closer + line_end(source));
    Edit::append_line(source, &format!("{closer}{line}"))
}

/// The `:` or dash of each line that reads like an entry of a glossary, such as `LOG: docs/log.md`.
pub fn glossary_marks(source: &str) -> Vec<Span> {
    let mark = |line: Plain| {
        let (name, rest) = line.text.split_at(line.text.find([':', ' '])?);
        let mark = [": ", " : ", " - ", " – ", " — ", " -> ", " → "]
            .into_iter()
            .find(|mark| rest.starts_with(mark))?;
        let is_label = name.starts_with(char::is_uppercase)
            && name.ends_with(char::is_lowercase)
            && crate::vocabulary::is_ordinary(name);
        super::Name::parse(name, rest).filter(|_| !is_label)?;
        Some(line.to_source(Span::whole(mark).trimmed(mark).shifted(name.len())))
    };
    plain_lines(source).into_iter().filter_map(mark).collect()
}

/// The first row under a table's header that holds anything.
pub fn first_table_row(source: &str) -> Option<Span> {
    let rows: Vec<Span> = content_lines(source).0.iter().map(|line| line.span.trimmed(source)).collect();
    let has_cells = |row: &str| row.contains('|') && row.contains(char::is_alphanumeric);
    let pair =
        rows.windows(2).find(|pair| is_table_rule(pair[0].of(source)) && has_cells(pair[1].of(source)))?;
    Some(pair[1])
}

fn front_matter_lines(source: &str) -> usize {
    let mut texts = lines(source).map(|line| line.of(source).trim_matches(is_space));
    let Some(delimiter @ ("---" | "+++")) = texts.next() else { return 0 };
    texts.position(|text| text == delimiter).map_or(0, |last| last + 2)
}

/// The stretches of `line` that are in no HTML comment. A `<!--` in code or a quote opens none.
fn outside_comments(source: &str, line: Span, in_comment: &mut bool) -> Vec<Span> {
    let mut opaque = Vec::new();
    if line.of(source).contains("<!--") {
        scan_into(source, line, &mut opaque);
        opaque.retain(|token| token.is_opaque() && !token.is_unclosed());
    }
    let (mut visible, mut rest) = (Vec::new(), line);
    loop {
        if *in_comment {
            let Some(end) = rest.of(source).find("-->") else { break };
            rest = rest.skip(end + 3);
        }
        let mut openers = rest.of(source).match_indices("<!--").map(|(index, _)| rest.start + index);
        let opener = openers.find(|&offset| Span::find(offset, &opaque, |token| token.span).is_none());
        visible.push(Span::new(rest.start, opener.unwrap_or(rest.end)));
        *in_comment = opener.is_some();
        let Some(opener) = opener else { break };
        rest = Span::new(opener + 4, rest.end);
    }
    visible.retain(|stretch| !stretch.trimmed(source).is_empty());
    visible
}

fn is_heading(text: &str) -> bool {
    let rest = text.trim_start_matches('#');
    rest.len() < text.len() && (rest.is_empty() || rest.starts_with(is_space))
}

fn is_table_rule(text: &str) -> bool {
    text.contains('|')
        && text.contains('-')
        && text.chars().all(|c| matches!(c, '|' | '-' | ':') || is_space(c))
}

/// A row as `name = next cell; further cells`. The name is in the first column, unless the header says otherwise.
fn table_row(source: &str, line: Span, name_column: usize) -> Option<Plain> {
    let mut tokens = Vec::new();
    scan_into(source, line, &mut tokens);
    let bars = tokens.iter().filter(|token| token.is('|') && !source[..token.span.start].ends_with('\\'));
    let mut start = line.start;
    let cells: Vec<Span> = bars
        .map(|bar| bar.span)
        .chain([Span::at(line.end)])
        .map(|bar| Span::new(std::mem::replace(&mut start, bar.end), bar.start).trimmed(source))
        .collect();
    let (text, total) = (line.trimmed(source).of(source), cells.len());
    let mut cells = cells.into_iter();
    let (opens, closes) = (usize::from(text.starts_with('|')), usize::from(text.ends_with('|')));
    let name = bare_name(source, cells.nth(name_column + opens)?);
    let mut row = Plain::default();
    row.columns = Some(Columns { name: name_column, count: total.saturating_sub(opens + closes) });
    row.append(source, name);
    super::Name::parse(&row.text, &row.text)?;
    row.text.push_str(" = ");
    append_cell(&mut row, source, cells.next()?);
    for note in cells.filter(|cell| !cell.is_empty()) {
        row.text.push_str("; ");
        append_cell(&mut row, source, note);
    }
    Some(row)
}

/// In a table, `\|` is a bar even inside code.
fn append_cell(row: &mut Plain, source: &str, cell: Span) {
    let mut start = cell.start;
    for (index, _) in cell.of(source).match_indices("\\|") {
        row.append(source, Span::new(start, cell.start + index));
        start = cell.start + index + 1;
    }
    row.append(source, Span::new(start, cell.end));
}

#[derive(Default)]
struct Joiner {
    lines: Vec<Plain>,
    /// The indent of the last line, while it holds a definition that may continue.
    open_indent: Option<usize>,
}

impl Joiner {
    fn add(&mut self, source: &str, line: &ContentLine) {
        let indent = indent_width(line.span.of(source));
        let (content, is_item) = without_markers(source, line.span.trimmed(source));
        let append_to = |plain: &mut Plain| {
            plain.append(source, without_anchor(source, content));
            for tail in &line.tails {
                plain.text.push(' ');
                plain.append(source, tail.trimmed(source));
            }
        };
        let mut own = Plain::default();
        append_to(&mut own);
        if let (Some(open_indent), Some(last)) = (self.open_indent, self.lines.last_mut()) {
            let awaits_text = last.text.ends_with(['=', ':']);
            let is_unfinished = last.text.ends_with([',', ';']);
            let continues = indent > open_indent || if is_item { awaits_text } else { is_unfinished };
            if continues && !starts_with_definition(&own) {
                last.text.push_str(if is_item && !awaits_text && !is_unfinished { "; " } else { " " });
                append_to(last);
                return;
            }
        }
        self.open_indent = holds_definition(&own).then_some(indent);
        self.lines.push(own);
    }
}

/// Drops quote marks, a bullet or number, and a hard line break. Says whether it was a list item.
pub(super) fn without_markers(source: &str, line: Span) -> (Span, bool) {
    let unquoted = line.of(source).trim_start_matches(|c| c == '>' || is_space(c));
    let text = unquoted.strip_suffix(" \\").or_else(|| unquoted.strip_suffix("<br>")).unwrap_or(unquoted);
    let line = Span::whole(text).shifted(line.end - unquoted.len());
    let after_number = text.trim_start_matches(|c: char| c.is_ascii_digit());
    let marks: &[char] =
        if after_number.len() < text.len() { &['.', ')'] } else { &['-', '*', '+', '•', '–', '—'] };
    match after_number.strip_prefix(marks).filter(|rest| rest.starts_with(is_space)) {
        Some(rest) => (line.skip(text.len() - rest.len()).trimmed(source), true),
        None => (line.trimmed(source), false),
    }
}
