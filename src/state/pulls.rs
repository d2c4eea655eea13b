//! Folds what each message says of pull requests into what is known of them.

use super::authors::{Authors, PullRef};
use super::clock::stated_time;
use super::conflict::Conflict;
use super::evidence::Evidence;
use super::party::Party;
use super::pull::{Moment, PullRequest, Reported};
use super::report::{Report, Role};
use crate::limits::CLAUSES_PER_NAME;
use crate::model::{Act, ActKind, AtomKind, Clause, Correction, Force, Model, Slot, Standing, Stated, Word};
use crate::text::Span;
use crate::vocabulary::{Ci, Sense, Senses, Status};
use rustc_hash::FxHashSet;
use std::collections::BTreeMap;

/// Bytes after a merge in which its time stands, past the number and the commit.
const TIME_REACH: usize = 100;

/// What one message says of a pull request.
#[derive(Clone, Copy, Debug, Default)]
pub struct Update {
    pub span: Span,
    /// Nothing was reported of it before.
    pub is_new: bool,
    pub gives_head: bool,
    pub has_new_head: bool,
    pub is_ready: bool,
    pub contains_base: bool,
    /// It is merged, and was not known to be.
    pub has_landed: bool,
    /// The message that first reported what this one takes back.
    pub retracts_since: Option<usize>,
}

pub type Updates = BTreeMap<u64, Update>;

#[derive(Clone, Default)]
pub struct Pulls {
    all: BTreeMap<u64, PullRequest>,
    pub authors: Authors,
    /// The last message that reported a merge, after which any branch may conflict with its base.
    last_merge: Option<usize>,
}

/// What is gathered while one message is read.
#[derive(Default)]
struct Reading {
    updates: Updates,
    /// Pull requests whose checks have run again.
    reruns: FxHashSet<u64>,
    /// Those whose latest head in this message is one that has been replaced.
    outdated: FxHashSet<u64>,
    /// The statements that give a pull request's checks themselves.
    with_ci: FxHashSet<(Span, u64)>,
}

impl Pulls {
    pub fn get(&self, number: u64) -> Option<&PullRequest> {
        self.all.get(&number)
    }

    pub fn is(&self, number: u64, status: Status) -> bool {
        self.get(number).is_some_and(|found| found.state() == status)
    }

    /// As [`Pulls::is`], but a pull request of which no state was reported is not taken to be open.
    pub fn is_reported(&self, number: u64, status: Status) -> bool {
        self.get(number).and_then(PullRequest::reported_state) == Some(status)
    }

    pub fn is_over(&self, number: u64) -> bool {
        self.get(number).is_some_and(PullRequest::is_over)
    }

    pub fn resolve(&self, pull: PullRef) -> Option<u64> {
        self.authors.resolve(pull)
    }

    /// By its number, once it has been opened.
    pub fn bound(&self, pull: PullRef) -> PullRef {
        self.resolve(pull).map_or(pull, PullRef::Number)
    }

    /// Whether nothing shows that it may have been merged by then.
    pub fn was_live_at(&self, pull: PullRef, moment: Moment) -> bool {
        self.resolve(pull).and_then(|number| self.get(number)).is_none_or(|pull| pull.was_live_at(moment))
    }

    pub fn add(&mut self, model: &Model<'_>, evidence: &Evidence) -> Updates {
        let mut stated = without_false(model.standings(), evidence);
        // A head voids what was known of the one before it, and not what its own statement says. Prose is one statement.
        let is_prose = model.clauses().all(|clause| clause.is_prose);
        stated.sort_by_key(|found| {
            let statement = if is_prose { 0 } else { found.sentence.start };
            (statement, !matches!(found.standing, Standing::Head(_) | Standing::Run(_)))
        });
        let mut reading = Reading::default();
        let gives_ci = |found: &&Stated| matches!(found.standing, Standing::Ci(_));
        reading.with_ci =
            stated.iter().filter(gives_ci).map(|found| (found.sentence, found.number)).collect();
        for act in &model.acts {
            self.retract(model, act, &mut reading.updates);
        }
        // The headline sums up the statements, so it is as outdated as they are.
        for found in &stated {
            self.note_head(model, evidence, found, &mut reading);
        }
        for found in &stated {
            self.note_head(model, evidence, found, &mut reading);
            let is_final = matches!(found.standing, Standing::Status(Status::Merged | Status::Closed));
            if is_final || !reading.outdated.contains(&found.number) {
                self.apply(model, evidence, found, &mut reading);
            }
        }
        for (&number, update) in &reading.updates {
            self.note_outcome(number, update, evidence);
        }
        reading.updates
    }

