//! The ways in which a message reaches an agent, or fails to, on invented transcripts.

use crate::log::{at, call, receipt, result, send, summary, transcript};
use crate::support::{Project, strings};
use expect_test::expect;
use serde_json::{Value, json};

fn told(minute: u32, content: &str) -> Value {
    json!({"type": "user", "timestamp": at(minute), "message": {"content": content}})
}

fn from_teammate(minute: u32, body: &str) -> Value {
    told(minute, &format!("<teammate-message teammate_id=\"dev\">\n{body}\n</teammate-message>"))
}

fn idle(minute: u32, answer: Option<&str>) -> Value {
    from_teammate(minute, &json!({"type": "idle_notification", "result": answer}).to_string())
}

fn notice(minute: u32, outcome: &str) -> Value {
    told(
        minute,
        &format!("[Cross-session delivery notice] Your message was {outcome} (recipient: uds:/run/7.sock)."),
    )
}

/// The messages of these transcripts, and then the notes.
fn log(files: &[(&str, &str, &[Value])]) -> String {
    let project = Project::new(&[]);
    for (path, title, lines) in files {
        project.write(&format!("t/{path}.jsonl"), transcript(title, lines));
    }
    let outcome = project.run(&["log", "t", "--format=json"]);
    summary(&outcome.json()) + &outcome.stderr.replace('\\', "/")
}

#[test]
fn an_idle_notice_holds_an_answer_unless_it_repeats_the_last_message() {
    let mut with_origin = idle(6, None);
    with_origin["origin"] = json!({"kind": "peer", "name": "dev"});
    let lead = [
        idle(1, Some("Four links.")),
        from_teammate(2, "Done."),
        idle(3, Some("Done.")),
        idle(4, Some("Done.")),
        idle(5, None),
        with_origin,
        idle(8, Some("Yours now.")),
    ];
    let dev = [send("a", 7, "qa", "Yours now.")];
    assert_eq!(
        log(&[("lead", "lead", &lead), ("dev", "dev", &dev)]),
        "dev > lead: Four links.\ndev > lead: Done.\ndev > lead: Done.\ndev > qa: Yours now.\ndev > lead: Yours now.\n"
    );
}

#[test]
fn a_stored_result_is_unescaped_once() {
    let stored = "<task-notification><task-id>a1</task-id><result>1 -&gt; 2 &amp;&amp; &amp;lt; &copy;</result></task-notification>";
    assert_eq!(log(&[("lead", "lead", &[told(1, stored)])]), "a1 > lead: 1 -> 2 && &lt; &copy;\n");
}

#[test]
fn a_subagent_and_its_parent_write_to_each_other() {
    let mut follow_up = told(
        3,
        "The coordinator sent a message while you were working:\nThe index too.\n\nAddress this before completing your current task.",
    );
    follow_up["origin"] = json!({"kind": "coordinator"});
    let child = [told(1, "Look."), follow_up, send("c", 4, "main", "Both are fine.")];
    let lead = [
        call("a", 1, "Agent", json!({"prompt": "Look."})),
        result("a", false, json!({"agentId": "a1"})),
        send("b", 2, "a1", "The index too."),
        send("d", 5, "main", "To an agent of that name."),
    ];
    let child = ("lead/subagents/agent-a1", "scout", &child[..]);
    assert_eq!(log(&[child]), "team-lead > scout: The index too.\nscout > team-lead: Both are fine.\n");
    assert_eq!(
        log(&[("lead", "lead", &lead), child]),
        "lead > scout: Look.\nlead > scout: The index too.\nscout > lead: Both are fine.\nlead > main: To an agent of that name.\n"
    );
}

#[test]
fn an_undelivered_message_opens_and_settles_nothing() {
    let dev = [
        receipt("a", 1, "lead", "Tell me.\nASK1 which port?"),
        send("b", 2, "lead", "It is 8443.\nA1 8443\nDO open the port"),
        notice(2, "held for approval"),
        send("c", 4, "qa", "Unrelated."),
        notice(7, "not approved before expiry"),
    ];
    let project = Project::new(&[("dev.jsonl", &transcript("dev", &dev))]);
    let outcome = project.run(&["log", "--open", "--format=json", "dev.jsonl"]);
    assert_eq!(strings(&outcome.json(), "text"), ["ASK1 which port?"]);
    assert_eq!(
        outcome.stderr,
        "Left out 1 undelivered message:\n  from dev to lead at 2031-01-02T09:02:00Z, «It is 8443.» (dev.jsonl:3)\n"
    );
    let notes = project.run(&["cost", "--from", "dev.jsonl"]).stderr;
    assert!(notes.contains("(dev.jsonl:3)") && !notes.contains("8443"), "{notes}");
}

#[test]
fn a_held_message_counts_once_it_is_released_or_received() {
    let held = [send("a", 1, "lead", "Hello."), notice(1, "held for approval")];
    let released = [&held[..], &[notice(2, "approved and released")]].concat();
    assert!(log(&[("dev", "dev", &held)]).starts_with("Left out 1 undelivered message:"));
    assert_eq!(log(&[("dev", "dev", &released)]), "dev > lead: Hello.\n");
    let lead = [receipt("b", 3, "dev", "Hello.")];
    assert_eq!(log(&[("dev", "dev", &held), ("lead", "lead", &lead)]), "dev > lead: Hello.\n");
}

#[test]
fn a_notice_that_fits_several_sends_or_none_says_so() {
    let one_of_two = [send("a", 1, "web", "One."), send("b", 1, "qa", "Two."), notice(2, "refused")];
    expect![[r#"
        dev > web: One.
        dev > qa: Two.
        Kept 2 messages that may not have been delivered, since a notice fits several:
          from dev to web at 2031-01-02T09:01:00Z, «One.» (t/dev.jsonl:2)
          from dev to qa at 2031-01-02T09:01:00Z, «Two.» (t/dev.jsonl:3)
    "#]]
    .assert_eq(&log(&[("dev", "dev", &one_of_two)]));
    let both = [&one_of_two[..], &[notice(2, "denied")]].concat();
    assert!(log(&[("dev", "dev", &both)]).starts_with("Left out 2 undelivered messages:"));
    let address =
        told(0, "<cross-session-message from=\"uds:/run/7.sock\" name=\"web\">Hi.</cross-session-message>");
    let known = [&[address], &one_of_two[..]].concat();
    assert!(log(&[("dev", "dev", &known)]).starts_with("web > dev: Hi.\ndev > qa: Two.\nLeft out 1 "));
    assert!(log(&[("dev", "dev", &[notice(2, "refused")])]).starts_with("Found no send "));
}

#[test]
fn a_transcript_without_turns_is_no_unknown_format() {
    for kind in ["last-prompt", "mode", "permission-mode"] {
        let project = Project::new(&[("a.jsonl", &json!({"type": kind}).to_string())]);
        assert_eq!(project.run(&["log", "a.jsonl"]).stderr, "", "{kind}");
    }
}
