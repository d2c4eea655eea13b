//! The latest report of each pull request, and the reports that dispute each other.

use super::conflict::{Conflict, ConflictKind};
use super::evidence::Evidence;
use super::party::{Party, Place};
use crate::model::{ActKind, Model, Standing, Stated};
use crate::text::Span;
use crate::vocabulary::{Ci, Sense, Status};
use rustc_hash::FxHashSet;
use std::collections::BTreeMap;

#[derive(Debug)]
pub struct PullRequest {
    pub number: u64,
    pub head: Option<String>,
    state: Option<Reported>,
    ci: Option<Reported>,
    merge_state: Option<Reported>,
    run: Option<String>,
    /// It has had `ci=none`, which a new head does not change.
    has_no_checks: bool,
    /// Whoever first reported a head.
    pub(super) author: Party,
    /// The latest statement about it.
    pub place: Place,
    /// The message that reported its current head.
    pushed: Option<usize>,
    dispute: Option<[Reported; 2]>,
}

#[derive(Clone, Debug)]
struct Reported {
    standing: Standing,
    by: Party,
    place: Place,
}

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
}

pub type Updates = BTreeMap<u64, Update>;

#[derive(Default)]
pub struct Pulls {
    all: BTreeMap<u64, PullRequest>,
    /// The last message that reported a merge, after which any branch may conflict with its base.
    last_merge: Option<usize>,
}

impl PullRequest {
    /// One of which only a head or a check was reported is open.
    pub fn state(&self) -> Status {
        self.state.as_ref().and_then(Reported::status).unwrap_or(Status::Open)
    }

    /// Such as `OPEN, head=7c41d09be, ci=green`.
    pub fn summary(&self) -> String {
        let parts = [
            Some(self.state().name().to_owned()),
            self.head.as_ref().map(|head| format!("head={head}")),
            self.ci_pair(),
            self.merge_state().map(|state| state.name().to_owned()),
        ];
        parts.into_iter().flatten().collect::<Vec<_>>().join(", ")
    }

    pub fn is_over(&self) -> bool {
        matches!(self.state(), Status::Merged | Status::Closed)
    }

    /// Of its current head. None if it is unknown or disputed.
    pub fn ci(&self) -> Option<Ci> {
        match self.ci.as_ref()?.standing {
            Standing::Ci(state) if !self.is_ci_disputed() => Some(state),
            _ => None,
        }
    }

    /// Such as `ci=green` or `ci=disputed`.
    pub fn ci_pair(&self) -> Option<String> {
        let state = if self.is_ci_disputed() { "disputed" } else { self.ci()?.name() };
        Some(format!("ci={state}"))
    }

    fn is_ci_disputed(&self) -> bool {
        self.dispute.as_ref().is_some_and(|[first, _]| matches!(first.standing, Standing::Ci(_)))
    }

    pub fn merge_state(&self) -> Option<Status> {
        let is_disputed = self.dispute.as_ref().is_some_and(|[first, _]| first.is_merge_state());
        self.merge_state.as_ref().filter(|_| !is_disputed && !self.is_over())?.status()
    }

    /// Whether a head was first reported after this message, or none ever was.
    pub(super) fn may_have_changed_since(&self, message: usize) -> bool {
        self.pushed.is_none_or(|pushed| pushed > message)
    }

    /// Whether it is a new one.
    fn set_head(&mut self, head: &str, message: usize) -> bool {
        let known = self.head.as_deref();
        if known.is_some_and(|known| known.starts_with(head) || head.starts_with(known)) {
            return false;
        }
        if known.is_some() {
            (self.ci, self.merge_state, self.run, self.dispute) = (None, None, None, None);
        }
        (self.head, self.pushed) = (Some(head.to_owned()), Some(message));
        true
    }

    /// `is_explained` if the message says why it differs from an earlier one.
    fn set(&mut self, new: Reported, is_explained: bool) {
        let slot = match new.standing {
            Standing::Ci(_) => &mut self.ci,
            _ if new.is_merge_state() => &mut self.merge_state,
            _ => &mut self.state,
        };
        let same_kind = |[first, _]: &mut [Reported; 2]| first.is_same_kind(&new);
        if let Some([first, second]) = self.dispute.take_if(same_kind) {
            // A dispute lasts while each side only repeats itself, or others pick one.
            let gives_way =
                [&first, &second].iter().any(|side| side.by.is(&new.by) && side.standing != new.standing);
            let is_moving_on = matches!(new.standing, Standing::Ci(Ci::Running));
            self.dispute = (!is_explained && !gives_way && !is_moving_on).then_some([first, second]);
        } else if let Some(old) = slot.as_ref().filter(|old| !is_explained && old.is_disputed_by(&new)) {
            self.dispute = Some([old.clone(), new.clone()]);
        }
        // A status that is repeated in passing does not bring a merged pull request back.
        let is_merged = slot.as_ref().and_then(Reported::status) == Some(Status::Merged);
        if !is_merged || is_explained {
            *slot = Some(new);
        }
    }
}

impl Reported {
    fn status(&self) -> Option<Status> {
        if let Standing::Status(status) = self.standing { Some(status) } else { None }
    }

    fn is_merge_state(&self) -> bool {
        !matches!(self.status(), None | Some(Status::Open | Status::Draft | Status::Closed | Status::Merged))
    }

