//! Splits a thread into messages. Given the thread's indent, each line decides for itself whether
//! it starts one, so an edit never changes how distant text splits.

use super::envelope::is_boundary;
use super::margin::Margin;
use crate::text::{FencedBlock, Span, fenced_blocks, is_space, lines, width_of_indent};

/// The indent of the first line that holds anything, other than a fence round the thread.
pub fn first_indent<L: Iterator<Item = char> + Clone>(lines: impl Iterator<Item = L>) -> usize {
    let mut indents = lines.filter_map(|line| {
        let start = line.clone().skip_while(|&c| is_space(c)).take(3);
        (start.clone().next().is_some() && !start.eq("```".chars())).then(|| width_of_indent(line))
    });
    indents.next().unwrap_or(0)
}

/// Spans that cover `text`. Each but the first starts with a tilde or wrapper line.
pub fn split_thread(text: &str, margin: Margin) -> Vec<Span> {
    let is_in_margin = |c| (is_space(c) && c != '\n' && c != '\r') || (c == '>' && margin.quote_depth > 0);
    let marks = memchr::memchr2_iter(b'~', b'<', text.as_bytes());
    let starts = marks.filter_map(|mark| {
        let before = text[..mark].trim_end_matches(is_in_margin);
        let rest = before.ends_with(['\n', '\r']).then(|| &text[before.len()..])?;
        is_boundary(margin.unquoted(lines(rest).next()?, rest).of(rest), margin.indent)
            .then_some(before.len())
    });
    let mut start = 0;
    starts.chain([text.len()]).map(|end| Span::new(std::mem::replace(&mut start, end), end)).collect()
}

/// Where a message stands in its document.
#[derive(Clone, Copy, Debug)]
pub struct MessagePlace {
    pub span: Span,
    pub margin: Margin,
    /// Counted from 0 in its own thread.
    pub number: usize,
}

/// The messages of a text that is one thread.
pub fn messages_of(thread: &str) -> Vec<MessagePlace> {
    messages_in(thread, Span::whole(thread), 0).collect()
}

/// The messages of each fence tagged `brevity` or `brv`. Each fence is a thread of its own.
pub fn messages_in_markdown(markdown: &str) -> Vec<MessagePlace> {
    let threads = fenced_blocks(markdown).into_iter().filter(is_thread);
    threads.flat_map(|block| messages_in(markdown, block.content, block.quote_depth)).collect()
}

pub fn is_thread(block: &FencedBlock) -> bool {
    matches!(&*block.language, "brevity" | "brv") && !block.content.is_empty()
}

/// The margin of a thread that stands in so many block quotes.
pub fn margin_in(thread: &str, quote_depth: usize) -> Margin {
    let quoted = Margin { quote_depth, indent: 0 };
    let indent = first_indent(lines(thread).map(|line| quoted.unquoted(line, thread).of(thread).chars()));
    Margin { quote_depth, indent }
}

fn messages_in(document: &str, thread: Span, quote_depth: usize) -> impl Iterator<Item = MessagePlace> {
    let (text, margin) = (thread.of(document), margin_in(thread.of(document), quote_depth));
    let spans = split_thread(text, margin).into_iter().enumerate();
    spans.map(move |(number, span)| MessagePlace { span: span.shifted(thread.start), margin, number })
}
