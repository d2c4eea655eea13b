//! Definition, references, highlights, symbols and folds.

use super::client_support::{ClientSupport, Kinds};
use super::convert;
use super::editing::refusal;
use super::open_document::OpenDocument;
use super::positions::Locator;
use super::project_search::{Quota, SearchScope};
use super::workspace::Workspace;
use crate::ide::{Heading, Occurrence, Snapshot, Symbol};
use crate::limits::{PLACES, SYMBOLS, cut_symbols, too_many_places};
use crate::lint::RelatedPlace;
use crate::model::Ref;
use crate::project::file_in_project;
use crate::text::{Span, visible};
use ropey::Rope;
use rustc_hash::FxHashMap;
use tower_lsp::jsonrpc::Result;
use tower_lsp::lsp_types::*;

/// A path with a line leads to that file if it exists, any other alias to its entry, and an answer to its question.
pub fn definition(workspace: &Workspace, open: &OpenDocument, offset: usize) -> Option<Location> {
    let path = open.document.path_at(offset).filter(|found| found.position.is_some() || !found.is_aliased);
    let in_file = path.and_then(|found| {
        let (line, column) = found.position.unwrap_or((1, 1));
        let position = Position::new(line.saturating_sub(1), column.saturating_sub(1));
        Some(Location::new(file_uri(workspace, open, &found.path)?, Range::new(position, position)))
    });
    in_file.or_else(|| {
        let place = match open.document.symbol_at(offset) {
            Some(symbol) if symbol.message.is_some() => RelatedPlace::Here(symbol.name_span()),
            Some(symbol) => RelatedPlace::of(&symbol.definition),
            None => RelatedPlace::Here(open.document.question_at(offset)?.0),
        };
        workspace.publisher.locate(open, &place, &mut FxHashMap::default())
    })
}

fn file_uri(workspace: &Workspace, open: &OpenDocument, path: &str) -> Option<Url> {
    workspace.publisher.uri(&file_in_project(&open.document.environment().config.root, path)?)
}

pub async fn references(
    workspace: &Workspace,
    symbol: Symbol,
    uri: &Url,
    with_declaration: bool,
) -> Result<Vec<Location>> {
    let scope = workspace.scope_of(&symbol, uri);
    let find = move |snapshot: &Snapshot| {
        let occurrences = snapshot.occurrences(&symbol).into_iter();
        occurrences
            .filter(|&(_, kind)| with_declaration || kind != Occurrence::Declaration)
            .map(|(span, _)| span)
            .collect()
    };
    locations(workspace, scope, find).await
}

/// Where a pull request or an issue is named. Another thread may be about another repository, so only this one is read.
pub async fn mentions(workspace: &Workspace, reference: Ref, uri: &Url) -> Result<Vec<Location>> {
    locations(workspace, SearchScope::only(uri), move |snapshot| snapshot.mentions_of(reference)).await
}

async fn locations(
    workspace: &Workspace,
    scope: SearchScope,
    find: impl Fn(&Snapshot) -> Vec<Span> + Send + Sync + 'static,
) -> Result<Vec<Location>> {
    let (unit, quota) = (workspace.support().unit, Quota::of(PLACES));
    let search = workspace.search(scope, move |searched| {
        let spans = find(searched.snapshot);
        if quota.take(spans.len()) < spans.len() {
            return Some(Err(refusal(too_many_places())));
        }
        let rope = (!spans.is_empty()).then(|| Rope::from_str(&searched.snapshot.text))?;
        let locate = |&span: &Span| Location::new(searched.uri.clone(), unit.range(&rope, span));
        Some(Ok(spans.iter().map(locate).collect::<Vec<_>>()))
    });
    Ok(search.await?.found.into_iter().collect::<Result<Vec<_>>>()?.concat())
}

