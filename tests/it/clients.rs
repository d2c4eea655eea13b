//! The server sends a client only what it declared, and does not outlive or keep it waiting.

use crate::support::{Client, DICT, Project, items};
use serde_json::{Value, json};

const THREAD: &str = "Headline.\nDO read P‸SR; #1 head=1a2b3c4d5e6f7a8b";

fn start(capabilities: Value) -> (Project, Client, Value) {
    let project = Project::new(&[(DICT, "PSR = src/parser.rs\n")]);
    let mut client =
        Client::start_with(&project, json!({"rootUri": project.uri(""), "capabilities": capabilities}));
    let place = client.open_at_cursor(&project.uri("a.brv"), THREAD);
    (project, client, place)
}

fn at_long_sha(place: &Value) -> Value {
    let position = json!({"line": 1, "character": 25});
    json!({"textDocument": place["textDocument"], "range": {"start": position, "end": position}, "context": {"diagnostics": [], "only": ["quickfix"]}})
}

#[test]
fn a_client_that_declares_nothing_gets_the_first_version_of_the_protocol() {
    let (_project, mut client, place) = start(json!({}));
    let offered = &client.initialized["capabilities"];
    assert_eq!(json!([offered["renameProvider"], offered["codeActionProvider"]]), json!([true, true]));
    assert_eq!(client.request("textDocument/hover", place.clone())["contents"]["kind"], "plaintext");
    assert_eq!(client.request("textDocument/codeAction", at_long_sha(&place)), json!([]));
    let lists = [
        client.request("textDocument/completion", place.clone())["items"].clone(),
        client.request("textDocument/documentSymbol", place),
        client.request("workspace/symbol", json!({"query": ""})),
    ];
    for list in lists {
        assert!(
            !items(&list).is_empty() && items(&list).iter().all(|item| item["kind"].as_u64().unwrap() <= 18),
            "{list}"
        );
    }
}

#[test]
fn the_markup_that_a_client_prefers_is_used() {
    for formats in [["plaintext", "markdown"], ["markdown", "plaintext"]] {
        let (_project, mut client, place) =
            start(json!({"textDocument": {"hover": {"contentFormat": formats}}}));
        assert_eq!(client.request("textDocument/hover", place)["contents"]["kind"], formats[0]);
    }
}

#[test]
fn without_action_literals_a_fix_is_a_command_that_applies_it() {
    let (project, mut client, place) = start(json!({"workspace": {"applyEdit": true}}));
    let command = client.request("textDocument/codeAction", at_long_sha(&place))[0].clone();
    assert!(
        items(&client.initialized["capabilities"]["executeCommandProvider"]["commands"])
            .contains(&command["command"])
    );
    client.send(json!({"id": "run", "method": "workspace/executeCommand", "params": command}));
    let asked = client.wait_for(|message| message["method"] == "workspace/applyEdit");
    assert_eq!(
        asked["params"]["edit"]["changes"][project.uri("a.brv")][0]["range"]["start"]["character"],
        30
    );
    client.send(json!({"id": asked["id"], "result": {"applied": true}}));
    assert_eq!(client.wait_for(|message| message["id"] == "run")["result"]["applied"], true);
}

#[cfg(unix)]
#[test]
fn the_server_ends_when_its_editor_dies() {
    let project = Project::new(&[]);
    let mut editor = project.isolated("sleep").arg("600").spawn().unwrap();
    let mut client = Client::start_with(&project, json!({"processId": editor.id(), "capabilities": {}}));
    editor.kill().unwrap();
    editor.wait().unwrap();
    assert_eq!(client.exit_status(), Some(1));
}
