//! Navigation and reading aids, at the `‸` of a fixture.

use crate::support::{Client, DICT, Project, items, marked, offset, text};
use expect_test::{Expect, expect};
use serde_json::{Value, json};

pub fn project() -> Project {
    Project::new(&[
        (
            DICT,
            "- `lib/` = `crates/lib/`; **PSR** = `lib/parse.rs`\nV.X = lib/views/X.rs (V.home)\nland N = `gh pr merge N`\nR.ready = PSR builds;\n  land N\n",
        ),
        ("crates/lib/parse.rs", "one\ntwo\nthree\n"),
        (
            "old/a.brv",
            "Old.\nDO read PSR, «PSR», `PSR`, lib/a.rs, x/lib/a.rs\nREADY #1\nDO land 4; open V.home",
        ),
        ("notes.md", "PSR\n```brevity\nA note.\n> see PSR\n```\n"),
        ("other/.brevity/DICT.md", "PSR = elsewhere.rs"),
        ("other/a.brv", "Other.\nDO read PSR"),
    ])
}

/// Sends `method` with the fixture open as `a.brv`, under a headline.
fn ask(method: &str, body: &str) -> (Project, Value) {
    let (project, fixture) = (project(), format!("Headline.\n{body}"));
    let mut client = Client::start(&project);
    let mut params = client.open_at_cursor(&project.uri("a.brv"), &fixture);
    params["context"] = json!({"includeDeclaration": true, "triggerKind": 1, "isRetrigger": false});
    params["range"] = json!({"start": {"line": 0, "character": 0}, "end": {"line": 99, "character": 0}});
    let result = client.request(&format!("textDocument/{method}"), params);
    project.write_fixture("a.brv", &fixture);
    (project, result)
}

fn location(project: &Project, found: &Value) -> String {
    let path = if found["uri"].is_null() { "a.brv".to_owned() } else { project.path_of(&found["uri"]) };
    format!("{path}: {}\n", marked(&project.read(&path), &found["range"]))
}

fn check_locations(method: &str, body: &str, expected: Expect) {
    let (project, result) = ask(method, body);
    let all = if result.is_object() { std::slice::from_ref(&result) } else { items(&result) };
    expected.assert_eq(&all.iter().map(|found| location(&project, found)).collect::<String>());
}

