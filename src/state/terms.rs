//! The things that a phrase names, reduced so that two wordings of one thing compare equal.

use crate::dictionary::{Expander, Kind};
use crate::model::{Atom, AtomKind, Model, Opening, Ref, RefKind};
use crate::text::Span;
use crate::vocabulary::{
    BASE, Deed, Status, Usage, WordClass, base_form, deed, is_empty_word, is_file_extension, stem,
};
use rustc_hash::FxHashMap;

/// Things or references of one phrase that are compared. A longer phrase is known by its start.
const MAX_THINGS: usize = 32;
/// Words of a name, a quote or a path that can stand for it.
const MAX_PARTS: usize = 12;

/// A stem, a number or a whole name.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Key(usize);

/// A pull request or an issue.
pub type Target = (RefKind, u64);

/// Gives each stem and name a key.
#[derive(Default)]
pub struct Lexicon {
    keys: FxHashMap<String, Key>,
    /// The key of each word as it was written. None for one that says nothing.
    words: FxHashMap<String, Option<Key>>,
}

#[derive(Clone, Debug, Default)]
pub struct Terms {
    /// The verb that it opens with, and what kind of act that is.
    pub verb: Option<(Key, Deed)>,
    /// Each thing, with every key that can stand for it. The first is the thing itself.
    pub things: Vec<Vec<Key>>,
    /// How many of the first things are the verb's own object: two in "add leap-day to the tests".
    pub object: usize,
    pub refs: Vec<Target>,
}

/// The keys of one message, for a quick "no": most open items share none with it.
#[derive(Default)]
pub struct KeyFilter([u64; 32]);

impl KeyFilter {
    pub fn add(&mut self, Key(key): Key) {
        self.0[key / 64 % 32] |= 1 << (key % 64);
    }

    pub fn may_have(&self, Key(key): Key) -> bool {
        self.0[key / 64 % 32] & 1 << (key % 64) != 0
    }
}

impl Lexicon {
    pub fn name(&mut self, name: &str) -> Key {
        let next = Key(self.keys.len());
        self.keys.get(name).copied().unwrap_or_else(|| *self.keys.entry(name.to_owned()).or_insert(next))
    }

    pub fn word(&mut self, word: &str) -> Option<Key> {
        if let Some(&known) = self.words.get(word) {
            return known;
        }
        let lower = word.to_lowercase();
        let key = (!is_empty_word(&lower)).then(|| self.name(&stem(&lower)));
        self.words.insert(word.to_owned(), key);
        key
    }

    /// The words in `snake_case`, `camelCase` or a hyphenated word.
    fn parts(&mut self, text: &str) -> Vec<Key> {
        let words = text.split(|c: char| !c.is_alphanumeric()).flat_map(camel_words);
        words.take(MAX_PARTS).filter_map(|word| self.word(word)).collect()
    }

    /// A name is also known by the words of its last part: `docs/feed.md` by "feed".
    fn thing(&mut self, name: &str) -> Vec<Key> {
        let last =
            name.trim_end_matches('/').rsplit('/').next().filter(|_| !name.contains(' ')).unwrap_or(name);
        let bare =
            last.rsplit_once('.').filter(|(_, end)| is_file_extension(end)).map_or(last, |(bare, _)| bare);
        [self.name(name)].into_iter().chain(self.parts(bare)).collect()
    }

    pub fn terms(&mut self, model: &Model<'_>, atoms: &[Atom]) -> Terms {
        let is_adverb =
            |atom: &Atom| model.word(atom).ends_with("ly") || model.class_of(atom) == Some(WordClass::Adverb);
        // Telling a verb from a clause is costly, and most phrases open with neither.
        let has_verb = atoms
            .split_inclusive(|atom| !is_adverb(atom))
            .next()
            .unwrap_or_default()
            .iter()
            .any(|atom| model.action_of(atom).is_some());
        let verb_at = match if has_verb { model.opening(atoms) } else { Opening::Thing } {
            Opening::Verb { at, usage, is_certain } if is_certain || usage > Usage::OftenNoun => Some(at),
            Opening::Past => atoms.iter().position(|atom| model.action_of(atom).is_some()),
            _ => None,
        };
        let verb = verb_at.and_then(|at| base_form(model.word(&atoms[at])));
        let mut terms =
            Terms { verb: verb.map(|verb| (self.name(&stem(&verb)), deed(&verb))), ..Terms::default() };
        for (_, atom) in atoms.iter().enumerate().filter(|&(at, _)| Some(at) != verb_at) {
            let ends_object =
                atom.is('(') || atom.is(',') || model.class_of(atom) == Some(WordClass::Preposition);
            if ends_object && terms.object == 0 {
                terms.object = terms.things.len();
            }
            for thing in self.things(model, atom) {
                if terms.things.len() < MAX_THINGS && terms.things.iter().all(|known| known[0] != thing[0]) {
                    terms.things.push(thing);
                }
            }
        }
        if terms.object == 0 {
            terms.object = terms.things.len();
        }
        if let Some((first, last)) = atoms.first().zip(atoms.last()) {
            terms.refs = model.refs_in(first.span.to(last.span)).flat_map(targets).take(MAX_THINGS).collect();
        }
        terms
    }

