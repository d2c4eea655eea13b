//! A first line that does not give the main fact in one sentence.

use super::*;
use crate::model::{Atom, AtomKind, Model};
use crate::text::Span;
use crate::vocabulary::{Tense, Usage, WordClass, action};

pub const RULE: Rule = Rule {
    code: "headline-style",
    severity: Some(Severity::Hint),
    summary: "The first line is a topic label, a greeting or several sentences",
    reason: "A person sees only the first line in a preview, so it should carry the result, the request or the question.",
    example: Example::message("", "Deploy status\nDONE deploy", "The deploy has finished.\nDONE deploy"),
    message: Some(check),
    ..Rule::BLANK
};

/// Nouns that end a label, as in "Deploy status".
const TOPICS: [&str; 12] = [
    "update",
    "status",
    "report",
    "summary",
    "question",
    "questions",
    "results",
    "handoff",
    "handover",
    "fyi",
    "follow-up",
    "progress",
];
const MAX_LABEL_WORDS: usize = 6;

fn check(check: &MessageCheck<'_>, report: &mut Reporter<'_>) {
    let (model, message) = (check.model, &check.model.message);
    let Some(line) =
        message.headline().filter(|line| !model.acts.is_empty() && !message.has_statements(line))
    else {
        return;
    };
    let text = model.written(line.span);
    let fault = if is_greeting(text) {
        "a greeting"
    } else if message.tokens_of(line).len() <= MAX_LABEL_WORDS + 1 && is_label(model, line.span) {
        "a topic label"
    } else if has_second_sentence(model, message.tokens_of(line)) {
        "more than one sentence"
    } else {
        return;
    };
    report.add(line.span, format!("The first line is {fault}. Give the main fact in one sentence."));
}

fn is_greeting(text: &str) -> bool {
    let openers =
        ["Hi", "Hey", "Hello", "Dear", "Greetings", "Good morning", "Good afternoon", "Good evening"];
    let greets = |rest: &str| {
        let next = rest.split_whitespace().next().unwrap_or("");
        rest.is_empty()
            || rest.starts_with([',', '!', '.'])
            || (rest.starts_with(' ') && (next.ends_with([',', '!']) || next == rest.trim()))
    };
    openers.iter().any(|opener| text.strip_prefix(opener).is_some_and(greets))
        || (text.starts_with("Thank") && text.split(' ').count() <= 3)
}

fn is_label(model: &Model<'_>, line: Span) -> bool {
    let (text, atoms) = (model.written(line), model.atoms(line));
    let lower = |atom: &Atom| model.written(atom.span).to_lowercase();
    let is_verb = |(index, atom): (usize, &Atom)| {
        let word = lower(atom);
        let class = crate::vocabulary::word_class(&word);
        let is_order = |usage| {
            index == 0
                && (usage == Usage::OnlyVerb
                    || atoms.get(1).is_some_and(|next| {
                        !model.is_content_word(next)
                            && !next.is(':')
                            && !matches!(model.word(next), "on" | "of" | "for" | "about")
                    }))
        };
        matches!(
            class,
            Some(WordClass::Auxiliary | WordClass::State | WordClass::Pronoun | WordClass::Adverb)
        ) || atom.is_fact()
            || word.ends_with("ed")
            || matches!(&*word, "yes" | "no" | "up" | "down" | "pass" | "fail")
            || action(&word).is_some_and(|found| match found.tense {
                Tense::Base => is_order(found.usage) || (index > 0 && found.usage == Usage::OnlyVerb),
                Tense::Present => index > 0 && !TOPICS.contains(&&*word),
                Tense::Past => true,
                Tense::Gerund => false,
            })
    };
    let words: Vec<&Atom> = atoms.iter().filter(|atom| !matches!(atom.kind, AtomKind::Punct(_))).collect();
    let names_topic =
        [words.first(), words.last()].into_iter().flatten().any(|atom| TOPICS.contains(&&*lower(atom)));
    let is_bare = words.len() > 1
        && !text.ends_with(['.', '!'])
        && text.is_ascii()
        && !words.iter().any(|atom| atom.kind == AtomKind::Number);
    (names_topic || is_bare) && !text.ends_with('?') && !atoms.iter().enumerate().any(is_verb)
}

fn has_second_sentence(model: &Model<'_>, tokens: &[crate::text::Token]) -> bool {
    tokens.windows(3).any(|run| {
        let (last, next) = (model.message.word(&run[0]), model.message.word(&run[2]));
        ['.', '!', '?'].iter().any(|&mark| run[1].is_outer(mark))
            && run[0].meets(&run[1])
            && !run[1].meets(&run[2])
            && next.starts_with(|c: char| c.is_uppercase() || c == '#')
            && (last.len() > 2 || last == "it" || last.starts_with(|c: char| c.is_ascii_digit()))
            && !matches!(last, "e.g" | "i.e" | "etc" | "approx" | "incl" | "Mrs" | "Inc" | "ref")
    })
}
