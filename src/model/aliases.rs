//! Joins a message to a dictionary: which token means which definition.

use super::{Model, is_reference};
use crate::dictionary::{Definition, Kind, Scope, Use, add_uses, read_def};
use crate::message::{Line, LineKind, Statement};
use crate::text::{Span, Token};
use crate::vocabulary::{READY_RULE, Verb, is_role, is_sha};
use std::sync::Arc;

impl Model<'_> {
    pub(super) fn resolve_aliases(&mut self) {
        self.read_defs();
        self.uses = self.find_uses();
        self.ready_citations =
            self.message.statements.iter().filter_map(|found| self.cite_ready(found)).collect();
    }

    /// Whether the word is an alias for a commit id.
    pub fn stands_for_commit(&self, word: Span) -> bool {
        self.use_at(word.start).is_some_and(|used| is_sha(used.definition.expansion.trim_matches('`')))
    }

    fn read_defs(&mut self) {
        let statements = self.message.statements.iter();
        let defs = statements.filter(|statement| matches!(statement.written_verb(), Some((Verb::Def, _))));
        for (definition, _) in defs.flat_map(|statement| read_def(self.message.text, statement.body)) {
            let definition = Arc::new(definition);
            // The recipient may lack the private dictionary, so a DEF may restate a name from it.
            if self.dictionary.table.definition_for(&definition.name).is_none_or(|known| known.is_private()) {
                self.local.add(&definition);
            }
            self.defs.push(definition);
        }
    }

    fn find_uses(&self) -> Vec<Use> {
        if self.message.envelope.is_prose() {
            return Vec::new();
        }
        let (mut uses, scope) = (Vec::with_capacity(12), self.scope());
        for line in &self.message.lines {
            add_uses(self.message.text, self.message.tokens_of(line), scope, &mut uses);
        }
        uses.retain(|used| self.def_named_at(used.span.start).is_none());
        for used in uses.iter_mut().filter(|used| used.definition.kind() == Kind::Rule) {
            // `#412 R.ready` and `R.hand for #412` are about that pull request, as `READY #412` is.
            let (before, after) = self
                .message
                .tokens
                .split_at(self.message.tokens.partition_point(|token| token.span.start < used.span.start));
            let is_on_line = |token: &&Token| !self.written(token.span.to(used.span)).contains(['\n', '\r']);
            let subject = before.last().filter(is_on_line).and_then(|token| self.number_of(token));
            let is_link = |index, link: &Token| {
                matches!((index, self.written(link.span)), (0, "for" | "on") | (1.., "," | "and"))
            };
            let following = after
                .get(1..)
                .unwrap_or_default()
                .chunks_exact(2)
                .enumerate()
                .map_while(|(index, pair)| self.number_of(&pair[1]).filter(|_| is_link(index, &pair[0])));
            used.arguments = subject.map_or_else(|| following.collect(), |number| vec![number]);
        }
        uses
    }

    pub fn scope(&self) -> Scope<'_> {
        Scope::new(&self.dictionary.table, Some(&self.local)).within(&self.budget)
    }

    pub fn use_at(&self, offset: usize) -> Option<&Use> {
        Span::find(offset, &self.uses, |used| used.span)
    }

    pub fn uses_in(&self, span: Span) -> &[Use] {
        span.select(&self.uses, |used| used.span)
    }

    /// The `DEF` whose name is written at `offset`.
    pub fn def_named_at(&self, offset: usize) -> Option<&Arc<Definition>> {
        Span::find(offset, &self.defs, |def| def.name_span)
    }

    /// Whether a `DEF` took effect, and did not lose to an earlier definition.
    pub fn is_in_force(&self, def: &Arc<Definition>) -> bool {
        self.local.definition_for(&def.name).is_some_and(|found| Arc::ptr_eq(found, def))
    }

    pub fn is_verb(&self, span: Span) -> bool {
        self.message.statement_at(span.start).is_some_and(|statement| statement.verb_span == Some(span))
    }

    pub fn is_in_plain_headline(&self, span: Span) -> bool {
        self.message
            .headline()
            .is_some_and(|line| line.span.contains(span.start) && !self.message.has_statements(line))
    }

    /// In a plain headline, an alias that could be an ordinary word is one.
    pub fn is_meant(&self, used: &Use) -> bool {
        !self.is_in_plain_headline(used.span)
            || !used.definition.is_ordinary_word()
            || is_role(&used.definition.name.key)
    }

    pub fn meant_uses(&self) -> impl Iterator<Item = &Use> {
        self.uses.iter().filter(|used| self.is_meant(used))
    }

    /// Every definition that the message calls on, by name or through `READY`.
    pub fn uses_and_citations(&self) -> impl Iterator<Item = &Use> {
        self.meant_uses().chain(&self.ready_citations)
    }

    /// The runs of lines that are linted: all but code, prose and a plain headline.
    pub fn statement_runs(&self) -> impl Iterator<Item = Span> {
        let is_linted = |line: &Line| match line.kind {
            LineKind::Headline => self.message.has_statements(line),
            kind => kind == LineKind::Statements,
        };
        let runs = self.message.lines.split(move |line| !is_linted(line));
        runs.filter_map(|run| Some(run.first()?.span.to(run.last()?.span)))
    }

    fn cite_ready(&self, statement: &Statement) -> Option<Use> {
        let (_, verb) = statement.written_verb().filter(|&(verb, _)| verb == Verb::Ready)?;
        let definition = Arc::clone(self.scope().rule(READY_RULE, verb.start)?);
        let number = self.message.tokens_in(statement.body).first().and_then(|token| self.number_of(token));
        Some(Use { span: verb, key: verb, definition, arguments: number.into_iter().collect() })
    }

    /// The digits of `#412`.
    fn number_of(&self, token: &Token) -> Option<Span> {
        is_reference(self.message.word(token)).then(|| token.span.skip(1))
    }
}
