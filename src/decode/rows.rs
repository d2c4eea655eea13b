//! The rows of one message: each line beside a label that says what it is.

use super::labelling::Labels;
use super::questions::Questions;
use crate::english::{Label, Part, Writer, doubt_in_words};
use crate::limits::{MESSAGE_BYTES, excess};
use crate::message::{Line, LineKind, Marker};
use crate::model::{Act, ActKind, Citation, Model};
use crate::page::{Page, Row};

/// Lists are indented no further than this.
const MAX_DEPTH: usize = 3;

pub(super) struct Rows<'m> {
    pub model: &'m Model<'m>,
    pub writer: &'m Writer<'m>,
}

impl<'m> Rows<'m> {
    pub fn questions_answered(&self, line: &Line, questions: &Questions) -> Page {
        let mut page = Page::default();
        for question in self.model.acts_in(line.span).iter().filter_map(|act| questions.answered_by(act)) {
            page.row(Row { depth: self.depth(line), ..Label::ASKED.row(question) });
        }
        page
    }

    /// A line, with the rules that it is the first to cite.
    pub fn line(&self, line: &Line) -> Page {
        let (mut page, message) = (Page::default(), &self.model.message);
        match line.kind {
            LineKind::Prose if line.span.is_empty() => {}
            LineKind::Prose => {
                page.row(self.placed(line, Label::PROSE.row(self.writer.prose(line.span))));
                self.add_steps(&mut page, &self.model.citations_in(line.span));
            }
            LineKind::Code if message.is_too_large() => {
                page.paragraph(format!("This message is shown as written, since {}.", excess(MESSAGE_BYTES)));
                page.verbatim(self.model.written(line.span));
            }
            LineKind::Code => _ = page.row(self.placed(line, Label::CODE.row(message.code_of(line)))),
            LineKind::Headline if !message.has_statements(line) => {}
            LineKind::Headline | LineKind::Statements => self.add_statements(&mut page, line),
        }
        page
    }

    fn add_statements(&self, page: &mut Page, line: &Line) {
        let parts = Part::all_in(self.model, line.span);
        let Some(first) = parts.first() else { return self.add_bare_line(page, line) };
        let labels = Labels::of(&parts);
        let is_first_label = labels.first == first.label();
        // Beside two labels, the first part says its verb, or it could be taken for the second's.
        let omits_verb = is_first_label && first.has_verb() && labels.later.is_none();
        let row = labels.row(self.text(&parts, omits_verb));
        let is_listed = !first.has_verb() && first.act.header.is_some();
        let inherits_label = is_first_label && is_listed && labels.later.is_none();
        page.row(Row { inherits_label, ..self.placed(line, row) });
        let citations: Vec<_> = parts.iter().flat_map(|part| self.model.citations_of(part.act)).collect();
        self.add_steps(page, &citations);
    }

    /// A line with no statement: a clause that completes a line above, or only a number.
    fn add_bare_line(&self, page: &mut Page, line: &Line) {
        if !line.span.is_empty() {
            let row = Label::NONE.row(self.writer.statement(line.span));
            page.row(Row { depth: usize::from(line.marker == Marker::Dash), ..self.placed(line, row) });
        } else if matches!(line.marker, Marker::Step(_)) {
            page.row(self.placed(line, Label::NONE.row("(empty)")));
        }
    }

    fn add_steps(&self, page: &mut Page, citations: &[Citation<'_>]) {
        for rule in self.writer.rules(citations) {
            page.fold(rule.lead(), rule.steps);
        }
    }

    /// `row` with the number and indent of its line.
    fn placed(&self, line: &Line, row: Row) -> Row {
        let number = if let Marker::Step(number) = line.marker { Some(number) } else { None };
        Row { number, depth: self.depth(line), ..row }
    }

    /// How many lists a line stands in.
    fn depth(&self, line: &Line) -> usize {
        let header = |act: &&'m Act| act.header.map(|header| &self.model.acts[header.statement]);
        let chain = std::iter::successors(self.model.acts_in(line.span).first(), header);
        chain.skip(1).take(MAX_DEPTH).count()
    }

    fn text(&self, parts: &[Part<'_>], has_first_label: bool) -> String {
        if let [header] = parts
            && self.is_bare_header(header.act)
        {
            return "the following:".to_owned();
        }
        let mut text = self.writer.row(parts, has_first_label);
        if let Some(doubt) = parts.iter().find_map(|part| part.act.doubt) {
            text.extend([" ", &doubt_in_words(doubt)]);
        }
        text
    }

    /// Whether it is only a verb, such as `DONE:`, with a list under it. The label of a `WILL` does not say who will.
    fn is_bare_header(&self, act: &Act) -> bool {
        let is_plain = act.condition.is_none() && act.actor.span().is_none() && act.lead.is_none();
        let says_more = matches!(
            act.kind,
            ActKind::Ask(_)
                | ActKind::Answer { .. }
                | ActKind::Promise(_)
                | ActKind::Abstain(_)
                | ActKind::Tell { .. }
        );
        is_plain && !says_more && act.text.is_empty() && self.model.is_continued(act)
    }
}
