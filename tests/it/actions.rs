//! Code actions. Each fix must remove its finding, add none but a blank, and not be offered a second time.

use crate::support::{Client, DICT, Project, items, strings, text};
use expect_test::{Expect, expect};
use serde_json::{Value, json};

const DICTIONARY: &str =
    "RUNBOOK = docs/runbook.md; ck.ui = a check; J.X = jobs/X.py (J.export, J.purge)\nR.ready = pushed\n";

fn actions_at(project: &Project, path: &str, position: &Value) -> Vec<Value> {
    let (mut client, uri) = (Client::start(project), project.uri(path));
    client.open(&uri, &project.read(path));
    let params = json!({"textDocument": {"uri": uri}, "range": {"start": position, "end": position}, "context": {"diagnostics": []}});
    let actions = client.request("textDocument/codeAction", params);
    // Shortening and expanding mend nothing, and have their own test.
    items(&actions).iter().filter(|action| !text(&action["title"]).contains("aliases")).cloned().collect()
}

/// What was inserted into `old` to give `new`, or all of `new` if more has changed.
fn added<'t>(old: &str, new: &'t str) -> &'t str {
    let mut places = old.match_indices('\n').map(|(end, _)| end + 1).chain([old.len()]);
    places.find_map(|place| new.strip_prefix(&old[..place])?.strip_suffix(&old[place..])).unwrap_or(new)
}

/// Shows what each action at the cursor does to a fresh project.
pub fn try_each(new_project: impl Fn() -> Project, path: &str, fixture: &str) -> String {
    let position = crate::support::position(fixture.split_once('‸').unwrap().0);
    let prepared = || {
        let project = new_project();
        project.write_fixture(path, fixture);
        (actions_at(&project, path, &position), project)
    };
    let mut shown = String::new();
    for index in 0..prepared().0.len() {
        let (actions, project) = prepared();
        let (action, mut expected) = (&actions[index], project.codes(&[]));
        let old_dictionary = std::fs::read_to_string(project.root.join(DICT)).unwrap_or_default();
        shown += &format!("# {}\n", text(&action["title"]));
        for changed in project.apply(&action["edit"]) {
            let now = project.read(&changed);
            let now = if changed == DICT && path != DICT { added(&old_dictionary, &now) } else { &now };
            shown += &format!("{changed}: {:?}\n", now.strip_prefix("Headline.\n").unwrap_or(now));
        }
        for fixed in strings(&action["diagnostics"], "code") {
            expected.remove(expected.iter().position(|code| *code == fixed).unwrap());
        }
        let mut left = project.codes(&[]);
        left.retain(|code| code != "unfilled-blank");
        assert_eq!(left, expected, "{shown}");
        assert!(
            !actions_at(&project, path, &position).iter().any(|again| again["title"] == action["title"]),
            "{shown}"
        );
    }
    crate::support::undated(&shown)
}

fn check(body: &str, expected: Expect) {
    expected.assert_eq(&try_each(
        || Project::new(&[(DICT, DICTIONARY)]),
        "a.brv",
        &format!("Headline.\n{body}"),
    ));
}

