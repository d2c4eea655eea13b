//! The file or folder that a definition stands for, and how to point it somewhere else.

use super::definition::Definition;
use super::expand::Expander;
use super::file::DictionaryFile;
use super::name::Kind;
use super::table::Scope;
use super::uses::find_uses;
use crate::text::{Edit, Encoding, Span, apply, is_hidden, scan};
use crate::vocabulary::is_file_extension;
use std::path::PathBuf;
use std::sync::Arc;

const MAX_PATH_BYTES: usize = 400;
/// Of the text that is read again to try one spelling.
const MAX_READ_BACK_BYTES: usize = 16 << 10;
/// Stands for a pattern's argument while it is expanded.
const BLANK: char = '\u{e000}';

/// A value that may be a path in the project. Whether it is one is for the checkout to say.
pub struct Location {
    /// From the project's root, without a final `/`. For a pattern, the folder that holds its files.
    pub path: String,
    /// What follows `path` in the value.
    rest: String,
    /// Whether it stands in quotes or backticks, as a path with a space or a bracket must.
    pub is_quoted: bool,
    /// The alias that the expansion starts with, as it is written there.
    pub base: Option<(Arc<Definition>, String)>,
}

impl Location {
    pub fn of(definition: &Arc<Definition>, scope: Scope<'_>) -> Option<Self> {
        let written = &definition.expansion;
        let is_candidate =
            definition.is_value && matches!(definition.kind(), Kind::Plain | Kind::Prefix | Kind::Pattern);
        if !is_candidate || written.len() >= MAX_PATH_BYTES {
            return None;
        }
        let expanded = Expander::read_definition_briefly(scope, definition, &[BLANK.to_string()]);
        let is_quoted = !is_bare_path(&expanded);
        let value = if is_quoted { unquoted(&expanded)? } else { expanded };
        if value.len() >= MAX_PATH_BYTES || value.starts_with('/') || value.contains("..") {
            return None;
        }
        let end = match value.find(BLANK) {
            Some(blank) => value[..blank].rfind('/')?,
            None => value.trim_end_matches('/').len(),
        };
        let used = find_uses(written, &scan(written), scope.inside(definition)).into_iter().next();
        let base =
            used.filter(|used| used.span.start == 0 && !used.definition.name.collides_with(&definition.name));
        let base = base.map(|used| (used.definition, used.key.of(written).to_owned()));
        let path = value[..end].trim_start_matches("./").to_owned();
        (value.contains(['/', '.']) && !path.is_empty()).then(|| Self {
            path,
            rest: value[end..].to_owned(),
            is_quoted,
            base,
        })
    }

    /// Whether it ends in a file's extension, as no branch does.
    pub fn names_file(&self) -> bool {
        let last = if self.rest.is_empty() { &self.path } else { &self.rest };
        last.rsplit_once('.').is_some_and(|(_, extension)| is_file_extension(extension))
    }

    /// Whether both are files, both folders, or patterns with the same file names.
    pub fn has_same_form(&self, other: &Self) -> bool {
        self.rest == other.rest
    }

    /// The member that the entry `name` of a pattern's folder stands for.
    pub fn member<'n>(&self, name: &'n str) -> Option<&'n str> {
        let (before, after) = self.rest.split('/').nth(1)?.split_once(BLANK)?;
        name.strip_prefix(before)?.strip_suffix(after).filter(|member| !member.is_empty())
    }

    /// Makes the definition in `source` stand for `path`, with the plainest spelling that is read back as that.
    /// There are no edits if none is.
    pub fn pointing_to(
        &self,
        path: &str,
        definition: &Definition,
        source: &str,
        scope: Scope<'_>,
    ) -> Vec<Edit> {
        let Some(excerpt) = Excerpt::round(definition, source) else { return Vec::new() };
        let reads_back = |edits: &Vec<Edit>| {
            let read = excerpt.read_with(edits).and_then(|new| Self::of_own_words(&new, self, scope));
            read.is_some_and(|new| new.path == path && new.has_same_form(self))
        };
        self.spellings(path, definition, source, scope).into_iter().find(reads_back).unwrap_or_default()
    }

    /// As [`Location::of`], but None if part of the path would be taken for an alias that `old` did not use.
    fn of_own_words(definition: &Arc<Definition>, old: &Self, scope: Scope<'_>) -> Option<Self> {
        let written = &definition.expansion;
        let uses = find_uses(written, &scan(written), scope.inside(definition));
        let is_meant = |used: &Definition| {
            used.name.collides_with(&definition.name)
                || old.base.as_ref().is_some_and(|(base, _)| base.name.collides_with(&used.name))
        };
        if uses.iter().all(|used| is_meant(&used.definition)) { Self::of(definition, scope) } else { None }
    }

    /// The ways to write `path` into the definition, plainest first.
    fn spellings(
        &self,
        path: &str,
        definition: &Definition,
        source: &str,
        scope: Scope<'_>,
    ) -> Vec<Vec<Edit>> {
        let placeholder = definition.name.placeholders().next().map_or("", |found| found.written());
        let whole = format!("{path}{}", self.rest.replace(BLANK, placeholder));
        // No prefix captures a path that starts with `./`.
        let bare = [self.shortened(&whole, scope), Some(whole.clone()), Some(format!("./{whole}"))];
        let mut spellings = Vec::new();
        for new in bare.into_iter().flatten() {
            spellings.push(inside_decoration(definition, source, &new));
            spellings.push(vec![Edit::replace(definition.expansion_span, new)]);
        }
        // The rest of a path is written straight after a prefix, which reads well only after a quote.
        let marks: &[char] = if definition.kind() == Kind::Prefix { &['"'] } else { &['`', '"'] };
        for mark in marks {
            spellings.push(vec![Edit::replace(definition.expansion_span, format!("{mark}{whole}{mark}"))]);
        }
        spellings.retain(|edits| !edits.is_empty());
        spellings
    }

    /// `whole` with the prefix that the definition has now, if that still fits.
    fn shortened(&self, whole: &str, scope: Scope<'_>) -> Option<String> {
        let (base, key) = self.base.as_ref().filter(|(base, _)| base.kind() == Kind::Prefix)?;
        let folder = Self::of(base, scope)?;
        Some(format!("{key}{}", whole.strip_prefix(&folder.path)?.strip_prefix(&folder.rest)?))
    }
}

