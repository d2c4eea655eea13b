//! A dictionary while its repository changes. These tests need git.

use crate::support::{Client, DICT, Outcome, Project, items, position, strings, text};
use expect_test::expect;
use serde_json::{Value, json};

const FIRST: &str = "owner = Kim
srv/ = src/server/
H.X = srv/handlers/X.rs (H.seats, H.refunds); one a route
BK = `srv/backend.rs`
GUIDE = docs/giude.md
itest = `cargo test --test it`
OLD = the old staging site
R.ship = run itest; tag
R.ready = pushed; checks passed
";
const SENT: &str = "I changed the seats.\nDO fix H.seats, BK; run itest on OLD; R.ship\nREADY #1\n";

fn project() -> Project {
    Project::committed(&[
        (DICT, FIRST),
        ("src/server/backend.rs", "fn serve() {}"),
        ("src/server/handlers/seats.rs", "fn seats() {}"),
        ("src/server/handlers/timetable.rs", "fn timetable() {}"),
        ("docs/guide.md", "# Guide"),
    ])
}

/// Asks the server about the first `word` of the dictionary.
fn ask(project: &Project, method: &str, word: &str, extra: &Value) -> Value {
    let (mut client, uri, source) = (Client::start(project), project.uri(DICT), project.read(DICT));
    client.open(&uri, &source);
    let at = position(&source[..source.find(word).unwrap()]);
    let mut params = json!({"textDocument": {"uri": uri}, "position": at, "range": {"start": at, "end": at}, "context": {"diagnostics": []}});
    params.as_object_mut().unwrap().extend(extra.as_object().cloned().unwrap_or_default());
    client.request(method, params)
}

fn fix(project: &Project, word: &str, title: &str) {
    let actions = ask(project, "textDocument/codeAction", word, &json!({}));
    project.apply(
        &items(&actions).iter().find(|action| text(&action["title"]).starts_with(title)).unwrap()["edit"],
    );
}

fn edit(project: &Project, old: &str, new: &str) {
    project.write(DICT, project.read(DICT).replacen(old, new, 1));
}

/// The check against the first commit passes, the old message decodes, and the step is committed.
fn accept(project: &Project) -> String {
    let outcome = project.run(&["check", "--base", "start"]);
    assert_eq!(outcome.status, 0, "{}\n{}", outcome.stdout, project.read(DICT));
    assert_eq!(project.run(&["check"]).status, 0);
    let decoded = project.run_with_input(&["decode", "--format", "json"], SENT).json();
    assert_eq!(decoded["messages"][0]["unknown"], json!([]));
    ["add -A", "commit -qm step --allow-empty"].iter().for_each(|step| project.git(step));
    strings(&decoded["messages"][0]["statements"], "plain").join(" ")
}

