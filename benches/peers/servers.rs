//! Start-up, keystrokes, requests and memory, for each server.

use crate::client::Client;
use crate::inputs::{self, DICT, DICTIONARY};
use crate::measure::{Folder, OURS, median, timed};
use std::time::Instant;

struct Server {
    name: &'static str,
    command: &'static [&'static str],
    file: &'static str,
    language: &'static str,
    text: fn(usize) -> String,
    /// Typing a `q` after this, in the middle of the file, gives exactly one finding.
    fragile: &'static str,
}

#[rustfmt::skip]
const SERVERS: [Server; 4] = [
    Server { name: "brevity-lsp", command: &[OURS], file: "a.brv", language: "brevity", text: inputs::thread, fragile: "R.rollo" },
    Server { name: "ruff", command: &["ruff", "server"], file: "a.py", language: "python", text: inputs::python, fragile: "return ma" },
    Server { name: "rumdl", command: &["rumdl", "server"], file: "a.md", language: "markdown", text: inputs::markdown, fragile: "(#not" },
    Server { name: "marksman", command: &["marksman", "server"], file: "a.md", language: "markdown", text: inputs::wiki, fragile: "[[#Not" },
];

/// One server with one file open.
struct Session {
    client: Client,
    start_milliseconds: f64,
    place: (usize, usize),
    texts: [String; 2],
    /// marksman publishes nothing for a clean file, so it is opened with its finding.
    is_broken: bool,
    _folder: Folder,
}

impl Session {
    fn start(server: &Server, lines: usize) -> Self {
        let (clean, folder) = ((server.text)(lines), Folder::new());
        let places: Vec<_> = clean.match_indices(server.fragile).collect();
        let (before, after) = clean.split_at(places[places.len() / 2].0 + server.fragile.len());
        let place = (before.matches('\n').count(), before.rsplit('\n').next().unwrap().len());
        let (texts, is_broken) = ([clean.clone(), format!("{before}q{after}")], server.name == "marksman");
        let text = &texts[usize::from(is_broken)];
        folder
            .write(server.file, text)
            .write(".marksman.toml", "")
            .write(if server.file == "a.brv" { DICT } else { "other.txt" }, DICTIONARY);
        let start = Instant::now();
        let (client, findings) = Client::open(server.command, &folder, server.file, server.language, text);
        let start_milliseconds = crate::measure::milliseconds_since(start);
        assert_eq!(findings, usize::from(is_broken), "{} has other findings", server.name);
        Self { client, start_milliseconds, place, texts, is_broken, _folder: folder }
    }

    fn keystroke(&mut self) {
        self.is_broken = !self.is_broken;
        let findings = usize::from(self.is_broken);
        self.client.edit(self.place, 1 - findings, &"q".repeat(findings), &self.texts[findings], findings);
    }
}

/// The median of as many runs as fit in two seconds, and at least six.
fn typical(mut work: impl FnMut()) -> f64 {
    let start = Instant::now();
    median(
        (0..2000).take_while(|&count| count < 6 || start.elapsed().as_secs() < 2).map(|_| timed(&mut work)),
    )
}

/// The servers take turns, so that a slow spell slows all alike. marksman takes only a few.
fn start_times() -> [f64; 4] {
    let mut times: [Vec<f64>; 4] = Default::default();
    for round in 0..101 {
        for (server, times) in
            SERVERS.iter().zip(&mut times).filter(|(server, _)| server.name != "marksman" || round < 3)
        {
            times.push(Session::start(server, 20).start_milliseconds);
        }
    }
    times.map(median)
}

pub fn compare() {
    println!(
        "| Server | Start | Keystroke, 20 lines | Keystroke, 10,000 | No work | Hover | Completion | Memory, 20 | Memory, 10,000 |"
    );
    println!("|---|--:|--:|--:|--:|--:|--:|--:|--:|");
    for (server, start) in SERVERS.iter().zip(start_times()) {
        let (mut small, mut large) = (Session::start(server, 20), Session::start(server, 10_000));
        let [keystroke_small, keystroke_large] =
            [&mut small, &mut large].map(|session| typical(|| session.keystroke()));
        if large.is_broken {
            large.keystroke();
        }
        let [idle, hover, completion] = ["brevity/nothing", "textDocument/hover", "textDocument/completion"]
            .map(|method| {
                let is_answered =
                    method == "brevity/nothing" || !large.client.ask(method, large.place)["result"].is_null();
                if is_answered {
                    format!("{:.3} ms", typical(|| _ = large.client.ask(method, large.place)))
                } else {
                    "–".to_owned()
                }
            });
        let [memory_small, memory_large] = [&small, &large].map(|session| session.client.megabytes("VmHWM"));
        println!(
            "| {} | {start:.1} ms | {keystroke_small:.3} ms | {keystroke_large:.3} ms | {idle} | {hover} | {completion} | {memory_small:.1} MB | {memory_large:.1} MB |",
            server.name
        );
    }
}

pub fn memory_over_edits() {
    let mut session = Session::start(&SERVERS[0], 10_000);
    for (edits, total) in [(1000, "1,000"), (99_000, "100,000")] {
        (0..edits).for_each(|_| session.keystroke());
        println!("After {total} edits to 10,000 lines: {:.1} MB", session.client.megabytes("VmRSS"));
    }
}
