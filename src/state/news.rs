//! One message, with what is known after it.

use super::authors::PullRef;
use super::evidence::Evidence;
use super::index::Frequencies;
use super::party::Party;
use super::pulls::{Pulls, Updates};
use super::rules::Purposes;
use crate::limits::CLAUSE_THINGS;
use crate::model::Model;

#[derive(Clone, Copy)]
pub struct News<'n> {
    pub model: &'n Model<'n>,
    pub evidence: &'n Evidence,
    pub updates: &'n Updates,
    pub pulls: &'n Pulls,
    pub purposes: &'n Purposes,
    pub frequencies: &'n Frequencies,
}

impl News<'_> {
    /// The one live pull request of this agent's that the message reports on.
    pub fn sole_pull_of(self, agent: &Party) -> Option<u64> {
        let is_own =
            |&number: &u64| self.pulls.authors.works_on(agent, number) && !self.pulls.is_over(number);
        let mut own = self.updates.keys().copied().take(CLAUSE_THINGS).filter(is_own);
        own.next().filter(|_| own.next().is_none())
    }

    /// Each way in which an earlier message may have named a pull request that this one names.
    pub fn pull_refs(self) -> Vec<PullRef> {
        let mut numbers: Vec<u64> = self.evidence.numbers().chain(self.updates.keys().copied()).collect();
        numbers.sort_unstable();
        numbers.dedup();
        numbers.into_iter().flat_map(|number| self.pulls.authors.refs_to(number)).collect()
    }
}
