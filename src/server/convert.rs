//! Turns the core's plain data into the protocol's types.

use super::client_support::{ClientSupport, Kinds};
use super::uri::uri_of;
use crate::dictionary::Kind;
use crate::ide::{self, Completions, Item, ItemKind};
use crate::lint::{Finding, Severity};
use crate::page::Style;
use crate::text::{Span, visible};
use ropey::Rope;
use tower_lsp::lsp_types::*;

pub const SOURCE: &str = "brevity";

pub fn diagnostic(
    finding: &Finding,
    range: Range,
    related: Option<Location>,
    support: ClientSupport,
) -> Diagnostic {
    let related = finding.related.as_ref().zip(related);
    Diagnostic {
        range,
        severity: Some(match finding.severity {
            Severity::Error => DiagnosticSeverity::ERROR,
            Severity::Warning => DiagnosticSeverity::WARNING,
            Severity::Info => DiagnosticSeverity::INFORMATION,
            Severity::Hint => DiagnosticSeverity::HINT,
        }),
        code: Some(NumberOrString::String(finding.code.to_owned())),
        tags: (support.strikes_findings && finding.code == "retired-alias")
            .then(|| vec![DiagnosticTag::DEPRECATED]),
        source: Some(SOURCE.to_owned()),
        message: visible(&finding.message).into_owned(),
        related_information: related.map(|(related, location)| {
            vec![DiagnosticRelatedInformation { location, message: related.message.to_owned() }]
        }),
        ..Default::default()
    }
}

pub fn hover(found: &ide::Hover, rope: &Rope, support: ClientSupport) -> Hover {
    let contents = if support.markdown {
        let value = found.page.render(Style::Markdown(&|path| uri_of(path).map(String::from)));
        MarkupContent { kind: MarkupKind::Markdown, value }
    } else {
        MarkupContent { kind: MarkupKind::PlainText, value: found.page.render(Style::Text) }
    };
    Hover { contents: HoverContents::Markup(contents), range: Some(support.unit.range(rope, found.span)) }
}

pub fn completions(found: Completions, rope: &Rope, support: ClientSupport) -> CompletionList {
    let range = support.unit.range(rope, found.span);
    let convert = |(rank, item): (usize, Item)| {
        let is_snippet = support.snippets && !item.pieces.is_empty();
        let new_text = if is_snippet { snippet(&item) } else { item.plain };
        CompletionItem {
            kind: support.completion_kinds.first([item_kind(item.kind), CompletionItemKind::VARIABLE]),
            detail: Some(visible(&item.detail).into_owned()),
            tags: (item.is_retired && support.strikes_completions)
                .then(|| vec![CompletionItemTag::DEPRECATED]),
            sort_text: Some(format!("{rank:03}")),
            insert_text_format: is_snippet.then_some(InsertTextFormat::SNIPPET),
            text_edit: Some(TextEdit { range, new_text }.into()),
            label: visible(&item.label).into_owned(),
            ..Default::default()
        }
    };
    // Only what matches the typed text is listed, so the client must ask again as that changes.
    CompletionList { is_incomplete: true, items: found.items.into_iter().enumerate().map(convert).collect() }
}

fn snippet(item: &Item) -> String {
    let escaped = |text: &str| text.replace('\\', "\\\\").replace('$', "\\$").replace('}', "\\}");
    let piece = |(number, (text, blank)): (usize, &(String, Option<String>))| match blank {
        Some(blank) => format!("{}${{{number}:<{}>}}", escaped(text), escaped(blank)),
        None => escaped(text),
    };
    (1..).zip(&item.pieces).map(piece).collect()
}

fn item_kind(kind: ItemKind) -> CompletionItemKind {
    match kind {
        ItemKind::Keyword => CompletionItemKind::KEYWORD,
        ItemKind::Alias(Kind::Plain) => CompletionItemKind::CONSTANT,
        ItemKind::Alias(Kind::Prefix) => CompletionItemKind::MODULE,
        ItemKind::Alias(Kind::Pattern) => CompletionItemKind::FILE,
        ItemKind::Alias(Kind::Command) => CompletionItemKind::FUNCTION,
        ItemKind::Alias(Kind::Rule) => CompletionItemKind::INTERFACE,
        ItemKind::Key => CompletionItemKind::PROPERTY,
        ItemKind::Value => CompletionItemKind::VALUE,
        ItemKind::Mention => CompletionItemKind::REFERENCE,
        ItemKind::File => CompletionItemKind::FILE,
        ItemKind::Template => CompletionItemKind::SNIPPET,
    }
}

pub fn symbol_kind(kind: Option<Kind>, known: Kinds) -> SymbolKind {
    let best = match kind {
        None => SymbolKind::EVENT,
        Some(Kind::Plain) => SymbolKind::CONSTANT,
        Some(Kind::Prefix) => SymbolKind::MODULE,
        Some(Kind::Pattern) => SymbolKind::FILE,
        Some(Kind::Command) => SymbolKind::FUNCTION,
        Some(Kind::Rule) => SymbolKind::INTERFACE,
    };
    known.first([best, SymbolKind::STRING, SymbolKind::VARIABLE]).unwrap_or(SymbolKind::FILE)
}

/// A lens only informs, so it has no command to run.
pub fn lens(range: Range, title: &str) -> CodeLens {
    let command = Command::new(visible(title).into_owned(), String::new(), None);
    CodeLens { range, command: Some(command), data: None }
}

pub fn inlay_hint(position: Position, label: &str) -> InlayHint {
    InlayHint {
        position,
        label: format!("= {}", visible(label)).into(),
        kind: None,
        text_edits: None,
        tooltip: None,
        padding_left: Some(true),
        padding_right: None,
        data: None,
    }
}

pub fn signature(found: &ide::Signature) -> SignatureHelp {
    let info = found.verb.info();
    let parameter = |slot: &Span| ParameterInformation {
        label: ParameterLabel::Simple(slot.of(info.form).to_owned()),
        documentation: None,
    };
    let signature = SignatureInformation {
        label: info.form.to_owned(),
        documentation: Some(Documentation::String(format!(
            "{} {}",
            info.name,
            info.meaning.replace('`', "")
        ))),
        parameters: Some(found.slots.iter().map(parameter).collect()),
        active_parameter: None,
    };
    SignatureHelp {
        signatures: vec![signature],
        active_signature: Some(0),
        active_parameter: Some(found.active as u32),
    }
}
