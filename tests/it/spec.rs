//! Runs `spec/cases`. `UPDATE_EXPECT=1 cargo test` rewrites the expected sections.

use crate::support::{DICT, Project, items, repository, text};
use serde_json::Value;

fn run_cases(name: &str) {
    let path = repository().join("spec/cases").join(name);
    let source = std::fs::read_to_string(&path).unwrap();
    let mut cases = source.split("\n=== ");
    let mut actual = cases.next().unwrap().to_owned();
    for case in cases {
        let mut sections = case.trim_end().split("\n--- ");
        actual += &format!("\n=== {}\n", sections.next().unwrap());
        let project = Project::new(&[]);
        for section in sections {
            let (title, body) = section.split_once('\n').unwrap_or((section, ""));
            let file = match title {
                "dictionary" => Some(DICT),
                "private dictionary" => Some(".brevity/DICT.local.md"),
                "thread" => Some("a.brv"),
                _ => None,
            };
            file.into_iter().for_each(|file| project.write(file, body));
            let lines = if file.is_some() { vec![body.to_owned()] } else { observe(&project, title) };
            actual +=
                &format!("--- {title}\n{}", lines.iter().map(|line| format!("{line}\n")).collect::<String>());
        }
    }
    expect_test::expect_file![path].assert_eq(&actual);
}

fn observe(project: &Project, what: &str) -> Vec<String> {
    let decoded = |field: &str| -> Vec<Value> {
        let thread = project.json(&["decode", "a.brv"]);
        items(&thread["messages"])
            .iter()
            .flat_map(|message| message[field].as_array().cloned().unwrap_or(vec![message.clone()]))
            .collect()
    };
    match what {
        "definitions" => items(&project.json(&["dict"])["definitions"]).iter().map(definition).collect(),
        "findings" => items(&project.json(&["check"])).iter().map(|found| finding(project, found)).collect(),
        "headlines" => decoded("")
            .iter()
            .map(|message| {
                format!("{}: {} {}", message["line"], text(&message["headline"]), message["envelope"])
            })
            .collect(),
        "statements" => decoded("statements").iter().map(statement).collect(),
        "plain" => decoded("statements").iter().map(|found| text(&found["plain"]).to_owned()).collect(),
        "page" => project.run(&["decode", "a.brv"]).stdout.lines().map(str::to_owned).collect(),
        "terms" => decoded("terms")
            .iter()
            .map(|term| format!("{} => {}", text(&term["name"]), text(&term["means"])))
            .collect(),
        "unknown" => decoded("unknown").iter().map(|word| text(word).to_owned()).collect(),
        other => panic!("there is no section `{other}`"),
    }
}

fn definition(found: &Value) -> String {
    let notes: String = items(&found["notes"]).iter().map(|note| format!(" [{}]", text(note))).collect();
    format!("{} {} => {}{notes}", text(&found["kind"]), text(&found["name"]), text(&found["expansion"]))
        .trim_end()
        .to_owned()
}

fn statement(found: &Value) -> String {
    let condition = |one: &Value| format!(" [{} {}]", text(&one["keyword"]), text(&one["text"]));
    let conditions: String = items(&found["conditions"]).iter().map(condition).collect();
    let verb = found["verb"].as_str().unwrap_or(if found["kind"] == "statement" {
        "claim"
    } else {
        text(&found["kind"])
    });
    format!("{verb} by {}{conditions}: {}", text(&found["actor"]), text(&found["text"])).trim_end().to_owned()
}

fn finding(project: &Project, found: &Value) -> String {
    let number = |field: &str| found[field].as_u64().unwrap() as usize - 1;
    let source = project.read(text(&found["path"]));
    let line = source.lines().nth(number("line")).unwrap();
    let marked: String = line.chars().take(number("end_column")).skip(number("column")).collect();
    format!("{} {} at {marked}: {}", found["line"], text(&found["code"]), text(&found["message"]))
}

#[test]
fn dictionaries() {
    run_cases("dictionaries.txt");
}

#[test]
fn aliases() {
    run_cases("aliases.txt");
}

#[test]
fn threads() {
    run_cases("threads.txt");
}

#[test]
fn statements() {
    run_cases("statements.txt");
}

#[test]
fn structure() {
    run_cases("structure.txt");
}

#[test]
fn findings() {
    run_cases("findings.txt");
}

#[test]
fn english() {
    run_cases("english.txt");
}
