//! Renames a definition, or says why that would change what some text means.

mod name;
mod places;

pub use name::check_renamable;
pub use places::Places;

use super::references::Symbol;
use super::snapshot::Snapshot;
use crate::dictionary::{Definition, DictionaryFile, Kind, Name, Retirement, Scope, Table, Use, find_uses};
use crate::limits::{PLACES, too_many_places};
use crate::lint::History;
use crate::text::{Edit, Span, Token, code, cut, is_space, may_spell, scan};
use places::is_sent;
use std::sync::Arc;

pub struct Rename {
    symbol: Symbol,
    new_name: Name,
    /// The definition under its new name, by itself.
    renamed: Table,
    /// Whether some text keeps the old name, which then stays defined.
    keeps_old_name: bool,
    history: History,
}

/// Why a rename is refused, and where in the document.
pub struct Obstacle {
    pub offset: Option<usize>,
    pub reason: String,
}

impl Obstacle {
    fn new(reason: String) -> Self {
        Self { offset: None, reason }
    }
}

impl Rename {
    /// `typed` is the new key, such as `Q.`, or the whole name, such as `Q.X`.
    pub fn new(symbol: Symbol, typed: &str, keeps_old_name: bool) -> Result<Self, String> {
        check_renamable(&symbol)?;
        let old = &symbol.definition;
        let new_name = name::new_name(old, typed.trim())?;
        let mut renamed = Table::default();
        renamed.add(&Arc::new(Definition {
            name: new_name.clone(),
            requires: None,
            ..Definition::clone(old)
        }));
        Ok(Self { symbol, new_name, renamed, keeps_old_name, history: History::default() })
    }

    /// With the history of the definition's file. Messages anywhere may have a committed name.
    pub fn with_history(mut self, history: History) -> Self {
        self.keeps_old_name |= history.committed.definition_for(&self.symbol.definition.name).is_some();
        Self { history, ..self }
    }

    /// The edits for one document.
    pub fn edits(&self, snapshot: &Snapshot) -> Result<Vec<Edit>, Obstacle> {
        if self.new_name.key == self.symbol.definition.name.key || !self.symbol.is_visible_in(snapshot) {
            return Ok(Vec::new());
        }
        let mut places = Places::of(&self.symbol, snapshot);
        if places.is_in_sent && self.symbol.message.is_some() {
            return Err(Obstacle::new("This message has been sent, so its `DEF` is not renamed".to_owned()));
        }
        self.check_free(snapshot)?;
        if self.committed_text(snapshot).is_some() {
            places.uses.clear();
        }
        let spans = [places.own, places.uses].concat();
        if spans.len() > PLACES {
            return Err(Obstacle::new(too_many_places()));
        }
        let mut edits =
            spans.into_iter().map(|span| self.edit(snapshot, span)).collect::<Result<Vec<_>, _>>()?;
        if let Some(file) = snapshot.environment.dictionary_file() {
            self.keep_history(file, snapshot, &mut edits)?;
        }
        Ok(edits)
    }

    /// The committed definition, if its text has been changed since. Every use was written for that one.
    pub fn committed_text(&self, snapshot: &Snapshot) -> Option<&Arc<Definition>> {
        self.history.replaced_by(&self.symbol.definition, snapshot.environment.context())
    }

