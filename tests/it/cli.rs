//! The commands: their output, exit statuses, look-up, and what they do with bad input.

use crate::support::{DICT, FERRY, Outcome, Project, items, strings, text};
use expect_test::{expect, expect_file};
use serde_json::json;
use std::process::Stdio;

const FAULTY: &str = "A headline.\nDO R.nope\n";

#[test]
fn the_examples_read_as_their_saved_output() {
    let project = Project::copy_of("examples/ferry");
    expect_file!["../expected/received.txt"].assert_eq(&project.run(&["decode", "received.brv"]).stdout);
    expect_file!["../expected/received.md"]
        .assert_eq(&project.run(&["decode", "received.brv", "--format", "markdown"]).stdout);
    expect_file!["../expected/draft.txt"].assert_eq(&project.run(&["check", "draft.brv"]).stdout);
    assert_eq!(project.codes(&["received.brv", DICT]), [""; 0]);
}

#[test]
fn check_counts_columns_in_characters_from_one() {
    let project = Project::new(&[(DICT, FERRY)]);
    let outcome = project.run_with_input(&["check", "-", "--format", "json"], "A headline.\r\nDO 🍊 R.nope");
    let mut finding = outcome.json()[0].clone();
    finding["message"].take();
    let expected = json!({"path": "-", "line": 2, "column": 6, "end_line": 2, "end_column": 12,
        "code": "undefined-rule", "severity": "error", "message": null});
    assert_eq!((outcome.status, finding), (1, expected));
}

#[test]
fn hints_pass_and_a_missing_file_does_not_stop_the_others() {
    let project =
        Project::new(&[(DICT, FERRY), ("hint.brv", "A headline.\nDEF ZED = a.rs"), ("bad.brv", FAULTY)]);
    assert_eq!(project.run(&["check", "hint.brv"]).status, 0);
    let outcome = project.run(&["check", "gone.brv", "bad.brv"]);
    assert_eq!(outcome.status, 2);
    assert!(outcome.stderr.contains("cannot read gone.brv") && outcome.stdout.contains("undefined-rule"));
    assert_eq!(project.run(&["decode", "bad.brv"]).status, 0);
    assert_eq!(project.run(&["decode", "--dict", "gone.md", "bad.brv"]).status, 2);
}

#[test]
fn the_walk_enters_brevity_and_skips_git_and_ignored_folders() {
    let private = ".brevity/DICT.local.md";
    let ignored = [
        (".gitignore", "build/\nDICT.local.md"),
        (".git/a.brv", FAULTY),
        ("build/a.brv", FAULTY),
        ("notes.md", FAULTY),
    ];
    let project = Project::new(
        &[&ignored[..], &[(DICT, "A ="), (private, "B ="), ("deep/a.brevity", FAULTY)]].concat(),
    );
    assert_eq!(strings(&project.json(&["check"]), "path"), [private, DICT, "deep/a.brevity"]);
}

#[test]
fn dictionaries_load_in_order_and_once_each() {
    let project = Project::new(&[
        (".brevity/DICT.local.md", "PRIVATE = 1"),
        (DICT, "OUTER = 1"),
        ("in/.brevity/DICT.md", "NEAREST = 1"),
        ("env.md", "ENV = 1; NEAREST = 2"),
        ("flag.md", "FLAG = 1"),
    ]);
    let named = std::env::join_paths(["../env.md", ".brevity/DICT.md"]).unwrap();
    let mut command = project.command();
    command.current_dir(project.root.join("in")).env("BREVITY_DICT", named).args([
        "dict",
        "--format=json",
        "--dict",
        "../flag.md",
    ]);
    assert_eq!(
        strings(&Outcome::of(&mut command, "").json()["definitions"], "name"),
        ["NEAREST", "PRIVATE", "ENV", "FLAG"]
    );
}

#[test]
fn a_file_outside_any_project_uses_the_working_directory() {
    let project = Project::new(&[(DICT, FERRY), ("../saved.txt", "A headline.\nDO R.money")]);
    assert!(project.run(&["decode", "../saved.txt"]).stdout.contains("whole cents"));
}

#[test]
fn a_missing_dictionary_is_said_once_with_the_folder() {
    let project = Project::new(&[("a.brv", "One.\nDO R.a, R.b\n~~~\nTwo.\nREADY #1")]);
    let findings = project.json(&["check"]);
    assert_eq!(strings(&findings, "code"), ["no-dictionary"]);
    assert!(text(&findings[0]["message"]).contains(project.root.to_str().unwrap()));
}

