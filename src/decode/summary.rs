//! A whole message in a hover, led by what it asks of its reader.

use crate::english::Writer;
use crate::limits::{MESSAGE_BYTES, excess};
use crate::message::LineKind;
use crate::model::{Act, ActKind, Actor, Model, Stage};
use crate::page::Page;
use crate::text::counted;
use crate::vocabulary::NOT_APPROVAL;

/// What fits in a hover without scrolling. Statements that ask something of the reader may pass it.
const USUAL_ITEMS: usize = 8;
const MAX_ITEMS: usize = 40;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Section {
    Do,
    DoNot,
    Wait,
    Reply,
    Rest,
}

impl Section {
    pub fn of(act: &Act) -> Self {
        let asked = match act.kind {
            ActKind::Hold { .. } => return Self::Wait,
            ActKind::Ask(_) => return Self::Reply,
            ActKind::Fix { restates: Some(ref restated), .. } => return Self::of(restated),
            ActKind::Request(_) | ActKind::Header { .. } | ActKind::Tell { stage: Stage::Requested, .. } => {
                Self::Do
            }
            ActKind::Prohibit(_) | ActKind::Unclear(_) => Self::DoNot,
            ActKind::Reply(Some(_)) => Self::Reply,
            // `REPLY none UNLESS you disagree` asks for a reply in that case.
            ActKind::Reply(None) if act.condition.is_some() => Self::Reply,
            ActKind::Reply(None)
            | ActKind::Tell { stage: Stage::Promised | Stage::Refused | Stage::Done, .. }
            | ActKind::Claim(_)
            | ActKind::Answer { .. }
            | ActKind::Promise(_)
            | ActKind::Abstain(_)
            | ActKind::Done(_)
            | ActKind::Go(_)
            | ActKind::Decide(_)
            | ActKind::Fix { restates: None, .. }
            | ActKind::Warn(_)
            | ActKind::Reason(_)
            | ActKind::Check { .. }
            | ActKind::Files { .. }
            | ActKind::Own { .. }
            | ActKind::Order(_)
            | ActKind::Number(_)
            | ActKind::Merged { .. }
            | ActKind::Ready { .. }
            | ActKind::Accept { .. }
            | ActKind::Define { .. }
            | ActKind::Empty => Self::Rest,
        };
        if matches!(act.actor, Actor::Recipient | Actor::Several(_)) { asked } else { Self::Rest }
    }

    fn title(self) -> &'static str {
        match self {
            Self::Do => "Do",
            Self::DoNot => "Don't",
            Self::Wait => "Wait",
            Self::Reply => "Reply",
            Self::Rest => "For information",
        }
    }
}

pub fn summarize(model: &Model<'_>) -> Page {
    let (writer, mut page) = (Writer::new(model), Page::default());
    let mut acts: Vec<_> = model.acts.iter().map(|act| (Section::of(act), act)).collect();
    acts.sort_by_key(|&(section, _)| section);
    let prose: Vec<_> = model.message.lines.iter().filter(|line| line.kind == LineKind::Prose).collect();
    let asked = acts.partition_point(|&(section, _)| section != Section::Rest);
    if model.message.is_too_large() {
        page.paragraph(format!("This message is not read, since {}.", excess(MESSAGE_BYTES)));
    } else if acts.is_empty() && prose.is_empty() {
        page.paragraph("This line is the whole message.");
    } else if prose.is_empty() && asked == 0 {
        page.paragraph("No statement here asks anything of the recipient.");
    }
    let shown = &acts[..asked.clamp(USUAL_ITEMS, MAX_ITEMS).min(acts.len())];
    for group in shown.chunk_by(|a, b| a.0 == b.0) {
        page.heading(group[0].0.title());
        group.iter().for_each(|(_, act)| _ = page.item(0, writer.sentence(act)));
    }
    if !prose.is_empty() {
        page.heading("In prose, which may ask for more");
        prose.iter().take(USUAL_ITEMS).for_each(|line| _ = page.item(0, writer.prose(line.span)));
    }
    let left_out = acts.len() - shown.len() + prose.len().saturating_sub(USUAL_ITEMS);
    if left_out > 0 {
        page.paragraph(format!(
            "Not shown: {}. Decode the message to read all of it.",
            counted(left_out, "more statement")
        ));
    }
    if model.acts.iter().any(Act::could_pass_for_approval) {
        page.paragraph(NOT_APPROVAL);
    }
    page
}
