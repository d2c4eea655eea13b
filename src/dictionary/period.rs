//! The dates that lead a rule's text.

use crate::text::{Token, scan};
use jiff::civil::Date;

/// When a rule is in force. Both ends are inclusive.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Period {
    pub from: Option<Date>,
    pub until: Option<Date>,
}

impl Period {
    /// The period at the start of `text`, and the bytes that state only it.
    pub fn parse(text: &str) -> Option<(Self, usize)> {
        let tokens = scan(text);
        let word = |token: &Token| token.span.of(text).to_ascii_lowercase();
        let mut period = Self { from: None, until: None };
        let (mut is_end, mut is_open_ended, mut has_time, mut used) = (false, false, false, 0);
        for (index, token) in tokens.iter().enumerate() {
            match word(token).as_str() {
                "(" | "[" | "valid" | "active" | "effective" | "between" if used == 0 => {}
                "from" | "since" | "starting" => is_open_ended = true,
                "until" | "till" | "to" | "through" | "thru" | "and" | "-" | "–" | "—" | "." | "->" | "→" =>
                {
                    is_end = true;
                }
                // A time belongs to the date before it.
                time if used == index && used > 0 && is_time(time) => has_time = true,
                "utc" | "local" if has_time => {}
                other => match parse_date(other) {
                    Some(date) if is_end && period.until.is_none() => {
                        (period.until, used) = (Some(date), index + 1)
                    }
                    Some(date) if used == 0 => (period.from, used) = (Some(date), index + 1),
                    _ => break,
                },
            }
        }
        if period.until.is_none() && !(is_open_ended && period.from.is_some()) {
            return None;
        }
        // Times, and a bracket that holds more than dates, stay in the text, so that nothing is lost.
        let is_closer = |token: &&Token| [')', ']', ':', ','].iter().any(|&mark| token.is(mark));
        let closers = tokens[used..].iter().take_while(is_closer).count();
        let last = tokens[used + closers - 1];
        Some((period, if last.bracketed || has_time { 0 } else { last.span.end }))
    }

    /// The last day, if that is before `day`.
    pub fn ended_before(&self, day: Date) -> Option<Date> {
        self.until.filter(|&last| last < day)
    }
}

fn is_time(word: &str) -> bool {
    word.trim_end_matches('z').parse::<jiff::civil::Time>().is_ok() && word.contains(':')
}

fn parse_date(word: &str) -> Option<Date> {
    matches!(word.as_bytes(), [_, _, _, _, b'-', _, _, b'-', _, _]).then(|| word.parse().ok())?
}

impl std::fmt::Display for Period {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match (self.from, self.until) {
            (Some(from), Some(until)) => write!(f, "from {from} to {until}"),
            (Some(from), None) => write!(f, "from {from}"),
            (None, Some(until)) => write!(f, "until {until}"),
            (None, None) => write!(f, "always"),
        }
    }
}
