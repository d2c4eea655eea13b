//! What every rule consists of. Its documentation feeds `explain` and is run as a test.

use super::finding::{Report, Severity};
use super::{DictionaryCheck, FileCheck, MessageCheck};

pub struct Rule {
    pub code: &'static str,
    /// None for a rule that is off by default.
    pub severity: Option<Severity>,
    pub summary: &'static str,
    pub reason: &'static str,
    pub example: Option<Example>,
    pub(super) message: Option<fn(&MessageCheck<'_>, &mut Report<'_>)>,
    pub(super) dictionary: Option<fn(&DictionaryCheck<'_>, &mut Report<'_>)>,
    pub(super) file: Option<fn(&FileCheck<'_>, &mut Report<'_>)>,
}

/// A text that breaks the rule, and the same text mended.
pub struct Example {
    /// The dictionary that a message is read with. None if the texts are dictionaries themselves.
    pub dictionary: Option<&'static str>,
    pub wrong: &'static str,
    pub right: &'static str,
}

/// Which documents a rule looks at.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Scope {
    Messages,
    Dictionaries,
    Both,
}

impl Rule {
    /// The fields that a rule does not set.
    pub(super) const BLANK: Self = Self {
        code: "",
        severity: None,
        summary: "",
        reason: "",
        example: None,
        message: None,
        dictionary: None,
        file: None,
    };

    pub fn scope(&self) -> Scope {
        match (self.message, self.dictionary) {
            (Some(_), None) => Scope::Messages,
            (None, Some(_)) => Scope::Dictionaries,
            _ => Scope::Both,
        }
    }
}

impl Example {
    pub(super) const fn message(
        dictionary: &'static str,
        wrong: &'static str,
        right: &'static str,
    ) -> Option<Self> {
        Some(Self { dictionary: Some(dictionary), wrong, right })
    }

    pub(super) const fn dictionary(wrong: &'static str, right: &'static str) -> Option<Self> {
        Some(Self { dictionary: None, wrong, right })
    }
}
