//! Messages against the dictionaries that other worktrees have, and git's failures. These tests need git.

use crate::support::{Client, DICT, Outcome, Project, strings};

const COMMITTED: &str = "base = trunk\nweb/ = apps/storefront/web/src/\nMENU = web/menu.ts\n";

fn project() -> Project {
    let project = Project::committed(&[(DICT, COMMITTED)]);
    project.git("branch -M trunk");
    project
}

fn messages(project: &Project, body: &str) -> Vec<String> {
    project.write("a.brv", format!("Here it is.\n{body}\n"));
    strings(&project.json(&["check", "a.brv"]), "message")
}

#[test]
fn an_uncommitted_alias_is_reported_and_never_suggested() {
    let project = project();
    project.write(DICT, format!("{COMMITTED}gw/ = services/payment-gateway/src/\n"));
    let written_out = "Here it is.\nDO fix services/payment-gateway/src/a.rs, apps/storefront/web/src/b.ts\n";
    project.write("a.brv", "Here it is.\nDO fix gw/a.rs, gw/b.rs, MENU\n");
    project.write("b.brv", written_out);
    assert_eq!(project.codes(&["a.brv"]), ["uncommitted-alias"]);
    assert_eq!(project.codes(&["b.brv"]), ["could-use-alias"]);
    assert_eq!(
        project.run(&["shorten", "b.brv"]).stdout,
        "Here it is.\nDO fix services/payment-gateway/src/a.rs, web/b.ts\n"
    );
    project.git("commit -qam second");
    assert_eq!(project.codes(&["a.brv"]), [""; 0]);
    assert_eq!(project.run(&["shorten", "b.brv"]).stdout, "Here it is.\nDO fix gw/a.rs, web/b.ts\n");
}

#[test]
fn an_alias_built_on_a_changed_one_is_uncommitted_and_new_spacing_is_not() {
    let project = project();
    project.write("a.brv", "Here it is.\nDO fix MENU\n");
    project.write(DICT, COMMITTED.replace("MENU = web/menu.ts", "- **MENU** =  `web/menu.ts`"));
    assert_eq!(project.codes(&["a.brv"]), [""; 0]);
    project.write(DICT, COMMITTED.replace("storefront", "shop"));
    assert_eq!(project.codes(&["a.brv"]), ["uncommitted-alias"]);
}

#[test]
fn the_editor_follows_a_commit() {
    let project = project();
    project.write(DICT, format!("{COMMITTED}LOG = docs/log.md\n"));
    let (mut client, uri) = (Client::start(&project), project.uri("a.brv"));
    client.open(&uri, "Here it is.\nDO fix LOG\n");
    client.await_codes(&uri, &["uncommitted-alias"]);
    project.git("commit -qam second");
    client.await_codes(&uri, &[]);
}

#[test]
fn a_name_that_the_base_or_another_worktree_defines_is_explained() {
    let project = project();
    project.git("branch old");
    project
        .write(DICT, format!("{COMMITTED}CART = web/cart.ts\nR.ship = test; tag\nnotes = docs/notes.md\n"));
    ["commit -qam second", "checkout -q old", "worktree add -q -b other ../tree"]
        .iter()
        .for_each(|step| project.git(step));
    project.write("../tree/.brevity/DICT.md", format!("{COMMITTED}itest = `cargo test --test it`\n"));
    assert_eq!(
        messages(&project, "DO fix CART:12; R.ship; run itest; read notes"),
        [
            "`CART` is not defined here. In the branch `trunk`, `CART` means `apps/storefront/web/src/cart.ts`.",
            "The rule `R.ship` is not defined here. In the branch `trunk`, `R.ship` means `test; tag`.",
            "`itest` is not defined here. In the worktree `tree`, `itest` means `cargo test --test it`.",
        ]
    );
}

#[test]
fn a_blobless_clone_says_that_it_cannot_compare() {
    let project = project();
    project.write(DICT, COMMITTED.replace("menu.ts", "nav.ts"));
    ["commit -qam second", "config uploadpack.allowFilter true"].iter().for_each(|step| project.git(step));
    project.git(&format!("clone -q --filter=blob:none {} ../partial", project.uri("")));
    let outcome = project.run(&["check", "../partial", "--base", "HEAD~1"]);
    assert_eq!(outcome.status, 2, "{}", outcome.stderr);
    assert!(outcome.stderr.contains("partial clone lacks") && !outcome.stderr.contains("nothing to report"));
}

#[test]
fn a_repository_that_git_distrusts_is_named_as_the_cause() {
    let project = project();
    project.write("a.brv", "Here it is.\nDO fix MENU\n");
    for arguments in [&["check"][..], &["check", "--base", "HEAD"]] {
        let mut command = project.command();
        command.args(arguments).env("GIT_TEST_ASSUME_DIFFERENT_OWNER", "1").env("GIT_CONFIG_NOSYSTEM", "1");
        let outcome = Outcome::of(&mut command, "");
        assert!(outcome.stderr.contains("safe.directory"), "{arguments:?}: {}", outcome.stderr);
        assert_eq!(outcome.status, 2);
    }
}

#[test]
fn without_git_the_commands_work_and_say_what_they_left_out() {
    let project = project();
    project.write("a.brv", "Here it is.\nDO fix MENU, apps/storefront/web/src/b.ts\n");
    for arguments in [&["check", DICT][..], &["check", "a.brv"], &["shorten", "a.brv"]] {
        let outcome = Outcome::of(project.command().args(arguments).env("PATH", ""), "");
        assert!(outcome.status == 0 && outcome.stderr.contains("git is not installed"), "{}", outcome.stderr);
    }
}

#[test]
fn an_alias_that_is_built_on_a_private_one_is_never_suggested() {
    let project = Project::new(&[
        (DICT, "KEYS = vault/keys.json"),
        (".brevity/DICT.local.md", "vault/ = srv/secret/store/"),
    ]);
    let text = "Here it is.\nDO read srv/secret/store/keys.json\n";
    assert_eq!(project.run_with_input(&["shorten"], text).stdout, text);
}
