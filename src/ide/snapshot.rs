//! A document's whole text at one moment, with all that it is read against.

use super::environment::{DocumentKind, Environment};
use crate::lint::{FileCheck, Finding, lint_dictionary, lint_draft, lint_messages};
use crate::message::MessagePlace;
use crate::model::Model;
use crate::text::Encoding;
use std::rc::Rc;

#[derive(Debug)]
pub struct Snapshot {
    pub text: String,
    pub environment: Environment,
}

impl Snapshot {
    /// A dictionary's text is the one that was read, so that its spans fit.
    pub fn new(text: String, environment: Environment) -> Self {
        Self { text: environment.dictionary_file().map_or(text, |file| file.text.clone()), environment }
    }

    pub fn findings(&self, encoding: Encoding) -> Vec<Finding> {
        self.findings_in(&self.environment.messages(&self.text), encoding)
    }

    /// For a caller that already has [`Environment::messages`].
    pub fn findings_in(&self, messages: &[MessagePlace], encoding: Encoding) -> Vec<Finding> {
        let context = self.environment.context();
        let of_messages = || lint_messages(&self.text, messages, encoding, context);
        match &self.environment.kind {
            DocumentKind::Thread | DocumentKind::Markdown => of_messages(),
            DocumentKind::Draft(source) => lint_draft(of_messages(), &self.text, source, context),
            DocumentKind::Dictionary(file, history) => lint_dictionary(file, history.as_deref(), context),
            DocumentKind::Unread => FileCheck::new("", encoding, context).findings(),
        }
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
