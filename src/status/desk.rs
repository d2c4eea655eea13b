//! What the owner reads first: what waits for them, the merge queue, conflicts, each agent, and what stands.

use super::command::merge_command;
use super::{Status, in_message};
use crate::page::Page;
use crate::state::{Agent, Caution, Conflict, Item, Party, Place, Queued, Readiness, State, Timing};
use crate::text::{code, counted, cut};
use jiff::Timestamp;
use std::collections::BTreeMap;

/// Items or cautions that a summary still lists one by one.
const SHORT_LIST: usize = 8;
/// Characters of a task, and of any other row, in a summary.
const TASK_LENGTH: usize = 42;
const ROW_LENGTH: usize = 300;

/// The part of a status that a page shows.
#[derive(Clone, Debug, Default)]
pub struct Focus {
    /// Only what concerns this agent, and all of that.
    pub agent: Option<Party>,
    /// What was said from this time on is marked, and listed first.
    pub since: Option<Timestamp>,
    /// It lists every item and caution, however many there are.
    pub is_whole: bool,
}

pub(super) struct Desk<'s, 'r> {
    pub status: &'s Status<'r>,
    pub focus: &'s Focus,
    pub page: &'s mut Page,
}

impl Focus {
    pub(super) fn takes(&self, party: &Party) -> bool {
        self.agent.as_ref().is_none_or(|agent| agent.is(party))
    }

    pub(super) fn takes_conflict(&self, conflict: &Conflict, state: &State) -> bool {
        let mut messages = conflict.places.iter().map(|place| &state.messages[place.message]);
        messages.any(|sent| self.takes(&sent.from) || self.takes(&sent.to))
    }

    fn lists_all(&self, count: usize) -> bool {
        self.is_whole || self.agent.is_some() || count <= SHORT_LIST
    }
}

impl Desk<'_, '_> {
    pub fn write(&mut self) {
        self.waits_for_owner();
        self.merge_queue();
        self.conflicts();
        self.agents();
        self.cautions();
    }

    fn is_new(&self, place: Place) -> bool {
        self.focus.since.is_some() && self.status.records[place.message].at >= self.focus.since
    }

