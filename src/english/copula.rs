//! Puts back the "is" or "does" that a telegraphic clause leaves out, where its place is certain.

use super::rewrite::{Mood, Rewrite};
use super::segments::Segment;
use super::writer::Writer;
use crate::model::{Atom, AtomKind};
use crate::vocabulary::{
    Key, READY_RULE, Tense, Usage, WordClass, base_form, is_ordinary, is_passive, is_plural, word_class,
};

/// A longer run of words may hide a verb that no list has.
const MAX_SUBJECT: usize = 6;

impl Writer<'_> {
    pub(super) fn add_verb(&self, rewrite: &mut Rewrite<'_>, segment: &Segment) {
        let (atoms, start) = (&rewrite.atoms[segment.range.clone()], segment.range.start);
        for (index, atom) in atoms.iter().enumerate().skip(1) {
            if self.model.word(atom) == "except" {
                rewrite.replace(start + index, ", except");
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
            let is_undergone = (is_passive(word) || word == "run")
                && (before == "not" || (segment.mood == Mood::Condition && word != "run"));
            let is_place = class == Some(WordClass::Preposition)
                && matches!(before, "still" | "already" | "now")
                && matches!(word, "on" | "in" | "at");
            is_place || (ends_phrase(index) && (is_state || is_undergone || matches!(word, "pass" | "fail")))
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
            _ if segment.mood == Mood::Statement
                && (is_passive(word) || word == "run")
                && !atoms.iter().any(|atom| self.model.word(atom) == "yet") =>
            {
                rewrite
                    .insert(start + own.len(), if self.is_plural_subject(subject) { "were" } else { "was" });
            }
            _ => rewrite.insert(start + own.len(), self.copula(subject)),
        }
    }

    pub(super) fn without_adverbs<'a>(&self, atoms: &'a [Atom]) -> &'a [Atom] {
        let is_adverb = |atom: &&Atom| self.model.class_of(atom) == Some(WordClass::Adverb);
        &atoms[..atoms.len() - atoms.iter().rev().take_while(is_adverb).count()]
    }

    /// Whether the words are a noun phrase, and hold no verb.
    pub(super) fn is_subject(&self, atoms: &[Atom]) -> bool {
        let Some((first, last)) = atoms.first().zip(atoms.last()).filter(|_| atoms.len() <= MAX_SUBJECT)
        else {
            return false;
        };
        let is_verb = |(index, atom): (usize, &Atom)| {
            self.model.action_of(atom).is_some_and(|found| match found.tense {
                Tense::Base => {
                    found.usage == Usage::OnlyVerb
                        || (found.usage == Usage::MostlyVerb && index == 0 && atoms.len() > 1)
                }
                Tense::Present => self.model.is_finite(atom, atoms.get(index + 1)),
                Tense::Past => index > 0 || atoms.len() == 1 || !self.model.is_content_word(&atoms[1]),
                Tense::Gerund => index > 0 && index + 1 < atoms.len(),
            })
        };
        let links = |atom: &Atom| {
            matches!(self.model.class_of(atom), Some(WordClass::Preposition | WordClass::Conjunction))
        };
        let is_open = links(last)
            || (self.model.class_of(last) == Some(WordClass::Determiner)
                && !matches!(self.model.word(last), "both" | "all" | "this" | "either"));
        let breaks = |atom: &Atom| {
            matches!(self.model.class_of(atom), Some(WordClass::Auxiliary | WordClass::Subordinator))
                && !(atoms.len() == 1 && self.model.word(atom) == "that")
                || matches!(atom.kind, AtomKind::Verb(_))
        };
        !links(first) && !is_open && !atoms.iter().any(breaks) && !atoms.iter().enumerate().any(is_verb)
    }

    /// Goes by the last word before any preposition.
    pub(super) fn is_plural_subject(&self, atoms: &[Atom]) -> bool {
        let ends = |atom: &Atom| atom.is('(') || self.model.class_of(atom) == Some(WordClass::Preposition);
        let noun = self.without_adverbs(&atoms[..atoms.iter().position(ends).unwrap_or(atoms.len())]);
        let is_several = |atom: &Atom| {
            atom.is(',')
                || atom.kind == AtomKind::Plus
                || self.model.word(atom) == "and"
                || matches!(atom.kind, AtomKind::Ref(found) if found.count() > 1)
        };
        let refs = noun.iter().filter(|atom| matches!(atom.kind, AtomKind::Ref(_))).count();
        let is_count = matches!(noun, [count] if count.kind == AtomKind::Number && atoms.len() > 1 && self.model.written(count.span) != "1" && self.model.word(&atoms[1]) == "of");
        is_count
            || noun.iter().any(is_several)
            || (refs > 1 && refs == noun.len())
            || noun.last().is_some_and(|last| is_plural(self.head_word(last)))
    }

    /// The word that a verb agrees with. For a description that takes its name's place, that is its own.
    fn head_word<'s>(&'s self, atom: &Atom) -> &'s str {
        match self.model.alias_of(atom).map(|used| &used.definition) {
            Some(definition) if !definition.is_value && !definition.is_ordinary_word() => {
                let words = definition.expansion.split(' ').take(MAX_SUBJECT);
                words
                    .take_while(|word| {
                        word_class(word).is_none_or(|class| class == WordClass::Determiner)
                            && !word.starts_with(['«', '`'])
                    })
                    .last()
                    .unwrap_or("")
            }
            _ => self.model.word(atom),
        }
    }

    pub(super) fn copula(&self, subject: &[Atom]) -> &'static str {
        match subject {
            [only] if self.model.word(only) == "I" => {
                if self.names.sender.is_some() {
                    "is"
                } else {
                    "am"
                }
            }
            [only] if self.model.word(only) == "you" && self.names.recipient.is_some() => "is",
            _ if self.is_plural_subject(subject) => "are",
            _ => "is",
        }
    }
}
