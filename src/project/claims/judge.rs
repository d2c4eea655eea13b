//! Gives each claim of a thread its verdict.

use super::graph::short;
use super::lines::{Excuses, Lengths};
use super::outcome::{Outcome, SHORT_HISTORY};
use super::repository::{Object, Repository};
use crate::model::{Claim, ClaimKind, Commit, Missing, Verdict, Verdicts};
use crate::project::git::GitError;
use rustc_hash::FxHashMap;

/// When the messages were written.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Moment {
    /// Branches may have moved since.
    Earlier,
    /// The message is about to be sent, so what it says of a branch must hold now.
    Now,
}

/// What a report is about. Only the latest one of each can be stale.
#[derive(PartialEq, Eq, Hash)]
enum Topic<'c> {
    Request(u64),
    Branch(&'c str),
    Head(&'c str),
}

impl Repository {
    /// `thread` has the claims of each message.
    pub fn check(&mut self, thread: &[Vec<Claim>], moment: Moment) -> Verdicts {
        let claims: Vec<&Claim> = thread.iter().flatten().filter(|claim| claim.needs_git()).collect();
        let mut excuses = Excuses::default();
        if !claims.is_empty() {
            excuses = self.asking(|repository| repository.prepare(&claims, moment));
        }
        if self.failure.is_some() {
            return Verdicts::default();
        }
        let mut latest = FxHashMap::default();
        for (index, message) in thread.iter().enumerate() {
            latest.extend(message.iter().flat_map(topics).map(|topic| (topic, index)));
        }
        let (mut messages, mut lengths) = (Vec::new(), Lengths::default());
        for (index, message) in thread.iter().enumerate() {
            let mut checked = Vec::new();
            for claim in message {
                let outcome = if claim.needs_git() {
                    self.judge(claim, &excuses)
                } else {
                    self.judge_checkout(claim, &mut lengths)
                };
                let is_latest = topics(claim).iter().all(|topic| latest[topic] == index);
                checked
                    .extend(outcome.map(|outcome| self.dated(outcome, claim, moment, is_latest).of(claim)));
            }
            messages.push(checked);
        }
        self.watch_files(lengths.keys());
        let mut commits = claims.iter().filter_map(|claim| claim.commit());
        Verdicts { messages, knows_a_commit: commits.any(|commit| self.node(&commit.id).is_some()) }
    }

    /// Asks git all that the verdicts need.
    fn prepare(&mut self, claims: &[&Claim], moment: Moment) -> Result<Excuses, GitError> {
        let ids: Vec<&str> = claims.iter().filter_map(|claim| Some(claim.commit()?.id.as_str())).collect();
        let mut names: Vec<&str> = claims.iter().filter_map(|claim| claim.branch.as_deref()).collect();
        for claim in claims {
            if let ClaimKind::Contains { base: Some(base), .. } = &claim.kind {
                names.push(base);
            }
        }
        self.look_up(&ids)?;
        self.read_history(&ids, &names)?;
        self.prepare_changes(claims)?;
        if claims.iter().any(|claim| self.needs_landings(claim, moment)) {
            self.read_landings()?;
        }
        self.prepare_lines(claims)
    }

    /// They give the true commit of a false merge, and show that a stale report no longer matters.
    fn needs_landings(&self, claim: &Claim, moment: Moment) -> bool {
        let (Some(number), Some(commit)) = (claim.number, claim.commit()) else { return false };
        match (&claim.kind, self.node(&commit.id)) {
            (ClaimKind::Merged(_), Some(node)) => {
                self.merge_outcome(number, node).verdict == Verdict::Contradicted
            }
            (ClaimKind::Merged(_), None) => true,
            (_, node) => node.is_some() && moment == Moment::Earlier,
        }
    }

    /// None if it turns out to be no claim.
    fn judge(&self, claim: &Claim, excuses: &Excuses) -> Option<Outcome> {
        let head = claim.head.as_ref().and_then(|head| self.node(&head.id));
        let own = claim.commit().and_then(|commit| self.node(&commit.id));
        Some(match (&claim.kind, own, head) {
            (ClaimKind::Exists(_), Some(node), _) => self.judge_existence(node),
            (ClaimKind::Head { commit, .. }, Some(node), _) => self.judge_head(claim, commit, node),
            (ClaimKind::Merged(commit), Some(node), _) => self.judge_merge(claim, commit, node),
            (ClaimKind::Contains { commit, base }, Some(node), Some(head)) => {
                self.judge_contains(head, commit, node, base.as_deref())
            }
            (ClaimKind::Contains { .. }, Some(_), None) if claim.head.is_none() => {
                Outcome::unknown("the message gives no head for it")
            }
            (&ClaimKind::Behind(count), _, Some(head)) => self.judge_behind(claim, head, count),
            (ClaimKind::FreeWorktree, ..) => self.judge_worktree(claim, head),
            (ClaimKind::Files(_) | ClaimKind::Diffstat { .. }, _, Some(head)) => {
                self.judge_change(claim, head)
            }
            (ClaimKind::Lines { file, .. }, _, Some(node)) if !self.may_be_file(file, node) => return None,
            (ClaimKind::Lines { file, first, last }, _, Some(node)) => {
                self.judge_lines(file, (*first, *last), node, excuses)
            }
            _ => match claim.commit().filter(|_| own.is_none()) {
                Some(commit) if !commit.is_doubtful => self.judge_missing(claim, commit),
                Some(_) => return None,
                None => {
                    let head = claim.head.as_ref().filter(|head| !head.is_doubtful)?;
                    Outcome::unknown(format!("git cannot tell without {}", short(&head.id)))
                }
            },
        })
    }

    fn judge_missing(&self, claim: &Claim, commit: &Commit) -> Outcome {
        let id = short(&commit.id);
        match self.objects.get(&commit.id) {
            Some(Object::Missing) => {}
            Some(Object::Commit(_)) => return Outcome::unknown(SHORT_HISTORY),
            Some(Object::Unclear) | None => return Outcome::unknown(format!("{id} names no single commit")),
        }
        let mut outcome = Outcome::unknown(format!("this clone has no commit {id}"));
        if let Some((hint, meant)) = self.true_commit(claim, commit) {
            outcome = Outcome::unknown(format!("{}; {hint} {meant}", outcome.evidence))
                .corrected(commit.span, meant);
        }
        let is_own_head = matches!(claim.kind, ClaimKind::Head { is_own: true, .. });
        Outcome { missing: Some(Missing::Commit { span: commit.span, is_own_head }), ..outcome }
    }

    /// The commit that was likely meant by a missing one, and the words that lead up to it.
    fn true_commit(&self, claim: &Claim, commit: &Commit) -> Option<(String, &str)> {
        if let Some(meant) = self.commit_meant(&commit.id) {
            return Some(("it is one typo from".to_owned(), meant));
        }
        match claim.kind {
            ClaimKind::Merged(_) => {
                let landing = self.landing(claim.number?)?;
                Some((format!("#{} landed as", landing.number), short(&landing.commit)))
            }
            ClaimKind::Head { .. } => {
                let &(branch, _) = self.named_tips(claim).first()?;
                Some((format!("{} is at", self.label(branch)), short(&branch.tip)))
            }
            _ => None,
        }
    }

    /// What a stale claim comes to: false if it is being sent, and nothing once it is overtaken.
    fn dated(&self, outcome: Outcome, claim: &Claim, moment: Moment, is_latest: bool) -> Outcome {
        if outcome.verdict != Verdict::Stale {
            return outcome;
        }
        // A head contains a commit for good, wherever the base goes.
        let still_holds = matches!(claim.kind, ClaimKind::Contains { .. });
        let has_landed = claim.number.is_some_and(|number| self.landing(number).is_some());
        let verdict = match moment {
            Moment::Now if !still_holds => Verdict::Contradicted,
            _ if is_latest && !has_landed => Verdict::Stale,
            _ if still_holds => Verdict::Confirmed,
            _ => Verdict::Unknown,
        };
        // An overtaken report has nothing to mend.
        let remedy = outcome.remedy.filter(|_| matches!(verdict, Verdict::Contradicted | Verdict::Stale));
        Outcome { verdict, remedy, ..outcome }
    }
}

fn topics(claim: &Claim) -> Vec<Topic<'_>> {
    if matches!(claim.kind, ClaimKind::Exists(_) | ClaimKind::Lines { .. }) {
        return Vec::new();
    }
    let mut topics = Vec::from_iter(claim.number.map(Topic::Request));
    topics.extend(claim.branch.as_deref().map(Topic::Branch));
    topics.extend(claim.head.as_ref().map(|head| Topic::Head(&head.id)));
    topics
}
