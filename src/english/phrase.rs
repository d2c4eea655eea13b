//! Turns a phrase into English: splits it into segments, lets each rule rewrite them, and joins the result.

use super::rewrite::{Mood, Rewrite};
use super::writer::Writer;
use crate::model::{Actor, Atom, AtomKind, Phrase};
use crate::text::{Span, is_space};
use crate::vocabulary::{Tense, WordClass, inflect};

/// Statements inside statements that are spelled out.
const MAX_NESTING: usize = 3;

impl Writer<'_> {
    /// A phrase that states something, without a capital or a full stop.
    pub fn statement(&self, phrase: Phrase) -> String {
        self.phrase(phrase, Mood::Statement)
    }

    pub(super) fn phrase(&self, phrase: Phrase, mood: Mood) -> String {
        let atoms = self.model.atoms(phrase);
        self.nested(&atoms, phrase, mood).unwrap_or_else(|| self.render(Rewrite::new(&atoms), mood))
    }

    /// A phrase that is itself a statement, as in `DEC ORDER #1 > #2`.
    fn nested(&self, atoms: &[Atom], phrase: Phrase, mood: Mood) -> Option<String> {
        let &Atom { kind: AtomKind::Verb(verb), span, .. } = atoms.first()? else { return None };
        let body = Span::new(span.end, phrase.end).trimmed(self.model.text());
        let kind = (self.nesting.get() < MAX_NESTING).then(|| self.model.nested(verb, body))??;
        self.nesting.set(self.nesting.get() + 1);
        let text = self.inner_statement(&kind, body, mood);
        self.nesting.set(self.nesting.get() - 1);
        Some(text)
    }

    pub(super) fn render(&self, mut rewrite: Rewrite<'_>, mood: Mood) -> String {
        let segments = self.segments(rewrite.atoms, mood);
        self.link_arrows(&mut rewrite, &segments);
        for segment in &segments {
            self.state_facts(&mut rewrite, segment);
            self.spell_signs(&mut rewrite, segment);
            self.add_verb(&mut rewrite, segment);
        }
        self.turn_compounds(&mut rewrite);
        self.name_zones(&mut rewrite);
        self.close_lists(&mut rewrite);
        self.use_names(&mut rewrite);
        self.join(&rewrite)
    }

    /// Where the parties have names, the writer's own "me" and "your" become them too.
    fn use_names(&self, rewrite: &mut Rewrite<'_>) {
        if self.names.sender.is_none() && self.names.recipient.is_none() {
            return;
        }
        let atoms = rewrite.atoms;
        for (index, atom) in atoms.iter().enumerate() {
            let word = self.model.word(atom);
            let actor = match word {
                "I" | "me" | "my" | "mine" if self.names.sender.is_some() => Actor::Sender,
                "you" | "your" | "yours" if self.names.recipient.is_some() => Actor::Recipient,
                _ => continue,
            };
            rewrite.replace(
                index,
                if matches!(word, "I" | "me" | "you") { self.subject(actor) } else { self.possessive(actor) },
            );
            let is_subject = word == "I"
                || (word == "you"
                    && (index == 0
                        || self.model.class_of(&atoms[index - 1]) == Some(WordClass::Subordinator)));
            if let Some(verb) = atoms.get(index + 1).filter(|_| is_subject) {
                match self.model.word(verb) {
                    "am" | "are" => rewrite.replace(index + 1, "is"),
                    "have" => rewrite.replace(index + 1, "has"),
                    base if self.model.action_of(verb).is_some_and(|found| found.tense == Tense::Base) => {
                        rewrite.replace(index + 1, inflect(base, Tense::Present));
                    }
                    _ => {}
                }
            }
        }
    }

    fn join(&self, rewrite: &Rewrite<'_>) -> String {
        let (atoms, mut joined, mut wants_space) = (rewrite.atoms, String::new(), false);
        for (index, atom) in atoms.iter().enumerate() {
            let change = rewrite.change(index);
            let own = change.instead.clone().unwrap_or_else(|| self.atom(atoms, index));
            let words = match &change.before {
                Some(before) => format!("{before} {own}").trim_end().to_owned(),
                None => own,
            };
            let follows_space = index > 0
                && self
                    .model
                    .written(Span::new(atoms[index - 1].span.end, atom.span.start))
                    .contains(is_space);
            // A dropped atom passes its space on, but not to a mark that closes something.
            let closes =
                matches!(atom.kind, AtomKind::Punct(')' | '.' | '?' | ':' | ';')) && change.instead.is_none();
            let is_tight = closes && !self.model.text()[..atom.span.start].ends_with(is_space);
            wants_space = !is_tight && (follows_space || change.is_spaced || wants_space);
            if words.is_empty() {
                continue;
            }
            let is_mark = words.starts_with([',', ':', ';'])
                && (change.before.is_some()
                    || change.instead.is_some()
                    || !matches!(atom.kind, AtomKind::Punct(':' | ';') | AtomKind::Lines(_)));
            let is_repeated = is_mark && (joined.is_empty() || joined.ends_with([',', '(', ':', ';']));
            let words = if is_repeated { words.trim_start_matches([',', ' ']) } else { &words };
            if wants_space
                && (!is_mark || is_repeated)
                && !joined.is_empty()
                && !joined.ends_with('(')
                && !words.is_empty()
            {
                joined.push(' ');
            }
            joined.push_str(words);
            wants_space = change.is_spaced;
        }
        joined
    }
}
