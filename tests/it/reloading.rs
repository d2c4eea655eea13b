//! Open messages follow their dictionary, without a keystroke and without the client's help.

use crate::support::{Client, DICT, Project};
use serde_json::json;

const MESSAGE: &str = "A headline.\nDO R.one";

#[test]
fn a_dictionary_created_edited_replaced_or_deleted_on_disk() {
    let project = Project::new(&[]);
    let (mut client, uri) = (Client::start(&project), project.uri("a.brv"));
    client.open(&uri, MESSAGE);
    assert_eq!(client.codes(&uri), ["no-dictionary"]);
    project.write(DICT, "R.one = x");
    client.await_codes(&uri, &[]);
    project.write(DICT, "R.two = x");
    client.await_codes(&uri, &["undefined-rule"]);
    project.write("next.md", "R.one = x");
    std::fs::rename(project.root.join("next.md"), project.root.join(DICT)).unwrap();
    client.await_codes(&uri, &[]);
    std::fs::remove_file(project.root.join(DICT)).unwrap();
    client.await_codes(&uri, &["no-dictionary"]);
}

#[test]
fn an_open_buffer_outranks_the_disk_until_it_is_closed() {
    let project = Project::new(&[(DICT, "R.two = x")]);
    let (mut client, uri, dictionary) = (Client::start(&project), project.uri("a.brv"), project.uri(DICT));
    client.open(&uri, MESSAGE);
    client.open(&dictionary, "R.two = x");
    client.change(&dictionary, 2, json!([{"text": "R.one = x\nR.one = y"}]));
    client.await_codes(&uri, &[]);
    client.await_codes(&dictionary, &["redefinition"]);
    client.close(&dictionary);
    client.await_codes(&uri, &["undefined-rule"]);
}

#[test]
fn a_dictionary_that_was_never_saved_counts() {
    let project = Project::new(&[]);
    let (mut client, uri) = (Client::start(&project), project.uri("a.brv"));
    client.open(&project.uri(DICT), "R.one = x");
    client.open(&uri, MESSAGE);
    assert_eq!(client.codes(&uri), [""; 0]);
}

#[test]
fn a_def_that_comes_or_goes_changes_later_messages() {
    let project = Project::new(&[]);
    let (mut client, uri) = (Client::start(&project), project.uri("a.brv"));
    client.open(&uri, "One.\nDEF PSR = a.rs; DO read PSR\n~~~\nTwo.\n~~~\nThree.\nDO read PSR");
    assert_eq!(client.diagnostics(&uri)[0]["relatedInformation"][0]["location"]["range"]["start"]["line"], 1);
    let first_body = json!({"start": {"line": 1, "character": 0}, "end": {"line": 2, "character": 0}});
    client.change(&uri, 2, json!([{"range": first_body, "text": ""}]));
    assert_eq!(client.codes(&uri), [""; 0]);
}

#[test]
fn large_threads_follow_their_dictionary_after_a_burst_of_keys() {
    let project = Project::new(&[(DICT, "R.a = wait\n")]);
    let (mut client, dictionary) = (Client::start(&project), project.uri(DICT));
    let thread = format!("{}Last.\nDO R.abc\n", "A headline.\nDO rebase #12 on main\n~~~\n".repeat(3000));
    let uris = ["a.brv", "b.brv"].map(|name| project.uri(name));
    for uri in &uris {
        client.open(uri, &thread);
        assert_eq!(client.codes(uri), ["undefined-rule"]);
    }
    client.open(&dictionary, "R.a = wait\n");
    for (version, name) in (2..).zip(["R.ab", "R.abc"]) {
        client.change(&dictionary, version, json!([{"text": format!("{name} = wait\n")}]));
    }
    // A request does not wait for the pause.
    assert!(client.hover(&uris[1], json!({"line": 9001, "character": 4})).contains("wait"));
    uris.iter().for_each(|uri| client.await_codes(uri, &[]));
}

#[test]
fn a_key_between_definitions_keeps_the_colours_and_moves_what_points_at_them() {
    let text = "R.old = until 2020-01-05: wait\n";
    let project = Project::new(&[(DICT, text)]);
    let (mut client, dictionary, uri) = (Client::start(&project), project.uri(DICT), project.uri("a.brv"));
    client.open(&dictionary, text);
    client.open(&uri, "A headline.\nDO R.old\n");
    let line = |client: &mut Client| {
        client.diagnostics(&uri)[0]["relatedInformation"][0]["location"]["range"]["start"]["line"].clone()
    };
    assert_eq!(line(&mut client), 0);
    let colours = client.request("textDocument/semanticTokens/full", json!({"textDocument": {"uri": uri}}));
    client.change(&dictionary, 2, json!([{"text": format!("# Names\n\n{text}")}]));
    assert_eq!(line(&mut client), 2);
    let about = json!({"textDocument": {"uri": uri}, "previousResultId": colours["resultId"], "position": {"line": 1, "character": 4}});
    assert_eq!(client.request("textDocument/semanticTokens/full/delta", about.clone())["edits"], json!([]));
    assert_eq!(client.request("textDocument/documentHighlight", about).as_array().unwrap().len(), 1);
}

#[test]
fn deleting_faulty_settings_clears_their_error() {
    let project = Project::new(&[(DICT, ""), (".brevity/lsp.toml", "nonsense")]);
    let (mut client, settings) = (Client::start(&project), project.uri(".brevity/lsp.toml"));
    client.open(&project.uri("a.brv"), "A headline.\n");
    assert_eq!(client.diagnostics(&settings).len(), 1);
    std::fs::remove_file(project.root.join(".brevity/lsp.toml")).unwrap();
    assert!(client.diagnostics(&settings).is_empty());
}
