//! The English words that show whether a clause reports work as done, and what kind of work a verb names.

/// What a word shows of its clause.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Cue {
    /// It is still to come: `yet`, `tomorrow`, `working`.
    Pending,
    Negation,
    Failure,
    /// `still`, `untouched`.
    Unchanged,
    Request,
    /// Opens an answer: `yes`, `agreed`.
    Verdict,
    /// Calls something off: `skip`, `lifted`.
    Withdrawal,
    /// Puts something in place of an earlier statement: `instead`, `correction`.
    Correction,
    /// Passes something to another owner.
    HandOver,
    /// A check was run again.
    Rerun,
}

/// The kind of act that a verb names. A report of one kind does not settle a request for another.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Deed {
    /// Writing or changing something, and any verb that is not listed.
    Make,
    Inspect,
    Remove,
    /// Merging, releasing or deploying.
    Ship,
    Rebase,
    /// Passing something on to a person.
    Tell,
    /// Putting something where people will see it, and not into the code.
    Post,
    /// Leaving something as it is.
    Keep,
}

/// The cue that a word in lower case is.
pub fn cue(word: &str) -> Option<Cue> {
    Some(match word {
        "yet" | "will" | "i'll" | "we'll" | "going" | "todo" | "pending" | "blocked" | "waiting"
        | "waits" | "awaiting" | "awaits" | "later" | "next" | "tomorrow" | "tonight" | "soon"
        | "afterwards" | "must" | "should" | "would" | "remaining" | "outstanding" | "deferred"
        | "postponed" | "parked" | "untested" | "unchecked" | "unverified" | "unknown" | "unclear"
        | "unsure" | "starting" | "working" | "looking" | "investigating" | "trying" | "wip" | "underway"
        | "progress" | "halfway" | "half" | "partly" | "partial" | "planned" | "queued" | "if" | "once"
        | "until" | "whether" | "needs" | "need" | "attempt" | "tentative" => Cue::Pending,
        "not" | "never" | "cannot" | "unable" | "except" | "neither" => Cue::Negation,
        "fail" | "fails" | "failed" | "failing" | "red" | "broken" | "breaks" | "missing" | "lacks"
        | "crashes" => Cue::Failure,
        "still" | "unchanged" | "untouched" | "kept" | "stays" | "remains" => Cue::Unchanged,
        "please" => Cue::Request,
        "yes" | "yep" | "nope" | "agreed" | "correct" | "confirmed" | "sure" | "go ahead"
        | "you are right" => Cue::Verdict,
        "skip" | "forget" | "ignore" | "disregard" | "cancelled" | "canceled" | "withdraw" | "withdrawn"
        | "lift" | "lifted" => Cue::Withdrawal,
        "instead" | "correction" | "corrected" | "mistake" | "misread" | "supersedes" | "replaces"
        | "swapped" | "reversed" | "renumbered" => Cue::Correction,
        "hand" | "hands" | "handed" | "handing" | "handover" | "hand-over" | "handoff" | "take" | "takes"
        | "taking" | "took" | "transferred" | "reassigned" | "released" | "releases" | "moves" | "passes" => {
            Cue::HandOver
        }
        "rerun" | "re-run" | "reran" | "re-ran" | "retry" | "retried" | "rebuilt" | "retriggered" => {
            Cue::Rerun
        }
        _ if word.ends_with("n't") => Cue::Negation,
        _ => return None,
    })
}

/// The kind of act that a verb's base form names.
pub fn deed(base: &str) -> Deed {
    match base.trim_start_matches("re-") {
        "check" | "confirm" | "run" | "rerun" | "try" | "watch" | "monitor" | "validate" | "investigate"
        | "look" | "find" | "smoke-test" | "spot-check" | "double-check" | "recheck" | "retest" | "count"
        | "bisect" | "proofread" | "load-test" | "restart" | "retry" | "soak" | "time" | "approve" => {
            Deed::Inspect
        }
        verb if super::is_inspection(verb) => Deed::Inspect,
        "remove" | "delete" | "close" | "revert" | "purge" | "retire" | "decommission" | "wipe" => {
            Deed::Remove
        }
        "merge" | "land" | "deploy" | "redeploy" | "release" | "publish" | "ship" | "promote" => Deed::Ship,
        "rebase" => Deed::Rebase,
        "tell" | "report" | "answer" | "ping" | "notify" | "ask" | "inform" | "announce" | "remind"
        | "warn" | "contact" | "relay" => Deed::Tell,
        "post" | "attach" | "send" | "share" | "upload" | "screenshot" | "paste" | "email" => Deed::Post,
        "keep" | "leave" | "preserve" | "retain" => Deed::Keep,
        _ => Deed::Make,
    }
}
