//! Undoes what copying did to a message. `spec/pastes.md` gives the evidence that each step needs.

mod comment;
mod escapes;
mod frame;
mod json;
mod report;
mod rows;
mod signs;
mod tags;
mod wraps;

pub use report::{PasteReport, Wrapping};

use crate::message::{Envelope, LineKind, Margin, Message, is_boundary};
use crate::text::{Span, cut, indent_width, lines};
use rows::Row;

/// A paste inside a paste is common, but not this deep.
const MAX_LAYERS: usize = 8;
/// Of an envelope's value, where it is repeated for each message inside.
const MAX_VALUE_LENGTH: usize = 80;

/// Takes one layer off a message's rows, if they have it.
type Step = fn(&[Row]) -> Option<(Wrapping, Vec<Row>)>;

/// Outermost first: a box can hold a tool call, but a tool call's box is hidden in its string.
const STEPS: [Step; 9] = [
    frame::drawn,
    frame::typed,
    frame::numbered,
    frame::bulleted,
    json::unpacked,
    tags::unwrapped,
    escapes::line_breaks,
    comment::fenced,
    escapes::entities,
];

/// A message as it was before it was copied.
pub struct Cleaned {
    /// A thread, since one paste can hold several messages. It has no margin.
    pub text: String,
    /// For each line of `text`, the line of the pasted message that it began on, counted from 0.
    pub origins: Vec<usize>,
    pub report: PasteReport,
}

/// None if there is nothing to undo, and nothing to doubt.
pub fn clean(message: &Message<'_>) -> Option<Cleaned> {
    let is_read = !message.is_too_large() && !message.envelope.is_prose();
    if !is_read || !(may_have_layers(message) || signs::any_in(message)) {
        return None;
    }
    let (text, margin) = (message.text, message.margin);
    let unquoted = |line: Span| margin.unquoted(line, text).of(text);
    let body = lines(message.body.of(text)).map(|line| unquoted(line.shifted(message.body.start)));
    let mut report = PasteReport::default();
    let mut rows = unwrap(body.zip(0..).map(Row::from).collect(), MAX_LAYERS, &mut report);
    if report.is_empty() {
        return None;
    }
    let envelope = unquoted(Span::new(0, message.body.start)).trim();
    let starts_message = rows.first().is_some_and(|first| is_boundary(&first.text, 0));
    if !message.envelope.pairs().is_empty() {
        rows = rows.iter().flat_map(|row| within(&message.envelope, row)).collect();
    }
    if !envelope.is_empty() && !starts_message {
        rows.insert(0, (envelope, 0).into());
    }
    Some(Cleaned { text: rows::text_of(&rows), origins: rows.iter().map(|row| row.origin).collect(), report })
}

/// A message that is found inside another keeps the outer envelope, so that it cannot forge its sender.
fn within(outer: &Envelope<'_>, row: &Row) -> Vec<Row> {
    if !is_boundary(&row.text, 0) {
        return vec![row.clone()];
    }
    let (inner, rest) = Envelope::read(&row.text, Margin::default());
    let kept = outer.pairs().iter().filter(|(key, _)| ["from", "to", "at"].contains(key)).take(3);
    let kept: Vec<_> = kept.map(|&(key, value)| (key, cut(value, MAX_VALUE_LENGTH))).collect();
    let renamed = |key: &str| {
        if kept.iter().any(|(own, _)| *own == key) { format!("quoted-{key}") } else { key.to_owned() }
    };
    let quoted: Vec<_> = inner.pairs().iter().map(|&(key, value)| (renamed(key), value)).collect();
    let pairs = kept
        .iter()
        .map(|(key, value)| (*key, &**value))
        .chain(quoted.iter().map(|(key, value)| (&**key, *value)));
    let rest = Some(rest.of(&row.text)).filter(|rest| !rest.trim().is_empty());
    [row.with(&Envelope::line(pairs))].into_iter().chain(rest.map(|rest| row.with_content(rest))).collect()
}

/// A quick test, since every message of every keystroke comes here. `false` is certain.
fn may_have_layers(message: &Message<'_>) -> bool {
    let is_odd = |line: &crate::message::Line| {
        let mut start = line.span.of(message.text).chars();
        match (line.kind, start.next()) {
            (LineKind::Code, _) => true,
            (LineKind::Headline, Some('#')) => start.next() == Some(' '),
            (LineKind::Headline, Some(first)) => !first.is_alphabetic(),
            (_, first) => first.is_some_and(|c| matches!(c, '|' | '<' | '\u{2300}'..='\u{27ff}')),
        }
    };
    memchr::memchr2(b'\\', b'&', message.body.bytes(message.text)).is_some()
        || message.lines.iter().any(is_odd)
}

fn unwrap(rows: Vec<Row>, layers: usize, report: &mut PasteReport) -> Vec<Row> {
    let rows = rows::tidied(rows);
    let peeled = STEPS.iter().filter(|_| layers > 0 && !rows.is_empty()).find_map(|step| step(&rows));
    let Some((wrapping, inner)) = peeled else { return wraps::joined(rows, report) };
    report.add(wrapping);
    let inner = rows::tidied(inner);
    let indent = inner.first().map_or(0, |first| indent_width(&first.text));
    let mut cleaned = Vec::new();
    for message in inner.chunk_by(|_, next| !is_boundary(&next.text, indent)) {
        let (envelope, body) = message.split_at(usize::from(is_boundary(&message[0].text, indent)));
        let is_prose = |row: &Row| Envelope::read(row.text.trim_start(), Margin::default()).0.is_prose();
        cleaned.extend(envelope.iter().map(|row| row.with(row.text.trim_start())));
        cleaned.extend(match envelope.iter().any(is_prose) {
            true => body.to_vec(),
            false => unwrap(body.to_vec(), layers - 1, report),
        });
    }
    cleaned
}
