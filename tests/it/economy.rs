//! `shorten`, `expand`, rent and `suggest`.

use crate::support::{Client, DICT, FERRY, Project, items, text};
use expect_test::expect;
use serde_json::json;

const LONG: &str = "Fix services/booking/src/a.rs.\r\nDO fix services/booking/src/handlers/seats.rs:4, srv/handlers/refunds.rs on fix/ferry-x1\r\n\
    DO run `cargo test -p booking --test integration`; read docs/CHANGELOG.md, «apps/web/src/a.ts», `apps/web/src/a.ts`\r\n> apps/web/src/a.ts";

#[test]
fn only_values_in_statements_are_swapped_and_every_other_byte_stays() {
    let project = Project::new(&[(DICT, FERRY), (".brevity/DICT.local.md", "CHG = docs/CHANGELOG.md")]);
    let short = project.run_with_input(&["shorten"], LONG).stdout;
    expect![[r#"
        Fix services/booking/src/a.rs.⏎
        DO fix H.seats:4, H.refunds on fx/x1⏎
        DO run itest; read docs/CHANGELOG.md, «apps/web/src/a.ts», `apps/web/src/a.ts`⏎
        > apps/web/src/a.ts"#]]
    .assert_eq(&short.replace("\r\n", "⏎\n"));
    assert_eq!(
        project.run_with_input(&["expand"], &short).stdout,
        LONG.replace(" srv/", " services/booking/src/")
    );
    assert_eq!(project.run(&["shorten", DICT]).status, 2);
    let kept = "See web/a.ts.\nDO merge base; read LOG, H.objects; R.money; ck.api";
    assert_eq!(project.run_with_input(&["expand"], kept).stdout, kept);
}

#[test]
fn both_are_code_actions_and_an_alias_is_hinted() {
    let project = Project::new(&[(DICT, FERRY)]);
    project.write("a.brv", "Headline.\nDO read web/a.ts, apps/web/src/b.ts");
    let (mut client, uri) = (Client::start(&project), project.uri("a.brv"));
    client.open(&uri, &project.read("a.brv"));
    let start = json!({"line": 1, "character": 20});
    let params = json!({"textDocument": {"uri": uri}, "range": {"start": start, "end": start}, "context": {"diagnostics": []}});
    let actions = client.request("textDocument/codeAction", params);
    let shown = items(&actions).iter().map(|action| {
        format!(
            "{}: {}\n",
            text(&action["title"]),
            action["edit"]["documentChanges"][0]["edits"][0]["newText"]
        )
    });
    expect![[r#"
        Change to `web/b.ts`: "web/b.ts"
        Write the aliases out: "apps/web/src/a.ts"
        Shorten with aliases: "web/b.ts"
    "#]]
    .assert_eq(&shown.collect::<String>());
}

#[test]
fn rent_counts_uses_across_the_project() {
    let dictionary =
        "srv/ = services/booking/src/\nIDLE = never/used.md\nR.ready = pushed; checks passed; no conflict\n";
    let project = Project::new(&[
        (DICT, dictionary),
        ("a.brv", "One.\nDO fix srv/a.rs, «srv/b.rs»"),
        ("b/c.brv", "Two.\nREADY #1; srv/a.rs"),
    ]);
    expect![[r#"
        .brevity/DICT.md (3 definitions)
         line tokens  uses  saved
            1      8     2      6  srv/    = services/booking/src/
            2      7     0      0  IDLE    = never/used.md
            3     10     1      6  R.ready = pushed; checks passed; no conflict

        27 tokens to load (cl100k_base), and 0% of the load limit.
    "#]]
    .assert_eq(&project.run(&["dict"]).stdout);
    let (mut client, uri) = (Client::start(&project), project.uri(DICT));
    client.open(&uri, dictionary);
    let lenses = client.request("textDocument/codeLens", json!({"textDocument": {"uri": uri}}));
    let shown = items(&lenses)
        .iter()
        .map(|lens| format!("{} {}\n", lens["range"]["start"]["line"], text(&lens["command"]["title"])));
    expect![[r#"
        0 27 tokens to load (cl100k_base) · 3 uses in threads saved 12, with no transcripts to count · 0% of the load limit
    "#]]
    .assert_eq(&shown.collect::<String>());
    for (line, rent) in [
        (0, "8 tokens to load (cl100k_base). Its 2 uses saved 6."),
        (1, "No thread"),
        (2, "Its 1 use saved 6."),
    ] {
        let hover = client.hover(&uri, json!({"line": line, "character": 1}));
        assert!(hover.contains(rent), "{hover}");
    }
}

#[test]
fn suggestions_pay_collide_with_nothing_and_can_be_pasted() {
    let message = |number| {
        format!(
            "One.\nDO fix services/payments/src/gateway/part{number}.rs on bugfix/PAYMENTS-{number}x; see gtw\n\
            DO run `./scripts/replay --ticket {number} --dry-run`; read docs/operations/incident-runbook.md, once/part{number}\n~~~\n"
        )
    };
    let project =
        Project::new(&[(DICT, "RNB = taken.md\n"), ("a.brv", &(10..20).map(message).collect::<String>())]);
    let lines = project.run(&["suggest"]).stdout;
    expect![[r#"
        tck N = `./scripts/replay --ticket N --dry-run`
        IR = docs/operations/incident-runbook.md
        pg/ = services/payments/src/gateway/
        pym/X = bugfix/PAYMENTS-X
    "#]]
    .assert_eq(&lines);
    assert_eq!(project.read(DICT), "RNB = taken.md\n");
    project.write(DICT, project.read(DICT) + &lines);
    assert_eq!(project.run(&["check"]).status, 0);
    assert!(project.run(&["shorten", "a.brv"]).stdout.len() * 3 < project.read("a.brv").len() * 2);
    assert_eq!(project.run(&["suggest"]).stdout, "");
}

#[test]
fn the_lens_counts_the_transcripts_or_says_that_it_has_none() {
    let dictionary = "LOG = docs/changes/log.md\n";
    let project = Project::new(&[(DICT, dictionary)]);
    let (mut client, uri) = (Client::start(&project), project.uri(DICT));
    client.open(&uri, dictionary);
    let mut lens = || {
        let lenses = client.request("textDocument/codeLens", json!({"textDocument": {"uri": uri}}));
        text(&lenses[0]["command"]["title"]).to_owned()
    };
    assert!(lens().contains("· no transcripts to count its uses in ·"));
    let folder = project.root.to_string_lossy().replace(|c: char| !c.is_ascii_alphanumeric(), "-");
    let call = json!({"type": "tool_use", "id": "a", "name": "SendMessage", "input": {"to": "dev", "message": "Read it.\nDO read LOG"}});
    let line = json!({"type": "assistant", "uuid": "a", "timestamp": "2031-03-03T09:00:00Z", "message": {"content": [call]}});
    project.write(&format!("../.claude/projects/{folder}/lead.jsonl"), format!("{line}\n"));
    assert!(lens().contains("· 1 use in transcripts and threads saved "), "{}", lens());
}
