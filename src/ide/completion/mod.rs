//! What could be typed at the cursor.

mod dictionary;
mod message;
mod paths;

pub use dictionary::in_dictionary;
pub use message::{in_message, is_at_commit};

use crate::dictionary::{Definition, Expander, Kind, Scope};
use crate::text::{Span, Token, TokenKind, cut};
use crate::vocabulary::{Verb, is_ordinary};
use std::sync::Arc;

/// More than a menu can show. Typing on narrows the list, so nothing is out of reach.
const MAX_ITEMS: usize = 150;
const MAX_DETAIL_LENGTH: usize = 300;

#[derive(Debug, Default)]
pub struct Completions {
    /// What every item replaces.
    pub span: Span,
    /// Best first.
    pub items: Vec<Item>,
}

#[derive(Debug)]
pub struct Item {
    pub label: String,
    pub kind: ItemKind,
    /// What it stands for.
    pub detail: String,
    /// Text, each piece followed by the name of a blank to fill in.
    pub pieces: Vec<(String, Option<String>)>,
    /// What to insert where blanks are not supported.
    pub plain: String,
    pub is_retired: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ItemKind {
    Keyword,
    Alias(Kind),
    Key,
    Value,
    Mention,
    File,
    Template,
}

impl Completions {
    /// Where an answer is on offer, it becomes the one to the `next` question that has none, and comes first.
    pub(super) fn offer_answer(&mut self, next: impl FnOnce() -> Option<(u32, String)>) {
        let is_answer =
            |item: &Item| item.kind == ItemKind::Keyword && item.label == Verb::Answer.info().name;
        let Some(index) = self.items.iter().position(is_answer) else { return };
        let Some((number, question)) = next() else { return };
        let name = format!("A{number}");
        let answer = Item::new(&name, ItemKind::Keyword, &question).with_form(&format!("{name} <answer>"));
        self.items.remove(index);
        self.items.insert(0, answer.inserting(format!("{name} ")));
    }
}

impl Item {
    fn new(label: impl Into<String>, kind: ItemKind, detail: &str) -> Self {
        let label = label.into();
        Self {
            plain: label.clone(),
            label,
            kind,
            detail: cut(detail, MAX_DETAIL_LENGTH).into_owned(),
            pieces: Vec::new(),
            is_retired: false,
        }
    }

    /// With the blanks of `form`, each written in `<>`.
    fn with_form(mut self, form: &str) -> Self {
        let mut rest = form;
        while let Some((before, (blank, after))) =
            rest.split_once('<').and_then(|(text, tail)| Some((text, tail.split_once('>')?)))
        {
            self.pieces.push((before.to_owned(), Some(blank.to_owned())));
            rest = after;
        }
        self.pieces.push((rest.to_owned(), None));
        self
    }

    fn inserting(self, plain: impl Into<String>) -> Self {
        Self { plain: plain.into(), ..self }
    }
}

/// Collects the items that start with what has been typed.
struct Menu<'t> {
    typed: &'t str,
    matching: Matching,
    completions: Completions,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Matching {
    /// An ordinary word is typed, or the mark that ends a sentence.
    Nothing,
    /// Some other word with lower-case letters, such as `ci`. Only a longer word in the same case is offered.
    Exact,
    AnyCase,
}

impl Matching {
    fn of(typed: &str, before: &str) -> Self {
        let word = typed.trim_end_matches('.');
        match word.chars().all(|c| c.is_alphanumeric() || c == '-') && word.contains(char::is_lowercase) {
            true if word.chars().count() == 1 || is_ordinary(&word.to_lowercase()) => Self::Nothing,
            true => Self::Exact,
            false if typed.is_empty() && before.ends_with(['.', '=', '-']) => Self::Nothing,
            false => Self::AnyCase,
        }
    }
}

impl<'t> Menu<'t> {
    /// The word at the cursor is replaced whole, so `R.re` never becomes `R.R.ready`.
    fn at(text: &'t str, offset: usize) -> Self {
        let is_name = |c: char| c.is_alphanumeric() || matches!(c, '.' | '-' | '_' | '/' | '#' | '@');
        let (before, after) = text.split_at_checked(offset).unwrap_or((text, ""));
        let typed = before[before.trim_end_matches(is_name).len()..].trim_start_matches(['-', '.']);
        let rest = &after[..after.len() - after.trim_start_matches(is_name).len()];
        let rest = if typed.is_empty() { "" } else { rest.trim_end_matches(['.', '-']) };
        let span = Span::new(before.len() - typed.len(), before.len() + rest.len());
        Self {
            typed,
            matching: Matching::of(typed, before),
            completions: Completions { span, items: Vec::new() },
        }
    }

