//! Completion, at the `‸` of a fixture.

use crate::support::{Client, DICT, FERRY, Project, items, strings, text};
use expect_test::{Expect, expect};
use serde_json::{Value, json};

fn complete(path: &str, marked: &str) -> Value {
    let project = Project::new(&[(DICT, FERRY)]);
    let mut client = Client::start(&project);
    let place = client.open_at_cursor(&project.uri(path), marked);
    client.request("textDocument/completion", place)["items"].clone()
}

fn labels(body: &str) -> Vec<String> {
    strings(&complete("a.brv", &format!("A headline.\n{body}")), "label")
}

/// Each item as the last line would read once it is accepted, and its detail.
fn check(path: &str, marked: &str, expected: Expect) {
    let line: Vec<char> = marked.rsplit('\n').next().unwrap().replace('‸', "").chars().collect();
    let accepted = |item: &Value| {
        let column = |end: &str| item["textEdit"]["range"][end]["character"].as_u64().unwrap() as usize;
        let (before, after) =
            (String::from_iter(&line[..column("start")]), String::from_iter(&line[column("end")..]));
        format!("{before}{}{after}  # {}\n", text(&item["textEdit"]["newText"]), text(&item["detail"]))
    };
    expected.assert_eq(&items(&complete(path, marked)).iter().map(accepted).collect::<String>());
}

#[test]
fn ordinary_words_and_full_stops_summon_nothing() {
    for body in [
        "DO check the log‸",
        "DO wait for ci‸",
        "DO merge it‸",
        "the tree is clean‸",
        "REPLY head‸",
        "no‸",
        "Do‸",
        "DO fix srv‸",
        "DO stop (now).‸",
        "DO set limit=‸",
        "DO pick plan b‸",
    ] {
        assert_eq!(labels(body), [""; 0], "{body}");
    }
    assert_eq!(labels("DO check the LO‸"), ["LOG"]);
    assert_eq!(labels("DO follow r.mo‸"), ["R.money"]);
    assert_eq!(labels("#1 ci=re‸"), ["red"]);
}

#[test]
fn what_is_whole_gets_no_menu_that_could_take_the_enter_after_it() {
    let project = Project::new(&[(DICT, ""), ("src/cli/mod.rs", ""), ("src/cli/mod.rs.orig", "")]);
    let mut client = Client::start(&project);
    let mut in_dictionary = |line: &str| {
        let place = client.open_at_cursor(&project.uri(DICT), &format!("base = main\nLOG = a.md\n{line}‸"));
        strings(&client.request("textDocument/completion", place)["items"], "label")
    };
    assert_eq!(in_dictionary("CLI = src/cli/mod.r"), ["src/cli/mod.rs", "src/cli/mod.rs.orig"]);
    for line in ["CLI = src/cli/mod.rs", "CLI = src/cli", "END = the end of LOG", "ALT = plan b"] {
        assert_eq!(in_dictionary(line), [""; 0], "{line}");
    }
    for body in ["#1 ci=red‸", "DO read LOG‸", "DO follow R.money‸", "DO fix H.seats‸"] {
        assert_eq!(labels(body), [""; 0], "{body}");
    }
}

