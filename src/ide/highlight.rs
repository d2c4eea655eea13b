//! What each token of a message is, for colouring.

use crate::dictionary::{DictionaryFile, Kind, Scope, Use};
use crate::message::LineKind;
use crate::model::{Act, ActKind, AtomKind, Model, Stage};
use crate::text::{Span, Token, TokenKind};
use std::sync::Arc;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    /// A verb that asks for something.
    Request,
    /// A verb that forbids or pauses something.
    Prohibition,
    /// Any other verb.
    Verb,
    Condition,
    Quote,
    Code,
    Alias,
    Rule,
    /// The name in a definition.
    Declaration,
    /// A retired name, where it is defined or used.
    Retired,
    Key,
    Status,
    Reference,
    Actor,
}

/// The highlights of a message or a dictionary. They are the very same for as long as it is not read again.
#[derive(Clone, Debug)]
pub struct Colours {
    /// Where it starts in the document.
    pub start: usize,
    pub highlights: Arc<[(Span, Role)]>,
}

impl Colours {
    /// The highlights in all of `parts`.
    pub fn count(parts: &[Self]) -> usize {
        parts.iter().map(|part| part.highlights.len()).sum()
    }

    /// With spans in the document.
    pub fn spans(&self) -> impl DoubleEndedIterator<Item = (Span, Role)> {
        self.highlights.iter().map(|&(span, role)| (span.shifted(self.start), role))
    }
}

/// In order, without overlaps, and each within one line.
pub fn in_message(model: &Model<'_>) -> Vec<(Span, Role)> {
    let message = &model.message;
    let mut found: Vec<(Span, Role)> = Vec::new();
    for line in &message.lines {
        let is_plain = line.kind == LineKind::Headline && !message.has_statements(line);
        for token in message.tokens_of(line) {
            let role = opaque(token).or_else(|| (!is_plain).then(|| word(model, token))?);
            let is_free = |span: Span| found.last().is_none_or(|(last, _)| last.end <= span.start);
            found.extend(role.filter(|&(span, _)| is_free(span)));
        }
    }
    found
}

fn opaque(token: &Token) -> Option<(Span, Role)> {
    match token.kind {
        TokenKind::Quote { .. } => Some((token.span, Role::Quote)),
        TokenKind::Code { .. } => Some((token.span, Role::Code)),
        _ => None,
    }
}

fn word(model: &Model<'_>, token: &Token) -> Option<(Span, Role)> {
    let (message, start) = (&model.message, token.span.start);
    if Span::find(start, &message.keywords, |&(span, ..)| span).is_some() {
        return Some((token.span, Role::Condition));
    }
    if let Some(act) =
        model.act_at(start).filter(|act| token.is_word() && act.head.is_some_and(|head| head.contains(start)))
    {
        return Some((token.span, verb_role(act)));
    }
    if let Some(def) = model.def_named_at(start) {
        return Some((def.name_span, Role::Declaration));
    }
    if let Some(used) = model.use_at(start).filter(|used| used.span.start == start) {
        return Some((alias_span(used), alias_role(used)));
    }
    let notation = model.notation_at(start)?;
    match notation.kind {
        AtomKind::Ref(_) if token.is_word() => Some((token.span, Role::Reference)),
        _ if notation.span.start != start => None,
        AtomKind::Pair { name, .. } => Some((name, Role::Key)),
        AtomKind::Status(_) => Some((notation.span, Role::Status)),
        AtomKind::Actor(_) => Some((token.span, Role::Actor)),
        _ => None,
    }
}

/// The rest of a path and a command's arguments are the writer's own text.
fn alias_span(used: &Use) -> Span {
    if used.definition.kind() == Kind::Pattern { used.span } else { used.key }
}

fn alias_role(used: &Use) -> Role {
    match used.definition.kind() {
        _ if used.definition.is_retired() => Role::Retired,
        Kind::Rule => Role::Rule,
        _ => Role::Alias,
    }
}

fn verb_role(act: &Act) -> Role {
    match act.kind {
        ActKind::Prohibit(_) | ActKind::Hold { .. } => Role::Prohibition,
        ActKind::Request(_)
        | ActKind::Reply(_)
        | ActKind::Ask(_)
        | ActKind::Tell { stage: Stage::Requested, .. } => Role::Request,
        _ => Role::Verb,
    }
}

/// The same for the names and aliases of the definitions that `span` touches.
pub fn in_dictionary(file: &DictionaryFile, scope: Scope<'_>, span: Span) -> Vec<(Span, Role)> {
    let mut found = Vec::new();
    for entry in file
        .entries()
        .filter(|entry| entry.definition.span.start <= span.end && span.start <= entry.definition.span.end)
    {
        found.push((
            entry.definition.name_span,
            if entry.definition.is_retired() { Role::Retired } else { Role::Declaration },
        ));
        let uses = entry.uses(&entry.tokens(), scope);
        found.extend(uses.iter().map(|used| (entry.to_source(alias_span(used)), alias_role(used))));
    }
    let mut done = 0;
    found.retain(|&(span, _): &(Span, Role)| {
        let is_kept = done <= span.start && !span.of(&file.text).contains(['\n', '\r']);
        done = if is_kept { span.end } else { done };
        is_kept
    });
    found
}
