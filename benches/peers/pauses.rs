//! All the processor time that an edit causes in a long thread, with the work that waits for a pause in typing.

use crate::client::Client;
use crate::inputs::{self, DICT};
use crate::measure::{Folder, OURS};
use crate::processor::{ROUNDS, processor_time};
use serde_json::json;

const DICTIONARY: &str = include_str!("../../tests/days/mill/.brevity/DICT.md");
const LAST_MESSAGE: &str = "~~~ from=lead to=dev\nPlease look at the export.\nDO fix the export\n";

pub fn run() {
    println!("| Processor time | 30 messages | 3,000 messages | Ratio |\n|---|--:|--:|--:|");
    type Cost = fn(usize) -> f64;
    let rows: [(&str, Cost); 5] = [
        ("a key in the last message", |count| key(count, false, false)),
        ("the same, and a hover on its request", |count| key(count, false, true)),
        ("a key in a request in the middle", |count| key(count, true, false)),
        ("the same, and a hover on it", |count| key(count, true, true)),
        ("a message appended, and the status", appended),
    ];
    for (name, cost) in rows {
        let [short, long] = [30, 3000].map(cost);
        println!("| {name} | {short:.1} ms | {long:.1} ms | {:.1}× |", long / short);
    }
}

fn open(text: &str) -> (Client, Folder) {
    let folder = Folder::new();
    folder.write(DICT, DICTIONARY).write("days.brv", text);
    (Client::open(&[OURS], &folder, "days.brv", "brevity", text).0, folder)
}

fn key(messages: usize, is_in_middle: bool, hovers: bool) -> f64 {
    let text = inputs::days(messages - 1) + LAST_MESSAGE;
    let requests = text.lines().enumerate().filter(|(_, line)| line.starts_with("DO "));
    let requests: Vec<usize> = requests.map(|(number, _)| number).collect();
    let line = requests[if is_in_middle { requests.len() / 2 } else { requests.len() - 1 }];
    let (mut client, _folder) = open(&text);
    processor_time(client.process(), |round| {
        client.edit((line, 3), round % 2, &"q".repeat(1 - round % 2), "");
        client.ask("brevity/nothing", (0, 0));
        if hovers {
            let hover = client.ask("textDocument/hover", (line, 0));
            assert!(hover["result"].to_string().contains("ettle"), "the hover has no state: {hover}");
        }
    })
}

fn appended(messages: usize) -> f64 {
    let all = inputs::days(messages + 100);
    let starts: Vec<usize> = all.match_indices("~~~").map(|(start, _)| start).collect();
    let first = messages - ROUNDS / 2;
    let (mut client, _folder) = open(&all[..starts[first]]);
    processor_time(client.process(), |round| {
        let (start, end) = (starts[first + round], starts[first + round + 1]);
        client.edit((all[..start].lines().count(), 0), 0, &all[start..end], "");
        let arguments = json!([{"uri": client.uri, "format": "desk"}]);
        let id = client.start(
            "workspace/executeCommand",
            json!({"command": "brevity-lsp.status", "arguments": arguments}),
        );
        assert!(!client.finish(id).1, "there is no status");
    })
}
