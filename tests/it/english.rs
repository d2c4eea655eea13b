//! Decoding keeps every identifier, number and free word, and the polarity and conditions of every act.
//! `spec/cases/english.txt` has the wording itself.

use crate::support::{DICT, Outcome, Project, items, repository, strings, text};
use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::{Config, RngSeed};
use regex::Regex;
use serde_json::Value;

/// Each `%` becomes a number that nothing else in the message has.
#[rustfmt::skip]
const IDENTIFIERS: &[&str] = &[
    "#%", "src/Part%.rs", "lib/a%.py:14", "fix/Login-%", "`make T%`", "«Saved %»", "ab%cdef", "% ms", "https://a.test/%",
];

#[rustfmt::skip]
const WORDS: &[&str] = &[
    "rebase", "add", "fix", "release", "retry", "tests", "the", "on", "to", "and", "fails", "ready", "merged", "new", "cache", ",",
    "->", "+", "=", "~3", "< 5", "2x", "CLEAN", "ci=green", "behind=2", "(slow)", "owner", "@Kim",
];

/// A statement with `_` for each phrase, and whether it is negative.
#[rustfmt::skip]
const FORMS: &[(&str, bool)] = &[
    ("DO _", false), ("DO NOT _", true), ("NO _", true), ("WILL _", false), ("WILL NOT _", true), ("@Kim WILL NOT _", true),
    ("DONE _", false), ("GO _", false), ("REPLY _", false), ("ASK _", false), ("ASK I _", false), ("A1 _", false), ("WARN _", false),
    ("WHY _", false), ("DEC _", false), ("ACK _", false), ("CHK _: _", false), ("OWN me: _", false), ("FILES _", false),
    ("TELL coord _", false), ("FIX _ -> _", false), ("HDR _ -> _", false), ("ORDER _ > _", false), ("MERGED _", false), ("_", false),
];
const NEGATIONS: [&str; 4] = ["don't", "won't", "not", "no"];

/// What goes round a statement, with `C` for the condition, and the word that must introduce that.
#[rustfmt::skip]
const FRAMES: &[(&str, &str)] = &[
    ("S", ""), ("IF C THEN S", "if"), ("IF C THEN DO wait ELSE S", "unless"), ("S WHEN C", "when"), ("S UNTIL C", "until"),
    ("S UNLESS C", "unless"), ("IF C THEN DO wait\n- S", "if"), ("HOLD #1 UNTIL C\n- S", "until"),
];

fn phrase() -> impl Strategy<Value = Vec<&'static str>> {
    let words = || prop::collection::vec(select(WORDS), 0..3);
    (words(), select(IDENTIFIERS), words())
        .prop_map(|(before, identifier, after)| [before, vec![identifier], after].concat())
}

proptest! {
    #![proptest_config(Config { cases: 40, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() })]

    #[test]
    fn identifiers_polarity_and_conditions_survive(cases in prop::collection::vec((select(FORMS), select(FRAMES), phrase(), phrase()), 50)) {
        let (mut thread, mut wanted) = (String::new(), Vec::new());
        for ((form, is_negative), (frame, keyword), first, second) in cases {
            // A verbless line would take the verb above it.
            let frame = if form == "_" && frame != "S" { "S WHEN C" } else { frame };
            let keyword = if frame == "S WHEN C" { "when" } else { keyword };
            let phrases = [first, second].into_iter().zip(["701", "802"]).take(form.matches('_').count());
            let (mut statement, mut identifiers) = (form.to_owned(), Vec::new());
            for (words, number) in phrases {
                identifiers.extend(words.iter().filter(|word| word.contains('%')).map(|word| word.replace('%', number)));
                statement = statement.replacen('_', &words.join(" ").replace('%', number), 1);
            }
            thread += &format!("~~~\nHeadline.\n{}\n", fill(frame, &statement));
            wanted.push((statement, identifiers, is_negative, keyword));
        }
        let project = Project::new(&[]);
        let decoded = Outcome::of(project.command().args(["decode", "--format=json"]), &thread).json();
        prop_assert_eq!(items(&decoded["messages"]).len(), wanted.len());
        for (message, (statement, identifiers, is_negative, keyword)) in items(&decoded["messages"]).iter().zip(wanted) {
            let plain = text(&items(&message["statements"]).last().unwrap()["plain"]);
            for identifier in identifiers {
                prop_assert!(plain.contains(&identifier), "{identifier} of {statement:?} is not in {plain:?}");
            }
            let lower = plain.to_lowercase().replace("no merge conflict", "");
            let has_negation = lower.split([' ', ',', ':']).any(|word| NEGATIONS.contains(&word));
            prop_assert_eq!(has_negation, is_negative, "{:?} became {:?}", statement, plain);
            prop_assert!(keyword.is_empty() || lower.contains(&format!("{keyword} #903 lands")), "{keyword} is not in {plain:?}");
        }
    }
}

