//! Strips inline Markdown from a line, and remembers where each remaining byte came from.

use crate::text::{Span, Token, TokenKind, is_space, scan, scan_into};

/// Text without its decoration.
#[derive(Debug, Default)]
pub struct Plain {
    pub text: String,
    /// Stretches that were in backticks or bold, in order of their ends.
    pub marked: Vec<Span>,
    /// Set for a row of a table.
    pub columns: Option<Columns>,
    /// Each copied stretch of `text`, with its start in the source.
    pieces: Vec<(Span, usize)>,
    /// The decoration in the source, in order.
    dropped: Vec<Span>,
}

/// How many columns a table has, and which one holds the names.
#[derive(Clone, Copy, Debug)]
pub struct Columns {
    pub name: usize,
    pub count: usize,
}

/// What to do with a stretch of the source.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Edit {
    Drop,
    OpenMark,
    CloseMark,
    Replace(&'static str),
}

impl Plain {
    /// The span of the source that `span` of the plain text came from.
    pub fn to_source(&self, span: Span) -> Span {
        let map = |offset: usize, index: usize| match self.pieces.get(index.saturating_sub(1)) {
            Some(&(piece, source)) => source + offset.saturating_sub(piece.start).min(piece.len()),
            None => 0,
        };
        let start = map(span.start, self.pieces.partition_point(|(piece, _)| piece.start <= span.start));
        let end = map(span.end, self.pieces.partition_point(|(piece, _)| piece.start < span.end));
        Span::new(start, end)
    }

    /// As [`Plain::to_source`], with the decoration that belongs to the span alone.
    pub fn to_source_decorated(&self, span: Span) -> Span {
        let mut outer = self.to_source(span);
        let ending_here = self.marked.partition_point(|marked| marked.end < span.end);
        if self.marked[ending_here..]
            .iter()
            .take_while(|marked| marked.end == span.end)
            .any(|marked| marked.start < span.start)
        {
            return outer;
        }
        let dropped_at = |offset| Span::find(offset, &self.dropped, |&dropped| dropped);
        while let Some(before) = outer.start.checked_sub(1).and_then(dropped_at) {
            outer.start = before.start;
        }
        while let Some(after) = dropped_at(outer.end) {
            outer.end = after.end;
        }
        outer
    }

    /// The offset in the plain text of a source offset that was copied, or that ends a copy.
    pub fn offset_of(&self, source_offset: usize) -> Option<usize> {
        let index = self.pieces.partition_point(|&(_, source)| source <= source_offset);
        let &(piece, source) = self.pieces.get(index.checked_sub(1)?)?;
        Some(piece.start + source_offset - source).filter(|&offset| offset <= piece.end)
    }

    /// Appends `span` of the source unchanged.
    pub fn copy(&mut self, source: &str, span: Span) {
        if !span.is_empty() {
            self.pieces.push((Span::whole(span.of(source)).shifted(self.text.len()), span.start));
            self.text.push_str(span.of(source));
        }
    }

    /// Appends `line` of the source without its decoration.
    pub fn append(&mut self, source: &str, line: Span) {
        let mut done = line.start;
        let mut open = Vec::new();
        for (span, edit) in edits(source, line) {
            self.copy(source, Span::new(done, span.start));
            done = done.max(span.end);
            self.dropped.push(span);
            match edit {
                Edit::Drop => {}
                Edit::OpenMark => open.push(self.text.len()),
                Edit::CloseMark => {
                    self.marked.extend(open.pop().map(|start| Span::new(start, self.text.len())))
                }
                Edit::Replace(text) => self.text.push_str(text),
            }
        }
        self.copy(source, Span::new(done, line.end));
    }
}

fn edits(source: &str, line: Span) -> Vec<(Span, Edit)> {
    let mut edits = Vec::new();
    if !line.of(source).contains(['`', '*', '_', '[', '\\', '<']) {
        return edits;
    }
    let mut tokens = Vec::new();
    scan_into(source, line, &mut tokens);
    let mut inline = Inline { source, line, emphasis: [None; 4], bracket: None, edits: &mut edits };
    let mut done = line.start;
    for token in tokens.iter().filter(|token| token.is_opaque()) {
        inline.read(Span::new(done, token.span.start));
        done = token.span.end;
        if token.kind == (TokenKind::Code { closed: true }) && is_decoration(source, line, token) {
            let inner = token.inner(source);
            inline.edits.push((Span::new(token.span.start, inner.start), Edit::OpenMark));
            inline.edits.push((Span::new(inner.end, token.span.end), Edit::CloseMark));
        }
    }
    inline.read(Span::new(done, line.end));
    edits.sort_unstable();
    edits
}

