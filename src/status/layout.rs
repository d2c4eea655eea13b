//! The status as text or Markdown: the owner's desk, and in a report all else that is known.

use super::Status;
use super::desk::{NOW_DUE, OVERDUE};
use super::entry::{Desk, Entry, SectionKind};
use super::focus::Focus;
use crate::page::Page;
use crate::text::{code, cut};

/// Edges that Mermaid draws.
const MAX_EDGES: usize = 400;
/// Characters of a task in a summary.
const TASK_LENGTH: usize = 46;

impl Status<'_> {
    /// Short enough for a screen. With `lists_settled`, it goes on to what settled each item.
    pub fn summary(&self, focus: &Focus, lists_settled: bool) -> Page {
        let mut page = laid_out(&self.desk(focus), focus);
        let [likely, certain] = [false, true].map(|is_certain| self.settled(is_certain).count());
        if lists_settled {
            self.add_settlements(&mut page);
        } else if likely + certain > 0 && focus.agent.is_none() {
            let more = if likely > 0 { format!(", and {likely} more likely so") } else { String::new() };
            page.paragraph(format!("{certain} settled{more}. `--settled` shows by what."));
        }
        self.add_private_notice(&mut page);
        page
    }

    /// All that is known, with a graph of what waits for what.
    pub fn report(&self, focus: &Focus) -> Page {
        let focus = focus.whole();
        let mut page = laid_out(&self.desk(&focus), &focus);
        if focus.agent.is_none() {
            self.add_graph(&mut page);
            page.append(self.appendix());
        }
        self.add_private_notice(&mut page);
        page
    }

    fn add_graph(&self, page: &mut Page) {
        let waits = &self.state.waits;
        if waits.is_empty() {
            return;
        }
        let edges = waits.iter().take(MAX_EDGES).map(|wait| {
            let label = if wait.is_hold { "waits for" } else { "lands after" };
            [wait.waiting.clone(), label.to_owned(), wait.awaited.clone()]
        });
        page.heading("What waits for what").graph(edges.collect());
        if waits.len() > MAX_EDGES {
            page.paragraph(format!("[cut: the graph has the first {MAX_EDGES} of {} waits]", waits.len()));
        }
    }
}

fn laid_out(desk: &Desk, focus: &Focus) -> Page {
    let mut page = Page::default();
    let task_length = if focus.is_summary() { TASK_LENGTH } else { usize::MAX };
    page.paragraph(&desk.summary);
    for section in &desk.sections {
        page.heading(section.title);
        let entries = section.entries.iter();
        match section.kind {
            SectionKind::Queue => {
                let titles = ["Pull request", "Readiness", "Task, and what is next"];
                page.table(titles, entries.map(|entry| queue_row(entry, task_length)));
            }
            SectionKind::Agents => entries.for_each(|entry| add_agent(&mut page, entry, task_length)),
            SectionKind::Conflicts => {
                for entry in entries {
                    page.item(0, format!("{}{}: {}", mark(entry), entry.tag, entry.text));
                    entry.details.iter().for_each(|side| add_statement(&mut page, 1, side));
                }
            }
            SectionKind::ForOwner | SectionKind::Cautions => {
                entries.for_each(|entry| add_statement(&mut page, 0, entry));
            }
        }
        if let Some(remark) = &section.remark {
            page.item(0, remark);
        }
    }
    page
}

/// `text` up to the last word that ends within `length` characters.
fn shortened(text: &str, length: usize) -> String {
    let kept = cut(text, length);
    match kept.rsplit_once(' ') {
        Some((words, _)) if kept != text => format!("{words}…"),
        _ => kept.into_owned(),
    }
}

fn mark(entry: &Entry) -> &'static str {
    if entry.is_new { "New: " } else { "" }
}

fn in_brackets(note: &str) -> String {
    if note.is_empty() { String::new() } else { format!(" ({note})") }
}

fn add_statement(page: &mut Page, depth: usize, entry: &Entry) {
    let urgency = match entry.tag.as_str() {
        OVERDUE => "Overdue: ",
        NOW_DUE => "Now due: ",
        _ => "",
    };
    page.item(depth, format!("{}{urgency}{}{}", mark(entry), entry.text, in_brackets(&entry.note)));
    entry.details.iter().for_each(|detail| add_statement(page, depth + 1, detail));
}

fn queue_row(entry: &Entry, task_length: usize) -> [String; 3] {
    let work = format!("{}{}", shortened(&entry.text, task_length), in_brackets(&entry.note));
    let reasons: Vec<&str> = entry.details.iter().map(|reason| reason.text.trim_end_matches('.')).collect();
    let next = entry.command.as_deref().map_or_else(|| reasons.join("; "), code);
    let parts: Vec<&str> = [work.trim_start(), &next].into_iter().filter(|part| !part.is_empty()).collect();
    [entry.name.clone(), entry.tag.clone(), parts.join(": ")]
}

fn add_agent(page: &mut Page, entry: &Entry, task_length: usize) {
    let mut text = format!("{} {}{}", entry.name, entry.tag, in_brackets(&entry.note));
    if !entry.text.is_empty() {
        text.push_str(&format!(": “{}”", shortened(&entry.text, task_length)));
    }
    page.item(0, text);
    entry.details.iter().for_each(|item| add_statement(page, 1, item));
}
