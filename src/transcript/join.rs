//! Joins the two ends of each message into one record.

use super::end::{Agent, End, Form};
use super::names::Names;
use super::record::{Lines, Record, Source};
use super::register::Register;
use rustc_hash::{FxHashMap, FxHashSet};
use std::collections::{BTreeSet, VecDeque};

/// Unmatched sends of one text among which the recipient's own is looked for.
const MAX_RIVALS: usize = 64;

/// Sends and receipts in time order, and what their agents are called.
pub struct Joined {
    pub sends: Vec<End>,
    /// Of each send.
    pub is_received: Vec<bool>,
    pub names: Names,
    /// Each with the index of its send.
    receipts: Vec<(End, Option<usize>)>,
}

impl Joined {
    pub fn new(agents: &[Agent], sends: Vec<End>, mut receipts: Vec<End>) -> Self {
        let by_id = ids(&sends);
        let certain = receipts
            .iter()
            .filter_map(|receipt| Some((&sends[*by_id.get(receipt.message_id.as_deref()?)?], receipt)));
        let names = Names::new(agents, &sends, &receipts, certain);
        drop_repeats(&mut receipts, &names);
        let matches = matches(&sends, &receipts, &names);
        // A message that is matched by its text also shows what its two ends call each other.
        let pairs =
            receipts.iter().zip(&matches).filter_map(|(receipt, send)| Some((&sends[(*send)?], receipt)));
        let names = Names::new(agents, &sends, &receipts, pairs);
        let mut is_received = vec![false; sends.len()];
        matches.iter().flatten().for_each(|&send| is_received[send] = true);
        Self { sends, is_received, names, receipts: receipts.into_iter().zip(matches).collect() }
    }

    /// The messages in time order, without the `undelivered` sends.
    pub fn into_records(self, agents: &[Agent], undelivered: &BTreeSet<usize>) -> (Vec<Record>, Names) {
        let Self { sends, is_received, names, receipts } = self;
        let record = |end: End, from, to| Record {
            from,
            to,
            at: end.at,
            is_prose: Register::of(&Record::body_of(&end.text)) == Register::Prose,
            arm: end.arm,
            source: Source { path: agents[end.agent].path.clone(), line: end.line, lines: Lines::One },
            text: end.text,
        };
        let mut records = Vec::new();
        for (mut receipt, send) in receipts {
            let sent = send.map(|index| &sends[index]);
            let from = sent.map_or_else(|| names.peer_of(&receipt), |send| Some(names.of(send.agent)));
            if let Some(send) = sent {
                (receipt.at, receipt.arm) = (send.at.or(receipt.at), send.arm);
            }
            let (to, is_last_answer) = (Some(names.of(receipt.agent)), receipt.is_last_answer);
            records.push((record(receipt, from, to), is_last_answer));
        }
        for (index, send) in sends.into_iter().enumerate() {
            if !is_received[index] && !undelivered.contains(&index) {
                let (from, to) = (Some(names.of(send.agent)), names.peer_of(&send));
                records.push((record(send, from, to), false));
            }
        }
        records.sort_by_key(|(record, _)| record.at);
        (without_echoes(records), names)
    }
}

/// Leaves out each last answer, marked `true`, that repeats what its sender has just sent to the same agent.
fn without_echoes(records: Vec<(Record, bool)>) -> Vec<Record> {
    let mut kept: Vec<Record> = Vec::new();
    let mut just_sent = FxHashMap::default();
    for (record, is_last_answer) in records {
        let parties = (record.from.clone(), record.to.clone());
        if !is_last_answer {
            just_sent.insert(parties, kept.len());
        } else if just_sent.remove(&parties).is_some_and(|sent| kept[sent].text.trim() == record.text.trim())
        {
            continue;
        }
        kept.push(record);
    }
    kept
}

fn ids(sends: &[End]) -> FxHashMap<&str, usize> {
    sends.iter().enumerate().filter_map(|(index, send)| Some((send.message_id.as_deref()?, index))).collect()
}

/// One message is received once: under one id, or else once in each form.
fn drop_repeats(receipts: &mut Vec<End>, names: &Names) {
    let mut ids = FxHashSet::default();
    let mut counts: FxHashMap<_, FxHashMap<Form, usize>> = FxHashMap::default();
    let mut is_new = |receipt: &'_ End, text| {
        let own = names.of(receipt.agent);
        if receipt.message_id.clone().is_some_and(|id| !ids.insert((id, own.clone()))) {
            return false;
        }
        let forms = counts.entry((own, names.peer_of(receipt), text, receipt.is_last_answer)).or_default();
        let most = forms.values().copied().max().unwrap_or(0);
        let count = forms.entry(receipt.form).or_default();
        *count += 1;
        *count > most
    };
    let kept: Vec<bool> = receipts.iter().map(|receipt| is_new(receipt, receipt.text.trim())).collect();
    let mut kept = kept.into_iter();
    receipts.retain(|_| kept.next().unwrap_or(true));
}

/// For each receipt its send: the one with its id, or else the earliest with its text whose sender fits.
fn matches(sends: &[End], receipts: &[End], names: &Names) -> Vec<Option<usize>> {
    let by_id = ids(sends);
    let with_id = |receipt: &End| by_id.get(receipt.message_id.as_deref()?).copied();
    let taken: FxHashSet<usize> = receipts.iter().filter_map(with_id).collect();
    let mut by_text: FxHashMap<&str, VecDeque<usize>> = FxHashMap::default();
    for (index, send) in sends.iter().enumerate().filter(|(index, _)| !taken.contains(index)) {
        by_text.entry(send.text.trim()).or_default().push_back(index);
    }
    let mut with_text = |receipt: &End| {
        // No tool call sends a last answer.
        if receipt.is_last_answer {
            return None;
        }
        let rivals = by_text.get_mut(receipt.text.trim())?;
        let stated = names.peer_of(receipt).filter(|name| names.has_transcript(name));
        let fitting = rivals.iter().take(MAX_RIVALS).enumerate().filter(|&(_, &index)| {
            let send = &sends[index];
            send.agent != receipt.agent
                && (send.message_id.is_none() || receipt.message_id.is_none())
                && stated.as_ref().is_none_or(|stated| *stated == names.of(send.agent))
        });
        let own = Some(names.of(receipt.agent));
        let (position, _) = fitting.min_by_key(|&(_, &index)| names.peer_of(&sends[index]) != own)?;
        rivals.remove(position)
    };
    receipts.iter().map(|receipt| with_id(receipt).or_else(|| with_text(receipt))).collect()
}
