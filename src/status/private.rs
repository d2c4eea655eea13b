//! The paths that only a private meaning spells out. The state is worked out with them, so that its facts are the
//! same in every format, and for passing on each is put back as its agent wrote it.

use crate::dictionary::{Dictionary, Expander};
use crate::model::Model;
use crate::state::{Claim, Conflict, File, Place, State, plain_path};
use crate::text::{Span, code};
use crate::transcript::Record;
use rustc_hash::FxHashMap;
use std::collections::{BTreeMap, BTreeSet};
use std::rc::Rc;

/// Stands for a path that a limit kept from being traced to its alias.
const UNTRACED: &str = "[cut: a path that may be private]";

/// How each path was written.
type Spellings = FxHashMap<String, String>;

#[derive(Default)]
pub struct PrivatePaths {
    /// By the statement that claims them.
    spellings: FxHashMap<Place, Spellings>,
    /// The private definitions that they come from.
    pub names: BTreeSet<String>,
}

impl PrivatePaths {
    pub fn find(state: &State, records: &[Record], dictionary: &Dictionary) -> Self {
        let mut found = Self::default();
        if !dictionary.has_private_file() {
            return found;
        }
        let mut claims: Vec<(Place, &str)> = Vec::new();
        for file in &state.files {
            claims.extend(file.claims.iter().map(|claim| (claim.place, file.path.as_str())));
        }
        claims.sort_unstable();
        let budget = Rc::default();
        for in_message in claims.chunk_by(|a, b| a.0.message == b.0.message) {
            let text = records[in_message[0].0.message].in_thread();
            let model = Model::new(&text, Default::default(), dictionary).sharing(&budget);
            for in_statement in in_message.chunk_by(|a, b| a.0 == b.0) {
                found.add_statement(&model, in_statement);
            }
        }
        found
    }

    /// `claims` are those of one statement.
    fn add_statement(&mut self, model: &Model<'_>, claims: &[(Place, &str)]) {
        let place = claims[0].0;
        let mut values = private_values(model, place.span);
        // A `FIX` hands on the files of the claim that it quotes.
        for quote in model.atoms(place.span).iter().filter_map(|atom| model.quoted(atom)) {
            let quoted = Model::of_phrase(model.written(quote), model.dictionary).sharing(&model.budget);
            values.extend(private_values(&quoted, Span::whole(quoted.text())));
        }
        for &(_, path) in claims {
            let written = match values.get(path) {
                Some(value) => {
                    self.names.extend(value.names.iter().cloned());
                    &value.written
                }
                None if model.budget.is_spent() => UNTRACED,
                None => continue,
            };
            self.spellings.entry(place).or_default().insert(path.to_owned(), written.to_owned());
        }
    }

    /// The alias by which `claim` named the file, if its path is private.
    pub fn in_claim(&self, path: &str, claim: &Claim) -> Option<&String> {
        self.spellings.get(&claim.place)?.get(path)
    }

    /// The private path that a conflict's message names, and its alias.
    pub fn in_conflict(&self, conflict: &Conflict) -> Option<(&String, &String)> {
        let mut spellings =
            conflict.places.iter().rev().filter_map(|place| self.spellings.get(place)).flatten();
        spellings.find(|(path, _)| conflict.message.contains(&code(path)))
    }

    /// Takes them out of `state`, so that no page can show one.
    pub fn withhold(&self, state: &mut State) {
        for conflict in &mut state.conflicts {
            if let Some((path, written)) = self.in_conflict(conflict) {
                conflict.message = conflict.message.replace(&code(path), &code(written));
            }
        }
        let mut files: BTreeMap<String, Vec<Claim>> = BTreeMap::new();
        for File { path, claims } in std::mem::take(&mut state.files) {
            for claim in claims {
                files.entry(self.in_claim(&path, &claim).unwrap_or(&path).clone()).or_default().push(claim);
            }
        }
        state.files = files.into_iter().map(|(path, claims)| File { path, claims }).collect();
    }
}

/// An alias whose value comes from private definitions.
struct PrivateValue {
    written: String,
    names: BTreeSet<String>,
}

/// Those in `span`, by their values as the state keeps a path.
fn private_values(model: &Model<'_>, span: Span) -> FxHashMap<String, PrivateValue> {
    let mut values = FxHashMap::default();
    for used in model.uses_in(span).iter().filter(|used| used.definition.is_value) {
        let value = Expander::read_briefly(model.scope(), model.text(), used);
        let names = model.budget.take_private();
        if !names.is_empty() {
            let path = plain_path(&value);
            values.insert(
                path.to_owned(),
                PrivateValue { written: model.written(used.span).to_owned(), names },
            );
        }
    }
    values
}
