//! A use of a definition that is retired.

use super::*;
use crate::dictionary::{Definition, Expander, Scope, Use};
use crate::lint::change::{MAX_RENAMES, written_out};
use crate::lint::{may_be_english_in_definition, may_be_english_in_message};
use crate::text::{Edit, Span};
use std::sync::Arc;

pub const RULE: Rule = Rule {
    code: "retired-alias",
    severity: Some(Severity::Info),
    summary: "A retired alias or rule is used",
    reason: "It still decodes, so that older messages keep their meaning, but new messages and definitions should \
        use its successor. A message whose envelope is dated no later than the retirement is left alone.",
    example: Example::message(
        "LOG = docs/log.md (retired 2020-01-05: use NEWS)\nNEWS = docs/news.md",
        "Please note the change.\nDO add entry to LOG",
        "Please note the change.\nDO add entry to NEWS",
    ),
    message: Some(check_message),
    dictionary: Some(check_dictionary),
    ..Rule::BLANK
};

/// A use, with its places in the document.
struct Site<'s> {
    text: &'s str,
    used: &'s Use,
    span: Span,
    key: Span,
    /// What its meaning would replace.
    whole: Span,
}

fn check_message(check: &MessageCheck<'_>, report: &mut Reporter<'_>) {
    let model = check.model;
    for used in check.uses() {
        let Some(retirement) = &used.definition.life.retirement else { continue };
        let dates = model.message.envelope.date().zip(retirement.date);
        if dates.is_some_and(|(sent, retired)| sent <= retired) || may_be_english_in_message(model, used) {
            continue;
        }
        let site = Site { text: model.text(), used, span: used.span, key: used.key, whole: used.span };
        add(report, &site, model.scope());
    }
}

fn check_dictionary(check: &DictionaryCheck<'_>, report: &mut Reporter<'_>) {
    let budget = Default::default();
    let scope = check.context.dictionary.scope().within(&budget);
    for read in check.entries.iter().filter(|read| !read.entry.definition.is_retired()) {
        let entry = read.entry;
        for used in &read.uses {
            if !used.definition.is_retired() || may_be_english_in_definition(entry, used) {
                continue;
            }
            let (span, key) = (entry.to_source(used.span), entry.to_source(used.key));
            let whole = entry.to_source_decorated(used.span);
            add(report, &Site { text: entry.text(), used, span, key, whole }, scope);
        }
    }
}

fn add(report: &mut Reporter<'_>, site: &Site<'_>, scope: Scope<'_>) {
    if report.is_full() {
        return;
    }
    let retired = &site.used.definition;
    let successor = live_successor(retired, scope);
    let name = match successor {
        Some(found) => Some(found.name.written.as_str()),
        None => retired.life.retirement.as_ref().and_then(|retirement| retirement.successor()),
    };
    let is_renamed = successor.is_some_and(|found| {
        let means = |definition| Expander::read_definition_briefly(scope, definition, &[]);
        means(found) == means(retired)
    });
    let advice = match name {
        Some(name) if is_renamed || successor.is_none() => format!("Use {}", code(name)),
        Some(name) => format!("Use {}, whose meaning differs, or write it out", code(name)),
        None => "Write it out".to_owned(),
    };
    let shown = code(&retired.name.written);
    let finding = report.add(site.span, format!("{shown} is retired. {advice}."));
    finding.see(RelatedPlace::of(retired), "the retired definition");
    if let Some(found) = successor {
        let title = format!("Change to {}", code(&found.name.written));
        finding.fix(Fix::new(title, Edit::replace(site.key, &found.name.key)));
    }
    if !is_renamed && let Some(meaning) = written_out(scope, site.text, site.used) {
        finding.fix(Fix::new(format!("Write {shown} out"), Edit::replace(site.whole, meaning)));
    }
}

/// The successor may have been retired in its turn.
fn live_successor<'s>(retired: &Definition, scope: Scope<'s>) -> Option<&'s Arc<Definition>> {
    let table = scope.shared;
    std::iter::successors(table.successor_of(retired), |found| table.successor_of(found))
        .take(MAX_RENAMES)
        .find(|found| !found.is_retired())
}
