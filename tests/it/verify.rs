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
    // One run for all, since each run loads the tokenizer.
    let pairs = cases.iter().flat_map(|&(source, kept, lost)| [(source, kept), (source, lost)]).enumerate();
    let entry = |(id, (source, body))| json!({"id": id, "text": source, "enc": format!("Headline.\n{body}")});
    let project =
        Project::new(&[(DICT, FERRY), ("all.json", &pairs.map(entry).collect::<Value>().to_string())]);
    let reports = project.json(&["verify", "all.json", "all.json"]);
    let row = |reports: &[Value]| {
        let [kept, report] = reports else { unreachable!() };
        assert_eq!(kept["verdict"], "pass", "{kept}");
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
    items(&reports["messages"]).chunks(2).map(row).collect()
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
        reject: line a.rs:12; line b.rs:40; number It is a.rs:12 and b.rs:40 ~ a.rs:40 b.rs:12
        reject: number 42
    "#]]
    .assert_eq(&losses(&[
        ("It is at 4be07a91c0ffee.", "head=4be07a91c", "head=4be07a19c"),
        ("See https://a.test/o/r/pull/13.", "#13-#14", "#113"),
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
        ("They are entries 41 and 42, for #1 and the next.", "NUM 41: #1-#2", "NUM 41: #1"),
    ]));
}

