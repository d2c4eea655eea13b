//! What a clause is about, reduced so that two wordings of one thing compare equal.

use super::types::{Clause, Force, Polarity};
use super::word::{Word, Words};
use crate::dictionary::{Expander, Kind};
use crate::limits::CLAUSE_THINGS;
use crate::model::{ActKind, Atom, AtomKind, Model, Opening, RefKind};
use crate::text::Span;
use crate::vocabulary::{
    Axis, Deed, Lemma, Sense, Senses, Side, Status, Tense, Usage, WordClass, is_file_extension, look_up,
    short_sha,
};

/// Words of a name or a path by which it is also known.
const MAX_PARTS: usize = 12;

/// One thing, however it is written: a path in backticks and an alias for that path are the same.
#[derive(Clone, Debug)]
pub struct Thing {
    pub lemma: Lemma,
    /// The words by which it is also known: "feed" for `docs/feed.md`.
    pub parts: Vec<Lemma>,
    /// It is a way of passing something on, such as "relay", and no matter of its own.
    pub is_means: bool,
}

/// A pull request or an issue.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Target {
    pub kind: RefKind,
    pub number: u64,
}

/// One of two opposites, with the things on either side of it: `old` in "delete old bucket".
#[derive(Clone, Copy, Debug)]
pub(super) struct Stance {
    pub side: Side,
    pub neighbours: [Option<Lemma>; 2],
}

#[derive(Clone, Debug, Default)]
pub struct Terms {
    /// The verb that it opens with.
    pub verb: Option<Lemma>,
    pub verb_senses: Senses,
    pub things: Vec<Thing>,
    /// How many of the first things are the verb's own object: two in "add leap-day to the tests".
    pub object: usize,
    pub targets: Vec<Target>,
    pub cues: Senses,
    pub is_denied: bool,
    /// It names more than the limit of things, and is known by the first of them.
    pub is_cut: bool,
    /// What it denies is a check, as in "not run".
    pub denies_checking: bool,
    pub(super) stances: Vec<Stance>,
}

impl Thing {
    fn named(lemma: Lemma) -> Self {
        Self { lemma, parts: Vec::new(), is_means: false }
    }

    /// A name is also known by the words of its last part.
    fn with_parts(name: &str) -> Self {
        let last = if name.contains(' ') {
            name
        } else {
            name.trim_end_matches('/').rsplit('/').next().unwrap_or(name)
        };
        let bare =
            last.rsplit_once('.').filter(|(_, end)| is_file_extension(end)).map_or(last, |(bare, _)| bare);
        Self { lemma: Lemma::of(name), parts: lemmas(bare).take(MAX_PARTS).collect(), is_means: false }
    }

    pub fn lemmas(&self) -> impl Iterator<Item = Lemma> {
        std::iter::once(self.lemma).chain(self.parts.iter().copied())
    }

    pub fn is_known_as(&self, lemma: Lemma) -> bool {
        self.lemma == lemma || self.parts.contains(&lemma)
    }
}

impl Target {
    /// `ref #12` may be either kind.
    pub fn may_be(self, other: Self) -> bool {
        self.number == other.number && self.kind.may_be(other.kind)
    }
}

impl Terms {
    pub fn lemmas(&self) -> impl Iterator<Item = Lemma> {
        self.things.iter().flat_map(Thing::lemmas).chain(self.verb)
    }

    pub fn names(&self, lemma: Lemma) -> bool {
        self.verb == Some(lemma) || self.things.iter().any(|thing| thing.is_known_as(lemma))
    }

    pub fn deed(&self) -> Option<Deed> {
        self.verb.map(|_| Deed::of(self.verb_senses))
    }

    /// Whether its verb makes or removes something, or is not known.
    pub fn may_be_change(&self) -> bool {
        matches!(self.deed(), None | Some(Deed::Make | Deed::Remove))
    }

    pub fn pull_requests(&self) -> impl Iterator<Item = u64> + Clone {
        self.targets.iter().filter(|target| target.kind != RefKind::Issue).map(|target| target.number)
    }

    /// How many of its things `other` names.
    pub fn shared_with(&self, other: &Self) -> usize {
        self.things.iter().filter(|thing| thing.lemmas().any(|lemma| other.names(lemma))).count()
    }

    pub fn shares_target_with(&self, other: &Self) -> bool {
        self.targets.iter().any(|&own| other.targets.iter().any(|&theirs| own.may_be(theirs)))
    }

    /// Adds what another clause names.
    pub fn extend(&mut self, more: &Self) {
        more.things.iter().for_each(|thing| self.add(thing.clone()));
        more.targets.iter().for_each(|&target| self.add_target(target));
    }

