//! Shorthand in a message's first line.

use super::*;
use crate::dictionary::{Definition, Kind, Use};
use crate::english::Writer;
use crate::lint::change::written_out;
use crate::lint::near_miss::cites_rule;
use crate::message::{Line, Margin};
use crate::model::{AtomKind, Model};
use crate::text::{Edit, Shape, Span, apply, line_end};
use crate::vocabulary::{Verb, WordClass, action, is_role};

pub const RULE: Rule = Rule {
    code: "headline",
    severity: Some(Severity::Warning),
    summary: "The first line uses shorthand",
    reason: "A person previews a message by its first line, without the dictionary. It should be one plain sentence \
        with the main fact: no verb in capitals, rule, alias, `->` or `key=value`. An alias that is also an \
        ordinary word may stand there as that word.",
    example: Example::message(
        "",
        "DO rebase #88 ci=red",
        "Please rebase #88, whose checks fail.\nDO rebase #88",
    ),
    message: Some(check),
    ..Rule::BLANK
};

/// A longer line is no headline, and gets a blank above it.
const MAX_REWORDED_BYTES: usize = 400;
pub const HEADLINE_BLANK: &str = "<write the main fact>";

fn check(check: &MessageCheck<'_>, report: &mut Reporter<'_>) {
    let model = check.model;
    let Some(line) = model.message.headline() else { return };
    let Some((span, what)) = first_shorthand(model, line) else { return };
    let message = format!(
        "{} is {what}, but the first line is for people. Start with one plain sentence that gives the main fact.",
        code(check.written(span))
    );
    report.add(span, message).fix(fix(model, line));
}

/// A first line that is a statement stays, under its English.
fn fix(model: &Model<'_>, line: &Line) -> Fix {
    let is_statement = model.message.has_statements(line);
    match reworded(model, line) {
        Some(sentence) if is_statement => {
            Fix::new("Add a first line in plain English", line_above(model, line, &sentence))
        }
        Some(sentence) => Fix::new("Put the first line in plain English", Edit::replace(line.span, sentence)),
        None => {
            Fix::new("Add a first line to fill in", line_above(model, line, &format!("{HEADLINE_BLANK}.")))
        }
    }
}

fn line_above(model: &Model<'_>, line: &Line, sentence: &str) -> Edit {
    let before = &model.text()[..line.span.start];
    let lead = &before[before.rfind(['\n', '\r']).map_or(0, |end| end + 1)..];
    let margin = &lead[..lead.len() - lead.trim_start_matches([' ', '\t', '>']).len()];
    Edit::insert(line.span.start, format!("{sentence}{}{margin}", line_end(model.text())))
}

/// The line without shorthand: with its aliases written out if that is enough, and else as `decode` gives it.
fn reworded(model: &Model<'_>, line: &Line) -> Option<String> {
    if line.span.len() > MAX_REWORDED_BYTES {
        return None;
    }
    let (written, mut edits) = (model.written(line.span), Vec::new());
    for used in model.uses_in(line.span) {
        let meaning = written_out(model.scope(), model.text(), used)?;
        if used.definition.kind() != Kind::Rule && is_shorthand(model, used) {
            let start = used.span.start - line.span.start;
            edits.push(Edit::replace(Span::new(start, start + used.span.len()), meaning));
        }
    }
    let spelled = apply(written, edits);
    if is_plain(model, &spelled) {
        return Some(spelled);
    }
    let text = format!("Headline.\n{spelled}");
    let alone = Model::new(&text, Margin::default(), model.dictionary);
    Some(Writer::new(&alone).passage(&alone.acts)).filter(|english| is_plain(model, english))
}

fn is_plain(model: &Model<'_>, sentence: &str) -> bool {
    let alone = Model::new(sentence, Margin::default(), model.dictionary);
    sentence.len() <= MAX_REWORDED_BYTES
        && alone.message.headline().is_some_and(|line| first_shorthand(&alone, line).is_none())
}

fn is_shorthand(model: &Model<'_>, used: &Use) -> bool {
    let may_be_code = used.is_unlisted_dotted_member(model.text()) && !used.definition.members.is_empty();
    !may_be_code && is_plainly_alias(&used.definition)
}

