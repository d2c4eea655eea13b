//! A phrase as something to do or as something done, where it is certain to name an act.

use super::arrows::Arrow;
use super::rewrite::{Mood, Rewrite};
use super::words::edit;
use super::writer::Writer;
use crate::dictionary::Expander;
use crate::model::{Atom, AtomKind, Opening, Phrase};
use crate::vocabulary::{Tense, Usage, WordClass, inflect};

/// How sure it must be that a phrase's first word is a verb.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Evidence {
    /// After `WILL`, any plain word is taken for one.
    Position,
    /// After `DO`, any word that can be a verb is one.
    Possible,
    /// It is more often a verb than a noun.
    Likely,
    /// After `NO`, `GO` and `HOLD`, nouns are as common as verbs.
    Certain,
}

impl Writer<'_> {
    /// "rebase on main", "run `make`" or "follow rule R.sync", in the given tense. None if it may be a thing.
    pub(super) fn action(&self, phrase: Phrase, evidence: Evidence, tense: Tense) -> Option<String> {
        let atoms = self.model.atoms(phrase);
        let mut rewrite = Rewrite::new(&atoms);
        match self.model.opening(&atoms) {
            Opening::Verb { at, usage, is_certain } => {
                let is_enough = match evidence {
                    Evidence::Position => true,
                    Evidence::Possible => tense == Tense::Base || !self.model.is_compound(&atoms, at),
                    Evidence::Likely => usage > Usage::OftenNoun,
                    Evidence::Certain => false,
                };
                (is_certain || is_enough).then_some(())?;
                self.inflect_verbs(&mut rewrite, at, tense);
            }
            Opening::Command(at) => {
                rewrite.insert(at, &inflect("run", tense));
                self.write_command(&mut rewrite, at);
            }
            Opening::Rule(at) => rewrite.insert(at, &inflect("follow", tense)),
            Opening::Negation(_) if tense == Tense::Base && evidence != Evidence::Certain => {}
            Opening::Past if tense == Tense::Past && !self.is_participle(&atoms) => {}
            Opening::Thing if self.is_edit(&atoms) => {
                rewrite.insert(0, &inflect("change", tense));
                for (index, (old, new)) in atoms
                    .iter()
                    .enumerate()
                    .filter_map(|(index, atom)| Some((index, self.model.edit_in(atom)?)))
                {
                    rewrite.replace(
                        index,
                        if index == 0 { format!("«{old}» to «{new}»") } else { edit(&old, &new) },
                    );
                }
            }
            Opening::Thing | Opening::Clause
                if tense == Tense::Base && self.starts_with_unlisted_verb(&atoms, evidence) => {}
            _ => return None,
        }
        Some(self.render(rewrite, Mood::Action))
    }

    /// Where a command is run, even an alias that is a common word surely means it.
    pub(super) fn write_command(&self, rewrite: &mut Rewrite<'_>, at: usize) {
        if let Some(used) = self
            .model
            .alias_of(&rewrite.atoms[at])
            .filter(|used| !Expander::replaces(self.model.text(), used))
        {
            self.list_notes(&used.definition);
            rewrite.replace(at, self.meaning(used));
        }
    }

    /// The verb at `first`, and each that a comma or "and" joins to it.
    fn inflect_verbs(&self, rewrite: &mut Rewrite<'_>, first: usize, tense: Tense) {
        if tense == Tense::Base {
            return;
        }
        let atoms = rewrite.atoms;
        let joins = |atom: &Atom| {
            !atom.bracketed
                && (atom.is(',')
                    || atom.kind == AtomKind::Plus
                    || matches!(self.model.word(atom), "and" | "then"))
        };
        let is_joined_verb = |index: usize| {
            let is_bare = atoms.get(index + 1).is_none_or(joins);
            let follows_noun = index > first + 2
                && self.model.is_content_word(&atoms[index - 2])
                && self.model.word(&atoms[index]) != "push";
            joins(&atoms[index - 1])
                && matches!(self.model.opening(&atoms[index..atoms.len().min(index + 4)]), Opening::Verb { at: 0, usage, is_certain: true }
                    if usage == Usage::OnlyVerb || (usage == Usage::MostlyVerb && !(is_bare && follows_noun)))
        };
        // After "to", as in "ask Kim to rebase and push", the verbs are somebody else's.
        let end = (first + 1..atoms.len()).find(|&index| {
            self.model.word(&atoms[index - 1]) == "to" && self.model.action_of(&atoms[index]).is_some()
                || self.model.class_of(&atoms[index]) == Some(WordClass::Subordinator)
        });
        for index in [first]
            .into_iter()
            .chain((first + 1..end.unwrap_or(atoms.len())).filter(|&index| is_joined_verb(index)))
        {
            let (written, word) = (self.model.written(atoms[index].span), self.model.word(&atoms[index]));
            if let Some(used) = self.model.alias_of(&atoms[index]) {
                self.list_term(&used.definition, &used.definition.name.written);
            }
            rewrite.replace(index, inflect(word, tense) + &written[word.len()..]);
        }
    }

    /// `written` cannot follow "I", as `wrote` can.
    fn is_participle(&self, atoms: &[Atom]) -> bool {
        let verb = atoms
            .iter()
            .map(|atom| self.model.word(atom))
            .find_map(|word| Some((word, crate::vocabulary::base_form(word)?)));
        verb.is_some_and(|(word, base)| inflect(&base, Tense::Past) != word)
    }

    /// Whether it only says what becomes what: `a.rs:4 «{old>new}»`, `timeout 30 -> 60`.
    fn is_edit(&self, atoms: &[Atom]) -> bool {
        let changes_value =
            |at: usize| matches!(self.arrow(&atoms[..at], &atoms[at + 1..], Mood::Thing), Arrow::FromTo(1..));
        let main =
            &atoms[..atoms.iter().position(|atom| atom.is(',') || atom.is('(')).unwrap_or(atoms.len())];
        let names_place = atoms.first().is_some_and(|first| first.kind != AtomKind::Word)
            || (main.iter().take(4).any(|atom| atom.kind == AtomKind::Quote)
                && !main.iter().any(|atom| atom.is(':')));
        (names_place && atoms.iter().any(|atom| self.model.edit_in(atom).is_some()))
            || main.iter().position(|atom| atom.kind == AtomKind::Arrow).is_some_and(changes_value)
    }

    fn starts_with_unlisted_verb(&self, atoms: &[Atom], evidence: Evidence) -> bool {
        let Some(first) = atoms.first() else { return false };
        let word = self.model.word(first);
        let is_plain = (self.model.is_content_word(first) || word == "have")
            && word.starts_with(char::is_lowercase)
            && !crate::vocabulary::is_plural(word);
        let has_object = atoms.get(1).is_some_and(|next| {
            matches!(self.model.class_of(next), Some(WordClass::Determiner | WordClass::Pronoun))
                || matches!(next.kind, AtomKind::Ref(_))
        });
        is_plain && (evidence == Evidence::Position || (evidence == Evidence::Possible && has_object))
    }
}
