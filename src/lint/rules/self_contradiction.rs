//! Two things in one message that cannot both hold.

use super::*;
use crate::model::{
    Act, ActKind, Atom, AtomKind, Correction, Model, Order, Phrase, RefKind, Slot, Standing, Stated, loops,
};
use crate::text::Span;
use crate::vocabulary::{Ci, Keyword, Status, WordClass};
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

fn check(check: &MessageCheck<'_>, report: &mut Report<'_>) {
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
        model.is_content_word(atom)
            && !matches!(model.word(atom), "approx" | "roughly" | "max" | "min" | "least" | "most")
    };
    let is_value = |first: &Atom| first.kind == AtomKind::Number || first.is_identifier();
    new.first().is_some_and(|first| name.is_empty() || (is_value(first) && name.iter().all(is_name)))
        && value.iter().zip(&new).all(|(a, b)| model.written(a.span) == model.written(b.span))
}

fn standings(model: &Model<'_>, report: &mut Report<'_>) {
    let mut stated = model.standings();
    stated.retain(|found| model.acts[found.act].reported_by.is_none());
    stated.sort_by_key(|found| found.number);
    let headline = headline_claim(model);
    for own in stated.chunk_by(|a, b| a.number == b.number) {
        // With two heads or two runs, the message tells of a change.
        let differs = |pick: fn(Standing<'_>) -> Option<&str>| {
            let mut values = own.iter().filter_map(|found| pick(found.standing));
            values.next().is_some_and(|first| {
                values.any(|other| !other.starts_with(first) && !first.starts_with(other))
            })
        };
        if differs(|found| if let Standing::Head(head) = found { Some(head) } else { None })
            || differs(|found| if let Standing::Run(run) = found { Some(run) } else { None })
        {
            continue;
        }
        let claimed = headline.filter(|claim| claim.number == own[0].number);
        let mut seen: Vec<Stated> = claimed.into_iter().collect();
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
                report.add(found.span, message).see(Place::Here(earlier.span), OTHER);
            }
            seen.push(*found);
        }
    }
}

/// What a headline about one pull request says outright: that it is green, or merged.
fn headline_claim<'a>(model: &Model<'a>) -> Option<Stated<'a>> {
    let line = model.message.headline().filter(|line| !model.message.has_statements(line))?.span;
    let written = model.written(line);
    (["green", "merged", "landed"].iter().any(|word| written.contains(word)) && !written.ends_with('?'))
        .then_some(())?;
    let mut references = model.refs_in(line);
    let number = references
        .next()
        .filter(|only| only.kind == RefKind::PullRequest && references.next().is_none())?
        .first;
    let atoms = model.atoms(line);
    let at = atoms.iter().position(|atom| matches!(model.word(atom), "green" | "merged" | "landed"))?;
    let is_hedge = |atom: &Atom| {
        let word = model.word(atom).to_lowercase();
        matches!(
            &*word,
            "if" | "when" | "once" | "until" | "unless" | "before" | "whether" | "after" | "was" | "only"
        )
    };
    let is_link = |atom: &&Atom| {
        matches!(model.word(atom), "is" | "are" | "has" | "have" | "been" | "now" | "all" | "just")
    };
    let subject =
        atoms[..at].iter().rev().find(|atom| !is_link(atom)).filter(|_| !atoms[..at].iter().any(is_hedge))?;
    let (is_reference, next) = (|atom: &Atom| matches!(atom.kind, AtomKind::Ref(_)), atoms.get(at + 1));
    let has_no_object = next.is_none_or(|next| {
        matches!(next.kind, AtomKind::Punct(_))
            || (model.class_of(next).is_some_and(|class| class != WordClass::Determiner)
                && model.word(next) != "with")
    });
    let is_qualified =
        atoms[at..].iter().any(|atom| matches!(model.word(atom), "but" | "except" | "locally" | "only"));
    let standing = match model.word(&atoms[at]) {
        "green" => {
            let is_about_it = is_reference(subject)
                || (matches!(model.word(subject), "CI" | "checks")
                    && !written.contains(" main")
                    && has_no_object);
            (is_about_it && !is_qualified).then_some(Standing::Ci(Ci::Green))?
        }
        _ => {
            let is_object =
                next.is_some_and(is_reference) && model.class_of(subject) != Some(WordClass::Adverb);
            ((is_reference(subject) && has_no_object)
                || (is_object && !written.contains(" into ") && !written.contains("n't")))
            .then_some(Standing::Status(Status::Merged))?
        }
    };
    Some(Stated { number, standing, span: atoms[at].span, act: 0, is_direct: true })
}

fn order<'m>(model: &Model<'_>, acts: impl Iterator<Item = &'m Act>, report: &mut Report<'_>) {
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
        report.add(last, message).see(Place::Here(first), "where the loop starts");
    }
}

fn requests<'m>(model: &Model<'_>, acts: impl Iterator<Item = &'m Act> + Clone, report: &mut Report<'_>) {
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
                    report.add(ban, message.to_owned()).see(Place::Here(act.span), OTHER);
                }
            }
            (ActKind::Reply(None), Some(question)) => {
                let message =
                    "`REPLY none` says that no reply is needed, but the message asks a question. Remove one.";
                let removal = crate::lint::removal(&model.message, act.span)
                    .map(|edit| Fix::new("Remove `REPLY none`", edit));
                report
                    .add(act.span, message.to_owned())
                    .see(Place::Here(question.span), OTHER)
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
