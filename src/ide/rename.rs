//! Renames a definition, or says why that would change what some text means.

use super::items::Occurrence;
use super::references::Symbol;
use super::snapshot::Snapshot;
use crate::dictionary::{
    Definition, DictionaryFile, Kind, Name, Retirement, Scope, Table, Use, append_definition, find_uses,
};
use crate::limits::{PLACES, too_many_places};
use crate::text::{Edit, Span, Token, code, may_spell, scan};
use crate::vocabulary::{READY_RULE, is_notation_word, is_reserved, is_role, is_sha};
use std::sync::Arc;

pub struct Rename {
    symbol: Symbol,
    new_name: Name,
    /// The definition under its new name, by itself.
    renamed: Table,
    /// Whether older messages may use the old name, which must then stay.
    is_committed: bool,
}

/// Why a rename is refused, and where in the document.
pub struct Obstacle {
    pub offset: Option<usize>,
    pub reason: String,
}

/// Whether the symbol may be renamed at all.
pub fn check_renamable(symbol: &Symbol) -> Result<(), String> {
    match symbol.definition.name.key.as_str() {
        READY_RULE => Err(format!("`{READY_RULE}` cannot be renamed, since `READY` cites it by that name.")),
        key if symbol.definition.is_retired() => {
            Err(format!("{} is retired, and is kept only so that older messages decode.", code(key)))
        }
        key if is_role(key) => Err(format!("`{key}` is an actor of the language, and cannot be renamed.")),
        _ => Ok(()),
    }
}

impl Rename {
    /// `typed` is the new key, such as `Q.`, or the whole name, such as `Q.X`.
    pub fn new(symbol: Symbol, typed: &str, is_committed: bool) -> Result<Self, String> {
        check_renamable(&symbol)?;
        let (old, typed) = (&symbol.definition, typed.trim());
        let parameters = old.name.with_key("");
        let stem = typed
            .strip_suffix(&parameters)
            .filter(|stem| old.kind() == Kind::Command || stem.ends_with(['.', '/']))
            .unwrap_or(typed);
        let key = match old.kind() {
            Kind::Prefix | Kind::Pattern if !stem.ends_with(['.', '/']) => {
                format!("{stem}{}", &old.name.key[old.name.key.len() - 1..])
            }
            Kind::Rule if !stem.starts_with("R.") => format!("R.{stem}"),
            _ => stem.to_owned(),
        };
        if is_reserved(&key) || is_notation_word(&key) || is_role(&key) || key == READY_RULE {
            return Err(format!("{} is reserved: the language already gives it a meaning.", code(&key)));
        }
        if key.len() >= 7 && is_sha(&key) {
            return Err(format!("{} would be taken for a commit.", code(&key)));
        }
        let written = old.name.with_key(&key);
        let is_one_word = matches!(scan(&format!("{key}x")).as_slice(), [only] if only.is_word());
        let is_alike = |name: &Name| {
            let keeps_end = if old.kind() == Kind::Pattern {
                key.ends_with('.') == old.name.key.ends_with('.')
            } else {
                !key.ends_with(['.', '-'])
            };
            let has_other_placeholder = old.kind() == Kind::Pattern
                && key.rsplit(['.', '/']).nth(1).is_some_and(|last| last.len() == 1 && key.len() > 2);
            !has_other_placeholder
                && name.kind == old.kind()
                && name.parameters == old.name.parameters
                && keeps_end
                && is_one_word
        };
        let new_name = Name::parse(&written, &old.expansion).filter(is_alike).ok_or_else(|| {
            format!(
                "{} cannot name a {} alias like {}.",
                code(typed),
                old.kind().name(),
                code(&old.name.written)
            )
        })?;
        let mut renamed = Table::default();
        renamed.add(&Arc::new(Definition {
            name: new_name.clone(),
            requires: None,
            ..Definition::clone(old)
        }));
        Ok(Self { symbol, new_name, renamed, is_committed })
    }

    /// The edits for one document.
    pub fn edits(&self, snapshot: &Snapshot) -> Result<Vec<Edit>, Obstacle> {
        let key = &self.new_name.key;
        let dictionary = &snapshot.environment.config.dictionary;
        let source = self.symbol.definition.source.as_ref();
        if *key == self.symbol.definition.name.key
            || source.is_some_and(|source| dictionary.file(&source.path).is_none())
        {
            return Ok(Vec::new());
        }
        let matched = find_uses(key, &scan(key), dictionary.scope())
            .pop()
            .filter(|_| matches!(self.new_name.kind, Kind::Plain | Kind::Command));
        if let Some(taken) =
            dictionary.table.with_key(key).first().or(matched.as_ref().map(|used| &used.definition))
        {
            return Err(Obstacle {
                offset: None,
                reason: format!("{} is taken: it is defined in {}", code(&taken.name.written), taken.place()),
            });
        }
        let occurrences = snapshot.occurrences(&self.symbol);
        if occurrences.len() > PLACES {
            return Err(Obstacle { offset: None, reason: too_many_places() });
        }
        if let Some(span) = self.first_capture(snapshot) {
            let reason = format!(
                "{} is taken: it would turn the existing {} into this alias",
                code(key),
                code(span.of(&snapshot.text))
            );
            return Err(Obstacle { offset: Some(span.start), reason });
        }
        let renamed = occurrences.into_iter().filter(|&(_, kind)| kind != Occurrence::Citation);
        let mut edits = renamed.map(|(span, _)| self.edit(snapshot, span)).collect::<Result<Vec<_>, _>>()?;
        if let Some(file) = snapshot.environment.dictionary_file() {
            self.keep_history(file, snapshot, &mut edits);
        }
        Ok(edits)
    }

