//! What ends a hold, and what breaks it.

use super::authors::PullRef;
use super::conditions::Conditions;
use super::conflict::{Conflict, ConflictKind};
use super::item::{Item, Open};
use super::news::News;
use super::party::Place;
use super::pull::Moment;
use super::pulls::Pulls;
use super::report::{Report, Role};
use super::settlement::{Outcome, Rule, Settlement};
use crate::model::{Match, compare};
use crate::text::code;
use crate::vocabulary::{Sense, Status};
use std::collections::BTreeMap;

/// What was held has been done.
#[derive(Clone)]
struct Breach {
    by: Place,
    moment: Moment,
    /// The pull request that was merged, if that is what was held.
    merged: Option<u64>,
    /// The merges that the hold waited for.
    merges: Vec<PullRef>,
    message: String,
}

/// By the place of the hold.
#[derive(Clone, Default)]
pub struct Breaches(BTreeMap<Place, Breach>);

/// A hold ends with its condition, with a go-ahead, or with the pull request that it holds.
pub fn released(
    open: &Open,
    item: &Item,
    conditions: &Conditions,
    breaches: &mut Breaches,
    news: News<'_>,
) -> Outcome {
    let met = open.awaited.as_ref().and_then(|&(_, id)| conditions.met(id));
    let release =
        met.filter(|met| met.by.message == news.evidence.sent.index).or_else(|| go_ahead(open, news));
    let may_be_met = open.awaited.as_ref().is_some_and(|&(_, id)| conditions.may_be_met(id));
    let is_released = release.is_some() || may_be_met || item.candidate.is_some();
    if let Some(breach) = breach(open, item, news).filter(|_| !is_released) {
        breaches.0.entry(item.place).or_insert(breach);
    }
    let ended = || held_work_ended(open, news).filter(|_| !breaches.0.contains_key(&item.place));
    match (release, ended()) {
        (Some(release), _) if release.is_certain => Outcome::Settled(release),
        (release, ended) => ended.or(release).map_or(Outcome::Open, Outcome::Settled),
    }
}

fn go_ahead(open: &Open, news: News<'_>) -> Option<Settlement> {
    let evidence = news.evidence;
    let found = evidence.overlap(&open.terms, |report| report.role == Role::Consent && !report.is_denied());
    let is_all = |report: &&Report| {
        found.is_strong() || (found.has_reference && report.terms.things.len() <= found.matched + 1)
    };
    let report = found.best.filter(is_all)?;
    Some(Rule::GoAhead.settles(evidence.place(report.span), evidence.sent.from.may_be(&open.sent.from)))
}

fn held_work_ended(open: &Open, news: News<'_>) -> Option<Settlement> {
    let update = open.targets.iter().find_map(|number| news.updates.get(number))?;
    let is_over = open.targets.iter().all(|&number| news.pulls.is_over(number));
    is_over.then(|| Rule::WorkEnded.certainly(news.evidence.place(update.span)))
}

/// Whether it keeps its pull requests from merging, and not from being rebased, say.
pub fn holds_merge(open: &Open) -> bool {
    open.terms.verb.is_none() || open.terms.cues.has(Sense::Merge) || open.terms.cues.has(Sense::Undraft)
}

fn breach(open: &Open, item: &Item, news: News<'_>) -> Option<Breach> {
    let (awaited, sent) = (open.awaited().filter(|awaited| !awaited.is_answer)?, &news.evidence.sent);
    let (until, merges) = (code(&awaited.written), awaited.merges().to_vec());
    let is_landed = |number: &&u64| news.updates.get(number).is_some_and(|update| update.has_landed);
    if let Some(&number) = open.targets.iter().find(is_landed).filter(|_| holds_merge(open)) {
        let at = news.pulls.get(number)?.merged_at;
        let has_come = awaited.time.is_some_and(|time| at.is_none_or(|at| at >= time));
        // The owner does the merging, and so has had their say.
        let is_owners = item.for_owner && merges.is_empty();
        let message = format!(
            "#{number} was merged, though it was held until {until}, and no message shows that this came first."
        );
        let by = sent.place(news.updates[&number].span);
        return (!has_come && !is_owners).then_some(Breach {
            by,
            moment: Moment { message: sent.index, at },
            merged: Some(number),
            merges,
            message,
        });
    }
    // Words may have met the condition unnoticed, and only the recipient can be shown to break a hold on it.
    if awaited.need.is_none() && awaited.time.is_none() && awaited.threshold.is_none() {
        return None;
    }
    let does_it = |report: &&Report| {
        let is_named = open.terms.verb.is_some() || !open.terms.things.is_empty();
        is_named
            && report.role == Role::Done
            && report.doer.may_be(&open.owed_by)
            && compare(&open.terms, &report.terms) == Match::Same
    };
    let report = news.evidence.touching(&open.terms).find(does_it)?;
    let message = format!(
        "{} was held until {until}, and {} reports doing it before that.",
        code(&open.written),
        sent.from.or("the recipient")
    );
    Some(Breach {
        by: sent.place(report.span),
        moment: Moment { message: sent.index, at: sent.at },
        merged: None,
        merges,
        message,
    })
}

impl Breaches {
    /// A merge that is reported later may have come first all the same, and one that is taken back broke nothing.
    pub fn conflicts<'a>(&'a self, pulls: &'a Pulls) -> impl Iterator<Item = Conflict> {
        self.0.iter().filter_map(|(&hold, breach)| {
            let is_retracted = breach.merged.is_some_and(|number| !pulls.is(number, Status::Merged));
            let was_unmet = breach.merges.is_empty()
                || breach.merges.iter().any(|&pull| pulls.was_live_at(pull, breach.moment));
            (was_unmet && !is_retracted)
                .then(|| Conflict::new(ConflictKind::Hold, breach.message.clone(), [hold, breach.by]))
        })
    }
}
