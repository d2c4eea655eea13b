//! A document's whole text at one moment, with all that it is read against.

use crate::dictionary::DictionaryFile;
use crate::limits::DOCUMENT_BYTES;
use crate::lint::{
    Context, DraftSource, FileCheck, Finding, History, Setup, lint_dictionary, lint_draft, lint_messages,
};
use crate::message::{MessagePlace, fenced_threads, messages_of};
use crate::resolve::Resolved;
use crate::text::{Encoding, Span};
use jiff::civil::Date;
use std::path::Path;
use std::rc::Rc;
use std::sync::Arc;

/// All that a reading depends on, besides the text.
#[derive(Clone, Debug, Default)]
pub struct Basis {
    pub setup: Arc<Setup>,
    pub today: Date,
    pub form: Form,
}

#[derive(Clone, Debug, Default)]
pub enum Form {
    #[default]
    Thread,
    /// A thread with the prose that it came from.
    Draft(Arc<DraftSource>),
    /// Only its fences are read.
    Markdown,
    /// A dictionary that did not load.
    Unread,
    /// The text as it was read into the setup's dictionary, and its last commit.
    Dictionary(Arc<DictionaryFile>, Option<Arc<History>>),
}

impl Basis {
    pub fn context(&self) -> Context<'_> {
        Context { dictionary: &self.setup.dictionary, settings: &self.setup.settings, today: self.today }
    }

    pub fn dictionary_file(&self) -> Option<&Arc<DictionaryFile>> {
        match &self.form {
            Form::Dictionary(file, _) => Some(file),
            _ => None,
        }
    }

    /// The text of a file that a finding points into.
    pub fn text_of(&self, path: &Path) -> Option<&str> {
        match &self.form {
            Form::Draft(source) if source.path == path => source.text.as_deref().ok(),
            _ => self.setup.dictionary.file(path).map(|file| file.text.as_str()),
        }
    }

    /// The messages of `text`; none if it is a dictionary.
    pub fn messages(&self, text: &str) -> Vec<MessagePlace> {
        match self.form {
            _ if text.len() > DOCUMENT_BYTES => Vec::new(),
            Form::Thread | Form::Draft(_) => messages_of(text, &[Span::whole(text)]),
            Form::Markdown => messages_of(text, &fenced_threads(text)),
            Form::Dictionary(..) | Form::Unread => Vec::new(),
        }
    }

    /// As [`Basis::messages`], but Markdown without a fence is taken for a message saved under that name.
    pub fn messages_to_decode(&self, text: &str) -> Vec<MessagePlace> {
        Some(self.messages(text))
            .filter(|found| !found.is_empty())
            .unwrap_or_else(|| messages_of(text, &[Span::whole(text)]))
    }

    /// Loading gives the same `Arc`s until something changes, so addresses are compared.
    pub fn is_same(&self, other: &Self) -> bool {
        let has_same_form = match (&self.form, &other.form) {
            (Form::Dictionary(_, own), Form::Dictionary(_, others)) => {
                own.as_ref().map(Arc::as_ptr) == others.as_ref().map(Arc::as_ptr)
            }
            (Form::Draft(own), Form::Draft(others)) => Arc::ptr_eq(own, others),
            (own, others) => std::mem::discriminant(own) == std::mem::discriminant(others),
        };
        Arc::ptr_eq(&self.setup, &other.setup) && self.today == other.today && has_same_form
    }
}

#[derive(Debug)]
pub struct Snapshot {
    pub text: String,
    pub basis: Basis,
}

impl Snapshot {
    /// A dictionary's text is the one that was read, so that its spans fit.
    pub fn new(text: String, basis: Basis) -> Self {
        Self { text: basis.dictionary_file().map_or(text, |file| file.text.clone()), basis }
    }

    pub fn findings(&self, encoding: Encoding) -> Vec<Finding> {
        self.findings_in(&self.basis.messages(&self.text), encoding)
    }

    /// For a caller that already has [`Basis::messages`].
    pub fn findings_in(&self, messages: &[MessagePlace], encoding: Encoding) -> Vec<Finding> {
        let context = self.basis.context();
        let of_messages = || lint_messages(&self.text, messages, encoding, context);
        match &self.basis.form {
            Form::Thread | Form::Markdown => of_messages(),
            Form::Draft(source) => lint_draft(of_messages(), &self.text, source, context),
            Form::Dictionary(file, history) => lint_dictionary(file, history.as_deref(), context),
            Form::Unread => FileCheck::new("", encoding, context).findings(),
        }
    }

    /// Each message whose text passes `filter`, with its offset.
    pub fn resolved(&self, filter: impl Fn(&str) -> bool) -> impl Iterator<Item = (Resolved<'_>, usize)> {
        let places = self
            .basis
            .messages(&self.text)
            .into_iter()
            .filter(move |place| filter(place.span.of(&self.text)));
        let allowance = Rc::default();
        places.map(move |place| {
            let resolved =
                Resolved::new(place.span.of(&self.text), place.indent, &self.basis.setup.dictionary);
            (resolved.sharing(&allowance), place.span.start)
        })
    }
}
