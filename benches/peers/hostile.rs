//! Inputs built to find quadratic or exponential work, each under a cap of 1 GiB.

use crate::client::Client;
use crate::inputs::{DICT, DICTIONARY, dictionary, name};
use crate::measure::{Folder, OURS, timed};
use serde_json::json;

const CAPPED: [&str; 4] = ["sh", "-c", "ulimit -v 1048576 && exec \"$0\" \"$@\"", OURS];

fn lines(count: usize, line: impl Fn(usize) -> String) -> String {
    (0..count).map(|number| line(number) + "\n").collect()
}

/// A title, a dictionary and a message's body.
fn cases() -> Vec<(&'static str, String, String)> {
    let usual = || DICTIONARY.to_owned();
    let doubling = lines(20_000, |level| format!("d{level}x = d{0}x,d{0}x", level + 1));
    let chain = lines(20_000, |level| format!("p{level}/ = p{}/a/", level + 1));
    vec![
        ("aliases that double", doubling, lines(20_000, |level| format!("DO d{level}x"))),
        ("a chain of 20,000 prefixes", chain, lines(20_000, |level| format!("DO p{level}/file"))),
        ("300,000 open brackets", format!("A1B = {}", "([".repeat(150_000)), "(«[".repeat(100_000)),
        ("300,000 nested brackets", usual(), "(".repeat(300_000) + &"a;)".repeat(300_000)),
        ("100,000 nested IFs", usual(), "IF a THEN ".repeat(100_000) + "DO b" + &" ELSE c".repeat(100_000)),
        (
            "a long condition over 50,000 lines",
            usual(),
            format!("IF {}THEN DO a\n{}", "LOG ".repeat(20_000), "- b\n".repeat(50_000)),
        ),
        (
            "20,000 near misses of 20,000 names",
            dictionary(20_000),
            lines(20_000, |number| format!("DO {}", &name(number)[1..])),
        ),
        (
            "20,000 DEFs",
            usual(),
            lines(20_000, |number| format!("DEF {} = {}", name(number), name(number + 1))),
        ),
        ("100,000 parts on a line", usual(), "DEC a; READY #1; R.money ci=red; ".repeat(25_000)),
        (
            "a rule of 100,000 steps",
            format!("R.long = {}", "step; ".repeat(100_000)),
            "DO R.long\n".repeat(20_000),
        ),
        ("200,000 faulty messages", usual(), "DO R.x\n~~~\na\n".repeat(200_000)),
        ("400,000 open quotes in an envelope", usual(), format!("~~~ {}\na", "a=“ ".repeat(400_000))),
        ("1,000 faults after 4 MiB of one line", usual(), "é".repeat(2 << 20) + &" R.x".repeat(1000)),
        ("one word of 8 MiB", usual(), "a/b.".repeat(2 << 20)),
        (
            "binary noise",
            usual(),
            (1..4_000_000u32)
                .map(|number| char::from((number.wrapping_mul(2_654_435_761) >> 24) as u8 | 1))
                .collect(),
        ),
    ]
}

pub fn run() {
    println!("| Input | `check` | `decode` | `dict` | Server | Peak memory |\n|---|--:|--:|--:|--:|--:|");
    for (title, dictionary, body) in cases() {
        let (folder, text) = (Folder::new(), format!("Headline.\n{body}"));
        folder.write(DICT, dictionary).write("a.brv", &text);
        let runs = [&["check"][..], &["decode", "a.brv"], &["dict"]]
            .map(|words| folder.run(&[&CAPPED[..], words].concat()));
        assert!(runs.iter().all(|run| matches!(run.status, Some(0 | 1))), "{title} crashed");
        let mut peak = runs.iter().map(|run| run.megabytes).fold(0.0, f64::max);
        let server = timed(|| {
            let (mut client, _) = Client::open(&CAPPED, &folder, "a.brv", "brevity", &text);
            for (method, place) in [("hover", (0, 0)), ("hover", (1, 0)), ("completion", (1, 3))] {
                assert!(
                    client.ask(&format!("textDocument/{method}"), place).get("result").is_some(),
                    "{title}: {method} failed"
                );
            }
            let screen = json!({"start": {"line": 0, "character": 0}, "end": {"line": 50, "character": 0}});
            client.request(
                "textDocument/inlayHint",
                json!({"textDocument": {"uri": client.uri}, "range": screen}),
            );
            peak = peak.max(client.megabytes("VmHWM"));
        });
        let [check, decode, dict] = runs.map(|run| run.milliseconds);
        println!(
            "| {title} | {check:.0} ms | {decode:.0} ms | {dict:.0} ms | {server:.0} ms | {peak:.0} MB |"
        );
    }
}
