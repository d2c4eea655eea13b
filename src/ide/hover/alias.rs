//! The hover of an alias or rule: its full meaning, how that came about, and where it is defined.

use super::Hover;
use crate::decode::Speller;
use crate::dictionary::{Definition, Expander, Kind, Reading, Scope, Use};
use crate::model::Model;
use crate::page::Page;
use crate::text::{Span, code, cut, listed};
use std::sync::Arc;

const MAX_CHAIN: usize = 12;
const MAX_NOTES: usize = 12;
const MAX_LINE_LENGTH: usize = 1000;

pub fn in_message(model: &Model<'_>, found: &Use) -> Hover {
    let mut hover = used(model.text(), found, model.scope(), exception(model, found).as_deref());
    let is_ignored = |def: &&Arc<Definition>| {
        def.name.collides_with(&found.definition.name) && !Arc::ptr_eq(def, &found.definition)
    };
    if let Some(def) = model.defs.iter().find(is_ignored).filter(|def| def.span.end <= found.span.start) {
        hover.page.paragraph(format!(
            "The sender may mean something else: this message redefines it as {}.",
            code(&def.expansion)
        ));
    }
    hover
}

/// What follows `except:` after a rule.
pub fn exception(model: &Model<'_>, rule: &Use) -> Option<String> {
    let statement =
        model.message.statement_at(rule.span.start).filter(|_| rule.definition.kind() == Kind::Rule)?;
    let rest = Span::new(rule.span.end, statement.body.end.max(rule.span.end));
    let tokens = model.message.tokens_in(rest);
    let except = tokens.iter().position(|token| model.message.word(token) == "except")?;
    let is_about_another = model
        .uses_in(Span::new(rest.start, tokens[except].span.start))
        .iter()
        .any(|used| used.definition.kind() == Kind::Rule);
    let first = tokens[except + 1..].iter().find(|token| !token.is(':')).filter(|_| !is_about_another)?;
    Some(Speller::new(model).spell(Span::new(first.span.start, rest.end)))
}

pub fn used(text: &str, used: &Use, scope: Scope<'_>, exception: Option<&str>) -> Hover {
    let mut page = Page::default();
    describe(&mut page, text, used, scope, exception);
    Hover { span: used.span, page }
}

pub fn describe(page: &mut Page, text: &str, used: &Use, scope: Scope<'_>, exception: Option<&str>) {
    let (definition, reading) = (&used.definition, Expander::read(scope, text, used));
    meaning(page, definition, &reading);
    if let Some(exception) = exception {
        page.paragraph(format!("Except, in this message: {exception}"));
    }
    if definition.kind() == Kind::Pattern && !definition.members.is_empty() && !used.is_listed(text) {
        page.paragraph(format!(
            "{} is not a listed member, so it may be code and no alias.",
            code(used.span.of(text))
        ));
    }
    origin(page, definition, &reading);
}

/// The hover of a name where it is defined.
pub fn definition(definition: &Arc<Definition>, scope: Scope<'_>) -> Hover {
    let (mut page, reading) = (Page::default(), Expander::read_definition(scope, definition, &[]));
    meaning(&mut page, definition, &reading);
    origin(&mut page, definition, &reading);
    Hover { span: definition.name_span, page }
}

fn meaning(page: &mut Page, definition: &Definition, reading: &Reading) {
    if definition.kind() == Kind::Rule {
        let period = definition.period.map_or(String::new(), |period| format!(", in force {period}"));
        page.heading(format!("Rule {}{period}", definition.name.written)).numbered(0, &reading.steps);
    } else if reading.means.is_empty() {
        page.paragraph("Its definition is empty.");
    } else if definition.is_value && !reading.means.contains(['`', ' ', '«', '"']) {
        page.paragraph(format!("`{}`", reading.means));
    } else {
        page.paragraph(&reading.means);
    }
}

/// The chain of definitions, the notes and the link.
fn origin(page: &mut Page, definition: &Definition, reading: &Reading) {
    if reading.means != definition.expansion && !(definition.kind() == Kind::Rule && reading.via.is_empty()) {
        page.divider();
        // A rule's aliases are glossed in its steps already.
        let via = reading.via.iter().filter(|_| definition.kind() != Kind::Rule);
        for link in [definition].into_iter().chain(via.map(Arc::as_ref)).take(MAX_CHAIN) {
            let expansion = cut(&link.expansion, MAX_LINE_LENGTH);
            let is_bare = link.is_value && !expansion.contains('`');
            page.item(
                0,
                format!(
                    "{} = {}",
                    code(&link.name.written),
                    if is_bare { code(&expansion) } else { expansion.into_owned() }
                ),
            );
        }
        if definition.kind() != Kind::Rule && reading.via.len() >= MAX_CHAIN {
            page.item(0, format!("and {} more", reading.via.len() + 1 - MAX_CHAIN));
        }
    }
    let notes: Vec<_> =
        definition.remarks().take(MAX_NOTES + 1).map(|note| cut(note, MAX_LINE_LENGTH)).collect();
    if !notes.is_empty() {
        let more = if notes.len() > MAX_NOTES { "; …" } else { "" };
        page.paragraph(format!("Note: {}{more}", notes[..notes.len().min(MAX_NOTES)].join("; ")));
    }
    if !definition.members.is_empty() {
        let members = definition
            .members
            .iter()
            .take(MAX_LINE_LENGTH)
            .map(|member| format!("{}{member}", definition.name.key));
        page.paragraph(format!("Listed members: {}", cut(&listed(members, "and"), MAX_LINE_LENGTH)));
    }
    match &definition.source {
        Some(source) if source.is_private() => {
            page.link("Defined only on this machine, in", definition.place(), &source.path, definition.line)
        }
        Some(source) => page.link("Defined in", definition.place(), &source.path, definition.line),
        None => page.paragraph("Defined by a `DEF`, for this message only."),
    };
}
