//! Whether a message gives what a `REPLY` asked for.

use super::awaited::News;
use super::evidence::{Report, Role};
use super::item::Open;
use super::pulls::Update;
use super::settlement::{Rule, Settlement};
use crate::vocabulary::Sense;

/// `request` is what settled the request that the reply is to, if anything has.
pub fn given(open: &Open, news: News<'_>, request: Option<Settlement>) -> Option<Settlement> {
    let evidence = news.evidence;
    if !evidence.sent.may_answer(&open.sent)
        || open.awaited.as_ref().is_some_and(|awaited| awaited.is_unmet(news))
    {
        return None;
    }
    let wants = |sense| open.terms.cues.has(sense);
    let subject = open.targets.first().copied().or(open.topic);
    let update = |fits: &dyn Fn(&Update) -> bool| match subject {
        Some(number) => news.updates.get(&number).filter(|update| fits(update)),
        None => news.updates.values().take(8).find(|update| fits(update)),
    };
    let is_done_now = request.is_some_and(|settled| settled.by.message == evidence.sent.index);
    let is_done = open.follows.is_none() || request.is_some();
    let at = |update: &Update, is_certain| Rule::ValueGiven.settles(evidence.place(update.span), is_certain);
    if wants(Sense::NewNumber) {
        let any = news.updates.values().take(8).find(|update| update.is_new || is_done_now);
        return any.filter(|_| is_done || open.replies_seen == 0).map(|update| at(update, is_done_now));
    }
    if wants(Sense::Head) {
        let found =
            update(&|update| update.gives_head && (is_done || subject.is_some() || open.replies_seen == 0));
        let named = || {
            request.filter(|_| is_done_now && news.updates.values().take(8).any(|update| update.gives_head))
        };
        return found
            .map(|update| at(update, subject.is_some()))
            .or_else(|| Some(Rule::ValueGiven.probably(named()?.by)));
    }
    let is_state = wants(Sense::Status) || open.terms.things.is_empty();
    let has_need = open.awaited.as_ref().is_some_and(|awaited| awaited.need.is_some());
    if let Some(update) = update(&|_| is_state && (has_need || wants(Sense::Status))) {
        return Some(at(update, subject.is_some()));
    }
    let found = evidence.overlap(&open.terms, |report: &Report| report.role.is_news() && !report.is_denied());
    let against = evidence.overlap(&open.terms, |report| report.role == Role::Pending || report.is_denied());
    if against.matched > 0 && against.matched >= found.matched {
        return None;
    }
    let is_named = found.is_strong() || (found.covers(50) && is_done);
    let by_words = found.best.filter(|_| is_named).map(|report| evidence.place(report.span));
    let is_checked = evidence.reports.iter().take(64).any(|report| report.role == Role::Check);
    let is_given = open.terms.things.is_empty() || wants(Sense::Outcome) || found.has_object || is_checked;
    by_words
        .or(request.filter(|_| is_done_now && is_given).map(|settled| settled.by))
        .map(|by| Rule::ReplyGiven.probably(by))
}
