//! Input past the limits. `benches/` times the hostile inputs that stay below them.

use crate::support::{Client, DICT, FERRY, Project, items, text};
use serde_json::json;

const MIB: usize = 1 << 20;

#[test]
fn a_huge_document_is_named_and_the_others_are_still_checked() {
    let huge = "x".repeat(16 * MIB + 1);
    let project = Project::new(&[(DICT, FERRY), ("a.brv", &huge), ("b.brv", "Headline.\nDO R.nope")]);
    assert_eq!(project.codes(&[]), ["too-large", "undefined-rule"]);
    let outcome = project.run_with_input(&["decode"], &huge);
    assert!(outcome.status == 2 && outcome.stderr.contains("16 MiB"));

    let (mut client, uri) = (Client::start(&project), project.uri("a.brv"));
    client.open(&uri, &huge);
    assert_eq!(client.codes(&uri), ["too-large"]);
    client.change(&uri, 2, json!([{"text": "Headline.\nDO R.nope"}]));
    assert_eq!(client.codes(&uri), ["undefined-rule"]);
}

#[test]
fn a_huge_dictionary_is_named_wherever_it_is_missed() {
    let project = Project::new(&[(DICT, &"x".repeat(MIB + 1)), ("a.brv", "Headline.\nDO R.nope; HOLD it")]);
    assert_eq!(project.codes(&[]), ["too-large", "too-large", "missing-slot"]);
    assert!(text(&project.json(&["check"])[0]["message"]).contains("1 MiB"));
}

#[test]
fn a_huge_frame_is_skipped() {
    let project = Project::new(&[]);
    let mut client = Client::start(&project);
    client.send_bytes(&vec![b' '; 64 * MIB + 1]);
    assert!(
        text(&client.wait_for(|message| message.get("error").is_some())["error"]["message"])
            .contains("64 MiB")
    );
    assert!(client.request("shutdown", json!(null)).is_null());
}

#[test]
fn findings_are_cut_with_a_notice_and_come_back_as_earlier_ones_go() {
    let thread = "Headline.\nDO R.nope\n~~~\n".repeat(1500);
    let project = Project::new(&[(DICT, FERRY), ("a.brv", &thread)]);
    let codes = project.codes(&[]);
    assert_eq!((codes.len(), codes[1000].as_str()), (1001, "too-large"));
    let (mut client, uri) = (Client::start(&project), project.uri("a.brv"));
    client.open(&uri, &thread);
    assert_eq!(client.codes(&uri), codes);
    let first_600 = json!({"start": {"line": 0, "character": 0}, "end": {"line": 1800, "character": 0}});
    client.change(&uri, 2, json!([{"range": first_600, "text": ""}]));
    assert_eq!(client.codes(&uri), ["undefined-rule"; 900]);
}

#[test]
fn an_expansion_that_is_cut_says_so() {
    let doubling: String = (0..60).map(|level| format!("d{level}x = d{0}x,d{0}x\n", level + 1)).collect();
    let chain: String = (0..100).map(|level| format!("p{level}/ = p{}/a/\n", level + 1)).collect();
    let project = Project::new(&[(DICT, &(doubling + &chain)), ("a.brv", "Headline.\nd0x p0/file")]);
    let decoded = project.json(&["decode", "a.brv"]);
    let is_cut =
        items(&decoded["messages"][0]["terms"]).iter().map(|term| text(&term["means"]).contains("[cut:"));
    assert_eq!(is_cut.collect::<Vec<_>>(), [true, true]);
}

#[test]
fn conditions_that_are_not_repeated_are_mentioned() {
    let project = Project::new(&[("a.brv", &format!("Headline.\n{}DO a\n- b", "IF c THEN ".repeat(50)))]);
    let decoded = project.json(&["decode", "a.brv"]);
    let statements = items(&decoded["messages"][0]["statements"]);
    assert_eq!(
        statements.iter().map(|found| items(&found["conditions"]).len()).collect::<Vec<_>>(),
        [50, 12]
    );
    assert!(text(&statements[1]["plain"]).starts_with("Under further conditions given above"));
}

#[test]
fn a_list_of_symbols_that_is_cut_says_so() {
    let project = Project::new(&[(DICT, &"AB = x\n".repeat(50_002))]);
    let symbols = Client::start(&project).request("workspace/symbol", json!({"query": "ab"}));
    assert_eq!(items(&symbols).len(), 50_001);
    assert_eq!(symbols[50_000]["name"], "[cut: more than the limit of 50,000 symbols]");
}

#[test]
fn long_json_escapes_what_a_terminal_would_act_on_and_loses_nothing() {
    let line = "é\u{202e}🍊\u{9b}x".repeat(30_000);
    let project = Project::new(&[("a.brv", &format!("Headline.\n{line}\n{}", "é\u{7f}\n".repeat(2000)))]);
    let outcome = project.run(&["decode", "a.brv", "--format", "json"]);
    assert!(!outcome.stdout.contains(['\u{202e}', '\u{9b}', '\u{7f}']));
    assert_eq!(outcome.json()["messages"][0]["statements"][0]["text"], line);
}

