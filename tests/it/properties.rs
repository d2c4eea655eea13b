//! Seeded property tests, over texts made of the language's own awkward pieces.

use crate::support::{Client, DICT, FERRY, Project, items};
use brevity_lsp::fuzzing;
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};
use serde_json::{Value, json};

#[rustfmt::skip]
const PIECES: &[&str] = &[
    " ", " ", " ", "\n", "\n", "\r\n", "\r", "\n~~~\n", "~~~", "\n- ", "\n1. ", "\n> ", "\n```", "brevity\n", "  ", "; ", ": ", ", ", ". ",
    "DO ", "NO ", "IF ", " THEN ", " ELSE ", " WHEN ", " UNTIL ", "HOLD ", "FIX ", "NUM ", "OWN ", "CHK ", "ASK ", "DEC ", "READY ",
    "MERGED ", "FILES ", "ORDER ", "WILL NOT ", "ONLY ", "DEF ", "DEF PSR = a.rs", "PSR", " = ", "=", "->", ">", "+", "?",
    "«", "»", "\"", "`", "(", ")", "{", "}", "[", "](", "|", "**", "_", "<!--", "-->", "\\", "'s",
    "#12", "@Kim", "you", "ci=", "head=", "by=", "1a2b3c4d5e6f", "25:00Z", ":14", "7", "https://a.test/x",
    "DONE ", "WILL ", "REPLY ", "TELL ", "HDR ", "GO ", "ACK ", "A1", "CLEAN ", "(mine)", "new: ", " except: ", "#3-#5", "~", "3x", " < ",
    "push ", "fails ", "ready", " not ", "owner ", "my ", "+3/-4", "«{a>b}»", "a.rs",
    "R.ready", "R.x", "TOC", "LOG", "lib/", "srv/", "V.X", "V.home", "land N", "land ", "vet 1/2", "until 2020-01-05",
    "🍊", "é", "e\u{301}", "日", "\u{a0}", "\u{feff}", "\u{2028}", "\u{1b}", "<cross-session-message>",
    " (retired)", " (retired 2020-01-05: use LOG)", " (corrected 2020-01-05)", "\n<<<<<<< a\n", "\n=======\n", "\n>>>>>>> b\n", "<what>",
    "\n▌", "│", "\\n", "-&gt;", "\n<agent-message from=a>", "</agent-message>",
];

#[rustfmt::skip]
const VALUES: &[&str] = &[
    "src/lib/a.rs", "src/lib/views/home.rs", "src/lib/views/other.rs", "lib/views/help.rs", "docs/index.md", "TOC", "`go vet`",
    "`gh pr merge 12`", "main", "src/lib/",
];

#[rustfmt::skip]
const PROSE: &[&str] = &[
    " Please fix it. ", " don’t ", " — ", " The owner decided ", " first, ", " then ", " #3 lands before #4", " only if ", " I'll ", "? ",
    " at 3:30 pm", " line 7", " src/a.rs:~3", " Kim will ",
];

fn text(pieces: usize) -> impl Strategy<Value = String> {
    prop::collection::vec(prop::sample::select(PIECES), 0..pieces).prop_map(|pieces| pieces.concat())
}

#[rustfmt::skip]
const MARKDOWN: &[&str] = &[
    "\n```brevity\nHeadline.\nDO R.nope «a»\n```\n", "\n```brv\nHeadline.\nNO #1\n~~~\nSecond.\nDO R.x\n```\n", "\n```sh\nx\n```\n",
    "\n> ```brevity\n> Headline.\n> DO R.y\n> ```\n", "\n- ```brevity\n  Headline.\n  DO R.z\n  ```\n",
    "\n", "\n", "\r\n", "\r", "```", "`", "~~~", "brevity", "<!--", "-->", "<pre>", "> ", "- ", "  ", "    ", "text", "é", "DO ",
];

fn markdown(pieces: usize) -> impl Strategy<Value = String> {
    prop::collection::vec(prop::sample::select(MARKDOWN), 0..pieces).prop_map(|pieces| pieces.concat())
}

/// Where an edit starts, how many characters it removes, and what it inserts.
type Edit = (prop::sample::Index, usize, String);

fn edits(inserted: impl Strategy<Value = String>) -> impl Strategy<Value = Vec<Vec<Edit>>> {
    let edit = (any::<prop::sample::Index>(), prop_oneof![0..4usize, 0..80usize], inserted);
    prop::collection::vec(prop::collection::vec(edit, 1..3), 1..20)
}