    fn mark(&self, place: Place) -> &'static str {
        if self.is_new(place) { "New: " } else { "" }
    }

    /// The open items in focus, with the new ones first.
    fn items<'i>(&self, all: impl Iterator<Item = &'i Item>) -> Vec<&'i Item> {
        let mut items: Vec<&Item> = all.filter(|item| self.focus.takes(&item.owed_by)).collect();
        items.sort_by_key(|item| !self.is_new(item.place));
        items
    }

    fn waits_for_owner(&mut self) {
        let status = self.status;
        let items = self.items(status.open().filter(|item| item.for_owner));
        if items.is_empty() {
            return;
        }
        self.page.heading("Waits for you");
        let mut warned = None;
        for item in items {
            self.add_item(0, item);
            if warned.replace(item.place.message) == Some(item.place.message) {
                continue;
            }
            let cautions = in_message(&status.state.cautions, item.place.message, |caution| caution.place);
            for warning in cautions.iter().filter(|caution| !caution.is_ban) {
                self.page.item(1, cut(status.english(warning.place), ROW_LENGTH));
            }
        }
    }

    fn add_item(&mut self, depth: usize, item: &Item) {
        let status = self.status;
        let timing = match item.timing {
            _ if status.is_overdue(item) => "Overdue: ",
            Timing::FallenDue => "Now due: ",
            Timing::AtOnce | Timing::Waiting => "",
        };
        let (mark, text) = (self.mark(item.place), cut(status.plain(item), ROW_LENGTH));
        self.page.item(depth, format!("{mark}{timing}{text} ({})", status.dated(item.place)));
        if let Some(by) = item.candidate.filter(|_| self.focus.lists_all(usize::MAX)) {
            self.page.item(
                depth + 1,
                format!("This may settle it: {} ({})", code(&status.quote(by)), status.origin(by)),
            );
        }
    }

    fn merge_queue(&mut self) {
        let status = self.status;
        let tasks: BTreeMap<u64, Place> = status
            .state
            .agents
            .iter()
            .filter_map(|agent| Some((*agent.pull_requests.first()?, agent.task?)))
            .collect();
        let row = |queued: &Queued| {
            let pull =
                status.state.pull_request(queued.number).filter(|pull| self.focus.takes(&pull.author))?;
            let task =
                tasks.get(&queued.number).map(|&task| cut(&status.at(task).text, TASK_LENGTH).into_owned());
            let row = [
                format!("#{}", queued.number),
                queued.readiness().name().to_owned(),
                pull.author.or("").to_owned(),
                task.unwrap_or_default(),
                self.next_step(queued),
            ];
            Some(row)
        };
        let rows: Vec<[String; 5]> = status.queue.iter().filter_map(row).collect();
        if !rows.is_empty() {
            self.page
                .heading("Merge queue")
                .table(["Pull request", "Readiness", "Agent", "Task", "Next"], rows.into_iter());
        }
    }

    /// The command that merges it, or why it cannot be merged.
    fn next_step(&self, queued: &Queued) -> String {
        if queued.readiness() == Readiness::Ready {
            return merge_command(self.status.dictionary, queued.number)
                .map_or(String::new(), |command| code(&command));
        }
        let mut reasons: Vec<&str> = queued.reasons.iter().map(|reason| reason.message.as_str()).collect();
        reasons.dedup();
        cut(&reasons.join("; "), ROW_LENGTH).into_owned()
    }

    fn conflicts(&mut self) {
        let status = self.status;
        let mut conflicts: Vec<&Conflict> = status
            .state
            .conflicts
            .iter()
            .filter(|conflict| self.focus.takes_conflict(conflict, &status.state))
            .collect();
        conflicts.sort_by_key(|conflict| !conflict.places.iter().any(|&place| self.is_new(place)));
        if !conflicts.is_empty() {
            self.page.heading("Conflicts");
        }
        let shows_sides = self.focus.lists_all(status.open().count());
        for conflict in conflicts {
            let mark = conflict.places.last().map_or("", |&place| self.mark(place));
            self.page.item(0, format!("{mark}{}: {}", conflict.kind.name(), conflict.message));
            for &place in conflict.places.iter().filter(|_| shows_sides) {
                self.page.item(1, format!("{}: {}", status.origin(place), status.quote(place)));
            }
        }
    }

    fn agents(&mut self) {
        let status = self.status;
        let mut owed: BTreeMap<String, Vec<&Item>> = BTreeMap::new();
        let items = self.items(status.open().filter(|item| !item.for_owner));
        let lists_all = self.focus.lists_all(items.len());
        items.into_iter().for_each(|item| owed.entry(item.debtor().to_lowercase()).or_default().push(item));
        let agents: Vec<&Agent> = status
            .state
            .agents
            .iter()
            .filter(|agent| {
                self.focus.takes(&agent.party) && (!agent.is_finished || self.focus.agent.is_some())
            })
            .collect();
        if agents.is_empty() && owed.is_empty() {
            return;
        }
        self.page.heading("Agents");
        for agent in agents {
            let items = owed.remove(&agent.party.or("").to_lowercase()).unwrap_or_default();
            self.add_debtor(&self.introduction(agent), &items, lists_all);
        }
        for items in owed.values() {
            self.add_debtor(items[0].debtor(), items, lists_all);
        }
        if !lists_all {
            self.page.paragraph("`--for NAME` lists all that an agent owes.");
        }
    }

    fn introduction(&self, agent: &Agent) -> String {
        let status = self.status;
        let live = agent
            .pull_requests
            .iter()
            .filter(|&&number| status.state.pull_request(number).is_some_and(|pull| !pull.is_over()));
        let mut parts: Vec<String> = live.map(|number| format!("#{number}")).collect();
        // A pull request's row has the task.
        let task = agent.task.filter(|_| parts.is_empty() || self.focus.agent.is_some());
        parts.extend(task.map(|task| format!("“{}”", cut(&status.at(task).text, TASK_LENGTH))));
        parts.extend(match agent.last_heard {
            Some(message) => status.records[message].at.map(|at| format!("last heard {}", status.time(at))),
            None => Some("never heard from".to_owned()),
        });
        let name = agent.party.or("");
        if parts.is_empty() { name.to_owned() } else { format!("{name} ({})", parts.join(", ")) }
    }

    /// A summary lists only what is new, or has fallen due.
    fn add_debtor(&mut self, introduction: &str, items: &[&Item], lists_all: bool) {
        let owes = if items.is_empty() { "nothing".to_owned() } else { counted(items.len(), "item") };
        self.page.item(0, format!("{introduction} owes {owes}."));
        for item in items {
            let is_pressing = item.timing == Timing::FallenDue || self.status.is_overdue(item);
            if lists_all || is_pressing || self.is_new(item.place) {
                self.add_item(1, item);
            }
        }
    }

    fn cautions(&mut self) {
        let status = self.status;
        let mut cautions: Vec<&Caution> =
            status.state.cautions.iter().filter(|caution| self.focus.takes(&caution.concerns)).collect();
        if cautions.is_empty() {
            return;
        }
        self.page.heading("Bans and warnings");
        if !self.focus.lists_all(cautions.len()) {
            let bans = cautions.iter().filter(|caution| caution.is_ban).count();
            let (bans, warnings) = (counted(bans, "ban"), counted(cautions.len() - bans, "warning"));
            self.page.paragraph(format!(
                "{bans} and {warnings} stand. `--for NAME` and `--format markdown` list them."
            ));
            cautions.retain(|caution| self.is_new(caution.place));
        }
        cautions.sort_by_key(|caution| !self.is_new(caution.place));
        for Caution { place, .. } in cautions {
            let (mark, text) = (self.mark(*place), cut(status.english(*place), ROW_LENGTH));
            self.page.item(0, format!("{mark}{text} ({})", status.origin(*place)));
        }
    }
}
