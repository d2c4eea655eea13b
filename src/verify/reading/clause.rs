//! One thing that a source or draft says.

use super::marking;
use super::sense::{Qualifier, Side};
use super::word::{Party, Word};
use crate::text::Span;

/// What a clause does. These are the model's acts, as far as prose shows them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Force {
    Claim,
    /// That something has been done.
    Report,
    Warning,
    Decision,
    Ownership,
    Correction,
    /// Which files change, or in what order or with what numbers things land.
    Arrangement,
    Request,
    Permission,
    Prohibition,
    /// A request to hear back.
    Reply,
    Question,
    Commitment,
    /// A commitment not to do something.
    Abstention,
    /// `if`, `unless`, `until`, `only after`, `otherwise`.
    Condition,
    /// `once`, `when`, `before`.
    Timing,
}

impl Force {
    pub fn is_assertion(self) -> bool {
        matches!(self, Self::Claim | Self::Report | Self::Warning | Self::Decision | Self::Correction)
    }

    /// Whether it says what someone is to do, or not to do.
    pub fn is_directive(self) -> bool {
        matches!(
            self,
            Self::Request | Self::Permission | Self::Prohibition | Self::Commitment | Self::Abstention
        )
    }

    pub fn is_conditional(self) -> bool {
        matches!(self, Self::Condition | Self::Timing)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Form {
    Prose,
    Statement,
    /// A statement that is numbered or follows a `THEN`.
    Step,
}

#[derive(Clone, Debug)]
pub struct Clause {
    pub force: Force,
    pub form: Form,
    /// Who acts, owns or decides, where that is said.
    pub party: Option<Party>,
    pub words: Vec<Word>,
    /// Sorted, each once.
    pub stems: Vec<String>,
    /// What is quoted when it is lost.
    pub span: Span,
    /// Its whole sentence or statement.
    pub sentence: Span,
    /// Whether a faithful draft may well leave it out.
    pub is_optional: bool,
    /// Whether it only repeats words of another clause, as an `ELSE` does those of its `IF`.
    pub is_echo: bool,
    /// Whether it cites a rule, which may say anything.
    pub cites_rule: bool,
    /// For an `ORDER`, the pull requests at each place.
    pub ranks: Vec<Vec<u64>>,
    pub has_negation: bool,
    /// The stems of the words that may deny something without a negator.
    pub implicit_denials: Vec<String>,
    /// Each once.
    pub sides: Vec<Side>,
    pub qualifiers: Vec<Qualifier>,
}

impl Clause {
    pub fn new(force: Force, mut words: Vec<Word>, span: Span, sentence: Span) -> Self {
        marking::mark(&mut words);
        let mut stems: Vec<String> = words.iter().flat_map(|word| word.stems.iter().cloned()).collect();
        stems.sort_unstable();
        stems.dedup();
        Self {
            force,
            form: Form::Prose,
            party: None,
            stems,
            span,
            sentence,
            is_optional: false,
            is_echo: false,
            cites_rule: false,
            ranks: Vec::new(),
            has_negation: marking::has_negation(&words),
            implicit_denials: distinct(
                marking::implicit_denials(&words).map(|word| crate::vocabulary::stem(&word.text)),
            ),
            sides: distinct(words.iter().filter_map(|word| word.side)),
            qualifiers: distinct(words.iter().filter_map(|word| word.qualifier)),
            words,
        }
    }

    pub fn has(&self, stem: &str) -> bool {
        self.stems.binary_search_by(|own| own.as_str().cmp(stem)).is_ok()
    }

    pub fn is_prose(&self) -> bool {
        self.form == Form::Prose
    }

    /// Whether it may deny or forbid anything.
    pub fn is_negative(&self) -> bool {
        self.has_negation || matches!(self.force, Force::Prohibition | Force::Abstention)
    }
}

/// For items of which there are few kinds.
pub fn distinct<T: PartialEq>(items: impl Iterator<Item = T>) -> Vec<T> {
    items.fold(Vec::new(), |mut found, item| {
        if !found.contains(&item) {
            found.push(item);
        }
        found
    })
}
