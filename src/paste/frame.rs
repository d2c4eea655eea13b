//! What a terminal, a pager or a reply puts beside each line.

use super::Wrapping;
use super::rows::{Row, filled, reveals, with_code};
use crate::message::Envelope;
use crate::text::is_space;

const BULLETS: [char; 7] = ['●', '⏺', '⎿', '•', '❯', '›', '◆'];

fn is_bar(c: char) -> bool {
    matches!(c, '│' | '┃' | '║' | '┆' | '┇' | '┊' | '┋' | '╎' | '╏' | '❙' | '❚' | '█'..='▐' | '▕')
}

fn is_drawing(c: char) -> bool {
    matches!(c, '\u{2500}'..='\u{259f}')
}

/// The words in a box's top, bottom or divider, if the row is one.
fn border(row: &Row) -> Option<&str> {
    let text = row.trimmed();
    let is_edge = |c| is_drawing(c) && !is_bar(c);
    let is_typed =
        text.len() > 3 && text.starts_with('+') && text.chars().all(|c| matches!(c, '+' | '-' | '='));
    match text.starts_with(is_edge) && text.ends_with(is_edge) {
        true => Some(text.trim_matches(|c| is_drawing(c) || is_space(c))),
        false => is_typed.then_some(""),
    }
}

/// A gutter or box of drawing characters. A selection often starts after the first row's bar.
pub fn drawn(rows: &[Row]) -> Option<(Wrapping, Vec<Row>)> {
    let has_bar = |row: &Row| row.trimmed().starts_with(is_bar);
    let framed = || with_code(rows).filter(|&(row, is_code)| !is_code && has_bar(row)).map(|(row, _)| row);
    let inside = |row: &Row| row.trimmed().trim_matches(is_bar).contains(is_drawing);
    // Tables and trees have such characters inside their rows too.
    if framed().all(inside) && !filled(rows).all(|row| has_bar(row) && !row.trimmed().ends_with(is_bar)) {
        return None;
    }
    let is_box = framed().any(|row| row.trimmed().chars().skip(1).last().is_some_and(is_bar));
    let mut inner = Vec::new();
    for (row, is_code) in with_code(rows) {
        let text = row.trimmed().strip_prefix(is_bar).map_or(row.text.as_str(), without_gap);
        match border(row) {
            _ if is_code => inner.push(row.clone()),
            Some("") => {}
            Some(title) if inner.is_empty() => inner.push(row.with(&Envelope::line([("title", title)]))),
            Some(words) => inner.push(row.with(&format!("> {words}"))),
            None => inner.push(row.with(text.trim_end().strip_suffix(is_bar).unwrap_or(text).trim_end())),
        }
    }
    let is_whole = filled(rows).all(|row| has_bar(row) || border(row).is_some());
    let wrapping = if is_box { Wrapping::Box } else { Wrapping::Gutter };
    (is_whole || reveals(rows, &inner)).then_some((wrapping, inner))
}

/// The same typed mark before every row. A headline without it makes `>` rows prose, as the language has it.
pub fn typed(rows: &[Row]) -> Option<(Wrapping, Vec<Row>)> {
    let marked = || filled(rows).filter(|row| border(row).is_none());
    let mark = [">", "|", "+", "//", "# "]
        .into_iter()
        .find(|mark| marked().all(|row| row.trimmed().starts_with(mark) || row.trimmed() == mark.trim()))?;
    let is_box = mark == "|" && marked().all(|row| row.trimmed().ends_with('|'));
    let unmarked = |row: &Row| {
        let text = without_gap(row.trimmed().strip_prefix(mark.trim()).unwrap_or(""));
        row.with(text.strip_suffix('|').filter(|_| is_box).unwrap_or(text).trim_end())
    };
    let inner: Vec<Row> = rows.iter().filter(|row| border(row) != Some("")).map(unmarked).collect();
    let is_table = is_box && filled(&inner).all(|row| row.text.contains('|'));
    let is_sure = match mark {
        ">" => filled(&inner).count() > 1 || reveals(rows, &inner),
        _ => !is_table && marked().count() == filled(&inner).count() && reveals(rows, &inner),
    };
    let wrapping = match mark {
        ">" => Wrapping::QuoteMarks,
        _ if is_box => Wrapping::Box,
        _ => Wrapping::Gutter,
    };
    is_sure.then_some((wrapping, inner))
}

/// A number before every row, each one more than the last.
pub fn numbered(rows: &[Row]) -> Option<(Wrapping, Vec<Row>)> {
    let (mut inner, mut last) = (Vec::new(), None::<u32>);
    for row in filled(rows) {
        let rest = row.trimmed().trim_start_matches(|c: char| c.is_ascii_digit());
        let number: u32 = row.trimmed().strip_suffix(rest)?.parse().ok()?;
        let is_separator = |c| matches!(c, '→' | ':' | '|') || is_bar(c);
        let text = match rest.trim_start_matches(' ').strip_prefix(is_separator) {
            Some(text) => text,
            None => rest.strip_prefix([' ', '\t']).or(rest.is_empty().then_some(""))?,
        };
        if last.is_some_and(|last| last.checked_add(1) != Some(number)) {
            return None;
        }
        last = Some(number);
        inner.push(row.with(text));
    }
    (inner.len() > 1 && reveals(rows, &inner)).then_some((Wrapping::LineNumbers, inner))
}

/// The bullet with which an agent's terminal starts a turn. The turn's other rows hang under it.
pub fn bulleted(rows: &[Row]) -> Option<(Wrapping, Vec<Row>)> {
    let after_bullet = |row: &Row| {
        Some(format!(" {}", row.text.strip_prefix(BULLETS).filter(|rest| rest.starts_with(is_space))?))
    };
    let mut inner = vec![rows.first().and_then(|first| Some(first.with(&after_bullet(first)?)))?];
    for (above, row) in rows.iter().zip(&rows[1..]) {
        match after_bullet(row) {
            Some(text) if above.is_blank() => inner.extend([row.with("~~~"), row.with(&text)]),
            // Bullets on adjacent rows are a list.
            Some(_) => return None,
            None => inner.push(row.clone()),
        }
    }
    Some((Wrapping::Bullet, inner))
}

fn without_gap(text: &str) -> &str {
    text.strip_prefix(is_space).unwrap_or(text)
}
