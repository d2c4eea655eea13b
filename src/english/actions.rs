//! Whether a phrase names an act that fits after "will" or "don't", and how it reads there.

use super::phrase::phrase;
use super::writer::{Mood, Writer};
use crate::model::{Act, ActKind, Atom, AtomKind, Model, Opening, Phrase};
use crate::vocabulary::{Usage, WordClass, is_plural};

/// What it takes for a first word to count as a verb.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Evidence {
    /// Straight after `DO` or `WILL`, any word that could be a verb is one.
    Position,
    /// It is more often a verb than a noun.
    Likely,
    /// After `NO`, nouns are as common as verbs.
    Certain,
}

/// "rebase on main", "run `make`" or "follow rule R.sync". None if it may be a thing.
pub(super) fn action(writer: &Writer<'_>, text: Phrase, evidence: Evidence) -> Option<String> {
    let (model, atoms) = (writer.model, writer.model.atoms(text));
    let verb = match model.opening(&atoms) {
        Opening::Command(0) => "run ",
        Opening::Rule(0) => "follow ",
        Opening::Verb { at, usage, is_certain } => match evidence {
            Evidence::Position => "",
            Evidence::Likely if is_certain || usage > Usage::OftenNoun => "",
            Evidence::Certain if is_certain && is_sure_verb(model, &atoms[at..], usage) => "",
            Evidence::Likely | Evidence::Certain => return None,
        },
        Opening::Thing if evidence == Evidence::Position && starts_with_unlisted_verb(model, &atoms) => "",
        _ => return None,
    };
    Some(format!("{verb}{}", phrase(writer, text, Mood::Action)))
}

/// Whether it only inherits its verb, and not from a line that announces a list. In `NO retries; out of scope`, the
/// second part may be a remark, which "no" would turn round.
pub(super) fn is_loose_part(act: &Act) -> bool {
    act.continues.is_some() && !act.header.is_some_and(|header| header.is_announced)
}

/// Whether only its wording makes it an order or a promise, as in `IF late THEN stop`. That may be anybody's rule.
pub(super) fn is_unmarked(act: &Act) -> bool {
    if act.head.is_some() || act.actor.span().is_some() || act.text.start != act.span.start {
        return false;
    }
    match act.kind {
        ActKind::Request(what)
        | ActKind::Promise(what)
        | ActKind::Prohibit(what)
        | ActKind::Abstain(what) => act.verb_span.is_none() || what != act.text,
        _ => false,
    }
}

/// `DO never deploy`, whose own words say what is forbidden.
pub(super) fn has_own_negation(act: &Act) -> bool {
    matches!(act.kind, ActKind::Prohibit(what) if what != act.text) && act.actor.span().is_none()
}

/// `delete branch` and `push it`, but not `change in behaviour`, `need to reply` or `fix 2`.
fn is_sure_verb(model: &Model<'_>, atoms: &[Atom], usage: Usage) -> bool {
    let Some(next) = atoms.get(1) else { return usage == Usage::OnlyVerb };
    if next.is_identifier()
        || matches!(model.class_of(next), Some(WordClass::Determiner | WordClass::Pronoun))
    {
        return usage > Usage::OftenNoun;
    }
    usage == Usage::OnlyVerb && (model.is_content_word(next) || next.kind == AtomKind::Number)
}

fn starts_with_unlisted_verb(model: &Model<'_>, atoms: &[Atom]) -> bool {
    let [first, next, ..] = atoms else { return false };
    let word = model.word(first);
    let has_object = next.is_identifier()
        || matches!(model.class_of(next), Some(WordClass::Determiner | WordClass::Pronoun));
    model.is_content_word(first) && word.starts_with(char::is_lowercase) && !is_plural(word) && has_object
}
