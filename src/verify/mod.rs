//! Compares a draft with the prose that it came from.
//!
//! A missing identifier is certain, and rejects the draft. A difference in meaning rests on a reading of
//! English, and only asks for a look. A pass proves nothing.

mod batch;
mod compare;
mod identifiers;
mod paragraphs;
mod reading;

pub use batch::{Pair, Unpaired, pair_by_id};

use crate::dictionary::{Budget, Dictionary};
use crate::message::messages_of;
use crate::model::Model;
use crate::text::{LineIndex, Span};
use identifiers::DraftIndex;
use serde::Serialize;
use std::rc::Rc;

/// What a draft's aliases may come to. Less than elsewhere, since all of it is searched.
const EXPANDED_BYTES: usize = 8 << 20;
const INVENTED: &str = "invented";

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

/// Something in the source that the draft lacks or changes, or an identifier that the draft invents.
#[derive(Clone, Debug, Serialize)]
pub struct Loss {
    pub kind: &'static str,
    pub text: String,
    /// That of `span`, counted from 1.
    pub line: usize,
    /// What the draft has in its place.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub near: Option<String>,
    /// For a difference in meaning, the source's whole sentence.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub sentence: Option<String>,
    /// In the source, or for an invented identifier in the draft.
    #[serde(skip)]
    pub span: Span,
    /// Where `near` is written in the draft.
    #[serde(skip)]
    pub near_span: Option<Span>,
}

#[derive(Debug, Serialize)]
pub struct Verification {
    pub verdict: Verdict,
    pub missing: Vec<Loss>,
    pub review: Vec<Loss>,
}

impl Loss {
    fn new(kind: &'static str, source: &str, span: Span) -> Self {
        Self {
            kind,
            text: span.of(source).to_owned(),
            line: 0,
            near: None,
            sentence: None,
            span,
            near_span: None,
        }
    }

    fn empty(what: &str) -> Self {
        Self { text: format!("the {what} is empty"), ..Self::new("empty", "", Span::at(0)) }
    }

    fn too_large(cause: &str) -> Self {
        Self { text: format!("too-large: {cause}"), ..Self::new("too-large", "", Span::at(0)) }
    }

    pub fn is_invented(&self) -> bool {
        self.kind == INVENTED
    }

    /// Whether `text` says why little was compared, and quotes nothing.
    pub fn is_notice(&self) -> bool {
        matches!(self.kind, "empty" | "too-large")
    }
}

/// With `small_numbers`, single digits must be kept too.
pub fn verify(source: &str, draft: &str, dictionary: &Dictionary, small_numbers: bool) -> Verification {
    let source = &paragraphs::unmarked(source);
    let budget = Rc::new(Budget::of(EXPANDED_BYTES));
    let places = messages_of(draft);
    let resolve = |place: &crate::message::MessagePlace| {
        (Model::new(place.span.of(draft), place.margin, dictionary).sharing(&budget), place.span.start)
    };
    let messages: Vec<(Model<'_>, usize)> = places.iter().map(resolve).collect();
    let (mut missing, mut review, mut invented) = (Vec::new(), Vec::new(), Vec::new());
    if messages.iter().all(|(model, _)| model.message.lines.is_empty()) {
        missing.push(Loss::empty("draft"));
    } else if source.trim_matches(crate::text::is_space).is_empty() {
        review.push(Loss::empty("source"));
    } else {
        let carried = DraftIndex::new(messages.iter().map(|(model, _)| model));
        let identifiers = identifiers::find(source, dictionary, small_numbers);
        missing = carried.missing(source, &identifiers, dictionary);
        for loss in &mut missing {
            loss.near_span =
                loss.near.as_ref().and_then(|near| Some(Span::whole(near).shifted(draft.find(near)?)));
        }
        review = changed_meanings(source, draft, &messages);
        invented = identifiers::invented(source, &messages);
        // What stands in the place of a lost identifier has been reported with it.
        invented.retain(|span| !missing.iter().any(|loss| loss.near.as_deref() == Some(span.of(draft))));
        let times = identifiers::changed_times(source, &carried.text);
        review.extend(times.into_iter().map(|span| Loss::new("time", source, span)));
        // What was left out could only have made up for a loss.
        if (carried.is_partial || budget.is_spent()) && !(missing.is_empty() && review.is_empty()) {
            review.push(Loss::too_large(
                "the draft's aliases come to more than can be searched, so what is listed may be in them",
            ));
        }
    }
    let (missing, mut review) = (placed(missing, source), placed(review, source));
    review.extend(placed(invented.into_iter().map(|span| Loss::new(INVENTED, draft, span)).collect(), draft));
    let verdict = match (missing.is_empty(), review.is_empty()) {
        (false, _) => Verdict::Reject,
        (true, false) => Verdict::Review,
        (true, true) => Verdict::Pass,
    };
    Verification { verdict, missing, review }
}

fn changed_meanings(source: &str, draft: &str, messages: &[(Model<'_>, usize)]) -> Vec<Loss> {
    let Some(differences) =
        compare::differences(&reading::read_prose(source), &reading::read_draft(messages))
    else {
        return vec![Loss::too_large(
            "there are too many clauses and statements to pair, so only identifiers were compared",
        )];
    };
    let loss = |found: compare::Difference| Loss {
        near: found.near.map(|near| near.of(draft).to_owned()),
        near_span: found.near,
        sentence: Some(found.sentence.of(source).to_owned()),
        ..Loss::new(found.kind, source, found.span)
    };
    differences.into_iter().map(loss).collect()
}

/// In order, each with its line in `text`.
fn placed(mut losses: Vec<Loss>, text: &str) -> Vec<Loss> {
    let index = LineIndex::new(text);
    losses.sort_by_key(|loss| loss.span);
    losses.iter_mut().for_each(|loss| loss.line = index.line_of(loss.span.start) + 1);
    losses
}
