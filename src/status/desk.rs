//! What the owner reads first: what waits for them, the merge queue, conflicts, each agent, and what stands.

use super::command::merge_command;
use super::entry::{Desk, Entry, Section, SectionKind};
use super::focus::Focus;
use super::{Status, in_message};
use crate::page::Tone;
use crate::state::{Agent, Caution, Conflict, Item, Place, Queued, Readiness, Reason, Timing};
use crate::text::{counted, cut};
use rustc_hash::FxHashMap;
use std::collections::BTreeMap;

/// Characters of a row. The message that it leads to has the rest.
const ROW_LENGTH: usize = 400;

pub(super) const OVERDUE: &str = "overdue";
pub(super) const NOW_DUE: &str = "now due";

struct Builder<'s, 'r> {
    status: &'s Status<'r>,
    focus: &'s Focus,
}

impl Status<'_> {
    pub fn desk(&self, focus: &Focus) -> Desk {
        let builder = Builder { status: self, focus };
        let sections =
            [builder.for_owner(), builder.queue(), builder.conflicts(), builder.agents(), builder.cautions()];
        let has_content = |section: &Section| !section.entries.is_empty() || section.remark.is_some();
        Desk { summary: self.in_short(), sections: sections.into_iter().filter(has_content).collect() }
    }

    fn in_short(&self) -> String {
        if self.records.is_empty() {
            return "No messages were found, so nothing is known.".to_owned();
        }
        let basis = if self.is_checked {
            "Commits and merges are checked against git."
        } else {
            "None of it is checked against git."
        };
        let until = self.latest.map_or(String::new(), |at| format!(" up to {} UTC", self.time(at)));
        format!("What the agents said in {}{until}. {basis}", counted(self.message_count(), "message"))
    }
}

fn section(kind: SectionKind, entries: Vec<Entry>, remark: Option<String>) -> Section {
    Section { kind, title: kind.title(), entries, remark }
}

impl Builder<'_, '_> {
    fn is_new(&self, place: Place) -> bool {
        self.focus.since.is_some() && self.status.records[place.message].at >= self.focus.since
    }

    fn at(&self, place: Place, entry: Entry) -> Entry {
        let is_in_file = !self.status.state.messages[place.message].is_from_git;
        let line = is_in_file.then(|| self.status.at(place).line);
        Entry { place: Some(place), line, is_new: self.is_new(place), ..entry }
    }

    fn row(&self, place: Place) -> String {
        cut(&self.status.sentence(place).text, ROW_LENGTH).into_owned()
    }

    /// The statement at `place` in English, with who made it and when.
    fn statement(&self, place: Place, tag: &str, tone: Tone) -> Entry {
        let entry = Entry::new(tag, tone, self.row(place));
        self.at(place, Entry { note: self.status.dated(place), ..entry })
    }

    /// The open items in focus, with the new ones first.
    fn items(&self, for_owner: bool) -> Vec<&Item> {
        let is_taken = |item: &&Item| item.for_owner == for_owner && self.focus.takes(&item.owed_by);
        let mut items: Vec<&Item> = self.status.open().filter(is_taken).collect();
        items.sort_by_key(|item| !self.is_new(item.place));
        items
    }

    fn urgency(&self, item: &Item) -> Option<(&'static str, Tone)> {
        match item.timing {
            _ if self.status.is_overdue(item) => Some((OVERDUE, Tone::Prohibition)),
            Timing::FallenDue => Some((NOW_DUE, Tone::Caution)),
            Timing::AtOnce | Timing::Waiting => None,
        }
    }

    fn item(&self, item: &Item) -> Entry {
        let (tag, tone) = self.urgency(item).unwrap_or((item.kind.name(), Tone::Request));
        let mut entry = self.statement(item.place, tag, tone);
        if let Some(by) = item.candidate.filter(|_| !self.focus.is_summary()) {
            let candidate = self.statement(by, "", Tone::Plain);
            // What is said of a matter for the owner is most often that it is theirs to decide.
            let lead = if item.for_owner { "Since then" } else { "This may settle it" };
            entry.details.push(Entry { text: format!("{lead}: {}", candidate.text), ..candidate });
        }
        entry
    }

