//! Whether a message is brevity or ordinary English, judged by all of its lines.

use crate::dictionary::Dictionary;
use crate::limits::MESSAGE_BYTES;
use crate::message::{Line, LineKind};
use crate::model::{Atom, AtomKind, Model};
use crate::vocabulary::{Verb, is_ordinary};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Register {
    Prose,
    /// It has some of each, or only capitals that English uses too.
    Mixed,
    Brevity,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Sign {
    Shorthand,
    /// `DO NOT push`, `NO commits`.
    Emphasis,
    Sentence,
}

impl Register {
    /// A message that is too large is judged by its start.
    pub fn of(text: &str) -> Self {
        let end = (0..=text.len().min(MESSAGE_BYTES)).rfind(|&end| text.is_char_boundary(end)).unwrap_or(0);
        let no_dictionary = Dictionary::default();
        let model = Model::new(&text[..end], Default::default(), &no_dictionary);
        let body = model.message.lines.iter().filter(|line| line.kind == LineKind::Statements);
        let signs: Vec<Sign> = body.filter_map(|line| sign(&model, line)).collect();
        let count = |wanted| signs.iter().filter(|&&sign| sign == wanted).count();
        match (count(Sign::Shorthand), count(Sign::Emphasis), count(Sign::Sentence)) {
            (1.., _, 0) => Self::Brevity,
            (0, 1.., 0) => Self::Mixed,
            (shorthand @ 1.., _, sentences) if shorthand * 2 >= sentences => Self::Mixed,
            _ => Self::Prose,
        }
    }
}

fn sign(model: &Model<'_>, line: &Line) -> Option<Sign> {
    let (text, tokens) = (model.written(line.span), model.message.tokens_of(line));
    let words = || tokens.iter().filter(|token| token.is_word()).map(|token| model.message.word(token));
    let has_filler = words().any(|word| matches!(word, "the" | "a" | "an" | "please" | "any" | "is" | "are"));
    let is_sentence = text.ends_with(['.', '!', ':']) && has_filler;
    let is_capitalised = words().next().filter(|first| text.starts_with(first)).is_some_and(|first| {
        let mut letters = first.chars();
        letters.next().is_some_and(char::is_uppercase)
            && letters.all(char::is_lowercase)
            && is_ordinary(&first.to_lowercase())
    });
    let is_markdown = ["# ", "## ", "### ", "**"].iter().any(|mark| text.starts_with(mark));
    let is_label = tokens.get(1).is_some_and(|second| second.is(':'));
    let states_fact = |atom: &Atom| atom.is_fact() && !matches!(atom.kind, AtomKind::Status(_));
    let notation = model.notation_in(line.span);
    let is_status = matches!(notation, [Atom { kind: AtomKind::Ref(_), .. }, next, ..] if next.is_fact());
    match model.message.opening_verb(line) {
        _ if is_sentence || is_markdown => Some(Sign::Sentence),
        Some(verb) if verb == Verb::No || text.starts_with("DO NOT") || is_label => {
            Some(if words().any(|word| word.starts_with("R.")) && !text.ends_with('.') {
                Sign::Shorthand
            } else {
                Sign::Emphasis
            })
        }
        Some(_) => Some(Sign::Shorthand),
        None if is_status || notation.iter().any(states_fact) => Some(Sign::Shorthand),
        None => (is_capitalised && words().nth(2).is_some()).then_some(Sign::Sentence),
    }
}
