//! What the client has declared that it can do.

use super::positions::Unit;
use serde::Serialize;
use tower_lsp::lsp_types::*;

#[derive(Clone, Copy, Debug, Default)]
pub struct ClientSupport {
    pub unit: Unit,
    pub markdown: bool,
    pub snippets: bool,
    pub nested_symbols: bool,
    pub symbol_kinds: Kinds,
    pub workspace_symbol_kinds: Kinds,
    pub completion_kinds: Kinds,
    pub strikes_findings: bool,
    pub strikes_completions: bool,
    pub prepares_rename: bool,
    pub action_literals: bool,
    pub applies_edits: bool,
    pub versioned_edits: bool,
    pub creates_files: bool,
    pub refreshes_tokens: bool,
    pub refreshes_hints: bool,
    pub refreshes_lenses: bool,
}

/// The kinds of symbol or completion that a client can show, as a set of their numbers.
#[derive(Clone, Copy, Debug, Default)]
pub struct Kinds(u64);

impl Kinds {
    /// A client that lists none has those of the protocol's first version, 1 to 18.
    fn of(listed: Option<&[impl Serialize]>) -> Self {
        Self(listed.map_or((1 << 19) - 2, |kinds| kinds.iter().fold(0, |set, kind| set | bit(kind))))
    }

    /// The first of `choices` that the client has.
    pub fn first<K: Serialize>(self, choices: impl IntoIterator<Item = K>) -> Option<K> {
        choices.into_iter().find(|kind| self.0 & bit(kind) != 0)
    }
}

/// The protocol's types show their number only when they are serialized.
fn bit(kind: &impl Serialize) -> u64 {
    serde_json::json!(kind).as_u64().filter(|&number| number < 64).map_or(0, |number| 1 << number)
}

impl ClientSupport {
    pub fn of(client: &ClientCapabilities) -> Self {
        let encodings = client.general.as_ref().and_then(|general| general.position_encodings.as_deref());
        let document = client.text_document.as_ref();
        let formats = document.and_then(|found| found.hover.as_ref()?.content_format.as_ref());
        let snippets =
            document.and_then(|found| found.completion.as_ref()?.completion_item.as_ref()?.snippet_support);
        let workspace = client.workspace.as_ref();
        let edits = workspace.and_then(|found| found.workspace_edit.as_ref());
        Self {
            unit: Unit::negotiate(encodings.unwrap_or_default()),
            markdown: formats.and_then(|formats| formats.first()) == Some(&MarkupKind::Markdown),
            symbol_kinds: Kinds::of(document.and_then(|found| {
                found.document_symbol.as_ref()?.symbol_kind.as_ref()?.value_set.as_deref()
            })),
            workspace_symbol_kinds: Kinds::of(
                workspace.and_then(|found| found.symbol.as_ref()?.symbol_kind.as_ref()?.value_set.as_deref()),
            ),
            completion_kinds: Kinds::of(document.and_then(|found| {
                found.completion.as_ref()?.completion_item_kind.as_ref()?.value_set.as_deref()
            })),
            strikes_findings: document
                .and_then(|found| found.publish_diagnostics.as_ref()?.tag_support.as_ref())
                .is_some(),
            strikes_completions: document
                .and_then(|found| found.completion.as_ref()?.completion_item.as_ref()?.tag_support.as_ref())
                .is_some(),
            prepares_rename: document.and_then(|found| found.rename.as_ref()?.prepare_support) == Some(true),
            action_literals: document
                .and_then(|found| found.code_action.as_ref()?.code_action_literal_support.as_ref())
                .is_some(),
            applies_edits: workspace.and_then(|found| found.apply_edit) == Some(true),
            snippets: snippets == Some(true),
            nested_symbols: document
                .and_then(|found| found.document_symbol.as_ref()?.hierarchical_document_symbol_support)
                == Some(true),
            versioned_edits: edits.and_then(|found| found.document_changes) == Some(true),
            creates_files: edits
                .and_then(|found| found.resource_operations.as_ref())
                .is_some_and(|kinds| kinds.contains(&ResourceOperationKind::Create)),
            refreshes_tokens: workspace.and_then(|found| found.semantic_tokens.as_ref()?.refresh_support)
                == Some(true),
            refreshes_lenses: workspace.and_then(|found| found.code_lens.as_ref()?.refresh_support)
                == Some(true),
            refreshes_hints: workspace.and_then(|found| found.inlay_hint.as_ref()?.refresh_support)
                == Some(true),
        }
    }
}
