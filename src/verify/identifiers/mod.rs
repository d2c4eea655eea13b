//! The identifiers of a source that its draft lacks, and those that the draft has made up.

mod draft_index;
mod fate;
mod find;
mod invented;
mod near_miss;
mod numbers;
mod shapes;
mod times;

pub use draft_index::DraftIndex;
pub use invented::invented;

use super::loss::{IdentifierKind, Loss, LossKind};
use crate::dictionary::Dictionary;
use crate::text::Span;
use fate::Judge;
use near_miss::NearMisses;
use rustc_hash::FxHashSet;

/// A pattern that is written in this crate, and compiled when it is first needed. Its word
/// boundaries are ASCII ones, which are much faster.
macro_rules! pattern {
    ($source:expr) => {{
        static PATTERN: std::sync::LazyLock<regex::Regex> = std::sync::LazyLock::new(|| {
            regex::Regex::new(&$source.replace(r"\b", r"(?-u:\b)")).expect("the tests compile every pattern")
        });
        &*PATTERN
    }};
}
use pattern;

pub struct Source<'a> {
    pub text: &'a str,
    pub is_foreign: bool,
    pub small_numbers: bool,
    /// The sentences that ask the reader to do something, in order.
    pub requests: Vec<Span>,
}

#[derive(Clone, Copy, Debug)]
struct Identifier {
    kind: IdentifierKind,
    /// What is shown.
    span: Span,
    /// The part that must be kept, such as the digits of a `#12`.
    core: Span,
}

/// What a draft has done with an identifier.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Fate {
    Kept,
    /// The draft may have it in another form.
    Doubtful,
    /// It is gone, but a faithful draft may drop it. One that the draft has altered is lost.
    Dropped,
    Lost,
}

/// The identifiers that are certainly lost, and those that may be. Each is listed once.
pub fn lost(
    source: &Source<'_>,
    draft: &str,
    index: &DraftIndex,
    dictionary: &Dictionary,
) -> (Vec<Loss>, Vec<Loss>) {
    let wanted = find::find(source.text, dictionary, source.small_numbers);
    let (judge, mut seen) = (Judge::new(source, index), FxHashSet::default());
    let mut near_misses = None;
    let (mut certain, mut doubtful) = (Vec::new(), Vec::new());
    for identifier in wanted.iter().filter(|one| seen.insert((one.kind, one.core.of(source.text)))) {
        let fate = judge.fate(identifier);
        if fate == Fate::Kept {
            continue;
        }
        let near_misses =
            near_misses.get_or_insert_with(|| NearMisses::new(source.text, &wanted, index, dictionary));
        let near = near_misses.closest(source.text, identifier);
        let near_span = near.as_ref().and_then(|near| Some(Span::whole(near).shifted(draft.find(near)?)));
        let is_certain = match fate {
            Fate::Kept | Fate::Doubtful => false,
            // An `ACK` stands for whatever it would have read back.
            Fate::Lost => near.is_some() || !index.accepts,
            // A near miss inside a cited rule is chance, but one in an expanded path is not.
            Fate::Dropped => {
                near_span.is_some() || (near.is_some() && identifier.kind != IdentifierKind::Command)
            }
        };
        let loss = Loss {
            near,
            near_span,
            ..Loss::new(LossKind::Identifier(identifier.kind), source.text, identifier.span)
        };
        if is_certain { certain.push(loss) } else { doubtful.push(loss) }
    }
    (certain, doubtful)
}
