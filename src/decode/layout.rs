//! A decoded thread as a page: each message under its heading, a labelled row for each line, and one list of terms.

use super::index::index;
use super::marks::{OTHER_CLONE, marks};
use super::questions::Asked;
use super::rows::Rows;
use super::thread::{Thread, unknown_codes};
use crate::dictionary::Dictionary;
use crate::english::{CitedRule, Glossary, Writer};
use crate::message::{Envelope, PROSE_MARK};
use crate::model::{Act, Model, Verdicts};
use crate::page::{Page, Renderer, Style};
use crate::text::{LineCounter, code, listed};
use crate::vocabulary::NOT_APPROVAL;
use std::collections::BTreeSet;
use std::io::{Result, Write};
use std::mem::take;

const MAX_ACRONYM: usize = 5;

/// Lays out the messages of one thread, in their order.
pub struct Layout<'v> {
    verdicts: &'v Verdicts,
    is_of_another_clone: bool,
    asked: Asked,
    /// Messages so far.
    count: usize,
    footnotes: Footnotes,
}

/// What the next footer says of the messages above it.
#[derive(Default)]
struct Footnotes {
    glossary: Glossary,
    unknown: BTreeSet<String>,
    private: BTreeSet<String>,
    needs_caveat: bool,
    messages: usize,
}

impl Thread<'_> {
    /// Writes the page a line of the thread at a time, without a final line end.
    pub fn write_page(&self, style: Style<'_>, output: &mut dyn Write) -> Result<()> {
        let (mut renderer, mut layout) = (Renderer::new(style), Layout::new(&self.verdicts));
        let mut emit = |page: &Page| output.write_all(renderer.render(page).as_bytes());
        for (model, source) in self.models() {
            layout.add(&model, &|line| source.line(line), &mut emit)?;
        }
        emit(&layout.footer(self.dictionary))
    }
}

impl<'v> Layout<'v> {
    /// `verdicts` are in the order of the messages.
    pub fn new(verdicts: &'v Verdicts) -> Self {
        let is_of_another_clone = verdicts.is_of_another_clone();
        Self {
            verdicts,
            is_of_another_clone,
            asked: Asked::default(),
            count: 0,
            footnotes: Footnotes::default(),
        }
    }

    /// `line_in_thread` is given a line of the message. Both are counted from 1.
    pub fn add(
        &mut self,
        model: &Model<'_>,
        line_in_thread: &dyn Fn(usize) -> usize,
        emit: &mut dyn FnMut(&Page) -> Result<()>,
    ) -> Result<()> {
        let notes = &mut self.footnotes;
        let writer = Writer::new(model).on_page(&notes.glossary);
        let mut lines = LineCounter::new(model.text());
        let first = model.message.headline().map_or(0, |line| line.span.start);
        emit(&heading(model, line_in_thread(lines.line_of(first)), notes.messages > 0))?;
        writer.list_headline_terms();
        let (rows, questions) = (Rows { model, writer: &writer }, self.asked.of_sender(model));
        if let Some(index) = index(model) {
            emit(Page::default().paragraph(index))?;
        }
        for line in &model.message.lines {
            emit(&rows.questions_answered(line, questions))?;
            // The heading stands for the first line.
            if line.span.start > first {
                emit(Page::default().source(line_in_thread(lines.line_of(line.span.start))))?;
            }
            emit(&rows.line(line))?;
            if !self.is_of_another_clone {
                emit(&marks(self.verdicts.within(self.count, line.span)))?;
            }
        }
        self.asked.note(model, &writer);
        let unknown = unknown_codes(model).into_iter().filter(|word| !is_too_short_to_note(word));
        notes.unknown.extend(unknown.map(str::to_owned));
        notes.needs_caveat |= model.acts.iter().any(Act::could_pass_for_approval);
        model.uses_and_citations().for_each(|used| model.budget.note_if_private(&used.definition));
        notes.private.extend(model.budget.take_private());
        notes.messages += 1;
        self.count += 1;
        Ok(())
    }

    /// Leaves the next message out.
    pub fn skip(&mut self) {
        self.count += 1;
    }

    /// The terms and remarks of the messages since the last footer.
    pub fn footer(&mut self, dictionary: &Dictionary) -> Page {
        let notes = take(&mut self.footnotes);
        let mut remarks = Vec::from_iter(dictionary.private_notice(&notes.private));
        if self.is_of_another_clone {
            remarks.push(OTHER_CLONE.to_owned());
        }
        if notes.needs_caveat {
            remarks.push(NOT_APPROVAL.to_owned());
        }
        footer(notes.glossary.into_terms(), &notes.unknown, remarks, notes.messages > 1)
    }
}

fn heading(model: &Model<'_>, line: usize, follows_another: bool) -> Page {
    let (mut page, message) = (Page::default(), &model.message);
    if follows_another {
        page.divider();
    }
    let headline = message.headline().filter(|line| !message.has_statements(line));
    let headline = headline.map(|line| model.written(line.span).to_owned());
    page.source(line).title(address(&message.envelope), headline);
    page
}

/// A reader takes `EUR` or `S3` for a word, and needs no note that it is one.
fn is_too_short_to_note(word: &str) -> bool {
    word.len() <= MAX_ACRONYM && !word.contains('.')
}

/// `lead → dev, 2031-03-03 09:12Z`, and then any other pairs.
fn address(envelope: &Envelope<'_>) -> Option<String> {
    let parties = match (envelope.get("from"), envelope.get("to")) {
        (Some(from), Some(to)) => Some(format!("{from} → {to}")),
        (Some(from), None) => Some(format!("From {from}")),
        (None, to) => to.map(|to| format!("To {to}")),
    };
    let time = envelope.get("at").map(|at| match at.parse::<jiff::Timestamp>() {
        Ok(time) => {
            time.strftime(if time.as_second() % 60 == 0 { "%F %R UTC" } else { "%F %T UTC" }).to_string()
        }
        Err(_) => at.to_owned(),
    });
    let others = envelope
        .pairs()
        .iter()
        .filter(|&&pair| !["from", "to", "at"].contains(&pair.0) && pair != PROSE_MARK);
    let parts: Vec<String> =
        parties.into_iter().chain(time).chain(others.map(|(key, value)| format!("{key} {value}"))).collect();
    (!parts.is_empty()).then(|| parts.join(", "))
}

/// Lists rules' steps after a paragraph that cites them.
pub fn add_rules(page: &mut Page, rules: &[CitedRule]) {
    for rule in rules {
        page.paragraph(rule.lead()).numbered(&rule.steps);
    }
}

fn footer(
    terms: Vec<(String, String)>,
    unknown: &BTreeSet<String>,
    remarks: Vec<String>,
    is_apart: bool,
) -> Page {
    let mut page = Page::default();
    if is_apart && (!terms.is_empty() || !unknown.is_empty() || !remarks.is_empty()) {
        page.divider();
    }
    if !terms.is_empty() || !unknown.is_empty() {
        page.heading("Terms");
    }
    for (term, meaning) in terms {
        page.item(0, format!("{term}: {meaning}"));
    }
    if !unknown.is_empty() {
        page.item(
            0,
            format!(
                "{}: not in the dictionary, so kept as written",
                listed(unknown.iter().map(|word| code(word)), "and")
            ),
        );
    }
    for remark in remarks {
        page.paragraph(remark);
    }
    page
}
