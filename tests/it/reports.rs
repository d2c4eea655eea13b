//! `check` in CI: annotations, SARIF, `--fix`, and the generated page of rules.

use crate::support::{DICT, Project, repository};
use expect_test::{expect, expect_file};
use serde_json::json;

const LONG: &str = "Headline «é».\r\n#1 head=1a2b3c4d5e6f7a8b; `git show 1a2b3c4d5e6f7a8b`; DO R.redy\r\n";

fn hostile() -> Project {
    Project::new(&[(DICT, "TOC = «100%0A::error::[a](b){0}»"), ("a,b %é.brv", "Headline.\nDEF TOC = x")])
}

#[test]
fn annotations_keep_names_and_text_as_text() {
    expect![[r#"
        ::error file=a%2Cb %25é.brv,line=2,endLine=2,col=5,endColumn=8,title=redefinition::`TOC` is already defined in DICT.md:1 as `«100%250A::error::[a](b){0}»`. That one stands, so give this one another name.
    "#]].assert_eq(&hostile().run(&["check", "--format", "github"]).stdout);
}

#[test]
fn sarif_keeps_names_and_text_as_text() {
    let log = hostile().run(&["check", "--format", "sarif"]).json();
    assert_eq!(
        (&log["version"], &log["runs"][0]["tool"]["driver"]["rules"][0]["id"]),
        (&json!("2.1.0"), &json!("undefined-rule"))
    );
    let result = &log["runs"][0]["results"][0];
    expect![[r#"
        {"text":"`TOC` is already defined in DICT.md:1 as `«100%0A::error::\\[a\\](b){{0}}»`. That one stands, so give this one another name."}
        [{"physicalLocation":{"artifactLocation":{"uri":"a%2Cb%20%25%C3%A9.brv"},"region":{"endColumn":8,"endLine":2,"startColumn":5,"startLine":2}}}]"#]].assert_eq(&format!("{}\n{}", result["message"], result["locations"]));
}

#[test]
fn fix_applies_only_what_is_safe_and_keeps_the_encoding() {
    let project = Project::new(&[(DICT, "R.ready = x")]);
    let utf16 =
        |text: &str| format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_be_bytes).collect::<Vec<_>>();
    project.write("a.brv", utf16(LONG));
    for _ in 0..2 {
        assert_eq!(project.codes(&["--fix"]), ["undefined-rule"]);
        assert_eq!(
            std::fs::read(project.root.join("a.brv")).unwrap(),
            utf16(&LONG.replacen("e6f7a8b", "", 1))
        );
    }
    let argument = format!("Headline.\nDO git revert {0}\nDO set token to {0}", "1a2b".repeat(10));
    project.write("a.brv", &argument);
    assert_eq!(
        (project.codes(&["--fix"]), project.read("a.brv")),
        (vec!["long-sha".to_owned(); 2], argument)
    );
}

#[cfg(unix)]
#[test]
fn fix_keeps_links_and_modes() {
    use std::os::unix::fs::{PermissionsExt, symlink};
    let project = Project::new(&[("real.txt", LONG), ("first.brv", LONG)]);
    let path = |name: &str| project.root.join(name);
    symlink("real.txt", path("link.brv")).unwrap();
    std::fs::hard_link(path("first.brv"), path("second.txt")).unwrap();
    std::fs::set_permissions(path("real.txt"), PermissionsExt::from_mode(0o750)).unwrap();
    project.run(&["check", "--fix"]);
    assert!(path("link.brv").is_symlink());
    assert_eq!(path("real.txt").metadata().unwrap().permissions().mode() & 0o777, 0o750);
    assert!(
        [project.read("real.txt"), project.read("second.txt")]
            .iter()
            .all(|text| text.contains("head=1a2b3c4d5;"))
    );
    assert_eq!(std::fs::read_dir(&project.root).unwrap().count(), 4);
}

#[test]
fn the_page_of_rules_is_what_the_rules_say() {
    expect_file![repository().join("docs/rules.md")]
        .assert_eq(&Project::new(&[]).run(&["explain", "--markdown"]).stdout);
}
