//! Loads what a document is read against. Asking again gives the very same `Arc`s until a file changes.

use super::files::{Buffers, Parsed};
use super::folders::ListedFolders;
use super::lookup::{self, FileKind, absolute, real_path};
use super::versions::{VersionSource, versions_of};
use super::{ReadError, today};
use crate::dictionary::{Dictionary, DictionaryFile, LoadFailure, Versions};
use crate::ide::{DocumentKind, Environment, ProjectConfig};
use crate::limits::ALL_DICTIONARY_BYTES;
use crate::lint::{Checkout, DraftSource, Settings};
use rustc_hash::{FxHashMap, FxHashSet};
use std::path::{Path, PathBuf};
use std::sync::Arc;

#[derive(Clone, Debug, Default)]
pub struct Loader {
    pub buffers: Buffers,
    /// Without one, git is asked and waited for when a version is first needed.
    pub version_source: Option<Arc<dyn VersionSource>>,
    versions: FxHashMap<PathBuf, Arc<Versions>>,
    /// From `BREVITY_DICT` and `--dict`.
    named: Vec<PathBuf>,
    /// From `CLAUDE_PROJECT_DIR`: where a file is looked for that is not found above the document.
    second_start: Option<PathBuf>,
    dictionaries: Parsed<Result<Arc<DictionaryFile>, ReadError>>,
    settings: Parsed<Arc<Settings>>,
    sources: Parsed<Arc<DraftSource>>,
    arms: Parsed<String>,
    /// By their roots.
    checkouts: FxHashMap<PathBuf, Arc<ListedFolders>>,
    no_settings: Arc<Settings>,
    configs: FxHashMap<ConfigKey, Arc<ProjectConfig>>,
}

/// Where the search began, and the real paths of the dictionaries.
type ConfigKey = (PathBuf, Vec<PathBuf>);

fn one_too_many(path: PathBuf) -> LoadFailure {
    let cause = format!(
        "the dictionaries in use would pass the limit of {} MiB for all together",
        ALL_DICTIONARY_BYTES >> 20
    );
    LoadFailure { path, cause, is_too_large: true }
}

impl Loader {
    /// `extra` dictionaries load after those that are found and those in `BREVITY_DICT`.
    pub fn new(extra: &[PathBuf]) -> Self {
        let named = lookup::named_in_environment().into_iter().chain(extra.iter().map(|path| absolute(path)));
        let second_start = std::env::var_os("CLAUDE_PROJECT_DIR").filter(|folder| !folder.is_empty());
        Self {
            named: named.collect(),
            second_start: second_start.map(|folder| absolute(folder.as_ref())),
            ..Self::default()
        }
    }

    /// How the file at an absolute `path` is read, if its name or a flag says.
    pub fn kind_of(&self, path: &Path) -> Option<FileKind> {
        let kind = FileKind::of(path);
        let is_named = || {
            let real = real_path(path);
            self.named.iter().any(|named| real_path(named) == real)
        };
        if kind != Some(FileKind::Thread) && !self.named.is_empty() && is_named() {
            Some(FileKind::Dictionary)
        } else {
            kind
        }
    }

    /// Whether there is a project above `folder`, or else above `CLAUDE_PROJECT_DIR`.
    pub fn finds_project(&self, folder: &Path) -> bool {
        [folder].into_iter().chain(self.second_start.as_deref()).any(lookup::has_project)
    }

    /// For text that belongs in `folder`. Without a project there, the search starts from `fallback`.
    pub fn config(&mut self, folder: Option<&Path>, fallback: &Path) -> Arc<ProjectConfig> {
        self.load(folder, fallback, None)
    }

    /// For the document at `path`, or an unsaved one. It has no history yet.
    pub fn environment(&mut self, path: Option<&Path>, kind: FileKind, fallback: &Path) -> Environment {
        let own = path.filter(|_| kind == FileKind::Dictionary);
        let config = self.load(path.and_then(Path::parent), fallback, own);
        let kind = match (kind, own.map(real_path)) {
            (FileKind::Markdown | FileKind::Settings | FileKind::Source, _) => DocumentKind::Markdown,
            (_, Some(real)) => {
                let file = config.dictionary.files.iter().find(|file| real_path(&file.source.path) == real);
                file.map_or(DocumentKind::Unread, |file| DocumentKind::Dictionary(Arc::clone(file), None))
            }
            (_, None) => DocumentKind::Thread,
        };
        Environment { config, today: today(), kind }
    }