    fn note_head(&self, model: &Model<'_>, evidence: &Evidence, found: &Stated, reading: &mut Reading) {
        let Standing::Head(head) = found.standing else { return };
        let is_replaced = self.get(found.number).is_some_and(|pull| pull.has_replaced(model.written(head)));
        if is_replaced && !is_corrected(model, evidence, found) {
            reading.outdated.insert(found.number);
        } else {
            reading.outdated.remove(&found.number);
        }
    }

    fn apply(&mut self, model: &Model<'_>, evidence: &Evidence, found: &Stated, reading: &mut Reading) {
        let (act, sent, number) = (model.act_at(found.sentence.start), &evidence.sent, found.number);
        let (place, is_new) = (sent.place(found.sentence), !self.all.contains_key(&number));
        let first = Update { span: found.sentence, is_new, ..Update::default() };
        let update = reading.updates.entry(number).or_insert(first);
        // A statement says more than the headline that sums it up.
        if act.is_some() && model.act_at(update.span.start).is_none() {
            update.span = found.sentence;
        }
        let by = act.and_then(|act| act.reported_by).map_or(sent.from.clone(), |who| sent.party(model, who));
        let pull = self.all.entry(number).or_insert_with(|| PullRequest::new(number, place));
        pull.place = place;
        let standings = match found.standing {
            Standing::Head(head) => {
                if pull.head.is_none() {
                    pull.author = by.clone();
                }
                update.gives_head = true;
                update.has_new_head |= pull.set_head(model.written(head), sent.index);
                Vec::new()
            }
            Standing::Run(run) => {
                let (run, was_red) = (model.written(run), pull.ci() == Some(Ci::Red));
                if pull.run.replace(run.to_owned()).is_some_and(|old| old != run) && was_red {
                    reading.reruns.insert(number);
                }
                Vec::new()
            }
            Standing::UpToDate => {
                update.contains_base = true;
                Vec::new()
            }
            Standing::Ready => {
                (update.is_ready, update.contains_base, update.span) = (true, true, found.sentence);
                let ci = Standing::Ci(if pull.has_no_checks { Ci::None } else { Ci::Green });
                let implied_ci = (!reading.with_ci.contains(&(found.sentence, number))).then_some(ci);
                implied_ci.into_iter().chain([Status::Open, Status::Clean].map(Standing::Status)).collect()
            }
            Standing::Ci(state) => {
                pull.has_no_checks = state == Ci::None;
                vec![found.standing]
            }
            Standing::Status(Status::Merged) => {
                update.has_landed |= pull.state() != Status::Merged;
                let after = Span::new(found.span.start, found.sentence.end.min(found.span.end + TIME_REACH));
                pull.merged_at = stated_time(model, after, sent.at).or(pull.merged_at);
                self.last_merge = Some(sent.index);
                vec![found.standing]
            }
            Standing::Status(_) => vec![found.standing],
        };
        let is_corrected = is_corrected(model, evidence, found);
        let is_rerun =
            reading.reruns.contains(&number) || evidence.has_cue(Sense::Rerun, found.sentence, Some(number));
        for standing in standings {
            let new = Reported { standing, by: by.clone(), place, since: sent.index };
            let base_moved = pull.merge_state_reported().is_some_and(|old| self.last_merge >= Some(old));
            let has_cause =
                if new.status().is_none() { is_rerun } else { new.is_merge_state() && base_moved };
            pull.set(new, is_corrected || has_cause);
        }
    }

