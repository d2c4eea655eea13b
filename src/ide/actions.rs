//! Code actions: the fixes of the findings at the cursor, and refactorings.

use super::document::Document;
use super::economy::Swap;
use super::environment::DocumentKind;
use crate::limits::PLACES;
use crate::lint::{Addition, Finding, Fix, removal};
use crate::model::Model;
use crate::text::{Edit, Span, code, with_longer_fences};

/// Findings at one place whose fixes are offered.
const MAX_FINDINGS: usize = 20;

#[derive(Debug)]
pub struct Action {
    pub fix: Fix,
    /// None for a refactoring.
    pub finding: Option<Finding>,
}

impl Document {
    /// Shortening loads the tokenizer, so it is offered only when the user has asked for actions.
    pub fn actions(&self, span: Span, is_asked_for: bool) -> Vec<Action> {
        let findings = self
            .findings()
            .into_iter()
            .filter(|found| found.span.start <= span.end && span.start <= found.span.end);
        let fixes = findings.take(MAX_FINDINGS).flat_map(|mut finding| {
            std::mem::take(&mut finding.fixes)
                .into_iter()
                .map(move |fix| Action { fix: self.keeping_fences(fix), finding: Some(finding.clone()) })
        });
        let mut fixes = fixes.peekable();
        let step = super::life::next_step(self.environment(), span.start).filter(|_| fixes.peek().is_none());
        let moved = self.at(span.start, |model, start| {
            Some(move_to_dictionary(model, span.start - start)?.shifted(start))
        });
        let swaps = [(Swap::Expand, "Write the aliases out"), (Swap::Shorten, "Shorten with aliases")];
        let swaps = swaps.into_iter().filter(|&(swap, _)| swap == Swap::Expand || is_asked_for).filter_map(
            |(swap, title)| {
                let in_message = |model: &Model<'_>| {
                    swap.edits(model).into_iter().map(|edit| (edit.span, edit.text)).collect()
                };
                let found = self.across(span, in_message).map(|(span, text)| Edit::replace(span, text));
                // Without a selection, it is the whole message.
                let edits: Vec<Edit> = found
                    .filter(|edit| {
                        span.is_empty() || (edit.span.start < span.end && span.start < edit.span.end)
                    })
                    .take(PLACES + 1)
                    .collect();
                (1..=PLACES).contains(&edits.len()).then(|| Fix {
                    title: title.to_owned(),
                    is_safe: false,
                    edits,
                    addition: None,
                })
            },
        );
        fixes
            .chain(moved.into_iter().chain(step).chain(swaps).map(|fix| Action { fix, finding: None }))
            .collect()
    }

    /// In Markdown, a fence among the new lines must not close the one round the thread.
    pub(super) fn keeping_fences(&self, fix: Fix) -> Fix {
        let adds_fence = fix.edits.iter().any(|edit| edit.text.contains("```") || edit.text.contains("~~~"));
        if !adds_fence || !matches!(self.environment().kind, DocumentKind::Markdown) {
            return fix;
        }
        Fix { edits: with_longer_fences(&self.rope().to_string(), fix.edits), ..fix }
    }
}

/// Not offered for a `DEF` that is in conflict, or that builds on another of its message.
fn move_to_dictionary(model: &Model<'_>, offset: usize) -> Option<Fix> {
    let statement = model.message.statement_at(offset)?;
    let defs = statement.span.select(&model.defs, |def| def.span);
    let first = defs.first()?;
    let is_in_force =
        |def| model.is_in_force(def) && model.dictionary.table.definition_for(&def.name).is_none();
    let needs_other_def = model
        .uses_in(statement.span)
        .iter()
        .any(|used| used.definition.source.is_none() && used.definition.span.start < statement.span.start);
    if needs_other_def || !defs.iter().all(is_in_force) {
        return None;
    }
    let line = statement.body.of(model.text()).to_owned();
    let fix =
        Fix::adding(format!("Move {} to DICT.md", code(&first.name.written)), Addition::Definition(line));
    Some(Fix { edits: vec![removal(&model.message, statement.span)?], ..fix })
}