    fn is_same_kind(&self, other: &Self) -> bool {
        (self.status().is_some(), self.is_merge_state()) == (other.status().is_some(), other.is_merge_state())
    }

    /// Its own writer's later report is an update, and so is a step forward, such as a merge.
    fn is_disputed_by(&self, later: &Self) -> bool {
        let goes_forward =
            self.status().is_some() && !self.is_merge_state() && self.status() != Some(Status::Merged);
        self.standing.excludes(later.standing) && !self.by.may_be(&later.by) && !goes_forward
    }

    fn words(&self) -> String {
        let what = match self.standing {
            Standing::Ci(state) => state.name(),
            _ => self.status().map_or("", Status::name),
        };
        format!("{} reports it {what}", self.by.or("one message"))
    }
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
        self.get(number).and_then(|found| found.state.as_ref()?.status()) == Some(status)
    }

    pub fn is_over(&self, number: u64) -> bool {
        self.get(number).is_some_and(PullRequest::is_over)
    }

    pub fn add(&mut self, model: &Model<'_>, evidence: &Evidence) -> Updates {
        let mut stated = model.standings();
        // A head voids what was known of the one before it, and not what its own statement says.
        stated.sort_by_key(|found| {
            (found.sentence.start, !matches!(found.standing, Standing::Head(_) | Standing::Run(_)))
        });
        let (mut updates, mut reruns) = (Updates::default(), FxHashSet::default());
        let gives_ci = |found: &&Stated| matches!(found.standing, Standing::Ci(_));
        let with_ci: FxHashSet<_> =
            stated.iter().filter(gives_ci).map(|found| (found.sentence, found.number)).collect();
        for found in &stated {
            let (act, sent) = (model.act_at(found.sentence.start), &evidence.sent);
            let place = sent.place(found.sentence);
            let is_new = !self.all.contains_key(&found.number);
            let update = updates.entry(found.number).or_insert(Update {
                span: found.sentence,
                is_new,
                ..Update::default()
            });
            // A statement says more than the headline that sums it up.
            if act.is_some() && model.act_at(update.span.start).is_none() {
                update.span = found.sentence;
            }
            let pull = self.all.entry(found.number).or_insert_with(|| PullRequest::new(found.number, place));
            pull.place = place;
            let by = act
                .and_then(|act| act.reported_by)
                .map_or(sent.from.clone(), |actor| sent.party(model, actor));
            let has_cue = |sense| evidence.has_cue(sense, found.sentence, Some(found.number));
            let is_corrected =
                has_cue(Sense::Correction) || act.is_some_and(|act| matches!(act.kind, ActKind::Fix { .. }));
            let is_rerun = has_cue(Sense::Rerun) || reruns.contains(&found.number);
            let base_moved = |old: &Option<Reported>| {
                old.as_ref().is_some_and(|old| self.last_merge >= Some(old.place.message))
            };
            let set = |pull: &mut PullRequest, standing| {
                let new = Reported { standing, by: by.clone(), place };
                let is_explained = is_corrected
                    || (is_rerun && new.status().is_none())
                    || (new.is_merge_state() && base_moved(&pull.merge_state));
                pull.set(new, is_explained);
            };
            match found.standing {
                Standing::Head(head) => {
                    update.gives_head = true;
                    if pull.head.is_none() {
                        pull.author = by.clone();
                    }
                    update.has_new_head |= pull.set_head(model.written(head), sent.index);
                }
                Standing::Run(run) => {
                    let run = model.written(run);
                    let was_red = pull.ci() == Some(Ci::Red);
                    if pull.run.replace(run.to_owned()).is_some_and(|old| old != run) && was_red {
                        reruns.insert(found.number);
                    }
                }
                Standing::Ci(state) => {
                    pull.has_no_checks = state == Ci::None;
                    set(pull, Standing::Ci(state));
                }
                Standing::Status(status) => set(pull, Standing::Status(status)),
                Standing::UpToDate => update.contains_base = true,
                Standing::Ready => {
                    (update.is_ready, update.contains_base, update.span) = (true, true, found.sentence);
                    if !with_ci.contains(&(found.sentence, found.number)) {
                        set(pull, Standing::Ci(if pull.has_no_checks { Ci::None } else { Ci::Green }));
                    }
                    [Status::Open, Status::Clean]
                        .into_iter()
                        .for_each(|status| set(pull, Standing::Status(status)));
                }
            }
            if found.standing == Standing::Status(Status::Merged) {
                self.last_merge = Some(sent.index);
            }
        }
        updates
    }

    pub fn conflicts(&self) -> impl Iterator<Item = Conflict> {
        self.all.values().filter_map(|pull| {
            let [first, second] = pull.dispute.as_ref()?;
            let head = pull.head.as_ref().map_or(String::new(), |head| format!(" at {head}"));
            let message = format!("On #{}{head}, {} and {}.", pull.number, first.words(), second.words());
            let is_moot = pull.is_over() && first.status() != Some(Status::Merged);
            (!is_moot).then(|| Conflict::new(ConflictKind::Status, message, [first.place, second.place]))
        })
    }

    pub fn into_list(self) -> Vec<PullRequest> {
        self.all.into_values().collect()
    }
}

impl PullRequest {
    fn new(number: u64, place: Place) -> Self {
        let (head, state, ci, merge_state, run, has_no_checks, author, pushed, dispute) = Default::default();
        Self { number, head, state, ci, merge_state, run, has_no_checks, author, place, pushed, dispute }
    }
}
