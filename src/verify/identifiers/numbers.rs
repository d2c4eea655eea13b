//! Numbers by their values, however they are grouped, scaled or measured.

use super::{Fate, pattern};
use crate::text::{Span, is_digits};
use crate::vocabulary::{Sense, amounts, look_up};
use rustc_hash::FxHashSet;

/// Seconds in a minute, an hour and a day, for a unit in a language that the lexicon lacks.
const FOREIGN_UNITS: [f64; 3] = [60.0, 3600.0, 86400.0];

/// Runs of digits, with their decimal points and thousands separators as English writes them.
pub fn numbers_in(text: &str) -> impl Iterator<Item = Span> {
    let number = pattern!(r"([0-9]{1,3}(?:[,_][0-9]{3})+(?:\.[0-9]+)?)(?:[^0-9]|$)|[0-9]+(?:\.[0-9]+)*");
    let spans = number.captures_iter(text).filter_map(|found| found.get(1).or(found.get(0)));
    spans.map(|found| Span::new(found.start(), found.end()))
}

/// What two spellings of one value share: `1,088` is `1088`, `09` is `9` and `1.50` is `1.5`.
pub fn value_of(number: &str) -> String {
    let plain = number.replace([',', '_'], "");
    match plain.parse::<f64>() {
        Ok(value) if plain.len() < 15 => key(value),
        _ => plain,
    }
}

/// Rounded, so that `0.1 * 3` is `0.3`.
fn key(value: f64) -> String {
    format!("{value:.9}").trim_end_matches('0').trim_end_matches('.').to_owned()
}

/// Its digits, whatever its scale.
fn significant(number: &str) -> String {
    number.replace(|c: char| !c.is_ascii_digit(), "").trim_matches('0').to_owned()
}

/// What the unit or scale that `text` starts with may multiply by.
fn factors(text: &str) -> &'static [f64] {
    let rest = text.strip_prefix([' ', '\u{a0}', '-']).unwrap_or(text);
    amounts(&rest.split(|c: char| !c.is_alphabetic() && c != '%').next().unwrap_or("").to_lowercase())
}

fn scaled(value: &str, factors: &[f64]) -> Vec<String> {
    let value = value.parse::<f64>().ok();
    value.into_iter().flat_map(|value| factors.iter().map(move |factor| key(value * factor))).collect()
}

/// The values that a number may have. Other languages than English swap the comma and the point.
fn readings(number: &str, is_foreign: bool) -> Vec<String> {
    let ungrouped = number.replace(['\'', '’', ' ', '\u{a0}', '\u{202f}'], "");
    let mut readings = vec![value_of(&ungrouped)];
    let has_decimal_comma = ungrouped.rsplit_once(',').is_some_and(|(_, last)| last.len() < 3);
    if is_foreign || has_decimal_comma {
        readings.push(value_of(&ungrouped.replace('.', "").replace(',', ".")));
    }
    readings
}

/// The numbers of one text.
#[derive(Default)]
pub struct Numbers {
    /// As written.
    written: FxHashSet<String>,
    /// Those without a unit.
    bare: FxHashSet<String>,
    /// In seconds, bytes or ones.
    measured: FxHashSet<String>,
    has_date: bool,
}

/// The numbers of a draft that its source lacks, any of which may be a conversion.
#[derive(Default)]
pub struct Novel {
    digits: FxHashSet<String>,
    units: Vec<&'static [f64]>,
}

impl Numbers {
    pub fn of(text: &str) -> Self {
        let mut numbers =
            Self { has_date: pattern!(r"\b[01][0-9]-[0-3][0-9]\b").is_match(text), ..Self::default() };
        for span in numbers_in(text) {
            let (value, factors) = (value_of(span.of(text)), factors(&text[span.end..]));
            numbers.measured.extend(scaled(&value, factors));
            if factors.is_empty() {
                numbers.bare.insert(value.clone());
            }
            numbers.written.insert(value);
        }
        // 15:30 keeps the "3.30" of "3.30 pm", and "1530".
        for time in pattern!("([0-2]?[0-9]):([0-5][0-9])").captures_iter(text) {
            let hour = time[1].parse::<u32>().unwrap_or(0);
            for hour in [hour, (hour + 11) % 12 + 1] {
                let forms =
                    [format!("{hour}"), format!("{hour}.{}", &time[2]), format!("{hour}{}", &time[2])];
                numbers.written.extend(forms.map(|form| value_of(&form)));
            }
        }
        // "Hourly", "a dozen" and the `min` of `req/min` are amounts by themselves.
        for word in pattern!("(?:^|[^0-9 ] +|/)([A-Za-z]{3,})").captures_iter(&text.replace(' ', "  ")) {
            numbers.measured.extend(scaled("1", amounts(&word[1].to_lowercase())));
        }
        numbers
    }