    fn add(&mut self, thing: Thing) {
        if self.things.len() == CLAUSE_THINGS {
            self.is_cut = true;
        } else if self.things.iter().all(|known| known.lemma != thing.lemma) {
            self.things.push(thing);
        }
    }

    fn add_target(&mut self, target: Target) {
        if self.targets.len() == CLAUSE_THINGS {
            self.is_cut = true;
        } else {
            self.targets.push(target);
        }
    }

    fn set_verb(&mut self, verb: &crate::vocabulary::Entry) {
        (self.verb, self.verb_senses) = (verb.lemma, verb.senses);
    }
}

impl Model<'_> {
    pub fn terms(&self, clause: &Clause) -> Terms {
        let mut terms = match clause.force {
            Force::Withdrawn | Force::Replaced => self.terms_of_side(clause),
            _ if self.is_restated(clause) => self.terms_of_side(clause),
            force if force.is_directive() => self.terms_of(self.without_remarks(clause.content())),
            _ => self.terms_of(clause.content()),
        };
        terms.cues = terms.cues.union(clause.cues);
        // A prohibition names what is not to be done, which is then compared with what was done.
        terms.is_denied = clause.polarity == Polarity::Denied
            && !matches!(clause.force, Force::Prohibition | Force::Abstention);
        let act =
            self.act_at(clause.sentence.start).filter(|_| !clause.is_prose && !clause.force.is_conditional());
        if act.is_some_and(|act| matches!(act.kind, ActKind::Tell { .. })) {
            terms.set_verb(&look_up("tell"));
        }
        terms
    }

    /// The words up to a comma after which a reason or a branch follows: `add a key, today it pays twice`.
    fn without_remarks<'w>(&self, words: &'w [Word]) -> &'w [Word] {
        let mut length = 0;
        for part in words.split(|word| word.is(',') && !word.atom.bracketed) {
            let atoms: Vec<Atom> = part.iter().map(|word| word.atom).collect();
            if length > 0 && (part.starts_with_sense(Sense::Remark) || self.is_clause(&atoms)) {
                return &words[..length - 1];
            }
            length += part.len() + 1;
        }
        words
    }

    fn is_restated(&self, clause: &Clause) -> bool {
        let act =
            self.act_at(clause.sentence.start).filter(|_| !clause.is_prose && !clause.force.is_conditional());
        act.is_some_and(|act| matches!(act.kind, ActKind::Fix { restates: Some(_), .. }))
    }

    /// One side of a `FIX` names a statement, in a quote or not, with or without its verb.
    fn terms_of_side(&self, clause: &Clause) -> Terms {
        let is_verb = |word: &&Word| matches!(word.atom.kind, AtomKind::Verb(_)) || word.has(Sense::Sender);
        let of_statement = |model: &Model<'_>, words: &[Word]| {
            let mut terms = model.terms_of(&words[words.iter().take_while(is_verb).count()..]);
            terms.cues = words.senses();
            terms
        };
        match clause.words.iter().find_map(|word| self.quoted(&word.atom)) {
            Some(quote) => {
                let inner = Model::of_phrase(self.written(quote), self.dictionary).sharing(&self.budget);
                of_statement(&inner, &inner.words(Span::whole(inner.text())))
            }
            None => of_statement(self, clause.words.split(|word| word.is('(')).next().unwrap_or_default()),
        }
    }

    /// The terms of any run of words.
    pub fn terms_of(&self, words: &[Word]) -> Terms {
        let mut terms = Terms { cues: words.senses(), stances: stances(words), ..Terms::default() };
        let verb = self.opening_verb(words);
        for (index, word) in words.iter().enumerate() {
            if Some(index) == verb {
                terms.set_verb(&word.entry);
                continue;
            }
            terms.denies_checking |= word.is_negated && word.has(Sense::Inspect) && word.has(Sense::Passive);
            let ends_object = word.is('(') || word.is(',') || word.is_class(WordClass::Preposition);
            if ends_object && terms.object == 0 {
                terms.object = terms.things.len();
            }
            self.each_thing(word, |thing| terms.add(thing));
        }
        if terms.object == 0 {
            terms.object = terms.things.len();
        }
        for found in words.extent().into_iter().flat_map(|extent| self.refs_in(extent)) {
            let numbers = found.numbers().take(CLAUSE_THINGS + 1);
            numbers.for_each(|number| terms.add_target(Target { kind: found.kind, number }));
        }
        terms
    }

    fn opening_verb(&self, words: &[Word]) -> Option<usize> {
        let at = words.iter().position(|word| !self.is_adverb(&word.atom))?;
        let action = words[at].entry.action.filter(|_| words[at].entry.lemma.is_some())?;
        let atoms: Vec<Atom> = words.iter().map(|word| word.atom).collect();
        match self.opening(&atoms) {
            Opening::Verb { usage, is_certain, .. } if is_certain || usage > Usage::OftenNoun => Some(at),
            Opening::Past if action.tense == Tense::Past => Some(at),
            _ => None,
        }
    }

    /// Gives each thing that a word names. A quote or a hyphenated word names several.
    pub fn each_thing(&self, word: &Word, mut add: impl FnMut(Thing)) {
        let written = self.written(word.span());
        let mut add_words = |text: &str| lemmas(text).for_each(|lemma| add(Thing::named(lemma)));
        match word.atom.kind {
            AtomKind::Word if word.has(Sense::Hedge) => {}
            AtomKind::Word if written.starts_with('#') || written.contains(['_', '.']) => {
                add(Thing::with_parts(written))
            }
            AtomKind::Word if word.entry.action.is_some() || !is_compound(written) => {
                let is_means = word.has(Sense::Tell);
                word.entry.lemma.into_iter().for_each(|lemma| add(Thing { is_means, ..Thing::named(lemma) }));
            }
            AtomKind::Word | AtomKind::Actor(_) | AtomKind::Quote => add_words(written),
            // Version 16.4 is a 16.
            AtomKind::Number if written.contains('.') => {
                let whole = written.split('.').next().unwrap_or(written);
                add(Thing { parts: vec![Lemma::of(whole)], ..Thing::named(Lemma::of(written)) });
            }
            AtomKind::Number | AtomKind::Times => add_words(&written.replace(',', "")),
            // `A14` is also the name of a phone or a road.
            AtomKind::Verb(_) if written.ends_with(|c: char| c.is_ascii_digit()) => add_words(written),
            AtomKind::Sha => add(Thing::named(Lemma::of(short_sha(written)))),
            AtomKind::Path | AtomKind::Url | AtomKind::Code => {
                add(Thing::with_parts(written.trim_matches('`')))
            }
            AtomKind::Status(Status::Open | Status::Draft) => add_words(Status::Open.name()),
            AtomKind::Status(Status::Closed) => add_words(written),
            AtomKind::Diffstat { .. } => add_words("diffstat"),
            AtomKind::Alias(_) => self.aliased_thing(&word.atom).into_iter().for_each(add),
            _ => {}
        }
    }

    fn aliased_thing(&self, atom: &Atom) -> Option<Thing> {
        let (used, written) = (self.alias_of(atom)?, self.written(atom.span));
        let mut thing = if used.definition.is_value && used.definition.kind() != Kind::Rule {
            Thing::with_parts(Expander::read_briefly(self.scope(), self.text(), used).trim_matches('`'))
        } else {
            Thing::named(Lemma::of(written))
        };
        let own = written.rsplit(['/', '.']).find(|part| !is_file_extension(part));
        thing.parts.extend(lemmas(own.unwrap_or(written)).take(MAX_PARTS));
        Some(thing)
    }
}

