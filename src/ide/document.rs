//! An open document: its text, and what is kept about it between edits.

use super::completion::{self, Completions};
use super::edits::{Unchanged, slice};
use super::environment::{DocumentKind, Environment};
use super::fence_index::FenceIndex;
use super::highlight::{self, Colours};
use super::hover::{self, Hover};
use super::items::Refs;
use super::memo::{Kept, Memo};
use super::snapshot::Snapshot;
use super::thread_index::ThreadIndex;
use crate::limits::{COLOURED_TOKENS, DOCUMENT_BYTES};
use crate::lint::{FileCheck, Finding, merged, thread_findings, too_large_document};
use crate::message::MessagePlace;
use crate::model::Model;
use crate::text::{Encoding, Span};
use ropey::Rope;
use std::rc::Rc;
use std::sync::Arc;

/// A longer document keeps no answers about its messages, so that its memory has a bound.
const MAX_MEMO_BYTES: usize = 2 << 20;

#[derive(Debug)]
pub struct Document {
    rope: Rope,
    environment: Environment,
    /// The edits since the last [`Document::analyze`], and the environment that it had.
    unchanged: Unchanged,
    analyzed_in: Environment,
    index: Index,
    /// Those of a dictionary or a draft. A thread's are put together from its messages when they are asked for.
    findings: Option<Vec<Finding>>,
    /// As last set, and moved with the edits since. Finding them takes a reading of the whole text.
    conflicts: Vec<Finding>,
    /// The same for what git says of its claims.
    claims: Vec<Finding>,
}

#[derive(Debug, Default)]
enum Index {
    Thread(ThreadIndex),
    Markdown(FenceIndex),
    /// For a dictionary, or a document past the limit.
    #[default]
    NoMessages,
}

impl Index {
    fn threads(&self) -> &[ThreadIndex] {
        match self {
            Self::Thread(thread) => std::slice::from_ref(thread),
            Self::Markdown(fences) => &fences.threads,
            Self::NoMessages => &[],
        }
    }

    fn threads_mut(&mut self) -> &mut [ThreadIndex] {
        match self {
            Self::Thread(thread) => std::slice::from_mut(thread),
            Self::Markdown(fences) => &mut fences.threads,
            Self::NoMessages => &mut [],
        }
    }
}

impl Document {
    /// A document that is not analyzed yet.
    pub fn new(text: &str) -> Self {
        Self {
            rope: Rope::from_str(text),
            environment: Environment::default(),
            unchanged: Unchanged::ALL,
            analyzed_in: Environment::default(),
            index: Index::default(),
            findings: None,
            conflicts: Vec::new(),
            claims: Vec::new(),
        }
    }

    pub fn whole(&self) -> Span {
        Span::new(0, self.rope.len_bytes())
    }

    pub fn rope(&self) -> &Rope {
        &self.rope
    }

    pub fn environment(&self) -> &Environment {
        &self.environment
    }

    pub fn snapshot(&self) -> Snapshot {
        Snapshot {
            text: self.rope.to_string(),
            environment: self.environment.clone(),
            encoding: Encoding::Utf8,
        }
    }

    /// Snapshots have it at once. Findings and colours follow at the next [`Document::analyze`].
    pub fn set_environment(&mut self, environment: Environment) {
        self.environment = environment;
    }

    /// Whether analyzing would change nothing.
    pub fn is_analyzed(&self) -> bool {
        self.unchanged.is_all() && self.analyzed_in.is_same(&self.environment)
    }

    /// Returns what this one edit leaves alone.
    pub fn edit(&mut self, span: Span, text: &str) -> Unchanged {
        let length = self.rope.len_bytes();
        let [start, end] = [span.start, span.end].map(|offset| self.rope.byte_to_char(offset.min(length)));
        let replaced = Span::new(self.rope.char_to_byte(start), self.rope.char_to_byte(end));
        let unchanged = Unchanged { prefix: replaced.start, suffix: length - replaced.end };
        self.unchanged = self.unchanged.and(unchanged);
        self.conflicts.retain_mut(|conflict| conflict.follow(replaced, text.len()));
        self.claims.retain_mut(|claim| claim.follow(replaced, text.len()));
        self.rope.remove(start..end);
        self.rope.insert(start, text);
        unchanged
    }

