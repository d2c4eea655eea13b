//! Findings as a SARIF 2.1.0 log.

use super::{Located, Row};
use crate::cli::terminal::Streamed;
use crate::lint::{RULES, Severity};
use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, utf8_percent_encode};
use serde::Serialize;
use serde_json::{Value, json};

const ESCAPED_IN_PATH: &AsciiSet = &NON_ALPHANUMERIC.remove(b'/').remove(b'.').remove(b'-').remove(b'_');

#[derive(Serialize)]
struct Log<R> {
    #[serde(rename = "$schema")]
    schema: &'static str,
    version: &'static str,
    runs: [Run<R>; 1],
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Run<R> {
    tool: Value,
    column_kind: &'static str,
    results: R,
}

pub fn log(rows: impl Iterator<Item = Row>) -> impl Serialize {
    let rules = RULES.iter().map(|rule| {
        json!({
            "id": rule.code,
            "shortDescription": message(rule.summary),
            "fullDescription": message(rule.reason),
            "defaultConfiguration": {"enabled": rule.severity.is_some(), "level": level(rule.severity.unwrap_or(Severity::Warning))},
        })
    });
    let driver = json!({"name": env!("CARGO_PKG_NAME"), "version": env!("CARGO_PKG_VERSION"), "rules": rules.collect::<Value>()});
    let results = Streamed::new(rows.map(|row| result(&row)));
    let run = Run { tool: json!({"driver": driver}), column_kind: "unicodeCodePoints", results };
    Log { schema: "https://json.schemastore.org/sarif-2.1.0.json", version: "2.1.0", runs: [run] }
}

fn result(row: &Row) -> Value {
    let related = row.related.iter().map(
        |related| json!({"physicalLocation": location(&related.place), "message": message(related.message)}),
    );
    json!({
        "ruleId": row.code,
        "level": level(row.level),
        "message": message(&row.message),
        "locations": [{"physicalLocation": location(&row.place)}],
        "relatedLocations": related.collect::<Value>(),
    })
}

fn level(severity: Severity) -> &'static str {
    match severity {
        Severity::Error => "error",
        Severity::Warning => "warning",
        Severity::Info | Severity::Hint => "note",
    }
}

/// SARIF reads `[a](b)` as a link and `{0}` as a placeholder, even in plain text.
fn message(text: &str) -> Value {
    let unlinked = text.replace('\\', "\\\\").replace('[', "\\[").replace(']', "\\]");
    json!({"text": unlinked.replace('{', "{{").replace('}', "}}")})
}

fn location(place: &Located) -> Value {
    let scheme = if place.path.starts_with('/') { "file://" } else { "" };
    json!({
        "artifactLocation": {"uri": format!("{scheme}{}", utf8_percent_encode(&place.path, ESCAPED_IN_PATH))},
        "region": {"startLine": place.line, "startColumn": place.column, "endLine": place.end_line, "endColumn": place.end_column},
    })
}
