//! What git adds to a log: the verdicts on its claims, and the merges that nobody reported.

use super::memory::Memory;
use crate::dictionary::Dictionary;
use crate::message::Margin;
use crate::model::{Claim, HeadState, Landing, Verdicts, claims_of};
use crate::state::{Conversation, KeptState, State};
use crate::transcript::{Record, Source};
use crate::vocabulary::short_sha;
use std::borrow::Cow;
use std::path::Path;

/// The sender and the file of a merge that only git knows of.
const GIT: &str = "git";

/// A repository, as far as a status asks it anything.
pub trait History {
    /// `claims` has those of each message.
    fn verdicts(&mut self, claims: &[Vec<Claim>]) -> Verdicts;
    fn landings(&mut self, numbers: &[u64]) -> Vec<Landing>;
    fn heads(&mut self, heads: &[&str]) -> Vec<Option<HeadState>>;
}

/// A log's records, among which each unreported merge stands as a message from git.
pub struct Timeline<'r> {
    pub records: Cow<'r, [Record]>,
    /// Each record under its envelope.
    pub texts: Vec<String>,
    other_names: &'r [(String, String)],
    pub verdicts: Verdicts,
    from_git: Vec<usize>,
}

impl<'r> Timeline<'r> {
    pub fn new(records: &'r [Record], other_names: &'r [(String, String)]) -> Self {
        Self {
            records: records.into(),
            texts: records.iter().map(Record::in_thread).collect(),
            other_names,
            verdicts: Verdicts::default(),
            from_git: Vec::new(),
        }
    }

    pub fn state(&self, dictionary: &Dictionary, kept: Option<&mut KeptState>) -> State {
        let conversation = Conversation {
            messages: &self.messages(),
            dictionary,
            other_names: self.other_names,
            verdicts: &self.verdicts.messages,
            from_git: &self.from_git,
        };
        match kept {
            Some(kept) => kept.of(conversation),
            None => conversation.state(),
        }
    }

    /// Only the state shows which merges matter, so it is worked out again if there are any.
    pub fn checked_state(
        &mut self,
        dictionary: &Dictionary,
        history: &mut dyn History,
        mut memory: Option<&mut Memory>,
    ) -> State {
        self.verdicts = match &mut memory {
            Some(memory) => history.verdicts(memory.claims.claims_of(&self.messages(), dictionary)),
            None => history.verdicts(&claims_of(self.messages().into_iter(), dictionary)),
        };
        let mut state = self.state(dictionary, memory.as_mut().map(|memory| &mut memory.as_reported));
        let landings = history.landings(&state.unfinished_numbers());
        if !landings.is_empty() {
            self.insert(landings, &state);
            state = self.state(dictionary, memory.map(|memory| &mut memory.with_merges));
        }
        let mut live: Vec<_> =
            state.pull_requests.iter_mut().filter(|pull| !pull.is_over() && pull.head.is_some()).collect();
        let heads: Vec<&str> = live.iter().filter_map(|pull| pull.head.as_deref()).collect();
        let found = history.heads(&heads);
        live.iter_mut().zip(found).for_each(|(pull, found)| pull.in_git = found);
        state
    }

    /// Whether git knew anything of the log.
    pub fn is_checked(&self) -> bool {
        self.verdicts.knows_a_commit || !self.from_git.is_empty()
    }

    pub fn messages(&self) -> Vec<(&str, Margin)> {
        self.texts.iter().map(|text| (text.as_str(), Margin::default())).collect()
    }

    /// Each merge stands at its time, but after the last report of its pull request, which it does not make false.
    fn insert(&mut self, landings: Vec<Landing>, state: &State) {
        // A thread's messages need not be in order of time, and some may have none.
        let mut latest: Vec<_> = self.records.iter().map(|record| record.at).collect();
        for index in 1..latest.len() {
            latest[index] = latest[index].max(latest[index - 1]);
        }
        let position = |landing: &Landing| {
            let by_time = latest.partition_point(|&at| at <= Some(landing.time));
            let last_report = state.pull_request(landing.number).map(|pull| pull.place.message);
            by_time.max(last_report.map_or(0, |message| message + 1))
        };
        let mut merges: Vec<(usize, Landing)> =
            landings.into_iter().map(|landing| (position(&landing), landing)).collect();
        merges.sort_by_key(|(position, landing)| (*position, landing.time));
        let mut merges = merges.into_iter().peekable();
        let (mut records, mut verdicts) = (Vec::new(), Vec::new());
        for index in 0..=self.records.len() {
            while let Some((_, landing)) = merges.next_if(|(position, _)| *position == index) {
                self.from_git.push(records.len());
                records.push(record_of(&landing));
                verdicts.push(Vec::new());
            }
            if let Some(record) = self.records.get(index) {
                records.push(record.clone());
                verdicts.push(self.verdicts.of_message(index).to_vec());
            }
        }
        self.texts = records.iter().map(Record::in_thread).collect();
        (self.records, self.verdicts.messages) = (records.into(), verdicts);
    }
}

fn record_of(landing: &Landing) -> Record {
    let (commit, time) = (short_sha(&landing.commit), landing.time.strftime("%Y-%m-%d %H:%M:%SZ"));
    Record {
        from: Some(GIT.to_owned()),
        to: None,
        at: Some(landing.time),
        text: format!(
            "The base has a merge that nobody reported.\nMERGED #{} {commit} {time}",
            landing.number
        ),
        is_prose: false,
        arm: Default::default(),
        source: Source::whole(Path::new(GIT)),
    }
}
