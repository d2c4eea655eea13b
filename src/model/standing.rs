//! What a message states of each pull request: which one a status or pair is about, and whether it holds now.

use super::Model;
use super::act::{Act, ActKind, Slot};
use super::atom::{Atom, AtomKind, Phrase, Ref, RefKind};
use super::clause::{Clause, Force, Word, Words};
use crate::limits::CLAUSE_THINGS;
use crate::text::Span;
use crate::vocabulary::{Ci, Key, Sense, Status, Tense, WordClass, is_sha};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Standing {
    Status(Status),
    /// A check that failed makes it red.
    Ci(Ci),
    Head(Span),
    Run(Span),
    /// It contains the base, or is not behind it.
    UpToDate,
    /// A `READY` without an exception.
    Ready,
}

#[derive(Clone, Copy, Debug)]
pub struct Stated {
    pub number: u64,
    pub standing: Standing,
    pub span: Span,
    /// Its statement or sentence.
    pub sentence: Span,
    /// False if other words stand between the pull request and the fact, which may then be about those.
    pub is_direct: bool,
}

/// The pull requests that the next fact is about.
#[derive(Clone, Default)]
struct Subjects {
    numbers: Vec<u64>,
    is_direct: bool,
}

/// Follows the subject through the clauses of a message.
#[derive(Default)]
struct FactReader {
    found: Vec<Stated>,
    subjects: Subjects,
    /// Those to go back to after an aside, as in `#6 waits for #5, ci=green`.
    main: Option<Subjects>,
}

impl Model<'_> {
    /// In order. What is conditional, asked for, hedged, denied or past is left out.
    pub fn standings(&self) -> Vec<Stated> {
        let mut found = self.worded_standings();
        found.extend(self.stated_standings());
        found.extend(self.narrated_standings());
        found
    }

    /// Those of the headline and other prose.
    pub fn worded_standings(&self) -> Vec<Stated> {
        let mut reader = FactReader::default();
        for line in self.message.lines.iter().filter(|line| self.refs_in(line.span).next().is_some()) {
            for sentence in self.clauses_in(line).chunk_by(|a, b| a.sentence == b.sentence) {
                reader.start(Subjects::default());
                sentence.iter().for_each(|clause| reader.read(self, clause));
            }
        }
        reader.found
    }

    /// Those of the statements.
    pub fn stated_standings(&self) -> Vec<Stated> {
        let mut reader = FactReader::default();
        for act in &self.acts {
            // A statement that opens with a fact goes on about the pull request of the one before it.
            let first = self.notation_in(act.text).first();
            let goes_on = first.is_some_and(|first| first.span.start == act.text.start && first.is_fact());
            if !goes_on || act.condition.is_some() {
                reader.start(Subjects::default());
            }
            if goes_on || self.refs_in(act.text).next().is_some() {
                reader.read_act(self, act);
            }
        }
        reader.found
    }

    /// The pull request whose merge a phrase names: `#5`, `merge #5` or `merging of #5`.
    pub fn merge_in(&self, phrase: Phrase) -> Option<u64> {
        sole_pull(&self.words(phrase))
    }

    /// The pull request whose merge is all of a condition: `#5 MERGED`, `#5 lands`.
    pub fn merge_awaited(&self, condition: Phrase) -> Option<u64> {
        let words = self.words(condition);
        sole_pull(&words).filter(|_| words.senses().has(Sense::Merges))
    }

    /// What identifies an item of an `ORDER`: the reference that it starts with, or else all its words.
    pub fn order_key(&self, item: Phrase) -> &str {
        let first = self.notation_in(item).first().filter(|first| first.span.start == item.start);
        let rest = |first: &Atom| self.written(Span::new(first.span.end, item.end)).trim_start();
        let reference = first.filter(|first| {
            matches!(first.kind, AtomKind::Ref(_)) && (rest(first).len() < 2 || rest(first).starts_with('('))
        });
        self.written(reference.map_or(item, |first| first.span))
    }

    fn standing(&self, atom: &Atom) -> Option<Standing> {
        let (key, span) = match atom.kind {
            AtomKind::Status(status) => return Some(Standing::Status(status)),
            AtomKind::Pair { key, value, .. } => (key, value),
            _ => return None,
        };
        let value = self.written(span);
        match key {
            Key::Ci if value.contains(":fail") => Some(Standing::Ci(Ci::Red)),
            Key::Ci => Ci::parse(value).map(Standing::Ci),
            Key::Head => is_sha(value).then_some(Standing::Head(span)),
            Key::Run => Some(Standing::Run(span)),
            Key::Contains => Some(Standing::UpToDate),
            Key::Behind => (value == "0").then_some(Standing::UpToDate),
            Key::Has | Key::Job | Key::Worktree | Key::By => None,
        }
    }
}

