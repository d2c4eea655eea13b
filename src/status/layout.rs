//! The status as a page: the owner's desk, and in a report all else that is known.

use super::Status;
use super::desk::{Desk, Focus};
use crate::page::Page;
use crate::state::{Item, Place, PullRequest, Settlement};
use crate::text::{counted, cut};
use jiff::Timestamp;
use std::collections::BTreeSet;

/// Characters of a statement in a table, and edges that Mermaid draws.
const MAX_CELL: usize = 300;
const MAX_EDGES: usize = 400;

impl Status<'_> {
    /// Short enough for a screen. With `lists_settled`, it goes on to what settled each item.
    pub fn summary(&self, focus: &Focus, lists_settled: bool) -> Page {
        let mut page = self.desk(focus);
        let [likely, certain] = [false, true].map(|is_certain| self.settled(is_certain).count());
        if lists_settled {
            self.settlements(&mut page);
        } else if likely + certain > 0 {
            let more = if likely > 0 { format!(", and {likely} more likely so") } else { String::new() };
            page.paragraph(format!("{certain} settled{more}. `--settled` shows by what."));
        }
        self.add_private_notice(&mut page);
        page
    }

    /// All that is known, with a graph of what waits for what.
    pub fn report(&self, focus: &Focus) -> Page {
        let mut page = self.desk(&Focus { is_whole: true, ..focus.clone() });
        if focus.agent.is_none() {
            self.graph(&mut page);
            self.pull_requests(&mut page, &self.state.pull_requests.iter().collect::<Vec<_>>());
            self.files(&mut page);
            self.settlements(&mut page);
        }
        self.add_private_notice(&mut page);
        page
    }

    fn desk(&self, focus: &Focus) -> Page {
        let mut page = Page::default();
        if self.records.is_empty() {
            page.paragraph("No messages were found, so nothing is known.");
            return page;
        }
        let basis = if self.is_checked {
            "Commits and merges are checked against git, and the rest is what the agents said."
        } else {
            "All of this is what the agents said, and none of it is checked."
        };
        let until = self.latest.map_or(String::new(), |at| format!(" up to {} UTC", self.time(at)));
        page.paragraph(format!(
            "{}{until}, {} and {}. {basis}",
            counted(self.message_count(), "message"),
            counted(self.state.conflicts.len(), "conflict"),
            counted(self.open().count(), "open item")
        ));
        Desk { status: self, focus, page: &mut page }.write();
        page
    }

    fn graph(&self, page: &mut Page) {
        let waits = &self.state.waits;
        if waits.is_empty() {
            return;
        }
        let edges = waits.iter().take(MAX_EDGES).map(|wait| {
            let label = if wait.is_hold { "waits for" } else { "lands after" };
            [wait.waiting.clone(), label.to_owned(), wait.awaited.clone()]
        });
        page.heading("What waits for what").graph(edges.collect());
        if waits.len() > MAX_EDGES {
            page.paragraph(format!("[cut: the graph has the first {MAX_EDGES} of {} waits]", waits.len()));
        }
    }

    /// Names the private definitions that the page has drawn on, or has withheld.
    fn add_private_notice(&self, page: &mut Page) {
        let written = self
            .sentences
            .iter()
            .filter_map(|sentences| sentences.get())
            .flat_map(|sentences| sentences.values());
        let mut names: BTreeSet<String> =
            written.flat_map(|sentence| sentence.private_names.clone()).collect();
        names.extend(self.private_paths.names.iter().cloned());
        if let Some(notice) = self.dictionary.private_notice(&names) {
            page.paragraph(notice);
        }
    }

    fn pull_requests(&self, page: &mut Page, pulls: &[&PullRequest]) {
        let row = |pull: &&PullRequest| {
            [
                format!("#{}", pull.number),
                pull.state().name().to_owned(),
                pull.head.clone().unwrap_or_default(),
                pull.ci_pair().unwrap_or_default(),
                standing(pull),
                self.origin(pull.place),
            ]
        };
        if !pulls.is_empty() {
            let titles = ["Pull request", "State", "Head", "CI", "Merge state", "Last reported"];
            page.heading("Pull requests, as last reported").table(titles, pulls.iter().map(row));
        }
    }

    fn files(&self, page: &mut Page) {
        let files = self.state.files.iter();
        let mut rows = files.flat_map(|file| file.claims.iter().map(move |claim| (file, claim))).peekable();
        if rows.peek().is_some() {
            page.heading("Files, as last claimed");
        }
        let rows = rows.map(|(file, claim)| {
            let how = match (claim.is_ownership, claim.is_exclusive) {
                (true, true) => "alone owns it",
                (true, false) => "owns it",
                (false, _) => "changes it",
            };
            [file.path.clone(), format!("{} {how}", claim.who.or("someone")), self.origin(claim.place)]
        });
        page.table(["File", "Claim", "Said by"], rows);
    }

    fn settled(&self, is_certain: bool) -> impl Iterator<Item = (&Item, Settlement)> {
        let items = self.state.items.iter();
        items.filter_map(move |item| {
            Some((item, item.settled.filter(|settled| settled.is_certain == is_certain)?))
        })
    }

    fn settlements(&self, page: &mut Page) {
        for (is_certain, title) in [(false, "Likely settled"), (true, "Settled")] {
            if self.settled(is_certain).next().is_some() {
                page.heading(title);
            }
            for (item, Settlement { by, rule, .. }) in self.settled(is_certain) {
                page.item(0, format!("{}: {}", self.origin(item.place), self.quote(item.place)));
                page.item(1, format!("{}: {} ({})", self.origin(by), self.quote(by), rule.name()));
            }
        }
    }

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
            None => format!("{}:{}", (self.shown)(&record.source.path), self.at(place).line),
        };
        sent.from.name().map_or(when.clone(), |name| format!("{name}, {when}"))
    }

    /// The same with its age at the last message, if that is a day or more.
    pub(super) fn dated(&self, place: Place) -> String {
        let age = self
            .latest
            .zip(self.records[place.message].at)
            .map(|(latest, at)| latest.duration_since(at).as_hours() / 24);
        match age.and_then(|days| usize::try_from(days).ok()) {
            Some(days @ 1..) => format!("{}, {} old", self.origin(place), counted(days, "day")),
            _ => self.origin(place),
        }
    }

    pub(super) fn quote(&self, place: Place) -> String {
        cut(&self.at(place).text, MAX_CELL).into_owned()
    }
}

/// Its merge state as reported, and where its head stands in git.
fn standing(pull: &PullRequest) -> String {
    let mut parts: Vec<String> =
        pull.merge_state().map(|state| state.name().to_owned()).into_iter().collect();
    if let Some(head) = &pull.in_git {
        parts.extend(head.branch.as_ref().map(|branch| {
            if head.is_tip { format!("the tip of {branch}") } else { format!("{branch} has moved on") }
        }));
        parts.extend(
            head.contains_base
                .map(|has| if has { "contains the base" } else { "lacks today's base" }.to_owned()),
        );
    }
    parts.join(", ")
}
