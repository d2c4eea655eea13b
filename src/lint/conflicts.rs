//! Runs the rules that compare the messages of a thread. An editor does this apart from the other rules.

use super::rules::conflict;
use super::{Context, Finding, ThreadCheck, run_rules};
use crate::message::MessagePlace;
use crate::state::{Conflict, Conversation};

/// The findings between the messages at `places` of `text`, which may hold several threads.
pub fn lint_conflicts(
    text: &str,
    places: &[MessagePlace],
    context: Context<'_>,
    mut search: impl FnMut(Conversation<'_>) -> Vec<Conflict>,
) -> Vec<Finding> {
    if context.settings.severity(&conflict::RULE).is_none() {
        return Vec::new();
    }
    let mut findings = Vec::new();
    for thread in places.chunk_by(|_, next| next.number > 0).filter(|thread| thread.len() > 1) {
        let messages: Vec<_> = thread.iter().map(|place| (place.span.of(text), place.margin)).collect();
        let conflicts = search(Conversation::new(&messages, context.dictionary));
        let starts: Vec<usize> = thread.iter().map(|place| place.span.start).collect();
        let check = ThreadCheck { conflicts: &conflicts, starts: &starts };
        findings.extend(run_rules(|rule| rule.thread, &check, context));
    }
    findings
}
