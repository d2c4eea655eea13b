//! The rows of one message: each line beside a label that says what it is.

use super::questions::Questions;
use crate::english::{Label, Writer, doubt_in_words};
use crate::limits::{MESSAGE_BYTES, excess};
use crate::message::{Line, LineKind, Marker};
use crate::model::{Act, ActKind, Doubt, Lead, Model};
use crate::page::{Page, Row, Tone};
use crate::text::Span;

/// Lists are indented no further than this.
const MAX_DEPTH: usize = 3;

pub(super) struct Rows<'m> {
    model: &'m Model<'m>,
    writer: &'m Writer<'m>,
    /// The last act whose sentence is on the page, which the next may refer to.
    previous: Option<&'m Act>,
}

impl<'m> Rows<'m> {
    pub fn new(model: &'m Model<'m>, writer: &'m Writer<'m>) -> Self {
        Self { model, writer, previous: None }
    }

    /// A line, with the questions that it answers and the rules that it is the first to cite.
    pub fn annotated(&mut self, line: &Line, questions: &Questions) -> Page {
        let (mut page, acts) = (Page::default(), self.model.acts_in(line.span));
        for question in acts.iter().filter_map(|act| questions.answered_by(act)) {
            page.row(Row { depth: self.depth(line), ..Label::ASKED.row(question) });
        }
        page.append(self.line(line));
        let citations = match line.kind {
            LineKind::Prose => self.model.citations_in(line.span),
            _ => acts.iter().flat_map(|act| self.model.citations_of(act)).collect(),
        };
        for rule in self.writer.rules(&citations) {
            page.fold(rule.lead(), rule.steps);
        }
        page
    }

    pub fn line(&mut self, line: &Line) -> Page {
        let (mut page, message) = (Page::default(), &self.model.message);
        let rows = match line.kind {
            LineKind::Prose if line.span.is_empty() => Vec::new(),
            LineKind::Prose => vec![Label::PROSE.row(self.writer.prose(line.span))],
            LineKind::Code if message.is_too_large() => {
                page.paragraph(format!("This message is shown as written, since {}.", excess(MESSAGE_BYTES)));
                page.verbatim(self.model.written(line.span));
                Vec::new()
            }
            LineKind::Code => vec![Label::CODE.row(message.code_of(line))],
            LineKind::Headline | LineKind::Statements => self.statements(line),
        };
        let mut number = if let Marker::Step(number) = line.marker { Some(number) } else { None };
        for row in rows {
            page.row(Row { number: number.take(), depth: self.depth(line), ..row });
        }
        if number.is_some() {
            page.row(Row { number, ..Label::NONE.row("(empty)") });
        }
        page
    }

    /// How many lists a line stands in.
    fn depth(&self, line: &Line) -> usize {
        let header = |act: &&'m Act| act.header.map(|header| &self.model.acts[header.statement]);
        let chain = std::iter::successors(self.model.acts_in(line.span).first(), header);
        chain.skip(1).take(MAX_DEPTH).count()
    }

    fn statements(&mut self, line: &Line) -> Vec<Row> {
        let acts = self.model.acts_in(line.span);
        if let Some(doubt) = acts.iter().find_map(|act| act.doubt) {
            return vec![self.unclear(line, doubt)];
        }
        if let [header] = acts
            && self.is_bare_header(header)
        {
            return vec![Label::of(header).row("The following:")];
        }
        if let Some(row) = self.item(acts) {
            return vec![row];
        }
        let (mut rows, mut rest) = (Vec::new(), acts);
        while !rest.is_empty() {
            let (own, later) = rest.split_at(self.row_length(rest));
            let label =
                self.model.own_label(&own[0]).filter(|_| rows.is_empty() && line.marker == Marker::None);
            rows.push(match label {
                Some((label, text)) if own.iter().all(|act| act.lead.is_none()) => {
                    self.labelled(own, label, text)
                }
                _ => self.row(own),
            });
            rest = later;
        }
        rows
    }

    /// Whether it is only a verb, such as `DONE:`, with a list under it.
    fn is_bare_header(&self, act: &Act) -> bool {
        let is_plain = act.condition.is_none() && act.actor.span().is_none() && act.lead.is_none();
        let has_number = matches!(act.kind, ActKind::Ask(_) | ActKind::Answer { .. });
        is_plain && !has_number && act.text.is_empty() && self.model.is_continued(act)
    }

