//! Statements of different messages that cannot all hold.

use super::*;

pub const RULE: Rule = Rule {
    code: "conflict",
    severity: Some(Severity::Info),
    summary: "Two messages of a thread cannot both hold",
    reason: "Each message is fine alone, so no agent may notice. These are the conflicts that `status` lists: holds \
        that wait on each other, opposite merge orders, two owners of a file, disputed reports of a pull request, a \
        broken hold, order or prohibition, and one entry number for two pull requests. A correction, a hand-over or a re-run is none.",
    example: Example::message(
        "",
        "~~~ from=ana to=lead\nMine must wait.\nHOLD #4 UNTIL #7 MERGED\n~~~ from=bo to=lead\nMine must wait too.\nHOLD #7 UNTIL #4 MERGED",
        "~~~ from=ana to=lead\nMine must wait.\nHOLD #4 UNTIL #7 MERGED\n~~~ from=bo to=lead\nMine can go first.\nORDER #7 > #4",
    ),
    thread: Some(check),
    ..Rule::BLANK
};

/// Each side is marked, since whoever reads any of them may be the one to mend it.
fn check(check: &ThreadCheck<'_>, report: &mut Reporter<'_>) {
    let mut sides = Vec::new();
    for conflict in check.conflicts {
        let [first, .., last] = conflict.places[..] else { continue };
        for &place in &conflict.places {
            let (when, other, note) = if place == first {
                ("a later", last, "The later statement")
            } else {
                ("an earlier", first, "The earlier statement")
            };
            sides.push((place, conflict, when, other, note));
        }
    }
    sides.sort_by_key(|&(place, ..)| place);
    for (place, conflict, when, other, note) in sides {
        let message =
            format!("This conflicts with {when} message ({}): {}", conflict.kind.name(), conflict.message);
        report.add(check.span(place), message).see(RelatedPlace::Here(check.span(other)), note);
    }
}
