//! What all the rules of English share: the message, who is who, and what a page has already said.

use super::glossary::Glossary;
use crate::model::Model;
use crate::text::Span;
use crate::vocabulary::{BASE, Sense, is_ordinary, look_up};
use rustc_hash::{FxHashMap, FxHashSet};
use std::cell::{Cell, RefCell};
use std::collections::BTreeSet;

/// What to call the two ends of a message. Without a name, they are "I" and "you".
#[derive(Clone, Copy, Debug, Default)]
pub struct Names<'n> {
    pub sender: Option<&'n str>,
    pub recipient: Option<&'n str>,
}

/// What a phrase does in its sentence.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Mood {
    Statement,
    Condition,
    /// What is done or checked, which may start with a command.
    Action,
    /// What a `REPLY` asks for.
    Wanted,
    /// The facts of a `READY` or the steps of a rule, whose statuses are those of a pull request.
    Readiness,
    /// What an `OWN` gives, where `ONLY` says that nobody else has it.
    Owned,
    Thing,
}

type Worded = (String, BTreeSet<String>);

/// Writes the English of one message.
pub struct Writer<'m> {
    pub(super) model: &'m Model<'m>,
    /// Set on a page, where a label stands beside each sentence and a gloss is given once.
    pub(super) glossary: Option<&'m Glossary>,
    pub(super) names: Names<'m>,
    /// The name whose definition is being spelled out, and which is literal inside it.
    pub(super) defining: Option<&'m str>,
    /// Names and values that have been written, and must not get a capital.
    pub(super) verbatim: RefCell<FxHashSet<String>>,
    /// The last act whose `by=` was spelled out among its words, and so need not follow them.
    pub(super) sourced: Cell<Option<Span>>,
    /// The English of each condition that acts have inherited, with the private names that it draws on.
    pub(super) repeated: RefCell<FxHashMap<(Span, Mood), Worded>>,
}

impl<'m> Writer<'m> {
    /// Each sentence stands alone.
    pub fn new(model: &'m Model<'m>) -> Self {
        Self {
            model,
            glossary: None,
            names: Names::default(),
            defining: None,
            verbatim: RefCell::default(),
            sourced: Cell::new(None),
            repeated: RefCell::default(),
        }
    }

    /// Each sentence is read after those before it, beside its label.
    pub fn on_page(self, glossary: &'m Glossary) -> Self {
        Self { glossary: Some(glossary), ..self }
    }

    /// "I" and "you" become names, for a view of several messages.
    pub fn with_names(self, names: Names<'m>) -> Self {
        Self { names, ..self }
    }

    pub(super) fn is_on_page(&self) -> bool {
        self.glossary.is_some()
    }

    /// Notes that `name` must not get a capital at the start of a sentence.
    pub(super) fn keep_case(&self, name: String) -> String {
        if name.starts_with(char::is_lowercase) {
            self.verbatim.borrow_mut().insert(name.split(' ').next().unwrap_or(&name).to_owned());
        }
        name
    }

    /// `text` as a sentence: with its full stop, and with a capital unless it starts with a name. On a page
    /// it goes on from its label, and gets neither.
    pub(super) fn finished(&self, text: &str) -> String {
        let mut text = text.trim_matches([' ', ',']).to_owned();
        if self.is_on_page() {
            return text;
        }
        if !text.ends_with(['.', '?', '!', ':', '？']) {
            text.push('.');
        }
        if self.starts_with_common_word(&text) {
            text[..1].make_ascii_uppercase();
        }
        text
    }

    fn starts_with_common_word(&self, text: &str) -> bool {
        let word = text.split([' ', ',']).next().unwrap_or("").trim_end_matches(['.', ':', '?', '!']);
        if !word.starts_with(|c: char| c.is_ascii_lowercase()) || word.contains(char::is_uppercase) {
            return false;
        }
        let stem = word.split(['\'', '’']).next().unwrap_or(word);
        let is_branch = self.model.dictionary.table.with_key(BASE).iter().any(|base| base.expansion == stem);
        if is_branch || self.verbatim.borrow().contains(stem) {
            return false;
        }
        let entry = look_up(word);
        let is_spoken = stem.contains(['a', 'e', 'i', 'o', 'u', 'y']);
        entry.class.is_some()
            || entry.action.is_some()
            || entry.has(Sense::Coordinator)
            || (is_spoken && is_ordinary(stem))
    }
}
