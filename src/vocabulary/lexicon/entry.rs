//! Looks a word up, and finds the listed phrases in a run of words.

use super::inflection::{Action, Tense, analyze};
use super::listing::{Choice, LEXICON, Lemma, Listed, Meaning, Phrase};
use super::sense::{Sense, Senses, Side, WordClass};
use rustc_hash::FxHashMap;
use std::cell::RefCell;

/// Entries that a thread remembers before it starts again. Finding a word's base costs ten times a look-up.
const MAX_REMEMBERED: usize = 20_000;

/// The endings that make a noun of a verb, each with what it replaced.
const NOUN_ENDINGS: [(&str, &str); 7] = [
    ("ation", "ate"),
    ("ation", "e"),
    ("ation", ""),
    ("ication", "y"),
    ("ion", "e"),
    ("ion", ""),
    ("ment", ""),
];

/// All that is known of one word.
#[derive(Clone, Copy, Debug, Default)]
pub struct Entry {
    /// What all its forms share. None for a word such as `the`, which says nothing of a topic.
    pub lemma: Option<Lemma>,
    pub class: Option<WordClass>,
    pub action: Option<Action>,
    pub senses: Senses,
    pub side: Option<Side>,
    /// The word itself, and the verb that it is a form of.
    form: Lemma,
    verb: Lemma,
    opens_phrase: bool,
}

/// The entry of a word in lower case.
pub fn look_up(word: &str) -> Entry {
    thread_local! {
        static REMEMBERED: RefCell<FxHashMap<Lemma, Entry>> = RefCell::default();
    }
    REMEMBERED.with_borrow_mut(|remembered| {
        if remembered.len() >= MAX_REMEMBERED {
            remembered.clear();
        }
        *remembered.entry(Lemma::of(word)).or_insert_with(|| Entry::of(&word.replace('’', "'")))
    })
}

pub fn word_class(word: &str) -> Option<WordClass> {
    look_up(word).class
}

pub fn action(word: &str) -> Option<Action> {
    look_up(word).action
}

/// The lemma of what a word denies: that of `tested` for `untested`.
pub fn denied_by(word: &str) -> Option<Lemma> {
    let rest = word.strip_prefix("un").filter(|rest| !rest.starts_with("der"))?;
    let entry = look_up(rest);
    entry.lemma.filter(|_| entry.is_in_tense(Tense::Past) || entry.class == Some(WordClass::State))
}

/// What a unit or a word such as `million` may multiply a number by.
pub fn amounts(word: &str) -> &'static [f64] {
    LEXICON.word(word).map_or(&[], |listed| &listed.amounts)
}

/// Whether a noun looks plural.
pub fn is_plural(word: &str) -> bool {
    let is_singular = ["ss", "us", "is", "as", "os", "ics"].iter().any(|ending| word.ends_with(ending));
    matches!(word, "both" | "all" | "they" | "we" | "you" | "these" | "those")
        || (word.len() > 2 && word.ends_with('s') && !is_singular && !matches!(word, "yours" | "its"))
}

impl Entry {
    /// For a sign or a value, which has a sense and no English.
    pub fn with_sense(sense: Sense) -> Self {
        Self { senses: Senses::of(&[sense]), ..Self::default() }
    }

    pub fn has(&self, sense: Sense) -> bool {
        self.senses.has(sense)
    }

    pub fn is_in_tense(&self, tense: Tense) -> bool {
        self.action.is_some_and(|action| action.tense == tense)
    }

    /// For a word in capitals, which is no verb.
    pub fn as_noun(self) -> Self {
        Self { action: None, ..self }
    }

    /// For a name, which plays no part in grammar. `Monday`, `owner` and `origin/main` still mean what they do.
    pub fn as_name(self) -> Self {
        let kept =
            [Sense::Owner, Sense::Coordinator, Sense::Base].into_iter().filter(|&sense| self.has(sense));
        let mut name = Self { lemma: self.lemma, side: self.side, ..Self::default() };
        kept.for_each(|sense| name.senses.add(sense));
        name
    }

    fn of(word: &str) -> Self {
        let analysis = analyze(word);
        let base = analysis.as_ref().map_or(word, |(base, _)| base.as_str());
        let mut entry = Self {
            action: analysis.as_ref().map(|&(_, action)| action),
            form: Lemma::of(word),
            verb: Lemma::of(base),
            ..Self::default()
        };
        for listed in entry.listings() {
            entry.class = entry.class.or(listed.class);
            entry.side = entry.side.or(listed.side);
            entry.senses = entry.senses.union(listed.senses);
            entry.opens_phrase |= !listed.phrases.is_empty();
        }
        let is_letter = word.len() == 1 && word.as_bytes()[0].is_ascii_alphabetic();
        let is_small = entry.class.is_some_and(|class| class != WordClass::State);
        if !(word.is_empty() || is_letter || is_small || entry.has(Sense::Empty)) {
            entry.lemma = Some(lemma(base));
        }
        entry
    }

