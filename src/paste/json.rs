//! A message inside a JSON string or a tool call.

use super::Wrapping;
use super::rows::{Row, opening_verbs, reveals};
use crate::message::Envelope;
use crate::text::{lines, mended_json};
use serde_json::{Deserializer, Map, Value};

const MAX_NESTED_STRINGS: usize = 3;

/// The fields in which tools carry a message.
const TEXT_FIELDS: [&str; 5] = ["message", "content", "text", "prompt", "body"];
const ENVELOPE_FIELDS: [(&str, &str); 6] = [
    ("from", "from"),
    ("sender", "from"),
    ("to", "to"),
    ("recipient", "to"),
    ("timestamp", "at"),
    ("summary", "summary"),
];

pub fn unpacked(rows: &[Row]) -> Option<(Wrapping, Vec<Row>)> {
    let first = rows.first()?;
    if !rows.iter().any(|row| row.text.contains('"')) || !opening_verbs(rows).is_empty() {
        return None;
    }
    // A line break in JSON is layout, or a wrap in the middle of a string.
    let joined = rows.iter().map(Row::trimmed).collect::<Vec<_>>().join(" ");
    let text = mended_json(joined.as_bytes());
    let values: Result<Vec<Value>, _> = Deserializer::from_str(&text).into_iter().collect();
    let mut inner = Vec::new();
    let wrapping = match values.as_deref() {
        Ok([Value::String(string)]) => {
            inner = first.with_lines(string);
            Wrapping::JsonString
        }
        Ok(values) => {
            values.iter().for_each(|value| collect(value, MAX_NESTED_STRINGS, first, &mut inner));
            if matches!(values, [Value::Object(call)] if call.keys().all(|key| is_kept(key))) {
                Wrapping::ToolCall
            } else {
                Wrapping::Record
            }
        }
        Err(_) => {
            collect(&Value::Object(loose_fields(&text)), MAX_NESTED_STRINGS, first, &mut inner);
            Wrapping::Record
        }
    };
    let has_lines = values.is_ok() && inner.iter().filter(|row| !row.text.starts_with("~~~")).count() > 1;
    (has_lines || reveals(rows, &inner)).then_some((wrapping, inner))
}

fn is_kept(field: &str) -> bool {
    TEXT_FIELDS.contains(&field) || ENVELOPE_FIELDS.iter().any(|&(known, _)| known == field)
}

/// Adds each message in `value` under its envelope. The parser bounds the depth of each string's JSON, and
/// `strings_left` that of strings in strings.
fn collect(value: &Value, strings_left: usize, at: &Row, found: &mut Vec<Row>) {
    match value {
        Value::Array(items) => items.iter().for_each(|item| collect(item, strings_left, at, found)),
        Value::Object(fields) => {
            let string = |field: &str| fields.get(field)?.as_str();
            let Some(text) = TEXT_FIELDS.into_iter().filter_map(string).max_by_key(|text| text.len()) else {
                return fields.values().for_each(|value| collect(value, strings_left, at, found));
            };
            let pairs = ENVELOPE_FIELDS.into_iter().filter_map(|(field, key)| Some((key, string(field)?)));
            let envelope = Envelope::line(pairs);
            if envelope != "~~~" || !found.is_empty() {
                found.push(at.with(&envelope));
            }
            found.extend(lines(text).map(|line| at.with_content(line.of(text))));
        }
        // Some tools give a call's arguments as JSON in a string.
        Value::String(string) if strings_left > 0 && string.starts_with('{') => {
            serde_json::from_str(string).iter().for_each(|value| collect(value, strings_left - 1, at, found));
        }
        _ => {}
    }
}

/// The known fields of a call as a terminal shows it, or of a piece of one: `Send(to: "dev", message: "…")`.
fn loose_fields(text: &str) -> Map<String, Value> {
    let field = |name: &str| {
        let value = text.match_indices(name).find_map(|(start, _)| {
            let after = text[start + name.len()..].trim_start_matches('"').strip_prefix([':', '='])?;
            let is_whole = !text[..start].ends_with(char::is_alphanumeric);
            Some(after.trim_start()).filter(|value| is_whole && value.starts_with('"'))
        })?;
        Some((name.to_owned(), Deserializer::from_str(value).into_iter().next()?.ok()?))
    };
    let is_call = text.starts_with(['{', '"']) || (text.ends_with(')') && text.contains("\\n"));
    let names = TEXT_FIELDS.into_iter().chain(ENVELOPE_FIELDS.map(|(field, _)| field));
    names.filter(|_| is_call).filter_map(field).collect()
}
