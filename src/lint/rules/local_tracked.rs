//! A private dictionary that git would pass on.

use super::*;
use crate::lint::Exposure;
use crate::text::lines;

pub const RULE: Rule = Rule {
    code: "local-tracked",
    severity: Some(Severity::Warning),
    summary: "DICT.local.md is committed, or not ignored",
    reason: "It is meant for one machine, and may name private paths. What everyone needs belongs in DICT.md.",
    dictionary: Some(check),
    ..Rule::BLANK
};

fn check(check: &DictionaryCheck<'_>, report: &mut Reporter<'_>) {
    let message = match check.history.exposure {
        Exposure::None => return,
        Exposure::NotIgnored => {
            "Git does not ignore this private file, so it could be committed. Add DICT.local.md to .gitignore."
        }
        Exposure::Tracked => {
            "Git tracks this private file. Run `git rm --cached` on it, and add DICT.local.md to .gitignore."
        }
    };
    report.add(lines(&check.file.text).next().unwrap_or_default(), message.to_owned());
}
