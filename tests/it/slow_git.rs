//! An open dictionary while git has not answered yet.

use crate::support::{Client, DICT, Project, undated};
use serde_json::{Value, json};

const MISSPELT: &str = "GUIDE = docs/giude.md\n";
const CORRECTED: &str = "GUIDE = docs/guide.md (corrected TODAY)\n";
/// The server's git waits while this file exists.
const GATE: &str = "bin/gate";
/// It leaves its own folder out of the path, and so goes on to the real git.
const GATED_GIT: &str = r#"
while [ -e "${0%/*}/gate" ]; do sleep 0.01; done
PATH=${PATH#*:}
exec git "$@"
"#;

struct Editor {
    client: Client,
    project: Project,
    uri: String,
}

impl Editor {
    /// Opens `text` in place of the committed dictionary, with git held.
    fn open(committed: &str, text: &str) -> Self {
        let project = Project::committed(&[(DICT, committed), ("docs/guide.md", "# Guide")]);
        project.write(DICT, text);
        project.write(GATE, "");
        let git = project.write_script("bin/git", GATED_GIT);
        let mut client = Client::of(&mut project.command_preferring(&git));
        let capabilities = json!({
            "textDocument": {"codeAction": {"codeActionLiteralSupport": {"codeActionKind": {"valueSet": []}}}},
            "workspace": {"workspaceEdit": {"documentChanges": true}},
        });
        client.request("initialize", json!({"capabilities": capabilities}));
        let uri = project.uri(DICT);
        client.open(&uri, text);
        Self { client, project, uri }
    }

    fn release_git(&self) {
        std::fs::remove_file(self.project.root.join(GATE)).unwrap();
    }

    fn hover(&mut self) -> String {
        self.client.hover(&self.uri, json!({"line": 0, "character": 1}))
    }

    fn ask_for_fixes(&mut self) {
        let at = json!({"line": 0, "character": 12});
        let params = json!({
            "textDocument": {"uri": self.uri},
            "range": {"start": at, "end": at},
            "context": {"diagnostics": []},
        });
        self.client.send(json!({"id": "fixes", "method": "textDocument/codeAction", "params": params}));
    }

    fn fixes(&mut self) -> Value {
        self.client.wait_for(|message| message["id"] == "fixes")["result"].clone()
    }

    fn apply_first_fix(&mut self) -> String {
        let fixes = self.fixes();
        self.project.apply(&fixes[0]["edit"]);
        undated(&self.project.read(DICT))
    }
}

#[test]
fn hovers_and_diagnostics_come_without_git_and_its_findings_follow() {
    let mut editor = Editor::open("GUIDE = the old guide\n", "GUIDE = docs/guide.md\n");
    assert!(editor.hover().contains("docs/guide.md"));
    assert_eq!(editor.client.codes(&editor.uri), [""; 0]);
    editor.release_git();
    editor.client.await_codes(&editor.uri, &["changed-definition"]);
}

#[test]
fn a_fix_waits_to_learn_that_its_definition_is_committed() {
    let mut editor = Editor::open(MISSPELT, MISSPELT);
    assert_eq!(editor.client.codes(&editor.uri), ["missing-path"]);
    editor.ask_for_fixes();
    // Once this is answered, the server has taken up the request before it.
    editor.hover();
    editor.release_git();
    assert_eq!(editor.apply_first_fix(), CORRECTED);
    assert_eq!(editor.project.codes(&[]), [""; 0]);
}

#[test]
fn a_fix_knows_of_a_commit_that_was_just_made() {
    let mut editor = Editor::open("", MISSPELT);
    editor.release_git();
    editor.ask_for_fixes();
    assert!(!editor.fixes()[0]["edit"].to_string().contains("(corrected"));
    editor.project.write(GATE, "");
    editor.project.git("commit -qam second");
    editor.ask_for_fixes();
    editor.hover();
    editor.release_git();
    assert_eq!(editor.apply_first_fix(), CORRECTED);
}

#[test]
fn no_fix_is_offered_for_text_that_changed_while_it_waited() {
    let mut editor = Editor::open(MISSPELT, MISSPELT);
    editor.ask_for_fixes();
    editor.client.change(&editor.uri, 2, json!([{"text": format!("OTHER = docs/gudie.md\n{MISSPELT}")}]));
    editor.hover();
    editor.release_git();
    assert_eq!(editor.fixes(), Value::Null);
}
