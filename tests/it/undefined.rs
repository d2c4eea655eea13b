//! Aliases that nothing defines, invented verbs, and definitions that ran together.

use crate::actions::try_each;
use crate::support::{Client, DICT, Project, items, strings, text};
use expect_test::expect;
use serde_json::json;

const DEFINED: &str = "LIM = src/limits.rs\nJ.X = jobs/X.py\nOLDLOG = docs/old.md (retired 2020-01-05: use NEWS)\nNEWS = docs/news.md\n";

fn project() -> Project {
    Project::new(&[(DICT, DEFINED), ("HACKING.md", ""), ("SPECS/a.md", ""), ("jobs/export.py", "")])
}

/// The messages of the findings with this code, for a body.
fn reported(project: &Project, code: &str, body: &str) -> Vec<String> {
    let findings =
        project.run_with_input(&["check", "-", "--format", "json"], &format!("Here it is.\n{body}\n")).json();
    let found = items(&findings).iter().filter(|finding| finding["code"] == code);
    found.map(|finding| text(&finding["message"]).to_owned()).collect()
}

#[test]
fn a_name_in_the_place_of_a_file_or_check_is_reported() {
    let project = project();
    for (body, name) in [
        ("DO read PLAN:12-14", "PLAN"),
        ("bug at API:30-44", "API"),
        ("see CFG:~30", "CFG"),
        ("FILES ONLY CFG", "CFG"),
        ("FILES src/a.rs, CFG (top); not: OAS", "CFG OAS"),
        ("OWN me: OAS ONLY", "OAS"),
        ("NO edits to LOCK", "LOCK"),
        ("#4 CONFLICTING in LOCK", "LOCK"),
        ("WILL write incident in OPSLOG by 09-09", "OPSLOG"),
        ("crash in IOS/App/a.swift(3,9)", "IOS/"),
        ("OWN you: UI/settings/", "UI/"),
        ("H.refund:141 reads twice", "H.refund"),
        ("DO raise limit in C.agent", "C.agent"),
        ("ASK I edit po.ja myself?", "po.ja"),
        ("REPLY head WHEN ck.api pass", "ck.api"),
        ("HOLD #4 UNTIL gh.lint green", "gh.lint"),
        ("#4 ci=ck.go:fail", "ck.go"),
    ] {
        let messages = reported(&project, "undefined-alias", body);
        let names: Vec<&str> = messages.iter().filter_map(|message| message.split('`').nth(1)).collect();
        assert_eq!(names.join(" "), name, "{body}");
    }
}

#[test]
fn real_files_acronyms_and_code_are_no_aliases() {
    let project = project();
    for body in [
        "DO edit README; see LICENSE:3, HACKING:10-12, SPECS/a.md, SPECS/new.md",
        "BLE drops after 30 s; ZPL path unaffected",
        "listens on TCP:443, returns HTTP:500; CPU:80%; P1:3; WAIT:30 min",
        "column is DECIMAL(10,2); CI/CD, GET/POST, A/B, CI/Node.js",
        "NO changes to API; NO edits to LOCK handling; NO edits to `LOCK`",
        "FILES src/a.rs (GET), App.elm:12-14, go.work; not: UI",
        "DO write to STDERR; read $CONF/app.toml",
        "db.internal:5432 refuses; U.S. only; JSON.parse throws; F.relu is slow",
        "IF np.sum fails THEN DO revert",
        "> PLAN:12-14 is in prose\nsaid «see PLAN:12-14»",
    ] {
        assert_eq!(reported(&project, "undefined-alias", body), [""; 0], "{body}");
    }
}

