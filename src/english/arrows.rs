//! The words for `->`, which is a change of value or a consequence.

use super::rewrite::{Mood, Rewrite};
use super::segments::Segment;
use super::writer::Writer;
use crate::model::{Atom, AtomKind};
use crate::vocabulary::{Tense, Usage, WordClass, base_form, is_change, is_plural, is_setting, is_unit};
use std::mem::discriminant;

/// A longer cause or result may be a clause, and is set off by a comma.
const MAX_CAUSE: usize = 4;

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
                        let is_bare = left_segment.mood == Mood::Statement
                            && !left_segment.follows_item
                            && self.is_subject(&atoms[left_segment.range.start..start])
                            && self.model.class_of(&atoms[start - 1]).is_none()
                            && !atoms[start].bracketed;
                        let verb = match (
                            is_bare,
                            self.is_plural_subject(&atoms[left_segment.range.start..start]),
                        ) {
                            (false, _) => "",
                            (true, false) => "goes ",
                            (true, true) => "go ",
                        };
                        rewrite.insert(start, &format!("{verb}from"));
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
                Arrow::Becomes
                    if left.len() > 1
                        && left.last().is_some_and(|old| old.kind == AtomKind::Word)
                        && left_segment.mood != Mood::Action =>
                {
                    rewrite.insert(left_segment.range.end - 1, "from");
                    "to"
                }
                Arrow::LeadsTo if self.is_assignment(left, right) => "goes to",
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
                || [old, new].iter().all(|atom| {
                    is_setting(self.model.word(atom)) || self.model.class_of(atom) == Some(WordClass::State)
                })
        };
        // In `backport for #3 -> #5`, the arrow starts at the deed and not at its object.
        let ends_in_object = matches!(left, [_, .., before, last] if matches!(last.kind, AtomKind::Ref(_)) && self.model.class_of(before) == Some(WordClass::Preposition));
        match self.old_value(left, right) {
            Some(start) if !(changes && start == 1) => Arrow::FromTo(start),
            _ if changes && !self.model.has_finite_verb(right) => Arrow::To,
            _ if ends_in_object => Arrow::LeadsTo,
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

    /// `#7 -> 2.9` and `#7 -> @Kim` say where a piece of work belongs.
    fn is_assignment(&self, left: &[Atom], right: &[Atom]) -> bool {
        let is_target = |atom: &Atom| {
            let word = self.model.written(atom.span);
            matches!(atom.kind, AtomKind::Actor(_))
                || (word.contains('.')
                    && word.trim_start_matches('v').starts_with(|c: char| c.is_ascii_digit()))
                || matches!(word, "release" | "milestone" | "backlog" | "next")
        };
        matches!(left, [only] if matches!(only.kind, AtomKind::Ref(_)))
            && right.len() <= 2
            && right.first().is_some_and(is_target)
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
        let has_verb = is_chained
            || mood == Mood::Action
            || left.len() > MAX_CAUSE
            || self.model.is_clause(left)
            || self.model.has_finite_verb(left)
            || matches!(left, [subject, verb, _, ..] if subject.is_identifier() && is_plural(self.model.word(verb)));
        let is_uncertain = left
            .iter()
            .any(|atom| matches!(self.model.word(atom), "may" | "might" | "could" | "would" | "can"));
        let first = right.first().and_then(|first| self.model.action_of(first));
        let acts = first.is_some_and(|found| found.tense == Tense::Present)
            && self.model.is_finite(&right[0], right.get(1));
        let orders = first.is_some_and(|found| found.tense == Tense::Base && found.usage > Usage::OftenNoun)
            && right.len() > 1;
        let is_participle = first.is_some_and(|found| found.tense == Tense::Past)
            && right.get(1).is_none_or(|next| self.model.class_of(next).is_some());
        match (has_verb, self.model.is_clause(right)) {
            (false, _) if acts => "",
            (true, _) if acts => {
                if is_uncertain {
                    ", in which case it"
                } else {
                    ", so it"
                }
            }
            (false, _) if is_participle => self.copula(left),
            _ if orders => ", so",
            (true, true) if is_uncertain => ", in which case",
            (true, true) => ", so",
            (false, true) if left.iter().any(|atom| self.model.word(atom) == "no") => ", so",
            (false, true) => "means",
            (_, false)
                if right.len() > MAX_CAUSE
                    || right
                        .iter()
                        .skip(1)
                        .any(|atom| is_plural(self.model.word(atom)) && right.last() != Some(atom)) =>
            {
                if is_uncertain {
                    ", with this possible result:"
                } else {
                    ", with this result:"
                }
            }
            (true, false) if is_uncertain => ", which would lead to",
            (true, false) => ", which leads to",
            (false, false) if self.is_plural_subject(left) => "lead to",
            (false, false) => "leads to",
        }
    }
}
