//! Negations, hedges and opposites, crossed with every verb. `decode`, `status`, `verify` and `check` must agree.

use crate::support::{DICT, Project, items, text};
use serde_json::{Value, json};

/// Each verb, with `{}` for a clause, and whether it asserts that clause.
const FRAMES: [(&str, bool); 25] = [
    ("{}", true),
    ("DO make sure {}", false),
    ("NO saying {}", false),
    ("REPLY whether {}", false),
    ("ASK {}?", false),
    ("A1 {}", true),
    ("WILL report {}", false),
    ("DONE checked, {}", true),
    ("IF {} THEN DO deploy", false),
    ("HOLD release UNTIL {}", false),
    ("GO announce {}", false),
    ("DEC announce {}", false),
    ("FIX my last note -> {}", true),
    ("WARN {}", true),
    ("WHY {}", true),
    ("CHK forge: {}", true),
    ("FILES a.rs (as {})", false),
    ("OWN me: a.rs (as {})", false),
    ("TELL owner {}", false),
    ("ORDER #8 > #9 (as {})", false),
    ("NUM 4: #8 (as {})", false),
    ("HDR count 3 -> 4, {}", true),
    ("MERGED #8 1a2b3c4d5; {}", true),
    ("READY #8; {}", true),
    ("ACK {}", false),
];

const PLAIN: &str = "#5 MERGED";
/// Each clause, with the word that keeps it from saying that #5 is merged.
const QUALIFIED: [(&str, &str); 10] = [
    ("#5 not MERGED", "not"),
    ("#5 never MERGED", "never"),
    ("#5 cannot be MERGED", "cannot"),
    ("#5 isn’t MERGED", "isn’t"),
    ("#5 won't be MERGED", "won't"),
    ("#5 probably MERGED", "probably"),
    ("#5 may be MERGED", "may"),
    ("maybe #5 MERGED", "maybe"),
    ("#5 MERGED, I think", "think"),
    ("#5 CLOSED", "closed"),
];

fn project() -> Project {
    Project::new(&[(DICT, "R.ready = pushed\n")])
}

/// Every frame with every clause: the statement, its qualifying word, and whether it says that #5 is merged.
fn cases() -> Vec<(String, &'static str, bool)> {
    let mut cases = Vec::new();
    for (frame, asserts) in FRAMES {
        cases.push((frame.replace("{}", PLAIN), "merged", asserts));
        cases.extend(QUALIFIED.map(|(clause, word)| (frame.replace("{}", clause), word, false)));
    }
    cases
}

/// One thread for all cases, each about a pull request of its own: #100 for the first.
fn thread(message: impl Fn(&str) -> String) -> String {
    let numbered = |(index, (body, ..)): (usize, &(String, &str, bool))| {
        message(body).replace("#5", &format!("#{}", 100 + index))
    };
    cases().iter().enumerate().map(numbered).collect()
}

#[test]
fn decode_keeps_each_qualifying_word() {
    let project = project();
    project.write("a.brv", thread(|body| format!("~~~\nHere it is.\n{body}\n")));
    let decoded = project.json(&["decode", "a.brv"]);
    for ((body, word, _), message) in cases().iter().zip(items(&decoded["messages"])) {
        let plain: Vec<&str> =
            items(&message["statements"]).iter().map(|statement| text(&statement["plain"])).collect();
        assert!(plain.join(" ").to_lowercase().contains(word), "{body}: {plain:?}");
    }
}

#[test]
fn status_takes_only_the_plain_assertion_for_a_merge() {
    let project = project();
    let exchange = |body: &str| {
        format!(
            "~~~ from=lead to=ops\nPlease wait.\nHOLD deploy UNTIL #5 MERGED\n~~~ from=dev to=lead\nHere it is.\n{body}\n"
        )
    };
    project.write("a.brv", thread(exchange));
    let status = project.json(&["status", "a.brv"]);
    for (index, (body, _, is_merged)) in cases().iter().enumerate() {
        let number = 100 + index;
        let is_it = |pull: &Value| pull["number"] == number && pull["state"] == "MERGED";
        assert_eq!(items(&status["pull_requests"]).iter().any(is_it), *is_merged, "{body}");
        let hold = format!("HOLD deploy UNTIL #{number} MERGED");
        assert_eq!(items(&status["open"]).iter().all(|item| item["text"] != *hold), *is_merged, "{body}");
    }
}

#[test]
fn check_finds_a_contradiction_only_in_the_plain_assertion() {
    let project = project();
    project.write("a.brv", thread(|body| format!("~~~\nHere it is.\n#5 DRAFT\n{body}\n")));
    let findings = project.json(&["check", "a.brv"]);
    for (index, (body, _, is_merged)) in cases().iter().enumerate() {
        let opening = format!("#{} cannot be both", 100 + index);
        let is_reported =
            items(&findings).iter().any(|finding| text(&finding["message"]).starts_with(&opening));
        assert_eq!(is_reported, *is_merged, "{body}");
    }
}

/// The source has each qualified clause in prose. Only a draft that asserts the merge has lost its qualification.
#[test]
fn verify_finds_a_loss_only_in_the_plain_assertion() {
    let (mut entries, mut is_lossy) = (Vec::new(), Vec::new());
    for (frame, asserts) in FRAMES {
        for (qualified, _) in QUALIFIED {
            let source = format!("{}.", qualified.replace("MERGED", "merged").replace("CLOSED", "is closed"));
            for clause in [PLAIN, qualified] {
                let draft = format!("Here it is.\n{}", frame.replace("{}", clause));
                entries.push(json!({"id": entries.len(), "text": source, "enc": draft}));
                is_lossy.push(asserts && clause == PLAIN);
            }
        }
    }
    let project = project();
    project.write("all.json", Value::from(entries.clone()).to_string());
    let verified = project.json(&["verify", "all.json", "all.json"]);
    let mut wrong = Vec::new();
    for (index, entry) in entries.iter().enumerate() {
        let review = items(&verified["messages"][index]["review"]);
        if review.iter().any(|loss| loss["kind"] != "invented") != is_lossy[index] {
            wrong.push(entry.to_string());
        }
    }
    assert!(wrong.is_empty(), "{}", wrong.join("\n"));
}