/// Backticks are decoration round one word, round a name, and round a whole definition.
fn is_decoration(source: &str, line: Span, code: &Token) -> bool {
    let inner = code.inner(source).of(source);
    let after = Span::new(code.span.end, line.end).of(source).trim_start_matches(['*', '_']);
    let is_word =
        matches!(scan(&inner.replace(['{', '}', '<', '>'], "_")).as_slice(), [only] if only.is_word());
    let is_name = |text| super::Name::parse(text, text).is_some();
    let fills_line = code.span == line.trimmed(source);
    is_word
        || (after.trim_start_matches(is_space).starts_with('=') && is_name(inner))
        || (fills_line && inner.split_once(" = ").is_some_and(|(name, _)| is_name(name)))
}

/// Finds emphasis, links and escapes in the stretches between opaque spans.
struct Inline<'a> {
    source: &'a str,
    line: Span,
    /// The unclosed `*`, `**`, `_` and `__`.
    emphasis: [Option<Span>; 4],
    bracket: Option<usize>,
    edits: &'a mut Vec<(Span, Edit)>,
}

impl Inline<'_> {
    fn read(&mut self, stretch: Span) {
        let bytes = self.source.as_bytes();
        let mut at = stretch.start;
        while at < stretch.end {
            let rest = &bytes[at..stretch.end];
            at += match rest {
                [b'\\', b'_' | b'*' | b'|' | b'#' | b'<' | b'>' | b'[' | b']', ..] => {
                    self.edits.push((Span::new(at, at + 1), Edit::Drop));
                    2
                }
                [marker @ (b'*' | b'_'), ..] => {
                    let run = rest.iter().take_while(|byte| *byte == marker).count();
                    self.emphasis_mark(Span::new(at, at + run), *marker == b'_');
                    run
                }
                // The end of an anchor round a name.
                [b'<', b'/', b'a', b'>', b' ', b'=', ..] | [b'<', b'/', b'a', b'>', b':', ..] => {
                    self.edits.push((Span::new(at, at + 4), Edit::Drop));
                    4
                }
                [b'[', ..] => {
                    self.bracket = Some(at);
                    1
                }
                [b']', b'(', ..] => self.link_end(at),
                _ => 1,
            };
        }
    }

    /// Globs (`**/*.rs`) and names (`__init__.py`) keep their marks.
    fn emphasis_mark(&mut self, mark: Span, is_underscore: bool) {
        let before =
            Span::new(self.line.start, mark.start).of(self.source).chars().next_back().unwrap_or(' ');
        let after = Span::new(mark.end, self.line.end).of(self.source);
        let next = after.chars().next().unwrap_or(' ');
        let is_bold = mark.len() > 1;
        let slot = &mut self.emphasis[usize::from(is_underscore) * 2 + usize::from(is_bold)];
        let ends_word = is_space(next)
            || matches!(next, ',' | ';' | ':' | ')' | '=')
            || after == "."
            || after.starts_with(". ");
        match *slot {
            Some(open) if !is_space(before) && ends_word => {
                *slot = None;
                let inner = Span::new(open.end, mark.start).of(self.source);
                if !is_underscore || inner.contains(' ') || after.starts_with(" =") {
                    let (start, end) =
                        if is_bold { (Edit::OpenMark, Edit::CloseMark) } else { (Edit::Drop, Edit::Drop) };
                    self.edits.extend([(open, start), (mark, end)]);
                }
            }
            _ if (is_space(before) || before == '(') && !is_space(next) && !matches!(next, '/' | '.') => {
                *slot = Some(mark);
            }
            _ => {}
        }
    }

    /// A link's target stays, in brackets, unless it repeats the text.
    fn link_end(&mut self, at: usize) -> usize {
        let Some(open) = self.bracket.take() else { return 1 };
        let rest = Span::new(at + 2, self.line.end).of(self.source);
        let Some(length) = rest.find([')', ']']).filter(|&end| rest[end..].starts_with(')')) else {
            return 1;
        };
        let label = Span::new(open + 1, at).of(self.source).trim_matches(['`', '*']);
        self.edits.push((Span::new(open, open + 1), Edit::Drop));
        let is_name = rest[length + 1..].starts_with(" =");
        if is_name || rest[..length].ends_with(label.trim_end_matches('/')) || rest[..length].ends_with(label)
        {
            self.edits.push((Span::new(at, at + 3 + length), Edit::Drop));
        } else {
            self.edits.push((Span::new(at, at + 1), Edit::Replace(" ")));
        }
        length + 3
    }
}
