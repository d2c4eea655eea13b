//! Compares a draft with the prose that it came from.
//!
//! An identifier that is certainly missing rejects the draft. Anything that rests on a reading only asks for a look.
//! A pass proves nothing.

mod batch;
mod compare;
mod identifiers;
mod language;
mod loss;
mod paragraphs;
mod passage;

pub use batch::{Pair, Unpaired, pair_by_id};
pub use loss::{IdentifierKind, Loss, LossKind};

use crate::dictionary::{Budget, Dictionary};
use crate::message::{MessagePlace, messages_of};
use crate::model::Model;
use crate::text::{LineIndex, is_space};
use identifiers::{DraftIndex, Source};
use passage::Passage;
use serde::Serialize;
use std::rc::Rc;

/// What a draft's aliases may come to. Less than elsewhere, since all of it is searched.
const EXPANDED_BYTES: usize = 8 << 20;

/// Shown wherever a source is not English.
pub const NOT_ENGLISH: &str =
    "The source does not seem to be English, so only its identifiers were compared, and not its meaning.";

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

#[derive(Debug, Serialize)]
pub struct Verification {
    pub verdict: Verdict,
    pub missing: Vec<Loss>,
    pub review: Vec<Loss>,
    pub meaning_compared: bool,
    #[serde(skip)]
    pub is_foreign: bool,
}

impl Verification {
    fn new(missing: Vec<Loss>, review: Vec<Loss>) -> Self {
        let verdict = match (missing.is_empty(), review.is_empty()) {
            (false, _) => Verdict::Reject,
            (true, false) => Verdict::Review,
            (true, true) => Verdict::Pass,
        };
        Self { verdict, missing, review, meaning_compared: false, is_foreign: false }
    }
}

/// With `small_numbers`, single digits must be kept too.
pub fn verify(source: &str, draft: &str, dictionary: &Dictionary, small_numbers: bool) -> Verification {
    let source = &paragraphs::unmarked(source);
    let budget = Rc::new(Budget::of(EXPANDED_BYTES));
    let read = |place: &MessagePlace| {
        (Model::new(place.span.of(draft), place.margin, dictionary).sharing(&budget), place.span.start)
    };
    let messages: Vec<(Model<'_>, usize)> = messages_of(draft).iter().map(read).collect();
    if messages.iter().all(|(model, _)| model.message.lines.is_empty()) {
        return Verification::new(placed(vec![Loss::empty("draft")], source), Vec::new());
    }
    if source.trim_matches(is_space).is_empty() {
        return Verification::new(Vec::new(), placed(vec![Loss::empty("source")], source));
    }

    let is_foreign = language::is_foreign(source);
    let sentences = if is_foreign { Vec::new() } else { passage::sentences(source) };
    let index = DraftIndex::new(&messages);
    let requests =
        sentences.iter().filter(|sentence| sentence.asks()).map(|sentence| sentence.span).collect();
    let given = Source { text: source, is_foreign, small_numbers, requests };
    let (missing, mut review) = identifiers::lost(&given, draft, &index, dictionary);
    let mut invented =
        identifiers::invented(source, &messages, sentences.iter().any(Passage::leaves_request_unnamed));
    // What stands in the place of a lost identifier has been reported with it.
    invented.retain(|span| {
        missing.iter().chain(&review).all(|loss| loss.near.as_deref() != Some(span.of(draft)))
    });

    let mut meaning_compared = false;
    if !is_foreign {
        match changed_meanings(source, draft, &sentences, &passage::statements(&messages)) {
            Some(losses) => {
                review.extend(losses);
                meaning_compared = true;
            }
            None => review.push(Loss::too_large(
                "there are too many clauses and statements to pair, so only identifiers were compared",
            )),
        }
    }
    let has_losses = !missing.is_empty() || !review.is_empty();
    if has_losses && (index.is_partial || budget.is_spent()) {
        review.push(Loss::too_large(
            "the draft's aliases come to more than can be searched, so what is listed may be in them",
        ));
    }
    let mut review = placed(review, source);
    let invented = invented.into_iter().map(|span| Loss::new(LossKind::Invented, draft, span));
    review.extend(placed(invented.collect(), draft));
    Verification { meaning_compared, is_foreign, ..Verification::new(placed(missing, source), review) }
}

fn changed_meanings(
    source: &str,
    draft: &str,
    sentences: &[Passage],
    statements: &[Passage],
) -> Option<Vec<Loss>> {
    let loss = |(sentence, found): (&Passage, compare::Difference)| Loss {
        near: found.near.map(|near| near.of(draft).to_owned()),
        near_span: found.near,
        sentence: Some(sentence.span.of(source).to_owned()),
        ..Loss::new(LossKind::Meaning(found.kind), source, found.span)
    };
    Some(compare::differences(sentences, statements)?.into_iter().map(loss).collect())
}

/// In order, each with its line in `text`.
fn placed(mut losses: Vec<Loss>, text: &str) -> Vec<Loss> {
    let index = LineIndex::new(text);
    losses.sort_by_key(|loss| loss.span);
    losses.iter_mut().for_each(|loss| loss.line = index.line_of(loss.span.start) + 1);
    losses
}
