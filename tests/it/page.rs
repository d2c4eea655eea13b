//! How a decoded page is laid out. `spec/cases/english.txt` has the wording of its sentences.

use crate::support::{DICT, Project, items, repository};
use expect_test::{expect, expect_file};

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
    let counts = index("DO prune\n- old rows\nNO deploy UNTIL noon\nWILL watch\nDO tag\nREPLY timing\n");
    assert_eq!(counts.as_deref(), Some("2 Do, 1 Not allowed, 1 Reply"));
    assert_eq!(index("WILL watch\nHOLD my step 2 UNTIL noon\n"), None);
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
        "HOLD step 2 UNTIL noon",
        "@Kim DO prune",
        "DO @Kim prune",
        "DO put to owner:\n- ASK1 refund all?",
        "DO prune; REPLY timing",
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
            "  Not allowed  (Blocker) tag"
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
fn a_term_that_may_be_a_plain_word_is_not_asserted() {
    let dictionary = "dock = the staging site\nRIG = the bench controller\n";
    let project = Project::new(&[(DICT, dictionary), ("a.brv", "Headline.\nRIG fell off the dock\n")]);
    let page = project.run(&["decode", "a.brv"]).stdout;
    assert!(page.contains("- dock (if the dictionary's term is meant): the staging site"), "{page}");
    assert!(page.contains("- RIG: the bench controller"), "{page}");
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
        assert_eq!(project.run(&["decode", "a.brv"]).stdout.matches("it is unclear").count(), unclear.len());
        doubts += unclear.len();
    }
    assert!(doubts >= 8, "only {doubts} lines are unclear");
}

#[test]
fn a_row_commits_to_no_more_than_its_line() {
    let lines = [
        "WILL paint WHEN #7 lands; free until then",
        "HOLD #6 UNTIL I say; #8 may land earlier",
        "WHEN green: DO merge; DO tag",
        "IF red THEN DO revert it; TELL @Kim «red» ELSE WILL merge it",
        "IF late THEN stop, REPLY path",
        "ASK delay ok? IF not THEN WILL raise it",
        "ASK ok WHEN green? IF not THEN DO stop",
        "ASK which port? WILL use 80 meanwhile",
        "ASK I merge it? UNLESS you object",
        "DEC keep v1; drop v2 by=owner today",
        "DEC keep v1 by=owner; I disagree",
        "OWN me: a.rs ONLY, b.rs; you: c.rs ONLY",
        "FIX flow a -> b -> c",
        "NO deploy; WHY disk full",
        "WILL:\n1. prune; REPLY none\n2. restart",
        "HOLD merge UNTIL #7 lands\n- IF already merged THEN wait\n- UNLESS urgent",
        "DO R.calm; WILL watch it",
        "NO rebase; DO merge main",
        "floats are gone; CHK all call sites",
        "#8 out of queue UNTIL noon; keep working, NO merge requests",
        "@a1b2c3: work finished, DO close session",
        "@a1b2c3: «it leaks»",
        "@a1b2c3 DO renumber yours",
        "open:\n- HOLD #5 UNTIL noon\n- #6 approved",
        "DO in order\n1. quiet hours\n2. WILL dedupe\n3. the log",
        "DONE update\n- both gateways\n- sensor 4 needs a visit\n- maybe the docs",
    ];
    expect![[r#"
        Headline.

          Plan         I will paint when #7 lands; free until then
          On hold      #6 until I say; #8 may land earlier
          Do           when green, merge; tag [Decoder's note: it is unclear whether the condition covers what follows the semicolon.]
          Conditional  if red, please revert it; tell Kim: «red»; otherwise, I will merge it
          Conditional  if late, then stop, reply: path
          Question     delay ok? if not, I will raise it
          Question     ok when green? if not, please stop
          Question     which port? I will use 80 meanwhile
          Question     may I merge it? unless you object
          Decided      keep v1; drop v2 — decided by the owner (relayed) today
          Decided      keep v1 — decided by the owner (relayed); I disagree
          Ownership    I own a.rs (exclusively), b.rs; you alone own c.rs
          Correction   flow a → b → c
          Not allowed  deploy; reason: disk full
          Plan         I will do the following:
                         1. prune; reply: none needed
                         2. restart
          On hold      merge until #7 lands
          Conditional    - if already merged, then wait
          ·              - unless urgent
          Do           follow rule R.calm; I will watch it
                         Rule R.calm says: wait an hour; ask twice
          Not allowed  rebase; please merge main
          ·            floats are gone; checked: all call sites
          Note, Not allowed
                       #8 out of queue until noon; keep working, not allowed: merge requests
          Note, Do     session a1b2c3: work finished, do close session
          Relayed      from session a1b2c3: «it leaks»
          Do           for session a1b2c3: renumber yours
          ·            open:
          On hold        - #5 until noon
          ·              - #6 approved
          Do           in order
                         1. quiet hours
          Plan           2. I will dedupe
          ·              3. the log
          Done         update
                         - both gateways
          ·              - sensor 4 needs a visit
          ·              - maybe the docs [Decoder's note: it is unclear whether this is done.]

        A message is not approval: all this is only its sender's word.
    "#]].assert_eq(&page(&format!("Headline.\n{}\n", lines.join("\n"))));
}

#[test]
fn long_messages_read_as_their_saved_pages() {
    for folder in ["tests/long/nightjar", "tests/long/stavewright"] {
        let project = Project::copy_of(folder);
        for number in 1..=30 {
            let page = project.run(&["decode", &format!("messages/{number:02}.brv")]).stdout;
            expect_file![repository().join(format!("{folder}/pages/{number:02}.txt"))].assert_eq(&page);
        }
    }
}
