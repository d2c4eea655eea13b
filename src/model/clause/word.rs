//! An atom with what the lexicon knows of it. Each word is tagged once, and every rule asks the tags.

use crate::model::{Atom, AtomKind, Comparison, Model, Phrase};
use crate::text::Span;
use crate::vocabulary::{
    Ci, Entry, Key, Sense, Senses, Side, Status, Verb, WordClass, look_up, phrase_length, tag_phrases,
};

/// Words past which a negation does not reach.
const NEGATION_REACH: usize = 5;
/// The longest phrase in the lexicon.
const MAX_PHRASE: usize = 6;

#[derive(Clone, Copy, Debug)]
pub struct Word {
    pub atom: Atom,
    pub entry: Entry,
    /// It is the thing that a negation before it denies, as `errors` is in "no new errors".
    pub is_negated: bool,
}

impl AsRef<Entry> for Word {
    fn as_ref(&self) -> &Entry {
        &self.entry
    }
}

impl AsMut<Entry> for Word {
    fn as_mut(&mut self) -> &mut Entry {
        &mut self.entry
    }
}

impl Word {
    pub fn span(&self) -> Span {
        self.atom.span
    }

    pub fn has(&self, sense: Sense) -> bool {
        self.entry.has(sense)
    }

    pub fn is(&self, punctuation: char) -> bool {
        self.atom.is(punctuation)
    }

    pub fn is_question_mark(&self) -> bool {
        self.atom.is_question_mark()
    }

    pub fn is_mark(&self) -> bool {
        self.has(Sense::Mark)
    }

    pub fn is_class(&self, class: WordClass) -> bool {
        self.entry.class == Some(class)
    }

    /// Whether it names something, where a small word or a mark only links what does.
    pub fn is_content(&self) -> bool {
        self.entry.lemma.is_some()
            || self.atom.is_identifier()
            || self.atom.is_fact()
            || self.has(Sense::Number)
    }

    /// Its side, or the other one if it is negated: "no conflicts" is on the side of "mergeable".
    pub fn side(&self) -> Option<Side> {
        let side = self.entry.side?;
        if self.is_negated { side.denied() } else { Some(side) }
    }
}

/// Questions about a run of tagged words.
pub trait Words {
    /// The length of the longest phrase of this sense that they start with.
    fn phrase(&self, sense: Sense) -> Option<usize>;
    fn starts_with_sense(&self, sense: Sense) -> bool;
    fn ends_with_sense(&self, sense: Sense) -> bool;
    fn senses(&self) -> Senses;
    /// Without the fillers and marks that they start with.
    fn after_fillers(&self) -> &Self;
    /// From the first word to the last that is no mark.
    fn extent(&self) -> Option<Span>;
}

impl Words for [Word] {
    fn phrase(&self, sense: Sense) -> Option<usize> {
        phrase_length(self, sense)
    }

    fn starts_with_sense(&self, sense: Sense) -> bool {
        self.first().is_some_and(|first| first.has(sense))
    }

    fn ends_with_sense(&self, sense: Sense) -> bool {
        (1..=self.len().min(MAX_PHRASE))
            .any(|length| self[self.len() - length..].phrase(sense) == Some(length))
    }

    fn senses(&self) -> Senses {
        self.iter().fold(Senses::default(), |all, word| all.union(word.entry.senses))
    }

    fn after_fillers(&self) -> &Self {
        let mut rest = self;
        while let Some(length) = rest.phrase(Sense::Filler).or(rest.phrase(Sense::Mark)) {
            rest = &rest[length..];
        }
        rest
    }

    fn extent(&self) -> Option<Span> {
        let last = self.iter().rfind(|word| !word.is_mark())?;
        Some(self.first()?.span().to(last.span()))
    }
}

