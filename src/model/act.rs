//! What a statement means: its kind with that kind's slots, who acts, and on whose word.

use super::actor::Actor;
use super::atom::{Phrase, Ref};
use crate::message::{Header, Lead};
use crate::text::Span;
use crate::vocabulary::{Keyword, Verb};

#[derive(Clone, Debug)]
pub struct Act {
    pub kind: ActKind,
    pub actor: Actor,
    /// The `by=` of this statement, or of the decision that it is part of.
    pub authority: Option<Authority>,
    /// The `@who` of `@who: x`.
    pub reported_by: Option<Actor>,
    /// The innermost condition, as an index into the message's conditions.
    pub condition: Option<usize>,
    /// As written, with its own clauses.
    pub span: Span,
    /// All that stands between the verb and the first clause.
    pub text: Phrase,
    /// The verb in force, written or not. None for a claim.
    pub verb: Option<Verb>,
    /// Where that verb is written, here or in the act that this one continues.
    pub verb_span: Option<Span>,
    /// The verb with its `NOT` or `TELL`, if it is written here.
    pub head: Option<Span>,
    /// The act whose verb a part or `- ` line without one follows.
    pub continues: Option<usize>,
    /// The number of its line, in a numbered list.
    pub step: Option<u32>,
    /// Whether a `THEN` puts it after the act before it.
    pub is_next: bool,
    /// The label, or the act, that leads to it on its line.
    pub lead: Option<Lead>,
    /// The act that its line is listed under.
    pub header: Option<Header>,
    /// Set if the writer may have meant another scope than the one that it has.
    pub doubt: Option<Doubt>,
}

#[derive(Clone, Debug)]
pub enum ActKind {
    Claim(Phrase),
    Request(Phrase),
    Prohibit(Phrase),
    /// A part after a prohibition that may share it, or may be a request.
    Unclear(Phrase),
    Hold {
        what: Phrase,
        until: Slot<()>,
    },
    /// None if no reply is needed.
    Reply(Option<Phrase>),
    Ask(Question),
    Answer {
        number: u32,
        text: Phrase,
    },
    Promise(Phrase),
    Abstain(Phrase),
    Done(Phrase),
    Go(Phrase),
    Tell {
        stage: Stage,
        whom: Option<Actor>,
        what: Phrase,
    },
    Decide(Phrase),
    Fix {
        old: Phrase,
        whose: Option<Actor>,
        new: Slot<Correction>,
        /// A new value that is a whole statement, as in `FIX DO x -> REPLY y`.
        restates: Option<Box<Act>>,
    },
    Warn(Phrase),
    Reason(Phrase),
    /// Without a result, `what` is all of its text.
    Check {
        what: Phrase,
        result: Slot<Phrase>,
    },
    Files {
        groups: Vec<(FileChange, Phrase)>,
        is_exclusive: bool,
        /// The `+3/-4` after a final `ONLY`, which counts all the files and not the last.
        total: Option<Span>,
    },
    /// [`Actor::Unstated`] if the sender does not know who.
    Own {
        who: Slot<Actor>,
        what: Phrase,
        is_exclusive: bool,
    },
    Order(Slot<Order>),
    Number(Option<Numbering>),
    Header {
        field: Phrase,
        old: Option<Phrase>,
        new: Slot<Phrase>,
    },
    Merged {
        request: Slot<Ref>,
        commit: Slot<Span>,
        rest: Phrase,
    },
    Ready {
        requests: Slot<Vec<Ref>>,
        facts: Phrase,
        except: Option<Phrase>,
    },
    Accept {
        what: Phrase,
        sequel: Sequel,
    },
    Define {
        name: Slot<Span>,
        meaning: Phrase,
    },
    /// A condition or branch with nothing after it on its line.
    Empty,
}

/// Why an act may not mean what the specification makes of it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Doubt {
    /// `NO x; use y` forbids y.
    SharesProhibition,
    /// `HOLD x UNTIL c; y` holds y too.
    SharesHold,
    /// `WHEN c: DO x; DO y` asks for y at once.
    LeavesCondition(Keyword),
    /// `DO x UNLESS c; y` excepts y too.
    SharesException,
    /// `- maybe the docs` under a `DONE` is done.
    ListedAsDone,
    /// `1. DO x` under `TELL owner steps:` is passed on, and so is the y of `TELL owner x; y`.
    PassedOn,
}

/// Something that a verb needs.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Slot<T> {
    Filled(T),
    /// Not in its usual place, but in a later part, a `- ` line or an aside.
    Elsewhere,
    Missing,
}

