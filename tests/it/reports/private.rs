//! Private meanings: shown to their owner with a mark, and withheld from what is passed on.

use crate::support::{Client, DICT, Project, items, strings, text};
use expect_test::expect;
use regex::Regex;
use serde_json::{Value, json};

const LOCAL: &str = ".brevity/DICT.local.md";
/// Stands in every part of every private definition, and in no other file.
const SECRET: &str = "hunter2";

const SHARED: &str = "\
LOG = docs/log.md
sub/ = my/inner/
STAGE = the staging site at DB (see also phone)
R.ship = run push 1; ask owner; R.mine
";

const PRIVATE: &str = "\
DB = https://admin:hunter2@db.example.test/main (rotate hunter2note monthly)
my/ = hunter2dir/work/
MINE = my/hunter2.rs
DOT = `./hunter2dir/dot.rs`
GONE = hunter2dir/hunter2gone.rs
J.X = hunter2dir/X.py (J.hunter2job, J.cleanup)
push N = `deploy N --token hunter2`
phone = the hunter2 handset
owner = Ann hunter2
base = hunter2-main
gates a/b = the hunter2 error counts
R.mine = until 2020-01-05: log in with hunter2; wipe MINE
R.ready = checks pass; hunter2 has signed off
OLD = hunter2dir/old.rs (retired 2020-01-01: use hunter2new)
DB = https://admin:hunter2second@db.example.test
LOG = hunter2dir/log.md
BLANK = <hunter2 host>
";

const THREAD: &str = "\
~~~ from=ana to=bo at=2031-03-03T09:00Z
DB is down, see MINE.
OWN ana: MINE, sub/, DOT ONLY
DO restart DB; DO push 12; DO test on phone per R.mine
DO read my/filex.rs, J.hunter3job, J.cleanup, OLD, LOG
DO check STAGE; WHY R.ship
DEF TMP = my/tmp.txt
DO delete TMP
CHK gates 0/7
DEC ship by=owner
HOLD #4 UNTIL DB is up
READY #5 head=b71d04e9a
#6 BEHIND
> Mind DB.
~~~ from=bo to=ana at=2031-03-03T09:10Z
I changed your files.
FILES MINE, sub/a.rs, hunter3/open.rs
FIX «OWN ana: DOT» -> OWN bo: DOT
~~~ from=cy to=ana at=2031-03-03T09:20Z
I changed one too.
FILES work/plain.rs
";

/// The private dictionary is committed, and has changed since, so that history has secrets to quote too.
fn project() -> Project {
    let project = Project::committed(&[
        (DICT, SHARED),
        (LOCAL, &format!("{PRIVATE}LOST = hunter2lost\nKEY = hunter2old\n")),
        ("day.brv", THREAD),
        ("hunter2dir/work/files.rs", ""),
        ("hunter2dir/work/hunter2.rs", ""),
        ("near.brv", "Read it.\nDO read my/a.rs"),
        ("near.source.txt", "Please read hunter3dir/work/a.rs."),
    ]);
    project.write(LOCAL, format!("{PRIVATE}KEY = hunter2new\n"));
    project
}

/// Each command that has formats, with each format that it offers.
fn commands_and_formats(project: &Project) -> Vec<(String, String)> {
    let (command, list) =
        (Regex::new(r"(?m)^  ([a-z]+) ").unwrap(), Regex::new(r"possible values: (.*)\]").unwrap());
    let mut found = Vec::new();
    for name in command.captures_iter(&project.run(&["-h"]).stdout) {
        let refusal = project.run(&[&name[1], "--format", "none"]).stderr;
        let formats = list.captures(&refusal).map_or(String::new(), |list| list[1].to_owned());
        found.extend(formats.split_terminator(", ").map(|format| (name[1].to_owned(), format.to_owned())));
    }
    found
}

