//! A statement that starts with a near miss of a verb.

use super::*;
use crate::dictionary::is_one_typo;
use crate::message::actor_length;
use crate::model::is_in_code;
use crate::text::Shape;
use crate::vocabulary::{Status, Verb, is_ordinary};

pub const RULE: Rule = Rule {
    code: "unknown-verb",
    severity: Some(Severity::Warning),
    summary: "A statement starts with a misspelt or inflected verb",
    reason: "Without its verb a request reads as a mere claim. Only a word of four or more capitals that is one typo \
        from a verb, or inflects one, is reported: `GET`, `TODO`, `NONE` and `TASK` open claims.",
    example: Example::message(
        "",
        "The disk is nearly full.\nWARNING 2 GB left",
        "The disk is nearly full.\nWARN 2 GB left",
    ),
    message: Some(check),
    ..Rule::BLANK
};

/// One typo from a verb, with its first letter, and still likelier to be meant as written.
const OTHER_WORDS: [&str; 10] =
    ["WARP", "WARD", "READ", "WELL", "WALL", "WILD", "HOLE", "TALL", "DECK", "DOES"];

fn check(check: &MessageCheck<'_>, report: &mut Report<'_>) {
    let (model, message) = (check.model, &check.model.message);
    for act in model.acts.iter().filter(|act| act.written_verb().is_none() && act.reported_by.is_none()) {
        let tokens = message.tokens_in(act.text);
        let first = tokens.get(actor_length(message.text, tokens));
        let Some(token) = first.filter(|token| token.shape == Shape::Capitals) else { continue };
        let word = message.word(token);
        let is_sql = tokens.get(1).is_some_and(|next| message.word(next) == "INTO");
        let is_content = is_sql || model.dictionary.table.is_content(word);
        if is_content || model.use_at(token.span.start).is_some() || is_in_code(message.text, token.span) {
            continue;
        }
        if let Some(verb) = verb_meant(word) {
            report
                .add(
                    token.span,
                    format!(
                        "{} is not a verb, so this is not read as one. Did you mean `{verb}`?",
                        code(word)
                    ),
                )
                .fixes([Fix::change_to(token.span, verb), Fix::list_as_content(word)]);
        }
    }
}

fn verb_meant(word: &str) -> Option<&'static str> {
    let is_capitals = (4..=10).contains(&word.len()) && word.bytes().all(|byte| byte.is_ascii_uppercase());
    if !is_capitals || OTHER_WORDS.contains(&word) || Status::parse(word).is_some() {
        return None;
    }
    // A real word that starts differently (NONE, TASK, DOWN) was not mistyped.
    let is_typo = |verb: &str| is_one_typo(word, verb) && (verb[..1] == word[..1] || !is_ordinary(word));
    let names = || Verb::all().iter().map(|info| info.name).filter(|name| *name != "A1");
    names()
        .chain(["WILL NOT"])
        .find(|verb| inflects(word, verb))
        .or_else(|| names().find(|verb| is_typo(verb)))
}

fn inflects(word: &str, verb: &str) -> bool {
    let irregular = [
        ("DONT", "NO"),
        ("WONT", "WILL NOT"),
        ("TOLD", "TELL"),
        ("HELD", "HOLD"),
        ("REPLIED", "REPLY"),
        ("REPLIES", "REPLY"),
        ("MERGING", "MERGED"),
    ];
    let is_regular = verb.len() > 2
        && word.strip_prefix(verb).is_some_and(|ending| matches!(ending, "S" | "ES" | "ED" | "ING" | "INGS"));
    is_regular || irregular.contains(&(word, verb))
}
