//! Rename, at the `‸` of a fixture, across the project of the navigation tests.

use crate::navigation::project;
use crate::support::{Client, DICT, Project, items, position, strings, text, undated};
use expect_test::{Expect, expect};
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};
use regex::Regex;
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

const SENT: &str = "~~~ from=a to=b at=2020-01-05T09:00:00Z\n";

/// Renames the first `word` of the file at `path`, and returns the refusal, if there is one.
fn rename_in(project: &Project, path: &str, word: &str, new_name: &str) -> String {
    let (mut client, uri, source) = (Client::start(project), project.uri(path), project.read(path));
    client.open(&uri, &source);
    let at = position(&source[..source.find(word).unwrap()]);
    let params = json!({"textDocument": {"uri": uri}, "position": at, "newName": new_name});
    let response = client.exchange("textDocument/rename", params);
    project.apply(&response["result"]);
    text(&response["error"]["message"]).replace(project.root.to_str().unwrap(), "")
}

fn rename(project: &Project, word: &str, new_name: &str) {
    assert_eq!(rename_in(project, DICT, word, new_name), "");
}

#[test]
fn a_changed_definition_leaves_its_name_and_committed_text_to_older_messages() {
    let dictionary =
        "- **R.ship** = tag; publish\n- **R.undo** = revert\n\nV.X = v/X.rs (V.home)\nHOME = V.home\n";
    let message = "Ship it.\nDO R.ship; read V.home";
    let project = Project::committed(&[(DICT, dictionary), ("a.brv", message)]);
    project.write(DICT, dictionary.replace("publish", "announce").replace("v/X", "views/X"));
    rename(&project, "R.ship", "R.release");
    rename(&project, "V.X", "W.");
    expect![[r#"
        - **R.release** = tag; announce
        - **R.ship** = tag; publish (retired TODAY: use R.release)
        - **R.undo** = revert

        W.X = views/X.rs (W.home)
        V.X = v/X.rs (V.home) (retired TODAY: use W.X)
        HOME = V.home
    "#]]
    .assert_eq(&undated(&project.read(DICT)));
    assert_eq!(project.read("a.brv"), message);
    assert_eq!(project.run(&["check"]).status, 0);
}

#[test]
fn a_correction_is_no_change_of_meaning() {
    let project = Project::committed(&[(DICT, "STG = the stagign site\n"), ("a.brv", "Look.\nDO open STG")]);
    project.write(DICT, "STG = the staging site (corrected 2020-01-05)\n");
    rename(&project, "STG", "SITE");
    assert_eq!(project.read("a.brv"), "Look.\nDO open SITE");
    assert_eq!(project.codes(&[]), ["uncommitted-alias"]);
}

#[test]
fn a_sent_message_keeps_the_old_name_even_if_that_was_never_committed() {
    let log = format!("{SENT}Look.\nDEF OWN1 = b.rs\nDO read PSR, OWN1\n~~~\nA draft.\nDO read PSR\n");
    let project = Project::new(&[(DICT, "PSR = a.rs\n"), ("log.brv", &log)]);
    assert_eq!(rename_in(&project, "log.brv", "PSR", "PARSER"), "");
    assert_eq!(project.read("log.brv"), log.replace("read PSR\n", "read PARSER\n"));
    assert_eq!(undated(&project.read(DICT)), "PARSER = a.rs\nPSR = a.rs (retired TODAY: use PARSER)\n");
    assert_eq!(
        rename_in(&project, "log.brv", "OWN1", "MINE"),
        "This message has been sent, so its `DEF` is not renamed."
    );
}

#[test]
fn a_kept_name_keeps_what_it_refers_to_and_is_never_read_inside_itself() {
    let dictionary = "LOG = a.md; END = its last section\ndocs/ = docs/en/\n";
    let project = Project::committed(&[(DICT, dictionary), ("a.md", ""), ("docs/en/a.md", "")]);
    let decoded = || project.run_with_input(&["decode", "--format", "json"], "Look.\nDO read END").json();
    let before = decoded();
    rename(&project, "END", "TAIL");
    assert_eq!(decoded()["messages"][0]["statements"], before["messages"][0]["statements"]);
    assert_eq!(
        rename_in(&project, DICT, "docs/", "en/"),
        "`docs/` must stay defined for older messages, and would then be read inside its own meaning."
    );
}

#[test]
fn english_is_left_as_it_is() {
    let dictionary = "checks = `make check`\nowner = Kim, who checks it\nR.go = run `checks`\nALL = checks\n";
    let message = "She checks it.\nDO run checks\n> She checks it daily.\nWHY she checks it; health checks fail\n\
        DEF KIM = who checks it; DO ask KIM";
    let project = Project::new(&[(DICT, dictionary), ("a.brv", message)]);
    rename(&project, "checks", "gates");
    expect![[r#"
        gates = `make check`
        checks = `make check` (retired TODAY: use gates)
        owner = Kim, who checks it
        R.go = run `gates`
        ALL = gates
    "#]]
    .assert_eq(&undated(&project.read(DICT)));
    assert_eq!(project.read("a.brv"), message.replace("run checks", "run gates"));
    assert!(!project.codes(&[]).contains(&"retired-alias".to_owned()));
}

#[test]
fn the_words_of_the_language_are_neither_given_up_nor_taken() {
    let project =
        Project::new(&[(DICT, "base = main\nentry n = section n\nvet = `go vet`; pass = no output\n")]);
    for word in ["base", "entry", "pass"] {
        let refusal = format!("`{word}` is a word of the language, and cannot be renamed.");
        assert_eq!(rename_in(&project, DICT, word, "other"), refusal);
    }
    let project = Project::new(&[(DICT, "TRUNK = main\n")]);
    assert!(rename_in(&project, DICT, "TRUNK", "base").contains("is reserved"));
}

#[test]
fn renaming_back_restores_every_file() {
    let dictionary = "- `PSR` = a parser\n- `R.ship` = test PSR; tag\n";
    let thread = format!("Look.\nDO read PSR; R.ship\n{SENT}Look.\nDO read PSR");
    let project = Project::committed(&[(DICT, dictionary), ("a.brv", &thread)]);
    for (old, new) in [("PSR", "PARSER"), ("PARSER", "READER"), ("READER", "PSR")] {
        rename(&project, old, new);
    }
    assert_eq!([project.read(DICT), project.read("a.brv")], [dictionary, &thread]);

    let changed = dictionary.replace("tag", "publish");
    project.write(DICT, &changed);
    rename(&project, "R.ship", "R.out");
    rename(&project, "R.out", "R.ship");
    assert_eq!([project.read(DICT), project.read("a.brv")], [changed, thread]);

    rename(&project, "R.ship", "R.out");
    project.write("log.brv", format!("{SENT}Ship it.\nDO R.ship"));
    assert_eq!(
        rename_in(&project, DICT, "R.out", "R.ship"),
        "`R.ship` keeps its old text, for which the existing `R.ship` was written, at /log.brv:3."
    );
}

/// A definition's key and line, a part of its text that can be changed, and names to give it.
const DEFINITIONS: [(&str, &str, &str, [&str; 3]); 6] = [
    ("lib/", "lib/ = crates/core/", "core", ["lb/", "x/", "crates/"]),
    ("PSR", "PSR = lib/parse.rs", "parse", ["PARSER", "OWN1", "daily"]),
    ("V.", "V.X = lib/views/X.rs (V.home)", "views", ["W.", "os.", "VW."]),
    ("land", "land N = `gh pr merge N`", "merge", ["lnd", "push", "mrg"]),
    ("checks", "checks = `make verify`", "verify", ["gates", "vrfy", "push"]),
    ("R.ship", "R.ship = test PSR; land N; tag", "tag", ["R.out", "R.later", "R.go"]),
];

const STATEMENTS: &[&str] = &[
    "DO read PSR:4, lib/a.rs",
    "NO edits to V.home or x/b.rs",
    "DO land 7 WHEN checks pass",
    "DO R.ship",
    "DO push 3 commits; R.later",
    "> She checks PSR daily.",
    "DEF OWN1 = lib/own.rs; DO fix OWN1",
    "WARN os.path in «PSR»",
];

/// Every statement in English, with each alias in it spelled out.
fn meanings(project: &Project) -> Vec<String> {
    // Inside a rule, a name that is also a word is kept, with its meaning after it.
    let gloss = Regex::new(r"\b(?:PARSER|daily) \((\S+)\)|\bpush N \((`.*?`)\)").unwrap();
    let decoded = project.json(&["decode", "log.brv"]);
    let sentences =
        items(&decoded["messages"]).iter().flat_map(|message| strings(&message["statements"], "plain"));
    sentences.map(|sentence| gloss.replace_all(&sentence, "$1$2").into_owned()).collect()
}

fn is_marker(c: char) -> bool {
    c.is_ascii_digit() || matches!(c, '-' | '.' | ' ')
}

proptest! {
    #![proptest_config(Config { cases: 48, rng_seed: RngSeed::Fixed(1), failure_persistence: None, max_shrink_iters: 20, ..Config::default() })]

    #[test]
    fn a_rename_never_changes_the_meaning_of_a_sent_message(
        messages in prop::collection::vec(prop::collection::vec(prop::sample::select(STATEMENTS), 1..4), 1..4),
        bullet in prop::sample::select(&["", "- ", "1. "][..]),
        is_committed: bool,
        steps in prop::collection::vec((0..DEFINITIONS.len(), 0..4usize, any::<bool>()), 1..5),
    ) {
        let dictionary: String = DEFINITIONS.iter().map(|(_, line, ..)| format!("{bullet}{line}\n")).collect();
        let log: String = messages.iter().map(|lines| format!("{SENT}News.\n{}\n", lines.join("\n"))).collect();
        let files = [(DICT, dictionary.as_str()), ("log.brv", log.as_str())];
        let project = if is_committed { Project::committed(&files) } else { Project::new(&files) };
        let (before, mut keys) = (meanings(&project), DEFINITIONS.map(|(key, ..)| key));
        for (index, choice, is_changed) in steps {
            let (first_key, _, part, names) = DEFINITIONS[index];
            let (new_key, source) = (names.get(choice).unwrap_or(&first_key), project.read(DICT));
            if is_changed && is_committed && keys[index] == first_key && choice < names.len() {
                project.write(DICT, source.replacen(part, "other", 1));
            }
            let mut heads = source.lines().filter_map(|line| line.trim_start_matches(is_marker).split_once(" = "));
            let (head, _) = heads.find(|(head, _)| head.starts_with(keys[index])).unwrap();
            match rename_in(&project, DICT, &format!("{head} = "), new_key).as_str() {
                "" => keys[index] = new_key,
                _ => project.write(DICT, source),
            }
            prop_assert_eq!(&project.read("log.brv"), &log);
            prop_assert_eq!(&meanings(&project), &before, "{}", project.read(DICT));
        }
    }
}
