//! The picture of what waits for what. Each arrow leads right, to what is waited for, unless it closes a loop.

use super::links::Links;
use crate::page::{Tone, escaped};
use crate::state::{Wait, number_of};
use crate::status::Status;
use crate::status::desk::tone_of;
use crate::text::cut;
use std::io::{Result, Write};

/// More arrows than this cannot be followed by eye. The latest are drawn.
const MAX_WAITS: usize = 30;
const LABEL_LENGTH: usize = 30;

/// In pixels.
const BOX_WIDTH: usize = 196;
const BOX_HEIGHT: usize = 26;
const COLUMN: usize = BOX_WIDTH + 56;
const ROW: usize = BOX_HEIGHT + 22;

#[derive(Default)]
struct Node<'s> {
    label: &'s str,
    /// The first node of those that it is joined to.
    group: usize,
    column: usize,
    row: usize,
}

struct Graph<'s> {
    nodes: Vec<Node<'s>>,
    /// From the node that waits to the one that it waits for.
    edges: Vec<(usize, usize)>,
}

pub(super) fn write(
    status: &Status<'_>,
    shown: &[bool],
    links: &Links<'_>,
    output: &mut dyn Write,
) -> Result<()> {
    let all: Vec<&Wait> = status.state.waits.iter().filter(|wait| shown[wait.place.message]).collect();
    let waits = &all[all.len().saturating_sub(MAX_WAITS)..];
    if waits.is_empty() {
        return Ok(());
    }
    let graph = Graph::of(waits);
    let width = graph.nodes.iter().map(|node| node.column * COLUMN + BOX_WIDTH + 2).max().unwrap_or(0);
    let height = graph.nodes.iter().map(|node| (node.row + 1) * ROW).max().unwrap_or(0);
    write!(output, "\n<section id=\"graph\"><h2>What waits for what</h2><figure>")?;
    write!(
        output,
        r#"<svg class="graph" width="{width}" viewBox="-1 -1 {width} {height}" aria-label="What waits for what">"#
    )?;
    for node in &graph.nodes {
        write_node(node, tone(status, node.label), output)?;
    }
    for (wait, &(from, to)) in waits.iter().zip(&graph.edges) {
        write_arrow(wait, [&graph.nodes[from], &graph.nodes[to]], &links.to(wait.place), output)?;
    }
    write!(
        output,
        "</svg><figcaption>An arrow leads to what is waited for. A dashed one is a merge order, and a red one closes a loop."
    )?;
    if all.len() > waits.len() {
        write!(output, " These are the last {MAX_WAITS} of {} waits.", all.len())?;
    }
    write!(output, "</figcaption></figure></section>")
}

/// That of a pull request's readiness.
fn tone(status: &Status<'_>, label: &str) -> Tone {
    let number = number_of(label);
    let queued = status.queue.iter().find(|queued| Some(queued.number) == number);
    queued.map_or(Tone::Plain, |queued| tone_of(queued.readiness()))
}

