//! Tries the rules on each item that a message bears on, and closes those that it settles.

use super::Ledger;
use crate::limits::CLAUSE_THINGS;
use crate::state::ending::work_ended;
use crate::state::filing::{Key, RECENT_REPLIES, keys_of, routes};
use crate::state::holds::released;
use crate::state::item::{Debt, Item};
use crate::state::news::News;
use crate::state::owner::{is_passed_to_owner, owner_decided};
use crate::state::questions::{Answers, answered};
use crate::state::release::withdrawn;
use crate::state::replies::given;
use crate::state::settlement::{Outcome, Rule, Settlement};
use crate::state::work::{new_pull_request, outcome};
use crate::vocabulary::Deed;
use rustc_hash::FxHashMap;
use std::sync::Arc;

impl Ledger {
    pub(super) fn settle(&mut self, woken: &[usize], reopened: &[usize], news: News<'_>) {
        for &id in woken {
            let open = Arc::make_mut(&mut self.open[id]);
            open.bind(news.pulls);
            open.is_due |= open.awaited.as_ref().is_some_and(|&(_, id)| self.conditions.met(id).is_some());
            if is_passed_to_owner(open, news) {
                (self.items[id].for_owner, open.passed_on_in) = (true, Some(news.evidence.sent.index));
            }
        }
        let answers = Answers::of(news);
        let mut settled = self.settle_by_number(&answers, news);
        let mut has_later_question = !answers.is_empty();
        // A reply may depend on the request before it.
        let (replies, others): (Vec<usize>, Vec<usize>) =
            woken.iter().rev().partition(|&&id| self.open[id].kind == Debt::Reply);
        for &id in &others {
            let is_latest = !has_later_question;
            let open = &self.open[id];
            has_later_question |=
                matches!(open.kind, Debt::Question(_)) && open.is_answered_by(&news.evidence.sent);
            if self.items[id].settled.is_none() {
                let outcome =
                    self.judge(id, reopened.binary_search(&id).is_ok(), is_latest, !answers.is_empty(), news);
                settled.extend(self.conclude(id, outcome, news));
            }
        }
        settled.extend(self.settle_by_new_pull_request(&others, news));
        settled.extend(self.settle_passed_on(&others, &settled, news));
        for &id in &replies {
            let outcome = self.judge(id, reopened.binary_search(&id).is_ok(), false, false, news);
            settled.extend(self.conclude(id, outcome, news));
        }
        self.settle_siblings(&settled, news);
    }

    fn judge(
        &mut self,
        id: usize,
        is_reopened: bool,
        is_latest: bool,
        has_numbers: bool,
        news: News<'_>,
    ) -> Outcome {
        let request = self.open[id].follows.and_then(|request| self.items[request].settled);
        let (open, item) = (Arc::make_mut(&mut self.open[id]), &self.items[id]);
        // What has just reopened it took back its answer, and not the item.
        let taken_back = withdrawn(&open.terms, &open.sent.from, open.kind == Debt::Hold, news.evidence);
        let decided = item.for_owner.then(|| owner_decided(open, news)).flatten();
        if let Some(settled) = taken_back.filter(|_| !is_reopened).or(decided) {
            return Outcome::Settled(settled);
        }
        let outcome = match open.kind {
            Debt::Request | Debt::Commitment => outcome(open, news),
            Debt::Question(_) => answered(open, news, is_latest, has_numbers),
            Debt::Reply => given(open, news, request),
            Debt::Hold => return released(open, item, &self.conditions, &mut self.breaches, news),
        };
        match outcome {
            Outcome::Settled(_) => outcome,
            _ => work_ended(open, news).map_or(outcome, Outcome::Settled),
        }
    }

    /// Closes the item, or only notes a candidate if the match is too weak for it. Gives its number if it is closed.
    fn conclude(&mut self, id: usize, outcome: Outcome, news: News<'_>) -> Option<usize> {
        let (item, open, sent) = (&mut self.items[id], &self.open[id], &news.evidence.sent);
        let settled = match outcome {
            Outcome::Open => return None,
            Outcome::Doubtful(by) => {
                item.candidate = Some(by);
                return None;
            }
            Outcome::Settled(settled) => settled,
        };
        let is_heard = sent.to.may_be(&open.owed_to) || sent.from.is(&open.owed_to);
        let is_told =
            settled.rule == Rule::Told || (settled.is_certain && open.terms.deed() == Some(Deed::Tell));
        let is_out_of_place = settled.rule.rests_on_words() && !is_told && !is_heard;
        let is_too_late = settled.rule.rests_on_words() && open.replies_seen >= RECENT_REPLIES;
        if is_out_of_place || (!settled.is_certain && (item.for_owner || is_too_late)) {
            item.candidate = Some(settled.by).filter(|_| settled.rule != Rule::WorkEnded).or(item.candidate);
            return None;
        }
        (item.settled, item.candidate) = (Some(settled), None);
        self.grounds.add(id, settled, news);
        Some(id)
    }

