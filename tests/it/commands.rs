//! The commands that editors send.

use crate::support::{Client, DICT, FERRY, Project, text};
use serde_json::{Value, json};

fn execute(client: &mut Client, name: &str, argument: Value) -> Value {
    client.exchange(
        "workspace/executeCommand",
        json!({"command": format!("brevity-lsp.{name}"), "arguments": [argument]}),
    )
}

#[test]
fn pasted_text_is_decoded_with_the_dictionary_of_the_workspace_or_the_uri() {
    let project = Project::new(&[(DICT, FERRY), ("other/.brevity/DICT.md", "LOG = other.log")]);
    let mut client = Client::start(&project);
    for (uri, meaning) in [
        (Value::Null, "docs/CHANGELOG.md"),
        (json!(project.uri("other")), "other.log"),
        (json!(project.uri("other/a.rs")), "other.log"),
    ] {
        let result = &execute(&mut client, "decode", json!({"text": "DO read LOG", "uri": uri}))["result"];
        assert!(text(&result["content"]).contains(&format!("read `{meaning}`")), "{result}");
        assert_eq!(result["warnings"], json!([]));
    }
}

#[test]
fn a_selected_claim_is_explained_though_it_is_a_first_line() {
    let project = Project::new(&[(DICT, FERRY)]);
    let result = execute(&mut Client::start(&project), "decode", json!({"text": "H.seats:4 is slow"}));
    assert!(text(&result["result"]["content"]).contains("services/booking/src/handlers/seats.rs"));
}

#[test]
fn an_open_document_is_decoded_as_edited_and_a_missing_dictionary_is_said() {
    let project = Project::new(&[("a.brv", "On disk.")]);
    let (mut client, uri) = (Client::start(&project), project.uri("a.brv"));
    assert_eq!(execute(&mut client, "decode", json!({"uri": uri}))["error"]["code"], -32602);
    client.open(&uri, "In the buffer.");
    let result = &execute(&mut client, "decode", json!({"uri": uri, "format": "json"}))["result"];
    assert_eq!(result["content"]["messages"][0]["headline"], "In the buffer.");
    assert!(text(&result["warnings"][0]).contains("no .brevity/DICT.md"));
}

#[test]
fn a_dictionary_is_created_once() {
    let project = Project::new(&[]);
    let mut client = Client::start(&project);
    for created in [true, false] {
        let result = &execute(&mut client, "createDictionary", json!({}))["result"];
        assert_eq!(result, &json!({"uri": project.uri(DICT), "created": created}));
    }
}

#[test]
fn the_first_of_two_senders_counts_in_json_as_on_the_page() {
    let project = Project::new(&[("a.brv", "~~~ from=dev from=owner\nIt is done.")]);
    assert_eq!(project.json(&["decode", "a.brv"])["messages"][0]["envelope"]["from"], "dev");
}
