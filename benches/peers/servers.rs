//! Start-up, keystrokes, requests and memory, for each server.

use crate::measure::{median, typical};
use crate::session::{SERVERS, Session};

/// The servers take turns, so that a slow spell slows all alike. marksman takes only a few.
fn start_times() -> [f64; 4] {
    let mut times: [Vec<f64>; 4] = Default::default();
    for round in 0..101 {
        for (server, times) in
            SERVERS.iter().zip(&mut times).filter(|(server, _)| server.name != "marksman" || round < 3)
        {
            times.push(Session::start(server, 20).start_milliseconds);
        }
    }
    times.map(median)
}

pub fn compare() {
    println!(
        "| Server | Start | Diagnostics, 20 lines | Diagnostics, 10,000 | No work | Hover | Completion | Memory, 20 | Memory, 10,000 |"
    );
    println!("|---|--:|--:|--:|--:|--:|--:|--:|--:|");
    for (server, start) in SERVERS.iter().zip(start_times()) {
        let (mut small, mut large) = (Session::start(server, 20), Session::start(server, 10_000));
        let [keystroke_small, keystroke_large] =
            [&mut small, &mut large].map(|session| typical(|| session.keystroke()));
        if large.is_broken {
            large.keystroke();
        }
        let [idle, hover, completion] = ["brevity/nothing", "textDocument/hover", "textDocument/completion"]
            .map(|method| {
                let is_answered =
                    method == "brevity/nothing" || !large.client.ask(method, large.place)["result"].is_null();
                if is_answered {
                    format!("{:.3} ms", typical(|| _ = large.client.ask(method, large.place)))
                } else {
                    "–".to_owned()
                }
            });
        let [memory_small, memory_large] = [&small, &large].map(|session| session.client.megabytes("VmHWM"));
        println!(
            "| {} | {start:.1} ms | {keystroke_small:.3} ms | {keystroke_large:.3} ms | {idle} | {hover} | {completion} | {memory_small:.1} MB | {memory_large:.1} MB |",
            server.name
        );
    }
}

pub fn memory_over_edits() {
    let mut session = Session::start(&SERVERS[0], 10_000);
    for (edits, total) in [(1000, "1,000"), (99_000, "100,000")] {
        (0..edits).for_each(|_| session.keystroke());
        println!("After {total} edits to 10,000 lines: {:.1} MB", session.client.megabytes("VmRSS"));
    }
}
