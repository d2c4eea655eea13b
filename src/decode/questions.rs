//! The questions of a thread that later messages may answer by number.

use crate::english::Writer;
use crate::model::{Act, ActKind, Model};
use crate::text::cut;
use rustc_hash::FxHashMap;

/// Characters of a question that are shown again with its answer.
const MAX_LENGTH: usize = 400;

/// What one party has asked another, by number. None where two questions have that number.
#[derive(Default)]
pub(super) struct Questions {
    by_number: FxHashMap<u32, Option<String>>,
    /// The other party has written back since, so any new questions take the place of these.
    has_reply: bool,
}

impl Questions {
    pub fn answered_by(&self, act: &Act) -> Option<&str> {
        let ActKind::Answer { number, .. } = act.kind else { return None };
        self.by_number.get(&number)?.as_deref()
    }
}

/// The `from` and `to` of an envelope, each empty if it is not given.
type Route = [String; 2];

#[derive(Default)]
pub(super) struct Asked(FxHashMap<Route, Questions>);

impl Asked {
    /// The questions that a message may answer.
    pub fn of_sender(&mut self, model: &Model<'_>) -> &Questions {
        let [from, to] = route(model);
        let questions = self.0.entry([to, from]).or_default();
        questions.has_reply = true;
        questions
    }

    pub fn note(&mut self, model: &Model<'_>, writer: &Writer<'_>) {
        let route = route(model);
        // Without names, only the very next message can be taken for the answer.
        if route.iter().any(String::is_empty) {
            self.0.remove(&route);
        }
        let questions = self.0.entry(route).or_default();
        for act in model.acts.iter().filter(|act| act.continues.is_none()) {
            let ActKind::Ask(question) = act.kind else { continue };
            if questions.has_reply {
                *questions = Questions::default();
            }
            let text = cut(&writer.sentence(act), MAX_LENGTH).into_owned();
            questions
                .by_number
                .entry(question.number)
                .and_modify(|known| *known = None)
                .or_insert(Some(text));
        }
    }
}

fn route(model: &Model<'_>) -> Route {
    ["from", "to"].map(|key| model.message.envelope.get(key).unwrap_or_default().to_owned())
}
