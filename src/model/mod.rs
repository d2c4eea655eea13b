//! Joins a message to a dictionary: which token means which definition.

mod unknown;

pub use unknown::{is_code_like, is_in_code};

use crate::dictionary::{Budget, Definition, Dictionary, Kind, Scope, Table, Use, add_uses, read_def};
use crate::message::{
    Line, LineKind, Margin, Message, Notation, NotationKind, Statement, actor_length, add_notation,
    is_reference,
};
use crate::text::{Span, Token};
use crate::vocabulary::{Key, READY_RULE, Verb, role};
use std::rc::Rc;
use std::sync::Arc;

/// A message with its aliases and notation found.
#[derive(Debug)]
pub struct Model<'a> {
    pub message: Message<'a>,
    pub dictionary: &'a Dictionary,
    /// Every `DEF`, in order, whether or not it took effect.
    pub defs: Vec<Arc<Definition>>,
    local: Table,
    /// In order. Those in a plain headline are here too, since each is a mistake or a plain word.
    pub uses: Vec<Use>,
    /// The citations of `R.ready` that `READY` makes, in order.
    pub citations: Vec<Use>,
    pub notation: Vec<Notation>,
    pub budget: Rc<Budget>,
}

impl<'a> Model<'a> {
    pub fn new(text: &'a str, margin: Margin, dictionary: &'a Dictionary) -> Self {
        let message = Message::parse(text, margin);
        let mut model = Self {
            message,
            dictionary,
            defs: Vec::new(),
            local: Table::default(),
            uses: Vec::new(),
            citations: Vec::new(),
            notation: Vec::new(),
            budget: Rc::default(),
        };
        model.read_defs();
        model.read_lines();
        model.citations =
            model.message.statements.iter().filter_map(|found| model.cite_ready(found)).collect();
        model
    }

    /// Bounds the expanding of several messages together.
    pub fn sharing(self, budget: &Rc<Budget>) -> Self {
        Self { budget: Rc::clone(budget), ..self }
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

    fn read_lines(&mut self) {
        let (mut uses, mut notation) = (Vec::with_capacity(12), Vec::with_capacity(12));
        let (scope, is_prose) = (self.scope(), self.message.envelope.is_prose());
        for tokens in self.message.lines.iter().map(|line| self.message.tokens_of(line)) {
            add_uses(self.message.text, tokens, scope, &mut uses);
            add_notation(self.message.text, tokens, &mut notation);
        }
        uses.retain(|used| !is_prose && self.def_named_at(used.span.start).is_none());
        for used in uses.iter_mut().filter(|used| used.definition.kind() == Kind::Rule) {
            // `#412 R.ready` is about that pull request, as `READY #412` is.
            let before = self.message.tokens.partition_point(|token| token.span.start < used.span.start);
            used.arguments
                .extend(before.checked_sub(1).and_then(|index| self.number_of(&self.message.tokens[index])));
        }
        notation.retain(|found| match found.kind {
            NotationKind::Status(_) => {
                !self.is_verb(found.span) && Span::find(found.span.start, &uses, |used| used.span).is_none()
            }
            // In `sort by=name`, nobody is named.
            NotationKind::Pair { key: Key::By, value, .. } => {
                let is_decision = || {
                    self.message
                        .statement_at(found.span.start)
                        .is_some_and(|found| found.verb == Some(Verb::Dec))
                };
                value.is_empty()
                    || actor_length(self.message.text, self.message.tokens_in(value)) > 0
                    || is_decision()
            }
            _ => true,
        });
        (self.uses, self.notation) = (uses, notation);
    }

    pub fn text(&self) -> &'a str {
        self.message.text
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

    pub fn notation_at(&self, offset: usize) -> Option<&Notation> {
        Span::find(offset, &self.notation, |found| found.span)
    }

    pub fn notation_in(&self, span: Span) -> &[Notation] {
        span.select(&self.notation, |found| found.span)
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
            || role(&used.definition.name.key).is_some()
    }

    pub fn meant_uses(&self) -> impl Iterator<Item = &Use> {
        self.uses.iter().filter(|used| self.is_meant(used))
    }

    /// Every definition that the message calls on, by name or through `READY`.
    pub fn uses_and_citations(&self) -> impl Iterator<Item = &Use> {
        self.meant_uses().chain(&self.citations)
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

    /// The citation of `R.ready` that a written `READY` makes, bound to its pull request.
    pub fn ready_citation(&self, statement: &Statement) -> Option<&Use> {
        let (_, verb) = statement.written_verb()?;
        Span::find(verb.start, &self.citations, |used| used.span)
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