fn stances(words: &[Word]) -> Vec<Stance> {
    let mut stances = Vec::new();
    for (index, word) in words.iter().enumerate() {
        let Some(side) = word.side().filter(|side| side.axis == Axis::Opposites) else { continue };
        if stances.len() == CLAUSE_THINGS {
            break;
        }
        let lemma = |word: &Word| word.entry.lemma.filter(|_| word.entry.side.is_none());
        let before = words[..index].iter().rev().take(3).find_map(lemma);
        let after = words[index + 1..].iter().take(3).find_map(lemma);
        stances.push(Stance { side, neighbours: [before, after] });
    }
    stances
}

fn is_compound(word: &str) -> bool {
    word.contains(|c: char| !c.is_alphanumeric() && c != '\'' && c != '’')
        || camel_words(word).nth(1).is_some()
}

/// The lemmas of the words in any text, those in `snake_case` and `camelCase` too.
fn lemmas(text: &str) -> impl Iterator<Item = Lemma> {
    let words = text.split(|c: char| !c.is_alphanumeric()).flat_map(camel_words);
    words.filter_map(|word| look_up(&word.to_lowercase()).lemma)
}

fn camel_words(word: &str) -> impl Iterator<Item = &str> {
    let mut rest = word;
    std::iter::from_fn(move || {
        let mut pairs = rest.char_indices().skip(1).zip(rest.chars());
        let hump = pairs.find(|&((_, next), last)| last.is_lowercase() && next.is_uppercase());
        let (first, others) = rest.split_at(hump.map_or(rest.len(), |((at, _), _)| at));
        rest = others;
        (!first.is_empty()).then_some(first)
    })
}