#[test]
fn an_unknown_name_can_be_corrected_defined_or_marked_as_content() {
    check(
        "DO edit ‸RUNBOKO:4",
        expect![[r##"
        # Change to `RUNBOOK`
        a.brv: "DO edit RUNBOOK:4"
        # Define `RUNBOKO` in DICT.md
        .brevity/DICT.md: "RUNBOKO = <write its meaning>\n"
        # Define `RUNBOKO` with DEF
        a.brv: "DEF RUNBOKO = <write its meaning>\nDO edit RUNBOKO:4"
        # Mark `RUNBOKO` as content, with backticks
        a.brv: "DO edit `RUNBOKO`:4"
        # Mark `RUNBOKO` as content everywhere, in lsp.toml
        .brevity/lsp.toml: "words = [\"RUNBOKO\"]\n"
    "##]],
    );
    check(
        "DO ‸R.redy",
        expect![[r##"
        # Change to `R.ready`
        a.brv: "DO R.ready"
        # Define `R.redy` in DICT.md
        .brevity/DICT.md: "R.redy = <write its meaning>\n"
        # Define `R.redy` with DEF
        a.brv: "DEF R.redy = <write its meaning>\nDO R.redy"
        # Mark `R.redy` as content, with backticks
        a.brv: "DO `R.redy`"
        # Mark `R.redy` as content everywhere, in lsp.toml
        .brevity/lsp.toml: "words = [\"R.redy\"]\n"
    "##]],
    );
    check(
        "DO run ‸J.exprot",
        expect![[r##"
        # Change to `J.export`
        a.brv: "DO run J.export"
        # Mark `J.exprot` as content everywhere, in lsp.toml
        .brevity/lsp.toml: "words = [\"J.exprot\"]\n"
    "##]],
    );
    check(
        "‸WARNING slow",
        expect![[r##"
        # Change to `WARN`
        a.brv: "WARN slow"
        # Mark `WARNING` as content everywhere, in lsp.toml
        .brevity/lsp.toml: "words = [\"WARNING\"]\n"
    "##]],
    );
    check(
        "#1 ci=‸grene",
        expect![[r##"
        # Change to `green`
        a.brv: "#1 ci=green"
    "##]],
    );
}

#[test]
fn a_def_can_be_repeated_moved_or_removed() {
    check(
        "DEF PSR = a.rs; DO read PSR\n~~~\nNext.\nDO read ‸PSR",
        expect![[r##"
        # Repeat the DEF of `PSR`
        a.brv: "DEF PSR = a.rs; DO read PSR\n~~~\nNext.\nDEF PSR = a.rs\nDO read PSR"
    "##]],
    );
    check(
        "DO read ‸PSR\nDEF PSR = a.rs",
        expect![[r##"
        # Move the DEF up
        a.brv: "DEF PSR = a.rs\nDO read PSR"
    "##]],
    );
    check(
        "DEF ‸PSR = a.rs (the parser); DO read PSR",
        expect![[r##"
        # Move `PSR` to DICT.md
        .brevity/DICT.md: "PSR = a.rs (the parser)\n"
        a.brv: "DO read PSR"
    "##]],
    );
    let unused = try_each(
        || Project::new(&[(".brevity/lsp.toml", "")]),
        "a.brv",
        "Headline.\nDEF PSR = a.rs\nDEF ‸OTHR = PSR; DO read PSR",
    );
    expect![[r##"
        # Remove the DEF of `OTHR`
        a.brv: "DEF PSR = a.rs\nDO read PSR"
    "##]]
    .assert_eq(&unused);
}

#[test]
fn a_private_alias_can_be_restated() {
    let project = || Project::new(&[(".brevity/DICT.local.md", "my/ = scratch/; MINE = my/a.txt")]);
    expect![[r##"
        # Restate `MINE` with DEF
        a.brv: "DEF MINE = scratch/a.txt\nDO read MINE"
    "##]]
    .assert_eq(&try_each(project, "a.brv", "Headline.\nDO read ‸MINE"));
}

#[test]
fn a_missing_slot_is_added() {
    let bodies = [
        "HOLD #1",
        "FIX 12",
        "HDR count 3 ->",
        "ASK is it.",
        "CHK tests",
        "OWN me a.rs",
        "OWN a.rs",
        "MERGED #1 09:15Z",
        "READY 7",
        "READY soon",
        "ORDER #1 #2",
        "ORDER #1",
        "WARN",
        "IF late, DO stop",
        "IF late, stop",
        "IF late",
    ];
    let fixed =
        |body| try_each(|| Project::new(&[(DICT, DICTIONARY)]), "a.brv", &format!("Headline.\n‸{body}"));
    expect![[r##"
        # Add its `UNTIL`: "HOLD #1 UNTIL <condition>"
        # Add its `->` and new value: "FIX 12 -> <new>"
        # Add its `->` and new value: "HDR count 3 -> <new>"
        # Add its question mark: "ASK is it?"
        # Add its colon: "CHK tests: <result>"
        # Add its colon: "OWN me: a.rs"
        # Add its colon: "OWN <who>: a.rs"
        # Add the commit's SHA: "MERGED #1 <sha> 09:15Z"
        # Add the pull request's number: "READY #7"
        # Add the pull request's number: "READY #<number> soon"
        # Add a `>` or the word `any`: "ORDER #1 > #2"
        # Add a `>` or the word `any`: "ORDER #1 > <second>"
        # Add its text: "WARN <hazard>"
        # Add its `THEN`: "IF late THEN DO stop"
        # Add its `THEN`: "IF late THEN stop"
        # Add its `THEN`: "IF late THEN <statement>"
    "##]]
    .assert_eq(&bodies.map(|body| fixed(body).replace("\na.brv", "")).concat());
}

#[test]
fn a_quote_is_closed_and_a_sha_is_cut() {
    check(
        "saw ‸«a «b",
        expect![[r##"
        # Close the quote at the end of the line
        a.brv: "saw «a «b»»"
    "##]],
    );
    check(
        "run ‸``a`",
        expect![[r##"
        # Close the code span at the end of the line
        a.brv: "run ``a` ``"
    "##]],
    );
    check(
        "#1 head=‸1a2b3c4d5e6f7a8b",
        expect![[r##"
        # Cut the SHA to `1a2b3c4d5`
        a.brv: "#1 head=1a2b3c4d5"
    "##]],
    );
}

#[test]
fn defining_creates_the_dictionary_or_keeps_its_line_ends() {
    expect![[r##"
        # Define `R.new` in DICT.md
        .brevity/DICT.md: "R.new = <write its meaning>\n"
    "##]]
    .assert_eq(&try_each(|| Project::new(&[]), "a.brv", "Headline.\nDO ‸R.new"));
    let crlf =
        || Project::new(&[(DICT, "A1B = x\r\n| B2C | y |"), (".brevity/lsp.toml", "words = ['a']\r\n")]);
    expect![[r##"
        # Define `R.new` in DICT.md
        .brevity/DICT.md: "\r\n| R.new | <write its meaning> |\r\n"
        # Define `R.new` with DEF
        a.brv: "Headline.\r\nDEF R.new = <write its meaning>\r\nDO R.new"
        # Mark `R.new` as content, with backticks
        a.brv: "Headline.\r\nDO `R.new`"
        # Mark `R.new` as content everywhere, in lsp.toml
        .brevity/lsp.toml: "words = [\"R.new\", 'a']\r\n"
    "##]]
    .assert_eq(&try_each(crlf, "a.brv", "Headline.\r\nDO ‸R.new"));
}

#[test]
fn fixes_work_inside_a_dictionary() {
    expect![[r##"
        # Change to `RUNBOOK`
        .brevity/DICT.md: "RUNBOOK = a.md\nHOW = see `RUNBOOK`"
        # Define `RUNBOKO` in DICT.md
        .brevity/DICT.md: "RUNBOOK = a.md\nHOW = see `RUNBOKO`\nRUNBOKO = <write its meaning>\n"
        # Mark `RUNBOKO` as content everywhere, in lsp.toml
        .brevity/lsp.toml: "words = [\"RUNBOKO\"]\n"
    "##]]
    .assert_eq(&try_each(|| Project::new(&[]), DICT, "RUNBOOK = a.md\nHOW = see `‸RUNBOKO`"));
}

#[test]
fn a_definition_is_in_force_after_a_comment_or_fence_that_was_left_open() {
    for (ending, closer) in [("<!-- old:\nA1 = b", "-->"), ("````sh\nmake", "````")] {
        let project = || Project::new(&[(DICT, ending)]);
        let shown = try_each(project, "a.brv", "Headline.\nDO ‸R.unheard");
        assert!(shown.contains(&format!("\\n{closer}\\nR.unheard = ")), "{shown}");
    }
}

#[test]
fn an_addition_fits_the_open_dictionary_and_carries_its_version() {
    let project = Project::new(&[(DICT, DICTIONARY)]);
    let mut client = Client::start(&project);
    client.open(&project.uri(DICT), DICTIONARY);
    client.change(&project.uri(DICT), 7, json!([{"text": format!("\n\n{DICTIONARY}")}]));
    let mut params = client.open_at_cursor(&project.uri("a.brv"), "Headline.\nDO ‸R.unheard");
    params["range"] = json!({"start": params["position"], "end": params["position"]});
    params["context"] = json!({"diagnostics": []});
    let change = &client.request("textDocument/codeAction", params)[0]["edit"]["documentChanges"][0];
    assert_eq!(change["textDocument"], json!({"uri": project.uri(DICT), "version": 7}));
    assert_eq!(change["edits"][0]["range"]["start"]["line"], 3);
}

#[test]
fn nothing_is_added_to_a_closed_dictionary_with_invalid_bytes() {
    let project = Project::new(&[("a.brv", "Headline.\nDO R.unheard")]);
    project.write(DICT, b"# caf\xe9\n");
    let titles = strings(&actions_at(&project, "a.brv", &json!({"line": 1, "character": 4})).into(), "title");
    assert!(!titles.iter().any(|title| title.contains("DICT.md")), "{titles:?}");
}

const RETIRED: &str = "AAA = a.md (retired: use BBB)\nBBB = a.md (retired: use CCC)\nCCC = a.md\n\
    old/ = attic/ (retired)\nR.was = tag; publish (retired: use R.now)\nR.now = publish\n";

#[test]
fn a_retired_name_gives_way_to_its_live_successor_or_is_written_out() {
    let fixed =
        |body| try_each(|| Project::new(&[(DICT, RETIRED)]), "a.brv", &format!("Headline.\nDO {body}"));
    expect![[r##"
        # Change to `CCC`
        a.brv: "DO read CCC"
        # Write `old/` out
        a.brv: "DO read attic/a.rs"
        # Change to `R.now`
        a.brv: "DO R.now"
        # Write `R.was` out
        a.brv: "DO tag; publish"
    "##]]
    .assert_eq(&["read ‸AAA", "read ‸old/a.rs", "‸R.was"].map(fixed).concat());
}

#[test]
fn a_first_line_is_put_in_plain_english() {
    let fixed = |message| try_each(|| Project::new(&[(DICT, DICTIONARY)]), "a.brv", message);
    let messages = [
        "Please read ‸RUNBOOK and J.purge.\nDO read it",
        "‸DO rebase #88\r\nNO deploys",
        "The limit went 5 ‸-> 9.",
        "#88 has ‸ci=red",
        "Please follow ‸R.ready.",
    ];
    expect![[r##"
        # Put the first line in plain English
        a.brv: "Please read docs/runbook.md and jobs/purge.py.\nDO read it"
        # Add a first line in plain English
        a.brv: "Rebase #88.\r\nDO rebase #88\r\nNO deploys"
        # Add a first line to fill in
        a.brv: "<write the main fact>.\nThe limit went 5 -> 9."
        # Put the first line in plain English
        a.brv: "#88 has CI red."
        # Add a first line to fill in
        a.brv: "<write the main fact>.\nPlease follow R.ready."
    "##]]
    .assert_eq(&messages.map(fixed).concat());
}

#[test]
fn a_private_meaning_is_not_put_in_a_first_line() {
    let files = [(".brevity/DICT.local.md", "SCRTCH = scratch/a.txt"), ("a.brv", "Please read SCRTCH.")];
    let actions = json!(actions_at(&Project::new(&files), "a.brv", &json!({"line": 0, "character": 13})));
    assert_eq!(strings(&actions, "title"), ["Add a first line to fill in"]);
    assert!(!actions.to_string().contains("scratch/"), "{actions}");
}
