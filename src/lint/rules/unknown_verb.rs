//! A statement that starts with a word that was meant as a verb, and is none.

use super::*;
use crate::dictionary::is_one_typo;
use crate::message::actor_length;
use crate::model::{Atom, AtomKind, Model, is_in_code};
use crate::text::{Shape, Span};
use crate::vocabulary::{Status, Tense, Usage, Verb, VerbInfo, action, is_ordinary};

pub const RULE: Rule = Rule {
    code: "unknown-verb",
    severity: Some(Severity::Warning),
    summary: "A statement starts with a misspelt, inflected or invented verb",
    reason: "Without its verb a request reads as a mere claim. A word of four or more capitals is reported if it is one \
        typo from a verb or inflects one, and so is an English verb in capitals, such as `NEED` or `STOP`. `GET`, \
        `TODO`, `NONE` and a label such as `RISK:` open claims.",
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

/// Words that are used in place of a verb, by the verb that says the same.
const INVENTED: [(Verb, &str); 10] = [
    (Verb::Hold, "BLOCK BLOCKED WAIT WAITING AWAIT AWAITING PAUSED"),
    (Verb::Do, "NEED NEEDS NEEDED PLEASE PLS MUST SHOULD REQUEST"),
    (Verb::No, "NEVER AVOID FORBID"),
    (Verb::Go, "APPROVED LGTM PROCEED"),
    (Verb::Dec, "DECIDED"),
    (Verb::Ask, "QUESTION"),
    (Verb::Chk, "CHECKED VERIFIED TESTED"),
    (Verb::Warn, "BEWARE CAUTION"),
    (Verb::Reply, "RESPOND"),
    (Verb::Done, "FINISHED COMPLETED"),
];

/// English verbs that open a command of HTTP, SQL or a Dockerfile.
const COMMAND_WORDS: &str = "ADD ALTER ANALYZE BEGIN CLOSE COMMIT CONNECT COPY CREATE DECLARE DELETE DROP EXECUTE \
    EXPLAIN EXPOSE FETCH FLUSH GET GRANT INSERT JOIN LISTEN NOTIFY PATCH POST PREPARE PUBLISH PUT READ REINDEX REPLACE \
    REVOKE SELECT SET SHOW SUBSCRIBE TRUNCATE UPDATE USE WRITE";

fn check(check: &MessageCheck<'_>, report: &mut Reporter<'_>) {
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
        let following = model.atoms(Span::new(token.span.end, act.text.end));
        let advice = match verb_meant(word) {
            Some(verb) => Some((format!("Did you mean `{verb}`?"), Some(verb.to_owned()))),
            None if act.verb.is_none() => invented_verb(model, word, &following),
            None => None,
        };
        let Some((advice, replacement)) = advice else { continue };
        report
            .add(token.span, format!("{} is not a verb, so this is not read as one. {advice}", code(word)))
            .fixes(replacement.map(|text| Fix::change_to(token.span, &text)))
            .fix(Fix::list_as_content(word));
    }
}

/// What to tell the writer of an invented verb, and the text that could take its place.
fn invented_verb(model: &Model<'_>, word: &str, following: &[Atom]) -> Option<(String, Option<String>)> {
    // Before a sign, more capitals or a verb of its own, the word is a label, a shout or a subject.
    let next = following.first()?;
    let is_shouted = next.kind == AtomKind::Word && !model.written(next.span).contains(char::is_lowercase);
    let is_sign =
        matches!(next.kind, AtomKind::Punct(_) | AtomKind::Equals | AtomKind::Arrow | AtomKind::Lines(_));
    if is_sign || is_shouted || model.is_finite(next, None) || Status::parse(word).is_some() {
        return None;
    }
    let is_among = |words: &str| words.split(' ').any(|listed| listed == word);
    if let Some((verb, _)) = INVENTED.iter().find(|(_, words)| is_among(words)) {
        let VerbInfo { name, form, .. } = verb.info();
        let advice = match word {
            "NEED" | "NEEDS" | "NEEDED" => "Write `DO` for a request, or `ASK` for a question.".to_owned(),
            _ => format!("Write `{form}`."),
        };
        // What follows `BLOCKED on` or `NEED` does not fit the verb as it stands.
        let fits = *verb != Verb::Hold && !word.starts_with("NEED") && word != "PROCEED";
        return Some((advice, fits.then(|| (*name).to_owned())));
    }
    let order = word.to_lowercase();
    let found = action(&order)?;
    if found.tense != Tense::Base || found.usage == Usage::OftenNoun || is_among(COMMAND_WORDS) {
        return None;
    }
    Some((format!("Write `DO {order}` for a request."), Some(format!("DO {order}"))))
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
