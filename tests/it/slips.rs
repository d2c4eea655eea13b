//! Drafts that each break one rule for writers, and look-alikes that break none. All are model-written and model-labelled.

use crate::support::{DICT, Project, items, strings, text};
use serde_json::Value;

#[test]
fn each_slip_is_found_and_each_look_alike_is_left_alone() {
    let project = Project::copy_of("tests/drafts");
    let slips: Value = serde_json::from_str(&project.read("slips.json")).unwrap();
    for (number, slip) in items(&slips).iter().enumerate() {
        ["bad", "good"]
            .iter()
            .for_each(|side| project.write(&format!("{side}/{number}.brv"), text(&slip[side])));
    }
    let (bad, good) = (project.json(&["check", "bad"]), project.json(&["check", "good"]));
    for (number, slip) in items(&slips).iter().enumerate() {
        let is_it = |found: &Value| {
            text(&found["path"]).ends_with(&format!("/{number}.brv")) && found["code"] == slip["code"]
        };
        assert!(items(&bad).iter().any(is_it) && !items(&good).iter().any(is_it), "{slip}");
    }
    assert!(
        strings(&good, "severity").iter().all(|severity| severity == "info" || severity == "hint"),
        "{good}"
    );
}

#[test]
fn near_misses_are_told_from_code() {
    let project =
        Project::new(&[(DICT, "ROUTES = app/routes.rb\ndb.main = the primary database\nR.ship = test; tag")]);
    for (body, codes) in [
        ("DO follow R.style", &["undefined-rule"][..]),
        ("DO add a route to ROUTS", &["undefined-alias"]),
        ("DO read db.replica", &["undefined-alias"]),
        ("R.style.AppTheme and R.squared are unchanged", &[]),
        ("db.commit is slow on db.main", &[]),
        ("A10", &[]),
    ] {
        project.write("a.brv", format!("I looked.\n{body}"));
        assert_eq!(project.codes(&["a.brv"]), codes, "{body}");
    }
    project.write("a.brv", "I looked.\nA10 quota is used up\nA11 yes\nA9 red\nA10 blue");
    let verbs = strings(&project.json(&["decode", "a.brv"])["messages"][0]["statements"], "verb");
    assert_eq!(verbs, ["", "A11", "A9", "A10"]);
}
