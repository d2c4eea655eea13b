//! Finds mistakes in messages and dictionaries. The editor and `check` both call this.

mod change;
mod checkout;
mod claims;
mod conflicts;
mod draft;
mod finding;
mod fix;
mod history;
mod near_miss;
mod rule;
mod rules;
mod settings;
mod thread;
mod wording;

pub use checkout::{Checkout, Folders, Listing};
pub use claims::{is_about_claim, lint_claims, reports_claims};
pub use conflicts::lint_conflicts;
pub use draft::{DraftSource, lint_draft};
pub use finding::{Finding, RelatedPlace, Severity};
pub use fix::{Addition, Fix, removal};
pub use history::{Exposure, History, Moves};
pub use near_miss::name_meant;
pub use rule::Rule;
pub use rules::RULES;
pub use rules::headline::HEADLINE_BLANK;
pub use rules::too_large::document as too_large_document;
pub use rules::unfilled_blank::blanks_in;
pub use rules::unreadable::own_file as unreadable_file;
pub use settings::Settings;
pub use thread::{
    EarlierDefs, MessageReport, lint_message, lint_messages, merged, safe_fixes, thread_findings,
};
pub use wording::{may_be_english_in_definition, may_be_english_in_message};

use crate::dictionary::{
    Definition, Dictionary, DictionaryFile, Entry, Scope, Table, Use, Version, find_uses,
};
use crate::message::MessagePlace;
use crate::model::{Checked, Model, Verdicts};
use crate::state::{self, Conflict};
use crate::text::{Encoding, Span, Token};
use draft::DraftCheck;
use finding::Reporter;
use jiff::civil::Date;
use std::sync::Arc;

/// What a document is judged against. The date is passed in, so that linting stays pure.
#[derive(Clone, Copy)]
pub struct Context<'a> {
    pub dictionary: &'a Dictionary,
    pub settings: &'a Settings,
    pub checkout: &'a Checkout,
    pub today: Date,
}

type EarlierDef<'a> = &'a dyn Fn(&str) -> Option<&'a str>;

/// What a rule sees of one message.
pub struct MessageCheck<'a> {
    pub model: &'a Model<'a>,
    pub context: Context<'a>,
    /// None in a thread without `DEF`s.
    earlier_def: Option<EarlierDef<'a>>,
    /// The uses that are linted: not those in prose or a plain headline.
    uses: Vec<&'a Use>,
    /// The linted words that no definition claims.
    unresolved: Vec<&'a Token>,
}

/// What a rule sees of all the messages of a thread together.
pub struct ThreadCheck<'a> {
    pub conflicts: &'a [Conflict],
    /// The offset of each message.
    starts: &'a [usize],
}

/// What a rule sees of git's verdicts on a thread.
pub struct ClaimCheck<'a> {
    verdicts: &'a Verdicts,
    places: &'a [MessagePlace],
}

/// What a rule sees of one dictionary file.
pub struct DictionaryCheck<'a> {
    pub file: &'a DictionaryFile,
    pub context: Context<'a>,
    pub entries: Vec<ReadEntry<'a>>,
    /// The first definition of each name in this file.
    pub own: Table,
    pub history: &'a History,
}

/// A definition's right side, scanned once for all rules.
pub struct ReadEntry<'a> {
    pub entry: Entry<'a>,
    pub tokens: Vec<Token>,
    pub uses: Vec<Use>,
}

/// What a rule sees of a whole file, of either kind.
pub struct FileCheck<'a> {
    pub context: Context<'a>,
    /// What stands for the first invalid byte of a thread.
    pub first_invalid: Option<Span>,
}

impl<'a> FileCheck<'a> {
    pub fn new(text: &str, encoding: Encoding, context: Context<'a>) -> Self {
        Self { context, first_invalid: encoding.first_invalid(text) }
    }

    pub fn findings(&self) -> Vec<Finding> {
        run_rules(|rule| rule.file, self, self.context)
    }
}

impl ThreadCheck<'_> {
    fn span(&self, place: state::Place) -> Span {
        place.span.shifted(self.starts[place.message])
    }
}