    /// While the definitions are the same as before, only what was edited is read.
    pub fn analyze(&mut self) {
        let (rope, environment, context) = (&self.rope, &self.environment, self.environment.context());
        let unchanged = std::mem::replace(&mut self.unchanged, Unchanged::ALL);
        let before = std::mem::replace(&mut self.analyzed_in, environment.clone());
        let is_same = before.is_same(environment);
        // Taken out first, so that after a panic the next call starts afresh.
        let mut index =
            Some(std::mem::take(&mut self.index)).filter(|_| is_same || before.reads_like(environment));
        if rope.len_bytes() > DOCUMENT_BYTES {
            self.findings = Some(too_large_document(context));
            return;
        }
        match &mut index {
            Some(Index::Thread(thread)) if !unchanged.is_all() => thread.update(rope, unchanged, context),
            Some(Index::Markdown(fences)) if !unchanged.is_all() => fences.update(rope, unchanged, context),
            _ => {}
        }
        for thread in index.iter_mut().filter(|_| !is_same).flat_map(Index::threads_mut) {
            thread.follow_definitions(rope, context);
        }
        let kept = index.filter(|index| !matches!(index, Index::NoMessages));
        self.index = kept.unwrap_or_else(|| match environment.kind {
            DocumentKind::Thread | DocumentKind::Draft(_) => Index::Thread(ThreadIndex::new(rope, context)),
            DocumentKind::Markdown => Index::Markdown(FenceIndex::new(rope, context)),
            DocumentKind::Dictionary(..) | DocumentKind::Unread => Index::NoMessages,
        });
        let has_only_messages = matches!(environment.kind, DocumentKind::Thread | DocumentKind::Markdown);
        self.findings =
            (!has_only_messages).then(|| environment.findings(self.findings_of_messages(), || rope.into()));
    }

    fn findings_of_messages(&self) -> Vec<Finding> {
        let file = FileCheck { context: self.environment.context(), first_invalid: None };
        match self.index.threads() {
            [] => Vec::new(),
            threads => thread_findings(threads.iter().flat_map(ThreadIndex::reports), &file),
        }
    }

    pub fn findings(&self) -> Vec<Finding> {
        let findings = self.findings.clone().unwrap_or_else(|| self.findings_of_messages());
        merged(findings, &[&self.conflicts[..], &self.claims].concat(), self.environment.context())
    }

    /// Takes the result of [`Snapshot::conflicts`], and returns whether it is news.
    pub fn set_conflicts(&mut self, conflicts: Vec<Finding>) -> bool {
        std::mem::replace(&mut self.conflicts, conflicts) != self.conflicts
    }

    /// Takes the findings that git's verdicts give, and returns whether they are news.
    pub fn set_claims(&mut self, claims: Vec<Finding>) -> bool {
        std::mem::replace(&mut self.claims, claims) != self.claims
    }

    pub fn hover(&self, offset: usize) -> Option<Hover> {
        if let Some(file) = self.environment.dictionary_file() {
            return hover::in_dictionary(file, &self.environment.config.dictionary, offset);
        }
        self.at(offset, |model, start| {
            let mut found = hover::in_message(model, offset - start)?;
            let used = model.use_at(offset - start);
            if used.is_some_and(|used| self.environment.config.checkout.lacks_file(model, used)) {
                found.page.paragraph(
                    "That file is not in this checkout, so the name may be mistyped, or be no alias.",
                );
            }
            if let Some((_, question)) = self.question_at(offset) {
                let rest = std::mem::take(&mut found.page);
                found.page.paragraph(question).append(rest);
            }
            Some(Hover { span: found.span.shifted(start), ..found })
        })
    }

    /// Whether a commit that git has belongs at `offset`.
    pub fn awaits_commit(&self, offset: usize) -> bool {
        self.at(offset, |model, start| Some(completion::is_at_commit(model, offset - start))).unwrap_or(false)
    }

    pub fn completions(&self, offset: usize, refs: &Refs) -> Option<Completions> {
        let checkout = &self.environment.config.checkout;
        if let Some(file) = self.environment.dictionary_file() {
            return Some(completion::in_dictionary(
                file,
                &self.environment.config.dictionary,
                checkout,
                offset,
            ));
        }
        self.at(offset, |model, start| {
            let (thread, number) = self.messages(Span::at(offset)).last()?;
            let mut found =
                completion::in_message(model, checkout, refs, offset - start, thread.mentions_near(number));
            found.offer_answer(|| self.next_question(model, start));
            Some(Completions { span: found.span.shifted(start), ..found })
        })
    }

