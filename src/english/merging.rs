//! The English for acts about merging: its order, the log's entries and header, and what is merged or ready.

use super::meanings::log_header;
use super::people::{does, order_to};
use super::phrase::{phrase, thing};
use super::said::{Said, joined};
use super::writer::{Mood, Writer};
use crate::model::{Act, Actor, Atom, AtomKind, Numbering, Order, Phrase, Ref};
use crate::text::{Span, listed};
use crate::vocabulary::{READY_RULE, Sense, WordClass};

/// A longer range of entries is given by its ends.
const MAX_LISTED_ENTRIES: u64 = 8;
/// Digits to which an entry's number is padded. The formatter panics at a very great width.
const MAX_ENTRY_DIGITS: usize = 20;

pub(super) fn order(writer: &Writer<'_>, order: &Order) -> String {
    match order {
        Order::Sequence(items) => {
            items.iter().map(|&item| place_in_order(writer, item)).collect::<Vec<_>>().join(", then ")
        }
        Order::Any(items) => {
            format!(
                "in any order (the first ready lands, the rest bring the base in): {}",
                peers(writer, *items)
            )
        }
    }
}

/// The items of `ORDER any`. Only a plain pair, such as `#5 yours` or `#5 my fix`, gets an "and".
fn peers(writer: &Writer<'_>, items: Phrase) -> String {
    let (model, atoms) = (writer.model, writer.model.atoms(items));
    let is_number = |atom: &Atom| matches!(atom.kind, AtomKind::Ref(_));
    let starts_item =
        |atom: &Atom| is_number(atom) || model.has(atom, Sense::Sender) || model.has(atom, Sense::Recipient);
    let starts: Vec<usize> =
        (0..atoms.len()).filter(|&at| starts_item(&atoms[at]) && !atoms[at].bracketed).collect();
    let is_joined = |last: &Atom| {
        last.is(',')
            || last.kind == AtomKind::Plus
            || model.class_of(last).is_some_and(|class| class != WordClass::Pronoun)
    };
    match starts[..] {
        [0, second] if !is_joined(&atoms[second - 1]) => {
            let (first, rest) = (
                Span::new(items.start, atoms[second - 1].span.end),
                Span::new(atoms[second].span.start, items.end),
            );
            format!("{} and {}", thing(writer, first), thing(writer, rest))
        }
        _ => thing(writer, items),
    }
}

/// One item of a sequence, which may be `any #4 #5`.
fn place_in_order(writer: &Writer<'_>, item: Phrase) -> String {
    let words = thing(writer, item);
    match words.strip_prefix("any #") {
        Some(rest) => format!("in any order #{rest}"),
        None => words,
    }
}

pub(super) fn numbering(writer: &Writer<'_>, numbering: &Numbering) -> String {
    let written = writer.model.written(numbering.first_span);
    let Some(mut next) = numbering.first.filter(|_| !numbering.is_pool) else {
        let items =
            numbering.items.iter().map(|&(item, detail)| joined(&range(item), " ", &thing(writer, detail)));
        let entries =
            numbering.first.map_or("next entries".to_owned(), |_| format!("entries from {written} on"));
        return format!(
            "the {entries} go to {} in merge order, with no number fixed ahead",
            listed(items, "and")
        );
    };
    let mut entries = Vec::new();
    for &(item, detail) in &numbering.items {
        let mut own = entries_for(item, next, written.len().min(MAX_ENTRY_DIGITS));
        let with_detail = own.pop().map(|entry| joined(&entry, " ", &thing(writer, detail)));
        entries.extend(own.into_iter().chain(with_detail));
        next = next.saturating_add(item.count());
    }
    listed(entries, "and")
}

/// The entries from `first` on that record `item`, with numbers of `width` digits.
fn entries_for(item: Ref, first: u64, width: usize) -> Vec<String> {
    let last = first.saturating_add(item.count() - 1);
    if item.count() > MAX_LISTED_ENTRIES {
        return vec![format!("entries {first:0width$} through {last:0width$} record {}", range(item))];
    }
    let pairs = item.numbers().zip(first..=last);
    pairs.map(|(request, entry)| format!("entry {entry:0width$} records #{request}")).collect()
}

fn range(item: Ref) -> String {
    if item.count() == 1 {
        format!("#{}", item.first)
    } else {
        format!("#{} through #{}", item.first, item.last)
    }
}

pub(super) fn header(
    writer: &Writer<'_>,
    actor: Actor,
    field: Phrase,
    old: Option<Phrase>,
    new: Phrase,
) -> String {
    // A bare name such as `updated` would read as a verb.
    let field = match writer.model.atoms(field).len() {
        0 => "the value".to_owned(),
        1 => format!("the field {}", thing(writer, field)),
        _ => thing(writer, field),
    };
    let place = log_header(writer);
    let from = old.map_or(String::new(), |old| format!(" from {}", thing(writer, old)));
    let values = format!("{from} to {}", thing(writer, new));
    match actor {
        Actor::Sender => format!("in {place}, {field} changes{values}"),
        Actor::Recipient => order_to(writer, actor, &format!("change {field} in {place}{values}")),
        _ => format!("{} {field} in {place}{values}", does(writer, actor, "change")),
    }
}

/// `commit` is set only where it follows the pull request.
pub(super) fn merge(writer: &Writer<'_>, act: &Act, commit: Option<Span>, rest: Phrase) -> Said {
    let by =
        if act.actor == Actor::Sender { String::new() } else { format!(" by {}", writer.object(act.actor)) };
    let Some(commit) = commit else {
        let words = thing(writer, act.text);
        return if by.is_empty() {
            Said::labelled("merged:", words)
        } else {
            format!("merged{by}: {words}").into()
        };
    };
    let request = thing(writer, Span::new(act.text.start, commit.start));
    let verb = if writer.is_on_page() { "" } else { " was merged" };
    let text = joined(
        &format!("{request}{verb}{by} as commit {}", thing(writer, commit)),
        ", ",
        &thing(writer, rest),
    );
    if writer.is_on_page() { Said::labelled("merged:", text) } else { text.into() }
}

pub(super) fn readiness(
    writer: &Writer<'_>,
    act: &Act,
    requests: Option<&[Ref]>,
    facts: Phrase,
    except: Option<Phrase>,
) -> String {
    let subject = match requests {
        Some(_) => thing(writer, Span::new(act.text.start, facts.start)),
        None => "this".to_owned(),
    };
    let is_several =
        requests.is_some_and(|all| all.len() > 1 || all.iter().any(|request| request.count() > 1));
    let is = if is_several { "are" } else { "is" };
    let source = if act.actor == Actor::Sender {
        String::new()
    } else {
        format!("according to {}, ", writer.object(act.actor))
    };
    let facts = phrase(writer, facts, Mood::Readiness);
    let facts = facts.trim_matches([' ', ',', ':']).trim_end_matches([' ', '(']);
    let Some(except) = except else {
        let meets = if is_several { "meet" } else { "meets" };
        let verb = if writer.is_on_page() { meets.to_owned() } else { format!("{is} ready by") };
        return joined(&format!("{source}{subject} {verb} rule {READY_RULE}"), ": ", facts);
    };
    let lead = joined(&format!("{source}{subject} {is} not fully ready"), ": ", facts);
    format!("{lead}; rule {READY_RULE} is met except: {}", phrase(writer, except, Mood::Readiness))
}
