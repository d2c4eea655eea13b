//! The status as HTML: the desk, its two pictures, and each message in English for the rows to lead to.

mod entries;
mod graph;
mod lanes;
mod links;

use super::Status;
use super::entry::{Desk, Entry, SectionKind};
use super::focus::Focus;
use crate::decode::Layout;
use crate::model::Model;
use crate::page::{Page, Renderer, Style, escaped};
use links::Links;
use std::io::{Result, Write};

impl Status<'_> {
    /// A fragment with no script or style, whose links stay inside it.
    pub fn write_html(&self, focus: &Focus, output: &mut dyn Write) -> Result<()> {
        let desk = self.desk(&focus.whole());
        let links = Links::of(self);
        let shown = self.messages_shown(&desk, focus);
        let whose =
            focus.agent.as_ref().map_or(String::new(), |agent| format!(" for {}", escaped(agent.or(""))));
        write!(
            output,
            r#"<h1>Where things stand{whose}</h1><p class="basis">{}</p>"#,
            escaped(&desk.summary)
        )?;
        for notice in self.notices() {
            write!(output, r#"<p class="notice">{}</p>"#, escaped(&notice))?;
        }
        entries::write_desk(&desk, &links, output)?;
        graph::write(self, &shown, &links, output)?;
        lanes::write(self, &shown, output)?;
        let record = if focus.agent.is_none() { self.appendix().render(Style::Html) } else { String::new() };
        if !record.is_empty() {
            let summary = "<summary>Pull requests, files and what is settled</summary>";
            write!(output, r#"<section><details class="record">{summary}{record}</details></section>"#)?;
        }
        let mut notice = Page::default();
        self.add_private_notice(&mut notice);
        output.write_all(notice.render(Style::Html).as_bytes())?;
        self.write_messages(&shown, &links, output)
    }

    /// For each message, whether it is in focus or a row leads to it.
    fn messages_shown(&self, desk: &Desk, focus: &Focus) -> Vec<bool> {
        let messages = self.state.messages.iter();
        let mut shown: Vec<bool> =
            messages.map(|sent| focus.takes(&sent.from) || focus.takes(&sent.to)).collect();
        let mut entries: Vec<&Entry> = desk.sections.iter().flat_map(|section| &section.entries).collect();
        while let Some(entry) = entries.pop() {
            if let Some(place) = entry.place {
                shown[place.message] = true;
            }
            entries.extend(&entry.details);
        }
        shown
    }

    /// Each has its own terms, since it is read alone.
    fn write_messages(&self, shown: &[bool], links: &Links<'_>, output: &mut dyn Write) -> Result<()> {
        let mut layout = Layout::new(&self.verdicts);
        for (index, record) in self.records.iter().enumerate() {
            if !shown[index] {
                layout.skip();
                continue;
            }
            let text = record.in_thread();
            let model = Model::new(&text, Default::default(), self.dictionary).sharing(&self.budget);
            let close = r##"<a class="close" href="#closed">Close</a>"##;
            write!(output, "\n<article class=\"message\" id=\"message-{index}\">{close}")?;
            let mut renderer = Renderer::new(Style::Html);
            let mut emit = |page: &Page| output.write_all(renderer.render(page).as_bytes());
            layout.add(&model, &|line| links.line(index, line), &mut emit)?;
            emit(&layout.footer(self.dictionary))?;
            write!(output, "</article>")?;
        }
        Ok(())
    }
}

impl SectionKind {
    fn id(self) -> &'static str {
        match self {
            Self::ForOwner => "waits",
            Self::Queue => "queue",
            Self::Conflicts => "conflicts",
            Self::Agents => "agents",
            Self::Cautions => "cautions",
        }
    }
}
