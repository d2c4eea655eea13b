//! Gives each agent one name, however many transcripts call it by.

use super::end::{Agent, End, Form, LEAD, Peer};
use rustc_hash::{FxHashMap, FxHashSet};
use std::collections::{BTreeMap, VecDeque};

pub struct Names {
    /// Of each transcript's agent.
    own: Vec<String>,
    with_transcript: FxHashSet<String>,
    /// The agent that started each.
    parents: Vec<Option<usize>>,
    /// The name that each other name stands for. None if it could be either of two.
    aliases: BTreeMap<String, Option<String>>,
    /// For `api [0f0f0f]`, the tag of "api". None if there are several, which then tell agents apart.
    tags: FxHashMap<String, Option<String>>,
    /// The agent that a prompt started, by the transcript and line of the prompt.
    started: FxHashMap<(usize, usize, String), usize>,
}

impl Names {
    /// `pairs` are the two ends of messages, which show what agents call each other.
    pub fn new<'e>(
        agents: &[Agent],
        sends: &'e [End],
        receipts: &'e [End],
        pairs: impl Iterator<Item = (&'e End, &'e End)>,
    ) -> Self {
        let mut prompts = prompts_of(agents, sends);
        let mut called: Vec<Vec<&String>> = vec![Vec::new(); agents.len()];
        for (send, receipt) in pairs {
            called[receipt.agent].extend(send.peer.name.iter().chain(&send.peer.id));
            called[send.agent].extend(receipt.peer.name.iter().chain(&receipt.peer.id));
            prompts[receipt.agent] = prompts[receipt.agent].or((send.form == Form::Prompt).then_some(send));
        }
        called.iter_mut().for_each(|names| names.retain(|name| !matches!(name.as_str(), "*" | LEAD)));
        let sessions = sessions_of(agents);
        let of_session = |agent: &Agent| sessions.get(agent.session.as_ref()?).copied();

        let mut names = Self {
            own: Vec::new(),
            with_transcript: FxHashSet::default(),
            parents: Vec::new(),
            aliases: BTreeMap::new(),
            tags: FxHashMap::default(),
            started: FxHashMap::default(),
        };
        for name in sends.iter().chain(receipts).filter_map(|end| end.peer.name.as_deref()) {
            if let Some((bare, tag)) = split_tag(name) {
                settle(names.tags.entry(bare.to_owned()).or_insert(Some(tag.to_owned())), tag);
            }
        }
        for (index, agent) in agents.iter().enumerate() {
            let session =
                of_session(agent).filter(|_| !agent.is_subagent).and_then(|main| agents[main].title.as_ref());
            let prompt = prompts[index];
            let given = [
                agent.title.as_ref(),
                session,
                prompt.and_then(|prompt| prompt.peer.name.as_ref()),
                agent.generated_title.as_ref(),
            ];
            let all = || given.into_iter().flatten().chain(called[index].iter().copied()).chain([&agent.id]);
            let own = names.untagged(all().next().unwrap_or(&agent.id)).to_owned();
            let ids = agent
                .session
                .iter()
                .filter(|_| !agent.is_subagent)
                .chain(prompt.and_then(|prompt| prompt.peer.id.as_ref()));
            all().chain(ids).for_each(|other| names.alias(other, &own));
            names
                .parents
                .push(prompt.map(|prompt| prompt.agent).or(of_session(agent).filter(|_| agent.is_subagent)));
            names.started.extend(prompt.map(|prompt| (key_of(prompt), index)));
            names.with_transcript.insert(own.clone());
            names.own.push(own);
        }
        names.add_former_titles(agents);
        sends.iter().chain(receipts).for_each(|end| names.add_peer(&end.peer));
        names
    }

    /// An end that gives both an id and a name joins them, for an agent whose transcript is not here.
    fn add_peer(&mut self, peer: &Peer) {
        let known = |name: &Option<String>| self.aliases.get(self.untagged(name.as_ref()?))?.clone();
        let named = peer.name.as_deref().map(|name| self.untagged(name).to_owned());
        let Some(own) = known(&peer.id).or(known(&peer.name)).or(named) else { return };
        for other in peer.id.iter().chain(&peer.name).filter(|other| !other.ends_with('…') && *other != LEAD)
        {
            let other = self.untagged(other).to_owned();
            self.aliases.entry(other).or_insert(Some(own.clone()));
        }
    }

    /// A former title never takes a name from the agent that has it now.
    fn add_former_titles(&mut self, agents: &[Agent]) {
        let mut former = BTreeMap::new();
        for (agent, own) in agents.iter().zip(&self.own) {
            for title in &agent.former_titles {
                settle(former.entry(self.untagged(title).to_owned()).or_insert(Some(own.clone())), own);
            }
        }
        former.append(&mut self.aliases);
        self.aliases = former;
    }

    /// Each other name that stands for one agent, with that agent's own.
    pub fn others(&self) -> Vec<(String, String)> {
        let mut others: BTreeMap<String, Option<String>> = BTreeMap::new();
        for (name, own) in &self.aliases {
            let Some(own) = own else { continue };
            let tag = match self.tags.get(name) {
                Some(Some(tag)) => {
                    others.insert(format!("{name} [{tag}]"), Some(own.clone()));
                    Some(tag.as_str())
                }
                _ => split_tag(name).map(|(_, tag)| tag),
            };
            if let Some(tag) = tag {
                settle(others.entry(tag.to_owned()).or_insert(Some(own.clone())), own);
            }
        }
        others.extend(self.aliases.clone());
        let known = others.into_iter().filter_map(|(other, own)| Some((other, own?)));
        known.filter(|(other, own)| other != own && !other.ends_with('…')).collect()
    }

    fn alias(&mut self, other: &str, own: &str) {
        settle(self.aliases.entry(self.untagged(other).to_owned()).or_insert(Some(own.to_owned())), own);
    }

    fn untagged<'n>(&self, name: &'n str) -> &'n str {
        let is_needless = |bare: &&str| self.tags.get(*bare).is_none_or(Option::is_some);
        split_tag(name).map(|(bare, _)| bare).filter(is_needless).unwrap_or(name)
    }

    pub fn of(&self, agent: usize) -> String {
        self.own[agent].clone()
    }

    pub fn has_transcript(&self, name: &str) -> bool {
        self.with_transcript.contains(name)
    }

    /// Who is at the other end.
    pub fn peer_of(&self, end: &End) -> Option<String> {
        let peer = &end.peer;
        let started = || self.started.get(&key_of(end)).filter(|_| end.form == Form::Prompt).copied();
        let parent = || self.parents[end.agent].filter(|_| peer.name.as_deref() == Some(LEAD));
        let stated = [&peer.id, &peer.name].into_iter().flatten();
        let known = || stated.clone().find_map(|name| self.resolve(self.untagged(name)));
        let as_written = || peer.name.as_ref().or(peer.id.as_ref()).or(peer.kind.as_ref()).cloned();
        started().or_else(parent).map(|agent| self.of(agent)).or_else(known).or_else(as_written)
    }

    /// A name that is cut with `…` stands for the one that it starts.
    pub fn resolve(&self, name: &str) -> Option<String> {
        let Some(start) = name.strip_suffix('…') else { return self.aliases.get(name)?.clone() };
        let longer = self.aliases.range(start.to_owned()..).take_while(|(whole, _)| whole.starts_with(start));
        let mut owners = longer.filter(|(whole, _)| !whole.ends_with('…')).take(16).map(|(_, own)| own);
        let first = owners.next()?;
        owners.all(|other| other == first).then(|| first.clone())?
    }
}

