//! Whether some words can be the subject of a clause, and which verb agrees with them.

use super::aliases::{SHORT_MEANING, is_plain_name};
use super::writer::Writer;
use crate::model::{Atom, AtomKind};
use crate::text::cut;
use crate::vocabulary::{Tense, Usage, WordClass, is_plural, word_class};

/// A longer run of words may hide a verb that no list has.
pub(super) const MAX_SUBJECT: usize = 6;

impl Writer<'_> {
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
        // What follows "I" is its verb, whether or not a list has it.
        let has_own_subject = matches!(self.model.word(first), "I" | "you" | "we")
            && atoms.get(1).is_some_and(|second| self.model.is_content_word(second));
        !links(first)
            && !has_own_subject
            && !is_open
            && !atoms.iter().any(breaks)
            && !atoms.iter().enumerate().any(is_verb)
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
            Some(definition)
                if !definition.is_value
                    && !definition.is_ordinary_word()
                    && is_plain_name(&cut(&definition.expansion, SHORT_MEANING), true) =>
            {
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
