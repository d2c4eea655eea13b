//! What all the rules of English share: the message, who is who, and what a page has already said.

use super::glossary::Glossary;
use crate::model::Model;
use crate::vocabulary::{BASE, action, is_ordinary};
use rustc_hash::FxHashSet;
use std::cell::{Cell, RefCell};

/// What to call the two ends of a message. Without a name, they are "I" and "you".
#[derive(Clone, Copy, Debug, Default)]
pub struct Names<'n> {
    pub sender: Option<&'n str>,
    pub recipient: Option<&'n str>,
}

/// Writes the English of one message.
pub struct Writer<'m> {
    pub(super) model: &'m Model<'m>,
    /// Set on a page, where a label stands beside each sentence and a gloss is given once.
    pub(super) glossary: Option<&'m Glossary>,
    pub(super) names: Names<'m>,
    /// The names whose definitions are being spelled out, outermost first. Each is literal inside its own.
    pub(super) defining: Vec<&'m str>,
    /// How many statements the one in hand stands inside.
    pub(super) nesting: Cell<usize>,
    /// Names and values that have been written, and must not get a capital.
    pub(super) verbatim: RefCell<FxHashSet<String>>,
}

impl<'m> Writer<'m> {
    /// Each sentence stands alone.
    pub fn new(model: &'m Model<'m>) -> Self {
        Self {
            model,
            glossary: None,
            names: Names::default(),
            defining: Vec::new(),
            nesting: Cell::new(0),
            verbatim: RefCell::default(),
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

    /// Notes that `name` must not get a capital at the start of a sentence.
    pub(super) fn keep_case(&self, name: String) -> String {
        if name.starts_with(char::is_lowercase) {
            self.verbatim.borrow_mut().insert(name.split(' ').next().unwrap_or(&name).to_owned());
        }
        name
    }

    /// `text` with a capital, if it starts with a common word and not with a name.
    pub(super) fn capitalized(&self, mut text: String) -> String {
        let word = text.split([' ', ',']).next().unwrap_or("").trim_end_matches(['.', ':', '?', '!']);
        let stem = word.split(['\'', '’']).next().unwrap_or(word);
        let is_branch =
            || self.model.dictionary.table.with_key(BASE).iter().any(|base| base.expansion == stem);
        let is_word = !stem.contains(char::is_uppercase)
            && stem.contains(['a', 'e', 'i', 'o', 'u', 'y'])
            && (is_ordinary(stem)
                || is_ordinary(stem.trim_end_matches('s'))
                || (action(stem).is_some() && !stem.starts_with("pre-"))
                || (stem.chars().all(char::is_alphabetic)
                    && ["tion", "sion", "ment", "ness", "ity", "ture", "ance", "ence"]
                        .iter()
                        .any(|ending| stem.ends_with(ending)))
                || word.ends_with("n't"));
        if is_word && !is_branch() && !self.verbatim.borrow().contains(stem) {
            text.get_mut(..1).into_iter().for_each(str::make_ascii_uppercase);
        }
        text
    }

    /// `text` as a sentence: with its capital and its full stop.
    pub(super) fn finished(&self, text: &str) -> String {
        let text = text.trim_matches([' ', ',']);
        let stop =
            if text.ends_with(['.', '?', '!', ':', '？']) || text.ends_with(".»") { "" } else { "." };
        self.capitalized(format!("{text}{stop}"))
    }
}
