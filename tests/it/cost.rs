//! `cost`, from figures, from a team file and from transcripts.

use crate::support::{DICT, Project, items};
use expect_test::expect;
use serde_json::{Value, json};

#[test]
fn break_even_matches_upstreams_published_ranges() {
    let project = Project::new(&[]);
    let cheap = ["--write", "1.25", "--read", "0.1"];
    for (saving, prices, sent, received) in
        [("60", &[][..], 64, 92), ("37", &[], 104, 149), ("60", &cheap, 76, 101), ("37", &cheap, 123, 164)]
    {
        let report = project.json(
            &[&["cost", "--load-tokens", "3200", "--turns", "200", "--saving", saving], prices].concat(),
        );
        assert_eq!(report["break_even"], json!({"all_sent": sent, "all_received": received}));
    }
}

#[test]
fn cost_uses_the_real_dictionary_and_says_no_plainly() {
    let team = r#"[{"name": "lead", "turns": 900, "sent": 120, "received": 90}, {"name": "dev", "turns": 40, "sent": 1, "received": 1, "first": 0}]"#;
    let project = Project::new(&[(DICT, "TOC = docs/index.md\n"), ("team.json", team)]);
    expect![[r#"
        Each agent loads 2,625 tokens (2,618 of specification and 7 of dictionaries, by cl100k_base), and each message saves 20.

        Each agent, with the tokens that its messages save and its net under `always`.
        A hub's own messages pay for its load.
          agent  calls  sent  received  saved      net
          lead     900   120        90  4,200  -13,275
          dev       40     1         1     40  -10,300

        The team's net, in input-token equivalents:
          always         -23,575  every agent loads it at the start
          first-message  -30,053  each agent loads it at its first message
          hub-first      -30,053  hubs at the start, the others at their first message
          hub-only             0  nobody loads it, since no agent is a hub

        No: loading brevity does not pay for this team, however it is loaded.
    "#]].assert_eq(&project.run(&["cost", "team.json", "--saving", "20"]).stdout);
    assert!(project.run(&["cost", "team.json", "--saving", "90"]).stdout.contains("Yes: "));
    project.write("team.json", r#"[{"name": "lead", "turns": -1}]"#);
    let outcome = project.run(&["cost", "team.json", "--saving", "20"]);
    assert!(
        outcome.status == 2 && outcome.stderr.contains(r#"team.json: entry 1 ("lead"): turns: "#),
        "{}",
        outcome.stderr
    );
}

/// A load of 1,000 tokens held for 100 calls costs 7,000, and a message saves 100.
fn figures(team: &Value, flags: &[&str]) -> Value {
    let project = Project::new(&[("team.json", &team.to_string())]);
    project.json(&[&["cost", "team.json", "--load-tokens", "1000", "--saving", "100"], flags].concat())
}

#[test]
fn each_extra_cost_changes_what_holding_the_load_costs() {
    let silent = json!([{"name": "a", "turns": 100, "sent": 0, "received": 0}]);
    for (flags, net) in [
        (&[][..], -7000),
        (&["--skill-entry", "100"], -7700),
        (&["--reinject", "1.5"], -10000),
        (&["--reinject-every", "30"], -13000),
        (&["--idle-misses", "0.1"], -26500),
        (&["--model", "claude-fable-5-1"], -4500),
        (&["--model", "another"], -12000),
        (&["--model", "another", "--read", "0.01"], -3000),
    ] {
        assert_eq!(figures(&silent, flags)["policies"]["always"], net, "{flags:?}");
    }
}

#[test]
fn hubs_gain_on_their_traffic_with_each_other_and_with_readers() {
    let agent = |name, sent, received| json!({"name": name, "turns": 100, "sent": sent, "received": received, "first": 0});
    // Each gains 100 × (20 × 5 + 20 × 2 + 0.05 × 100 × 41 / 2) = 24,250.
    let pair = figures(&json!([agent("a", 20, 20), agent("b", 20, 20)]), &[]);
    assert_eq!(pair["policies"]["always"], 2 * (24250 - 7000));
    assert!((34490..=34500).contains(&pair["policies"]["hub-only"].as_i64().unwrap()), "{pair}");
    assert!(pair["policies"]["hub-reader"].is_null());

    let star = json!([agent("hub", 30, 0), agent("x", 0, 10), agent("y", 0, 10), agent("z", 0, 10)]);
    let star = figures(&star, &["--reader-tokens", "100"]);
    let hubs: Vec<_> = items(&star["agents"]).iter().map(|row| row["hub"] == true).collect();
    assert_eq!(hubs, [true, false, false, false]);
    assert_eq!(star["policies"]["hub-only"], -7000);
    // The hub gains 22,750. A reader gains 4,750, and holds 238 tokens for 1,666.
    assert_eq!(star["policies"]["hub-reader"], 22750 - 7000 + 3 * (4750 - 1666));
    assert_eq!(star["largest_card"], (22750 - 7000 + 3 * (4750 - 966)) / 21);
}

#[test]
fn the_answer_agrees_with_the_figures_above_it() {
    let readers = (0..30).map(|_| json!({"turns": 100, "sent": 0, "received": 10}));
    let team: Value = readers.chain([json!({"turns": 100, "sent": 300, "received": 0})]).collect();
    let project = Project::new(&[("team.json", &team.to_string())]);
    let text = project.run(&["cost", "team.json", "--saving", "30"]).stdout;
    assert!(text.lines().last().unwrap().contains("--reader-tokens"), "{text}");
    let text =
        project.run(&["cost", "--turns", "100", "--saving", "30", "--output", "0", "--read", "0"]).stdout;
    assert!(text.contains("at 88 messages received"), "{text}");
}

#[test]
fn the_arm_in_force_decides_the_load() {
    let project = Project::new(&[(DICT, "TOC = docs/index.md\n")]);
    project.write("team.json", r#"[{"name": "a", "turns": 100, "sent": 50, "received": 50}]"#);
    for (arm, load, answer) in
        [("lite", 339, "Yes: "), ("terse", 167, "Yes: "), ("off", 0, "No: brevity is off")]
    {
        project.write(".brevity/arm", arm);
        let report = project.json(&["cost", "team.json", "--saving", "20"]);
        assert_eq!((&report["arm"], &report["load_tokens"]), (&json!(arm), &json!(load)));
        let text = project.run(&["cost", "team.json", "--saving", "20"]).stdout;
        assert!(text.lines().last().unwrap().starts_with(answer), "{text}");
    }
}

fn response(id: &str, minute: u32, output: u32, content: Value) -> String {
    let usage = json!({
        "input_tokens": 10, "output_tokens": output, "cache_read_input_tokens": 20000,
        "cache_creation_input_tokens": 500,
        "cache_creation": {"ephemeral_5m_input_tokens": 400, "ephemeral_1h_input_tokens": 100},
    });
    let message = json!({"id": id, "model": "claude-opus-5-5", "usage": usage, "content": [content]});
    let time = format!("2031-01-02T09:{minute:02}:00Z");
    format!(
        "{}\n",
        json!({"type": "assistant", "uuid": format!("{id}-{output}"), "timestamp": time, "message": message})
    )
}

#[test]
fn transcripts_give_the_calls_the_bill_and_the_saving_but_no_text() {
    let send = |id, message| json!({"type": "tool_use", "id": id, "name": "SendMessage", "input": {"to": "dev", "message": message}});
    let say = || json!({"type": "text", "text": "Thinking."});
    let title = |name| format!("{}\n", json!({"type": "custom-title", "customTitle": name}));
    let lead = [
        title("lead"),
        // Two lines of one call, of which the last has the whole usage.
        response("m1", 1, 1, say()),
        response("m1", 1, 58, send("t1", "DO rebase #412 on main WHEN #410 merged\nNO touch src/secret.rs")),
        response(
            "m2",
            2,
            58,
            send("t2", "Could you have a look at the secret report when you have a moment?"),
        ),
        response("m3", 3, 58, say()).replace("claude-opus-5-5", "<synthetic>"),
    ];
    let project = Project::new(&[
        ("day/lead.jsonl", &lead.concat()),
        ("day/dev.jsonl", &(title("dev") + &response("m4", 4, 58, say()))),
    ]);
    let report = project.json(&["cost", "--from", "day"]);
    // A call is billed 10 + 5 × 58 + 1.25 × 400 + 2 × 100 + 0.05 × 20,000.
    assert_eq!(report["bill"], 3 * 2000);
    let row = |row: &Value| {
        json!(["name", "turns", "sent", "received", "counted", "saved"].map(|field| &row[field]))
    };
    let rows: Vec<_> = items(&report["agents"]).iter().map(row).collect();
    assert_eq!(rows, [json!(["dev", 1, 0, 2, 1, 3]), json!(["lead", 2, 2, 0, 1, 3])]);

    let text = project.run(&["cost", "--from", "day"]).stdout;
    assert!(!text.contains("secret") && !report.to_string().contains("secret"));
    expect![[r#"
        Each agent loads 2,618 tokens (2,618 of specification and 0 of dictionaries, by cl100k_base).
        What a message in brevity saves is estimated from its length. Prose saves nothing.

        Each agent, with the tokens that its messages save and its net under `always`.
        A hub's own messages pay for its load.
          agent  calls  sent  received  in brevity  saved   bill     net
          dev        1     0         2           1      3  2,000  -5,360
          lead       2     2         0           1      3  4,000  -5,481

        The team's net, in input-token equivalents and as a share of its bill of 6,000:
          always         -10,841  -180.69%  every agent loads it at the start
          first-message  -11,414  -190.23%  each agent loads it at its first message
          hub-first      -11,414  -190.23%  hubs at the start, the others at their first message
          hub-only             0     0.00%  nobody loads it, since no agent is a hub

        No: loading brevity does not pay for this team, however it is loaded.
    "#]]
    .assert_eq(&text);
    let what_if = project.run(&["cost", "--from", "day", "--saving", "900"]).stdout;
    assert!(what_if.lines().last().unwrap().starts_with("Yes: "), "{what_if}");

    project.write("day.brv", "DO rebase #412\n");
    let outcome = project.run(&["cost", "--from", "day.brv"]);
    assert!(outcome.status == 2 && outcome.stderr.contains("found no model call"), "{}", outcome.stderr);
}

#[test]
fn an_advisors_tokens_are_billed_besides() {
    let iterations = json!([
        {"type": "message", "input_tokens": 10, "output_tokens": 2},
        {"type": "advisor_message", "input_tokens": 1000, "output_tokens": 100},
    ]);
    let usage = json!({"input_tokens": 10, "output_tokens": 2, "iterations": iterations});
    let line = json!({"type": "assistant", "message": {"id": "m1", "usage": usage}});
    let report = Project::new(&[("a.jsonl", &line.to_string())]).json(&["cost", "--from", "a.jsonl"]);
    assert_eq!([&report["bill"], &report["agents"][0]["turns"]], [20 + 1500, 1]);
}

#[test]
fn each_message_saves_what_its_own_arm_does() {
    let cost = |kind: &str, arms: &[&str]| {
        let mut lines = String::new();
        for (minute, arm) in (1..).zip(arms) {
            let attachment = json!({"type": kind, "content": [format!("<!-- brevity arm: {arm} -->")]});
            lines += &format!("{}\n", json!({"type": "attachment", "attachment": attachment}));
            // It has 1,000 tokens.
            let input = json!({"to": "dev", "message": format!("the{}", " cat".repeat(999))});
            let send = json!({"type": "tool_use", "id": arm, "name": "SendMessage", "input": input});
            lines += &response(&format!("m{minute}"), minute, 1, send);
        }
        let report = Project::new(&[("a.jsonl", &lines)]).json(&["cost", "--from", "a.jsonl"]);
        json!([report["arm"], report["load_tokens"], report["agents"][0]["saved"]])
    };
    let hook = "hook_additional_context";
    assert_eq!(cost(hook, &["terse"]), json!(["terse", 167, 114]));
    assert_eq!(cost(hook, &["off"]), json!(["off", 0, 0]));
    assert_eq!(cost(hook, &["brevity"]), json!(["brevity", 2618, 0]));
    assert_eq!(cost(hook, &["lite", "off", "terse", "lite"]), json!(["lite", 339, 304]));
    assert_eq!(cost("file", &["terse"]), json!(["brevity", 2618, 0]));
}