    /// An editor may accept an item on Enter, so a word that could be whole is offered nothing.
    fn wants(&self, label: &str) -> bool {
        let mut letters = label.chars().flat_map(char::to_lowercase);
        self.completions.items.len() < MAX_ITEMS
            && match self.matching {
                Matching::Nothing => false,
                Matching::Exact => {
                    label.strip_prefix(self.typed).is_some_and(|rest| !rest.starts_with(['/', '=', ':']))
                }
                Matching::AnyCase => {
                    self.typed.chars().flat_map(char::to_lowercase).all(|c| letters.next() == Some(c))
                }
            }
    }

    fn add(&mut self, label: &str, item: impl FnOnce() -> Item) {
        if self.wants(label) {
            self.completions.items.push(item());
        }
    }

    fn add_plain(&mut self, label: &str, kind: ItemKind, detail: &str) {
        self.add(label, || Item::new(label, kind, detail));
    }

    /// A definition, and a pattern's listed members.
    fn add_definition(&mut self, definition: &Arc<Definition>, scope: Scope<'_>) {
        let first = self.completions.items.len();
        let (name, kind) = (&definition.name, ItemKind::Alias(definition.kind()));
        let means = |arguments: &[String]| Expander::read_definition_briefly(scope, definition, arguments);
        if self.wants(&name.key) || self.typed.starts_with(&name.key) {
            for member in &definition.members {
                let label = format!("{}{member}", name.key);
                self.add(&label, || Item::new(&label, kind, &means(std::slice::from_ref(member))));
            }
        }
        self.add(&name.key, || {
            let item = Item::new(&name.written, kind, &means(&[]));
            let gap = if name.kind == Kind::Command { " " } else { "" };
            let blanks = name.parameters.iter().map(|parameter| {
                let names = parameter
                    .iter()
                    .map(|one| format!("<{}>", one.written().trim_matches(['<', '>', '{', '}'])));
                format!("{gap}{}", names.collect::<Vec<_>>().join("/"))
            });
            match blanks.collect::<String>() {
                blanks if blanks.is_empty() => item,
                blanks => {
                    item.with_form(&format!("{}{blanks}", name.key)).inserting(format!("{}{gap}", name.key))
                }
            }
        });
        self.completions.items[first..].iter_mut().for_each(|item| item.is_retired = definition.is_retired());
    }

    /// Whether what is typed is already a name, a value, a file or a folder.
    fn is_whole(&self) -> bool {
        let is_typed = |item: &Item| match item.kind {
            ItemKind::File => item.plain.trim_end_matches('/') == self.typed,
            _ => item.plain == self.typed,
        };
        !self.typed.ends_with(['/', '.']) && self.completions.items.iter().any(is_typed)
    }

    /// What is whole gets no menu, which would take the Enter that ends the line. What is retired comes last.
    fn finish(mut self) -> Completions {
        if self.is_whole() {
            self.completions.items.clear();
        }
        self.completions.items.sort_by_key(|item| item.is_retired);
        self.completions
    }
}

/// The quote, code span or URL that the cursor is in.
fn opaque_at(tokens: &[Token], offset: usize) -> Option<&Token> {
    let last = tokens[..tokens.partition_point(|token| token.span.start < offset)].last()?;
    let is_open_ended = last.is_unclosed() || (last.kind == TokenKind::Url && offset == last.span.end);
    (last.is_opaque() && (offset < last.span.end || is_open_ended)).then_some(last)
}
