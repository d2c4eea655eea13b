//! Lines as the protocol counts them: only LF, CRLF and CR end one.

use super::{Span, is_space};

/// Each line's span without its line end. A text that ends in a line end has a last, empty line.
pub fn lines(text: &str) -> impl Iterator<Item = Span> + Clone + '_ {
    let bytes = text.as_bytes();
    let mut next = Some(0);
    std::iter::from_fn(move || {
        let start = next?;
        let end = memchr::memchr2(b'\n', b'\r', &bytes[start..]).map(|found| start + found);
        next = end.map(|end| end + if bytes[end..].starts_with(b"\r\n") { 2 } else { 1 });
        Some(Span::new(start, end.unwrap_or(bytes.len())))
    })
}

/// The columns before a line's first visible character.
pub fn indent_width(line: &str) -> usize {
    width_of_indent(line.chars())
}

/// As [`indent_width`], for a line that is not in one piece.
pub fn width_of_indent(line: impl Iterator<Item = char>) -> usize {
    let width = |c| match c {
        '\t' => 4,
        '\u{feff}' => 0,
        _ => 1,
    };
    line.take_while(|&c| is_space(c)).map(width).sum()
}

/// Turns byte offsets into line numbers.
#[derive(Debug)]
pub struct LineIndex {
    lines: Vec<Span>,
    /// The characters before each block, so that a column in a huge line is not counted from its start.
    characters: Vec<usize>,
}

const BLOCK_BYTES: usize = 4096;

fn count_characters(bytes: &[u8]) -> usize {
    bytes.iter().filter(|&&byte| byte & 0xc0 != 0x80).count()
}

impl LineIndex {
    pub fn new(text: &str) -> Self {
        let totals = text.as_bytes().chunks_exact(BLOCK_BYTES).scan(0, |total, block| {
            *total += count_characters(block);
            Some(*total)
        });
        Self { lines: lines(text).collect(), characters: [0].into_iter().chain(totals).collect() }
    }

    /// The 0-based line that holds `offset`.
    pub fn line_of(&self, offset: usize) -> usize {
        self.lines.partition_point(|line| line.start <= offset).saturating_sub(1)
    }

    /// The span of the line that holds `offset`, without its line end.
    pub fn line_around(&self, offset: usize) -> Span {
        self.lines[self.line_of(offset)]
    }

    /// The 1-based line and column, the column in characters.
    pub fn position(&self, text: &str, offset: usize) -> (usize, usize) {
        let before = |offset: usize| {
            let block = (offset / BLOCK_BYTES).min(self.characters.len() - 1);
            self.characters[block] + count_characters(Span::new(block * BLOCK_BYTES, offset).bytes(text))
        };
        (self.line_of(offset) + 1, before(offset).saturating_sub(before(self.line_around(offset).start)) + 1)
    }
}

/// Turns offsets that never go back into line numbers, and keeps nothing.
pub struct LineCounter<'t> {
    text: &'t str,
    offset: usize,
    line: usize,
}

impl<'t> LineCounter<'t> {
    pub fn new(text: &'t str) -> Self {
        Self { text, offset: 0, line: 1 }
    }

    /// Counted from 1.
    pub fn line_of(&mut self, offset: usize) -> usize {
        self.line += lines(Span::new(self.offset, offset).of(self.text)).count() - 1;
        self.offset = self.offset.max(offset);
        self.line
    }
}

/// The opening line of a Markdown code fence.
#[derive(Clone, Copy, Debug)]
pub struct Fence<'t> {
    marker: char,
    length: usize,
    /// The first word after the marker; empty for a bare fence.
    pub language: &'t str,
}

impl<'t> Fence<'t> {
    pub fn open(line: &'t str) -> Option<Self> {
        let line = line.trim_matches(is_space);
        let marker = line.chars().next().filter(|c| matches!(c, '`' | '~'))?;
        let info = line.trim_start_matches(marker);
        let length = line.len() - info.len();
        // With more backticks on the line, it is a code span.
        let opens = length >= 3 && !(marker == '`' && info.contains('`'));
        let language = info.split_whitespace().next().unwrap_or("");
        opens.then_some(Self { marker, length, language })
    }

    pub fn closer(&self) -> String {
        self.marker.to_string().repeat(self.length)
    }

    pub fn is_closed_by(&self, line: &str) -> bool {
        Fence::open(line).is_some_and(|other| {
            other.marker == self.marker && other.length >= self.length && other.language.is_empty()
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_lf_crlf_and_cr_end_a_line() {
        let text = "a\nb\r\nc\rd\u{2028}\u{85}\u{c}e\n";
        let found: Vec<_> = lines(text).map(|line| line.of(text)).collect();
        assert_eq!(found, ["a", "b", "c", "d\u{2028}\u{85}\u{c}e", ""]);
    }

    #[test]
    fn columns_count_characters() {
        let text = "x\r\n🍊é!";
        assert_eq!(LineIndex::new(text).position(text, text.len() - 1), (2, 3));
        let long = format!("{0}\n{0}!", "🍊é".repeat(BLOCK_BYTES));
        assert_eq!(LineIndex::new(&long).position(&long, long.len() - 1), (2, BLOCK_BYTES * 2 + 1));
    }
}