/// After each batch of edits, the edited document answers as one that is opened with its text.
fn edits_agree(
    client: &mut Client,
    [edited, fresh]: [&str; 2],
    current: &mut String,
    batches: Vec<Vec<Edit>>,
    encoding: &str,
) {
    let ask = |client: &mut Client, method: &str, uri: &str, id: &Value| {
        client.request(
            &format!("textDocument/{method}"),
            json!({"textDocument": {"uri": uri}, "previousResultId": id}),
        )
    };
    client.open(edited, current);
    client.published(edited);
    let mut colours = ask(client, "semanticTokens/full", edited, &Value::Null);
    for (version, batch) in (2..).zip(batches) {
        let changes = batch.into_iter().map(|(start, length, new)| {
            let offsets = offsets(current);
            let first = start.index(offsets.len());
            let (start, end) = (offsets[first], offsets[(first + length).min(offsets.len() - 1)]);
            let range =
                json!({"start": position(current, start, encoding), "end": position(current, end, encoding)});
            current.replace_range(start..end, &new);
            json!({"range": range, "text": new})
        });
        client.change(edited, version, changes.collect());
        client.open(fresh, current);
        let mut answers = |uri| {
            let findings = json!(client.diagnostics(uri));
            let others =
                ["documentSymbol", "foldingRange"].map(|method| ask(client, method, uri, &Value::Null));
            json!([findings, others]).to_string().replace(uri, "")
        };
        assert_eq!(answers(edited), answers(fresh), "{current:?}");

        let delta = ask(client, "semanticTokens/full/delta", edited, &colours["resultId"]);
        for edit in items(&delta["edits"]) {
            let [start, count] = ["start", "deleteCount"].map(|field| edit[field].as_u64().unwrap() as usize);
            colours["data"]
                .as_array_mut()
                .unwrap()
                .splice(start..start + count, items(&edit["data"]).to_vec());
        }
        colours["resultId"] = delta["resultId"].clone();
        assert_eq!(
            colours["data"],
            ask(client, "semanticTokens/full", fresh, &Value::Null)["data"],
            "{current:?}"
        );
    }
}

fn config(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() }
}

/// The position of a byte offset, counted independently of the server.
fn position(text: &str, offset: usize, encoding: &str) -> Value {
    let before = text[..offset].replace("\r\n", "\n");
    let line = before.rsplit(['\n', '\r']).next().unwrap();
    let character = match encoding {
        "utf-8" => line.len(),
        "utf-16" => line.encode_utf16().count(),
        _ => line.chars().count(),
    };
    json!({"line": before.matches(['\n', '\r']).count(), "character": character})
}

/// The offsets that a position can name: not inside a character or a CRLF.
fn offsets(text: &str) -> Vec<usize> {
    (0..=text.len())
        .filter(|&at| {
            text.is_char_boundary(at) && !(text[..at].ends_with('\r') && text[at..].starts_with('\n'))
        })
        .collect()
}

proptest! {
    #![proptest_config(config(300))]

    #[test]
    fn any_thread_is_read_whole_and_answers_everywhere(text in text(30)) {
        fuzzing::thread(&format!("Headline.\n{text}"));
        fuzzing::thread(&text);
        fuzzing::paste(&text);
        fuzzing::status(&text);
    }

    #[test]
    fn shortening_expands_back_and_never_adds_tokens(parts in prop::collection::vec((text(3), prop::sample::select(VALUES)), 1..6)) {
        fuzzing::swaps(&parts.iter().fold("Headline.\n".to_owned(), |thread, (noise, value)| format!("{thread}{noise} {value}")));
    }

    #[test]
    fn any_source_can_be_compared(parts in prop::collection::vec((text(4), prop::sample::select(PROSE)), 0..8), draft in text(20)) {
        fuzzing::comparison(&parts.iter().map(|(noise, cue)| format!("{noise}{cue}")).collect::<String>(), &draft);
    }

    #[test]
    fn any_dictionary_answers_everywhere(text in text(30)) {
        fuzzing::dictionary(&format!("TOC = {text}"));
        fuzzing::dictionary(&text);
    }
}

proptest! {
    #![proptest_config(config(60))]

    #[test]
    fn edits_give_the_same_text_and_answers_as_a_fresh_open(
        mut current in text(60),
        batches in edits(text(5)),
        encoding in prop::sample::select(&["utf-8", "utf-16", "utf-32"][..]),
    ) {
        let project = Project::new(&[(DICT, FERRY)]);
        let mut client = Client::start_with(&project, json!({"capabilities": {"general": {"positionEncodings": [encoding]}}}));
        let (edited, fresh) = ("untitled:edited", "untitled:fresh");
        edits_agree(&mut client, [edited, fresh], &mut current, batches, encoding);
        let mut decoded = |uri| client.request("workspace/executeCommand", json!({"command": "brevity-lsp.decode", "arguments": [{"uri": uri, "format": "json"}]}));
        prop_assert_eq!(decoded(edited), decoded(fresh));
    }

    #[test]
    fn edits_in_markdown_give_the_same_answers_as_a_fresh_open(mut current in markdown(40), batches in edits(markdown(3))) {
        let project = Project::new(&[(DICT, FERRY)]);
        let uris = ["edited.md", "fresh.md"].map(|name| project.uri(name));
        edits_agree(&mut Client::start(&project), [&uris[0], &uris[1]], &mut current, batches, "utf-16");
    }
}