    fn listings(&self) -> impl Iterator<Item = &'static Listed> + use<> {
        [Choice::Word(self.form), Choice::Verb(self.verb)]
            .into_iter()
            .filter_map(|choice| LEXICON.get(choice))
    }

    fn fits(entry: Option<&Self>, choice: Choice) -> bool {
        match choice {
            Choice::Word(form) => entry.is_some_and(|entry| entry.form == form),
            Choice::Verb(verb) => entry.is_some_and(|entry| entry.verb == verb),
            Choice::Number => entry.is_some_and(|entry| entry.has(Sense::Number)),
            Choice::End => entry.is_none_or(|entry| entry.has(Sense::Mark)),
        }
    }
}

impl AsRef<Self> for Entry {
    fn as_ref(&self) -> &Self {
        self
    }
}

impl AsMut<Self> for Entry {
    fn as_mut(&mut self) -> &mut Self {
        self
    }
}

/// Only endings come off, so that `product` and `production` stay two words.
fn lemma(word: &str) -> Lemma {
    if word.contains(|c: char| c.is_ascii_digit()) {
        return Lemma::of(word);
    }
    let singular = singular(word);
    let same = |word| LEXICON.word(word)?.same_as;
    let noun = same(word).or_else(|| same(&singular)).unwrap_or(&singular);
    let verb = NOUN_ENDINGS.iter().find_map(|(ending, replaced)| {
        let verb = format!("{}{replaced}", noun.strip_suffix(ending)?);
        LEXICON.word(&verb)?.usage.map(|_| verb)
    });
    let whole = verb.as_deref().unwrap_or(noun).replace('-', "");
    // The lexicon lacks many verbs, and `cache`, `cached` and `caching` must agree all the same.
    let stem =
        ["ing", "ed", "e"].iter().find_map(|ending| whole.strip_suffix(ending).filter(|stem| stem.len() > 3));
    Lemma::of(stem.unwrap_or(&whole))
}

fn singular(word: &str) -> String {
    if !is_plural(word) {
        return word.to_owned();
    }
    if let Some(stem) = word.strip_suffix("ies").filter(|stem| stem.len() > 1) {
        return format!("{stem}y");
    }
    let hisses = ["xes", "sses", "shes"].iter().any(|ending| word.ends_with(ending));
    word.strip_suffix(if hisses { "es" } else { "s" }).unwrap_or(word).to_owned()
}

/// The listed phrases that `words` start with.
fn phrases_at<W: AsRef<Entry>>(words: &[W]) -> impl Iterator<Item = &'static Phrase> {
    let first = words.first().map(W::as_ref).filter(|first| first.opens_phrase);
    let phrases = first.into_iter().flat_map(Entry::listings).flat_map(|listed| &listed.phrases);
    phrases.filter(|phrase| {
        phrase.rest.iter().enumerate().all(|(index, place)| {
            place.iter().any(|&choice| Entry::fits(words.get(index + 1).map(W::as_ref), choice))
        })
    })
}

/// Gives the first word of each listed phrase that phrase's sense or side.
pub fn tag_phrases<W: AsRef<Entry> + AsMut<Entry>>(words: &mut [W]) {
    for index in 0..words.len() {
        let mut entry = *words[index].as_ref();
        for phrase in phrases_at(&words[index..]) {
            match phrase.meaning {
                Meaning::Sense(sense) => entry.senses.add(sense),
                Meaning::Side(side) => entry.side = Some(side),
            }
        }
        *words[index].as_mut() = entry;
    }
}

/// How many words the longest phrase of this sense has that tagged `words` start with.
pub fn phrase_length<W: AsRef<Entry>>(words: &[W], sense: Sense) -> Option<usize> {
    if !words.first()?.as_ref().has(sense) {
        return None;
    }
    let phrases = phrases_at(words).filter(|phrase| phrase.meaning == Meaning::Sense(sense));
    let further = phrases.map(|phrase| phrase.rest.iter().filter(|place| place[0] != Choice::End).count());
    Some(1 + further.max().unwrap_or(0))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_forms_of_a_word_share_a_lemma() {
        for forms in [
            "delete deleted deletes deleting deletion",
            "migrate migration migrations",
            "cache caches cached",
            "config configuration configure",
            "index indexes",
            "query queries",
            "re-run reran rerun",
            "prod production",
        ] {
            let lemmas: Vec<_> = forms.split(' ').map(|word| look_up(word).lemma).collect();
            assert!(lemmas[0].is_some() && lemmas.iter().all(|lemma| *lemma == lemmas[0]), "{forms}");
        }
    }

    #[test]
    fn words_with_one_beginning_do_not() {
        for (one, other) in
            [("product", "production"), ("general", "generate"), ("custom", "customer"), ("not", "note")]
        {
            assert_ne!(look_up(one).lemma, look_up(other).lemma);
        }
    }
}