impl Model<'_> {
    /// The words of a phrase, with its listed phrases and its negations found.
    pub fn words(&self, phrase: Phrase) -> Vec<Word> {
        let word = |atom: Atom| Word { atom, entry: self.entry(&atom), is_negated: false };
        let mut words: Vec<Word> = self.atoms(phrase).into_iter().map(word).collect();
        tag_phrases(&mut words);
        drop_false_negations(&mut words);
        mark_negated(&mut words);
        words
    }

    /// What the lexicon knows of an atom. A sign or a status gets the senses of the words that it stands for.
    pub fn entry(&self, atom: &Atom) -> Entry {
        let written = self.written(atom.span);
        match atom.kind {
            AtomKind::Word => self.english_entry(atom.span),
            AtomKind::Keyword(_) | AtomKind::Qualifier(_) => small_word(written),
            AtomKind::Verb(Verb::Ready | Verb::Done | Verb::No | Verb::Will | Verb::Merged) => {
                small_word(written)
            }
            AtomKind::Alias(_) => match self.alias_of(atom).filter(|used| used.definition.is_ordinary_word())
            {
                Some(used) => look_up(self.written(used.key)),
                None => Entry::default(),
            },
            AtomKind::Actor(_) => look_up(written.trim_start_matches('@')).as_name(),
            AtomKind::Path => written.strip_prefix("origin/").map(look_up).unwrap_or_default().as_name(),
            AtomKind::Status(status) => status_entry(status),
            AtomKind::Pair { key: Key::Ci, value, .. } => ci_entry(self.written(value)),
            AtomKind::Number | AtomKind::Times | AtomKind::Time => Entry::with_sense(Sense::Number),
            AtomKind::About => Entry::with_sense(Sense::About),
            AtomKind::Compare(Comparison::Less | Comparison::AtMost) => Entry::with_sense(Sense::AtMost),
            AtomKind::Compare(Comparison::Greater | Comparison::AtLeast) => Entry::with_sense(Sense::AtLeast),
            AtomKind::Compare(Comparison::Unequal) => Entry::with_sense(Sense::Negation),
            AtomKind::Plus => look_up("and"),
            AtomKind::Arrow | AtomKind::Equals | AtomKind::Punct(_) => Entry::with_sense(Sense::Mark),
            AtomKind::Verb(_)
            | AtomKind::Sha
            | AtomKind::Quote
            | AtomKind::Code
            | AtomKind::Url
            | AtomKind::Ref(_)
            | AtomKind::Pair { .. }
            | AtomKind::Diffstat { .. }
            | AtomKind::Lines(_)
            | AtomKind::Possessive => Entry::default(),
        }
    }

    /// Inside a sentence `May` and `Mark` are names, and anywhere `DROP` is a keyword. Neither is a verb.
    fn english_entry(&self, word: Span) -> Entry {
        let written = self.written(word);
        if !written.contains(char::is_uppercase) {
            return look_up(written);
        }
        let entry = look_up(&written.to_lowercase());
        if entry.has(Sense::Sender) || !written.contains(char::is_lowercase) {
            return entry.as_noun();
        }
        let is_capitalised = !written.chars().skip(1).any(char::is_uppercase);
        if is_capitalised && self.opens_sentence(word) { entry } else { entry.as_name() }
    }

    fn opens_sentence(&self, word: Span) -> bool {
        let before = self.text()[..word.start].trim_end_matches([' ', '\t', '*', '_', '(', '\u{feff}']);
        let ends_quoted_sentence = before.trim_end_matches(['"', '»', '”', ')']).ends_with(['.', '!', '?']);
        let follows_verb =
            self.message.statement_at(word.start).is_some_and(|found| found.body.start == word.start);
        before.is_empty()
            || before.ends_with(['\n', '\r', ':', ';', '>', '-', '—'])
            || ends_quoted_sentence
            || follows_verb
    }
}

/// A word of the language in capitals that means what it does in English.
fn small_word(written: &str) -> Entry {
    look_up(&written.to_ascii_lowercase()).as_noun()
}

fn status_entry(status: Status) -> Entry {
    let mut entry = match status {
        Status::Open | Status::Draft | Status::Closed | Status::Merged => small_word(status.name()),
        _ => Entry::default(),
    };
    match status {
        Status::Clean | Status::Mergeable => entry.side = Some(Side::MERGEABLE),
        Status::Dirty | Status::Conflicting => entry.side = Some(Side::CONFLICTING),
        _ => {}
    }
    entry
}

/// `ci=red` and `ci=lint:fail` say what "red" does.
fn ci_entry(value: &str) -> Entry {
    let result = match Ci::parse(value) {
        Some(Ci::Green) => Ci::Green.name(),
        Some(Ci::Red) => Ci::Red.name(),
        _ if value.contains(":fail") => Ci::Red.name(),
        _ if value.ends_with(":pass") => "pass",
        _ => return Entry::default(),
    };
    look_up(result).as_noun()
}

/// "Not only" and "no more than" deny nothing.
fn drop_false_negations(words: &mut [Word]) {
    for index in 0..words.len() {
        let Some(length) = words[index..].phrase(Sense::FalseNegation) else { continue };
        for word in &mut words[index..index + length] {
            word.entry.senses.remove(Sense::Negation);
        }
    }
}

/// Marks the first content word after each negation, and the rest of its compound.
fn mark_negated(words: &mut [Word]) {
    let (mut reach, mut has_begun) = (0usize, false);
    for word in words {
        if word.has(Sense::Negation) || word.has(Sense::Without) {
            (reach, has_begun) = (NEGATION_REACH, false);
            continue;
        }
        if word.is_mark() || (has_begun && (!word.is_content() || word.atom.is_fact())) {
            reach = 0;
        }
        word.is_negated = reach > 0 && word.is_content();
        has_begun |= word.is_negated;
        reach = reach.saturating_sub(1);
    }
}