#[test]
fn a_message_with_too_many_defs_keeps_the_first_in_its_outline() {
    let project = Project::new(&[]);
    let (mut client, uri) = (Client::start(&project), project.uri("a.brv"));
    client.open(&uri, &format!("Headline.\n{}", "DEF AB = x\n".repeat(50_000)));
    let symbols = client.request("textDocument/documentSymbol", json!({"textDocument": {"uri": uri}}));
    assert_eq!(items(&symbols[0]["children"]).len(), 49_999);
    assert!(text(&symbols[1]["name"]).starts_with("[cut:"));
}

#[test]
fn only_the_projects_in_use_count_towards_the_limit_on_dictionaries() {
    let (project, thread) = (Project::new(&[]), "Headline.\nDO R.nope");
    let threads: Vec<String> = (0..6).map(|number| format!("p{number}/a.brv")).collect();
    for path in &threads {
        project.write(path, thread);
        project.write(&path.replace("a.brv", DICT), format!("{}\n", "x".repeat(MIB - 100)));
    }
    assert_eq!(project.codes(&threads.iter().map(String::as_str).collect::<Vec<_>>()), ["undefined-rule"; 6]);

    let mut client = Client::start(&project);
    let codes = threads.iter().flat_map(|path| {
        client.open(&project.uri(path), thread);
        client.codes(&project.uri(path))
    });
    assert_eq!(codes.collect::<Vec<_>>(), [&["undefined-rule"; 4][..], &["too-large"; 2]].concat());
    threads[..2].iter().for_each(|path| client.close(&project.uri(path)));
    threads[4..].iter().for_each(|path| client.await_codes(&project.uri(path), &["undefined-rule"]));
}

#[test]
fn a_huge_message_is_shown_as_written_and_the_rest_of_its_thread_works() {
    let body = format!("DO R.hidden\n```\n{}end", "a\n".repeat(MIB / 2));
    let thread = format!("One.\nDO R.nope\n~~~ from=dev\nTwo.\n{body}\n~~~\nThree.\nNO deploys; DO R.nope");
    let project = Project::new(&[(DICT, FERRY), ("a.brv", &thread)]);
    assert_eq!(project.codes(&[]), ["undefined-rule", "too-large", "undefined-rule"]);
    let page = project.run(&["decode", "a.brv"]);
    assert!(
        page.stdout.contains(&body)
            && page.stdout.contains("Not allowed  deploys")
            && page.stderr.contains("too-large")
    );
    assert!(
        project
            .run(&["decode", "a.brv", "--format=markdown"])
            .stdout
            .contains(&format!("````text\n{body}\n````"))
    );
    let message = &project.json(&["decode", "a.brv"])["messages"][1];
    assert_eq!(
        json!([message["too_large"], message["headline"], message["statements"][0]["text"]]),
        json!([true, "Two.", body])
    );
    assert!(project.run(&["log", "a.brv"]).stdout.contains(&body));
    for command in [&["expand", "a.brv"][..], &["log", "--open", "a.brv"]] {
        assert!(project.run(command).stderr.contains("too-large"), "{command:?}");
    }
    let call = json!({"cwd": project.root, "tool_name": "SendMessage", "tool_input": {"message": format!("Two.\n{body}")}});
    let hook = project.run_with_input(&["hook"], &call.to_string());
    assert!(hook.status == 0 && hook.stdout.contains("too-large") && !hook.stdout.contains("deny"));

    let (mut client, uri) = (Client::start(&project), project.uri("a.brv"));
    client.open(&uri, &thread);
    assert_eq!(client.codes(&uri), project.codes(&[]));
    assert!(client.hover(&uri, json!({"line": 3, "character": 1})).contains("1 MiB"));
}

#[test]
fn folds_are_cut_with_a_notice_and_too_many_references_are_refused() {
    let project = Project::new(&[(DICT, "PSR = a.rs")]);
    let (mut client, uri) = (Client::start(&project), project.uri("a.brv"));
    let mut place = client.open_at_cursor(&uri, &format!("A\n‸PSR\n{}", "~~~\nA\nPSR\n".repeat(100_000)));
    assert_eq!(items(&client.request("textDocument/foldingRange", place.clone())).len(), 100_000);
    client.wait_for(|message| {
        text(&message["params"]["message"]).starts_with("too-large: only the first 100,000 folds")
    });
    place["context"] = json!({"includeDeclaration": false});
    assert!(
        text(&client.exchange("textDocument/references", place)["error"]["message"]).starts_with("too-large")
    );
}

#[test]
fn a_source_with_too_many_clauses_asks_for_a_look() {
    let project = Project::new(&[("s.txt", &"if x ".repeat(6000)), ("d.brv", &"DO a\n".repeat(200))]);
    let outcome = project.run(&["verify", "s.txt", "d.brv"]);
    assert!(outcome.status == 3 && outcome.stdout.contains("too-large"), "{}", outcome.stdout);
}

