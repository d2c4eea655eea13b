//! The model calls in transcripts, and the tokens that each was billed for.

use super::end::Agent;
use jiff::Timestamp;
use rustc_hash::FxHashMap;
use serde::Deserialize;
use serde_json::Value;
use serde_json::value::RawValue;

/// What stands as the model of a line that Claude Code wrote itself.
const NO_MODEL: &str = "<synthetic>";

#[derive(Clone, Debug)]
pub struct Call {
    pub at: Option<Timestamp>,
    pub model: Option<String>,
    pub input: f64,
    pub output: f64,
    /// Into the cache that lasts five minutes, and the one that lasts an hour.
    pub short_writes: f64,
    pub long_writes: f64,
    pub reads: f64,
}

#[derive(Deserialize)]
struct Response {
    id: Option<String>,
    model: Option<String>,
    #[serde(default)]
    usage: Value,
}

/// Each call with the index of its transcript.
#[derive(Clone, Default)]
pub struct Calls {
    pub found: Vec<(usize, Call)>,
    by_id: FxHashMap<String, usize>,
}

impl Calls {
    /// Takes the message of an assistant's line in the last of `agents`' transcripts. A call has a line for each
    /// block of its response, and the last has its whole usage.
    pub fn add(&mut self, message: &RawValue, at: Option<Timestamp>, own: usize, agents: &[Agent]) {
        let Ok(Response { id, model, usage }) = serde_json::from_str(message.get()) else { return };
        if model.as_deref() == Some(NO_MODEL) {
            return;
        }
        // The call's own iterations are in its totals, but an advisor's are not.
        let iterations = usage["iterations"].as_array().into_iter().flatten();
        let billed = iterations.filter(|entry| entry["type"] == "advisor_message").chain([&usage]);
        let total = |name: &str| billed.clone().map(|usage| tokens(&usage[name])).sum();
        let call = Call {
            at,
            model,
            input: total("input_tokens"),
            output: total("output_tokens"),
            short_writes: billed.clone().map(short_writes).sum(),
            long_writes: billed.clone().map(long_writes).sum(),
            reads: total("cache_read_input_tokens"),
        };
        let next = self.found.len();
        let index = id.map_or(next, |id| *self.by_id.entry(id).or_insert(next));
        match self.found.get_mut(index) {
            None => self.found.push((own, call)),
            Some((agent, known)) if *agent == own || agents[own].began_before(&agents[*agent]) => {
                (*agent, *known) = (own, call);
            }
            Some(_) => {}
        }
    }
}

fn tokens(count: &Value) -> f64 {
    count.as_u64().unwrap_or(0) as f64
}

fn long_writes(usage: &Value) -> f64 {
    tokens(&usage["cache_creation"]["ephemeral_1h_input_tokens"])
}

/// Writes that are not broken down count as short.
fn short_writes(usage: &Value) -> f64 {
    let stated = tokens(&usage["cache_creation"]["ephemeral_5m_input_tokens"]);
    stated.max(tokens(&usage["cache_creation_input_tokens"]) - long_writes(usage))
}
