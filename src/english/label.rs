//! The word in a page's margin that says what kind of statement a row holds.

use super::actions::{has_own_negation, is_unmarked};
use super::people::is_relayed;
use crate::model::{Act, ActKind, Actor, Model, Stage};
use crate::page::{Row, Tone};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Label {
    pub text: &'static str,
    pub tone: Tone,
}

impl Label {
    /// That of a plain claim.
    pub const NONE: Self = Self { text: "", tone: Tone::Plain };
    /// That of a plain claim, where another label follows it.
    pub const NOTE: Self = Self { text: "Note", tone: Tone::Plain };
    pub const DO: Self = Self { text: "Do", tone: Tone::Request };
    pub const NOT_ALLOWED: Self = Self { text: "Not allowed", tone: Tone::Prohibition };
    pub const REPLY: Self = Self { text: "Reply", tone: Tone::Request };
    pub const PASS_ON: Self = Self { text: "Pass on", tone: Tone::Request };
    /// That of a row with a condition and no verb for all of it. Its words may be an order.
    pub const CONDITIONAL: Self = Self { text: "Conditional", tone: Tone::Request };
    pub const RELAYED: Self = Self { text: "Relayed", tone: Tone::Plain };
    /// That of a question, where it is shown again with its answer.
    pub const ASKED: Self = Self { text: "Asked", tone: Tone::Plain };
    pub const PROSE: Self = Self { text: "Text", tone: Tone::Plain };
    pub const CODE: Self = Self { text: "Code", tone: Tone::Plain };

    pub fn row(self, text: impl Into<String>) -> Row {
        Row {
            label: self.text.to_owned(),
            tone: self.tone,
            number: None,
            depth: 0,
            inherits_label: false,
            text: text.into(),
        }
    }

    pub(super) fn of(model: &Model<'_>, act: &Act) -> Self {
        let (text, tone) = match act.kind {
            _ if is_relayed(model, act) => return Self::RELAYED,
            _ if is_unmarked(act) => return Self::NONE,
            ActKind::Claim(_) | ActKind::Unclear(_) | ActKind::Empty => return Self::NONE,
            ActKind::Request(_) => return Self::DO,
            ActKind::Tell { stage: Stage::Requested, .. } => return Self::PASS_ON,
            ActKind::Header { .. } if act.actor == Actor::Recipient => return Self::DO,
            ActKind::Prohibit(_) if has_own_negation(act) => return Self::DO,
            ActKind::Prohibit(_) => return Self::NOT_ALLOWED,
            ActKind::Hold { .. } => ("On hold", Tone::Caution),
            ActKind::Reply(Some(_)) => return Self::REPLY,
            ActKind::Reply(None) => ("Reply", Tone::Plain),
            ActKind::Ask(_) => ("Question", Tone::Request),
            ActKind::Answer { .. } => ("Answer", Tone::Plain),
            // `THEN I expect …` may promise nothing.
            ActKind::Promise(_) if act.verb_span.is_none() => return Self::NONE,
            ActKind::Promise(_) | ActKind::Tell { stage: Stage::Promised, .. } => ("Plan", Tone::Plain),
            ActKind::Abstain(_) | ActKind::Tell { stage: Stage::Refused, .. } => ("Plan", Tone::Caution),
            ActKind::Done(_) | ActKind::Tell { stage: Stage::Done, .. } => ("Done", Tone::Success),
            ActKind::Go(_) => ("Go-ahead", Tone::Success),
            ActKind::Decide(_) => ("Decided", Tone::Plain),
            ActKind::Fix { .. } => ("Correction", Tone::Caution),
            ActKind::Warn(_) => ("Warning", Tone::Caution),
            ActKind::Reason(_) => ("Why", Tone::Plain),
            ActKind::Check { .. } => ("Checked", Tone::Plain),
            ActKind::Files { .. } => ("Files", Tone::Plain),
            ActKind::Own { .. } => ("Ownership", Tone::Plain),
            ActKind::Order(_) => ("Merge order", Tone::Plain),
            ActKind::Number(_) | ActKind::Header { .. } => ("Log", Tone::Plain),
            ActKind::Merged { .. } => ("Merged", Tone::Success),
            ActKind::Ready { except: None, .. } => ("Ready", Tone::Success),
            ActKind::Ready { .. } => ("Status", Tone::Caution),
            ActKind::Accept { .. } => ("Agreed", Tone::Plain),
            ActKind::Define { .. } => ("Term", Tone::Plain),
        };
        Self { text, tone }
    }
}
