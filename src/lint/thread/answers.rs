//! Finds the answers whose number no earlier message of the thread has asked.

use super::MessageReport;
use crate::model::{Act, ActKind, Model};
use crate::state::{AgentKey, Sent};
use crate::text::{QUESTION_MARKS, Span};
use rustc_hash::FxHashSet;

/// What one message asks and answers.
#[derive(Debug, PartialEq, Eq)]
pub struct Exchange {
    /// None unless that end is one agent, and named.
    from: Option<AgentKey>,
    to: Option<AgentKey>,
    /// The highest number that an answer to it could have. A question in prose may be counted too.
    questions: u32,
    answers: Box<[(u32, Span)]>,
}

pub struct Unasked {
    pub span: Span,
    pub number: u32,
    /// The most that were asked in one message.
    pub questions: u32,
}

impl Exchange {
    /// None if it neither asks nor answers.
    pub fn of(model: &Model<'_>) -> Option<Box<Self>> {
        let asked = |act: &Act| if let ActKind::Ask(question) = act.kind { question.number } else { 0 };
        let marks = u32::try_from(model.text().matches(QUESTION_MARKS).count()).unwrap_or(u32::MAX);
        let questions = model.acts.iter().map(asked).fold(marks, u32::max);
        let answer = |act: &Act| match act.kind {
            ActKind::Answer { number, .. } => Some((number, act.written_verb()?.1)),
            _ => None,
        };
        let answers: Box<[_]> = model.acts.iter().filter_map(answer).collect();
        if questions == 0 && answers.is_empty() {
            return None;
        }
        let Sent { from, to, .. } = Sent::alone(model);
        Some(Box::new(Self { from: from.key(), to: to.key(), questions, answers }))
    }
}

/// The answers whose number is higher than any that was asked. An agent may go by several names, so the questions
/// of all count. An answer to an agent who has asked its sender nothing is left alone, since the thread is not whole.
pub fn unasked<'r>(reports: impl Iterator<Item = (usize, &'r MessageReport)>) -> Vec<Unasked> {
    let mut asking_routes = FxHashSet::default();
    let mut most_asked = 0;
    let mut found = Vec::new();
    for (offset, report) in reports {
        if report.starts_thread {
            asking_routes.clear();
            most_asked = 0;
        }
        let Some(Exchange { from, to, questions, answers }) = report.exchange.as_deref() else { continue };
        for &(number, span) in answers {
            if number > most_asked && asking_routes.contains(&(*to, *from)) {
                found.push(Unasked { span: span.shifted(offset), number, questions: most_asked });
            }
        }
        if *questions > 0 {
            asking_routes.insert((*from, *to));
            most_asked = most_asked.max(*questions);
        }
    }
    found
}
