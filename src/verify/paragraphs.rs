//! Takes the Markdown out of a source, and divides it into stretches that can each be scanned as one line.

use crate::text::{Span, fenced_blocks, lines, scan_into};

/// Marks that nothing closes, after which the rest of a paragraph is still read.
const MAX_UNCLOSED: usize = 16;

/// `source` with spaces for its quote marks, checkboxes and underlines, and `-` for every bullet. Offsets stay the same.
pub fn unmarked(source: &str) -> String {
    let (blocks, mut plain) = (fenced_blocks(source), String::with_capacity(source.len()));
    for line in lines(source).filter(|line| Span::find(line.start, &blocks, |block| block.content).is_none())
    {
        plain.push_str(&source[plain.len()..line.start]);
        let quoted = line.trimmed(source).of(source).trim_start_matches(['>', ' ']);
        if quoted.starts_with("```") || quoted.starts_with("~~~") {
            continue;
        }
        let item = ["- ", "* ", "+ ", "• "].iter().find_map(|bullet| quoted.strip_prefix(bullet));
        let unchecked = item.map(|item| {
            ["[ ] ", "[x] ", "[X] "].iter().find_map(|mark| item.strip_prefix(mark)).unwrap_or(item)
        });
        let is_rule = quoted.len() > 2 && quoted.bytes().all(|byte| b"=-*_".contains(&byte));
        let rest = if is_rule { "" } else { unchecked.unwrap_or(quoted) };
        let margin = line.trimmed(source).end - rest.len() - line.start;
        plain.push_str(if item.is_some() { "-" } else { "" });
        plain.push_str(&" ".repeat(margin - usize::from(item.is_some())));
    }
    plain.push_str(&source[plain.len()..]);
    plain
}

/// The paragraphs outside code blocks. A quote may be wrapped, so lines are not read one by one.
pub fn paragraphs(text: &str) -> Vec<Span> {
    let (mut found, mut done) = (Vec::new(), 0);
    for block in fenced_blocks(text).into_iter().map(|block| block.span).chain([Span::at(text.len())]) {
        let prose = Span::new(done, block.start);
        let trimmed: Vec<Span> = lines(prose.of(text)).map(|line| line.shifted(done).trimmed(text)).collect();
        let runs = trimmed
            .split(|line| line.is_empty())
            .flat_map(|run| run.split_inclusive(|line| stands_alone(line.of(text))));
        found.extend(runs.filter_map(|run| Some(run.first()?.to(*run.last()?))));
        done = block.end;
    }
    found
}

/// A heading, or a row of a table.
fn stands_alone(line: &str) -> bool {
    line.starts_with('|') || (line.starts_with('#') && line.trim_start_matches('#').starts_with(' '))
}

/// The rest of a paragraph, without the quotation marks and backticks that nothing closes.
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
