//! What each kind of act says, without its conditions. Where a verb's frame may not fit its words, they follow a colon.

use super::actions::{Evidence, action, has_own_negation, is_loose_part, is_unmarked};
use super::people::{does, is_addressee, is_reader, is_relayed, order_after_name, possessive, subject};
use super::phrase::{phrase, thing};
use super::said::{Said, joined};
use super::writer::{Mood, Writer};
use super::{merging, records, requests};
use crate::model::{Act, ActKind, Actor, Phrase, Sequel, Slot, Words};
use crate::vocabulary::{Sense, Tense};

pub(super) fn said(writer: &Writer<'_>, act: &Act) -> Said {
    let mut said = framed(writer, act);
    // A frame with no place for an actor must not lose the name that stands before its verb.
    let is_named_first = act
        .actor
        .span()
        .zip(act.head)
        .is_some_and(|(name, verb)| name.end <= verb.start && name.start >= act.span.start);
    let has_no_subject = matches!(
        act.kind,
        ActKind::Order(_) | ActKind::Own { .. } | ActKind::Number(_) | ActKind::Reply(None)
    );
    if is_named_first && has_no_subject && !said.text.contains(&writer.object(act.actor)) {
        said.text = format!("({}) {}", writer.object(act.actor), said.text);
    }
    said
}

fn framed(writer: &Writer<'_>, act: &Act) -> Said {
    let actor = act.actor;
    // A view of several messages has to name whoever it lists the act for.
    if (is_unmarked(act) || has_own_negation(act)) && writer.names.recipient.is_none() {
        let action = action(writer, act.text, Evidence::Position);
        return action.unwrap_or_else(|| phrase(writer, act.text, Mood::Action)).into();
    }
    match act.kind {
        ActKind::Claim(text) => claim(writer, act, text),
        ActKind::Request(what) => requests::request(writer, act, what),
        ActKind::Prohibit(what) => requests::prohibition(writer, act, what),
        ActKind::Unclear(what) => format!(
            "it is not clear whether this is also forbidden, or is asked for: {}",
            thing(writer, what)
        )
        .into(),
        ActKind::Hold { what, .. } => requests::hold(writer, act, what),
        ActKind::Reply(None) if writer.is_on_page() => Said::labelled("reply:", "none needed".to_owned()),
        ActKind::Reply(None) => "no reply is needed".to_owned().into(),
        ActKind::Reply(Some(what)) => requests::reply(writer, act, what),
        ActKind::Ask(question) => requests::question(writer, act, question),
        ActKind::Answer { number, text } => answer(writer, actor, number, text),
        ActKind::Promise(what) => commitment(writer, act, what, "will"),
        ActKind::Abstain(what) => commitment(writer, act, what, "won't"),
        ActKind::Done(what) => completion(writer, actor, what),
        ActKind::Go(what) => go_ahead(writer, actor, what),
        ActKind::Tell { stage, whom, what } => requests::relay(writer, actor, stage, whom, what).into(),
        ActKind::Decide(what) => records::decision(writer, act, what),
        ActKind::Fix { old, ref new, .. } => records::correction(writer, act, old, new.filled().copied()),
        ActKind::Warn(what) => remark(writer, actor, "warning:", what),
        ActKind::Reason(what) => remark(writer, actor, "reason:", what),
        ActKind::Check { what, ref result } => records::check(writer, act, what, result.filled().copied()),
        ActKind::Files { ref groups, is_exclusive, total } => {
            records::files(writer, actor, groups, is_exclusive, total)
        }
        ActKind::Order(Slot::Filled(ref order)) => {
            Said::labelled("merge order:", merging::order(writer, order))
        }
        ActKind::Own { .. } | ActKind::Order(_) | ActKind::Number(_) | ActKind::Header { .. } => {
            records::arrangement(writer, &act.kind, actor, act.text).into()
        }
        ActKind::Merged { ref commit, rest, .. } => {
            merging::merge(writer, act, commit.filled().copied(), rest)
        }
        ActKind::Ready { ref requests, facts, except } => {
            merging::readiness(writer, act, requests.filled().map(Vec::as_slice), facts, except).into()
        }
        ActKind::Accept { what, sequel } => acceptance(writer, actor, what, sequel).into(),
        ActKind::Define { ref name, meaning } => definition(writer, name.filled().copied(), meaning).into(),
        ActKind::Empty if writer.model.governs_next(act) => Said::default(),
        ActKind::Empty => "the message does not say what follows".to_owned().into(),
    }
}