    fn unclear(&mut self, line: &Line, doubt: Doubt) -> Row {
        self.previous = None;
        Label::UNCLEAR.row(format!("{} {}", self.writer.prose(line.span), doubt_in_words(doubt)))
    }

    /// A listed line that adds only words to its header is those words, with no label.
    fn item(&self, acts: &[Act]) -> Option<Row> {
        let header = &self.model.acts[acts.first()?.header?.statement];
        let adds_only_words = |act: &Act| {
            let is_told = matches!(act.kind, ActKind::Tell { what, .. } if what == act.span);
            let is_alike = Label::of(act) == Label::of(header) && act.condition == header.condition;
            is_alike && act.text == act.span && (is_told || shows_no_force(act))
        };
        if !acts.iter().all(adds_only_words) {
            return None;
        }
        let words: Vec<String> = acts.iter().map(|act| self.writer.own_words(act.text)).collect();
        Some(Label::NONE.row(words.join("; ")))
    }

    /// How many of the acts share the first one's row.
    fn row_length(&self, acts: &[Act]) -> usize {
        let first = usize::from(self.is_premise(acts));
        let rest = (first + 1..acts.len())
            .take_while(|&next| !self.is_premise(&acts[next..]) && shares_row(&acts[first], &acts[next]));
        first + 1 + rest.count()
    }

    /// Whether the first act is a claim that leads to the second, as in `returns floats -> DO round`.
    fn is_premise(&self, acts: &[Act]) -> bool {
        let [claim, next, ..] = acts else { return false };
        let leads =
            next.lead.and_then(Lead::statement).is_some_and(|at| self.model.acts[at].span == claim.span);
        leads && Label::of(claim) == Label::NONE
    }

    fn row(&mut self, acts: &'m [Act]) -> Row {
        let (premise, acts) = acts.split_at(usize::from(self.is_premise(acts)));
        let premise = self.passage(premise);
        let premise = premise.trim_end_matches('.');
        let lead = match acts[0].lead {
            None => String::new(),
            Some(Lead::Label(label)) => format!("{}: ", self.writer.prose(label)),
            Some(Lead::Colon(_)) if !premise.is_empty() => format!("{premise}: "),
            Some(Lead::Arrow(_)) if !premise.is_empty() => format!("{premise} → "),
            Some(Lead::Arrow(_) | Lead::Colon(_)) => "→ ".to_owned(),
        };
        Label::of(&acts[0]).row(lead + &self.passage(acts))
    }

    /// A claim whose own label goes in the margin, and the acts that share its row.
    fn labelled(&mut self, acts: &'m [Act], label: Span, text: Span) -> Row {
        let mut unlabelled = acts.to_vec();
        (unlabelled[0].kind, unlabelled[0].text) = (ActKind::Claim(text), text);
        let text = self.writer.passage(&unlabelled, self.previous);
        self.previous = acts.last();
        Row { label: format!("{}:", self.model.written(label)), ..Label::NONE.row(text) }
    }

    fn passage(&mut self, acts: &'m [Act]) -> String {
        let passage = self.writer.passage(acts, self.previous);
        self.previous = acts.last().or(self.previous);
        passage
    }
}

/// A remark stays beside what it is about, unless it could then be read as part of a prohibition.
fn shares_row(first: &Act, next: &Act) -> bool {
    let (label, own) = (Label::of(first), Label::of(next));
    let is_remark = own == Label::NONE && next.continues.is_some() && label.tone != Tone::Prohibition;
    first.lead == next.lead && (label == own || is_remark)
}

/// Whether an item's words lose nothing without the verb that it inherits, since they stand under that verb.
fn shows_no_force(act: &Act) -> bool {
    let is_account = matches!(
        act.kind,
        ActKind::Claim(_) | ActKind::Done(_) | ActKind::Warn(_) | ActKind::Reason(_) | ActKind::Check { .. }
    );
    let is_wanted = matches!(act.kind, ActKind::Request(_) | ActKind::Reply(_) | ActKind::Promise(_));
    (is_account || (is_wanted && act.continues.is_some())) && act.authority.is_none()
}
