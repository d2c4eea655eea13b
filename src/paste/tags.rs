//! The tags in which agents receive messages, such as `<teammate-message>`. Each becomes an envelope.

use super::Wrapping;
use super::rows::{Row, with_code};
use crate::message::Envelope;

pub fn unwrapped(rows: &[Row]) -> Option<(Wrapping, Vec<Row>)> {
    let (mut inner, mut closer, mut has_tag, mut is_after_tag) = (Vec::new(), None::<String>, false, false);
    for (row, is_code) in with_code(rows) {
        // As with a separator, an indent quotes a tag.
        let is_quoted = row.indent() > rows[0].indent();
        let mut rest = row.text.as_str();
        loop {
            if let Some(tag) = &closer {
                let (content, after) =
                    rest.split_once(tag.as_str()).map_or((rest, None), |(a, b)| (a, Some(b)));
                inner.push(row.with_content(content));
                let Some(after) = after else { break };
                (rest, closer, is_after_tag) = (after, None, true);
            } else if let Some((name, envelope, after)) = opening(rest).filter(|_| !is_code && !is_quoted) {
                inner.push(row.with(&envelope));
                (rest, closer, has_tag) = (after, Some(format!("</{name}>")), true);
            } else {
                if !rest.trim().is_empty() && std::mem::take(&mut is_after_tag) {
                    inner.push(row.with("~~~"));
                }
                inner.push(row.with(rest));
                break;
            }
        }
    }
    has_tag.then_some((Wrapping::Tags, inner))
}

/// The name of the tag that `text` starts with, its envelope, and what follows it.
fn opening(text: &str) -> Option<(&str, String, &str)> {
    let tag = text.trim_start().strip_prefix('<')?;
    let attributes = tag.trim_start_matches(|c: char| c.is_ascii_lowercase() || c == '-' || c == '_');
    let name = tag.strip_suffix(attributes).filter(|name| name.ends_with("message"))?;
    let (envelope, rest) = Envelope::of_attributes(attributes);
    // A bare `<message>` or `<commit-message>` is a blank that someone left.
    let is_wrapper = !envelope.pairs().is_empty() || matches!(name, "teammate-message" | "agent-message");
    let pairs = envelope.pairs().iter().filter(|(key, _)| *key != "color");
    let renamed = pairs.map(|&(key, value)| (if key == "teammate_id" { "from" } else { key }, value));
    Some((name, Envelope::line(renamed), rest.strip_prefix('>').filter(|_| is_wrapper)?))
}
