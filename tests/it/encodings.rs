//! Files that are not clean UTF-8.

use crate::support::{Client, DICT, Project, strings, text};
use serde_json::json;

const DICTIONARY: &str = "MENU = docs/café.md\nR.ready = «déjà vu»\n";
const THREAD: &str = "Café «prêt».\n#1 head=1a2b3c4d5e6f7a8b; saw «R.nope» in MENU\n";

fn utf16(text: &str) -> Vec<u8> {
    format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect()
}

fn with_stray_byte(text: &str) -> Vec<u8> {
    [text.as_bytes(), b"> caf\xe9\n"].concat()
}

#[test]
fn a_utf16_thread_is_read_and_a_binary_file_is_named() {
    let project = Project::new(&[(DICT, DICTIONARY)]);
    project.write("a.brv", utf16(THREAD));
    project.write("b.brv", b"\x7fELF\0\0");
    assert_eq!(project.codes(&[]), ["long-sha", "unreadable"]);
}

#[test]
fn a_stray_byte_is_reported_where_it_is_and_spoils_nothing_else() {
    let project = Project::new(&[(DICT, DICTIONARY)]);
    project.write("a.brv", with_stray_byte(THREAD));
    let found = project.json(&["check"]);
    assert_eq!(strings(&found, "code"), ["long-sha", "encoding"]);
    assert_eq!(json!([found[1]["line"], found[1]["column"]]), json!([3, 6]));
    let decoded = project.run(&["decode", "a.brv"]);
    assert!(decoded.stdout.starts_with("Café «prêt».") && decoded.stdout.contains("caf\u{fffd}"));
    assert!(decoded.stderr.starts_with("encoding: a.brv:3:"), "{}", decoded.stderr);
    assert!(project.run(&["log", "a.brv"]).stderr.starts_with("encoding: a.brv:3:"));
}

#[test]
fn nothing_rewrites_a_file_with_invalid_bytes() {
    let project = Project::new(&[(DICT, DICTIONARY)]);
    project.write("a.brv", with_stray_byte(THREAD));
    for arguments in [["check", "--fix"], ["expand", "a.brv"], ["shorten", "a.brv"]] {
        let outcome = project.run(&arguments);
        assert!(outcome.status == 2 && outcome.stderr.contains("not valid UTF-8"), "{}", outcome.stderr);
        assert!(arguments[0] == "check" || outcome.stdout.is_empty());
    }
    assert_eq!(std::fs::read(project.root.join("a.brv")).unwrap(), with_stray_byte(THREAD));
}

#[test]
fn a_dictionary_that_is_not_utf8_is_said_to_reach_agents_garbled() {
    for bytes in [utf16(DICTIONARY), with_stray_byte(DICTIONARY)] {
        let project = Project::new(&[("a.brv", "Headline.\nDO read MENU")]);
        project.write(DICT, bytes);
        let found = project.json(&["check"]);
        assert_eq!(strings(&found, "code"), ["encoding"]);
        assert!(text(&found[0]["message"]).contains("agents receive it garbled"));
        let decoded = project.run(&["decode", "a.brv"]);
        assert!(decoded.stdout.contains("docs/café.md") && decoded.stderr.contains("garbled"));

        let (mut client, uri) = (Client::start(&project), project.uri(DICT));
        client.open(&uri, DICTIONARY);
        assert_eq!(client.codes(&uri), ["encoding"]);
        project.write(DICT, DICTIONARY);
        client.await_codes(&uri, &[]);
    }
}

/// The first release read Windows-1252 as its text, so the converted files must read as that text does.
#[test]
fn a_converted_windows_1252_project_reads_as_its_text() {
    let (project, clean) = (Project::new(&[]), Project::new(&[(DICT, DICTIONARY), ("a.brv", THREAD)]));
    for (path, text) in [(DICT, DICTIONARY), ("a.brv", THREAD)] {
        project.write(path, encoding_rs::WINDOWS_1252.encode(text).0);
    }
    assert_eq!(project.codes(&[]).iter().filter(|code| *code == "encoding").count(), 2);
    for path in [DICT, "a.brv"] {
        let saved = std::fs::read(project.root.join(path)).unwrap();
        project.write(path, encoding_rs::WINDOWS_1252.decode(&saved).0.as_bytes());
    }
    assert_eq!(project.json(&["check"]), clean.json(&["check"]));
    assert_eq!(project.json(&["decode", "a.brv"]), clean.json(&["decode", "a.brv"]));
}
