//! Whether a message shows that a request or a commitment has been carried out.

use super::awaited::News;
use super::evidence::{Overlap, Report, Role, Settlement};
use super::item::{Debt, Open};
use super::terms::{Key, Terms, is_same};
use crate::model::RefKind;
use crate::vocabulary::{Ci, Cue, Deed, Status};

/// The keys of the words that the rules below know.
pub struct Words {
    pub base: Vec<Key>,
    pub close: Key,
    pub merge: [Key; 2],
    pub push: Key,
    pub undraft: Key,
    pub rerun: [Key; 3],
}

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

pub fn outcome(open: &mut Open, news: News<'_>, words: &Words) -> Outcome {
    // Of anyone but whoever owes it, only news of its pull requests and reports of the debtor's work count.
    let is_reported = || open.targets.iter().any(|number| news.updates.contains_key(number));
    if !news.evidence.may_speak_for(&open.owed_by) && !is_reported() {
        return Outcome::Open;
    }
    if let Some(settled) = by_status(open, news, words).or_else(|| by_name(open, news)) {
        return Outcome::Settled(settled);
    }
    let is_due =
        !open.awaited.as_ref().is_some_and(|awaited| !awaited.merges().is_empty() && awaited.is_unmet(news));
    if !is_due {
        return Outcome::Open;
    }
    if !news.evidence.sent.from.may_be(&open.owed_by) {
        return by_merge(open, news).map_or(Outcome::Open, Outcome::Settled);
    }
    let found = news.evidence.overlap(&open.terms, |report| reports_work(open, report));
    let against = news.evidence.overlap(&open.terms, |report| denies(open, report));
    open.is_disclaimed |= against.is_strong();
    if outweighs(&against, &found) {
        return Outcome::Open;
    }
    let settled = match wants_base(open, words) {
        true => by_base(open, news),
        false if found.best.is_some_and(|best| is_sibling(&open.terms, best)) => by_rerun(open, news, words),
        false => by_words(open, news, &found)
            .or_else(|| by_push(open, news, words, &found))
            .or_else(|| by_rerun(open, news, words)),
    };
    match settled.or_else(|| by_merge(open, news)) {
        Some(settled) => Outcome::Settled(settled),
        None if against.matched > found.matched / 2 => Outcome::Open,
        None => by_opening(open, news, &found).unwrap_or(Outcome::Open),
    }
}

/// `DO close #5` is settled by `#5 CLOSED`, whoever says it.
fn by_status(open: &Open, news: News<'_>, words: &Words) -> Option<Settlement> {
    let status = match open.terms.verb?.0 {
        verb if verb == words.close => Status::Closed,
        verb if words.merge.contains(&verb) && !wants_base(open, words) => Status::Merged,
        _ if leaves_draft(open, words) => Status::Open,
        _ => return None,
    };
    let update = open.targets.iter().find_map(|number| news.updates.get(number))?;
    let is_reached = open.targets.iter().all(|&number| news.pulls.is_reported(number, status));
    is_reached.then(|| Settlement::certain(news.evidence.place(update.span)))
}

/// `DO undraft #5`, `DO take #5 out of draft`.
fn leaves_draft(open: &Open, words: &Words) -> bool {
    open.terms.things.len() < 2
        && (open.terms.verb.is_some_and(|(verb, _)| verb == words.undraft)
            || open.written.contains("out of draft"))
}

