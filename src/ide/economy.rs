//! Shortening and expanding a document, and the rent of a dictionary's lines.

use super::snapshot::Snapshot;
use crate::dictionary::{Definition, Dictionary, DictionaryFile};
use crate::economy::{Rent, TOKENIZER, Usage, count_tokens, expansions, shortenings};
use crate::model::Model;
use crate::text::{Edit, counted, grouped, may_spell};
use crate::vocabulary::READY_RULE;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Swap {
    Shorten,
    Expand,
}

impl Swap {
    pub fn edits(self, model: &Model<'_>) -> Vec<Edit> {
        match self {
            Self::Shorten => shortenings(model),
            Self::Expand => expansions(model),
        }
    }
}

impl Snapshot {
    /// The edits for every message, and whether the budget for expanding ran out.
    pub fn swaps(&self, swap: Swap) -> (Vec<Edit>, bool) {
        let (mut edits, mut is_cut) = (Vec::new(), false);
        for (model, start) in self.models(|_| true) {
            edits.extend(swap.edits(&model).into_iter().map(|edit| edit.shifted(start)));
            is_cut = model.budget.is_spent();
        }
        (edits, is_cut)
    }

    /// The uses of all definitions, or at least those of `only`.
    pub fn usage(&self, only: Option<&Definition>) -> Usage {
        let mut usage = Usage::default();
        // `READY` cites its rule without spelling it.
        let key = only.map(|definition| definition.name.key.as_str()).filter(|&key| key != READY_RULE);
        self.models(|text| key.is_none_or(|key| may_spell(text, key)))
            .for_each(|(model, _)| usage.add(&model));
        usage
    }
}

/// The line for the top of a dictionary. `logged` is the number of messages in the project's transcripts.
pub fn total_rent(file: &DictionaryFile, dictionary: &Dictionary, usage: &Usage, logged: usize) -> String {
    let rents: Vec<Rent> = file.definitions.iter().map(|definition| usage.rent(definition, file)).collect();
    let (uses, saved) = (rents.iter().map(|rent| rent.uses).sum(), rents.iter().map(|rent| rent.saved).sum());
    let gain = match (uses, logged) {
        (0, 0) => "no transcripts to count its uses in".to_owned(),
        (0, _) => format!("not used in the transcripts' {}", counted(logged, "message")),
        (_, 0) => format!(
            "{} in threads saved {}, with no transcripts to count",
            counted(uses, "use"),
            grouped(saved)
        ),
        _ => format!("{} in transcripts and threads saved {}", counted(uses, "use"), grouped(saved)),
    };
    format!(
        "{} tokens to load ({TOKENIZER}) · {gain} · {}% of the load limit",
        grouped(count_tokens(&file.text) as i64),
        dictionary.load_plan.percent_used()
    )
}

/// The sentence for a definition's hover.
pub fn own_rent(definition: &Definition, file: &DictionaryFile, usage: &Usage) -> String {
    let Rent { tokens, uses, saved } = usage.rent(definition, file);
    let used = match uses {
        0 => "No thread or transcript of the project uses it".to_owned(),
        _ if saved < 0 => {
            format!("Its {} cost {} more than the words", counted(uses, "use"), grouped(-saved))
        }
        _ => format!("Its {} saved {}", counted(uses, "use"), grouped(saved)),
    };
    format!("It costs {} to load ({TOKENIZER}). {used}.", counted(tokens, "token"))
}
