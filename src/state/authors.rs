//! Which pull requests each agent works on, so that "your PR" can be followed.

use super::party::{AgentKey, Party, Sent};
use crate::model::{Actor, AtomKind, Model, RefKind, Word};
use crate::vocabulary::{Sense, WordClass};
use rustc_hash::FxHashMap;

/// Words that may describe a pull request after its agent's name, as in "your probe driver PR".
const MAX_DESCRIPTION: usize = 3;

/// Agents that are known to work on one pull request.
const MAX_AGENTS: usize = 32;

/// A pull request, which may not have been opened yet.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum PullRef {
    Number(u64),
    /// The one that this agent reports after so many others.
    Next(AgentKey, usize),
}

#[derive(Clone, Default)]
struct Works {
    /// In the order in which they were first reported.
    all: Vec<u64>,
    /// Those that are neither merged nor closed.
    live: Vec<u64>,
}

#[derive(Clone, Default)]
pub struct Authors {
    works: FxHashMap<AgentKey, Works>,
    /// Each pull request's agents, with its place among their works.
    by_number: FxHashMap<u64, Vec<(AgentKey, usize)>>,
}

impl Authors {
    pub fn add(&mut self, agent: &Party, number: u64) {
        let Some(key) = agent.key().filter(|_| !self.works_on(agent, number)) else { return };
        let agents = self.by_number.entry(number).or_default();
        // The first is its author, and of very many others the latest will do.
        agents.truncate(MAX_AGENTS - 1);
        let works = self.works.entry(key).or_default();
        agents.push((key, works.all.len()));
        works.all.push(number);
        works.live.push(number);
    }

    pub fn end(&mut self, number: u64) {
        for (key, _) in self.by_number.get(&number).into_iter().flatten() {
            self.works.entry(*key).or_default().live.retain(|&own| own != number);
        }
    }

    /// Its merge or its closing was taken back.
    pub fn resume(&mut self, number: u64) {
        for (key, _) in self.by_number.get(&number).into_iter().flatten() {
            let live = &mut self.works.entry(*key).or_default().live;
            if !live.contains(&number) {
                live.push(number);
            }
        }
    }

    pub fn works_on(&self, agent: &Party, number: u64) -> bool {
        self.by_number.get(&number).into_iter().flatten().any(|&(key, _)| Some(key) == agent.key())
    }

    pub fn all_of(&self, agent: &Party) -> &[u64] {
        self.works_of(agent).map_or(&[], |works| &works.all)
    }

    /// The agent's one live pull request, or else its next. None if it has several.
    pub fn current(&self, agent: &Party) -> Option<PullRef> {
        match self.works_of(agent).map_or(&[][..], |works| &works.live) {
            [] => self.next(agent),
            [only] => Some(PullRef::Number(*only)),
            _ => None,
        }
    }

    pub fn next(&self, agent: &Party) -> Option<PullRef> {
        Some(PullRef::Next(agent.key()?, self.all_of(agent).len()))
    }

    pub fn resolve(&self, pull: PullRef) -> Option<u64> {
        match pull {
            PullRef::Number(number) => Some(number),
            PullRef::Next(key, earlier) => self.works.get(&key)?.all.get(earlier).copied(),
        }
    }

    /// Each way in which an earlier message may have named it.
    pub fn refs_to(&self, number: u64) -> impl Iterator<Item = PullRef> {
        let agents = self.by_number.get(&number).into_iter().flatten();
        agents.map(|&(key, earlier)| PullRef::Next(key, earlier)).chain([PullRef::Number(number)])
    }

    /// The first pull request that `words` name by its number, or else by its agent.
    pub fn named(&self, model: &Model<'_>, words: &[Word], sent: &Sent) -> Option<PullRef> {
        let number = words.iter().find_map(|word| match word.atom.kind {
            AtomKind::Ref(found) if found.kind != RefKind::Issue => Some(PullRef::Number(found.first)),
            _ => None,
        });
        number.or_else(|| self.named_by_agent(model, words, sent))
    }

    /// "Your PR", "@qa's fix" or "mine".
    pub fn named_by_agent(&self, model: &Model<'_>, words: &[Word], sent: &Sent) -> Option<PullRef> {
        let agent = (0..words.len()).find_map(|start| possessor(&words[start..]))?;
        self.current(&sent.party(model, agent))
    }

    fn works_of(&self, agent: &Party) -> Option<&Works> {
        self.works.get(&agent.key()?)
    }
}

/// The agent whose pull request `words` start with.
fn possessor(words: &[Word]) -> Option<Actor> {
    let (agent, rest) = match words {
        [first, second, rest @ ..] if second.atom.kind == AtomKind::Possessive => match first.atom.kind {
            AtomKind::Actor(agent) => (agent, rest),
            _ => return None,
        },
        [first, rest @ ..] if first.has(Sense::Possession) || first.is_class(WordClass::Determiner) => {
            let agent = pronoun(first)?;
            if first.has(Sense::Possession) {
                return Some(agent);
            }
            (agent, rest)
        }
        _ => return None,
    };
    let mut described = rest.iter().take(MAX_DESCRIPTION).take_while(|word| word.entry.class.is_none());
    described.any(|word| word.has(Sense::Work)).then_some(agent)
}

fn pronoun(word: &Word) -> Option<Actor> {
    if word.has(Sense::Sender) {
        return Some(Actor::Sender);
    }
    word.has(Sense::Recipient).then_some(Actor::Recipient)
}