#[cfg(unix)]
#[test]
fn links_and_special_files_neither_hang_nor_crash() {
    use std::os::unix::fs::symlink;
    let project = Project::new(&[("a.brv", FAULTY), (".brevity/other.txt", "")]);
    symlink(".", project.root.join("loop")).unwrap();
    symlink("nowhere", project.root.join("dangling.brv")).unwrap();
    assert!(project.isolated("mkfifo").arg(DICT).status().unwrap().success());
    let findings = project.json(&["check"]);
    assert_eq!(strings(&findings, "code"), ["unreadable"]);
    assert!(text(&findings[0]["message"]).contains("not a regular file"));
}

#[test]
fn control_characters_never_reach_the_terminal() {
    let project = Project::new(&[
        (DICT, "ESC = a\u{1b}[2J\u{202e}"),
        ("a.brv", "A \u{9b}headline.\nDO \u{1b}[2J ESC R.nope\u{202e}"),
    ]);
    for arguments in [&["check"][..], &["decode", "a.brv"], &["decode", "a.brv", "--format=json"], &["dict"]]
    {
        let output = Outcome::of(project.command().args(arguments).env("NO_COLOR", "1"), "").stdout;
        assert!(!output.is_empty() && !output.contains(['\u{1b}', '\u{9b}', '\u{202e}']), "{output:?}");
    }
    let refusal = project.run(&["log", "--since", "\u{202e}", "."]);
    assert!(refusal.status == 2 && refusal.stderr.contains("'<U+202E>'"), "{}", refusal.stderr);
}

#[test]
fn a_named_file_is_reported_however_its_path_is_spelled() {
    let project = Project::new(&[("s/binary.md", "a\0b")]);
    assert_eq!(project.codes(&["s"]), [""; 0]);
    assert_eq!(project.codes(&["s", "s//binary.md"]), ["unreadable"]);
}

#[test]
fn a_closed_pipe_is_no_error() {
    let project = Project::new(&[("a.brv", &"A headline.\nDO this\n~~~\n".repeat(5000))]);
    let mut child = project
        .command()
        .args(["decode", "a.brv"])
        .stdout(Stdio::piped())
        .stderr(Stdio::null())
        .spawn()
        .unwrap();
    drop(child.stdout.take());
    assert_eq!(child.wait().unwrap().code(), Some(0));
}

#[test]
fn an_inherited_condition_is_cut_but_its_writer_keeps_it_whole() {
    let project = Project::new(&[("a.brv", &format!("A headline.\nDO a WHEN {}\n- b", "x".repeat(300)))]);
    let decoded = project.json(&["decode", "a.brv"]);
    let conditions =
        items(&decoded["messages"][0]["statements"]).iter().map(|statement| &statement["conditions"][0]);
    let seen: Vec<_> = conditions.map(|found| (text(&found["text"]).len(), found["cut"] == true)).collect();
    assert_eq!(seen, [(300, false), (200, true)]);
}

#[test]
fn init_writes_a_clean_dictionary_and_never_overwrites() {
    let project = Project::new(&[]);
    assert_eq!(project.run(&["init"]).status, 0);
    assert_eq!(project.codes(&[]), [""; 0]);
    assert_eq!(strings(&project.json(&["dict"])["definitions"], "name"), ["owner", "R.ready"]);
    project.write(DICT, "mine");
    assert_eq!((project.run(&["init"]).status, project.read(DICT).as_str()), (2, "mine"));
}

#[test]
fn explain_shows_a_rule_or_suggests_one() {
    let project = Project::new(&[]);
    expect![[r#"
        unlisted-member (hint, in messages)

        A pattern's member is one typo from a listed one.

        A pattern accepts any member, so a mistyped one expands to a path that does not exist.

        With the dictionary:

            J.X = jobs/X.py (J.export, J.cleanup)

        Wrong:

            Please speed up the export.
            DO profile J.exprot

        Right:

            Please speed up the export.
            DO profile J.export
    "#]]
    .assert_eq(&project.run(&["explain", "unlisted-member"]).stdout);
    let outcome = project.run(&["explain", "long-shas"]);
    assert_eq!(
        (outcome.status, outcome.stderr.trim()),
        (2, "error: there is no rule `long-shas`. Did you mean `long-sha`?")
    );
}

#[test]
fn shell_completions_know_the_commands() {
    let project = Project::new(&[]);
    for shell in ["bash", "zsh", "fish", "powershell"] {
        assert!(project.run(&["completions", shell]).stdout.contains("decode"), "{shell}");
    }
}
