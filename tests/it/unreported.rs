//! `status` against a repository. These tests need git.

use crate::status::thread;
use crate::support::{DICT, Project, strings};
use serde_json::{Value, json};

struct Team(Project);

impl Team {
    fn new() -> Self {
        let team = Self(Project::committed(&[(DICT, "base = trunk\n")]));
        team.git(&["checkout", "-q", "-B", "trunk"]);
        team
    }

    fn git(&self, arguments: &[&str]) -> String {
        let mut git = self.0.isolated("git");
        let output = git
            .args(["-c", "user.name=t", "-c", "user.email=t@example.test"])
            .args(arguments)
            .output()
            .unwrap();
        assert!(output.status.success(), "{output:?}");
        String::from_utf8(output.stdout).unwrap().trim().to_owned()
    }

    fn commit(&self, subject: &str) -> String {
        self.git(&["commit", "-q", "--allow-empty", "-m", subject]);
        self.git(&["rev-parse", "HEAD"])[..12].to_owned()
    }

    /// One commit on a new branch.
    fn branch(&self, name: &str) -> String {
        self.git(&["checkout", "-q", "-b", name, "trunk"]);
        let head = self.commit(name);
        self.git(&["checkout", "-q", "trunk"]);
        head
    }

    fn status(&self, messages: &[&str]) -> Value {
        self.0.write("a.brv", thread(messages));
        self.0.json(&["status", "a.brv"])
    }
}

#[test]
fn a_merge_that_nobody_reported_releases_its_hold() {
    let team = Team::new();
    team.commit("Round the total (#7)");
    team.commit("Prepare for #8");
    let messages =
        ["dev>lead: #7 OPEN\n#8 OPEN", "lead>ops: HOLD deploy UNTIL #7 MERGED\nHOLD release UNTIL #8 MERGED"];
    let found = team.status(&messages);
    assert_eq!(strings(&found["pull_requests"], "state"), ["MERGED", "OPEN"]);
    assert_eq!(strings(&found["open"], "text"), ["HOLD release UNTIL #8 MERGED"]);
    assert_eq!(
        json!([found["settled"][0]["by"]["from"], found["messages"], found["conflicts"]]),
        json!(["git", 2, []])
    );

    team.0.write(".brevity/lsp.toml", "git = false\n");
    assert_eq!(strings(&team.status(&messages)["pull_requests"], "state"), ["OPEN", "OPEN"]);
}

#[test]
fn a_false_merge_releases_nothing_and_is_a_conflict() {
    let team = Team::new();
    let head = team.branch("topic");
    team.commit("Other work");
    let found =
        team.status(&["lead>ops: HOLD deploy UNTIL #7 MERGED", &format!("dev>lead: MERGED #7 {head}")]);
    assert_eq!(strings(&found["open"], "text"), ["HOLD deploy UNTIL #7 MERGED"]);
    assert_eq!(strings(&found["conflicts"], "kind"), ["false-claim"]);
    assert_eq!(found["pull_requests"], json!([]));
}

#[test]
fn each_pull_request_says_where_its_head_stands() {
    let team = Team::new();
    let old = team.branch("early");
    team.git(&["checkout", "-q", "early"]);
    team.commit("More");
    team.git(&["checkout", "-q", "trunk"]);
    team.commit("Other work");
    let new = team.branch("late");
    let found = team.status(&[&format!("a>lead: #1 head={old}"), &format!("b>lead: #2 head={new}")]);
    let standing = |pull: &Value| json!([pull["branch"], pull["head_is_tip"], pull["contains_base"]]);
    assert_eq!(standing(&found["pull_requests"][0]), json!(["early", false, false]));
    assert_eq!(standing(&found["pull_requests"][1]), json!(["late", true, true]));
}
