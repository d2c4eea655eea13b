//! A whole message in a hover, led by what it asks of its reader.

use crate::english::Writer;
use crate::limits::{MESSAGE_BYTES, excess};
use crate::message::{Line, LineKind};
use crate::model::{Act, ActKind, Actor, Model, Stage};
use crate::page::Page;
use crate::vocabulary::NOT_APPROVAL;

/// VS Code's hover is 250 px high, which is this many lines of about this many characters.
const HOVER_LINES: usize = 11;
const LINE_LENGTH: usize = 72;
/// Questions and replies are shown even where they pass that.
const MAX_REPLIES: usize = 40;

/// In the order in which they are shown. The reply comes first, so that no hover cuts it off.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Section {
    Reply,
    Do,
    DoNot,
    Wait,
    /// A `>` line, which may ask for more.
    Prose,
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

    /// What follows a number of statements.
    fn in_words(self) -> &'static str {
        match self {
            Self::Reply => "to answer",
            Self::Do => "to do",
            Self::DoNot => "not allowed",
            Self::Wait => "on hold",
            Self::Prose => "in prose",
            Self::Rest => "for information",
        }
    }
}

pub fn summarize(model: &Model<'_>) -> Page {
    let mut page = Page::default();
    let is_asking = |act| Section::of(act) != Section::Rest;
    let has_prose = model.message.lines.iter().any(|line| line.kind == LineKind::Prose);
    let needs_caveat = model.acts.iter().any(Act::could_pass_for_approval);
    // The line that counts what is left out has its room too.
    let mut room = HOVER_LINES - 2 - 2 * usize::from(needs_caveat);
    if model.message.is_too_large() {
        page.paragraph(format!("This message is not read, since {}.", excess(MESSAGE_BYTES)));
    } else if model.acts.is_empty() && !has_prose {
        page.paragraph("This line is the whole message.");
    } else if !has_prose && !model.acts.iter().any(is_asking) {
        page.paragraph("No statement here asks anything of the recipient.");
        room -= 1;
    }
    // A prohibition or a hold that is missed does more harm than a request.
    let by_weight =
        [Section::Reply, Section::DoNot, Section::Wait, Section::Do, Section::Prose, Section::Rest];
    let mut parts = by_weight.map(|section| Part::of(model, section, &mut room));
    parts.sort_by_key(|part| part.section);
    for sentence in parts.iter().flat_map(|part| &part.shown) {
        page.item(0, sentence);
    }
    let left_out = parts.iter().filter(|part| part.left_out > 0);
    let counts: Vec<String> =
        left_out.map(|part| format!("{} {}", part.left_out, part.section.in_words())).collect();
    if !counts.is_empty() {
        page.paragraph(format!("Decode it for the rest: {}.", counts.join(", ")));
    }
    if needs_caveat {
        page.paragraph(NOT_APPROVAL);
    }
    page
}

/// As much of a section's start as has room. No sentence is cut, since its condition may be at its end.
struct Part {
    section: Section,
    shown: Vec<String>,
    left_out: usize,
}

impl Part {
    fn of(model: &Model<'_>, section: Section, room: &mut usize) -> Self {
        let writer = Writer::new(model);
        let acts: Vec<&Act> = model.acts.iter().filter(|act| Section::of(act) == section).collect();
        let is_wanted = |line: &&Line| section == Section::Prose && line.kind == LineKind::Prose;
        let prose: Vec<&Line> = model.message.lines.iter().filter(is_wanted).collect();
        let sentences = acts.iter().map(|act| writer.sentence(act));
        let mut shown = Vec::new();
        for sentence in sentences.chain(prose.iter().map(|line| writer.prose(line.span))) {
            let lines = sentence.chars().count().div_ceil(LINE_LENGTH).max(1);
            let is_owed = section == Section::Reply && shown.len() < MAX_REPLIES;
            if lines > *room && !is_owed {
                break;
            }
            *room = room.saturating_sub(lines);
            shown.push(sentence);
        }
        Self { section, left_out: acts.len() + prose.len() - shown.len(), shown }
    }
}
