//! Whether a report in other words is of the work that was asked for.

use super::evidence::Overlap;
use super::item::{Debt, Open};
use super::news::News;
use super::report::{Report, Role};
use super::settlement::{Rule, Settlement};
use crate::model::{Match, Terms, compare};
use crate::vocabulary::{Deed, Sense};

/// Whether the report is from whoever owes the item, and is of the same kind of work on the same pull request.
pub fn reports_work(open: &Open, report: &Report) -> bool {
    if !report.role.is_news() || !report.doer.may_be(&open.owed_by) {
        return false;
    }
    let mut numbers = report.terms.pull_requests().peekable();
    let is_elsewhere = numbers.peek().is_some() && !numbers.any(|number| open.targets.contains(&number));
    if is_elsewhere && !open.targets.is_empty() {
        return false;
    }
    fits_deed(&open.terms, report) && fits_manner(&open.terms, report)
}

fn fits_deed(asked: &Terms, report: &Report) -> bool {
    let (Role::Done, Some(done), Some(wanted)) = (report.role, report.terms.deed(), asked.deed()) else {
        return true;
    };
    done == wanted || (done, wanted) == (Deed::Remove, Deed::Make)
}

fn fits_manner(asked: &Terms, report: &Report) -> bool {
    let is_opposed = || compare(asked, &report.terms) == Match::Opposed;
    match asked.deed().unwrap_or(Deed::Make) {
        // What is kept is reported as unchanged, or as not changed.
        Deed::Keep => report.role != Role::Done || !is_opposed(),
        Deed::Inspect if report.role == Role::Check => !report.terms.denies_checking,
        Deed::Inspect => !(is_opposed() || (report.has(Sense::Failure) && report.has(Sense::Unchanged))),
        Deed::Tell => !is_opposed(),
        _ if report.role == Role::Done => !is_opposed() && !report.has(Sense::Unchanged),
        _ => !is_opposed() && !report.is_adverse(),
    }
}

/// Whether the report speaks of its subject as not done.
pub fn denies(open: &Open, report: &Report) -> bool {
    if report.role == Role::Pending {
        return true;
    }
    let is_against = report.is_adverse() || compare(&open.terms, &report.terms) == Match::Opposed;
    report.role.is_news() && is_against && !reports_work(open, report)
}

pub fn outweighs(against: &Overlap<'_>, found: &Overlap<'_>) -> bool {
    if against.matched >= 2 && against.covers(40) {
        return true;
    }
    if against.has_verb && (against.total == 0 || !found.has_verb) {
        return true;
    }
    against.covers(30) && weight(against) >= weight(found)
}

/// Between equals, a statement outweighs prose.
fn weight(overlap: &Overlap<'_>) -> (usize, bool) {
    (overlap.matched + usize::from(overlap.has_verb), overlap.best.is_some_and(|best| !best.is_prose))
}

/// Enough of its words, in reports of the right kind.
pub fn similar_work(open: &Open, news: News<'_>, found: &Overlap<'_>) -> Option<Settlement> {
    if open.targets.len() > 1 {
        return None;
    }
    let is_pushed =
        open.subjects().any(|number| news.updates.get(&number).is_some_and(|update| update.has_new_head));
    let span = found.best.map_or(news.evidence.first_line, |report| report.span);
    if is_told(open, news, found) {
        return Some(Rule::Told.probably(news.evidence.place(span)));
    }
    let is_done = match open.terms.deed().unwrap_or(Deed::Make) {
        Deed::Make => is_made(found, is_pushed),
        Deed::Keep => {
            is_clear(found, is_pushed)
                || (found.has_object && found.best.is_some_and(|best| best.has(Sense::Unchanged)))
        }
        Deed::Inspect if found.has_verb || news.evidence.has_check => is_inspected(found),
        _ if found.has_verb => {
            is_clear(found, is_pushed) || is_hinted(found) || (found.total == 0 && found.has_reference)
        }
        _ => found.matched >= 2 && found.covers(60),
    };
    is_done.then(|| Rule::SimilarWork.probably(news.evidence.place(span)))
}

/// Whether the shared words are too many for chance. After a push, fewer will do.
fn is_clear(found: &Overlap<'_>, is_pushed: bool) -> bool {
    let enough = if is_pushed { 2 } else { 3 };
    found.matched >= enough || (found.is_strong() && (found.has_object || found.covers(60)))
}

/// One shared word counts only if it is the object.
fn is_hinted(found: &Overlap<'_>) -> bool {
    found.has_object && found.covers(30)
}

fn is_made(found: &Overlap<'_>, is_pushed: bool) -> bool {
    let done = found.best.filter(|best| best.role == Role::Done);
    // `DONE fix importer` does not settle `DO document importer`.
    if done.is_some_and(|done| done.terms.verb.is_some()) && !found.has_verb {
        return found.matched > 1 && is_clear(found, is_pushed);
    }
    is_clear(found, is_pushed) || (is_hinted(found) && (is_pushed || found.has_verb || done.is_some()))
}

fn is_told(open: &Open, news: News<'_>, found: &Overlap<'_>) -> bool {
    let evidence = news.evidence;
    if open.addressee.is(&evidence.sent.to) {
        return open.terms.deed() != Some(Deed::Inspect);
    }
    if open.terms.deed() != Some(Deed::Tell) {
        return false;
    }
    if evidence.recipient.is_some_and(|name| open.terms.names(name)) {
        return found.total == 1 || found.matched > 0;
    }
    if !evidence.sent.to.is(&open.owed_to) || open.terms.cues.has(Sense::Owner) {
        return false;
    }
    let is_about_state =
        [Sense::Checks, Sense::Head, Sense::Status].into_iter().any(|sense| open.terms.cues.has(sense));
    if found.total == 0 || is_about_state {
        return open.subjects().any(|number| news.updates.contains_key(&number));
    }
    open.kind == Debt::Commitment && found.matched > 0
}

fn is_inspected(found: &Overlap<'_>) -> bool {
    let is_named = found.has_verb || is_hinted(found) || found.total == 0;
    found.matched >= 2 || found.covers(50) || (found.has_reference && is_named)
}