#[test]
fn items_that_are_made_to_collide_stay_listed_with_a_notice() {
    let is_cut = |count: usize| {
        let thread = format!(
            "One.\n{}{}",
            "ASK #1 ok?\n".repeat(count),
            "~~~ from=a to=b\nOn #1.\nWILL see #1\n".repeat(count)
        );
        let thread = format!("~~~ from=c to=d\n{thread}");
        let outcome = Project::new(&[("a.brv", &thread)]).run(&["log", "--open", "a.brv", "--format=json"]);
        assert_eq!(items(&outcome.json()).len(), count * 2);
        outcome.stderr.contains("too-large")
    };
    assert_eq!([is_cut(300), is_cut(1500)], [false, true]);
}

#[test]
fn a_loss_that_may_be_in_unsearched_aliases_says_so() {
    let dictionary = format!("LNG = {}\nPSR = src/parser.rs\n", "word ".repeat(600));
    let verified = |uses: usize, source: &str| {
        let draft = format!("Headline.\n{}PSR\nlib/kept.rs", "LNG\n".repeat(uses));
        let project = Project::new(&[(DICT, &dictionary), ("s.txt", source), ("d.brv", &draft)]);
        let outcome = project.run(&["verify", "s.txt", "d.brv"]);
        (outcome.status, outcome.stdout.contains("too-large"))
    };
    assert_eq!(verified(10, "It is in src/parser.rs."), (0, false));
    assert_eq!(verified(400, "It is in src/parser.rs."), (1, true));
    assert_eq!(verified(400, "It is in lib/kept.rs."), (0, false));
}

#[test]
fn notes_that_are_cut_say_so() {
    let last_note = |count: usize| {
        let notes: String = (1..=count).map(|number| format!("; remark {number}")).collect();
        let project =
            Project::new(&[(DICT, &format!("PSR = src/parser.rs{notes}")), ("a.brv", "Headline.\nDO PSR")]);
        let decoded = project.json(&["decode", "a.brv"]);
        items(&decoded["messages"][0]["terms"][0]["notes"]).last().unwrap().clone()
    };
    assert_eq!(last_note(12), "remark 12");
    assert_eq!(last_note(13), "[cut: more than the limit of 12 notes]");
}

#[test]
fn links_that_are_cut_say_so_in_the_log() {
    let project = Project::new(&[(DICT, FERRY), ("notes.md", "")]);
    let (mut client, uri) = (Client::start(&project), project.uri("a.brv"));
    client.open(&uri, &format!("Headline.\n{}", "notes.md\n".repeat(20_001)));
    let links = client.request("textDocument/documentLink", json!({"textDocument": {"uri": uri}}));
    assert_eq!(items(&links).len(), 20_000);
    let warning =
        client.wait_for(|message| message["method"] == "window/logMessage" && message["params"]["type"] == 2);
    assert_eq!(
        warning["params"]["message"],
        format!("too-large: only the first 20,000 paths of {uri} are sent")
    );
}

#[test]
fn suggestions_that_are_cut_say_so() {
    let name = |number: usize| {
        [number % 26, number / 26].map(|n| char::from(b'a' + n as u8)).iter().collect::<String>()
    };
    let notices = |folders: usize, path: &str, uses: usize| {
        let line = |number: usize| format!("DO read {}\n", path.replace('#', &name(number))).repeat(uses);
        let thread = format!("Headline.\n{}", (0..folders).map(line).collect::<String>());
        let outcome = Project::new(&[(DICT, ""), ("a.brv", &thread)]).run(&["suggest"]);
        outcome.stderr.lines().filter(|line| line.starts_with("[cut")).collect::<String>()
    };
    let long = "team#/incident-runbook-for-the-night-shift-#.md";
    assert_eq!(notices(3, long, 10), "");
    assert_eq!(notices(30, long, 10), "[cut: the limit is 20 lines; add these and run again for more]");
    assert_eq!(notices(300, "team#/a.md", 2), "[cut: only the 200 likeliest candidates were weighed]");
}

#[test]
fn a_hover_counts_the_authors_that_it_leaves_out() {
    let dictionary: String = "ABCDEF".chars().map(|name| format!("Q{name} = reviewer {name}\n")).collect();
    let project = Project::new(&[(DICT, &dictionary)]);
    let (mut client, uri) = (Client::start(&project), project.uri("a.brv"));
    client.open(&uri, "Headline.\nDEC ship by=QA+QB+QC+QD+QE+QF");
    let hover = client.hover(&uri, json!({"line": 1, "character": 9}));
    assert!(hover.contains("reviewer D") && hover.contains("And 2 more."), "{hover}");
}

#[test]
fn a_padded_number_and_strings_in_strings_are_read() {
    let nested = (0..16)
        .fold(r#"{"message": "Hello.\nDO it"}"#.to_owned(), |inner, _| json!({"a": inner}).to_string());
    for text in [format!("Numbers.\nNUM {}1: #5", "0".repeat(70_000)), nested] {
        assert_eq!(Project::new(&[("a.brv", &text)]).run(&["decode", "a.brv"]).status, 0);
    }
}