/// Words that a renderer is tempted to drop, move or inflect. The verbs are regular, so a past tense starts with its base.
#[rustfmt::skip]
const FREE_WORDS: &[&str] = &[
    "rebase", "add", "fix", "release", "review", "check", "tests", "the", "of", "to", "from", "and", "or", "not", "no", "only", "maybe",
    "yet", "fails", "passed", "cache", "full", "unit", "image", "is", "after", "same", "edits", "today", "first", "with", "0", "12",
    "3/4", "1912/0", "2x", "0.5", "v2", "5%",
];
const SIGNS: &[&str] = &[",", "+", "=", ">", "~", "(", ")", "DIRTY", "ci=green", "@Kim", "a.rs", "#7"];

fn free_phrase() -> impl Strategy<Value = Vec<&'static str>> {
    let rest = prop::collection::vec(prop_oneof![4 => select(FREE_WORDS), 1 => select(SIGNS)], 0..7);
    // A negation that opens a request becomes its "don't".
    let first = select(FREE_WORDS).prop_filter("a negation", |word| !NEGATIONS.contains(word));
    (first, rest).prop_map(|(first, rest)| [vec![first], rest].concat())
}

/// The first of `words` that `plain` lacks, or has out of order.
fn first_lost<'w>(words: impl IntoIterator<Item = &'w str>, plain: &str) -> Option<&'w str> {
    let plain = plain.to_lowercase().replace("n't", " not");
    let mut found = plain.split(|c: char| c.is_whitespace() || ",:;()“”?".contains(c));
    words.into_iter().find(|word| !found.any(|candidate| candidate.starts_with(word)))
}

proptest! {
    #![proptest_config(Config { cases: 40, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() })]

    #[test]
    fn every_number_and_free_word_stays_in_its_order(cases in prop::collection::vec((select(FORMS), free_phrase(), free_phrase(), prop::option::of(free_phrase())), 50)) {
        let (mut thread, mut wanted) = (String::new(), Vec::new());
        for ((form, _), first, second, condition) in cases {
            let (mut line, mut words) = (form.to_owned(), Vec::new());
            for phrase in [first, second].into_iter().take(form.matches('_').count()) {
                line = line.replacen('_', &phrase.join(" "), 1);
                words.extend(phrase);
            }
            if let Some(condition) = condition {
                line += &format!(" UNLESS {}", condition.join(" "));
                words.extend(condition);
            }
            thread += &format!("~~~\nHeadline.\n{line}\n");
            wanted.push((line, words));
        }
        let project = Project::new(&[(DICT, "full = `make all`; image = the app's image; `unit a/b` = passed/failed")]);
        let decoded = Outcome::of(project.command().args(["decode", "--format=json"]), &thread).json();
        prop_assert_eq!(items(&decoded["messages"]).len(), wanted.len());
        for (message, (line, words)) in items(&decoded["messages"]).iter().zip(wanted) {
            let plain = strings(&message["statements"], "plain").join(" ").replace("`make all`", "full");
            let lost = first_lost(words.into_iter().filter(|word| FREE_WORDS.contains(word)), &plain);
            prop_assert_eq!(lost, None, "{:?} became {:?}", line, plain);
        }
    }
}

/// The English of all the statements on one line of a decoded message.
fn plain_of_line(decoded: &Value, line: &Value) -> String {
    let statements = items(&decoded["messages"][0]["statements"]).iter();
    let on_line = statements.filter(|statement| &statement["line"] == line);
    on_line.map(|statement| text(&statement["plain"])).collect::<Vec<_>>().join(" ")
}

#[test]
fn long_messages_match_their_probes() {
    let project = Project::copy_of("tests/long/quayside");
    let probes: Value = serde_json::from_str(&project.read("probes.json")).unwrap();
    for probe in items(&probes) {
        let plain = plain_of_line(&project.json(&["decode", text(&probe["file"])]), &probe["line"]);
        let has = |pattern: &Value| Regex::new(&format!("(?i){}", text(pattern))).unwrap().is_match(&plain);
        assert!(items(&probe["must"]).iter().all(has), "{probe} in {plain:?}");
        assert!(!items(&probe["must_not"]).iter().any(has), "{probe} in {plain:?}");
    }
}

#[test]
fn long_messages_keep_every_number_in_its_statement() {
    let (project, number) = (Project::copy_of("tests/long/quayside"), Regex::new(r"\d+").unwrap());
    for index in 1..=16 {
        let decoded = project.json(&["decode", &format!("messages/{index:02}.brv")]);
        for statement in items(&decoded["messages"][0]["statements"]) {
            let (written, plain) = (text(&statement["text"]), text(&statement["plain"]));
            for found in number.find_iter(written) {
                assert!(plain.contains(found.as_str()), "{written:?} became {plain:?}");
            }
        }
    }
}

fn fill(frame: &str, statement: &str) -> String {
    let word = |word| match word {
        "S" => statement,
        "C" => "#903 lands",
        "C\n-" => "#903 lands\n-",
        other => other,
    };
    frame.split(' ').map(word).collect::<Vec<_>>().join(" ")
}

#[test]
fn the_readme_shows_what_its_first_command_prints() {
    let readme = std::fs::read_to_string(repository().join("README.md")).unwrap();
    let fence =
        |tag: &str| readme.split(&format!("```{tag}\n")).nth(1).unwrap().split("```\n").next().unwrap();
    let project = Project::copy_of("examples/ferry");
    assert!(project.read("received.brv").contains(fence("brevity")));
    assert!(project.run(&["decode", "received.brv"]).stdout.contains(fence("text")));
}