#[test]
fn a_dictionary_follows_its_repository_and_old_messages_still_decode() {
    let project = project();
    project.git("tag start");

    project.git("mv src/server/backend.rs src/server/core.rs");
    assert_eq!(project.codes(&[]), ["missing-path"; 2]);
    fix(&project, "srv/backend.rs", "Follow the move");
    assert!(accept(&project).contains("src/server/core.rs"));

    // This move is committed before anyone thinks of the dictionary.
    ["mv src/server src/service", "commit -qm move"].iter().for_each(|step| project.git(step));
    fix(&project, "src/server/", "Follow the move");
    assert!(accept(&project).contains("src/service/handlers/seats.rs"));

    fix(&project, "docs/giude.md", "Change to");
    accept(&project);

    project.apply(&ask(&project, "textDocument/rename", "itest", &json!({"newName": "integ"})));
    assert!(accept(&project).contains("cargo test --test it"));

    fix(&project, "OLD", "Retire");
    edit(&project, "owner = Kim", "owner = Lee");
    accept(&project);

    edit(&project, "handlers/X.rs", "handlers/X_v2.rs");
    assert_eq!(project.codes(&[]), ["changed-definition"]);
    fix(&project, "H.X", "Retire `H.X`, and add");
    assert!(accept(&project).contains("handlers/seats.rs"));

    edit(&project, "checks passed", "checks passed; reviewed");
    fix(&project, "R.ready", "Keep the old text");
    accept(&project);

    let before = project.read(DICT);
    project.git("checkout -qb other");
    project.write(DICT, format!("{before}FAQ = the list of questions\nNEWS = the newsletter\n"));
    ["commit -qam faq", "checkout -q -"].iter().for_each(|step| project.git(step));
    project.write(DICT, format!("{before}NEWS = the changelog\n"));
    project.git("commit -qam news");
    let merge = [
        "-c",
        "user.name=test",
        "-c",
        "user.email=test@example.invalid",
        "-c",
        "merge.conflictStyle=diff3",
        "merge",
        "other",
    ];
    assert_eq!(Outcome::of(project.isolated("git").args(merge), "").status, 1);
    assert_eq!(project.codes(&[]), ["merge-conflict", "redefinition"]);
    fix(&project, "<<<<<<<", "Keep both sides");
    fix(&project, "NEWS = the newsletter", "Rename this one");
    accept(&project);

    expect![[r#"
        owner = Lee
        srv/ = src/service/
        H.X = srv/handlers/X.rs (H.seats, H.refunds); one a route (retired TODAY: use H2.X)
        H2.X = srv/handlers/X_v2.rs (H2.seats, H2.refunds); one a route
        BK = `srv/core.rs`
        GUIDE = docs/guide.md (corrected TODAY)
        integ = `cargo test --test it`
        itest = `cargo test --test it` (retired TODAY: use integ)
        OLD = the old staging site (retired TODAY)
        R.ship = run integ; tag
        R.ready = pushed; checks passed; reviewed
        R.ready1 = pushed; checks passed (retired TODAY: use R.ready)
        NEWS = the changelog
        FAQ = the list of questions
        NEWS2 = the newsletter
    "#]]
    .assert_eq(&crate::support::undated(&project.read(DICT)));
    fix(&project, "OLD", "Remove the retired");
    assert_eq!(project.codes(&[]), [""; 0]);
    assert_eq!(project.codes(&["--base", "start"]), ["removed-definition"]);
}

#[test]
fn pointing_at_another_file_is_still_a_change() {
    let project = project();
    project.git("rm -q src/server/backend.rs");
    edit(&project, "srv/backend.rs", "srv/handlers/seats.rs");
    assert!(project.codes(&[]).contains(&"changed-definition".to_owned()));
    fix(&project, "BK", "Mark `BK` as corrected");
    assert_eq!(project.run(&["check"]).status, 0);
    project.git("commit -qam corrected");
    edit(&project, "handlers/seats.rs", "handlers/timetable.rs");
    assert_eq!(project.run(&["check"]).status, 1);
}

#[test]
fn a_rename_in_the_editor_updates_aliases_before_git_has_seen_it() {
    let project = project();
    let files = [json!({"oldUri": project.uri("src/server"), "newUri": project.uri("src/api")})];
    project.apply(&Client::start(&project).request("workspace/willRenameFiles", json!({"files": files})));
    std::fs::rename(project.root.join("src/server"), project.root.join("src/api")).unwrap();
    assert_eq!(project.read(DICT), FIRST.replace("src/server/", "src/api/"));
    assert_eq!(project.run(&["check"]).status, 0);
}

#[test]
fn a_message_gets_only_near_misses_and_notices_a_new_file() {
    let project = project();
    let thread = "I looked.\nDO fix srv/bakend.rs, srv/other.rs, docs/guide2.md\nFILES new: srv/backends.rs";
    let (mut client, uri) = (Client::start(&project), project.uri("a.brv"));
    client.open(&uri, thread);
    let found = client.diagnostics(&uri);
    assert_eq!(
        strings(&json!(found), "message"),
        ["`src/server/bakend.rs` is not in this checkout. Did you mean `srv/backend.rs`?"]
    );
    project.write("src/server/bakend.rs", "");
    client.await_codes(&uri, &[]);
}

#[test]
fn real_paths_and_members_are_completed_and_retired_names_come_last() {
    let project = project();
    edit(&project, "OLD = the old staging site", "OLD = a site (retired)\nOLE = another site");
    let mut client = Client::start(&project);
    let mut labels = |path: &str, marked: &str| {
        let place = client.open_at_cursor(&project.uri(path), marked);
        strings(&client.request("textDocument/completion", place)["items"], "label")
    };
    assert_eq!(labels("a.brv", "Hi.\nDO fix srv/ha‸"), ["srv/handlers/"]);
    assert_eq!(labels("b.brv", "Hi.\nDO fix H.‸"), ["H.refunds", "H.seats", "H.X", "H.timetable"]);
    assert_eq!(labels("c.brv", "Hi.\nDO use OL‸"), ["OLE", "OLD"]);
    assert_eq!(labels("d.brv", "Hi.\nDO fix ../‸"), [""; 0]);
    assert_eq!(labels(DICT, "A = src/server/b‸"), ["src/server/backend.rs"]);
}

#[test]
fn a_retired_name_is_never_proposed() {
    let project = Project::new(&[(
        DICT,
        "web/ = apps/web/source/ (retired 2020-01-05); NOTE = hosts (retired servers only)",
    )]);
    project.write("a.brv", "I looked.\nDO fix apps/web/source/menu.ts, NOTE\n~~~ at=2019-01-01T00:00:00Z\nI looked.\nDO fix web/a.ts");
    assert_eq!(project.codes(&[]), [""; 0]);
    assert_eq!(project.run(&["shorten", "a.brv"]).stdout.trim_end(), project.read("a.brv"));
    assert_eq!(strings(&project.json(&["dict"])["definitions"], "retired"), ["retired 2020-01-05", ""]);
}

#[test]
fn init_adds_what_it_finds() {
    let workflow = "on: [push, pull_request]\njobs:\n  unit:\n    name: Unit tests\n    steps: [{name: x}]\n  lint:\n    steps: []\n";
    let project = Project::committed(&[
        (".github/workflows/ci.yml", workflow),
        (".github/workflows/release.yml", "on:\n  push:\n    tags: [v*]\njobs:\n  publish: {}\n"),
        ("services/booking/src/a.rs", ""),
        ("services/booking/src/b.rs", ""),
        ("services/booking/src/c.rs", ""),
        ("services/seldom/a.rs", ""),
    ]);
    project.git("branch -M trunk");
    assert_eq!(project.run(&["init"]).status, 0);
    expect![[r#"
        owner = the person who maintains this repository and merges its pull requests
        base = trunk
        bkn/ = services/booking/src/
        ck.unit = CI check «Unit tests»
        ck.lint = CI check «lint»
        R.ready = branch pushed; all checks succeeded; no conflict with base; merging is left to the owner
    "#]]
    .assert_eq(project.read(DICT).split("-->\n\n").nth(1).unwrap());
    assert_eq!(project.codes(&[]), [""; 0]);
}

#[test]
fn an_arm_without_dictionaries_is_noted_and_the_projects_folder_is_searched() {
    let project = Project::new(&[
        ("app/.brevity/DICT.md", "R.ship = tag"),
        ("app/.brevity/arm", " Lite\r\n"),
        ("away/a.brv", "Ship it.\nDO R.ship"),
    ]);
    let check = |path: &str, variable: &str, value: &str| {
        let outcome =
            Outcome::of(project.command().args(["check", "--format", "json", path]).env(variable, value), "");
        (outcome.status, strings(&outcome.json(), "code"))
    };
    assert_eq!(check("app", "BREVITY_ARM", ""), (0, vec!["not-loaded".to_owned()]));
    assert_eq!(check("app", "BREVITY_ARM", "brevity"), (0, vec![]));
    assert_eq!(check("away", "CLAUDE_PROJECT_DIR", project.root.join("app").to_str().unwrap()), (0, vec![]));
}

#[test]
fn annotations_name_files_from_the_top_of_the_repository() {
    let project = Project::committed(&[("sub/a.brv", "Wait.\nHOLD #1")]);
    let run = |format| {
        Outcome::of(
            project.command().current_dir(project.root.join("sub")).args(["check", "--format", format]),
            "",
        )
    };
    assert!(run("github").stdout.starts_with("::warning file=sub/a.brv,"));
    let log = &run("sarif").json()["runs"][0];
    assert_eq!(log["results"][0]["locations"][0]["physicalLocation"]["artifactLocation"]["uri"], "sub/a.brv");
    assert!(
        items(&log["tool"]["driver"]["rules"]).iter().all(|rule| !text(&rule["help"]["text"]).is_empty())
    );
    assert_eq!(run("json").json()[0]["path"], "a.brv");
}

#[test]
fn a_duplicate_is_reported_on_the_line_that_is_not_committed() {
    let project = Project::committed(&[(DICT, "AAA = one\nSITE = the staging site\n")]);
    for (dictionary, line) in [
        ("SITE = the shop\nAAA = one\nSITE = the staging site\n", 1),
        ("AAA = one\nSITE = the staging site\nSITE = the shop\n", 3),
    ] {
        project.write(DICT, dictionary);
        assert_eq!(project.codes(&[]), ["redefinition"]);
        assert_eq!(project.json(&["check"])[0]["line"], line);
        fix(&project, "SITE = the shop", "Rename this one");
        assert_eq!(project.codes(&[]), [""; 0]);
    }
}

#[test]
fn a_retired_name_inside_a_definition_is_mended_without_changing_it() {
    let project = Project::committed(&[(
        DICT,
        "STG = the staging site (retired)\nAAA = `make a` (retired: use BBB)\nBBB = `make a`\nR.go = run `AAA`; open `STG`\n",
    )]);
    assert_eq!(project.codes(&[]), ["retired-alias"; 2]);
    fix(&project, "AAA`", "Change to `BBB`");
    fix(&project, "STG`", "Write `STG` out");
    assert!(project.read(DICT).ends_with("R.go = run `BBB`; open the staging site\n"));
    assert_eq!(project.codes(&[]), [""; 0]);
}
