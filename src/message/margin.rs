//! What stands before each line of a thread, and is no part of it.

use crate::text::{Span, is_space, lines};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Margin {
    /// The `>` marks of the Markdown block quotes that hold the thread.
    pub quote_depth: usize,
    /// The columns between those marks and the thread's first line.
    pub indent: usize,
}

impl Margin {
    /// `text` with no margin before its lines.
    pub fn removed_from(self, text: &str) -> String {
        if self == Self::default() {
            return text.to_owned();
        }
        let own = |line: Span| {
            let line = self.unquoted(line, text).of(text);
            &line[line.bytes().take(self.indent).take_while(|&byte| byte == b' ').count()..]
        };
        lines(text).map(own).collect::<Vec<_>>().join("\n")
    }

    /// `line` without its quote marks.
    pub fn unquoted(self, line: Span, text: &str) -> Span {
        let mut rest = line.of(text);
        for _ in 0..self.quote_depth {
            let Some(after) = rest.trim_start_matches(is_space).strip_prefix('>') else { break };
            rest = after;
        }
        line.skip(line.len() - rest.len())
    }
}
