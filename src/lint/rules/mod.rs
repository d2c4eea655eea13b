//! The rules, one a file.

mod alias_cycle;
mod ambiguous_scope;
mod changed_definition;
pub mod conflict;
mod could_use_alias;
mod dictionary_size;
mod empty_definition;
mod encoding;
mod expired_rule;
pub mod false_claim;
pub mod headline;
mod headline_style;
mod invalid_value;
mod invented_identifier;
mod joined_definitions;
mod keyword_case;
mod local_tracked;
mod long_sha;
mod loose_notation;
mod lost_identifier;
mod lost_obligation;
mod merge_conflict;
pub mod missing_line;
mod missing_path;
mod missing_slot;
mod no_definitions;
pub mod no_dictionary;
mod not_loaded;
mod numbering;
mod pasted_text;
mod private_alias;
mod redefinition;
mod removed_definition;
mod reserved_name;
mod retired_alias;
mod rule_cites_rule;
mod self_contradiction;
pub mod stale_claim;
mod stray_clause;
pub mod too_large;
mod unclosed_quote;
mod uncommitted_alias;
mod undefined_alias;
mod undefined_rule;
pub mod unfilled_blank;
mod unknown_code;
pub mod unknown_commit;
mod unknown_verb;
mod unlisted_member;
pub mod unreadable;
mod unused_def;

use super::finding::{Finding, RelatedPlace, Reporter, Severity};
use super::fix::Fix;
use super::rule::{Example, Rule};
use super::{ClaimCheck, DictionaryCheck, FileCheck, MessageCheck, ThreadCheck};
use crate::text::code;

/// In the order in which `explain` lists them.
pub static RULES: &[&Rule] = &[
    &undefined_rule::RULE,
    &undefined_alias::RULE,
    &redefinition::RULE,
    &unclosed_quote::RULE,
    &unknown_verb::RULE,
    &missing_slot::RULE,
    &invalid_value::RULE,
    &headline::RULE,
    &pasted_text::RULE,
    &self_contradiction::RULE,
    &conflict::RULE,
    &false_claim::RULE,
    &unknown_commit::RULE,
    &stale_claim::RULE,
    &missing_line::RULE,
    &stray_clause::RULE,
    &unfilled_blank::RULE,
    &ambiguous_scope::RULE,
    &keyword_case::RULE,
    &numbering::RULE,
    &headline_style::RULE,
    &loose_notation::RULE,
    &no_dictionary::RULE,
    &lost_identifier::RULE,
    &lost_obligation::RULE,
    &invented_identifier::RULE,
    &private_alias::RULE,
    &uncommitted_alias::RULE,
    &expired_rule::RULE,
    &unused_def::RULE,
    &long_sha::RULE,
    &unlisted_member::RULE,
    &could_use_alias::RULE,
    &unknown_code::RULE,
    &reserved_name::RULE,
    &rule_cites_rule::RULE,
    &alias_cycle::RULE,
    &empty_definition::RULE,
    &joined_definitions::RULE,
    &changed_definition::RULE,
    &removed_definition::RULE,
    &merge_conflict::RULE,
    &no_definitions::RULE,
    &retired_alias::RULE,
    &missing_path::RULE,
    &not_loaded::RULE,
    &dictionary_size::RULE,
    &local_tracked::RULE,
    &encoding::RULE,
    &too_large::RULE,
    &unreadable::RULE,
];

#[cfg(test)]
mod tests {
    use super::RULES;
    use crate::dictionary::Dictionary;
    use crate::lint::{Context, Settings, lint_dictionary, lint_messages};
    use crate::message::messages_of;
    use crate::text::Encoding;

    fn codes(code: &str, dictionary: Option<&str>, text: &str) -> Vec<&'static str> {
        let loaded = Dictionary::from_text(dictionary.unwrap_or(text));
        let settings = Settings::parse("lsp.toml".into(), &format!("rules.{code} = 'warning'"));
        let context = Context {
            dictionary: &loaded,
            settings: &settings,
            checkout: &Default::default(),
            today: jiff::civil::Date::MAX,
        };
        let findings = match dictionary {
            Some(_) => lint_messages(text, &messages_of(text), Encoding::Utf8, context),
            None => lint_dictionary(&loaded.files[0], None, context),
        };
        findings.iter().map(|finding| finding.code).collect()
    }

    #[test]
    fn each_documented_example_is_true() {
        for (rule, example) in RULES.iter().filter_map(|rule| Some((rule, rule.example.as_ref()?))) {
            let mut found = codes(rule.code, example.dictionary, example.wrong);
            // A conflict is marked at each of its sides.
            found.dedup_by(|code, _| rule.thread.is_some() && *code == rule.code);
            assert_eq!(found, [rule.code]);
            assert_eq!(codes(rule.code, example.dictionary, example.right), [""; 0], "{}", rule.code);
        }
    }
}