fn claim(writer: &Writer<'_>, act: &Act, text: Phrase) -> Said {
    let words = records::nested(writer, text, Mood::Statement);
    let may_address = writer.is_on_page() || order_after_name(writer.model, act).is_some();
    match (act.reported_by, act.actor.span()) {
        (Some(who), _) if may_address && !is_relayed(writer.model, act) => {
            format!("{}: {words}", writer.object(who)).into()
        }
        (Some(who), _) if writer.is_on_page() && is_reader(writer.model, who) => {
            format!("you said: {words}").into()
        }
        (Some(who), _) => Said::labelled("relayed", format!("from {}: {words}", writer.object(who))),
        (None, Some(name)) if name.end <= text.start => {
            format!("{} {words}", subject(writer, act.actor)).into()
        }
        _ => words.into(),
    }
}

fn answer(writer: &Writer<'_>, actor: Actor, number: u32, text: Phrase) -> Said {
    let whose =
        if actor == Actor::Sender { String::new() } else { format!("from {} ", writer.object(actor)) };
    Said::labelled("answer", format!("{whose}to question {number}: {}", writer.statement(text)))
}

fn remark(writer: &Writer<'_>, actor: Actor, lead: &'static str, text: Phrase) -> Said {
    if actor == Actor::Sender {
        return Said::labelled(lead, writer.statement(text));
    }
    format!("{} {lead} {}", possessive(writer, actor), writer.statement(text)).into()
}

fn go_ahead(writer: &Writer<'_>, actor: Actor, what: Phrase) -> Said {
    let words = phrase(writer, what, Mood::Action);
    if writer.is_on_page() && is_addressee(writer, actor) && !words.is_empty() {
        return Said::labelled("go-ahead:", words);
    }
    let lead = format!("{} {} go-ahead", does(writer, actor, "have"), possessive(writer, Actor::Sender));
    joined(&lead, ": ", &words).into()
}

fn commitment(writer: &Writer<'_>, act: &Act, what: Phrase, will: &str) -> Said {
    let who = subject(writer, act.actor);
    if what.is_empty() {
        return format!("{who} {will} do the following:").into();
    }
    let evidence = if act.continues.is_none() { Evidence::Position } else { Evidence::Likely };
    if let Some(action) = action(writer, what, evidence) {
        return format!("{who} {will} {action}").into();
    }
    let may_be_verb =
        writer.model.atoms(what).first().is_some_and(|first| {
            writer.model.action_of(first).is_some_and(|found| found.tense == Tense::Base)
        });
    if writer.is_on_page() && may_be_verb && matches!(act.kind, ActKind::Abstain(_)) {
        return format!("{who} {will} {}", thing(writer, what)).into();
    }
    if writer.is_on_page() {
        return format!("{who} {will}: {}", thing(writer, what)).into();
    }
    if (who.as_str(), will) == ("I", "will") {
        let words = thing(writer, what);
        return if is_loose_part(act) { words.into() } else { Said::labelled("my plan:", words) };
    }
    if is_loose_part(act) {
        return format!("as part of what {who} {will} do: {}", thing(writer, what)).into();
    }
    format!("{who} {will} do this: {}", thing(writer, what)).into()
}

fn completion(writer: &Writer<'_>, actor: Actor, what: Phrase) -> Said {
    let words = phrase(writer, what, Mood::Action);
    if actor != Actor::Sender {
        return joined(&format!("done by {}", writer.object(actor)), ": ", &words).into();
    }
    if words.is_empty() { "it is done".to_owned().into() } else { Said::labelled("done:", words) }
}

fn acceptance(writer: &Writer<'_>, actor: Actor, what: Phrase, sequel: Sequel) -> String {
    let (extent, afterword) = match sequel {
        Sequel::None => (" as sent", ""),
        Sequel::Facts => ("", ""),
        Sequel::Deviations if writer.model.words(what).senses().has(Sense::Deviation) => ("", ""),
        Sequel::Deviations => ("", " (apart from any changes below)"),
    };
    let accepts = does(writer, actor, "accept");
    let words = thing(writer, what);
    if words.is_empty() || words.starts_with([',', '.', '(']) {
        let message = format!("{accepts} {} message{extent}", possessive(writer, Actor::Recipient));
        return joined(&message, "", &words) + afterword;
    }
    format!("{accepts}{extent}: {words}{afterword}")
}

fn definition(writer: &Writer<'_>, name: Option<Phrase>, meaning: Phrase) -> String {
    match name {
        Some(name) => {
            format!("in this message, “{}” means {}", writer.model.written(name), thing(writer, meaning))
        }
        None => format!("an unfinished definition: {}", writer.model.written(meaning)),
    }
}
