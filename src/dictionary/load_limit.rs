//! How much of the dictionaries upstream's loader passes on to an agent.
//!
//! It sends four parts, and the specification fills the first. Each file starts a new part, and is
//! cut between lines. Every line counts one unit more than its UTF-16 length, even the empty one
//! after a final line end.

use super::DictionaryFile;
use crate::text::{Encoding, Span, lines};
use std::sync::Arc;

pub const PART_UNITS: usize = 9300;
pub const DICTIONARY_PARTS: usize = 3;

#[derive(Debug, Default)]
pub struct LoadPlan {
    /// The units taken, with what a part leaves unfilled before the next begins.
    pub used: usize,
    /// For each file, its first line that holds text and is not loaded.
    pub first_dropped: Vec<Option<Span>>,
}

impl LoadPlan {
    pub fn of(files: &[Arc<DictionaryFile>]) -> Self {
        let (mut plan, mut part) = (Self::default(), 0);
        for file in files {
            let (mut filled, mut dropped) = (0, None);
            part += 1;
            for line in lines(&file.text) {
                let text = line.of(&file.text);
                let bom = usize::from(line.start == 0 && file.encoding == Encoding::Utf8WithBom);
                let units = bom + 1 + if text.is_ascii() { text.len() } else { text.encode_utf16().count() };
                if filled > 0 && filled + units > PART_UNITS {
                    (part, filled) = (part + 1, 0);
                }
                filled += units;
                if part > DICTIONARY_PARTS && !text.trim().is_empty() {
                    dropped = dropped.or(Some(line));
                }
            }
            plan.used = (part - 1) * PART_UNITS + filled.min(PART_UNITS);
            plan.first_dropped.push(dropped);
        }
        plan
    }

    pub fn percent_used(&self) -> usize {
        self.used * 100 / (PART_UNITS * DICTIONARY_PARTS)
    }

    pub fn drops_anything(&self) -> bool {
        self.first_dropped.iter().any(Option::is_some)
    }
}
