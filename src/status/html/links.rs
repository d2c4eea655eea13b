//! Numbers the lines of all the messages in one run, so that a row can lead to any of them.

use crate::state::Place;
use crate::status::Status;
use crate::text::lines;

pub(super) struct Links<'s> {
    status: &'s Status<'s>,
    /// For each message, how many lines stand before its envelope.
    lines_before: Vec<usize>,
}

impl<'s> Links<'s> {
    pub fn of(status: &'s Status<'s>) -> Self {
        let (mut lines_before, mut count) = (Vec::new(), 0);
        for record in status.records.iter() {
            lines_before.push(count);
            count += 1 + lines(&record.text).count();
        }
        Self { status, lines_before }
    }

    pub fn line(&self, message: usize, line_in_message: usize) -> usize {
        self.lines_before[message] + line_in_message
    }

    pub fn to(&self, place: Place) -> String {
        format!("#line-{}", self.line(place.message, self.status.at(place).line_in_message))
    }
}
