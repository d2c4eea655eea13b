//! Which question an answer belongs to.

use super::evidence::{Evidence, Report, Role};
use super::item::Open;
use super::party::Sent;
use super::settlement::{Rule, Settlement};
use crate::model::{Act, ActKind, Model, Words};
use crate::vocabulary::{Deed, Sense};

/// Question `number` of `earlier`, if that was sent to the writer of `answer` by its reader.
pub fn question_in<'m>(earlier: &'m Model<'_>, answer: &Model<'_>, number: u32) -> Option<&'m Act> {
    let is_asked = |act: &&Act| matches!(act.kind, ActKind::Ask(question) if question.number == number);
    earlier.acts.iter().find(is_asked).filter(|_| Sent::of(0, answer).may_answer(&Sent::of(0, earlier)))
}

/// How many of the question's things and references the message repeats.
pub(super) fn relevance(open: &Open, evidence: &Evidence) -> usize {
    let found = evidence.overlap(&open.terms, |_| true);
    found.matched + usize::from(found.has_reference)
}

/// `A1 unknown`, `A1 not checked yet`.
pub(super) fn is_evasive(model: &Model<'_>, answer: &Act) -> bool {
    model.clauses_of(answer).first().is_some_and(|first| first.content().starts_with_sense(Sense::Evasion))
}

/// Whether the message puts the question off, as "I will find out" and passing it on do.
fn is_put_off(open: &Open, evidence: &Evidence) -> bool {
    let against = evidence.overlap(&open.terms, |report| {
        report.role == Role::Pending
            || report.has(Sense::Evasion)
            || (report.role == Role::Done && report.terms.deed() == Some(Deed::Tell))
    });
    against.is_strong()
        || (against.matched > 0 && against.matched > evidence.overlap(&open.terms, answers).matched)
}

fn answers(report: &Report) -> bool {
    !matches!(report.role, Role::Pending | Role::Request | Role::Direction)
}

/// An answer without a number. `is_latest` if no other open question came after it from the same writer.
pub(super) fn answered(
    open: &Open,
    evidence: &Evidence,
    is_latest: bool,
    has_numbers: bool,
) -> Option<Settlement> {
    let may_be_meant = || open.replies_seen == 0 || evidence.touches(&open.terms);
    if !evidence.sent.from.may_be(&open.sent.to) || !may_be_meant() || is_put_off(open, evidence) {
        return None;
    }
    let found = evidence.overlap(&open.terms, answers);
    let with_orders = evidence.overlap(&open.terms, |report| report.role != Role::Pending);
    let span = with_orders.best.map_or(evidence.first_line, |report| found.best.unwrap_or(report).span);
    // A writer who numbers the answers has likely left the other questions out.
    if !evidence.sent.may_answer(&open.sent) || has_numbers {
        return (found.matched >= 2 && found.covers(66))
            .then(|| Rule::LikelyAnswer.probably(evidence.place(span)));
    }
    let is_first_reply = open.replies_seen == 0;
    let paraphrased = open.paraphrase.as_ref().map(|terms| evidence.overlap(terms, answers));
    let is_consent = found.best.is_some_and(|report| report.role == Role::Consent);
    let is_near = found.covers(33)
        || (found.has_reference && (found.total <= 2 || found.matched > 0))
        || (is_consent && (found.matched > 0 || found.has_verb))
        || (with_orders.matched >= 2 && with_orders.covers(50))
        || (found.matched > 0 && paraphrased.is_some_and(|found| found.matched > 0))
        || paraphrased.is_some_and(|found| found.is_strong());
    let is_answer = found.is_strong()
        || (with_orders.matched >= 2 && with_orders.covers(60))
        || (evidence.verdict.is_some() && is_latest && (is_first_reply || with_orders.matched > 0))
        || (is_first_reply && (found.matched >= 2 || is_near));
    is_answer.then(|| Rule::LikelyAnswer.probably(evidence.place(span)))
}
