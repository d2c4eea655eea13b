//! Claims that are checked against git.

mod clones;
mod faces;
mod verdicts;

use crate::support::{DICT, Outcome, Project, items, text};
use regex::Regex;
use serde_json::json;

/// A repository whose base is `trunk`. In a message, `{name}` stands for the commit of that branch or tag.
struct Team(Project);

impl Team {
    fn new() -> Self {
        Self::with_hash("sha1")
    }

    /// `fix/fare` leaves the base at `start`, changes two files, and is behind it by one commit.
    fn with_hash(hash: &str) -> Self {
        let team = Self(Project::new(&[(DICT, "base = trunk\nsrv/ = src/\n")]));
        team.git(&format!("init -q -b trunk --object-format={hash}"));
        team.commit("Start", &[("src/fare.rs", 10), ("src/seat.rs", 10), ("src/map.rs", 10)]);
        team.git("tag start");
        team.git("switch -qc fix/fare");
        team.commit("Round the fare", &[("src/fare.rs", 40), ("src/seat.rs", 12)]);
        team.git("switch -q trunk");
        team.commit("Draw the map (#3)", &[("src/map.rs", 20)]);
        team
    }

    fn git(&self, arguments: &str) {
        self.0.git(arguments);
    }

    /// Each file gets so many lines.
    fn commit(&self, subject: &str, files: &[(&str, usize)]) {
        for (path, length) in files {
            self.0.write(path, (0..*length).map(|line| format!("{path} {line}\n")).collect::<String>());
        }
        self.0.write(".git/subject", subject);
        self.git("add -A");
        self.git("commit -q --allow-empty -F .git/subject");
    }

    fn id(&self, name: &str) -> String {
        Outcome::of(self.0.isolated("git").args(["rev-parse", name]), "").stdout[..9].to_owned()
    }

    fn fill(&self, text: &str) -> String {
        let blank = Regex::new(r"\{(.+?)\}").unwrap();
        blank.replace_all(text, |found: &regex::Captures<'_>| self.id(&found[1])).into_owned()
    }

    fn message(&self, body: &str) -> String {
        format!("Here is where things stand.\n{}\n", self.fill(body))
    }

    /// Runs a command on the message, in a folder of the project's home.
    fn run_in(&self, folder: &str, arguments: &[&str], body: &str) -> Outcome {
        let mut command = self.0.command();
        Outcome::of(command.current_dir(self.0.root.join(folder)).args(arguments), &self.message(body))
    }

    fn verdicts_in(&self, folder: &str, body: &str) -> String {
        let decoded = self.run_in(folder, &["decode", "--format", "json"], body).json();
        let statements = items(&decoded["messages"]).iter().flat_map(|message| items(&message["statements"]));
        let claims = statements.flat_map(|statement| items(&statement["claims"]));
        claims.map(|claim| text(&claim["verdict"])).collect::<Vec<_>>().join(" ")
    }

    /// Each case is a body and the verdicts of its claims.
    #[track_caller]
    fn assert_in(&self, folder: &str, cases: &[(&str, &str)]) {
        let found: Vec<_> = cases.iter().map(|(body, _)| self.verdicts_in(folder, body)).collect();
        let wrong: Vec<_> = cases.iter().zip(&found).filter(|((_, wanted), found)| wanted != found).collect();
        assert!(wrong.is_empty(), "{wrong:#?}");
    }

    #[track_caller]
    fn assert(&self, cases: &[(&str, &str)]) {
        self.assert_in(".", cases);
    }

    fn hook_call(&self, body: &str) -> String {
        let input = json!({"to": "lead", "message": self.message(body)});
        json!({"tool_name": "SendMessage", "tool_input": input}).to_string()
    }

    fn hook(&self, body: &str) -> String {
        self.0.run_with_input(&["hook"], &self.hook_call(body)).stdout
    }
}
