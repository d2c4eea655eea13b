//! The grammar of a telegraphic phrase, as far as it is certain: does it name an act or a thing, or state something?

use super::Model;
use super::atom::{Atom, AtomKind};
use crate::dictionary::Kind;
use crate::vocabulary::{Action, Tense, Usage, Verb, WordClass, action, is_passive, word_class};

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

/// Nouns that make a compound of the word before them, as in "release notes".
const COMPOUND_HEADS: [&str; 26] = [
    "button",
    "case",
    "cases",
    "commit",
    "commits",
    "config",
    "conflict",
    "conflicts",
    "coverage",
    "endpoint",
    "flag",
    "format",
    "handler",
    "job",
    "key",
    "layer",
    "limit",
    "logic",
    "message",
    "notes",
    "order",
    "page",
    "plan",
    "policy",
    "script",
    "suite",
];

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
            AtomKind::Plus => Some(WordClass::Conjunction),
            _ => word_class(self.word(atom)),
        }
    }

    pub fn action_of(&self, atom: &Atom) -> Option<Action> {
        action(self.word(atom))
    }

    /// Whether it is a word that could be a noun or describe one.
    pub fn is_content_word(&self, atom: &Atom) -> bool {
        atom.kind == AtomKind::Word && self.class_of(atom).is_none()
    }

    pub fn opening(&self, atoms: &[Atom]) -> Opening {
        let is_adverb = |atom: &&Atom| {
            let word = self.word(atom);
            let is_regular = word.ends_with("ly") && action(word).is_none();
            !matches!(word, "not" | "never") && (is_regular || self.class_of(atom) == Some(WordClass::Adverb))
        };
        let at = atoms.iter().take_while(is_adverb).count();
        let Some(first) = atoms.get(at) else { return Opening::Thing };
        let (next, word) = (atoms.get(at + 1), self.word(first));
        let precedes_verb = |index: usize| {
            atoms
                .get(index)
                .and_then(|atom| self.action_of(atom))
                .is_some_and(|found| found.tense == Tense::Base)
        };
        match (word, next.map(|next| self.word(next))) {
            ("don't" | "don’t" | "never", _) if precedes_verb(at + 1) => return Opening::Negation(at + 1),
            ("do", Some("not")) => return Opening::Negation(at + 2),
            _ => {}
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
                match self.is_compound(atoms, at) && (usage != Usage::OnlyVerb || !precedes_noun) {
                    true => Opening::Verb { at, usage: Usage::OftenNoun, is_certain: false },
                    false => Opening::Verb { at, usage, is_certain },
                }
            }
            Some(Action { tense: Tense::Past, .. }) => Opening::Past,
            _ => Opening::Thing,
        }
    }

    /// Whether the next word makes a noun of the one at `at`: `release notes`, `fix for #5`, `deploy by anyone`.
    pub fn is_compound(&self, atoms: &[Atom], at: usize) -> bool {
        atoms.get(at + 1).is_some_and(|next| match self.word(next) {
            "to" => {
                matches!(self.word(&atoms[at]), "edit" | "fix" | "patch" | "access" | "change" | "update")
            }
            "for" => matches!(self.word(&atoms[at]), "edit" | "fix" | "patch" | "test"),
            "by" => atoms
                .get(at + 2)
                .is_some_and(|who| matches!(who.kind, AtomKind::Actor(_)) || self.class_of(who).is_some()),
            word => COMPOUND_HEADS.contains(&word),
        })
    }

    /// Whether it is a command line, or an alias for some.
    pub fn is_command(&self, atom: &Atom) -> bool {
        // A command line starts with a program or a setting, and `as any` and `const x = 1` do not.
        let is_program = |word: &str| {
            (word_class(word).is_none() || word == "just")
                && !matches!(
                    word,
                    "const"
                        | "let"
                        | "var"
                        | "import"
                        | "use"
                        | "return"
                        | "fn"
                        | "def"
                        | "class"
                        | "await"
                        | "async"
                        | "throw"
                        | "pub"
                )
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
        next.is_some_and(|next| match self.word(next) {
            "of" => true,
            _ => {
                usage != Usage::OnlyVerb
                    && (next.is(':') || matches!(next.kind, AtomKind::Equals | AtomKind::Possessive))
            }
        })
    }

    /// Whether `atom` is a verb that makes a clause, given that `next` follows it.
    pub fn is_finite(&self, atom: &Atom, next: Option<&Atom>) -> bool {
        let takes_object = next.is_some_and(|next| {
            !matches!(next.kind, AtomKind::Punct(_) | AtomKind::Arrow)
                && !matches!(self.class_of(next), Some(class) if !matches!(class, WordClass::Determiner | WordClass::Pronoun))
                && !matches!(self.word(next), "pass" | "fail")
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
            let word = self.word(atom);
            matches!(word, "pass" | "fail")
                || is_passive(word)
                || self.class_of(atom) == Some(WordClass::State)
                || self.action_of(atom).is_some_and(|found| found.tense == Tense::Past)
        };
        let has_subject = matches!(
            self.word(first),
            "I" | "we" | "it" | "they" | "you" | "there" | "not" | "no" | "none" | "nothing"
        ) || (matches!(first.kind, AtomKind::Actor(_))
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