fn is_bare_path(value: &str) -> bool {
    value.chars().all(|c| c.is_alphanumeric() || c == BLANK || "/._-@+".contains(c))
}

/// The path in a value that starts with a quote or a code span. What follows that is the rest after a prefix.
fn unquoted(value: &str) -> Option<String> {
    let token = scan(value).into_iter().next().filter(|token| token.is_opaque() && !token.is_unclosed())?;
    let (inner, rest) = (token.inner(value).of(value), &value[token.span.end..]);
    // In backticks, a first word without a folder is likelier a command.
    let is_command = value.starts_with('`') && !inner.split(' ').next()?.contains('/');
    let is_odd = |c: char| c != BLANK && (is_hidden(c) || "`\"«»|<>*:\\".contains(c));
    let is_path = !is_command && !inner.contains(is_odd) && is_bare_path(rest);
    is_path.then(|| format!("{inner}{rest}"))
}

/// Replaces the expansion, and keeps the backticks or link round it. A link has the path twice.
fn inside_decoration(definition: &Definition, source: &str, new: &str) -> Vec<Edit> {
    let (old, span) = (definition.expansion.as_str(), definition.expansion_span);
    let places = span.of(source).match_indices(old);
    places.map(|(start, _)| Edit::replace(Span::whole(old).shifted(span.start + start), new)).collect()
}

/// Enough of a dictionary's text to read one definition in.
struct Excerpt {
    start: usize,
    file: DictionaryFile,
    /// Of the definition, among the file's.
    index: usize,
}

impl Excerpt {
    /// The definition's own lines or, if they are not read alike by themselves, the whole text.
    fn round(definition: &Definition, source: &str) -> Option<Self> {
        let start = source.get(..definition.span.start)?.rfind(['\n', '\r']).map_or(0, |end| end + 1);
        let after = source.get(definition.end()..)?;
        let end = definition.end() + after.find(['\n', '\r']).unwrap_or(after.len());
        let spans = [Span::new(start, end), Span::whole(source)];
        spans.into_iter().filter(|span| span.len() <= MAX_READ_BACK_BYTES).find_map(|span| {
            let file = read(span.of(source).to_owned());
            let is_it = |found: &Arc<Definition>| {
                found.expansion_span.shifted(span.start) == definition.expansion_span
            };
            let index = file.definitions.iter().position(is_it)?;
            Some(Self { start: span.start, file, index })
        })
    }

    /// The definition after `edits`, unless they change anything but its expansion.
    fn read_with(&self, edits: &[Edit]) -> Option<Arc<Definition>> {
        let local = |edit: &Edit| {
            Edit::replace(Span::new(edit.span.start - self.start, edit.span.end - self.start), &edit.text)
        };
        let edited = read(apply(&self.file.text, edits.iter().map(local).collect())).definitions;
        if edited.len() != self.file.definitions.len() {
            return None;
        }
        for (index, (old, new)) in self.file.definitions.iter().zip(&edited).enumerate() {
            let mut expected = Definition::clone(old);
            if index == self.index {
                expected.expansion.clone_from(&new.expansion);
            }
            if !expected.says_same(new) {
                return None;
            }
        }
        edited.get(self.index).cloned()
    }
}

fn read(text: String) -> DictionaryFile {
    DictionaryFile::read(PathBuf::new(), text, Encoding::Utf8)
}
