//! Edit markup inside a quote: `{old>new}`, `{+added}` and `{-removed}`.

use regex::{Captures, Regex};
use std::sync::LazyLock;

/// Doubled braces and `${…}` are a template's own, and `{a -> b}` or `{a > b}` is code.
static EDIT: LazyLock<Option<Regex>> = LazyLock::new(|| {
    Regex::new(r"\{\{[^{}]*\}\}|\$\{[^{}]*\}|\{(?:\+(?<added>[^{}]+)|-(?<removed>[^{}]+)|(?<old>[^{}>]*[^{}>=-])?>(?<new>[^{}]*))\}").ok()
});

/// The text before and after the edits, if `quoted` holds any.
pub fn edit_markup(quoted: &str) -> Option<(String, String)> {
    let edit = quoted.contains('{').then(|| EDIT.as_ref())??;
    let side = |kept: [&str; 2]| {
        edit.replace_all(quoted, |found: &Captures| {
            let part = |name| found.name(name).map(|part| part.as_str());
            let is_comparison = part("old").is_some_and(|old| old.ends_with(' '))
                && part("new").is_some_and(|new| new.starts_with(' '));
            let is_edit =
                ["added", "removed", "new"].into_iter().any(|name| part(name).is_some()) && !is_comparison;
            if is_edit {
                kept.into_iter().find_map(part).unwrap_or("").to_owned()
            } else {
                found[0].to_owned()
            }
        })
    };
    let (before, after) = (side(["removed", "old"]), side(["added", "new"]));
    (before != after).then(|| (before.into_owned(), after.into_owned()))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn edits_give_the_text_before_and_after() {
        let sides = edit_markup("{-Please }{log>sign} in{+ now}");
        assert_eq!(sides, Some(("Please log in".into(), "sign in now".into())));
    }

    #[test]
    fn templates_and_code_are_not_edits() {
        for quoted in ["{name}", "{{a>b}}", "${a>b}", "{x => y}", "{a > b}", "{a->b}"] {
            assert_eq!(edit_markup(quoted), None, "{quoted}");
        }
    }
}
