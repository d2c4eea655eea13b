//! Lints a thread one message at a time, so that an editor can keep the reports of unchanged ones.

use super::finding::{Finding, Place, Related};
use super::rules::no_dictionary;
use super::{Context, FileCheck, MessageCheck, run_rules};
use crate::message::{split_thread, thread_indent};
use crate::resolve::Resolved;
use crate::text::{Encoding, Span};
use rustc_hash::FxHashMap;

/// All that linting keeps of one message. Spans are offsets in that message.
#[derive(Debug, Default, PartialEq, Eq)]
pub struct MessageReport {
    findings: Box<[Finding]>,
    /// The key of each `DEF`, and where its name stands.
    defs: Box<[(String, Span)]>,
}

impl MessageReport {
    pub fn def_names(&self) -> impl Iterator<Item = &str> {
        self.defs.iter().map(|(name, _)| name.as_str())
    }

    pub fn has_findings(&self) -> bool {
        !self.findings.is_empty()
    }
}

/// The names that messages have defined with `DEF`, each with the first message that did.
#[derive(Debug, Default)]
pub struct EarlierDefs {
    first_message: FxHashMap<String, usize>,
}

impl EarlierDefs {
    /// Messages must be added in order.
    pub fn add(&mut self, message: usize, report: &MessageReport) {
        for name in report.def_names() {
            self.first_message.entry(name.to_owned()).or_insert(message);
        }
    }

    pub fn is_before(&self, name: &str, message: usize) -> bool {
        self.first_message.get(name).is_some_and(|&first| first < message)
    }
}

pub fn lint_message(
    resolved: &Resolved<'_>,
    context: Context<'_>,
    was_defined_earlier: &dyn Fn(&str) -> bool,
) -> MessageReport {
    let mut findings =
        run_rules(|rule| rule.message, &MessageCheck { resolved, context, was_defined_earlier });
    findings.sort_by_key(|finding| finding.span);
    let defs = resolved.defs.iter().map(|def| (def.name.key.clone(), def.name_span)).collect();
    MessageReport { findings: findings.into(), defs }
}

/// The findings of a document, from the reports of its messages and the offset of each.
pub fn thread_findings<'r>(
    reports: impl Iterator<Item = (usize, &'r MessageReport)> + Clone,
    file: &FileCheck<'_>,
) -> Vec<Finding> {
    let mut findings = file.findings();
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
            if let Some(Related { place: Place::EarlierDef(name), message }) = &finding.related {
                while let Some((start, before)) = earlier.next_if(|&(start, _)| start < offset) {
                    def_sites
                        .extend(before.defs.iter().map(|(name, span)| (name.as_str(), span.shifted(start))));
                }
                finding.related =
                    def_sites.get(name.as_str()).map(|&span| Related { place: Place::Here(span), message });
            }
            findings.push(finding);
        }
    }
    findings.sort_by_key(|finding| finding.span);
    findings
}

/// The findings in each of the `threads` of `text`.
pub fn lint_threads(text: &str, threads: &[Span], encoding: Encoding, context: Context<'_>) -> Vec<Finding> {
    let mut reports = Vec::new();
    for thread in threads {
        let indent = thread_indent(thread.of(text));
        let mut earlier = EarlierDefs::default();
        for (number, span) in split_thread(thread.of(text), indent).into_iter().enumerate() {
            let span = span.shifted(thread.start);
            let resolved = Resolved::new(span.of(text), indent, context.dictionary);
            let report = lint_message(&resolved, context, &|name| earlier.is_before(name, number));
            earlier.add(number, &report);
            reports.push((span.start, report));
        }
    }
    let file = FileCheck::new(text, encoding, context);
    thread_findings(reports.iter().map(|(offset, report)| (*offset, report)), &file)
}
