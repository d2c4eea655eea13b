//! A draft as clauses: one for each act and condition, and those of its prose.

use super::clause::{Clause, Force, Form};
use super::opening::CONDITIONS;
use super::prose::clauses_of;
use super::reader::Reader;
use super::word::{Kind, Party, Word};
use crate::message::LineKind;
use crate::model::{Act, ActKind, Actor, Condition, ConditionKind, Model, Order, Slot, Stage};
use crate::text::Span;
use crate::vocabulary::Keyword;

/// Words of a condition that is written in lower case inside a statement.
const MAX_WORDED: usize = 16;

/// Each message comes with its offset in the draft.
pub fn read_draft(messages: &[(Model<'_>, usize)]) -> Vec<Clause> {
    let mut clauses = Vec::new();
    for &(ref model, offset) in messages {
        let reader = Reader { model, offset };
        let lines = model.message.lines.iter();
        for line in lines.filter(|line| matches!(line.kind, LineKind::Headline | LineKind::Prose)) {
            clauses.extend(clauses_of(&reader.words(line.span)));
        }
        for (index, act) in model.acts.iter().enumerate() {
            let is_first_step = model.acts.get(index + 1).is_some_and(|next| next.is_next);
            let clause = of_act(reader, act, act.step.is_some() || act.is_next || is_first_step);
            let conditions = worded_conditions(&clause);
            clauses.push(clause);
            clauses.extend(conditions);
        }
        clauses.extend(model.message.conditions.iter().filter_map(|found| of_condition(reader, found)));
    }
    clauses
}

fn of_act(reader: Reader<'_, '_>, act: &Act, is_step: bool) -> Clause {
    let (model, span) = (reader.model, act.span.shifted(reader.offset));
    let party_of = |actor: Actor| match actor {
        Actor::Sender => Some(Party::Sender),
        Actor::Recipient => Some(Party::Recipient),
        Actor::Several(_) => None,
        other => names_in(reader, other.span()?).first()?.party(),
    };
    let mut words = reader.words(act.text);
    let implied = |text| Word::spelled(text, span);
    match act.kind {
        ActKind::Files { is_exclusive: true, .. } | ActKind::Own { is_exclusive: true, .. } => {
            words.push(implied("only"))
        }
        ActKind::Merged { .. } => words.push(implied("merged")),
        ActKind::Ready { .. } => words.insert(0, implied("ready")),
        _ => {}
    }
    words.extend(model.ready_citation(act).map(|rule| reader.alias(rule)));
    let named = [Some(act.actor), act.reported_by, act.authority.map(|authority| authority.who)];
    for place in named.into_iter().flatten().filter_map(Actor::span) {
        let is_read = |word: &Word| word.span.contains(place.start + reader.offset);
        if !words.iter().any(is_read) {
            words.extend([Word::mark(":", span)].into_iter().chain(names_in(reader, place)));
        }
    }
    let actor = match act.kind {
        ActKind::Own { who, .. } => who.filled().copied(),
        ActKind::Decide(_) => Some(act.authority.map_or(act.actor, |authority| authority.who)),
        _ => Some(act.actor),
    };
    let numbers = |item: Span| model.refs_in(item).flat_map(|found| [found.first, found.last]).collect();
    let ranks = match &act.kind {
        ActKind::Order(Slot::Filled(Order::Sequence(items))) => items.iter().copied().map(numbers).collect(),
        ActKind::Order(_) => vec![numbers(act.text)],
        _ => Vec::new(),
    };
    Clause {
        form: if is_step { Form::Step } else { Form::Statement },
        party: actor.and_then(party_of),
        cites_rule: !model.citations_of(act).is_empty(),
        ranks,
        ..Clause::new(force_of(&act.kind), words, span, span)
    }
}

/// The parties at `place`, which lowering has taken out of the act's phrase.
fn names_in(reader: Reader<'_, '_>, place: Span) -> Vec<Word> {
    let members = reader.model.members(reader.model.actor_in(place));
    let name = |written: Span| {
        let text = reader.model.written(written).trim_start_matches('@').to_lowercase();
        let word = Word::spelled(&text, written.shifted(reader.offset));
        if word.party().is_some() { word } else { Word { kind: Kind::Name, stems: vec![text], ..word } }
    };
    members.into_iter().filter_map(Actor::span).map(name).collect()
}

fn force_of(kind: &ActKind) -> Force {
    match kind {
        ActKind::Request(_) | ActKind::Tell { stage: Stage::Requested, .. } => Force::Request,
        ActKind::Go(_) => Force::Permission,
        ActKind::Prohibit(_) | ActKind::Unclear(_) | ActKind::Hold { .. } => Force::Prohibition,
        ActKind::Reply(Some(_)) => Force::Reply,
        ActKind::Ask(_) => Force::Question,
        ActKind::Promise(_) | ActKind::Tell { stage: Stage::Promised, .. } => Force::Commitment,
        ActKind::Abstain(_) | ActKind::Tell { stage: Stage::Refused, .. } => Force::Abstention,
        ActKind::Done(_) | ActKind::Tell { stage: Stage::Done, .. } => Force::Report,
        ActKind::Decide(_) => Force::Decision,
        ActKind::Warn(_) => Force::Warning,
        ActKind::Own { .. } => Force::Ownership,
        ActKind::Fix { .. } | ActKind::Header { .. } => Force::Correction,
        ActKind::Files { .. } | ActKind::Number(_) | ActKind::Order(_) => Force::Arrangement,
        ActKind::Reply(None)
        | ActKind::Claim(_)
        | ActKind::Answer { .. }
        | ActKind::Reason(_)
        | ActKind::Check { .. }
        | ActKind::Merged { .. }
        | ActKind::Ready { .. }
        | ActKind::Accept { .. }
        | ActKind::Define { .. }
        | ActKind::Empty => Force::Claim,
    }
}

fn of_condition(reader: Reader<'_, '_>, condition: &Condition) -> Option<Clause> {
    let ConditionKind::Clause(keyword) = condition.kind else { return None };
    let span = condition.keyword.shifted(reader.offset);
    let (force, lead) = match keyword {
        Keyword::When => (Force::Timing, "when"),
        Keyword::Else => (Force::Condition, "not"),
        Keyword::Unless => (Force::Condition, "unless"),
        Keyword::Until => (Force::Condition, "until"),
        Keyword::If | Keyword::Then => (Force::Condition, "if"),
    };
    let words = [Word::spelled(lead, span)].into_iter().chain(reader.words(condition.text)).collect();
    let statement =
        reader.model.acts.get(condition.owner).map_or(span, |act| act.span.shifted(reader.offset));
    let span = if keyword == Keyword::Else { span } else { span.to(condition.text.shifted(reader.offset)) };
    Some(Clause {
        form: Form::Statement,
        is_echo: keyword == Keyword::Else,
        ..Clause::new(force, words, span, statement)
    })
}

/// `before the deploy` or `once merged`, inside a statement.
fn worded_conditions(clause: &Clause) -> Vec<Clause> {
    let condition = |start: usize| {
        let rest = &clause.words[start..];
        let (force, _) = CONDITIONS.at(rest)?;
        let ends = |word: &&Word| matches!(word.plain(), "," | ")" | ":");
        let words: Vec<Word> = rest.iter().take(MAX_WORDED).take_while(|word| !ends(word)).cloned().collect();
        let worded = Clause::new(force, words, clause.span, clause.sentence);
        Some(Clause { form: Form::Statement, is_echo: true, ..worded })
    };
    (0..clause.words.len()).filter_map(condition).collect()
}
