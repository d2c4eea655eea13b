//! Where things stand in a log, as a page or as JSON.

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
mod record;

pub use focus::Focus;
pub use history::History;
pub use memory::Memory;

use crate::dictionary::{Budget, Dictionary};
use crate::english::{Names, Writer};
use crate::limits::{MESSAGE_BYTES, excess};
use crate::model::{Model, Verdicts};
use crate::page::Page;
use crate::state::{Item, Party, Place, Queued, State};
use crate::text::{LineCounter, Span, cut};
use crate::transcript::{Log, Record};
use history::Timeline;
use jiff::Timestamp;
use private::PrivatePaths;
use rustc_hash::FxHashMap;
use std::borrow::Cow;
use std::cell::OnceCell;
use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;
use std::rc::Rc;

/// Characters of a statement that is evidence or a claim. Many entries can point at one.
const MAX_QUOTED: usize = 1000;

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
    /// For each message, the English of its other statements, and that of its items. Most pages need few of them.
    sentences: Vec<[OnceCell<FxHashMap<Place, Sentence>>; 2]>,
    budget: Rc<Budget>,
    private_paths: PrivatePaths,
    /// How a file's path is shown.
    shown: &'r dyn Fn(&Path) -> String,
}

/// What stands at a place.
pub struct Statement {
    pub text: String,
    /// In its file.
    line: usize,
    /// Its envelope is line 1.
    line_in_message: usize,
    is_item: bool,
}

struct Sentence {
    text: String,
    /// The private definitions that it draws on.
    private_names: BTreeSet<String>,
}

impl<'r> Status<'r> {
    pub fn new(
        log: &'r Log,
        dictionary: &'r Dictionary,
        history: Option<&mut dyn History>,
        memory: Option<&mut Memory>,
        shown: &'r dyn Fn(&Path) -> String,
    ) -> Self {
        let mut timeline = Timeline::new(&log.records, &log.other_names);
        let state = match history {
            Some(history) => timeline.checked_state(dictionary, history, memory),
            None => timeline.state(dictionary, memory.map(|memory| &mut memory.as_reported)),
        };
        Self {
            statements: read_statements(&state, &timeline),
            private_paths: PrivatePaths::find(&state, &timeline.records, dictionary),
            is_checked: timeline.is_checked(),
            latest: log.records.iter().filter_map(|record| record.at).max(),
            queue: state.merge_queue(),
            sentences: state.messages.iter().map(|_| Default::default()).collect(),
            budget: Rc::default(),
            records: timeline.records,
            verdicts: timeline.verdicts,
            state,
            dictionary,
            shown,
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
        self.sentences.iter_mut().flatten().for_each(|sentences| _ = sentences.take());
        Self { dictionary: public, ..self }
    }

    pub fn at(&self, place: Place) -> &Statement {
        &self.statements[&place]
    }

    pub fn plain(&self, item: &Item) -> &str {
        self.english(item.place)
    }

    fn english(&self, place: Place) -> &str {
        self.sentence(place).map_or("", |sentence| &sentence.text)
    }

    /// The private definitions that the English at a place draws on.
    pub fn private_names(&self, place: Place) -> impl Iterator<Item = &String> + use<'_> {
        self.sentence(place).into_iter().flat_map(|sentence| &sentence.private_names)
    }

    fn sentence(&self, place: Place) -> Option<&Sentence> {
        let is_item = self.at(place).is_item;
        let sentences = &self.sentences[place.message][usize::from(is_item)];
        sentences.get_or_init(|| self.write_sentences(place.message, is_item)).get(&place)
    }

    fn write_sentences(&self, message: usize, of_items: bool) -> FxHashMap<Place, Sentence> {
        let record = &self.records[message];
        let text = record.in_thread();
        let model = Model::new(&text, Default::default(), self.dictionary).sharing(&self.budget);
        let writer = Writer::new(&model)
            .with_names(Names { sender: record.from.as_deref(), recipient: record.to.as_deref() });
        let start_of = |message| Place { message, span: Span::default() };
        let statements = self.statements.range(start_of(message)..start_of(message + 1));
        let sentence = |(&place, _): (&Place, &Statement)| {
            let text = in_english(&model, &writer, place.span);
            (place, Sentence { text, private_names: model.budget.take_private() })
        };
        statements.filter(|(_, statement)| statement.is_item == of_items).map(sentence).collect()
    }

    /// Names the private definitions that its English has drawn on so far, or has withheld.
    pub fn private_notice(&self) -> Option<String> {
        let written = self.sentences.iter().flatten().filter_map(OnceCell::get).flat_map(FxHashMap::values);
        let mut names: BTreeSet<String> =
            written.flat_map(|sentence| sentence.private_names.clone()).collect();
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
            let place = format!("{}:{}", (self.shown)(&record.source.path), record.source.line_at(0));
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

/// A statement with the details that follow it. Prose is its own English.
fn in_english(model: &Model<'_>, writer: &Writer<'_>, span: Span) -> String {
    match model.acts_in(span).split_first() {
        Some((act, details)) => {
            let details = details.iter().map(|detail| writer.statement(detail.text));
            [writer.sentence(act)].into_iter().chain(details).collect::<Vec<_>>().join(" ")
        }
        None => writer.prose(span),
    }
}

/// Reads each message that the state points into once more, so that the fold need keep no text.
fn read_statements(state: &State, timeline: &Timeline<'_>) -> BTreeMap<Place, Statement> {
    let others =
        (state.items.iter().filter_map(|item| item.settled.map(|settled| settled.by).or(item.candidate)))
            .chain(state.pull_requests.iter().map(|pull| pull.place))
            .chain(state.waits.iter().map(|wait| wait.place))
            .chain(state.agents.iter().filter_map(|agent| agent.task))
            .chain(state.cautions.iter().map(|caution| caution.place))
            .chain(state.files.iter().flat_map(|file| &file.claims).map(|claim| claim.place))
            .chain(state.conflicts.iter().flat_map(|conflict| conflict.places.iter().copied()));
    let mut places: Vec<(Place, bool)> =
        others.map(|place| (place, false)).chain(state.items.iter().map(|item| (item.place, true))).collect();
    places.sort_unstable();
    places.dedup();
    let mut statements = BTreeMap::new();
    for own in places.chunk_by(|a, b| a.0.message == b.0.message) {
        let (record, text) = (&timeline.records[own[0].0.message], &timeline.texts[own[0].0.message]);
        let mut counter = LineCounter::new(text);
        for &(place, is_item) in own {
            let line_in_message = counter.line_of(place.span.start);
            let statement = Statement {
                text: cut(place.span.of(text), if is_item { usize::MAX } else { MAX_QUOTED }).into_owned(),
                line: record.source.line_at(line_in_message.saturating_sub(2)),
                line_in_message,
                is_item,
            };
            statements.insert(place, statement);
        }
    }
    statements
}
