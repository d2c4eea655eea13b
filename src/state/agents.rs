//! Each agent's task, when it was last heard, and the warnings that it gave or got.

use super::authors::PullRef;
use super::item::{Debt, Item};
use super::news::News;
use super::party::{AgentKey, Party, Place};
use super::pulls::Pulls;
use crate::model::{Act, ActKind};
use rustc_hash::{FxHashMap, FxHashSet};

#[derive(Clone, Debug)]
pub struct Agent {
    pub party: Party,
    /// The headline of the message that gave it its work, or else of its own first message.
    pub task: Option<Place>,
    pub pull_requests: Vec<u64>,
    /// The index of its last message.
    pub last_heard: Option<usize>,
    /// It has signed off or has no open pull request left, and owes nothing.
    pub is_finished: bool,
}

/// A prohibition or a warning that still stands.
#[derive(Clone, Debug)]
pub struct Caution {
    pub place: Place,
    pub is_ban: bool,
    pub concerns: Party,
    /// The pull requests that it keeps from merging.
    pub blocks: Vec<u64>,
}

#[derive(Clone, Default)]
pub struct Agents {
    all: Vec<Agent>,
    indexes: FxHashMap<AgentKey, usize>,
    warnings: Vec<(Caution, Option<PullRef>)>,
    /// For each message, the one pull request of its sender's that it reports on.
    pub topics: Vec<Option<u64>>,
}

impl Agents {
    /// `opened` are the message's own items.
    pub fn add(&mut self, news: News<'_>, opened: &[Item]) {
        let (evidence, sent) = (news.evidence, &news.evidence.sent);
        let topic = news.sole_pull_of(&sent.from);
        self.topics.push(topic);
        if sent.is_from_git {
            return;
        }
        let headline = evidence.place(evidence.first_line);
        for item in opened.iter().filter(|item| item.kind == Debt::Request) {
            if let Some(agent) = self.agent(&item.owed_by) {
                agent.task = agent.task.or(agent.last_heard.is_none().then_some(headline));
            }
        }
        // Whoever starts by handing out work is told of no task of their own.
        let hands_out_work = opened.iter().any(|item| item.kind == Debt::Request) && topic.is_none();
        if let Some(agent) = self.agent(&sent.from) {
            let is_first = agent.last_heard.is_none();
            agent.task = agent.task.or((is_first && !hands_out_work).then_some(headline));
            (agent.last_heard, agent.is_finished) = (Some(sent.index), evidence.sign_off.is_some());
        }
        let concerns = if topic.is_some() { &sent.from } else { &sent.to };
        let work = topic.map(PullRef::Number).or_else(|| news.pulls.authors.current(concerns));
        let is_warning = |act: &&Act| matches!(act.kind, ActKind::Warn(_)) && act.continues.is_none();
        for act in news.model.acts.iter().filter(is_warning) {
            let caution = Caution {
                place: sent.place(act.span),
                is_ban: false,
                concerns: concerns.clone(),
                blocks: Vec::new(),
            };
            self.warnings.push((caution, work));
        }
    }

    fn agent(&mut self, party: &Party) -> Option<&mut Agent> {
        let key = party.key().filter(|_| !party.is_owner())?;
        let index = *self.indexes.entry(key).or_insert(self.all.len());
        if index == self.all.len() {
            self.all.push(Agent {
                party: party.clone(),
                task: None,
                pull_requests: Vec::new(),
                last_heard: None,
                is_finished: false,
            });
        }
        Some(&mut self.all[index])
    }

    /// The agents in the order in which they appeared, and those of `bans` and the warnings that bear on unfinished work.
    pub fn finish(mut self, items: &[Item], bans: Vec<Caution>, pulls: &Pulls) -> (Vec<Agent>, Vec<Caution>) {
        let open = items.iter().filter(|item| item.settled.is_none());
        let debtors: FxHashSet<AgentKey> = open.filter_map(|item| item.owed_by.key()).collect();
        let mut idle = FxHashSet::default();
        for agent in &mut self.all {
            let is_own = |&&number: &&u64| pulls.get(number).is_some_and(|pull| pull.author.is(&agent.party));
            agent.pull_requests = pulls.authors.all_of(&agent.party).iter().filter(is_own).copied().collect();
            let has_live_work = agent.pull_requests.iter().any(|&number| !pulls.is_over(number));
            let has_stopped = !has_live_work && (agent.is_finished || !agent.pull_requests.is_empty());
            idle.extend(agent.party.key().filter(|_| has_stopped));
            agent.is_finished = has_stopped && agent.party.key().is_none_or(|key| !debtors.contains(&key));
        }
        let is_live = |work: Option<PullRef>| {
            work.and_then(|work| pulls.resolve(work)).is_none_or(|number| !pulls.is_over(number))
        };
        let warnings =
            self.warnings.into_iter().filter(|&(_, work)| is_live(work)).map(|(warning, _)| warning);
        let mut cautions: Vec<Caution> = bans.into_iter().chain(warnings).collect();
        cautions.retain(|caution| {
            !caution.blocks.is_empty() || caution.concerns.key().is_none_or(|key| !idle.contains(&key))
        });
        cautions.sort_by_key(|caution| caution.place);
        (self.all, cautions)
    }
}
