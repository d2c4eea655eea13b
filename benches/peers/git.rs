//! Checking claims in a repository of 5,000 commits: the hook beside `git status`, and a thread of 1,000 claims.

use crate::inputs::DICT;
use crate::measure::{Folder, OURS, in_turn};
use serde_json::{Value, json};
use std::fmt::Write;

const COMMITS: usize = 5000;
const FILES: usize = 1000;
/// Each has a message with five claims.
const BRANCHES: usize = 200;

fn path(number: usize) -> String {
    format!("src/part{}/file{}.rs", number % 20, number % FILES)
}

/// Where a branch leaves the base. They are spread over all of the history, and the first is the newest.
fn fork(branch: usize) -> usize {
    COMMITS - branch * (COMMITS / BRANCHES)
}

/// The stream for `git fast-import`. Each commit of the base rewrites a file, and each branch adds one.
fn history() -> String {
    let mut stream = String::new();
    let mut commit = |branch: &str, number: usize, time: usize, parent: &str, path: &str| {
        let (subject, text) = (format!("Change (#{number})"), format!("line of {number}\n").repeat(40));
        let time = 1_700_000_000 + time * 60;
        writeln!(stream, "commit refs/heads/{branch}\nmark :{number}").unwrap();
        writeln!(stream, "committer bench <bench@example.invalid> {time} +0000").unwrap();
        writeln!(stream, "data {}\n{subject}\n{parent}M 644 inline {path}", subject.len()).unwrap();
        writeln!(stream, "data {}\n{text}", text.len()).unwrap();
    };
    for number in 1..=COMMITS {
        commit("main", number, number, "", &path(number));
    }
    for branch in 0..BRANCHES {
        let (name, parent) = (format!("fix/b{branch}"), format!("from :{}\n", fork(branch)));
        commit(&name, COMMITS + 1 + branch, fork(branch) + 1, &parent, &format!("src/new{branch}.rs"));
    }
    stream
}

fn repository() -> Folder {
    let folder = Folder::new();
    folder.write(DICT, "base = main\n").write(".git/stream", history());
    let script = "git init -q -b main && git fast-import --quiet --export-marks=.git/marks <.git/stream \
        && git reset -q --hard";
    assert!(folder.command(&["sh", "-c", script]).status().unwrap().success());
    folder
}

pub fn run() {
    let folder = repository();
    let marks = std::fs::read_to_string(folder.path().join(".git/marks")).unwrap();
    let ids: Vec<&str> = marks.lines().map(|line| &line.split_once(' ').unwrap().1[..9]).collect();
    let message = |branch: usize| {
        let (head, fork) = (ids[COMMITS + branch], fork(branch));
        format!(
            "One has landed, and the next is open.\nMERGED #{fork} {0} 10:00Z\n\
             #{1} OPEN head={head} contains-main={0} +40/-0\nFILES new: src/new{branch}.rs ONLY\n",
            ids[fork - 1],
            COMMITS + 1 + branch
        )
    };
    let thread: String = (0..BRANCHES).map(|branch| format!("~~~\n{}", message(branch))).collect();
    let call = json!({"tool_name": "SendMessage", "tool_input": {"message": message(0)}});
    folder.write("thread.brv", thread).write("call.json", call.to_string());

    let decoded = folder.command(&[OURS, "decode", "thread.brv", "--format", "json"]).output().unwrap();
    assert_eq!(verdicts(&serde_json::from_slice(&decoded.stdout).unwrap()), 5 * BRANCHES);
    let [hook, status, check] = in_turn([
        (&folder, &["sh", "-c", "exec \"$0\" hook <call.json", OURS]),
        (&folder, &["sh", "-c", "exec git status <call.json"]),
        (&folder, &[OURS, "check", "thread.brv"]),
    ]);
    assert_eq!(check.status, Some(0));
    println!("| Command | Time | Target |\n|---|--:|---|");
    println!("| `git status` | {:.1} ms | |", status.milliseconds);
    println!(
        "| the hook, on 5 claims | {:.1} ms | under 10 times `git status`; it is {:.1} times |",
        hook.milliseconds,
        hook.milliseconds / status.milliseconds
    );
    println!("| `check`, on 1,000 claims | {:.0} ms | under 2 s |", check.milliseconds);
}

/// How many claims git has decided.
fn verdicts(decoded: &Value) -> usize {
    let list = |value: &Value| value.as_array().cloned().unwrap_or_default();
    let messages = list(&decoded["messages"]);
    let statements = messages.iter().flat_map(|message| list(&message["statements"]));
    let claims = statements.flat_map(|statement| list(&statement["claims"]));
    claims.filter(|claim| claim["verdict"] == "confirmed" || claim["verdict"] == "stale").count()
}
