//! A decoded thread as a page: each message under its heading, a labelled row for each line, and one list of terms.

use super::index::index;
use super::marks::{OTHER_CLONE, marks};
use super::questions::Asked;
use super::rows::Rows;
use super::thread::{Thread, unknown_codes};
use crate::english::{CitedRule, Glossary, Writer};
use crate::message::{Envelope, PROSE_MARK};
use crate::model::{Act, Model};
use crate::page::{Page, Renderer, Style};
use crate::text::{code, listed};
use crate::vocabulary::NOT_APPROVAL;
use std::collections::BTreeSet;
use std::io::{Result, Write};

const MAX_ACRONYM: usize = 5;

impl Thread<'_> {
    /// Writes the page a line of the thread at a time, without a final line end.
    pub fn write_page(&self, style: Style<'_>, output: &mut dyn Write) -> Result<()> {
        let (mut renderer, glossary) = (Renderer::new(style), Glossary::default());
        let mut emit = |page: &Page| output.write_all(renderer.render(page).as_bytes());
        let (mut unknown, mut needs_caveat, mut count) = (BTreeSet::new(), false, 0);
        let (mut private, mut asked) = (BTreeSet::new(), Asked::default());
        let is_of_another_clone = self.verdicts.is_of_another_clone();
        for (model, _) in self.models() {
            let writer = Writer::new(&model).on_page(&glossary);
            emit(&heading(&model, count > 0))?;
            writer.list_headline_terms();
            let (rows, questions) = (Rows { model: &model, writer: &writer }, asked.of_sender(&model));
            if let Some(index) = index(&model) {
                emit(Page::default().paragraph(index))?;
            }
            for line in &model.message.lines {
                emit(&rows.line(line, questions))?;
                if !is_of_another_clone {
                    emit(&marks(self.verdicts.within(count, line.span)))?;
                }
            }
            asked.note(&model, &writer);
            unknown.extend(
                unknown_codes(&model).into_iter().filter(|word| !is_acronym(word)).map(str::to_owned),
            );
            needs_caveat |= model.acts.iter().any(Act::could_pass_for_approval);
            model.uses_and_citations().for_each(|used| model.budget.note(&used.definition));
            private.extend(model.budget.take_private());
            count += 1;
        }
        let mut remarks = Vec::from_iter(self.dictionary.private_notice(&private));
        if is_of_another_clone {
            remarks.push(OTHER_CLONE.to_owned());
        }
        if needs_caveat {
            remarks.push(NOT_APPROVAL.to_owned());
        }
        emit(&footer(glossary.into_terms(), &unknown, remarks, count > 1))
    }
}

fn heading(model: &Model<'_>, follows_another: bool) -> Page {
    let (mut page, message) = (Page::default(), &model.message);
    if follows_another {
        page.divider();
    }
    let headline = message.headline().filter(|line| !message.has_statements(line));
    page.title(address(&message.envelope), headline.map(|line| model.written(line.span).to_owned()));
    page
}

/// A reader takes `EUR` or `S3` for a word, and needs no note that it is one.
fn is_acronym(word: &str) -> bool {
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