pub fn highlights(
    workspace: &Workspace,
    open: &OpenDocument,
    position: Position,
) -> Option<Vec<DocumentHighlight>> {
    let offset = workspace.support().unit.offset(open.document.rope(), position);
    let mut locator = Locator::new(open.document.rope(), workspace.support().unit);
    let symbol = open.document.symbol_at(offset)?;
    let highlight = |(span, kind)| DocumentHighlight {
        range: locator.range(span),
        kind: Some(if kind == Occurrence::Declaration {
            DocumentHighlightKind::WRITE
        } else {
            DocumentHighlightKind::READ
        }),
    };
    let all = open.document.occurrences(&symbol).into_iter().map(highlight);
    Some(workspace.publisher.cut(all, PLACES, "highlights", &open.uri))
}

pub fn symbols(open: &OpenDocument, support: ClientSupport) -> DocumentSymbolResponse {
    let (mut locator, outline) = (Locator::new(open.document.rope(), support.unit), open.document.outline());
    if support.nested_symbols {
        return outline
            .iter()
            .map(|heading| nested_symbol(heading, &mut locator, support))
            .collect::<Vec<_>>()
            .into();
    }
    let all = outline.iter().flat_map(|heading| [heading].into_iter().chain(&heading.children));
    all.map(|heading| {
        flat_symbol(
            heading,
            Location::new(open.uri.clone(), locator.range(heading.span)),
            support.symbol_kinds,
        )
    })
    .collect::<Vec<_>>()
    .into()
}

#[expect(deprecated, reason = "the protocol's type still has its `deprecated` field")]
fn nested_symbol(heading: &Heading, locator: &mut Locator<'_>, support: ClientSupport) -> DocumentSymbol {
    DocumentSymbol {
        name: visible(&heading.name).into_owned(),
        detail: Some(visible(&heading.detail).into_owned()),
        kind: convert::symbol_kind(heading.kind, support.symbol_kinds),
        tags: None,
        deprecated: None,
        range: locator.range(heading.span),
        selection_range: locator.range(heading.name_span),
        children: Some(heading.children.iter().map(|child| nested_symbol(child, locator, support)).collect()),
    }
}

#[expect(deprecated, reason = "the protocol's type still has its `deprecated` field")]
fn flat_symbol(heading: &Heading, location: Location, kinds: Kinds) -> SymbolInformation {
    let (name, kind) = (visible(&heading.name).into_owned(), convert::symbol_kind(heading.kind, kinds));
    SymbolInformation { name, kind, tags: None, deprecated: None, location, container_name: None }
}

/// The definitions whose name or expansion holds the query.
pub async fn workspace_symbols(workspace: &Workspace, query: &str) -> Result<Vec<SymbolInformation>> {
    let (support, query, quota) = (workspace.support(), query.to_lowercase(), Quota::of(SYMBOLS + 1));
    let found = workspace.search(workspace.whole_scope(), move |searched| {
        let rope = searched.snapshot.environment.dictionary_file().map(|file| Rope::from_str(&file.text))?;
        let outline = searched.snapshot.environment.definition_headings(|heading| {
            [&heading.name, &heading.detail].iter().any(|text| text.to_lowercase().contains(&query))
        });
        let symbol = |heading: &Heading| {
            let location = Location::new(searched.uri.clone(), support.unit.range(&rope, heading.name_span));
            flat_symbol(heading, location, support.workspace_symbol_kinds)
        };
        Some(outline.iter().take(quota.take(outline.len())).map(symbol).collect::<Vec<_>>())
    });
    let mut symbols = found.await?.found.concat();
    symbols.iter_mut().skip(SYMBOLS).for_each(|past_limit| past_limit.name = cut_symbols());
    Ok(symbols)
}

pub fn folds(workspace: &Workspace, open: &OpenDocument) -> Vec<FoldingRange> {
    let mut locator = Locator::new(open.document.rope(), workspace.support().unit);
    let fold = |span: Span| {
        let range = locator.range(span);
        FoldingRange { start_line: range.start.line, end_line: range.end.line, ..Default::default() }
    };
    workspace.publisher.cut(open.document.folds().map(fold), PLACES, "folds", &open.uri)
}
