//! Finds the threads in a Markdown document.

use crate::text::{Fence, Span, lines};

/// The inside of each fence tagged `brevity` or `brv`.
pub fn fenced_threads(markdown: &str) -> Vec<Span> {
    let mut threads = Vec::new();
    let mut lines = lines(markdown);
    while let Some(fence) = lines.find_map(|line| Fence::open(without_bullet(line.of(markdown)))) {
        let inside = lines.by_ref().take_while(|line| !fence.is_closed_by(line.of(markdown)));
        let is_thread = ["brevity", "brv"].iter().any(|tag| fence.language.eq_ignore_ascii_case(tag));
        threads.extend(inside.reduce(Span::to).filter(|_| is_thread));
    }
    threads
}

fn without_bullet(line: &str) -> &str {
    let line = line.trim_start();
    let rest = line.trim_start_matches(|c: char| c.is_ascii_digit());
    ["- ", "* ", "+ ", ". ", ") "].iter().find_map(|marker| rest.strip_prefix(marker)).unwrap_or(line)
}
