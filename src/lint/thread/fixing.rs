//! Chooses the fixes that `check --fix` applies to a thread.

use crate::lint::finding::{Finding, Reporter};
use crate::lint::{Context, Fix, MessageCheck, RULES};
use crate::message::{Message, MessagePlace, messages_of};
use crate::model::Model;
use crate::paste::clean;
use crate::text::{SharedStarts, apply};

/// Every fix that cannot change meaning, however many findings the messages have. None overlaps another.
/// A paste gets only its clean-up, so what is inside it needs a second call.
pub fn safe_fixes(text: &str, places: &[MessagePlace], context: Context<'_>) -> Vec<Fix> {
    let shared_starts = SharedStarts::of(text);
    let mut all = Vec::new();
    for place in places {
        let model = Model::new(place.span.of(text), place.margin, context.dictionary);
        let message = &model.message;
        // A message with a time has been sent, and is a record of what its recipient read.
        if message.envelope.get("at").is_some() || message.envelope.is_prose() || message.is_too_large() {
            continue;
        }
        let mut findings = fixable_findings(&model, context);
        if is_read_as_paste(message) {
            findings.retain(|finding| finding.code == "pasted-text");
        } else {
            findings.retain(|finding| !shared_starts.confuses(model.written(finding.span)));
        }
        let fixes: Vec<Fix> = findings
            .into_iter()
            .filter_map(|finding| finding.fixes.into_iter().find(|fix| fix.is_safe))
            .collect();
        if !fixes.is_empty() && is_read_as_written(message, &fixes) {
            all.extend(fixes.into_iter().map(|fix| fix.shifted(place.span.start)));
        }
    }
    all
}

fn fixable_findings(model: &Model<'_>, context: Context<'_>) -> Vec<Finding> {
    let (check, mut findings) = (MessageCheck::new(model, context, None), Vec::new());
    for rule in RULES.iter().filter(|rule| rule.has_safe_fix) {
        if let Some((run, severity)) = rule.message.zip(context.settings.severity(rule)) {
            run(&check, &mut Reporter::new(rule.code, severity, &mut findings).unlimited());
        }
    }
    findings
}

fn is_read_as_paste(message: &Message<'_>) -> bool {
    clean(message).is_some_and(|cleaned| cleaned.report.has_undone())
}

/// A fix changes the widths of lines, after which a break that the writer made may pass for a hard wrap.
fn is_read_as_written(message: &Message<'_>, fixes: &[Fix]) -> bool {
    let edits = fixes.iter().flat_map(|fix| fix.edits.clone()).collect();
    let fixed = message.margin.removed_from(&apply(message.text, edits));
    let mut messages = messages_of(&fixed).into_iter();
    !messages.any(|place| is_read_as_paste(&Message::parse(place.span.of(&fixed), place.margin)))
}
