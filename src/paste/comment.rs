//! A message in a fence, inside a comment that is ordinary prose.

use super::Wrapping;
use super::rows::{Row, opening_verbs, with_code};
use crate::message::{Envelope, PROSE_MARK};
use crate::text::Fence;
use crate::vocabulary::Verb;

/// The words round the fence stay, as prose: they may say "not yet".
pub fn fenced(rows: &[Row]) -> Option<(Wrapping, Vec<Row>)> {
    let mut blocks: Vec<(Option<Fence>, Vec<Row>)> = Vec::new();
    let mut open: Option<Fence> = None;
    for (row, is_code) in with_code(rows) {
        let opens = Fence::open(&row.text).filter(|_| is_code && open.is_none());
        match blocks.last_mut() {
            Some((fence, block)) if opens.is_none() && fence.is_some() == is_code => block.push(row.clone()),
            _ => blocks.push((opens, vec![row.clone()])),
        }
        open = opens.or(open.filter(|fence| !fence.is_closed_by(&row.text)));
    }
    if blocks.len() < 2 || !opening_verbs(rows).is_empty() {
        return None;
    }
    let (mut inner, mut is_prose, mut has_message) = (Vec::new(), false, false);
    for (fence, block) in &blocks {
        match fence.and_then(|fence| message_in(fence, block)) {
            Some(message) => {
                inner.push(block[0].with("~~~"));
                inner.extend(super::rows::tidied(message.to_vec()));
                (is_prose, has_message) = (false, true);
            }
            None if block.iter().all(Row::is_blank) => {}
            None => {
                inner.extend((!is_prose).then(|| block[0].with(&Envelope::line([PROSE_MARK]))));
                inner.extend_from_slice(block);
                is_prose = true;
            }
        }
    }
    has_message.then_some((Wrapping::Comment, inner))
}

/// What a fence holds, if that is a message and not a log or a program.
fn message_in<'r>(fence: Fence<'_>, block: &'r [Row]) -> Option<&'r [Row]> {
    let (last, rest) = block[1..].split_last()?;
    let content = if fence.is_closed_by(&last.text) { rest } else { &block[1..] };
    let is_message = match fence.language {
        "brevity" | "brv" => true,
        "" | "text" | "txt" | "plaintext" => {
            let mut verbs = opening_verbs(content);
            verbs.retain(|verb| !matches!(verb, Verb::Warn | Verb::Done | Verb::If | Verb::Order));
            verbs.dedup();
            let has_headline = content.first().is_some_and(|first| first.trimmed().ends_with(['.', '?']));
            verbs.len() + usize::from(has_headline) > 1
        }
        _ => false,
    };
    is_message.then_some(content)
}
