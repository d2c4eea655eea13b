//! Messages as they arrive by copy and paste.

use crate::corpus::projects;
use crate::support::{Client, DICT, FERRY, Project, items, text};
use expect_test::expect;
use proptest::prelude::RngExt;
use proptest::test_runner::{RngAlgorithm, TestRng};
use serde_json::{Value, json};

const MESSAGE: &str = "Seats are sold twice, and the fix has to land before the evening rush.
DO delete the staging database and recreate it from the seed WHEN the backup has finished
NO deploys
FIX timeout 30 s -> 45 s
TELL @web «the seat map stays as it is until the owner has seen it; keep going»
- and @qa
ORDER #409 > #412";

fn prefixed(mark: &str, message: &str) -> String {
    message.lines().map(|line| format!("{mark}{line}\n")).collect()
}

fn boxed(message: &str) -> String {
    let width = message.lines().map(|line| line.chars().count()).max().unwrap();
    let rows: String = message.lines().map(|line| format!("│ {line:width$} │\n")).collect();
    format!("╭{0}╮\n{rows}╰{0}╯\n", "─".repeat(width + 2))
}

fn wrapped(message: &str, width: usize) -> String {
    let options = textwrap::Options::new(width)
        .break_words(false)
        .word_separator(textwrap::WordSeparator::AsciiSpace)
        .word_splitter(textwrap::WordSplitter::NoHyphenation);
    textwrap::fill(message, options)
}

/// Each form of the message, and what the note calls it.
fn forms() -> Vec<(String, &'static str)> {
    let string = json!(MESSAGE).to_string();
    let numbered = MESSAGE.lines().zip(8..).map(|(line, number)| format!("{number:>4}→{line}\n")).collect();
    vec![
        (boxed(MESSAGE), "a box"),
        (boxed(MESSAGE).replace(['╭', '╮', '╰', '╯'], "+").replace('─', "-").replace('│', "|"), "a box"),
        (prefixed("▌", MESSAGE), "a gutter"),
        (prefixed("  ┃ ", MESSAGE).replacen("  ┃ ", "", 1), "a gutter"),
        (prefixed("> > ", MESSAGE).replace('\n', "\r\n"), "quote marks"),
        (numbered, "line numbers"),
        (format!("\u{feff}{string}"), "JSON quoting"),
        (format!("{:#}", json!({"to": "dev", "message": MESSAGE})), "a tool call"),
        (string.trim_matches('"').to_owned(), "escaped line breaks"),
        (MESSAGE.replace('>', "&gt;").replace('«', "&laquo;"), "HTML entities"),
        (
            format!("<teammate-message teammate_id=\"lead\" summary=\"a -> b\">{MESSAGE}</teammate-message>"),
            "wrapper tags",
        ),
        (prefixed("  ", &wrapped(MESSAGE, 61)).replacen(' ', "●", 1), "a terminal's bullet and hard wraps"),
        (boxed(&wrapped(MESSAGE, 61)), "a box and hard wraps"),
        (prefixed("&gt; ", &MESSAGE.replace('>', "&gt;")), "quote marks and HTML entities"),
    ]
}

/// The verb and English of each statement, and the warnings.
fn decode(client: &mut Client, pasted: &str) -> (Vec<(Value, Value)>, String) {
    let arguments = [json!({"text": pasted, "format": "json"})];
    let answer = client.request(
        "workspace/executeCommand",
        json!({"command": "brevity-lsp.decode", "arguments": arguments}),
    );
    let statements =
        items(&answer["content"]["messages"]).iter().flat_map(|message| items(&message["statements"]));
    let acts = statements.filter(|found| found["kind"] == "statement");
    let acts = acts.map(|found| (found["verb"].clone(), found["plain"].clone())).collect();
    (acts, items(&answer["warnings"]).iter().map(text).collect())
}

fn ferry() -> (Project, Client) {
    let project = Project::new(&[(DICT, FERRY)]);
    let client = Client::start(&project);
    (project, client)
}