    pub fn has(&self, number: &str) -> bool {
        self.written.contains(&value_of(number))
    }

    pub fn novel_in(&self, draft: &str) -> Novel {
        let mut novel = Novel::default();
        for span in numbers_in(draft).filter(|span| !self.has(span.of(draft))) {
            novel.digits.insert(significant(span.of(draft)));
            let unit = factors(&draft[span.end..]);
            if !unit.is_empty() && !novel.units.contains(&unit) {
                novel.units.push(unit);
            }
        }
        novel
    }

    /// What this draft has done with the number or date at `span` of `source`.
    pub fn fate(&self, novel: &Novel, source: &str, span: Span, is_foreign: bool) -> Fate {
        let (number, unit) = (span.of(source), factors(&source[span.end..]));
        let readings = readings(number, is_foreign);
        if readings.iter().any(|value| self.keeps(value, unit, is_foreign))
            || self.keeps_parts(number, is_foreign)
        {
            return Fate::Kept;
        }
        let has_digits = novel.digits.contains(&significant(number));
        let is_dated = is_date(number) || is_beside_month(source, span);
        let is_foreign_date =
            is_foreign && (is_year(number) || number.parse::<u32>().is_ok_and(|day| day <= 31));
        if (is_foreign && has_digits) || ((is_dated || is_foreign_date) && is_year(number) && self.has_date) {
            return Fate::Kept;
        }
        let is_plain = unit.is_empty() && is_digits(number);
        let may_be_converted = (has_digits && !is_plain)
            || (!unit.is_empty() && novel.units.iter().any(|&other| other != unit))
            || (is_foreign && !novel.digits.is_empty());
        let has_other_unit = readings.iter().any(|value| self.written.contains(value));
        // A date may be left out if it is that of the message.
        if may_be_converted || has_other_unit || is_dated || is_foreign_date {
            Fate::Doubtful
        } else {
            Fate::Lost
        }
    }

    fn keeps(&self, value: &str, unit: &[f64], is_foreign: bool) -> bool {
        let is_measured =
            |factors| scaled(value, factors).iter().any(|amount| self.measured.contains(amount));
        if unit.is_empty() || is_foreign {
            let is_converted = is_foreign && (is_measured(unit) || is_measured(&FOREIGN_UNITS));
            return self.written.contains(value) || self.measured.contains(value) || is_converted;
        }
        let is_bare = |amount: &String| self.bare.contains(amount);
        is_measured(unit) || self.bare.contains(value) || scaled(value, unit).iter().any(is_bare)
    }

    /// `12,14` may be a list, and a date is kept by its day and month.
    fn keeps_parts(&self, number: &str, is_foreign: bool) -> bool {
        if is_digits(number) {
            return false;
        }
        let splits_at_points = is_foreign || is_date(number);
        let parts = number.split(|c: char| !c.is_ascii_digit() && (c != '.' || splits_at_points));
        parts.filter(|part| !(is_year(part) && is_date(number))).all(|part| self.has(part))
    }
}

fn is_year(number: &str) -> bool {
    number.len() == 4 && number.starts_with("20")
}

fn is_date(number: &str) -> bool {
    number.contains(['-', '/']) || (number.matches('.').count() == 2 && number.split('.').any(is_year))
}

fn is_beside_month(text: &str, number: Span) -> bool {
    let before = text[..number.start].split_whitespace().rev().take(2);
    let after = text[number.start..].split_whitespace().skip(1).take(2);
    let mut names = before.chain(after).filter(|word| word.starts_with(char::is_uppercase));
    names.any(|name| {
        look_up(&name.trim_end_matches(|c: char| !c.is_alphabetic()).to_lowercase()).has(Sense::Month)
    })
}
