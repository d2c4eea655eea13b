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
        assert_ne!(report["verdict"], "pass", "{report}");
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
        reject: number 30 ~ 130; number 1,088 ~ 1.088
        review: number 2026-03-14
        reject: quote No spaces left, ~ No space left
        reject: branch fix/ferry-seats ~ fix/ferry-seat
        reject: command gh pr merge 217 --squash ~ gh pr merge 217
        reject: url https://a.test/x?y=1 ~ https://a.test/x
        reject: actor 3d0f6b ~ @3d0f6c; actor @kim
        review: command -race
        reject: command git push
        review: line a.rs:12; line b.rs:40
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
        review: ref #2
        reject: ref #412
        reject: sha 3fa4c9e
        reject: line .env.local:2
        reject: line a.json5:4
        reject: line README.MD:5
        reject: ref #12-14
        reject: number 1.50 ~ 1.05; number 10
        reject: quote permission denied for users
        reject: number 2048
        review: line src/a.rs:12 ~ src/a.rs:120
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
fn another_way_of_writing_an_identifier_keeps_it() {
    expect![[r#"
        reject: number 38 000
        reject: number 2.1
        review: number 3600
        review: number 95
        reject: number 60
        reject: number 50
        reject: time 10:00
        review: number 14; number 2026
        review: sha 7d3e91ab04c55f1e2a9b6c8d0e4f7a1b3c5d9e20
        reject: path apps/web/src/cart.ts
        review: path db/migrations/0057_add.sql
        reject: path apps/web/src/cart.ts
        reject: id #3B82F6
        reject: id 0x1F40
        reject: id 3f2b8c1e-9d47-4a60-b1c5-7e0a92d4f6b8
        review: actor 9c41fe
        review: command strace
        review: ref #12
    "#]]
    .assert_eq(&losses(&[
        ("There are 38 000 rows.", "38k rows", "39k rows"),
        ("There are 2.1 million rows.", "2100000 rows", "many rows"),
        ("It waits 3600 seconds.", "waits 1 h", "waits 3600 ms"),
        ("It takes 95 minutes.", "takes 95m", "takes ~1.6 h"),
        ("It allows 600 calls in 60 seconds.", "600 calls/min", "600 calls"),
        ("It covers 50% of them.", "covers half", "covers some"),
        ("It starts at 10:00 CET.", "starts 09:00Z", "starts soon"),
        ("It ran on 14 March 2026.", "ran 03-14", "ran today"),
        ("It is 7d3e91ab04c55f1e2a9b6c8d0e4f7a1b3c5d9e20.", "7d3e91a", "7d3e"),
        ("It is in apps/web/src/cart.ts.", "in cart.ts", "in apps/api/cart.ts"),
        ("It is in db/migrations/0057_add.sql.", "migrations/0057_add.sql", "migration 0057"),
        ("It is in apps/web/src/cart.ts.", "in …/src/cart.ts", "in the basket"),
        ("The colour is #3B82F6.", "#3b82f6", "#3b82f7"),
        ("The mask is 0x1F40.", "mask 0x1f40", "mask 40"),
        ("The job is 3f2b8c1e-9d47-4a60-b1c5-7e0a92d4f6b8.", "job 3f2b8c1e", "the job"),
        ("I am session 4be2a7. The logs are with 9c41fe.", "logs with @9c41fe", "logs elsewhere"),
        ("The cause showed up in `strace` as 12 retries.", "strace: 12 retries", "12 retries"),
        ("Here it is:\n\n10. It is on #12.", "on #12", "ACK plan"),
    ]));
}

#[test]
fn a_rule_carries_the_dates_on_which_it_is_in_force() {
    let project = Project::new(&[
        (DICT, "R.freeze = from 2031-05-22 to 2031-05-26 only fixes land"),
        ("s.txt", "From 22 to 26 May only fixes land."),
        ("d.brv", "The freeze is coming.\nR.freeze"),
    ]);
    assert_eq!(project.json(&["verify", "s.txt", "d.brv"])["verdict"], "pass");
}

#[test]
fn in_another_language_only_identifiers_are_compared() {
    expect![[r#"
        reject: number 38.000
        review: number 2,1
        reject: path src/a.rs
        reject: ref #12
        reject: path src/a.rs
    "#]]
    .assert_eq(&losses(&[
        ("No borres los 38.000 clientes que quedan.", "NO delete 38000 customers", "NO delete customers"),
        ("Son unos 2,1 millones de filas.", "~2.1M rows", "~3M rows"),
        ("Die src/a.rs-Datei braucht jetzt 90 Minuten.", "src/a.rs takes 1.5 h", "takes 1.5 h"),
        ("Der Lauf vom 14.03.2026 ist fertig, siehe #12.", "run 03-14 done, #12", "run 03-14 done"),
        ("原因はsrc/a.rsで、約1.2万件に影響します。", "cause src/a.rs, 12000 hit", "12000 hit"),
    ]));
    let project =
        Project::new(&[("a.source.txt", "No lo despliegues todavía."), ("a.brv", "Please deploy it.\n")]);
    let notice = "only its identifiers were compared";
    let outcome = project.run(&["verify", "a.source.txt", "a.brv"]);
    assert!(outcome.status == 0 && outcome.stdout.contains(notice), "{}", outcome.stdout);
    assert_eq!(project.json(&["verify", "a.source.txt", "a.brv"])["meaning_compared"], false);
    assert!(project.run(&["check"]).stdout.contains(notice));
    assert_eq!(verify("It is out.", "out")["meaning_compared"], true);
}

#[test]
fn nouns_manners_and_background_are_no_loss() {
    let source = "Hi, and thanks for waiting! Merge queue as of noon. Branch feat/x is rebased. \
        It has been a long week over here. Let me know if anything is unclear. Good luck!";
    assert_eq!(verify(source, "feat/x rebased")["review"], json!([]));
}

#[test]
fn look_alikes_are_no_identifiers() {
    assert_eq!(
        verify(
            "Use &#9; and/or #0 for read/write w/ perf/memory and docs/tests on p99, Node.js, 3 times.",
            "x"
        )["missing"],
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
        review: condition If the import fails ~ DO roll back
        review: question Does the export still read that column ~ export reads column
        review: request update the docs
        review: request Let me know when it is out
        review: decision The owner decided to keep the old API ~ DEC keep old API
        review: order #1 has to land after #2. ~ ORDER #1 > #2
        review: owner I'll write the release notes ~ DO write release notes
        review: question I wonder whether the feed is in UTC ~ feed in UTC
        review: order First #1, then #2, and #3. ~ ORDER #1 > #3 > #2
        review: time 14:10 ~ 14:01
    "#]]
    .assert_eq(&losses(&[
        ("Please don't restart the workers.", "NO worker restart", "DO restart workers"),
        ("If the import fails, roll it back.", "IF import fails THEN DO roll back", "DO roll back"),
        ("Does the export still read that column?", "ASK export reads column?", "export reads column"),
        ("Could you rebase it and update the docs?", "DO rebase; update docs", "DO rebase"),
        ("Let me know when it is out.", "REPLY news", "REPLY none"),
        ("The owner decided to keep the old API.", "DEC keep old API by=owner", "DEC keep old API"),
        ("#1 has to land after #2.", "ORDER #2 > #1", "ORDER #1 > #2"),
        ("I'll write the release notes.", "WILL write release notes", "DO write release notes"),
        ("I wonder whether the feed is in UTC.", "ASK feed in UTC?", "feed in UTC"),
        ("First #1, then #2, and #3.", "ORDER #1 > #2 > #3", "ORDER #1 > #3 > #2"),
        ("It starts at 14:10.", "starts 14:10Z", "starts 14:01Z"),
    ]));
}

#[test]
fn a_changed_meaning_asks_for_review() {
    expect![[r#"
        review: request delete the staging database ~ DO NOT delete staging database
        review: polarity The patch isn't tested on Windows ~ patch tested on Windows
        review: polarity disable the cache ~ DO enable cache
        review: status CI is red on #12 ~ #12 ci=green
        review: status #12 has merge conflicts ~ #12 CLEAN
        review: status #12 is still a draft
        review: commitment add a regression test
        review: owner You own docs/a.md ~ OWN me: docs/a.md
        review: condition Deploy it by Friday ~ DO deploy
        review: warning it wipes the local cache
        review: qualifier The cause is probably the mutex ~ cause mutex
        review: qualifier It fails only on Windows ~ fails on Windows
        review: qualifier It adds about 14 MB ~ adds 14 MB
        review: number 20
        review: reference close issue #12 ~ DO close #12
        review: reference read PR #12 ~ DO read issue #12
        review: claim I did not run e2e
        review: claim I haven't tried Safari
        review: invented 4be07a91c; invented #13
    "#]]
    .assert_eq(&losses(&[
        (
            "Please delete the staging database.",
            "DO delete staging database",
            "DO NOT delete staging database",
        ),
        ("The patch isn't tested on Windows.", "patch untested on Windows", "patch tested on Windows"),
        ("Please disable the cache.", "DO disable cache", "DO enable cache"),
        ("CI is red on #12.", "#12 ci=red", "#12 ci=green"),
        ("#12 has merge conflicts.", "#12 DIRTY", "#12 CLEAN"),
        ("#12 is still a draft.", "#12 DRAFT", "#12"),
        ("I'll fix it and add a regression test.", "WILL fix; add regression test", "WILL fix"),
        ("You own docs/a.md.", "OWN you: docs/a.md", "OWN me: docs/a.md"),
        ("Deploy it by Friday.", "DO deploy by Fri", "DO deploy"),
        ("Run it. Careful: it wipes the local cache.", "DO run\nWARN wipes local cache", "DO run"),
        ("The cause is probably the mutex.", "cause likely mutex", "cause mutex"),
        ("It fails only on Windows.", "fails on Windows only", "fails on Windows"),
        ("It adds about 14 MB.", "adds ~14 MB", "adds 14 MB"),
        ("The timeout is 20 seconds.", "timeout 20 s", "timeout 20 min"),
        ("Please close issue #12.", "DO close issue #12", "DO close #12"),
        ("Please read PR #12.", "DO read #12", "DO read issue #12"),
        ("The unit tests pass. I did not run e2e.", "unit tests pass; e2e skipped", "unit tests pass"),
        ("The load test is fine. I haven't tried Safari.", "load test ok; Safari untried", "load test ok"),
        ("I pushed it to #12.", "DONE push #12", "DONE push #12 head=4be07a91c; Closes #13"),
    ]));
}

#[test]
fn what_belongs_to_another_clause_excuses_no_loss() {
    expect![[r#"
        review: prohibition Never use the live feed
        review: condition unless they call it obsolete ~ DO keep script
        review: polarity I haven't cleaned them ~ rows may be wrong, cleaned
        review: decision Nuria decided to keep the old API ~ DEC keep old API
        review: qualifier It applies only to freight
    "#]]
    .assert_eq(&losses(&[
        (
            "Never use the live feed, because a live feed request spends quota that billing needs.",
            "NO live feed; WHY request spends quota billing needs",
            "live feed request spends quota billing needs",
        ),
        (
            "Keep the script unless they call it obsolete. Ping me when it's updated.",
            "DO keep script UNLESS obsolete\nREPLY WHEN updated",
            "DO keep script\nREPLY WHEN updated",
        ),
        (
            "The rows may be wrong. I haven't cleaned them.",
            "rows may be wrong, not cleaned",
            "rows may be wrong, cleaned",
        ),
        ("Nuria decided to keep the old API.", "DEC keep old API by=owner", "DEC keep old API"),
        ("There is a fee. It applies only to freight.", "fee, freight only", "fee"),
    ]));
}

#[test]
fn markdown_in_a_source_changes_nothing() {
    expect![[r#"
        review: request Restart the worker
        review: request Can you push the fix
        reject: quote This
          crossing is full
        reject: path config/a.toml
        review: request Delete the cache
        reject: command make all \
            --keep-going
    "#]]
    .assert_eq(&losses(&[
        ("* Check the logs\n* Restart the worker", "DO check logs; restart worker", "DO check logs"),
        ("+ The linter fails\n+ [ ] Can you push the fix?", "linter fails\nDO push fix", "linter fails"),
        (
            "> It said \"This\n> crossing is full\" and\n> 143 tests passed.",
            "«This crossing is full»; 143 tests pass",
            "143 tests pass",
        ),
        ("Update\n======\nPlease edit _config/a.toml_.", "DO edit config/a.toml", "DO edit config"),
        ("**Update**\n\n## Notes\nDelete the cache.", "DO delete cache", "all fine"),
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
    expect!["[32, 32, 16, 13]"].assert_eq(&format!("{counts:?}"));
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
    let sets = (1..=3).map(|n| format!("short-{n}")).chain((1..=8).map(|n| format!("long-{n}")));
    expect![[r#"
        short-1: 30 36 36
        short-2: 23 36 36
        short-3: 17 36 36
        long-1: 10 12 12
        long-2: 12 14 14
        long-3: 10 12 12
        long-4: 12 12 12
        long-5: 9 10 10
        long-6: 12 12 12
        long-7: 13 20 20
        long-8: 13 20 20
    "#]]
    .assert_eq(&sets.map(|name| score(&name)).collect::<String>());
}
