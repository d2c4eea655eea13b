//! Which question an answer belongs to.

use super::evidence::Evidence;
use super::item::Open;
use super::news::News;
use super::party::Sent;
use super::report::{Report, Role};
use super::settlement::{Outcome, Rule, Settlement};
use crate::model::{Act, ActKind, Mode, Model, Words};
use crate::vocabulary::{Deed, Sense};
use std::collections::BTreeMap;
use std::sync::Arc;

/// Older questions with the same number that an answer may plainly be about.
const RIVALS: usize = 8;
/// Statements of a message that is too short to be about anything but the question.
const SHORT_REPLY: usize = 3;

/// The first answer with each number.
pub struct Answers<'m>(BTreeMap<u32, &'m Act>);

/// Question `number` of `earlier`, if that was sent to the writer of `answer` by its reader.
pub fn question_in<'m>(earlier: &'m Model<'_>, answer: &Model<'_>, number: u32) -> Option<&'m Act> {
    let is_asked = |act: &&Act| matches!(act.kind, ActKind::Ask(question) if question.number == number);
    earlier.acts.iter().find(is_asked).filter(|_| may_answer(answer, earlier))
}

/// Whether `answer` may go back from the reader of `earlier` to its writer.
pub fn may_answer(answer: &Model<'_>, earlier: &Model<'_>) -> bool {
    Sent::alone(answer).may_answer(&Sent::alone(earlier))
}

impl<'m> Answers<'m> {
    pub fn of(news: News<'m>) -> Self {
        let mut answers = BTreeMap::new();
        for act in &news.model.acts {
            if let ActKind::Answer { number, .. } = act.kind {
                answers.entry(number).or_insert(act);
            }
        }
        Self(answers)
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn numbers(&self) -> impl Iterator<Item = u32> {
        self.0.keys().copied()
    }

    /// `A1` answers the latest question 1, unless it is plainly about an earlier one.
    pub(super) fn question_for(
        &self,
        questions: &[usize],
        open: &[Arc<Open>],
        news: News<'_>,
    ) -> Option<usize> {
        let asked = questions.iter().rev().filter(|&&id| open[id].is_answered_by(&news.evidence.sent));
        let scored = asked.take(RIVALS).map(|&id| (id, relevance(&open[id], news.evidence)));
        scored.reduce(|latest, older| if older.1 >= latest.1 + 2 { older } else { latest }).map(|(id, _)| id)
    }

    pub fn outcome(&self, number: u32, news: News<'_>) -> Outcome {
        let (answer, by) = (self.0[&number], news.evidence.place(self.0[&number].span));
        let first = news.model.clauses_of(answer).first();
        let is_evasive = first.is_some_and(|first| first.content().starts_with_sense(Sense::Evasion));
        if is_evasive || self.passes_to_owner(number, news) {
            return Outcome::Doubtful(by);
        }
        Outcome::Settled(Rule::NumberedAnswer.certainly(by))
    }

    /// `A1 owner's call, will ask`, but not `A1 owner said yes`.
    pub fn passes_to_owner(&self, number: u32, news: News<'_>) -> bool {
        let clauses = news.model.clauses_of(self.0[&number]);
        let Some(first) = clauses.first().filter(|first| first.has(Sense::Owner)) else { return false };
        let is_open = clauses.iter().any(|clause| clause.mode != Mode::Asserted || clause.has(Sense::Asking));
        !first.words.starts_with_sense(Sense::Verdict) && (is_open || first.has(Sense::UpToOwner))
    }
}

/// How many of the question's things and references the message repeats.
fn relevance(open: &Open, evidence: &Evidence) -> usize {
    let found = evidence.overlap(&open.terms, |_| true);
    found.matched + usize::from(found.has_reference)
}

fn puts_off(report: &Report) -> bool {
    report.role == Role::Pending
        || report.has(Sense::Evasion)
        || (report.role == Role::Done && report.terms.deed() == Some(Deed::Tell))
}

/// Whether the message puts the question off, as "I will find out" and passing it on do.
fn is_put_off(open: &Open, evidence: &Evidence) -> bool {
    let against = evidence.overlap(&open.terms, puts_off);
    against.is_strong()
        || (against.matched > 0 && against.matched > evidence.overlap(&open.terms, answers).matched)
}

fn answers(report: &Report) -> bool {
    !matches!(report.role, Role::Pending | Role::Request | Role::Direction) && !report.has(Sense::Evasion)
}

/// An answer without a number. `is_latest` if no other open question came after it from the same writer.
pub(super) fn answered(open: &Open, news: News<'_>, is_latest: bool, has_numbers: bool) -> Outcome {
    let evidence = news.evidence;
    if !open.is_answered_by(&evidence.sent) || is_put_off(open, evidence) {
        return Outcome::Open;
    }
    let found = evidence.overlap(&open.terms, answers);
    let with_orders = evidence.overlap(&open.terms, |report| report.role != Role::Pending);
    let by = evidence
        .place(with_orders.best.map_or(evidence.first_line, |report| found.best.unwrap_or(report).span));
    let is_first_reply = open.replies_seen == 0;

    let is_answer = if has_numbers {
        // A writer who numbers the answers has likely left the other questions out.
        found.matched >= 2 && found.covers(66)
    } else {
        found.is_strong()
            || (with_orders.matched >= 2 && with_orders.covers(60))
            || (evidence.verdict.is_some() && is_latest && (is_first_reply || with_orders.matched > 0))
            || (is_first_reply && is_near(open, evidence))
    };
    if is_answer {
        return Outcome::Settled(Rule::LikelyAnswer.probably(by));
    }
    if !is_first_reply || !is_latest || !open.is_main || has_numbers {
        return Outcome::Open;
    }
    next_message(open, news).map_or(Outcome::Doubtful(by), Outcome::Settled)
}

/// In the first reply, fewer shared words will do.
fn is_near(open: &Open, evidence: &Evidence) -> bool {
    let found = evidence.overlap(&open.terms, answers);
    let with_orders = evidence.overlap(&open.terms, |report| report.role != Role::Pending);
    let paraphrased =
        open.paraphrase.as_ref().map(|terms| evidence.overlap(terms, answers)).unwrap_or_default();
    if found.matched >= 2 || found.covers(33) || paraphrased.is_strong() {
        return true;
    }
    if found.has_reference && (found.total <= 2 || found.matched > 0) {
        return true;
    }
    if found.best.is_some_and(|report| report.role == Role::Consent) && (found.matched > 0 || found.has_verb)
    {
        return true;
    }
    (with_orders.matched >= 2 && with_orders.covers(50)) || (found.matched > 0 && paraphrased.matched > 0)
}

/// The next message back answers a lone question, unless it is long, puts something off, or turns to other work.
fn next_message(open: &Open, news: News<'_>) -> Option<Settlement> {
    let (evidence, acts) = (news.evidence, &news.model.acts);
    let is_about_others = evidence.numbers().any(|number| open.context.binary_search(&number).is_err());
    if acts.len() > SHORT_REPLY || is_about_others || evidence.reports.iter().any(puts_off) {
        return None;
    }
    let body = acts.first().map_or(evidence.first_line, |act| act.span);
    let tells = evidence.within(body).any(|report| report.role.is_news() || report.role == Role::Consent);
    tells.then(|| Rule::NextMessage.probably(evidence.place(body)))
}
