//! The one place where the protocol's positions and byte offsets are converted.

use crate::text::Span;
use ropey::Rope;
use tower_lsp::lsp_types::{Position, PositionEncodingKind, Range};

/// What a position's `character` counts.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Unit {
    Utf8,
    #[default]
    Utf16,
    Utf32,
}

impl Unit {
    /// The client's first choice that is known.
    pub fn negotiate(offered: &[PositionEncodingKind]) -> Self {
        let known = |kind: &PositionEncodingKind| {
            [Self::Utf8, Self::Utf16, Self::Utf32].into_iter().find(|unit| unit.kind() == *kind)
        };
        offered.iter().find_map(known).unwrap_or_default()
    }

    pub fn kind(self) -> PositionEncodingKind {
        match self {
            Self::Utf8 => PositionEncodingKind::UTF8,
            Self::Utf16 => PositionEncodingKind::UTF16,
            Self::Utf32 => PositionEncodingKind::UTF32,
        }
    }

    /// The units before a character of the rope.
    fn count(self, rope: &Rope, character: usize) -> usize {
        match self {
            Self::Utf8 => rope.char_to_byte(character),
            Self::Utf16 => rope.char_to_utf16_cu(character),
            Self::Utf32 => character,
        }
    }

    /// The units in some UTF-8.
    fn length(self, bytes: &[u8]) -> u32 {
        let characters = || bytes.iter().filter(|&&byte| byte & 0xc0 != 0x80).count();
        let length = match self {
            Self::Utf8 => bytes.len(),
            Self::Utf16 => characters() + bytes.iter().filter(|&&byte| byte >= 0xf0).count(),
            Self::Utf32 => characters(),
        };
        length as u32
    }

    /// A position past its line or the text, or inside a character, moves back to the nearest real one.
    pub fn offset(self, rope: &Rope, position: Position) -> usize {
        self.offsets(rope, position.line as usize, [position.character])[0]
    }

    /// Finding a line costs more than finding a column in it, so an edit within one line finds it once.
    fn offsets<const N: usize>(self, rope: &Rope, number: usize, columns: [u32; N]) -> [usize; N] {
        let Some(line) = rope.get_line(number) else { return [rope.len_bytes(); N] };
        let line_end =
            line.chars_at(line.len_chars()).reversed().take_while(|c| matches!(c, '\n' | '\r')).count();
        let (line_start, length) = (rope.line_to_byte(number), line.len_chars() - line_end);
        let line = line.slice(..length);
        columns.map(|column| {
            let column = column as usize;
            let character = match self {
                Self::Utf8 => line.byte_to_char(column.min(line.len_bytes())),
                Self::Utf16 => line.utf16_cu_to_char(column.min(line.len_utf16_cu())),
                Self::Utf32 => column.min(length),
            };
            line_start + line.char_to_byte(character)
        })
    }

    pub fn position(self, rope: &Rope, offset: usize) -> Position {
        let character = rope.byte_to_char(offset.min(rope.len_bytes()));
        let line = rope.char_to_line(character);
        let column = self.count(rope, character) - self.count(rope, rope.line_to_char(line));
        Position::new(line as u32, column as u32)
    }

    pub fn span(self, rope: &Rope, range: Range) -> Span {
        let [start, end] = match range.start.line == range.end.line {
            true => {
                self.offsets(rope, range.start.line as usize, [range.start.character, range.end.character])
            }
            false => [self.offset(rope, range.start), self.offset(rope, range.end)],
        };
        Span::new(start.min(end), start.max(end))
    }

    pub fn range(self, rope: &Rope, span: Span) -> Range {
        Range::new(self.position(rope, span.start), self.position(rope, span.end))
    }
}

/// Converts offsets that mostly rise. It counts on from the last one, where [`Unit::position`] searches the rope.
#[derive(Clone, Copy)]
pub struct Locator<'r> {
    rope: &'r Rope,
    unit: Unit,
    offset: usize,
    position: Position,
    /// What follows the offset in its chunk of the rope.
    rest: &'r [u8],
}

impl<'r> Locator<'r> {
    pub fn new(rope: &'r Rope, unit: Unit) -> Self {
        Self { rope, unit, offset: 0, position: Position::default(), rest: &[] }
    }

    pub fn position(&mut self, offset: usize) -> Position {
        let offset = offset.min(self.rope.len_bytes());
        match offset.checked_sub(self.offset).and_then(|distance| self.rest.split_at_checked(distance)) {
            Some((passed, rest)) => {
                // The rope never parts a CRLF.
                let ends_line = |&at: &usize| passed[at] == b'\n' || self.rest.get(at + 1) != Some(&b'\n');
                let mut line = passed;
                for end in memchr::memchr2_iter(b'\n', b'\r', passed).filter(ends_line) {
                    (self.position, line) = (Position::new(self.position.line + 1, 0), &passed[end + 1..]);
                }
                self.position.character += self.unit.length(line);
                self.rest = rest;
            }
            None => {
                let (chunk, start, ..) = self.rope.chunk_at_byte(offset);
                (self.position, self.rest) =
                    (self.unit.position(self.rope, offset), &chunk.as_bytes()[offset - start..]);
            }
        }
        self.offset = offset;
        self.position
    }

    /// It stays at the start, since the next span may lie inside this one.
    pub fn range(&mut self, span: Span) -> Range {
        Range::new(self.position(span.start), { *self }.position(span.end))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Any dependency that turns ropey's default features back on would break this.
    #[test]
    fn the_rope_ends_lines_only_where_the_protocol_does() {
        assert_eq!(Rope::from_str("a\u{b}\u{c}\u{85}\u{2028}\u{2029}b\rc\r\nd\ne").len_lines(), 4);
    }

    #[test]
    fn each_unit_counts_its_own_way() {
        let rope = Rope::from_str("x\r\n🍊日b");
        for (unit, column) in [(Unit::Utf8, 7), (Unit::Utf16, 3), (Unit::Utf32, 2)] {
            assert_eq!(unit.position(&rope, 10), Position::new(1, column));
            assert_eq!(unit.offset(&rope, Position::new(1, column)), 10);
        }
    }

    #[test]
    fn a_locator_agrees_with_the_rope_in_any_order() {
        let text = "x\r\n🍊日b\rc\n\n".repeat(300);
        let (rope, offsets) = (Rope::from_str(&text), text.char_indices().map(|(offset, _)| offset));
        for unit in [Unit::Utf8, Unit::Utf16, Unit::Utf32] {
            let mut locator = Locator::new(&rope, unit);
            for offset in offsets.clone().chain(offsets.clone().step_by(7)).chain([text.len(), 3]) {
                assert_eq!(locator.position(offset), unit.position(&rope, offset), "{unit:?} at {offset}");
            }
        }
    }

    #[test]
    fn impossible_positions_are_clamped() {
        let rope = Rope::from_str("x\r\n🍊b");
        assert_eq!(Unit::Utf16.offset(&rope, Position::new(0, 99)), 1);
        assert_eq!(Unit::Utf16.offset(&rope, Position::new(1, 1)), 3);
        assert_eq!(Unit::Utf8.offset(&rope, Position::new(1, 2)), 3);
        assert_eq!(Unit::Utf16.offset(&rope, Position::new(9, 0)), 8);
    }
}
