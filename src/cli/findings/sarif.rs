//! Findings as a SARIF 2.1.0 log.

use super::{Located, Row};
use crate::lint::{RULES, Rule, Severity};
use crate::text::Streamed;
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
            "help": message(&help(rule)),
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
    json!({
        "artifactLocation": {"uri": uri(&place.hosted_path)},
        "region": {"startLine": place.line, "startColumn": place.column, "endLine": place.end_line, "endColumn": place.end_column},
    })
}

fn help(rule: &Rule) -> String {
    let parts = rule.example.iter().flat_map(|example| example.parts());
    parts.fold(rule.reason.to_owned(), |text, (title, part)| format!("{text}\n\n{title}:\n{part}"))
}

/// `path` has forward slashes. A relative one stays relative.
fn uri(path: &str) -> String {
    let (start, rest) = match path.as_bytes() {
        [drive, b':', b'/', ..] if drive.is_ascii_alphabetic() => {
            (format!("file:///{}", &path[..2]), &path[2..])
        }
        [b'/', b'/', ..] => ("file:".to_owned(), path),
        [b'/', ..] => ("file://".to_owned(), path),
        _ => (String::new(), path),
    };
    format!("{start}{}", utf8_percent_encode(rest, ESCAPED_IN_PATH))
}

#[cfg(test)]
mod tests {
    #[test]
    fn paths_of_each_system_become_valid_uris() {
        let uris = ["a b/c#.brv", "/tmp/é.brv", "C:/My Work/a.brv", "//host/share/a.brv"].map(super::uri);
        assert_eq!(
            uris,
            [
                "a%20b/c%23.brv",
                "file:///tmp/%C3%A9.brv",
                "file:///C:/My%20Work/a.brv",
                "file://host/share/a.brv"
            ]
        );
    }
}
