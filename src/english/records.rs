//! The English for acts that record something in slots: decisions, corrections, checks, files and owners.

use super::authority::written_authority;
use super::meanings::counted_by;
use super::merging::{header, numbering, order};
use super::people::{agreeing, does, possessive, subject};
use super::phrase::{phrase, thing};
use super::said::{Said, joined};
use super::writer::{Mood, Writer};
use crate::model::{Act, ActKind, Actor, Atom, AtomKind, Correction, FileChange, Model, Phrase, Slot, Words};
use crate::text::Span;
use crate::vocabulary::{Sense, Verb};

/// An `OWN`, `ORDER`, `NUM` or `HDR`, which can also stand inside another statement. `text` is all that follows its verb.
pub(super) fn arrangement(writer: &Writer<'_>, kind: &ActKind, actor: Actor, text: Phrase) -> String {
    let topic = match *kind {
        ActKind::Own { who: Slot::Filled(who), what, is_exclusive } => {
            return ownership(writer, who, what, is_exclusive);
        }
        ActKind::Order(Slot::Filled(ref found)) => return format!("merge order: {}", order(writer, found)),
        ActKind::Number(Some(ref found)) => return numbering(writer, found),
        ActKind::Header { field, old, new: Slot::Filled(new) } => {
            return header(writer, actor, field, old, new);
        }
        ActKind::Own { .. } => "ownership",
        ActKind::Order(_) => "merge order",
        ActKind::Number(_) => "entry numbers",
        _ => "the log's header",
    };
    format!("{topic}: {}", thing(writer, text))
}

/// A phrase that may itself be a statement, as in `DEC ORDER #1 > #2`.
pub(super) fn nested(writer: &Writer<'_>, text: Phrase, mood: Mood) -> String {
    let model = writer.model;
    if let Some(&Atom { kind: AtomKind::Verb(verb), span, .. }) = model.atoms(text).first() {
        let body = Span::new(span.end, text.end).trimmed(model.text());
        if let Some(kind) = model.nested(verb, body) {
            return arrangement(writer, &kind, Actor::Sender, body);
        }
    }
    phrase(writer, text, mood)
}

impl Writer<'_> {
    /// An `ORDER` or `HDR` that ends another phrase, as in `on resume ORDER #1 > #2`. `atoms` start with its verb.
    pub(super) fn inner_statement(&self, atoms: &[Atom]) -> Option<String> {
        let [first @ Atom { kind: AtomKind::Verb(verb), bracketed: false, .. }, .., last] = atoms else {
            return None;
        };
        let body = Span::new(first.span.end, last.span.end).trimmed(self.model.text());
        let is_certain = match verb {
            Verb::Order | Verb::Num => self.model.refs_in(body).next().is_some(),
            _ => *verb == Verb::Hdr && atoms[1].kind == AtomKind::Arrow,
        };
        let kind = self.model.nested(*verb, body).filter(|_| is_certain)?;
        Some(arrangement(self, &kind, Actor::Sender, body))
    }
}

fn ownership(writer: &Writer<'_>, who: Actor, what: Phrase, is_exclusive: bool) -> String {
    let what = phrase(writer, what, Mood::Owned);
    if who == Actor::Unstated {
        return format!("it is unknown who owns {what}");
    }
    let alone = if is_exclusive { " alone" } else { "" };
    format!("{}{alone} {} {what}", subject(writer, who), agreeing(writer, who, "own"))
}