fn write_node(node: &Node<'_>, tone: Tone, output: &mut dyn Write) -> Result<()> {
    let (x, y) = (node.column * COLUMN, node.row * ROW);
    write!(output, "\n<g class=\"{}\"><title>{}</title>", tone.name(), escaped(node.label))?;
    write!(output, r#"<rect x="{x}" y="{y}" width="{BOX_WIDTH}" height="{BOX_HEIGHT}" rx="5"/>"#)?;
    let (middle, label) = (x + BOX_WIDTH / 2, escaped(&cut(node.label, LABEL_LENGTH)));
    write!(output, r#"<text x="{middle}" y="{}" text-anchor="middle">{label}</text></g>"#, y + 17)
}

fn write_arrow(wait: &Wait, [from, to]: [&Node<'_>; 2], link: &str, output: &mut dyn Write) -> Result<()> {
    let closes_loop = to.column <= from.column;
    let (path, head) = if closes_loop { arrow_back(from, to) } else { arrow_on(from, to) };
    let tone = if closes_loop { Tone::Prohibition } else { Tone::Plain }.name();
    let (class, verb) = if wait.is_hold { ("hold", "waits for") } else { ("order", "lands after") };
    let title = escaped(&format!("{} {verb} {}", wait.waiting, wait.awaited));
    write!(output, "\n<a class=\"{tone} {class}\" href=\"{link}\"><title>{title}</title>")?;
    write!(output, r#"<path d="{path}"/><polygon points="{head}"/></a>"#)
}

/// The path and the head of an arrow from one box's right side to another's left.
fn arrow_on(from: &Node<'_>, to: &Node<'_>) -> (String, String) {
    let [(x1, y1), (x2, y2)] = [from, to].map(|node| (node.column * COLUMN, node.row * ROW + BOX_HEIGHT / 2));
    let (start, end) = (x1 + BOX_WIDTH, x2 - 8);
    let head = format!("{x2},{y2} {end},{} {end},{}", y2 - 4, y2 + 4);
    let (bend, turn) = (start + 24, end - 24);
    if to.column == from.column + 1 {
        return (format!("M{start} {y1}C{bend} {y1} {turn} {y2} {end} {y2}"), head);
    }
    // It passes the columns between in the gap under its own row.
    let gap = y1 + ROW / 2;
    let (leaves, returns) = (bend + 24, turn - 24);
    let path = format!(
        "M{start} {y1}C{bend} {y1} {bend} {gap} {leaves} {gap}H{returns}C{turn} {gap} {turn} {y2} {end} {y2}"
    );
    (path, head)
}

/// The same from the bottom of one box to the bottom of another.
fn arrow_back(from: &Node<'_>, to: &Node<'_>) -> (String, String) {
    let [(x1, y1), (x2, y2)] =
        [from, to].map(|node| (node.column * COLUMN + BOX_WIDTH / 2, node.row * ROW + BOX_HEIGHT));
    let head = format!("{x2},{y2} {},{2} {},{2}", x2 - 4, x2 + 4, y2 + 7);
    (format!("M{x1} {y1}V{}H{x2}V{}", y1.max(y2) + 13, y2 + 7), head)
}

impl<'s> Graph<'s> {
    fn of(waits: &[&'s Wait]) -> Self {
        let mut graph = Self { nodes: Vec::new(), edges: Vec::new() };
        for wait in waits {
            let edge = (graph.node(&wait.waiting), graph.node(&wait.awaited));
            graph.join(edge);
        }
        graph.assign_columns();
        graph.assign_rows();
        graph
    }

    fn node(&mut self, label: &'s str) -> usize {
        self.nodes.iter().position(|node| node.label == label).unwrap_or_else(|| {
            self.nodes.push(Node { label, group: self.nodes.len(), ..Node::default() });
            self.nodes.len() - 1
        })
    }

    fn join(&mut self, (from, to): (usize, usize)) {
        let groups = [self.nodes[from].group, self.nodes[to].group];
        for node in self.nodes.iter_mut().filter(|node| groups.contains(&node.group)) {
            node.group = groups[0].min(groups[1]);
        }
        self.edges.push((from, to));
    }

    /// Puts each node to the right of all that wait for it. An edge that would close a loop is left out.
    fn assign_columns(&mut self) {
        let mut forward: Vec<(usize, usize)> = Vec::new();
        for &(from, to) in &self.edges {
            if !leads(&forward, to, from) {
                forward.push((from, to));
            }
        }
        // No chain is longer than the edges are many.
        for _ in 0..forward.len() {
            for &(from, to) in &forward {
                self.nodes[to].column = self.nodes[to].column.max(self.nodes[from].column + 1);
            }
        }
    }

    /// Each group gets rows of its own.
    fn assign_rows(&mut self) {
        let mut first_row = 0;
        for group in 0..self.nodes.len() {
            let mut taken = vec![0; self.nodes.len()];
            for node in self.nodes.iter_mut().filter(|node| node.group == group) {
                node.row = first_row + taken[node.column];
                taken[node.column] += 1;
            }
            first_row += taken.into_iter().max().unwrap_or(0);
        }
    }
}

/// Whether `edges` lead from `start` to `goal`.
fn leads(edges: &[(usize, usize)], start: usize, goal: usize) -> bool {
    let (mut reached, mut next) = (vec![start], 0);
    while let Some(&node) = reached.get(next) {
        for &(_, to) in edges.iter().filter(|(from, _)| *from == node) {
            if !reached.contains(&to) {
                reached.push(to);
            }
        }
        next += 1;
    }
    reached.contains(&goal)
}
