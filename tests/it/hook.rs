//! The hook that lints a message before it is sent.

use crate::support::{DICT, FERRY, Project, text};
use expect_test::expect;
use serde_json::json;

fn hook(project: &Project, tool: &str, message: &str) -> String {
    let call = json!({"cwd": project.root, "tool_name": tool, "tool_input": {"to": "dev", "message": message, "prompt": message}});
    let outcome = project.run_with_input(&["hook"], &call.to_string());
    assert_eq!(outcome.status, 0);
    outcome.stdout
}

#[test]
fn an_error_stops_the_send_and_the_corrected_retry_goes_through() {
    let project = Project::new(&[(DICT, FERRY)]);
    expect![[r#"
        {"hookSpecificOutput":{"hookEventName":"PreToolUse","permissionDecision":"deny","permissionDecisionReason":"The message was not sent. Correct it and send it again:\n- line 2, at `R.rolout` (undefined-rule): No dictionary defines the rule `R.rolout`. Did you mean `R.rollout`?"}}
    "#]].assert_eq(&hook(&project, "SendMessage", "Please deploy.\nDO R.rolout"));
    assert!(hook(&project, "Agent", "Please deploy.\nDO R.rolout").contains("deny"));
    assert_eq!(hook(&project, "SendMessage", "Please deploy.\nDO R.rollout"), "");
}

#[test]
fn a_warning_goes_back_as_context_with_no_decision() {
    expect![[r#"
        {"hookSpecificOutput":{"additionalContext":"brevity-lsp warns about this message, and has not stopped it:\n- line 2, at `HOLD` (missing-slot): `HOLD` lacks its `UNTIL`. Write `HOLD <what> UNTIL <condition>`.","hookEventName":"PreToolUse"}}
    "#]].assert_eq(&hook(&Project::new(&[(DICT, FERRY)]), "SendMessage", "Please wait.\nHOLD #4"));
}

#[test]
fn it_is_silent_on_prose_other_tools_and_projects_that_it_cannot_judge() {
    let project = Project::new(&[(DICT, FERRY)]);
    assert_eq!(hook(&project, "SendMessage", "Hello, R.nope said \"this\nand that."), "");
    assert_eq!(hook(&project, "Bash", "Please deploy.\nDO R.nope"), "");
    assert_eq!(hook(&Project::new(&[]), "SendMessage", "Please deploy.\nDO «R.nope"), "");
    assert_eq!(hook(&Project::new(&[(DICT, "\0")]), "SendMessage", "Please deploy.\nDO R.nope"), "");
}

#[test]
fn the_reason_stays_short() {
    let output = hook(
        &Project::new(&[(DICT, FERRY)]),
        "SendMessage",
        &format!("Please.\n{}", format!("DO R.{}\n", "x".repeat(500)).repeat(50)),
    );
    let reply: serde_json::Value = serde_json::from_str(&output).unwrap();
    assert!(
        output.len() < 10_000
            && text(&reply["hookSpecificOutput"]["permissionDecisionReason"])
                .ends_with("and 40 more findings")
    );
}

#[test]
fn its_own_failures_exit_zero_and_answer_nothing() {
    let project = Project::new(&[(DICT, FERRY)]);
    for (arguments, input) in [
        (&["hook"][..], "{"),
        (&["hook"], ""),
        (&["hook"], "[1]"),
        (&["hook", "--bad"], "{}"),
        (&["--bad", "hook"], "{}"),
        (&["hook", "--dict", "gone"], "{}"),
    ] {
        let outcome = project.run_with_input(arguments, input);
        assert_eq!((outcome.status, outcome.stdout.as_str()), (0, ""), "{arguments:?} {input}");
    }
    assert_eq!(project.run(&["check", "hook", "--bad"]).status, 2);
}

#[test]
fn hints_do_not_crowd_an_error_out() {
    let hints = format!("#1 head={}\n", "7c41d09be0".repeat(4)).repeat(1100);
    let answer =
        hook(&Project::new(&[(DICT, FERRY)]), "SendMessage", &format!("Headline.\n{hints}DO R.nope"));
    assert!(answer.contains("deny") && answer.contains("R.nope"), "{answer}");
}

#[test]
fn english_is_never_stopped_and_a_report_without_a_verb_is_checked() {
    let project = Project::copy_of("tests/hook");
    let calls: Vec<serde_json::Value> = serde_json::from_str(&project.read("calls.json")).unwrap();
    for mut call in calls {
        call["cwd"] = json!(project.root);
        let answer = project.run_with_input(&["hook"], &call.to_string()).stdout;
        assert_eq!(call["stops"], answer.contains("deny"), "{call}");
    }
}
