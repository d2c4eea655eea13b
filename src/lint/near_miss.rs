//! Decides when a word that nothing defines is evidence of a mistake.

use super::change::MAX_RENAMES;
use crate::dictionary::{Definition, Kind, Scope, difference, is_one_typo};
use crate::model::is_in_code;
use crate::text::{Span, nfc};
use crate::vocabulary::{
    Status, Tense, action, is_commit_id, is_file_extension, is_ordinary, is_receiver, is_reserved,
};
use std::sync::Arc;

/// A longer first folder is spelled out, and no alias.
const MAX_STEM: usize = 12;

/// What follows `R.` in Android code. Without a member after it, it is a rule wherever there are rules.
const ANDROID_RESOURCES: &str = "anim animator array attr bool color dimen drawable font id integer layout menu mipmap \
    navigation plurals raw string style styleable";
/// What follows `R.` in statistics, and in the language R.
const OTHER_R_NAMES: [&str; 4] = ["squared", "sq", "home", "utils"];
const ATTRIBUTES: [&str; 7] = ["session", "cursor", "path", "body", "params", "transaction", "rollback"];

fn is_among(list: &str, word: &str) -> bool {
    list.split_whitespace().any(|listed| listed == word)
}

/// The alias or rule that the writer of `word` most likely meant.
pub fn name_meant<'s>(scope: Scope<'s>, word: &str) -> Option<&'s Arc<Definition>> {
    let word = nfc(word);
    let is_typo = |(name, definition): &(&str, &Arc<Definition>)| {
        definition.kind() != Kind::Pattern && is_plausible_typo(&word, name, definition)
    };
    let (_, definition) = scope.tables().find_map(|table| table.near(&word).find(is_typo))?;
    let is_known =
        is_ordinary(&word) || is_reserved(&word) || Status::parse(&word).is_some() || is_commit_id(&word);
    (!is_known).then(|| current_name(scope, definition))
}

/// The definition that took a retired one's place, or else that one.
fn current_name<'s>(scope: Scope<'s>, definition: &'s Arc<Definition>) -> &'s Arc<Definition> {
    let successors = std::iter::successors(Some(definition), |retired| scope.shared.successor_of(retired));
    successors.take(MAX_RENAMES).last().unwrap_or(definition)
}

/// The alias that is one typo from a name. Only for a name whose place shows that it was meant as an alias.
pub fn nearest_name<'s>(scope: Scope<'s>, key: &str) -> Option<&'s Arc<Definition>> {
    let is_alike = |definition: &&Arc<Definition>| {
        let name = &definition.name.key;
        // Names of two letters are all one typo from each other.
        name.trim_end_matches(['/', '.']).len() > 2
            && definition.kind() != Kind::Rule
            && name.ends_with('/') == key.ends_with('/')
            && name.contains('.') == key.contains('.')
            && is_one_typo(key, name)
    };
    let found = scope.tables().flat_map(|table| table.definitions()).find(is_alike)?;
    Some(current_name(scope, found))
}

/// The alias of a path that a word in capitals misspells, even if that word is in the word list.
pub fn path_meant<'s>(scope: Scope<'s>, word: &str) -> Option<&'s Arc<Definition>> {
    let is_typo = |(name, definition): &(&str, &Arc<Definition>)| {
        let is_path = definition.is_value
            && definition.expansion.contains(['/', '.'])
            && !definition.expansion.contains(' ');
        is_path
            && name.len() > 4
            && !name.contains(char::is_lowercase)
            && is_plausible_typo(word, name, definition)
    };
    let is_free = !word.contains(char::is_lowercase) && !is_reserved(word) && Status::parse(word).is_none();
    scope
        .tables()
        .filter(|_| is_free)
        .find_map(|table| table.near(word).find(is_typo))
        .map(|(_, found)| current_name(scope, found))
}

/// A quick test of a word in ASCII for [`name_meant`]; false is certain.
pub fn could_be_typo(scope: Scope<'_>, word: &[u8]) -> bool {
    word.len() > 2 && scope.may_have_near(word)
}

