//! `status`, and a thread's state in the editor.

use crate::support::{Client, DICT, FERRY, Project, items, position, strings};
use expect_test::{expect, expect_file};
use serde_json::{Value, json};

/// A thread of `from>to: statements` lines.
pub fn thread(messages: &[&str]) -> String {
    let message = |message: &&str| {
        let ((from, to), body) =
            message.split_once(": ").map(|(ends, body)| (ends.split_once('>').unwrap(), body)).unwrap();
        format!("~~~ from={from} to={to}\nHere is the news.\n{body}\n")
    };
    messages.iter().map(message).collect()
}

pub fn status(messages: &[&str]) -> Value {
    Project::new(&[(DICT, FERRY), ("a.brv", &thread(messages))]).json(&["status", "a.brv"])
}

#[test]
fn the_example_day_reads_as_text_and_as_markdown() {
    let project = Project::copy_of("examples/ferry");
    let outcome = project.run(&["status", "day.brv"]);
    assert_eq!((outcome.status, outcome.stderr.as_str()), (0, ""));
    expect_file!["../expected/status.txt"].assert_eq(&outcome.stdout);
    expect_file!["../expected/status.md"]
        .assert_eq(&project.run(&["status", "day.brv", "--format=markdown"]).stdout);
}

#[test]
fn threads_beside_transcripts_are_said_to_be_left_out() {
    let project = Project::copy_of("examples/ferry");
    assert!(project.run(&["status"]).stderr.contains("its threads are left out"));
    assert!(!project.run(&["status", "transcripts", "week.brv"]).stderr.contains("threads are left out"));
}

#[test]
fn other_work_on_the_same_pull_request_settles_nothing() {
    let found = status(&["lead>dev: DO rebase #5\nDO add regression test to #5", "dev>lead: DONE rebase #5"]);
    assert_eq!(strings(&found["open"], "text"), ["DO add regression test to #5"]);
    let settled = &found["settled"][0];
    assert_eq!(
        json!([settled["line"], settled["by"]["line"], settled["by"]["text"], settled["certain"]]),
        json!([3, 7, "DONE rebase #5", true])
    );
}

#[test]
fn what_only_looks_like_evidence_keeps_the_debt() {
    for [request, answer] in [
        ["DO add regression test to #5", "DONE add unit test to #5"],
        ["DO add regression test to #5", "DONE add retry to #5\n#5 head=1a2b3c4d5 ci=green"],
        ["DO rotate the SMS token", "DONE rotate the SMTP password"],
        ["DO document the importer", "DONE fix the importer"],
        ["DO deploy main to staging", "READY #5 head=1a2b3c4d5 contains-main=9f8e7d6c5"],
        ["DO rotate the payment key", "> I made a new payment key, but it is not installed."],
        ["DO mention the units", "> The units page is up as #5, still without the mention.\n#5 OPEN"],
        ["ASK2 refund of a group booking possible?", "A1 yes, the booking fee gets a refund"],
        ["DO rebase #5", "WILL rebase #5"],
        ["HOLD #5 UNTIL @dev confirms itest passes", "CHK lint on #6: pass"],
        ["HOLD #5 UNTIL e2e passes on Galaxy A14", "CHK e2e on Pixel 8: pass"],
        ["ASK is the plate number mandatory?", "DONE TELL owner «is the plate number mandatory?»"],
    ] {
        let found = status(&[&format!("lead>dev: {request}"), &format!("dev>lead: {answer}")]);
        assert_eq!(found["open"][0]["text"], request, "{answer}");
    }
}

#[test]
fn each_kind_of_evidence_settles_its_item() {
    for [request, answer] in [
        ["lead>dev: DO close #5", "qa>lead: #5 CLOSED"],
        ["lead>dev: DO update H.seats", "dev>lead: DONE update services/booking/src/handlers/seats.rs"],
        ["lead>dev: DO fix the lock in #5", "dev>lead: READY #5 head=1a2b3c4d5"],
        ["lead>dev: DO run itest", "dev>lead: CHK itest: 9 pass"],
        ["lead>dev: HOLD #5 UNTIL I say so", "lead>dev: GO merge #5"],
        ["lead>dev: HOLD #5 UNTIL #6 ci=green", "qa>lead: #6 ci=green"],
        ["lead>dev: REPLY head of #5", "dev>lead: #5 head=1a2b3c4d5"],
        ["lead>dev: DO drop the old index", "lead>dev: FIX DO drop the old index -> WITHDRAWN"],
    ] {
        assert_eq!(items(&status(&[request])["open"]).len(), 1, "{request}");
        assert_eq!(status(&[request, answer])["open"], json!([]), "{request}");
    }
}

#[test]
fn a_new_head_voids_the_old_heads_checks() {
    let found = status(&["dev>lead: #5 head=1a2b3c4d5 ci=green", "dev>lead: #5 head=9f8e7d6c5"]);
    assert_eq!(
        json!([found["pull_requests"][0]["head"], found["pull_requests"][0]["ci"]]),
        json!(["9f8e7d6c5", null])
    );
}

