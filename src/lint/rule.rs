//! What every rule consists of. Its documentation feeds `explain` and is run as a test.

use super::finding::{Finding, Reporter, Severity};
use super::thread::Unasked;
use super::{ClaimCheck, Context, DictionaryCheck, DraftCheck, FileCheck, MessageCheck, RULES, ThreadCheck};
use crate::text::{Span, cut};

pub struct Rule {
    pub code: &'static str,
    /// None for a rule that is off by default.
    pub severity: Option<Severity>,
    pub summary: &'static str,
    pub reason: &'static str,
    pub example: Option<Example>,
    /// Whether `check --fix` runs it on messages.
    pub(super) has_safe_fix: bool,
    pub(super) message: Option<fn(&MessageCheck<'_>, &mut Reporter<'_>)>,
    pub(super) answers: Option<fn(&[Unasked], &mut Reporter<'_>)>,
    pub(super) thread: Option<fn(&ThreadCheck<'_>, &mut Reporter<'_>)>,
    pub(super) claims: Option<fn(&ClaimCheck<'_>, &mut Reporter<'_>)>,
    pub(super) dictionary: Option<fn(&DictionaryCheck<'_>, &mut Reporter<'_>)>,
    pub(super) draft: Option<fn(&DraftCheck<'_>, &mut Reporter<'_>)>,
    pub(super) file: Option<fn(&FileCheck<'_>, &mut Reporter<'_>)>,
}

/// A text that breaks the rule, and the same text mended.
pub struct Example {
    /// The dictionary that a message is read with. None if the texts are dictionaries themselves.
    pub dictionary: Option<&'static str>,
    pub wrong: &'static str,
    pub right: &'static str,
}

impl Rule {
    /// The fields that a rule does not set.
    pub(super) const BLANK: Self = Self {
        code: "",
        severity: None,
        summary: "",
        reason: "",
        example: None,
        has_safe_fix: false,
        message: None,
        answers: None,
        thread: None,
        claims: None,
        dictionary: None,
        draft: None,
        file: None,
    };

    /// The rule with this code, or a sentence that says there is none.
    pub fn named(code: &str) -> Result<&'static Rule, String> {
        RULES.iter().copied().find(|rule| rule.code == code).ok_or_else(|| {
            let distances =
                RULES.iter().map(|rule| (strsim::osa_distance(&cut(code, 64), rule.code), rule.code));
            let advice = match distances.min().filter(|&(distance, _)| distance <= 3) {
                Some((_, meant)) => format!("Did you mean `{meant}`?"),
                None => "`brevity-lsp explain` lists them.".to_owned(),
            };
            format!("there is no rule {}. {advice}", crate::text::code(code))
        })
    }

    /// One finding of this rule, or none if it is off.
    pub(super) fn single(&self, context: Context<'_>, span: Span, message: String) -> Vec<Finding> {
        let mut findings = Vec::new();
        if let Some(severity) = context.settings.severity(self) {
            Reporter::new(self.code, severity, &mut findings).add(span, message);
        }
        findings
    }

    pub fn default_name(&self) -> &'static str {
        self.severity.map_or("off", Severity::name)
    }

    pub fn applies_to(&self) -> &'static str {
        match (self.message, self.dictionary) {
            _ if self.draft.is_some() => "drafts that have a source",
            _ if self.thread.is_some() => "threads",
            _ if self.claims.is_some() => "messages in a git repository",
            (Some(_), None) => "messages",
            (None, Some(_)) => "dictionaries",
            _ => "messages and dictionaries",
        }
    }
}

impl Example {
    /// Each text with its title.
    pub fn parts(&self) -> impl Iterator<Item = (&'static str, &'static str)> {
        let dictionary =
            self.dictionary.filter(|text| !text.is_empty()).map(|text| ("With the dictionary", text));
        dictionary.into_iter().chain([("Wrong", self.wrong), ("Right", self.right)])
    }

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
