//! The tags in which a message reaches an agent as text.

use super::end::{Form, Incoming, Peer};
use super::notices::DELIVERY_NOTICE;
use crate::message::Envelope;
use html_escape::decode_html_entities;
use serde_json::Value;

const TAGS: [&str; 4] = ["teammate-message", "cross-session-message", "agent-message", "task-notification"];
/// Opens the line that stands before a subagent's report.
const HAND_BACK: &str = "[Subagent hand-back]";
/// The lines before and after a parent's follow-up.
const FOLLOW_UP_START: &str = "The coordinator sent a message";
const FOLLOW_UP_END: &str = "Address this before completing your current task.";

/// Whether JSON may hold such a tag or a delivery notice, which spares most lines from being read.
pub fn may_hold_tag(json: &str) -> bool {
    ["-message", "task-notification", DELIVERY_NOTICE]
        .iter()
        .any(|end| memchr::memmem::find(json.as_bytes(), end.as_bytes()).is_some())
}

/// The messages in `text`, or None if it has no tag. A tag counts only where it starts a line, or follows another.
pub fn unwrapped(text: &str) -> Option<Vec<Incoming>> {
    let (mut found, mut rest) = (None, text);
    while !rest.is_empty() {
        rest = rest.trim_start();
        let opened = TAGS.iter().find_map(|tag| Some((*tag, rest.strip_prefix('<')?.strip_prefix(tag)?)));
        let Some((tag, attributes)) = opened.filter(|(_, after)| after.starts_with([' ', '>'])) else {
            rest = rest.split_once('\n').map_or("", |(_, next)| next);
            continue;
        };
        let (envelope, inside) = Envelope::of_attributes(attributes);
        let inside = inside.strip_prefix('>').unwrap_or(inside);
        let body;
        (body, rest) = inside.split_once(&format!("</{tag}>")).unwrap_or((inside, ""));
        let inside = if tag == "task-notification" { notification(body) } else { message(&envelope, body) };
        found.get_or_insert_with(Vec::new).extend(inside);
    }
    found
}

fn message(attributes: &Envelope<'_>, body: &str) -> Option<Incoming> {
    let get = |keys: &[&str]| {
        keys.iter().find_map(|key| attributes.get(key)).map(|value| decode_html_entities(value).into_owned())
    };
    let from = Peer { name: get(&["teammate_id", "name", "from-name"]), id: get(&["from"]), kind: None };
    // Teammates also send notices this way, each a JSON object with a type.
    if serde_json::from_str::<Value>(body).is_ok_and(|notice| notice.get("type").is_some()) {
        return last_answer(from, body);
    }
    let text = without_notice(body.trim_matches(['\n', '\r']));
    (!text.trim().is_empty()).then(|| Incoming::new(Form::Message, from, text))
}

/// A text that came in no tag. None for an idle notice without an answer.
pub fn bare(from: Peer, text: &str) -> Option<Incoming> {
    if serde_json::from_str::<Value>(text).is_ok_and(|notice| is_idle(&notice)) {
        return last_answer(from, text);
    }
    Some(Incoming::new(Form::Message, from, without_notice(text)))
}

fn is_idle(notice: &Value) -> bool {
    notice["type"] == "idle_notification"
}

/// What a teammate said last, if `notice` is of its going idle.
fn last_answer(from: Peer, notice: &str) -> Option<Incoming> {
    let notice = serde_json::from_str(notice).ok().filter(is_idle)?;
    let text = notice["result"].as_str().filter(|text| !text.trim().is_empty())?;
    Some(Incoming { is_last_answer: true, ..Incoming::new(Form::Message, from, text.to_owned()) })
}

/// What a parent tells a subagent that is at work.
pub fn follow_up(text: &str) -> Option<Incoming> {
    let mut text = text.trim();
    if text.starts_with(FOLLOW_UP_START) {
        text = text.split_once('\n')?.1;
    }
    let text = text.strip_suffix(FOLLOW_UP_END).unwrap_or(text).trim();
    (!text.is_empty()).then(|| Incoming::new(Form::Message, Peer::parent(), text.to_owned()))
}

/// A background command's notification has no result.
fn notification(body: &str) -> Option<Incoming> {
    let (head, rest) = body.split_once("<result>")?;
    let id =
        head.split_once("<task-id>").and_then(|(_, rest)| rest.split_once('<')).map(|(id, _)| id.to_owned());
    let stored = rest.rsplit_once("</result>")?.0.trim_matches(['\n', '\r']);
    // Only these three are escaped, so any other entity is the writer's.
    let text = without_notice(&stored.replace("&lt;", "<").replace("&gt;", ">").replace("&amp;", "&"));
    let from = Peer { id, ..Peer::default() };
    (!text.trim().is_empty()).then(|| Incoming::new(Form::Notification, from, text))
}

/// The report that a hand-back holds, indented, under its line of notice. Any other text is returned as it is.
pub fn without_notice(text: &str) -> String {
    match text.split_once('\n').filter(|_| text.starts_with(HAND_BACK)) {
        Some((_, report)) => textwrap::dedent(report),
        None => text.to_owned(),
    }
}
