//! Every feature reads the one model, so each gives the same answer about a statement.

use crate::support::{Client, DICT, FERRY, Project, items, strings, text};
use serde_json::{Value, json};

/// A thread in which lead and dev take turns, each with one of `bodies`.
fn exchange(bodies: &[&str]) -> Project {
    let ends = ["from=lead to=dev", "from=dev to=lead"].into_iter().cycle();
    let thread: String =
        ends.zip(bodies).map(|(ends, body)| format!("~~~ {ends}\nSee below.\n{body}\n")).collect();
    Project::new(&[(DICT, FERRY), ("a.brv", &thread)])
}

fn decoded(body: &str) -> Value {
    exchange(&[body]).json(&["decode", "a.brv"])["messages"][0]["statements"][0].clone()
}

fn page(body: &str) -> String {
    exchange(&[body]).run(&["decode", "a.brv"]).stdout
}

/// The hovers of the headline and of the first word of `body`.
fn hovers(body: &str) -> [String; 2] {
    let project = exchange(&[body]);
    let (mut client, uri) = (Client::start(&project), project.uri("a.brv"));
    client.open(&uri, &project.read("a.brv"));
    [1, 2].map(|line| client.hover(&uri, json!({"line": line, "character": 0})))
}

/// The English of `body`, which must be the same in JSON and in both hovers, and end alike on the page.
fn english(body: &str) -> String {
    let plain = text(&decoded(body)["plain"]).to_owned();
    let sentence = plain.split_inclusive(". ").next().unwrap().trim_end();
    for shown in hovers(body) {
        assert!(shown.replace('`', "").contains(sentence), "{sentence:?} is not in {shown:?}");
    }
    // On the page, a label takes the place of the lead-in and of the full stop.
    let last = sentence.trim_end_matches('.').rsplit(' ').next().unwrap();
    assert!(page(body).contains(last), "{last:?} is not in {:?}", page(body));
    plain
}

fn open(bodies: &[&str]) -> Value {
    exchange(bodies).json(&["log", "--open", "a.brv"])
}

fn verdict(source: &str, body: &str) -> String {
    let project = Project::new(&[(DICT, FERRY), ("s.txt", source), ("d.brv", body)]);
    text(&project.json(&["verify", "s.txt", "d.brv"])["verdict"]).to_owned()
}

#[test]
fn a_prohibition_does_not_keep_a_request() {
    let source = "Please delete the staging database.";
    for ban in ["DO NOT delete staging database", "NO delete staging database"] {
        assert_eq!(verdict(source, &format!("One request.\n{ban}")), "review");
        assert_eq!(verdict(source, &format!("{source}\n{ban}")), "review");
        assert_eq!(english(ban), "Don't delete staging database.");
        assert_eq!(open(&[ban]), json!([]));
    }
    assert_eq!(verdict(source, "One request.\nDO delete staging database"), "pass");
    assert_eq!(
        verdict("Please leave the staging database alone.", "One ban.\nNO edits to staging database"),
        "pass"
    );
}

#[test]
fn relayed_authority_is_not_approval_and_a_quote_relays_none() {
    for (body, is_relayed) in
        [("DO deploy by=@owner", true), ("DO deploy by=coord+owner", true), ("DO grep «by=owner»", false)]
    {
        for shown in hovers(body).into_iter().chain([page(body)]) {
            assert_eq!(shown.matches("not approval").count(), usize::from(is_relayed), "{shown}");
        }
    }
    assert_eq!(english("DO deploy by=coord+owner"), "Deploy (relayed from the coordinator and the owner).");
}

#[test]
fn a_hold_names_who_waits() {
    let body = "HOLD @qa deploy UNTIL #5 MERGED";
    assert_eq!(decoded(body)["actor"], "@qa");
    assert_eq!(english(body), "On hold: @qa deploy until #5 is merged.");
    assert_eq!(strings(&open(&[body]), "owed_by"), ["qa"]);
}

#[test]
fn ready_covers_each_pull_request_that_it_lists() {
    assert!(english("READY #12, #13").starts_with("#12, #13 are ready"));
    assert_eq!(open(&["DO fix #12\nDO fix #13", "READY #12, #13"]), json!([]));
}

#[test]
fn ready_with_an_exception_is_not_ready() {
    assert!(english("READY #12 except ci").starts_with("#12 is not fully ready"));
    assert_eq!(strings(&open(&["DO fix #12", "READY #12 except ci"]), "text"), ["DO fix #12"]);
}

#[test]
fn the_sender_may_name_itself() {
    assert_eq!(decoded("I DONE rebase #12")["plain"], english("DONE rebase #12"));
    assert_eq!(open(&["DO rebase #12", "I DONE rebase #12"]), json!([]));
}

#[test]
fn an_issue_is_no_pull_request() {
    assert_eq!(items(&open(&["DO fix issue #12", "MERGED #12 abcdef123"])).len(), 1);
    assert_eq!(open(&["DO fix #12", "MERGED #12 abcdef123"]), json!([]));
    assert_eq!(open(&["DO fix issue #12", "DONE fix issue #12"]), json!([]));
}

#[test]
fn a_range_is_about_each_of_its_numbers() {
    let body = "DONE test #12-#14";
    let count = |number| items(&exchange(&[body]).json(&["log", "a.brv", "--ref", number])).len();
    assert_eq!(["12", "13", "14", "15"].map(count), [1, 1, 1, 0]);
    assert_eq!(english(body), "Done: test #12 through #14.");
    assert_eq!(open(&["DO test #13", body]), json!([]));
}

#[test]
fn a_numbered_range_carries_each_entry() {
    let body = "NUM 20: #12-#14";
    assert_eq!(
        verdict("Entries 20, 21 and 22 record #12, #13 and #14.", &format!("Three entries.\n{body}")),
        "pass"
    );
    assert_eq!(english(body), "Entry 20 records #12, entry 21 records #13 and entry 22 records #14.");
}

#[test]
fn lint_and_decode_find_the_same_slots() {
    let codes = |body| exchange(&[body]).codes(&["a.brv"]);
    assert_eq!(codes("CHK lint a.rs:10 fine"), ["missing-slot"]);
    assert_eq!(english("CHK lint a.rs:10 fine"), "My check: lint a.rs:10 fine.");
    assert_eq!(codes("CHK lint a.rs:10: fine"), [""; 0]);
    assert_eq!(english("CHK lint a.rs:10: fine"), "My check: lint a.rs:10: fine.");
    assert_eq!(codes("FIX count (3 -> 4)"), [""; 0]);
    assert_eq!(english("FIX count (3 -> 4)"), "My correction: count (3 — corrected to: 4).");
}

#[test]
fn a_full_stop_does_not_make_none_a_reply() {
    assert_eq!(english("REPLY none."), "No reply is needed.");
    assert_eq!(open(&["REPLY none."]), json!([]));
}

#[test]
fn a_verb_after_a_comma_in_a_branch_starts_a_statement_of_that_branch() {
    let page = page("IF ci=green THEN open PR ELSE stop, REPLY failures");
    assert!(page.contains("otherwise, stop, reply: failures"), "{page}");
}

#[test]
fn the_clauses_of_a_corrected_statement_are_not_conditions_of_the_correction() {
    let body = "FIX HOLD #5 UNTIL 10:00Z -> UNTIL 12:00Z";
    assert_eq!(decoded(body)["conditions"], json!([]));
    assert_eq!(english(body), "My correction: hold #5 until 10:00 UTC — corrected to: until 12:00 UTC.");
}