#[test]
fn the_fixes_offer_a_near_miss_a_definition_and_content() {
    expect![[r##"
        # Change to `LIM`
        a.brv: "Here it is.\nDO read LIM:4"
        # Define `LIMM` in DICT.md
        .brevity/DICT.md: "LIMM = <write its meaning>\n"
        # Define `LIMM` with DEF
        a.brv: "Here it is.\nDEF LIMM = <write its meaning>\nDO read LIMM:4"
        # Mark `LIMM` as content, with backticks
        a.brv: "Here it is.\nDO read `LIMM`:4"
        # Mark `LIMM` as content everywhere, in lsp.toml
        .brevity/lsp.toml: "words = [\"LIMM\"]\n"
    "##]]
    .assert_eq(&try_each(project, "a.brv", "Here it is.\nDO read ‸LIMM:4"));
    expect![[r##"
        # Define `H.X` in DICT.md
        .brevity/DICT.md: "H.X = <write its meaning>/X\n"
        # Define `H.X` with DEF
        a.brv: "Here it is.\nDEF H.X = <write its meaning>/X\nDO read H.refund:4"
        # Mark `H.refund` as content, with backticks
        a.brv: "Here it is.\nDO read `H.refund`:4"
        # Mark `H.refund` as content everywhere, in lsp.toml
        .brevity/lsp.toml: "words = [\"H.refund\"]\n"
    "##]]
    .assert_eq(&try_each(project, "a.brv", "Here it is.\nDO read ‸H.refund:4"));
}

#[test]
fn a_typo_of_a_retired_name_suggests_its_successor() {
    assert!(reported(&project(), "undefined-alias", "DO read OLDLGO")[0].contains("Did you mean `NEWS`?"));
}

#[test]
fn a_member_whose_file_is_missing_gets_no_hint() {
    let project = project();
    let (mut client, uri) = (Client::start(&project), project.uri("a.brv"));
    client.open(&uri, "Here it is.\nDO read J.export\nDO read J.gone\n");
    let range = json!({"start": {"line": 0, "character": 0}, "end": {"line": 3, "character": 0}});
    let hints =
        client.request("textDocument/inlayHint", json!({"textDocument": {"uri": uri}, "range": range}));
    assert_eq!(strings(&hints, "label"), ["= jobs/export.py"]);
    assert!(client.hover(&uri, json!({"line": 2, "character": 10})).contains("not in this checkout"));
}

#[test]
fn an_invented_verb_is_reported_with_the_verb_to_use() {
    let project = project();
    for (body, advice) in [
        ("BLOCKED on #7", "`HOLD "),
        ("NEED owner decision", "`DO` for a request, or `ASK`"),
        ("STOP all work", "`DO stop`"),
        ("REBASE on main", "`DO rebase`"),
        ("NEVER push to main", "`NO "),
        ("APPROVED #4", "`GO "),
    ] {
        let messages = reported(&project, "unknown-verb", body);
        assert!(messages.len() == 1 && messages[0].contains(advice), "{body}: {messages:?}");
    }
    for body in [
        "GET /users is slow",
        "DROP TABLE hangs",
        "STOP is ignored",
        "RISK: data loss",
        "#7 BLOCKED",
        "LOCK changed",
    ] {
        assert_eq!(reported(&project, "unknown-verb", body), [""; 0], "{body}");
    }
}

#[test]
fn joined_definitions_are_reported_and_split() {
    let split = |joined: &str| try_each(|| Project::new(&[]), DICT, joined);
    for (joined, parted) in [
        ("A = ‸a.mdB = b.md", r"A = a.md\nB = b.md"),
        ("- CLI = ‸src/cli/mod.rsdb = src/db.rs", r"- CLI = src/cli/mod.rs\n- db = src/db.rs"),
        ("A = a.md ‸B = b.md", r"A = a.md\nB = b.md"),
        ("t = `cargo test`‸l = `cargo clippy`", r"t = `cargo test`\nl = `cargo clippy`"),
        ("stg = the staging ‸siteLOG = docs/log.md", r"stg = the staging site\nLOG = docs/log.md"),
        ("R.a = test; ‸tagR.b = push", r"R.a = test; tag\nR.b = push"),
    ] {
        let outcome = split(joined);
        assert!(outcome.contains(&format!("\"{parted}\"")), "{joined}: {outcome}");
    }
    let fine = "A = a.md; B = b.md\nrun = `env X = 1 make`\nR.a = keep limit = 5; set maxAge = 3\nx = the case where y = 0\n";
    assert_eq!(Project::new(&[(DICT, fine)]).codes(&[]), [""; 0]);
}

#[test]
fn the_blank_that_a_fix_puts_in_place_of_a_headline_is_reported() {
    assert_eq!(
        Project::new(&[("a.brv", "<write the main fact>.\nDO rebase #5\n")]).codes(&[]),
        ["unfilled-blank"]
    );
}
