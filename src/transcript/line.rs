//! One line of a Claude Code transcript. Nearly all of a line is skipped without being copied.

use memchr::memmem;
use serde::Deserialize;
use serde_json::Value;
use serde_json::value::RawValue;
use std::borrow::Cow;

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Line<'a> {
    #[serde(rename = "type", borrow)]
    pub kind: Option<Cow<'a, str>>,
    pub timestamp: Option<String>,
    pub uuid: Option<String>,
    pub session_id: Option<String>,
    pub custom_title: Option<String>,
    #[serde(borrow)]
    message: Option<&'a RawValue>,
    #[serde(borrow)]
    origin: Option<&'a RawValue>,
    #[serde(borrow)]
    tool_use_result: Option<&'a RawValue>,
}

#[derive(Deserialize)]
struct Content<'a> {
    #[serde(borrow)]
    content: Vec<Block<'a>>,
}

#[derive(Deserialize)]
struct Block<'a> {
    #[serde(rename = "type")]
    kind: Option<String>,
    id: Option<String>,
    name: Option<String>,
    #[serde(borrow)]
    input: Option<&'a RawValue>,
    tool_use_id: Option<String>,
    is_error: Option<bool>,
}

/// A message in a tool call.
pub struct Outgoing {
    pub to: String,
    /// Whether `to` is only a kind of subagent, and not its name.
    pub is_unnamed: bool,
    pub text: String,
}

pub struct Incoming {
    pub from: Option<String>,
    pub text: String,
    pub message_id: Option<String>,
}

/// How a tool call ended.
pub struct Outcome {
    pub call_id: String,
    pub has_failed: bool,
    /// The subagent that a delegation started.
    pub agent_id: Option<String>,
    pub message_id: Option<String>,
}

fn is_messenger(tool: &str) -> bool {
    matches!(tool, "SendMessage" | "Agent" | "Task") || tool.ends_with("spawn_task")
}

fn first_text(object: &Value, fields: &[&str]) -> Option<String> {
    fields
        .iter()
        .find_map(|field| object[field].as_str().filter(|text| !text.trim().is_empty()))
        .map(str::to_owned)
}

/// The message that a call of `tool` sends, if it sends one.
pub fn outgoing(tool: &str, input: &Value) -> Option<Outgoing> {
    let (text, to) = match tool {
        "SendMessage" => (
            first_text(input, &["message", "content"])?,
            first_text(input, &["to", "recipient"]).unwrap_or("unknown".to_owned()),
        ),
        _ if is_messenger(tool) => (
            first_text(input, &["prompt"])?,
            first_text(input, &["name", "title", "subagent_type"]).unwrap_or("subagent".to_owned()),
        ),
        _ => return None,
    };
    Some(Outgoing { to, text, is_unnamed: tool != "SendMessage" && first_text(input, &["name"]).is_none() })
}

fn parsed(raw: Option<&RawValue>) -> Value {
    let parse = |text: &str| {
        serde_json::from_str(text)
            .or_else(|_| serde_json::from_str(&crate::text::mended_json(text.as_bytes())))
    };
    raw.and_then(|raw| parse(raw.get()).ok()).unwrap_or_default()
}

impl Line<'_> {
    fn blocks(&self) -> Vec<Block<'_>> {
        self.message
            .and_then(|raw| serde_json::from_str::<Content<'_>>(raw.get()).ok())
            .map_or(Vec::new(), |found| found.content)
    }

    /// Each with the id of its tool call.
    pub fn sent(&self) -> Vec<(Option<String>, Outgoing)> {
        let may_send = |raw: &RawValue| {
            ["SendMessage\"", "spawn_task\"", "\"Agent\"", "\"Task\""]
                .iter()
                .any(|name| memmem::find(raw.get().as_bytes(), name.as_bytes()).is_some())
        };
        if self.kind.as_deref() != Some("assistant") || !self.message.is_some_and(may_send) {
            return Vec::new();
        }
        let calls = self.blocks().into_iter().filter(|block| block.kind.as_deref() == Some("tool_use"));
        calls
            .filter_map(|call| {
                Some((
                    call.id,
                    outgoing(call.name.as_deref().filter(|name| is_messenger(name))?, &parsed(call.input))?,
                ))
            })
            .collect()
    }

    pub fn received(&self) -> Option<Incoming> {
        let origin = parsed(self.origin.filter(|_| self.kind.as_deref() == Some("user")));
        let text = first_text(&origin, &["body"]).filter(|_| origin["kind"] == "peer")?;
        Some(Incoming {
            from: first_text(&origin, &["name", "from"]),
            text,
            message_id: first_text(&origin, &["msg_id"]),
        })
    }

    /// The results of those calls that are `awaited`.
    pub fn outcomes(&self, awaited: impl Fn(&str) -> bool) -> Vec<Outcome> {
        let results = self
            .blocks()
            .into_iter()
            .filter_map(|block| Some((block.tool_use_id.filter(|id| awaited(id))?, block.is_error)));
        let outcome = |(call_id, is_error)| {
            let result = parsed(self.tool_use_result);
            Outcome {
                call_id,
                agent_id: first_text(&result, &["agentId"]),
                has_failed: is_error == Some(true) || result["success"] == false,
                message_id: first_text(&result, &["msg_id"]),
            }
        };
        results.map(outcome).collect()
    }
}