    /// Whoever opens a pull request or pushes to it works on it.
    fn note_outcome(&mut self, number: u64, update: &Update, evidence: &Evidence) {
        let (Some(pull), sent) = (self.all.get_mut(&number), &evidence.sent) else { return };
        if pull.is_over() {
            return self.authors.end(number);
        }
        if update.retracts_since.is_some() {
            self.authors.resume(number);
        }
        (pull.last_live, pull.merged_at) = (Some(sent.index), None);
        if update.has_new_head || update.retracts_since.is_some() {
            (pull.ready_in, pull.synced_in) = (None, None);
        }
        let calls_it_ready =
            |report: &Report| report.role == Role::Fact && report.has(Sense::Ready) && !report.is_denied();
        let mut in_prose = evidence
            .about(number)
            .filter(|report| report.is_prose)
            .flat_map(|report| evidence.within(report.span).take(CLAUSES_PER_NAME));
        if update.is_ready || in_prose.any(calls_it_ready) {
            pull.ready_in = Some(sent.index);
        }
        if update.contains_base {
            pull.synced_in = Some(sent.index);
        }
        if update.is_new && pull.head.is_none() {
            pull.author = sent.from.clone();
        }
        if update.is_new || update.has_new_head {
            self.authors.add(&sent.from, number);
        }
    }

    /// Forgets what the old side of a `FIX` says, unless the new side only mends one of its values.
    fn retract(&mut self, model: &Model<'_>, act: &Act, updates: &mut Updates) {
        let ActKind::Fix { old, new: Slot::Filled(new), .. } = act.kind else { return };
        let overturns =
            matches!(new, Correction::Withdrawn(_)) || model.clauses_of(act).iter().any(overturns);
        if !overturns || act.condition.is_some() {
            return;
        }
        for found in model.of_side(old).standings() {
            let standing = match found.standing {
                Standing::Ready => Standing::Status(Status::Clean),
                standing => standing,
            };
            if let Some(since) = self.all.get_mut(&found.number).and_then(|pull| pull.retract(standing)) {
                let update =
                    updates.entry(found.number).or_insert(Update { span: act.span, ..Update::default() });
                update.retracts_since = Some(since);
            }
        }
    }

    /// Gives those of `numbers` that are the work of `from` to `to`.
    pub fn hand_over(&mut self, numbers: &[u64], from: &Party, to: &Party) {
        for number in numbers {
            if let Some(pull) =
                self.all.get_mut(number).filter(|pull| pull.author.is(from) && !pull.is_over())
            {
                pull.author = to.clone();
                self.authors.add(to, *number);
            }
        }
    }

    pub fn conflicts(&self) -> impl Iterator<Item = Conflict> {
        self.all.values().filter_map(PullRequest::conflict)
    }

    pub fn into_list(self) -> Vec<PullRequest> {
        self.all.into_values().collect()
    }
}

/// Leaves out what git contradicts, also where the headline repeats it.
fn without_false(mut stated: Vec<Stated>, evidence: &Evidence) -> Vec<Stated> {
    let is_false = |found: &&Stated| match found.standing {
        Standing::Status(Status::Merged) | Standing::Ready => evidence.has_false_claim(found.sentence),
        Standing::UpToDate => evidence.has_false_claim(found.span),
        Standing::Status(_) | Standing::Ci(_) | Standing::Head(_) | Standing::Run(_) => false,
    };
    let contradicted: FxHashSet<(u64, Standing)> =
        stated.iter().filter(is_false).map(|found| (found.number, found.standing)).collect();
    stated.retain(|found| !contradicted.contains(&(found.number, found.standing)));
    stated
}

fn is_corrected(model: &Model<'_>, evidence: &Evidence, found: &Stated) -> bool {
    let act = model.act_at(found.sentence.start);
    act.is_some_and(|act| matches!(act.kind, ActKind::Fix { .. }))
        || evidence.has_cue(Sense::Correction, found.sentence, Some(found.number))
}

/// Whether the new side of a `FIX` gives another state or another pull request, or doubts the old one.
fn overturns(clause: &Clause) -> bool {
    const SETBACKS: Senses = Senses::of(&[Sense::Failure, Sense::Unchanged]);
    if matches!(clause.force, Force::Replaced | Force::Withdrawn) {
        return false;
    }
    let gives_state = |word: &Word| word.atom.is_fact() || word.entry.side.is_some();
    let names_pull = |word: &Word| matches!(word.atom.kind, AtomKind::Ref(_));
    !clause.states_fact()
        || clause.cues.has_any(SETBACKS)
        || clause.words.iter().any(|word| gives_state(word) || names_pull(word))
}
