//! Definitions that follow a file which has moved. These tests need git.

use crate::support::{Client, DICT, Outcome, Project};
use serde_json::json;

fn git_mv(project: &Project, old: &str, new: &str) {
    std::fs::create_dir_all(project.root.join(new).parent().unwrap()).unwrap();
    assert_eq!(Outcome::of(project.isolated("git").args(["mv", old, new]), "").status, 0);
}

fn with_guide(line: &str) -> Project {
    let dictionary = format!("web/ = apps/web/\nTOP = the top page\n{line}\n");
    Project::committed(&[(DICT, &dictionary), ("docs/a.md", "# A"), ("apps/web/b.ts", "b")])
}

#[test]
fn a_moved_file_is_written_so_that_it_reads_back() {
    for (old, new, written) in [
        ("GD = docs/a.md", "docs/b.md", "GD = docs/b.md"),
        ("GD = docs/a.md (read first)", "docs/a (old).md", "GD = `docs/a (old).md` (read first)"),
        ("- **GD** = `docs/a.md`", "docs/my guide.md", "- **GD** = `docs/my guide.md`"),
        ("| GD | [docs/a.md](docs/a.md) |", "my guide.md", "| GD | \"my guide.md\" |"),
        ("GD = docs/a.md; B = web/b.ts", "docs/a; C = c.md", "GD = `docs/a; C = c.md`; B = web/b.ts"),
        ("GD = docs/a.md", "app/[id].md", "GD = `app/[id].md`"),
        ("GD = docs/a.md", "web/a.md", "GD = ./web/a.md"),
        ("GD = docs/a.md", "TOP", "GD = ./TOP"),
    ] {
        let by_git = with_guide(old);
        git_mv(&by_git, "docs/a.md", new);
        by_git.run(&["check", "--fix"]);

        let by_editor = with_guide(old);
        let files = [json!({"oldUri": by_editor.uri("docs/a.md"), "newUri": by_editor.uri(new)})];
        by_editor
            .apply(&Client::start(&by_editor).request("workspace/willRenameFiles", json!({"files": files})));
        git_mv(&by_editor, "docs/a.md", new);

        for project in [by_git, by_editor] {
            assert_eq!(project.read(DICT).lines().last(), Some(written));
            assert_eq!(project.codes(&[]), [""; 0], "{written}");
            project.git("commit -qam moved");
            git_mv(&project, new, "docs/z.md");
            project.run(&["check", "--fix"]);
            assert!(project.read(DICT).contains("docs/z.md"), "{written}");
        }
    }
}

#[cfg(unix)]
#[test]
fn a_path_that_cannot_be_written_gets_no_fix() {
    let project = with_guide("GD = docs/a.md");
    let before = project.read(DICT);
    git_mv(&project, "docs/a.md", "docs/a`\nB = \"b.md");
    assert_eq!(project.codes(&["--fix"]), ["missing-path"]);
    assert_eq!(project.read(DICT), before);
}

const SERVER: [(&str, &str); 5] = [
    (DICT, "\u{feff}srv/ = src/server/\r\nBK = srv/a.rs\r\nRT = srv/b.rs\r\nGEN = `tools/gen.py a.txt`\r\n"),
    ("src/server/a.rs", "fn a() {}"),
    ("src/server/b.rs", "fn b() {}"),
    ("src/server/c.rs", "fn c() {}"),
    ("tools/gen.py", "pass"),
];

#[test]
fn one_run_follows_a_folder_and_a_file_that_was_renamed_in_it() {
    for (folder, written) in [("src/api", "src/api/"), ("src/my api", "\"src/my api/\"")] {
        let project = Project::committed(&SERVER);
        git_mv(&project, "src/server", folder);
        git_mv(&project, &format!("{folder}/b.rs"), "src/routes.rs");
        project.git("commit -qm moved");
        assert_eq!(project.codes(&["--fix"]), [""; 0]);
        let expected = SERVER[0].1.replace("src/server/", written).replace("srv/b.rs", "src/routes.rs");
        assert_eq!(project.read(DICT), expected);
    }
}

#[test]
fn fix_leaves_a_folder_that_was_split_and_a_mere_near_miss() {
    let project =
        Project::committed(&[&SERVER[1..], &[(DICT, "srv/ = src/server/\nGEN = tools/genn.py")]].concat());
    let before = project.read(DICT);
    git_mv(&project, "src/server", "src/api");
    git_mv(&project, "src/api/c.rs", "src/core/c.rs");
    assert!(project.codes(&["--fix"]).contains(&"missing-path".to_owned()));
    assert_eq!(project.read(DICT), before);
}
