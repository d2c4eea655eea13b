//! One statement as a page shows it: only what is written in it, in its place. What it inherits is never restated,
//! so the page leaves a scope as open as the line does.

use super::actions::{Evidence, action, is_unmarked};
use super::acts::said;
use super::authority::{source, written_authority};
use super::conditions::{Governing, clause};
use super::label::Label;
use super::people::order_after_name;
use super::phrase::phrase;
use super::said::Said;
use super::sentence::append;
use super::writer::{Mood, Writer};
use crate::message::{Branch, Statement};
use crate::model::{Act, ActKind, Actor, Condition, Correction, Lead, Model, Slot, Stage};
use crate::text::{QUESTION_MARKS, Span};
use crate::vocabulary::{Keyword, Verb};

#[derive(Clone, Copy)]
pub struct Part<'m> {
    model: &'m Model<'m>,
    /// Its place among the message's acts.
    index: usize,
    pub act: &'m Act,
    statement: &'m Statement,
    /// The act before it on its line.
    previous: Option<&'m Act>,
}

impl<'m> Part<'m> {
    pub fn all_in(model: &'m Model<'m>, line: Span) -> Vec<Self> {
        let first = model.acts.partition_point(|act| act.span.start < line.start);
        let acts = model.acts_in(line);
        let part = |(at, act): (usize, &'m Act)| Self {
            model,
            index: first + at,
            act,
            statement: &model.message.statements[first + at],
            previous: acts[..at].last(),
        };
        acts.iter().enumerate().map(part).collect()
    }

    /// Whether a verb, or the `@who:` of a report, is written in it.
    pub fn has_verb(&self) -> bool {
        let is_report = self.statement.reported.is_some() && self.statement.inherits_from.is_none();
        is_report || self.statement.written_verb().is_some_and(|(verb, _)| verb != Verb::If)
    }

    /// That of its verb, written or inherited. A step without one belongs to the line that leads it.
    pub fn label(&self) -> Label {
        let is_bare_step = self.act.step.is_some() && self.act.continues.is_none() && !self.has_verb();
        let leader = self.act.header.filter(|header| is_bare_step && !header.is_announced);
        match leader {
            _ if self.act.doubt.is_some() && !self.has_verb() => Label::NONE,
            Some(header) if !self.is_conditional() => {
                Label::of(self.model, &self.model.acts[header.statement])
            }
            _ => Label::of(self.model, self.act),
        }
    }

    pub fn order_after_name(&self) -> Option<Label> {
        Some(match order_after_name(self.model, self.act)? {
            Verb::No => Label::NOT_ALLOWED,
            Verb::Reply => Label::REPLY,
            Verb::Tell => Label::PASS_ON,
            _ => Label::DO,
        })
    }

    pub fn branch(&self) -> Branch {
        self.statement.branch
    }

    /// Whether an `IF`, an `ELSE` or another clause stands before its words.
    pub fn is_conditional(&self) -> bool {
        self.branch() == Branch::Then || self.own_conditions().any(|condition| self.leads(condition))
    }

    /// Whether the claim before it leads to it, as in `returns floats -> DO round`.
    fn is_led_to(&self) -> bool {
        self.act.lead.and_then(Lead::statement).is_some_and(|before| before + 1 == self.index)
    }

    /// Whether it is an order that would otherwise read as more of the words before it.
    fn needs_please(&self) -> bool {
        self.has_verb() && is_imperative(self.act) && !self.previous.is_some_and(is_imperative)
    }

    fn own_label(&self) -> Option<Span> {
        let Some(Lead::Label(label)) = self.act.lead else { return None };
        Some(label).filter(|label| self.previous.is_none_or(|previous| previous.span.end <= label.start))
    }

    /// Innermost first. A clause on a line of its own is shown there.
    fn own_conditions(&self) -> impl Iterator<Item = &'m Condition> + use<'m> {
        let line_end = self.model.message.line_at(self.act.span.start).map_or(0, |line| line.span.end);
        let index = self.index;
        let own = self.model.conditions_of(self.act).take_while(move |found| found.owner == index);
        own.filter(move |found| found.keyword.start < line_end)
    }

    fn leads(&self, condition: &Condition) -> bool {
        condition.keyword.start < self.act.text.start
    }

    /// What joins it to the part before it.
    fn joint(&self) -> &'static str {
        let Some(previous) = self.previous else { return "" };
        let (before, after) = self.model.text().split_at(previous.span.end);
        match after.trim_start().chars().next() {
            Some(';') => "; ",
            Some(',') => ", ",
            Some('+') => " + ",
            Some(':') => ": ",
            _ if self.is_led_to() || before.ends_with(['?', '？', '.', ':']) => " ",
            _ if self.branch() == Branch::Else => "; ",
            _ => ", ",
        }
    }
}

