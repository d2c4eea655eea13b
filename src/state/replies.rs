//! Whether a message gives what a `REPLY` asked for.

use super::awaited::Awaited;
use super::item::Open;
use super::news::News;
use super::pulls::Update;
use super::report::{Report, Role};
use super::settlement::{Outcome, Rule, Settlement};
use crate::limits::CLAUSE_THINGS;
use crate::vocabulary::{Sense, Senses, Status};

/// `request` is what settled the request that the reply is to, if anything has.
pub fn given(open: &Open, news: News<'_>, request: Option<Settlement>) -> Outcome {
    let evidence = news.evidence;
    if !open.is_answered_by(&evidence.sent) {
        return Outcome::Open;
    }
    let is_unmet = open.awaited().is_some_and(|awaited| awaited.is_unmet(news));
    if is_unmet && (!open.is_due || open.awaited().is_some_and(|awaited| awaited.need.is_some())) {
        return Outcome::Open;
    }
    let is_done_now = request.is_some_and(|settled| settled.by.message == evidence.sent.index);
    let Some(settled) = value_given(open, news, request).or_else(|| reply_given(open, news, request)) else {
        return Outcome::Open;
    };
    // Nothing shows whether its condition has come true.
    let unknown = open.awaited().filter(|awaited| !open.is_due && awaited.need.is_none());
    match unknown {
        None => Outcome::Settled(settled),
        Some(awaited) if is_done_now || may_have_come(awaited, news) => {
            Outcome::Settled(settled.rule.probably(settled.by))
        }
        Some(_) => Outcome::Doubtful(settled.by),
    }
}

/// `WHEN done` and `WHEN PR open` come true with the reply itself.
fn may_have_come(awaited: &Awaited, news: News<'_>) -> bool {
    let terms = &awaited.terms;
    let is_the_work =
        terms.things.is_empty() || terms.cues.has(Sense::Work) || terms.cues.has(Sense::Outcome);
    is_the_work || news.evidence.overlap(terms, |report| report.role.is_news()).covers(50)
}

/// `REPLY #N`, `REPLY PR and timings`.
pub fn wants_number(cues: Senses) -> bool {
    cues.has(Sense::NewNumber) || cues.has(Sense::PullRequest)
}

/// The number, head, merge or status that it asked for.
fn value_given(open: &Open, news: News<'_>, request: Option<Settlement>) -> Option<Settlement> {
    let (evidence, wants) = (news.evidence, |sense| open.terms.cues.has(sense));
    let subject = open.subjects().next();
    let is_done_now = request.is_some_and(|settled| settled.by.message == evidence.sent.index);
    let is_expected = open.follows.is_none() || request.is_some() || open.replies_seen == 0;
    let update = |fits: &dyn Fn(u64, &Update) -> bool| {
        let mut updates = news.updates.iter().take(CLAUSE_THINGS);
        let own = subject.and_then(|number| news.updates.get_key_value(&number));
        let found =
            if subject.is_some() { own } else { updates.find(|&(&number, update)| fits(number, update)) };
        found.filter(|&(&number, update)| fits(number, update)).map(|(_, update)| evidence.place(update.span))
    };
    if wants(Sense::Merge) && wants(Sense::Head) && !wants(Sense::Base) {
        return Some(Rule::MergeGiven.certainly(update(&|number, _| news.pulls.is(number, Status::Merged))?));
    }
    if wants_number(open.terms.cues) {
        let by = update(&|_, update| subject.is_some() || (is_expected && (update.is_new || is_done_now)))?;
        return Some(Rule::ValueGiven.settles(by, subject.is_some() || is_done_now));
    }
    if wants(Sense::Head) {
        let by = update(&|_, update| update.gives_head && (is_expected || subject.is_some()));
        let gives_any =
            is_done_now && news.updates.values().take(CLAUSE_THINGS).any(|update| update.gives_head);
        return by
            .map(|by| Rule::ValueGiven.settles(by, subject.is_some()))
            .or(request.filter(|_| gives_any).map(|done| Rule::ValueGiven.probably(done.by)));
    }
    let has_need = open.awaited().is_some_and(|awaited| awaited.need.is_some());
    let wants_state = wants(Sense::Status) || (has_need && open.terms.things.is_empty());
    let by = update(&|_, update| wants_state || (wants(Sense::Ready) && update.is_ready))?;
    Some(Rule::ValueGiven.settles(by, subject.is_some()))
}

/// A report that names what it asked for, or that finishes the request before it.
fn reply_given(open: &Open, news: News<'_>, request: Option<Settlement>) -> Option<Settlement> {
    let (evidence, wants) = (news.evidence, |sense| open.terms.cues.has(sense));
    if wants_number(open.terms.cues) || wants(Sense::Head) || wants(Sense::Ready) {
        return None;
    }
    let found = evidence.overlap(&open.terms, |report: &Report| report.role.is_news() && !report.is_denied());
    let against = evidence.overlap(&open.terms, |report| report.role == Role::Pending || report.is_denied());
    if against.matched > 0 && against.matched >= found.matched {
        return None;
    }
    let is_expected = open.follows.is_none() || request.is_some() || open.replies_seen == 0;
    if let Some(report) = found.best.filter(|_| found.is_strong() || (found.covers(50) && is_expected)) {
        return Some(Rule::ReplyGiven.probably(evidence.place(report.span)));
    }
    let done = request.filter(|settled| settled.by.message == evidence.sent.index)?;
    let is_given =
        open.terms.things.is_empty() || wants(Sense::Outcome) || found.has_object || evidence.has_check;
    is_given.then(|| Rule::ReplyGiven.probably(done.by))
}
