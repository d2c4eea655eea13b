//! Gathers the ends of messages from transcript lines. It keeps nothing of a line that holds no message.

use super::calls::Calls;
use super::end::{Agent, End, Form, Peer};
use super::join::join;
use super::line::{Line, Outcome};
use super::record::Log;
use super::wrappers::Incoming;
use crate::text::{counted, mended_json};
use jiff::Timestamp;
use rustc_hash::FxHashMap;
use std::ops::Range;

#[derive(Default)]
pub struct Collector {
    agents: Vec<Agent>,
    sends: Vec<End>,
    receipts: Vec<End>,
    /// None unless they were asked for, since they outnumber the messages.
    calls: Option<Calls>,
    /// The sends whose result has not been seen, by the id of their tool call.
    awaited: FxHashMap<String, usize>,
    /// The sends and receipts of each line, by its `uuid`. A continued transcript repeats earlier lines.
    seen_lines: FxHashMap<String, [Range<usize>; 2]>,
    /// Of the file that is being read.
    line: usize,
    last_time: Option<Timestamp>,
    has_content: bool,
    is_recognised: bool,
    broken_here: usize,
    broken_lines: usize,
    warnings: Vec<String>,
}

impl Collector {
    /// One that keeps each model call too.
    pub fn with_calls() -> Self {
        Self { calls: Some(Calls::default()), ..Self::default() }
    }

    pub fn start_file(&mut self, agent: Agent) {
        self.end_file();
        self.agents.push(agent);
    }

    fn end_file(&mut self) {
        match self.agents.last().filter(|_| self.has_content && !self.is_recognised) {
            Some(agent) => self.warnings.push(format!(
                "{} is in no known format, and was not read. Only Claude Code's transcripts are.",
                agent.path.display()
            )),
            None => self.broken_lines += self.broken_here,
        }
        (self.line, self.last_time, self.has_content, self.is_recognised, self.broken_here) =
            Default::default();
    }

    pub fn skip_broken_line(&mut self) {
        (self.line, self.broken_here, self.has_content) = (self.line + 1, self.broken_here + 1, true);
    }

    pub fn add_line(&mut self, bytes: &[u8]) {
        let json = mended_json(bytes);
        match serde_json::from_str(&json) {
            Ok(line) => self.add(line),
            Err(_) if json.trim_ascii().is_empty() => self.line += 1,
            Err(_) => self.skip_broken_line(),
        }
    }

    fn add(&mut self, mut line: Line<'_>) {
        (self.line, self.has_content) = (self.line + 1, true);
        self.is_recognised |= line.is_known();
        self.last_time = line.timestamp.as_deref().and_then(|time| time.parse().ok()).or(self.last_time);
        let Some(own) = self.agents.last_mut() else { return };
        let given = |title: Option<String>| title.filter(|title| !title.trim().is_empty());
        own.session = line.session_id.take().or(own.session.take());
        own.title = given(line.custom_title.take()).or(own.title.take());
        own.generated_title = given(line.ai_title.take()).or(own.generated_title.take());
        own.began = own.began.or(self.last_time);
        own.first_message = own.first_message.take().or_else(|| line.told());
        if let Some((calls, response)) = self.calls.as_mut().zip(line.response()) {
            calls.add(response, self.last_time, &self.agents);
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
        for found in received {
            self.receipts
                .push(End { message_id: found.message_id, ..self.end(found.form, found.from, found.text) });
        }
        for (call_id, found) in sent {
            self.awaited.extend(call_id.map(|id| (id, self.sends.len())));
            self.sends.push(self.end(found.form, found.to, found.text));
        }
        let ranges = [starts[0]..self.sends.len(), starts[1]..self.receipts.len()];
        self.seen_lines.extend(line.uuid.map(|uuid| (uuid, ranges)));
    }

    fn end(&self, form: Form, peer: Peer, text: String) -> End {
        let (agent, line, at) = (self.agents.len() - 1, self.line, self.last_time);
        End { agent, line, at, form, peer, text, message_id: None, has_failed: false }
    }

    /// Notes how a send ended, and returns the subagent's report if the result holds one.
    fn complete(&mut self, outcome: Outcome) -> Option<Incoming> {
        let send = &mut self.sends[self.awaited.remove(&outcome.call_id)?];
        (send.has_failed, send.message_id) = (outcome.has_failed, outcome.message_id);
        send.peer.id = outcome.agent_id.or(send.peer.id.take());
        let text = outcome.report.filter(|_| send.form == Form::Prompt && !send.has_failed)?;
        Some(Incoming { form: Form::ToolResult, from: send.peer.clone(), text, message_id: None })
    }

    fn is_repeat(&mut self, uuid: &str) -> bool {
        let Some([sends, receipts]) = self.seen_lines.get(uuid).cloned() else { return false };
        let own = self.agents.len() - 1;
        for end in self.sends[sends].iter_mut().chain(&mut self.receipts[receipts]) {
            if self.agents[own].began_before(&self.agents[end.agent]) {
                (end.agent, end.line) = (own, self.line);
            }
        }
        true
    }

    pub fn finish(mut self) -> Log {
        self.end_file();
        let all = self.sends.len();
        self.sends.retain(|send| !send.has_failed);
        let counts = [
            (all - self.sends.len(), "failed send", "Left out"),
            (self.broken_lines, "broken or cut-off line", "Skipped"),
        ];
        let losses = counts.iter().filter(|(count, ..)| *count > 0);
        self.warnings.extend(losses.map(|(count, what, done)| format!("{done} {}.", counted(*count, what))));
        let (records, names) = join(&self.agents, self.sends, self.receipts);
        let mut log = Log { records, warnings: self.warnings, ..Log::default() };
        for (agent, call) in self.calls.unwrap_or_default().found {
            log.calls.entry(names.of(agent)).or_default().push(call);
        }
        log
    }
}
