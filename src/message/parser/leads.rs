//! What a statement stands after or under: a label, an arrow, or a `TELL` that lists it.

use super::joints::is_arrow;
use super::words::span_of;
use super::{Inherited, Parser};
use crate::message::{Branch, Lead, Statement, actor_length};
use crate::text::Token;
use crate::vocabulary::{Keyword, Verb};

impl Parser<'_, '_> {
    /// Takes a label, or an arrow that carries on from the line above, off the start of a statement.
    pub(super) fn after_own_lead<'k>(
        &self,
        tokens: &'k [Token],
        statement: &mut Statement,
        inherited: Inherited,
    ) -> &'k [Token] {
        if let Some(length) = self.label_length(tokens, inherited.verb_source) {
            statement.lead = Some(Lead::Label(span_of(&tokens[..length], 0)));
            return &tokens[length + 1..];
        }
        if self.is_linked(tokens, inherited.verb_source) {
            statement.lead = Some(Lead::Label(tokens[0].span));
            return &tokens[1..];
        }
        if is_arrow(&tokens[0]) && self.words.opens_statement(&tokens[1..]) {
            statement.lead = self.message.statements.len().checked_sub(1).map(Lead::Arrow);
            return &tokens[1..];
        }
        tokens
    }

    pub(super) fn label_length(&self, tokens: &[Token], verb_source: Option<usize>) -> Option<usize> {
        self.words.label_length(tokens).filter(|_| !self.follows_check(verb_source))
    }

    /// `then WILL merge`: a linking word does not hide the verb after it.
    pub(super) fn is_linked(&self, tokens: &[Token], verb_source: Option<usize>) -> bool {
        matches!(self.words.first(tokens), "then" | "and" | "but" | "so" | "also")
            && self.words.opens_statement(&tokens[1..])
            && !self.follows_check(verb_source)
    }

    /// After a `CHK`, `lint: NO errors` is one more result.
    fn follows_check(&self, verb_source: Option<usize>) -> bool {
        verb_source.is_some_and(|index| self.message.statements[index].verb == Some(Verb::Chk))
    }

    /// A lead covers the parts that share its statement's verb, and a label those that repeat the verb too.
    pub(super) fn share_lead(&self, statement: &mut Statement) {
        let Some(before) = self.message.statements.last() else { return };
        if statement.lead.is_some() || before.span.start < self.line_start {
            return;
        }
        let is_parallel = matches!(before.lead, Some(Lead::Label(_))) && before.verb == statement.verb;
        if is_parallel || statement.inherits_from.is_some() || statement.branch != Branch::None {
            statement.lead = before.lead;
        }
    }

    /// Makes all of `tokens`, with any clauses, the text of the `TELL` that they are listed under.
    pub(super) fn pass_on(
        &mut self,
        tokens: &[Token],
        statement: &mut Statement,
        inherited: Inherited,
    ) -> bool {
        let (Some(header), Some(source)) = (self.header, inherited.verb_source) else { return false };
        let (above, from) = (&self.message.statements[header.statement], &self.message.statements[source]);
        if !above.is_telling() || !from.is_telling() {
            return false;
        }
        let is_listed = header.is_announced || above.is_passed_on;
        let rest = &tokens[actor_length(self.words.text, tokens)..];
        let is_told = match (self.words.verb(rest), self.words.keyword(tokens)) {
            (_, Some(Keyword::Then | Keyword::Else)) => self.open_ifs.is_empty() && is_listed,
            (Some(Verb::Do | Verb::No | Verb::Go | Verb::Hold | Verb::If), _) => is_listed,
            (Some(_), _) => false,
            (None, _) if self.words.stands_alone(tokens) => is_listed,
            // `- @Kim «soon»` names someone else to tell.
            (None, _) => rest.len() == tokens.len() || !rest.first().is_some_and(Token::is_opaque),
        };
        if !is_told {
            return false;
        }
        statement.inherit(from, source);
        statement.span = span_of(tokens, 0);
        (statement.body, statement.is_passed_on) = (statement.span, true);
        self.note_inner_keywords(tokens);
        true
    }

    /// Notes the clause words in the text of the statement in hand.
    pub(super) fn note_inner_keywords(&mut self, tokens: &[Token]) {
        let index = self.message.statements.len();
        for token in tokens {
            if let Some(keyword) = self.words.keyword(std::slice::from_ref(token)) {
                self.message.keywords.push((token.span, keyword, index));
            }
        }
    }
}

/// The lead of the statement after `joint`, which follows the statement with this index. A comma gives none.
pub(super) fn lead_after(joint: &Token, index: usize) -> Option<Lead> {
    if is_arrow(joint) {
        return Some(Lead::Arrow(index));
    }
    joint.is(':').then_some(Lead::Colon(index))
}
