//! The markers that git leaves in a file that it could not merge.

use super::{Edit, Span, lines};

#[derive(Debug, Default)]
pub struct Conflict {
    /// The `<<<<<<<` line.
    pub opener: Span,
    /// The lines that belong to neither side, with their line ends: the markers, and the common ancestor's text.
    pub hidden: Vec<Span>,
    pub is_closed: bool,
}

pub fn conflicts(text: &str) -> Vec<Conflict> {
    let mut found: Vec<Conflict> = Vec::new();
    if !text.contains("<<<<<<<") {
        return found;
    }
    let starts = lines(text).skip(1).map(|line| line.start).chain([text.len()]);
    let mut is_ancestor = false;
    for (line, end) in lines(text).zip(starts) {
        let line = line.skip(if line.of(text).starts_with('\u{feff}') { 3 } else { 0 });
        let is = |marker: &str| {
            line.of(text).strip_prefix(marker).is_some_and(|rest| rest.is_empty() || rest.starts_with(' '))
        };
        let whole = Span::new(line.start, end);
        match found.last_mut().filter(|last| !last.is_closed) {
            _ if is("<<<<<<<") => {
                found.push(Conflict { opener: line, hidden: vec![whole], is_closed: false });
                is_ancestor = false;
            }
            Some(open) if is("=======") || is(">>>>>>>") => {
                open.hidden.push(whole);
                (open.is_closed, is_ancestor) = (is(">>>>>>>"), false);
            }
            Some(open) if is_ancestor || is("|||||||") => {
                open.hidden.push(whole);
                is_ancestor = true;
            }
            _ => {}
        }
    }
    found
}

impl Conflict {
    /// The edits that leave both sides, one after the other.
    pub fn keeping_both(&self) -> Vec<Edit> {
        self.hidden.iter().map(|&line| Edit::replace(line, "")).collect()
    }
}
