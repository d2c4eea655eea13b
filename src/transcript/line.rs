//! One line of a Claude Code transcript. Nearly all of a line is skipped without being copied.

use memchr::memmem;
use rustc_hash::FxHashSet;
use serde::de::{SeqAccess, Visitor};
use serde::{Deserialize, Deserializer};
use serde_json::value::RawValue;
use std::borrow::Cow;
use std::cell::LazyCell;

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
    content: &'a RawValue,
}

/// What is read of a tool's input, a tool's result or a message's origin. A field may have any type.
#[derive(Default, Deserialize)]
#[serde(default, bound(deserialize = "'de: 'a"))]
struct Fields<'a> {
    message: Field<'a>,
    content: Field<'a>,
    prompt: Field<'a>,
    body: Field<'a>,
    to: Field<'a>,
    recipient: Field<'a>,
    from: Field<'a>,
    name: Field<'a>,
    title: Field<'a>,
    subagent_type: Field<'a>,
    kind: Field<'a>,
    msg_id: Field<'a>,
    #[serde(rename = "agentId")]
    agent_id: Field<'a>,
    success: Field<'a>,
}

type Field<'a> = Option<&'a RawValue>;

impl<'a> Fields<'a> {
    fn of(object: Field<'a>) -> Self {
        let object = object.filter(|raw| raw.get().starts_with('{'));
        object.and_then(|raw| serde_json::from_str(raw.get()).ok()).unwrap_or_default()
    }
}

/// Hands on each block of a list as it is read, since a list may have millions.
struct EachBlock<F>(F);

impl<'de, F: FnMut(Block<'de>)> Visitor<'de> for EachBlock<F> {
    type Value = ();

    fn expecting(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str("a list of blocks")
    }

    fn visit_seq<A: SeqAccess<'de>>(mut self, mut blocks: A) -> Result<(), A::Error> {
        while let Some(block) = blocks.next_element()? {
            self.0(block);
        }
        Ok(())
    }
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

fn first_text(fields: &[Field<'_>]) -> Option<String> {
    let mut texts = fields.iter().flatten().filter_map(|raw| serde_json::from_str::<String>(raw.get()).ok());
    texts.find(|text| !text.trim().is_empty())
}

/// The message that a call of `tool` sends, if it sends one.
pub fn outgoing(tool: &str, input: &RawValue) -> Option<Outgoing> {
    let input = is_messenger(tool).then(|| Fields::of(Some(input)))?;
    let (text, to) = match tool {
        "SendMessage" => (
            first_text(&[input.message, input.content])?,
            first_text(&[input.to, input.recipient]).unwrap_or("unknown".to_owned()),
        ),
        _ => (
            first_text(&[input.prompt])?,
            first_text(&[input.name, input.title, input.subagent_type]).unwrap_or("subagent".to_owned()),
        ),
    };
    Some(Outgoing { to, text, is_unnamed: tool != "SendMessage" && first_text(&[input.name]).is_none() })
}

impl<'a> Line<'a> {
    /// What `read` makes of each block of the message.
    fn blocks<T>(&self, mut read: impl FnMut(Block<'a>) -> Option<T>) -> Vec<T> {
        let mut found = Vec::new();
        if let Some(message) =
            self.message.and_then(|raw| serde_json::from_str::<Content<'a>>(raw.get()).ok())
        {
            _ = message.content.deserialize_seq(EachBlock(|block| found.extend(read(block))));
        }
        found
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
        self.blocks(|block| {
            let tool = block.name.filter(|_| block.kind.as_deref() == Some("tool_use"))?;
            Some((block.id, outgoing(&tool, block.input?)?))
        })
    }

    pub fn received(&self) -> Option<Incoming> {
        let origin = Fields::of(self.origin.filter(|_| self.kind.as_deref() == Some("user")));
        let text =
            first_text(&[origin.body]).filter(|_| first_text(&[origin.kind]).as_deref() == Some("peer"))?;
        Some(Incoming {
            from: first_text(&[origin.name, origin.from]),
            text,
            message_id: first_text(&[origin.msg_id]),
        })
    }

    /// The results of those calls that are `awaited`.
    pub fn outcomes(&self, awaited: impl Fn(&str) -> bool) -> Vec<Outcome> {
        let result = LazyCell::new(|| Fields::of(self.tool_use_result));
        let mut seen = FxHashSet::default();
        self.blocks(|block| {
            Some(Outcome {
                call_id: block.tool_use_id.filter(|id| awaited(id) && seen.insert(id.clone()))?,
                agent_id: first_text(&[result.agent_id]),
                has_failed: block.is_error == Some(true)
                    || result.success.is_some_and(|raw| raw.get() == "false"),
                message_id: first_text(&[result.msg_id]),
            })
        })
    }
}
