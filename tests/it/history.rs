//! A dictionary against its last commit. These tests need git.

use crate::actions::try_each;
use crate::support::{Client, DICT, Project, position, strings, text};
use expect_test::expect;
use serde_json::json;

const COMMITTED: &str = "LOG = docs/log.md; fx/X = fix/X\nR.ship = test; tag\n";
const PRIVATE: &str = ".brevity/DICT.local.md";

fn project() -> Project {
    Project::committed(&[(DICT, COMMITTED)])
}

#[test]
fn spacing_decoration_notes_and_order_are_no_change() {
    let project = project();
    project.write(DICT, "- **R.ship** =\n  - test\n  - tag\n\n| `fx/Y` | `fix/Y` |\n| LOG | [docs/log.md](docs/log.md) | newest last |\nNEW = x");
    assert_eq!(project.codes(&[]), [""; 0]);
}

#[test]
fn a_change_and_a_removal_are_reported_with_the_old_text() {
    let project = project();
    project.write(DICT, "LOG = docs/log.md\nR.ship = tag; test\n");
    assert_eq!(project.codes(&[]), ["removed-definition", "changed-definition"]);
    let findings = project.json(&["check"]);
    assert!(
        text(&findings[0]["message"]).ends_with("fix/X")
            && text(&findings[1]["message"]).ends_with("test; tag")
    );
    std::fs::remove_file(project.root.join(DICT)).unwrap();
    assert_eq!(project.codes(&[]), ["removed-definition"; 3]);
}

#[test]
fn the_fixes_restore_the_old_text() {
    expect![[r##"
        # Retire `R.ship`, and add the new text as `R.ship2`
        .brevity/DICT.md: "LOG = docs/log.md; fx/X = fix/X\n- **R.ship** = test; tag (retired TODAY: use R.ship2)\n- **R.ship2** = test; tag it\n"
        # Mark `R.ship` as corrected
        .brevity/DICT.md: "LOG = docs/log.md; fx/X = fix/X\n- **R.ship** = `test`; _tag it_ (corrected TODAY)"
        # Restore `R.ship`
        .brevity/DICT.md: "LOG = docs/log.md; fx/X = fix/X\n- **R.ship** = test; tag"
    "##]].assert_eq(&try_each(
        project,
        DICT,
        "LOG = docs/log.md; fx/X = fix/X\n- **‸R.ship** = `test`; _tag it_",
    ));
    expect![[r##"
        # Retire `fx/Y`, and add the new text as `fx2/Y`
        .brevity/DICT.md: "LOG = docs/log.md\nR.ship = test; tag\n| `fx/Y` | fix/Y | a note (retired TODAY: use fx2/Y) |\n| `fx2/Y` | bug/Y (a note) |  |\n"
        # Mark `fx/Y` as corrected
        .brevity/DICT.md: "LOG = docs/log.md\nR.ship = test; tag\n| `fx/Y` | `bug/Y` | a note (corrected TODAY) |\n"
        # Restore `fx/Y`
        .brevity/DICT.md: "LOG = docs/log.md\nR.ship = test; tag\n| `fx/Y` | fix/Y | a note |\n"
    "##]].assert_eq(&try_each(
        project,
        DICT,
        "LOG = docs/log.md\nR.ship = test; tag\n| `‸fx/Y` | `bug/Y` | a note |\n",
    ));
    expect![[r##"
        # Bring `fx/X` back
        .brevity/DICT.md: "LOG = docs/log.md\nfx/X = fix/X\nR.ship = test; tag\n"
        # Bring `fx/X` back as retired
        .brevity/DICT.md: "LOG = docs/log.md\nfx/X = fix/X (retired TODAY)\nR.ship = test; tag\n"
    "##]]
    .assert_eq(&try_each(project, DICT, "‸LOG = docs/log.md\nR.ship = test; tag\n"));
}

#[test]
fn an_unsaved_change_is_reported_and_a_commit_clears_it() {
    let project = project();
    let (mut client, uri, changed) =
        (Client::start(&project), project.uri(DICT), COMMITTED.replace("docs", "doc"));
    client.open(&uri, COMMITTED);
    assert_eq!(client.codes(&uri), [""; 0]);
    // A code action is answered only once git has given the last commit.
    let range = json!({"start": position(""), "end": position("")});
    let params = json!({"textDocument": {"uri": uri}, "range": range, "context": {"diagnostics": []}});
    client.request("textDocument/codeAction", params);
    client.change(&uri, 2, json!([{"text": changed}]));
    let published = client.wait_for(|message| message["params"]["version"] == 2);
    assert_eq!(strings(&published["params"]["diagnostics"], "code"), ["changed-definition"]);
    project.write(DICT, changed);
    project.git("commit -qam second");
    client.wait_for(|message| {
        message["params"]["version"] == 2 && message["params"]["diagnostics"] == json!([])
    });
    assert_eq!(project.codes(&["--base", "HEAD~1"]), ["changed-definition"]);
}

#[test]
fn having_no_history_is_normal_but_an_unknown_base_is_an_error() {
    let project = Project::new(&[(DICT, COMMITTED), ("other", "")]);
    for step in ["init -q", "add other", "commit -qm first"] {
        assert_eq!(project.run(&["check"]).status, 0);
        assert_eq!(project.run(&["check", "--base", "HEAD"]).status, 2);
        project.git(step);
    }
    assert_eq!(project.run(&["check", "--base", "HEAD"]).status, 0);
    for revision in ["--base=nowhere", "--base=--output=x"] {
        let outcome = project.run(&["check", revision]);
        assert!(outcome.status == 2 && outcome.stderr.contains("no such commit"), "{}", outcome.stderr);
    }
    assert_eq!(project.command().arg("check").env("PATH", "").output().unwrap().status.code(), Some(0));
}

#[test]
fn a_worktree_has_its_own_last_commit() {
    let project = project();
    project.git("worktree add -q ../tree");
    project.write("../tree/.brevity/DICT.md", COMMITTED.replace("docs", "doc"));
    assert_eq!(project.codes(&["../tree"]), ["changed-definition"]);
}

#[test]
fn a_private_dictionary_must_be_ignored_and_untracked() {
    let project = project();
    project.write(PRIVATE, "MINE = a.txt");
    assert_eq!(project.codes(&[]), ["local-tracked"]);
    project.write(".gitignore", "DICT.local.md");
    assert_eq!(project.codes(&[]), [""; 0]);
    project.git("add -f .brevity");
    assert!(text(&project.json(&["check"])[0]["message"]).contains("git rm --cached"));
}

#[cfg(unix)]
#[test]
fn nothing_that_the_repository_configures_is_run() {
    let project = project();
    project.write_script("mark.sh", &format!("touch '{}/ran'", project.root.display()));
    project.write(".gitattributes", "*.md filter=own diff=own");
    project.write(PRIVATE, "MINE = a.txt");
    for key in ["core.fsmonitor", "core.pager", "filter.own.clean", "filter.own.smudge", "diff.own.textconv"]
    {
        project.git(&format!("config {key} ./mark.sh"));
    }
    assert_eq!(project.codes(&["--base", "HEAD"]), ["local-tracked"]);
    assert!(!project.root.join("ran").exists());
}
