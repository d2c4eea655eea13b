//! Decides what the cursor is on, and so which hover it gets.

mod alias;
mod notation;
mod statement;

use crate::decode::summarize;
use crate::dictionary::{Dictionary, DictionaryFile, Kind};
use crate::lint::name_meant;
use crate::message::{Line, LineKind, NotationKind};
use crate::model::{Model, is_code_like, is_in_code};
use crate::page::Page;
use crate::text::{Span, Token, code};
use crate::vocabulary::{Key, NOT_APPROVAL};

#[derive(Debug)]
pub struct Hover {
    pub span: Span,
    pub page: Page,
}

pub fn in_message(model: &Model<'_>, offset: usize) -> Option<Hover> {
    let message = &model.message;
    let line = message.line_at(offset).filter(|line| line.kind != LineKind::Code)?;
    let token = Span::find(offset, &message.tokens, |token| token.span);
    let is_headline = line.kind == LineKind::Headline;
    if is_headline && !message.has_statements(line) {
        return Some(headline(model, line, offset));
    }
    if offset < line.span.start {
        return statement::marker(model, line, offset);
    }
    let found = token.and_then(|token| on_token(model, token, offset));
    let argument = || model.use_at(offset).map(|used| alias::in_message(model, used));
    found.or_else(argument).or_else(|| is_headline.then(|| Hover { span: line.span, page: summarize(model) }))
}

fn headline(model: &Model<'_>, line: &Line, offset: usize) -> Hover {
    match model.use_at(offset).filter(|used| model.is_meant(used)) {
        Some(used) => {
            let mut hover = alias::in_message(model, used);
            hover.page.divider().append(summarize(model));
            hover
        }
        None => Hover { span: line.span, page: summarize(model) },
    }
}

fn on_token(model: &Model<'_>, token: &Token, offset: usize) -> Option<Hover> {
    let pair = model.notation_at(offset);
    if let Some(def) = model.def_named_at(offset) {
        return Some(alias::definition(def, model.scope()));
    }
    if let Some(used) = model.use_at(offset).filter(|_| !token.is_opaque()) {
        let mut hover = alias::in_message(model, used);
        let is_author =
            pair.is_some_and(|found| matches!(found.kind, NotationKind::Pair { key: Key::By, .. }));
        let is_speaker =
            model.message.statement_at(offset).is_some_and(|found| found.reported == Some(used.span));
        if is_author || is_speaker {
            hover.page.paragraph(NOT_APPROVAL);
        }
        return Some(hover);
    }
    statement::word(model, token)
        .or_else(|| pair.and_then(|found| notation::explain(model, found)))
        .or_else(|| notation::quote(model.text(), token, offset))
        .or_else(|| undefined(model.text(), token, model.dictionary, model.scope()))
}

pub fn in_dictionary(file: &DictionaryFile, dictionary: &Dictionary, offset: usize) -> Option<Hover> {
    let entry = file.entry_before(offset).filter(|entry| entry.definition.span.contains(offset))?;
    let scope = dictionary.scope();
    if entry.definition.name_span.contains(offset) {
        return Some(alias::definition(entry.definition, scope));
    }
    let (offset, tokens) = (entry.offset_of(offset)?, entry.tokens());
    let uses = entry.uses(&tokens, scope);
    let found = match Span::find(offset, &uses, |used| used.span) {
        Some(used) => alias::used(entry.text(), used, scope, None),
        None => {
            let token = Span::find(offset, &tokens, |token| token.span)?;
            let is_own = token.span.of(entry.text()).starts_with(&entry.definition.name.key);
            let is_literal = is_own || (entry.definition.is_value && entry.definition.kind() != Kind::Rule);
            notation::status(entry.text(), token)
                .or_else(|| undefined(entry.text(), token, dictionary, scope).filter(|_| !is_literal))?
        }
    };
    Some(Hover { span: entry.to_source(found.span), ..found })
}

/// A word that no definition claims: a role, or a code that the reader cannot look up.
fn undefined(
    text: &str,
    token: &Token,
    dictionary: &Dictionary,
    scope: crate::dictionary::Scope<'_>,
) -> Option<Hover> {
    let word = token.span.of(text);
    let mut page = Page::default();
    match word {
        _ if !token.is_word() || dictionary.table.is_content(word) || is_in_code(text, token.span) => {
            return None;
        }
        "owner" => page.paragraph("The person who owns the project.").paragraph(NOT_APPROVAL),
        "coord" => page.paragraph("The session that coordinates the others."),
        _ => {
            let meant = name_meant(scope, word);
            if meant.is_none() && !is_code_like(word) {
                return None;
            }
            let hint = meant
                .map_or(String::new(), |meant| format!(" It is close to {}.", code(&meant.name.written)));
            page.paragraph(format!(
                "No loaded dictionary defines {}, so it is kept as written.{hint}",
                code(word)
            ))
            .paragraph(dictionary.describe_loaded())
        }
    };
    Some(Hover { span: token.span, page })
}
