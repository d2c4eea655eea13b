//! Where a name that is also a word may be plain English. The dictionary matches it there all the same.

use crate::dictionary::{Entry, Use};
use crate::message::LineKind;
use crate::model::Model;
use crate::text::{Span, is_digits};
use crate::vocabulary::{WordClass, action, is_ordinary, word_class};

/// In `>` lines, a plain headline and a `DEF`'s description. In a statement, after a noun or a pronoun.
pub fn may_be_english_in_message(model: &Model<'_>, used: &Use) -> bool {
    if !is_word(used) {
        return false;
    }
    let start = used.span.start;
    let is_prose = model.message.line_at(start).is_some_and(|line| line.kind == LineKind::Prose);
    let is_description = Span::find(start, &model.defs, |def| def.span)
        .is_some_and(|def| def.expansion_span != used.span && !has_number(model.text(), used));
    if is_prose || is_description || model.is_in_plain_headline(used.span) {
        return true;
    }
    if !used.arguments.is_empty() {
        // `sync failed`
        return used
            .arguments
            .iter()
            .any(|argument| is_ordinary(argument.of(model.text())) && argument.len() > 1);
    }
    let Some(statement) = model.message.statement_at(start) else { return false };
    let before = model.message.tokens_in(Span::new(statement.body.start.min(start), start)).last();
    before.is_some_and(|token| is_noun_or_pronoun(model.message.word(token)))
}

/// Anywhere but as the whole meaning, in backticks or bold, or with a number or placeholder as its argument.
pub fn may_be_english_in_definition(entry: Entry<'_>, used: &Use) -> bool {
    let text = entry.text();
    is_word(used)
        && used.span.of(text) != entry.definition.expansion
        && !entry.is_marked(used.span)
        && !has_number(text, used)
}

/// English is not written in capitals, so `LOG` is the alias.
fn is_word(used: &Use) -> bool {
    used.definition.is_ordinary_word() && used.definition.name.key.contains(char::is_lowercase)
}

/// `land 4`, `land N` or `vet 3/4`.
fn has_number(text: &str, used: &Use) -> bool {
    let is_number = |argument: &str| {
        is_digits(argument) || (argument.len() == 1 && argument.starts_with(char::is_uppercase))
    };
    used.arguments.first().is_some_and(|argument| is_number(argument.of(text)))
}

fn is_noun_or_pronoun(word: &str) -> bool {
    if !word.contains(char::is_lowercase) {
        return word == "I";
    }
    let word = word.to_lowercase();
    match word_class(&word) {
        Some(class) => class == WordClass::Pronoun,
        None => is_ordinary(&word) && action(&word).is_none(),
    }
}
