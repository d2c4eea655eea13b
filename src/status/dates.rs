//! When a statement was made, and how old it is at the last message.

use super::Status;
use crate::state::{Item, Place};
use crate::text::counted;
use jiff::Timestamp;

impl Status<'_> {
    /// Whether the time by which it was wanted lies before the last message.
    pub(super) fn is_overdue(&self, item: &Item) -> bool {
        item.deadline.is_some() && item.deadline < self.latest
    }

    /// In UTC.
    pub(super) fn time(&self, at: Timestamp) -> String {
        at.strftime("%a %-d %b %H:%M").to_string()
    }

    /// Who said it and when, or else where it stands.
    pub(super) fn origin(&self, place: Place) -> String {
        let (record, sent) = (&self.records[place.message], &self.state.messages[place.message]);
        let when = match record.at {
            Some(at) => self.time(at),
            None => format!("{}:{}", (self.path_label)(&record.source.path), self.at(place).line),
        };
        sent.from.name().map_or(when.clone(), |name| format!("{name}, {when}"))
    }

    /// The same with its age, if that is a day or more.
    pub(super) fn dated(&self, place: Place) -> String {
        let sent = self.records[place.message].at;
        let age = self.latest.zip(sent).map(|(latest, at)| latest.duration_since(at).as_hours() / 24);
        match age.and_then(|days| usize::try_from(days).ok()) {
            Some(days @ 1..) => format!("{}, {} old", self.origin(place), counted(days, "day")),
            _ => self.origin(place),
        }
    }
}
