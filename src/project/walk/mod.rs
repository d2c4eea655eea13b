//! Finds the threads, dictionaries and Markdown files under a folder.

mod ignores;

use super::lookup::{DICTIONARY_FOLDER, FileKind, absolute, real_path};
use super::read::ReadError;
use ignores::Ignores;
use rayon::prelude::*;
use rustc_hash::FxHashSet;
use std::fs::FileType;
use std::path::{Path, PathBuf};

#[derive(Debug, Default)]
pub struct Walk {
    pub files: Vec<PathBuf>,
    /// What could not be listed.
    pub errors: Vec<String>,
    /// The worktrees, submodules and clones inside the folder. They are somebody else's, and are not entered.
    pub checkouts: Vec<PathBuf>,
    /// The links that lead out of the tree, and are not followed. Those of drafts' sources are among them.
    pub outside: Vec<PathBuf>,
}

/// A folder that is still to be listed.
struct Folder {
    path: PathBuf,
    /// From the top of the disk, as ignore rules need it.
    real: PathBuf,
    /// Those of the folders above it.
    ignores: Ignores,
}

/// What one folder holds.
#[derive(Default)]
struct Listing {
    found: Walk,
    /// The links to files elsewhere in the tree.
    links: Vec<PathBuf>,
    folders: Vec<Folder>,
}

/// Everything is sorted. Ignored folders and `.git` are skipped, and links to folders are not followed, so no
/// loop can form.
pub fn walk(root: &Path) -> Walk {
    let top = real_path(&absolute(root));
    let (mut walk, mut links) = (Walk::default(), Vec::new());
    let mut level = vec![Folder { path: root.to_owned(), real: top.clone(), ignores: Ignores::above(&top) }];
    while !level.is_empty() {
        let listings: Vec<Listing> = level.par_drain(..).map(|folder| list(&folder, &top)).collect();
        for listing in listings {
            walk.files.extend(listing.found.files);
            walk.errors.extend(listing.found.errors);
            walk.checkouts.extend(listing.found.checkouts);
            walk.outside.extend(listing.found.outside);
            links.extend(listing.links);
            level.extend(listing.folders);
        }
    }
    walk.files.sort_unstable();
    walk.files.dedup();
    add_links(&mut walk.files, links, root, &top);
    walk.errors.sort_unstable();
    walk.checkouts.sort_unstable();
    walk.outside.sort_unstable();
    walk.outside.dedup();
    walk
}

fn list(folder: &Folder, top: &Path) -> Listing {
    let mut listing = Listing::default();
    let entries = match entries_of(&folder.path) {
        Ok(entries) => entries,
        Err(error) => {
            listing.found.errors.push(format!("{}: {}", folder.path.display(), ReadError::from(error)));
            return listing;
        }
    };
    let holds = |name: &str| entries.iter().any(|(path, _)| path.ends_with(name));
    if folder.real != top && holds(".git") {
        listing.found.checkouts.push(folder.path.clone());
        return listing;
    }
    let ignores = folder.ignores.entering(&folder.real, holds);
    for (path, file_type) in entries {
        let Some(name) = path.file_name().filter(|name| *name != ".git") else { continue };
        if name == DICTIONARY_FOLDER {
            listing.add_dictionaries(&path, top);
        }
        if file_type.is_dir() {
            let real = folder.real.join(name);
            if !ignores.covers(&real, true) {
                listing.folders.push(Folder { path, real, ignores: ignores.clone() });
            }
            continue;
        }
        match FileKind::of(&path) {
            // A source is read with its draft, even if it is ignored.
            Some(FileKind::Source) if file_type.is_symlink() && !is_in_tree(&path, top) => {
                listing.found.outside.push(path);
            }
            None | Some(FileKind::Settings | FileKind::Source) => {}
            Some(_) if ignores.covers(&folder.real.join(name), false) => {}
            Some(_) if file_type.is_file() => listing.found.files.push(path),
            Some(_) if path.is_file() => listing.add_link(path, top),
            Some(_) => {}
        }
    }
    listing
}

fn entries_of(folder: &Path) -> std::io::Result<Vec<(PathBuf, FileType)>> {
    let mut entries = Vec::new();
    for entry in std::fs::read_dir(folder)? {
        let entry = entry?;
        entries.push((entry.path(), entry.file_type()?));
    }
    Ok(entries)
}

impl Listing {
    /// Listed apart, since a private dictionary is meant to be git-ignored.
    fn add_dictionaries(&mut self, folder: &Path, top: &Path) {
        let is_linked = folder.is_symlink();
        if is_linked && !is_in_tree(folder, top) {
            self.found.outside.push(folder.to_owned());
            return;
        }
        for (path, file_type) in entries_of(folder).unwrap_or_default() {
            if FileKind::of(&path) != Some(FileKind::Dictionary) {
                continue;
            }
            if is_linked || file_type.is_symlink() {
                self.add_link(path, top);
            } else {
                self.found.files.push(path);
            }
        }
    }

    fn add_link(&mut self, link: PathBuf, top: &Path) {
        if is_in_tree(&link, top) {
            self.links.push(link);
        } else {
            self.found.outside.push(link);
        }
    }
}

/// Whether `link` leads to a place under `top` that is neither in `.git` nor in another checkout.
fn is_in_tree(link: &Path, top: &Path) -> bool {
    let target = real_path(link);
    let mut between = target.ancestors().take_while(|folder| *folder != top);
    target.starts_with(top) && !between.any(|folder| folder.ends_with(".git") || folder.join(".git").exists())
}

/// Adds the links to the sorted `files`, so that no file is there twice as the same kind.
fn add_links(files: &mut Vec<PathBuf>, mut links: Vec<PathBuf>, root: &Path, top: &Path) {
    links.sort_unstable();
    let mut seen = FxHashSet::default();
    links.retain(|link| {
        let (target, kind) = (real_path(link), FileKind::of(link));
        let walked = root.join(target.strip_prefix(top).unwrap_or(&target));
        let is_listed = FileKind::of(&walked) == kind && files.binary_search(&walked).is_ok();
        !is_listed && seen.insert((target, kind))
    });
    files.extend(links);
    files.sort();
}
