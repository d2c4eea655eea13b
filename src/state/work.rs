//! Whether a message shows that a request or a commitment has been carried out.

use super::evidence::Overlap;
use super::item::{Debt, Open};
use super::likeness::{denies, outweighs, reports_work, similar_work};
use super::news::News;
use super::report::{Report, Role};
use super::rules::wants_base;
use super::settlement::{Outcome, Rule, Settlement};
use crate::limits::CLAUSE_THINGS;
use crate::model::{Match, RefKind, Terms, compare};
use crate::vocabulary::{Ci, Deed, Sense, Status};

/// How like an item a new pull request is.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Likeness {
    /// It closes the item's issue, or is the first from an agent who was given that task.
    pub is_assigned: bool,
    words: usize,
}

pub fn outcome(open: &mut Open, news: News<'_>) -> Outcome {
    if let Some(settled) = status_reached(open, news) {
        return Outcome::Settled(settled);
    }
    // Of anyone but whoever owes it, only news of its pull requests and reports of the debtor's work count.
    if !news.evidence.may_speak_for(&open.owed_by) || is_merge(open) {
        return Outcome::Open;
    }
    let outcome = same_work(open, news).map_or_else(|| likely_outcome(open, news), Outcome::Settled);
    match outcome {
        Outcome::Settled(settled) if falls_short(open, settled, news) => {
            open.is_disclaimed |= is_partial(open, settled, news);
            Outcome::Doubtful(settled.by)
        }
        _ => outcome,
    }
}

fn likely_outcome(open: &mut Open, news: News<'_>) -> Outcome {
    let evidence = news.evidence;
    if !evidence.sent.from.may_be(&open.owed_by) || waits_for_merge(open) {
        return Outcome::Open;
    }
    let found = evidence.overlap(&open.terms, |report| reports_work(open, report));
    let against = evidence.overlap(&open.terms, |report| denies(open, report));
    open.is_disclaimed |= against.is_strong();
    open.has_trace |= found.has_object || found.matched > 1;
    if evidence.has_edit {
        open.lacks_files = misses_files(open, news) && (open.lacks_files || open.replies_seen == 0);
    }
    if outweighs(&against, &found) {
        return Outcome::Open;
    }
    if let Some(settled) = likely_done(open, news, &found).or_else(|| in_finished_work(open, news)) {
        return Outcome::Settled(settled);
    }
    let near = found.best.filter(|_| found.matched >= 2 || found.covers(50));
    near.map_or(Outcome::Open, |report| Outcome::Doubtful(evidence.place(report.span)))
}

fn likely_done(open: &Open, news: News<'_>, found: &Overlap<'_>) -> Option<Settlement> {
    if open.brings_base_in {
        return base_brought_in(open, news, found);
    }
    if found.best.is_some_and(|best| is_sibling(&open.terms, best)) {
        return rerun(open, news);
    }
    similar_work(open, news, found).or_else(|| pushed(open, news, found)).or_else(|| rerun(open, news))
}

/// `DO merge #5`, which nothing but that merge settles.
fn is_merge(open: &Open) -> bool {
    open.terms.verb_senses.has(Sense::Merge)
        && !open.brings_base_in
        && !open.targets.is_empty()
        && open.terms.things.is_empty()
}

fn waits_for_merge(open: &Open) -> bool {
    !open.is_due && open.awaited().is_some_and(|awaited| !awaited.merges().is_empty())
}

/// Whether the statement that matches still leaves something to be done.
fn falls_short(open: &Open, settled: Settlement, news: News<'_>) -> bool {
    if !settled.rule.rests_on_words() {
        return false;
    }
    if is_partial(open, settled, news) {
        return true;
    }
    let is_reported_done =
        news.evidence.within(settled.by.span).any(|report| matches!(report.role, Role::Done | Role::Check));
    !settled.is_certain
        && (misses_files(open, news) || (!open.is_due && !is_reported_done && settled.rule != Rule::Told))
}

/// "On staging only", or 0.79 where 0.81 was wanted.
fn is_partial(open: &Open, settled: Settlement, news: News<'_>) -> bool {
    let (evidence, span) = (news.evidence, settled.by.span);
    let was_restricted = open.terms.cues.has(Sense::Restriction);
    if evidence
        .within(span)
        .any(|report| report.is_partial && !(was_restricted && report.has(Sense::Restriction)))
    {
        return true;
    }
    let goal = open.awaited().filter(|awaited| awaited.is_end);
    if let Some(goal) = goal.filter(|goal| goal.threshold.is_some()) {
        return goal.is_unmet(news);
    }
    open.threshold.is_some_and(|threshold| threshold.verdict(evidence.figures(span)) == Some(false))
}

/// Whether it names files to change, and the message lists its files without any of them.
fn misses_files(open: &Open, news: News<'_>) -> bool {
    let evidence = news.evidence;
    let is_change = open.terms.may_be_change();
    if open.paths.is_empty() || !is_change || !evidence.has_edit {
        return false;
    }
    let under = open.paths.iter().flat_map(|own| evidence.under(&own.path));
    let reports = under.chain(evidence.touching(&open.terms)).filter(|report| report.role.is_news());
    let mut changed = reports.flat_map(|report| &report.paths);
    !changed.any(|changed| open.paths.iter().any(|own| own.is_near(changed)))
}

