//! A draft as a list of acts, to be matched with the cues of its source.

use super::cues::{Force, Prose};
use super::words::Stems;
use crate::decode::Speller;
use crate::message::{ConditionKind, LineKind, Marker, Statement};
use crate::model::Model;
use crate::vocabulary::{Keyword, Verb};

/// One statement, condition, or line of prose.
#[derive(Debug, Default)]
pub struct Act {
    /// What it can stand for. The first is what its verb or keyword says; the rest are only worded so.
    pub forces: Vec<Force>,
    pub is_explicit: bool,
    pub verb: Option<Verb>,
    pub is_step: bool,
    /// As written, in lower case.
    pub text: String,
    /// With its aliases and rules spelled out.
    pub stems: Stems,
}

pub fn acts(messages: &[Model<'_>]) -> Vec<Act> {
    let mut acts = Vec::new();
    for model in messages {
        let (message, speller) = (&model.message, Speller::new(model));
        let is_prose = |kind| matches!(kind, LineKind::Headline | LineKind::Prose);
        for line in message.lines.iter().filter(|line| is_prose(line.kind)) {
            acts.push(worded(line.span.of(message.text), &speller.spell(line.span)));
        }
        acts.extend(message.statements.iter().map(|statement| stated(model, &speller, statement)));
        for condition in &message.conditions {
            let ConditionKind::Clause(keyword) = condition.kind else { continue };
            let forces = if keyword == Keyword::When {
                vec![Force::Timing, Force::Condition]
            } else {
                vec![Force::Condition, Force::Timing]
            };
            acts.push(Act {
                forces,
                is_explicit: true,
                stems: Stems::of(&speller.spell(condition.text)),
                ..Act::default()
            });
        }
    }
    acts
}

/// Prose counts as written, and so do the plain words of a statement.
fn worded(written: &str, spelled: &str) -> Act {
    let mut forces: Vec<Force> = Prose::read(written).cues.iter().map(|cue| cue.force).collect();
    let lower = spelled.to_lowercase();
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
    Act { forces, text: written.to_lowercase(), stems: Stems::of(spelled), ..Act::default() }
}

fn stated(model: &Model<'_>, speller: &Speller<'_>, statement: &Statement) -> Act {
    let steps = speller.rules(statement).into_iter().flat_map(|rule| rule.steps);
    let spelled = steps.fold(speller.spell(statement.body), |text, step| text + "; " + &step);
    let written = statement.span.of(model.text());
    let mut act = worded(statement.body.of(model.text()), &spelled);
    act.forces.retain(|force| matches!(force, Force::Prohibition | Force::Condition | Force::Timing));
    let explicit: &[Force] = match statement.verb {
        _ if statement.is_negative() => &[Force::Prohibition, Force::Request],
        Some(Verb::Do | Verb::Tell | Verb::Go) => &[Force::Request, Force::Reply],
        Some(Verb::Reply) if statement.body.of(model.text()) != "none" => {
            &[Force::Reply, Force::Question, Force::Request]
        }
        Some(Verb::Ask) => &[Force::Question, Force::Reply, Force::Request],
        Some(Verb::Own) if written.contains("ONLY") => &[Force::Prohibition],
        Some(Verb::Will) => &[Force::Commitment],
        Some(Verb::Dec) => &[Force::Decision],
        _ => &[],
    };
    if matches!(statement.verb, Some(Verb::Fix | Verb::Hdr | Verb::Num | Verb::Order | Verb::Own))
        || spelled.len() > statement.body.len() * 3
    {
        act.forces.push(Force::Request);
    }
    if written.contains("ONLY") {
        act.forces.push(Force::Prohibition);
    }
    act.forces.splice(0..0, explicit.iter().copied());
    let is_step = matches!(statement.marker, Marker::Step(_));
    Act {
        is_explicit: !explicit.is_empty(),
        verb: statement.verb,
        is_step,
        text: written.to_lowercase(),
        ..act
    }
}
