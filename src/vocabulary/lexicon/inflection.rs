//! The forms of verbs, which tell an act from a thing.

use super::listing::LEXICON;
use super::sense::{Sense, Usage};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tense {
    Base,
    /// `adds`.
    Present,
    /// `added`, `wrote` and `written`.
    Past,
    Gerund,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Action {
    pub usage: Usage,
    pub tense: Tense,
}

/// `re-run` as `re-` and `run`.
fn without_prefix(word: &str) -> Option<(&str, &str)> {
    ["re-", "un-", "de-", "pre-", "auto-", "hand-", "re", "un"]
        .iter()
        .find_map(|prefix| Some((*prefix, word.strip_prefix(prefix)?)))
}

fn usage_of(base: &str) -> Option<Usage> {
    let has_verb_ending = base.len() > 5
        && ["ize", "ify"].iter().any(|ending| base.ends_with(ending))
        && !base.ends_with("size");
    let derived = || has_verb_ending.then_some(Usage::OnlyVerb);
    let prefixed =
        || without_prefix(base).and_then(|(_, rest)| listed_usage(rest)).map(|_| Usage::MostlyVerb);
    listed_usage(base).or_else(derived).or_else(prefixed)
}

fn listed_usage(base: &str) -> Option<Usage> {
    LEXICON.word(base)?.usage
}

/// `add` for `adds`, `added` or `adding`.
pub fn base_form(word: &str) -> Option<String> {
    analyze(word).map(|(base, _)| base)
}

/// The verb that a word in lower case is a form of, if it is a known one.
pub(super) fn analyze(word: &str) -> Option<(String, Action)> {
    let known = |base: String, tense| usage_of(&base).map(|usage| (base, Action { usage, tense }));
    if word.is_empty() || word.len() > 24 {
        return None;
    }
    let irregular = || {
        let prefixed = || {
            without_prefix(word)
                .and_then(|(prefix, rest)| Some(format!("{prefix}{}", LEXICON.bases.get(rest)?)))
        };
        known(LEXICON.bases.get(word).map(|&base| base.to_owned()).or_else(prefixed)?, Tense::Past)
    };
    let regular = || {
        let endings = [("s", Tense::Present), ("ed", Tense::Past), ("ing", Tense::Gerund)];
        let (stem, tense) =
            endings.into_iter().find_map(|(ending, tense)| Some((word.strip_suffix(ending)?, tense)))?;
        let shorter = |letters: usize| stem.get(..stem.len().checked_sub(letters)?);
        let bases = [
            Some(stem.to_owned()),
            Some(format!("{stem}e")),
            shorter(1).map(str::to_owned),
            shorter(1).map(|rest| format!("{rest}y")),
            shorter(2).map(|rest| format!("{rest}y")),
        ];
        let mut found = bases.into_iter().flatten().filter_map(|base| known(base, tense));
        found.find(|(base, _)| inflect(base, tense) == word)
    };
    let plain = usage_of(word).map(|usage| (word.to_owned(), Action { usage, tense: Tense::Base }));
    plain.or_else(irregular).or_else(regular)
}

/// `base` in another tense.
pub fn inflect(base: &str, tense: Tense) -> String {
    let (prefix, root) =
        without_prefix(base).filter(|(_, rest)| listed_usage(rest).is_some()).unwrap_or(("", base));
    let is_vowel = |letter: &u8| b"aeiou".contains(letter);
    let before_y = base.strip_suffix('y').filter(|rest| !rest.as_bytes().last().is_some_and(is_vowel));
    let doubled = || {
        let is_short = root.bytes().filter(is_vowel).count() == 1
            && matches!(root.as_bytes(), [.., vowel, last] if is_vowel(vowel) && !b"wxy".contains(last));
        let last = root
            .chars()
            .next_back()
            .filter(|_| is_short || LEXICON.word(root).is_some_and(|word| word.senses.has(Sense::Doubling)));
        base.chars().chain(last).collect::<String>()
    };
    match (tense, before_y) {
        (Tense::Base, _) => base.to_owned(),
        (Tense::Present, _) if base == "have" => "has".to_owned(),
        (Tense::Present, Some(stem)) => format!("{stem}ies"),
        (Tense::Present, _) if ["s", "x", "ch", "sh", "o"].iter().any(|end| base.ends_with(end)) => {
            format!("{base}es")
        }
        (Tense::Present, _) => format!("{base}s"),
        (Tense::Past, _) => match (LEXICON.pasts.get(root), before_y) {
            (Some(past), _) => format!("{prefix}{past}"),
            (None, Some(stem)) => format!("{stem}ied"),
            (None, None) if base.ends_with('e') => format!("{base}d"),
            (None, None) => doubled() + "ed",
        },
        (Tense::Gerund, _) => {
            base.strip_suffix('e').filter(|_| !base.ends_with("ee")).map_or_else(doubled, str::to_owned)
                + "ing"
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn verbs_inflect() {
        let verbs = [
            "stop", "open", "retry", "deploy", "commit", "edit", "re-run", "unpin", "rewrite", "merge",
            "fix", "clean",
        ];
        assert_eq!(
            verbs.map(|verb| inflect(verb, Tense::Past)).join(" "),
            "stopped opened retried deployed committed edited re-ran unpinned rewrote merged fixed cleaned"
        );
    }

    #[test]
    fn every_form_of_every_verb_is_recognised() {
        let verbs =
            include_str!("lexicon.txt").split([',', ' ', '\n']).filter(|word| listed_usage(word).is_some());
        for base in verbs {
            for tense in [Tense::Present, Tense::Past, Tense::Gerund] {
                assert!(analyze(&inflect(base, tense)).is_some(), "{base} as {tense:?}");
            }
        }
        assert!(["driver", "status", "string", "red", "unit"].iter().all(|word| analyze(word).is_none()));
    }
}
