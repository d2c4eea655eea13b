//! The words for arrows, comparisons, `=`, `+` and `~`.

use super::rewrite::{Mood, Rewrite};
use super::segments::Segment;
use super::writer::Writer;
use crate::model::{Atom, AtomKind, Comparison};
use crate::text::is_digits;
use crate::vocabulary::{Tense, Usage, WordClass, base_form, is_change, is_unit};
use std::mem::discriminant;
use std::ops::Range;

/// What an arrow says.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Arrow {
    /// A change of value, with the index in its left side at which the old value starts.
    FromTo(usize),
    /// After a verb such as "rename".
    To,
    Becomes,
    LeadsTo,
}

impl Writer<'_> {
    pub(super) fn link_arrows(&self, rewrite: &mut Rewrite<'_>, segments: &[Segment]) {
        let (atoms, mut previous) = (rewrite.atoms, None);
        for (number, pair) in segments.windows(2).enumerate() {
            let index = pair[0].range.end;
            if atoms[index].kind != AtomKind::Arrow {
                previous = None;
                continue;
            }
            // An aside may stand between the left side and the arrow.
            let outer = segments[..=number].iter().rev().take(6).find(|found| {
                atoms[found.range.clone()]
                    .first()
                    .is_some_and(|first| first.bracketed == atoms[index].bracketed)
            });
            let left_segment = outer.filter(|_| index > 0 && atoms[index - 1].is(')')).unwrap_or(&pair[0]);
            let (left, right) = (&atoms[left_segment.range.clone()], &atoms[pair[1].range.clone()]);
            let is_tight = index > 0
                && atoms[index - 1].meets(&atoms[index])
                && right.first().is_some_and(|next| atoms[index].meets(next));
            let arrow = self.arrow(left, right, left_segment.mood);
            let words = match arrow {
                Arrow::FromTo(_) if matches!(previous, Some(Arrow::FromTo(_))) => "to",
                Arrow::FromTo(start) => {
                    let has_from = start > 0 && self.model.word(&left[start - 1]) == "from";
                    let start = left_segment.range.start + start;
                    if start > 0 && atoms[start - 1].kind == AtomKind::Equals {
                        rewrite.spell(start - 1, "from");
                    } else if !has_from {
                        rewrite.insert(start, "from");
                    }
                    "to"
                }
                // `node->next` is code.
                _ if is_tight && arrow != Arrow::To => continue,
                Arrow::To if left.iter().any(|atom| matches!(self.model.word(atom), "replace" | "swap")) => {
                    "with"
                }
                Arrow::To => "to",
                _ if left.is_empty() && number == 0 => "so",
                Arrow::Becomes if self.is_plural_subject(left) => "become",
                Arrow::Becomes => "becomes",
                Arrow::LeadsTo => self.consequence(left, right, left_segment.mood, previous.is_some()),
            };
            rewrite.spell(index, words);
            previous = Some(arrow);
        }
    }

    pub(super) fn arrow(&self, left: &[Atom], right: &[Atom], mood: Mood) -> Arrow {
        let changes = left.iter().enumerate().any(|(index, atom)| {
            let word = self.model.word(atom);
            let is_verb = index + 1 < left.len()
                && (mood == Mood::Action
                    || self
                        .model
                        .action_of(atom)
                        .is_some_and(|found| found.tense != Tense::Base || index == 0));
            is_verb
                && base_form(word)
                    .is_some_and(|base| is_change(&base) || matches!(&*base, "replace" | "swap"))
        });
        let is_alike = |(old, new): (&Atom, &Atom)| {
            let is_file = |atom: &Atom| matches!(atom.kind, AtomKind::Path | AtomKind::Alias(_));
            (discriminant(&old.kind) == discriminant(&new.kind) && (old.is_identifier() || old.is_fact()))
                || (is_file(old) && is_file(new))
        };
        match self.old_value(left, right) {
            Some(start) if !(changes && start == 1) => Arrow::FromTo(start),
            _ if changes && !self.model.has_finite_verb(right) => Arrow::To,
            _ if left.last().zip(right.first()).is_some_and(is_alike)
                && !self.model.has_finite_verb(right)
                && !self.model.has_finite_verb(left) =>
            {
                Arrow::Becomes
            }
            _ if mood == Mood::Action && right.len() == 1 && self.model.action_of(&right[0]).is_none() => {
                Arrow::Becomes
            }
            _ => Arrow::LeadsTo,
        }
    }

    /// Where the value at the end of `left` starts, if `right` starts with another of the same quantity.
    fn old_value(&self, left: &[Atom], right: &[Atom]) -> Option<usize> {
        let is_value = |atom: &Atom| {
            matches!(atom.kind, AtomKind::Number | AtomKind::Time | AtomKind::Times)
                || self
                    .model
                    .written(atom.span)
                    .strip_prefix('v')
                    .is_some_and(|rest| rest.starts_with(|c: char| c.is_ascii_digit()))
        };
        let right = right
            .strip_prefix(right.first().filter(|first| first.kind == AtomKind::About).copied().as_slice())?;
        let new = right.first().filter(|first| is_value(first))?;
        let at = left.iter().rposition(is_value).filter(|at| left.len() - at <= 2)?;
        let unit = |atom: Option<&Atom>| {
            atom.filter(|atom| self.model.class_of(atom).is_none()).map(|atom| self.model.written(atom.span))
        };
        let is_status_code = |atom: &Atom| {
            matches!(self.model.written(atom.span).as_bytes(), [b'4' | b'5', b'0'..=b'2', b'0'..=b'9'])
        };
        let is_same_quantity = match (unit(left.get(at + 1)), unit(right.get(1))) {
            (Some(old), Some(new)) => {
                old.trim_end_matches('s') == new.trim_end_matches('s') || (is_unit(old) && is_unit(new))
            }
            (Some(_), None) => !is_status_code(new),
            (None, _) => at + 1 == left.len(),
        };
        is_same_quantity.then(|| at - usize::from(at > 0 && left[at - 1].kind == AtomKind::About))
    }

    fn consequence(&self, left: &[Atom], right: &[Atom], mood: Mood, is_chained: bool) -> &'static str {
        let first = right.first().and_then(|first| self.model.action_of(first));
        let has_verb = is_chained
            || mood == Mood::Action
            || self.model.is_clause(left)
            || self.model.has_finite_verb(left);
        match first {
            Some(found) if found.tense == Tense::Present && self.model.is_finite(&right[0], right.get(1)) => {
                if has_verb {
                    ", which"
                } else {
                    ""
                }
            }
            Some(found)
                if found.tense == Tense::Base && found.usage > Usage::OftenNoun && right.len() > 1 =>
            {
                ", so"
            }
            Some(found)
                if found.tense == Tense::Past
                    && !has_verb
                    && right.get(1).is_none_or(|next| self.model.class_of(next).is_some()) =>
            {
                self.copula(left)
            }
            _ if self.model.is_clause(right) => {
                if has_verb || left.iter().any(|atom| self.model.word(atom) == "no") {
                    ", so"
                } else {
                    "means"
                }
            }
            _ if has_verb => ", which leads to",
            _ if self.is_plural_subject(left) => "lead to",
            _ => "leads to",
        }
    }

    pub(super) fn spell_signs(&self, rewrite: &mut Rewrite<'_>, segment: &Segment) {
        let (atoms, start) = (&rewrite.atoms[segment.range.clone()], segment.range.start);
        let mut has_verb = segment.mood == Mood::Action || self.model.has_finite_verb(atoms);
        let sets = atoms
            .first()
            .is_some_and(|first| base_form(self.model.word(first)).is_some_and(|base| is_change(&base)));
        for (index, atom) in atoms.iter().enumerate() {
            let (left, next) = (&atoms[index.saturating_sub(8)..index], atoms.get(index + 1));
            let copula = || self.copula(left);
            let words = match atom.kind {
                AtomKind::About => "about".to_owned(),
                AtomKind::Plus
                    if next
                        .zip(left.last())
                        .is_some_and(|(a, b)| a.kind == AtomKind::Number && b.kind == AtomKind::Number) =>
                {
                    "plus".to_owned()
                }
                AtomKind::Plus
                    if atoms[index + 1..].iter().take(12).any(|later| later.kind == AtomKind::Plus) =>
                {
                    ",".to_owned()
                }
                AtomKind::Plus => "and".to_owned(),
                AtomKind::Compare(comparison) => {
                    let Some(words) = self.comparison(comparison, left.last(), next) else { continue };
                    let needs_verb = segment.mood == Mood::Condition
                        && !left.is_empty()
                        && self.model.class_of(&atoms[index - 1]) != Some(WordClass::Preposition);
                    if needs_verb && !has_verb { format!("{} {words}", copula()) } else { words.to_owned() }
                }
                AtomKind::Equals if next.is_none() || left.is_empty() => continue,
                AtomKind::Equals if left[left.len() - 1].meets(atom) => {
                    let key = self.model.written(left[left.len() - 1].span);
                    let is_plain_key = key.starts_with(char::is_lowercase)
                        && key.bytes().all(|byte| byte.is_ascii_lowercase() || byte.is_ascii_digit());
                    match index {
                        _ if !self.defining.is_empty()
                            || (index > 1 && atoms[index - 2].meets(&atoms[index - 1])) =>
                        {
                            continue;
                        }
                        _ if !is_plain_key => {
                            self.keep_as_code(rewrite, start + index - 1..segment.range.end);
                            continue;
                        }
                        _ if key == "by" => String::new(),
                        _ if sets && segment.mood == Mood::Action => "to".to_owned(),
                        1 if !sets => copula().to_owned(),
                        _ => "set to".to_owned(),
                    }
                }
                AtomKind::Equals if sets && segment.mood == Mood::Action => "to".to_owned(),
                AtomKind::Equals if segment.mood == Mood::Action => "equal to".to_owned(),
                AtomKind::Equals if has_verb => ", which means".to_owned(),
                AtomKind::Equals => {
                    has_verb = true;
                    let compares = atoms.len() == 3
                        && self.is_plural_subject(left)
                        && self.is_plural_subject(&atoms[2..]);
                    if compares {
                        "equal"
                    } else if self.is_subject(left) || left.len() == 1 {
                        copula()
                    } else {
                        "means"
                    }
                    .to_owned()
                }
                AtomKind::Number => {
                    let counts = next.is_some_and(|next| {
                        matches!(
                            self.model.word(next),
                            "pass" | "passed" | "fail" | "failed" | "ok" | "green" | "runs" | "tests"
                        )
                    });
                    if let Some((part, all)) = self
                        .model
                        .written(atom.span)
                        .split_once('/')
                        .filter(|(part, all)| counts && is_digits(part) && is_digits(all))
                    {
                        rewrite.replace(start + index, format!("{part} of {all}"));
                    }
                    continue;
                }
                _ => continue,
            };
            rewrite.spell(start + index, words);
        }
    }

    /// A setting such as `maxAge=3` or `TZ=UTC`, which starts `range`.
    fn keep_as_code(&self, rewrite: &mut Rewrite<'_>, range: Range<usize>) {
        let atoms = &rewrite.atoms[range.clone()];
        if let [key, _, value, rest @ ..] = atoms
            && [key, value]
                .iter()
                .all(|atom| matches!(atom.kind, AtomKind::Word | AtomKind::Number | AtomKind::Path))
            && atoms[1].meets(value)
            && rest.first().is_none_or(|next| !value.meets(next) || next.is('.') || next.is('?'))
        {
            rewrite.replace_all(
                range.start..range.start + 3,
                format!("`{}`", self.model.written(key.span.to(value.span))),
            );
        }
    }

    /// None for a path through a menu, such as `File > Save`.
    fn comparison(
        &self,
        comparison: Comparison,
        left: Option<&Atom>,
        right: Option<&Atom>,
    ) -> Option<&'static str> {
        let is_ref = |atom: Option<&Atom>| atom.is_some_and(|atom| matches!(atom.kind, AtomKind::Ref(_)));
        let is_label = right.is_none_or(|atom| {
            atom.kind == AtomKind::Quote || self.model.word(atom).starts_with(char::is_uppercase)
        });
        let is_amount = right.is_some_and(|atom| {
            matches!(atom.kind, AtomKind::Number | AtomKind::About | AtomKind::Times | AtomKind::Punct(_))
        });
        Some(match comparison {
            Comparison::Greater if is_ref(left) || is_ref(right) => "before",
            Comparison::Greater if is_label => return None,
            Comparison::Greater if is_amount => "over",
            Comparison::Greater => "greater than",
            Comparison::Less if is_amount => "under",
            Comparison::Less => "less than",
            Comparison::AtLeast => "at least",
            Comparison::AtMost => "at most",
            Comparison::Unequal => "different from",
        })
    }
}
