//! The rules, one a file.

mod alias_cycle;
mod empty_definition;
mod encoding;
mod expired_rule;
mod headline;
mod invalid_value;
mod long_sha;
mod missing_slot;
pub mod no_dictionary;
mod private_alias;
mod redefinition;
mod reserved_name;
mod rule_cites_rule;
mod unclosed_quote;
mod undefined_alias;
mod undefined_rule;
mod unknown_verb;
mod unlisted_member;
pub mod unreadable;
mod unused_def;

use super::finding::{Place, Report, Severity};
use super::rule::{Example, Rule};
use super::{DictionaryCheck, FileCheck, MessageCheck};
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
    &no_dictionary::RULE,
    &private_alias::RULE,
    &expired_rule::RULE,
    &unused_def::RULE,
    &long_sha::RULE,
    &unlisted_member::RULE,
    &reserved_name::RULE,
    &rule_cites_rule::RULE,
    &alias_cycle::RULE,
    &empty_definition::RULE,
    &encoding::RULE,
    &unreadable::RULE,
];
