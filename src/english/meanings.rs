//! What a definition means, in English.

use super::rewrite::Mood;
use super::writer::Writer;
use crate::dictionary::{Definition, Expander, Kind, Use};
use crate::model::{Atom, Model, Phrase};
use crate::text::{Span, cut, is_digits, listed};
use std::sync::Arc;

/// Characters of a meaning that a sentence takes.
pub(super) const LONG_MEANING: usize = 400;

impl Writer<'_> {
    /// What `used` means, in English.
    pub fn meaning(&self, used: &Use) -> String {
        self.described(&used.definition, Expander::read_briefly(self.model.scope(), self.model.text(), used))
    }

    /// What a definition means with its placeholders left open.
    pub fn meaning_of(&self, definition: &Arc<Definition>) -> String {
        self.described(definition, Expander::read_definition_briefly(self.model.scope(), definition, &[]))
    }

    /// `text` is the definition's own, with its values in place.
    fn described(&self, definition: &Definition, text: String) -> String {
        if definition.is_value || self.model.budget.is_spent() {
            return text;
        }
        let described = self.inside(definition, &text, Mood::Thing);
        match (&definition.antecedent, described.split_once(' ')) {
            (Some(owner), Some((_, rest))) => {
                let (part, remark) = split_remark(rest);
                let whole = Expander::read_definition_briefly(self.model.scope(), owner, &[]);
                format!("the {part} of {whole}{remark}")
            }
            (None, Some(("its" | "their", rest))) => format!("the {rest}"),
            _ => described,
        }
    }

    /// The English of a piece of a definition's text.
    pub(super) fn inside(&self, definition: &Definition, text: &str, mood: Mood) -> String {
        let model = Model::of_phrase(text, self.model.dictionary).sharing(&self.model.budget);
        let defining = self.defining.iter().copied().chain([definition.name.key.as_str()]).collect();
        Writer { defining, glossary: self.glossary, ..Writer::new(&model) }.phrase(Span::whole(text), mood)
    }

    /// `gates 0/7`, where the dictionary says that these are "their error counts".
    pub(super) fn counts(
        &self,
        definition: &Definition,
        numbers: &[&str],
        names_source: bool,
    ) -> Option<String> {
        let are_counts = definition.kind() == Kind::Command && !definition.is_value && !definition.has_places;
        (are_counts && numbers.len() > 1 && numbers.iter().all(|number| is_digits(number))).then_some(())?;
        self.model.budget.note(definition);
        let what = cut(&definition.expansion, LONG_MEANING);
        let what =
            ["their ", "its ", "the "].iter().find_map(|word| what.strip_prefix(word)).unwrap_or(&what);
        let source = match &definition.antecedent {
            _ if !names_source => String::new(),
            Some(source) => {
                format!(" for {}", Expander::read_definition_briefly(self.model.scope(), source, &[]))
            }
            None => format!(" for {}", definition.name.key),
        };
        self.list_notes(definition);
        let (what, remark) = split_remark(what);
        Some(format!("{what} {}{source}{remark}", listed(numbers, "and")))
    }

    /// The `0/7` of `CHK gates: 0/7`, which counts what `gates a/b` does.
    pub(super) fn counts_of(&self, checked: Phrase, result: &Atom) -> Option<String> {
        let numbers: Vec<&str> = self.model.written(result.span).split('/').collect();
        let key = &self.model.uses_in(checked).first()?.definition.name.key;
        let is_form =
            |form: &&Arc<Definition>| !form.is_value && form.name.placeholders().count() == numbers.len();
        let form = self.model.scope().with_key(key, checked.start).find(is_form)?;
        let arguments: Vec<String> = numbers.iter().map(|&number| number.to_owned()).collect();
        let is_filled =
            form.has_places && numbers.len() > 1 && numbers.iter().all(|number| is_digits(number));
        let filled =
            || is_filled.then(|| Expander::read_definition_briefly(self.model.scope(), form, &arguments));
        self.counts(form, &numbers, false).or_else(filled)
    }

    /// "the header of docs/log.md", if the dictionary says which file has the entries.
    pub(super) fn log_header(&self) -> String {
        let file =
            self.model.scope().with_key("entry", usize::MAX).find_map(|entry| entry.antecedent.as_ref());
        file.map_or("the log's header".to_owned(), |file| format!("the header of {}", self.meaning_of(file)))
    }
}

/// Parts `error counts, in that order` where words that complete it belong.
fn split_remark(text: &str) -> (&str, &str) {
    let remark = [", in that order", " in that order", ", in order", ", respectively"]
        .iter()
        .find(|end| text.ends_with(*end));
    text.split_at(text.len() - remark.map_or(0, |remark| remark.len()))
}

/// `text` with its own round brackets turned into commas, so that it can stand in a pair.
pub(super) fn flattened(text: &str) -> String {
    let (mut flat, mut done) = (String::new(), 0);
    let tokens = crate::text::scan(text);
    let is_aside =
        |token: &&crate::text::Token| token.is_outer('(') && text[..token.span.start].ends_with(' ');
    for open in tokens.iter().filter(is_aside) {
        let rest = Span::new(open.span.end, text.len()).select(&tokens, |token| token.span);
        if let Some(close) = rest.iter().find(|token| !token.bracketed).filter(|close| close.is(')')) {
            flat.extend([
                text[done..open.span.start].trim_end(),
                ", ",
                &text[open.span.end..close.span.start],
            ]);
            done = close.span.end;
        }
    }
    flat + &text[done..]
}