/// A `DONE` or `CHK` that repeats it. One that leaves out some of its pull requests settles only the others.
fn by_name(open: &mut Open, news: News<'_>) -> Option<Settlement> {
    let terms = Some(&open.terms).filter(|terms| news.evidence.may_touch(terms))?;
    let repeats = |report: &&Report| {
        let has_verb = terms.verb.is_none_or(|(verb, _)| report.terms.keys().any(|key| key == verb));
        let is_explicit = match report.role {
            Role::Done => has_verb,
            Role::Check => terms.deed() == Some(Deed::Inspect) && !terms.things.is_empty(),
            _ => false,
        };
        is_explicit
            && (terms.verb.is_some() || !terms.things.is_empty())
            && reports_work(open, report)
            && terms.shared_with(&report.terms) == terms.things.len()
    };
    let reports: Vec<&Report> = news.evidence.touching(terms).filter(repeats).collect();
    let by = news.evidence.place(reports.first()?.span);
    let is_named =
        |number: &u64| reports.iter().any(|report| report.terms.pull_requests().any(|own| own == *number));
    let is_only_one = open.targets.len() == 1;
    let has_all = open.targets.iter().all(is_named);
    if has_all || is_only_one {
        return Some(Settlement { by, is_certain: has_all });
    }
    open.targets.retain(|number| !is_named(number));
    None
}

/// Whether the report is from whoever owes the item, and is of the same kind of work on the same pull request.
fn reports_work(open: &Open, report: &Report) -> bool {
    let wanted = open.terms.deed().unwrap_or(Deed::Make);
    let fits_verb = match (report.role, report.terms.deed()) {
        (Role::Done, Some(done)) => {
            done == wanted || open.terms.verb.is_none() || (done, wanted) == (Deed::Remove, Deed::Make)
        }
        _ => true,
    };
    let fits_manner = match wanted {
        Deed::Keep => true,
        Deed::Tell => !report.is_negative,
        Deed::Inspect => report.role == Role::Check || !report.is_negative,
        _ => !(report.is_negative || report.is_unchanged || (report.is_failure && report.role != Role::Done)),
    };
    let is_elsewhere = !open.targets.is_empty()
        && report.terms.pull_requests().next().is_some()
        && !report.terms.pull_requests().any(|number| open.targets.contains(&number));
    report.role.is_news() && report.doer.may_be(&open.owed_by) && fits_verb && fits_manner && !is_elsewhere
}

/// Whether the report speaks of its subject as not done.
fn denies(open: &Open, report: &Report) -> bool {
    let is_bad = report.is_negative || report.is_unchanged || report.is_failure;
    report.role == Role::Pending || (report.role.is_news() && is_bad && !reports_work(open, report))
}

fn outweighs(against: &Overlap<'_>, found: &Overlap<'_>) -> bool {
    let is_statement = |overlap: &Overlap<'_>| overlap.best.is_some_and(|best| !best.is_prose);
    let weight =
        |overlap: &Overlap<'_>| (overlap.matched + usize::from(overlap.has_verb), is_statement(overlap));
    (against.matched >= 2 && against.covers(40))
        || (against.covers(30) && weight(against) >= weight(found))
        || (against.has_verb && (against.total == 0 || !found.has_verb))
}

/// `DO merge base into #5`, `DO rebase`, `DO update #5 from main`.
fn wants_base(open: &Open, words: &Words) -> bool {
    let is_base = |thing: &Vec<Key>| thing.iter().any(|key| words.base.contains(key));
    let is_sync = open.terms.things.iter().any(is_base) && open.terms.things.len() <= 3;
    match open.terms.deed() {
        Some(Deed::Rebase) => true,
        Some(Deed::Inspect | Deed::Tell | Deed::Post | Deed::Keep | Deed::Remove) => false,
        Some(Deed::Ship) => is_sync && open.terms.verb.is_some_and(|(verb, _)| words.merge.contains(&verb)),
        _ => is_sync,
    }
}

fn by_base(open: &Open, news: News<'_>) -> Option<Settlement> {
    let evidence = news.evidence;
    let contains_base = |number: &u64| news.updates.get(number).filter(|update| update.contains_base);
    let has_moved =
        |number: &u64| news.updates.get(number).filter(|update| update.has_new_head && !update.is_new);
    let numbers: Vec<u64> = subjects(open).collect();
    let update = match numbers.is_empty() {
        true => news.updates.values().take(8).find(|update| update.contains_base),
        false => numbers.iter().map(contains_base).collect::<Option<Vec<_>>>().map(|all| all[0]),
    };
    let said = || {
        let found = evidence.overlap(&open.terms, |report| reports_work(open, report));
        let is_said = found.has_verb
            && open.targets.len() < 2
            && (found.matched > 0
                || found.has_reference
                || numbers.iter().any(|number| has_moved(number).is_some()));
        found.best.filter(|_| is_said).map(|report| report.span)
    };
    update.map(|update| update.span).or_else(said).map(|span| Settlement::likely(evidence.place(span)))
}

