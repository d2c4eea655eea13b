//! Splits a thread into messages. Given the thread's indent, each line decides for itself whether
//! it starts one, so an edit never changes how distant text splits.

use super::envelope::is_boundary;
use crate::text::{Span, is_space, lines, width_of_indent};

/// The indent of the first line that holds anything, other than a fence round the thread.
pub fn thread_indent(text: &str) -> usize {
    first_indent(lines(text).map(|line| line.of(text).chars()))
}

/// As [`thread_indent`], for a text that is not in one piece.
pub fn first_indent<L: Iterator<Item = char> + Clone>(lines: impl Iterator<Item = L>) -> usize {
    let mut indents = lines.filter_map(|line| {
        let start = line.clone().skip_while(|&c| is_space(c)).take(3);
        (start.clone().next().is_some() && !start.eq("```".chars())).then(|| width_of_indent(line))
    });
    indents.next().unwrap_or(0)
}

/// Spans that cover `text`. Each but the first starts with a tilde or wrapper line.
pub fn split_thread(text: &str, indent: usize) -> Vec<Span> {
    let marks = memchr::memchr2_iter(b'~', b'<', text.as_bytes());
    let starts = marks.filter_map(|mark| {
        let before = text[..mark].trim_end_matches(|c| is_space(c) && c != '\n' && c != '\r');
        let rest = before.ends_with(['\n', '\r']).then(|| &text[before.len()..])?;
        is_boundary(lines(rest).next()?.of(rest), indent).then_some(before.len())
    });
    let mut start = 0;
    starts.chain([text.len()]).map(|end| Span::new(std::mem::replace(&mut start, end), end)).collect()
}

/// Where a message stands in its document.
#[derive(Clone, Copy, Debug)]
pub struct MessagePlace {
    pub span: Span,
    pub indent: usize,
    /// Counted from 0 in its own thread.
    pub number: usize,
}

/// The messages of each of the `threads` of `text`.
pub fn messages_of(text: &str, threads: &[Span]) -> Vec<MessagePlace> {
    let of_thread = |thread: &Span| {
        let (start, indent) = (thread.start, thread_indent(thread.of(text)));
        let spans = split_thread(thread.of(text), indent).into_iter().enumerate();
        spans.map(move |(number, span)| MessagePlace { span: span.shifted(start), indent, number })
    };
    threads.iter().flat_map(of_thread).collect()
}
