//! Threads inside Markdown.

use crate::support::{Client, DICT, FERRY, Project, items, strings, text};
use serde_json::json;

const NOTES: &str = "DO R.prose\n\n- ```brv\n  One.\n  DEF PSR = a.rs; DO R.first, PSR\n  ~~~\n  Two.\n  ```\n\n\
    ````markdown\n```brevity\nShown.\nDO R.example\n```\n````\n\n~~~brevity\nThree.\nDO R.second, PSR\n~~~\n";

#[test]
fn only_tagged_fences_are_checked_and_each_is_its_own_thread() {
    let project = Project::new(&[(DICT, FERRY), ("notes.md", NOTES), ("plain.md", "DO R.prose")]);
    let lines: Vec<_> = items(&project.json(&["check"])).iter().map(|found| found["line"].clone()).collect();
    assert_eq!(lines, [5, 19]);
    assert!(project.run(&["check"]).stderr.contains("Checked 2 files"));
    assert_eq!(
        strings(&project.json(&["decode", "notes.md"])["messages"], "headline"),
        ["One.", "Two.", "Three."]
    );
}

#[test]
fn a_fence_gets_diagnostics_hover_and_completion() {
    let project = Project::new(&[(DICT, FERRY)]);
    let (mut client, uri) = (Client::start(&project), project.uri("notes.md"));
    let place = client.open_at_cursor(&uri, "LOG\n```brevity\nAbout #4.\nDO edit LOG, R.ro‸\n```\nR.ro");
    assert_eq!(client.codes(&uri), ["undefined-rule"]);
    assert_eq!(text(&client.request("textDocument/completion", place)["items"][0]["label"]), "R.rollout");
    assert!(client.hover(&uri, json!({"line": 3, "character": 8})).contains("docs/CHANGELOG.md"));
    assert_eq!(client.hover(&uri, json!({"line": 0, "character": 0})), "");
    let outside = json!({"textDocument": {"uri": uri}, "position": {"line": 5, "character": 4}});
    assert!(client.request("textDocument/completion", outside).is_null());
}

#[test]
fn a_fence_in_a_block_quote_is_read_and_one_in_a_comment_is_not() {
    let notes = "<!--\n```brevity\nHidden.\nDO R.hidden\n```\n-->\n\n> ```brevity\n> One.\n> DO R.quoted\n> > Prose.\n\
        > ~~~ from=qa\n> Two.\n>\n> NO deploys\n> ```\n";
    for notes in [notes.to_owned(), notes.replace('\n', "\r\n")] {
        let project = Project::new(&[(DICT, FERRY), ("notes.md", &notes)]);
        let found = project.json(&["check"]);
        assert_eq!((items(&found).len(), &found[0]["line"], &found[0]["column"]), (1, &json!(10), &json!(6)));
        let messages = &project.json(&["decode", "notes.md"])["messages"];
        assert_eq!(strings(messages, "headline"), ["One.", "Two."]);
        assert_eq!(strings(&messages[0]["statements"], "kind"), ["statement", "prose"]);
        assert_eq!(messages[1]["envelope"], json!({"from": "qa"}));
        assert_eq!(strings(&messages[1]["statements"], "verb"), ["NO"]);
    }
}

#[test]
fn any_line_end_and_any_case_of_the_extension_will_do() {
    for (name, end) in [("a.md", "\r"), ("a.md", "\r\n"), ("a.MD", "\n")] {
        let project =
            Project::new(&[(DICT, FERRY), (name, &"```brv\nWait.\nHOLD #4\n```\n".replace('\n', end))]);
        assert_eq!(project.codes(&["check", "."]), ["missing-slot"], "{name} with {end:?}");
    }
}

#[test]
fn findings_past_the_limit_come_back_when_earlier_fences_are_deleted() {
    let project = Project::new(&[(DICT, "R.a = wait\n")]);
    let (mut client, uri) = (Client::start(&project), project.uri("a.md"));
    client.open(&uri, &"```brevity\nA headline.\nDO R.nope\n```\n".repeat(1200));
    assert_eq!(client.codes(&uri).last().unwrap(), "too-large");
    let range = json!({"start": {"line": 0, "character": 0}, "end": {"line": 4 * 500, "character": 0}});
    client.change(&uri, 2, json!([{"range": range, "text": ""}]));
    assert_eq!(client.codes(&uri), ["undefined-rule"; 700]);
}
