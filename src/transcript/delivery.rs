//! Finds the sends that succeeded but never arrived. A delivery notice names only an address, so its
//! message is told by its time and its recipient.

use super::end::{End, Fate, Form};
use super::names::Names;
use jiff::SignedDuration;
use rustc_hash::FxHashMap;
use std::collections::{BTreeMap, BTreeSet, VecDeque};

/// How far back from a notice its send is looked for, in time and in sends.
const MAX_DELAY: SignedDuration = SignedDuration::from_hours(1);
const MAX_SENDS: usize = 64;
/// Sends this close together cannot be told apart: by a hold, which is reported at once, and by an expiry.
const HOLD_SPREAD: SignedDuration = SignedDuration::from_mins(1);
const EXPIRY_SPREAD: SignedDuration = SignedDuration::from_mins(10);

#[derive(Default)]
pub struct Undelivered<'e> {
    /// Indices of sends.
    pub certain: BTreeSet<usize>,
    /// Sends of which some, but not all, did not arrive.
    pub doubtful: BTreeSet<usize>,
    /// Notices that fit no send.
    pub unexplained: Vec<&'e End>,
}

/// `sends` and `notices` are in time order.
pub fn undelivered<'e>(
    sends: &[End],
    is_received: &[bool],
    notices: &'e [End],
    names: &Names,
) -> Undelivered<'e> {
    let mut by_sender: FxHashMap<usize, Vec<usize>> = FxHashMap::default();
    for (index, send) in sends.iter().enumerate().filter(|(_, send)| send.form == Form::Message) {
        by_sender.entry(send.agent).or_default().push(index);
    }
    let mut found = Undelivered::default();
    let mut losses_among: BTreeMap<Vec<usize>, usize> = BTreeMap::new();
    for (notice, fate) in unreleased(notices) {
        let own = by_sender.get(&notice.agent).map_or(&[][..], Vec::as_slice);
        let mut rivals = fitting(notice, own, sends, names);
        rivals.retain(|index| !found.certain.contains(index));
        // The recipient's transcript can show a release that the sender was never told of.
        if fate == Fate::Held && rivals.first().is_some_and(|&latest| is_received[latest]) {
            let latest = &sends[rivals[0]];
            rivals.retain(|&index| !is_received[index] && is_within(HOLD_SPREAD, &sends[index], latest));
            if rivals.is_empty() {
                continue;
            }
        }
        rivals.retain(|&index| !is_received[index]);
        let Some(&latest) = rivals.first() else {
            found.unexplained.push(notice);
            continue;
        };
        let spread = if notice.form == Form::Notice(Fate::Held) { HOLD_SPREAD } else { EXPIRY_SPREAD };
        rivals.retain(|&index| is_within(spread, &sends[index], &sends[latest]));
        let losses = losses_among.entry(rivals.clone()).or_default();
        *losses += 1;
        if *losses >= rivals.len() {
            found.certain.extend(rivals);
        } else {
            found.doubtful.extend(rivals);
        }
    }
    found.doubtful.retain(|index| !found.certain.contains(index));
    found
}

/// The first notice about each message that was not released, with the last that is known of it.
fn unreleased(notices: &[End]) -> Vec<(&End, Fate)> {
    let mut fates: Vec<(&End, Fate)> = Vec::new();
    let mut held: FxHashMap<_, VecDeque<usize>> = FxHashMap::default();
    for notice in notices {
        let Form::Notice(fate) = notice.form else { continue };
        let waiting = held.entry((notice.agent, &notice.peer.id)).or_default();
        if fate == Fate::Held {
            waiting.push_back(fates.len());
        } else if let Some(oldest) = waiting.pop_front() {
            fates[oldest].1 = fate;
            continue;
        }
        fates.push((notice, fate));
    }
    fates.retain(|&(_, fate)| fate != Fate::Released);
    fates
}

/// Those of its agent's `own` sends that a notice may be about, latest first.
fn fitting(notice: &End, own: &[usize], sends: &[End], names: &Names) -> Vec<usize> {
    let earlier =
        own.partition_point(|&index| (sends[index].at, sends[index].line) < (notice.at, notice.line));
    let recent = own[..earlier].iter().rev().take(MAX_SENDS).copied();
    let mut found: Vec<usize> = recent.filter(|&index| is_within(MAX_DELAY, &sends[index], notice)).collect();
    if let Some(recipient) = notice.peer.id.as_deref().and_then(|address| names.resolve(address)) {
        found.retain(|&index| names.peer_of(&sends[index]).as_ref() == Some(&recipient));
    }
    found
}

fn is_within(limit: SignedDuration, earlier: &End, later: &End) -> bool {
    earlier.at.zip(later.at).is_none_or(|(earlier, later)| later.duration_since(earlier) <= limit)
}
