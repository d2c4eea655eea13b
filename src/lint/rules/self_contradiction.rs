//! Two things in one message that cannot both hold.

use super::*;
use crate::model::{
    Act, ActKind, Atom, AtomKind, Correction, Model, Order, Phrase, Slot, Standing, Stated, loops,
};
use crate::text::Span;
use crate::vocabulary::{Ci, Keyword, Sense, Status};
use rustc_hash::FxHashMap;

pub const RULE: Rule = Rule {
    code: "self-contradiction",
    severity: Some(Severity::Warning),
    summary: "A message says two things that cannot both hold",
    reason: "The reader must guess which is meant. It covers `READY` with a red check, a conflict or a draft; statuses \
        that exclude each other; a loop in `ORDER`; a `HOLD` that waits for itself; `DO x` with `NO x`; `ASK` with \
        `REPLY none`; a `FIX` that changes nothing; and a headline that says green or merged against the body.",
    example: Example::message(
        "",
        "The checks ran.\n#88 ci=green CLEAN DIRTY",
        "The checks ran.\n#88 ci=green DIRTY",
    ),
    message: Some(check),
    ..Rule::BLANK
};

const OTHER: &str = "what it contradicts";

fn check(check: &MessageCheck<'_>, report: &mut Reporter<'_>) {
    let model = check.model;
    if model.notation.iter().any(Atom::is_fact) {
        standings(model, report);
    }
    let plain = || model.acts.iter().filter(|act| act.condition.is_none() && act.reported_by.is_none());
    order(model, plain(), report);
    requests(model, plain(), report);
    for act in &model.acts {
        match act.kind {
            ActKind::Hold { what, .. } if waits_for_itself(model, act, what) => {
                report.add(
                    act.span,
                    "This waits for itself, so it never ends. Name what it waits for.".to_owned(),
                );
            }
            ActKind::Fix { old, new: Slot::Filled(Correction::Replaced(new)), .. }
                if changes_nothing(model, old, new) =>
            {
                report.add(
                    new,
                    "The new value is the same as the old one. Write what it should be.".to_owned(),
                );
            }
            _ => {}
        }
    }
}

/// The old value may follow its name, as in `FIX timeout 30 s -> 30 s`.
fn changes_nothing(model: &Model<'_>, old: Phrase, new: Phrase) -> bool {
    let [old, new] = [old, new].map(|side| model.atoms(side));
    let Some((name, value)) = old.len().checked_sub(new.len()).map(|start| old.split_at(start)) else {
        return false;
    };
    let is_name = |atom: &Atom| {
        let qualifies =
            [Sense::About, Sense::AtLeast, Sense::AtMost].into_iter().any(|sense| model.has(atom, sense));
        model.is_content_word(atom) && !qualifies
    };
    let is_value = |first: &Atom| first.kind == AtomKind::Number || first.is_identifier();
    new.first().is_some_and(|first| name.is_empty() || (is_value(first) && name.iter().all(is_name)))
        && value.iter().zip(&new).all(|(a, b)| model.written(a.span) == model.written(b.span))
}

fn standings(model: &Model<'_>, report: &mut Reporter<'_>) {
    let mut stated = model.stated_standings();
    stated.retain(|found| model.act_at(found.span.start).is_none_or(|act| act.reported_by.is_none()));
    // Prose only ever says that a pull request is green or merged, so it is read only if that could be contradicted.
    let worded = [Standing::Ci(Ci::Green), Standing::Status(Status::Merged)];
    if stated.iter().any(|found| worded.iter().any(|standing| standing.excludes(found.standing))) {
        let in_headline = |found: &Stated| model.is_in_plain_headline(found.span);
        stated.splice(..0, model.worded_standings().into_iter().filter(in_headline));
    }
    stated.sort_by_key(|found| found.number);
    for own in stated.chunk_by(|a, b| a.number == b.number) {
        if tells_of_change(model, own) {
            continue;
        }
        let mut seen: Vec<Stated> = Vec::new();
        for found in own.iter().filter(|found| {
            found.is_direct && !matches!(found.standing, Standing::Head(_) | Standing::Run(_))
        }) {
            if seen.iter().any(|earlier| earlier.standing == found.standing) {
                continue;
            }
            if let Some(earlier) = seen.iter().find(|earlier| earlier.standing.excludes(found.standing)) {
                let [first, second] = [earlier, found].map(|one| code(model.written(one.span)));
                let message = format!(
                    "#{} cannot be both {first} and {second}. Keep the one that is true.",
                    found.number
                );
                report.add(found.span, message).see(RelatedPlace::Here(earlier.span), OTHER);
            }
            seen.push(*found);
        }
    }
}

