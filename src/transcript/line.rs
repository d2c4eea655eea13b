//! One line of a Claude Code transcript. Nearly all of a line is skipped without being copied.

use super::arm::Arm;
use super::end::{Form, Incoming, Peer};
use super::notices::delivery_notices;
use super::wrappers::{bare, follow_up, may_hold_tag, unwrapped, without_notice};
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
    kind: Option<Cow<'a, str>>,
    pub timestamp: Option<String>,
    pub uuid: Option<String>,
    pub session_id: Option<String>,
    pub custom_title: Option<String>,
    pub ai_title: Option<String>,
    #[serde(borrow)]
    attachment: Option<&'a RawValue>,
    #[serde(borrow)]
    content: Option<&'a RawValue>,
    #[serde(borrow)]
    message: Option<&'a RawValue>,
    #[serde(borrow)]
    origin: Option<&'a RawValue>,
    #[serde(borrow)]
    tool_use_result: Option<&'a RawValue>,
}

/// What is read of any object inside a line. A field may have any type.
#[derive(Default, Deserialize)]
#[serde(default, bound(deserialize = "'de: 'a"))]
struct Fields<'a> {
    message: Field<'a>,
    content: Field<'a>,
    prompt: Field<'a>,
    body: Field<'a>,
    #[serde(rename = "handbackReportText")]
    report: Field<'a>,
    to: Field<'a>,
    recipient: Field<'a>,
    session_id: Field<'a>,
    from: Field<'a>,
    #[serde(rename = "senderTaskId")]
    task_id: Field<'a>,
    #[serde(rename = "agentId")]
    agent_id: Field<'a>,
    #[serde(rename = "agent_id")]
    teammate_id: Field<'a>,
    name: Field<'a>,
    title: Field<'a>,
    subagent_type: Field<'a>,
    #[serde(rename = "type")]
    form: Field<'a>,
    kind: Field<'a>,
    origin: Field<'a>,
    msg_id: Field<'a>,
    success: Field<'a>,
    status: Field<'a>,
    cwd: Field<'a>,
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
    #[serde(borrow)]
    text: Option<&'a RawValue>,
}

/// A message in a tool call.
pub struct Outgoing {
    pub form: Form,
    pub to: Peer,
    pub text: String,
}

/// How a tool call ended.
pub struct Outcome {
    pub call_id: String,
    pub has_failed: bool,
    /// The subagent that a prompt started, and its report if it has finished.
    pub agent_id: Option<String>,
    pub report: Option<String>,
    pub message_id: Option<String>,
}

/// How the names of the tools that send something end, in JSON.
const MESSENGERS: [&str; 6] =
    ["SendMessage\"", "Handback\"", "__send_message\"", "\"Agent\"", "\"Task\"", "spawn_task\""];
/// The types of line, other than turns, that show a file to be a transcript.
const OTHER_TYPES: [&str; 9] = [
    "custom-title",
    "ai-title",
    "attachment",
    "summary",
    "queue-operation",
    "file-history-snapshot",
    "last-prompt",
    "mode",
    "permission-mode",
];

