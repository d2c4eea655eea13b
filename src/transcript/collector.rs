//! Gathers messages from transcript lines, and joins the two ends of each. It keeps nothing of a
//! line that holds no message.

use super::line::Line;
use super::record::Record;
use crate::text::{counted, mended_json};
use jiff::Timestamp;
use rustc_hash::{FxHashMap, FxHashSet};
use std::collections::VecDeque;

/// Unmatched sends of one text among which the recipient's own is looked for.
const MAX_RIVALS: usize = 64;

#[derive(Default)]
pub struct Collector {
    agents: Vec<Agent>,
    sends: Vec<End>,
    receipts: Vec<End>,
    /// The sends whose result has not been seen, by the id of their tool call, and whether the
    /// result may name their recipient.
    awaited: FxHashMap<String, (usize, bool)>,
    /// A continued transcript repeats earlier lines.
    seen_lines: FxHashSet<String>,
    last_time: Option<Timestamp>,
    broken_lines: usize,
}

/// Whose transcript a file is.
#[derive(Default)]
struct Agent {
    file_name: String,
    /// A subagent's lines carry its parent's session.
    is_subagent: bool,
    title: Option<String>,
    session: Option<String>,
}

/// A message as one of its ends recorded it.
struct End {
    agent: usize,
    /// Who this end says is at the other.
    peer: Option<String>,
    text: String,
    at: Option<Timestamp>,
    message_id: Option<String>,
    has_failed: bool,
}

/// The messages in time order, and what was left out.
#[derive(Default)]
pub struct Log {
    pub records: Vec<Record>,
    pub warnings: Vec<String>,
}

impl Collector {
    pub fn start_file(&mut self, file_name: String, is_subagent: bool) {
        self.agents.push(Agent { file_name, is_subagent, ..Agent::default() });
        self.last_time = None;
    }

    pub fn skip_broken_line(&mut self) {
        self.broken_lines += 1;
    }

    pub fn add_line(&mut self, bytes: &[u8]) {
        let json = mended_json(bytes);
        match serde_json::from_str(&json) {
            Ok(line) => self.add(line),
            Err(_) if json.trim_ascii().is_empty() => {}
            Err(_) => self.skip_broken_line(),
        }
    }

    fn add(&mut self, mut line: Line<'_>) {
        let Some(own) = self.agents.last_mut() else { return };
        own.session = line.session_id.take().or(own.session.take());
        own.title = line.custom_title.take().filter(|title| !title.trim().is_empty()).or(own.title.take());
        self.last_time = line.timestamp.as_deref().and_then(|time| time.parse().ok()).or(self.last_time);
        if !self.awaited.is_empty() && line.kind.as_deref() == Some("user") {
            for outcome in line.outcomes(|id| self.awaited.contains_key(id)) {
                if let Some((index, is_unnamed)) = self.awaited.remove(&outcome.call_id) {
                    let send = &mut self.sends[index];
                    (send.has_failed, send.message_id) = (outcome.has_failed, outcome.message_id);
                    send.peer = outcome.agent_id.filter(|_| is_unnamed).or(send.peer.take());
                }
            }
        }
        let (sent, received) = (line.sent(), line.received());
        if (sent.is_empty() && received.is_none())
            || line.uuid.is_some_and(|uuid| !self.seen_lines.insert(uuid))
        {
            return;
        }
        let end = |peer, text, message_id| End {
            agent: self.agents.len() - 1,
            peer,
            text,
            at: self.last_time,
            message_id,
            has_failed: false,
        };
        self.receipts.extend(received.map(|found| end(found.from, found.text, found.message_id)));
        for (call_id, found) in sent {
            self.awaited.extend(call_id.map(|id| (id, (self.sends.len(), found.is_unnamed))));
            self.sends.push(end(Some(found.to), found.text, None));
        }
    }

