//! What a document is read against: its project's configuration, the date, and the kind of document.

use crate::dictionary::{Dictionary, DictionaryFile};
use crate::limits::DOCUMENT_BYTES;
use crate::lint::{
    Checkout, Context, DraftSource, FileCheck, Finding, History, Settings, lint_dictionary, lint_draft,
};
use crate::message::{MessagePlace, messages_in_markdown, messages_of};
use jiff::civil::Date;
use std::borrow::Cow;
use std::path::{Path, PathBuf};
use std::sync::Arc;

/// A project's dictionaries and settings.
#[derive(Debug, Default)]
pub struct ProjectConfig {
    pub dictionary: Dictionary,
    pub settings: Arc<Settings>,
    /// The folder that has the `.brevity/`, or would get it. Paths in messages start here.
    pub root: PathBuf,
    pub checkout: Checkout,
}

/// All that a reading depends on, besides the text.
#[derive(Clone, Debug, Default)]
pub struct Environment {
    pub config: Arc<ProjectConfig>,
    pub today: Date,
    pub kind: DocumentKind,
}

#[derive(Clone, Debug, Default)]
pub enum DocumentKind {
    #[default]
    Thread,
    /// A thread with the prose that it came from.
    Draft(Arc<DraftSource>),
    /// Only its fences are read.
    Markdown,
    /// A dictionary that did not load.
    Unread,
    /// The text as it was read into the config's dictionary, and its last commit.
    Dictionary(Arc<DictionaryFile>, Option<Arc<History>>),
}

impl Environment {
    pub fn context(&self) -> Context<'_> {
        let ProjectConfig { dictionary, settings, checkout, .. } = &*self.config;
        Context { dictionary, settings, checkout, today: self.today }
    }

    pub fn dictionary_file(&self) -> Option<&Arc<DictionaryFile>> {
        match &self.kind {
            DocumentKind::Dictionary(file, _) => Some(file),
            _ => None,
        }
    }

    /// The text of a file that a finding points into.
    pub fn text_of(&self, path: &Path) -> Option<&str> {
        match &self.kind {
            DocumentKind::Draft(source) if source.path == path => source.text.as_deref().ok(),
            _ => self.config.dictionary.file(path).map(|file| file.text.as_str()),
        }
    }

    /// The messages of `text`; none if it is a dictionary.
    pub fn messages(&self, text: &str) -> Vec<MessagePlace> {
        match self.kind {
            _ if text.len() > DOCUMENT_BYTES => Vec::new(),
            DocumentKind::Thread | DocumentKind::Draft(_) => messages_of(text),
            DocumentKind::Markdown => messages_in_markdown(text),
            DocumentKind::Dictionary(..) | DocumentKind::Unread => Vec::new(),
        }
    }

    /// As [`Environment::messages`], but Markdown without a fence is taken for a message saved under that name.
    pub fn messages_to_decode(&self, text: &str) -> Vec<MessagePlace> {
        Some(self.messages(text)).filter(|found| !found.is_empty()).unwrap_or_else(|| messages_of(text))
    }

    /// All the findings of a document, given those of its messages. Only a draft's `text` is asked for.
    pub fn findings<'t>(
        &self,
        of_messages: Vec<Finding>,
        text: impl FnOnce() -> Cow<'t, str>,
    ) -> Vec<Finding> {
        let context = self.context();
        match &self.kind {
            DocumentKind::Thread | DocumentKind::Markdown => of_messages,
            DocumentKind::Draft(source) => lint_draft(of_messages, &text(), source, context),
            DocumentKind::Dictionary(file, history) => lint_dictionary(file, history.as_deref(), context),
            DocumentKind::Unread => FileCheck { context, first_invalid: None }.findings(),
        }
    }

    /// Whether messages mean and lint the same in both, although definitions may stand at other places.
    pub fn reads_like(&self, other: &Self) -> bool {
        let (own, others) = (&self.config, &other.config);
        matches!(
            (&self.kind, &other.kind),
            (DocumentKind::Thread, DocumentKind::Thread) | (DocumentKind::Markdown, DocumentKind::Markdown)
        ) && self.today == other.today
            && Arc::ptr_eq(&own.settings, &others.settings)
            && own.checkout.is_same(&others.checkout)
            && own.dictionary.defines_same(&others.dictionary)
    }

    /// Loading gives the same `Arc`s until something changes, so addresses are compared.
    pub fn is_same(&self, other: &Self) -> bool {
        let has_same_kind = match (&self.kind, &other.kind) {
            (DocumentKind::Dictionary(_, own), DocumentKind::Dictionary(_, others)) => {
                own.as_ref().map(Arc::as_ptr) == others.as_ref().map(Arc::as_ptr)
            }
            (DocumentKind::Draft(own), DocumentKind::Draft(others)) => Arc::ptr_eq(own, others),
            (own, others) => std::mem::discriminant(own) == std::mem::discriminant(others),
        };
        Arc::ptr_eq(&self.config, &other.config) && self.today == other.today && has_same_kind
    }
}
