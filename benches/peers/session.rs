//! A server with one file open, in which a key can be typed.

use crate::client::Client;
use crate::inputs::{self, DICT, DICTIONARY};
use crate::measure::{Folder, OURS};
use std::time::Instant;

pub struct Server {
    pub name: &'static str,
    command: &'static [&'static str],
    file: &'static str,
    language: &'static str,
    text: fn(usize) -> String,
    /// Typing a `q` after this, in the middle of the file, gives exactly one finding.
    fragile: &'static str,
}

#[rustfmt::skip]
pub const SERVERS: [Server; 4] = [
    Server { name: "brevity-lsp", command: &[OURS], file: "a.brv", language: "brevity", text: inputs::thread, fragile: "R.rollo" },
    Server { name: "ruff", command: &["ruff", "server"], file: "a.py", language: "python", text: inputs::python, fragile: "return ma" },
    Server { name: "rumdl", command: &["rumdl", "server"], file: "a.md", language: "markdown", text: inputs::markdown, fragile: "(#not" },
    Server { name: "marksman", command: &["marksman", "server"], file: "a.md", language: "markdown", text: inputs::wiki, fragile: "[[#Not" },
];

/// This server on Markdown with so many fences.
#[rustfmt::skip]
pub const FENCES: Server =
    Server { name: "brevity-lsp", command: &[OURS], file: "a.md", language: "markdown", text: inputs::fences, fragile: "R.rollo" };

pub struct Session {
    pub client: Client,
    pub start_milliseconds: f64,
    pub place: (usize, usize),
    texts: [String; 2],
    /// marksman publishes nothing for a clean file, so it is opened with its finding.
    pub is_broken: bool,
    _folder: Folder,
}

impl Session {
    pub fn start(server: &Server, lines: usize) -> Self {
        let (clean, folder) = ((server.text)(lines), Folder::new());
        let places: Vec<_> = clean.match_indices(server.fragile).collect();
        let (before, after) = clean.split_at(places[places.len() / 2].0 + server.fragile.len());
        let place = (before.matches('\n').count(), before.rsplit('\n').next().unwrap().len());
        let (texts, is_broken) = ([clean.clone(), format!("{before}q{after}")], server.name == "marksman");
        let text = &texts[usize::from(is_broken)];
        folder
            .write(server.file, text)
            .write(".marksman.toml", "")
            .write(if server.command == [OURS] { DICT } else { "other.txt" }, DICTIONARY);
        inputs::LINKED_FILES.iter().for_each(|file| _ = folder.write(file, ""));
        let start = Instant::now();
        let (client, findings) = Client::open(server.command, &folder, server.file, server.language, text);
        let start_milliseconds = crate::measure::milliseconds_since(start);
        assert_eq!(findings, usize::from(is_broken), "{} has other findings", server.name);
        Self { client, start_milliseconds, place, texts, is_broken, _folder: folder }
    }

    /// Types or deletes the `q`, and does not wait.
    pub fn press(&mut self) {
        self.is_broken = !self.is_broken;
        let findings = usize::from(self.is_broken);
        self.client.edit(self.place, 1 - findings, &"q".repeat(findings), &self.texts[findings]);
    }

    /// The same, and waits for the diagnostics.
    pub fn keystroke(&mut self) {
        self.press();
        while self.client.diagnostics().1 != usize::from(self.is_broken) {}
    }
}
