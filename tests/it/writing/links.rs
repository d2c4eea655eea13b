//! A walk stays in its tree, and opens nothing but regular files.

use super::LONG;
use crate::support::{Client, DICT, Project, strings};
use serde_json::json;
use std::os::unix::fs::symlink;

fn link(project: &Project, path: &str, target: &str) {
    let path = project.root.join(path);
    std::fs::create_dir_all(path.parent().unwrap()).unwrap();
    symlink(target, path).unwrap();
}

fn checked(project: &Project, folder: &str) -> Vec<String> {
    let mut paths = strings(&project.json(&["check", folder]), "path");
    paths.dedup();
    paths
}

#[test]
fn a_link_out_of_the_tree_is_followed_only_when_it_is_named() {
    let project = Project::committed(&[(DICT, "R.ready = x"), ("a.brv", "The build is done.\nDO rest")]);
    project.git("init -q nested");
    let targets = [("o.brv", "../o.txt"), ("g.brv", ".git/g.txt"), ("n.brv", "nested/n.txt")];
    for (path, target) in targets {
        project.write(target, LONG);
        link(&project, path, target);
    }
    project.write("../secret.txt", "Use the key in vault/prod.pem for #4711.");
    link(&project, "a.source.txt", "../secret.txt");
    project.write("../other/DICT.md", "A = 1\nA = 2");
    link(&project, "sub/.brevity", "../../other");
    link(&project, "two/.brevity/DICT.md", "../../../other/DICT.md");

    let outcome = project.run(&["check", "--fix"]);
    assert_eq!((outcome.status, &*outcome.stdout), (0, ""));
    let links = "a.source.txt, g.brv, n.brv, o.brv, sub/.brevity and two/.brevity/DICT.md.";
    assert!(outcome.stderr.contains(links), "{}", outcome.stderr);
    assert_eq!(targets.map(|(_, target)| project.read(target)), [LONG; 3]);
    project.run(&["check", "--fix", "o.brv"]);
    assert_ne!(project.read("../o.txt"), LONG);
}

#[test]
fn the_server_and_the_log_skip_a_link_out_of_the_tree() {
    let project = Project::new(&[(DICT, "TOC = a.md"), ("../o.txt", "Secret.\nDO read TOC")]);
    link(&project, "o.brv", "../o.txt");
    let mut client = Client::start(&project);
    let mut place = client.open_at_cursor(&project.uri(DICT), "‸TOC = a.md");
    place["newName"] = json!("IDX");
    let edit = client.request("textDocument/rename", place).to_string();
    assert!(edit.contains("IDX") && !edit.contains("o.brv"), "{edit}");
    let outcome = project.run(&["log", "."]);
    assert!(!outcome.stdout.contains("Secret") && outcome.stderr.contains("o.brv leads out"));
    assert!(project.run(&["log", "o.brv"]).stdout.contains("Secret"));
}

#[test]
fn the_names_in_a_folder_outside_the_project_are_not_given_away() {
    let project =
        Project::new(&[(DICT, "R.ready = x"), ("../away/payroll.csv", ""), ("here/payroll.csv", "")]);
    link(&project, "data", "../away");
    project.write("a.brv", "Look.\nDO read data/payrol.csv, here/payrol.csv");
    assert_eq!(
        strings(&project.json(&["check"]), "message"),
        ["`here/payrol.csv` is not in this checkout. Did you mean `here/payroll.csv`?"]
    );
}

#[test]
fn a_file_that_has_two_names_in_the_tree_is_fixed_once() {
    let project = Project::new(&[("b.brv", LONG)]);
    ["a.brv", "c.brv"].iter().for_each(|path| link(&project, path, "b.brv"));
    let outcome = project.run(&["check", "--fix"]);
    assert!(outcome.stderr.starts_with("Fixed 1 finding in ./b.brv.\nChecked 1 file"), "{}", outcome.stderr);
}

#[test]
fn init_neither_reads_nor_writes_through_a_link_out_of_the_project() {
    let project = Project::new(&[("../away/ci.yml", "on: push\njobs:\n  test: {}\n")]);
    link(&project, ".brevity", "../away");
    assert_eq!(project.run(&["init"]).status, 2);
    assert!(!project.root.join("../away/DICT.md").exists());
    std::fs::remove_file(project.root.join(".brevity")).unwrap();
    link(&project, ".github/workflows", "../../away");
    assert_eq!(project.run(&["init"]).status, 0);
    assert!(!project.read(DICT).contains("ck."));
}

#[test]
fn an_ignore_file_that_is_no_regular_file_is_skipped() {
    for name in [".ignore", ".gitignore", "sub/.gitignore", "../.ignore", ".git/info/exclude"] {
        for is_fifo in [true, false] {
            let project = Project::new(&[("sub/a.brv", LONG), (".git/info/other", "")]);
            if is_fifo {
                assert!(project.isolated("mkfifo").arg(name).status().unwrap().success());
            } else {
                link(&project, name, "/dev/zero");
            }
            assert_eq!(checked(&project, "."), ["sub/a.brv"]);
            assert_eq!(checked(&project, "sub"), ["sub/a.brv"]);
            let symbols = Client::start(&project).request("workspace/symbol", json!({"query": "x"}));
            assert_eq!(symbols, json!([]));
        }
    }
}

#[test]
fn ignore_rules_hold_as_they_do_in_git() {
    let project =
        Project::committed(&[(".gitignore", "\u{feff}/top.brv\r\nbuilt/\r\n*.old.brv\r\n/sub/x.brv")]);
    project.write("sub/.gitignore", "!kept.old.brv");
    project.write(".ignore", "tool.brv");
    project.write(".git/info/exclude", "mine.brv");
    project.write("../.config/git/ignore", "global.brv");
    project.write("../.gitignore", "*");
    project.git("worktree add -q ../tree");
    let names = "top built/a a.old tool mine global sub/x sub/top sub/kept.old sub/b.old sub/mine ../tree/mine ../tree/a";
    names.split(' ').for_each(|name| project.write(&format!("{name}.brv"), LONG));
    assert_eq!(checked(&project, "."), ["sub/kept.old.brv", "sub/top.brv"]);
    assert_eq!(checked(&project, "sub"), ["sub/kept.old.brv", "sub/top.brv"]);
    let in_worktree = checked(&project, "../tree");
    assert!(matches!(&in_worktree[..], [only] if only.ends_with("tree/a.brv")), "{in_worktree:?}");
}
