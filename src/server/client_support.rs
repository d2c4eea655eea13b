//! What the client has declared that it can do.

use super::positions::Unit;
use tower_lsp::lsp_types::*;

#[derive(Clone, Copy, Debug, Default)]
pub struct ClientSupport {
    pub unit: Unit,
    pub markdown: bool,
    pub snippets: bool,
    pub nested_symbols: bool,
    pub versioned_edits: bool,
    pub creates_files: bool,
    pub refreshes_tokens: bool,
    pub refreshes_hints: bool,
    pub refreshes_lenses: bool,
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
            markdown: formats.is_none_or(|formats| formats.contains(&MarkupKind::Markdown)),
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
