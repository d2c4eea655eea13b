//! Divides lines into parts, and works out what each inherits from those before it.
//! Nothing here recurses, so no nesting can overflow the stack.

mod joints;
mod leads;
mod part;
mod words;

use super::Message;
use super::layout::{Line, LineKind, Marker};
use super::statement::{Condition, ConditionKind, Header};
use crate::text::{Span, Token};
use crate::vocabulary::{Keyword, Verb};
use words::{Words, position, span_of};

pub fn parse_statements(message: &mut Message<'_>) {
    let (lines, tokens) = (std::mem::take(&mut message.lines), std::mem::take(&mut message.tokens));
    let branches = Words::find_branches(message.text, &tokens);
    let words = Words { text: message.text, branches: &branches };
    let mut parser = Parser {
        message,
        words,
        line_start: 0,
        header: None,
        anchors: Vec::new(),
        step_header: None,
        task: None,
        open_ifs: Vec::new(),
    };
    for line in &lines {
        let tokens = &tokens[line.tokens.clone()];
        let is_fragment = line.kind == LineKind::Headline && words.verb(tokens).is_some();
        if line.kind == LineKind::Statements || is_fragment {
            parser.line(line, tokens);
        } else if line.kind == LineKind::Prose {
            parser.task = None;
        }
    }
    (message.lines, message.tokens) = (lines, tokens);
}

/// What a statement takes from its surroundings.
#[derive(Clone, Copy, Default)]
struct Inherited {
    /// The statement that lends its verb and actor.
    verb_source: Option<usize>,
    scope: Option<usize>,
    header: Option<Header>,
}

/// A line that `- ` lines may continue.
struct Anchor {
    /// None for a line without a dash, which every dash continues.
    dash_indent: Option<usize>,
    inherited: Inherited,
}

/// The last line without a marker. Numbered steps continue it if it announces them, or is less indented.
#[derive(Clone, Copy)]
struct StepHeader {
    indent: usize,
    inherited: Inherited,
}

struct Parser<'m, 't> {
    message: &'m mut Message<'t>,
    words: Words<'m>,
    line_start: usize,
    /// What the line in hand is listed under.
    header: Option<Header>,
    anchors: Vec<Anchor>,
    step_header: Option<StepHeader>,
    /// The `DO` or `WILL` straight above a list. Steps that it does not announce stand under it, but inherit nothing.
    task: Option<Header>,
    /// The `IF`s that an `ELSE` could still belong to, each with the statement of its `THEN`.
    open_ifs: Vec<(usize, Option<usize>)>,
}

impl Parser<'_, '_> {
    fn line(&mut self, line: &Line, tokens: &[Token]) {
        self.line_start = line.span.start;
        let continues_if = matches!(self.words.keyword(tokens), Some(Keyword::Then | Keyword::Else));
        if line.marker != Marker::Dash && !continues_if {
            self.open_ifs.clear();
        }
        let from_above = self.inherited_by(line);
        self.header = from_above.header;
        let first = self.message.statements.len();
        // A part between a THEN and its ELSE is in the first branch, even with a verb of its own.
        let is_fork = |token: &&Token| {
            matches!(self.words.keyword(std::slice::from_ref(token)), Some(Keyword::If | Keyword::Else))
        };
        let forks: Vec<Span> = tokens.iter().filter(is_fork).map(|token| token.span).collect();
        let text = self.words.text;
        let else_follows = |part: &[Token]| {
            forks
                .get(forks.partition_point(|fork| fork.start < part[0].span.start))
                .is_some_and(|fork| fork.of(text) == "ELSE")
        };
        let mut parts = tokens.split(|token| token.is_outer(';')).filter(|part| !part.is_empty()).peekable();
        while let Some(mut part) = parts.next() {
            // A DEF's notes and an IF's condition may hold a `;`.
            let takes_more = |part: &[Token]| match self.words.verb(part) {
                Some(Verb::If) => {
                    position(part, |rest| {
                        self.words.starts_act(rest) || self.words.keyword(rest) == Some(Keyword::Then)
                    }) == part.len()
                }
                verb => verb == Some(Verb::Def),
            };
            if takes_more(part) {
                while let Some(next) = parts.next_if(|next| !self.words.stands_alone(next)) {
                    part = span_of(part, 0).to(span_of(next, 0)).select(tokens, |token| token.span);
                    if self.words.reaches_then(next) {
                        break;
                    }
                }
            }
            let previous = self.message.statements.len().checked_sub(1).filter(|&last| last >= first);
            let inherited = match previous {
                Some(last) if !self.stands_alone(part, last) => self.continuing(last),
                Some(_) if else_follows(part) => {
                    let branch = self.open_ifs.last().map(|&(condition, _)| condition);
                    Inherited { verb_source: None, scope: branch.or(from_above.scope), ..from_above }
                }
                _ => from_above,
            };
            self.part(line.marker, part, inherited);
        }
        self.remember(line, tokens, first, continues_if);
    }

