//! `check` in CI: annotations, SARIF, `--fix`, and the generated page of rules.

mod private;

use crate::support::{DICT, Project, repository};
use expect_test::{expect, expect_file};
use serde_json::json;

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
fn the_page_of_rules_is_what_the_rules_say() {
    expect_file![repository().join("docs/rules.md")]
        .assert_eq(&Project::new(&[]).run(&["explain", "--markdown"]).stdout);
}