    fn for_owner(&self) -> Section {
        let mut entries = Vec::new();
        let mut warned = None;
        for item in self.items(true) {
            let mut entry = self.item(item);
            let message = item.place.message;
            if warned.replace(message) != Some(message) {
                let cautions = in_message(&self.status.state.cautions, message, |caution| caution.place);
                for warning in cautions.iter().filter(|caution| !caution.is_ban) {
                    let said = self.statement(warning.place, "", Tone::Caution);
                    entry.details.push(Entry { note: String::new(), ..said });
                }
            }
            entries.push(entry);
        }
        section(SectionKind::ForOwner, entries, None)
    }

    fn queue(&self) -> Section {
        let tasks = self.tasks();
        let entries = self.status.queue.iter().filter_map(|queued| self.pull_request(queued, &tasks));
        section(SectionKind::Queue, entries.collect(), None)
    }

    /// What an agent was asked for is the task of its first pull request. Any other has the headline of its first report.
    fn tasks(&self) -> FxHashMap<u64, &str> {
        let state = &self.status.state;
        let mut tasks = FxHashMap::default();
        for agent in &state.agents {
            if let (Some(&first), Some(task)) = (agent.pull_requests.first(), agent.task) {
                tasks.insert(first, self.status.at(task).text.as_str());
            }
        }
        let headline = |message: usize| self.status.records[message].first_line();
        for (message, topic) in state.topics.iter().enumerate() {
            if let Some(number) = topic {
                tasks.entry(*number).or_insert_with(|| headline(message));
            }
        }
        // A message about several pull requests has no one topic, but its headline may name them.
        for headline in (0..state.topics.len()).map(headline) {
            for rest in headline.split('#').skip(1) {
                let digits = rest.split(|c: char| !c.is_ascii_digit()).next().unwrap_or("");
                if let Ok(number) = digits.parse() {
                    tasks.entry(number).or_insert(headline);
                }
            }
        }
        tasks
    }

    fn pull_request(&self, queued: &Queued, tasks: &FxHashMap<u64, &str>) -> Option<Entry> {
        let status = self.status;
        let readiness = queued.readiness();
        let pull = status.state.pull_request(queued.number).filter(|pull| self.focus.takes(&pull.author))?;
        let task = cut(tasks.get(&queued.number).unwrap_or(&""), ROW_LENGTH);
        let mut entry = self.at(pull.place, Entry::new(readiness.name(), tone_of(readiness), task));
        entry.name = format!("#{}", queued.number);
        entry.note = pull.author.or("").to_owned();
        if readiness == Readiness::Ready {
            entry.command = merge_command(status.dictionary, queued.number);
        }
        let is_shown = |reason: &&Reason| !self.focus.is_summary() || reason.readiness == readiness;
        entry.details = queued.reasons.iter().filter(is_shown).map(|reason| self.reason(reason)).collect();
        entry.details.dedup_by(|a, b| a.text == b.text);
        Some(entry)
    }

    fn reason(&self, reason: &Reason) -> Entry {
        let statement = || self.row(reason.place);
        let text = match reason.readiness {
            _ if !reason.needs_statement => reason.message.clone(),
            Readiness::Held => statement(),
            _ if self.focus.is_summary() => reason.message.clone(),
            _ => format!("still open: {}", statement()),
        };
        self.at(reason.place, Entry::new("", Tone::Plain, text))
    }

    fn conflicts(&self) -> Section {
        let state = &self.status.state;
        let shows_sides = self.focus.lists_all(self.status.open().count());
        let entry = |conflict: &Conflict| {
            let mut entry = Entry::new(conflict.kind.name(), Tone::Prohibition, &conflict.message);
            if shows_sides {
                entry.details =
                    conflict.places.iter().map(|&side| self.statement(side, "", Tone::Plain)).collect();
            }
            match conflict.places.last() {
                Some(&last) => self.at(last, entry),
                None => entry,
            }
        };
        let taken = state.conflicts.iter().filter(|conflict| self.focus.takes_conflict(conflict, state));
        let mut entries: Vec<Entry> = taken.map(entry).collect();
        entries.sort_by_key(|entry| !entry.is_new);
        section(SectionKind::Conflicts, entries, None)
    }

