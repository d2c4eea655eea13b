//! The fenced code blocks of a Markdown document, as CommonMark reads them.

use super::{Edit, Span, is_space, lines};
use pulldown_cmark::{CodeBlockKind, Event, Parser, Tag, TagEnd};
use std::borrow::Cow;

#[derive(Debug)]
pub struct FencedBlock {
    /// The first word after the opening fence, in lower case.
    pub language: String,
    /// With its fences.
    pub span: Span,
    /// The whole lines between the fences, with their indents and quote marks.
    pub content: Span,
    /// How many block quotes it stands in.
    pub quote_depth: usize,
    /// Whether it stands in no list or block quote.
    pub is_top_level: bool,
}

pub fn fenced_blocks(document: &str) -> Vec<FencedBlock> {
    // Editors pass a byte-order mark on, and it would hide a fence on the first line.
    let markdown = document.trim_start_matches('\u{feff}');
    // The parser misses a lone CR after a fence. A line feed has the same length, so offsets hold.
    let is_lone = |at: &usize| markdown.as_bytes().get(at + 1) != Some(&b'\n');
    let mut mended = Cow::Borrowed(markdown);
    for at in memchr::memchr_iter(b'\r', markdown.as_bytes()).filter(is_lone) {
        mended.to_mut().replace_range(at..=at, "\n");
    }
    let (mut blocks, mut open, mut quote_depth, mut list_depth) = (Vec::new(), None, 0, 0);
    for (event, range) in Parser::new(&mended).into_offset_iter() {
        let span = Span::new(range.start, range.end).shifted(document.len() - markdown.len());
        match (event, &mut open) {
            (Event::Start(Tag::BlockQuote(_)), _) => quote_depth += 1,
            (Event::End(TagEnd::BlockQuote(_)), _) => quote_depth -= 1,
            (Event::Start(Tag::List(_)), _) => list_depth += 1,
            (Event::End(TagEnd::List(_)), _) => list_depth -= 1,
            (Event::Start(Tag::CodeBlock(CodeBlockKind::Fenced(info))), _) => {
                let language = info.split_whitespace().next().unwrap_or("").to_lowercase();
                let content = Span::at(
                    lines(span.of(document)).nth(1).map_or(span.end, |line| span.start + line.start),
                );
                open = Some(FencedBlock {
                    language,
                    span,
                    content,
                    quote_depth,
                    is_top_level: quote_depth + list_depth == 0,
                });
            }
            (Event::Text(_), Some(block)) => {
                let kept = span.of(document).trim_end_matches(['\n', '\r']);
                block.content = Span::new(block.content.start, span.start + kept.len());
            }
            (Event::End(TagEnd::CodeBlock), _) => blocks.extend(open.take()),
            _ => {}
        }
    }
    blocks
}

/// `edits` to the contents of fenced blocks, and those that lengthen each fence that a new line would close.
pub fn with_longer_fences(document: &str, mut edits: Vec<Edit>) -> Vec<Edit> {
    if !edits.iter().any(|edit| edit.text.contains(['`', '~'])) {
        return edits;
    }
    edits.sort_by_key(|edit| edit.span);
    let mut longer = Vec::new();
    for block in fenced_blocks(document) {
        let opening = block.span.of(document);
        let Some(start) = opening.find(['`', '~']) else { continue };
        let marker = char::from(opening.as_bytes()[start]);
        let length = opening[start..].chars().take_while(|&c| c == marker).count();
        let first = edits.partition_point(|edit| edit.span.start < block.content.start);
        let inside = edits[first..].iter().take_while(|edit| edit.span.start < block.content.end);
        let needed = inside.map(|edit| longest_closer(&edit.text, marker) + 1).max().unwrap_or(0);
        if needed <= length {
            continue;
        }
        let added = marker.to_string().repeat(needed - length);
        longer.push(Edit::insert(block.span.start + start, &added));
        // A block that runs to the end of its container has no closing fence.
        if let Some(closer) = Span::new(block.content.end, block.span.end).of(document).find(marker) {
            longer.push(Edit::insert(block.content.end + closer, added));
        }
    }
    edits.extend(longer);
    edits
}

/// The length of the longest line of `text` that holds only `marker`, after any margin.
fn longest_closer(text: &str, marker: char) -> usize {
    let bare = lines(text).map(|line| line.of(text).trim_matches(|c| c == '>' || is_space(c)));
    bare.filter(|line| line.chars().all(|c| c == marker)).map(str::len).max().unwrap_or(0)
}
