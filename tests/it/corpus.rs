//! The model-labelled corpus: four invented projects with valid and faulty threads.

use crate::support::{Client, Project, items, offset, position, strings, text};
use serde_json::{Value, json};
use std::collections::BTreeSet;

pub fn projects() -> impl Iterator<Item = (Project, Value)> {
    ["fleet", "ledger", "orchard", "pocket"].into_iter().map(|name| {
        let project = Project::copy_of(&format!("tests/corpus/{name}"));
        let labels = serde_json::from_str(&project.read("labels.json")).unwrap();
        (project, labels)
    })
}

pub fn threads() -> impl Iterator<Item = String> {
    let numbered = |folder, count| (1..=count).map(move |number| format!("{folder}/{number:02}.brv"));
    numbered("messages", 15).chain(numbered("faulty", 10))
}

#[test]
fn exactly_the_labelled_definitions_are_found() {
    for (project, labels) in projects() {
        let names = |list: &Value| BTreeSet::from_iter(strings(&list["definitions"], "name"));
        assert_eq!(names(&project.json(&["dict"])), names(&labels));
    }
}

#[test]
fn valid_files_raise_no_error_or_warning() {
    for (project, _) in projects() {
        let outcome = project.run(&["check", "messages", ".brevity"]);
        assert_eq!(outcome.status, 0, "{}", outcome.stdout);
    }
}

#[test]
fn every_planted_fault_is_found() {
    for (project, labels) in projects() {
        let findings = project.json(&["check", "faulty"]);
        for fault in items(&labels["faults"]) {
            let is_it = |found: &Value| {
                (&found["path"], &found["line"], &found["code"])
                    == (&fault["file"], &fault["line"], &fault["kind"])
            };
            assert!(items(&findings).iter().any(is_it), "{fault}");
        }
    }
}

#[test]
fn hovers_expand_aliases_and_leave_look_alikes_alone() {
    for (project, labels) in projects() {
        let mut client = Client::start(&project);
        let mut shows = |label: &Value, field: &str| {
            let (uri, source) = (project.uri(text(&label["file"])), project.read(text(&label["file"])));
            let index = |field: &str| label[field].as_u64().unwrap() as usize - 1;
            let above: usize = source.split_inclusive('\n').take(index("line")).map(str::len).sum();
            let (column, _) = source[above..].match_indices(text(&label["text"])).nth(index("nth")).unwrap();
            client.open(&uri, &source);
            let bare = |markdown: &str| markdown.replace(['`', '\\'], "");
            bare(&client.hover(&uri, position(&source[..above + column])))
                .contains(&bare(text(&label[field])))
        };
        items(&labels["uses"]).iter().for_each(|label| assert!(shows(label, "means"), "{label}"));
        items(&labels["non_uses"]).iter().for_each(|label| assert!(!shows(label, "not"), "{label}"));
    }
}

#[test]
fn decoding_keeps_every_number_and_quote() {
    // A quote with edit markup is written out as two.
    let kept = regex::Regex::new(r"«[^»{\n]*»|`[^`\n]*`|\b[0-9a-f]{9}\b|\b[0-9]+").unwrap();
    for (project, _) in projects() {
        for thread in threads() {
            let (source, decoded) = (project.read(&thread), project.run(&["decode", &thread]).stdout);
            kept.find_iter(&source).for_each(|found| {
                assert!(decoded.contains(found.as_str()), "{thread} lost {}", found.as_str())
            });
        }
    }
}

#[test]
fn the_server_and_check_report_the_same_findings() {
    for (project, _) in projects() {
        let (mut client, from_check) = (Client::start(&project), project.json(&["check"]));
        for path in threads().chain([crate::support::DICT.to_owned()]) {
            let (uri, source) = (project.uri(&path), project.read(&path));
            client.open(&uri, &source);
            let place = |position: &Value| {
                let before = &source[..offset(&source, position)];
                [before.matches('\n').count() + 1, before.rsplit('\n').next().unwrap().chars().count() + 1]
            };
            let served = client.diagnostics(&uri).into_iter().map(|found| {
                let severity =
                    ["error", "warning", "info", "hint"][found["severity"].as_u64().unwrap() as usize - 1];
                json!([
                    found["code"],
                    severity,
                    found["message"],
                    place(&found["range"]["start"]),
                    place(&found["range"]["end"])
                ])
            });
            let checked = items(&from_check).iter().filter(|found| found["path"] == path).map(|found| {
                json!([
                    found["code"],
                    found["severity"],
                    found["message"],
                    [found["line"], found["column"]],
                    [found["end_line"], found["end_column"]]
                ])
            });
            assert_eq!(served.collect::<Value>(), checked.collect::<Value>(), "{path}");
        }
    }
}