#[test]
fn each_kind_of_conflict_is_told_from_its_look_alike() {
    for (kind, first, clash, fine) in [
        (
            "deadlock",
            "a>c: HOLD #1 UNTIL #2 MERGED",
            "b>c: HOLD #2 UNTIL #1 MERGED",
            "b>c: HOLD #2 UNTIL #3 MERGED",
        ),
        ("order", "a>c: ORDER #1 > #2", "b>c: ORDER #2 > #1", "a>c: ORDER #2 > #1"),
        (
            "ownership",
            "a>c: OWN a: H.seats ONLY, until #5 lands",
            "b>c: OWN b: H.seats ONLY",
            "a>c: OWN b: H.seats ONLY",
        ),
        (
            "status",
            "a>c: #1 head=1a2b3c4d5 ci=green",
            "b>c: #1 head=1a2b3c4d5 ci=red",
            "b>c: #1 head=9f8e7d6c5 ci=red",
        ),
        ("prohibition", "a>b: NO changes to H.seats", "b>a: FILES H.seats", "b>a: FILES H.refunds"),
        ("hold", "a>b: HOLD #8 UNTIL #7 MERGED", "b>a: MERGED #8 1a2b3c4d5", "b>a: MERGED #7 1a2b3c4d5"),
        ("hold", "a>b: HOLD deploy UNTIL #7 MERGED", "b>a: DONE deploy", "b>a: DONE prepare release notes"),
        ("order", "a>b: ORDER #7 > #8", "b>a: MERGED #8 1a2b3c4d5", "b>a: MERGED #7 1a2b3c4d5"),
        (
            "prohibition",
            "a>b: NO deploy before #7 MERGED",
            "b>a: DONE deploy",
            "b>a: MERGED #7 1a2b3c4d5\nDONE deploy",
        ),
        (
            "prohibition",
            "a>b: NO edits to docs/",
            "b>a: FILES docs/a.md",
            "b>a: FILES for reference: docs/a.md",
        ),
        ("numbering", "a>c: entry 12 in #1", "b>c: entry 12 in #2", "b>c: entry 13 in #2"),
        ("numbering", "a>c: NUM 12: #1", "b>c: entry 12 in #2", "c>a: entry 12 in #2"),
        ("numbering", "a>c: NUM 12: #1", "b>c: NUM 12: #2", "b>c: NUM 13: #2"),
    ] {
        let found = status(&[first, clash]);
        assert_eq!(strings(&found["conflicts"], "kind"), [kind]);
        assert_eq!(items(&found["conflicts"][0]["statements"]).len(), 2, "{kind}");
        assert_eq!(status(&[first, fine])["conflicts"], json!([]), "{kind}");
        let project = Project::new(&[(DICT, FERRY), ("a.brv", &thread(&[first, clash]))]);
        assert_eq!(
            (project.codes(&[]), project.run(&["check"]).status),
            (vec!["conflict".to_owned(); 2], 0),
            "{kind}"
        );
    }
}

#[test]
fn an_evasive_answer_reopens_a_question_that_only_seemed_answered() {
    let thread = "~~~ from=lead to=api\nOne question.\nASK1 is the cache warm?\n\
        ~~~ from=api to=lead\nYes, the cache is warm.\n~~~ from=api to=lead\nI spoke too soon.\nA1 unsure";
    let found = Project::new(&[("a.brv", thread)]).json(&["status", "a.brv"]);
    assert_eq!(strings(&found["open"], "text"), ["ASK1 is the cache warm?"]);
}

#[test]
fn a_merge_that_is_taken_back_reopens_a_later_hold_and_is_its_agents_work_again() {
    let (opened, merged) = ("dev>lead: #7 OPEN head=9f8e7d6c5", "lead>dev: MERGED #7 1a2b3c4d5");
    let withdrawn = "lead>dev: FIX MERGED #7 1a2b3c4d5 -> WITHDRAWN";
    let found = status(&[opened, merged, "lead>qa: HOLD #4 UNTIL #7 MERGED", withdrawn]);
    assert_eq!(strings(&found["open"], "text"), ["HOLD #4 UNTIL #7 MERGED"]);
    let found = status(&[opened, merged, withdrawn, "lead>dev: HOLD #4 UNTIL your PR MERGED", merged]);
    assert_eq!(found["open"], json!([]));
}

#[test]
fn a_promise_shows_that_a_ban_still_stands_in_check_as_in_status() {
    let messages = [
        "lead>api: NO deploy UNTIL schema migration",
        "api>lead: DONE write schema migration\nWILL run schema migration tonight",
        "api>lead: DONE deploy",
    ];
    assert_eq!(strings(&status(&messages)["conflicts"], "kind"), ["prohibition"]);
    let (text, promise) = (thread(&messages), "run schema migration");
    assert_eq!(Project::new(&[(DICT, FERRY), ("a.brv", &text)]).codes(&[]), ["conflict"; 2]);
    brevity_lsp::fuzzing::kept_readings("", &[&text, &text.replace(promise, "sleep"), &text]);
}

