//! The timeline: a lane for each agent, and a dot for each message that it sent. The dots are evenly spaced,
//! since most of a week is night.

use crate::page::{Tone, escaped};
use crate::state::Sent;
use crate::status::Status;
use crate::text::{counted, cut};
use rustc_hash::FxHashMap;
use std::io::{Result, Write};

/// Those who were heard longest ago share one more lane.
const MAX_LANES: usize = 24;
const NAME_LENGTH: usize = 22;
const TOOLTIP_LENGTH: usize = 200;

/// In the picture's own units.
const WIDTH: usize = 900;
const NAMES_WIDTH: usize = 160;
const DATES_HEIGHT: usize = 20;
const LANE_HEIGHT: usize = 20;
const DATE_WIDTH: f64 = 66.0;

const LEGEND: &str = concat!(
    r#"<span class="prohibition">in a conflict</span><span class="request">waits for you</span>"#,
    r#"<span class="caution">has something open</span><span class="success">ends a pull request</span>"#,
    r#"<span class="plain">any other message</span>"#,
);

struct Lanes<'s> {
    names: Vec<String>,
    /// By the sender's name in lower case. Anyone else has the last lane.
    indexes: FxHashMap<String, usize>,
    messages: Vec<&'s Sent>,
}

pub(super) fn write(status: &Status<'_>, shown: &[bool], output: &mut dyn Write) -> Result<()> {
    let lanes = Lanes::of(status.state.messages.iter().filter(|sent| shown[sent.index]).collect());
    if lanes.messages.is_empty() {
        return Ok(());
    }
    let height = DATES_HEIGHT + lanes.names.len() * LANE_HEIGHT;
    write!(output, "\n<section id=\"timeline\"><h2>Timeline</h2><figure>")?;
    write!(
        output,
        r#"<svg class="timeline" viewBox="0 0 {WIDTH} {height}" aria-label="Each agent's messages">"#
    )?;
    for (index, name) in lanes.names.iter().enumerate() {
        let y = middle_of(index);
        write!(output, r#"<text y="{}">{}</text>"#, y + 4, escaped(name))?;
        write!(output, r#"<line x1="{NAMES_WIDTH}" y1="{y}" x2="{WIDTH}" y2="{y}"/>"#)?;
    }
    lanes.write_days(height, output)?;
    lanes.write_dots(status, output)?;
    write!(output, "</svg><figcaption>{LEGEND}</figcaption></figure></section>")
}

fn middle_of(lane: usize) -> usize {
    DATES_HEIGHT + lane * LANE_HEIGHT + LANE_HEIGHT / 2
}

fn sender(sent: &Sent) -> &str {
    sent.from.or("no name")
}

impl<'s> Lanes<'s> {
    fn of(messages: Vec<&'s Sent>) -> Self {
        let mut ranks: FxHashMap<String, usize> = FxHashMap::default();
        for sent in messages.iter().rev() {
            let next = ranks.len();
            ranks.entry(sender(sent).to_lowercase()).or_insert(next);
        }
        let (mut names, mut indexes) = (Vec::new(), FxHashMap::default());
        for sent in &messages {
            let key = sender(sent).to_lowercase();
            if ranks[&key] < MAX_LANES && !indexes.contains_key(&key) {
                indexes.insert(key, names.len());
                names.push(cut(sender(sent), NAME_LENGTH).into_owned());
            }
        }
        if ranks.len() > MAX_LANES {
            names.push(counted(ranks.len() - MAX_LANES, "earlier agent"));
        }
        Self { names, indexes, messages }
    }

    /// The width that each message has.
    fn step(&self) -> f64 {
        (WIDTH - NAMES_WIDTH) as f64 / self.messages.len() as f64
    }

    fn left_of(&self, position: usize) -> f64 {
        NAMES_WIDTH as f64 + position as f64 * self.step()
    }

    /// A line where each day starts, with its date, as far as the dates have room.
    fn write_days(&self, height: usize, output: &mut dyn Write) -> Result<()> {
        let (mut last_day, mut free_from) = (String::new(), 0.0);
        for (position, sent) in self.messages.iter().enumerate() {
            let Some(day) = sent.at.map(|at| at.strftime("%a %-d %b").to_string()) else { continue };
            let x = self.left_of(position);
            if day != last_day && x >= free_from {
                let start = (x + 4.0).min(WIDTH as f64 - DATE_WIDTH);
                write!(output, r#"<line x1="{x:.1}" x2="{x:.1}" y2="{height}"/>"#)?;
                if start >= free_from {
                    write!(output, r#"<text class="faint" x="{start:.1}" y="12">{day}</text>"#)?;
                }
                free_from = x + 4.0 + DATE_WIDTH;
            }
            last_day = day;
        }
        Ok(())
    }

    fn write_dots(&self, status: &Status<'_>, output: &mut dyn Write) -> Result<()> {
        let (tones, radius) = (tones(status), (self.step() / 2.0).clamp(2.5, 5.0));
        for (position, sent) in self.messages.iter().enumerate() {
            let lane = self.indexes.get(&sender(sent).to_lowercase()).unwrap_or(&MAX_LANES);
            let (x, y) = (self.left_of(position) + self.step() / 2.0, middle_of(*lane));
            let (index, tooltip) = (sent.index, escaped(&tooltip(status, sent)));
            write!(output, "\n<a class=\"{}\" href=\"#message-{index}\">", tones[index].name())?;
            write!(output, r#"<title>{tooltip}</title><circle cx="{x:.1}" cy="{y}" r="{radius:.1}"/></a>"#)?;
        }
        Ok(())
    }
}

/// For each message, the colour of the weightiest thing in it.
fn tones(status: &Status<'_>) -> Vec<Tone> {
    let (state, mut tones) = (&status.state, vec![Tone::Plain; status.records.len()]);
    for pull in state.pull_requests.iter().filter(|pull| pull.is_over()) {
        tones[pull.place.message] = Tone::Success;
    }
    for item in status.open() {
        tones[item.place.message] = Tone::Caution;
    }
    for item in status.open().filter(|item| item.for_owner) {
        tones[item.place.message] = Tone::Request;
    }
    for place in state.conflicts.iter().flat_map(|conflict| &conflict.places) {
        tones[place.message] = Tone::Prohibition;
    }
    tones
}

fn tooltip(status: &Status<'_>, sent: &Sent) -> String {
    let headline = status.records[sent.index].first_line();
    let to = sent.to.name().map_or(String::new(), |to| format!(" → {to}"));
    let when = sent.at.map_or(String::new(), |at| format!(", {}", status.time(at)));
    format!("{}{to}{when}: {}", sender(sent), cut(headline, TOOLTIP_LENGTH))
}
