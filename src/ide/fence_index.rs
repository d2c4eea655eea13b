//! Where the fences of an open Markdown document are, so that an edit re-reads only the stretch that it touches.

use super::edits::{Unchanged, slice};
use super::thread_index::ThreadIndex;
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
}

/// Some edits, seen from the text before them.
#[derive(Clone, Copy)]
struct Change {
    unchanged: Unchanged,
    old_length: usize,
    length: usize,
}

impl Change {
    fn precedes(self, span: Span) -> bool {
        span.start > self.old_length - self.unchanged.suffix
    }

    /// Where a span that it precedes is now.
    fn moved(self, span: Span) -> Span {
        Span::new(span.start + self.length - self.old_length, span.end + self.length - self.old_length)
    }
}

impl FenceIndex {
    pub fn new(rope: &Rope, context: Context<'_>) -> Self {
        let mut index = Self::default();
        index.update(rope, Unchanged { prefix: 0, suffix: 0 }, context);
        index
    }

    pub fn update(&mut self, rope: &Rope, unchanged: Unchanged, context: Context<'_>) {
        let change = Change { unchanged, old_length: self.length, length: rope.len_bytes() };
        self.length = change.length;
        let (replaced, blocks) = self.parse_stretch(rope, change);
        let [first, next] = [replaced.start, replaced.end]
            .map(|end| self.threads.partition_point(|thread| thread.offset < end));
        let (mut untouched, mut weight) = (take_untouched(&mut self.threads[first..next], change), 0);
        self.threads[next..].iter_mut().for_each(|thread| thread.offset = change.moved(thread.whole()).start);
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
        if self.threads.iter().any(ThreadIndex::has_forgotten) {
            let mut weight = 0;
            self.threads.iter_mut().for_each(|thread| thread.recall(rope, context, &mut weight));
        }
    }

    /// Parses from the barrier before the change to the one after it, and updates the barriers. Returns that stretch of
    /// the old text, and the blocks that now stand in its place.
    fn parse_stretch(&mut self, rope: &Rope, change: Change) -> (Span, Vec<FencedBlock>) {
        let line_start = rope.line_to_byte(rope.byte_to_line(change.unchanged.prefix.min(change.length)));
        let first = self.barriers.partition_point(|fence| fence.end < line_start);
        let start = first.checked_sub(1).map_or(0, |before| self.barriers[before].end);
        let next = self.barriers.partition_point(|&fence| !change.precedes(fence));

        // If the next barrier is found again, the Markdown after it is as it was.
        let blocks_to = |end| blocks_in(rope, Span::new(start, end));
        let reached = self.barriers.get(next).map(|&fence| change.moved(fence)).and_then(|fence| {
            let mut blocks = blocks_to(fence.end);
            blocks.pop_if(|last| last.span == fence && last.is_top_level).map(|_| blocks)
        });
        let (blocks, old_end, kept) = match reached {
            Some(blocks) => (blocks, self.barriers[next].start, next),
            None => (blocks_to(change.length), change.old_length, self.barriers.len()),
        };
        self.barriers[kept..].iter_mut().for_each(|fence| *fence = change.moved(*fence));
        self.barriers
            .splice(first..kept, blocks.iter().filter(|block| block.is_top_level).map(|block| block.span));
        (Span::new(start, old_end), blocks)
    }
}

/// Takes all of `threads`, and gives back those whose text is as it was, by where it is now.
fn take_untouched(threads: &mut [ThreadIndex], change: Change) -> FxHashMap<Span, ThreadIndex> {
    let placed = |thread: ThreadIndex| match thread.whole() {
        span if span.end < change.unchanged.prefix => Some((span, thread)),
        span => change.precedes(span).then(|| (change.moved(span), thread)),
    };
    threads.iter_mut().map(std::mem::take).filter_map(placed).collect()
}

fn blocks_in(rope: &Rope, stretch: Span) -> Vec<FencedBlock> {
    let placed = |block: FencedBlock| FencedBlock {
        span: block.span.shifted(stretch.start),
        content: block.content.shifted(stretch.start),
        ..block
    };
    fenced_blocks(&slice(rope, stretch)).into_iter().map(placed).collect()
}
