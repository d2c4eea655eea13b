//! Which files are threads and dictionaries, and where dictionaries are looked for.

use std::path::{Component, Path, PathBuf};

pub const DICTIONARY_FOLDER: &str = ".brevity";
pub const SHARED_DICTIONARY: &str = "DICT.md";
pub const PRIVATE_DICTIONARY: &str = "DICT.local.md";
pub const SETTINGS: &str = "lsp.toml";
pub const ARM: &str = "arm";
const SOURCE_ENDINGS: [&str; 2] = [".source.txt", ".source.md"];
const TEMPLATE: &str = "DICT.template.md";

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum FileKind {
    Thread,
    Dictionary,
    Markdown,
    Settings,
    /// The prose that a draft came from.
    Source,
}

impl FileKind {
    /// What the file's name and folder make it.
    pub fn of(path: &Path) -> Option<Self> {
        let name = path.file_name()?.as_encoded_bytes();
        let is_in_folder = || path.parent().is_some_and(|folder| folder.ends_with(DICTIONARY_FOLDER));
        let dot = name.iter().rposition(|&byte| byte == b'.').filter(|&dot| dot > 0)?;
        match name[dot + 1..].to_ascii_lowercase().as_slice() {
            b"brv" | b"brevity" => Some(Self::Thread),
            _ if is_source_name(name) => Some(Self::Source),
            b"md" if is_template(path) || (name.starts_with(b"DICT.") && is_in_folder()) => {
                Some(Self::Dictionary)
            }
            b"md" | b"markdown" => Some(Self::Markdown),
            _ => (name == SETTINGS.as_bytes() && is_in_folder()).then_some(Self::Settings),
        }
    }
}

pub fn is_source_name(name: &[u8]) -> bool {
    SOURCE_ENDINGS.iter().any(|ending| name.ends_with(ending.as_bytes()))
}

/// Whether two paths are written with the same folder. Far cheaper than comparing their parents.
pub fn share_folder(a: &Path, b: &Path) -> bool {
    fn folder(path: &Path) -> &[u8] {
        let bytes = path.as_os_str().as_encoded_bytes();
        &bytes[..bytes
            .iter()
            .rposition(|&byte| std::path::is_separator(byte.into()))
            .map_or(0, |last| last + 1)]
    }
    folder(a) == folder(b)
}

/// Where the source of the draft at `path` would be.
pub fn source_paths(path: &Path) -> impl Iterator<Item = PathBuf> {
    SOURCE_ENDINGS.iter().map(|ending| path.with_extension(&ending[1..]))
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

/// Where a project keeps the file `name`.
pub fn project_file(root: &Path, name: &str) -> PathBuf {
    root.join(DICTIONARY_FOLDER).join(name)
}

/// The nearest folder at or above `folder` that has a `.brevity/`, on disk or in an unsaved buffer.
pub fn project_root(folder: &Path, exists: impl Fn(&Path) -> bool) -> Option<&Path> {
    folder.ancestors().find(|above| {
        above.join(DICTIONARY_FOLDER).is_dir() || exists(&project_file(above, SHARED_DICTIONARY))
    })
}

pub fn has_project(folder: &Path) -> bool {
    project_root(folder, |_| false).is_some()
}

/// The nearest `.brevity/name`. Each name is looked for separately.
pub fn nearest(start: &Path, name: &str, exists: impl Fn(&Path) -> bool) -> Option<PathBuf> {
    start.ancestors().map(|above| project_file(above, name)).find(|path| exists(path))
}

/// The file that a message names, if it exists. A message cannot point outside its project.
pub fn file_in_project(root: &Path, named: &str) -> Option<PathBuf> {
    let relative = Path::new(named).strip_prefix(root).unwrap_or(Path::new(named));
    let stays_inside =
        relative.components().all(|part| matches!(part, Component::Normal(_) | Component::CurDir));
    stays_inside.then(|| root.join(relative)).filter(|path| path.is_file())
}

/// Whether `path` is still under `folder` once the links in both are resolved.
pub fn is_inside(path: &Path, folder: &Path) -> bool {
    real_path(path).starts_with(real_path(folder))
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