    /// A committed name is retired beside its successor, and whatever retired in its favour is told the new name.
    fn keep_history(&self, file: &DictionaryFile, snapshot: &Snapshot, edits: &mut Vec<Edit>) {
        let (old, new) = (&self.symbol.definition, &self.new_name.written);
        let table = &snapshot.environment.config.dictionary.table;
        for retired in file
            .definitions
            .iter()
            .filter(|found| table.successor_of(found).is_some_and(|next| next.name.collides_with(&old.name)))
        {
            let successor = retired.life.retirement.iter().flat_map(|retirement| &retirement.successor);
            edits.extend(successor.map(|&(_, span)| Edit::replace(span, new)));
        }
        if self.is_committed && old.source.as_ref() == Some(&file.source) {
            let line = old.as_line(&old.name.key) + &Retirement::mark(snapshot.environment.today, Some(new));
            edits.push(append_definition(&file.text, &line));
        }
    }

    /// Whether a message that is too large to be read may use the old name.
    pub fn may_miss_uses(&self, snapshot: &Snapshot) -> bool {
        let source = self.symbol.definition.source.as_ref();
        source.is_some_and(|source| snapshot.environment.config.dictionary.file(&source.path).is_some())
            && snapshot.too_large_messages().any(|text| may_spell(text, &self.symbol.definition.name.key))
    }

    /// A new stem must not make a use the start of some longer stem, or of no alias at all.
    fn edit(&self, snapshot: &Snapshot, key: Span) -> Result<Edit, Obstacle> {
        let edit = Edit::replace(key, &self.new_name.key);
        if matches!(self.new_name.kind, Kind::Prefix | Kind::Pattern) {
            let rest = snapshot.text[key.end..].split(crate::text::is_space).next().unwrap_or("");
            let text = format!("{}{}", edit.text, crate::text::cut(rest, 400));
            let rivals = find_uses(&text, &scan(&text), snapshot.environment.config.dictionary.scope());
            if let Some(known) =
                rivals.first().filter(|known| known.key.start == 0 && known.key.len() > edit.text.len())
            {
                return Err(Obstacle {
                    offset: Some(key.start),
                    reason: format!(
                        "{} would be read as {}",
                        code(&text),
                        code(&known.definition.name.written)
                    ),
                });
            }
        }
        Ok(edit)
    }

    /// The first token that the new name would claim from content or from another alias.
    fn first_capture(&self, snapshot: &Snapshot) -> Option<Span> {
        let captures = |text: &str, tokens: &[Token], existing: &[Use]| {
            let is_lost = |new: &Use| {
                Span::find(new.span.start, existing, |old| old.span)
                    .is_none_or(|old| old.key.len() <= new.key.len())
            };
            find_uses(text, tokens, Scope::new(&self.renamed, None))
                .into_iter()
                .filter(is_lost)
                .collect::<Vec<_>>()
        };
        let mut entries = snapshot.environment.dictionary_file().into_iter().flat_map(|file| file.entries());
        let in_dictionary = entries.find_map(|entry| {
            let tokens = entry.tokens();
            let existing = entry.uses(&tokens, snapshot.environment.config.dictionary.scope());
            // A description may mention its own name.
            let is_own = !entry.definition.is_value
                && entry.definition.source == self.symbol.definition.source
                && entry.definition.span == self.symbol.definition.span;
            captures(entry.text(), &tokens, &existing)
                .first()
                .filter(|_| !is_own)
                .map(|used| entry.to_source(used.span))
        });
        let messages = snapshot.models(|text| may_spell(text, &self.new_name.key));
        let mut messages = messages.filter(|(_, start)| self.symbol.message.is_none_or(|own| own == *start));
        in_dictionary.or_else(|| {
            messages.find_map(|(model, start)| {
                let lines = model.message.lines.iter();
                let mut found =
                    lines.flat_map(|line| captures(model.text(), model.message.tokens_of(line), &model.uses));
                found.find(|used| model.is_meant(used)).map(|used| used.span.shifted(start))
            })
        })
    }
}