    fn settle_by_number(&mut self, answers: &Answers<'_>, news: News<'_>) -> Vec<usize> {
        let mut settled = Vec::new();
        for number in answers.numbers() {
            let keys =
                routes(&news.evidence.sent).into_iter().map(|(from, to)| Key::Question(from, to, number));
            let questions = self.look_up(keys);
            let Some(id) = answers.question_for(&questions, &self.open, news) else { continue };
            self.items[id].for_owner |= answers.passes_to_owner(number, news);
            let outcome = answers.outcome(number, news);
            // An evasive `A1` outweighs what had only seemed to answer the question.
            if matches!(outcome, Outcome::Doubtful(_)) && self.items[id].settled.take().is_some() {
                self.index.file(keys_of(&self.open[id], news), id);
            }
            settled.extend(self.conclude(id, outcome, news));
        }
        settled
    }

    /// A new pull request is the work of the one item that is most like it, unless other evidence accounts for it.
    fn settle_by_new_pull_request(&mut self, woken: &[usize], news: News<'_>) -> Option<usize> {
        let is_work = |&&id: &&usize| matches!(self.open[id].kind, Debt::Request | Debt::Commitment);
        let (unsettled, settled): (Vec<usize>, Vec<usize>) =
            woken.iter().filter(is_work).partition(|&&id| self.items[id].settled.is_none());
        let is_accounted_for = settled.iter().any(|&id| self.open[id].targets.is_empty())
            && news.updates.values().filter(|update| update.is_new).count() < 2;
        let openings =
            unsettled.into_iter().filter_map(|id| Some((id, new_pull_request(&self.open[id], news)?)));
        let (id, (settlement, likeness)) = openings.max_by_key(|&(_, (_, likeness))| likeness)?;
        if is_accounted_for && !likeness.is_assigned {
            return None;
        }
        self.conclude(id, Outcome::Settled(settlement), news)
    }

    /// The owner's word on what a question was passed on as answers that question too.
    fn settle_passed_on(&mut self, woken: &[usize], settled: &[usize], news: News<'_>) -> Vec<usize> {
        let mut decided = FxHashMap::default();
        for &id in settled {
            if let Some(settlement) =
                self.items[id].settled.filter(|settled| settled.rule == Rule::OwnerDecided)
            {
                decided.insert(self.open[id].sent.index, (id, settlement));
            }
        }
        let mut answered = Vec::new();
        for &id in woken {
            let question = &self.open[id];
            let Some(&(relay, settlement)) = question.passed_on_in.and_then(|message| decided.get(&message))
            else {
                continue;
            };
            if self.items[id].settled.is_none() && question.terms.shared_with(&self.open[relay].terms) > 0 {
                answered.extend(self.conclude(id, Outcome::Settled(settlement), news));
            }
        }
        answered
    }

    /// Once one branch of an `IF` is done, the other is not owed. An answer ends the wait for it.
    fn settle_siblings(&mut self, settled: &[usize], news: News<'_>) {
        for &done in settled {
            let (kind, branch) = (self.open[done].kind, self.open[done].branch);
            let Some(Settlement { by, is_certain, .. }) = self.items[done].settled else { continue };
            if branch.is_none() && !matches!(kind, Debt::Question(_)) {
                continue;
            }
            for id in self.look_up([Key::Sibling(self.open[done].sent.index)]) {
                if self.open[id].branch.zip(branch).is_some_and(|(own, other)| own == (other.0, !other.1)) {
                    self.conclude(id, Outcome::Settled(Rule::OtherBranch.probably(by)), news);
                } else if matches!(kind, Debt::Question(_)) && self.has_its_answers(id) {
                    Arc::make_mut(&mut self.open[id]).is_due = true;
                    if self.open[id].kind == Debt::Hold {
                        self.conclude(id, Outcome::Settled(Rule::ConditionMet.settles(by, is_certain)), news);
                    }
                }
            }
        }
    }

    /// Whether it waits for answers, and has those that it names, or else all.
    fn has_its_answers(&self, id: usize) -> bool {
        let Some(awaited) = self.open[id].awaited().filter(|awaited| awaited.is_answer) else { return false };
        let is_awaited =
            |item: &&Item| matches!(item.kind, Debt::Question(number) if awaited.may_be_answer_to(number));
        let siblings = &self.items[self.open[id].siblings.clone()];
        siblings.len() <= CLAUSE_THINGS
            && siblings.iter().filter(is_awaited).all(|item| item.settled.is_some())
    }
}
