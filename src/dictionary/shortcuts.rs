//! The dictionary read backwards: from a value to the aliases that could stand for it.

use super::Dictionary;
use super::budget::Budget;
use super::expand::Expander;
use super::name::Kind;
use super::prefilter::{Prefilter, outline};
use rustc_hash::FxHashMap;

/// Patterns and commands with the same start that are tried.
const MAX_PER_START: usize = 32;
/// Stands for the argument while a definition is expanded.
const BLANK: char = '\u{e000}';

#[derive(Debug, Default)]
pub struct Shortcuts {
    /// By the whole value, or by its start up to a `/` or space.
    by_start: FxHashMap<String, Vec<Shortcut>>,
    starts: Prefilter,
    longest_start: usize,
}

#[derive(Debug)]
struct Shortcut {
    /// What is written before the argument.
    lead: String,
    /// The value's text round each place of the argument.
    pieces: Vec<String>,
}

impl Shortcuts {
    /// Only aliases that every recipient has, and that are not retired.
    pub fn of(dictionary: &Dictionary) -> Self {
        let (mut shortcuts, budget) = (Self::default(), Budget::default());
        let usable = dictionary.table.definitions().iter().filter(|found| {
            found.is_value && !found.is_private() && !found.is_retired() && dictionary.is_loaded(found)
        });
        for definition in usable.filter(|found| found.name.placeholders().count() <= 1) {
            let value = Expander::read_definition_briefly(
                dictionary.scope().within(&budget),
                definition,
                &[BLANK.to_string()],
            );
            // A shared alias may be built on a private one.
            if !budget.take_private().is_empty() {
                continue;
            }
            let mut pieces: Vec<String> = value.split(BLANK).map(str::to_owned).collect();
            pieces.extend((definition.kind() == Kind::Prefix).then(String::new));
            let start =
                if pieces.len() == 1 { &value } else { pieces[0].trim_end_matches(|c| c != '/' && c != ' ') }
                    .to_owned();
            let lead = format!(
                "{}{}",
                definition.name.key,
                if definition.kind() == Kind::Command { " " } else { "" }
            );
            shortcuts.longest_start = shortcuts.longest_start.max(start.len());
            shortcuts.starts.add(outline(start.as_bytes()));
            let known = shortcuts.by_start.entry(start).or_default();
            known.extend((known.len() < MAX_PER_START).then_some(Shortcut { lead, pieces }));
        }
        shortcuts
    }

    /// Spellings that may mean `value`. The caller checks that they read back as it.
    pub fn spellings(&self, value: &str) -> Vec<String> {
        let searched = value.bytes().take(self.longest_start).enumerate();
        let ends = searched.filter(|(_, byte)| matches!(byte, b'/' | b' ')).map(|(index, _)| index + 1);
        let starts = ends.chain([0, value.len()]).map(|end| &value[..end]);
        let known = starts.filter(|start| self.starts.may_have(outline(start.as_bytes())));
        let spell = |shortcut: &Shortcut| Some(format!("{}{}", shortcut.lead, shortcut.argument(value)?));
        known.filter_map(|start| self.by_start.get(start)).flatten().filter_map(spell).collect()
    }
}

impl Shortcut {
    fn argument<'v>(&self, value: &'v str) -> Option<&'v str> {
        let fixed: usize = self.pieces.iter().map(String::len).sum();
        let length = value.len().checked_sub(fixed)?.checked_div(self.pieces.len() - 1).unwrap_or(0);
        let argument = value.strip_prefix(&self.pieces[0])?.get(..length)?;
        (self.pieces.join(argument) == value).then_some(argument)
    }
}
