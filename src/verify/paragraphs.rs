//! Divides a source into the stretches that can each be scanned as one line.

use crate::text::{Span, fenced_blocks, lines, scan_into};

/// Marks that nothing closes, after which the rest of a paragraph is still read.
const MAX_UNCLOSED: usize = 16;

/// The paragraphs outside code blocks. A quote may be wrapped, so lines are not read one by one.
pub fn paragraphs(text: &str) -> Vec<Span> {
    let (mut found, mut done) = (Vec::new(), 0);
    for block in fenced_blocks(text).into_iter().map(|block| block.span).chain([Span::at(text.len())]) {
        let prose = Span::new(done, block.start);
        let trimmed: Vec<Span> = lines(prose.of(text)).map(|line| line.shifted(done).trimmed(text)).collect();
        let runs = trimmed.split(|line| line.is_empty());
        found.extend(runs.filter_map(|run| Some(run.first()?.to(*run.last()?))));
        done = block.end;
    }
    found
}

/// `paragraph`, without the quotation marks and backticks that nothing closes.
pub fn closed_pieces(text: &str, mut rest: Span) -> Vec<Span> {
    let (mut pieces, mut tokens) = (Vec::new(), Vec::new());
    for _ in 0..MAX_UNCLOSED {
        scan_into(text, rest, &mut tokens);
        let Some(unclosed) = tokens.pop_if(|token| token.is_unclosed()) else { break };
        pieces.push(Span::new(rest.start, unclosed.span.start));
        rest = Span::new(unclosed.inner(text).start.max(unclosed.span.start + 1), rest.end);
    }
    pieces.push(rest);
    pieces
}
