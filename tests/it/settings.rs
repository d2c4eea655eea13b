//! `.brevity/lsp.toml`.

use crate::support::{Client, DICT, FERRY, Project, strings, text};
use expect_test::expect;

const SETTINGS: &str = ".brevity/lsp.toml";
const DRAFT: &str = "Headline.\nDO R.nope; restart QZX, QZY; HOLD it";

#[test]
fn rules_change_level_and_words_are_content() {
    let settings =
        "words = ['QZX']\n[rules]\nundefined-rule = 'hint'\nmissing-slot = 'off'\nunknown-code = 'info'";
    let project = Project::new(&[(DICT, FERRY), (SETTINGS, settings), ("a.brv", DRAFT)]);
    let outcome = project.run(&["check", "--format=json"]);
    assert_eq!(strings(&outcome.json(), "code"), ["undefined-rule", "unknown-code"]);
    assert_eq!(
        (strings(&outcome.json(), "severity"), outcome.status),
        (vec!["hint".to_owned(), "info".to_owned()], 0)
    );
}

#[test]
fn a_mistake_is_named_with_its_line_and_the_rest_applies() {
    let settings =
        "word = []\n[rules]\nheadlin = 'off'\nlong-sha = 'loud'\nmissing-slot = 'off'\nwords = [1]";
    let project = Project::new(&[(DICT, FERRY), (SETTINGS, settings), ("a.brv", DRAFT)]);
    let outcome = project.run(&["check", "--format=json"]);
    assert_eq!((strings(&outcome.json(), "code"), outcome.status), (vec!["undefined-rule".to_owned()], 2));
    expect![[r#"
        error: .brevity/lsp.toml:1: there is no setting `word`. The settings are `words`, `git` and `[rules]`
        error: .brevity/lsp.toml:3: there is no rule `headlin`. Did you mean `headline`?
        error: .brevity/lsp.toml:4: `'loud'` is not a level for `long-sha`. Write "off", "hint", "info", "warning" or "error"
        error: .brevity/lsp.toml:6: `words` must be a list of strings, such as `["JLN"]`
    "#]].assert_eq(&outcome.stderr);
    project.write(SETTINGS, "\n[rules");
    assert!(project.run(&["check"]).stderr.contains("lsp.toml:2: this is not valid TOML"));
}

#[test]
fn the_server_reloads_them_and_shows_their_mistakes() {
    let project = Project::new(&[(DICT, FERRY)]);
    let (mut client, uri) = (Client::start(&project), project.uri("a.brv"));
    client.open(&uri, DRAFT);
    client.await_codes(&uri, &["undefined-rule", "missing-slot"]);
    project.write(SETTINGS, "words = ['R.nope']\nbad = 1");
    client.await_codes(&uri, &["missing-slot"]);
    assert!(
        text(&client.wait_for(|message| message["method"] == "window/showMessage")["params"]["message"])
            .contains("lsp.toml:2:")
    );
    assert_eq!(client.diagnostics(&project.uri(SETTINGS)).len(), 1);
    project.write(SETTINGS, "");
    client.await_codes(&project.uri(SETTINGS), &[]);
}
