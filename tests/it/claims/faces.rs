//! The verdicts in `check`, on the page, in the hook and in an editor.

use super::Team;
use crate::support::{Client, Outcome, Project, items, position, strings};
use serde_json::json;

fn codes(team: &Team, body: &str) -> Vec<String> {
    strings(&team.run_in(".", &["check", "-", "--format", "json"], body).json(), "code")
}

/// The id with its fifth digit changed.
fn mistyped(id: &str) -> String {
    format!("{}{}{}", &id[..4], if &id[4..5] == "a" { "b" } else { "a" }, &id[5..])
}

#[test]
fn check_reports_each_verdict_and_never_mends_a_claim() {
    let team = Team::new();
    assert_eq!(codes(&team, "#5 head={fix/fare} contains-trunk={start}"), ["stale-claim"]);
    assert_eq!(codes(&team, "DO speed up srv/fare.rs:90"), ["missing-line"]);
    assert_eq!(codes(&team, "DO add a test at src/fare.rs:11"), [""; 0]);
    let thread = team.message("#5 head={fix/fare}\nFILES src/fare.rs ONLY");
    team.0.write("t.brv", &thread);
    let outcome = team.0.run(&["check", "--fix", "t.brv"]);
    assert_eq!(outcome.status, 1);
    assert!(outcome.stdout.contains(&team.fill("{fix/fare} also changes src/seat.rs")), "{}", outcome.stdout);
    assert_eq!(team.0.read("t.brv"), thread);
    team.0.write(".brevity/lsp.toml", "git = false\n");
    assert_eq!(codes(&team, "#5 head={fix/fare} has={trunk}\nWARN src/fare.rs:90 is slow"), [""; 0]);
    team.assert(&[("#5 head={fix/fare} has={trunk}", "")]);
}

#[test]
fn a_thread_about_another_repository_gets_one_note() {
    let team = Team::new();
    let foreign = "#5 head=a1b2c3d4e\n#6 head=b1b2c3d4e\nMERGED #4 c1b2c3d4e 10:00Z";
    assert_eq!(codes(&team, foreign), ["unknown-commit"]);
    assert_eq!(codes(&team, &format!("{foreign}\n#7 head={{trunk}}")), ["unknown-commit"; 3]);
    let page = team.run_in(".", &["decode"], foreign).stdout;
    assert_eq!(page.matches("clone").count(), 1, "{page}");
}

#[test]
fn the_example_project_makes_no_noise_in_a_repository() {
    let project = Project::copy_of("examples/ferry");
    let before = project.codes(&[]);
    ["init -q", "add -A", "commit -qm first"].iter().for_each(|step| project.git(step));
    assert_eq!(project.codes(&[]), before);
}

#[test]
fn the_page_marks_each_line_in_every_format() {
    let team = Team::new();
    let body = "#5 head={fix/fare} contains-trunk={start}\nFILES src/fare.rs ONLY";
    for format in ["text", "markdown"] {
        let page = team.run_in(".", &["decode", "--format", format], body).stdout.replace('`', "");
        for mark in [
            "confirmed: {fix/fare} is in this clone",
            "stale: {fix/fare} contains {start}, but trunk has moved on to {trunk}",
            "contradicted: {fix/fare} also changes src/seat.rs",
        ] {
            assert!(page.contains(&team.fill(mark)), "{page}");
        }
    }
    let argument = json!({"uri": team.0.uri("t.brv"), "text": team.message(body), "format": "html"});
    let command = json!({"command": "brevity-lsp.decode", "arguments": [argument]});
    let page = Client::start(&team.0).request("workspace/executeCommand", command).to_string();
    assert!(page.contains("contradicted: "), "{page}");
}

#[test]
fn a_private_path_is_checked_and_not_given_away() {
    let team = Team::new();
    team.0.write(".brevity/DICT.local.md", "SEATS = src/seat.rs\n");
    let body = "#5 head={fix/fare}\nFILES src/fare.rs, not: SEATS";
    let page = team.run_in(".", &["decode", "--format", "markdown"], body).stdout;
    assert!(page.contains("changes SEATS") && !page.contains("seat.rs"), "{page}");
}