/// Where it stands, and what it is.
fn first_shorthand(model: &Model<'_>, headline: &Line) -> Option<(Span, &'static str)> {
    let message = &model.message;
    let (line, tokens) = (headline.span, message.tokens_of(headline));
    let verb = (!message.statements_in(line).is_empty()).then(|| tokens[0].span).map(|span| (span, "a verb"));
    let aliases = model.uses_in(line).iter().filter_map(|used| match used.definition.kind() {
        Kind::Rule => Some((used.span, "a rule")),
        _ => is_shorthand(model, used).then_some((used.span, "an alias")),
    });
    let rules = tokens
        .iter()
        .filter(|token| token.is_mixed() && model.is_unresolved(token))
        .filter(|token| cites_rule(message.text, token.span, model.scope()));
    let arrows = model.notation_in(line).iter().filter(|found| found.kind == AtomKind::Arrow);
    // A setting in capitals (`TZ=UTC`) is what the sentence is about.
    let pairs = tokens.windows(3).filter(|run| {
        let is_key = || run[0].is_word() && message.word(&run[0]).starts_with(char::is_lowercase);
        run[1].is('=') && is_key() && run[0].meets(&run[1]) && run[1].meets(&run[2]) && !run[2].is('=')
    });
    let notation = arrows.map(|found| found.span).chain(pairs.map(|run| run[0].span.to(run[2].span)));
    verb.into_iter()
        .chain(inner_verb(model, line).map(|span| (span, "a verb")))
        .chain(aliases)
        .chain(rules.map(|token| (token.span, "a rule")))
        .chain(notation.map(|span| (span, "notation")))
        .min()
}

/// Whether a person who lacks the dictionary could not read the name as a word.
fn is_plainly_alias(definition: &Definition) -> bool {
    let key = definition.name.key.as_str();
    let is_name = key.starts_with(char::is_uppercase) && key.ends_with(char::is_lowercase);
    let is_own_meaning = || {
        definition
            .expansion
            .split(|c: char| !c.is_alphanumeric() && c != '-' && c != '_')
            .any(|word| word == key)
    };
    // In capitals, a file's name is an alias, while `API` is an abbreviation that everyone knows.
    let is_shouted = || {
        definition.is_value
            && !key.contains(char::is_lowercase)
            && (key.len() > 3 || action(&key.to_lowercase()).is_some())
    };
    key.contains(['.', '/'])
        || (!is_role(key)
            && !is_name
            && !is_own_meaning()
            && (!definition.is_ordinary_word() || is_shouted()))
}

/// A verb after the first word. `MERGED` is a status there, and several verbs are also abbreviations.
fn inner_verb(model: &Model<'_>, line: Span) -> Option<Span> {
    let is_verb = |token: &crate::text::Token| {
        token.shape == Shape::Capitals && Verb::parse(token.span.bytes(model.text())).is_some()
    };
    if !model.message.tokens_in(line).iter().skip(1).any(is_verb) {
        return None;
    }
    let atoms = model.atoms(line);
    (1..atoms.len()).find_map(|index| {
        let AtomKind::Verb(verb) = atoms[index].kind else { return None };
        let (before, next) = (&atoms[index - 1], atoms.get(index + 1));
        let is_in_capitals = |atom: &crate::model::Atom| {
            let word = model.written(atom.span);
            word.len() > 1 && word.bytes().all(|byte| byte.is_ascii_uppercase()) && word != "NOT"
        };
        let is_noun = matches!(model.class_of(before), Some(WordClass::Determiner | WordClass::Preposition))
            || model.is_content_word(before)
            || next.is_some_and(|next| model.is_content_word(next));
        let is_meant = match verb {
            Verb::Merged | Verb::Answer | Verb::If => false,
            Verb::Warn
            | Verb::Ack
            | Verb::Hdr
            | Verb::Dec
            | Verb::Num
            | Verb::Def
            | Verb::Fix
            | Verb::Go
            | Verb::Order => !is_noun || next.is_some_and(|next| matches!(next.kind, AtomKind::Ref(_))),
            _ => true,
        };
        let is_shouting = is_in_capitals(before) || next.is_some_and(is_in_capitals);
        (is_meant && (!is_shouting || verb == Verb::Ready)).then_some(atoms[index].span)
    })
}
