//! A document's whole text at one moment, with all that it is read against.

use super::environment::Environment;
use crate::limits::MESSAGE_BYTES;
use crate::lint::{Finding, lint_conflicts, lint_messages};
use crate::message::MessagePlace;
use crate::model::Model;
use crate::state::{KeptConflicts, Stakes};
use crate::text::Encoding;
use std::rc::Rc;

#[derive(Debug)]
pub struct Snapshot {
    pub text: String,
    pub environment: Environment,
    /// Of the file that the text was read from.
    pub encoding: Encoding,
}

impl Snapshot {
    /// A dictionary's text is the one that was read, so that its spans fit.
    pub fn new(text: String, environment: Environment) -> Self {
        Self {
            text: environment.dictionary_file().map_or(text, |file| file.text.clone()),
            environment,
            encoding: Encoding::Utf8,
        }
    }

    pub fn of_file((text, encoding): (String, Encoding), environment: Environment) -> Self {
        Self { encoding, ..Self::new(text, environment) }
    }

    pub fn findings(&self) -> Vec<Finding> {
        self.findings_in(&self.environment.messages(&self.text))
    }

    /// For a caller that already has [`Environment::messages`].
    pub fn findings_in(&self, messages: &[MessagePlace]) -> Vec<Finding> {
        let context = self.environment.context();
        self.environment.findings(lint_messages(&self.text, messages, self.encoding, context), || {
            self.text.as_str().into()
        })
    }

    pub fn conflicts(&self) -> Vec<Finding> {
        let mut stakes = Stakes::default();
        let may_conflict = self.models(|_| true).any(|(model, _)| {
            stakes.add(&model);
            stakes.may_conflict
        });
        let places = if may_conflict { self.environment.messages(&self.text) } else { Vec::new() };
        lint_conflicts(&self.text, &places, self.environment.context(), |thread| thread.conflicts())
    }

    /// The same, from what was `kept` of each thread in an earlier version.
    pub fn conflicts_after(&self, kept: &mut Vec<KeptConflicts>) -> Vec<Finding> {
        let mut earlier = std::mem::take(kept).into_iter();
        lint_conflicts(
            &self.text,
            &self.environment.messages(&self.text),
            self.environment.context(),
            |thread| {
                let mut search = earlier.next().unwrap_or_default();
                let conflicts = search.of(thread);
                kept.push(search);
                conflicts
            },
        )
    }

    /// The messages that pass the limit, and so are not read.
    pub fn too_large_messages(&self) -> impl Iterator<Item = &str> {
        let places = (self.text.len() > MESSAGE_BYTES).then(|| self.environment.messages(&self.text));
        places
            .into_iter()
            .flatten()
            .map(|place| place.span.of(&self.text))
            .filter(|text| text.len() > MESSAGE_BYTES)
    }

    /// Each message whose text passes `filter`, with its offset.
    pub fn models(&self, filter: impl Fn(&str) -> bool) -> impl Iterator<Item = (Model<'_>, usize)> {
        let places = self
            .environment
            .messages(&self.text)
            .into_iter()
            .filter(move |place| filter(place.span.of(&self.text)));
        let budget = Rc::default();
        places.map(move |place| {
            let model =
                Model::new(place.span.of(&self.text), place.margin, &self.environment.config.dictionary);
            (model.sharing(&budget), place.span.start)
        })
    }
}
