//! One problem, at one place.

use super::fix::Fix;
use crate::dictionary::Definition;
use crate::limits;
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
    pub const ALL: [Self; 4] = [Self::Error, Self::Warning, Self::Info, Self::Hint];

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
    /// Likeliest first.
    pub fixes: Vec<Fix>,
}

/// Another place that explains a finding.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Related {
    pub place: RelatedPlace,
    pub message: &'static str,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum RelatedPlace {
    /// In the same document.
    Here(Span),
    File(PathBuf, Span),
    /// The last `DEF` of this name in an earlier message. [`super::thread_findings`] locates it.
    EarlierDef(String),
}

impl RelatedPlace {
    pub fn of(definition: &Definition) -> Self {
        match &definition.source {
            Some(source) => Self::File(source.path.clone(), definition.name_span),
            None => Self::Here(definition.name_span),
        }
    }
}

impl Finding {
    pub(super) fn see(&mut self, place: RelatedPlace, message: &'static str) -> &mut Self {
        self.related = Some(Related { place, message });
        self
    }

    pub(super) fn fix(&mut self, fix: Fix) -> &mut Self {
        self.fixes([fix])
    }

    pub(super) fn fixes(&mut self, fixes: impl IntoIterator<Item = Fix>) -> &mut Self {
        self.fixes.extend(fixes);
        self
    }

    /// Moves with an edit that puts `length` bytes in place of `replaced`. False if that cuts into its places.
    pub fn follow(&mut self, replaced: Span, length: usize) -> bool {
        let follow = |span: &mut Span| {
            let is_later = replaced.end <= span.start;
            if is_later {
                *span = Span::new(span.start - replaced.len(), span.end - replaced.len()).shifted(length);
            }
            is_later || span.end <= replaced.start
        };
        let mut edits = self.fixes.iter_mut().flat_map(|fix| &mut fix.edits);
        follow(&mut self.span)
            && edits.all(|edit| follow(&mut edit.span))
            && match &mut self.related {
                Some(Related { place: RelatedPlace::Here(span), .. }) => follow(span),
                _ => true,
            }
    }

    /// The same finding in a text where its message starts at `offset`.
    pub(super) fn shifted(mut self, offset: usize) -> Self {
        self.span = self.span.shifted(offset);
        self.fixes = self.fixes.into_iter().map(|fix| fix.shifted(offset)).collect();
        if let Some(Related { place: RelatedPlace::Here(span), .. }) = &mut self.related {
            *span = span.shifted(offset);
        }
        self
    }
}

/// Collects the findings of one rule.
pub struct Reporter<'a> {
    code: &'static str,
    severity: Severity,
    /// Where this rule's findings start.
    first: usize,
    limit: usize,
    findings: &'a mut Vec<Finding>,
}

impl<'a> Reporter<'a> {
    pub(super) fn new(code: &'static str, severity: Severity, findings: &'a mut Vec<Finding>) -> Self {
        Self { code, severity, first: findings.len(), limit: limits::FINDINGS, findings }
    }

    pub(super) fn unlimited(self) -> Self {
        Self { limit: usize::MAX - 1, ..self }
    }

    /// Whether more findings would only be cut off, so that a rule can skip costly work.
    pub(super) fn is_full(&self) -> bool {
        self.findings.len() - self.first > self.limit
    }

    pub(super) fn add(&mut self, span: Span, message: String) -> &mut Finding {
        // Past the limit, the last finding is overwritten, which is as good as dropping it.
        if self.findings.len() - self.first > self.limit + 1 {
            self.findings.pop();
        }
        let index = self.findings.len();
        self.findings.push(Finding {
            code: self.code,
            severity: self.severity,
            span,
            message,
            related: None,
            fixes: Vec::new(),
        });
        &mut self.findings[index]
    }
}
