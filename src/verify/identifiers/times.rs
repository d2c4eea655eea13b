//! Times of day whose minutes a draft has changed. The hour is an identifier like any number.

use super::pattern;
use crate::text::Span;
use rustc_hash::FxHashSet;

/// Each with its hour on the 24-hour clock, and its minutes.
fn times_in(text: &str) -> impl Iterator<Item = (Span, u32, &str)> {
    pattern!(r"\b([0-2]?[0-9]):([0-5][0-9])((?i) ?p\.?m)?").captures_iter(text).filter_map(|found| {
        let (hour, minutes) = (found.get(1)?, found.get(2)?);
        let written: u32 = hour.as_str().parse().ok()?;
        let on_clock = if found.get(3).is_some() { written % 12 + 12 } else { written };
        Some((Span::new(hour.start(), minutes.end()), on_clock, minutes.as_str()))
    })
}

/// The times of `source` whose hour `draft` has only with other minutes.
pub fn changed_times(source: &str, draft: &str) -> Vec<Span> {
    let kept: FxHashSet<(u32, &str)> = times_in(draft).map(|(_, hour, minutes)| (hour, minutes)).collect();
    let is_changed = |&(_, hour, minutes): &(Span, u32, &str)| {
        !kept.contains(&(hour, minutes)) && kept.iter().any(|&(known, _)| known == hour)
    };
    times_in(source).filter(is_changed).map(|(span, ..)| span).collect()
}
