//! Folds away what was asked of work that has since been merged, closed or signed off.

use super::awaited::Need;
use super::holds::holds_merge;
use super::item::{Debt, Open};
use super::news::News;
use super::pulls::Pulls;
use super::settlement::{Rule, Settlement};
use crate::vocabulary::{Deed, Sense, Status};

pub fn work_ended(open: &Open, news: News<'_>) -> Option<Settlement> {
    let evidence = news.evidence;
    if let Some(span) =
        evidence.sign_off.filter(|_| evidence.sent.from.is(&open.owed_by) && ends_with_session(open))
    {
        return Some(Rule::WorkEnded.probably(evidence.place(span)));
    }
    let update = open.subjects().find_map(|number| news.updates.get(&number))?;
    if !is_surely_its_work(open, news) || !open.subjects().all(|number| news.pulls.is_over(number)) {
        return None;
    }
    if open.is_hand_in {
        return Some(Rule::WorkEnded.certainly(evidence.place(update.span)));
    }
    let is_abandoned = open.subjects().all(|number| news.pulls.is(number, Status::Closed));
    let has_ended = if is_abandoned {
        is_about_it(open, news) && !outlives_work(open)
    } else {
        ends_with_merge(open, news)
    };
    has_ended.then(|| Rule::WorkEnded.probably(evidence.place(update.span)))
}

/// The pull requests that should not be merged while the item is open.
pub fn needed_by(open: &Open, pulls: &Pulls) -> Vec<u64> {
    let is_needed = match open.kind {
        Debt::Hold => holds_merge(open) && (!open.targets.is_empty() || open.terms.things.is_empty()),
        Debt::Request | Debt::Commitment => {
            let is_its_own = open.subjects().all(|number| pulls.authors.works_on(&open.owed_by, number));
            let is_shipping = open.terms.deed() == Some(Deed::Ship) && !open.brings_base_in;
            let is_after_merge = open.awaited().is_some_and(|awaited| {
                awaited.terms.targets.iter().any(|target| open.subjects().any(|own| own == target.number))
            });
            is_its_own
                && !is_shipping
                && !is_after_merge
                && !open.is_hand_in
                && !outlives_work(open)
                && open.branch.is_none()
        }
        Debt::Question(_) | Debt::Reply => false,
    };
    open.subjects().filter(|_| is_needed).collect()
}

/// An agent that has had several pull requests may be asked for something that belongs to none.
fn is_surely_its_work(open: &Open, news: News<'_>) -> bool {
    let is_named = |number: u64| open.context.binary_search(&number).is_ok();
    !open.targets.is_empty()
        || open.subjects().all(is_named)
        || news.pulls.authors.all_of(&open.owed_by).len() == 1
}

/// Whether it is for someone else to hear or see, or for after the merge.
fn outlives_work(open: &Open) -> bool {
    let is_outside = matches!(open.terms.deed(), Some(Deed::Tell | Deed::Post)) && open.branch.is_none();
    let is_for_later = open.terms.cues.has(Sense::Timing) || open.terms.cues.has(Sense::FollowUp);
    matches!(open.kind, Debt::Question(_)) || (is_outside && open.kind != Debt::Reply) || is_for_later
}

fn is_about_it(open: &Open, news: News<'_>) -> bool {
    let is_its_own = open.subjects().all(|number| news.pulls.authors.works_on(&open.owed_by, number));
    !open.targets.is_empty() || (is_its_own && open.is_due)
}

fn ends_with_merge(open: &Open, news: News<'_>) -> bool {
    if let Some(awaited) = open.awaited() {
        // What was to follow green checks is over. What was to follow the merge, or anything else, may only now be due.
        return matches!(awaited.need, Some(Need::Green | Need::Ready)) && !outlives_work(open);
    }
    if outlives_work(open)
        || looks_forgotten(open)
        || open.terms.deed() == Some(Deed::Ship) && !open.brings_base_in
    {
        return false;
    }
    let is_change = open.terms.may_be_change();
    if !is_change || open.brings_base_in || open.branch.is_some() || open.kind == Debt::Reply {
        return true;
    }
    // Without a push since, the change cannot be in what was merged.
    let has_changed =
        |number| news.pulls.get(number).is_some_and(|pull| pull.may_have_changed_since(open.sent.index));
    open.subjects().all(has_changed)
}

/// Its debtor has said that it is not done, or has reported on the work and never spoken of this part.
fn looks_forgotten(open: &Open) -> bool {
    let needs_no_word = open.is_main
        || open.brings_base_in
        || open.branch.is_some()
        || open.kind == Debt::Reply
        || open.terms.deed() == Some(Deed::Keep)
        || !open.targets.is_empty();
    open.is_disclaimed || open.lacks_files || (open.replies_seen > 0 && !open.has_trace && !needs_no_word)
}

/// What the agent has promised, has not done, or was to do later is left for someone else.
fn ends_with_session(open: &Open) -> bool {
    open.kind != Debt::Commitment && open.is_due && !looks_forgotten(open) && !outlives_work(open)
}
