//! Which names may be given up, and which may be taken.

use crate::dictionary::{Definition, Kind, Name};
use crate::ide::references::Symbol;
use crate::text::{code, scan};
use crate::vocabulary::{BASE, READY_RULE, is_commit_id, is_notation_word, is_reserved, is_role};

/// Words of the notation that are neither verbs nor keys: `entry 7 in #4`, `issue #4`, `FILES ONLY`.
const SLOT_WORDS: [&str; 6] = ["entry", "issue", "ref", "ONLY", "NOT", "WITHDRAWN"];

/// Whether a message has a use for the word, whatever the dictionary says.
fn is_fixed(key: &str) -> bool {
    is_reserved(key)
        || is_notation_word(key)
        || is_role(key)
        || [BASE, READY_RULE].contains(&key)
        || SLOT_WORDS.contains(&key)
}

/// Whether the symbol may be renamed at all.
pub fn check_renamable(symbol: &Symbol) -> Result<(), String> {
    match symbol.definition.name.key.as_str() {
        READY_RULE => Err(format!("`{READY_RULE}` cannot be renamed, since `READY` cites it by that name.")),
        key if symbol.definition.is_retired() => {
            Err(format!("{} is retired, and is kept only so that older messages decode.", code(key)))
        }
        key if is_role(key) => Err(format!("`{key}` is an actor of the language, and cannot be renamed.")),
        key if is_fixed(key) => Err(format!("`{key}` is a word of the language, and cannot be renamed.")),
        _ => Ok(()),
    }
}

/// `typed` is the new key, such as `Q.`, or the whole name, such as `Q.X`.
pub(super) fn new_name(old: &Definition, typed: &str) -> Result<Name, String> {
    let key = typed_key(old, typed);
    if is_fixed(&key) {
        return Err(format!("{} is reserved: the language already gives it a meaning.", code(&key)));
    }
    if is_commit_id(&key) {
        return Err(format!("{} would be taken for a commit.", code(&key)));
    }
    let name = Name::parse(&old.name.with_key(&key), &old.expansion).filter(|name| {
        name.kind == old.kind() && name.parameters == old.name.parameters && has_same_form(old, &key)
    });
    name.ok_or_else(|| {
        format!("{} cannot name a {} alias like {}.", code(typed), old.kind().name(), code(&old.name.written))
    })
}

fn typed_key(old: &Definition, typed: &str) -> String {
    let parameters = old.name.with_key("");
    let stem = typed
        .strip_suffix(&parameters)
        .filter(|stem| old.kind() == Kind::Command || stem.ends_with(['.', '/']))
        .unwrap_or(typed);
    match old.kind() {
        Kind::Prefix | Kind::Pattern if !stem.ends_with(['.', '/']) => {
            format!("{stem}{}", &old.name.key[old.name.key.len() - 1..])
        }
        Kind::Rule if !stem.starts_with("R.") => format!("R.{stem}"),
        _ => stem.to_owned(),
    }
}

fn has_same_form(old: &Definition, key: &str) -> bool {
    if !matches!(scan(&format!("{key}x")).as_slice(), [only] if only.is_word()) {
        return false;
    }
    if old.kind() != Kind::Pattern {
        return !key.ends_with(['.', '-']);
    }
    let has_other_placeholder =
        key.len() > 2 && key.rsplit(['.', '/']).nth(1).is_some_and(|last| last.len() == 1);
    key.ends_with('.') == old.name.key.ends_with('.') && !has_other_placeholder
}