fn first_text(fields: &[Field<'_>]) -> Option<String> {
    let mut texts = fields.iter().flatten().filter_map(|raw| serde_json::from_str::<String>(raw.get()).ok());
    texts.find(|text| !text.trim().is_empty())
}

/// What `read` makes of each block of a list.
fn blocks<'a, T>(list: Field<'a>, mut read: impl FnMut(Block<'a>) -> Option<T>) -> Vec<T> {
    let mut found = Vec::new();
    _ = list.map(|list| list.deserialize_seq(EachBlock(|block| found.extend(read(block)))));
    found
}

/// Content is a string, or a list with blocks of text.
fn text_of(content: Field<'_>) -> Option<String> {
    let joined = || Some(blocks(content, |block| first_text(&[block.text])).join("\n"));
    first_text(&[content]).or_else(joined).filter(|text| !text.is_empty())
}

/// The message that a call of `tool` sends, if it sends one.
pub fn outgoing(tool: &str, input: &RawValue) -> Option<Outgoing> {
    let input = LazyCell::new(|| Fields::of(Some(input)));
    let named = |name: Option<String>| Peer { name, ..Peer::default() };
    let (form, to, text) = match tool {
        "SendMessage" => {
            let name = first_text(&[input.to, input.recipient]).or(Some("unknown".to_owned()));
            (Form::Message, named(name), first_text(&[input.message, input.content]))
        }
        "SubagentHandback" => (Form::Message, Peer::parent(), first_text(&[input.message])),
        // Chat services have tools of this name too, which have no session.
        _ if tool.ends_with("__send_message") => {
            let to = Peer { id: Some(first_text(&[input.session_id])?), ..Peer::default() };
            (Form::Message, to, first_text(&[input.message]))
        }
        _ if matches!(tool, "Agent" | "Task") || tool.ends_with("spawn_task") => {
            let kind = first_text(&[input.subagent_type]).or(Some("subagent".to_owned()));
            (
                Form::Prompt,
                Peer { kind, ..named(first_text(&[input.name, input.title])) },
                first_text(&[input.prompt]),
            )
        }
        _ => return None,
    };
    Some(Outgoing { form, to, text: text? })
}

/// The folder in which the agent was working when it wrote this line.
pub fn working_directory(line: &[u8]) -> Option<String> {
    first_text(&[serde_json::from_slice::<Fields<'_>>(line).ok()?.cwd])
}

pub fn is_transcript_line(json: &str) -> bool {
    serde_json::from_str::<Line<'_>>(json).is_ok_and(|line| line.is_known())
}

impl Line<'_> {
    fn is(&self, kind: &str) -> bool {
        self.kind.as_deref() == Some(kind)
    }

    pub fn is_known(&self) -> bool {
        let is_turn =
            (self.is("user") || self.is("assistant")) && (self.message.is_some() || self.origin.is_some());
        is_turn || OTHER_TYPES.iter().any(|kind| self.is(kind))
    }

    /// Each with the id of its tool call.
    pub fn sent(&self) -> Vec<(Option<String>, Outgoing)> {
        let may_send = |raw: &RawValue| {
            MESSENGERS.iter().any(|name| memmem::find(raw.get().as_bytes(), name.as_bytes()).is_some())
        };
        if !self.is("assistant") || !self.message.is_some_and(may_send) {
            return Vec::new();
        }
        blocks(Fields::of(self.message).content, |block| {
            let tool = block.name.filter(|_| block.kind.as_deref() == Some("tool_use"))?;
            Some((block.id, outgoing(&tool, block.input?)?))
        })
    }

    /// What the model answered, in an assistant's turn.
    pub fn response(&self) -> Option<&RawValue> {
        self.message.filter(|_| self.is("assistant"))
    }

    /// The text of a user's turn.
    pub fn told(&self) -> Option<String> {
        text_of(Fields::of(self.message.filter(|_| self.is("user"))).content)
    }

    /// The arm that the loader's hook announces here. A marker in any other text is only quoted.
    pub fn arm(&self) -> Option<Arm> {
        let attachment = self.attachment.filter(|_| self.is("attachment"))?;
        let arm = Arm::marked_in(attachment.get())?;
        first_text(&[Fields::of(Some(attachment)).form])?.starts_with("hook_").then_some(arm)
    }

    pub fn received(&self) -> Vec<Incoming> {
        if self.is("system") {
            return delivery_notices(&text_of(self.content).unwrap_or_default());
        }
        let queued = Fields::of(self.attachment.filter(|_| self.is("attachment")));
        let is_queued = first_text(&[queued.form]).as_deref() == Some("queued_command");
        let (origin, whole) = match is_queued {
            true => (Fields::of(queued.origin), queued.prompt),
            false if self.is("user") => (Fields::of(self.origin), self.message),
            false => return Vec::new(),
        };
        let content = || if is_queued { text_of(whole) } else { self.told() };
        let mut found = match first_text(&[origin.kind]).as_deref() {
            Some("peer") => from_peer(&origin, content),
            Some("coordinator") => first_text(&[origin.body])
                .or_else(content)
                .and_then(|text| follow_up(&text))
                .into_iter()
                .collect(),
            // What a person pastes was not sent by anyone.
            Some("human") => Vec::new(),
            _ if whole.is_some_and(|raw| may_hold_tag(raw.get())) => {
                let text = content().unwrap_or_default();
                let mut found = delivery_notices(&text);
                found.extend(unwrapped(&text).unwrap_or_default());
                found
            }
            _ => Vec::new(),
        };
        if is_queued {
            let messages = found.iter_mut().filter(|found| !matches!(found.form, Form::Notice(_)));
            messages.for_each(|message| message.form = Form::Queued);
        }
        found
    }

    /// The results of those calls that are `awaited`.
    pub fn outcomes(&self, awaited: impl Fn(&str) -> bool) -> Vec<Outcome> {
        let result = LazyCell::new(|| Fields::of(self.tool_use_result));
        let mut seen = FxHashSet::default();
        blocks(Fields::of(self.message.filter(|_| self.is("user"))).content, |block| {
            let call_id = block.tool_use_id.filter(|id| awaited(id) && seen.insert(id.clone()))?;
            let is_finished = first_text(&[result.status]).as_deref() == Some("completed") && seen.len() == 1;
            Some(Outcome {
                call_id,
                agent_id: first_text(&[result.agent_id, result.teammate_id]),
                report: text_of(result.content.filter(|_| is_finished)).map(|text| without_notice(&text)),
                has_failed: block.is_error == Some(true)
                    || result.success.is_some_and(|raw| raw.get() == "false"),
                message_id: first_text(&[result.msg_id]),
            })
        })
    }
}

/// The origin's own copy of the text is taken first, since no tag in it can pass for another message.
fn from_peer(origin: &Fields<'_>, content: impl Fn() -> Option<String>) -> Vec<Incoming> {
    let (name, task) = (first_text(&[origin.name]), first_text(&[origin.task_id]));
    // A subagent's name may be only its type.
    let from = match task {
        Some(id) => Peer { name: None, id: Some(id), kind: name },
        None => Peer { name, id: first_text(&[origin.from]), kind: None },
    };
    let with_id =
        |message| Incoming { form: Form::Message, message_id: first_text(&[origin.msg_id]), ..message };
    if let Some(text) = first_text(&[origin.report, origin.body]) {
        return bare(from, &text).map(with_id).into_iter().collect();
    }
    let Some(text) = content() else { return Vec::new() };
    let Some(mut wrapped) = unwrapped(&text) else {
        return bare(from, &text).map(with_id).into_iter().collect();
    };
    if wrapped.len() != 1 {
        return wrapped;
    }
    let only = wrapped.remove(0);
    let from = Peer { name: from.name.or(only.from.name), id: from.id.or(only.from.id), kind: from.kind };
    vec![with_id(Incoming { from, ..only })]
}
