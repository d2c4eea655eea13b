//! What the editor keeps between edits gives the same as a reading from the start.

use crate::support::{Client, Project, repository};
use brevity_lsp::fuzzing;
use proptest::prelude::*;
use proptest::sample::Index;
use proptest::test_runner::{Config, RngSeed};
use serde_json::json;

const MESSAGES: usize = 20;
const TEAMS: [&str; 6] = ["bookshop", "fatura", "fieldglass", "mill", "skerry", "tram"];

fn read(team: &str, file: &str) -> String {
    std::fs::read_to_string(repository().join("tests/days").join(team).join(file)).unwrap()
}

/// Gives one line the words of another after its own first word, adds a line, or takes one out.
fn edited(text: &str, (kind, at, other): (u8, Index, Index)) -> String {
    let mut lines: Vec<String> = text.lines().map(str::to_owned).collect();
    let asks = |at: &usize| ["ASK", "WILL", "REPLY"].iter().any(|verb| lines[*at].starts_with(verb));
    let questions: Vec<usize> = (0..lines.len()).filter(asks).collect();
    let at = if kind < 4 { *at.get(&questions) } else { at.index(lines.len()) };
    let other = other.get(&lines).clone();
    match kind {
        0..=4 => {
            let verb = lines[at].split(' ').next().unwrap();
            lines[at] = format!("{verb} {}", other.split_once(' ').map_or("", |(_, rest)| rest));
        }
        5 => lines.insert(at, other),
        6 => lines.push(other),
        _ => _ = lines.remove(at),
    }
    lines.join("\n")
}

proptest! {
    #![proptest_config(Config { cases: 12, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() })]

    #[test]
    fn part_of_a_week_that_is_edited_has_the_state_of_a_full_rebuild(
        team in prop::sample::select(&TEAMS[..]),
        first in 0..25usize,
        edits in prop::collection::vec((0..8u8, any::<Index>(), any::<Index>()), 8),
    ) {
        let week = read(team, "day.brv");
        let messages: Vec<&str> = week.split_inclusive("\n~~~").collect();
        let mut versions = vec![format!("~~~{}", messages[first + 1..=first + MESSAGES].concat())];
        for edit in edits {
            versions.push(edited(versions.last().unwrap(), edit));
        }
        let versions: Vec<&str> = versions.iter().map(String::as_str).collect();
        fuzzing::kept_readings(&read(team, ".brevity/DICT.md"), &versions);
    }
}

#[test]
fn a_conflict_moves_with_a_question_above_it_and_ends_with_its_hold() {
    let thread = "~~~ from=a to=c\nWait.\nASK now?\nHOLD #1 UNTIL #2 MERGED\n~~~ from=b to=c\nWait.\nHOLD #2 UNTIL #1 MERGED";
    let versions =
        [thread, &thread.replace("now?", "right now?"), &thread.replace("HOLD #1", "HOLD #3"), thread];
    fuzzing::kept_readings("", &versions);
}

#[test]
fn a_status_that_follows_a_thread_is_that_of_a_fresh_server() {
    let (project, week) = (Project::copy_of("tests/days/fatura"), read("fatura", "day.brv"));
    let status = |client: &mut Client, text: &str| {
        let arguments = json!([{"text": text, "format": "desk"}]);
        client.request(
            "workspace/executeCommand",
            json!({"command": "brevity-lsp.status", "arguments": arguments}),
        )
    };
    let mut following = Client::start(&project);
    let ends: Vec<usize> = week.match_indices("\n~~~").map(|(end, _)| end).collect();
    let shorter = week.replacen("\nDO ", "\nNO ", 1);
    for text in [20, 21, 22, 40, 30].map(|count| &week[..ends[count]]).into_iter().chain([&*week, &shorter]) {
        assert_eq!(status(&mut following, text), status(&mut Client::start(&project), text));
    }
}
