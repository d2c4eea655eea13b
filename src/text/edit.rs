//! A change to a text.

use super::Span;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Edit {
    pub span: Span,
    pub text: String,
}

impl Edit {
    pub fn replace(span: Span, text: impl Into<String>) -> Self {
        Self { span, text: text.into() }
    }

    pub fn insert(offset: usize, text: impl Into<String>) -> Self {
        Self::replace(Span::at(offset), text)
    }

    /// Adds `line` to the end of `text`, with the text's own line ends. No other byte changes.
    pub fn append_line(text: &str, line: &str) -> Self {
        let end = line_end(text);
        let last_line = text.trim_end_matches(['\n', '\r']).rsplit(['\n', '\r']).next().unwrap_or("");
        let closer = if text.is_empty() || text.ends_with(['\n', '\r']) { "" } else { end };
        // Markdown would take a line straight after a table as another row.
        let gap =
            if last_line.trim_start().starts_with('|') && !text.ends_with(&end.repeat(2)) { end } else { "" };
        Self::insert(text.len(), format!("{closer}{gap}{line}{end}"))
    }

    pub fn shifted(self, by: usize) -> Self {
        Self { span: self.span.shifted(by), ..self }
    }
}

/// `text` with the edits made. One that overlaps an earlier one is left out.
pub fn apply(text: &str, mut edits: Vec<Edit>) -> String {
    edits.sort_by_key(|edit| edit.span);
    let (mut edited, mut done) = (String::with_capacity(text.len()), 0);
    for edit in edits {
        if edit.span.start >= done {
            edited.push_str(Span::new(done, edit.span.start).of(text));
            edited.push_str(&edit.text);
            done = edit.span.end;
        }
    }
    edited + Span::new(done, text.len()).of(text)
}

/// The first line end in `text`, or LF.
pub fn line_end(text: &str) -> &'static str {
    match text.find(['\n', '\r']).map(|index| &text.as_bytes()[index..]) {
        Some([b'\r', b'\n', ..]) => "\r\n",
        Some([b'\r', ..]) => "\r",
        _ => "\n",
    }
}
