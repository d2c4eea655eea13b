//! Watches each awaited condition until it comes true.

use super::authors::PullRef;
use super::awaited::Awaited;
use super::index::Index;
use super::news::News;
use super::party::AgentKey;
use super::settlement::Settlement;
use crate::model::Terms;
use crate::vocabulary::{Lemma, Sense};
use jiff::Timestamp;
use rustc_hash::FxHashMap;
use std::collections::BTreeSet;
use std::sync::Arc;

/// The rarest things of a condition, any of which brings it up.
const WATCHED_THINGS: usize = 3;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Key {
    Pull(PullRef),
    Word(Lemma),
}

#[derive(Clone)]
struct Watched {
    awaited: Arc<Awaited>,
    met: Option<Settlement>,
    /// Whether the latest mention of it may mean that it has come true.
    is_hinted_at: bool,
}

/// Who wrote a condition to whom, in what words, and of which pull requests.
type Wording = (Option<AgentKey>, Option<AgentKey>, Vec<Lemma>, String, Vec<PullRef>);

#[derive(Clone, Default)]
pub struct Conditions {
    all: Vec<Watched>,
    /// A condition that is repeated while it is unmet is watched once.
    by_wording: FxHashMap<Wording, usize>,
    deadlines: BTreeSet<(Timestamp, usize)>,
    index: Index<Key>,
}

impl Conditions {
    /// Gives the number by which the condition is known.
    pub fn watch(&mut self, awaited: &Arc<Awaited>, news: News<'_>) -> usize {
        let sent = &news.evidence.sent;
        let words = awaited.terms.lemmas().collect();
        let wording = (sent.from.key(), sent.to.key(), words, awaited.written.clone(), awaited.pulls.clone());
        let is_same = |&&id: &&usize| self.all[id].met.is_none() && self.all[id].awaited.time == awaited.time;
        if let Some(&id) = self.by_wording.get(&wording).filter(is_same) {
            return id;
        }
        let id = self.all.len();
        self.all.push(Watched {
            awaited: Arc::clone(awaited),
            met: awaited.already_met(news),
            is_hinted_at: false,
        });
        self.by_wording.insert(wording, id);
        self.file(id, news);
        id
    }

    /// Gives those that the message meets.
    pub fn add(&mut self, news: News<'_>) -> Vec<usize> {
        let pulls = news.pull_refs().into_iter().map(Key::Pull);
        let keys = pulls.chain(news.evidence.lemmas().map(Key::Word));
        let mut found = self.index.look_up(keys, |_, id| self.all[id].met.is_none());
        while let Some(&(_, id)) =
            self.deadlines.first().filter(|(time, _)| Some(*time) <= news.evidence.sent.at)
        {
            self.deadlines.pop_first();
            found.push(id);
        }
        found.retain(|&id| {
            let watched = &mut self.all[id];
            watched.met = watched.awaited.met_by(news);
            watched.is_hinted_at = watched.awaited.is_hinted_at(news).unwrap_or(watched.is_hinted_at);
            watched.met.is_some()
        });
        found
    }

    /// What those name that only words can meet.
    pub fn worded(&self) -> impl Iterator<Item = &Terms> {
        self.all.iter().filter(|watched| watched.awaited.is_worded()).map(|watched| &watched.awaited.terms)
    }

    pub fn met(&self, id: usize) -> Option<Settlement> {
        self.all[id].met
    }

    /// Whether it has come true, or words that were too weak to show it may have said so.
    pub fn may_be_met(&self, id: usize) -> bool {
        let Watched { awaited, met, is_hinted_at } = &self.all[id];
        let is_vague = *is_hinted_at || awaited.terms.cues.has(Sense::Anaphor);
        met.is_some() || (awaited.is_worded() && awaited.threshold.is_none() && is_vague)
    }

    /// What had met it was taken back.
    pub fn reopen(&mut self, id: usize, news: News<'_>) {
        if self.all[id].met.take().is_some() {
            self.file(id, news);
        }
    }

    pub fn is_cut(&self) -> bool {
        self.index.is_cut
    }

    fn file(&mut self, id: usize, news: News<'_>) {
        let awaited = &self.all[id].awaited;
        self.deadlines.extend(awaited.time.map(|time| (time, id)));
        self.index.file(awaited.pulls.iter().copied().map(Key::Pull), id);
        if awaited.is_worded() && !awaited.is_answer {
            self.index
                .file(news.frequencies.rarest(&awaited.terms, WATCHED_THINGS).into_iter().map(Key::Word), id);
        }
    }
}
