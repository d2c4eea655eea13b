//! `verify`, and a draft that has its source beside it.

use crate::corpus::projects;
use crate::support::{Client, DICT, FERRY, Project, items, strings, text};
use expect_test::expect;
use serde_json::{Value, json};

fn verify(source: &str, body: &str) -> Value {
    let project = Project::new(&[(DICT, FERRY), ("s.txt", source), ("d.brv", &format!("Headline.\n{body}"))]);
    project.json(&["verify", "s.txt", "d.brv"])
}

/// Each source with a body that keeps it and one that does not, and what the second is said to lose.
fn losses(cases: &[(&str, &str, &str)]) -> String {
    let row = |&(source, kept, lost): &(&str, &str, &str)| {
        assert_eq!(verify(source, kept)["verdict"], "pass", "{source}: {}", verify(source, kept));
        let report = verify(source, lost);
        let each = items(&report["missing"]).iter().chain(items(&report["review"]));
        let shown = each.map(|loss| {
            format!(
                "{} {} {}",
                text(&loss["kind"]),
                text(&loss["text"]),
                loss["near"].as_str().map_or(String::new(), |near| format!("~ {near}"))
            )
        });
        format!(
            "{}: {}\n",
            text(&report["verdict"]),
            shown.map(|loss| loss.trim().to_owned()).collect::<Vec<_>>().join("; ")
        )
    };
    cases.iter().map(row).collect()
}

