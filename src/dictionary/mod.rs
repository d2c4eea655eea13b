//! Reads definitions, finds their uses in a text, and expands them.

mod addition;
mod budget;
mod decoration;
mod definition;
mod entries;
mod expand;
mod file;
mod life;
mod load_limit;
mod location;
mod name;
mod path_cache;
mod period;
mod placeholder;
mod prefilter;
mod reader;
mod shortcuts;
mod table;
mod tags;
mod typos;
mod uses;
mod versions;

pub use addition::append_definition;
pub use budget::Budget;
pub use definition::{Definition, Source};
pub use entries::{first_table_row, glossary_marks};
pub use expand::Expander;
pub use file::{DictionaryFile, Entry};
pub use life::Retirement;
pub use location::Location;
pub use name::{Kind, Name};
pub use period::Period;
pub use reader::read_def;
pub use table::{Scope, Table};
pub use typos::{difference, is_one_typo};
pub use uses::{Use, add_uses, find_uses};
pub use versions::{Version, Versions};

use crate::text::Span;
use load_limit::LoadPlan;
use rustc_hash::FxHashSet;
use shortcuts::Shortcuts;
use std::path::{Path, PathBuf};
use std::sync::{Arc, OnceLock};

/// All the dictionary files in force for a document, in the order in which they load.
#[derive(Debug, Default)]
pub struct Dictionary {
    pub files: Vec<Arc<DictionaryFile>>,
    /// Files that should have loaded and did not.
    pub failures: Vec<LoadFailure>,
    /// The folder from which the look-up started.
    pub searched_from: PathBuf,
    /// The arm under which agents get no dictionary, and what chose it.
    pub withheld_by: Option<(String, &'static str)>,
    pub table: Table,
    pub load_plan: LoadPlan,
    /// None outside a repository, and until git has answered.
    pub versions: Option<Arc<Versions>>,
    uncommitted: OnceLock<FxHashSet<String>>,
    shortcuts: OnceLock<Shortcuts>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct LoadFailure {
    pub path: PathBuf,
    pub cause: String,
    pub is_too_large: bool,
}

impl Dictionary {
    /// `content` lists the tokens that are never aliases.
    pub fn new(
        files: Vec<Arc<DictionaryFile>>,
        failures: Vec<LoadFailure>,
        searched_from: PathBuf,
        content: &[String],
    ) -> Self {
        let mut table = Table::with_content(content);
        for definition in files.iter().flat_map(|file| &file.definitions) {
            table.add(definition);
        }
        Self {
            load_plan: LoadPlan::of(&files),
            files,
            failures,
            searched_from,
            withheld_by: None,
            table,
            versions: None,
            uncommitted: OnceLock::new(),
            shortcuts: OnceLock::new(),
        }
    }

    pub fn scope(&self) -> Scope<'_> {
        Scope::new(&self.table, None)
    }

    pub fn file(&self, path: &Path) -> Option<&Arc<DictionaryFile>> {
        self.files.iter().find(|file| file.source.path == path)
    }

    /// The first line of a file that upstream's loader drops.
    pub fn first_dropped_line(&self, source: &Source) -> Option<Span> {
        self.load_plan.first_dropped[self.files.iter().position(|file| *file.source == *source)?]
    }

    pub fn shortcuts(&self) -> &Shortcuts {
        self.shortcuts.get_or_init(|| Shortcuts::of(self))
    }

    /// The part of a file that reaches an agent.
    pub fn loaded_text<'f>(&self, file: &'f DictionaryFile) -> &'f str {
        &file.text[..self.first_dropped_line(&file.source).map_or(file.text.len(), |line| line.start)]
    }

    /// Whether all of the definition reaches an agent.
    pub fn is_loaded(&self, definition: &Definition) -> bool {
        let dropped = definition.source.as_ref().and_then(|source| self.first_dropped_line(source));
        dropped.is_none_or(|line| definition.span.end <= line.start)
    }

    /// Whether a shared definition is missing from the last commit, or means something else there.
    pub fn is_uncommitted(&self, definition: &Definition) -> bool {
        let (Some(versions), Some(source)) = (&self.versions, &definition.source) else { return false };
        if source.path != versions.path {
            return false;
        }
        let names = self.uncommitted.get_or_init(|| {
            self.file(&versions.path).map(|file| versions.uncommitted_names(file)).unwrap_or_default()
        });
        names.contains(&definition.name.written)
    }

    /// The shared dictionary as the base branch and other worktrees have it.
    pub fn other_versions(&self) -> &[Version] {
        self.versions.as_ref().map_or(&[], |versions| versions.others())
    }

    /// Says so if git was asked what is committed, and could not tell.
    pub fn git_notice(&self) -> Option<String> {
        let cause = self.versions.as_ref()?.failure()?;
        Some(format!("DICT.md was not compared with the last commit: {cause}."))
    }

    /// Git gives the same `Arc` until its answer changes, so addresses are compared.
    pub fn has_versions(&self, versions: Option<&Arc<Versions>>) -> bool {
        self.versions.as_ref().map(Arc::as_ptr) == versions.map(Arc::as_ptr)
    }

    /// Whether the two differ only in what stands between their definitions.
    pub fn defines_same(&self, other: &Self) -> bool {
        let is_same_file = |(own, others): (&Arc<DictionaryFile>, &Arc<DictionaryFile>)| {
            let is_same = |(a, b): (&Arc<Definition>, &Arc<Definition>)| {
                a.span.of(&own.text) == b.span.of(&others.text)
                    && a.says_same(b)
                    && self.is_loaded(a) == other.is_loaded(b)
            };
            (&own.source, own.encoding.is_utf8(), own.definitions.len())
                == (&others.source, others.encoding.is_utf8(), others.definitions.len())
                && own.definitions.iter().zip(&others.definitions).all(is_same)
        };
        (&self.failures, &self.withheld_by, &self.searched_from, self.files.len())
            == (&other.failures, &other.withheld_by, &other.searched_from, other.files.len())
            && self.has_versions(other.versions.as_ref())
            && self.files.iter().zip(&other.files).all(is_same_file)
    }

    /// Why aliases may be left as written: files that did not load, or that none was found.
    pub fn problems(&self) -> Vec<String> {
        if self.files.is_empty() && self.failures.is_empty() {
            return vec![format!(
                "There is no .brevity/DICT.md in {} or above it.",
                self.searched_from.display()
            )];
        }
        let unread = self.failures.iter().map(|failure| {
            format!("The dictionary {} cannot be read: {}.", failure.path.display(), failure.cause)
        });
        let garbled = self.files.iter().filter(|file| !file.encoding.is_utf8()).map(|file| {
            format!(
                "The dictionary {} is not UTF-8, so agents receive it garbled.",
                file.source.path.display()
            )
        });
        unread.chain(garbled).collect()
    }

    /// The length of all its files.
    pub fn bytes(&self) -> usize {
        self.files.iter().map(|file| file.text.len()).sum()
    }

    /// Says which files are loaded, for a sentence about a name that none defines.
    pub fn describe_loaded(&self) -> String {
        let names = self.files.iter().map(|file| crate::text::code(&file.source.label()));
        match self.files.len() {
            0 => "No dictionary is loaded.".to_owned(),
            _ => format!("Loaded: {}.", crate::text::listed(names, "and")),
        }
    }
}

#[cfg(test)]
impl Dictionary {
    /// A project whose only dictionary is `text`.
    pub fn from_text(text: &str) -> Self {
        let file =
            DictionaryFile::read("/project/.brevity/DICT.md".into(), text.to_owned(), Default::default());
        Self::new(vec![Arc::new(file)], Vec::new(), "/project".into(), &[])
    }
}