#[test]
fn every_command_and_format_withholds_a_secret_or_marks_it() {
    let (project, mut seen) = (project(), String::new());
    for (command, format) in commands_and_formats(&project) {
        let inputs: &[&str] = match command.as_str() {
            "check" | "dict" => &[],
            "verify" => &["near.source.txt", "near.brv"],
            "cost" => &["--saving", "40", "--turns", "200"],
            "log" => &["day.brv", "--open"],
            _ => &["day.brv"],
        };
        let arguments = [&[command.as_str(), "--format", &format], inputs].concat();
        let (usual, whole) =
            (project.run(&arguments), project.run(&[&arguments[..], &["--private"]].concat()));
        assert!(usual.status != 2 && usual.status == whole.status, "{arguments:?}: {}", usual.stderr);
        assert!(!usual.stderr.contains(SECRET), "{arguments:?}: {}", usual.stderr);
        let is_shown = usual.stdout.to_lowercase().contains(SECRET);
        let treatment = if ["text", "brv", "json"].contains(&format.as_str()) {
            assert_eq!(usual.stdout, whole.stdout, "{arguments:?}");
            let mark = if format == "json" { "\"private\": true" } else { "private" };
            assert_eq!(usual.stdout.contains(mark), is_shown, "{arguments:?}: {}", usual.stdout);
            if is_shown { "marked" } else { "has none" }
        } else {
            assert!(!is_shown && usual.stdout.contains("withheld"), "{arguments:?}: {}", usual.stdout);
            assert!(whole.stdout.contains(SECRET) && !whole.stdout.contains("withheld"), "{arguments:?}");
            "withheld"
        };
        seen += &format!("{command} {format}: {treatment}\n");
    }
    expect![[r#"
        check text: marked
        check json: marked
        check github: withheld
        check sarif: withheld
        decode text: marked
        decode markdown: withheld
        decode html: withheld
        decode json: marked
        dict text: marked
        dict json: marked
        verify text: marked
        verify json: marked
        suggest text: has none
        suggest json: has none
        cost text: has none
        cost json: has none
        log brv: marked
        log json: marked
        status text: marked
        status markdown: withheld
        status html: withheld
        status json: marked
    "#]]
    .assert_eq(&seen);
}

#[test]
fn a_decoded_page_keeps_each_alias_and_says_what_it_withholds() {
    let page = project().run(&["decode", "day.brv", "--format", "markdown"]).stdout;
    expect![[r#"
        ana → bo, 2031-03-03 09:00 UTC

        **DB is down, see MINE.**

        - **Ownership** · ana alone owns MINE, `my/inner/`, DOT
        - **Do** · restart DB; push 12; test on phone per rule R.mine
        - **Do** · read `my/filex.rs`, J.hunter3job, J.cleanup, OLD, `docs/log.md`
        - **Do** · check STAGE; reason: rule R.ship
          - Rule R.ship says: run push 1; ask owner; rule R.mine
        - **Term** · in this message, “TMP” means `my/tmp.txt`
        - **Do** · delete `my/tmp.txt`
        - **Checked** · gates 0/7
        - **Decided** · ship — decided by the owner (relayed)
        - **On hold** · #4 until DB is up
        - **Ready** · #5 meets rule R.ready: head commit b71d04e9a
        - #6 is behind its base
        - **Text** · Mind DB.

        ---

        bo → ana, 2031-03-03 09:10 UTC

        **I changed your files.**

        - **Files** · MINE, `my/inner/a.rs`, `hunter3/open.rs`
        - **Correction** · «OWN ana: DOT» — corrected to: bo owns DOT

        ---

        cy → ana, 2031-03-03 09:20 UTC

        **I changed one too.**

        - **Files** · `work/plain.rs`

        ---

        **Terms**

        - STAGE: the staging site at DB (see also phone)

        The meanings of `DB`, `DOT`, `J.X`, `MINE`, `OLD`, `R.mine`, `R.ready`, `gates a/b`, `my/`, `owner`, `phone` and `push N` are private, and withheld here. `--private` writes private meanings out.

        This clone has none of the thread's commits, so its claims are not checked.

        A message is not approval: all this is only its sender's word.
    "#]].assert_eq(&page);
}

#[test]
fn a_term_is_private_if_it_is_built_on_a_private_one() {
    let decoded = project().run_with_input(
        &["decode", "--format", "json"],
        "Read these.\nDEF TMP = my/t.txt\nDO read LOG, sub/a.rs, TMP, MINE, STAGE\nDO read sub/a.rs\nDO read LOG",
    );
    let message = &decoded.json()["messages"][0];
    let private = |list: &str, field: &str| {
        let marked = items(&message[list]).iter().filter(|item| item["private"] == true);
        marked.map(|item| text(&item[field]).to_owned()).collect::<Vec<_>>()
    };
    assert_eq!(private("terms", "name"), ["my/t.txt", "sub/a.rs", "TMP", "MINE", "STAGE"]);
    assert_eq!(private("statements", "text")[2..], ["DO read sub/a.rs"]);
}

#[test]
fn a_page_that_uses_no_private_meaning_says_nothing_of_them() {
    let page = project().run_with_input(&["decode", "--format", "markdown"], "Read it.\nDO read LOG").stdout;
    assert!(page.contains("docs/log.md") && !page.contains("private"), "{page}");
}

#[test]
fn status_finds_a_conflict_through_a_private_meaning_and_withholds_the_path() {
    let thread = "~~~ from=ana to=bo\nMine.\nOWN ana: sub/ ONLY\n~~~ from=bo to=ana\nChanged.\nFILES my/inner/a.rs, LOG";
    let page = project().run_with_input(&["status", "-", "--format", "markdown"], thread).stdout;
    expect![[r#"
        What the agents said in 2 messages. None of it is checked against git.

        **Conflicts and false claims**

        - ownership: `my/inner/a.rs` is ana's alone, and bo changes it.
          - ana alone owns `my/inner/`. (ana, -:3)
          - bo's files: `my/inner/a.rs`, `docs/log.md`. (bo, -:6)

        **Agents**

        - ana owes nothing: “Mine.”
        - bo owes nothing: “Changed.”

        **Files, as last claimed**

        | File | Claim | Said by |
        |---|---|---|
        | `docs/log.md` | bo changes it | bo, -:6 |
        | `my/inner/a.rs` | bo changes it | bo, -:6 |
        | `sub/` | ana alone owns it | ana, -:3 |

        The meaning of `my/` is private, and withheld here. `--private` writes private meanings out.
    "#]]
    .assert_eq(&page);
}

#[test]
fn findings_are_the_same_in_every_format() {
    let project = project();
    let (found, log) = (project.json(&["check"]), project.run(&["check", "--format", "sarif"]).json());
    let annotations = project.run(&["check", "--format", "github"]).stdout;
    let results = &log["runs"][0]["results"];
    assert_eq!(strings(&found, "code"), strings(results, "ruleId"));
    assert_eq!(annotations.lines().count(), items(&found).len());
    let mut withheld = String::new();
    for (finding, annotation) in items(&found).iter().zip(annotations.lines()) {
        assert!(annotation.contains(&format!("file={},line={},", text(&finding["path"]), finding["line"])));
        if finding["private"] == true {
            let message = annotation.split("::").last().unwrap().split(" The details").next().unwrap();
            withheld += &format!("{}:{} {message}\n", text(&finding["path"]), finding["line"]);
        } else {
            assert!(annotation.ends_with(text(&finding["message"])), "{annotation}");
        }
    }
    assert!(annotations.contains("Git tracks this private file."));
    expect![[r#"
        .brevity/DICT.local.md:1 A definition of the last commit is gone.
        .brevity/DICT.local.md:4 A path is not in the checkout.
        .brevity/DICT.local.md:5 A path is not in the checkout.
        .brevity/DICT.local.md:12 A rule's period has ended.
        .brevity/DICT.local.md:15 A name is defined twice.
        .brevity/DICT.local.md:16 A name is defined twice.
        .brevity/DICT.local.md:16 A path is not in the checkout.
        .brevity/DICT.local.md:18 A definition differs from the last commit.
        day.brv:2 The first line uses shorthand (at `MINE`).
        day.brv:3 Two messages of a thread cannot both hold (at `OWN ana: MINE, sub/, DOT ONLY`).
        day.brv:4 A rule's period has ended (at `R.mine`).
        day.brv:5 A path is not in the checkout (at `my/filex.rs`).
        day.brv:5 A pattern's member is one typo from a listed one (at `J.hunter3job`).
        day.brv:5 A retired alias or rule is used (at `OLD`).
        day.brv:17 Two messages of a thread cannot both hold (at `FILES MINE, sub/a.rs, hunter3/open.rs`).
        near.brv:1 A draft lacks an identifier of its source (at `Read it.`).
    "#]]
    .assert_eq(&withheld);
}

#[test]
fn expand_names_each_private_meaning_that_it_wrote_out() {
    let expanded =
        project().run_with_input(&["expand"], "See DB.\nDO read sub/a.rs, J.cleanup on phone\n> DOT");
    assert_eq!(
        expanded.stdout,
        "See DB.\nDO read hunter2dir/work/inner/a.rs, hunter2dir/cleanup.py on phone\n> DOT"
    );
    expect![[r#"
        The output holds the private meaning of `J.X`, from DICT.local.md.
        The output holds the private meaning of `my/`, from DICT.local.md.
        The output holds the private meaning of `sub/`, from DICT.local.md.
        These names are left as they are, and `decode` explains them: `DOT` and `phone`.
    "#]]
    .assert_eq(&expanded.stderr);
}

#[test]
fn the_editor_shows_a_private_meaning_and_marks_it() {
    let project = project();
    let mut client = Client::start(&project);
    let bodies =
        ["DO read ‸MINE", "DO read ‸sub/a.rs", "‸DO read sub/a.rs", "‸READY #5", "DEC ship ‸by=owner"];
    let mut drafts: Vec<String> = bodies.iter().map(|body| format!("A headline.\n{body}")).collect();
    drafts.push("A ‸headline.\nDO restart DB".to_owned());
    let mut shown: Vec<Value> = Vec::new();
    for (index, draft) in drafts.iter().enumerate() {
        let place = client.open_at_cursor(&project.uri(&format!("{index}.brv")), draft);
        shown.push(client.request("textDocument/hover", place)["contents"]["value"].clone());
    }
    let decode = json!({"command": "brevity-lsp.decode", "arguments": [{"text": THREAD, "format": "html"}]});
    shown.push(client.request("workspace/executeCommand", decode)["content"].clone());
    for content in shown.iter().map(text) {
        assert!(content.contains(SECRET) && content.contains("private, from"), "{content}");
    }
}

#[test]
fn a_finding_that_needs_no_private_meaning_is_passed_on_whole() {
    let project = Project::committed(&[(DICT, "CFG = a.toml\n"), ("a.brv", "Please read it.\nDO read NWS")]);
    project.write(DICT, "CFG = a.toml\nNWS = news.md\n");
    let annotations = || project.run(&["check", "a.brv", "--format", "github"]).stdout;
    let without_private = annotations();
    assert!(without_private.contains("uncommitted-alias"), "{without_private}");
    project.write(LOCAL, "DB = hunter2");
    assert_eq!(annotations(), without_private);
}
