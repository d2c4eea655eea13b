//! What kind of identifier a word is, by its shape.

use super::pattern;
use crate::dictionary::Dictionary;
use crate::text::{Span, is_digits};
use crate::verify::loss::IdentifierKind as Kind;
use crate::vocabulary::{is_commit_id, is_file_extension};

/// Numbers that one range or `NUM` stands for.
pub const MAX_RANGE: u64 = 100;
/// Folders that are no English words, so that a slash after one never means "or".
const BRANCH_FOLDERS: [&str; 6] = ["feat", "bugfix", "hotfix", "chore", "wip", "origin"];
const SOURCE_FOLDERS: [&str; 5] = ["src", "lib", "crates", "pkg", "cmd"];
/// Folders that may as well be words, as in "perf/memory" and "docs/tests".
const WORDLIKE_BRANCH_FOLDERS: [&str; 8] =
    ["fix", "feature", "release", "refactor", "exp", "spike", "perf", "upstream"];
const WORDLIKE_SOURCE_FOLDERS: [&str; 8] =
    ["docs", "apps", "packages", "services", "tests", "scripts", "config", "internal"];

/// The numbers that the `12` or `7-9` of a reference stands for.
pub fn numbers_of(reference: &str) -> Vec<String> {
    let ends = reference
        .split_once('-')
        .and_then(|(first, last)| first.parse::<u64>().ok().zip(last.parse::<u64>().ok()));
    match ends.filter(|&(first, last)| first < last && last - first < MAX_RANGE) {
        Some((first, last)) => (first..=last).map(|number| number.to_string()).collect(),
        None => reference.split('-').map(str::to_owned).collect(),
    }
}

/// Hexadecimal digits that are neither a number nor a word.
pub fn is_commit(word: &str) -> bool {
    is_commit_id(word) && !is_digits(word) && word.contains(|c: char| c.is_ascii_digit())
}

/// A colour, a hexadecimal number or a UUID. `#123` is a reference, and `#add` a word.
pub fn is_id(word: &str) -> bool {
    if let Some(digits) = word.strip_prefix('#') {
        let is_hexadecimal = digits.bytes().all(|byte| byte.is_ascii_hexdigit());
        let is_reference = is_digits(digits) && !digits.starts_with('0');
        let is_word = digits.len() == 3
            && digits.bytes().all(|byte| byte.is_ascii_alphabetic())
            && !digits.eq_ignore_ascii_case("fff");
        return is_hexadecimal && matches!(digits.len(), 3 | 6 | 8) && !is_reference && !is_word;
    }
    pattern!("^(?i:0x[0-9a-f_]+|[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12})$").is_match(word)
}

pub fn is_host(word: &str) -> bool {
    let is_domain = |ending| {
        ["com", "org", "net", "io", "dev", "app", "test", "local", "internal", "example"].contains(&ending)
    };
    !word.contains('/')
        && !word.starts_with('.')
        && word.rsplit_once('.').is_some_and(|(_, ending)| is_domain(ending))
}

/// The number in a link to a pull request or an issue.
pub fn reference_in(link: &str) -> Option<Span> {
    let number = pattern!(r"/(?:pull|pulls|issues|merge_requests)/([0-9]+)").captures(link)?.get(1)?;
    Some(Span::new(number.start(), number.end()))
}

pub fn has_extension(word: &str) -> bool {
    let Some((name, extension)) = word.rsplit_once('.') else { return false };
    let last = name.rsplit('/').next().unwrap_or(name);
    if extension == "js" && last.starts_with(char::is_uppercase) {
        // `Node.js` is a product, and `src/App.js` a file.
        return name.matches('/').count() > 1 || is_rooted(name);
    }
    is_file_extension(extension) || (name.contains('/') && extension.chars().all(char::is_alphabetic))
}

/// Whether a word with a slash starts as only a path or a branch does.
pub fn is_rooted(word: &str) -> bool {
    let first = word.split('/').next().unwrap_or(word);
    let is_absolute = first.is_empty() && word.matches('/').count() > 1;
    is_absolute
        || first.starts_with(['.', '~'])
        || SOURCE_FOLDERS.contains(&first)
        || BRANCH_FOLDERS.contains(&first)
}

/// `and/or` and `read/write` are words, so a slash alone is no evidence.
pub fn path_kind(word: &str, follows_branch: bool, dictionary: &Dictionary) -> Option<Kind> {
    if has_extension(word) {
        return Some(Kind::Path);
    }
    let (first, rest) = word.split_once('/')?;
    if !word.contains(char::is_alphabetic) || first.starts_with(|c: char| c.is_ascii_digit()) {
        return None;
    }
    let is_compound = rest.contains(|c: char| !c.is_alphabetic());
    if follows_branch
        || BRANCH_FOLDERS.contains(&first)
        || (is_compound && WORDLIKE_BRANCH_FOLDERS.contains(&first))
    {
        return Some(Kind::Branch);
    }
    let is_folder = rest.ends_with('/') || (rest.is_empty() && first.len() > 3);
    if is_rooted(word) || is_folder || (is_compound && WORDLIKE_SOURCE_FOLDERS.contains(&first)) {
        return Some(Kind::Path);
    }
    if !is_compound {
        return None;
    }
    let mut values = dictionary.table.definitions().iter().filter(|definition| definition.is_value);
    let is_elaborate = rest.matches(['-', '_']).count() > 1;
    let folder = &word[..=first.len()];
    if !is_elaborate && !values.any(|definition| definition.expansion.starts_with(folder)) {
        return None;
    }
    Some(if rest.contains('/') { Kind::Path } else { Kind::Branch })
}