/// Whether a pull request is given two heads or two runs.
fn tells_of_change(model: &Model<'_>, stated: &[Stated]) -> bool {
    let (mut first_head, mut first_run) = (None, None);
    stated.iter().any(|found| {
        let (first, value) = match found.standing {
            Standing::Head(head) => (&mut first_head, model.written(head)),
            Standing::Run(run) => (&mut first_run, model.written(run)),
            _ => return false,
        };
        let first = *first.get_or_insert(value);
        !value.starts_with(first) && !first.starts_with(value)
    })
}

fn order<'m>(model: &Model<'_>, acts: impl Iterator<Item = &'m Act>, report: &mut Reporter<'_>) {
    let (mut edges, mut places) = (Vec::new(), Vec::new());
    for act in acts {
        if let ActKind::Order(Slot::Filled(Order::Sequence(items))) = &act.kind {
            for pair in items.windows(2) {
                edges.push((model.order_key(pair[0]), model.order_key(pair[1])));
                places.push(pair[0].to(pair[1]));
            }
        }
    }
    for found in if edges.is_empty() { Vec::new() } else { loops(&edges) } {
        let (first, last) = (places[found[0]], places[found[found.len() - 1]]);
        let message = "This closes a loop, so none of these can merge first. Correct the order.".to_owned();
        report.add(last, message).see(RelatedPlace::Here(first), "where the loop starts");
    }
}

fn requests<'m>(model: &Model<'_>, acts: impl Iterator<Item = &'m Act> + Clone, report: &mut Reporter<'_>) {
    let key = |act: &Act| {
        (act.actor.span().map(|name| model.written(name)), model.written(act.text).trim_end_matches('.'))
    };
    let bans: FxHashMap<_, Span> = acts
        .clone()
        .filter(|act| matches!(act.kind, ActKind::Prohibit(_)))
        .map(|act| (key(act), act.span))
        .collect();
    let question = acts.clone().find(|act| matches!(act.kind, ActKind::Ask(_)));
    for act in acts.filter(|act| !act.text.is_empty()) {
        match (&act.kind, question) {
            (ActKind::Request(_), _) if act.step.is_none() && !act.is_next => {
                if let Some(&ban) = bans.get(&key(act)) {
                    let message =
                        "This forbids what the message also asks for. Remove one, or say when each applies.";
                    report.add(ban, message.to_owned()).see(RelatedPlace::Here(act.span), OTHER);
                }
            }
            (ActKind::Reply(None), Some(question)) => {
                let message =
                    "`REPLY none` says that no reply is needed, but the message asks a question. Remove one.";
                let removal = crate::lint::removal(&model.message, act.span)
                    .map(|edit| Fix::new("Remove `REPLY none`", edit));
                report
                    .add(act.span, message.to_owned())
                    .see(RelatedPlace::Here(question.span), OTHER)
                    .fixes(removal);
            }
            _ => {}
        }
    }
}

/// `HOLD #5 UNTIL #5 MERGED`, or the same words on both sides.
fn waits_for_itself(model: &Model<'_>, act: &Act, what: Phrase) -> bool {
    let Some(until) =
        model.conditions_of(act).next().filter(|found| found.is(Keyword::Until) && model.is_own(found, act))
    else {
        return false;
    };
    let held = model.merge_in(what);
    (held.is_some() && held == model.merge_awaited(until.text))
        || (!what.is_empty() && model.written(what) == model.written(until.text))
}
