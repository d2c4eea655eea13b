//! The hover of an alias or rule: its full meaning, how that came about, and where it is defined.

use super::Hover;
use crate::dictionary::{Definition, Expander, Kind, Use};
use crate::english::{CitedRule, Writer};
use crate::model::{Citation, Model};
use crate::page::Page;
use crate::text::{Span, code, cut, listed};
use std::sync::Arc;

const MAX_CHAIN: usize = 12;
const MAX_LINE_LENGTH: usize = 1000;

pub fn used(model: &Model<'_>, found: &Use) -> Hover {
    let (definition, writer) = (&found.definition, Writer::new(model));
    let mut hover = Hover { span: found.span, page: Page::default() };
    if definition.kind() == Kind::Rule {
        let rest = Span::new(found.span.start, model.act_at(found.span.start).map_or(0, |act| act.text.end));
        let exception = model.citations_in(rest).first().and_then(|citation| citation.exception);
        add_rule(&mut hover.page, &writer.rule(&Citation { rule: found, exception }));
        if let Some(exception) = exception {
            hover.page.paragraph(format!("Except, in this message: {}", writer.statement(exception)));
        }
    } else {
        let meaning = writer.meaning(found);
        add_meaning(&mut hover.page, definition, &meaning);
        if definition.kind() == Kind::Pattern
            && !definition.members.is_empty()
            && !found.is_listed(model.text())
        {
            hover.page.paragraph(format!(
                "{} is not a listed member, so it may be code and no alias.",
                code(model.written(found.span))
            ));
        }
        add_chain(
            &mut hover.page,
            definition,
            &meaning,
            &Expander::read(model.scope(), model.text(), found).via,
        );
    }
    add_source(&mut hover.page, definition);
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

/// The hover of a name where it is defined.
pub fn definition(model: &Model<'_>, definition: &Arc<Definition>) -> Hover {
    let (mut page, writer) = (Page::default(), Writer::new(model));
    if definition.kind() == Kind::Rule {
        add_rule(&mut page, &writer.rule_for(definition, None));
    } else {
        let meaning = writer.meaning_of(definition);
        add_meaning(&mut page, definition, &meaning);
        add_chain(
            &mut page,
            definition,
            &meaning,
            &Expander::read_definition(model.scope(), definition, &[]).via,
        );
    }
    add_source(&mut page, definition);
    Hover { span: definition.name_span, page }
}

fn add_rule(page: &mut Page, rule: &CitedRule) {
    page.heading(format!("Rule {}", rule.title)).numbered(&rule.steps);
}

fn add_meaning(page: &mut Page, definition: &Definition, meaning: &str) {
    match meaning {
        "" => page.paragraph("Its definition is empty."),
        _ if definition.is_value && !meaning.contains(['`', ' ', '«', '"']) => {
            page.paragraph(format!("`{meaning}`"))
        }
        _ => page.paragraph(meaning),
    };
}

/// The definitions that gave the meaning, unless it is the first one word for word.
fn add_chain(page: &mut Page, definition: &Definition, meaning: &str, via: &[Arc<Definition>]) {
    if meaning == definition.expansion && via.is_empty() {
        return;
    }
    page.divider();
    for link in [definition].into_iter().chain(via.iter().map(Arc::as_ref)).take(MAX_CHAIN) {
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
    if via.len() >= MAX_CHAIN {
        page.item(0, format!("and {} more", via.len() + 1 - MAX_CHAIN));
    }
}

/// The notes, the members and the link.
pub fn add_source(page: &mut Page, definition: &Definition) {
    let notes = definition.short_notes();
    if !notes.is_empty() {
        page.paragraph(format!("Note: {}", notes.join("; ")));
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