    /// The terms of a statement that a phrase quotes, or else its own.
    pub fn terms_of_quoted(&mut self, model: &Model<'_>, atoms: &[Atom]) -> Terms {
        let without_verb = |model: &Model<'_>, atoms: &[Atom]| {
            atoms
                .iter()
                .take_while(|atom| matches!(atom.kind, AtomKind::Verb(_)) || model.word(atom) == "my")
                .count()
        };
        match atoms.iter().find_map(|atom| model.quoted(atom)) {
            Some(quote) => {
                let inner = Model::of_phrase(model.written(quote), model.dictionary).sharing(&model.budget);
                let atoms = inner.atoms(Span::whole(inner.text()));
                self.terms(&inner, &atoms[without_verb(&inner, &atoms)..])
            }
            None => {
                let end = atoms.iter().position(|atom| atom.is('(')).unwrap_or(atoms.len());
                self.terms(model, &atoms[without_verb(model, &atoms[..end])..end])
            }
        }
    }

    fn things(&mut self, model: &Model<'_>, atom: &Atom) -> Vec<Vec<Key>> {
        let written = model.written(atom.span);
        let each = |keys: Vec<Key>| keys.into_iter().map(|key| vec![key]).collect();
        match atom.kind {
            AtomKind::Word if written == "#N" => vec![vec![self.name("#n")]],
            AtomKind::Word if written.contains(['_', '.']) => vec![self.thing(written)],
            AtomKind::Word if written.starts_with("re-") => each(self.parts(&written.replacen('-', "", 1))),
            AtomKind::Word | AtomKind::Actor(_) | AtomKind::Quote => each(self.parts(written)),
            // Version 16.4 is a 16.
            AtomKind::Number if written.contains('.') => {
                let whole = written.split('.').next().unwrap_or(written);
                vec![vec![self.name(&written.replace(['.', ','], "")), self.name(whole)]]
            }
            AtomKind::Number | AtomKind::Times => each(self.parts(&written.replace(['.', ','], ""))),
            // `A14` is also the name of a phone or a road.
            AtomKind::Verb(_) if written.ends_with(|c: char| c.is_ascii_digit()) => each(self.parts(written)),
            AtomKind::Sha => vec![vec![self.name(crate::vocabulary::short_sha(written))]],
            AtomKind::Path | AtomKind::Url => vec![self.thing(written)],
            AtomKind::Code => vec![self.thing(written.trim_matches('`'))],
            AtomKind::Status(Status::Open | Status::Draft) => each(self.parts("open")),
            AtomKind::Diffstat { .. } => each(self.parts("diffstat")),
            AtomKind::Status(Status::Closed) => each(self.parts(written)),
            AtomKind::Alias(_) => model.alias_of(atom).map_or(Vec::new(), |used| {
                let is_rule = used.definition.kind() == Kind::Rule;
                let mut keys = match used.definition.is_value && !is_rule {
                    true => self
                        .thing(Expander::read_briefly(model.scope(), model.text(), used).trim_matches('`')),
                    false => vec![self.name(written)],
                };
                let own = written.rsplit(['/', '.']).find(|part| !is_file_extension(part));
                keys.extend(self.parts(own.unwrap_or(written)));
                vec![keys]
            }),
            _ => Vec::new(),
        }
    }

    /// The verb of a `TELL`.
    pub fn tell(&mut self) -> (Key, Deed) {
        (self.name("tell"), Deed::Tell)
    }

    /// The keys by which a phrase can name the base branch.
    pub fn base(&mut self) -> Vec<Key> {
        [BASE, "main", "master", "develop", "trunk"].into_iter().filter_map(|word| self.word(word)).collect()
    }
}

impl Terms {
    pub fn keys(&self) -> impl Iterator<Item = Key> {
        self.things.iter().flatten().copied().chain(self.verb.map(|(key, _)| key))
    }

    pub fn extend(&mut self, more: Self) {
        self.things.extend(more.things.into_iter().take(MAX_THINGS.saturating_sub(self.things.len())));
        self.refs.extend(more.refs.into_iter().take(MAX_THINGS.saturating_sub(self.refs.len())));
    }

    pub fn deed(&self) -> Option<Deed> {
        self.verb.map(|(_, deed)| deed)
    }

    pub fn pull_requests(&self) -> impl Iterator<Item = u64> + Clone {
        self.refs.iter().filter(|(kind, _)| *kind != RefKind::Issue).map(|&(_, number)| number)
    }

    /// How many of its things `other` names.
    pub fn shared_with(&self, other: &Self) -> usize {
        self.things.iter().filter(|thing| other.keys().any(|key| thing.contains(&key))).count()
    }

    pub fn shares_reference_with(&self, other: &Self) -> bool {
        self.refs.iter().any(|&own| other.refs.iter().any(|&theirs| is_same(own, theirs)))
    }
}

fn targets(found: Ref) -> impl Iterator<Item = Target> {
    found.numbers().map(move |number| (found.kind, number))
}

pub fn is_same(a: Target, b: Target) -> bool {
    a.1 == b.1 && a.0.may_be(b.0)
}

fn camel_words(word: &str) -> impl Iterator<Item = &str> {
    let mut rest = word;
    std::iter::from_fn(move || {
        let humps = rest.char_indices().skip(1).zip(rest.chars());
        let mut starts = humps.filter(|&((_, next), last)| last.is_lowercase() && next.is_uppercase());
        let first;
        (first, rest) = rest.split_at(starts.next().map_or(rest.len(), |((at, _), _)| at));
        (!first.is_empty()).then_some(first)
    })
}
