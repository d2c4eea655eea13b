//! Input past the limits. `benches/` times the hostile inputs that stay below them.

use crate::support::{Client, DICT, FERRY, Project, items, text};
use serde_json::json;

const MIB: usize = 1 << 20;

#[test]
fn a_huge_document_is_named_and_the_others_are_still_checked() {
    let huge = "x".repeat(16 * MIB + 1);
    let project = Project::new(&[(DICT, FERRY), ("a.brv", &huge), ("b.brv", "Headline.\nDO R.nope")]);
    assert_eq!(project.codes(&[]), ["too-large", "undefined-rule"]);
    let outcome = project.run_with_input(&["decode"], &huge);
    assert!(outcome.status == 2 && outcome.stderr.contains("16 MiB"));

    let (mut client, uri) = (Client::start(&project), project.uri("a.brv"));
    client.open(&uri, &huge);
    assert_eq!(client.codes(&uri), ["too-large"]);
    client.change(&uri, 2, json!([{"text": "Headline.\nDO R.nope"}]));
    assert_eq!(client.codes(&uri), ["undefined-rule"]);
}

#[test]
fn a_huge_dictionary_is_named_wherever_it_is_missed() {
    let project = Project::new(&[(DICT, &"x".repeat(MIB + 1)), ("a.brv", "Headline.\nDO R.nope; HOLD it")]);
    assert_eq!(project.codes(&[]), ["too-large", "too-large", "missing-slot"]);
    assert!(text(&project.json(&["check"])[0]["message"]).contains("1 MiB"));
}

#[test]
fn a_huge_frame_is_skipped() {
    let project = Project::new(&[]);
    let mut client = Client::start(&project);
    client.send_bytes(&vec![b' '; 64 * MIB + 1]);
    assert!(
        text(&client.wait_for(|message| message.get("error").is_some())["error"]["message"])
            .contains("64 MiB")
    );
    assert!(client.request("shutdown", json!(null)).is_null());
}

#[test]
fn findings_are_cut_with_a_notice_and_come_back_as_earlier_ones_go() {
    let thread = "Headline.\nDO R.nope\n~~~\n".repeat(1500);
    let project = Project::new(&[(DICT, FERRY), ("a.brv", &thread)]);
    let codes = project.codes(&[]);
    assert_eq!((codes.len(), codes[1000].as_str()), (1001, "too-large"));
    let (mut client, uri) = (Client::start(&project), project.uri("a.brv"));
    client.open(&uri, &thread);
    assert_eq!(client.codes(&uri), codes);
    let first_600 = json!({"start": {"line": 0, "character": 0}, "end": {"line": 1800, "character": 0}});
    client.change(&uri, 2, json!([{"range": first_600, "text": ""}]));
    assert_eq!(client.codes(&uri), ["undefined-rule"; 900]);
}

#[test]
fn an_expansion_that_is_cut_says_so() {
    let doubling: String = (0..60).map(|level| format!("d{level}x = d{0}x,d{0}x\n", level + 1)).collect();
    let chain: String = (0..100).map(|level| format!("p{level}/ = p{}/a/\n", level + 1)).collect();
    let project = Project::new(&[(DICT, &(doubling + &chain)), ("a.brv", "Headline.\nd0x p0/file")]);
    let decoded = project.json(&["decode", "a.brv"]);
    let is_cut =
        items(&decoded["messages"][0]["terms"]).iter().map(|term| text(&term["means"]).contains("[cut:"));
    assert_eq!(is_cut.collect::<Vec<_>>(), [true, true]);
}

#[test]
fn conditions_that_are_not_repeated_are_mentioned() {
    let project = Project::new(&[("a.brv", &format!("Headline.\n{}DO a\n- b", "IF c THEN ".repeat(50)))]);
    let decoded = project.json(&["decode", "a.brv"]);
    let statements = items(&decoded["messages"][0]["statements"]);
    assert_eq!(
        statements.iter().map(|found| items(&found["conditions"]).len()).collect::<Vec<_>>(),
        [50, 12]
    );
    assert!(text(&statements[1]["plain"]).starts_with("Under further conditions given above"));
}

#[test]
fn a_list_of_symbols_that_is_cut_says_so() {
    let project = Project::new(&[(DICT, &"AB = x\n".repeat(50_002))]);
    let symbols = Client::start(&project).request("workspace/symbol", json!({"query": "ab"}));
    assert_eq!(items(&symbols).len(), 50_001);
    assert_eq!(symbols[50_000]["name"], "[cut: more than the limit of 50,000 symbols]");
}

#[test]
fn long_json_escapes_what_a_terminal_would_act_on_and_loses_nothing() {
    let line = "é\u{202e}🍊\u{9b}x".repeat(30_000);
    let project = Project::new(&[("a.brv", &format!("Headline.\n{line}\n{}", "é\u{7f}\n".repeat(2000)))]);
    let outcome = project.run(&["decode", "a.brv", "--format", "json"]);
    assert!(!outcome.stdout.contains(['\u{202e}', '\u{9b}', '\u{7f}']));
    assert_eq!(outcome.json()["messages"][0]["statements"][0]["text"], line);
}
