//! Times of day, on either clock and in any zone.

use super::numbers::Numbers;
use super::{Fate, pattern};
use rustc_hash::FxHashSet;

const HALF_DAY: u32 = 12 * 60;

/// The minutes after midnight that the time at the start of `text` may mean.
fn readings(text: &str) -> Vec<u32> {
    let time = pattern!(r"^([0-9]{1,2}):([0-9]{2})(?::[0-9]{2})?(?i: ?([ap])\.?m\b| ?(Z|UTC|GMT)\b)?");
    let Some(found) = time.captures(text) else { return Vec::new() };
    let part = |index: usize| found[index].parse::<u32>().unwrap_or(0);
    let written = part(1) * 60 + part(2);
    match found.get(3).map(|half| half.as_str()) {
        Some("a" | "A") => vec![written % HALF_DAY],
        Some(_) => vec![written % HALF_DAY + HALF_DAY],
        None if found.get(4).is_some() || written >= HALF_DAY => vec![written],
        None => vec![written, written + HALF_DAY],
    }
}

pub fn times_in(text: &str) -> FxHashSet<u32> {
    let times = pattern!("[0-9]{1,2}:[0-9]{2}(?::[0-9]{2})?").find_iter(text);
    times.flat_map(|time| readings(&text[time.start()..])).collect()
}

/// What became of the time that `text` starts with. `own` has the draft's times that the source lacks.
pub fn fate(text: &str, drafted: &FxHashSet<u32>, own: &FxHashSet<u32>, numbers: &Numbers) -> Fate {
    let readings = readings(text);
    let Some(&time) = readings.first() else { return Fate::Kept };
    if readings.iter().any(|reading| drafted.contains(reading)) {
        return Fate::Kept;
    }
    // A draft gives its times in UTC, and zones differ by quarters of an hour.
    let is_utc = pattern!(r"^[0-9:.]+(?i: ?[ap]\.?m\.?)? ?(?:Z|UTC|GMT)(?:[^+\-A-Za-z]|$)").is_match(text);
    let has_zone =
        pattern!(r"^[0-9:.]+(?i: ?[ap]\.?m\.?)?(?: \(?[A-Z]{2,4}\b| ?[+-][0-9]{2}:?[0-9]{2})").is_match(text);
    if has_zone && !is_utc && own.iter().any(|other| other % 15 == time % 15) {
        return Fate::Kept;
    }
    // It may be "noon", "3pm" or a duration.
    let is_reworded = time % HALF_DAY == 0
        || [time / 60, time % HALF_DAY / 60].iter().any(|&hour| numbers.has(&hour.to_string()));
    if is_reworded || !own.is_empty() { Fate::Doubtful } else { Fate::Lost }
}