    /// Makes a thread at `path` a draft, if it has a source beside it.
    pub fn with_source(&mut self, mut environment: Environment, path: &Path) -> Environment {
        let is_thread =
            matches!(environment.kind, DocumentKind::Thread) && FileKind::of(path) == Some(FileKind::Thread);
        if let Some(path) = lookup::source_paths(path).find(|source| is_thread && self.buffers.exists(source))
        {
            environment.kind =
                DocumentKind::Draft(self.sources.get(&real_path(&path), &self.buffers, |read| {
                    Arc::new(DraftSource {
                        path,
                        text: read.map(|(text, _)| text).map_err(|cause| cause.to_string()),
                    })
                }));
        }
        environment
    }

    /// Forgets the projects and sources that no document is read against any more.
    pub fn release_unused(&mut self) {
        self.configs.retain(|_, config| Arc::strong_count(config) > 1);
        let used: FxHashSet<&Path> =
            self.configs.keys().flat_map(|(_, paths)| paths).map(PathBuf::as_path).collect();
        self.dictionaries.retain(|path, _| used.contains(path));
        self.checkouts.retain(|_, folders| Arc::strong_count(folders) > 1);
        self.versions.retain(|_, versions| Arc::strong_count(versions) > 1);
        self.settings.retain(|_, settings| Arc::strong_count(settings) > 1);
        self.sources.retain(|_, source| Arc::strong_count(source) > 1);
    }

    /// Forgets the projects in which a folder that was looked at has changed, and says whether there were any.
    pub fn forget_changed_checkouts(&mut self) -> bool {
        let before = self.checkouts.len();
        self.checkouts.retain(|_, folders| !folders.has_changed());
        self.configs.retain(|_, config| self.checkouts.contains_key(&config.root));
        self.checkouts.len() < before
    }

    /// Whether the set `key` can be loaded beside the others. It is asked before anything is parsed.
    fn has_room_for(&self, key: &ConfigKey) -> bool {
        let others = self.configs.iter().filter(|(other, _)| *other != key);
        let loaded: usize = others.map(|(_, config)| config.dictionary.bytes()).sum();
        loaded + key.1.iter().map(|real| self.buffers.size_of(real)).sum::<usize>() <= ALL_DICTIONARY_BYTES
    }