#[test]
fn users_text_stays_text_in_tables_and_graphs() {
    let hold = "a|b>c: HOLD x]-->y <img src=x>|`«\"»` UNTIL %%{init}%% \u{1b}c";
    let project = Project::new(&[("a.brv", &thread(&[hold]))]);
    let page = project.run(&["status", "a.brv", "--format=markdown"]).stdout;
    let graph = page.split("```mermaid").nth(1).unwrap().split("\n```").next().unwrap();
    assert!(["<img", "%%", "`", "]-->"].iter().all(|markup| !graph.contains(markup)), "{page}");
    assert!(!page.contains('\u{1b}') && !project.run(&["status", "a.brv"]).stdout.contains('\u{1b}'));
}

#[test]
fn the_editor_shows_state_mentions_and_what_settled_an_item() {
    let project = Project::copy_of("examples/ferry");
    let (mut client, uri, day) = (Client::start(&project), project.uri("day.brv"), project.read("day.brv"));
    client.open(&uri, &day);
    let place = |part| position(&day[..day.find(part).unwrap()]);
    let hovers = ["#221", "DO add a", "DO add the", "ASK1"].map(|part| client.hover(&uri, place(part)));
    expect![[r#"
        As last reported, #221 is OPEN, head=d07c18e4f, ci=running.

        - dev at 2026-11-04 11:00Z: `#221 head=d07c18e4f ci=running`

        Still open:

        - lead at 2026-11-04 08:05Z: `DO add a regression test to #221`
        - web at 2026-11-04 10:15Z: `HOLD #223 UNTIL #221 MERGED`
        - dev at 2026-11-04 11:00Z: `HOLD #221 UNTIL #223 MERGED`

        ---

        Pull request 221.
        =====
        Open: dev owes this request, and no later message settles it.

        ---

        Add a regression test to #221.

        ---

        `DO` asks the recipient to do something.
        =====
        Settled by dev at 2026-11-04 09:30Z: `DONE add the 06:40 crossing to H.timetable in #221`

        ---

        Add the 06:40 crossing to `services/booking/src/handlers/timetable.rs` in #221.

        ---

        `DO` asks the recipient to do something.
        =====
        Settled by dev at 2026-11-04 09:30Z: `A1 no`

        ---

        Question 1: does the late boat still run on Sundays?

        ---

        `ASK1` puts a question, which is not a request to act. `ASK I …?` asks for leave, and `ASK1` is answered by `A1`."#]].assert_eq(&hovers.join("\n=====\n"));

    let at = |part| json!({"textDocument": {"uri": uri}, "position": place(part), "context": {"includeDeclaration": true}});
    assert_eq!(
        client.request("textDocument/definition", at("DO add the"))["range"]["start"],
        place("DONE add")
    );
    assert_eq!(client.request("textDocument/definition", at("DO add a")), Value::Null);
    assert_eq!(
        items(&client.request("textDocument/references", at("#221"))).len(),
        day.matches("#221").count()
    );

    let command = json!({"command": "brevity-lsp.status", "arguments": [{"uri": uri}]});
    let open = &client.request("workspace/executeCommand", command)["content"]["open"][0];
    assert_eq!(json!([open["path"], open["line"]]), json!([uri, 4]));
}

#[test]
fn a_conflict_moves_with_each_edit_and_is_looked_for_after_a_pause() {
    let project = Project::copy_of("examples/ferry");
    let (mut client, uri, day) = (Client::start(&project), project.uri("day.brv"), project.read("day.brv"));
    let lines = |found: &Value| {
        json!([
            found["range"]["start"]["line"],
            found["relatedInformation"][0]["location"]["range"]["start"]["line"]
        ])
    };
    client.open(&uri, &day);
    assert_eq!(lines(&client.diagnostics(&uri)[0]), json!([19, 23]));

    let insert = |line, text| {
        let at = json!({"line": line, "character": 0});
        json!([{"range": {"start": at, "end": at}, "text": text}])
    };
    client.change(&uri, 2, insert(2, "DO look\n"));
    assert_eq!(lines(&client.diagnostics(&uri)[0]), json!([20, 24]));
    client.change(
        &uri,
        3,
        insert(25, "~~~ from=dev to=lead\nMine can go first.\nFIX HOLD #221 -> WITHDRAWN\n"),
    );
    client.await_codes(&uri, &[]);
    client.change(&uri, 4, json!([{"text": day}]));
    client.await_codes(&uri, &["conflict", "conflict"]);
}

#[test]
fn a_transcript_in_a_wrapping_is_not_taken_for_a_quiet_day() {
    let line = r#"{"type": "user", "message": {"content": "Hello."}}"#;
    for wrapped in [format!("[{line}]"), format!("```json\n{line}\n```"), format!("// lead\n{line}")] {
        let outcome = Project::new(&[]).run_with_input(&["status", "-"], &wrapped);
        assert!(outcome.stderr.contains("was read as a thread, though it holds JSON"), "{wrapped}");
    }
}
