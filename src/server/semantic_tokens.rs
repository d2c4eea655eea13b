//! Encodes highlights as the protocol's semantic tokens.

use super::positions::{Locator, Unit};
use crate::ide::Role;
use crate::text::Span;
use ropey::Rope;
use tower_lsp::lsp_types::{SemanticToken, SemanticTokensLegend};

const TYPES: [&str; 8] =
    ["keyword", "string", "macro", "function", "property", "enumMember", "number", "variable"];
const MODIFIERS: [&str; 6] = ["declaration", "request", "prohibition", "condition", "code", "deprecated"];

pub fn legend() -> SemanticTokensLegend {
    SemanticTokensLegend {
        token_types: TYPES.map(Into::into).into(),
        token_modifiers: MODIFIERS.map(Into::into).into(),
    }
}

fn type_and_modifier(role: Role) -> (&'static str, &'static str) {
    match role {
        Role::Request => ("keyword", "request"),
        Role::Prohibition => ("keyword", "prohibition"),
        Role::Condition => ("keyword", "condition"),
        Role::Verb => ("keyword", ""),
        Role::Quote => ("string", ""),
        Role::Code => ("string", "code"),
        Role::Alias => ("macro", ""),
        Role::Declaration => ("macro", "declaration"),
        Role::Retired => ("macro", "deprecated"),
        Role::Rule => ("function", ""),
        Role::Key => ("property", ""),
        Role::Status => ("enumMember", ""),
        Role::Reference => ("number", ""),
        Role::Actor => ("variable", ""),
    }
}

/// `previous` is where the token before the first starts.
pub fn encode(
    highlights: impl Iterator<Item = (Span, Role)>,
    previous: Option<usize>,
    rope: &Rope,
    unit: Unit,
) -> Vec<SemanticToken> {
    let mut locator = Locator::new(rope, unit);
    let mut previous = locator.position(previous.unwrap_or(0));
    let token = |(span, role)| {
        let (range, (kind, modifier)) = (locator.range(span), type_and_modifier(role));
        let before = std::mem::replace(&mut previous, range.start);
        let line_start = if before.line == range.start.line { before.character } else { 0 };
        SemanticToken {
            delta_line: range.start.line - before.line,
            delta_start: range.start.character - line_start,
            length: range.end.character - range.start.character,
            token_type: TYPES.iter().position(|known| *known == kind).unwrap_or(0) as u32,
            token_modifiers_bitset: MODIFIERS
                .iter()
                .position(|known| *known == modifier)
                .map_or(0, |bit| 1 << bit),
        }
    };
    highlights.map(token).collect()
}