    fn stands_alone(&self, part: &[Token], previous: usize) -> bool {
        self.words.stands_alone(part)
            || self.label_length(part, Some(previous)).is_some()
            || self.is_linked(part, Some(previous))
    }

    fn inherited_by(&mut self, line: &Line) -> Inherited {
        match line.marker {
            Marker::None => Inherited::default(),
            Marker::Step(_) => {
                let is_announced =
                    |above: &StepHeader| above.inherited.header.is_some_and(|own| own.is_announced);
                let header =
                    self.step_header.filter(|above| is_announced(above) || above.indent < line.indent);
                let listed = Inherited { header: self.task, ..Inherited::default() };
                header.map_or(listed, |header| header.inherited)
            }
            Marker::Dash => {
                while self.anchors.pop_if(|anchor| anchor.dash_indent >= Some(line.indent)).is_some() {}
                self.anchors.last().map(|anchor| anchor.inherited).unwrap_or_default()
            }
        }
    }

    fn continuing(&self, statement: usize) -> Inherited {
        let scope = self.message.statements[statement].scope;
        Inherited { verb_source: Some(statement), scope, header: self.header }
    }

    /// Notes what later lines take from this one: the statement that announces them, or else its last with conditions.
    fn remember(&mut self, line: &Line, tokens: &[Token], first: usize, continues_if: bool) {
        let statements = &self.message.statements;
        let Some(last) = statements.len().checked_sub(1).filter(|&last| last >= first) else { return };
        let ending = &tokens[tokens.len().saturating_sub(1)..];
        let is_announced = ending.iter().any(|token| token.is(':'))
            || matches!(self.words.keyword(ending), Some(Keyword::Then | Keyword::Else));
        let mut index = last;
        if !is_announced {
            // After `DO a; WHY b`, a list goes on with the request.
            let last = (first..=last).rfind(|&at| statements[at].verb != Some(Verb::Why)).unwrap_or(last);
            index = (first..=last).rfind(|&at| statements[at].scope.is_some()).unwrap_or(last);
        }
        let mut inherited = self.continuing(index);
        inherited.header = Some(Header { statement: index, is_announced });
        let statement = &statements[index];
        if line.marker == Marker::None {
            let is_task = matches!(statement.verb, Some(Verb::Do | Verb::Will)) && !statement.is_negated;
            self.task = inherited.header.filter(|_| is_task);
        }
        if statement.verb == Some(Verb::If) {
            inherited.verb_source = None;
        } else if let Some((Verb::Hold, keyword)) = statement.written_verb() {
            let text = Span::new(statement.body.start, statement.span.end);
            let own = self
                .message
                .conditions_of(statement)
                .take_while(|clause| clause.keyword.start > keyword.start);
            let parent = own.last().map_or(statement.scope, |outermost| outermost.parent);
            inherited.scope = Some(self.condition(ConditionKind::Hold(index), keyword, text, parent));
        }
        if line.marker != Marker::Dash {
            self.anchors.clear();
        } else if let Some(parent) = self.anchors.last_mut().filter(|_| continues_if) {
            parent.inherited = inherited;
        }
        self.anchors
            .push(Anchor { dash_indent: (line.marker == Marker::Dash).then_some(line.indent), inherited });
        if line.marker == Marker::None {
            self.step_header = Some(StepHeader { indent: line.indent, inherited });
        }
    }

    fn condition(&mut self, kind: ConditionKind, keyword: Span, text: Span, parent: Option<usize>) -> usize {
        let owner = match kind {
            ConditionKind::Hold(statement) => statement,
            ConditionKind::Clause(_) => self.message.statements.len(),
        };
        self.message.conditions.push(Condition {
            index: self.message.conditions.len(),
            kind,
            keyword,
            text,
            parent,
            owner,
            lacks_then: false,
            is_only: false,
        });
        self.message.conditions.len() - 1
    }
}
