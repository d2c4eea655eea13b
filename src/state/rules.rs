//! What the rules of the dictionary ask for, where that bears on what is owed.

use crate::dictionary::{Definition, Expander};
use crate::model::{Model, Terms};
use crate::text::Span;
use crate::vocabulary::{Deed, Sense};
use rustc_hash::FxHashMap;
use std::sync::Arc;

#[derive(Clone, Copy, Debug, Default)]
pub struct Purpose {
    /// It says to merge the base into a branch, and nothing that a push does not show.
    pub brings_base_in: bool,
    /// It says to end the session.
    pub signs_off: bool,
}

/// Each rule that has been cited. It is kept, so that no other takes its address.
#[derive(Clone, Default)]
pub struct Purposes(FxHashMap<usize, (Arc<Definition>, Purpose)>);

impl Purposes {
    pub fn learn(&mut self, model: &Model<'_>) {
        for citation in model.citations_in(Span::whole(model.text())) {
            let rule = &citation.rule.definition;
            self.0
                .entry(Arc::as_ptr(rule).addr())
                .or_insert_with(|| (Arc::clone(rule), purpose(model, rule)));
        }
    }

    /// That of the first rule that `span` cites without an exception.
    pub fn cited_in(&self, model: &Model<'_>, span: Span) -> Purpose {
        let citation = model.citations_in(span).into_iter().find(|citation| citation.exception.is_none());
        let known = citation.and_then(|citation| self.0.get(&Arc::as_ptr(&citation.rule.definition).addr()));
        known.map(|&(_, purpose)| purpose).unwrap_or_default()
    }
}

fn purpose(model: &Model<'_>, rule: &Arc<Definition>) -> Purpose {
    let read = |step: &String| {
        let step = Model::of_phrase(step, model.dictionary).sharing(&model.budget);
        step.terms_of(&step.words(Span::whole(step.text())))
    };
    let steps: Vec<Terms> = Expander::read_steps(model.scope(), rule, None).iter().map(read).collect();
    let is_sync = |step: &Terms| step.verb.is_some() && wants_base(step);
    let goes_further =
        |step: &Terms| matches!(step.deed(), Some(Deed::Ship | Deed::Remove)) && !is_sync(step);
    Purpose {
        brings_base_in: steps.iter().any(is_sync) && !steps.iter().any(goes_further),
        signs_off: steps.iter().any(|step| step.cues.has(Sense::SignOff)),
    }
}

/// `DO merge base into #5`, `DO rebase`, `DO update #5 from main`.
pub fn wants_base(terms: &Terms) -> bool {
    let is_sync = terms.cues.has(Sense::Base) && terms.things.len() <= 4;
    match terms.deed() {
        Some(Deed::Rebase) => true,
        Some(Deed::Inspect | Deed::Tell | Deed::Post | Deed::Keep | Deed::Remove) => false,
        Some(Deed::Ship) => {
            is_sync && terms.verb_senses.has(Sense::Merge) && !terms.cues.has(Sense::IntoBase)
        }
        Some(Deed::Make) | None => is_sync && terms.things.len() <= 3,
    }
}