impl FactReader {
    fn start(&mut self, subjects: Subjects) {
        (self.subjects, self.main) = (subjects, None);
    }

    fn read_act(&mut self, model: &Model<'_>, act: &Act) {
        let clauses = model.clauses_of(act);
        let of_verb = match &act.kind {
            ActKind::Ready { requests: Slot::Filled(requests), except: None, .. } => {
                Some((numbers(requests), Standing::Ready))
            }
            ActKind::Merged { request: Slot::Filled(request), .. } => {
                Some((numbers(&[*request]), Standing::Status(Status::Merged)))
            }
            _ => None,
        };
        if let Some((numbers, standing)) = of_verb.filter(|_| verb_holds(clauses)) {
            self.start(Subjects { numbers, is_direct: true });
            self.add(standing, act.verb_span.unwrap_or(act.span), act.span);
        }
        for clause in clauses {
            if matches!(clause.force, Force::Replaced | Force::Withdrawn) {
                // The new value of a `FIX` is about what the old one was about.
                let old: Vec<Ref> = model.refs_in(clause.span).take(1).collect();
                self.start(Subjects { numbers: numbers(&old), is_direct: true });
            } else {
                self.read(model, clause);
            }
        }
    }

    fn read(&mut self, model: &Model<'_>, clause: &Clause) {
        let (words, mut is_former) = (clause.words.as_slice(), false);
        for (index, word) in words.iter().enumerate() {
            let (before, after) = (&words[..index], &words[index + 1..]);
            if let AtomKind::Ref(reference) = word.atom.kind {
                self.refer(reference, before);
                if reports_merge(clause, before, after) {
                    self.add(Standing::Status(Status::Merged), word.span(), clause.sentence);
                }
                continue;
            }
            let standing = match model.standing(&word.atom) {
                // In `#5 cache DIRTY`, the cache is.
                Some(Standing::Status(_)) if before.last().is_some_and(is_noun) => None,
                None if self.subjects.is_direct => worded_standing(word, clause, before, after),
                standing => standing,
            };
            let is_replaced = after.first().is_some_and(|next| next.atom.kind == AtomKind::Arrow);
            match standing {
                Some(_) if !clause.states_fact() || word.is_negated || is_replaced => {}
                // What was merged still is.
                Some(standing) if is_former && standing != Standing::Status(Status::Merged) => {}
                Some(standing) => self.add(standing, word.span(), clause.sentence),
                None => self.pass(word),
            }
            is_former |= word.has(Sense::Former)
                && (word.entry.class != Some(WordClass::Preposition)
                    || after.first().is_some_and(|next| next.atom.is_fact()));
        }
    }

    fn refer(&mut self, reference: Ref, before: &[Word]) {
        let last = before.iter().rev().take(3).find(|word| !word.has(Sense::And) && !word.is(','));
        let goes_on_with_list = last.is_some_and(|last| matches!(last.atom.kind, AtomKind::Ref(_)));
        if !goes_on_with_list {
            let is_aside = before.last().is_some_and(|last| {
                last.atom.bracketed || last.is('(') || !(last.is_mark() || last.has(Sense::Filler))
            });
            let earlier = std::mem::take(&mut self.subjects);
            self.main = if is_aside { self.main.take().or(Some(earlier)) } else { None };
        }
        self.subjects.numbers.extend(numbers(&[reference]));
        self.subjects.numbers.truncate(CLAUSE_THINGS);
        self.subjects.is_direct = true;
    }

    /// Goes past a word that is no fact.
    fn pass(&mut self, word: &Word) {
        if word.is(',') || word.is(')') {
            if let Some(main) = self.main.take_if(|main| !main.numbers.is_empty()) {
                self.subjects = main;
            }
            return;
        }
        let is_link =
            word.is_mark() || word.has(Sense::Link) || word.has(Sense::Checks) || word.atom.bracketed;
        let is_value = word.atom.is_fact() || matches!(word.atom.kind, AtomKind::Sha | AtomKind::Time);
        self.subjects.is_direct &= is_link || is_value;
    }

    fn add(&mut self, standing: Standing, span: Span, sentence: Span) {
        let is_direct = self.subjects.is_direct;
        self.found.extend(self.subjects.numbers.iter().map(|&number| Stated {
            number,
            standing,
            span,
            sentence,
            is_direct,
        }));
    }
}

/// Whether `READY` or `MERGED` stands unqualified. In `READY #5 needs a deploy` the doubt is about something else.
pub(super) fn verb_holds(clauses: &[Clause]) -> bool {
    clauses.first().is_some_and(|first| {
        let last_doubt = first
            .words
            .iter()
            .rposition(|word| word.has(Sense::Need) || word.has(Sense::Pending) || word.has(Sense::Negation));
        let has_own_topic =
            last_doubt.is_some_and(|at| first.words[at + 1..].iter().any(|word| word.entry.lemma.is_some()));
        let is_open =
            matches!(first.mode, super::Mode::Conditional | super::Mode::Hedged | super::Mode::Asked);
        first.states_fact() || (has_own_topic && !is_open)
    })
}

