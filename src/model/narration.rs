//! What a message in plain prose says of its pull request, over several sentences: "#5 is up. The head is 1a2b3c4d5."

use super::Model;
use super::atom::{AtomKind, RefKind};
use super::clause::{Clause, Force, Word, Words};
use super::standing::{Standing, Stated};
use crate::vocabulary::{Ci, Sense, Side, Status, Tense, WordClass};

impl Model<'_> {
    /// Empty for a message that has a verb of the language, whose statements give their own facts.
    pub(super) fn narrated_standings(&self) -> Vec<Stated> {
        let has_verbs = self.acts.iter().any(|act| act.verb.is_some());
        if has_verbs || self.notation.is_empty() {
            return Vec::new();
        }
        let mut clauses: Vec<&Clause> = self.clauses().filter(|clause| clause.is_prose).collect();
        clauses.sort_by_key(|clause| clause.span.start);
        let (mut found, mut topic) = (Vec::new(), Topic::None);
        for sentence in clauses.chunk_by(|a, b| a.sentence == b.sentence) {
            let mut subject = topic.number();
            for clause in sentence {
                let named = clause.words.iter().find_map(pull_request);
                subject = named.or(subject);
                let Some(number) = subject else { continue };
                let standings = standings_in(clause, named.is_some());
                topic = topic.after(number, &standings);
                let stated = |standing| Stated {
                    number,
                    standing,
                    span: clause.span,
                    sentence: clause.sentence,
                    is_direct: false,
                };
                found.extend(standings.into_iter().map(stated));
            }
        }
        found
    }
}

/// The pull request that a sentence is about if it names none.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Topic {
    None,
    One(u64),
    /// It has been closed, and gives way to any other.
    Ended(u64),
    Several,
}

impl Topic {
    fn number(self) -> Option<u64> {
        match self {
            Self::One(number) | Self::Ended(number) => Some(number),
            Self::None | Self::Several => None,
        }
    }

    fn after(self, number: u64, standings: &[Standing]) -> Self {
        let has_ended = standings.contains(&Standing::Status(Status::Closed));
        match self {
            Self::One(own) if own != number => Self::Several,
            Self::Several => Self::Several,
            Self::Ended(own) if own == number => self,
            _ if has_ended => Self::Ended(number),
            _ => Self::One(number),
        }
    }
}

fn pull_request(word: &Word) -> Option<u64> {
    let AtomKind::Ref(found) = word.atom.kind else { return None };
    (found.kind == RefKind::PullRequest).then_some(found.first)
}

fn standings_in(clause: &Clause, is_named: bool) -> Vec<Standing> {
    if !clause.states_fact() || clause.has(Sense::Local) {
        return Vec::new();
    }
    let words = clause.content();
    let head = (0..words.len()).find(|&at| is_head(clause, &words[..at], &words[at]));
    let head = head.map(|at| Standing::Head(words[at].span()));
    let state = state_in(clause, is_named).map(Standing::Status);
    head.into_iter().chain(state).chain(checks_in(clause).map(Standing::Ci)).collect()
}

/// "The head is now 1a2b3c4d5" and "#5 is green at 1a2b3c4d5", but not "I merged main at 1a2b3c4d5".
fn is_head(clause: &Clause, before: &[Word], word: &Word) -> bool {
    if word.atom.kind != AtomKind::Sha
        || clause.has(Sense::Base)
        || clause.has(Sense::Merge)
        || clause.has(Sense::Former)
    {
        return false;
    }
    let last =
        before.iter().rfind(|word| !word.has(Sense::Link) && !word.is_mark() && pull_request(word).is_none());
    last.is_some_and(|last| {
        last.has(Sense::Head)
            || (last.has(Sense::Green) && before.iter().any(|word| pull_request(word).is_some()))
    })
}

/// "I closed #5", "it is out of draft", "#5 is open as a draft".
fn state_in(clause: &Clause, is_named: bool) -> Option<Status> {
    let words = clause.content();
    let is_pull = |word: &Word| pull_request(word).is_some();
    if let [verb, object, ..] = words
        && verb.has(Sense::Close)
        && verb.entry.is_in_tense(Tense::Past)
        && clause.force == Force::Done
    {
        return is_pull(object).then_some(Status::Closed);
    }
    if !is_named {
        return None;
    }
    if clause.has(Sense::Undraft) {
        return Some(Status::Open);
    }
    words.iter().any(|word| word.side() == Some(Side::DRAFT)).then_some(Status::Draft)
}

/// "CI is green", "one check is red", "#5 is still red".
fn checks_in(clause: &Clause) -> Option<Ci> {
    let words = clause.content();
    let at = words.iter().position(|word| word.has(Sense::Colour) || word.side() == Some(Side::RUNNING))?;
    let subject =
        words[..at].iter().rfind(|word| !word.has(Sense::Link) && !word.is_class(WordClass::Adverb))?;
    let describes_next =
        words.get(at + 1).is_some_and(|next| next.atom.kind == AtomKind::Word && next.entry.class.is_none());
    if describes_next || clause.has(Sense::Base) || words[..at].senses().has(Sense::Former) {
        return None;
    }
    let is_of_checks = subject.has(Sense::Checks);
    let is_of_pull = pull_request(subject).is_some();
    match words[at].side()? {
        // One check that is green says nothing of the others. "#5 is green" is read with any other sentence.
        Side::PASSED if is_of_checks && !subject.entry.is_in_tense(Tense::Base) => Some(Ci::Green),
        Side::FAILED if is_of_pull || is_of_checks => Some(Ci::Red),
        Side::RUNNING if is_of_checks => Some(Ci::Running),
        _ => None,
    }
}