#[test]
fn the_hook_stops_what_is_false_now_and_gives_the_true_value() {
    let team = Team::new();
    let slip = mistyped(&team.id("fix/fare"));
    for (body, reason) in [
        ("MERGED #5 {fix/fare} 10:00Z", "is not on trunk"),
        ("DONE push fix/fare head={start}", "fix/fare is now at {fix/fare}"),
        ("#5 head={fix/fare} behind=0", "is 1 commit behind trunk"),
        (&format!("READY #5 head={slip}"), "one typo from {fix/fare}"),
        ("DONE push fix/fare head=a1b2c3d4e", "fix/fare is at {fix/fare}"),
        ("DONE open #5 head=a1b2c3d4e", "fetch first"),
    ] {
        let answer = team.hook(body);
        assert!(answer.contains("\"deny\"") && answer.contains(&team.fill(reason)), "{body}: {answer}");
    }
    for body in ["#5 head=a1b2c3d4e ci=green", "#5 fix/fare head={fix/fare} contains-trunk={start} behind=1"]
    {
        assert_eq!(team.hook(body), "");
    }
}

#[test]
fn the_hook_passes_on_what_could_mislead_the_reader() {
    let team = Team::new();
    team.0.write(".brevity/DICT.local.md", "SEATS = src/seat.rs\n");
    team.0.write(".brevity/DICT.md", "base = trunk\nMAP = src/map.rs\n");
    for (body, code) in [
        ("DO fix src/fare.rs:90", "missing-line"),
        ("DO fix src/faer.rs", "missing-path"),
        ("DO fix SEATS", "private-alias"),
        ("DO fix MAP", "uncommitted-alias"),
        ("WHEN ci=green: DO deploy; DO tag it", "ambiguous-scope"),
    ] {
        let answer = team.hook(body);
        assert!(answer.contains("additionalContext") && answer.contains(code), "{body}: {answer}");
    }
}

#[test]
fn the_hook_finds_the_project_from_the_variable() {
    let team = Team::new();
    let mut command = team.0.command();
    command.current_dir(team.0.root.parent().unwrap()).env("CLAUDE_PROJECT_DIR", &team.0.root).arg("hook");
    assert!(
        Outcome::of(&mut command, &team.hook_call("MERGED #5 {fix/fare} 10:00Z")).stdout.contains("deny")
    );
}

#[test]
fn an_editor_mends_each_claim() {
    let team = Team::new();
    let slip = format!("#5 head={}", mistyped(&team.id("fix/fare")));
    for (wrong, code, right) in [
        (slip.as_str(), "unknown-commit", "#5 head={fix/fare}"),
        ("#5 head={fix/fare} +900/-0", "false-claim", "#5 head={fix/fare} +32/-0"),
        ("MERGED #3 {fix/fare} 10:00Z", "false-claim", "MERGED #3 {trunk} 10:00Z"),
        (
            "#5 head={fix/fare}\nFILES src/fare.rs ONLY",
            "false-claim",
            "#5 head={fix/fare}\nFILES src/seat.rs, src/fare.rs ONLY",
        ),
        (
            "#5 head={fix/fare}\nFILES ONLY src/fare.rs",
            "false-claim",
            "#5 head={fix/fare}\nFILES ONLY src/seat.rs, src/fare.rs",
        ),
    ] {
        let (mut client, uri, thread) = (Client::start(&team.0), team.0.uri("t.brv"), team.message(wrong));
        team.0.write("t.brv", format!("Now. {thread}"));
        client.open(&uri, &thread);
        client.await_codes(&uri, &[code]);
        // The fix moves with an edit before git is asked again.
        let start = position("");
        client.change(&uri, 2, json!([{"range": {"start": start, "end": start}, "text": "Now. "}]));
        let range = json!({"start": start, "end": position(&thread)});
        let context = json!({"diagnostics": [], "only": ["quickfix"]});
        let params = json!({"textDocument": {"uri": uri}, "range": range, "context": context});
        team.0.apply(&items(&client.request("textDocument/codeAction", params))[0]["edit"]);
        assert_eq!(team.0.read("t.brv"), format!("Now. {}", team.message(right)));
    }
}

#[test]
fn an_editor_hears_again_when_a_ref_moves() {
    let team = Team::new();
    let (mut client, uri) = (Client::start(&team.0), team.0.uri("t.brv"));
    client.open(&uri, &team.message("MERGED #5 {fix/fare} 10:00Z"));
    client.await_codes(&uri, &["false-claim"]);
    team.git("merge -q --no-edit fix/fare");
    client.await_codes(&uri, &[]);
}
