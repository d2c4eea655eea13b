//! A decoded thread as a page: each message under its heading, a labelled row for each line, and one list of terms.

use super::thread::{Thread, unknown_codes};
use crate::english::{CitedRule, Glossary, Label, Writer};
use crate::limits::{MESSAGE_BYTES, excess};
use crate::message::{Envelope, Line, LineKind, Marker, PROSE_MARK};
use crate::model::{Act, ActKind, Model};
use crate::page::{Page, Renderer, Style, Tone};
use crate::text::{code, listed};
use crate::vocabulary::NOT_APPROVAL;
use std::collections::BTreeSet;
use std::io::{Result, Write};

impl Thread<'_> {
    /// Writes the page a line of the thread at a time, without a final line end.
    pub fn write_page(&self, style: Style<'_>, output: &mut dyn Write) -> Result<()> {
        let (mut renderer, glossary) = (Renderer::new(style), Glossary::default());
        let mut emit = |page: &Page| output.write_all(renderer.render(page).as_bytes());
        let (mut unknown, mut needs_caveat, mut count) = (BTreeSet::new(), false, 0);
        let mut private = BTreeSet::new();
        for (model, _) in self.models() {
            let mut rows =
                Rows { model: &model, writer: Writer::new(&model).on_page(&glossary), previous: None };
            emit(&rows.heading(count > 0))?;
            model.message.lines.iter().try_for_each(|line| emit(&rows.line(line)))?;
            unknown.extend(unknown_codes(&model).into_iter().map(str::to_owned));
            needs_caveat |= model.acts.iter().any(Act::could_pass_for_approval);
            model.uses_and_citations().for_each(|used| model.budget.note(&used.definition));
            private.extend(model.budget.take_private());
            count += 1;
        }
        let mut remarks = Vec::from_iter(self.dictionary.private_notice(&private));
        if needs_caveat {
            remarks.push(NOT_APPROVAL.to_owned());
        }
        emit(&footer(glossary.into_terms(), &unknown, remarks, count > 1))
    }
}

struct Rows<'m> {
    model: &'m Model<'m>,
    writer: Writer<'m>,
    previous: Option<&'m Act>,
}

impl Rows<'_> {
    fn heading(&self, follows_another: bool) -> Page {
        let (mut page, message) = (Page::default(), &self.model.message);
        if follows_another {
            page.divider();
        }
        let headline = message.headline().filter(|line| !message.has_statements(line));
        page.title(address(&message.envelope), headline.map(|line| self.model.written(line.span).to_owned()));
        self.writer.list_headline_terms();
        page
    }

    fn line(&mut self, line: &Line) -> Page {
        let (mut page, model) = (Page::default(), self.model);
        let acts = model.acts_in(line.span);
        let mut step =
            if let Marker::Step(number) = line.marker { format!("Step {number}: ") } else { String::new() };
        match line.kind {
            LineKind::Prose if !line.span.is_empty() => {
                page.row(Label::PROSE.text, Tone::Plain, self.writer.prose(line.span));
                add_steps(&mut page, &self.writer.rules(&model.citations_in(line.span)));
            }
            LineKind::Code if model.message.is_too_large() => {
                page.paragraph(format!("This message is shown as written, since {}.", excess(MESSAGE_BYTES)));
                page.verbatim(model.written(line.span));
            }
            LineKind::Code => _ = page.row(Label::CODE.text, Tone::Plain, model.message.code_of(line)),
            _ if acts.is_empty() && !step.is_empty() => {
                _ = page.row("", Tone::Plain, format!("{step}(empty)"))
            }
            _ => {}
        }
        // A remark stays beside what it is about, unless it could then be read as part of a prohibition.
        let shares_row = |a: &Act, b: &Act| {
            let is_remark = Label::of(b) == Label::NOTE
                && b.continues.is_some()
                && Label::of(a).tone != Tone::Prohibition;
            (Label::of(a) == Label::of(b) || is_remark)
                && (model.citations_of(a).is_empty() || matches!(a.kind, ActKind::Claim(_)))
        };
        for row in acts.chunk_by(shares_row) {
            let label = Label::of(&row[0]);
            let continues = line.marker == Marker::Dash
                && self.previous.is_some_and(|previous| {
                    Label::of(previous) == label && model.citations_of(previous).is_empty()
                });
            let text = self.writer.passage(row, std::mem::replace(&mut self.previous, row.last()));
            let citations: Vec<_> = row.iter().flat_map(|act| model.citations_of(act)).collect();
            page.row(if continues { "" } else { label.text }, label.tone, std::mem::take(&mut step) + &text);
            add_steps(&mut page, &self.writer.rules(&citations));
        }
        page
    }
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

fn add_steps(page: &mut Page, rules: &[CitedRule]) {
    for rule in rules {
        match rule.steps.as_slice() {
            [only] => page.row("", Tone::Plain, format!("{} {only}", rule.lead())),
            steps => page.row("", Tone::Plain, rule.lead()).steps(steps),
        };
    }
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