impl ClaimCheck<'_> {
    /// Each with the offset of its message.
    fn claims(&self) -> impl Iterator<Item = (usize, &Checked)> {
        let messages = self.places.iter().zip(&self.verdicts.messages);
        messages.flat_map(|(place, claims)| claims.iter().map(|claim| (place.span.start, claim)))
    }
}

impl<'a> MessageCheck<'a> {
    fn new(model: &'a Model<'a>, context: Context<'a>, earlier_def: Option<EarlierDef<'a>>) -> Self {
        let mut uses = Vec::with_capacity(model.uses.len());
        let mut unresolved = Vec::with_capacity(model.message.tokens.len());
        for run in model.statement_runs() {
            uses.extend(model.uses_in(run));
            model.unresolved_words(run).for_each(|token| unresolved.push(token));
        }
        Self { model, context, earlier_def, uses, unresolved }
    }

    fn uses(&self) -> impl Iterator<Item = &Use> {
        self.uses.iter().copied()
    }

    /// The linted uses, and the citations that `READY` makes.
    fn uses_and_citations(&self) -> impl Iterator<Item = &Use> {
        self.uses().chain(&self.model.ready_citations)
    }

    /// The text of the last `DEF` of this name in an earlier message of the thread.
    fn earlier_def(&self, name: &str) -> Option<&'a str> {
        self.earlier_def?(name)
    }

    /// What the base branch or another worktree would read the word as.
    fn definition_elsewhere(&self, word: &Token) -> Option<(&'a Version, Arc<Definition>)> {
        self.context.dictionary.other_versions().iter().find_map(|version| {
            let scope = Scope::new(&version.table, None);
            let used = find_uses(self.model.text(), std::slice::from_ref(word), scope).pop()?;
            // A command that lacks its arguments here is still defined here.
            let is_new = self.context.dictionary.table.with_key(&used.definition.name.key).is_empty();
            is_new.then_some((version, used.definition))
        })
    }

    /// Whether this message or an earlier one has any `DEF`.
    fn sees_defs(&self) -> bool {
        self.earlier_def.is_some() || !self.model.defs.is_empty()
    }

    fn unresolved_words(&self) -> impl Iterator<Item = &Token> {
        self.unresolved.iter().copied()
    }

    fn written(&self, span: Span) -> &str {
        span.of(self.model.text())
    }
}

impl ReadEntry<'_> {
    fn unresolved_words<'s>(&'s self, context: Context<'s>) -> impl Iterator<Item = &'s Token> {
        let is_content =
            move |token: &Token| context.dictionary.table.is_content(token.span.of(self.entry.text()));
        let is_used = |token: &Token| Span::find(token.span.start, &self.uses, |used| used.span).is_some();
        self.tokens.iter().filter(move |token| token.is_word() && !is_used(token) && !is_content(token))
    }
}

/// The findings in `file`, which must be one of the context's dictionary files.
pub fn lint_dictionary(
    file: &DictionaryFile,
    history: Option<&History>,
    context: Context<'_>,
) -> Vec<Finding> {
    let read = |entry| {
        let tokens = Entry::tokens(&entry);
        ReadEntry { uses: entry.uses(&tokens, context.dictionary.scope()), entry, tokens }
    };
    let (mut own, no_history) = (Table::default(), History::default());
    file.definitions.iter().filter(|_| history.is_some()).for_each(|definition| own.add(definition));
    let history = history.unwrap_or(&no_history);
    let check = DictionaryCheck { file, context, entries: file.entries().map(read).collect(), own, history };
    let mut findings = FileCheck { context, first_invalid: None }.findings();
    findings.extend(run_rules(|rule| rule.dictionary, &check, context));
    rules::too_large::cut_off(in_order(findings), context)
}

fn in_order(mut findings: Vec<Finding>) -> Vec<Finding> {
    findings.sort_by_key(|finding| finding.span);
    findings
}

fn run_rules<C: ?Sized>(
    pick: impl Fn(&Rule) -> Option<fn(&C, &mut Reporter)>,
    check: &C,
    context: Context<'_>,
) -> Vec<Finding> {
    let mut findings = Vec::new();
    for rule in RULES {
        if let Some((run, severity)) =
            pick(rule).and_then(|run| Some((run, context.settings.severity(rule)?)))
        {
            run(check, &mut Reporter::new(rule.code, severity, &mut findings));
        }
    }
    findings
}