    /// The colours of the messages or definitions that `span` touches. They stop once they pass the limit.
    pub fn colours(&self, span: Span) -> Vec<Colours> {
        if let Some(file) = self.environment.dictionary_file() {
            let highlights = highlight::in_dictionary(file, self.environment.config.dictionary.scope(), span);
            return vec![Colours { start: 0, highlights: highlights.into() }];
        }
        let mut count = 0;
        let all = self.kept(span, |memo| &memo.highlights, highlight::in_message);
        all.take_while(|(_, highlights)| {
            count += highlights.len();
            count - highlights.len() <= COLOURED_TOKENS
        })
        .filter(|(_, highlights)| !highlights.is_empty())
        .map(|(start, highlights)| Colours { start, highlights })
        .collect()
    }

    /// What `read` finds in each message that `span` touches, with that message's start. It is kept in `slot`.
    pub(super) fn kept<T>(
        &self,
        span: Span,
        slot: fn(&Memo) -> &Kept<T>,
        read: impl Fn(&Model<'_>) -> Vec<T>,
    ) -> impl Iterator<Item = (usize, Arc<[T]>)> {
        let (budget, has_memos) = (Rc::default(), self.rope.len_bytes() <= MAX_MEMO_BYTES);
        self.messages(span).map(move |(thread, number)| {
            let place = thread.place(number);
            let find = || {
                let text = slice(&self.rope, place.span);
                read(&Model::new(&text, place.margin, &self.environment.config.dictionary).sharing(&budget))
                    .into()
            };
            (
                place.span.start,
                if has_memos { Arc::clone(slot(thread.memo(number)).get_or_init(find)) } else { find() },
            )
        })
    }

    /// What `read` makes of the message at `offset`, given that message's start.
    pub(super) fn at<T>(
        &self,
        offset: usize,
        read: impl FnOnce(&Model<'_>, usize) -> Option<T>,
    ) -> Option<T> {
        let place = self.places(Span::at(offset)).last().filter(|place| place.span.touches(offset))?;
        self.read(&place, |model| read(model, place.span.start))
    }

    /// What `read` finds in each message that `span` touches, with spans in the document.
    pub(super) fn across<T>(
        &self,
        span: Span,
        read: impl Fn(&Model<'_>) -> Vec<(Span, T)>,
    ) -> impl Iterator<Item = (Span, T)> {
        let budget = Rc::default();
        self.places(span).flat_map(move |place| {
            let text = slice(&self.rope, place.span);
            let model = Model::new(&text, place.margin, &self.environment.config.dictionary).sharing(&budget);
            read(&model).into_iter().map(move |(span, item)| (span.shifted(place.span.start), item))
        })
    }

    /// The messages of the same thread before the one that starts at `start`, nearest first.
    pub(super) fn earlier_places(&self, start: usize) -> impl Iterator<Item = MessagePlace> {
        let own = self.messages(Span::at(start)).last().into_iter();
        own.flat_map(|(thread, number)| (0..number).rev().map(|earlier| thread.place(earlier)))
    }

    /// The last message of the thread at `offset`.
    pub(super) fn last_place(&self, offset: usize) -> Option<MessagePlace> {
        let (thread, _) = self.messages(Span::at(offset)).last()?;
        Some(thread.place(thread.numbers_in(thread.whole()).last()?))
    }

    fn places(&self, span: Span) -> impl Iterator<Item = MessagePlace> {
        self.messages(span).map(|(thread, number)| thread.place(number))
    }

    /// Each message that `span` touches, as its thread and its number there.
    fn messages(&self, span: Span) -> impl Iterator<Item = (&ThreadIndex, usize)> {
        let threads = self.index.threads();
        let later = &threads[threads.partition_point(|thread| thread.whole().end < span.start)..];
        let touched = later.iter().take_while(move |thread| thread.offset <= span.end);
        touched.flat_map(move |thread| thread.numbers_in(span).map(move |number| (thread, number)))
    }

    /// Parses a message afresh, which takes microseconds and saves keeping its tree.
    pub(super) fn read<T>(&self, place: &MessagePlace, read: impl FnOnce(&Model<'_>) -> T) -> T {
        read(&Model::new(&slice(&self.rope, place.span), place.margin, &self.environment.config.dictionary))
    }
}
