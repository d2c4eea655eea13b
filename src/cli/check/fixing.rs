//! `check --fix`: applies the fixes that cannot change meaning, and writes the files.

use crate::cli::terminal::{Failure, note};
use crate::ide::{DocumentKind, Environment, Snapshot};
use crate::lint::safe_fixes;
use crate::message::MessagePlace;
use crate::project::{self, FileKind, INVALID_BYTES, Loader, ReadError, absolute};
use crate::text::{Edit, apply, counted, with_longer_fences};
use std::fmt::Display;
use std::path::Path;
use std::sync::Arc;

/// The first cleans pastes up, and the second mends what they held.
const ROUNDS: usize = 2;

/// Fixes a thread or Markdown file on disk, and then `file`. Says whether it changed.
pub fn fix_thread(path: &Path, file: &mut Snapshot) -> Result<bool, Failure> {
    let environment = &file.environment;
    let (mut text, mut count) = (file.text.clone(), 0);
    for _ in 0..ROUNDS {
        let places = environment.messages(&text);
        let fixes = safe_fixes(&text, &places, environment.context());
        if fixes.is_empty() {
            break;
        }
        count += fixes.len();
        let mut edits: Vec<Edit> = fixes.into_iter().flat_map(|fix| fix.edits).collect();
        let others = unedited(&places, &edits);
        if matches!(environment.kind, DocumentKind::Markdown) {
            edits = with_longer_fences(&text, edits);
        }
        let fixed = apply(&text, edits);
        if !still_stand(&others, &text, &fixed, environment) {
            return Err(refusal(path, &"a fix would change how its other messages are read"));
        }
        text = fixed;
    }
    if count > 0 {
        write(path, file, &text, count)?;
        file.text = text;
    }
    Ok(count > 0)
}

/// Follows the moves that git saw, if `path` is a dictionary. `folder` is the working directory.
pub fn fix_dictionary(
    path: &Path,
    base: Option<&str>,
    loader: &mut Loader,
    folder: &Path,
) -> Result<(), Failure> {
    let whole = absolute(path);
    if loader.kind_of(&whole) != Some(FileKind::Dictionary) {
        return Ok(());
    }
    loader.release_unused();
    let mut environment = loader.environment(Some(&whole), FileKind::Dictionary, folder);
    let DocumentKind::Dictionary(dictionary, history) = &mut environment.kind else { return Ok(()) };
    // The check that follows says why, if git cannot answer.
    *history = project::history(&whole, base).ok().map(Arc::new);
    let file = Snapshot::of_file((String::new(), dictionary.encoding), environment);
    let fixes = file.findings().into_iter().flat_map(|finding| finding.fixes).filter(|fix| fix.is_safe);
    let edits: Vec<Vec<Edit>> = fixes.map(|fix| fix.edits).collect();
    if edits.is_empty() {
        return Ok(());
    }
    write(path, &file, &apply(&file.text, edits.concat()), edits.len())
}

fn unedited(places: &[MessagePlace], edits: &[Edit]) -> Vec<MessagePlace> {
    let mut starts: Vec<usize> = edits.iter().map(|edit| edit.span.start).collect();
    starts.sort_unstable();
    let is_edited = |place: &MessagePlace| {
        let next = starts.partition_point(|&start| start < place.span.start);
        starts.get(next).is_some_and(|&start| start < place.span.end)
    };
    places.iter().filter(|place| !is_edited(place)).copied().collect()
}

/// Whether the messages at `places` of `old` are messages of `new` too. A thread's first line sets the indent of
/// all of them, so a fix can reach past its own message.
fn still_stand(places: &[MessagePlace], old: &str, new: &str, environment: &Environment) -> bool {
    let mut now = environment.messages(new).into_iter();
    places.iter().all(|was| now.any(|is| is.margin == was.margin && is.span.of(new) == was.span.of(old)))
}

fn write(path: &Path, file: &Snapshot, fixed: &str, count: usize) -> Result<(), Failure> {
    let (Some(old), Some(new)) = (file.encoding.encode(&file.text), file.encoding.encode(fixed)) else {
        return Err(refusal(path, &INVALID_BYTES));
    };
    let replaced =
        project::replace_file(path, &old, &new).map_err(|cause| refusal(path, &ReadError::from(cause)))?;
    note(&format!("Fixed {} in {}.", counted(count, "finding"), path.display()));
    replaced.carry_over().map_err(|cause| {
        Failure::new(format!(
            "{} may miss what is appended to it: {}",
            path.display(),
            ReadError::from(cause)
        ))
    })
}

fn refusal(path: &Path, cause: &dyn Display) -> Failure {
    Failure::new(format!("{} is left as it is: {cause}", path.display()))
}
