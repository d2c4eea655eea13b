//! What the owner reads first in `status`. The weeks in `tests/days` are model-written and model-labelled.

use crate::status::status;
use crate::support::{Client, DICT, Project, items, strings, text};
use expect_test::{expect, expect_file};
use serde_json::{Value, json};
use std::io::{BufRead, BufReader};
use std::process::Stdio;

#[test]
fn each_labelled_week_has_its_merge_queue() {
    for team in ["fatura", "skerry", "fieldglass", "bookshop"] {
        let project = Project::copy_of(&format!("tests/days/{team}"));
        let labels: Value = serde_json::from_str(&project.read("labels.json")).unwrap();
        let found = project.json(&["status", "day.brv"]);
        for (label, is_ready) in [("ready", true), ("not_ready", false)] {
            for number in items(&labels[label]) {
                let pull =
                    items(&found["pull_requests"]).iter().find(|pull| pull["number"] == *number).unwrap();
                assert_eq!(pull["readiness"] == "ready", is_ready, "{team}: {pull}");
            }
        }
    }
}

#[test]
fn a_week_reads_as_a_summary_and_as_one_agents_part() {
    let project = Project::copy_of("tests/days/fatura");
    expect_file!["../expected/week.txt"].assert_eq(&project.run(&["status", "day.brv"]).stdout);
    let part = project.run(&["status", "day.brv", "--for", "@e5a170", "--since", "2026-10-15"]);
    expect_file!["../expected/week-for-one.txt"].assert_eq(&part.stdout);

    let owed = project.json(&["status", "day.brv", "--for", "e5a170"]);
    assert!(strings(&owed["open"], "owed_by").iter().all(|name| name == "e5a170"));
    assert_eq!(items(&owed["open"]).iter().filter(|item| item["overdue"] == true).count(), 1);

    let unknown = project.run(&["status", "day.brv", "--for", "nobody"]);
    assert!(
        unknown.status == 2 && unknown.stderr.contains("no agent is called `nobody`"),
        "{}",
        unknown.stderr
    );
}

#[test]
fn a_pull_request_is_ready_or_says_why_not() {
    let ready = "dev>lead: READY #5 head=1a2b3c4d5 contains-main=9f8e7d6c5";
    for (later, readiness) in [
        ("lead>dev: thanks", "ready"),
        ("lead>dev: HOLD #5 UNTIL owner has reviewed the flaw", "held"),
        ("lead>dev: NO merge of #5", "held"),
        ("lead>dev: ORDER #6 > #5", "held"),
        ("lead>dev: #5 DIRTY", "conflict"),
        ("lead>qa: MERGED #4 5e6f7a8b9", "stale"),
        ("lead>dev: DO add a test to #5", "unfinished"),
        ("dev>lead: #5 head=5e6f7a8b9 ci=green", "unfinished"),
    ] {
        let found = status(&[ready, later]);
        let pull = items(&found["pull_requests"]).iter().find(|pull| pull["number"] == 5).unwrap();
        assert_eq!(
            json!([pull["readiness"], items(&pull["reasons"]).is_empty()]),
            json!([readiness, readiness == "ready"]),
            "{later}"
        );
    }
    assert_eq!(status(&[ready])["pull_requests"][0]["command"], "gh pr merge 5 --squash");
}

#[test]
fn an_item_falls_due_with_its_condition() {
    let asked = "lead>dev: DO deploy WHEN #5 MERGED";
    assert_eq!(status(&[asked])["open"][0]["due"], false);
    assert_eq!(status(&[asked, "qa>lead: MERGED #5 1a2b3c4d5"])["open"][0]["due"], true);
}

#[test]
fn the_example_week_reads_as_its_saved_desk() {
    let project = Project::copy_of("examples/ferry");
    expect_file!["../expected/ferry-week.txt"].assert_eq(&project.run(&["status", "week.brv"]).stdout);
}

#[test]
fn watch_shows_the_status_again_after_each_change() {
    let project = Project::new(&[("a.brv", "~~~ from=dev to=lead\nNews.\nTELL owner to read LOG\n")]);
    let mut watching = project
        .command()
        .args(["status", "--watch"])
        .stdout(Stdio::piped())
        .stderr(Stdio::null())
        .spawn()
        .unwrap();
    let mut lines = BufReader::new(watching.stdout.take().unwrap()).lines().map(Result::unwrap);
    let mut shows = |part: &str| lines.any(|line| line.contains(part));
    assert!(shows("read LOG"));
    project.write(DICT, "LOG = docs/log.md\n");
    assert!(shows("read docs/log.md"));
    project.write("b.brv", "~~~ from=qa to=lead\nMore.\nTELL owner «it works»\n");
    assert!(shows("«it works»"));
    watching.kill().unwrap();
    watching.wait().unwrap();
    for refused in [
        &["status", "--watch", "-"][..],
        &["status", "--watch", "--format=html"],
        &["status", "--watch", "absent"],
    ] {
        assert_eq!(project.run(refused).status, 2, "{refused:?}");
    }
}

#[test]
fn the_desk_of_transcripts_has_the_lines_of_their_thread() {
    let project = Project::copy_of("examples/ferry");
    let mut client = Client::start(&project);
    let mut execute = |command: &str, stamp: &Value| {
        let argument = json!({"transcripts": [project.uri("transcripts")], "format": "desk", "stamp": stamp});
        client.request("workspace/executeCommand", json!({"command": command, "arguments": [argument]}))
    };
    let (desk, log) = (execute("brevity-lsp.status", &Value::Null), execute("brevity-lsp.log", &Value::Null));
    let agents =
        items(&desk["content"]["sections"]).iter().find(|section| section["kind"] == "agents").unwrap();
    let owed = items(&agents["entries"]).iter().flat_map(|agent| items(&agent["details"]));
    let line_of = |item: &Value| {
        text(&log["content"]).lines().nth(item["line"].as_u64().unwrap() as usize - 1).unwrap()
    };
    let shown: String = owed.map(|item| format!("{} | {}\n", line_of(item), text(&item["text"]))).collect();
    expect![[r#"
        ASK2 any customer paid twice? | Question 2: any customer paid twice?
        WILL R.rollout WHEN #217 MERGED | dev will follow rule R.rollout when #217 is merged.
        DO book 2 cars on quay WHEN #217 READY | qa should book 2 cars on quay (the staging site, which sells no real tickets) when #217 READY.
        REPLY result | qa should reply with result.
    "#]].assert_eq(&shown);
    assert_eq!(execute("brevity-lsp.status", &desk["stamp"]), Value::Null);
}