    /// The definition that an earlier rename retired, if this one goes back to its name.
    fn former<'s>(&self, snapshot: &'s Snapshot) -> Option<&'s Arc<Definition>> {
        let table = &snapshot.environment.config.dictionary.table;
        let former = table.definition_for(&self.new_name)?;
        let is_predecessor = former.source == self.symbol.definition.source
            && table.successor_of(former).is_some_and(|successor| self.symbol.is(successor));
        let is_retired_for_good =
            self.history.committed.definition_for(&former.name).is_some_and(|old| old.is_retired());
        (is_predecessor && (self.has_text_of(former) || !is_retired_for_good)).then_some(former)
    }

    fn has_text_of(&self, other: &Definition) -> bool {
        let own = &self.symbol.definition;
        other.expansion_for(&own.name) == own.expansion && other.period == own.period
    }

    fn check_free(&self, snapshot: &Snapshot) -> Result<(), Obstacle> {
        let (key, dictionary) = (&self.new_name.key, &snapshot.environment.config.dictionary);
        let former = self.former(snapshot);
        let mut rivals = dictionary.table.with_key(key).to_vec();
        if matches!(self.new_name.kind, Kind::Plain | Kind::Command) {
            rivals.extend(find_uses(key, &scan(key), dictionary.scope()).pop().map(|used| used.definition));
        }
        rivals.retain(|rival| former.is_none_or(|former| !Arc::ptr_eq(former, rival)));
        if let Some(taken) = rivals.first() {
            return Err(taken_by(taken));
        }
        let Some(span) = self.capture_in_dictionary(snapshot).or_else(|| self.capture_in_messages(snapshot))
        else {
            return Ok(());
        };
        let written = code(span.of(&snapshot.text));
        let reason = match former {
            Some(_) => {
                format!("{} keeps its old text, for which the existing {written} was written", code(key))
            }
            None => format!("{} is taken: it would turn the existing {written} into this alias", code(key)),
        };
        Err(Obstacle { offset: Some(span.start), reason })
    }

    /// The old name is retired beside its successor, and whatever retired in its favour is told the new name.
    fn keep_history(
        &self,
        file: &DictionaryFile,
        snapshot: &Snapshot,
        edits: &mut Vec<Edit>,
    ) -> Result<(), Obstacle> {
        let table = &snapshot.environment.config.dictionary.table;
        for retired in &file.definitions {
            if table.successor_of(retired).is_some_and(|next| self.symbol.is(next)) {
                let successor = retired.life.retirement.iter().flat_map(|retirement| &retirement.successor);
                edits.extend(successor.map(|&(_, span)| Edit::replace(span, &self.new_name.written)));
            }
        }
        if self.symbol.definition.source.as_ref() != Some(&file.source) {
            return Ok(());
        }
        if let Some(former) = self.former(snapshot) {
            let removal = file.removal(former).ok_or_else(|| taken_by(former))?;
            edits.retain(|edit| !removal.span.contains(edit.span.start));
            edits.push(removal);
        }
        if self.keeps_old_name {
            edits.push(self.retirement(file, snapshot)?);
        }
        Ok(())
    }

    fn retirement(&self, file: &DictionaryFile, snapshot: &Snapshot) -> Result<Edit, Obstacle> {
        let current = &self.symbol.definition;
        if is_built_on_own_name(current) {
            return Err(Obstacle::new(format!(
                "{} must stay defined for older messages, and would then be read inside its own meaning",
                code(&current.name.written)
            )));
        }
        let old = self.committed_text(snapshot).unwrap_or(current);
        let mut line = old.as_line(&old.name.key);
        for (date, _) in &old.life.corrections {
            line += &format!(" (corrected {date})");
        }
        line += &Retirement::mark(snapshot.environment.today, Some(&self.new_name.written));
        // The "its" of a description refers to something on the same line.
        if old.antecedent.is_some() {
            return Ok(Edit::insert(current.end(), format!("; {line}")));
        }
        Ok(file.addition_under(file.entry_before(current.span.start), &line))
    }

    /// A new stem must not make a use the start of some longer stem, or of no alias at all.
    fn edit(&self, snapshot: &Snapshot, key: Span) -> Result<Edit, Obstacle> {
        let edit = Edit::replace(key, &self.new_name.key);
        if !matches!(self.new_name.kind, Kind::Prefix | Kind::Pattern) {
            return Ok(edit);
        }
        let rest = snapshot.text[key.end..].split(is_space).next().unwrap_or("");
        let text = format!("{}{}", edit.text, cut(rest, 400));
        let rivals = find_uses(&text, &scan(&text), snapshot.environment.config.dictionary.scope());
        match rivals.first().filter(|known| known.key.start == 0 && known.key.len() > edit.text.len()) {
            Some(known) => Err(Obstacle {
                offset: Some(key.start),
                reason: format!("{} would be read as {}", code(&text), code(&known.definition.name.written)),
            }),
            None => Ok(edit),
        }
    }

    /// The tokens that the new name would claim from content or from another alias. `spared` may be replaced.
    fn captures(
        &self,
        text: &str,
        tokens: &[Token],
        existing: &[Use],
        spared: Option<&Arc<Definition>>,
    ) -> Vec<Use> {
        let mut captured = find_uses(text, tokens, Scope::new(&self.renamed, None));
        captured.retain(|new| match Span::find(new.span.start, existing, |old| old.span) {
            Some(old) if spared.is_some_and(|spared| Arc::ptr_eq(spared, &old.definition)) => false,
            Some(old) => old.key.len() <= new.key.len(),
            None => true,
        });
        captured
    }

    fn capture_in_dictionary(&self, snapshot: &Snapshot) -> Option<Span> {
        let former = self.former(snapshot);
        let spared = former.filter(|former| self.has_text_of(former));
        for entry in snapshot.environment.dictionary_file()?.entries() {
            // A description may mention its own name.
            let is_own = !entry.definition.is_value && self.symbol.is(entry.definition);
            if is_own || former.is_some_and(|former| Arc::ptr_eq(former, entry.definition)) {
                continue;
            }
            let tokens = entry.tokens();
            let existing = entry.uses(&tokens, snapshot.environment.config.dictionary.scope());
            if let Some(used) = self.captures(entry.text(), &tokens, &existing, spared).first() {
                return Some(entry.to_source(used.span));
            }
        }
        None
    }

    fn capture_in_messages(&self, snapshot: &Snapshot) -> Option<Span> {
        let former = self.former(snapshot);
        for (model, start) in snapshot.models(|text| may_spell(text, &self.new_name.key)) {
            if self.symbol.message.is_some_and(|own| own != start) || model.message.envelope.is_prose() {
                continue;
            }
            let spared = former.filter(|former| self.has_text_of(former) || !is_sent(&model));
            for line in &model.message.lines {
                let captured =
                    self.captures(model.text(), model.message.tokens_of(line), &model.uses, spared);
                if let Some(used) = captured.iter().find(|used| model.is_meant(used)) {
                    return Some(used.span.shifted(start));
                }
            }
        }
        None
    }
}

fn taken_by(definition: &Definition) -> Obstacle {
    let name = code(&definition.name.written);
    Obstacle::new(format!("{name} is taken: it is defined in {}", definition.place()))
}

/// In `docs/ = docs/en/`, the second `docs/` is literal only as long as the definition has that name.
fn is_built_on_own_name(definition: &Arc<Definition>) -> bool {
    let (text, mut alone) = (&definition.expansion, Table::default());
    alone.add(definition);
    // A meaning that is only the name stays as it is.
    let lengthens = |used: &Use| definition.is_value && used.key != Span::whole(text);
    let is_stem = matches!(definition.kind(), Kind::Prefix | Kind::Pattern);
    is_stem && find_uses(text, &scan(text), Scope::new(&alone, None)).iter().any(lengthens)
}
