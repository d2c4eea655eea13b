//! Where things stand in a log, as a page or as JSON.

mod appendix;
mod command;
mod dates;
mod desk;
mod entry;
mod focus;
mod history;
mod html;
mod json;
mod layout;
mod memory;
mod private;
mod sentences;
mod statements;

pub use focus::Focus;
pub use history::History;
pub use memory::Memory;

use crate::dictionary::{Budget, Dictionary};
use crate::limits::{MESSAGE_BYTES, excess};
use crate::model::Verdicts;
use crate::page::Page;
use crate::state::{Item, Party, Place, Queued, State};
use crate::transcript::{Log, Record};
use history::Timeline;
use jiff::Timestamp;
use private::PrivatePaths;
use sentences::Sentences;
use statements::{Statement, read_statements};
use std::borrow::Cow;
use std::cell::RefCell;
use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;
use std::rc::Rc;
use std::sync::Arc;

const UNMATCHED: &str = "too-large: too many items are open, or name the same things, for each message to be compared \
    with all of them. Some that are listed may be settled, and a conflict may be missed.";

pub struct Status<'r> {
    pub state: State,
    pub records: Cow<'r, [Record]>,
    /// Whether git knew any commit or merge of the log.
    is_checked: bool,
    /// The time of the last message, against which ages and deadlines are measured.
    latest: Option<Timestamp>,
    statements: BTreeMap<Place, Statement>,
    verdicts: Verdicts,
    dictionary: &'r Dictionary,
    queue: Vec<Queued>,
    /// One for each message.
    sentences: Vec<Arc<Sentences>>,
    /// The private definitions that the English has drawn on so far.
    private_names: RefCell<BTreeSet<String>>,
    budget: Rc<Budget>,
    private_paths: PrivatePaths,
    /// How a file's path is shown.
    path_label: &'r dyn Fn(&Path) -> String,
}

impl<'r> Status<'r> {
    pub fn new(
        log: &'r Log,
        dictionary: &'r Dictionary,
        history: Option<&mut dyn History>,
        mut memory: Option<&mut Memory>,
        path_label: &'r dyn Fn(&Path) -> String,
    ) -> Self {
        let mut timeline = Timeline::new(&log.records, &log.other_names);
        let state = match history {
            Some(history) => timeline.checked_state(dictionary, history, memory.as_deref_mut()),
            None => timeline.state(dictionary, memory.as_mut().map(|memory| &mut memory.as_reported)),
        };
        let sentences = match memory {
            Some(memory) => {
                memory.sentences.update(&timeline.messages(), |_, _| Arc::default());
                memory.sentences.values().to_vec()
            }
            None => state.messages.iter().map(|_| Arc::default()).collect(),
        };
        Self {
            statements: read_statements(&state, &timeline),
            private_paths: PrivatePaths::find(&state, &timeline.records, dictionary),
            is_checked: timeline.is_checked(),
            latest: log.records.iter().filter_map(|record| record.at).max(),
            queue: state.merge_queue(),
            sentences,
            private_names: RefCell::default(),
            budget: Rc::default(),
            records: timeline.records,
            verdicts: timeline.verdicts,
            state,
            dictionary,
            path_label,
        }
    }

    /// The agent that a name stands for. None if the log has no such agent.
    pub fn agent_named(&self, name: &str) -> Option<Party> {
        let party = self.state.messages.first()?.agent_named(name);
        self.state.agents.iter().any(|agent| agent.party.is(&party)).then_some(party)
    }

    /// Those that agents sent.
    pub fn message_count(&self) -> usize {
        self.state.messages.iter().filter(|sent| !sent.is_from_git).count()
    }

    /// The same facts for passing on. From here on, all is worded with `public`, which has no private meanings.
    pub fn withholding(mut self, public: &'r Dictionary) -> Self {
        self.private_paths.withhold(&mut self.state);
        self.sentences.fill_with(Arc::default);
        Self { dictionary: public, ..self }
    }

    pub fn at(&self, place: Place) -> &Statement {
        &self.statements[&place]
    }

    /// Names the private definitions that its English has drawn on so far, or has withheld.
    pub fn private_notice(&self) -> Option<String> {
        let mut names = self.private_names.borrow().clone();
        names.extend(self.private_paths.names.iter().cloned());
        self.dictionary.private_notice(&names)
    }

    fn add_private_notice(&self, page: &mut Page) {
        if let Some(notice) = self.private_notice() {
            page.paragraph(notice);
        }
    }

    pub fn open(&self) -> impl Iterator<Item = &Item> + Clone {
        self.state.items.iter().filter(|item| item.settled.is_none())
    }

    /// What a limit kept from being weighed.
    pub fn notices(&self) -> Vec<String> {
        let unread = self.records.iter().filter(|record| record.text.len() > MESSAGE_BYTES).map(|record| {
            let place = format!("{}:{}", (self.path_label)(&record.source.path), record.source.line_at(0));
            format!(
                "too-large: the message at {place} is not read for what it owes, since {}.",
                excess(MESSAGE_BYTES)
            )
        });
        unread.chain(self.state.is_cut.then(|| UNMATCHED.to_owned())).collect()
    }
}

/// Those of `all`, which are in the order of their messages, that stand in one message.
fn in_message<T>(all: &[T], message: usize, place: impl Fn(&T) -> Place) -> &[T] {
    let start = all.partition_point(|one| place(one).message < message);
    &all[start..all.partition_point(|one| place(one).message <= message)]
}
