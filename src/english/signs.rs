//! The words for comparisons, `=`, `+` and `~`.

use super::rewrite::{Mood, Rewrite};
use super::segments::Segment;
use super::subjects::MAX_SUBJECT;
use super::writer::Writer;
use crate::model::{ActKind, Atom, AtomKind, Comparison};
use crate::text::is_digits;
use crate::vocabulary::{CHECK_RESULTS, WordClass, base_form, is_change, is_plural};
use std::ops::Range;

impl Writer<'_> {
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
                    let Some(words) = self.pair(rewrite, segment, index, sets, has_verb) else { continue };
                    words.to_owned()
                }
                AtomKind::Equals if sets && segment.mood == Mood::Action => "to".to_owned(),
                AtomKind::Equals if segment.mood == Mood::Action => "equal to".to_owned(),
                // A number is a value, and never a meaning.
                AtomKind::Equals if !has_verb && next.is_some_and(|next| next.kind == AtomKind::Number) => {
                    has_verb = true;
                    copula().to_owned()
                }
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
                // `ck.ui:fail` reads as it would after `ci=`.
                AtomKind::Punct(':')
                    if left
                        .last()
                        .is_some_and(|name| matches!(name.kind, AtomKind::Quote | AtomKind::Alias(_))) =>
                {
                    let result = next.and_then(|next| {
                        CHECK_RESULTS.iter().find(|(result, _)| *result == self.model.word(next))
                    });
                    let Some((_, reading)) = result else { continue };
                    rewrite.replace(start + index + 1, *reading);
                    String::new()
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

    /// The word for the `=` of `key=value`, at `index` of the segment. None if the pair stays as it is.
    fn pair(
        &self,
        rewrite: &mut Rewrite<'_>,
        segment: &Segment,
        index: usize,
        sets: bool,
        has_verb: bool,
    ) -> Option<&'static str> {
        let atoms = &rewrite.atoms[segment.range.clone()];
        let (key, name) = (&atoms[index - 1], self.model.written(atoms[index - 1].span));
        let is_measured = atoms.get(index + 1).is_some_and(|value| value.kind == AtomKind::Number)
            && atoms
                .get(index + 2)
                .is_some_and(|unit| self.model.is_content_word(unit) && !self.model.is_finite(unit, None));
        let is_word = name.starts_with(char::is_lowercase)
            && !name.contains(|c: char| c.is_uppercase() || c == '_' || c == '.');
        match key.kind {
            _ if !self.defining.is_empty() || (index > 1 && atoms[index - 2].meets(key)) => return None,
            _ if name == "by" => return Some(""),
            // `me=parser, you=docs` shares work out.
            _ if matches!(name, "me" | "you") || matches!(key.kind, AtomKind::Actor(_)) => {
                rewrite.insert(segment.range.start + index - 1, "for");
                return Some(":");
            }
            _ if sets && segment.mood == Mood::Action && (is_word || is_measured) => return Some("to"),
            AtomKind::Code | AtomKind::Quote | AtomKind::Ref(_) | AtomKind::Alias(_) => {
                return Some(":");
            }
            _ if is_word
                && !has_verb
                && !(is_measured && is_plural(self.model.word(&atoms[index + 2])))
                && (index == 1 || self.is_subject(&atoms[index.saturating_sub(MAX_SUBJECT)..index])) =>
            {
                return Some(self.copula(&atoms[index - 1..index]));
            }
            _ if is_measured
                || atoms.get(index + 1).is_some_and(|value| {
                    matches!(value.kind, AtomKind::Ref(_) | AtomKind::Alias(_) | AtomKind::Actor(_))
                }) =>
            {
                return Some(":");
            }
            _ => self.keep_as_code(rewrite, segment.range.start + index - 1..segment.range.end),
        }
        None
    }

    /// Puts "and" before the last of several files, commands or pull requests. In a prohibition it is "or".
    pub(super) fn close_lists(&self, rewrite: &mut Rewrite<'_>) {
        let atoms = rewrite.atoms;
        let kind = |atom: &Atom| match atom.kind {
            AtomKind::Code => Some(0),
            AtomKind::Ref(_) => Some(1),
            _ if self.is_description(atom) => Some(2),
            _ => self.is_file(atom).then_some(3),
        };
        for comma in (1..atoms.len().saturating_sub(1))
            .filter(|&index| atoms[index].is(',') && !atoms[index].bracketed)
        {
            let is_last = atoms.get(comma + 2).is_none_or(|after| {
                after.is('.')
                    || after.is('?')
                    || matches!(
                        self.model.class_of(after),
                        Some(WordClass::Preposition | WordClass::Subordinator)
                    )
            });
            if is_last
                && kind(&atoms[comma - 1]).is_some()
                && kind(&atoms[comma - 1]) == kind(&atoms[comma + 1])
            {
                let act = self
                    .model
                    .act_at(atoms[comma].span.start)
                    .filter(|act| act.text.contains(atoms[comma].span.start));
                match act.map(|act| &act.kind) {
                    Some(ActKind::Prohibit(_) | ActKind::Abstain(_)) => rewrite.spell(comma, "or"),
                    Some(
                        ActKind::Request(_)
                        | ActKind::Promise(_)
                        | ActKind::Done(_)
                        | ActKind::Hold { .. }
                        | ActKind::Go(_),
                    ) => rewrite.spell(comma, "and"),
                    _ => {}
                }
            }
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
            && key.kind != AtomKind::Number
            && rest.first().is_none_or(|next| {
                !value.meets(next) || matches!(next.kind, AtomKind::Punct('.' | '?' | ',' | ')'))
            })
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
