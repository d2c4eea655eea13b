//! Splits a thread into messages. Given the thread's indent, each line decides for itself whether
//! it starts one, so an edit never changes how distant text splits.

use super::envelope::is_boundary;
use crate::text::{Span, indent_width, is_space, lines};

/// The indent of the first line that holds anything.
pub fn thread_indent(text: &str) -> usize {
    let mut texts = lines(text).map(|line| line.of(text));
    texts.find(|line| !line.trim_matches(is_space).is_empty()).map_or(0, indent_width)
}

/// Spans that cover `text`. Each but the first starts with a tilde or wrapper line.
pub fn split_thread(text: &str, indent: usize) -> Vec<Span> {
    let starts = lines(text).skip(1).filter(|line| is_boundary(line.of(text), indent)).map(|line| line.start);
    let mut start = 0;
    starts.chain([text.len()]).map(|end| Span::new(std::mem::replace(&mut start, end), end)).collect()
}
