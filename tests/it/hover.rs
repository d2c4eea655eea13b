//! Hovers, each at the `‸` of a fixture.

use crate::support::{Client, DICT, FERRY, Project, text};
use expect_test::{Expect, expect};
use serde_json::json;

fn hover_in(path: &str, marked: &str) -> String {
    let project = Project::new(&[(DICT, FERRY)]);
    let mut client = Client::start(&project);
    let place = client.open_at_cursor(&project.uri(path), marked);
    text(&client.request("textDocument/hover", place)["contents"]["value"]).replace(&project.uri(""), "")
}

/// `body` follows a headline.
fn check(body: &str, expected: Expect) {
    expected.assert_eq(&hover_in("a.brv", &format!("A headline.\n{body}")));
}

#[test]
fn an_alias_gives_its_expansion_chain_notes_and_link() {
    check(
        "DO edit H.se‸ats:4",
        expect![[r#"
            `services/booking/src/handlers/seats.rs`

            ---

            - `H.X` = `srv/handlers/X.rs`
            - `srv/` = `services/booking/src/`

            Listed members: H.refunds, H.seats and H.timetable

            Defined in [DICT.md:10](/.brevity/DICT.md#L10)"#]],
    );
    check(
        "DO land ‸#217",
        expect![[r#"
        `gh pr merge 217 --squash`

        ---

        - `land N` = `gh pr merge N --squash`

        Note: only the owner runs it

        Defined in [DICT.md:15](/.brevity/DICT.md#L15)"#]],
    );
    check(
        "DO edit ‸H.objects",
        expect![[r#"
            `services/booking/src/handlers/objects.rs`

            `H.objects` is not a listed member, so it may be code and no alias.

            ---

            - `H.X` = `srv/handlers/X.rs`
            - `srv/` = `services/booking/src/`

            Listed members: H.refunds, H.seats and H.timetable

            Defined in [DICT.md:10](/.brevity/DICT.md#L10)"#]],
    );
    check(
        "DEF SEAT = srv/seat.rs\nDO edit ‸SEAT",
        expect![[r#"
        `services/booking/src/seat.rs`

        ---

        - `SEAT` = `srv/seat.rs`
        - `srv/` = `services/booking/src/`

        Defined by a `DEF`, for this message only."#]],
    );
}

#[test]
fn a_rule_gives_every_step_and_the_exception() {
    check(
        "DO ‸R.rollout except: skip quay",
        expect![[r#"
            **Rule R.rollout**

            1. deploy to quay (the staging site, which sells no real tickets) — left out
            2. book and cancel 1 crossing there
            3. then deploy to production

            Except, in this message: skip quay (the staging site, which sells no real tickets)

            Defined in [DICT.md:24](/.brevity/DICT.md#L24)"#]],
    );
    check(
        "‸READY #217 ci=green",
        expect![[r#"
            #217 is ready by rule R.ready: CI green.

            Rule R.ready says:

            1. branch pushed
            2. CI check «booking / test» and CI check «web / build» succeeded
            3. conflict-free
            4. the owner merges with `gh pr merge 217 --squash`

            Defined in [DICT.md:22](/.brevity/DICT.md#L22)

            ---

            `READY` claims that a pull request meets all of the project's rule `R.ready`."#]],
    );
}

#[test]
fn a_verb_or_clause_gives_this_statement() {
    check(
        "IF ci=red THEN DO revert\n- ‸TELL coord «reverted»",
        expect![[r#"
            If CI is red, tell the coordinator: «reverted».

            ---

            `TELL` asks the recipient to relay something. It informs the third party, and asks nothing of them."#]],
    );
    check(
        "‸IF ci=red THEN DO revert ELSE WILL tag",
        expect![[r#"
            If CI is red, revert.

            Otherwise, I will tag.

            ---

            `IF` sets a condition. What it governs applies only if the condition is true."#]],
    );
    check(
        "HOLD #4 UNTIL 14:00Z\n‸- DO rename it",
        expect![[r#"
            As part of the hold on #4, which lasts until 14:00 UTC, rename it.

            ---

            `-` continues the line above, under the same conditions."#]],
    );
    check(
        "NUM ‸39+: #1 #2",
        expect![[r#"
            The entries from 39 on go to #1 and #2 in merge order, with no number fixed ahead.

            ---

            `NUM` assigns consecutive entry numbers in a log to pull requests. With a `+` after the number, they are handed out as the pull requests merge."#]],
    );
}

#[test]
fn a_message_is_never_approval() {
    for body in ["‸GO #4", "‸DEC keep it", "DO merge ‸by=owner", "DO merge by=‸owner", "‸@owner: GO merge"]
    {
        assert!(hover_in("a.brv", &format!("A headline.\n{body}")).contains("not approval"), "{body}");
    }
}

#[test]
fn notation_is_explained() {
    check(
        "#4 ‸CLEAN",
        expect![
            "The pull request has no merge conflict. That does not mean that it is up to date with its base."
        ],
    );
    check(
        "#4 ‸contains-main=1a2b3c4d5",
        expect![[r#"
            `contains-main=1a2b3c4d5`: the branch contains main as of 1a2b3c4d5.

            The branch includes the named base up to this commit, which was the base's tip when the sender looked. The base may have moved since."#]],
    );
    check("‸+3/-4", expect!["Lines changed: 3 added, 4 removed."]);
    check(
        "see a.rs:~‸31",
        expect!["Approximately line 31 of the file named before it, as the sender saw that file."],
    );
    check(
        "DO edit «{lo‸g>sign} in{+ now}»",
        expect![[r#"
        **An edit**

        - Before: «log in»
        - After: «sign in now»"#]],
    );
}

#[test]
fn the_headline_leads_with_what_the_reader_owes() {
    let message = "Ple‸ase fix it.\nit is slow\nREPLY head\nHOLD #4 UNTIL 14:00Z\nNO edits to LOG\nDO R.money\n> No rush.";
    expect![[r#"
        - Reply with head commit.
        - Follow rule R.money.
        - Not allowed: edits to `docs/CHANGELOG.md`.
        - On hold: #4 until 14:00 UTC.
        - No rush.
        - It is slow."#]]
    .assert_eq(&hover_in("a.brv", message));
}

#[test]
fn a_long_messages_hover_keeps_its_reply_and_counts_what_it_leaves_out() {
    let steps: String = (1..=20).map(|step| format!("DO run step {step}\n")).collect();
    let hover = hover_in("a.brv", &format!("Ple‸ase do it.\n{steps}NO deploys\nit is slow\nREPLY head"));
    expect![[r#"
        - Reply with head commit.
        - Run step 1.
        - Run step 2.
        - Run step 3.
        - Run step 4.
        - Run step 5.
        - Run step 6.
        - Run step 7.
        - Not allowed: deploys.

        Decode it for the rest: 13 to do, 1 for information."#]]
    .assert_eq(&hover);
}

#[test]
fn an_unknown_code_names_the_loaded_dictionaries() {
    check(
        "DO run ‸ZXQ",
        expect![[r#"
        No loaded dictionary defines `ZXQ`, so it is kept as written.

        Loaded: `DICT.md`."#]],
    );
}

#[test]
fn ordinary_words_and_opaque_spans_have_no_hover() {
    for body in
        ["DO ‸fix it", "‸HTTP 500", "«see ‸LOG»", "`cat ‸LOG`", "https://a.test/‸srv/x", "```\n‸LOG\n```"]
    {
        assert_eq!(hover_in("a.brv", &format!("A headline.\n{body}")), "", "{body}");
    }
}

#[test]
fn hover_works_inside_a_dictionary() {
    expect![[r#"
        `x/y/b.rs`

        ---

        - `a/` = `x/y/`

        Defined in [DICT.md:1](/.brevity/DICT.md#L1)"#]]
    .assert_eq(&hover_in(DICT, "a/ = x/y/\n- **B** = `‸a/b.rs`"));
    expect![[r#"
        **Rule R.q, in force until 2031-01-02**

        1. leave `x/y/b.rs`
        2. wait

        Defined in [DICT.md:2](/.brevity/DICT.md#L2)

        It costs 19 tokens to load (cl100k_base). No thread or transcript of the project uses it."#]]
    .assert_eq(&hover_in(DICT, "a/ = x/y/\n| `‸R.q` | until 2031-01-02: leave a/b.rs; wait |"));
}

#[test]
fn users_text_is_not_live_markdown() {
    check(
        "DEF X1 = ![a](https://a.test/i.png) <img src=x> *b* \u{1b}[2J\nDO ‸X1",
        expect![[r#"
            !\[a\](`https://a.test/i.png`) `<img` src=x> `*b*` `<U+001B>[2J`

            Defined by a `DEF`, for this message only."#]],
    );
}

#[test]
fn a_client_without_markdown_gets_plain_text() {
    let project = Project::new(&[(DICT, FERRY)]);
    let capabilities = json!({"textDocument": {"hover": {"contentFormat": ["plaintext"]}}});
    let mut client = Client::start_with(&project, json!({"capabilities": capabilities}));
    let place = client.open_at_cursor(&project.uri("a.brv"), "A headline.\nDO ‸R.money");
    let contents = &client.request("textDocument/hover", place)["contents"];
    assert_eq!(contents["kind"], "plaintext");
    expect![[r#"
        Rule R.money
        1. prices are whole cents
        2. a refund goes to the card that paid

        Defined in DICT.md:23"#]]
    .assert_eq(text(&contents["value"]));
}
