//! Compares a draft with the prose that it came from.
//!
//! A missing identifier is certain, and rejects the draft. A missing obligation is a guess from
//! English cue words, and only asks for a look. A pass proves nothing.

mod cues;
mod draft;
mod draft_index;
mod identifiers;
mod obligations;
mod order;
mod prose;
mod words;

use crate::dictionary::{Budget, Dictionary};
use crate::message::messages_of;
use crate::model::Model;
use crate::text::{LineIndex, Span};
use draft_index::DraftIndex;
use serde::Serialize;
use std::rc::Rc;

/// What a draft's aliases may come to. Less than elsewhere, since all of it is searched.
const EXPANDED_BYTES: usize = 8 << 20;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Verdict {
    Pass,
    Review,
    Reject,
}

impl Verdict {
    pub fn name(self) -> &'static str {
        match self {
            Self::Pass => "pass",
            Self::Review => "review",
            Self::Reject => "reject",
        }
    }
}

/// Something in the source that the draft lacks.
#[derive(Clone, Debug, Serialize)]
pub struct Loss {
    pub kind: &'static str,
    pub text: String,
    /// In the source, counted from 1.
    pub line: usize,
    /// What the draft has in its place.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub near: Option<String>,
    /// For an obligation, the source's whole sentence.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub sentence: Option<String>,
    /// In the source.
    #[serde(skip)]
    pub span: Span,
}

#[derive(Debug, Serialize)]
pub struct Verification {
    pub verdict: Verdict,
    pub missing: Vec<Loss>,
    pub review: Vec<Loss>,
}

impl Loss {
    fn new(kind: &'static str, source: &str, span: Span) -> Self {
        Self { kind, text: span.of(source).to_owned(), line: 0, near: None, sentence: None, span }
    }

    fn empty(what: &str) -> Self {
        Self { text: format!("the {what} is empty"), ..Self::new("empty", "", Span::at(0)) }
    }

    fn too_large(cause: &str) -> Self {
        Self { text: format!("too-large: {cause}"), ..Self::new("too-large", "", Span::at(0)) }
    }

    /// Whether `text` says why little was compared, and quotes nothing.
    pub fn is_notice(&self) -> bool {
        matches!(self.kind, "empty" | "too-large")
    }
}

/// With `small_numbers`, single digits must be kept too.
pub fn verify(source: &str, draft: &str, dictionary: &Dictionary, small_numbers: bool) -> Verification {
    let budget = Rc::new(Budget::of(EXPANDED_BYTES));
    let places = messages_of(draft);
    let resolve = |place: &crate::message::MessagePlace| {
        Model::new(place.span.of(draft), place.margin, dictionary).sharing(&budget)
    };
    let messages: Vec<Model<'_>> = places.iter().map(resolve).collect();
    let (mut missing, mut review) = (Vec::new(), Vec::new());
    if messages.iter().all(|model| model.message.lines.is_empty()) {
        missing.push(Loss::empty("draft"));
    } else if source.trim_matches(crate::text::is_space).is_empty() {
        review.push(Loss::empty("source"));
    } else {
        let carried = DraftIndex::new(&messages);
        let identifiers = identifiers::find(source, dictionary, small_numbers);
        missing = carried.missing(source, &identifiers, dictionary);
        review = obligations::lost(source, &draft::entries(&messages));
        review.extend(carried.changed_times(source));
        // What was left out could only have made up for a loss.
        if (carried.is_partial || budget.is_spent()) && !(missing.is_empty() && review.is_empty()) {
            review.push(Loss::too_large(
                "the draft's aliases come to more than can be searched, so what is listed may be in them",
            ));
        }
    }
    let index = LineIndex::new(source);
    for losses in [&mut missing, &mut review] {
        losses.sort_by_key(|loss| loss.span);
        losses.iter_mut().for_each(|loss| loss.line = index.line_of(loss.span.start) + 1);
    }
    let verdict = match (missing.is_empty(), review.is_empty()) {
        (false, _) => Verdict::Reject,
        (true, false) => Verdict::Review,
        (true, true) => Verdict::Pass,
    };
    Verification { verdict, missing, review }
}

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
