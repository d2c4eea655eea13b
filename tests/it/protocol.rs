//! The faults that language servers are known for: positions, URIs, ordering, bad frames and exit.

use crate::support::{Client, DICT, FERRY, Project};
use serde_json::{Value, json};

const FAULTY: &str = "A headline.\nDO R.nope";

fn range(line: usize, start: usize, end: usize) -> Value {
    json!({"start": {"line": line, "character": start}, "end": {"line": line, "character": end}})
}

#[test]
fn ranges_are_right_after_emoji_in_each_encoding() {
    let project = Project::new(&[(DICT, FERRY)]);
    for (encoding, start) in [("utf-8", 11), ("utf-16", 7), ("utf-32", 6)] {
        let mut client = Client::start_with(
            &project,
            json!({"capabilities": {"general": {"positionEncodings": [encoding]}}}),
        );
        assert_eq!(client.initialized["capabilities"]["positionEncoding"], encoding);
        let uri = project.uri("a.brv");
        client.open(&uri, "A headline.\nDO 🍊日 R.nope");
        assert_eq!(client.diagnostics(&uri)[0]["range"], range(1, start, start + 6));
        client.change(&uri, 2, json!([{"range": range(1, start + 2, start + 6), "text": "money"}]));
        assert_eq!(client.codes(&uri), [""; 0]);
        assert!(client.hover(&uri, json!({"line": 1, "character": start})).contains("whole cents"));
        assert_eq!(client.hover(&uri, json!({"line": 99, "character": 99})), "");
    }
}

#[test]
fn line_ends_and_a_bom_change_no_finding() {
    let project = Project::new(&[(DICT, FERRY)]);
    let (mut client, uri) = (Client::start(&project), project.uri("a.brv"));
    for (bom, end) in [("", "\n"), ("", "\r\n"), ("", "\r"), ("\u{feff}", "\n")] {
        client.open(&uri, &format!("{bom}A headline.{end}a\u{2028}b\u{85}c\u{c}d{end}DO R.nope{end}"));
        let found = client.diagnostics(&uri);
        assert_eq!((found.len(), &found[0]["range"]), (1, &range(2, 3, 9)));
    }
}

#[test]
fn replies_use_the_clients_spelling_of_a_uri() {
    let project = Project::new(&[("a b#é%[x]/.brevity/DICT.md", FERRY)]);
    let mut client = Client::start(&project);
    for folder in ["a%20b%23%c3%a9%25%5Bx%5D", "a b%23é%25[x]"] {
        let uri = format!("{}/{folder}/a.brv", project.uri(""));
        client.open(&uri, FAULTY);
        assert_eq!(client.codes(&uri), ["undefined-rule"]);
    }
}

#[test]
fn two_spellings_of_a_drive_are_one_document() {
    let project = Project::new(&[(DICT, FERRY)]);
    let mut client = Client::start(&project);
    client.open("file:///c%3A/a.brv", FAULTY);
    assert_eq!(client.codes("file:///c%3A/a.brv"), ["undefined-rule"]);
    client.change("file:///C:/a.brv", 2, json!([{"text": "A headline."}]));
    assert_eq!(client.codes("file:///c%3A/a.brv"), [""; 0]);
}

#[test]
fn an_unsaved_buffer_uses_the_workspace_or_the_working_directory() {
    let project =
        Project::new(&[(DICT, FERRY), ("inner/.brevity/DICT.md", "R.inner = x"), ("inner/file.txt", "")]);
    let folders = json!([{"uri": project.uri("inner/file.txt"), "name": "a file"}]);
    for (folders, rule) in [(Value::Null, "R.money"), (folders, "R.inner")] {
        let mut client = Client::start_with(
            &project,
            json!({"rootUri": null, "workspaceFolders": folders, "capabilities": {}}),
        );
        client.open("untitled:Untitled-1", &format!("A headline.\nDO {rule}"));
        assert_eq!(client.codes("untitled:Untitled-1"), [""; 0]);
    }
}

