//! The line that separates messages, and what it says about the next one.

use super::margin::Margin;
use crate::text::{Span, indent_width, is_space, lines, visible};
use jiff::civil::Date;

/// The pair that marks a message as ordinary prose, which is neither parsed nor linted.
pub const PROSE_MARK: (&str, &str) = ("kind", "prose");

const WRAPPER_OPEN: &str = "<cross-session-message";
const WRAPPER_CLOSE: &str = "</cross-session-message>";

/// The `key=value` pairs of a tilde or wrapper line. They are never part of the message.
#[derive(Debug, Default)]
pub struct Envelope<'t> {
    pairs: Vec<(&'t str, &'t str)>,
}

/// Whether `line` ends the message before it. Indented further than the thread, it is content.
pub fn is_boundary(line: &str, thread_indent: usize) -> bool {
    let text = line.trim_start_matches(is_space);
    let opens =
        text.strip_prefix(WRAPPER_OPEN).is_some_and(|rest| rest.starts_with(|c| c == '>' || is_space(c)));
    (text.starts_with("~~~") || opens || text.starts_with(WRAPPER_CLOSE))
        && indent_width(line) <= thread_indent
}

impl<'t> Envelope<'t> {
    /// The envelope that `text` starts with, and the span of the message after it.
    pub fn read(text: &'t str, margin: Margin) -> (Self, Span) {
        let mut envelope = Self::default();
        let first = margin.unquoted(lines(text).next().unwrap_or_default(), text);
        if !is_boundary(first.of(text), margin.indent) {
            return (envelope, Span::whole(text));
        }
        let line = first.of(text).trim_start_matches(is_space);
        let mut end = text.len();
        let rest = if let Some(attributes) = line.strip_prefix(WRAPPER_OPEN) {
            // A one-line message closes its wrapper on the same line.
            end = text.trim_end_matches(is_space).strip_suffix(WRAPPER_CLOSE).map_or(end, str::len);
            let rest = envelope.read_pairs(attributes, Some('>'));
            rest.strip_prefix('>').unwrap_or(rest)
        } else if let Some(rest) = line.strip_prefix(WRAPPER_CLOSE) {
            rest
        } else {
            let rest = envelope.read_pairs(line.trim_start_matches('~'), None);
            // `~~~brevity` is a Markdown fence round the thread.
            if matches!(rest.trim_matches(is_space), "brevity" | "brv" | "text") { "" } else { rest }
        };
        (envelope, Span::new(first.end - rest.len(), end))
    }

    /// The pairs at the start of a tag's attributes, and what follows them.
    pub fn of_attributes(attributes: &'t str) -> (Self, &'t str) {
        let mut envelope = Self::default();
        let rest = envelope.read_pairs(attributes, Some('>'));
        (envelope, rest)
    }

    /// The tilde line that has these pairs.
    pub fn line(pairs: impl IntoIterator<Item = (&'t str, &'t str)>) -> String {
        pairs
            .into_iter()
            .fold("~~~".to_owned(), |line, (key, value)| line + " " + key + "=" + &written(value))
    }

    /// Reads pairs from the start of `text`, and returns what follows them. A space or `stop` ends a bare value.
    fn read_pairs(&mut self, mut text: &'t str, stop: Option<char>) -> &'t str {
        let mut absent = Vec::new();
        loop {
            text = text.trim_start_matches(is_space);
            let rest = text.trim_start_matches(|c: char| c.is_alphanumeric() || c == '-' || c == '_');
            let key = &text[..text.len() - rest.len()];
            let Some(rest) = rest.strip_prefix('=').filter(|_| !key.is_empty()) else { return text };
            let value;
            (value, text) = read_value(rest, stop, &mut absent);
            self.pairs.push((key, value));
        }
    }

    pub fn pairs(&self) -> &[(&'t str, &'t str)] {
        &self.pairs
    }

    pub fn get(&self, key: &str) -> Option<&'t str> {
        self.pairs.iter().find(|(known, _)| *known == key).map(|&(_, value)| value)
    }

    pub fn is_prose(&self) -> bool {
        self.get(PROSE_MARK.0) == Some(PROSE_MARK.1)
    }

    /// The day on which the message was sent.
    pub fn date(&self) -> Option<Date> {
        self.get("at")?.get(..10)?.parse().ok()
    }
}

/// The value at the start of `text`, and what follows it. A list such as `«A»,«B»` is one value, as written.
fn read_value<'t>(text: &'t str, stop: Option<char>, absent: &mut Vec<char>) -> (&'t str, &'t str) {
    let mut read_one = |text: &'t str| {
        quoted(text.trim_start_matches('@'), absent).unwrap_or_else(|| {
            let end = text.find(|c| is_space(c) || Some(c) == stop).unwrap_or(text.len());
            text.split_at(text[..end].find(",«").or(text[..end].find(",@«")).unwrap_or(end))
        })
    };
    let (first, mut rest) = read_one(text);
    if !rest.starts_with(',') {
        return (first, rest);
    }
    while let Some(next) = rest.strip_prefix(',') {
        rest = read_one(next).1;
    }
    text.split_at(text.len() - rest.len())
}

/// A value as an envelope has it. It cannot end early, and so cannot add a pair.
fn written(value: &str) -> String {
    let value = visible(value);
    match value.chars().all(|c| c.is_alphanumeric() || "-_.:/@#+".contains(c)) && !value.is_empty() {
        true => value.into_owned(),
        false if value.contains('"') => format!("«{}»", value.replace('»', "›")),
        false => format!("\"{value}\""),
    }
}

/// What the quote at the start of `text` holds, and what follows it. `absent` keeps the closing marks
/// that the line lacks, so that none is searched for twice.
fn quoted<'t>(text: &'t str, absent: &mut Vec<char>) -> Option<(&'t str, &'t str)> {
    let mut inside = text.chars();
    let closer = match inside.next()? {
        mark @ ('"' | '\'') => mark,
        '«' => '»',
        '“' => '”',
        _ => return None,
    };
    let found = (!absent.contains(&closer)).then(|| inside.as_str().split_once(closer))?;
    absent.extend(found.is_none().then_some(closer));
    found
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_unclosed_quote_is_a_bare_value_and_other_quotes_still_close() {
        let (envelope, _) = Envelope::read("~~~ a=“x b=“y c=«z z» d='w w'", Margin::default());
        assert_eq!(envelope.pairs(), [("a", "“x"), ("b", "“y"), ("c", "z z"), ("d", "w w")]);
    }
}