/// `DO close #5` is settled by `#5 CLOSED`, whoever says it.
fn status_reached(open: &Open, news: News<'_>) -> Option<Settlement> {
    let terms = &open.terms;
    let status = if terms.verb_senses.has(Sense::Close) {
        Status::Closed
    } else if terms.verb_senses.has(Sense::Merge) && !open.brings_base_in {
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

fn base_brought_in(open: &Open, news: News<'_>, found: &Overlap<'_>) -> Option<Settlement> {
    let settled = |span| Rule::BaseBroughtIn.probably(news.evidence.place(span));
    let up_to_date = |number| news.updates.get(&number).filter(|update| update.contains_base);
    let update = match open.subjects().next() {
        None => news.updates.values().take(CLAUSE_THINGS).find(|update| update.contains_base),
        Some(first) => {
            up_to_date(first).filter(|_| open.subjects().all(|number| up_to_date(number).is_some()))
        }
    };
    if let Some(update) = update {
        return Some(settled(update.span));
    }
    let says_so =
        |report: &&Report| report.role == Role::Done && !report.is_denied() && wants_base(&report.terms);
    if let Some(report) = news
        .evidence
        .touching(&open.terms)
        .find(says_so)
        .filter(|_| open.targets.len() < 2 && !news.updates.is_empty())
    {
        return Some(settled(report.span));
    }
    let has_moved =
        |number| news.updates.get(&number).is_some_and(|update| update.has_new_head && !update.is_new);
    let has_object = found.matched > 0 || found.has_reference || open.subjects().any(has_moved);
    found
        .best
        .filter(|_| found.has_verb && has_object && open.targets.len() < 2)
        .map(|report| settled(report.span))
}

/// Whether a `DONE` names other work of the same sort: `DONE add unit test`, for `DO add regression test`.
fn is_sibling(asked: &Terms, report: &Report) -> bool {
    let done = &report.terms;
    if report.role != Role::Done || done.shared_with(asked) == done.things.len() {
        return false;
    }
    // `DONE loose tiles removed` and `DONE undo, 20 steps` say what became of the object.
    let has_object =
        asked.things[..asked.object].iter().all(|thing| thing.lemmas().any(|lemma| done.names(lemma)));
    let has_verb = asked.verb.is_some_and(|verb| done.verb != Some(verb) && done.names(verb));
    !(has_verb || (has_object && done.verb.is_none())) && asked.shared_with(done) * 2 <= asked.things.len()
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

/// Its debtor's `READY`, for work that is to go into that pull request.
fn in_finished_work(open: &Open, news: News<'_>) -> Option<Settlement> {
    let is_kept = open.terms.deed() == Some(Deed::Keep);
    let can_be_in_it =
        !matches!(open.terms.deed(), Some(Deed::Inspect | Deed::Tell | Deed::Post | Deed::Ship));
    if open.is_disclaimed || !can_be_in_it || (open.targets.is_empty() && !is_kept) {
        return None;
    }
    let update = open.subjects().find_map(|number| news.updates.get(&number))?;
    let is_finished = |number: u64| {
        let is_ready = news.updates.get(&number).is_some_and(|update| update.is_ready);
        // Without a push since, the work cannot be in it.
        is_ready && news.pulls.get(number).is_some_and(|pull| pull.may_have_changed_since(open.sent.index))
    };
    open.subjects().all(is_finished).then(|| Rule::InFinishedWork.probably(news.evidence.place(update.span)))
}

/// A pull request that is reported for the first time, for work that had none.
pub fn new_pull_request(open: &Open, news: News<'_>) -> Option<(Settlement, Likeness)> {
    let evidence = news.evidence;
    let is_making = matches!(open.terms.deed(), None | Some(Deed::Make));
    let may_be_its_work = open.targets.is_empty() && (is_making || open.terms.deed() == Some(Deed::Inspect));
    if !may_be_its_work || !open.is_due || open.is_disclaimed || !evidence.sent.from.may_be(&open.owed_by) {
        return None;
    }
    let (&number, update) = news.updates.iter().take(CLAUSE_THINGS).find(|(_, update)| update.is_new)?;
    let found = evidence.overlap(&open.terms, |report| reports_work(open, report));
    let against = evidence.overlap(&open.terms, |report| denies(open, report));
    let is_unfinished = evidence.about(number).any(|report| report.is_prose && report.role == Role::Pending);
    let closes_issue = shares_issue(open, news);
    let is_denied = against.has_verb || against.matched > found.matched / 2;
    if !closes_issue && (is_unfinished || is_denied || misses_files(open, news)) {
        return None;
    }
    let paraphrased =
        open.paraphrase.as_ref().map(|terms| evidence.overlap(terms, |report| reports_work(open, report)));
    let paraphrased = paraphrased.unwrap_or_default();
    let words = found.matched * 2 + paraphrased.matched;
    let is_task = open.is_main && open.work_number() == Some(number) && !news.pulls.is(number, Status::Draft);
    let likeness = Likeness { is_assigned: closes_issue || (is_making && is_task && words > 0), words };
    let is_alike = (found.has_object && (found.covers(25) || found.matched > 1))
        || paraphrased.covers(50)
        || paraphrased.matched >= 2;
    let is_enough = likeness.is_assigned || (is_making && is_alike && !news.pulls.is_over(number));
    is_enough.then(|| (Rule::NewPullRequest.probably(evidence.place(update.span)), likeness))
}

fn shares_issue(open: &Open, news: News<'_>) -> bool {
    let targets = open.paraphrase.iter().chain([&open.terms]).flat_map(|terms| &terms.targets);
    targets.filter(|target| target.kind == RefKind::Issue).any(|&issue| {
        let names_it = |report: &Report| report.terms.targets.iter().any(|target| target.may_be(issue));
        news.evidence.about(issue.number).any(|report| report.role.is_news() && names_it(report))
    })
}
