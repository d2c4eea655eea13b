//! The file or folder that a definition stands for, and how to point it somewhere else.

use super::definition::Definition;
use super::expand::Expander;
use super::name::Kind;
use super::table::Scope;
use super::uses::find_uses;
use crate::text::{Edit, Span, scan};
use crate::vocabulary::is_file_extension;
use std::sync::Arc;

const MAX_PATH_BYTES: usize = 400;
/// Stands for a pattern's argument while it is expanded.
const BLANK: char = '\u{e000}';

/// A value that may be a path in the project. Whether it is one is for the checkout to say.
pub struct Location {
    /// From the project's root, without a final `/`. For a pattern, the folder that holds its files.
    pub path: String,
    /// What follows `path` in the value.
    rest: String,
    /// The alias that the expansion starts with, as it is written there.
    pub base: Option<(Arc<Definition>, String)>,
}

impl Location {
    pub fn of(definition: &Arc<Definition>, scope: Scope<'_>) -> Option<Self> {
        let written = &definition.expansion;
        let is_candidate =
            definition.is_value && matches!(definition.kind(), Kind::Plain | Kind::Prefix | Kind::Pattern);
        (is_candidate && written.len() < MAX_PATH_BYTES).then_some(())?;
        let value = Expander::read_definition_briefly(scope, definition, &[BLANK.to_string()]);
        let is_in_path = |c: char| c.is_alphanumeric() || c == BLANK || "/._-@+".contains(c);
        (value.len() < MAX_PATH_BYTES
            && value.chars().all(is_in_path)
            && !value.starts_with('/')
            && !value.contains(".."))
        .then_some(())?;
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

    /// Makes the definition in `source` stand for `path`. It keeps its prefix where that still fits.
    pub fn pointing_to(
        &self,
        path: &str,
        definition: &Definition,
        source: &str,
        scope: Scope<'_>,
    ) -> Vec<Edit> {
        let placeholder = definition.name.placeholders().next().map_or("", |found| found.written());
        let whole = format!("{path}{}", self.rest.replace(BLANK, placeholder));
        let shortened =
            self.base.as_ref().filter(|(base, _)| base.kind() == Kind::Prefix).and_then(|(base, key)| {
                Some(format!(
                    "{key}{}",
                    whole.strip_prefix(&Expander::read_definition_briefly(scope, base, &[]))?
                ))
            });
        let (old, new) = (&definition.expansion, shortened.unwrap_or(whole));
        // A link has the path twice.
        let places = definition.expansion_span.of(source).match_indices(old.as_str());
        let edits: Vec<Edit> = places
            .map(|(start, _)| {
                Edit::replace(Span::whole(old).shifted(definition.expansion_span.start + start), &new)
            })
            .collect();
        if edits.is_empty() { vec![Edit::replace(definition.expansion_span, new)] } else { edits }
    }
}
