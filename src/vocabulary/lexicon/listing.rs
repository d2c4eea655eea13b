//! Reads `lexicon.txt` into tables, when a word is first looked up.

use super::sense::{Axis, Sense, Senses, Side, Usage, WordClass};
use rustc_hash::{FxBuildHasher, FxHashMap};
use std::hash::BuildHasher;
use std::sync::LazyLock;

pub(super) static LEXICON: LazyLock<Lexicon> = LazyLock::new(|| Lexicon::read(include_str!("lexicon.txt")));

/// A word or name, as a hash. Clauses are compared by these, and so never as text.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Lemma(u64);

impl Lemma {
    /// For a name or number, which has no other forms.
    pub fn of(text: &str) -> Self {
        Self(FxBuildHasher.hash_one(text))
    }
}

#[derive(Default)]
pub(super) struct Lexicon {
    words: FxHashMap<Choice, Listed>,
    /// The past tense of each irregular verb, and the base of each irregular form.
    pub pasts: FxHashMap<&'static str, &'static str>,
    pub bases: FxHashMap<&'static str, &'static str>,
    /// The headings that name nothing, for a test.
    #[cfg(test)]
    unknown: Vec<&'static str>,
}

/// What one place of a phrase accepts.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Choice {
    Word(Lemma),
    /// Any form of a verb.
    Verb(Lemma),
    Number,
    End,
}

/// All that is listed for one word.
#[derive(Default)]
pub(super) struct Listed {
    pub class: Option<WordClass>,
    pub usage: Option<Usage>,
    pub senses: Senses,
    pub side: Option<Side>,
    pub amounts: Vec<f64>,
    pub same_as: Option<&'static str>,
    /// The phrases that start with it.
    pub phrases: Vec<Phrase>,
}

pub(super) struct Phrase {
    pub meaning: Meaning,
    /// What may stand at each place after the first.
    pub rest: Vec<Vec<Choice>>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Meaning {
    Sense(Sense),
    Side(Side),
}

#[derive(Clone, Copy)]
enum Heading {
    Class(WordClass),
    Verb(Usage),
    Meaning(Meaning),
    Same,
    Amounts,
    Irregular,
}

impl Lexicon {
    pub fn get(&self, choice: Choice) -> Option<&Listed> {
        self.words.get(&choice)
    }

    pub fn word(&self, word: &str) -> Option<&Listed> {
        self.get(Choice::Word(Lemma::of(word)))
    }

    fn read(text: &'static str) -> Self {
        let (mut lexicon, mut heading, mut pairs) = (Self::default(), None, 0);
        for line in text.lines().filter(|line| !line.is_empty() && !line.starts_with(';')) {
            if let Some(name) = line.strip_prefix('[').and_then(|rest| rest.strip_suffix(']')) {
                heading = Heading::named(name, &mut pairs);
                #[cfg(test)]
                lexicon.unknown.extend(heading.is_none().then_some(name));
                continue;
            }
            let Some(heading) = &mut heading else { continue };
            let mut entries = line.split(',').map(str::trim).filter(|entry| !entry.is_empty()).peekable();
            let first = entries.peek().copied().unwrap_or_default();
            entries.for_each(|entry| lexicon.add(*heading, entry, first));
            if let Heading::Meaning(Meaning::Side(side)) = heading {
                side.answer += 1;
            }
        }
        lexicon
    }

    /// `first` is the first entry on the line.
    fn add(&mut self, heading: Heading, entry: &'static str, first: &'static str) {
        match heading {
            Heading::Class(class) => self.listed(entry).class = Some(class),
            Heading::Verb(usage) => self.listed(entry).usage = Some(usage),
            Heading::Same => self.listed(entry).same_as = Some(first),
            Heading::Amounts if entry == first => {}
            Heading::Amounts => self.listed(entry).amounts.extend(first.parse::<f64>()),
            Heading::Meaning(meaning) => self.add_phrase(meaning, entry),
            Heading::Irregular => {
                if let [base, past, participle] = entry.split(' ').collect::<Vec<_>>()[..] {
                    self.pasts.insert(base, past);
                    self.bases.extend([(past, base), (participle, base)]);
                }
            }
        }
    }

    fn add_phrase(&mut self, meaning: Meaning, entry: &str) {
        let (first, rest) = entry.split_once(' ').unwrap_or((entry, ""));
        let rest: Vec<Vec<Choice>> =
            rest.split_whitespace().map(|place| place.split('/').map(Choice::of).collect()).collect();
        for word in first.split('/') {
            let listed = self.listed(word);
            match meaning {
                _ if !rest.is_empty() => listed.phrases.push(Phrase { meaning, rest: rest.clone() }),
                Meaning::Sense(sense) => listed.senses.add(sense),
                Meaning::Side(side) => listed.side = listed.side.or(Some(side)),
            }
        }
    }

    fn listed(&mut self, word: &str) -> &mut Listed {
        self.words.entry(Choice::of(word)).or_default()
    }
}

impl Heading {
    /// `pairs` counts the headings of opposites so far.
    fn named(name: &str, pairs: &mut u8) -> Option<Self> {
        Some(match name.split_once(' ').unwrap_or((name, "")) {
            ("class", class) => Self::Class(WordClass::named(class)?),
            ("verb", usage) => Self::Verb(Usage::named(usage)?),
            ("axis", axis) => {
                let axis = Axis::named(axis)?;
                *pairs += u8::from(axis == Axis::Opposites);
                let pair = if axis == Axis::Opposites { *pairs } else { 0 };
                Self::Meaning(Meaning::Side(Side { axis, pair, answer: 0 }))
            }
            ("same", _) => Self::Same,
            ("amounts", _) => Self::Amounts,
            ("irregular", _) => Self::Irregular,
            (sense, _) => Self::Meaning(Meaning::Sense(Sense::named(sense)?)),
        })
    }
}

impl Choice {
    fn of(written: &str) -> Self {
        match (written, written.strip_suffix('+')) {
            ("#", _) => Self::Number,
            ("$", _) => Self::End,
            (_, Some(verb)) => Self::Verb(Lemma::of(verb)),
            (word, None) => Self::Word(Lemma::of(word)),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_heading_means_something() {
        assert_eq!(LEXICON.unknown, [""; 0]);
    }

    #[test]
    fn the_named_sides_are_the_lines_that_they_name() {
        let sides = ["green", "red", "running", "merged", "draft", "mergeable", "conflicting"]
            .map(|word| LEXICON.word(word).unwrap().side);
        assert_eq!(
            sides,
            [
                Side::PASSED,
                Side::FAILED,
                Side::RUNNING,
                Side::MERGED,
                Side::DRAFT,
                Side::MERGEABLE,
                Side::CONFLICTING
            ]
            .map(Some)
        );
    }
}