    pub fn finish(mut self) -> Log {
        let all = self.sends.len();
        self.sends.retain(|send| !send.has_failed);
        let counts = [
            (all - self.sends.len(), "failed send", "Left out"),
            (self.broken_lines, "broken or cut-off line", "Skipped"),
        ];
        let warnings = counts
            .iter()
            .filter(|(count, ..)| *count > 0)
            .map(|(count, what, done)| format!("{done} {}.", counted(*count, what)))
            .collect();
        self.sends.sort_by_key(|send| send.at);
        self.receipts.sort_by_key(|receipt| receipt.at);
        let names = self.names();
        let mut seen = FxHashSet::default();
        self.receipts.retain(|receipt| {
            receipt.message_id.as_ref().is_none_or(|id| seen.insert((id.clone(), &names[receipt.agent].0)))
        });

        let matches = self.matches(&names);
        let name = |agent: usize, given: Option<&String>| match &names[agent] {
            (_, false) if given.is_some() => given.cloned(),
            (own, _) => Some(own.clone()),
        };
        let mut records = Vec::new();
        let mut is_matched = vec![false; self.sends.len()];
        for (receipt, send) in self.receipts.into_iter().zip(matches) {
            let sent = send.inspect(|&index| is_matched[index] = true).map(|index| &self.sends[index]);
            let from = sent.map_or(receipt.peer.clone(), |send| name(send.agent, receipt.peer.as_ref()));
            let to = name(receipt.agent, sent.and_then(|send| send.peer.as_ref()));
            records.push(Record {
                from,
                to,
                at: sent.and_then(|send| send.at).or(receipt.at),
                text: receipt.text,
            });
        }
        let unmatched = self.sends.into_iter().zip(is_matched).filter(|(_, is_matched)| !is_matched);
        records.extend(unmatched.map(|(send, _)| Record {
            from: name(send.agent, None),
            to: send.peer,
            at: send.at,
            text: send.text,
        }));
        records.sort_by_key(|record| record.at);
        Log { records, warnings }
    }

    /// Each agent's name, and whether it is a real one: its title, or what a peer called it.
    fn names(&self) -> Vec<(String, bool)> {
        let sessions = self.agents.iter().filter(|agent| !agent.is_subagent);
        let titles: FxHashMap<_, _> =
            sessions.filter_map(|agent| agent.session.as_ref().zip(agent.title.as_ref())).collect();
        let by_id: FxHashMap<_, _> =
            self.sends.iter().filter_map(|send| Some((send.message_id.as_ref()?, send))).collect();
        let mut called: FxHashMap<usize, &String> = FxHashMap::default();
        for (receipt, send) in self
            .receipts
            .iter()
            .filter_map(|receipt| Some((receipt, by_id.get(receipt.message_id.as_ref()?)?)))
        {
            called.extend(send.peer.as_ref().filter(|name| *name != "*").map(|name| (receipt.agent, name)));
            called.extend(receipt.peer.as_ref().map(|name| (send.agent, name)));
        }
        let name = |(index, agent): (usize, &Agent)| {
            let of_session = agent
                .session
                .as_ref()
                .filter(|_| !agent.is_subagent)
                .and_then(|session| titles.get(session).copied());
            let real = agent.title.as_ref().or(of_session).or(called.get(&index).copied());
            (real.unwrap_or(&agent.file_name).clone(), real.is_some())
        };
        self.agents.iter().enumerate().map(name).collect()
    }

    /// For each receipt its send: the one with its id, or else the earliest with its text.
    fn matches(&self, names: &[(String, bool)]) -> Vec<Option<usize>> {
        let sends = || self.sends.iter().enumerate();
        let by_id: FxHashMap<_, _> =
            sends().filter_map(|(index, send)| Some((send.message_id.as_ref()?, index))).collect();
        let with_id = |receipt: &End| by_id.get(receipt.message_id.as_ref()?).copied();
        let taken: FxHashSet<usize> = self.receipts.iter().filter_map(with_id).collect();
        let mut by_text: FxHashMap<&str, VecDeque<usize>> = FxHashMap::default();
        sends()
            .filter(|(index, _)| !taken.contains(index))
            .for_each(|(index, send)| by_text.entry(send.text.trim()).or_default().push_back(index));
        let mut with_text = |receipt: &End| {
            let rivals = by_text.get_mut(receipt.text.trim())?;
            let fitting = rivals.iter().take(MAX_RIVALS).enumerate().filter(|&(_, &index)| {
                let send = &self.sends[index];
                send.agent != receipt.agent && (send.message_id.is_none() || receipt.message_id.is_none())
            });
            let (position, _) = fitting.min_by_key(|&(_, &index)| {
                self.sends[index].peer.as_ref() != Some(&names[receipt.agent].0)
            })?;
            rivals.remove(position)
        };
        self.receipts.iter().map(|receipt| with_id(receipt).or_else(|| with_text(receipt))).collect()
    }
}
