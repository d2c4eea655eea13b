//! One clause, as it bears on what is owed.

use super::figures::{Figure, figures};
use super::party::{Party, Sent};
use super::paths::{Mention, paths};
use crate::model::{Act, Clause, Force, Mode, Model, Terms, Words};
use crate::text::Span;
use crate::vocabulary::Sense;

/// How a clause bears on what is owed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    Done,
    Check,
    /// Says how things are.
    Fact,
    Edit,
    /// A go-ahead or a decision.
    Consent,
    Request,
    /// A prohibition, a warning and the like, which can answer a question but report no work.
    Direction,
    /// Speaks of what is still to be done, or is not known to be so.
    Pending,
    Withdrawal,
    /// What a `FIX` gives a new value.
    Replacement,
}

#[derive(Debug)]
pub struct Report {
    /// Of the statement or line that holds it.
    pub span: Span,
    pub role: Role,
    pub doer: Party,
    pub terms: Terms,
    /// It is a sentence, and no statement.
    pub is_prose: bool,
    /// It tells of only a part of some work.
    pub is_partial: bool,
    pub paths: Vec<Mention>,
    pub figures: Vec<Figure>,
}

impl Role {
    fn of(clause: &Clause) -> Self {
        let is_asserted = clause.mode == Mode::Asserted;
        match clause.force {
            Force::Claim | Force::Request
                if clause.is_prose && clause.has(Sense::Withdrawal) && !clause.is_denied() =>
            {
                Self::Withdrawal
            }
            Force::Claim if is_asserted => Self::Fact,
            Force::Done if is_asserted => Self::Done,
            Force::Check if is_asserted => Self::Check,
            Force::Edit if is_asserted => Self::Edit,
            Force::Permission | Force::Decision if is_asserted => Self::Consent,
            Force::Withdrawn if clause.mode != Mode::Conditional => Self::Withdrawal,
            Force::Replaced if clause.mode != Mode::Conditional => Self::Replacement,
            Force::Request => Self::Request,
            Force::Claim
            | Force::Done
            | Force::Check
            | Force::Edit
            | Force::Commitment
            | Force::Question
            | Force::Condition => Self::Pending,
            Force::Permission
            | Force::Decision
            | Force::Withdrawn
            | Force::Replaced
            | Force::Warning
            | Force::Reason
            | Force::Ownership
            | Force::Arrangement
            | Force::Acceptance
            | Force::Prohibition
            | Force::Reply
            | Force::Abstention
            | Force::Timing => Self::Direction,
        }
    }

    /// Whether it tells of something that has happened.
    pub fn is_news(self) -> bool {
        matches!(self, Self::Done | Self::Check | Self::Fact | Self::Edit)
    }
}

impl Report {
    pub fn has(&self, sense: Sense) -> bool {
        self.terms.cues.has(sense)
    }

    pub fn is_denied(&self) -> bool {
        self.terms.is_denied
    }

    /// Whether it says that something is not so, fails, or is as before.
    pub fn is_adverse(&self) -> bool {
        self.is_denied() || self.has(Sense::Failure) || self.has(Sense::Unchanged)
    }
}

/// Whose work a statement would report.
pub fn doer(model: &Model<'_>, act: &Act, sent: &Sent) -> Party {
    match act.reported_by.unwrap_or(act.actor) {
        actor if actor.span().is_some() || act.reported_by.is_some() => sent.party(model, actor),
        _ => sent.from.clone(),
    }
}

pub fn add_reports(
    model: &Model<'_>,
    clauses: &[Clause],
    span: Span,
    doer: &Party,
    reports: &mut Vec<Report>,
) {
    for (index, clause) in clauses.iter().enumerate().filter(|(_, clause)| clause.force != Force::Reply) {
        // In "I made a key, but it is not installed", the first clause is no news of finished work.
        let is_taken_back = clauses.get(index + 1).is_some_and(|next| {
            next.words[..next.lead].senses().has(Sense::But)
                && (next.is_denied() || next.has(Sense::Unchanged))
        });
        let role = match Role::of(clause) {
            role if is_taken_back && (role == Role::Fact || (role == Role::Done && clause.is_prose)) => {
                Role::Direction
            }
            role => role,
        };
        reports.push(Report {
            span,
            role,
            doer: doer.clone(),
            terms: model.terms(clause),
            is_prose: clause.is_prose,
            is_partial: role == Role::Done && is_restricted(clause),
            paths: paths(model, clause),
            figures: figures(model, &clause.words),
        });
    }
}

/// "On staging only" and "all except two".
fn is_restricted(clause: &Clause) -> bool {
    clause.has(Sense::Restriction) || clause.has(Sense::Remainder)
}

/// Marks each report that the next on its line takes part of back, as "prod not yet" does.
pub fn mark_partial(model: &Model<'_>, reports: &mut [Report]) {
    for index in 1..reports.len() {
        let (earlier, rest) = (&reports[index - 1], &reports[index]);
        let is_left = rest.has(Sense::NotYet) || rest.has(Sense::Remainder);
        if !is_left
            || rest.has(Sense::Checks)
            || !matches!(rest.role, Role::Pending | Role::Fact | Role::Done)
        {
            continue;
        }
        let shares_verb =
            model.act_at(rest.span.start).is_some_and(|act| act.continues.is_some() && act.header.is_none());
        let is_together = (earlier.span == rest.span && !rest.is_prose) || shares_verb;
        reports[index - 1].is_partial |= is_together && earlier.role.is_news();
    }
}
