//! Inputs built to find quadratic or exponential work, each under a cap of 1 GiB.

use crate::client::Client;
use crate::inputs::{DICT, DICTIONARY, dictionary, name};
use crate::measure::{Folder, OURS, timed};
use serde_json::json;

const CAPPED: [&str; 4] = ["sh", "-c", "ulimit -v 1048576 && exec \"$0\" \"$@\"", OURS];

fn lines(count: usize, line: impl Fn(usize) -> String) -> String {
    (0..count).map(|number| line(number) + "\n").collect()
}

fn long_condition() -> String {
    format!("IF {}THEN DO a\n{}", "LOG ".repeat(20_000), "- b\n".repeat(50_000))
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
        ("250,000 nested brackets", usual(), "(".repeat(250_000) + &"a;)".repeat(250_000)),
        ("60,000 nested IFs", usual(), "IF a THEN ".repeat(60_000) + "DO b" + &" ELSE c".repeat(60_000)),
        ("a long condition over 50,000 lines", usual(), long_condition()),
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
        ("1,000 faults after 1 MB of one line", usual(), "é".repeat(500_000) + &" R.x".repeat(1000)),
        ("one word of 1 MB", usual(), "a/b.".repeat(250_000)),
        ("1 MB of one-letter lines", usual(), "a\n".repeat(500_000)),
        ("16 MB of them in one message", usual(), "a\n".repeat(8_000_000)),
        ("16 MB of short messages", usual(), "LOG\n~~~\na\n".repeat(1_600_000)),
        (
            "1 MB of short definitions",
            lines(100_000, |number| format!("Q{number:x} = a")),
            "DO Q1".to_owned(),
        ),
        (
            "binary noise",
            usual(),
            (1..600_000u32)
                .map(|number| char::from((number.wrapping_mul(2_654_435_761) >> 24) as u8 | 1))
                .collect(),
        ),
    ]
}

pub fn run() {
    println!(
        "| Input | `check` | `decode` | `dict` | `status` | Server | Peak memory |\n|---|--:|--:|--:|--:|--:|--:|"
    );
    for (title, dictionary, body) in cases() {
        let (folder, text) = (Folder::new(), format!("Headline.\n{body}"));
        folder.write(DICT, dictionary).write("a.brv", &text);
        let runs = [&["check"][..], &["decode", "a.brv"], &["dict"], &["status", "a.brv"]]
            .map(|words| folder.run(&[&CAPPED[..], words].concat()));
        assert!(runs.iter().all(|run| matches!(run.status, Some(0 | 1))), "{title} crashed");
        let mut peak = runs.iter().map(|run| run.megabytes).fold(0.0, f64::max);
        let server = timed(|| {
            let (mut client, _) = Client::open(&CAPPED, &folder, "a.brv", "brevity", &text);
            ask_everything(&mut client, title);
            peak = peak.max(client.megabytes("VmHWM"));
        });
        let [check, decode, dict, status] = runs.map(|run| run.milliseconds);
        println!(
            "| {title} | {check:.0} ms | {decode:.0} ms | {dict:.0} ms | {status:.0} ms | {server:.0} ms | {peak:.0} MB |"
        );
    }
    other_commands();
}

/// Each request must get a result, or be refused as too large.
fn ask_everything(client: &mut Client, title: &str) {
    let screen = json!({"start": {"line": 0, "character": 0}, "end": {"line": 50, "character": 0}});
    let hints = json!({"textDocument": {"uri": client.uri}, "range": screen});
    let decode = json!({"command": "brevity-lsp.decode", "arguments": [{"uri": client.uri}]});
    let mut answers =
        vec![client.ask("textDocument/hover", (0, 0)), client.ask("textDocument/completion", (1, 3))];
    for method in [
        "hover",
        "documentHighlight",
        "foldingRange",
        "documentSymbol",
        "documentLink",
        "semanticTokens/full",
    ] {
        answers.push(client.ask(&format!("textDocument/{method}"), (1, 0)));
    }
    answers.push(client.request("textDocument/inlayHint", hints));
    answers.push(client.request("workspace/executeCommand", decode));
    for error in answers.iter().filter_map(|answer| answer.get("error")) {
        assert!(error.to_string().contains("too-large"), "{title}: {error}");
    }
}

fn other_commands() {
    println!("\n| Command | Input | Time | Peak memory |\n|---|---|--:|--:|");
    let measure = |words: &[&str], title: &str, write: &dyn Fn(&Folder)| {
        let folder = Folder::new();
        write(folder.write(DICT, DICTIONARY));
        let run = folder.run(&[&CAPPED[..], words].concat());
        assert!(matches!(run.status, Some(0 | 1)), "{title} crashed");
        println!("| `{}` | {title} | {:.0} ms | {:.0} MB |", words[0], run.milliseconds, run.megabytes);
    };
    measure(
        &["decode", "a.brv", "--format=json"],
        "a long condition over 50,000 lines, as JSON",
        &|folder| {
            folder.write("a.brv", format!("Headline.\n{}", long_condition()));
        },
    );
    measure(&["check"], "81 faulty files of 15 MB", &|folder| {
        folder.write("0.brv", "Headline.\nDO R.x\n~~~\n".repeat(700_000));
        for number in 1..81 {
            std::fs::hard_link(folder.path().join("0.brv"), folder.path().join(format!("{number}.brv")))
                .unwrap();
        }
    });
    measure(&["check"], "15 dictionaries of 1 MB", &|folder| {
        let text = lines(100_000, |number| format!("Q{number:x} = a"));
        (0..15).for_each(|number| _ = folder.write(&format!("{number}/{DICT}"), &text));
    });
    measure(&["check"], "600 projects with a dictionary of 28 KB", &|folder| {
        let text = lines(2800, |number| format!("Q{number:x} = ab"));
        (0..600).for_each(|number| _ = folder.write(&format!("{number}/{DICT}"), &text));
    });
    let call = |input: String| {
        let block = format!(r#"{{"type":"tool_use","name":"SendMessage","input":{input}}}"#);
        format!(r#"{{"type":"assistant","message":{{"content":[{block}]}}}}"#)
    };
    measure(&["log", "a.jsonl"], "a message of 60 MB", &|folder| {
        folder.write("a.jsonl", call(json!({"message": "a\n".repeat(20_000_000)}).to_string()));
    });
    measure(&["log", "a.jsonl"], "a tool input of 30 million numbers", &|folder| {
        folder.write("a.jsonl", call(format!(r#"{{"message":"a","to":[{}0]}}"#, "0,".repeat(30_000_000))));
    });
    measure(&["suggest"], "500 KB of short, similar names", &|folder| {
        let taken = lines(9, |number| format!("bld{} bldx bld", number + 1))
            + &lines(70_000, |number| format!("w{number:x}"));
        let paths = lines(2000, |number| format!("DO {}/b/build/", name(number % 200)));
        folder.write("a.brv", format!("Headline.\n{taken}{paths}"));
    });
}