#[test]
fn identifiers_are_found_in_every_form() {
    expect![[r#"
        reject: number 2,048 ~ 3,048
        reject: ref github.com/o/r/pull/5
        reject: ref #7-9
        reject: ref #2
        reject: ref #412
        reject: sha 3fa4c9e
        reject: line .env.local:2
        reject: line a.json5:4
        reject: line README.MD:5
        reject: ref #12-14
        reject: number 1.50 ~ 1.05; number 10
        reject: quote permission denied for users
        reject: number 2048
        reject: line src/a.rs:12 ~ src/a.rs:120
        review: time 3:30
        reject: sha 3fa4c9e ~ 993fa4c9e
        reject: number 5432
    "#]]
    .assert_eq(&losses(&[
        ("It takes 2,048mb.", "2048mb", "3,048mb"),
        ("It is github.com/o/r/pull/5.", "#5", "a PR"),
        ("They are #7-9.", "#7-#9", "those"),
        ("It is #2.", "PR 2", "the 2nd"),
        ("It is #412.", "412 merged", "412 seconds"),
        ("It is at 12/3fa4c9e.", "12 3fa4c9e", "12"),
        ("It is in .env.local:2.", ".env.local:2", ".env.local"),
        ("It is in a.json5:4.", "a.json5:4", "a.json5"),
        ("It is in README.MD:5.", "README.MD:5", "README.MD"),
        ("They are #12-14.", "#12 #13 #14", "#12 #14"),
        ("It takes 1.50 seconds for 10k rows.", "1.5s, 10,000 rows", "1.05s, 1,000 rows"),
        ("It said \"permission denied for users\".", "«permission … users»", "«e…n…d»"),
        ("The limit is 2048 from 03-15 on.", "limit 2048, 03-15", "limit, 03-15"),
        ("It is src/a.rs:12, for 12 rows.", "src/a.rs:12, 12 rows", "src/a.rs:120, 12 rows"),
        ("It starts at 3:30 pm.", "starts 15:30", "starts 15:45"),
        ("It is 3fa4c9e.", "3fa4c9e", "993fa4c9e"),
        ("It is on db.internal:5432.", "port 5432", "on db"),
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
        review: prohibition don't restart the workers ~ DO restart workers
        review: condition If the import fails
        review: question Does the export still read that column? ~ export reads column
        review: request update the docs
        review: request Let me know when it is out
        review: decision owner decided to keep the old API ~ DEC keep old API
        review: order #1 has to land after #2. ~ ORDER #1 > #2
        review: order Then delete the pool.
        review: owner I'll write the release notes ~ DO write release notes
        review: question whether the feed is in UTC ~ feed in UTC
        review: order #1 comes first. Then #2, and last #3. ~ ORDER #1 > #3 > #2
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
fn a_changed_meaning_asks_for_review() {
    expect![[r#"
        review: request delete the staging database ~ DO NOT delete staging database
        review: polarity The old clients are unaffected ~ old clients affected
        review: polarity The patch isn't tested on Windows ~ patch tested on Windows
        review: polarity disable the cache ~ DO enable cache
        review: status CI is red on #12 ~ #12 ci=green
        review: status #12 has merge conflicts ~ #12 CLEAN
        review: status #12 is still a draft
        review: status Lint passed ~ ci=lint:fail,unit:pass
        review: status I've rotated the keys ~ WILL rotate keys
        review: commitment add a test
        review: commitment I'll fix the crash ~ WILL try to fix crash
        review: owner You own docs/a.md ~ OWN me: docs/a.md
        review: owner Marisol measured the lag
        review: decision We keep the old API ~ DEC keep old API by=owner
        review: condition Deploy it by Friday
        review: condition before the deploy ~ DO backfill after deploy
        review: status until #12 has merged ~ UNTIL #12 ci=green
        review: condition if the totals match and QA agrees ~ IF totals match or QA agrees
        review: correction I said 30 rows ~ FIX 45 -> 30 rows
        review: correction Replace "Log in" with "Sign in" ~ DO edit «{Sign>Log} in»
        review: correction I withdraw my claim that it leaks
        review: warning it wipes the local cache
        review: qualifier The cause is probably the mutex ~ cause mutex
        review: qualifier It fails only on Windows ~ fails on Windows
        review: qualifier It adds about 14 MB ~ adds 14 MB
        review: qualifier The fix is not deployed yet ~ fix not deployed
        review: number 27 passed ~ 14 pass, 27 fail
        review: number The timeout is 20 seconds ~ timeout 20 min
        review: reference close issue #12 ~ DO close #12
        review: reference read PR #12 ~ DO read issue #12
        review: invented 4be07a91c; invented #13
    "#]]
    .assert_eq(&losses(&[
        (
            "Please delete the staging database.",
            "DO delete staging database",
            "DO NOT delete staging database",
        ),
        ("The old clients are unaffected.", "old clients not affected", "old clients affected"),
        ("The patch isn't tested on Windows.", "patch untested on Windows", "patch tested on Windows"),
        ("Please disable the cache.", "DO disable cache", "DO enable cache"),
        ("CI is red on #12.", "#12 ci=red", "#12 ci=green"),
        ("#12 has merge conflicts.", "#12 DIRTY", "#12 CLEAN"),
        ("#12 is still a draft.", "#12 DRAFT", "#12"),
        ("Lint passed and unit failed.", "ci=lint:pass,unit:fail", "ci=lint:fail,unit:pass"),
        ("I've rotated the keys.", "DONE rotate keys", "WILL rotate keys"),
        ("I'll fix it and add a test.", "WILL fix; add test", "WILL fix"),
        ("I'll fix the crash.", "WILL fix crash", "WILL try to fix crash"),
        ("You own docs/a.md.", "OWN you: docs/a.md", "OWN me: docs/a.md"),
        ("Marisol measured the lag.", "@Marisol: measured lag", "DONE measure lag"),
        ("We keep the old API.", "DEC keep old API", "DEC keep old API by=owner"),
        ("Deploy it by Friday.", "DO deploy by Fri", "DO deploy"),
        ("Run the backfill before the deploy.", "DO backfill before deploy", "DO backfill after deploy"),
        ("Wait until #12 has merged.", "HOLD work UNTIL #12 MERGED", "HOLD work UNTIL #12 ci=green"),
        (
            "Ship it if the totals match and QA agrees.",
            "DO ship IF totals match and QA agrees",
            "DO ship IF totals match or QA agrees",
        ),
        ("I said 30 rows, but it is really 45.", "FIX 30 -> 45 rows", "FIX 45 -> 30 rows"),
        ("Replace \"Log in\" with \"Sign in\".", "DO edit «{Log>Sign} in»", "DO edit «{Sign>Log} in»"),
        ("I withdraw my claim that it leaks.", "FIX it leaks -> WITHDRAWN", "it leaks"),
        ("Run it. Careful: it wipes the local cache.", "DO run\nWARN wipes local cache", "DO run"),
        ("The cause is probably the mutex.", "cause likely mutex", "cause mutex"),
        ("It fails only on Windows.", "fails on Windows only", "fails on Windows"),
        ("It adds about 14 MB.", "adds ~14 MB", "adds 14 MB"),
        ("The fix is not deployed yet.", "fix not yet deployed", "fix not deployed"),
        ("27 passed and 14 failed.", "27 pass, 14 fail", "14 pass, 27 fail"),
        ("The timeout is 20 seconds.", "timeout 20 s", "timeout 20 min"),
        ("Please close issue #12.", "DO close issue #12", "DO close #12"),
        ("Please read PR #12.", "DO read #12", "DO read issue #12"),
        ("I pushed it to #12.", "DONE push #12", "DONE push #12 head=4be07a91c; Closes #13"),
    ]));
}

#[test]
fn markdown_in_a_source_changes_nothing() {
    expect![[r#"
        review: request Restart the worker
        review: request push again
        reject: quote This
          crossing is full
        reject: path config/a.toml
        review: request Delete the cache
        reject: command make all \
            --keep-going
    "#]]
    .assert_eq(&losses(&[
        ("* Check the logs\n* Restart the worker", "DO check logs; restart worker", "DO check logs"),
        ("+ The linter fails\n+ [ ] Can you push again?", "linter fails\nDO push again", "linter fails"),
        (
            "> It said \"This\n> crossing is full\" and\n> 143 tests passed.",
            "«This crossing is full»; 143 tests pass",
            "143 tests pass",
        ),
        ("Update\n======\nPlease edit _config/a.toml_.", "DO edit config/a.toml", "DO edit config"),
        ("**Update**\n\n## Notes\nDelete the cache.", "DO delete cache", "cache is big"),
        ("```sh\n$ make all \\\n    --keep-going\n```", "`make all --keep-going`", "`make all`"),
    ]));
}

#[test]
fn an_invented_identifier_is_shown_in_the_draft() {
    let project =
        Project::new(&[("a.source.txt", "It has merged."), ("a.brv", "It merged.\nMERGED #12 4be07a91c\n")]);
    assert_eq!(project.codes(&[]), ["invented-identifier"; 2]);
    let outcome = project.run(&["verify", "a.source.txt", "a.brv"]);
    assert_eq!(outcome.status, 3);
    assert!(
        outcome.stdout.contains("  draft, line 2: the source does not have `#12`\n"),
        "{}",
        outcome.stdout
    );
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
        Meanings are compared by a heuristic for English, so a pass is not proof that nothing is lost.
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
    expect!["[32, 31, 16, 15]"].assert_eq(&format!("{counts:?}"));
}

/// The rates in docs/accuracy.md: losses caught, faithful drafts passed, and faithful drafts not rejected.
#[test]
fn the_lost_meanings_score_as_documented() {
    let score = |name: &str| {
        let project = Project::copy_of(&format!("tests/losses/{name}"));
        let pairs: Value = serde_json::from_str(&project.read("losses.json")).unwrap();
        let list = |key: &str, field: &str| {
            let entries = items(&pairs).iter().zip(0..).map(|(pair, id)| json!({"id": id, key: pair[field]}));
            entries.collect::<Value>().to_string()
        };
        project.write("sources.json", list("text", "source"));
        let [faithful, lossy] = ["faithful", "lossy"].map(|field| {
            project.write("drafts.json", list("enc", field));
            project.json(&["verify", "sources.json", "drafts.json"])["messages"].clone()
        });
        let findings = |report: &Value| -> Vec<Value> {
            let all = items(&report["missing"]).iter().chain(items(&report["review"]));
            all.map(|loss| json!([loss["kind"], loss["text"]])).collect()
        };
        let reports = || items(&faithful).iter().zip(items(&lossy));
        let caught =
            reports().filter(|(kept, lost)| findings(lost).iter().any(|loss| !findings(kept).contains(loss)));
        let with = |verdicts: &[&str]| {
            reports().filter(|(kept, _)| verdicts.contains(&text(&kept["verdict"]))).count()
        };
        format!("{name}: {} {} {}\n", caught.count(), with(&["pass"]), with(&["pass", "review"]))
    };
    expect![[r#"
        development: 36 36 36
        unseen-1: 33 36 36
        unseen-2: 30 35 36
    "#]]
    .assert_eq(&["development", "unseen-1", "unseen-2"].map(score).concat());
}
