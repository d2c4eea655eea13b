//! Decides what the cursor is on, and so which hover it gets.

mod alias;
mod notation;
mod statement;

use crate::decode::summarize;
use crate::dictionary::{Dictionary, DictionaryFile, Kind};
use crate::lint::name_meant;
use crate::message::{Line, LineKind};
use crate::model::{Actor, Atom, AtomKind, Model, is_code_like, is_in_code};
use crate::page::Page;
use crate::text::{Span, code};
use crate::vocabulary::{Key, NOT_APPROVAL};

#[derive(Debug)]
pub struct Hover {
    pub span: Span,
    pub page: Page,
}

pub fn in_message(model: &Model<'_>, offset: usize) -> Option<Hover> {
    Some(marked(at(model, offset)?, model))
}

/// Says which private meanings went into a hover.
fn marked(mut hover: Hover, model: &Model<'_>) -> Hover {
    if let Some(notice) = model.dictionary.private_notice(&model.budget.take_private()) {
        hover.page.paragraph(notice);
    }
    hover
}

fn at(model: &Model<'_>, offset: usize) -> Option<Hover> {
    let line = model.message.line_at(offset).filter(|line| line.kind != LineKind::Code)?;
    let is_headline = line.kind == LineKind::Headline;
    if is_headline && !model.message.has_statements(line) {
        return Some(headline(model, line, offset));
    }
    if offset < line.span.start {
        return statement::marker(model, line, offset);
    }
    let found = model.atom_at(offset).and_then(|atom| on_atom(model, &atom, offset));
    let argument = || model.use_at(offset).map(|used| alias::used(model, used));
    found.or_else(argument).or_else(|| is_headline.then(|| Hover { span: line.span, page: summarize(model) }))
}

fn headline(model: &Model<'_>, line: &Line, offset: usize) -> Hover {
    match model.use_at(offset).filter(|used| model.is_meant(used)) {
        Some(used) => {
            let mut hover = alias::used(model, used);
            hover.page.divider().append(summarize(model));
            hover
        }
        None => Hover { span: line.span, page: summarize(model) },
    }
}

fn on_atom(model: &Model<'_>, atom: &Atom, offset: usize) -> Option<Hover> {
    if let Some(def) = model.def_named_at(offset) {
        return Some(alias::definition(model, def));
    }
    let is_opaque = matches!(atom.kind, AtomKind::Quote | AtomKind::Code | AtomKind::Url);
    let mut hover = match model.use_at(offset).filter(|_| !is_opaque) {
        Some(used) => alias::used(model, used),
        None => statement::word(model, atom.span)
            .or_else(|| notation::explain(model, atom, offset))
            .or_else(|| undefined(model, atom))?,
    };
    let is_author =
        matches!(atom.kind, AtomKind::Pair { key: Key::By, .. }) && model.use_at(offset).is_some();
    let is_speaker =
        model.act_at(offset).is_some_and(|act| act.reported_by == Some(Actor::Owner(hover.span)));
    if is_author || (is_speaker && model.use_at(offset).is_some()) {
        hover.page.paragraph(NOT_APPROVAL);
    }
    Some(hover)
}

pub fn in_dictionary(file: &DictionaryFile, dictionary: &Dictionary, offset: usize) -> Option<Hover> {
    let entry = file.entry_before(offset).filter(|entry| entry.definition.span.contains(offset))?;
    let (definition, model) = (entry.definition, Model::of_phrase(entry.text(), dictionary));
    if definition.name_span.contains(offset) {
        return Some(marked(alias::definition(&model, definition), &model));
    }
    let (offset, uses) = (entry.offset_of(offset)?, entry.uses(&entry.tokens(), dictionary.scope()));
    let found = match (Span::find(offset, &uses, |used| used.span), model.atom_at(offset)) {
        (Some(used), _) => alias::used(&model, used),
        (None, Some(atom @ Atom { kind: AtomKind::Status(_) | AtomKind::Actor(_), .. })) => {
            notation::explain(&model, &atom, offset)?
        }
        (None, atom) => {
            let is_own = |atom: &Atom| model.written(atom.span).starts_with(&definition.name.key);
            let is_value = definition.is_value && definition.kind() != Kind::Rule;
            undefined(&model, &atom.filter(|atom| !is_own(atom) && !is_value)?)?
        }
    };
    Some(marked(Hover { span: entry.to_source(found.span), ..found }, &model))
}

/// A code that the reader cannot look up.
fn undefined(model: &Model<'_>, atom: &Atom) -> Option<Hover> {
    let (word, dictionary) = (model.written(atom.span), model.dictionary);
    let is_name = matches!(atom.kind, AtomKind::Word | AtomKind::Path)
        && !dictionary.table.is_content(word)
        && !is_in_code(model.text(), atom.span);
    let meant = is_name.then(|| name_meant(model.scope(), word))?;
    if meant.is_none() && !is_code_like(word) {
        return None;
    }
    let hint = meant.map_or(String::new(), |meant| format!(" It is close to {}.", code(&meant.name.written)));
    let mut page = Page::default();
    page.paragraph(format!("No loaded dictionary defines {}, so it is kept as written.{hint}", code(word)))
        .paragraph(dictionary.describe_loaded());
    Some(Hover { span: atom.span, page })
}
