//! Lints a thread one message at a time, so that an editor can keep the reports of unchanged ones.

mod answers;
mod fixing;

pub use answers::Unasked;
pub use fixing::safe_fixes;

use super::conflicts::lint_conflicts;
use super::finding::{Finding, Related, RelatedPlace};
use super::rules::{conflict, no_dictionary, too_large};
use super::{Context, FileCheck, MessageCheck, in_order, run_rules};
use crate::limits;
use crate::message::MessagePlace;
use crate::model::Model;
use crate::state::Stakes;
use crate::text::{Encoding, Span};
use answers::{Exchange, unasked};
use rustc_hash::FxHashMap;
use std::sync::Arc;

/// All that linting keeps of one message. Spans are offsets in that message.
#[derive(Debug, Default, PartialEq, Eq)]
pub struct MessageReport {
    findings: Box<[Finding]>,
    defs: Box<[KeptDef]>,
    exchange: Option<Box<Exchange>>,
    starts_thread: bool,
}

#[derive(Debug, PartialEq, Eq)]
struct KeptDef {
    key: String,
    name_span: Span,
    written: Arc<str>,
}

impl MessageReport {
    /// The key and text of each `DEF`.
    pub fn defs(&self) -> impl Iterator<Item = (&str, &str)> {
        self.defs.iter().map(|def| (def.key.as_str(), def.written.as_ref()))
    }

    /// How many of the file's findings it can take up.
    pub fn weight(&self) -> usize {
        self.findings.iter().filter(|finding| finding.code != no_dictionary::RULE.code).count()
    }

    /// For a message past the limit of findings.
    pub fn forget_findings(&mut self) {
        self.findings = Box::default();
    }

    pub fn has_findings(&self) -> bool {
        !self.findings.is_empty()
    }
}

/// The `DEF`s of a thread by key, each with the number of its message.
#[derive(Debug, Default)]
pub struct EarlierDefs {
    by_key: FxHashMap<String, Vec<(usize, Arc<str>)>>,
}

impl EarlierDefs {
    /// Messages must be added in order.
    pub fn add(&mut self, message: usize, report: &MessageReport) {
        for def in &report.defs {
            self.by_key.entry(def.key.clone()).or_default().push((message, Arc::clone(&def.written)));
        }
    }

    fn last_before(&self, key: &str, message: usize) -> Option<&str> {
        let all = self.by_key.get(key)?;
        all[..all.partition_point(|(number, _)| *number < message)]
            .last()
            .map(|(_, written)| written.as_ref())
    }
}

/// Lints the message that has this `number` in its thread.
pub fn lint_message(
    model: &Model<'_>,
    context: Context<'_>,
    earlier: &EarlierDefs,
    number: usize,
) -> MessageReport {
    let unlinted =
        MessageReport { exchange: Exchange::of(model), starts_thread: number == 0, ..Default::default() };
    if model.message.lines.is_empty() || model.message.envelope.is_prose() {
        return unlinted;
    }
    if model.message.is_too_large() {
        return MessageReport { findings: too_large::message(&model.message, context).into(), ..unlinted };
    }
    let earlier_def = |key: &str| earlier.last_before(key, number);
    let check = MessageCheck::new(model, context, (!earlier.by_key.is_empty()).then_some(&earlier_def));
    let keep = |def: &Arc<crate::dictionary::Definition>| KeptDef {
        key: def.name.key.clone(),
        name_span: def.name_span,
        written: def.span.of(model.text()).into(),
    };
    let findings = in_order(run_rules(|rule| rule.message, &check, context));
    MessageReport { findings: findings.into(), defs: model.defs.iter().map(keep).collect(), ..unlinted }
}

/// The findings of a document, from the reports of its messages and the offset of each.
pub fn thread_findings<'r>(
    reports: impl Iterator<Item = (usize, &'r MessageReport)> + Clone,
    file: &FileCheck<'_>,
) -> Vec<Finding> {
    let mut findings = file.findings();
    findings.extend(run_rules(|rule| rule.answers, &unasked(reports.clone())[..], file.context));
    let mut has_said_no_dictionary = false;
    let mut earlier = reports.clone().peekable();
    let mut def_sites: FxHashMap<&str, Span> = FxHashMap::default();
    for (offset, report) in reports.filter(|(_, report)| report.has_findings()) {
        for mut finding in report.findings.iter().map(|finding| finding.clone().shifted(offset)) {
            if finding.code == no_dictionary::RULE.code
                && std::mem::replace(&mut has_said_no_dictionary, true)
            {
                continue;
            }
            if let Some(Related { place: RelatedPlace::EarlierDef(name), message }) = &finding.related {
                while let Some((start, before)) = earlier.next_if(|&(start, _)| start < offset) {
                    def_sites.extend(
                        before.defs.iter().map(|def| (def.key.as_str(), def.name_span.shifted(start))),
                    );
                }
                finding.related = def_sites
                    .get(name.as_str())
                    .map(|&span| Related { place: RelatedPlace::Here(span), message });
            }
            findings.push(finding);
        }
        if findings.len() > limits::FINDINGS {
            break;
        }
    }
    too_large::cut_off(in_order(findings), file.context)
}

/// The findings in and between the messages at `places` of `text`.
pub fn lint_messages(
    text: &str,
    places: &[MessagePlace],
    encoding: Encoding,
    context: Context<'_>,
) -> Vec<Finding> {
    let mut stakes = Stakes::default();
    let is_compared = places.len() > 1 && context.settings.severity(&conflict::RULE).is_some();
    let findings = lint_each(text, places, encoding, context, |model| {
        if is_compared {
            stakes.add(model);
        }
    });
    if stakes.may_conflict {
        merged(findings, &lint_conflicts(text, places, context, |thread| thread.conflicts()), context)
    } else {
        findings
    }
}

/// The same without conflicts. `observe` is shown each message.
fn lint_each(
    text: &str,
    places: &[MessagePlace],
    encoding: Encoding,
    context: Context<'_>,
    mut observe: impl FnMut(&Model<'_>),
) -> Vec<Finding> {
    if places.is_empty() {
        return Vec::new();
    }
    let (mut reports, mut earlier, mut weight) = (Vec::new(), EarlierDefs::default(), 0);
    for place in places {
        if place.number == 0 {
            earlier = EarlierDefs::default();
        }
        let model = Model::new(place.span.of(text), place.margin, context.dictionary);
        let report = lint_message(&model, context, &earlier, place.number);
        observe(&model);
        earlier.add(place.number, &report);
        weight += report.weight();
        reports.extend((report != MessageReport::default()).then_some((place.span.start, report)));
        if weight > limits::FINDINGS {
            break;
        }
    }
    let file = FileCheck::new(text, encoding, context);
    thread_findings(reports.iter().map(|(offset, report)| (*offset, report)), &file)
}

/// The findings of a document with those from [`lint_conflicts`], or from git, among them.
pub fn merged(mut findings: Vec<Finding>, others: &[Finding], context: Context<'_>) -> Vec<Finding> {
    if others.is_empty() {
        return findings;
    }
    findings.extend_from_slice(others);
    too_large::cut_off(in_order(findings), context)
}
