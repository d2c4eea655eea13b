//! The latest report of one pull request, and the reports that dispute each other.

use super::conflict::{Conflict, ConflictKind};
use super::party::{Party, Place};
use crate::model::{HeadState, Standing};
use crate::vocabulary::{Ci, Status};
use jiff::Timestamp;
use rustc_hash::FxHashSet;

/// Digits by which two spellings of a commit are known to be one.
const HEAD_DIGITS: usize = 7;

#[derive(Clone, Debug)]
pub struct PullRequest {
    pub number: u64,
    pub head: Option<String>,
    /// Whoever first reported a head, or else the pull request.
    pub author: Party,
    /// The latest statement about it.
    pub place: Place,
    /// Where its head stands today, if git has been asked and has it.
    pub in_git: Option<HeadState>,
    state: Option<Reported>,
    ci: Option<Reported>,
    merge_state: Option<Reported>,
    pub(super) run: Option<String>,
    /// It has had `ci=none`, which a new head does not change.
    pub(super) has_no_checks: bool,
    /// The message that reported its current head.
    pushed: Option<usize>,
    replaced_heads: FxHashSet<String>,
    /// The last message that spoke of it as not merged.
    pub(super) last_live: Option<usize>,
    /// The last message that called its head ready, and the last that said it contains the base.
    pub(super) ready_in: Option<usize>,
    pub(super) synced_in: Option<usize>,
    pub(super) merged_at: Option<Timestamp>,
    dispute: Option<[Reported; 2]>,
}

#[derive(Clone, Debug)]
pub(super) struct Reported {
    pub standing: Standing,
    pub by: Party,
    pub place: Place,
    /// The first message of those that have said the same.
    pub since: usize,
}

/// When something happened: by the message that reports it, and by the clock if that is known.
#[derive(Clone, Copy, Debug)]
pub struct Moment {
    pub message: usize,
    pub at: Option<Timestamp>,
}

impl PullRequest {
    pub(super) fn new(number: u64, place: Place) -> Self {
        Self {
            number,
            head: None,
            author: Party::default(),
            place,
            in_git: None,
            state: None,
            ci: None,
            merge_state: None,
            run: None,
            has_no_checks: false,
            pushed: None,
            replaced_heads: FxHashSet::default(),
            last_live: None,
            ready_in: None,
            synced_in: None,
            merged_at: None,
            dispute: None,
        }
    }

    /// One of which only a head or a check was reported is open.
    pub fn state(&self) -> Status {
        self.reported_state().unwrap_or(Status::Open)
    }

    pub(super) fn reported_state(&self) -> Option<Status> {
        self.state.as_ref()?.status()
    }

    /// Such as `OPEN, head=7c41d09be, ci=green`.
    pub fn summary(&self) -> String {
        let parts = [
            Some(self.state().name().to_owned()),
            self.head.as_ref().map(|head| format!("head={head}")),
            self.ci_name().map(|state| format!("ci={state}")),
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

    /// Such as `green` or `disputed`.
    pub fn ci_name(&self) -> Option<&'static str> {
        Some(if self.is_ci_disputed() { "disputed" } else { self.ci()?.name() })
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

    /// The message that first reported its merge or its close.
    pub(super) fn ended_in(&self) -> Option<usize> {
        self.state.as_ref().filter(|_| self.is_over()).map(|state| state.since)
    }

    /// Whether it was called ready, or reported as clean and up to date.
    pub(super) fn is_said_ready(&self) -> bool {
        self.ready_in.is_some() || (self.synced_in.is_some() && self.merge_state() == Some(Status::Clean))
    }

    /// The message that last reported whether it conflicts with its base.
    pub(super) fn merge_state_reported(&self) -> Option<usize> {
        self.merge_state.as_ref().map(|reported| reported.place.message)
    }

    /// Whether it is known not to have been merged by then. A merge may be reported long after it happened.
    pub(super) fn was_live_at(&self, moment: Moment) -> bool {
        if !self.is_over() {
            return true;
        }
        match self.merged_at.zip(moment.at) {
            Some((merged, at)) => merged > at,
            None => self.state() == Status::Merged && self.last_live >= Some(moment.message),
        }
    }

    pub(super) fn has_replaced(&self, head: &str) -> bool {
        !self.has_head(head) && self.replaced_heads.contains(shortened(head))
    }

    fn has_head(&self, head: &str) -> bool {
        self.head.as_deref().is_some_and(|known| known.starts_with(head) || head.starts_with(known))
    }

    /// Whether it is a new one.
    pub(super) fn set_head(&mut self, head: &str, message: usize) -> bool {
        if self.has_head(head) {
            return false;
        }
        if let Some(old) = self.head.replace(head.to_owned()) {
            self.replaced_heads.insert(shortened(&old).to_owned());
            (self.ci, self.merge_state, self.run, self.dispute) = (None, None, None, None);
        }
        self.pushed = Some(message);
        true
    }

    /// `is_explained` if the message says why it differs from an earlier one.
    pub(super) fn set(&mut self, mut new: Reported, is_explained: bool) {
        let old = self.slot(new.standing).clone();
        let same_kind = |[first, _]: &mut [Reported; 2]| first.is_same_kind(&new);
        if let Some([first, second]) = self.dispute.take_if(same_kind) {
            // A dispute lasts while each side only repeats itself, or others pick one.
            let gives_way =
                [&first, &second].iter().any(|side| side.by.is(&new.by) && side.standing != new.standing);
            let is_moving_on = matches!(new.standing, Standing::Ci(Ci::Running));
            self.dispute = (!is_explained && !gives_way && !is_moving_on).then_some([first, second]);
        } else if let Some(old) = old.as_ref().filter(|old| !is_explained && old.is_disputed_by(&new)) {
            self.dispute = Some([old.clone(), new.clone()]);
        }
        if let Some(same) = old.as_ref().filter(|old| old.standing == new.standing) {
            new.since = same.since;
        }
        // A status that is repeated in passing does not bring a merged pull request back.
        let is_merged = old.as_ref().and_then(Reported::status) == Some(Status::Merged);
        if !is_merged || is_explained {
            let slot = self.slot(new.standing);
            *slot = Some(new);
        }
    }

    /// Forgets `standing` if it is what is known, and gives the first message that reported it.
    pub(super) fn retract(&mut self, standing: Standing) -> Option<usize> {
        let old = self.slot(standing).take_if(|old| old.standing == standing)?;
        self.dispute.take_if(|[first, _]| first.is_same_kind(&old));
        Some(old.since)
    }

    fn slot(&mut self, standing: Standing) -> &mut Option<Reported> {
        match standing {
            Standing::Status(Status::Open | Status::Draft | Status::Closed | Status::Merged) => {
                &mut self.state
            }
            Standing::Status(_) => &mut self.merge_state,
            _ => &mut self.ci,
        }
    }

    pub(super) fn conflict(&self) -> Option<Conflict> {
        let [first, second] = self.dispute.as_ref()?;
        if self.is_over() && first.status() != Some(Status::Merged) {
            return None;
        }
        let head = self.head.as_ref().map_or(String::new(), |head| format!(" at {head}"));
        let message = format!("On #{}{head}, {} and {}.", self.number, first.words(), second.words());
        Some(Conflict::new(ConflictKind::Status, message, [first.place, second.place]))
    }
}

fn shortened(head: &str) -> &str {
    head.get(..HEAD_DIGITS).unwrap_or(head)
}

impl Reported {
    pub fn status(&self) -> Option<Status> {
        if let Standing::Status(status) = self.standing { Some(status) } else { None }
    }

    pub fn is_merge_state(&self) -> bool {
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
