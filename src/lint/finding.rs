//! One problem, at one place.

use super::rule::Rule;
use crate::dictionary::Definition;
use crate::text::Span;
use std::path::PathBuf;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Severity {
    Hint,
    Info,
    Warning,
    Error,
}

impl Severity {
    pub fn name(self) -> &'static str {
        match self {
            Self::Hint => "hint",
            Self::Info => "info",
            Self::Warning => "warning",
            Self::Error => "error",
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Finding {
    pub code: &'static str,
    pub severity: Severity,
    pub span: Span,
    /// What is wrong, then what to write instead.
    pub message: String,
    pub related: Option<Related>,
}

/// Another place that explains a finding.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Related {
    pub place: Place,
    pub message: &'static str,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Place {
    /// In the same document.
    Here(Span),
    Dictionary(PathBuf, Span),
    /// The last `DEF` of this name in an earlier message. [`super::thread_findings`] locates it.
    EarlierDef(String),
}

impl Place {
    pub fn of(definition: &Definition) -> Self {
        match &definition.source {
            Some(source) => Self::Dictionary(source.path.clone(), definition.name_span),
            None => Self::Here(definition.name_span),
        }
    }
}

impl Finding {
    pub(super) fn see(&mut self, place: Place, message: &'static str) -> &mut Self {
        self.related = Some(Related { place, message });
        self
    }

    /// The same finding in a text where its message starts at `offset`.
    pub(super) fn shifted(mut self, offset: usize) -> Self {
        self.span = self.span.shifted(offset);
        if let Some(Related { place: Place::Here(span), .. }) = &mut self.related {
            *span = span.shifted(offset);
        }
        self
    }
}

/// Collects the findings of one rule.
pub struct Report<'a> {
    rule: &'a Rule,
    severity: Severity,
    findings: &'a mut Vec<Finding>,
}

impl<'a> Report<'a> {
    pub(super) fn new(rule: &'a Rule, severity: Severity, findings: &'a mut Vec<Finding>) -> Self {
        Self { rule, severity, findings }
    }

    pub(super) fn add(&mut self, span: Span, message: String) -> &mut Finding {
        let index = self.findings.len();
        self.findings.push(Finding {
            code: self.rule.code,
            severity: self.severity,
            span,
            message,
            related: None,
        });
        &mut self.findings[index]
    }
}
