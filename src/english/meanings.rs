//! What a definition means. Its words are the dictionary's own, with the values in them written out.

use super::writer::Writer;
use crate::dictionary::{Definition, Expander, Kind, Use};
use crate::model::{Model, Phrase};
use crate::text::{cut, is_digits};
use crate::vocabulary::{Sense, look_up};
use std::sync::Arc;

/// Characters of a meaning that a sentence takes.
pub(super) const LONG_MEANING: usize = 400;

impl Writer<'_> {
    pub fn meaning(&self, used: &Use) -> String {
        let text = Expander::read_briefly(self.model.scope(), self.model.text(), used);
        with_antecedent(self.model, &used.definition, text)
    }

    /// What a definition means with its placeholders left open.
    pub fn meaning_of(&self, definition: &Arc<Definition>) -> String {
        let text = Expander::read_definition_briefly(self.model.scope(), definition, &[]);
        with_antecedent(self.model, definition, text)
    }
}

/// `its last section` as "the last section of docs/log.md".
fn with_antecedent(model: &Model<'_>, definition: &Definition, text: String) -> String {
    let (Some(owner), Some((_, rest))) = (&definition.antecedent, text.split_once(' ')) else { return text };
    if definition.is_value || model.budget.is_spent() {
        return text;
    }
    let whole = Expander::read_definition_briefly(model.scope(), owner, &[]);
    match rest.split_once(", ").filter(|(part, _)| !part.contains(['«', '`', '"', '('])) {
        Some((part, remark)) => format!("the {part} of {whole}, {remark}"),
        None => format!("the {rest} of {whole}"),
    }
}

/// What the numbers of a form such as `gates a/b = their error counts` count. None for any other definition.
pub(super) fn counted(model: &Model<'_>, form: &Definition) -> Option<String> {
    if form.kind() != Kind::Command || form.has_places || form.name.placeholders().count() < 2 {
        return None;
    }
    model.budget.note_if_private(form);
    if form.is_withheld() {
        return None;
    }
    let text = cut(&form.expansion, LONG_MEANING);
    let rest = text.split_once(' ').filter(|(first, _)| look_up(first).has(Sense::Its));
    Some(rest.map_or(&*text, |(_, rest)| rest).to_owned())
}

/// What the `0/7` of `CHK gates: 0/7` counts, which is what `gates a/b` does. `30/30` may be a share instead.
pub(super) fn counted_by(model: &Model<'_>, checked: Phrase, result: &str) -> Option<String> {
    let numbers: Vec<&str> = result.split('/').collect();
    if !numbers.iter().all(|number| is_digits(number)) || matches!(numbers[..], [part, all] if part == all) {
        return None;
    }
    let [used] = model.uses_in(checked) else { return None };
    let mut forms = model.scope().with_key(&used.definition.name.key, checked.start);
    let form = forms.find(|form| form.name.placeholders().count() == numbers.len())?;
    counted(model, form).filter(|_| used.span.start == checked.start)
}

/// "the header of docs/log.md", if the dictionary says which file has the entries.
pub(super) fn log_header(writer: &Writer<'_>) -> String {
    let mut entries = writer.model.scope().with_key("entry", usize::MAX);
    match entries.find_map(|entry| entry.antecedent.as_ref()) {
        Some(file) => format!("the header of {}", writer.meaning_of(file)),
        None => "the log's header".to_owned(),
    }
}

/// `text` with an aside at its end set off by a comma instead, so that it can stand in brackets.
pub(super) fn flattened(text: &str) -> String {
    match text.strip_suffix(')').and_then(|rest| rest.split_once(" (")) {
        Some((name, aside)) if !name.contains(['«', '`', '"']) && !aside.contains(['(', ')']) => {
            format!("{name}, {aside}")
        }
        _ => text.to_owned(),
    }
}
