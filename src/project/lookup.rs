//! Which files are threads and dictionaries, and where dictionaries are looked for.

use std::path::{Component, Path, PathBuf};

pub const DICTIONARY_FOLDER: &str = ".brevity";
pub const SHARED_DICTIONARY: &str = "DICT.md";
const PRIVATE_DICTIONARY: &str = "DICT.local.md";
const TEMPLATE: &str = "DICT.template.md";

pub fn is_thread_name(path: &Path) -> bool {
    path.extension().is_some_and(|extension| extension == "brv" || extension == "brevity")
}

pub fn has_dictionary_name(path: &Path) -> bool {
    let name = path.file_name().and_then(|name| name.to_str()).unwrap_or("");
    let is_in_folder = path.parent().is_some_and(|folder| folder.ends_with(DICTIONARY_FOLDER));
    is_template(path) || (is_in_folder && name.starts_with("DICT.") && name.ends_with(".md"))
}

/// A template is a dictionary of no project, so it is read alone.
pub fn is_template(path: &Path) -> bool {
    path.ends_with(TEMPLATE)
}

/// The files named in `BREVITY_DICT`.
pub fn named_in_environment() -> Vec<PathBuf> {
    let value = std::env::var_os("BREVITY_DICT").unwrap_or_default();
    std::env::split_paths(&value)
        .filter(|path| !path.as_os_str().is_empty())
        .map(|path| absolute(&path))
        .collect()
}

/// `folder` if there is a `.brevity/` at or above it, else `fallback`.
pub fn start_folder<'p>(
    folder: Option<&'p Path>,
    fallback: &'p Path,
    exists: impl Fn(&Path) -> bool,
) -> &'p Path {
    let has_project = |folder: &&Path| {
        folder
            .ancestors()
            .map(|above| above.join(DICTIONARY_FOLDER))
            .any(|found| found.is_dir() || exists(&found.join(SHARED_DICTIONARY)))
    };
    folder.filter(has_project).unwrap_or(fallback)
}

/// The nearest shared dictionary and, separately, the nearest private one.
pub fn nearest(start: &Path, exists: impl Fn(&Path) -> bool) -> Vec<PathBuf> {
    let find = |name| {
        start.ancestors().map(|above| above.join(DICTIONARY_FOLDER).join(name)).find(|path| exists(path))
    };
    [SHARED_DICTIONARY, PRIVATE_DICTIONARY].into_iter().filter_map(find).collect()
}

/// An absolute path that keeps the user's spelling of links, unless a `..` has to be resolved.
pub fn absolute(path: &Path) -> PathBuf {
    let path = std::path::absolute(path).unwrap_or_else(|_| path.to_owned());
    match (path.components().any(|part| part == Component::ParentDir), path.parent(), path.file_name()) {
        (true, Some(folder), Some(name)) => real_path(folder).join(name),
        (true, ..) => real_path(&path),
        (false, ..) => path,
    }
}

/// The path with links resolved, as far as it exists.
pub fn real_path(path: &Path) -> PathBuf {
    let resolved = path.ancestors().find_map(|existing| {
        let rest = path.strip_prefix(existing).ok()?;
        let real = dunce::canonicalize(existing).ok()?;
        Some(if rest.as_os_str().is_empty() { real } else { real.join(rest) })
    });
    resolved.unwrap_or_else(|| path.to_owned())
}
