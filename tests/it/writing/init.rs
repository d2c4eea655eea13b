//! What `init` proposes. These tests need git.

use crate::support::{DICT, Project};

fn proposed(project: &Project, mark: &str) -> Vec<String> {
    assert_eq!(project.run(&["init"]).status, 0);
    assert_eq!(project.codes(&[]), [""; 0]);
    project.read(DICT).lines().filter(|line| line.contains(mark)).map(str::to_owned).collect()
}

#[test]
fn a_prefix_is_no_ordinary_word_and_no_top_folder() {
    let project = Project::committed(&[("SRV/a", ""), ("kubelet/a", "")]);
    for folder in ["crates/app/server", "internal/upgrade", "packages/kubelet", "packages/wasmtime/src"] {
        ["a", "b", "c"].iter().for_each(|file| project.write(&format!("{folder}/{file}"), ""));
    }
    ["add -A", "commit -qm more"].iter().for_each(|step| project.git(step));
    assert_eq!(
        proposed(&project, "/ = "),
        [
            "srvr/ = crates/app/server/",
            "upg/ = internal/upgrade/",
            "kbl/ = packages/kubelet/",
            "wasmtime/ = packages/wasmtime/src/"
        ]
    );
}

#[test]
fn checks_are_tests_and_linters_and_are_read_back() {
    let ci = "name: CI\non:\n  push: {branches: [main], tags: [v*]}\njobs:
  build: {steps: [{run: make}]}
  changes: {steps: [{uses: actions/checkout@v4}]}
  linux: {steps: [{run: cargo test}]}
  notify: {steps: [{run: echo tests passed}]}
  quoted: {name: 'lint » A = b'}
  N: {name: lint}
  split: {name: \"lint\\nA = b\"}
  lint: {name: 'Lint; style'}";
    let project = Project::new(&[
        (".github/workflows/a.yml", "on: pull_request_target\njobs:\n  check: {}"),
        (".github/workflows/b.yml", "name: CLA\non: pull_request\njobs:\n  check: {}"),
        (".github/workflows/bots.yml", "on: pull_request\njobs:\n  dependabot: {}\n  label: {}\n  size: {}"),
        (".github/workflows/ci.yml", ci),
        (".gitlab-ci.yml", "pages: {script: [make build]}\n.base: {script: pytest}\npy: {script: [pytest]}"),
    ]);
    assert_eq!(
        proposed(&project, "ck."),
        [
            "ck.linux = CI check «linux»",
            "ck.lint = CI check «Lint; style»",
            "ck.py = CI check «py»",
            "ck.build = CI check «build»"
        ]
    );
}

#[test]
fn the_base_is_found_though_a_tag_has_its_name() {
    let remote = [
        "update-ref refs/remotes/origin/next HEAD",
        "symbolic-ref refs/remotes/origin/HEAD refs/remotes/origin/next",
    ];
    for (steps, base) in [
        (&["branch -M main", "tag main", "checkout -qb work"][..], "base = main"),
        (&["branch -M stable", "tag stable"], "base = stable"),
        (&[remote[0], remote[1], "tag origin/next"], "base = next"),
    ] {
        let project = Project::committed(&[("a", "")]);
        steps.iter().for_each(|step| project.git(step));
        assert_eq!(proposed(&project, "base = "), [base]);
    }
}
