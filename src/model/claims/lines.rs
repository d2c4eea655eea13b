//! Claims that a file has a line.

use super::files::named_file;
use super::types::{Claim, ClaimKind};
use crate::model::{ActKind, Atom, AtomKind, Model, Word};
use crate::text::Span;
use crate::vocabulary::Sense;

/// The `path:L` that `words` end in, or each of a list of them.
pub(super) fn lines_before(model: &Model<'_>, mut words: &[Word]) -> Vec<(Span, ClaimKind)> {
    let mut found = Vec::new();
    while let [earlier @ .., name, lines] = words {
        if lines.is(',') || lines.is('(') || lines.has(Sense::And) {
            words = &words[..words.len() - 1];
            continue;
        }
        let Some(claim) = lines_of(model, &name.atom, &lines.atom) else { break };
        found.push(claim);
        words = earlier;
    }
    found
}

/// The lines that a message without a commit names. A request's lines mislead as a report's do.
pub(super) fn in_checkout(model: &Model<'_>) -> Vec<Claim> {
    let is_lines = |atom: &Atom| matches!(atom.kind, AtomKind::Lines(_));
    let mut claims = Vec::new();
    for act in model.acts.iter().filter(|act| model.notation_in(act.text).iter().any(is_lines)) {
        // These may speak of a file as it was, or as another branch has it.
        let is_elsewhere = model.refs_in(act.text).next().is_some() || act.reported_by.is_some();
        if is_elsewhere || matches!(act.kind, ActKind::Fix { .. }) {
            continue;
        }
        for pair in model.atoms(act.text).windows(2) {
            let Some((span, kind)) = lines_of(model, &pair[0], &pair[1]) else { continue };
            claims.push(Claim { span, statement: act.span, kind, number: None, branch: None, head: None });
        }
    }
    claims
}

fn lines_of(model: &Model<'_>, name: &Atom, atom: &Atom) -> Option<(Span, ClaimKind)> {
    let AtomKind::Lines(lines) = atom.kind else { return None };
    if lines.is_approximate || !lines.is_of_file || !name.meets(atom) {
        return None;
    }
    let file = named_file(model, name)
        .filter(|file| !file.path.split('/').any(|part| matches!(part, "." | "..")))?;
    let range = model.written(lines.line);
    let (first, last) = range.split_once('-').unwrap_or((range, range));
    let kind = ClaimKind::Lines { file, first: first.parse().ok()?, last: last.parse().ok()? };
    Some((name.span.to(atom.span), kind))
}