impl Writer<'_> {
    /// The parts of one row. If the row's label is that of its first part, that part does not say its verb again.
    pub fn row(&self, parts: &[Part<'_>], has_first_label: bool) -> String {
        let mut row = String::new();
        for (index, part) in parts.iter().enumerate() {
            let joint = if index == 0 { "" } else { part.joint() };
            row.push_str(joint);
            if part.is_led_to() && joint != ": " {
                row.push_str("→ ");
            }
            row.push_str(&self.part(part, has_first_label && index == 0));
        }
        row
    }

    fn part(&self, part: &Part<'_>, is_beside_label: bool) -> String {
        let (act, written) = (part.act, self.model.written(part.act.span));
        let said = if part.has_verb() { said(self, act) } else { self.own_words(part) };
        let mut conditions: Vec<&Condition> = part.own_conditions().collect();
        conditions.reverse();
        let (leading, trailing): (Vec<_>, Vec<_>) = conditions.into_iter().partition(|own| part.leads(own));
        let mut opening = self.opening(part, &leading);
        // After a condition, "if late: merge" would be far from the label that holds or forbids it.
        let is_far = matches!(
            act.kind,
            ActKind::Reply(_) | ActKind::Hold { .. } | ActKind::Prohibit(_) | ActKind::Go(_)
        );
        let needs_verb = is_far && !opening.is_empty();
        let has_words = !said.text.is_empty() || !trailing.is_empty();
        let lead = said.lead.filter(|_| !is_beside_label || needs_verb || !has_words);
        let omits_verb = said.lead.is_some() && lead.is_none();
        if omits_verb && let Some(clauses) = opening.strip_suffix(", ") {
            opening = format!("{clauses}: ");
        }
        let mut text = self.writers_label(part, omits_verb) + &opening;
        text.extend(lead.map(|lead| format!("{lead} ")));
        if !is_beside_label && said.lead.is_none() && part.needs_please() {
            text.push_str("please ");
        }
        text.push_str(&said.text);
        for condition in trailing {
            append(&mut text, &clause(self, Governing { condition, is_inherited: false }));
        }
        if written.ends_with(QUESTION_MARKS) && !text.contains(QUESTION_MARKS) {
            text.push('?');
        }
        let is_sourced = self.take_lack_of_source(act) && written_authority(self.model, act).is_some();
        if let Some(authority) = act.authority.filter(|_| is_sourced) {
            append(&mut text, &format!("({})", source(self, act, authority)));
        }
        if said.text.is_empty() && !matches!(act.kind, ActKind::Reply(_)) && self.model.governs_next(act) {
            text = format!("{}:", text.trim_end_matches([' ', ',', ':']));
        }
        self.finished(&text)
    }

    /// Where the row's label stands for the verb, a colon would make the writer's label seem to be its object.
    fn writers_label(&self, part: &Part<'_>, omits_verb: bool) -> String {
        let Some(label) = part.own_label() else { return String::new() };
        let has_colon = self.model.text()[label.end..].trim_start().starts_with(':');
        let words = self.prose(label);
        if omits_verb {
            return format!("({words}) ");
        }
        format!("{words}{} ", if has_colon { ":" } else { "" })
    }

    /// The conditions and the "then" before a part's words.
    fn opening(&self, part: &Part<'_>, leading: &[&Condition]) -> String {
        let said_until = part.index.checked_sub(1).map_or(0, |before| self.model.acts[before].span.end);
        let mut opening = String::new();
        let mut has_commas = false;
        for &condition in leading {
            let words = if condition.is(Keyword::Else) && condition.text.start < said_until {
                "otherwise".to_owned()
            } else {
                clause(self, Governing { condition, is_inherited: false })
            };
            has_commas = words.contains(", ");
            opening.extend([&words, ", "]);
        }
        // A comma alone may not show where a condition ends.
        let needs_then = match part.branch() {
            Branch::Next => true,
            Branch::Then => has_commas || leading.is_empty() || !part.has_verb(),
            Branch::None | Branch::Else => false,
        };
        if needs_then && !matches!(part.act.kind, ActKind::Empty) {
            opening.push_str("then ");
        }
        opening
    }

    /// A part with no verb of its own. Only notation that is written in it is spelled out.
    fn own_words(&self, part: &Part<'_>) -> Said {
        let (act, statement) = (part.act, part.statement);
        let actor = statement.actor.filter(|actor| actor.start >= act.span.start);
        let words = actor.map_or(statement.body, |actor| actor.to(statement.body));
        let text = match act.kind {
            ActKind::Own { what, is_exclusive, .. } if is_exclusive || what != words => said(self, act).text,
            ActKind::Files { .. }
            | ActKind::Decide(_)
            | ActKind::Fix { new: Slot::Filled(Correction::Withdrawn(_)), .. } => said(self, act).text,
            ActKind::Order(_) | ActKind::Number(_) | ActKind::Reply(None) => self.prose(words),
            _ if is_unmarked(act) && act.continues.is_none() => {
                action(self, words, Evidence::Position).unwrap_or_else(|| phrase(self, words, Mood::Action))
            }
            _ => phrase(self, words, mood_of(act)),
        };
        text.into()
    }
}

fn is_imperative(act: &Act) -> bool {
    let is_order = matches!(act.kind, ActKind::Request(_) | ActKind::Tell { stage: Stage::Requested, .. });
    is_order && act.actor == Actor::Recipient
}

fn mood_of(act: &Act) -> Mood {
    match act.kind {
        ActKind::Reply(_) => Mood::Wanted,
        ActKind::Own { .. } => Mood::Owned,
        ActKind::Ready { .. } => Mood::Readiness,
        ActKind::Check { what, .. } if !what.is_empty() => Mood::Action,
        ActKind::Request(_) | ActKind::Promise(_) | ActKind::Done(_) | ActKind::Go(_) => Mood::Action,
        _ => Mood::Statement,
    }
}
