//! `shorten` and `expand`: apply or remove aliases.

use super::terminal::{Failure, note, print_document, read_input};
use super::{Project, Status};
use crate::ide::{Snapshot, Swap};
use crate::limits::{MESSAGE_BYTES, excess};
use crate::project::{FileKind, absolute};
use crate::text::apply;
use std::path::PathBuf;

#[derive(clap::Args)]
pub struct Arguments {
    /// The thread; standard input if it is `-` or absent
    #[arg(default_value = "-", hide_default_value = true)]
    file: PathBuf,
}

pub fn run(arguments: &Arguments, swap: Swap, project: &mut Project) -> Result<Status, Failure> {
    if project.loader.kind_of(&absolute(&arguments.file)) == Some(FileKind::Dictionary) {
        return Err(Failure::new(format!("{} is a dictionary, and not a thread", arguments.file.display())));
    }
    let (text, encoding) =
        read_input(&arguments.file).map_err(|cause| Failure::reading(&arguments.file, &cause))?;
    let snapshot = Snapshot::new(text, project.environment_for(&arguments.file));
    snapshot.environment.config.dictionary.problems().iter().for_each(|problem| note(problem));
    let (edits, is_cut) = snapshot.swaps(swap);
    if is_cut {
        note("too-large: there is too much to expand, so the later aliases are left as they are");
    }
    if snapshot.too_large_messages().next().is_some() {
        note(&format!("too-large: a message is left as it is, since {}", excess(MESSAGE_BYTES)));
    }
    print_document(&apply(&snapshot.text, edits), encoding)?;
    Ok(Status::Fine)
}
