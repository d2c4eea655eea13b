//! `log` beside grep and jq, and the hook beside a bare start.

use crate::inputs::{DICT, DICTIONARY, markdown, thread};
use crate::measure::{Folder, OURS};
use serde_json::json;
use std::io::{BufWriter, Write};

const MESSAGES: usize = 1000;
const JQ: &str = r#".message.content[]? | select(.name == "SendMessage") | .input.message"#;

/// The same messages, between tool results that fill the file to `megabytes`.
fn transcript(megabytes: usize) -> Folder {
    let folder = Folder::new();
    let mut file = BufWriter::new(std::fs::File::create(folder.path().join("a.jsonl")).unwrap());
    let result = json!({"type": "user", "uuid": "r", "message": {"content": [{"type": "tool_result", "tool_use_id": "x", "content": markdown(100)}]}}).to_string();
    for number in 0..MESSAGES {
        let call = json!({"type": "tool_use", "id": format!("c{number}"), "name": "SendMessage", "input": {"to": "dev", "message": format!("{} {number}", thread(9))}});
        writeln!(
            file,
            "{}",
            json!({"type": "assistant", "uuid": format!("u{number}"), "message": {"content": [call]}})
        )
        .unwrap();
        writeln!(file, "{}", json!({"type": "user", "message": {"content": [{"type": "tool_result", "tool_use_id": call["id"]}]}})).unwrap();
        (0..megabytes * 1_000_000 / MESSAGES / result.len())
            .for_each(|_| writeln!(file, "{result}").unwrap());
    }
    file.flush().unwrap();
    folder
}

pub fn run() {
    println!("| Command | Transcript | Time | Peak memory |\n|---|--:|--:|--:|");
    let log = ("brevity-lsp log", &[OURS, "log", "a.jsonl"][..]);
    // Writing to /dev/null, grep would stop at its first match.
    let others =
        [("grep", &["sh", "-c", "grep SendMessage a.jsonl | cat"][..]), ("jq", &["jq", "-r", JQ, "a.jsonl"])];
    for (megabytes, commands) in [(100, &[log, others[0], others[1]][..]), (1000, &[log])] {
        let folder = transcript(megabytes);
        for (name, words) in commands {
            let run = folder.typical(words);
            assert_eq!(run.status, Some(0));
            println!("| {name} | {megabytes} MB | {:.0} ms | {:.1} MB |", run.milliseconds, run.megabytes);
        }
    }
    let folder = Folder::new();
    folder.write(DICT, DICTIONARY).write(
        "call.json",
        json!({"tool_name": "SendMessage", "tool_input": {"message": thread(9)}}).to_string(),
    );
    let [hook, start] = ["hook", "--version"]
        .map(|word| folder.typical(&["sh", "-c", "exec \"$0\" \"$1\" <call.json", OURS, word]).milliseconds);
    println!("\nThe hook: {hook:.1} ms. `--version`: {start:.1} ms.");
}
