//! Commits, lines, forges and branches in the editor.

use crate::support::{Client, DICT, Project, items, marked, strings, text};
use expect_test::expect;
use serde_json::{Value, json};
use std::process::Command;

const DICTIONARY: &str = "base = main\nH.X = services/handlers/X.rs (H.seats)\n";
const SEATS: &str = "services/handlers/seats.rs";
const CODE: &str = "fn count() {\n    let free = 12;\n    report(free);\n}\nfn other() {}\n";

fn git(project: &Project, arguments: &[&str]) -> String {
    let mut command = project.isolated("git");
    command.args(["-c", "user.name=Ada", "-c", "user.email=ada@example.invalid"]).args(arguments);
    command
        .env("GIT_AUTHOR_DATE", "2026-03-04T07:08:00+0200")
        .env("GIT_COMMITTER_DATE", "2026-03-04T07:08:00+0200");
    let output = command.output().unwrap();
    assert!(output.status.success(), "{arguments:?}: {}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8(output.stdout).unwrap().trim().to_owned()
}

/// Commits all, and returns the short id.
fn commit(project: &Project, subject: &str) -> String {
    git(project, &["add", "-A"]);
    git(project, &["commit", "-qm", subject]);
    git(project, &["rev-parse", "--short=9", "HEAD"])
}

/// A repository with one commit on `main`, and that commit.
fn repository() -> (Project, String) {
    let project =
        Project::new(&[(DICT, DICTIONARY), (SEATS, CODE), ("old.txt", "old\n"), (".gitignore", "*.brv\n")]);
    git(&project, &["init", "-qb", "main"]);
    let id = commit(&project, "Start");
    (project, id)
}

struct Editor {
    client: Client,
    uri: String,
    /// The server's temporary folder.
    _scratch: tempfile::TempDir,
}

impl Editor {
    fn new(project: &Project) -> Self {
        Self::of(project.command(), project.uri("a.brv"))
    }

    fn of(mut command: Command, uri: String) -> Self {
        let scratch = tempfile::tempdir().unwrap();
        let mut client = Client::of(command.env("TMPDIR", scratch.path()));
        let document = json!({
            "hover": {"contentFormat": ["markdown"]},
            "codeAction": {"codeActionLiteralSupport": {"codeActionKind": {"valueSet": []}}},
        });
        let workspace = json!({"workspaceEdit": {"documentChanges": true}});
        client.request(
            "initialize",
            json!({"capabilities": {"textDocument": document, "workspace": workspace}}),
        );
        Self { client, uri, _scratch: scratch }
    }

    fn ask(&mut self, method: &str, body: &str) -> Value {
        let place = self.client.open_at_cursor(&self.uri, &format!("News.\n{body}"));
        self.client.request(&format!("textDocument/{method}"), place)
    }

    fn hover(&mut self, body: &str) -> String {
        text(&self.ask("hover", body)["contents"]["value"]).to_owned()
    }

    /// The file and line that Go to Definition opens.
    fn destination(&mut self, project: &Project, body: &str) -> Option<(String, u64)> {
        let found = self.ask("definition", body);
        let line = found["range"]["start"]["line"].as_u64()?;
        Some((project.path_of(&found["uri"]), line + 1))
    }

    fn warning(&mut self) -> String {
        let shown = self.client.wait_for(|message| message["method"] == "window/showMessage");
        text(&shown["params"]["message"]).to_owned()
    }

    /// No menu waits long for git, so this asks until it has answered.
    fn await_completion(&mut self, body: &str, label: &str) {
        for _ in 0..600 {
            if strings(&self.ask("completion", body)["items"], "label")
                .first()
                .is_some_and(|first| first == label)
            {
                return;
            }
            std::thread::sleep(std::time::Duration::from_millis(50));
        }
        panic!("{label} is not offered for {body}");
    }

    fn links(&mut self, body: &str) -> String {
        let links = self.ask("documentLink", &format!("{body}‸"));
        let source = format!("News.\n{body}");
        let show = |link: &Value| {
            let line = marked(&source, &link["range"]);
            format!("{} {}\n", line.split(['⟦', '⟧']).nth(1).unwrap(), text(&link["target"]))
        };
        items(&links).iter().map(show).collect()
    }

    /// The action that writes the branch's facts, if it is offered on the last line of `source`.
    fn report(&mut self, source: &str) -> Option<Value> {
        let place = self.client.open_at_cursor(&self.uri, source);
        let range = json!({"start": place["position"], "end": place["position"]});
        let params =
            json!({"textDocument": place["textDocument"], "range": range, "context": {"diagnostics": []}});
        let actions = self.client.request("textDocument/codeAction", params);
        items(&actions).iter().find(|action| text(&action["title"]).contains("head, base and files")).cloned()
    }
}

#[test]
fn a_commits_hover_has_its_details_as_text_and_follows_the_refs() {
    let (project, _) = repository();
    git(&project, &["switch", "-qc", "fix/seats"]);
    git(&project, &["mv", "old.txt", "older.txt"]);
    project.write(SEATS, CODE.replace("12", "13"));
    project.write("logo.png", b"\0\x01");
    let id = commit(&project, "Count ![x](https://a.test/x) <b>seats</b>");
    let (mut editor, body) = (Editor::new(&project), format!("DONE count in ‸{id}"));
    expect![[r#"
        **Count !\[x\](`https://a.test/x`) `<b>seats</b>`**

        Commit `ID` by Ada, 2026-03-04 05:08Z. It is on `fix/seats`.

        It changes 3 files, +1/-1:

        ```text
        binary    logo.png (new)
        +0/-0     old.txt -> older.txt
        +1/-1     services/handlers/seats.rs
        ```"#]]
    .assert_eq(&editor.hover(&body).replace(&id, "ID"));
    git(&project, &["branch", "fix/later"]);
    assert!(editor.hover(&body).contains("`fix/later` and `fix/seats`"));
    assert!(editor.hover(&format!("#1 head=‸{id}")).contains("by Ada"));
    assert_eq!(editor.hover("DONE count in ‸abcdef012"), "");
}

#[test]
fn a_commit_opens_as_a_read_only_diff_outside_the_repository_until_the_server_ends() {
    let (project, id) = repository();
    let mut editor = Editor::new(&project);
    let found = editor.ask("definition", &format!("DONE start in ‸{id}"));
    let path = tower_lsp::lsp_types::Url::parse(text(&found["uri"])).unwrap().to_file_path().unwrap();
    assert!(std::fs::read_to_string(&path).unwrap().contains("+    let free = 12;"));
    assert!(path.metadata().unwrap().permissions().readonly());
    assert_eq!(git(&project, &["status", "--porcelain", "--ignored"]), "");
    editor.client.close_input();
    editor.client.exit_status();
    assert!(!path.exists());
}

#[test]
fn a_shallow_clone_does_not_take_its_oldest_commit_for_the_first() {
    let (project, _) = repository();
    project.write("old.txt", "new\n");
    let id = commit(&project, "Renew");
    git(&project, &["clone", "-q", "--depth=1", &project.uri(""), "copy"]);
    let mut editor = Editor::of(project.command(), project.uri("copy/a.brv"));
    assert!(editor.hover(&format!("DONE in ‸{id}")).contains("could not list its changes"));
}

#[test]
fn lines_are_shown_as_they_were_and_followed_through_a_rename() {
    let (project, id) = repository();
    let mut editor = Editor::new(&project);
    git(&project, &["mv", SEATS, "services/places.rs"]);
    commit(&project, "Move");
    project.write("services/places.rs", format!("// one\n// two\n{CODE}"));
    let body = format!("WARN ‸H.seats:2-3 in {id} miscounts");
    let hover = editor.hover(&body).replace(&id, "ID");
    expect![[r#"
        `services/handlers/seats.rs:2-3` in commit `ID`:

        ```text
        2      let free = 12;
        3      report(free);
        ```

        In the checkout this is `services/places.rs:4-5`."#]]
    .assert_eq(hover.split("\n\n---").next().unwrap());
    assert_eq!(editor.destination(&project, &body), Some(("services/places.rs".to_owned(), 4)));
    assert!(
        editor
            .hover("WARN services/places.rs:‸1 is odd")
            .contains("in the checkout:\n\n```text\n1  // one\n```")
    );
}

#[test]
fn lines_that_are_edited_gone_or_unknown_never_open_in_silence() {
    let (project, id) = repository();
    let mut editor = Editor::new(&project);
    project.write(SEATS, format!("// one\n{}", CODE.replace("let free = 12;", "let taken = 1;")));
    let mut told = String::new();
    for place in [
        format!("2-3 in {id}"),
        format!("2 in {id}"),
        format!("9 in {id}"),
        "2 in abcdef012".into(),
        "9".into(),
    ] {
        let line = editor.destination(&project, &format!("DO fix ‸H.seats:{place}")).map(|(_, line)| line);
        told += &format!("{line:?} {}\n", editor.warning());
    }
    expect![[r#"
        Some(4) `services/handlers/seats.rs:2-3` of commit `ID` has been edited. What is left of it is at `services/handlers/seats.rs:4`.
        None `services/handlers/seats.rs:2` of commit `ID` is gone from that file: removed, rewritten or moved elsewhere.
        None `services/handlers/seats.rs` has only 5 lines in commit `ID`.
        Some(2) This clone cannot show commit `abcdef012`, so the sender may have seen other code here.
        None `services/handlers/seats.rs` has only 6 lines in the checkout.
    "#]].assert_eq(&told.replace(&id, "ID"));
    assert_eq!(editor.links(&format!("WARN {SEATS}:2 in {id} miscounts")), "");
}

#[test]
fn a_project_in_a_folder_of_its_repository_has_its_own_paths() {
    let (project, _) = repository();
    project.write(&format!("app/{DICT}"), "base = main\n");
    project.write("app/src/a.rs", CODE);
    let id = commit(&project, "Add the app");
    git(&project, &["mv", "app/src/a.rs", "app/src/b.rs"]);
    let mut editor = Editor::of(project.command(), project.uri("app/a.brv"));
    let body = format!("WARN ‸src/a.rs:2 in {id} miscounts");
    assert_eq!(editor.destination(&project, &body), Some(("app/src/b.rs".to_owned(), 2)));
}

#[cfg(unix)]
#[test]
fn no_hover_shows_a_file_outside_the_project() {
    let (project, _) = repository();
    project.write("../secret.txt", "hidden\n");
    std::os::unix::fs::symlink("../secret.txt", project.root.join("link.txt")).unwrap();
    let mut editor = Editor::new(&project);
    for path in ["link.txt", "services/../../secret.txt"] {
        assert!(!editor.hover(&format!("DO read {path}:‸1")).contains("hidden"));
    }
}

#[test]
fn numbers_and_commits_link_to_the_forge_without_its_credentials() {
    let (project, id) = repository();
    let mut editor = Editor::new(&project);
    let body = format!("#412 head=abcdef012 fixes issue #7, ref #8 and quay/web#9 in {id}, image 0badc0ffee");
    assert_eq!(editor.links(&body), "");
    git(&project, &["remote", "add", "origin", "https://me:s3cret@github.com/quay/ferry.git"]);
    let mut links = editor.links(&body);
    git(&project, &["remote", "set-url", "origin", "git@gitlab.com:quay/web/ferry.git"]);
    links += &editor.links(&body);
    expect![[r#"
        #412 https://github.com/quay/ferry/pull/412
        abcdef012 https://github.com/quay/ferry/commit/abcdef012
        #7 https://github.com/quay/ferry/issues/7
        #8 https://github.com/quay/ferry/issues/8
        ID https://github.com/quay/ferry/commit/WHOLE
        #412 https://gitlab.com/quay/web/ferry/-/merge_requests/412
        abcdef012 https://gitlab.com/quay/web/ferry/-/commit/abcdef012
        #7 https://gitlab.com/quay/web/ferry/-/issues/7
        ID https://gitlab.com/quay/web/ferry/-/commit/WHOLE
    "#]]
    .assert_eq(&links.replace(&git(&project, &["rev-parse", "HEAD"]), "WHOLE").replace(&id, "ID"));
    git(&project, &["remote", "set-url", "origin", "git@code.example.org:quay/ferry.git"]);
    assert_eq!(editor.links(&body), "");
}

#[test]
fn completion_offers_the_head_the_bases_tip_and_branches() {
    let (project, base) = repository();
    git(&project, &["switch", "-qc", "fix/seats"]);
    let mut editor = Editor::new(&project);
    editor.await_completion("#1 head=‸", &base);
    project.write("old.txt", "new\n");
    let head = commit(&project, "Renew");
    editor.await_completion("#1 head=‸", &head);
    editor.await_completion("#1 contains-main=‸", &base);
    editor.await_completion("DO review fix/‸", "fix/seats");
}

#[test]
fn an_action_writes_the_branchs_facts_and_git_confirms_them() {
    let (project, base) = repository();
    let mut editor = Editor::new(&project);
    assert_eq!(editor.report("Seats are counted.\n‸"), None);
    git(&project, &["switch", "-qc", "fix/seats"]);
    git(&project, &["rm", "-q", "old.txt"]);
    project.write(SEATS, CODE.replace("12", "13"));
    project.write("Makefile", "all:\n");
    project.write("documents/user notes.md", "one\n");
    project.write("documents/manual/seats.md", "two\n");
    let head = commit(&project, "Count seats");
    project.write(DICT, format!("{DICTIONARY}M.X = documents/manual/X.md (M.seats)\n"));
    let fixture = "Seats are counted.\r\nDONE count‸\r\n";
    project.write_fixture("a.brv", fixture);
    // Aliases are used once git has said which are committed.
    let is_aliased = |action: &Value| action.to_string().contains("H.seats");
    let action = (0..2000).find_map(|_| editor.report(fixture).filter(is_aliased)).unwrap();
    project.apply(&action["edit"]);
    let written = project.read("a.brv");
    expect![[r#"
        Seats are counted.⏎
        DONE count⏎
        fix/seats head=HEAD contains-main=BASE⏎
        FILES H.seats, new: `Makefile`, documents/manual/seats.md, `documents/user notes.md`, gone: old.txt ONLY; +4/-2⏎
    "#]].assert_eq(&written.replace(&head, "HEAD").replace(&base, "BASE").replace("\r\n", "⏎\n"));
    assert_eq!(project.codes(&["a.brv"]), [""; 0]);
    assert_eq!(editor.report(&format!("‸{written}")), None);
    assert_eq!(editor.report("~~~ at=2026-03-04T05:00:00Z\nSeats are counted.‸"), None);
}

#[test]
fn without_git_or_with_it_turned_off_nothing_is_added() {
    let (project, id) = repository();
    git(&project, &["remote", "add", "origin", "git@github.com:quay/ferry.git"]);
    project.write(SEATS, format!("// one\n{CODE}"));
    let check = |mut editor: Editor| {
        assert_eq!(editor.hover(&format!("DONE in ‸{id}")), "");
        assert_eq!(editor.links("DO review #4"), "");
        let body = format!("WARN ‸{SEATS}:2 in {id} miscounts");
        assert_eq!(editor.hover(&body), "");
        assert!(editor.links(&body.replace('‸', "")).ends_with("seats.rs#L2\n"));
        assert_eq!(editor.destination(&project, &body), Some((SEATS.to_owned(), 2)));
    };
    let mut without_git = project.command();
    without_git.env("PATH", project.root.join("services"));
    check(Editor::of(without_git, project.uri("a.brv")));
    project.write(".brevity/lsp.toml", "git = false\n");
    check(Editor::new(&project));
}

#[cfg(unix)]
#[test]
fn no_program_that_the_repository_configures_runs() {
    let (project, id) = repository();
    project.write(".gitattributes", "* diff=own filter=own\n");
    git(&project, &["mv", SEATS, "services/places.rs"]);
    let program = format!("touch {}", project.root.join("ran").display());
    for key in [
        "diff.external",
        "diff.own.textconv",
        "diff.own.command",
        "filter.own.clean",
        "core.fsmonitor",
        "core.pager",
    ] {
        git(&project, &["config", key, &program]);
    }
    project.write("services/places.rs", CODE.replace("12", "13"));
    let mut editor = Editor::new(&project);
    assert!(editor.ask("definition", &format!("DONE in ‸{id}")).is_object());
    assert!(editor.destination(&project, &format!("WARN ‸{SEATS}:3 in {id} miscounts")).is_some());
    assert!(!project.root.join("ran").exists());
}

#[cfg(unix)]
#[test]
fn edits_and_completion_are_answered_while_git_hangs() {
    let (project, id) = repository();
    // This git answers nothing until the project is deleted.
    project.write_script(
        "bin/git",
        &format!("while [ -d '{}' ]; do /bin/sleep 0.1; done", project.root.display()),
    );
    let mut command = project.command();
    command.env("PATH", project.root.join("bin"));
    let mut editor = Editor::of(command, project.uri("a.brv"));
    let place = editor.client.open_at_cursor(&editor.uri, &format!("News.\nDONE in ‸{id}"));
    editor.client.send(json!({"id": "hover", "method": "textDocument/hover", "params": place}));
    let mut place = editor.client.open_at_cursor(&editor.uri, &format!("News.\nDONE in {id}; #1 head=‸"));
    place["context"] = json!({"triggerKind": 1});
    editor.client.send(json!({"id": "menu", "method": "textDocument/completion", "params": place}));
    assert_eq!(editor.client.wait_for(|message| message["id"].is_string())["id"], "menu");
}
