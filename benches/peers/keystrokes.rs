//! All that VS Code asks after a key, and keys that bear on much text.

use crate::client::Client;
use crate::inputs::{self, DICT, DICTIONARY};
use crate::measure::{Folder, OURS, median, timed, typical};
use crate::processor::processor_time;
use crate::session::{FENCES, SERVERS, Session};
use serde_json::{Value, json};
use std::time::Duration;

const ROUNDS: usize = 200;
const BURST: usize = 20;
const OPEN_THREADS: usize = 20;
const VISIBLE_LINES: usize = 50;
const COLOURS: &str = "semanticTokens/full/delta";
const METHODS: [&str; 9] = [
    COLOURS,
    "documentLink",
    "documentSymbol",
    "documentHighlight",
    "foldingRange",
    "inlayHint",
    "codeAction",
    "codeLens",
    "completion",
];

/// A session that keeps its colours, as an editor does.
struct Editor {
    session: Session,
    colours: Value,
}

impl Editor {
    fn start(lines: usize) -> Self {
        let mut session = Session::start(&SERVERS[0], lines);
        let colours =
            session.client.ask("textDocument/semanticTokens/full", (0, 0))["result"]["resultId"].take();
        Self { session, colours }
    }

    /// The cursor is on the rule's name, which every other message cites.
    fn start_request(&mut self, method: &str) -> u64 {
        let (line, character) = self.session.place;
        let cursor = json!({"line": line, "character": character});
        let top = line.saturating_sub(VISIBLE_LINES / 2);
        let range = match method {
            "inlayHint" => {
                json!({"start": {"line": top, "character": 0}, "end": {"line": top + VISIBLE_LINES, "character": 0}})
            }
            _ => json!({"start": cursor, "end": cursor}),
        };
        let params = json!({
            "textDocument": {"uri": self.session.client.uri}, "position": cursor, "range": range,
            "previousResultId": self.colours, "context": {"diagnostics": [], "triggerKind": if method == "codeAction" { 2 } else { 1 }},
        });
        self.session.client.start(&format!("textDocument/{method}"), params)
    }

    /// The bytes of the answer.
    fn finish_request(&mut self, method: &str, id: u64) -> usize {
        let (body, is_error) = self.session.client.finish(id);
        assert!(!is_error, "{method} has failed");
        if method == COLOURS {
            self.colours = serde_json::from_slice::<Value>(&body).unwrap()["result"]["resultId"].take();
        }
        body.len()
    }

    fn whole_key(&mut self) {
        self.session.keystroke();
        for method in METHODS {
            let id = self.start_request(method);
            self.finish_request(method, id);
        }
    }

    /// The time and bytes of the diagnostics, of each request, and of all together. They are those of the key that
    /// mends the name, since a broken one has no highlights.
    fn costs(&mut self) -> Vec<(f64, usize)> {
        let mut key = || {
            let mut costs = vec![(timed(|| self.session.keystroke()), 0)];
            for method in METHODS {
                let mut bytes = 0;
                let time = timed(|| {
                    let id = self.start_request(method);
                    bytes = self.finish_request(method, id);
                });
                costs.push((time, bytes));
            }
            costs.push(costs.iter().fold((0.0, 0), |sum, cost| (sum.0 + cost.0, sum.1 + cost.1)));
            costs
        };
        let rounds: Vec<_> = (0..2 * ROUNDS).map(|_| key()).skip(1).step_by(2).collect();
        (0..rounds[0].len())
            .map(|step| (median(rounds.iter().map(|round| round[step].0)), rounds[0][step].1))
            .collect()
    }
}

pub fn run() {
    let (mut small, mut large) = (Editor::start(20), Editor::start(10_000));
    let names = ["diagnostics"].into_iter().chain(METHODS).chain(["everything"]);
    println!("| After a key | 20 lines | 10,000 lines | Bytes at 10,000 |\n|---|--:|--:|--:|");
    for (name, ((short, _), (long, bytes))) in names.zip(small.costs().into_iter().zip(large.costs())) {
        println!("| {name} | {short:.3} ms | {long:.3} ms | {bytes} |");
    }
    let mut rumdl = Session::start(&SERVERS[2], 10_000);
    let theirs = processor_time(rumdl.client.process(), |_| rumdl.keystroke());
    println!("\n| Processor time of a key, at 10,000 lines | Time | Against rumdl |\n|---|--:|--:|");
    println!("| rumdl's diagnostics | {theirs:.1} ms | |");
    let rows = [
        (
            "diagnostics, and all deferred work",
            processor_time(large.session.client.process(), |_| large.session.keystroke()),
        ),
        (
            "the same, and every request",
            processor_time(large.session.client.process(), |_| large.whole_key()),
        ),
    ];
    rows.iter().for_each(|(name, ours)| println!("| {name} | {ours:.1} ms | {:.2}× |", ours / theirs));
    println!();
    typing_ahead(&mut large);
    let [one, many] = [1, 770].map(|fences| {
        let mut session = Session::start(&FENCES, fences);
        typical(|| session.keystroke())
    });
    println!("A key in Markdown: {one:.3} ms with 1 fence, {many:.3} ms with 770");
    in_dictionary();
}

/// Keys that come faster than their requests are answered.
fn typing_ahead(editor: &mut Editor) {
    let time = processor_time(editor.session.client.process(), |_| {
        for _ in 0..BURST {
            editor.session.press();
            METHODS.iter().for_each(|method| _ = editor.start_request(method));
        }
        editor.session.client.await_answers(BURST * METHODS.len());
    });
    println!(
        "{BURST} keys at once, with their {} requests: {time:.1} ms of processor time",
        BURST * METHODS.len()
    );
}

/// From the first key in the dictionary until every open thread has its diagnostics.
fn in_dictionary() {
    let (folder, text) = (Folder::new(), format!("{DICTIONARY}LAST = docs/last\n\n<!-- note -->\n"));
    folder.write(DICT, &text);
    let (mut client, _) = Client::open(&[OURS], &folder, DICT, "markdown", &text);
    let thread = inputs::thread(10_000);
    for number in 0..OPEN_THREADS {
        client.add(&format!("file://{}/{number}.brv", folder.path().display()), "brevity", &thread);
        while !client.diagnostics().0.ends_with(".brv") {}
    }
    let mut typed = |line: usize, keys: usize| {
        let round = |_| {
            // The search for conflicts that the last round set off must not be timed.
            std::thread::sleep(Duration::from_secs(5));
            client.ask("brevity/nothing", (0, 0));
            timed(|| {
                for _ in 0..keys {
                    client.edit((line, 9), 0, "q", "");
                    while client.diagnostics().0.ends_with(".brv") {}
                }
                (0..OPEN_THREADS).for_each(|_| while !client.diagnostics().0.ends_with(".brv") {});
            })
        };
        median((0..5).map(round))
    };
    let last = DICTIONARY.lines().count();
    let (one, burst, idle) = (typed(last, 1), typed(last, BURST), typed(last + 2, 1));
    println!(
        "In DICT.md, with {OPEN_THREADS} such threads open: one key {one:.0} ms, {BURST} keys {burst:.0} ms, a key in a comment {idle:.1} ms"
    );
}
