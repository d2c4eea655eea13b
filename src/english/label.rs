//! The word in a page's margin that says what kind of statement a row holds.

use crate::model::{Act, ActKind, Stage};
use crate::page::Tone;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Label {
    pub text: &'static str,
    pub tone: Tone,
}

impl Label {
    pub const NOTE: Self = Self { text: "Note", tone: Tone::Plain };
    pub const PROSE: Self = Self { text: "Prose", tone: Tone::Plain };
    pub const CODE: Self = Self { text: "Code", tone: Tone::Plain };

    pub fn of(act: &Act) -> Self {
        let (text, tone) = match act.kind {
            _ if act.reported_by.is_some() => ("Relayed", Tone::Plain),
            ActKind::Claim(_) | ActKind::Empty => return Self::NOTE,
            ActKind::Request(_) | ActKind::Tell { stage: Stage::Requested, .. } => ("Do", Tone::Request),
            ActKind::Header { .. } if act.actor == crate::model::Actor::Recipient => ("Do", Tone::Request),
            ActKind::Prohibit(_) => ("Don't", Tone::Prohibition),
            ActKind::Unclear(_) => ("Unclear", Tone::Caution),
            ActKind::Hold { .. } => ("Wait", Tone::Caution),
            ActKind::Reply(Some(_)) => ("Reply", Tone::Request),
            ActKind::Reply(None) => ("Reply", Tone::Plain),
            ActKind::Ask(_) => ("Ask", Tone::Request),
            ActKind::Answer { .. } => ("Answer", Tone::Plain),
            ActKind::Promise(_) | ActKind::Tell { stage: Stage::Promised, .. } => ("Will", Tone::Plain),
            ActKind::Abstain(_) | ActKind::Tell { stage: Stage::Refused, .. } => ("Won't", Tone::Plain),
            ActKind::Done(_) | ActKind::Tell { stage: Stage::Done, .. } => ("Done", Tone::Success),
            ActKind::Go(_) => ("Go", Tone::Success),
            ActKind::Decide(_) => ("Decided", Tone::Plain),
            ActKind::Fix { .. } => ("Amend", Tone::Caution),
            ActKind::Warn(_) => ("Warning", Tone::Caution),
            ActKind::Reason(_) => ("Why", Tone::Plain),
            ActKind::Check { .. } => ("Check", Tone::Plain),
            ActKind::Files { .. } => ("Files", Tone::Plain),
            ActKind::Own { .. } => ("Owns", Tone::Plain),
            ActKind::Order(_) => ("Order", Tone::Plain),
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
