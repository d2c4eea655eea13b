//! The tags in which a message reaches an agent as text.

use super::end::{Form, Peer};
use crate::message::Envelope;
use html_escape::decode_html_entities;

const TAGS: [&str; 4] = ["teammate-message", "cross-session-message", "agent-message", "task-notification"];
/// Opens the line that stands before a subagent's report.
const HAND_BACK: &str = "[Subagent hand-back]";

pub struct Incoming {
    pub form: Form,
    pub from: Peer,
    pub text: String,
    pub message_id: Option<String>,
}

/// Whether JSON may hold such a tag, which spares most lines from being read.
pub fn may_hold_tag(json: &str) -> bool {
    ["-message", "task-notification"]
        .iter()
        .any(|end| memchr::memmem::find(json.as_bytes(), end.as_bytes()).is_some())
}

/// The messages in `text`. A tag counts only where it starts a line, or follows another.
pub fn unwrapped(text: &str) -> Vec<Incoming> {
    let (mut found, mut rest) = (Vec::new(), text);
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
        found.extend(if tag == "task-notification" { notification(body) } else { message(&envelope, body) });
    }
    found
}

fn message(attributes: &Envelope<'_>, body: &str) -> Option<Incoming> {
    let get = |keys: &[&str]| {
        keys.iter().find_map(|key| attributes.get(key)).map(|value| decode_html_entities(value).into_owned())
    };
    let from = Peer { name: get(&["teammate_id", "name", "from-name"]), id: get(&["from"]), kind: None };
    // Teammates also send notices such as `{"type": "idle_notification"}` this way.
    let is_notice = serde_json::from_str::<std::collections::BTreeMap<String, serde::de::IgnoredAny>>(body)
        .is_ok_and(|fields| fields.contains_key("type"));
    let text = without_notice(body.trim_matches(['\n', '\r']));
    (!is_notice && !text.trim().is_empty()).then_some(Incoming {
        form: Form::Message,
        from,
        text,
        message_id: None,
    })
}

/// A background command's notification has no result.
fn notification(body: &str) -> Option<Incoming> {
    let (head, rest) = body.split_once("<result>")?;
    let id =
        head.split_once("<task-id>").and_then(|(_, rest)| rest.split_once('<')).map(|(id, _)| id.to_owned());
    let text = without_notice(rest.rsplit_once("</result>")?.0.trim_matches(['\n', '\r']));
    let from = Peer { id, ..Peer::default() };
    (!text.trim().is_empty()).then_some(Incoming { form: Form::Notification, from, text, message_id: None })
}

/// The report that a hand-back holds, indented, under its line of notice. Any other text is returned as it is.
pub fn without_notice(text: &str) -> String {
    match text.split_once('\n').filter(|_| text.starts_with(HAND_BACK)) {
        Some((_, report)) => textwrap::dedent(report),
        None => text.to_owned(),
    }
}