impl<T> Slot<T> {
    pub fn filled(&self) -> Option<&T> {
        match self {
            Self::Filled(value) => Some(value),
            Self::Elsewhere | Self::Missing => None,
        }
    }

    fn lacks(&self, kind: SlotKind) -> Option<SlotKind> {
        matches!(self, Self::Missing).then_some(kind)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SlotKind {
    Until,
    NewValue,
    QuestionMark,
    Result,
    Owner,
    PullRequest,
    Commit,
    Ordering,
    Meaning,
}

#[derive(Clone, Copy, Debug)]
pub struct Authority {
    pub who: Actor,
    pub date: Option<Span>,
}

#[derive(Clone, Copy, Debug)]
pub struct Question {
    /// As written, or else its place among the message's questions.
    pub number: u32,
    pub is_numbered: bool,
    /// `ASK I x?`, whose text is x.
    pub asks_permission: bool,
    /// Without its question mark.
    pub text: Phrase,
    pub mark: Slot<()>,
}

/// What a message goes on to say after it accepts something.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Sequel {
    None,
    Facts,
    /// A correction, a refusal or a word such as "except".
    Deviations,
}

/// How far the passing on of something has come.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stage {
    Requested,
    Promised,
    Refused,
    Done,
}

#[derive(Clone, Copy, Debug)]
pub enum Correction {
    Replaced(Phrase),
    /// With whatever follows `WITHDRAWN`.
    Withdrawn(Phrase),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FileChange {
    Touched,
    New,
    Deleted,
    Untouched,
}

#[derive(Clone, Debug)]
pub enum Order {
    /// Earliest first.
    Sequence(Vec<Phrase>),
    Any(Phrase),
}

#[derive(Clone, Debug)]
pub struct Numbering {
    /// None for a pool that is written with the letter, as `n+`.
    pub first: Option<u64>,
    /// Where that number is written.
    pub first_span: Span,
    /// `n+`: the numbers are handed out as the pull requests merge.
    pub is_pool: bool,
    /// Each reference, with whatever is said of it.
    pub items: Vec<(Ref, Phrase)>,
}

impl Act {
    /// The verb, if it is written in this statement.
    pub fn written_verb(&self) -> Option<(Verb, Span)> {
        self.verb.zip(self.verb_span).filter(|(_, verb)| verb.start >= self.span.start)
    }

    /// Whether a reader might take it for consent: a go-ahead, a decision, or another's authority.
    pub fn could_pass_for_approval(&self) -> bool {
        matches!(self.kind, ActKind::Go(_))
            || (matches!(self.kind, ActKind::Decide(_))
                && (self.actor != Actor::Sender || self.authority.is_none()))
            || self.authority.is_some_and(|authority| authority.who != Actor::Sender)
            || matches!(self.reported_by.unwrap_or(self.actor), Actor::Owner(_))
    }
}

impl ActKind {
    /// The first slot that nothing fills.
    pub fn missing_slot(&self) -> Option<SlotKind> {
        match self {
            Self::Hold { until, .. } => until.lacks(SlotKind::Until),
            Self::Ask(question) => question.mark.lacks(SlotKind::QuestionMark),
            Self::Fix { new, .. } => new.lacks(SlotKind::NewValue),
            Self::Header { new, .. } => new.lacks(SlotKind::NewValue),
            Self::Check { result, .. } => result.lacks(SlotKind::Result),
            Self::Own { who, .. } => who.lacks(SlotKind::Owner),
            Self::Order(order) => order.lacks(SlotKind::Ordering),
            Self::Merged { request, commit, .. } => {
                request.lacks(SlotKind::PullRequest).or(commit.lacks(SlotKind::Commit))
            }
            Self::Ready { requests, .. } => requests.lacks(SlotKind::PullRequest),
            Self::Define { name, .. } => name.lacks(SlotKind::Meaning),
            Self::Claim(_)
            | Self::Request(_)
            | Self::Prohibit(_)
            | Self::Unclear(_)
            | Self::Reply(_)
            | Self::Answer { .. }
            | Self::Promise(_)
            | Self::Abstain(_)
            | Self::Done(_)
            | Self::Go(_)
            | Self::Tell { .. }
            | Self::Decide(_)
            | Self::Warn(_)
            | Self::Reason(_)
            | Self::Files { .. }
            | Self::Number(_)
            | Self::Accept { .. }
            | Self::Empty => None,
        }
    }
}

impl Numbering {
    /// How many entries it assigns.
    pub fn count(&self) -> u64 {
        self.items.iter().fold(0, |count, (item, _)| item.count().saturating_add(count))
    }
}