pub(super) fn decision(writer: &Writer<'_>, act: &Act, what: Phrase) -> Said {
    let model = writer.model;
    let pair = written_authority(model, act);
    // A page names an author only where the line does.
    let is_borrowed =
        writer.is_on_page() && pair.is_none() && (act.authority.is_some() || act.head.is_none());
    // Nor does it move one out of a condition.
    let stands_later = writer.is_on_page() && pair.is_some_and(|pair| is_inside_condition(model, act, pair));
    let Some(author) = author(model, act).filter(|_| !is_borrowed && !stands_later) else {
        return Said::labelled("decided:", nested(writer, what, Mood::Thing));
    };
    let date = match act.authority.and_then(|authority| authority.date).map(|date| model.written(date)) {
        Some(date) if date.starts_with(|c: char| c.is_ascii_digit()) => format!(" on {date}"),
        Some(day) => format!(" {day}"),
        None => String::new(),
    };
    let is_own = model.members(author).contains(&Actor::Sender);
    if writer.is_on_page() {
        let by = format!("by {}{}{date}", writer.object(author), if is_own { "" } else { " (relayed)" });
        return with_author_in_place(writer, what, pair, &by);
    }
    let report =
        if is_own { String::new() } else { format!("{} that ", does(writer, Actor::Sender, "report")) };
    let words = nested(writer, what, Mood::Thing);
    joined(&format!("{report}{} decided{date}", subject(writer, author)), ": ", &words).into()
}

/// Whether one of the act's conditions has words on both sides of `pair`.
fn is_inside_condition(model: &Model<'_>, act: &Act, pair: Span) -> bool {
    let mut own = model.conditions_of(act).take_while(|condition| model.is_own(condition, act));
    own.any(|condition| {
        let atoms = model.atoms_with_asides(condition.text);
        atoms.windows(2).any(|words| words[0].span.end <= pair.start && pair.end <= words[1].span.start)
    })
}

/// A decision with `by` where its `pair` stands, so that the author seems to say nothing that follows it.
fn with_author_in_place(writer: &Writer<'_>, what: Phrase, pair: Option<Span>, by: &str) -> Said {
    let Some(pair) = pair.filter(|pair| what.contains(pair.start)) else {
        return Said::labelled("decided", joined(by, ": ", &nested(writer, what, Mood::Thing)));
    };
    let before = nested(writer, Span::new(what.start, pair.start), Mood::Thing);
    let after = nested(writer, Span::new(pair.end.min(what.end), what.end), Mood::Thing);
    if before.is_empty() {
        return Said::labelled("decided", joined(by, if after.contains(':') { " " } else { ": " }, &after));
    }
    let link = if before.ends_with('(') { "" } else { " — " };
    let text = format!("{}{link}decided {by}", before.trim_end_matches([',', ':']));
    Said::labelled("decided:", joined(&text, if after.starts_with([')', '.']) { "" } else { ", " }, &after))
}

/// A decision without a `by=` is the sender's, unless its words or those above it may name another author.
fn author(model: &Model<'_>, act: &Act) -> Option<Actor> {
    if let Some(authority) = act.authority {
        return Some(authority.who);
    }
    if act.actor != Actor::Sender {
        return Some(act.actor);
    }
    let may_name_author = |atom: &Atom| matches!(atom.kind, AtomKind::Actor(_)) || model.has(atom, Sense::By);
    let stands_alone = act.continues.is_none() && act.header.is_none() && act.lead.is_none();
    (stands_alone && !model.atoms(act.span).iter().any(may_name_author)).then_some(Actor::Sender)
}

