//! Where the fences of an open Markdown document are, so that an edit re-reads only the stretch that it touches.

use super::edits::Unchanged;
use super::thread_index::{ThreadIndex, slice};
use crate::limits;
use crate::lint::Context;
use crate::message::{is_thread, margin_in};
use crate::text::{FencedBlock, Span, fenced_blocks};
use ropey::Rope;
use rustc_hash::FxHashMap;

#[derive(Debug, Default)]
pub struct FenceIndex {
    /// One for each fence that holds brevity.
    pub threads: Vec<ThreadIndex>,
    /// The fences outside all lists and quotes. Nothing before the end of one bears on the Markdown after it.
    barriers: Vec<Span>,
    length: usize,
    /// Whether findings past the limit were dropped. An edit may bring them back, so all is then read again.
    is_over_limit: bool,
}

impl FenceIndex {
    pub fn new(rope: &Rope, context: Context<'_>) -> Self {
        let mut index = Self::default();
        index.update(rope, Unchanged { start: 0, end: 0 }, context);
        index
    }

    pub fn update(&mut self, rope: &Rope, unchanged: Unchanged, context: Context<'_>) {
        if self.is_over_limit {
            *self = Self::new(rope, context);
            return;
        }
        let (old_length, length) = (std::mem::replace(&mut self.length, rope.len_bytes()), rope.len_bytes());
        let moved = |span: Span| Span::new(span.start + length - old_length, span.end + length - old_length);
        let is_after = |span: Span| span.start > old_length - unchanged.end;
        let line_start = rope.line_to_byte(rope.byte_to_line(unchanged.start.min(length)));
        let first = self.barriers.partition_point(|fence| fence.end < line_start);
        let start = first.checked_sub(1).map_or(0, |before| self.barriers[before].end);
        let next = self.barriers.partition_point(|&fence| !is_after(fence));

        // If the next barrier is found again, the Markdown after it is as it was.
        let blocks_to = |end| blocks_in(rope, Span::new(start, end));
        let reached = self.barriers.get(next).map(|&fence| moved(fence)).and_then(|fence| {
            let mut blocks = blocks_to(fence.end);
            blocks.pop_if(|last| last.span == fence && last.is_top_level).map(|_| blocks)
        });
        let (next, old_end) = match reached {
            Some(_) => (next, self.barriers[next].start),
            None => (self.barriers.len(), usize::MAX),
        };
        let blocks = reached.unwrap_or_else(|| blocks_to(length));
        self.barriers[next..].iter_mut().for_each(|fence| *fence = moved(*fence));
        self.barriers
            .splice(first..next, blocks.iter().filter(|block| block.is_top_level).map(|block| block.span));

        let [first, next] =
            [start, old_end].map(|end| self.threads.partition_point(|thread| thread.offset < end));
        let mut untouched: FxHashMap<Span, ThreadIndex> = FxHashMap::default();
        for thread in self.threads[first..next].iter_mut().map(std::mem::take) {
            match thread.whole() {
                span if span.end < unchanged.start => untouched.insert(span, thread),
                span if is_after(span) => untouched.insert(moved(span), thread),
                _ => None,
            };
        }
        self.threads[next..].iter_mut().for_each(|thread| thread.offset = moved(thread.whole()).start);
        let mut weight = 0;
        let thread = |block: &FencedBlock| {
            let known = untouched
                .remove(&block.content)
                .filter(|known| known.margin.quote_depth == block.quote_depth);
            let mut thread = known.unwrap_or_else(|| {
                let text = slice(rope, block.content);
                ThreadIndex::of(&text, margin_in(&text, block.quote_depth), context, &mut weight)
            });
            thread.offset = block.content.start;
            thread
        };
        let fresh: Vec<ThreadIndex> = blocks.iter().filter(|block| is_thread(block)).map(thread).collect();
        self.threads.splice(first..next, fresh);
        self.is_over_limit = weight > limits::FINDINGS;
    }
}

fn blocks_in(rope: &Rope, stretch: Span) -> Vec<FencedBlock> {
    let placed = |block: FencedBlock| FencedBlock {
        span: block.span.shifted(stretch.start),
        content: block.content.shifted(stretch.start),
        ..block
    };
    fenced_blocks(&slice(rope, stretch)).into_iter().map(placed).collect()
}
