//! Finds the answers whose number no earlier message of the thread has asked.

use super::MessageReport;
use crate::model::{Act, ActKind, Model};
use crate::state::{AgentKey, Sent};
use crate::text::Span;
use rustc_hash::FxHashMap;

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
        let marks = u32::try_from(model.text().matches('?').count()).unwrap_or(u32::MAX);
        let questions = model.acts.iter().map(asked).fold(marks, u32::max);
        let answer = |act: &Act| match act.kind {
            ActKind::Answer { number, .. } => Some((number, act.written_verb()?.1)),
            _ => None,
        };
        let answers: Box<[_]> = model.acts.iter().filter_map(answer).collect();
        if questions == 0 && answers.is_empty() {
            return None;
        }
        let Sent { from, to, .. } = Sent::of(0, model, &Default::default());
        Some(Box::new(Self { from: from.key(), to: to.key(), questions, answers }))
    }
}

/// Where the thread has no question at all from that agent, the message that was answered is not in it.
pub fn unasked<'r>(reports: impl Iterator<Item = (usize, &'r MessageReport)>) -> Vec<Unasked> {
    let (mut most_asked, mut found) = (FxHashMap::default(), Vec::new());
    for (offset, report) in reports {
        if report.starts_thread {
            most_asked.clear();
        }
        let Some(Exchange { from, to, questions, answers }) = report.exchange.as_deref() else { continue };
        for &(number, span) in answers {
            let routes = [(*to, *from), (*to, None), (None, *from), (None, None)];
            let most = routes.iter().filter_map(|route| most_asked.get(route).copied()).max();
            if let Some(questions) = most.filter(|&most| most > 0 && most < number) {
                found.push(Unasked { span: span.shifted(offset), number, questions });
            }
        }
        let most: &mut u32 = most_asked.entry((*from, *to)).or_default();
        *most = (*most).max(*questions);
    }
    found
}
