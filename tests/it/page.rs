//! How a decoded page is laid out. `spec/cases/english.txt` has the wording of its sentences.

use crate::support::{DICT, Project, items};

const DICTIONARY: &str =
    "R.calm = wait an hour; ask twice\nland N = `merge N`\nR.ready = pushed; run land N\n";

/// Eight lines of background, which make a message long.
const BACKGROUND: &str = "the importer reads each row of the supplier's file into memory\n\
    rows with an empty price are skipped and counted in the summary\n\
    the nightly job took 41 min yesterday against 12 min last month\n\
    most of the time goes into one query for each of the products\n\
    a batch of 500 products brings the time down to about 9 min\n\
    the old parser is still used by the weekly export of the catalogue\n\
    two suppliers send their prices with a comma for a decimal mark\n\
    nothing was changed in production during any of the measurements, which all ran against last week's copy\n";

fn project_with(thread: &str) -> Project {
    Project::new(&[(DICT, DICTIONARY), ("a.brv", thread)])
}

fn page(thread: &str) -> String {
    project_with(thread).run(&["decode", "a.brv"]).stdout
}

/// What the page of a long message counts under its headline.
fn index(lines: &str) -> Option<String> {
    let page = page(&format!("Headline.\n{BACKGROUND}it is cold\n{lines}"));
    Some(page.lines().nth(2)?.strip_prefix("For you, marked below: ")?.to_owned())
}

#[test]
fn a_long_message_counts_the_rows_that_ask_something() {
    let counts = index("DO prune\n- old rows\nNO deploy UNTIL noon\nWILL watch\nDO tag; REPLY timing\n");
    assert_eq!(counts.as_deref(), Some("2 Do, 1 Not allowed, 1 Reply"));
    assert_eq!(index("WILL watch\n"), None);
    assert!(!page("Headline.\na note\nDO prune\n").contains("For you"));
}

#[test]
fn there_is_no_count_where_another_row_may_ask_something() {
    let others = [
        "IF late THEN stop",
        "next steps for you:\n1. prune",
        "keep the title short",
        "> Please prune the dumps.",
        "NO rebase; merge main",
    ];
    for lines in others {
        assert_eq!(index(&format!("DO tag\n{lines}\n")), None, "{lines}");
    }
}

#[test]
fn a_writers_label_stays_out_of_the_margin() {
    let page = page("Headline.\nCause: a restart\n7. Retry is slow\nBlocker: NO tag\n");
    let rows: Vec<&str> = page.lines().skip(2).collect();
    assert_eq!(
        rows,
        [
            "  ·            Cause: a restart",
            "  ·            7. Retry is slow",
            "  Not allowed  Blocker: not allowed: tag"
        ]
    );
}

#[test]
fn steps_to_pass_on_stand_under_their_header() {
    let page = page("Headline.\nTELL coord steps:\n1. deploy\n2. restart\n");
    let rows: Vec<&str> = page.lines().skip(2).map(str::trim).collect();
    assert!(rows[0].starts_with("Pass on"), "{page}");
    assert_eq!(rows[1..], ["1. deploy", "2. restart"]);
}

#[test]
fn a_rule_is_spelled_out_once_and_an_acronym_is_no_term() {
    let page =
        page("One.\nDO R.calm\nREADY #1\n~~~\nTwo.\nDO R.calm except: ask\nREADY #2\n3 EUR in PRICEDB\n");
    assert_eq!((page.matches("wait an hour").count(), page.matches("pushed").count()), (1, 1), "{page}");
    assert!(page.contains("`PRICEDB`") && !page.contains("`EUR`"), "{page}");
}

#[test]
fn a_term_is_explained_once() {
    let dictionary = "RIG = the bench controller; one user at a time\nLAB = the room that holds the RIG\n";
    let threads =
        ["Ask.\nDO flash RIG\nDO lock (RIG only)\n", "RIG is free.\nDO flash RIG\nDO open (LAB only)\n"];
    for thread in threads {
        let page = Project::new(&[(DICT, dictionary), ("a.brv", thread)]).run(&["decode", "a.brv"]).stdout;
        assert_eq!(page.matches("bench controller").count(), 1, "{page}");
    }
}

#[test]
fn an_answer_shows_its_question_where_only_one_fits() {
    let asked = |thread: &str| -> Vec<String> {
        page(thread).lines().filter(|row| row.starts_with("  Asked")).map(str::to_owned).collect()
    };
    let ask = |from: &str, what: &str| format!("~~~ from={from} to=b\nHeadline.\nASK which {what}?\n");
    let answer = "~~~ from=b to=a\nHeadline.\nA1 the first\n";
    let shown = asked(&[&ask("a", "port"), &ask("c", "host"), answer, &ask("a", "disk"), answer].concat());
    assert!(
        matches!(&shown[..], [first, second] if first.contains("port") && second.contains("disk")),
        "{shown:?}"
    );
    assert!(asked(&[&ask("a", "port"), &ask("a", "host"), answer].concat()).is_empty());
    assert_eq!(asked("One.\nASK which port?\n~~~\nTwo.\nA1 80\n").len(), 1);
    assert!(asked("One.\nASK which port?\n~~~\nTwo.\n~~~\nThree.\nA1 80\n").is_empty());
}

#[test]
fn decode_and_check_agree_on_every_scope() {
    let firsts = [
        "NO merge",
        "DO merge",
        "DO merge UNLESS red",
        "WHEN green: DO merge",
        "IF green THEN merge",
        "DONE merge",
        "WILL merge WHEN green",
        "TELL coord steps:",
        "HOLD merge UNTIL green",
    ];
    let seconds = ["use the queue", "tags", "DO tag it", "REPLY head", "WHY it is late", "docs tomorrow"];
    let mut doubts = 0;
    for joint in ["; ", "\n- ", " -> "] {
        let pairs = firsts.iter().flat_map(|first| seconds.map(|second| [first, joint, second].concat()));
        let project =
            project_with(&pairs.map(|lines| format!("~~~\nHeadline.\n{lines}\n")).collect::<String>());
        let (decoded, findings) = (project.json(&["decode", "a.brv"]), project.json(&["check", "a.brv"]));
        let statements = items(&decoded["messages"]).iter().flat_map(|message| items(&message["statements"]));
        let unclear: Vec<_> =
            statements.filter(|found| found["unclear"] == true).map(|found| &found["line"]).collect();
        let scopes = items(&findings).iter().filter(|found| found["code"] == "ambiguous-scope");
        assert_eq!(unclear, scopes.map(|found| &found["line"]).collect::<Vec<_>>());
        assert_eq!(project.run(&["decode", "a.brv"]).stdout.matches("  Unclear ").count(), unclear.len());
        doubts += unclear.len();
    }
    assert!(doubts >= 8, "only {doubts} lines are unclear");
}

#[test]
fn an_unclear_line_is_shown_as_written() {
    let page = page("Headline.\nWHEN green: DO merge; DO tag\n");
    assert!(page.contains("Unclear      WHEN green: DO merge; DO tag (It is unclear"), "{page}");
}