#[rustfmt::skip]
const STATEMENTS: &[&str] = &[
    "#1 head=5d41402abc4b2a76", "READY #2 head=5d41402abc4b2a77 contains-main=b71d04e9a0c2e1", "MERGED #3 123456789abcdef0 10:00Z",
    "DO gh api merges -f head=b71d04e9a0c2e1", "NO deploys", "DO run this\n```\nmake\n```", "DEF PSR = a.rs", "DO read PSR", "~~~",
    "DO delete the old copy of the\ndatabase WHEN #4 lands", "> Thanks.", "  ~~~ at=2031-01-04T09:00:00Z", "- and #5",
];

const SENT: &str = "~~~ from=lead at=2031-01-04T10:00:00Z\n";

/// A message with its envelope, as it was written or as it arrived in a paste.
fn message() -> impl Strategy<Value = String> {
    let line = prop_oneof![5 => prop::sample::select(STATEMENTS).prop_map(str::to_owned), 1 => text(4)];
    let envelope = prop::sample::select(&[SENT, SENT, "~~~\n", "~~~ from=dev\n", ""][..]);
    let mark = prop::sample::select(&["", "", "▌", "> ", "│ ", "\""][..]);
    let indent = prop::sample::select(&["", "", "", "   "][..]);
    (envelope, mark, indent, prop::collection::vec(line, 1..5)).prop_map(|(envelope, mark, indent, lines)| {
        let body = format!("{indent}Headline.\n{}", lines.join("\n"));
        if mark == "\"" {
            return format!("{envelope}{}\n", json!(body));
        }
        body.lines().fold(envelope.to_owned(), |message, line| format!("{message}{mark}{line}\n"))
    })
}

/// All that `decode` says of the messages that `lead` sent, but for their line numbers.
fn sent_meanings(project: &Project, name: &str) -> Vec<Value> {
    let mut messages = items(&project.json(&["decode", name])["messages"]).to_vec();
    messages.retain(|message| message["envelope"]["from"] == "lead" && message["envelope"]["at"].is_string());
    for message in &mut messages {
        message["line"].take();
        for statement in message["statements"].as_array_mut().unwrap() {
            statement["line"].take();
        }
    }
    messages
}

proptest! {
    #![proptest_config(config(150))]

    #[test]
    fn fix_changes_the_meaning_of_no_sent_message_and_needs_one_run(
        messages in prop::collection::vec(message(), 1..5),
        (name, open, close) in prop::sample::select(&[("a.brv", "", ""), ("a.md", "```brevity\n", "```\n")][..]),
    ) {
        let thread = format!("{open}{}{SENT}Wait.\nNO #8\n{close}{open}{SENT}Stop.\nNO #9\n{close}", messages.concat());
        let project = Project::new(&[(DICT, FERRY), (name, &thread)]);
        let before = sent_meanings(&project, name);
        prop_assume!(!before.is_empty());
        project.run(&["check", "--fix"]);
        let fixed = project.read(name);
        prop_assert_eq!(before, sent_meanings(&project, name), "{}", fixed);
        project.run(&["check", "--fix"]);
        prop_assert_eq!(fixed, project.read(name));
    }
}

#[test]
fn what_fuzzing_found() {
    for text in ["Headline.\nDO a WHEN `k?", "IF x ELSE y"] {
        fuzzing::thread(text);
        fuzzing::dictionary(text);
    }
}

#[test]
fn every_request_answers_at_every_position_of_the_examples() {
    let project = Project::copy_of("examples/ferry");
    let mut client = Client::start(&project);
    for path in ["draft.brv", DICT] {
        let (uri, source) = (project.uri(path), project.read(path));
        client.open(&uri, &source);
        for offset in offsets(&source) {
            let at = position(&source, offset, "utf-16");
            let context = json!({"diagnostics": [], "triggerKind": 1, "isRetrigger": false});
            let params = json!({"textDocument": {"uri": uri}, "position": at, "range": {"start": at, "end": at}, "context": context});
            for method in [
                "hover",
                "completion",
                "definition",
                "documentHighlight",
                "signatureHelp",
                "codeAction",
                "inlayHint",
            ] {
                let response = client.exchange(&format!("textDocument/{method}"), params.clone());
                assert!(response.get("result").is_some(), "{method} at {at}: {response}");
            }
        }
    }
}
