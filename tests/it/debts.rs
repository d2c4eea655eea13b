//! What `status` takes to be owed. The teams in `tests/days` and `tests/exchanges` are model-written and model-labelled.

use crate::status::{status, thread};
use crate::support::{DICT, FERRY, Project, items, strings, text};
use expect_test::expect;
use serde_json::{Value, json};

fn open(messages: &[&str]) -> Vec<String> {
    strings(&status(messages)["open"], "text")
}

fn count(labels: &Value, holds: impl Fn(&Value) -> bool) -> String {
    format!("{}/{}", items(labels).iter().filter(|label| holds(label)).count(), items(labels).len())
}

fn score(team: &str) -> String {
    let project = Project::copy_of(&format!("tests/days/{team}"));
    let labels: Value = serde_json::from_str(&project.read("labels.json")).unwrap();
    let status = project.json(&["status", "day.brv"]);
    assert_eq!(
        strings(&project.json(&["log", "--open", "day.brv"]), "text"),
        strings(&status["open"], "text")
    );
    let is_open = |label: &Value| {
        let is_it = |item: &Value| {
            item["at"] == label["at"] && text(&item["text"]).contains(text(&label["contains"]))
        };
        items(&status["open"]).iter().any(is_it)
    };
    let has_facts = |label: &Value| {
        let found = items(&status["pull_requests"]).iter().find(|found| found["number"] == label["number"]);
        let agrees =
            |field: &str| label[field].is_null() || found.is_some_and(|found| found[field] == label[field]);
        ["state", "head", "ci"].into_iter().all(agrees)
    };
    let is_same = |found: &Value, label: &Value| {
        let sides = items(&found["statements"]).iter().filter(|own| items(&label["at"]).contains(&own["at"]));
        found["kind"] == label["kind"] && sides.count() > 1
    };
    format!(
        "{team}: debts {}, settled {}, pull requests {}, conflicts found {}, real {}\n",
        count(&labels["open"], is_open),
        count(&labels["settled"], |label| !is_open(label)),
        count(&labels["pull_requests"], has_facts),
        count(&labels["conflicts"], |label| items(&status["conflicts"])
            .iter()
            .any(|found| is_same(found, label))),
        count(&status["conflicts"], |found| items(&labels["conflicts"])
            .iter()
            .any(|label| is_same(found, label))),
    )
}

