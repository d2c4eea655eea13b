//! Shortening and expanding a document, and the rent of a dictionary's lines.

use super::snapshot::Snapshot;
use crate::dictionary::{Dictionary, DictionaryFile};
use crate::economy::{TOKENIZER, Usage, count_tokens, expansions, shortenings};
use crate::model::Model;
use crate::text::{Edit, Span, counted, grouped};

/// Definitions of one file that get a lens.
const MAX_LENSES: usize = 2000;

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

    pub fn usage(&self) -> Usage {
        let mut usage = Usage::default();
        self.models(|_| true).for_each(|(model, _)| usage.add(&model));
        usage
    }
}

/// A line for the top of the file, and one for each definition.
pub fn rent_lenses(file: &DictionaryFile, dictionary: &Dictionary, usage: &Usage) -> Vec<(Span, String)> {
    let rents: Vec<_> =
        file.definitions.iter().map(|definition| (definition, usage.rent(definition, file))).collect();
    let cut = if rents.len() > MAX_LENSES {
        format!(" · only the first {MAX_LENSES} definitions have a lens")
    } else {
        String::new()
    };
    let total = format!(
        "{} tokens to load ({TOKENIZER}) · its uses saved {} · {}% of the load limit{cut}",
        grouped(count_tokens(&file.text) as i64),
        grouped(rents.iter().map(|(_, rent)| rent.saved).sum()),
        dictionary.load_plan.percent_used()
    );
    let each = rents.iter().take(MAX_LENSES).map(|(definition, rent)| {
        let (tokens, uses) = (counted(rent.tokens, "token"), counted(rent.uses, "use"));
        (
            definition.name_span,
            format!(
                "{}: {tokens} ({TOKENIZER}), {uses}, saved {}",
                definition.name.written,
                grouped(rent.saved)
            ),
        )
    });
    [(Span::at(0), total)].into_iter().chain(each).collect()
}
