use super::{Clause, Match, compare};
use crate::dictionary::Dictionary;
use crate::model::{Model, Standing};
use expect_test::expect;

fn with_model<T>(body: &str, read: impl FnOnce(&Model<'_>) -> T) -> T {
    let dictionary = Dictionary::from_text("srv/ = services/api/src/\nbase = main");
    read(&Model::new(&format!("Hello.\n{body}"), Default::default(), &dictionary))
}

fn clauses<'m>(model: &'m Model<'_>) -> impl Iterator<Item = &'m Clause> {
    model.acts.iter().flat_map(|act| model.clauses_of(act)).chain(model.prose_clauses().skip(1))
}

/// One line for each clause of each body.
fn read(bodies: &[&str]) -> String {
    let describe = |model: &Model<'_>| {
        let line = |clause: &Clause| {
            let denied = if clause.is_denied() { " denied" } else { "" };
            format!("{:?} {:?}{denied}: {}\n", clause.force, clause.mode, model.written(clause.span))
        };
        clauses(model).map(line).collect::<String>()
    };
    bodies.iter().map(|body| with_model(body, describe)).collect()
}

fn facts(body: &str) -> String {
    with_model(body, |model| {
        let describe = |stated: &crate::model::Stated| match stated.standing {
            Standing::Status(status) => format!("#{} {}", stated.number, status.name()),
            Standing::Ci(state) => format!("#{} {}", stated.number, state.name()),
            _ => format!("#{} {}", stated.number, model.written(stated.span)),
        };
        model.standings().iter().map(describe).collect::<Vec<_>>().join(", ")
    })
}

fn compared(earlier: &str, later: &str) -> Match {
    let terms = |body| with_model(body, |model| model.terms(clauses(model).next().unwrap()));
    compare(&terms(earlier), &terms(later))
}

#[test]
fn a_cue_belongs_to_its_clause() {
    expect![[r#"
        Claim Asserted: tests added
        Claim Intended denied: docs not yet
        Done Asserted: delete rows that are not used
        Done Hedged: rotate key
        Claim Asserted denied: not tested: import, export
        Claim Conditional: cache is warm
        Condition Conditional: if the job ran
        Claim Asserted: merged with no conflicts
    "#]]
    .assert_eq(&read(&[
        "tests added, docs not yet",
        "DONE delete rows that are not used",
        "DONE rotate key, I think",
        "not tested: import, export",
        "cache is warm if the job ran",
        "merged with no conflicts",
    ]));
}

#[test]
fn prose_has_the_force_of_its_first_words() {
    expect![[r#"
        Request Required: delete the bucket
        Prohibition Required denied: leave cli.ts alone
        Reply Required: Could you tell me the head
        Done Asserted: I pushed the fix
        Claim Intended: will retest tomorrow
        Abstention Intended denied: I won't merge it
        Claim Asserted denied: Don't worry about it
        Condition Conditional: If CI is red
        Prohibition Required denied: don't push
        Question Asked: Is the flag on
        Claim Asserted: Merge queue as of noon
        Claim Asserted: Branch feat/x is stale
        Claim Asserted denied: Never reproduced it
    "#]]
    .assert_eq(&read(&[
        "> Please delete the bucket, and leave cli.ts alone. Could you tell me the head?",
        "> I pushed the fix and will retest tomorrow. I won't merge it. Don't worry about it.",
        "> If CI is red, don't push. Is the flag on?",
        "> Merge queue as of noon. Branch feat/x is stale. Never reproduced it.",
    ]));
}

#[test]
fn only_an_asserted_affirmative_clause_states_a_fact() {
    for body in [
        "#5 cannot be MERGED",
        "#5 isn’t MERGED",
        "#5 MERGED, I think",
        "#5 MERGED (unconfirmed)",
        "#5 MERGED?",
        "#5 MERGED？",
        "#5 MERGED tomorrow",
        "#5 MERGED if ci passes",
        "I don't think #5 MERGED",
        "unconfirmed: #4 MERGED, #5 MERGED",
        "MERGED #5 probably",
        "#5 was DIRTY",
        "#5 cache DIRTY",
        "#5 merged main",
        "DONE merge main into #5",
        "DONE merged #5 into my branch",
        "> Once #5 is merged, we deploy. Is #5 green?",
        "> #5 is green locally.",
    ] {
        assert_eq!(facts(body), "", "{body}");
    }
}

#[test]
fn a_fact_is_about_the_right_pull_request() {
    for (body, expected) in [
        ("#5 not MERGED, ci=green", "#5 green"),
        ("#5 ci=green no conflicts", "#5 green"),
        ("#5 not reviewed ci=green", "#5 green"),
        ("#6 OPEN (#5 MERGED) ci=red", "#6 OPEN, #5 MERGED, #6 red"),
        ("#6 waits for #5, ci=red", "#6 red"),
        ("#5 OPEN; CLEAN", "#5 OPEN, #5 CLEAN"),
        ("FIX #5 MERGED -> OPEN", "#5 OPEN"),
        ("DONE merge #5", "#5 MERGED"),
        ("> Both #4 and #5 landed last night, and #6 is green now.", "#4 MERGED, #5 MERGED, #6 green"),
        ("> The owner merged #5.", "#5 MERGED"),
        ("> No owner merged #5.", ""),
    ] {
        assert_eq!(facts(body), expected, "{body}");
    }
}

#[test]
fn clauses_compare_by_verb_things_polarity_and_side() {
    for (earlier, later, expected) in [
        ("DO delete old bucket", "DONE deleted the old bucket", Match::Same),
        ("DO fix srv/cli.ts", "DONE fix `services/api/src/cli.ts`", Match::Same),
        ("DO replace old key", "DONE replace old key with new one", Match::Same),
        ("DO delete old bucket", "DONE delete new bucket", Match::Opposed),
        ("DO turn flag on", "DONE turn flag off", Match::Opposed),
        ("DO add tests", "no tests added", Match::Opposed),
        ("DO delete production database", "DONE delete product database", Match::Overlap(1)),
        ("DO rebase #5", "DONE rebase #6", Match::Overlap(0)),
        ("DO add tests", "DONE rotate key", Match::Unrelated),
    ] {
        assert_eq!(compared(earlier, later), expected, "{earlier} / {later}");
    }
}