    /// `own` is a dictionary that must be in the set, even if no agent would load it.
    fn load(&mut self, folder: Option<&Path>, fallback: &Path, own: Option<&Path>) -> Arc<ProjectConfig> {
        let exists = |path: &Path| self.buffers.exists(path);
        let project = folder.and_then(|folder| lookup::project_root(folder, exists));
        let start = if project.is_some() { folder.unwrap_or(fallback) } else { fallback };
        let starts = || [start].into_iter().chain(self.second_start.as_deref());
        let root =
            starts().find_map(|start| lookup::project_root(start, exists)).unwrap_or(fallback).to_owned();
        let nearest = |name| starts().find_map(|start| lookup::nearest(start, name, exists));
        let shared = nearest(lookup::SHARED_DICTIONARY);
        let found = shared.clone().into_iter().chain(nearest(lookup::PRIVATE_DICTIONARY));
        let others =
            found.chain(self.named.iter().cloned()).filter(|_| !own.is_some_and(lookup::is_template));
        let mut seen = FxHashSet::default();
        let (real_paths, paths): (Vec<PathBuf>, Vec<PathBuf>) = others
            .chain(own.map(Path::to_owned))
            .map(|path| (real_path(&path), path))
            .filter(|(real, _)| seen.insert(real.clone()))
            .unzip();
        let (settings, arm) = (nearest(lookup::SETTINGS), nearest(lookup::ARM));
        let settings = settings.map_or(Arc::clone(&self.no_settings), |path| self.read_settings(path));
        let withheld_by = self.withholding_arm(arm);
        // Folders share a set, unless it is empty and has to say where it looked.
        let searched_from = if paths.is_empty() { folder.unwrap_or(start) } else { &root }.to_owned();

        let key = (searched_from, real_paths);
        let has_room = self.has_room_for(&key) || {
            self.release_unused();
            self.has_room_for(&key)
        };
        let (files, failures) = match has_room {
            true => self.read_dictionaries(paths, &key.1),
            false => (Vec::new(), paths.into_iter().map(one_too_many).collect()),
        };
        // A file that was read under another spelling of its path keeps that one.
        let versions = files
            .first()
            .filter(|first| shared.is_some_and(|shared| real_path(&shared) == real_path(&first.source.path)))
            .and_then(|first| self.versions(&first.source.path));
        let is_same = |known: &&Arc<ProjectConfig>| {
            let has_same_files =
                known.dictionary.files.iter().map(Arc::as_ptr).eq(files.iter().map(Arc::as_ptr));
            has_same_files
                && known.dictionary.failures == failures
                && Arc::ptr_eq(&known.settings, &settings)
                && known.root == root
                && known.dictionary.has_versions(versions.as_ref())
                && known.dictionary.withheld_by == withheld_by
        };
        if let Some(known) = self.configs.get(&key).filter(is_same) {
            return Arc::clone(known);
        }
        let mut dictionary = Dictionary::new(files, failures, key.0.clone(), &settings.words);
        dictionary.withheld_by = withheld_by;
        dictionary.versions = versions;
        let folders =
            self.checkouts.entry(root.clone()).or_insert_with(|| Arc::new(ListedFolders::new(root.clone())));
        let checkout = Checkout(Some(Arc::clone(folders) as _));
        let config = Arc::new(ProjectConfig { dictionary, settings, root, checkout });
        self.configs.insert(key, Arc::clone(&config));
        config
    }

    fn versions(&mut self, dictionary: &Path) -> Option<Arc<Versions>> {
        if let Some(source) = &self.version_source {
            return Arc::clone(source).versions(dictionary);
        }
        if let Some(known) = self.versions.get(dictionary) {
            return Some(Arc::clone(known));
        }
        let versions = Arc::new(versions_of(dictionary)?);
        self.versions.insert(dictionary.to_owned(), Arc::clone(&versions));
        Some(versions)
    }

    /// The arm in force, if upstream's loader gives agents no dictionary under it.
    fn withholding_arm(&mut self, file: Option<PathBuf>) -> Option<(String, &'static str)> {
        let named =
            std::env::var("BREVITY_ARM").ok().filter(|arm| !arm.is_empty()).map(|arm| (arm, "BREVITY_ARM"));
        let read = |path: PathBuf| {
            self.arms.get(&path, &self.buffers, |read| read.map(|(text, _)| text).unwrap_or_default())
        };
        let (arm, source) = named.or_else(|| Some((file.map(read)?, ".brevity/arm")))?;
        Some((arm.trim().to_lowercase(), source))
            .filter(|(arm, _)| matches!(&**arm, "lite" | "terse" | "off"))
    }

    fn read_settings(&mut self, path: PathBuf) -> Arc<Settings> {
        self.settings.get(&real_path(&path), &self.buffers, |text| {
            Arc::new(match text {
                Ok((text, _)) => Settings::parse(path, &text),
                Err(cause) => Settings::unreadable(path, &cause.to_string()),
            })
        })
    }

    fn read_dictionaries(
        &mut self,
        paths: Vec<PathBuf>,
        real_paths: &[PathBuf],
    ) -> (Vec<Arc<DictionaryFile>>, Vec<LoadFailure>) {
        let (mut files, mut failures) = (Vec::new(), Vec::new());
        for (path, real) in paths.into_iter().zip(real_paths) {
            let read = |(text, encoding)| Arc::new(DictionaryFile::read(path.clone(), text, encoding));
            match self.dictionaries.get(real, &self.buffers, |text| text.map(read)) {
                Ok(file) => files.push(file),
                Err(cause) => failures.push(LoadFailure {
                    path,
                    cause: cause.to_string(),
                    is_too_large: matches!(cause, ReadError::TooLarge(_)),
                }),
            }
        }
        (files, failures)
    }
}
