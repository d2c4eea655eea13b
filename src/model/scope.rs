//! The specification decides what a verb or a condition covers. This marks the places where writers often mean
//! something else, for the page and the linter alike.

use super::Model;
use super::act::{Act, ActKind, Doubt};
use super::clause::Words;
use super::grammar::Opening;
use crate::message::{Branch, Condition, Line, Statement};
use crate::text::Span;
use crate::vocabulary::{Keyword, Sense, Senses, Verb};

/// How far up a chain of conditions one that the same line wrote can be.
const MAX_OWN_CONDITIONS: usize = 8;

impl Model<'_> {
    pub(super) fn mark_doubts(&mut self) {
        let mut doubts = Vec::new();
        for line in &self.message.lines {
            let (acts, statements) = (self.acts_in(line.span), self.message.statements_in(line.span));
            let first = self.acts.partition_point(|act| act.span.start < line.span.start);
            // The last condition that opened a statement of this line.
            let mut leading = None;
            for (index, (act, statement)) in acts.iter().zip(statements).enumerate() {
                let doubt = match index {
                    0 => self.doubt_of_item(act, statement),
                    _ => self.doubt_of_part(act, statement, leading, line),
                };
                doubts.extend(doubt.map(|doubt| (first + index, doubt)));
                leading = self.leading_condition(act, line).or(leading);
            }
        }
        for (index, doubt) in doubts {
            self.acts[index].doubt = Some(doubt);
        }
    }

    fn doubt_of_item(&self, act: &Act, statement: &Statement) -> Option<Doubt> {
        if matches!(act.kind, ActKind::Unclear(_)) {
            return Some(Doubt::SharesProhibition);
        }
        if statement.is_passed_on && self.opens_with_order(act) {
            return Some(Doubt::PassedOn);
        }
        let source = &self.acts[act.continues?];
        let is_under_done = matches!(source.kind, ActKind::Done(_)) && matches!(act.kind, ActKind::Done(_));
        (is_under_done && self.is_unfinished(act.text, Senses::of(&[Sense::Hedge])))
            .then_some(Doubt::ListedAsDone)
    }

    /// A report reads the same whether or not it is passed on. An order may be the recipient's own.
    fn opens_with_order(&self, act: &Act) -> bool {
        let first = self.message.tokens_in(act.text).first();
        let verb = first.and_then(|first| Verb::parse(self.message.word(first)));
        matches!(
            verb,
            Some(Verb::Do | Verb::No | Verb::Reply | Verb::Ask | Verb::Tell | Verb::Hold | Verb::Go)
        )
    }

    /// Whether the words name no deed, and have one of these `signs`.
    pub(super) fn is_unfinished(&self, text: Span, signs: Senses) -> bool {
        let is_deed =
            matches!(self.opening(&self.atoms(text)), Opening::Past | Opening::Verb { is_certain: true, .. });
        !is_deed && self.words(text).senses().has_any(signs)
    }

    fn doubt_of_part(
        &self,
        act: &Act,
        statement: &Statement,
        leading: Option<&Condition>,
        line: &Line,
    ) -> Option<Doubt> {
        if matches!(act.kind, ActKind::Unclear(_)) {
            return Some(Doubt::SharesProhibition);
        }
        if statement.branch != Branch::None || !is_directive(act) {
            return None;
        }
        let Some(source) = act.continues.map(|index| &self.acts[index]) else {
            return self.left_condition(act, leading?);
        };
        if matches!((&source.kind, &act.kind), (ActKind::Prohibit(_), ActKind::Request(_))) {
            return Some(Doubt::SharesProhibition);
        }
        if matches!(act.kind, ActKind::Hold { .. }) && !self.has_own_condition(act) {
            return Some(Doubt::SharesHold);
        }
        let earlier = Span::new(source.text.end.max(line.span.start), act.span.start);
        let mut conditions = self.conditions_of(act).take(MAX_OWN_CONDITIONS);
        let is_excepted =
            conditions.any(|found| found.is(Keyword::Unless) && earlier.contains(found.keyword.start));
        is_excepted.then_some(Doubt::SharesException)
    }

    fn has_own_condition(&self, act: &Act) -> bool {
        self.conditions_of(act).next().is_some_and(|found| self.is_own(found, act))
    }

    /// An act with a condition of its own has plainly left the one before it.
    fn left_condition(&self, act: &Act, leading: &Condition) -> Option<Doubt> {
        let innermost = self.conditions_of(act).next();
        if innermost.is_some_and(|found| found.index >= leading.index) || act.head.is_none() {
            return None;
        }
        let keyword =
            [Keyword::When, Keyword::Until, Keyword::Unless].into_iter().find(|&own| leading.is(own));
        Some(Doubt::LeavesCondition(keyword.unwrap_or(Keyword::If)))
    }

    fn leading_condition(&self, act: &Act, line: &Line) -> Option<&Condition> {
        let before_text = Span::new(line.span.start, act.head.unwrap_or(act.text).start);
        let mut conditions = self.conditions_of(act).take(MAX_OWN_CONDITIONS);
        conditions.find(|found| self.is_own(found, act) && before_text.contains(found.keyword.start))
    }
}

/// Whether a condition changes what somebody does about it.
fn is_directive(act: &Act) -> bool {
    let is_deed = matches!(
        act.verb,
        Some(Verb::Do | Verb::No | Verb::Will | Verb::Tell | Verb::Go | Verb::Hold | Verb::Reply)
    );
    is_deed && !matches!(act.kind, ActKind::Claim(_) | ActKind::Reply(None) | ActKind::Empty)
}
