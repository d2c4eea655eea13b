//! The grammar of a telegraphic phrase, as far as it is certain: does it name an act or a thing, or state something?

use super::Model;
use super::atom::{Atom, AtomKind};
use crate::dictionary::Kind;
use crate::vocabulary::{Action, Sense, Side, Tense, Usage, Verb, WordClass, look_up, tag_phrases};

/// What a phrase starts with, after any adverbs. Each index is that of an atom.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Opening {
    /// A verb's base form. It is not certain where it could be the first word of a compound noun.
    Verb {
        at: usize,
        usage: Usage,
        is_certain: bool,
    },
    /// `rebased on main`.
    Past,
    /// `don't push`, with the index of what is forbidden.
    Negation(usize),
    /// A command, or its alias.
    Command(usize),
    Rule(usize),
    /// A statement, with its own subject or with a verb in the third person.
    Clause,
    Thing,
}

impl Model<'_> {
    /// The atom's text, if it is a word or an alias that is spelled like one.
    pub fn word(&self, atom: &Atom) -> &str {
        match self.alias_of(atom) {
            Some(used) if used.definition.is_ordinary_word() => self.written(used.key),
            _ if atom.kind == AtomKind::Verb(Verb::Ready) => "ready",
            _ if atom.kind == AtomKind::Verb(Verb::Done) => "done",
            _ if atom.kind == AtomKind::Word => self.written(atom.span),
            _ => "",
        }
    }

    pub fn class_of(&self, atom: &Atom) -> Option<WordClass> {
        match atom.kind {
            AtomKind::Keyword(_) => Some(WordClass::Subordinator),
            AtomKind::Qualifier(_) => Some(WordClass::Adverb),
            _ => self.entry(atom).class,
        }
    }

    pub fn action_of(&self, atom: &Atom) -> Option<Action> {
        self.entry(atom).action
    }

    pub fn has(&self, atom: &Atom, sense: Sense) -> bool {
        self.entry(atom).has(sense)
    }

    pub fn is_adverb(&self, atom: &Atom) -> bool {
        let is_regular = self.word(atom).ends_with("ly") && self.action_of(atom).is_none();
        (is_regular || self.class_of(atom) == Some(WordClass::Adverb)) && !self.has(atom, Sense::Negation)
    }

    /// `pass` or `fail`, which after a noun is a result and no verb.
    fn is_result(&self, atom: &Atom) -> bool {
        let entry = self.entry(atom);
        matches!(entry.side, Some(Side::PASSED | Side::FAILED)) && entry.is_in_tense(Tense::Base)
    }

    /// Whether it is a word that could be a noun or describe one.
    pub fn is_content_word(&self, atom: &Atom) -> bool {
        atom.kind == AtomKind::Word && self.class_of(atom).is_none()
    }

    pub fn opening(&self, atoms: &[Atom]) -> Opening {
        let at = atoms.iter().take_while(|atom| self.is_adverb(atom)).count();
        let Some(first) = atoms.get(at) else { return Opening::Thing };
        let (next, word) = (atoms.get(at + 1), self.word(first));
        if let Some(length) = self.negation_length(&atoms[at..]) {
            return Opening::Negation(at + length);
        }
        if self.alias_of(first).is_some_and(|used| used.definition.kind() == Kind::Rule)
            && !self.is_clause(&atoms[at..])
        {
            return Opening::Rule(at);
        }
        let has_object = next.is_some_and(|next| {
            next.is_identifier()
                || matches!(next.kind, AtomKind::Number | AtomKind::Times | AtomKind::About)
                || matches!(self.class_of(next), Some(WordClass::Determiner | WordClass::Pronoun))
        });
        let precedes_noun = next.is_some_and(|next| self.is_content_word(next));
        match self.action_of(first) {
            _ if self.is_clause(&atoms[at..]) => Opening::Clause,
            _ if self.is_command(first) && !precedes_noun && (word.is_empty() || !has_object) => {
                Opening::Command(at)
            }
            Some(Action { tense: Tense::Base, usage }) if !self.is_used_as_noun(usage, next) => {
                let is_certain =
                    usage == Usage::OnlyVerb || has_object || (usage == Usage::MostlyVerb && !precedes_noun);
                if self.is_compound(atoms, at) && (usage != Usage::OnlyVerb || !precedes_noun) {
                    return Opening::Verb { at, usage: Usage::OftenNoun, is_certain: false };
                }
                Opening::Verb { at, usage, is_certain }
            }
            Some(Action { tense: Tense::Past, .. }) => Opening::Past,
            _ => Opening::Thing,
        }
    }

    /// How many atoms `don't`, `do not`, `not` or `never` takes before a verb.
    fn negation_length(&self, atoms: &[Atom]) -> Option<usize> {
        let is_verb = |atom: &Atom| self.entry(atom).is_in_tense(Tense::Base);
        match atoms {
            [auxiliary, not, ..] if self.has(auxiliary, Sense::Interrogative) && is_verb(auxiliary) => {
                self.has(not, Sense::Negation).then_some(2)
            }
            [negation, verb, ..] if self.has(negation, Sense::Negation) && is_verb(verb) => {
                let is_sure = self.action_of(verb).is_some_and(|found| found.usage > Usage::OftenNoun);
                let is_not = self.class_of(negation) == Some(WordClass::Adverb);
                (self.has(negation, Sense::Forbidding) || (is_not && is_sure)).then_some(1)
            }
            _ => None,
        }
    }

    /// Whether the next word makes a noun of the one at `at`: `release notes`, `fix for #5`, `deploy by anyone`.
    pub fn is_compound(&self, atoms: &[Atom], at: usize) -> bool {
        let Some(next) = atoms.get(at + 1) else { return false };
        if self.has(next, Sense::By) {
            let is_actor =
                |who: &Atom| matches!(who.kind, AtomKind::Actor(_)) || self.class_of(who).is_some();
            return atoms.get(at + 2).is_some_and(is_actor);
        }
        let mut pair = [self.entry(&atoms[at]), self.entry(next)];
        tag_phrases(&mut pair);
        pair[0].has(Sense::CompoundStart) || pair[1].has(Sense::CompoundHead)
    }

    /// Whether it is a command line, or an alias for some.
    pub fn is_command(&self, atom: &Atom) -> bool {
        // A command line starts with a program or a setting, and `as any` and `const x = 1` do not.
        let is_program = |word: &str| {
            let entry = look_up(word);
            (entry.class.is_none() || entry.has(Sense::Instead))
                && !entry.has(Sense::Keyword)
                && !word.contains(['(', ':', '<', '{', '@', '#'])
        };
        let is_command_line = |text: &str| {
            let line = text.strip_prefix('`').and_then(|rest| rest.split('`').next());
            line.and_then(|line| line.split_once(' '))
                .is_some_and(|(first, rest)| is_program(first) && !rest.starts_with(['=', '{']))
        };
        match self.alias_of(atom) {
            Some(used) => {
                used.definition.kind() != Kind::Rule
                    && used.definition.expansion.ends_with('`')
                    && is_command_line(&used.definition.expansion)
            }
            None => atom.kind == AtomKind::Code && is_command_line(self.written(atom.span)),
        }
    }

    /// `deploy of #5`, `cause: …`.
    fn is_used_as_noun(&self, usage: Usage, next: Option<&Atom>) -> bool {
        let Some(next) = next else { return false };
        let is_label = next.is(':') || matches!(next.kind, AtomKind::Equals | AtomKind::Possessive);
        self.has(next, Sense::Of) || (is_label && usage != Usage::OnlyVerb)
    }

    /// Whether `atom` is a verb that makes a clause, given that `next` follows it.
    pub fn is_finite(&self, atom: &Atom, next: Option<&Atom>) -> bool {
        let takes_object = next.is_some_and(|next| {
            !matches!(next.kind, AtomKind::Punct(_) | AtomKind::Arrow)
                && !matches!(self.class_of(next), Some(class) if !matches!(class, WordClass::Determiner | WordClass::Pronoun))
                && !self.is_result(next)
                && self.action_of(next).is_none_or(|found| found.tense != Tense::Past)
        });
        self.class_of(atom) == Some(WordClass::Auxiliary)
            || self.action_of(atom).is_some_and(|found| {
                found.tense == Tense::Present && (found.usage == Usage::OnlyVerb || takes_object)
            })
    }

    pub fn has_finite_verb(&self, atoms: &[Atom]) -> bool {
        (0..atoms.len())
            .any(|index| !atoms[index].bracketed && self.is_finite(&atoms[index], atoms.get(index + 1)))
    }

    /// Whether the words up to the first comma, colon or inner clause state something.
    pub fn is_clause(&self, atoms: &[Atom]) -> bool {
        let ends = |atom: &Atom| {
            [',', ':', '('].iter().any(|&mark| atom.is(mark))
                || self.class_of(atom) == Some(WordClass::Subordinator)
        };
        let main = &atoms[..atoms.iter().skip(1).position(ends).map_or(atoms.len(), |index| index + 1)];
        let [first, rest @ ..] = main else { return false };
        let is_outcome = |atom: &Atom| {
            self.is_result(atom)
                || self.has(atom, Sense::Passive)
                || self.class_of(atom) == Some(WordClass::State)
                || self.action_of(atom).is_some_and(|found| found.tense == Tense::Past)
        };
        let has_subject = self.has(first, Sense::Subject)
            || (matches!(first.kind, AtomKind::Actor(_))
                && rest.first().is_some_and(|next| self.action_of(next).is_some()));
        match self.action_of(first) {
            Some(Action { tense: Tense::Base, usage: Usage::OnlyVerb }) => false,
            // `build fails` states something, and `run checks` does not.
            Some(Action { tense: Tense::Base, usage }) => rest.first().is_some_and(|second| {
                self.is_finite(second, None)
                    || (usage == Usage::OftenNoun && rest.len() == 1 && is_outcome(second))
            }),
            _ => {
                let last =
                    rest.iter().rfind(|atom| self.class_of(atom) != Some(WordClass::Adverb) && !atom.is('.'));
                (has_subject && !rest.is_empty())
                    || self.has_finite_verb(main)
                    || main.iter().any(Atom::is_fact)
                    || last.is_some_and(is_outcome)
            }
        }
    }
}