#[test]
fn the_labelled_teams_score_as_documented() {
    expect![[r#"
        mill: debts 14/14, settled 47/54, pull requests 10/10, conflicts found 0/0, real 0/0
        tram: debts 14/14, settled 48/54, pull requests 12/12, conflicts found 5/5, real 5/5
        fatura: debts 28/28, settled 65/71, pull requests 13/13, conflicts found 4/4, real 4/4
        skerry: debts 28/29, settled 85/108, pull requests 14/15, conflicts found 4/5, real 4/4
        fieldglass: debts 24/25, settled 79/97, pull requests 15/16, conflicts found 5/5, real 5/5
        bookshop: debts 25/26, settled 74/90, pull requests 13/15, conflicts found 4/5, real 4/4
    "#]]
    .assert_eq(&["mill", "tram", "fatura", "skerry", "fieldglass", "bookshop"].map(score).concat());
}

#[test]
fn each_labelled_exchange_ends_as_it_must() {
    let project = Project::copy_of("tests/exchanges");
    let cases: Value = serde_json::from_str(&project.read("exchanges.json")).unwrap();
    for case in items(&cases) {
        let line =
            |message: &Value| format!("{}>{}: {}", text(&message[0]), text(&message[1]), text(&message[2]));
        let lines: Vec<String> = items(&case["messages"]).iter().map(line).collect();
        let thread = thread(&lines.iter().map(String::as_str).collect::<Vec<_>>());
        let found = project.run_with_input(&["status", "-", "--format=json"], &thread).json();
        let list = |field: &str| case[field].as_array().cloned().unwrap_or_default();
        let is_listed =
            |words: &Value| strings(&found["open"], "text").iter().any(|own| own.contains(text(words)));
        assert!(list("open").iter().all(is_listed) && !list("closed").iter().any(is_listed), "{case}");
        let is_merged =
            |pull: &Value| pull["state"] == "MERGED" && list("not_merged").contains(&pull["number"]);
        assert!(!items(&found["pull_requests"]).iter().any(is_merged), "{case}");
        if let Some(kind) = case.get("conflict") {
            assert_eq!(&found["conflicts"][0]["kind"], kind, "{case}");
        }
    }
}

#[test]
fn a_debt_outlasts_what_does_not_pay_it() {
    for [asked, later] in [
        ["lead>dev: HOLD release UNTIL F1 >= 0.81", "dev>lead: CHK F1: 0.79"],
        ["lead>dev: HOLD release UNTIL p95 < 200 ms", "dev>lead: CHK p95: 1.2 s"],
        ["lead>dev: DO tune ranker UNTIL F1 >= 0.81", "dev>lead: DONE tune ranker, F1 0.79"],
        ["lead>dev: DO rotate signing key", "dev>qa: DONE rotate signing key"],
        ["lead>dev: DO migrate orders table", "dev>lead: DONE migrate orders table; indexes not yet"],
        ["lead>dev: REPLY merge sha", "dev>lead: #5 head=1a2b3c4d5"],
        ["lead>dev: REPLY head of #5 WHEN ci=green", "dev>lead: #5 head=1a2b3c4d5 ci=running"],
        ["lead>dev: DO watch errors WHEN #5 MERGED", "lead>dev: MERGED #5 1a2b3c4d5"],
        ["dev>lead: ASK does owner want the refund letters?", "lead>dev: refund letters look fine"],
        ["dev>lead: ASK refund letters?", "lead>dev: A1 owner's call, will ask"],
        ["dev>lead: ASK which port?", "lead>dev: DO rebase #9"],
    ] {
        assert_eq!(open(&[asked, later])[0], asked.split_once(": ").unwrap().1, "{later}");
    }
}

#[test]
fn a_doubtful_match_is_named_and_closes_nothing() {
    let found =
        status(&["lead>dev: DO migrate users table", "dev>lead: DONE migrate users table on staging only"]);
    assert_eq!(found["open"][0]["candidate"]["text"], "DONE migrate users table on staging only");
}

#[test]
fn the_obvious_answer_closes_its_item_by_a_named_rule() {
    let dictionary = format!(
        "{FERRY}\nR.fresh = fetch; merge main into the branch; push\nR.leave = archive the session\n"
    );
    for (rule, asked, answer) in [
        ("merge-given", "dev>lead: REPLY merge sha", "lead>dev: MERGED #218 1a2b3c4d5"),
        ("value-given", "lead>dev: REPLY #N", "dev>lead: #9 OPEN"),
        ("next-message", "dev>lead: ASK which port?", "lead>dev: 8080"),
        (
            "base-brought-in",
            "lead>dev: DO R.fresh",
            "dev>lead: READY #5 head=1a2b3c4d5 contains-main=9f8e7d6c5",
        ),
        ("condition-met", "lead>dev: HOLD release UNTIL F1 >= 0.81", "dev>lead: CHK F1: 0.83"),
        ("work-ended", "lead>dev: DO add a test to #5", "lead>dev: #5 CLOSED"),
        ("work-ended", "lead>dev: DO tidy the fixtures", "dev>lead: DONE R.leave"),
        ("work-ended", "dev>lead: DO hand #5 to the owner", "lead>dev: MERGED #5 1a2b3c4d5"),
        ("owner-decided", "lead>dev: WILL ask owner about the series", "lead>dev: DEC own series by=owner"),
        ("told", "lead>dev: DO brief @qa on the offsets", "dev>qa: they count from the corner"),
        ("numbered-answer", "dev>lead: > Is the fee refunded?", "lead>dev: A1 yes"),
    ] {
        let found = Project::new(&[(DICT, &dictionary), ("a.brv", &thread(&[asked, answer]))])
            .json(&["status", "a.brv"]);
        assert_eq!(json!([found["open"], found["settled"][0]["rule"]]), json!([[], rule]), "{asked}");
    }
}

#[test]
fn taking_back_an_answer_reopens_its_item() {
    for [asked, answer, correction] in [
        ["dev>lead: ASK ship it?", "lead>dev: A1 yes", "lead>dev: FIX A1 yes -> WITHDRAWN"],
        [
            "lead>dev: HOLD #5 UNTIL I say so",
            "lead>dev: GO merge #5",
            "lead>dev: FIX GO merge #5 -> WITHDRAWN",
        ],
        ["lead>dev: DO merge #5", "dev>lead: MERGED #5 1a2b3c4d5", "dev>lead: FIX «MERGED #5» -> WITHDRAWN"],
        [
            "lead>dev: HOLD deploy UNTIL #5 ci=green",
            "dev>lead: #5 ci=green",
            "dev>lead: FIX #5 ci=green -> ci=red",
        ],
        [
            "lead>dev: DO rotate key",
            "dev>lead: DONE rotate key",
            "dev>lead: FIX DONE rotate key -> not rotated yet",
        ],
    ] {
        assert_eq!(open(&[asked, answer]), [""; 0], "{answer}");
        assert_eq!(open(&[asked, answer, correction]), [asked.split_once(": ").unwrap().1], "{correction}");
    }
    let mended = [
        "lead>dev: DO merge #5",
        "dev>lead: MERGED #5 1a2b3c4d5",
        "dev>lead: FIX MERGED #5 1a2b3c4d5 -> 9f8e7d6c5",
    ];
    assert_eq!(open(&mended), [""; 0]);
}

#[test]
fn an_item_is_a_whole_request_with_its_condition() {
    assert_eq!(open(&["lead>dev: DO rebase; main = c8e4a19b7"]), ["DO rebase; main = c8e4a19b7"]);
    assert_eq!(open(&["lead>dev: DO rebase; run the tests"]), ["DO rebase", "run the tests"]);
    assert_eq!(open(&["lead>dev: IF it fails THEN tell me"]), ["IF it fails THEN tell me"]);
    assert_eq!(open(&["lead>dev: DO paste this:\n> Please restart the app."]), ["DO paste this:"]);
}

#[test]
fn a_message_in_prose_has_debts_and_facts() {
    let thread = "~~~ from=dev to=lead\nI opened #7, and CI is red.\nThe head is 1a2b3c4d5.\nCould you review the importer? Is the fee refunded?\n\
        Once it is green I'll rebuild the image.\nThanks, and let me know if anything is unclear.\n";
    let found = Project::new(&[("a.brv", thread)]).json(&["status", "a.brv"]);
    assert_eq!(
        strings(&found["open"], "text"),
        [
            "Could you review the importer?",
            "Is the fee refunded?",
            "Once it is green I'll rebuild the image."
        ]
    );
    assert_eq!(found["pull_requests"][0]["summary"], "OPEN, head=1a2b3c4d5, ci=red");
}

#[test]
fn an_agent_is_one_under_each_name_and_a_list_is_several() {
    let messages = [
        "lead>4f2a9c: DO rotate key\n@4f2a9c («Key care») has the vault",
        "«Key care»>lead: DONE rotate key",
    ];
    assert_eq!(open(&messages), [""; 0]);
    assert_eq!(open(&["lead>qa: @4f2a9c DO rotate key", "4f2a9c1e-77>lead: DONE rotate key"]), [""; 0]);
    for both in ["a,b", "«a»,«b»", "@a,@b"] {
        let found = status(&[&format!("lead>{both}: DO rotate key"), "a>lead: DONE rotate key"]);
        assert_eq!(strings(&found["open"], "owed_by"), ["b"], "{both}");
    }
}

#[test]
fn a_reassignment_moves_requests_and_files() {
    for moved in
        ["lead>b: FIX #5 goes to @a -> @b", "lead>b: #5 reassigned to @b", "a>b: > I am handing you #5."]
    {
        let found = status(&[
            "a>lead: #5 head=1a2b3c4d5\nOWN me: src/a.rs ONLY",
            "lead>a: DO add a test to #5",
            moved,
        ]);
        assert_eq!(
            json!([found["open"][0]["owed_by"], found["files"][0]["claims"][0]["who"]]),
            json!(["b", "b"]),
            "{moved}"
        );
    }
}

#[test]
fn a_merge_that_is_reported_late_breaks_no_hold_if_it_came_first() {
    let conflicts = |time: &str| {
        let late = format!("qa>lead: MERGED #7 9f8e7d6c5 {time}");
        items(&status(&["lead>dev: HOLD #8 UNTIL #7 MERGED", "dev>lead: MERGED #8 1a2b3c4d5 10:00Z", &late])["conflicts"]).len()
    };
    assert_eq!(["09:00Z", "", "11:00Z"].map(conflicts), [0, 0, 1]);
}

#[test]
fn nothing_lapses_in_a_long_log() {
    let mut messages = vec!["lead>dev: NO deploy staging\nDO rotate signing key".to_owned()];
    for pair in 0..400 {
        let (first, second) = (pair * 2 + 1, pair * 2 + 2);
        messages.push(format!("a>lead: HOLD #{first} UNTIL #{second} MERGED\nNO drop table t{pair}"));
        messages.push(format!("dev>lead: HOLD #{second} UNTIL #{first} MERGED\nWILL polish key page {pair}"));
    }
    messages.push("dev>lead: DONE deploy staging\nDONE rotate signing key".to_owned());
    let found = status(&messages.iter().map(String::as_str).collect::<Vec<_>>());
    let kinds = strings(&found["conflicts"], "kind");
    assert_eq!(
        ["deadlock", "prohibition"].map(|wanted| kinds.iter().filter(|kind| **kind == wanted).count()),
        [400, 1]
    );
    assert_eq!(strings(&found["settled"], "text"), ["DO rotate signing key"]);
}
