//! The sections of the desk as HTML.

use super::links::Links;
use crate::page::{Tone, escaped, with_code};
use crate::status::entry::{Desk, Entry, Section, SectionKind};
use std::io::{Result, Write};

/// A longer section folds the rest away, so that the next one stays in reach.
const UNFOLDED: usize = 15;

pub(super) fn write_desk(desk: &Desk, links: &Links<'_>, output: &mut dyn Write) -> Result<()> {
    write!(output, r#"<nav class="counts">"#)?;
    for section in &desk.sections {
        let (count, words, tone) = count_of(section);
        let tone = if count == 0 { Tone::Plain } else { tone }.name();
        write!(output, r##"<a class="{tone}" href="#{}"><b>{count}</b> {words}</a>"##, section.kind.id())?;
    }
    write!(output, "</nav>")?;
    desk.sections.iter().try_for_each(|section| write_section(section, links, output))
}

fn count_of(section: &Section) -> (usize, &'static str, Tone) {
    let count = section.entries.len();
    let words = |one, several| if count == 1 { one } else { several };
    match section.kind {
        SectionKind::ForOwner => (count, words("waits for you", "wait for you"), Tone::Request),
        SectionKind::Queue => {
            let ready = section.entries.iter().filter(|entry| entry.tone == Tone::Success);
            (ready.count(), "ready to merge", Tone::Success)
        }
        SectionKind::Conflicts => (count, words("conflict", "conflicts"), Tone::Prohibition),
        SectionKind::Agents => (count, words("agent", "agents"), Tone::Plain),
        SectionKind::Cautions => (count, words("ban or warning", "bans and warnings"), Tone::Caution),
    }
}

fn write_section(section: &Section, links: &Links<'_>, output: &mut dyn Write) -> Result<()> {
    write!(output, "\n<section id=\"{}\"><h2>{}</h2>", section.kind.id(), section.title)?;
    let folds = section.entries.len() > 2 * UNFOLDED;
    for (index, entry) in section.entries.iter().enumerate() {
        if folds && index == UNFOLDED {
            write!(
                output,
                r#"<details class="more"><summary>{} more</summary>"#,
                section.entries.len() - index
            )?;
        }
        match section.kind {
            SectionKind::Agents if !entry.details.is_empty() => write_agent(entry, links, output)?,
            _ => write_entry(entry, links, output)?,
        }
    }
    write!(output, "{}</section>", if folds { "</details>" } else { "" })
}

/// What an agent owes is folded away, unless some of it is pressing or new.
fn write_agent(agent: &Entry, links: &Links<'_>, output: &mut dyn Write) -> Result<()> {
    let is_open = agent.tone != Tone::Plain || agent.details.iter().any(|item| item.is_new);
    let (open, tone) = (if is_open { " open" } else { "" }, agent.tone.name());
    write!(output, "\n<details{open}><summary class=\"entry {tone}\">{}</summary>", content(agent))?;
    write_details(agent, links, output)?;
    write!(output, "</details>")
}

fn write_entry(entry: &Entry, links: &Links<'_>, output: &mut dyn Write) -> Result<()> {
    let (tone, content) = (entry.tone.name(), content(entry));
    match entry.place {
        Some(place) => {
            write!(output, "\n<a class=\"entry {tone}\" href=\"{}\">{content}</a>", links.to(place))?
        }
        None => write!(output, "\n<div class=\"entry {tone}\">{content}</div>")?,
    }
    write_details(entry, links, output)
}

fn write_details(entry: &Entry, links: &Links<'_>, output: &mut dyn Write) -> Result<()> {
    if entry.details.is_empty() && entry.command.is_none() {
        return Ok(());
    }
    write!(output, r#"<div class="details">"#)?;
    if let Some(command) = &entry.command {
        write!(output, r#"<code class="command">{}</code>"#, escaped(command))?;
    }
    entry.details.iter().try_for_each(|detail| write_entry(detail, links, output))?;
    write!(output, "</div>")
}

fn content(entry: &Entry) -> String {
    let element = |open: &str, text: &str, close: &str| {
        if text.is_empty() { String::new() } else { format!("{open}{}{close} ", escaped(text)) }
    };
    format!(
        r#"{}<span class="text">{}{}{} {}</span>"#,
        element(r#"<span class="tag">"#, &entry.tag, "</span>"),
        if entry.is_new { r#"<span class="new">New</span> "# } else { "" },
        element("<b>", &entry.name, "</b>"),
        with_code(&entry.text),
        element(r#"<span class="note">"#, &entry.note, "</span>"),
    )
}
