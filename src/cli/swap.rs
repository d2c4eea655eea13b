//! `shorten` and `expand`: apply or remove aliases.

use super::terminal::{Failure, note, print_document, read_input};
use super::{Exit, Project};
use crate::dictionary::{Expander, Use};
use crate::ide::{Snapshot, Swap};
use crate::limits::{MESSAGE_BYTES, excess};
use crate::project::{FileKind, absolute};
use crate::text::{Edit, Span, apply, code, cut, listed};
use crate::vocabulary::is_role;
use std::collections::BTreeSet;
use std::path::PathBuf;

#[derive(clap::Args)]
pub struct Arguments {
    /// The thread; standard input if it is `-` or absent
    #[arg(default_value = "-", hide_default_value = true)]
    file: PathBuf,
}

pub fn run(arguments: &Arguments, swap: Swap, project: &mut Project) -> Result<Exit, Failure> {
    if project.loader.kind_of(&absolute(&arguments.file)) == Some(FileKind::Dictionary) {
        return Err(Failure::new(format!("{} is a dictionary, and not a thread", arguments.file.display())));
    }
    let (text, encoding) =
        read_input(&arguments.file).map_err(|cause| Failure::reading(&arguments.file, &cause))?;
    let snapshot = Snapshot::new(text, project.environment_for(&arguments.file));
    snapshot.environment.config.dictionary.problems().iter().for_each(|problem| note(problem));
    let (edits, is_cut) = snapshot.swaps(swap);
    if let Some(notice) = snapshot.environment.config.dictionary.git_notice() {
        note(&notice);
    }
    if is_cut {
        note("too-large: there is too much to expand, so the later aliases are left as they are");
    }
    if snapshot.too_large_messages().next().is_some() {
        note(&format!("too-large: a message is left as it is, since {}", excess(MESSAGE_BYTES)));
    }
    let private = private_names(&snapshot, &edits);
    let left = if matches!(swap, Swap::Expand) { names_left(&snapshot, &edits) } else { BTreeSet::new() };
    print_document(&apply(&snapshot.text, edits), encoding)?;
    for name in private {
        note(&format!("The output holds the private meaning of {}, from DICT.local.md.", code(&name)));
    }
    if !left.is_empty() {
        let names = listed(left.iter().map(|name| code(name)), "and");
        note(&format!("These names are left as they are, and `decode` explains them: {}.", cut(&names, 400)));
    }
    Ok(Exit::Fine)
}

/// The aliases and rules that a reader of the output still needs the dictionary for.
fn names_left(snapshot: &Snapshot, edits: &[Edit]) -> BTreeSet<String> {
    let mut names = BTreeSet::new();
    for (model, start) in snapshot.models(|_| true) {
        let is_left = |used: &&Use| Span::find(start + used.span.start, edits, |edit| edit.span).is_none();
        let left = model.meant_uses().filter(is_left).map(|used| &used.definition.name.written);
        names.extend(left.filter(|name| !is_role(name)).cloned());
    }
    names
}

/// The private definitions that `edits` write out, and the aliases through which they do.
/// `shorten` too can do so, where it trades a private alias for a shared prefix and the rest of the path.
fn private_names(snapshot: &Snapshot, edits: &[Edit]) -> BTreeSet<String> {
    let mut names = BTreeSet::new();
    if !snapshot.environment.config.dictionary.has_private_file() {
        return names;
    }
    let is_replaced = |span: Span| Span::find(span.start, edits, |edit| edit.span).is_some();
    for (model, start) in snapshot.models(|_| true) {
        for used in model.uses.iter().filter(|used| is_replaced(used.span.shifted(start))) {
            Expander::read_briefly(model.scope(), model.text(), used);
            let private = model.budget.take_private();
            if !private.is_empty() {
                names.insert(used.definition.name.written.clone());
                names.extend(private);
            }
        }
    }
    names
}
