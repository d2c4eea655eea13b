//! What a draft offers to the cues of its source: one entry for each act, condition and line of prose.

use super::cues::{Force, Prose};
use super::words::Stems;
use crate::dictionary::Expander;
use crate::message::LineKind;
use crate::model::{Act, ActKind, Actor, AtomKind, ConditionKind, Model, Order, Phrase, Slot, Stage};
use crate::vocabulary::Keyword;

#[derive(Debug, Default)]
pub struct Entry<'m> {
    /// What it can stand for. The first is what its verb or keyword says; the rest are only worded so.
    pub forces: Vec<Force>,
    pub is_explicit: bool,
    /// None for a condition or prose.
    pub act: Option<&'m Act>,
    /// As written, in lower case.
    pub text: String,
    /// With its aliases and rules spelled out.
    pub stems: Stems,
    /// Everyone on whose authority it stands.
    pub authors: Vec<Actor>,
    /// For an `ORDER`, each pull request with its place.
    pub ranks: Vec<(u64, usize)>,
    pub cites_rule: bool,
    /// For a prohibition, what it forbids, as written and in lower case.
    pub forbidden: Option<String>,
}

impl Entry<'_> {
    pub fn is(&self, test: impl Fn(&ActKind) -> bool) -> bool {
        self.act.is_some_and(|act| test(&act.kind))
    }

    pub fn is_step(&self) -> bool {
        self.act.is_some_and(|act| act.step.is_some())
    }
}

pub fn entries<'m>(messages: &'m [Model<'_>]) -> Vec<Entry<'m>> {
    let mut entries = Vec::new();
    for model in messages {
        let prose = model
            .message
            .lines
            .iter()
            .filter(|line| matches!(line.kind, LineKind::Headline | LineKind::Prose));
        entries.extend(prose.map(|line| worded(model.written(line.span), &expanded(model, line.span))));
        entries.extend(model.acts.iter().map(|act| stated(model, act)));
        for condition in &model.message.conditions {
            let forces = match condition.kind {
                ConditionKind::Hold(_) => continue,
                ConditionKind::Clause(Keyword::When) => vec![Force::Timing, Force::Condition],
                ConditionKind::Clause(_) => vec![Force::Condition, Force::Timing],
            };
            entries.push(Entry {
                forces,
                is_explicit: true,
                stems: Stems::of(&expanded(model, condition.text)),
                ..Entry::default()
            });
        }
    }
    entries
}

/// The phrase as written, followed by what its aliases, rules and statuses stand for.
fn expanded(model: &Model<'_>, phrase: Phrase) -> String {
    let uses =
        model.uses_in(phrase).iter().filter(|used| !crate::vocabulary::is_role(&used.definition.name.key));
    let meanings = uses.map(|used| Expander::read_briefly(model.scope(), model.text(), used));
    let topics = model.notation_in(phrase).iter().filter_map(|atom| match atom.kind {
        AtomKind::Status(status) => Some(status.topic().to_owned()),
        AtomKind::Pair { key, .. } => Some(key.topic().to_owned()),
        _ => None,
    });
    meanings.chain(topics).fold(model.written(phrase).to_owned(), |text, more| text + "; " + &more)
}

/// Prose counts as written, and so do the plain words of a statement.
fn worded<'m>(written: &str, expanded: &str) -> Entry<'m> {
    let mut forces: Vec<Force> = Prose::read(written).cues.iter().map(|cue| cue.force).collect();
    let lower = expanded.to_lowercase();
    if super::pattern!(
        r"\b(?:no|not|never|without|leave|untouched|unchanged|alone|only|stays?|keep|except)\b"
    )
    .is_match(&lower)
    {
        forces.push(Force::Prohibition);
    }
    if super::pattern!(r"\b(?:if|when|once|after|until|unless|before|else|otherwise)\b").is_match(&lower) {
        forces.extend([Force::Condition, Force::Timing]);
    }
    Entry { forces, text: written.to_lowercase(), stems: Stems::of(expanded), ..Entry::default() }
}

fn stated<'m>(model: &Model<'_>, act: &'m Act) -> Entry<'m> {
    let ready =
        model.ready_citation(act).map(|rule| Expander::read_briefly(model.scope(), model.text(), rule));
    let expanded = expanded(model, act.text) + "; " + &ready.unwrap_or_default();
    let mut entry = worded(model.written(act.text), &expanded);
    entry.forces.retain(|force| matches!(force, Force::Prohibition | Force::Condition | Force::Timing));
    let (explicit, implied) = forces(&act.kind);
    let cites_rule = !model.citations_of(act).is_empty();
    entry.forces.extend(
        implied.iter().chain((cites_rule || expanded.len() > act.text.len() * 4).then_some(&Force::Request)),
    );
    entry.forces.splice(0..0, explicit.iter().copied());
    let ranks = match &act.kind {
        ActKind::Order(Slot::Filled(Order::Sequence(items))) => {
            let ranked = items
                .iter()
                .enumerate()
                .flat_map(|(rank, &item)| model.refs_in(item).map(move |found| (found, rank)));
            ranked.flat_map(|(found, rank)| [(found.first, rank), (found.last, rank)]).collect()
        }
        ActKind::Order(_) => model.refs_in(act.text).map(|found| (found.first, 0)).collect(),
        _ => Vec::new(),
    };
    let forbidden =
        if let ActKind::Prohibit(what) = act.kind { Some(model.written(what).to_lowercase()) } else { None };
    Entry {
        is_explicit: !explicit.is_empty(),
        act: Some(act),
        text: model.written(act.span).to_lowercase(),
        authors: act.authority.map(|authority| model.members(authority.who)).unwrap_or_default(),
        ranks,
        cites_rule,
        forbidden,
        ..entry
    }
}

/// The forces that an act of this kind states, and those that it only implies.
fn forces(kind: &ActKind) -> (&'static [Force], &'static [Force]) {
    use Force::{Commitment, Decision, Prohibition, Question, Reply, Request};
    match kind {
        // "Please leave it alone" is a request that a prohibition keeps.
        ActKind::Prohibit(_)
        | ActKind::Unclear(_)
        | ActKind::Hold { .. }
        | ActKind::Abstain(_)
        | ActKind::Tell { stage: Stage::Refused, .. } => (&[Prohibition, Request], &[]),
        ActKind::Request(_) | ActKind::Go(_) | ActKind::Tell { stage: Stage::Requested, .. } => {
            (&[Request, Reply], &[])
        }
        ActKind::Reply(Some(_)) => (&[Reply, Question, Request], &[]),
        ActKind::Ask(_) => (&[Question, Reply, Request], &[]),
        ActKind::Promise(_) | ActKind::Tell { stage: Stage::Promised, .. } => (&[Commitment], &[]),
        ActKind::Decide(_) => (&[Decision], &[]),
        ActKind::Own { is_exclusive: true, .. } => (&[Prohibition], &[Request]),
        ActKind::Own { .. }
        | ActKind::Fix { .. }
        | ActKind::Header { .. }
        | ActKind::Number(_)
        | ActKind::Order(_) => (&[], &[Request]),
        ActKind::Reply(None)
        | ActKind::Tell { stage: Stage::Done, .. }
        | ActKind::Claim(_)
        | ActKind::Answer { .. }
        | ActKind::Done(_)
        | ActKind::Warn(_)
        | ActKind::Reason(_)
        | ActKind::Check { .. }
        | ActKind::Files { .. }
        | ActKind::Merged { .. }
        | ActKind::Ready { .. }
        | ActKind::Accept { .. }
        | ActKind::Define { .. }
        | ActKind::Empty => (&[], &[]),
    }
}