/// Empties a slot that has been given two values.
fn settle(slot: &mut Option<String>, value: &str) {
    slot.take_if(|known| known != value);
}

fn key_of(prompt: &End) -> (usize, usize, String) {
    (prompt.agent, prompt.line, prompt.text.chars().take(200).collect())
}

fn split_tag(name: &str) -> Option<(&str, &str)> {
    let (bare, tag) = name.strip_suffix(']')?.rsplit_once(" [")?;
    (tag.len() >= 4 && tag.bytes().all(|byte| byte.is_ascii_hexdigit())).then_some((bare, tag))
}

/// The prompt that started each agent: the one whose result gave its id, or else the newest earlier one that
/// has the text of its first message and is not taken.
fn prompts_of<'e>(agents: &[Agent], sends: &'e [End]) -> Vec<Option<&'e End>> {
    let prompts = || sends.iter().filter(|send| send.form == Form::Prompt);
    let by_id: FxHashMap<&String, &End> =
        prompts().filter_map(|send| Some((send.peer.id.as_ref()?, send))).collect();
    let mut found: Vec<Option<&End>> = agents.iter().map(|agent| by_id.get(&agent.id).copied()).collect();
    let ids: FxHashSet<&String> = agents.iter().map(|agent| &agent.id).collect();
    let mut free: FxHashMap<&str, VecDeque<&End>> = FxHashMap::default();
    for send in prompts().filter(|send| send.peer.id.as_ref().is_none_or(|id| !ids.contains(id))) {
        free.entry(send.text.trim()).or_default().push_back(send);
    }
    let mut by_start: Vec<usize> = (0..agents.len()).filter(|&index| found[index].is_none()).collect();
    by_start.sort_by_key(|&index| agents[index].began);
    for index in by_start {
        let agent = &agents[index];
        let Some(rivals) = agent.first_message.as_ref().and_then(|text| free.get_mut(text.trim())) else {
            continue;
        };
        let earlier = rivals.partition_point(|send| agent.began.is_none() || send.at <= agent.began);
        found[index] = earlier
            .checked_sub(1)
            .filter(|&last| rivals[last].agent != index)
            .and_then(|last| rivals.remove(last));
    }
    found
}

/// The file that names each session, which is one with a title if there is any.
fn sessions_of(agents: &[Agent]) -> FxHashMap<&String, usize> {
    let mut sessions = FxHashMap::default();
    for (index, agent) in agents.iter().enumerate().filter(|(_, agent)| !agent.is_subagent) {
        let Some(session) = &agent.session else { continue };
        if agent.title.is_some() || !sessions.contains_key(session) {
            sessions.insert(session, index);
        }
    }
    sessions
}
