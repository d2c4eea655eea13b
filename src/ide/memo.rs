//! What an editor asks about every message after every key. Each answer is kept until its message is read again.

use super::highlight::Role;
use super::items::{Heading, Occurrence, PathMention, Pointer};
use crate::dictionary::Definition;
use crate::text::Span;
use std::sync::{Arc, OnceLock};

/// Filled when it is first asked for.
pub type Kept<T> = OnceLock<Arc<[T]>>;

/// All spans are offsets in the message.
#[derive(Debug, Default)]
pub struct Memo {
    pub highlights: Kept<(Span, Role)>,
    pub heading: Kept<Heading>,
    pub folds: Kept<Span>,
    pub paths: Kept<PathMention>,
    pub pointers: Kept<(Span, Pointer)>,
    pub occurrences: Kept<(Span, Occurrence, Arc<Definition>)>,
}