/// "#5 is merged" and "#5 is green", but not "#5 merged main" or "green locally".
fn worded_standing(word: &Word, clause: &Clause, before: &[Word], after: &[Word]) -> Option<Standing> {
    if word.has(Sense::Merged) && word.atom.kind == AtomKind::Word {
        let follows_subject = before.iter().any(|word| matches!(word.atom.kind, AtomKind::Ref(_)));
        return (follows_subject && merges_nothing_else(after)).then_some(Standing::Status(Status::Merged));
    }
    let is_qualified = clause.has(Sense::Local) || clause.has(Sense::Only) || clause.has(Sense::Exception);
    let describes_next = after.first().is_some_and(is_noun);
    let is_green = word.has(Sense::Green) && word.atom.kind == AtomKind::Word;
    (is_green && !is_qualified && !describes_next && !clause.has(Sense::Base))
        .then_some(Standing::Ci(Ci::Green))
}

/// "I merged #5" and `DONE merge #5`, where the reference stands between these words.
fn reports_merge(clause: &Clause, before: &[Word], after: &[Word]) -> bool {
    let Some((verb, subject)) = before.split_last() else { return false };
    let is_reported = verb.has(Sense::Merged)
        || (verb.has(Sense::Merge) && clause.force == Force::Done && subject.is_empty());
    let is_actor = |word: &Word| {
        matches!(word.atom.kind, AtomKind::Actor(_))
            || word.has(Sense::Owner)
            || word.has(Sense::Sender)
            || word.has(Sense::Link)
            || word.is_class(WordClass::Determiner)
            || word.is_mark()
    };
    let is_described = subject.last().is_some_and(|last| last.is_class(WordClass::Determiner));
    is_reported
        && clause.states_fact()
        && subject.iter().rev().take(4).all(is_actor)
        && !is_described
        && merges_nothing_else(after)
}

/// Whether the words after a merge only say when it was, or that it went into the base.
fn merges_nothing_else(after: &[Word]) -> bool {
    match after {
        [] => true,
        [into, target, ..] if into.has(Sense::Into) => target.has(Sense::Base) && !into.has(Sense::Former),
        [next, ..] => {
            let has_object = next.atom.is_identifier() && next.atom.kind != AtomKind::Sha;
            let is_time = next.has(Sense::Time) || next.entry.side.is_some();
            !has_object
                && !next.has(Sense::Local)
                && (is_time
                    || !(is_noun(next)
                        || next.is_class(WordClass::Determiner)
                        || next.atom.kind == AtomKind::Possessive))
        }
    }
}

fn is_noun(word: &Word) -> bool {
    word.atom.kind == AtomKind::Word
        && word.entry.class.is_none()
        && !word.has(Sense::Link)
        && !word.has(Sense::Status)
        && !word.entry.is_in_tense(Tense::Past)
        && !word.entry.is_in_tense(Tense::Present)
}

fn sole_pull(words: &[Word]) -> Option<u64> {
    let is_filler = |word: &&Word| {
        word.atom.bracketed || word.is_mark() || word.has(Sense::Link) || word.has(Sense::Merge)
    };
    let mut others = words.iter().filter(|word| !is_filler(word));
    match (others.next()?.atom.kind, others.next()) {
        (AtomKind::Ref(only), None) if only.count() == 1 => Some(only.first),
        _ => None,
    }
}

fn numbers(references: &[Ref]) -> Vec<u64> {
    let requests = references.iter().filter(|found| found.kind == RefKind::PullRequest);
    requests.flat_map(|found| found.numbers()).take(CLAUSE_THINGS).collect()
}

impl Standing {
    /// Whether both cannot hold of one commit at one time.
    pub fn excludes(self, other: Self) -> bool {
        let one_way = |a, b| {
            use Status::{Clean, Closed, Conflicting, Dirty, Draft, Mergeable, Merged, Open};
            matches!(
                (a, b),
                (Self::Ready, Self::Ci(Ci::Red) | Self::Status(Dirty | Conflicting | Draft | Closed))
                    | (Self::Ci(Ci::Green), Self::Ci(Ci::Red))
                    | (Self::Status(Open), Self::Status(Closed | Merged))
                    | (Self::Status(Merged), Self::Status(Closed | Draft))
                    | (Self::Status(Clean | Mergeable), Self::Status(Dirty | Conflicting))
            )
        };
        one_way(self, other) || one_way(other, self)
    }
}
