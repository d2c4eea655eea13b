//! Joins the two ends of each message into one record.

use super::end::{Agent, End, Form};
use super::names::Names;
use super::record::{Record, Source};
use super::register::Register;
use rustc_hash::{FxHashMap, FxHashSet};
use std::collections::VecDeque;

/// Unmatched sends of one text among which the recipient's own is looked for.
const MAX_RIVALS: usize = 64;

/// The messages in time order, and what their agents are called.
pub fn join(agents: &[Agent], mut sends: Vec<End>, mut receipts: Vec<End>) -> (Vec<Record>, Names) {
    sends.sort_by_key(|send| send.at);
    receipts.sort_by_key(|receipt| receipt.at);
    let by_id = ids(&sends);
    let certain = receipts
        .iter()
        .filter_map(|receipt| Some((&sends[*by_id.get(receipt.message_id.as_deref()?)?], receipt)));
    let names = Names::new(agents, &sends, &receipts, certain);
    drop_repeats(&mut receipts, &names);
    let matches = matches(&sends, &receipts, &names);
    // A message that is matched by its text also shows what its two ends call each other.
    let pairs = receipts.iter().zip(&matches).filter_map(|(receipt, send)| Some((&sends[(*send)?], receipt)));
    let names = Names::new(agents, &sends, &receipts, pairs);

    let record = |end: End, from, to, at| Record {
        from,
        to,
        at,
        is_prose: Register::of(&Record::body_of(&end.text)) == Register::Prose,
        source: Source { path: agents[end.agent].path.clone(), line: end.line, is_thread: false },
        text: end.text,
    };
    let (mut records, mut is_matched) = (Vec::new(), vec![false; sends.len()]);
    for (receipt, send) in receipts.into_iter().zip(matches) {
        let sent = send.inspect(|&index| is_matched[index] = true).map(|index| &sends[index]);
        let from = sent.map_or_else(|| names.peer_of(&receipt), |send| Some(names.of(send.agent)));
        let (to, at) = (Some(names.of(receipt.agent)), sent.and_then(|send| send.at).or(receipt.at));
        records.push(record(receipt, from, to, at));
    }
    for (send, _) in sends.into_iter().zip(is_matched).filter(|(_, is_matched)| !is_matched) {
        let (from, to, at) = (Some(names.of(send.agent)), names.peer_of(&send), send.at);
        records.push(record(send, from, to, at));
    }
    records.sort_by_key(|record| record.at);
    (records, names)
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
        let forms = counts.entry((own, names.peer_of(receipt), text)).or_default();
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
