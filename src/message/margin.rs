//! What stands before each line of a thread, and is no part of it.

use crate::text::{Span, is_space, line_end, lines};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Margin {
    /// The `>` marks of the Markdown block quotes that hold the thread.
    pub quote_depth: usize,
    /// The columns between those marks and the thread's first line.
    pub indent: usize,
}

impl Margin {
    /// What adds `added` after `last_line` of `text`, each on a line of its own that starts as that one does.
    pub fn continued(self, text: &str, last_line: Span, added: &[String]) -> String {
        let marks = Span::new(last_line.start, self.unquoted(last_line, text).start).of(text);
        let opening = format!("{}{marks}{}", line_end(text), " ".repeat(self.indent));
        added.iter().flat_map(|line| [opening.as_str(), line]).collect()
    }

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