#[test]
fn verbs_come_with_their_slots_where_a_statement_starts() {
    check(
        "a.brv",
        "A headline.\nHO‸",
        expect![[r#"
            HOLD ${1:<what>} UNTIL ${2:<condition>}  # HOLD pauses something, for whoever would do it, until a condition is met.
        "#]],
    );
    for body in ["‸", "- ‸", "1. ‸", "x; ‸", "@Kim ‸", "IF x THEN ‸", "WHEN ci=green ‸"] {
        assert_eq!(labels(body)[0], "DO", "{body}");
    }
    assert!(!labels("DO fix ‸").contains(&"DO".to_owned()));
}

#[test]
fn a_client_without_snippets_gets_plain_text() {
    let project = Project::new(&[]);
    let mut client = Client::start_with(&project, json!({"capabilities": {}}));
    let place = client.open_at_cursor(&project.uri("a.brv"), "A headline.\nHOL‸");
    let item = &client.request("textDocument/completion", place)["items"][0];
    assert_eq!((&item["textEdit"]["newText"], &item["insertTextFormat"]), (&json!("HOLD "), &Value::Null));
}

#[test]
fn the_clause_that_fits_the_verb_comes_first() {
    for (body, first) in [
        ("HOLD #4 ‸", "UNTIL"),
        ("DO fix ‸", "WHEN"),
        ("IF late ‸", "THEN"),
        ("IF a THEN DO b ‸", "ELSE"),
        ("WILL ‸", "NOT"),
    ] {
        assert_eq!(labels(body)[0], first, "{body}");
    }
    assert!(!labels("HOLD #4 UNTIL noon ‸").contains(&"UNTIL".to_owned()));
}

#[test]
fn the_typed_word_is_replaced_whole() {
    check(
        "a.brv",
        "A headline.\nDO R.ro‸x now",
        expect![[r#"
        DO R.rollout now  # deploy to quay; book and cancel 1 crossing there; then deploy to production
    "#]],
    );
    check(
        "a.brv",
        "A headline.\nDO edit H.‸",
        expect![[r#"
            DO edit H.refunds  # services/booking/src/handlers/refunds.rs
            DO edit H.seats  # services/booking/src/handlers/seats.rs
            DO edit H.timetable  # services/booking/src/handlers/timetable.rs
            DO edit H.${1:<X>}  # services/booking/src/handlers/X.rs
        "#]],
    );
    check(
        "a.brv",
        "A headline.\nDO LAN‸",
        expect![[r#"
            DO land ${1:<N>}  # `gh pr merge N --squash`
        "#]],
    );
}

#[test]
fn a_def_is_offered_only_in_its_scope() {
    assert_eq!(labels("DEF ZED = a.rs\nDO edit Z‸"), ["ZED"]);
    assert_eq!(labels("DO edit Z‸\nDEF ZED = a.rs"), [""; 0]);
    assert_eq!(labels("DEF ZED = a.rs\n~~~\nNext.\nDO edit Z‸"), [""; 0]);
}

#[test]
fn keys_offer_their_values() {
    assert_eq!(labels("#4 cont‸"), ["contains-main="]);
    assert_eq!(labels("#4 ci=‸"), ["green", "red", "running", "none"]);
    assert_eq!(labels("#4 ci=lint:p‸"), ["pass", "pending"]);
    assert_eq!(labels("@Kim WILL look\nDEC x by=‸"), ["owner", "coord", "me+you", "@Kim"]);
}

#[test]
fn numbers_and_actors_come_from_the_whole_thread() {
    assert_eq!(labels("#41 waits; @Kim WILL look\n~~~\nAbout #52.\nDO merge #‸"), ["#52", "#41"]);
    assert_eq!(labels("@Kim WILL look\n~~~\nNext.\nTELL @‸"), ["@Kim"]);
}

#[test]
fn quotes_code_and_headlines_get_no_shorthand() {
    for body in ["DO say «L‸»", "DO say «L‸", "DO run `it‸`", "```\n‸\n```", "~~~\nL‸", "~~~\n‸", "~~~ fr‸"]
    {
        assert_eq!(labels(body), [""; 0], "{body}");
    }
}

#[test]
fn a_dictionary_gets_aliases_in_an_expansion_and_templates_on_a_new_line() {
    check(
        DICT,
        "lib/ = crates/lib/\nPRS = l‸",
        expect![[r#"
            PRS = lib/  # crates/lib/
        "#]],
    );
    check(
        DICT,
        "lib/ = crates/lib/\n‸",
        expect![[r#"
            ${1:<NAME>} = ${2:<meaning>}  # NAME = meaning
            ${1:<name>}/ = ${2:<path>}/  # name/ = path/
            ${1:<P>}.X = ${2:<path/X.ext>}  # P.X = path/X.ext
            ${1:<name>} N = `${2:<command N>}`  # name N = `command N`
            R.${1:<name>} = ${2:<first step>}; ${3:<second step>}  # R.name = first step; second step
        "#]],
    );
    assert_eq!(strings(&complete(DICT, "R.a = x\nR.b = R.‸"), "label"), [""; 0]);
}
