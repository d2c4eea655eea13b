//! Whether a message gives what a `REPLY` asked for.

use super::awaited::News;
use super::evidence::{Report, Role, Settlement};
use super::item::Open;
use super::pulls::Update;
use super::terms::Key;

/// The keys that stand for `head` and `#N` in a reply.
pub struct Values {
    pub head: [Key; 2],
    pub number: Key,
    pub status: [Key; 2],
    /// Words for whatever comes of the request.
    pub outcome: [Key; 7],
}

/// `request` is what settled the request that the reply is to, if anything has.
pub fn given(
    open: &Open,
    news: News<'_>,
    request: Option<Settlement>,
    values: &Values,
) -> Option<Settlement> {
    let evidence = news.evidence;
    if !evidence.sent.may_answer(&open.sent)
        || open.awaited.as_ref().is_some_and(|awaited| awaited.is_unmet(news))
    {
        return None;
    }
    let wants = |keys: &[Key]| open.terms.keys().any(|key| keys.contains(&key));
    let subject = open.targets.first().copied().or(open.topic);
    let update = |fits: &dyn Fn(&Update) -> bool| match subject {
        Some(number) => news.updates.get(&number).filter(|update| fits(update)),
        None => news.updates.values().take(8).find(|update| fits(update)),
    };
    let is_done_now = request.is_some_and(|settled| settled.by.message == evidence.sent.index);
    let is_done = open.follows.is_none() || request.is_some();
    let at = |update: &Update, is_certain| Settlement { by: evidence.place(update.span), is_certain };
    if wants(&[values.number]) {
        let any = news.updates.values().take(8).find(|update| update.is_new || is_done_now);
        return any.filter(|_| is_done || open.replies_seen == 0).map(|update| at(update, is_done_now));
    }
    if wants(&values.head) {
        let found =
            update(&|update| update.gives_head && (is_done || subject.is_some() || open.replies_seen == 0));
        let named = || {
            request.filter(|_| is_done_now && news.updates.values().take(8).any(|update| update.gives_head))
        };
        return found
            .map(|update| at(update, subject.is_some()))
            .or_else(|| Some(Settlement::likely(named()?.by)));
    }
    let is_state = wants(&values.status) || open.terms.things.is_empty();
    let has_need = open.awaited.as_ref().is_some_and(|awaited| awaited.need.is_some());
    if let Some(update) = update(&|_| is_state && (has_need || wants(&values.status))) {
        return Some(at(update, subject.is_some()));
    }
    let found = evidence.overlap(&open.terms, |report: &Report| report.role.is_news() && !report.is_negative);
    let against = evidence.overlap(&open.terms, |report| report.role == Role::Pending || report.is_negative);
    if against.matched > 0 && against.matched >= found.matched {
        return None;
    }
    let is_named = found.is_strong() || (found.covers(50) && is_done);
    let by_words = found.best.filter(|_| is_named).map(|report| evidence.place(report.span));
    let is_checked = evidence.reports.iter().take(64).any(|report| report.role == Role::Check);
    let is_given = open.terms.things.is_empty() || wants(&values.outcome) || found.has_object || is_checked;
    by_words.or(request.filter(|_| is_done_now && is_given).map(|settled| settled.by)).map(Settlement::likely)
}
