//! Ordinary words, which are never evidence of a mistyped alias.

use super::word_set::WordSet;
use std::cmp::Ordering;

/// Lower-case, one a line and sorted, so that it is searched in place and costs nothing to load.
const WORDS: &str = include_str!("words.txt");

/// Regular endings, each with what it may have replaced.
const ENDINGS: [(&str, &str); 12] = [
    ("s", ""),
    ("es", ""),
    ("ies", "y"),
    ("ed", ""),
    ("ed", "e"),
    ("ied", "y"),
    ("ing", ""),
    ("ing", "e"),
    ("ly", ""),
    ("er", ""),
    ("er", "e"),
    ("ers", ""),
];

/// Whether `word` is common English or a common engineering term, in any case or regular form.
pub fn is_ordinary(word: &str) -> bool {
    if word.len() > 24 || !word.bytes().all(|byte| byte.is_ascii_alphanumeric()) {
        return false;
    }
    let word = word.to_ascii_lowercase();
    is_listed(&word)
        || ENDINGS.iter().any(|(ending, restored)| {
            word.strip_suffix(ending).filter(|stem| stem.len() >= 2).is_some_and(|stem| {
                is_listed(&format!("{stem}{restored}")) || undoubled(stem).is_some_and(is_listed)
            })
        })
}

/// `stop` for the `stopp` of `stopped`.
fn undoubled(stem: &str) -> Option<&str> {
    matches!(stem.as_bytes(), [_, _, .., a, b] if a == b).then(|| &stem[..stem.len() - 1])
}

fn is_listed(word: &str) -> bool {
    let mut rest = WORDS.as_bytes();
    while !rest.is_empty() {
        let middle = rest.len() / 2;
        let start = rest[..middle].iter().rposition(|&byte| byte == b'\n').map_or(0, |end| end + 1);
        let line = rest[start..].split_inclusive(|&byte| byte == b'\n').next().unwrap_or(rest);
        match word.as_bytes().cmp(line.trim_ascii_end()) {
            Ordering::Equal => return true,
            Ordering::Less => rest = &rest[..start],
            Ordering::Greater => rest = &rest[start + line.len()..],
        }
    }
    false
}

/// Whether `word` only links other words, and so is never a command's argument.
pub fn is_function_word(word: &str) -> bool {
    static FUNCTION_WORDS: WordSet = WordSet::new(
        "a after again an and are as at before but by for from has if in \
        into is not of on once only or per still than that the then to until via vs was when with",
    );
    FUNCTION_WORDS.contains(word)
}

/// Whether code often gives an object this name, so that `db.commit` is a call and no alias.
pub fn is_receiver(word: &str) -> bool {
    static RECEIVERS: WordSet = WordSet::new(
        "api app cfg client conn ctx db df env fs http io log np os pd req res self sys this tx",
    );
    RECEIVERS.contains(word)
}

/// Whether a token that ends in `.extension` is likelier a file or host than an alias.
pub fn is_file_extension(extension: &str) -> bool {
    static EXTENSIONS: WordSet = WordSet::new(
        "bak bat c cc cfg cjs class com conf cpp cs css csv dart dll exe gif go \
        gradle gz h hpp htm html ini io jar java jpg js json jsonl jsx kt kts lock log lua md mjs mod \
        net org pdf php plist png proto py rb rs scss sh so sql sum svg swift tar tf tmp toml ts tsv \
        tsx txt vue xml yaml yml zip",
    );
    EXTENSIONS.contains(extension)
}

/// Whether it is any file's extension, even one such as `pl` or `less` that could as well be a pattern's member.
pub fn may_be_file_extension(extension: &str) -> bool {
    static RARER: WordSet = WordSet::new(
        "adoc asm astro bash brv bzl cabal clj cmake cts cu cxx dts ejs elm erb erl ex exs fs gql graphql groovy hbs \
        hcl hh hs ino ipynb j2 jl jsp ld less mdx mk ml mm mts nim nix pbxproj pl pm po prisma ps1 pyi rake rst sass \
        scala sol svelte tex tfvars tpl twig work xaml zig",
    );
    is_file_extension(extension) || RARER.contains(extension)
}

/// Whether `word` names a file, folder or branch. `and/or` and `3/4` do not.
pub fn is_path(word: &str) -> bool {
    let has_extension = word.rsplit_once('.').is_some_and(|(_, extension)| is_file_extension(extension));
    let is_prose =
        |part: &str| part.len() == 1 || part.starts_with(|c: char| c.is_ascii_digit()) || is_ordinary(part);
    let is_branch =
        || ["fix/", "feat/", "feature/", "release/", "origin/"].iter().any(|folder| word.starts_with(folder));
    has_extension || (word.contains('/') && (!word.split('/').all(is_prose) || is_branch()))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_listed_word_is_found() {
        assert!(WORDS.lines().count() > 3000);
        assert_eq!(WORDS.lines().find(|word| !is_listed(word)), None);
    }

    #[test]
    fn case_and_regular_endings_do_not_matter() {
        for word in ["Race", "NOTES", "stopped", "retries", "merging", "DNS"] {
            assert!(is_ordinary(word), "{word}");
        }
        for word in ["OPSLGO", "prd", "mcmd", "ck.ui", ""] {
            assert!(!is_ordinary(word), "{word}");
        }
    }
}
