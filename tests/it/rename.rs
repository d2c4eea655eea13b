//! Rename, at the `‸` of a fixture, across the project of the navigation tests.

use crate::navigation::project;
use crate::support::{Client, DICT, Project, text};
use expect_test::{Expect, expect};
use serde_json::json;

/// The changed lines of each file, or the refusal.
fn check(body: &str, new_name: &str, expected: Expect) {
    let (project, unchanged, fixture) = (project(), project(), format!("Headline.\n{body}"));
    project.write_fixture("a.brv", &fixture);
    unchanged.write_fixture("a.brv", &fixture);
    let mut client = Client::start(&project);
    let mut params = client.open_at_cursor(&project.uri("a.brv"), &fixture);
    params["newName"] = json!(new_name);
    let response = client.exchange("textDocument/rename", params);
    let mut shown = text(&response["error"]["message"]).replace(project.root.to_str().unwrap(), "");
    for path in project.apply(&response["result"]) {
        let (before, after) = (unchanged.read(&path), project.read(&path));
        shown.extend(
            after
                .lines()
                .zip(before.lines())
                .filter(|(new, old)| new != old)
                .map(|(new, _)| format!("{path}: {new}\n")),
        );
    }
    expected.assert_eq(&shown);
    assert_eq!(project.codes(&[]), unchanged.codes(&[]));
}

#[test]
fn each_kind_is_renamed_everywhere_but_in_quotes_and_code() {
    check(
        "DO read ‸PSR",
        "PARSER",
        expect![[r#"
        .brevity/DICT.md: - `lib/` = `crates/lib/`; **PARSER** = `lib/parse.rs`
        .brevity/DICT.md: R.ready = PARSER builds;
        a.brv: DO read PARSER
        notes.md: > see PARSER
        old/a.brv: DO read PARSER, «PSR», `PSR`, lib/a.rs, x/lib/a.rs
    "#]],
    );
    check(
        "DO read ‸lib/b.rs",
        "lb",
        expect![[r#"
        .brevity/DICT.md: - `lb/` = `crates/lib/`; **PSR** = `lb/parse.rs`
        .brevity/DICT.md: V.X = lb/views/X.rs (V.home)
        a.brv: DO read lb/b.rs
        old/a.brv: DO read PSR, «PSR», `PSR`, lb/a.rs, x/lib/a.rs
    "#]],
    );
    check(
        "DO read ‸V.other",
        "VW.X",
        expect![[r#"
        .brevity/DICT.md: VW.X = lib/views/X.rs (VW.home)
        a.brv: DO read VW.other
        old/a.brv: DO land 4; open VW.home
    "#]],
    );
    check(
        "DO ‸land #5",
        "lnd N",
        expect![[r#"
        .brevity/DICT.md: lnd N = `gh pr merge N`
        .brevity/DICT.md:   lnd N
        a.brv: DO lnd #5
        old/a.brv: DO lnd 4; open V.home
    "#]],
    );
    check(
        "DEF R.own = x\nDO ‸R.own\n~~~\nNext.\nDEF R.own = y\nDO R.own",
        "mine",
        expect![[r#"
        a.brv: DEF R.mine = x
        a.brv: DO R.mine
    "#]],
    );
}

#[test]
fn a_name_that_is_taken_reserved_or_malformed_is_refused() {
    check("DO read ‸PSR", "land", expect!["`land N` is taken: it is defined in DICT.md:3."]);
    check(
        "DEF OWN1 = a.rs; DO read OWN1, ‸PSR",
        "OWN1",
        expect!["`OWN1` is taken: it would turn the existing `OWN1` into this alias, at /a.brv:2."],
    );
    check("DO read ‸PSR", "UNTIL", expect!["`UNTIL` is reserved: the language already gives it a meaning."]);
    check("DO read ‸PSR", "two words", expect!["`two words` cannot name a plain alias like `PSR`."]);
    check("DO read ‸PSR", "R.psr", expect!["`R.psr` cannot name a plain alias like `PSR`."]);
    check("DO read ‸PSR", "V.other", expect!["`V.X` is taken: it is defined in DICT.md:2."]);
    check("DO read ‸V.home", "W.Y", expect!["`W.Y` cannot name a pattern alias like `V.X`."]);
    check(
        "DO read ‸lib/a.rs",
        "crates/",
        expect![
            "`crates/` is taken: it would turn the existing `crates/lib/` into this alias, at /.brevity/DICT.md:1."
        ],
    );
    check(
        "DO ‸R.ready",
        "R.done",
        expect!["`R.ready` cannot be renamed, since `READY` cites it by that name."],
    );
}

#[test]
fn a_name_that_would_capture_content_is_refused() {
    check(
        "DO fix ‸PSR",
        "open",
        expect!["`open` is taken: it would turn the existing `open` into this alias, at /old/a.brv:4."],
    );
    check(
        "DO fix ‸lib/a.rs",
        "x/",
        expect!["`x/` is taken: it would turn the existing `x/lib/a.rs` into this alias, at /old/a.brv:2."],
    );
    check(
        "DO fix ‸PSR",
        "builds",
        expect![
            "`builds` is taken: it would turn the existing `builds` into this alias, at /.brevity/DICT.md:4."
        ],
    );
}

#[test]
fn a_dictionary_offers_the_key_of_its_name() {
    let project = project();
    let mut client = Client::start(&project);
    let place = client.open_at_cursor(&project.uri(DICT), "**‸V.X** = views/X.rs");
    let range = json!({"start": {"line": 0, "character": 2}, "end": {"line": 0, "character": 4}});
    assert_eq!(
        client.request("textDocument/prepareRename", place),
        json!({"range": range, "placeholder": "V."})
    );
}

#[test]
fn what_cannot_safely_be_edited_is_left_alone_and_named() {
    let project = Project::new(&[(DICT, "PSR = src/parser.rs\n"), ("a.brv", "Headline.\nDO read PSR")]);
    project.write("stray.brv", b"H\xe9adline.\nsaw \xc3\xa9 \xe9 PSR");
    project.write("unrelated.brv", b"H\xe9adline.\nDO wait");
    project.write("binary.brv", b"PSR\0");
    project.write("long.brv", format!("Headline.\nDO PSR\n{}", "x".repeat(1 << 20)));
    let mut client = Client::start(&project);
    client.open("brevity://transcript", "Headline.\nDO read PSR");
    let mut params = client.open_at_cursor(&project.uri("a.brv"), "Headline.\nDO read ‸PSR");
    params["newName"] = json!("PARSER");
    let changed = project.apply(&client.request("textDocument/rename", params));
    assert_eq!(Vec::from_iter(changed), [DICT, "a.brv"]);
    let warning = client.wait_for(|message| message["method"] == "window/showMessage");
    let is_named = ["stray.brv", "binary.brv", "long.brv", "brevity://transcript", "unrelated.brv"]
        .map(|name| text(&warning["params"]["message"]).contains(name));
    assert_eq!(is_named, [true, true, true, true, false]);
}

#[test]
fn a_rename_is_refused_if_its_definition_cannot_be_edited() {
    let project = Project::new(&[]);
    project.write(DICT, b"# caf\xe9\nPSR = src/parser.rs\n");
    let mut client = Client::start(&project);
    let mut params = client.open_at_cursor(&project.uri("a.brv"), "Headline.\nDO read ‸PSR");
    params["newName"] = json!("PARSER");
    assert!(
        text(&client.exchange("textDocument/rename", params)["error"]["message"]).contains("not valid UTF-8")
    );
}
