//! A verb that is not in capitals.

use super::*;
use crate::model::{ActKind, Atom, AtomKind, Model, Opening};
use crate::text::{Edit, Span};
use crate::vocabulary::{Key, Keyword, Usage, Verb, WordClass, is_role};

pub const RULE: Rule = Rule {
    code: "keyword-case",
    severity: Some(Severity::Info),
    summary: "A line has a verb's shape, but the verb is not in capitals",
    reason: "Only capitals make a verb, so the line is read as a claim. It is reported only where the rest of the line \
        fits that verb: `reply latency is 90 ms` is a claim.",
    example: Example::message(
        "",
        "The release must wait.\nhold #88 until noon",
        "The release must wait.\nHOLD #88 UNTIL noon",
    ),
    message: Some(check),
    ..Rule::BLANK
};

fn check(check: &MessageCheck<'_>, report: &mut Reporter<'_>) {
    let (model, message) = (check.model, &check.model.message);
    for line in &message.lines {
        let Some(act) = model.acts_in(line.span).first() else { continue };
        let is_claim =
            act.verb.is_none() && act.reported_by.is_none() && matches!(act.kind, ActKind::Claim(_));
        let first = message.tokens_of(line).first().filter(|first| is_claim && first.span.len() <= 6);
        let Some(first) = first.filter(|first| model.use_at(first.span.start).is_none()) else { continue };
        let name = check.written(first.span).to_ascii_uppercase();
        let Some(verb) = Verb::parse(&name).filter(|_| name != check.written(first.span)) else { continue };
        let atoms = model.atoms(act.span);
        let has_colon = atoms.get(1).is_some_and(|next| next.is(':'));
        let rest = atoms.get(1 + usize::from(has_colon)..).unwrap_or_default();
        if has_shape(model, verb, rest, has_colon) {
            let head = Span::new(first.span.start, atoms[usize::from(has_colon)].span.end);
            let mut fix = Fix::new(format!("Change to `{name}`"), Edit::replace(head, &name));
            fix.edits.extend(rest.iter().filter_map(|atom| clause_word(model, verb, atom)));
            let text = format!(
                "{} is not in capitals, so this line is a claim. Write `{name}` if the verb is meant.",
                code(check.written(first.span))
            );
            report.add(first.span, text).fix(fix);
        }
    }
}

/// Puts a clause word that the verb takes in capitals.
fn clause_word(model: &Model<'_>, verb: Verb, atom: &Atom) -> Option<Edit> {
    let name = model.word(atom).to_ascii_uppercase();
    let keyword =
        Keyword::parse(&name).filter(|keyword| verb.info().clauses.contains(keyword) && !atom.bracketed)?;
    Some(Edit::replace(atom.span, keyword.name()))
}

fn has_shape(model: &Model<'_>, verb: Verb, rest: &[Atom], has_colon: bool) -> bool {
    let Some(first) = rest.first() else { return false };
    let has = |test: &dyn Fn(&Atom) -> bool| rest.iter().any(|atom| !atom.bracketed && test(atom));
    let has_word = |word: &str| has(&|atom| model.written(atom.span).eq_ignore_ascii_case(word));
    let is_reference = matches!(first.kind, AtomKind::Ref(_));
    let second = rest.get(1).map(|second| second.kind);
    let opens_with_act = match model.opening(rest) {
        Opening::Verb { usage, is_certain, .. } => {
            is_certain || (usage > Usage::OftenNoun && verb != Verb::Go)
        }
        opening => matches!(opening, Opening::Command(_) | Opening::Rule(_)),
    };
    let main = &rest[..rest
        .iter()
        .position(|atom| model.class_of(atom) == Some(WordClass::Subordinator))
        .unwrap_or(rest.len())];
    let states_something = model.has_finite_verb(main) || model.word(first) == "of";
    match verb {
        Verb::Do | Verb::Will => opens_with_act || model.word(first) == "not",
        Verb::Done => opens_with_act || has_colon,
        Verb::Go => is_reference || (opens_with_act && !states_something),
        Verb::No => (has_word("until") || has_word("unless")) && !states_something,
        Verb::Hold => has_word("until") && !states_something,
        Verb::Reply => {
            matches!(model.word(first), "none" | "head" | "with")
                || ((has_word("when") || has_colon) && main.len() <= 4 && !states_something)
        }
        Verb::Ask => rest.last().is_some_and(|last| last.is('?')),
        Verb::Answer => matches!(model.word(first), "yes" | "no"),
        Verb::If => has(&|atom| atom.kind == AtomKind::Keyword(Keyword::Then)),
        Verb::Order => {
            (is_reference && matches!(second, Some(AtomKind::Compare(_)))) || model.word(first) == "any"
        }
        Verb::Merged => is_reference && second == Some(AtomKind::Sha),
        Verb::Ready => is_reference,
        Verb::Ack => is_reference || matches!(model.word(first), "your"),
        Verb::Tell => matches!(first.kind, AtomKind::Actor(_)),
        Verb::Own => matches!(first.kind, AtomKind::Actor(_)) || is_role(model.word(first)),
        Verb::Dec => has(&|atom| matches!(atom.kind, AtomKind::Pair { key: Key::By, .. })),
        Verb::Fix => {
            has(&|atom| atom.kind == AtomKind::Arrow)
                && !has_colon
                && model.class_of(first).is_none()
                && !states_something
        }
        Verb::Files => {
            matches!(first.kind, AtomKind::Path | AtomKind::Alias(_) | AtomKind::Qualifier(_))
                && !states_something
        }
        Verb::Warn | Verb::Why => has_colon,
        Verb::Num => first.kind == AtomKind::Number && has(&|atom| matches!(atom.kind, AtomKind::Ref(_))),
        Verb::Hdr => has(&|atom| atom.kind == AtomKind::Arrow),
        Verb::Def => second == Some(AtomKind::Equals),
        Verb::Chk => has(&|atom| atom.is(':')),
    }
}