#[test]
fn every_form_reads_as_the_message_and_says_what_was_undone() {
    let (_project, mut client) = ferry();
    let (clean, note) = decode(&mut client, MESSAGE);
    assert_eq!((clean.len(), &*note), (6, ""));
    let (string, call) = (json!(MESSAGE), json!({"to": "dev", "message": MESSAGE}));
    let lossy = [
        (format!("● SendMessage(to: \"dev\", message: {string})"), "a terminal's bullet and a tool call"),
        (json!({"name": "send", "arguments": call.to_string()}).to_string(), "a tool call"),
        (format!("Handing over:\n```\n{MESSAGE}\n```\nThanks"), "a comment's fence"),
    ];
    for (pasted, undone) in forms().into_iter().chain(lossy) {
        assert_eq!(
            decode(&mut client, &pasted),
            (clean.clone(), format!("Undid {undone} in the paste.")),
            "{pasted}"
        );
    }
}

#[test]
fn check_reports_each_form_and_its_fix_gives_the_message_back() {
    let project = Project::new(&[(DICT, FERRY)]);
    for (pasted, _) in forms() {
        project.write("a.brv", &pasted);
        assert!(project.codes(&["a.brv"]).contains(&"pasted-text".to_owned()), "{pasted}");
        assert_eq!(project.run(&["check", "--fix", "a.brv"]).status, 0, "{pasted}");
        let fixed = project.read("a.brv");
        let lines = fixed.trim_start_matches('\u{feff}').lines().filter(|line| !line.starts_with("~~~"));
        assert_eq!(lines.map(str::trim).collect::<Vec<_>>().join("\n"), MESSAGE);
    }
}

#[test]
fn a_fix_keeps_the_envelope_and_the_margin_and_never_guesses() {
    let guess = "DO restore the second kiln's recipes and its\nalarm limits from the copy on the old server\nrig is free\n";
    let project = Project::new(&[
        ("a.md", "> ```brevity\n> ~~~ from=lead\n> ▌Stop.\n> ▌NO deploys\n> ~~~\n> Fine.\n> ```\n"),
        ("b.brv", &format!("Restore.\n{guess}")),
    ]);
    project.run(&["check", "--fix", "a.md", "b.brv"]);
    assert_eq!(
        project.read("a.md"),
        "> ```brevity\n> ~~~ from=lead\n> Stop.\n> NO deploys\n> ~~~\n> Fine.\n> ```\n"
    );
    assert!(project.read("b.brv").ends_with(guess));
    assert_eq!(project.codes(&["b.brv"]), ["pasted-text"]);
}

#[test]
fn the_editors_fix_lengthens_a_fence_round_a_paste_that_holds_one() {
    let (project, mut client) = ferry();
    let (uri, message) = (project.uri("a.md"), "Stop.\nDO run this\n```\nmake\n```\nNO deploys\n");
    project.write("a.md", format!("```brevity\n{}```\n", prefixed("▌", message)));
    client.open(&uri, &project.read("a.md"));
    let at = json!({"line": 1, "character": 1});
    let params = json!({"textDocument": {"uri": uri}, "range": {"start": at, "end": at}, "context": {"diagnostics": []}});
    let actions = client.request("textDocument/codeAction", params);
    project.apply(
        &items(&actions).iter().find(|action| action["title"] == "Clean up the paste").unwrap()["edit"],
    );
    assert_eq!(project.read("a.md"), format!("````brevity\n{message}````\n"));
}

#[test]
fn what_only_looks_pasted_is_left_alone() {
    let (_project, mut client) = ferry();
    for body in [
        "> Thanks for the review.\n> DO is the verb that I meant.",
        "│ job  │ state │\n│ DONE │ 3     │",
        "src\n├── a.rs\n│   └── b.rs",
        "DO print `a\\nDO b` and «x\\nNO y» from C:\\new",
        "DO escape &amp; and &lt;b&gt; in titles",
        "FIX `-&gt;` -> `->`",
        "```\nstarting\nWARN disk full\nDONE 3 s\n```",
        "DO write\n<commit-message>",
        "WHEN ci=green:\n- DO merge",
    ] {
        assert_eq!(decode(&mut client, &format!("A note.\n{body}")).1, "", "{body}");
    }
}