/// The pull requests that it names as its object, or else the one that its message is about.
fn subjects(open: &Open) -> impl Iterator<Item = u64> {
    open.targets.iter().copied().chain(open.topic.filter(|_| open.targets.is_empty()))
}

/// One shared word is enough only if it is the object, and something else also points to the work.
fn by_words(open: &Open, news: News<'_>, found: &Overlap<'_>) -> Option<Settlement> {
    let (evidence, wanted) = (news.evidence, open.terms.deed().unwrap_or(Deed::Make));
    let is_pushed =
        subjects(open).any(|number| news.updates.get(&number).is_some_and(|update| update.has_new_head));
    let is_checked = || {
        evidence
            .reports
            .iter()
            .take(64)
            .any(|report| report.role == Role::Check && reports_work(open, report))
    };
    let is_addressed = evidence.recipient.is_some_and(|key| open.terms.keys().any(|own| own == key));
    let is_clear = (found.is_strong() && (found.has_object || found.covers(60)))
        || found.matched >= if is_pushed { 2 } else { 3 };
    let is_hinted = found.has_object && found.covers(30);
    // `DONE fix importer` does not settle `DO document importer`, nor `DONE add docs` `DO add tests`.
    let is_other_work = found
        .best
        .is_some_and(|best| best.role == Role::Done && best.terms.verb.is_some() && !found.has_verb);
    let is_done = match wanted {
        _ if open.targets.len() > 1 => false,
        Deed::Make => {
            (is_clear && (!is_other_work || found.matched > 1))
                || (is_hinted
                    && !is_other_work
                    && (is_pushed
                        || found.has_verb
                        || found.best.is_some_and(|best| best.role == Role::Done)))
        }
        Deed::Keep => is_clear || (found.has_object && found.best.is_some_and(|best| best.is_unchanged)),
        Deed::Tell if is_addressed => found.total == 1 || found.matched > 0,
        Deed::Tell
            if open.kind == Debt::Commitment && evidence.sent.to.is(&open.sent.to) && found.matched > 0 =>
        {
            true
        }
        Deed::Tell if found.total == 0 => {
            evidence.sent.to.is(&open.sent.to)
                && subjects(open).any(|number| news.updates.contains_key(&number))
        }
        Deed::Inspect if found.has_verb && found.has_reference => true,
        Deed::Inspect if found.has_verb || is_checked() => {
            found.matched >= 2
                || found.covers(50)
                || is_hinted && found.has_reference
                || (found.total == 0 && found.has_reference)
        }
        _ if found.has_verb => is_clear || is_hinted || (found.total == 0 && found.has_reference),
        _ => found.matched >= 2 && found.covers(60),
    };
    let span = found.best.map_or(evidence.first_line, |report| report.span);
    is_done.then(|| Settlement::likely(evidence.place(span)))
}

/// Whether a `DONE` names other work of the same sort: `DONE add unit test`, for `DO add regression test`.
fn is_sibling(asked: &Terms, report: &Report) -> bool {
    let (done, shared) = (&report.terms, asked.shared_with(&report.terms));
    report.role == Role::Done
        && done.shared_with(asked) < done.things.len()
        && shared * 2 <= asked.things.len()
}

