//! What users stored with format version 1 still opens, whole.

use crate::support::{Project, items, strings};

#[test]
fn the_first_releases_example_project_opens_whole() {
    let project = Project::copy_of("tests/fixtures/format-1");
    assert_eq!(items(&project.json(&["dict"])["definitions"]).len(), 17);
    assert_eq!(project.codes(&["received.brv", ".brevity/DICT.md"]), [""; 0]);
    assert_eq!(items(&project.json(&["log", "transcripts"])).len(), 5);
    let messages = &project.json(&["decode", "received.brv"])["messages"];
    assert_eq!(
        [0, 1].map(|index| strings(&messages[index]["statements"], "verb").join(" ")),
        [" DO DO DO NO HOLD DO DO REPLY", "READY CHK FILES FILES  DONE ASK WILL"]
    );
}