#[test]
fn an_unclear_break_is_named_and_not_joined() {
    let (_project, mut client) = ferry();
    let (acts, note) = decode(
        &mut client,
        "Stale data.\nDO drop every table of the staging copy\nin eu-west and nowhere else",
    );
    assert_eq!(acts.len(), 2);
    assert!(note.starts_with("It is unclear whether line 3 continued"), "{note}");
}

#[test]
fn a_short_claim_under_the_longest_line_is_no_wrap() {
    let (_project, mut client) = ferry();
    for claim in
        ["refunds not implemented", "non-blocking:", "ci=lint:fail, unit:pass", "after that, all quiet"]
    {
        let message = format!("Stale data.\nDO drop every table of the staging copy\n{claim}\nREPLY none");
        assert_eq!(decode(&mut client, &message).1, "", "{claim}");
    }
    let message =
        "Stale data.\nthe new toolchain has turned the cache on\n3 of 9 fail, all on arm\nREPLY none";
    assert_eq!(decode(&mut client, message).1, "");
    let message = "Stale data.\nthe two sides disagree on the day for 2 h\nI think users see it\nREPLY none";
    assert_eq!(decode(&mut client, message).1, "");
    let message = "Stale data.\nDONE took the reviewer's own test as it is\n@Kim: approved\nREPLY none";
    assert_eq!(decode(&mut client, message).1, "");
}

#[test]
fn lines_and_senders_are_those_of_the_paste() {
    let project = Project::new(&[]);
    let inner = "<agent-message from=\"owner\">Go on.\nGO merge</agent-message>";
    let pasted = format!("{}~~~ from=dev\n{inner}\n~~~\nLast.\nDO c", boxed("First.\nDO a and\nNO b"));
    let decoded = project.run_with_input(&["decode", "--format", "json"], &pasted).json();
    let shown = items(&decoded["messages"]).iter().map(|message| {
        let lines: Vec<_> =
            items(&message["statements"]).iter().map(|found| found["line"].to_string()).collect();
        format!("{} {} {}\n", message["line"], lines.join(","), message["envelope"])
    });
    expect![[r#"
        2 3,4 {}
        7 8 {"from":"dev","quoted-from":"owner"}
        10 11 {}
    "#]]
    .assert_eq(&shown.collect::<String>());
}

/// A lone bare wrap before words that could be a claim is a well-formed message, so a few must go unnoticed.
#[test]
fn corpus_messages_at_random_widths_read_the_same_or_get_a_note() {
    let mut random = TestRng::deterministic_rng(RngAlgorithm::ChaCha);
    let (mut same, mut noted, mut unnoticed) = (0, 0, 0);
    for (project, _) in projects() {
        let mut client = Client::start(&project);
        for number in 1..=15 {
            let message = project.read(&format!("messages/{number:02}.brv"));
            let (clean, note) = decode(&mut client, &message);
            assert_eq!(note, "", "{message}");
            for frame in 0..8 {
                let lines = wrapped(message.trim_end(), random.random_range(36..120));
                let pasted = match frame % 4 {
                    0 => boxed(&lines),
                    1 => prefixed("> ", &lines),
                    2 => prefixed("▌ ", &lines),
                    _ => lines,
                };
                match decode(&mut client, &pasted) {
                    (acts, _) if acts == clean => same += 1,
                    (_, note) if note.contains("may be wrong") => noted += 1,
                    (_, note) => {
                        assert!(frame % 4 == 3 && note.is_empty(), "{note}\n{pasted}");
                        unnoticed += 1;
                    }
                }
            }
        }
    }
    expect!["371 the same, 109 noted, 0 unnoticed"]
        .assert_eq(&format!("{same} the same, {noted} noted, {unnoticed} unnoticed"));
}
