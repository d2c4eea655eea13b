//! The English of a status's statements. It is written when it is first shown, since most pages need little of it.

use super::Status;
use crate::english::{Names, Writer};
use crate::model::Model;
use crate::state::{Item, Place};
use crate::text::Span;
use rustc_hash::FxHashMap;
use std::collections::BTreeSet;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

/// Those of one message that have been written. The next status shares them if the message is as it was.
#[derive(Default)]
pub struct Sentences(Mutex<FxHashMap<Span, Arc<Sentence>>>);

pub struct Sentence {
    pub text: String,
    /// The private definitions that it draws on.
    pub private_names: BTreeSet<String>,
}

impl Sentences {
    fn written(&self) -> MutexGuard<'_, FxHashMap<Span, Arc<Sentence>>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Status<'_> {
    pub fn plain(&self, item: &Item) -> String {
        self.english(item.place)
    }

    pub(super) fn english(&self, place: Place) -> String {
        self.sentence(place).text.clone()
    }

    pub fn sentence(&self, place: Place) -> Arc<Sentence> {
        let mut written = self.sentences[place.message].written();
        if !written.contains_key(&place.span) {
            written.extend(self.sentences_beside(place));
        }
        let sentence = Arc::clone(&written[&place.span]);
        self.private_names.borrow_mut().extend(sentence.private_names.iter().cloned());
        sentence
    }

    /// A message's items are shown together, and so are its other statements, so one reading serves them all.
    fn sentences_beside(&self, place: Place) -> Vec<(Span, Arc<Sentence>)> {
        let record = &self.records[place.message];
        let text = record.in_thread();
        let model = Model::new(&text, Default::default(), self.dictionary).sharing(&self.budget);
        let names = Names { sender: record.from.as_deref(), recipient: record.to.as_deref() };
        let writer = Writer::new(&model).with_names(names);
        let sentence = |span| {
            let text = in_english(&model, &writer, span);
            (span, Arc::new(Sentence { text, private_names: model.budget.take_private() }))
        };
        let start_of = |message| Place { message, span: Span::default() };
        let statements = self.statements.range(start_of(place.message)..start_of(place.message + 1));
        let is_item = self.at(place).is_item;
        statements
            .filter(|(_, other)| other.is_item == is_item)
            .map(|(other, _)| sentence(other.span))
            .collect()
    }
}

/// A statement with the details that follow it. Prose is its own English.
fn in_english(model: &Model<'_>, writer: &Writer<'_>, span: Span) -> String {
    match model.acts_in(span).split_first() {
        Some((act, details)) => {
            let details = details.iter().map(|detail| writer.statement(detail.text));
            [writer.sentence(act)].into_iter().chain(details).collect::<Vec<_>>().join(" ")
        }
        None => writer.prose(span),
    }
}
