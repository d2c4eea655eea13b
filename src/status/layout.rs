//! The status as a page: conflicts first, then debts, pull requests and files.

use super::Status;
use crate::page::Page;
use crate::state::{Item, Place, PullRequest, Settlement};
use crate::text::{counted, cut};

/// Characters of a statement in a table, and edges that Mermaid draws.
const MAX_CELL: usize = 300;
const MAX_EDGES: usize = 400;

impl Status<'_> {
    /// Short enough for a screen. With `lists_settled`, it goes on to what settled each item.
    pub fn summary(&self, lists_settled: bool) -> Page {
        let mut page = self.start();
        if self.records.is_empty() {
            return page;
        }
        let (over, live): (Vec<_>, Vec<_>) = self.state.pull_requests.iter().partition(|pull| pull.is_over());
        self.pull_requests(&mut page, &live);
        for state in [crate::vocabulary::Status::Merged, crate::vocabulary::Status::Closed] {
            let numbers: Vec<String> = over
                .iter()
                .filter(|pull| pull.state() == state)
                .map(|pull| format!("#{}", pull.number))
                .collect();
            if !numbers.is_empty() {
                page.paragraph(format!("Reported {}: {}", state.name().to_lowercase(), numbers.join(" ")));
            }
        }
        self.files(&mut page, true);
        let [likely, certain] = [false, true].map(|is_certain| self.settled(is_certain).count());
        if lists_settled {
            self.settlements(&mut page);
        } else if likely + certain > 0 {
            let more = if likely > 0 { format!(", and {likely} more likely so") } else { String::new() };
            page.paragraph(format!("{certain} settled{more}. `--settled` shows by what."));
        }
        page
    }

    /// All that is known, with a graph of what waits for what.
    pub fn report(&self) -> Page {
        let mut page = self.start();
        if !self.state.waits.is_empty() {
            let edges = self.state.waits.iter().take(MAX_EDGES).map(|wait| {
                let label = if wait.is_hold { "waits for" } else { "lands after" };
                [wait.waiting.clone(), label.to_owned(), wait.awaited.clone()]
            });
            page.heading("What waits for what").graph(edges.collect());
            if self.state.waits.len() > MAX_EDGES {
                page.paragraph(format!(
                    "[cut: the graph has the first {MAX_EDGES} of {} waits]",
                    self.state.waits.len()
                ));
            }
        }
        self.pull_requests(&mut page, &self.state.pull_requests.iter().collect::<Vec<_>>());
        self.files(&mut page, false);
        self.settlements(&mut page);
        page
    }

    fn start(&self) -> Page {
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
        let (conflicts, open) = (&self.state.conflicts, self.open().count());
        page.paragraph(format!(
            "{}, {} and {}. {basis}",
            counted(self.message_count(), "message"),
            counted(conflicts.len(), "conflict"),
            counted(open, "open item")
        ));
        if !conflicts.is_empty() {
            page.heading("Conflicts");
        }
        for conflict in conflicts {
            page.item(0, format!("{}: {}", conflict.kind.name(), conflict.message));
            for &place in &conflict.places {
                page.item(1, format!("{}: {}", self.origin(place), self.quote(place)));
            }
        }
        let mut items: Vec<&Item> = self.open().collect();
        items.sort_by_key(|item| item.debtor());
        let row = |item: &&Item| {
            let candidate = item
                .candidate
                .map(|by| format!(" (may be settled by {}: {})", self.origin(by), self.quote(by)));
            let statement = self.quote(item.place) + &candidate.unwrap_or_default();
            [item.debtor().to_owned(), self.origin(item.place), statement]
        };
        if open > 0 {
            page.heading("Owed, with no answer seen")
                .table(["Owed by", "From", "Statement"], items.iter().map(row));
        }
        page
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

    fn files(&self, page: &mut Page, only_owned: bool) {
        let is_listed =
            |file: &&crate::state::File| !only_owned || file.claims.len() > 1 || file.claims[0].is_ownership;
        let files = self.state.files.iter().filter(is_listed);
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
        if let Some(notice) = self.dictionary.private_notice(&self.private_paths.names) {
            page.paragraph(notice);
        }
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

    /// Who said it and when, or else where it stands. The day is given if the log has several.
    fn origin(&self, place: Place) -> String {
        let (record, sent) = (&self.records[place.message], &self.state.messages[place.message]);
        let day =
            |record: Option<&crate::transcript::Record>| Some(record?.at?.as_second().div_euclid(86_400));
        let is_one_day = day(self.records.first()) == day(self.records.last());
        let when = match record.at {
            Some(at) => at.strftime(if is_one_day { "%H:%MZ" } else { "%m-%d %H:%MZ" }).to_string(),
            None => format!("{}:{}", (self.shown)(&record.source.path), self.at(place).line),
        };
        sent.from.name().map_or(when.clone(), |name| format!("{when} {name}"))
    }

    fn quote(&self, place: Place) -> String {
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
