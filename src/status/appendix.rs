//! What a report has below the desk: each pull request's facts, the claims on files, and what settled each item.

use super::Status;
use crate::english::status_in_words;
use crate::page::Page;
use crate::state::{Claim, File, Item, Place, PullRequest, Settlement};
use crate::text::cut;

/// Characters of a statement that settles or is settled.
const MAX_STATEMENT: usize = 300;

impl Status<'_> {
    pub(super) fn appendix(&self) -> Page {
        let mut page = Page::default();
        self.add_pull_requests(&mut page);
        self.add_files(&mut page);
        self.add_settlements(&mut page);
        page
    }

    fn add_pull_requests(&self, page: &mut Page) {
        let row = |pull: &PullRequest| {
            [
                format!("#{}", pull.number),
                status_in_words(pull.state()),
                pull.head.clone().unwrap_or_default(),
                pull.ci_name().unwrap_or_default().to_owned(),
                standing(pull),
                self.origin(pull.place),
            ]
        };
        if !self.state.pull_requests.is_empty() {
            let titles = ["Pull request", "State", "Head", "CI", "Merge state", "Last reported"];
            page.heading("Pull requests, as last reported")
                .table(titles, self.state.pull_requests.iter().map(row));
        }
    }

    fn add_files(&self, page: &mut Page) {
        let row = |(file, claim): (&File, &Claim)| {
            let how = match (claim.is_ownership, claim.is_exclusive) {
                (true, true) => "alone owns it",
                (true, false) => "owns it",
                (false, _) => "changes it",
            };
            [file.path.clone(), format!("{} {how}", claim.who.or("someone")), self.origin(claim.place)]
        };
        let files = self.state.files.iter();
        let mut claims = files.flat_map(|file| file.claims.iter().map(move |claim| (file, claim))).peekable();
        if claims.peek().is_some() {
            page.heading("Files, as last claimed").table(["File", "Claim", "Said by"], claims.map(row));
        }
    }

    pub(super) fn settled(&self, is_certain: bool) -> impl Iterator<Item = (&Item, Settlement)> {
        let items = self.state.items.iter();
        items.filter_map(move |item| {
            Some((item, item.settled.filter(|settled| settled.is_certain == is_certain)?))
        })
    }

    pub(super) fn add_settlements(&self, page: &mut Page) {
        let said =
            |place: Place| format!("{}: {}", self.origin(place), cut(&self.english(place), MAX_STATEMENT));
        for (is_certain, title) in [(false, "Likely settled"), (true, "Settled")] {
            if self.settled(is_certain).next().is_some() {
                page.heading(title);
            }
            for (item, Settlement { by, rule, .. }) in self.settled(is_certain) {
                page.item(0, said(item.place)).item(1, format!("{} ({})", said(by), rule.name()));
            }
        }
    }
}

/// Its merge state as reported, and where its head stands in git.
fn standing(pull: &PullRequest) -> String {
    let mut parts = Vec::from_iter(pull.merge_state().map(status_in_words));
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