    fn agents(&self) -> Section {
        let items = self.items(false);
        let mut owed = BTreeMap::<String, Vec<&Item>>::new();
        let lists_all = self.focus.lists_all(items.len());
        items.into_iter().for_each(|item| owed.entry(item.debtor().to_lowercase()).or_default().push(item));
        let is_shown = |agent: &&Agent| {
            self.focus.takes(&agent.party) && (!agent.is_finished || self.focus.agent.is_some())
        };
        let mut entries = Vec::new();
        for agent in self.status.state.agents.iter().filter(is_shown) {
            let items = owed.remove(&agent.party.or("").to_lowercase()).unwrap_or_default();
            entries.push(self.introduced(agent, self.debtor(agent.party.or(""), &items, lists_all)));
        }
        entries.extend(owed.values().map(|items| self.debtor(items[0].debtor(), items, lists_all)));
        let remark = (!lists_all).then(|| "`--for NAME` lists all that an agent owes.".to_owned());
        section(SectionKind::Agents, entries, remark)
    }

    /// A summary lists only what is new, or has fallen due.
    fn debtor(&self, name: &str, items: &[&Item], lists_all: bool) -> Entry {
        let urgencies: Vec<Tone> = items.iter().filter_map(|item| Some(self.urgency(item)?.1)).collect();
        let tone = [Tone::Prohibition, Tone::Caution].into_iter().find(|tone| urgencies.contains(tone));
        let is_listed = |item: &&&Item| lists_all || self.urgency(item).is_some() || self.is_new(item.place);
        let tag = if items.is_empty() { "owes nothing".to_owned() } else { format!("owes {}", items.len()) };
        Entry {
            name: name.to_owned(),
            details: items.iter().filter(is_listed).map(|item| self.item(item)).collect(),
            ..Entry::new(tag, tone.unwrap_or(Tone::Plain), "")
        }
    }

    /// `entry` with the agent's task, its open pull requests and when it was last heard.
    fn introduced(&self, agent: &Agent, mut entry: Entry) -> Entry {
        let status = self.status;
        let is_open = |number: &&u64| status.state.pull_request(**number).is_some_and(|pull| !pull.is_over());
        let mut facts: Vec<String> =
            agent.pull_requests.iter().filter(is_open).map(|number| format!("#{number}")).collect();
        // In a summary, a pull request's row has the task.
        if let Some(task) = agent.task.filter(|_| facts.is_empty() || !self.focus.is_summary()) {
            entry.text = cut(&status.at(task).text, ROW_LENGTH).into_owned();
            entry = Entry { is_new: false, ..self.at(task, entry) };
        }
        facts.extend(match agent.last_heard {
            Some(message) => status.records[message].at.map(|at| format!("last heard {}", status.time(at))),
            None => Some("never heard from".to_owned()),
        });
        Entry { note: facts.join(", "), ..entry }
    }

    fn cautions(&self) -> Section {
        let all = self.status.state.cautions.iter();
        let mut cautions: Vec<&Caution> = all.filter(|caution| self.focus.takes(&caution.concerns)).collect();
        let mut remark = None;
        if !self.focus.lists_all(cautions.len()) {
            let bans = cautions.iter().filter(|caution| caution.is_ban).count();
            let (bans, warnings) = (counted(bans, "ban"), counted(cautions.len() - bans, "warning"));
            remark =
                Some(format!("{bans} and {warnings} stand. `--for NAME` and `--format html` list them."));
            cautions.retain(|caution| self.is_new(caution.place));
        }
        cautions.sort_by_key(|caution| !self.is_new(caution.place));
        let entry = |caution: &&Caution| {
            let (tag, tone) =
                if caution.is_ban { ("ban", Tone::Prohibition) } else { ("warning", Tone::Caution) };
            self.statement(caution.place, tag, tone)
        };
        section(SectionKind::Cautions, cautions.iter().map(entry).collect(), remark)
    }
}

pub(super) fn tone_of(readiness: Readiness) -> Tone {
    match readiness {
        Readiness::Ready => Tone::Success,
        Readiness::Conflict => Tone::Prohibition,
        Readiness::Held | Readiness::Stale => Tone::Caution,
        Readiness::Unfinished => Tone::Plain,
    }
}
