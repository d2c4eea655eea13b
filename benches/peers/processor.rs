//! The processor time of a running server, with all its threads.

use crate::measure::median;
use std::time::Duration;

pub const ROUNDS: usize = 20;

/// Longer than any pause that the server waits for.
const PAUSE: Duration = Duration::from_millis(250);

/// The median milliseconds that `process` spends on a round of `work`, until it is quiet again. `work` is given the
/// round's number. Round 0 is not counted.
pub fn processor_time(process: u32, mut work: impl FnMut(usize)) -> f64 {
    let mut totals = Vec::new();
    for round in 0..=ROUNDS {
        work(round);
        totals.push(when_quiet(process));
    }
    median(totals.windows(2).map(|pair| pair[1] - pair[0]))
}

fn when_quiet(process: u32) -> f64 {
    std::thread::sleep(PAUSE);
    loop {
        let before = milliseconds_run(process);
        std::thread::sleep(PAUSE / 10);
        if milliseconds_run(process) == before {
            return before;
        }
    }
}

fn milliseconds_run(process: u32) -> f64 {
    let threads = std::fs::read_dir(format!("/proc/{process}/task")).unwrap().flatten();
    let stats = threads.filter_map(|thread| std::fs::read_to_string(thread.path().join("schedstat")).ok());
    stats.map(|stat| stat.split(' ').next().unwrap().parse::<f64>().unwrap() / 1e6).sum()
}
