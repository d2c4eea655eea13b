//! Puts back the "is" or "does" that a telegraphic clause leaves out, where its place is certain.

use super::rewrite::{Mood, Rewrite};
use super::segments::Segment;
use super::subjects::MAX_SUBJECT;
use super::writer::Writer;
use crate::model::{Atom, AtomKind};
use crate::vocabulary::{Key, READY_RULE, Tense, Usage, WordClass, base_form, is_ordinary, is_passive};

impl Writer<'_> {
    pub(super) fn add_verb(&self, rewrite: &mut Rewrite<'_>, segment: &Segment) {
        let (atoms, start) = (&rewrite.atoms[segment.range.clone()], segment.range.start);
        for (index, atom) in atoms.iter().enumerate().skip(1) {
            if self.model.word(atom) == "except" {
                let has_colon = rewrite.atoms.get(start + index + 1).is_some_and(|next| next.is(':'));
                rewrite.replace(start + index, if has_colon { ", with this exception" } else { ", except" });
            }
        }
        // A run's id may follow a whole clause.
        let is_source = |atom: &Atom| matches!(atom.kind, AtomKind::Pair { key: Key::Run | Key::Job, .. });
        let atoms = &atoms[..atoms.iter().position(is_source).unwrap_or(atoms.len())];
        let segment = &Segment { range: start..start + atoms.len(), ..segment.clone() };
        if !segment.mood.is_clause()
            || segment.follows_item
            || atoms
                .iter()
                .any(|atom| atom.is_fact() || matches!(atom.kind, AtomKind::Equals | AtomKind::Compare(_)))
        {
            return;
        }
        let is_ready_rule = |atom: &Atom| {
            self.model.alias_of(atom).is_some_and(|used| used.definition.name.key == READY_RULE)
        };
        let is_ref = |atom: &Atom| matches!(atom.kind, AtomKind::Ref(_));
        match atoms {
            [only] if segment.mood == Mood::Condition && matches!(self.model.word(only), "pass" | "fail") => {
                rewrite.replace(
                    start,
                    if self.model.word(only) == "pass" { "that passes" } else { "that fails" },
                );
            }
            [request, next, ..] if is_ref(request) && is_ready_rule(next) => {
                rewrite.insert(start + 1, "meets")
            }
            [request, next, _, ..]
                if is_ref(request)
                    && self.model.word(next) == "no"
                    && self.model.word(&atoms[2]) != "longer" =>
            {
                rewrite.insert(start + 1, "has")
            }
            _ if segment.mood == Mood::Statement && self.write_entry(rewrite, segment) => {}
            _ if self.model.has_finite_verb(atoms) => self.invert(rewrite, segment),
            _ => self.add_copula(rewrite, segment),
        }
    }

    /// `entry 7 in #12` says that #12 writes that entry.
    fn write_entry(&self, rewrite: &mut Rewrite<'_>, segment: &Segment) -> bool {
        let [entry @ .., link, request] = &rewrite.atoms[segment.range.clone()] else { return false };
        let written = entry
            .first()
            .zip(entry.last())
            .map_or("", |(first, last)| self.model.written(first.span.to(last.span)));
        let is_entry = written.split_once(' ').is_some_and(|(word, numbers)| {
            matches!(word, "entry" | "entries") && numbers.split('-').all(crate::text::is_digits)
        });
        let applies = is_entry
            && self.model.word(link) == "in"
            && matches!(request.kind, AtomKind::Ref(found) if found.count() == 1);
        if applies {
            rewrite.replace_all(
                segment.range.clone(),
                format!("{} writes {written}", self.model.written(request.span)),
            );
        }
        applies
    }

    /// `#7 still changes the schema?` as "does #7 still change the schema?"
    fn invert(&self, rewrite: &mut Rewrite<'_>, segment: &Segment) {
        let (atoms, start) = (&rewrite.atoms[segment.range.clone()], segment.range.start);
        let Some(at) =
            (0..atoms.len()).find(|&index| self.model.is_finite(&atoms[index], atoms.get(index + 1)))
        else {
            return;
        };
        let (subject, word) = (self.without_adverbs(&atoms[..at]), self.model.word(&atoms[at]));
        if segment.mood != Mood::Question || !self.is_subject(subject) {
            return;
        }
        match (word, base_form(word)) {
            ("has" | "have", _)
                if atoms.get(at + 1).is_some_and(|next| {
                    self.model.action_of(next).is_none_or(|found| found.tense != Tense::Past)
                }) =>
            {
                rewrite.insert(start, if word == "has" { "does" } else { "do" });
                rewrite.replace(start + at, "have");
            }
            _ if self.model.class_of(&atoms[at]) == Some(WordClass::Auxiliary) => {
                rewrite.insert(start, word);
                rewrite.replace(start + at, "");
            }
            // After a plain noun, the word may be a plural: `staging tests ok?`
            (_, Some(base))
                if subject.last().is_some_and(Atom::is_identifier)
                    || self.model.is_finite(&atoms[at], None) =>
            {
                rewrite.insert(start, "does");
                rewrite.replace(start + at, base);
            }
            _ => {}
        }
    }

    fn add_copula(&self, rewrite: &mut Rewrite<'_>, segment: &Segment) {
        let (atoms, start) = (&rewrite.atoms[segment.range.clone()], segment.range.start);
        let ends_phrase = |index: usize| {
            atoms.get(index + 1).is_none_or(|next| {
                matches!(next.kind, AtomKind::Punct('.' | '?') | AtomKind::Time)
                    || matches!(
                        self.model.class_of(next),
                        Some(
                            WordClass::Preposition
                                | WordClass::Adverb
                                | WordClass::Subordinator
                                | WordClass::Conjunction
                        )
                    )
            })
        };
        let is_predicate = |&index: &usize| {
            let (word, before) = (
                self.model.word(&atoms[index]),
                index.checked_sub(1).map_or("", |before| self.model.word(&atoms[before])),
            );
            let class = self.model.class_of(&atoms[index]);
            let is_state =
                class == Some(WordClass::State) && !(word == "ok" && segment.mood == Mood::Statement);
            let is_undergone = (is_passive(word) || matches!(word, "run" | "open"))
                && (before == "not" || (segment.mood == Mood::Condition && word != "run"));
            let is_place = class == Some(WordClass::Preposition)
                && matches!(before, "still" | "already" | "now")
                && matches!(word, "on" | "in" | "at");
            // `if lag above 60 s`, `if flag off`.
            let is_tested = segment.mood == Mood::Condition
                && match (word, atoms.get(index + 1)) {
                    ("above" | "below" | "over" | "under", Some(amount)) => {
                        // In `if load drops below 5`, the verb is there already.
                        matches!(amount.kind, AtomKind::Number | AtomKind::About)
                            && base_form(before).is_none_or(|base| base == before)
                    }
                    // Not the `off` of "signs off".
                    ("on" | "off" | "up" | "down", None) => {
                        !before.ends_with('s')
                            && self
                                .model
                                .action_of(&atoms[index.saturating_sub(1)])
                                .is_none_or(|found| found.usage == Usage::OftenNoun)
                    }
                    _ => false,
                };
            is_place
                || is_tested
                || (ends_phrase(index) && (is_state || is_undergone || matches!(word, "pass" | "fail")))
        };
        let first = usize::from(segment.subject.is_none());
        let Some(at) = (first..atoms.len().min(MAX_SUBJECT + 3)).find(is_predicate) else { return };
        let (own, word) = (self.without_adverbs(&atoms[..at]), self.model.word(&atoms[at]));
        let subject =
            segment.subject.clone().filter(|_| own.is_empty()).map_or(own, |range| &rewrite.atoms[range]);
        let is_count = |last: &Atom| {
            last.kind == AtomKind::Number && self.model.class_of(&atoms[at]) != Some(WordClass::Preposition)
        };
        let Some(last) = subject.last().filter(|last| self.is_subject(subject) && !is_count(last)) else {
            return;
        };
        // `Kim merged` is not passive.
        let could_act = matches!(last.kind, AtomKind::Actor(_))
            || matches!(self.model.word(last), "I" | "you" | "we" | "they")
            || (last.kind == AtomKind::Word
                && subject.len() == 1
                && (!is_ordinary(self.model.word(last))
                    || (self.model.word(last).len() < 4 && self.model.action_of(last).is_none())));
        match word {
            "pass" | "fail"
                if (last.is_identifier() || self.model.word(last) == "CI")
                    && own.len() == at
                    && !self.is_plural_subject(subject) =>
            {
                rewrite.replace(start + at, if word == "pass" { "passes" } else { "fails" });
            }
            "pass" | "fail" => {}
            _ if could_act && (is_passive(word) || word == "run") => {}
            _ if segment.mood == Mood::Question && segment.subject.is_none() => {
                rewrite.insert(start, self.copula(subject))
            }
            // `entry not deleted` may tell of one event or of how the code behaves, so it gets no tense.
            _ if segment.mood == Mood::Statement
                && (is_passive(word) || word == "run")
                && !atoms.iter().any(|atom| self.model.word(atom) == "yet") => {}
            _ => rewrite.insert(start + own.len(), self.copula(subject)),
        }
    }
}
