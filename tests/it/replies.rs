//! Drafting a reply, and what the draft leaves unanswered.

use crate::support::{Client, DICT, Project, items, strings, text};
use expect_test::expect;
use serde_json::json;

const RECEIVED: &str = "~~~ from=lead to=dev at=2031-03-03T09:00:00Z\nPlease fix it.‸\nASK1 which port?\nDO fix it\n\
    ASK2 which host?\nREPLY #N, head, test count WHEN ci=green\n";

/// The file after "Draft a reply" at its cursor. None if that is not offered.
fn drafted(project: &Project, path: &str, fixture: &str) -> Option<String> {
    let mut client = Client::start(project);
    project.write(path, fixture.replace('‸', ""));
    let mut params = client.open_at_cursor(&project.uri(path), fixture);
    params["range"] = json!({"start": params["position"], "end": params["position"]});
    params["context"] = json!({"diagnostics": []});
    let actions = client.request("textDocument/codeAction", params);
    project.apply(&items(&actions).iter().find(|action| action["title"] == "Draft a reply")?["edit"]);
    Some(project.read(path))
}

fn unanswered(thread: &str) -> String {
    let project = Project::new(&[]);
    let (mut client, uri) = (Client::start(&project), project.uri("a.brv"));
    client.open(&uri, &thread.replace('‸', ""));
    let lenses = client.request("textDocument/codeLens", json!({"textDocument": {"uri": uri}}));
    text(&lenses[0]["command"]["title"]).to_owned()
}

#[test]
fn a_draft_has_a_blank_for_each_answer_and_each_thing_to_send() {
    let project = Project::new(&[]);
    let thread = drafted(&project, "a.brv", RECEIVED).unwrap();
    expect![[r#"
        ~~~ from=dev to=lead
        <write the main fact>.
        A1 <answer>
        A2 <answer>
        #<number> head=<sha>; test count: <value>
    "#]]
    .assert_eq(thread.strip_prefix(&RECEIVED.replace('‸', "")).unwrap());
    assert_eq!(project.codes(&[]), ["unfilled-blank"; 6]);
    assert_eq!(drafted(&project, "a.brv", "It is fixed.‸\nDONE fix it\n"), None);
}

#[test]
fn a_draft_has_the_facts_of_the_branch() {
    let project = Project::committed(&[(DICT, "base = trunk\n"), (".gitignore", "*.brv\n")]);
    project.write("src/port.rs", "const PORT: u16 = 80;\n");
    for step in ["branch -M trunk", "switch -qc fix/port", "add -A", "commit -qm port"] {
        project.git(step);
    }
    let thread = drafted(&project, "a.brv", "Please fix it.‸\nREPLY head of #4, files\n").unwrap();
    let lines: Vec<&str> = thread.lines().skip(4).collect();
    assert!(lines[0].starts_with("#4 fix/port head=") && lines[0].contains(" contains-trunk="), "{thread}");
    assert_eq!(lines[1..], ["FILES new: src/port.rs ONLY; +1/-0"]);
    assert_eq!(project.codes(&["a.brv"]), ["unfilled-blank"]);
}

#[test]
fn a_draft_ends_its_thread_and_keeps_its_margin_and_line_ends() {
    let project = Project::new(&[]);
    let fixture = "> ```brevity\r\n> Which?‸\r\n> ASK which port?\r\n> ~~~\r\n> Later.\r\n> ```\r\nText.\r\n";
    let added = "> Later.\r\n> ~~~\r\n> <write the main fact>.\r\n> A1 <answer>\r\n> ```\r\nText.\r\n";
    let markdown = drafted(&project, "a.md", fixture).unwrap();
    assert!(markdown.ends_with(added), "{markdown:?}");
}

#[test]
fn a_draft_says_what_it_leaves_unanswered() {
    let reply = |body: &str| unanswered(&format!("{RECEIVED}~~~ from=dev to=lead\nIt is fixed.\n{body}"));
    let awaited = "“REPLY #N, head, test count WHEN ci=green”";
    assert_eq!(reply("A1 80\nA2 <answer>"), format!("Unanswered: question 2 and {awaited}"));
    assert_eq!(reply("A1 80\nA2 localhost\n#4 head=1a2b3c4d5 ci=green; test count: 12"), "");
    for other in ["from=dev to=lead at=2031-03-03T10:00:00Z", "from=dev to=qa", "from=lead to=dev"] {
        assert_eq!(unanswered(&format!("{RECEIVED}~~~ {other}\nSomething else.")), "", "{other}");
    }
    assert_eq!(unanswered("Which?\nASK which port?\n~~~\nSomething else.\nDO wait"), "");
}

#[test]
fn completion_offers_the_next_answer() {
    let project = Project::new(&[]);
    let mut client = Client::start(&project);
    let draft = format!("{}~~~ from=dev to=lead\nIt is fixed.\nA1 80\nA‸", RECEIVED.replace('‸', ""));
    let params = client.open_at_cursor(&project.uri("a.brv"), &draft);
    let offered = client.request("textDocument/completion", params);
    assert_eq!(strings(&offered["items"], "label")[0], "A2");
    assert_eq!(offered["items"][0]["detail"], "Question 2: which host?");
}
