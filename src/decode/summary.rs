//! A whole message, led by what it asks of its reader.

use super::report::add_rules;
use super::spell::Speller;
use crate::message::{LineKind, Statement};
use crate::model::Model;
use crate::page::Page;
use crate::text::counted;
use crate::vocabulary::{NOT_APPROVAL, Verb};

/// A hover that is longer than this is no summary.
const MAX_ITEMS: usize = 60;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Section {
    Do,
    DoNot,
    Wait,
    Reply,
    Rest,
}

impl Section {
    fn of(model: &Model<'_>, statement: &Statement) -> Self {
        let is_for_another = statement.actor.is_some_and(|who| who.of(model.text()) != "you");
        match statement.verb {
            _ if is_for_another => Self::Rest,
            Some(Verb::Do) if statement.is_negated => Self::DoNot,
            Some(Verb::Do | Verb::Tell) => Self::Do,
            Some(Verb::No) => Self::DoNot,
            Some(Verb::Hold) => Self::Wait,
            Some(Verb::Reply) if statement.body.of(model.text()) == "none" => Self::Rest,
            Some(Verb::Reply | Verb::Ask) => Self::Reply,
            _ => Self::Rest,
        }
    }

    fn title(self) -> &'static str {
        match self {
            Self::Do => "Do",
            Self::DoNot => "Do not",
            Self::Wait => "Wait",
            Self::Reply => "Reply",
            Self::Rest => "For information",
        }
    }
}

pub fn summarize(model: &Model<'_>) -> Page {
    let (message, speller) = (&model.message, Speller::new(model));
    let mut statements: Vec<_> =
        message.statements.iter().map(|found| (Section::of(model, found), found)).collect();
    statements.sort_by_key(|&(section, _)| section);
    let prose: Vec<_> = message.lines.iter().filter(|line| line.kind == LineKind::Prose).collect();
    let mut page = Page::default();
    if statements.is_empty() && prose.is_empty() {
        page.paragraph("This line is the whole message.");
    } else if prose.is_empty() && statements.first().is_some_and(|&(section, _)| section == Section::Rest) {
        page.paragraph("No statement here asks anything of the recipient.");
    }
    let shown = &statements[..statements.len().min(MAX_ITEMS)];
    for group in shown.chunk_by(|a, b| a.0 == b.0) {
        page.heading(group[0].0.title());
        for (_, statement) in group {
            page.item(0, speller.sentence(statement));
            add_rules(&mut page, 1, &speller.rules(statement));
        }
    }
    if !prose.is_empty() {
        page.heading("In the sender's own words, which may ask for more");
        prose.iter().take(MAX_ITEMS).for_each(|line| _ = page.item(0, speller.spell(line.span)));
    }
    let left_out = statements.len() - shown.len() + prose.len().saturating_sub(MAX_ITEMS);
    if left_out > 0 {
        page.paragraph(format!(
            "Not shown: {}. Decode the message to read all of it.",
            counted(left_out, "more statement")
        ));
    }
    if message.statements.iter().any(|statement| speller.could_pass_for_approval(statement)) {
        page.paragraph(NOT_APPROVAL);
    }
    page
}

impl Speller<'_> {
    /// Whether a reader might take the statement for consent: `GO`, `DEC`, or the owner's word.
    pub fn could_pass_for_approval(&self, statement: &Statement) -> bool {
        let is_owner = |who: crate::text::Span| matches!(self.written(who), "owner" | "@owner");
        matches!(statement.verb, Some(Verb::Go | Verb::Dec))
            || statement.reported.is_some_and(is_owner)
            || self.written(statement.span).contains("by=owner")
    }
}