/// A fresh report of the checks, after a request to run them again.
fn by_rerun(open: &Open, news: News<'_>, words: &Words) -> Option<Settlement> {
    open.terms.verb.filter(|(verb, _)| words.rerun.contains(verb))?;
    let number = subjects(open).next().filter(|_| open.targets.len() < 2)?;
    let update = news.updates.get(&number)?;
    let has_run =
        news.evidence.has(Cue::Rerun) || (open.was_red && news.pulls.get(number)?.ci() == Some(Ci::Green));
    has_run.then(|| Settlement::likely(news.evidence.place(update.span)))
}

/// A new head that is not red, after a promise to push one.
fn by_push(open: &Open, news: News<'_>, words: &Words, found: &Overlap<'_>) -> Option<Settlement> {
    let number = subjects(open).next().filter(|_| open.targets.len() < 2)?;
    let update = news.updates.get(&number).filter(|update| update.has_new_head)?;
    let is_push = open.terms.keys().any(|key| key == words.push) && open.kind == Debt::Commitment;
    let is_red = news.pulls.get(number)?.ci() == Some(Ci::Red);
    ((is_push || (found.has_verb && (found.matched > 0 || found.total == 0))) && !is_red)
        .then(|| Settlement::likely(news.evidence.place(update.span)))
}

/// `READY` or `MERGED`, for work that goes into that pull request.
fn by_merge(open: &Open, news: News<'_>) -> Option<Settlement> {
    let update = open.targets.iter().find_map(|number| news.updates.get(number))?;
    let from_debtor = news.evidence.sent.from.may_be(&open.owed_by);
    let is_finished = |&number: &u64| {
        let is_ready = from_debtor && news.updates.get(&number).is_some_and(|update| update.is_ready);
        // Without a push since, the work cannot be in it.
        let has_changed =
            news.pulls.get(number).is_some_and(|pull| pull.may_have_changed_since(open.sent.index));
        has_changed && (is_ready || news.pulls.is(number, Status::Merged))
    };
    let goes_into_it = matches!(
        open.terms.deed(),
        None | Some(Deed::Make | Deed::Rebase | Deed::Ship | Deed::Keep | Deed::Remove)
    );
    (goes_into_it && !open.is_disclaimed && open.targets.iter().all(is_finished))
        .then(|| Settlement::likely(news.evidence.place(update.span)))
}

/// A pull request that is reported for the first time, for work that had none.
fn by_opening(open: &Open, news: News<'_>, found: &Overlap<'_>) -> Option<Outcome> {
    let is_making = matches!(open.terms.deed(), None | Some(Deed::Make));
    let is_new_work = open.targets.is_empty() && (is_making || open.terms.deed() == Some(Deed::Inspect));
    let (&number, update) = news.updates.iter().take(8).find(|(_, update)| update.is_new && is_new_work)?;
    let overlap = |terms: &Terms| news.evidence.overlap(terms, |report| reports_work(open, report));
    let is_issue = |&(kind, number): &(RefKind, u64)| {
        kind == RefKind::Issue
            && news.evidence.about(number).any(|report| {
                report.role.is_news() && report.terms.refs.iter().any(|&own| is_same(own, (kind, number)))
            })
    };
    let paraphrased = open.paraphrase.as_ref().map_or(0, |terms| overlap(terms).matched);
    let issues = open
        .paraphrase
        .iter()
        .chain([&open.terms])
        .flat_map(|terms| &terms.refs)
        .filter(|own| is_issue(own))
        .count();
    let likeness = Likeness { shares_issue: issues > 0, words: found.matched * 2 + paraphrased };
    let is_alike = (found.has_object && (found.covers(25) || found.matched > 1))
        || open.paraphrase.as_ref().is_some_and(|terms| overlap(terms).covers(50) || paraphrased >= 2);
    let is_enough = issues > 0 || (is_making && is_alike && !news.pulls.is_over(number));
    let is_unfinished =
        news.evidence.about(number).any(|report| report.is_prose && report.role == Role::Pending);
    (is_enough && !is_unfinished)
        .then(|| Outcome::Opened(Settlement::likely(news.evidence.place(update.span)), likeness))
}
