//! Gathers the ends of messages from transcript lines. It keeps nothing of a line that holds no message.

use super::arm::Arm;
use super::calls::Calls;
use super::delivery::undelivered;
use super::end::{Agent, End, Form, Incoming, Peer};
use super::join::Joined;
use super::line::{Line, Outcome};
use super::omissions::{MAX_NAMED, Omissions, note};
use super::record::Log;
use crate::text::{counted, mended_json};
use jiff::Timestamp;
use rustc_hash::FxHashMap;
use std::collections::BTreeSet;
use std::ops::Range;

#[derive(Clone, Default)]
pub struct Collector {
    agents: Vec<Agent>,
    /// One for each agent.
    files: Vec<Progress>,
    /// The index of the agent whose file is being read.
    current: usize,
    sends: Vec<End>,
    receipts: Vec<End>,
    /// None unless they were asked for, since they outnumber the messages.
    calls: Option<Calls>,
    /// The sends whose result has not been seen, by the id of their tool call.
    awaited: FxHashMap<String, usize>,
    /// The sends and receipts of each line, by its `uuid`. A continued transcript repeats earlier lines.
    seen_lines: FxHashMap<String, [Range<usize>; 2]>,
    /// Each broken line's agent and number.
    broken_lines: Vec<(usize, usize)>,
}

/// How far a file has been read.
#[derive(Clone, Default)]
struct Progress {
    line: usize,
    last_time: Option<Timestamp>,
    arm: Option<Arm>,
    has_content: bool,
    is_recognised: bool,
}

impl Progress {
    fn is_of_unknown_format(&self) -> bool {
        self.has_content && !self.is_recognised
    }
}

impl Collector {
    /// One that keeps each model call too.
    pub fn with_calls() -> Self {
        Self { calls: Some(Calls::default()), ..Self::default() }
    }

    /// Returns the number by which the file can be resumed.
    pub fn start_file(&mut self, agent: Agent) -> usize {
        self.current = self.agents.len();
        self.agents.push(agent);
        self.files.push(Progress::default());
        self.current
    }

    /// The next lines go on with that file.
    pub fn resume_file(&mut self, number: usize) {
        self.current = number;
    }

    pub fn skip_broken_line(&mut self) {
        let Some(file) = self.files.get_mut(self.current) else { return };
        (file.line, file.has_content) = (file.line + 1, true);
        self.broken_lines.push((self.current, file.line));
    }

    pub fn add_line(&mut self, bytes: &[u8]) {
        let json = mended_json(bytes);
        match serde_json::from_str(&json) {
            Ok(line) => self.add(line),
            Err(_) if json.trim_ascii().is_empty() => {
                if let Some(file) = self.files.get_mut(self.current) {
                    file.line += 1;
                }
            }
            Err(_) => self.skip_broken_line(),
        }
    }

    fn add(&mut self, mut line: Line<'_>) {
        let Some((own, file)) = self.agents.get_mut(self.current).zip(self.files.get_mut(self.current))
        else {
            return;
        };
        (file.line, file.has_content) = (file.line + 1, true);
        file.is_recognised |= line.is_known();
        file.last_time = line.timestamp.as_deref().and_then(|time| time.parse().ok()).or(file.last_time);
        file.arm = line.arm().or(file.arm);
        own.session = line.session_id.take().or(own.session.take());
        own.retitle(line.custom_title.take(), line.ai_title.take());
        own.began = own.began.or(file.last_time);
        own.first_message = own.first_message.take().or_else(|| line.told());
        if let Some((calls, response)) = self.calls.as_mut().zip(line.response()) {
            calls.add(response, file.last_time, self.current, &self.agents);
        }

        let (sent, mut received) = (line.sent(), line.received());
        if !self.awaited.is_empty() {
            let outcomes = line.outcomes(|id| self.awaited.contains_key(id));
            received.extend(outcomes.into_iter().filter_map(|outcome| self.complete(outcome)));
        }
        if (sent.is_empty() && received.is_empty())
            || line.uuid.as_ref().is_some_and(|uuid| self.is_repeat(uuid))
        {
            return;
        }
        let starts = [self.sends.len(), self.receipts.len()];
        for Incoming { form, from, text, message_id, is_last_answer } in received {
            self.receipts.push(End { message_id, is_last_answer, ..self.end(form, from, text) });
        }
        for (call_id, found) in sent {
            self.awaited.extend(call_id.map(|id| (id, self.sends.len())));
            self.sends.push(self.end(found.form, found.to, found.text));
        }
        let ranges = [starts[0]..self.sends.len(), starts[1]..self.receipts.len()];
        self.seen_lines.extend(line.uuid.map(|uuid| (uuid, ranges)));
    }

