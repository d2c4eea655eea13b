//! Definitions by name, and which of them are visible at a place.

mod private;

use super::budget::Budget;
use super::definition::Definition;
use super::name::{Kind, Name};
use super::path_cache::PathCache;
use super::prefilter::{Prefilter, outline};
use super::typos::TypoIndex;
use crate::text::nfc;
use crate::vocabulary::is_reserved;
use rustc_hash::{FxHashMap, FxHashSet};
use std::sync::{Arc, OnceLock};

/// Of two definitions of one name, the first added stands.
#[derive(Debug, Default)]
pub struct Table {
    in_force: Vec<Arc<Definition>>,
    by_key: FxHashMap<String, Vec<Arc<Definition>>>,
    keys: Prefilter,
    /// Bounds the stems worth looking up in a long path.
    longest_key: usize,
    /// The `ck.` of `ck.ui`.
    families: FxHashSet<String>,
    /// Tokens that the settings say are content.
    content: FxHashSet<String>,
    has_rules: bool,
    typos: OnceLock<TypoIndex>,
    pub(super) paths: PathCache,
}

impl Table {
    pub fn with_content(words: &[String]) -> Self {
        Self { content: words.iter().map(|word| nfc(word).into_owned()).collect(), ..Self::default() }
    }

    pub fn has_content(&self) -> bool {
        !self.content.is_empty()
    }

    pub fn is_content(&self, word: &str) -> bool {
        self.has_content() && self.content.contains(nfc(word).as_ref())
    }

    pub fn add(&mut self, definition: &Arc<Definition>) {
        let name = &definition.name;
        if is_reserved(&name.key) || self.definition_for(name).is_some() {
            return;
        }
        if let (Kind::Plain, Some(dot)) = (name.kind, name.key.find('.')) {
            self.families.insert(name.key[..=dot].to_owned());
        }
        self.has_rules |= name.kind == Kind::Rule;
        self.keys.add(outline(name.key.as_bytes()));
        self.longest_key = self.longest_key.max(name.key.len());
        self.by_key.entry(name.key.clone()).or_default().push(Arc::clone(definition));
        self.in_force.push(Arc::clone(definition));
    }

    pub fn definitions(&self) -> &[Arc<Definition>] {
        &self.in_force
    }

    pub fn with_key(&self, key: &str) -> &[Arc<Definition>] {
        let found = self.may_have_key(key.as_bytes()).then(|| self.by_key.get(key));
        found.flatten().map_or(&[], Vec::as_slice)
    }

    fn may_have_key(&self, key: &[u8]) -> bool {
        self.keys.may_have(outline(key))
    }

    /// The definition in force for the tokens that `name` matches.
    pub fn definition_for(&self, name: &Name) -> Option<&Arc<Definition>> {
        self.with_key(&name.key).iter().find(|known| known.name.collides_with(name))
    }

    /// The definition that a retired one says to use.
    pub fn successor_of(&self, retired: &Definition) -> Option<&Arc<Definition>> {
        let written = retired.life.retirement.as_ref()?.successor()?;
        let key = Name::parse(written, &retired.expansion)?.key;
        self.with_key(&key)
            .iter()
            .find(|found| found.kind() == retired.kind() && found.name.key != retired.name.key)
    }

    pub fn has_rules(&self) -> bool {
        self.has_rules
    }

    pub fn has_family(&self, stem: &str) -> bool {
        self.families.contains(stem)
    }

    /// The names and listed members that are one typo from `word`, each with its definition.
    pub fn near(&self, word: &str) -> impl Iterator<Item = (&str, &Arc<Definition>)> {
        self.typos()
            .near(word)
            .into_iter()
            .map(|(spelling, definition)| (spelling, &self.in_force[definition]))
    }

    fn typos(&self) -> &TypoIndex {
        self.typos.get_or_init(|| TypoIndex::new(&self.in_force))
    }
}

/// The dictionaries, plus the `DEF`s of one message.
#[derive(Clone, Copy)]
pub struct Scope<'a> {
    pub shared: &'a Table,
    pub local: Option<&'a Table>,
    pub budget: Option<&'a Budget>,
    /// Set while expanding, where the text being read is not the message.
    fixed_offset: Option<usize>,
}

impl<'a> Scope<'a> {
    pub fn new(shared: &'a Table, local: Option<&'a Table>) -> Self {
        Self {
            shared,
            local: local.filter(|table| !table.in_force.is_empty()),
            budget: None,
            fixed_offset: None,
        }
    }

    pub fn within(self, budget: &'a Budget) -> Self {
        Self { budget: Some(budget), ..self }
    }

    /// What is visible at `offset` of the message, for reading a text that is not the message.
    pub fn at(self, offset: usize) -> Self {
        Self { fixed_offset: self.fixed_offset.or(Some(offset)), ..self }
    }

    /// What the text of `definition` can see: for a `DEF`, the `DEF`s before it.
    pub fn inside(self, definition: &Definition) -> Self {
        let local = self.local.filter(|_| definition.source.is_none());
        Self { local, fixed_offset: Some(definition.span.start), ..self }
    }

    /// The definitions with this key that apply at `offset` of the message.
    pub fn with_key(
        self,
        key: &str,
        offset: usize,
    ) -> impl Iterator<Item = &'a Arc<Definition>> + Clone + use<'a> {
        let offset = self.fixed_offset.unwrap_or(offset);
        let local = self.local.map_or(&[][..], |table| table.with_key(key));
        local.iter().filter(move |definition| definition.span.end <= offset).chain(self.shared.with_key(key))
    }

    /// A quick test; false is certain.
    pub fn may_have_key(self, key: &[u8]) -> bool {
        self.shared.may_have_key(key) || self.local.is_some_and(|table| table.may_have_key(key))
    }

    /// A quick test for a name one typo from a `word` in ASCII; false is certain.
    pub fn may_have_near(self, word: &[u8]) -> bool {
        self.shared.typos().may_have(word) || self.local.is_some_and(|table| table.typos().may_have(word))
    }

    pub fn rule(self, name: &str, offset: usize) -> Option<&'a Arc<Definition>> {
        self.with_key(name, offset).find(|definition| definition.kind() == Kind::Rule)
    }

    pub fn longest_key(self) -> usize {
        self.local.map_or(0, |table| table.longest_key).max(self.shared.longest_key)
    }

    pub fn tables(self) -> impl Iterator<Item = &'a Table> + use<'a> {
        self.local.into_iter().chain([self.shared])
    }
}