#[test]
fn a_missing_identifier_rejects_the_draft() {
    expect![[r#"
        reject: sha 4be07a91c0ffee ~ 4be07a19c
        reject: ref https://a.test/o/r/pull/13 ~ #113
        reject: line services/booking/src/handlers/seats.rs:88-104
        reject: number 1,088 ~ 1.088; number 30 ~ 130
        reject: number 14 ~ 15
        reject: quote No spaces left, ~ No space left
        reject: branch fix/ferry-seats ~ fix/ferry-seat
        reject: command gh pr merge 217 --squash
        reject: url https://a.test/x?y=1 ~ https://a.test/x
        reject: actor 3d0f6b ~ @3d0f6c; actor @kim
        reject: command -race
        reject: command git push
        reject: line a.rs:12; line b.rs:40
        reject: number 42
    "#]]
    .assert_eq(&losses(&[
        ("It is at 4be07a91c0ffee.", "head=4be07a91c", "head=4be07a19c"),
        ("See https://a.test/o/r/pull/13.", "#12-#14", "#113"),
        ("It is in services/booking/src/handlers/seats.rs:88-104.", "H.seats:88-104", "H.seats:88"),
        ("It has 1,088 rows and a 30-day limit.", "1088 rows; 30 d", "1.088 rows; 130 d"),
        ("It ran on 2026-03-14 at 3:30 pm.", "03-14 15:30Z", "03-15 15:30Z"),
        ("It said \"No spaces left,\" not «Full».", "«{No spaces left>Full}»", "«No space left» «Full»"),
        ("It is on fix/ferry-seats.", "on fx/seats", "on fx/seat"),
        ("The command is `gh pr merge 217 --squash`.", "READY #217", "`gh pr merge 217`"),
        ("The page is https://a.test/x?y=1.", "https://a.test/x?y=1", "https://a.test/x"),
        ("Session 3d0f6b and @kim looked.", "@3d0f6b, @Kim looked", "@3d0f6c looked"),
        ("It fails under go test -race today.", "`go test -race` fails", "`go test` fails"),
        ("The command is `git push`.", "`git push`", "`git push --force`"),
        ("It is a.rs:12 and b.rs:40.", "a.rs:12 b.rs:40", "a.rs:40 b.rs:12"),
        ("They are entries 41 and 42.", "NUM 41: #1 #2", "NUM 41: #1"),
    ]));
}

#[test]
fn look_alikes_are_no_identifiers() {
    assert_eq!(
        verify("Use &#9; or #3b82f6 and/or #0 for read/write on p99, Node.js, 3 times.", "x")["missing"],
        json!([])
    );
    let project = Project::new(&[("s.txt", "It failed 3 times."), ("d.brv", "It failed.")]);
    assert_eq!(
        [&[][..], &["--small-numbers"]]
            .map(|flags| project.run(&[&["verify", "s.txt", "d.brv"], flags].concat()).status),
        [0, 1]
    );
}

#[test]
fn a_missing_obligation_asks_for_review() {
    expect![[r#"
        review: prohibition don't restart the workers
        review: condition If the import fails
        review: question Does the export still read that column?
        review: request update the docs
        review: request Let me know when it is out
        review: decision owner decided to keep the old API
        review: order #1 has to land after #2.
        review: order Then delete the pool.
        review: owner I'll write the release notes
        review: question whether the feed is in UTC
        review: order #1 comes first. Then #2, and last #3.
        review: order Before that, run the tests.
        review: time 14:10
    "#]]
    .assert_eq(&losses(&[
        ("Please don't restart the workers.", "NO worker restart", "DO restart workers"),
        ("If the import fails, roll it back.", "IF import fails THEN DO roll back", "DO roll back import"),
        ("Does the export still read that column?", "ASK export reads column?", "export reads column"),
        ("Could you rebase it and update the docs?", "DO rebase; update docs", "DO rebase"),
        ("Let me know when it is out.", "REPLY news", "REPLY none"),
        ("The owner decided to keep the old API.", "DEC keep old API by=owner", "DEC keep old API"),
        ("#1 has to land after #2.", "ORDER #2 > #1", "ORDER #1 > #2"),
        (
            "First drain the node. Then delete the pool.",
            "1. DO drain node\n2. DO delete pool",
            "1. DO delete pool\n2. DO drain node",
        ),
        ("I'll write the release notes.", "WILL write release notes", "DO write release notes"),
        ("I wonder whether the feed is in UTC.", "ASK feed in UTC?", "feed in UTC"),
        ("#1 comes first. Then #2, and last #3.", "ORDER #1 > #2 > #3", "ORDER #1 > #3 > #2"),
        (
            "Please tag the build. Before that, run the tests.",
            "1. DO run tests\n2. DO tag build",
            "1. DO tag build\n2. DO run tests",
        ),
        ("It starts at 14:10.", "starts 14:10Z", "starts 14:01Z"),
    ]));
}

#[test]
fn an_empty_source_or_draft_never_passes() {
    let project = Project::new(&[("empty", " \n"), ("full", "Text.")]);
    let status = |source, draft| project.run(&["verify", source, draft]).status;
    assert_eq!([status("full", "empty"), status("empty", "full"), status("empty", "empty")], [1, 3, 1]);
}

#[test]
fn json_lists_are_compared_by_id() {
    let sources = json!([{"id": "a", "text": "Could you please be so kind as to close #12?"}, {"id": 2, "text": "It is 4be07a91c."}]);
    let project = Project::new(&[
        (DICT, ""),
        ("s.json", &sources.to_string()),
        ("d.json", r#"[{"id": "a", "enc": "Close #12.\nDO close #12"}]"#),
    ]);
    expect![[r#"
        a: pass; 4 tokens saved, from 12 to 8 (cl100k_base)
        2: reject; 10 tokens saved, from 10 to 0 (cl100k_base)
          line 1: the draft is empty

        In all: reject; 14 tokens saved, from 22 to 8 (cl100k_base).
        Obligations are found by a heuristic for English, so a pass is not proof that nothing is lost.
    "#]]
    .assert_eq(&project.run(&["verify", "s.json", "d.json"]).stdout);
    let report = project.json(&["verify", "s.json", "d.json"]);
    assert_eq!(
        (strings(&report["messages"], "verdict"), &report["missing"][0]["id"]),
        (vec!["pass".to_owned(), "reject".to_owned()], &json!(2))
    );
    let errors = ["[{", "[]", r#"[{"id": "a", "enc": 5}]"#, r#"[{"id": "z", "enc": ""}]"#].map(|drafts| {
        project.write("d.json", drafts);
        let outcome = project.run(&["verify", "s.json", "d.json"]);
        assert_eq!(outcome.status, 2);
        outcome.stderr
    });
    expect![[r#"
        error: d.json: this is not a JSON list: EOF while parsing an object at line 1 column 2
        error: d.json: the list is empty
        error: d.json: entry 1 ("a"): enc: invalid type: integer `5`, expected a string
        error: d.json: entry 1 (id "z") has no source
    "#]]
    .assert_eq(&errors.concat());
}

#[test]
fn a_draft_is_linted_against_its_source_as_either_changes() {
    let draft = "It is pushed.\nhead=4be07a19c";
    let project =
        Project::new(&[("a.source.txt", "It is at\n4be07a91c. Do not merge it."), ("a.brv", draft)]);
    assert_eq!(project.codes(&[]), ["lost-obligation", "lost-identifier"]);
    let (mut client, uri) = (Client::start(&project), project.uri("a.brv"));
    client.open(&uri, draft);
    let lost = &client.diagnostics(&uri)[1];
    let place = &lost["relatedInformation"][0]["location"];
    assert_eq!(
        (&lost["range"]["start"], &place["uri"], &place["range"]["start"]["line"]),
        (&json!({"line": 1, "character": 5}), &json!(project.uri("a.source.txt")), &json!(1))
    );
    client.change(&uri, 2, json!([{"text": "It is pushed.\nhead=4be07a91c"}]));
    assert_eq!(client.codes(&uri), ["lost-obligation"]);
    project.write("a.source.txt", "It is at 4be07a91c.");
    client.await_codes(&uri, &[]);
}

/// The rates in docs/accuracy.md.
#[test]
fn the_corpus_pairs_score_as_documented() {
    let mut counts = [0; 4];
    for (project, _) in projects() {
        let pairs: Value = serde_json::from_str(&project.read("pairs.json")).unwrap();
        let [faithful, lossy] = ["enc", "lossy"].map(|field| {
            project.write(
                "drafts.json",
                items(&pairs)
                    .iter()
                    .map(|pair| json!({"id": pair["id"], "enc": pair[field]}))
                    .collect::<Value>()
                    .to_string(),
            );
            project.json(&["verify", "pairs.json", "drafts.json"])["messages"].clone()
        });
        for ((pair, faithful), lossy) in items(&pairs).iter().zip(items(&faithful)).zip(items(&lossy)) {
            let is_meaning = ["prohibition", "condition", "question", "request", "owner", "order"]
                .contains(&text(&pair["lost_kind"]));
            let is_caught = ["missing", "review"]
                .iter()
                .any(|list| items(&lossy[list]).iter().any(|loss| !items(&faithful[list]).contains(loss)));
            let is_rejected = lossy["verdict"] == "reject";
            let results = [
                faithful["verdict"] != "reject",
                faithful["verdict"] == "pass",
                !is_meaning && is_caught && is_rejected,
                is_meaning && is_caught,
            ];
            counts.iter_mut().zip(results).for_each(|(count, result)| *count += usize::from(result));
        }
    }
    expect!["[32, 32, 16, 15]"].assert_eq(&format!("{counts:?}"));
}