    fn end(&self, form: Form, peer: Peer, text: String) -> End {
        let agent = self.current;
        let Progress { line, last_time: at, arm, .. } = self.files[agent];
        let peer = peer.meant_by(&self.agents[agent]);
        End {
            agent,
            line,
            at,
            form,
            peer,
            text,
            message_id: None,
            has_failed: false,
            is_last_answer: false,
            arm,
        }
    }

    /// Notes how a send ended, and returns the subagent's report if the result holds one.
    fn complete(&mut self, outcome: Outcome) -> Option<Incoming> {
        let send = &mut self.sends[self.awaited.remove(&outcome.call_id)?];
        (send.has_failed, send.message_id) = (outcome.has_failed, outcome.message_id);
        send.peer.id = outcome.agent_id.or(send.peer.id.take());
        let text = outcome.report.filter(|_| send.form == Form::Prompt && !send.has_failed)?;
        Some(Incoming::new(Form::ToolResult, send.peer.clone(), text))
    }

    fn is_repeat(&mut self, uuid: &str) -> bool {
        let Some([sends, receipts]) = self.seen_lines.get(uuid).cloned() else { return false };
        let own = self.current;
        for end in self.sends[sends].iter_mut().chain(&mut self.receipts[receipts]) {
            if self.agents[own].began_before(&self.agents[end.agent]) {
                (end.agent, end.line) = (own, self.files[own].line);
            }
        }
        true
    }

    fn unknown_formats_note(&self) -> Vec<String> {
        let unknown = self.agents.iter().zip(&self.files).filter(|(_, file)| file.is_of_unknown_format());
        let note = |(agent, _): (&Agent, _)| {
            format!(
                "{} is in no known format, and was not read. Only Claude Code's transcripts are.",
                agent.path.display()
            )
        };
        unknown.map(note).collect()
    }

    fn broken_lines_note(&self) -> Vec<String> {
        let place = |&(agent, line): &(usize, usize)| format!("{}:{line}", self.agents[agent].path.display());
        let count = self.broken_lines.len();
        let named = self.broken_lines.iter().skip(count.saturating_sub(MAX_NAMED)).map(place).collect();
        note(format!("Skipped {}", counted(count, "broken or cut-off line")), count, named)
    }

    pub fn finish(mut self) -> Log {
        // The order must not depend on which file was read on last.
        let order = |end: &End| (end.at, end.agent, end.line);
        self.sends.sort_by_key(order);
        self.receipts.sort_by_key(order);
        self.broken_lines.retain(|&(agent, _)| !self.files[agent].is_of_unknown_format());
        self.broken_lines.sort_unstable();
        let unknown = self.unknown_formats_note();
        let failed: Vec<End> = self.sends.extract_if(.., |send| send.has_failed).collect();
        let notices: Vec<End> =
            self.receipts.extract_if(.., |end| matches!(end.form, Form::Notice(_))).collect();
        let broken = self.broken_lines_note();
        let joined = Joined::new(&self.agents, self.sends, self.receipts);
        let lost = undelivered(&joined.sends, &joined.is_received, &notices, &joined.names);

        // Whoever asks for the calls prints figures, and no message's text.
        let omissions =
            Omissions { agents: &self.agents, names: &joined.names, quotes_headlines: self.calls.is_none() };
        let sends_at =
            |indices: &BTreeSet<usize>| indices.iter().map(|&index| &joined.sends[index]).collect::<Vec<_>>();
        let warnings = [
            unknown,
            omissions.failed(&failed.iter().collect::<Vec<_>>()),
            omissions.undelivered(&sends_at(&lost.certain)),
            omissions.doubtful(&sends_at(&lost.doubtful)),
            omissions.unexplained(&lost.unexplained),
            broken,
        ];
        let (records, names) = joined.into_records(&self.agents, &lost.certain);
        let mut log =
            Log { records, other_names: names.others(), warnings: warnings.concat(), ..Log::default() };
        for (agent, call) in self.calls.unwrap_or_default().found {
            log.calls.entry(names.of(agent)).or_default().push(call);
        }
        log
    }
}