fn is_plausible_typo(word: &str, name: &str, definition: &Definition) -> bool {
    let (length, word_length) = (name.chars().count(), word.chars().count());
    if length == word_length && word.to_lowercase() == name.to_lowercase() {
        let is_capitalised =
            !name.contains(char::is_uppercase) && !word.chars().skip(1).any(char::is_uppercase);
        return length >= 3 && !is_capitalised;
    }
    let (typed, meant) = difference(word, name);
    let is_swap = typed.chars().count() == 2;
    if definition.kind() == Kind::Rule {
        return word.starts_with("R.");
    }
    // `stg2` and `SOCs` are other things, not other spellings.
    let is_letters = typed.chars().chain(meant.chars()).all(char::is_alphabetic);
    let is_plural = word.strip_suffix('s') == Some(name);
    // Another letter in another case is two typos.
    let is_other_case = !typed.is_empty()
        && !meant.is_empty()
        && typed.starts_with(char::is_uppercase) != meant.starts_with(char::is_uppercase);
    match length {
        ..=2 => false,
        _ if is_swap => true,
        3 => false,
        _ if !is_letters || is_plural || is_other_case => false,
        // One letter from a common word there is usually a rarer word that no list holds.
        _ if definition.is_ordinary_word() && !name.starts_with(char::is_uppercase) => {
            length >= 5 && word_length != length
        }
        _ => true,
    }
}

/// Whether the unresolved word at `span` cites a rule, and is not code or a person's name.
pub fn cites_rule(text: &str, span: Span, scope: Scope<'_>) -> bool {
    let word = span.of(text);
    let Some(name) = word.strip_prefix("R.").filter(|name| is_member(name)) else { return false };
    let is_other = is_file_extension(name)
        || (is_among(ANDROID_RESOURCES, name) && !scope.tables().any(|table| table.has_rules()))
        || OTHER_R_NAMES.contains(&name)
        || !name.starts_with(|c: char| c.is_alphabetic() && !c.is_uppercase());
    !is_in_code(text, span) && (!is_other || name_meant(scope, word).is_some())
}

/// The prefix or pattern that the stem of `word` misspells, and the word mended. Real paths differ
/// from prefixes by case and by single letters all the time, so only a swap counts.
pub fn stem_meant<'s>(scope: Scope<'s>, word: &str) -> Option<(&'s Arc<Definition>, String)> {
    let stem = word
        .bytes()
        .position(|byte| matches!(byte, b'/' | b'.'))
        .map(|end| &word[..=end])
        .filter(|stem| (2..=MAX_STEM).contains(&stem.len()) && stem.is_ascii())?;
    (1..stem.len() - 1).find_map(|index| {
        let mut buffer = [0; MAX_STEM];
        let letters = &mut buffer[..stem.len()];
        letters.copy_from_slice(stem.as_bytes());
        letters.swap(index - 1, index);
        let key = str::from_utf8(letters).ok().filter(|key| *key != stem)?;
        let found = scope
            .with_key(key, usize::MAX)
            .find(|found| matches!(found.kind(), Kind::Prefix | Kind::Pattern))?;
        let is_telling = stem.len() > 3 || found.lists(&word[stem.len()..]);
        (is_telling && !is_ordinary(&stem[..stem.len() - 1]))
            .then(|| (found, format!("{key}{}", &word[stem.len()..])))
    })
}

/// The `ck.` of a new `ck.e2e`, if other names share it.
pub fn family_of<'t>(text: &'t str, span: Span, scope: Scope<'_>) -> Option<&'t str> {
    let word = span.of(text);
    let (stem, member) = word.split_at(word.bytes().position(|byte| byte == b'.')? + 1);
    let is_call = || {
        is_receiver(stem.trim_end_matches('.'))
            && (action(member).is_some_and(|found| found.tense == Tense::Base)
                || ATTRIBUTES.contains(&member))
    };
    let is_new_member =
        || is_member(member) && !is_file_extension(member) && !is_in_code(text, span) && !is_call();
    (scope.tables().any(|table| table.has_family(&nfc(stem))) && is_new_member()).then_some(stem)
}

fn is_member(name: &str) -> bool {
    !name.is_empty() && !name.contains(['.', '/', '\\'])
}
