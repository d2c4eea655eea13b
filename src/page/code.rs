//! The parts of a text that a page sets as code: code spans, paths and URLs.

use crate::text::{Span, TokenKind, scan};
use crate::vocabulary::is_path;

/// Each part's span, and what it holds.
pub(super) fn code_spans(text: &str) -> impl Iterator<Item = (Span, &str)> {
    let mut done = 0;
    scan(text).into_iter().filter_map(move |token| {
        let mut span = Some(token.span).filter(|span| span.start >= done)?;
        let content = match token.kind {
            TokenKind::Code { closed: true } => token.inner(text).of(text).trim_matches(' '),
            TokenKind::Url => span.of(text),
            TokenKind::Word
                if !text[..span.start].ends_with(|c| c != ' ' && c != '(') && is_path(span.of(text)) =>
            {
                span.end += line_numbers(&text[span.end..]);
                span.of(text)
            }
            _ => return None,
        };
        done = span.end;
        (!content.is_empty()).then_some((span, content))
    })
}

/// The length of the `:14` or `:14-20` that `text` starts with.
fn line_numbers(text: &str) -> usize {
    let digits = |text: &str, mark| {
        text.strip_prefix(mark).map(|rest| rest.bytes().take_while(u8::is_ascii_digit).count())
    };
    let Some(first @ 1..) = digits(text, ':') else { return 0 };
    1 + first + digits(&text[1 + first..], '-').filter(|&last| last > 0).map_or(0, |last| 1 + last)
}
