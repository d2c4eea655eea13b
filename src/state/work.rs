//! Whether a message shows that a request or a commitment has been carried out.

use super::awaited::News;
use super::evidence::{Overlap, Report, Role};
use super::item::{Debt, Open};
use super::settlement::{Rule, Settlement};
use crate::model::{Match, RefKind, Terms, compare};
use crate::vocabulary::{Ci, Deed, Sense, Status};

pub enum Outcome {
    Settled(Settlement),
    /// A new pull request may be its work. Only the closest item is settled by that.
    Opened(Settlement, Likeness),
    Open,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Likeness {
    pub shares_issue: bool,
    words: usize,
}

pub fn outcome(open: &mut Open, news: News<'_>) -> Outcome {
    // Of anyone but whoever owes it, only news of its pull requests and reports of the debtor's work count.
    let is_reported = open.targets.iter().any(|number| news.updates.contains_key(number));
    if !news.evidence.may_speak_for(&open.owed_by) && !is_reported {
        return Outcome::Open;
    }
    if let Some(settled) = status_reached(open, news).or_else(|| same_work(open, news)) {
        return Outcome::Settled(settled);
    }
    if open.awaited.as_ref().is_some_and(|awaited| !awaited.merges().is_empty() && awaited.is_unmet(news)) {
        return Outcome::Open;
    }
    if !news.evidence.sent.from.may_be(&open.owed_by) {
        return in_finished_work(open, news).map_or(Outcome::Open, Outcome::Settled);
    }
    let found = news.evidence.overlap(&open.terms, |report| reports_work(open, report));
    let against = news.evidence.overlap(&open.terms, |report| denies(open, report));
    open.is_disclaimed |= against.is_strong();
    if outweighs(&against, &found) {
        return Outcome::Open;
    }
    if let Some(settled) = likely_done(open, news, &found).or_else(|| in_finished_work(open, news)) {
        return Outcome::Settled(settled);
    }
    if against.matched > found.matched / 2 {
        return Outcome::Open;
    }
    new_pull_request(open, news, &found).unwrap_or(Outcome::Open)
}

fn likely_done(open: &Open, news: News<'_>, found: &Overlap<'_>) -> Option<Settlement> {
    if wants_base(&open.terms) {
        return base_brought_in(open, news, found);
    }
    if found.best.is_some_and(|best| is_sibling(&open.terms, best)) {
        return rerun(open, news);
    }
    similar_work(open, news, found).or_else(|| pushed(open, news, found)).or_else(|| rerun(open, news))
}

/// `DO close #5` is settled by `#5 CLOSED`, whoever says it.
fn status_reached(open: &Open, news: News<'_>) -> Option<Settlement> {
    let terms = &open.terms;
    let status = if terms.verb_senses.has(Sense::Close) {
        Status::Closed
    } else if terms.verb_senses.has(Sense::Merge) && !wants_base(terms) {
        Status::Merged
    } else if terms.cues.has(Sense::Undraft) && terms.things.len() < 2 {
        Status::Open
    } else {
        return None;
    };
    let update = open.targets.iter().find_map(|number| news.updates.get(number))?;
    let is_reached = open.targets.iter().all(|&number| news.pulls.is_reported(number, status));
    is_reached.then(|| Rule::StatusReached.certainly(news.evidence.place(update.span)))
}

/// A `DONE` or `CHK` that repeats it. One that leaves out some of its pull requests settles only the others.
fn same_work(open: &mut Open, news: News<'_>) -> Option<Settlement> {
    let repeats = |report: &&Report| reports_work(open, report) && is_same_work(&open.terms, report);
    let reports: Vec<&Report> = news.evidence.touching(&open.terms).filter(repeats).collect();
    let by = news.evidence.place(reports.first()?.span);
    let is_named =
        |number: &u64| reports.iter().any(|report| report.terms.pull_requests().any(|own| own == *number));
    let has_all = open.targets.iter().all(is_named);
    if has_all || open.targets.len() == 1 {
        return Some(Rule::SameWork.settles(by, has_all));
    }
    open.targets.retain(|number| !is_named(number));
    None
}

fn is_same_work(asked: &Terms, report: &Report) -> bool {
    match report.role {
        Role::Done => {
            (asked.verb.is_some() || !asked.things.is_empty()) && compare(asked, &report.terms) == Match::Same
        }
        // A check names what it ran on, and its result may be anything.
        Role::Check if asked.deed() == Some(Deed::Inspect) => {
            !asked.things.is_empty()
                && !asked.is_cut
                && asked.shared_with(&report.terms) == asked.things.len()
        }
        _ => false,
    }
}

/// Whether the report is from whoever owes the item, and is of the same kind of work on the same pull request.
fn reports_work(open: &Open, report: &Report) -> bool {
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
fn denies(open: &Open, report: &Report) -> bool {
    if report.role == Role::Pending {
        return true;
    }
    let is_against = report.is_adverse() || compare(&open.terms, &report.terms) == Match::Opposed;
    report.role.is_news() && is_against && !reports_work(open, report)
}

fn outweighs(against: &Overlap<'_>, found: &Overlap<'_>) -> bool {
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

/// `DO merge base into #5`, `DO rebase`, `DO update #5 from main`.
fn wants_base(terms: &Terms) -> bool {
    let is_sync = terms.cues.has(Sense::Base) && terms.things.len() <= 3;
    match terms.deed() {
        Some(Deed::Rebase) => true,
        Some(Deed::Inspect | Deed::Tell | Deed::Post | Deed::Keep | Deed::Remove) => false,
        Some(Deed::Ship) => is_sync && terms.verb_senses.has(Sense::Merge),
        Some(Deed::Make) | None => is_sync,
    }
}

fn base_brought_in(open: &Open, news: News<'_>, found: &Overlap<'_>) -> Option<Settlement> {
    let settled = |span| Rule::BaseBroughtIn.probably(news.evidence.place(span));
    let up_to_date = |number| news.updates.get(&number).filter(|update| update.contains_base);
    let update = match open.subjects().next() {
        None => news.updates.values().find(|update| update.contains_base),
        Some(first) => {
            up_to_date(first).filter(|_| open.subjects().all(|number| up_to_date(number).is_some()))
        }
    };
    if let Some(update) = update {
        return Some(settled(update.span));
    }
    let has_moved =
        |number| news.updates.get(&number).is_some_and(|update| update.has_new_head && !update.is_new);
    let has_object = found.matched > 0 || found.has_reference || open.subjects().any(has_moved);
    found
        .best
        .filter(|_| found.has_verb && has_object && open.targets.len() < 2)
        .map(|report| settled(report.span))
}

/// Enough of its words, in reports of the right kind.
fn similar_work(open: &Open, news: News<'_>, found: &Overlap<'_>) -> Option<Settlement> {
    if open.targets.len() > 1 {
        return None;
    }
    let is_pushed =
        open.subjects().any(|number| news.updates.get(&number).is_some_and(|update| update.has_new_head));
    let is_done = match open.terms.deed().unwrap_or(Deed::Make) {
        Deed::Make => is_made(found, is_pushed),
        Deed::Keep => {
            is_clear(found, is_pushed)
                || (found.has_object && found.best.is_some_and(|best| best.has(Sense::Unchanged)))
        }
        Deed::Tell if is_told(open, news, found) => true,
        Deed::Inspect if found.has_verb || has_check(open, news) => is_inspected(found),
        _ if found.has_verb => {
            is_clear(found, is_pushed) || is_hinted(found) || (found.total == 0 && found.has_reference)
        }
        _ => found.matched >= 2 && found.covers(60),
    };
    let span = found.best.map_or(news.evidence.first_line, |report| report.span);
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
    if evidence.recipient.is_some_and(|name| open.terms.names(name)) {
        return found.total == 1 || found.matched > 0;
    }
    if !evidence.sent.to.is(&open.sent.to) {
        return false;
    }
    if found.total == 0 {
        return open.subjects().any(|number| news.updates.contains_key(&number));
    }
    open.kind == Debt::Commitment && found.matched > 0
}

fn has_check(open: &Open, news: News<'_>) -> bool {
    news.evidence
        .reports
        .iter()
        .take(64)
        .any(|report| report.role == Role::Check && reports_work(open, report))
}

fn is_inspected(found: &Overlap<'_>) -> bool {
    let is_named = found.has_verb || is_hinted(found) || found.total == 0;
    found.matched >= 2 || found.covers(50) || (found.has_reference && is_named)
}

/// Whether a `DONE` names other work of the same sort: `DONE add unit test`, for `DO add regression test`.
fn is_sibling(asked: &Terms, report: &Report) -> bool {
    let done = &report.terms;
    report.role == Role::Done
        && done.shared_with(asked) < done.things.len()
        && asked.shared_with(done) * 2 <= asked.things.len()
}

/// A fresh report of the checks, after a request to run them again.
fn rerun(open: &Open, news: News<'_>) -> Option<Settlement> {
    let number = open.sole_subject().filter(|_| open.terms.verb_senses.has(Sense::Rerun))?;
    let update = news.updates.get(&number)?;
    let has_recovered = open.was_red && news.pulls.get(number)?.ci() == Some(Ci::Green);
    let has_run = has_recovered || news.evidence.has_cue(Sense::Rerun, update.span, Some(number));
    has_run.then(|| Rule::Rerun.probably(news.evidence.place(update.span)))
}

/// A new head that is not red, after a promise to push one.
fn pushed(open: &Open, news: News<'_>, found: &Overlap<'_>) -> Option<Settlement> {
    let number = open.sole_subject()?;
    let update = news.updates.get(&number).filter(|update| update.has_new_head)?;
    if news.pulls.get(number)?.ci() == Some(Ci::Red) {
        return None;
    }
    let is_promised = open.terms.cues.has(Sense::Push) && open.kind == Debt::Commitment;
    let is_said = found.has_verb && (found.matched > 0 || found.total == 0);
    (is_promised || is_said).then(|| Rule::Pushed.probably(news.evidence.place(update.span)))
}

/// `READY` or `MERGED`, for work that goes into that pull request.
fn in_finished_work(open: &Open, news: News<'_>) -> Option<Settlement> {
    let update = open.targets.iter().find_map(|number| news.updates.get(number))?;
    if open.is_disclaimed || matches!(open.terms.deed(), Some(Deed::Inspect | Deed::Tell | Deed::Post)) {
        return None;
    }
    let from_debtor = news.evidence.sent.from.may_be(&open.owed_by);
    let is_finished = |&number: &u64| {
        let is_ready = from_debtor && news.updates.get(&number).is_some_and(|update| update.is_ready);
        // Without a push since, the work cannot be in it.
        let has_changed =
            news.pulls.get(number).is_some_and(|pull| pull.may_have_changed_since(open.sent.index));
        has_changed && (is_ready || news.pulls.is(number, Status::Merged))
    };
    open.targets
        .iter()
        .all(is_finished)
        .then(|| Rule::InFinishedWork.probably(news.evidence.place(update.span)))
}

/// A pull request that is reported for the first time, for work that had none.
fn new_pull_request(open: &Open, news: News<'_>, found: &Overlap<'_>) -> Option<Outcome> {
    let is_making = matches!(open.terms.deed(), None | Some(Deed::Make));
    if !open.targets.is_empty() || !(is_making || open.terms.deed() == Some(Deed::Inspect)) {
        return None;
    }
    let (&number, update) = news.updates.iter().find(|(_, update)| update.is_new)?;
    if news.evidence.about(number).any(|report| report.is_prose && report.role == Role::Pending) {
        return None;
    }
    let paraphrased = match &open.paraphrase {
        Some(terms) => news.evidence.overlap(terms, |report| reports_work(open, report)),
        None => Overlap::default(),
    };
    let likeness =
        Likeness { shares_issue: shares_issue(open, news), words: found.matched * 2 + paraphrased.matched };
    let is_alike = (found.has_object && (found.covers(25) || found.matched > 1))
        || paraphrased.covers(50)
        || paraphrased.matched >= 2;
    let is_enough = likeness.shares_issue || (is_making && is_alike && !news.pulls.is_over(number));
    is_enough
        .then(|| Outcome::Opened(Rule::NewPullRequest.probably(news.evidence.place(update.span)), likeness))
}

fn shares_issue(open: &Open, news: News<'_>) -> bool {
    let targets = open.paraphrase.iter().chain([&open.terms]).flat_map(|terms| &terms.targets);
    targets.filter(|target| target.kind == RefKind::Issue).any(|&issue| {
        let names_it = |report: &Report| report.terms.targets.iter().any(|target| target.may_be(issue));
        news.evidence.about(issue.number).any(|report| report.role.is_news() && names_it(report))
    })
}