/// Each side keeps its asides, since `(mine, last week)` may be about either.
pub(super) fn correction(writer: &Writer<'_>, act: &Act, old: Phrase, new: Option<Correction>) -> Said {
    writer.model.atoms(old).iter().for_each(|atom| writer.list_quoted_terms(atom));
    let is_arrow = |atom: &&Atom| atom.kind == AtomKind::Arrow && !atom.bracketed;
    let has_several_arrows = writer.model.atoms(act.text).iter().filter(is_arrow).count() > 1;
    let new = match new {
        // In `9 MB -> 1 MB is wrong, really 2 MB`, the arrow is part of what is corrected.
        Some(Correction::Replaced(new)) if writer.model.words(new).senses().has(Sense::Mistaken) => {
            return attributed(writer, act.actor, "my correction:", thing(writer, act.text));
        }
        Some(Correction::Withdrawn(rest)) if writer.is_on_page() && !old.is_empty() => {
            let withdrawn = format!("withdrawn: {}", nested(writer, old, Mood::Thing));
            // After a mere comma, the rest would seem to be withdrawn too.
            let rest = thing(writer, rest);
            let text = joined(&withdrawn, " — ", rest.trim_start_matches([',', ':', ' ']));
            return attributed(writer, act.actor, "my correction:", text);
        }
        // Any of the arrows may be the one that corrects.
        Some(Correction::Replaced(_)) if writer.is_on_page() && has_several_arrows => {
            return attributed(writer, act.actor, "my correction:", thing(writer, act.text));
        }
        Some(Correction::Withdrawn(rest)) => joined("is withdrawn", " ", &thing(writer, rest)),
        Some(Correction::Replaced(new)) => {
            format!("— corrected to: {}", nested(writer, new, Mood::Statement))
        }
        None => return attributed(writer, act.actor, "my correction:", thing(writer, act.text)),
    };
    let old =
        if old.is_empty() { "an earlier statement".to_owned() } else { nested(writer, old, Mood::Thing) };
    attributed(writer, act.actor, "my correction:", format!("{old} {new}"))
}

pub(super) fn check(writer: &Writer<'_>, act: &Act, what: Phrase, result: Option<Phrase>) -> Said {
    let text = match result {
        Some(result) if what.is_empty() => {
            return Said::labelled("from the same check:", writer.statement(result));
        }
        Some(result) => format!("{}: {}", phrase(writer, what, Mood::Action), outcome(writer, what, result)),
        None => phrase(writer, what, Mood::Action),
    };
    if writer.is_on_page() && act.actor == Actor::Sender {
        return Said::labelled("checked:", text);
    }
    attributed(writer, act.actor, "my check:", text)
}

/// `text` after a lead-in that starts with "my", or after the same for any other actor.
fn attributed(writer: &Writer<'_>, actor: Actor, lead: &'static str, text: String) -> Said {
    match possessive(writer, actor).as_str() {
        "my" => Said::labelled(lead, text),
        whose => format!("{} {text}", lead.replacen("my", whose, 1)).into(),
    }
}

/// The result of a check. Bare counts at its start are followed by what they count.
fn outcome(writer: &Writer<'_>, checked: Phrase, result: Phrase) -> String {
    let text = writer.statement(result);
    let end = text.find([',', ';']).unwrap_or(text.len());
    match counted_by(writer.model, checked, &text[..end]) {
        Some(what) => format!("{} ({what}){}", &text[..end], &text[end..]),
        None => text,
    }
}

pub(super) fn files(
    writer: &Writer<'_>,
    actor: Actor,
    groups: &[(FileChange, Phrase)],
    is_exclusive: bool,
    total: Option<Phrase>,
) -> Said {
    let changed = groups.iter().map(|&(change, _)| change).filter(|&change| change != FileChange::Untouched);
    let is_one_list = changed.eq([FileChange::Touched]);
    let mut parts = Vec::new();
    for &(change, files) in groups {
        let label = match change {
            FileChange::Touched if is_exclusive && is_one_list => "only ",
            FileChange::Touched if parts.is_empty() => "",
            FileChange::Touched => "changed: ",
            FileChange::New => "newly added: ",
            FileChange::Deleted => "deleted: ",
            FileChange::Untouched => "left alone: ",
        };
        parts.push(format!("{label}{}", thing(writer, files)));
    }
    if parts.is_empty() {
        parts.push(format!("{}these:", if is_exclusive { "only " } else { "" }));
    } else if is_exclusive && !is_one_list {
        parts.push("no other file".to_owned());
    }
    parts.extend(total.map(|total| thing(writer, total)));
    attributed(writer, actor, "my files:", parts.join("; "))
}
