//! The notes that say which messages and lines a log lacks.

use super::end::{Agent, End};
use super::names::Names;
use crate::text::{counted, cut};

/// Of one kind, the latest so many are named.
pub const MAX_NAMED: usize = 20;
const MAX_QUOTED: usize = 60;

pub struct Omissions<'a> {
    pub agents: &'a [Agent],
    pub names: &'a Names,
    pub quotes_headlines: bool,
}

impl Omissions<'_> {
    pub fn failed(&self, sends: &[&End]) -> Vec<String> {
        self.list(format!("Left out {}", counted(sends.len(), "failed send")), sends)
    }

    pub fn undelivered(&self, sends: &[&End]) -> Vec<String> {
        self.list(format!("Left out {}", counted(sends.len(), "undelivered message")), sends)
    }

    pub fn doubtful(&self, sends: &[&End]) -> Vec<String> {
        let count = counted(sends.len(), "message");
        self.list(
            format!("Kept {count} that may not have been delivered, since a notice fits several"),
            sends,
        )
    }

    pub fn unexplained(&self, notices: &[&End]) -> Vec<String> {
        let count = counted(notices.len(), "undelivered message");
        self.list(format!("Found no send for the notice of {count}"), notices)
    }

    fn list(&self, heading: String, ends: &[&End]) -> Vec<String> {
        let latest = &ends[ends.len().saturating_sub(MAX_NAMED)..];
        note(heading, ends.len(), latest.iter().map(|end| self.describe(end)).collect())
    }

    fn describe(&self, send: &End) -> String {
        let mut text = format!("from {}", cut(&self.names.of(send.agent), MAX_QUOTED));
        if let Some(recipient) = self.names.peer_of(send) {
            text += &format!(" to {}", cut(&recipient, MAX_QUOTED));
        }
        if let Some(at) = send.at {
            text += &format!(" at {at}");
        }
        if let Some(headline) = send.text.trim().lines().next().filter(|_| self.quotes_headlines) {
            text += &format!(", «{}»", cut(headline, MAX_QUOTED));
        }
        format!("{text} ({}:{})", self.agents[send.agent].path.display(), send.line)
    }
}

/// A heading, and a line for each of the `named` ones among `count`.
pub fn note(heading: String, count: usize, named: Vec<String>) -> Vec<String> {
    if count == 0 {
        return Vec::new();
    }
    let rest = (count > named.len()).then(|| format!("and {} more", count - named.len()));
    let items = named.into_iter().chain(rest).map(|item| format!("  {item}"));
    [format!("{heading}:")].into_iter().chain(items).collect()
}
