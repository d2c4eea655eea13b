//! What a sentence needs from round it in order to stand alone: its number, what led to it, and any doubt of its scope.

use super::conditions::MAX_REPEATED_LENGTH;
use super::writer::Writer;
use crate::model::{Act, ActKind, Doubt, Lead};
use crate::text::cut;

impl Writer<'_> {
    /// The act in English, with all of its conditions.
    pub fn sentence(&self, act: &Act) -> String {
        let number = act.step.map_or(String::new(), |number| format!("{number}. "));
        // The sentence of an unclear act says so itself.
        let doubt = act.doubt.filter(|_| !matches!(act.kind, ActKind::Unclear(_)));
        let doubt = doubt.map_or(String::new(), |doubt| format!(" {}", doubt_in_words(doubt)));
        let own = self.sentence_after(act, None);
        format!("{number}{}{}{own}{doubt}", self.heading_of(act), self.lead_in(act))
    }

    /// The writer's label with its colon, or the statement before with its arrow or colon.
    fn lead_in(&self, act: &Act) -> String {
        match act.lead {
            None => String::new(),
            Some(Lead::Label(label)) => format!("{}: ", self.prose(label)),
            Some(Lead::Arrow(before)) => format!("{} → ", self.recalled(before)),
            Some(Lead::Colon(before)) => format!("{}: ", self.recalled(before)),
        }
    }

    /// A line such as `after the merge:` qualifies each item that is listed under it.
    fn heading_of(&self, act: &Act) -> String {
        let Some(header) = act.header.filter(|header| header.is_announced) else { return String::new() };
        match self.model.acts[header.statement].kind {
            ActKind::Claim(text) if act.reported_by.is_none() && text.len() <= MAX_REPEATED_LENGTH => {
                format!("{} ", self.prose(text))
            }
            _ => String::new(),
        }
    }

    /// An earlier act in few enough words for any number of others to repeat.
    fn recalled(&self, index: usize) -> String {
        let act = &self.model.acts[index];
        if act.span.len() > MAX_REPEATED_LENGTH {
            return cut(self.model.written(act.span), MAX_REPEATED_LENGTH).into_owned();
        }
        self.sentence_after(act, None).trim_end_matches('.').to_owned()
    }
}

pub fn doubt_in_words(doubt: Doubt) -> String {
    let question = match doubt {
        Doubt::SharesProhibition => "the prohibition covers the part after it",
        Doubt::SharesHold => "the hold covers what follows the semicolon",
        Doubt::LeavesCondition(_) => "the condition covers what follows the semicolon",
        Doubt::SharesException => "the exception covers what follows the semicolon",
        Doubt::ListedAsDone => "this is done",
        Doubt::PassedOn => "all of this is to pass on",
    };
    format!("[Decoder's note: it is unclear whether {question}.]")
}