#[test]
fn each_file_uses_its_nearest_dictionary_even_above_the_workspace() {
    let project = Project::new(&[(DICT, "R.outer = x"), ("b/.brevity/DICT.md", "R.inner = x")]);
    let mut client = Client::start_with(&project, json!({"rootUri": project.uri("a"), "capabilities": {}}));
    for (path, start) in [("a/m.brv", 11), ("b/m.brv", 3)] {
        client.open(&project.uri(path), "A headline.\nDO R.outer R.inner");
        assert_eq!(client.diagnostics(&project.uri(path))[0]["range"], range(1, start, start + 7));
    }
}

#[test]
fn a_burst_of_edits_is_applied_and_published_in_order() {
    let project = Project::new(&[(DICT, FERRY)]);
    let (mut client, uri) = (Client::start(&project), project.uri("a.brv"));
    client.open(&uri, FAULTY);
    for version in 2..500 {
        client.change(&uri, version, json!([{"range": range(1, version, version), "text": " "}]));
    }
    for version in 1..500 {
        let published = client.published(&uri);
        assert_eq!(published["version"], version);
        assert_eq!(published["diagnostics"][0]["range"], range(1, version + 2, version + 8));
    }
}

#[test]
fn closing_clears_findings_and_reopening_brings_them_back() {
    let project = Project::new(&[(DICT, FERRY)]);
    let (mut client, uri) = (Client::start(&project), project.uri("a.brv"));
    for _ in 0..2 {
        client.open(&uri, FAULTY);
        assert_eq!(client.codes(&uri), ["undefined-rule"]);
        client.close(&uri);
        assert_eq!(client.codes(&uri), [""; 0]);
    }
}

#[test]
fn a_redefinition_points_at_the_first_definition() {
    let project = Project::new(&[(DICT, "# 🍊\nx = 🍊; TOC = docs/index.md")]);
    let (mut client, uri) = (Client::start(&project), project.uri("a.brv"));
    client.open(&uri, "A headline.\nDEF TOC = a.md");
    let location = &client.diagnostics(&uri)[0]["relatedInformation"][0]["location"];
    assert_eq!(location, &json!({"uri": project.uri(DICT), "range": range(1, 8, 11)}));
}

#[test]
fn bad_messages_get_an_error_and_the_server_lives() {
    let project = Project::new(&[(DICT, FERRY)]);
    let mut client = Client::start(&project);
    for (body, code) in [(&b"{not json"[..], -32700), (b"[]", -32600), (b"\xff", -32700)] {
        client.send_bytes(body);
        assert_eq!(client.wait_for(|message| message.get("error").is_some())["error"]["code"], code);
    }
    for (method, code) in [("$/unknown", -32601), ("unknown", -32601), ("textDocument/hover", -32602)] {
        assert_eq!(client.exchange(method, json!({}))["error"]["code"], code);
    }
    client.notify("$/cancelRequest", json!({"id": 1}));
    client.send_bytes(
        br#"{"jsonrpc":"2.0","method":"textDocument/didOpen","params":{"textDocument":
        {"uri":"untitled:a","languageId":"brevity","version":1,"text":"A headline.\n\ud83d R.nope"}}}"#,
    );
    assert_eq!(client.diagnostics("untitled:a")[0]["range"], range(1, 2, 8));
}

#[test]
fn exit_ends_the_process_while_its_input_is_open() {
    let project = Project::new(&[]);
    for shutdown in [json!({}), json!({"params": null}), json!({"params": {}})] {
        let mut client = Client::start(&project);
        let mut request = shutdown;
        (request["id"], request["method"]) = (json!("last"), json!("shutdown"));
        client.send(request);
        assert_eq!(client.wait_for(|message| message["id"] == "last").get("result"), Some(&Value::Null));
        client.notify("exit", Value::Null);
        assert_eq!(client.exit_status(), Some(0));
    }
}

#[test]
fn exit_or_the_end_of_input_without_shutdown_is_a_failure() {
    let project = Project::new(&[]);
    let mut client = Client::start(&project);
    client.notify("exit", Value::Null);
    assert_eq!(client.exit_status(), Some(1));
    let mut client = Client::start(&project);
    client.close_input();
    assert_eq!(client.exit_status(), Some(1));
}
