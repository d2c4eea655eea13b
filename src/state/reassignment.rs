//! The statements that give one agent's work to another.

use super::authors::PullRef;
use super::evidence::Evidence;
use super::item::{Debt, Open};
use super::news::News;
use super::party::Party;
use super::paths::paths;
use super::pulls::Pulls;
use crate::limits::CLAUSE_THINGS;
use crate::model::{
    Act, ActKind, Actor, AtomKind, Clause, Correction, Force, Mode, Model, Slot, Word, Words,
};
use crate::text::Span;
use crate::vocabulary::Sense;

#[derive(Clone, Debug)]
pub struct Reassignment {
    pub from: Party,
    pub to: Party,
    /// The pull requests or issues whose work moves. With none, all of the agent's does.
    pub numbers: Vec<u64>,
    pub message: usize,
}

pub fn reassignments(model: &Model<'_>, evidence: &Evidence, pulls: &Pulls) -> Vec<Reassignment> {
    let corrections = model.acts.iter().filter_map(|act| corrected(model, act, evidence));
    let stated = model.clauses().filter_map(|clause| handed_over(model, clause, evidence, pulls));
    let is_between_agents = |moved: &Reassignment| {
        moved.from.key().is_some()
            && moved.to.key().is_some()
            && !moved.from.is(&moved.to)
            && !moved.to.is_owner()
    };
    corrections.chain(stated).filter(is_between_agents).collect()
}

/// `FIX issue #9 goes to @a -> @b`.
fn corrected(model: &Model<'_>, act: &Act, evidence: &Evidence) -> Option<Reassignment> {
    let ActKind::Fix { old, new: Slot::Filled(Correction::Replaced(new)), .. } = act.kind else {
        return None;
    };
    let (side, sent) = (model.of_side(old), &evidence.sent);
    let (old, new) = (side.words(Span::whole(side.text())), model.words(new));
    let numbers = numbers(&old);
    let is_about_work = !numbers.is_empty() || old.senses().has(Sense::HandOver);
    if !is_about_work || act.condition.is_some() || old.senses().has(Sense::Inspect) {
        return None;
    }
    let (from, to) = (old.iter().find_map(agent)?, new.iter().find_map(agent)?);
    Some(Reassignment {
        from: sent.party(&side, from),
        to: sent.party(model, to),
        numbers,
        message: sent.index,
    })
}

/// `DO take over #5 from @a`, `#5 reassigned to @b`, "I am handing you #5".
fn handed_over(
    model: &Model<'_>,
    clause: &Clause,
    evidence: &Evidence,
    pulls: &Pulls,
) -> Option<Reassignment> {
    let is_said = matches!(clause.mode, Mode::Asserted | Mode::Required) && !clause.is_denied();
    if !clause.has(Sense::Reassignment) || !is_said {
        return None;
    }
    let (words, sent) = (&clause.words, &evidence.sent);
    let numbers = numbers(words);
    if numbers.is_empty() && !paths(model, clause).is_empty() {
        return None;
    }
    let is_former = |at: usize| {
        words[..at].ends_with_sense(Sense::Former)
            || words.get(at + 1).is_some_and(|next| next.atom.kind == AtomKind::Possessive)
    };
    let named = |wanted: bool| {
        (0..words.len()).filter(|&at| is_former(at) == wanted).find_map(|at| agent(&words[at]))
    };
    let author = || Some(pulls.get(*numbers.first()?)?.author.clone());
    let from = named(true).map(|agent| sent.party(model, agent)).or_else(author)?;
    let to = match (named(false), clause.force) {
        // To be told to hand something on does not do it.
        (Some(agent), Force::Request) if agent != Actor::Recipient => return None,
        (Some(agent), _) => agent,
        (None, Force::Request | Force::Permission) => clause.actor,
        (None, _) if clause.has(Sense::Recipient) => Actor::Recipient,
        (None, _) => return None,
    };
    Some(Reassignment { from, to: sent.party(model, to), numbers, message: sent.index })
}

fn agent(word: &Word) -> Option<Actor> {
    match word.atom.kind {
        AtomKind::Actor(Actor::Owner(_) | Actor::Coordinator(_) | Actor::Sender) => None,
        AtomKind::Actor(actor) => Some(actor),
        _ => (word.has(Sense::Recipient) && word.has(Sense::Subject)).then_some(Actor::Recipient),
    }
}

fn numbers(words: &[Word]) -> Vec<u64> {
    let refs = words.iter().filter_map(|word| match word.atom.kind {
        AtomKind::Ref(found) => Some(found.first),
        _ => None,
    });
    refs.take(CLAUSE_THINGS).collect()
}

impl Reassignment {
    /// Whether it moves what belongs to this pull request.
    pub fn covers(&self, work: Option<u64>) -> bool {
        self.numbers.is_empty() || work.is_some_and(|work| self.numbers.contains(&work))
    }

    pub(super) fn takes(&self, open: &Open) -> bool {
        let is_named = self.numbers.iter().any(|number| open.context.binary_search(number).is_ok());
        let is_its_work = is_named || self.covers(open.subjects().next());
        is_its_work && open.kind != Debt::Hold && open.owed_by.is(&self.from) && !open.owed_to.is(&self.to)
    }

    pub(super) fn apply(&self, open: &mut Open, news: News<'_>) {
        let live = open.work_number().filter(|&number| !news.pulls.is_over(number));
        open.work = live.map(PullRef::Number).or_else(|| news.pulls.authors.current(&self.to));
        (open.owed_by, open.replies_seen, open.is_disclaimed) = (self.to.clone(), 0, false);
    }
}
