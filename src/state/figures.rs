//! The bound in `UNTIL F1 >= 0.81`, and the figures that meet or miss it.

use crate::model::{AtomKind, Model, Word};
use crate::vocabulary::{Sense, amounts};

/// How many times larger or smaller than its bound a figure without a unit can be, and still measure the same.
const SPREAD: f64 = 3.0;

#[derive(Clone, Copy, Debug)]
pub struct Figure {
    /// In seconds, bytes or ones.
    value: f64,
    has_unit: bool,
}

#[derive(Clone, Copy, Debug)]
pub struct Threshold {
    bound: Figure,
    is_minimum: bool,
    is_strict: bool,
}

impl Figure {
    /// The number that `words` start with.
    fn at(model: &Model<'_>, words: &[Word]) -> Option<Self> {
        let written = model.written(words.first().filter(|word| word.atom.kind == AtomKind::Number)?.span());
        let (digits, suffix) =
            written.split_at(written.trim_end_matches(|c: char| !c.is_ascii_digit()).len());
        let next = words.get(1).map_or("", |word| model.written(word.span()));
        let unit = if suffix.is_empty() { next } else { suffix };
        let factor = amounts(&unit.to_lowercase()).first().copied();
        let value = digits.replace(',', "").parse::<f64>().ok()? * factor.unwrap_or(1.0);
        Some(Self { value, has_unit: factor.is_some() && unit != "%" })
    }

    fn measures_same(self, other: Self) -> bool {
        let is_near = self.value <= other.value * SPREAD && other.value <= self.value * SPREAD;
        self.has_unit == other.has_unit && (self.has_unit || is_near)
    }
}

/// The results among `words`: no bound, no aside, and no value that an arrow replaces.
pub fn figures(model: &Model<'_>, words: &[Word]) -> Vec<Figure> {
    let is_result = |&index: &usize| {
        let is_bound = index > 0 && is_comparison(&words[index - 1]);
        let is_replaced = words[index + 1..].iter().take(2).any(|next| next.atom.kind == AtomKind::Arrow);
        !is_bound && !is_replaced && !words[index].atom.bracketed
    };
    let numbers = (0..words.len()).filter(|&index| words[index].atom.kind == AtomKind::Number);
    numbers.filter(is_result).filter_map(|index| Figure::at(model, &words[index..])).collect()
}

fn is_comparison(word: &Word) -> bool {
    word.has(Sense::AtLeast) || word.has(Sense::AtMost)
}

impl Threshold {
    pub fn of(model: &Model<'_>, words: &[Word]) -> Option<Self> {
        let sign = words.iter().position(|word| is_comparison(word) && !word.atom.bracketed)?;
        // "At least" and "no more than" have further words before their number.
        let number = (sign + 1..words.len()).take(3).find(|&at| words[at].atom.kind == AtomKind::Number)?;
        let is_sign = matches!(words[sign].atom.kind, AtomKind::Compare(_));
        Some(Self {
            bound: Figure::at(model, &words[number..])?,
            is_minimum: words[sign].has(Sense::AtLeast),
            is_strict: is_sign && matches!(model.written(words[sign].span()), "<" | ">"),
        })
    }

    /// Whether there is a figure of its kind, and none that misses it.
    pub fn is_met_by(self, figures: impl Iterator<Item = Figure>) -> bool {
        self.verdict(figures) == Some(true)
    }

    /// None if there is no figure of its kind.
    pub fn verdict(self, figures: impl Iterator<Item = Figure>) -> Option<bool> {
        let measures = figures.filter(|figure| figure.measures_same(self.bound));
        measures.map(|figure| self.admits(figure.value)).reduce(|one, other| one && other)
    }

    fn admits(self, value: f64) -> bool {
        if value == self.bound.value {
            return !self.is_strict;
        }
        (value > self.bound.value) == self.is_minimum
    }
}
