//! Runs the rules that compare the messages of a thread. An editor does this apart from the other rules.

use super::rules::conflict;
use super::{Context, Finding, ThreadCheck, run_rules};
use crate::message::MessagePlace;
use crate::model::Model;
use crate::state::Tracker;
use std::rc::Rc;

/// The findings between the messages at `places` of `text`, which may hold several threads.
pub fn lint_conflicts(text: &str, places: &[MessagePlace], context: Context<'_>) -> Vec<Finding> {
    let (mut findings, budget) = (Vec::new(), Rc::default());
    let is_on = context.settings.severity(&conflict::RULE).is_some();
    for thread in places.chunk_by(|_, next| next.number > 0).filter(|thread| is_on && thread.len() > 1) {
        let mut tracker = Tracker::for_conflicts();
        for place in thread {
            tracker.add(&Model::new(place.span.of(text), place.margin, context.dictionary).sharing(&budget));
        }
        let starts: Vec<usize> = thread.iter().map(|place| place.span.start).collect();
        let check = ThreadCheck { conflicts: &tracker.finish().conflicts, starts: &starts };
        findings.extend(run_rules(|rule| rule.thread, &check, context));
    }
    findings
}
