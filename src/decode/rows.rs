//! The rows of one message: each line beside a label that says what it is.

use super::questions::Questions;
use crate::english::{Label, Writer, doubt_in_words};
use crate::limits::{MESSAGE_BYTES, excess};
use crate::message::{Line, LineKind, Marker};
use crate::model::{Act, ActKind, Doubt, Lead, Model};
use crate::page::{Page, Row, Tone};

/// Lists are indented no further than this.
const MAX_DEPTH: usize = 3;

pub(super) struct Rows<'m> {
    model: &'m Model<'m>,
    writer: &'m Writer<'m>,
    /// The last act whose sentence is on the page, which the next may refer to.
    previous: Option<&'m Act>,
    /// The last label in the margin, under which an item without one is read.
    last_label: Label,
}

impl<'m> Rows<'m> {
    pub fn new(model: &'m Model<'m>, writer: &'m Writer<'m>) -> Self {
        Self { model, writer, previous: None, last_label: Label::NONE }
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
        let depth = self.depth(line);
        for (index, row) in rows.into_iter().enumerate() {
            // The rest of a listed line is no further item of its list.
            let is_rest = depth > 0 && index > 0;
            page.row(Row { number: number.take(), depth: depth + usize::from(is_rest), ..row });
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
            return vec![self.label(header).row("the following:")];
        }
        if self.is_item(acts) {
            let words: Vec<String> = acts.iter().map(|act| self.writer.statement(act.text)).collect();
            let is_shown = Label::of(&acts[0]) == self.last_label;
            let label = if is_shown { Label::NONE } else { self.label(&acts[0]) };
            return vec![label.row(words.join("; "))];
        }
        self.groups(acts).into_iter().map(|group| self.row(group)).collect()
    }

    /// The act whose label stands beside each labelled row of a line.
    pub fn labelled(&self, line: &Line) -> Vec<&'m Act> {
        let acts = self.model.acts_in(line.span);
        if self.is_item(acts) {
            return Vec::new();
        }
        self.groups(acts).into_iter().map(|group| &group[usize::from(self.is_premise(group))]).collect()
    }

    /// The acts of each row.
    fn groups(&self, mut acts: &'m [Act]) -> Vec<&'m [Act]> {
        let mut groups = Vec::new();
        while !acts.is_empty() {
            let (own, later) = acts.split_at(self.row_length(acts));
            groups.push(own);
            acts = later;
        }
        groups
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
    fn is_item(&self, acts: &[Act]) -> bool {
        let Some(header) = acts.first().and_then(|first| first.header) else { return false };
        let header = &self.model.acts[header.statement];
        let author = |act: &Act| act.authority.map(|found| (found.who, found.date));
        acts.iter().all(|act| {
            let is_alike = Label::of(act) == Label::of(header) && act.condition == header.condition;
            let has_own_author = act.authority.is_some() && author(act) != author(header);
            is_alike && !has_own_author && act.text == act.span && shows_no_force(act)
        })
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
        self.label(&acts[0]).row(lead + &self.passage(acts))
    }

    fn label(&mut self, act: &Act) -> Label {
        let label = Label::of(act);
        if label != Label::NONE {
            self.last_label = label;
        }
        label
    }

    fn passage(&mut self, acts: &'m [Act]) -> String {
        let passage = self.writer.passage(acts, self.previous);
        self.previous = acts.last().or(self.previous);
        passage
    }
}

/// A remark stays beside what it is about, unless it could then be read as part of a prohibition or of a report.
fn shares_row(first: &Act, next: &Act) -> bool {
    let (label, own) = (Label::of(first), Label::of(next));
    let would_cover = label.tone == Tone::Prohibition || first.reported_by.is_some();
    let is_remark = own == Label::NONE && next.continues.is_some() && !would_cover;
    first.lead == next.lead && (label == own || is_remark)
}

/// Whether an item's words lose nothing without the verb that it inherits, since they stand under that verb.
fn shows_no_force(act: &Act) -> bool {
    match act.kind {
        ActKind::Claim(_)
        | ActKind::Done(_)
        | ActKind::Warn(_)
        | ActKind::Reason(_)
        | ActKind::Check { .. } => true,
        ActKind::Tell { what, .. } => what == act.span,
        ActKind::Request(_)
        | ActKind::Reply(_)
        | ActKind::Promise(_)
        | ActKind::Prohibit(_)
        | ActKind::Abstain(_)
        | ActKind::Go(_)
        | ActKind::Decide(_) => act.continues.is_some(),
        _ => false,
    }
}