#[test]
fn definition_leads_to_the_entry_or_to_the_line_of_a_file() {
    check_locations(
        "definition",
        "DO read ‸PSR",
        expect![[r#"
        .brevity/DICT.md: - `lib/` = `crates/lib/`; **⟦PSR⟧** = `lib/parse.rs`
    "#]],
    );
    check_locations(
        "definition",
        "DO read ‸PSR:2",
        expect![[r#"
        crates/lib/parse.rs: ⟦⟧two
    "#]],
    );
    check_locations(
        "definition",
        "DO read crates/lib/parse.rs(3,‸2)",
        expect![[r#"
        crates/lib/parse.rs: t⟦⟧hree
    "#]],
    );
    check_locations(
        "definition",
        "DO read ‸lib/gone.rs:2",
        expect![[r#"
        .brevity/DICT.md: - `⟦lib/⟧` = `crates/lib/`; **PSR** = `lib/parse.rs`
    "#]],
    );
    check_locations(
        "definition",
        "‸READY #1",
        expect![[r#"
        .brevity/DICT.md: ⟦R.ready⟧ = PSR builds;
    "#]],
    );
    check_locations(
        "definition",
        "~~~\nNext.\nDEF OWN1 = a.rs\nDO read OWN1‸",
        expect![[r#"
        a.brv: DEF ⟦OWN1⟧ = a.rs
    "#]],
    );
    check_locations("definition", "DO read ‸../project/notes.md:1", expect![""]);
}

#[test]
fn references_cover_the_project_but_not_quotes_or_other_projects() {
    check_locations(
        "references",
        "DO read ‸PSR",
        expect![[r#"
        .brevity/DICT.md: - `lib/` = `crates/lib/`; **⟦PSR⟧** = `lib/parse.rs`
        .brevity/DICT.md: R.ready = ⟦PSR⟧ builds;
        a.brv: DO read ⟦PSR⟧
        notes.md: > see ⟦PSR⟧
        old/a.brv: DO read ⟦PSR⟧, «PSR», `PSR`, lib/a.rs, x/lib/a.rs
    "#]],
    );
    check_locations(
        "references",
        "DO ‸R.ready",
        expect![[r#"
        .brevity/DICT.md: ⟦R.ready⟧ = PSR builds;
        a.brv: DO ⟦R.ready⟧
        old/a.brv: ⟦READY⟧ #1
    "#]],
    );
    check_locations(
        "references",
        "DEF ‸OWN1 = a.rs; DO read OWN1\n~~~\nNext.\nDEF OWN1 = b.rs; DO read OWN1",
        expect![[r#"
            a.brv: DEF ⟦OWN1⟧ = a.rs; DO read OWN1
            a.brv: DEF OWN1 = a.rs; DO read ⟦OWN1⟧
        "#]],
    );
    check_locations(
        "documentHighlight",
        "DO read ‸lib/a.rs\n~~~\nNext.\nDO read lib/b.rs",
        expect![[r#"
        a.brv: DO read ⟦lib/⟧a.rs
        a.brv: DO read ⟦lib/⟧b.rs
    "#]],
    );
}

#[test]
fn symbols_list_messages_and_definitions() {
    let (project, symbols) = ask("documentSymbol", "‸DEF OWN1 = a.rs\n~~~ from=dev to=lead\nNext.");
    let line = |symbol: &Value| {
        format!(
            "{} ({})\n",
            marked(&project.read("a.brv"), &symbol["selectionRange"]),
            text(&symbol["detail"])
        )
    };
    let lines =
        items(&symbols).iter().flat_map(|symbol| [symbol].into_iter().chain(items(&symbol["children"])));
    expect![[r#"
        ⟦Headline.⟧ ()
        DEF ⟦OWN1⟧ = a.rs (a.rs)
        ⟦Next.⟧ (dev → lead)
    "#]]
    .assert_eq(&lines.map(line).collect::<String>());
    let found = Client::start(&project).request("workspace/symbol", json!({"query": "psr"}));
    expect![[r#"
        .brevity/DICT.md: - `lib/` = `crates/lib/`; **⟦PSR⟧** = `lib/parse.rs`
        .brevity/DICT.md: ⟦R.ready⟧ = PSR builds;
        other/.brevity/DICT.md: ⟦PSR⟧ = elsewhere.rs
    "#]]
    .assert_eq(
        &items(&found).iter().map(|symbol| location(&project, &symbol["location"])).collect::<String>(),
    );
}

#[test]
fn links_lead_to_files_that_exist() {
    let (project, links) = ask("documentLink", "‸DO read PSR:3, lib/gone.rs, notes.md");
    let link = |link: &Value| {
        format!(
            "{} -> {}\n",
            marked(&project.read("a.brv"), &link["range"]),
            project.path_of(&link["target"])
        )
    };
    expect![[r#"
        DO read ⟦PSR:3⟧, lib/gone.rs, notes.md -> crates/lib/parse.rs#L3
        DO read PSR:3, lib/gone.rs, ⟦notes.md⟧ -> notes.md
    "#]]
    .assert_eq(&items(&links).iter().map(link).collect::<String>());
}

#[test]
fn messages_and_dash_lines_fold() {
    let (_, folds) = ask("foldingRange", "‸DO a\n- b\n- c\nDO d\n\n~~~\nNext.");
    assert_eq!(folds, json!([{"startLine": 0, "endLine": 4}, {"startLine": 1, "endLine": 3}]));
}

#[test]
fn inlay_hints_are_whole_and_skip_rules_prefixes_and_repeats() {
    let (project, hints) = ask(
        "inlayHint",
        "‸DO read PSR:3, «PSR»; land 4\nDO R.ready, lib/a.rs, PSR\nDO wait for all the other sessions to finish their work, and then land 123456789",
    );
    let mut shown = project.read("a.brv");
    items(&hints).iter().rev().for_each(|hint| {
        shown.insert_str(offset(&shown, &hint["position"]), &format!("⟦{}⟧", text(&hint["label"])))
    });
    expect![[r#"
        Headline.
        DO read PSR:3⟦= crates/lib/parse.rs⟧, «PSR»; land 4⟦= gh pr merge 4⟧
        DO R.ready, lib/a.rs, PSR
        DO wait for all the other sessions to finish their work, and then land 123456789"#]]
    .assert_eq(&shown);
}

#[test]
fn semantic_tokens_mark_what_matters() {
    let (project, tokens) =
        ask("semanticTokens/full", "‸IF #1 CLEAN THEN NO 🍊 lib/a «DO»\n@Kim WILL NOT R.ready ci=red");
    let legend =
        Client::start(&project).initialized["capabilities"]["semanticTokensProvider"]["legend"].clone();
    let (source, mut line, mut column, mut shown) = (project.read("a.brv"), 0, 0, String::new());
    for token in
        items(&tokens["data"]).iter().map(|number| number.as_u64().unwrap()).collect::<Vec<_>>().chunks(5)
    {
        (line, column) = (line + token[0], if token[0] == 0 { column + token[1] } else { token[1] });
        let at = |character| offset(&source, &json!({"line": line, "character": character}));
        let (kind, modifier) = (
            &legend["tokenTypes"][token[3] as usize],
            &legend["tokenModifiers"][token[4].trailing_zeros() as usize],
        );
        shown += &format!(
            "{}\n",
            format!("{} {} {}", &source[at(column)..at(column + token[2])], text(kind), text(modifier))
                .trim_end()
        );
    }
    expect![[r#"
        IF keyword condition
        #1 number
        CLEAN enumMember
        THEN keyword condition
        NO keyword prohibition
        lib/ macro
        «DO» string
        @Kim variable
        WILL keyword
        NOT keyword
        R.ready function
        ci property
    "#]]
    .assert_eq(&shown);
}

#[test]
fn signature_help_follows_the_slots() {
    let active = |body: &str| {
        let help = ask("signatureHelp", body).1;
        let slot = help["activeParameter"]
            .as_u64()
            .map(|index| &help["signatures"][0]["parameters"][index as usize]["label"]);
        format!("{body}  {}\n", slot.map_or("none", text))
    };
    let bodies = [
        "HOLD ‸",
        "HOLD #1 UNTIL ‸",
        "IF late ‸",
        "IF late THEN FIX 1 -> ‸",
        "MERGED #1 1a2b‸",
        "DEC x by=‸",
        "DO x; it is ‸",
        "DO «a ‸b»",
    ];
    expect![[r#"
        HOLD ‸  <what>
        HOLD #1 UNTIL ‸  <condition>
        IF late ‸  <condition>
        IF late THEN FIX 1 -> ‸  <new>
        MERGED #1 1a2b‸  <sha>
        DEC x by=‸  <who>
        DO x; it is ‸  none
        DO «a ‸b»  none
    "#]]
    .assert_eq(&bodies.map(active).concat());
}
