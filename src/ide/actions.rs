//! Code actions: the fixes of the findings at the cursor, and refactorings.

use super::document::Document;
use crate::lint::{Addition, Finding, Fix, removal};
use crate::resolve::Resolved;
use crate::text::{Span, code};

/// Findings at one place whose fixes are offered.
const MAX_FINDINGS: usize = 20;

#[derive(Debug)]
pub struct Action {
    pub fix: Fix,
    /// None for a refactoring.
    pub finding: Option<Finding>,
}

impl Document {
    pub fn actions(&self, span: Span) -> Vec<Action> {
        let findings = self
            .findings()
            .into_iter()
            .filter(|found| found.span.start <= span.end && span.start <= found.span.end);
        let fixes = findings.take(MAX_FINDINGS).flat_map(|mut finding| {
            std::mem::take(&mut finding.fixes)
                .into_iter()
                .map(move |fix| Action { fix, finding: Some(finding.clone()) })
        });
        let moved = self.at(span.start, |resolved, start| {
            Some(move_to_dictionary(resolved, span.start - start)?.shifted(start))
        });
        fixes.chain(moved.map(|fix| Action { fix, finding: None })).collect()
    }
}

/// Not offered for a `DEF` that is in conflict, or that builds on another of its message.
fn move_to_dictionary(resolved: &Resolved<'_>, offset: usize) -> Option<Fix> {
    let statement = resolved.message.statement_at(offset)?;
    let defs = statement.span.select(&resolved.defs, |def| def.span);
    let first = defs.first()?;
    let is_in_force =
        |def| resolved.is_in_force(def) && resolved.dictionary.table.rival_of(&def.name).is_none();
    let needs_other_def = resolved
        .uses_in(statement.span)
        .iter()
        .any(|used| used.definition.source.is_none() && used.definition.span.start < statement.span.start);
    (defs.iter().all(is_in_force) && !needs_other_def).then_some(())?;
    let line = statement.body.of(resolved.text()).to_owned();
    let fix =
        Fix::adding(format!("Move {} to DICT.md", code(&first.name.written)), Addition::Definition(line));
    Some(Fix { edits: vec![removal(&resolved.message, statement.span)?], ..fix })
}
