//! The verbs: the usual form of each, and what it means.

use super::Keyword::{self, Else, If, Then, Unless, Until, When};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verb {
    Do,
    No,
    Reply,
    Ask,
    Answer,
    Will,
    Done,
    If,
    Hold,
    Go,
    Dec,
    Fix,
    Warn,
    Why,
    Chk,
    Files,
    Own,
    Tell,
    Order,
    Num,
    Hdr,
    Merged,
    Ready,
    Ack,
    Def,
}

/// One row of the verb table.
#[derive(Debug)]
pub struct VerbInfo {
    pub verb: Verb,
    pub name: &'static str,
    /// The usual shape, with each blank in `<>`.
    pub form: &'static str,
    /// The clauses that usually follow, likeliest first.
    pub clauses: &'static [Keyword],
    /// Completes a sentence that starts with the verb's name.
    pub meaning: &'static str,
}

const fn row(verb: Verb, name: &'static str, form: &'static str, meaning: &'static str) -> VerbInfo {
    VerbInfo { verb, name, form, clauses: &[], meaning }
}

impl VerbInfo {
    const fn takes(self, clauses: &'static [Keyword]) -> Self {
        Self { clauses, ..self }
    }
}

/// In the order of [`Verb`], which indexes it.
#[rustfmt::skip]
static VERBS: [VerbInfo; 25] = [
    row(Verb::Do, "DO", "DO <action>", "asks the recipient to do something.")
        .takes(&[When, Unless, If]),
    row(Verb::No, "NO", "NO <action>", "tells the recipient not to do something.")
        .takes(&[Until, Unless]),
    row(Verb::Reply, "REPLY", "REPLY <what to send>",
        "names what the sender wants to hear back. Without WHEN, it is due as soon as it is known.")
        .takes(&[When, If]),
    row(Verb::Ask, "ASK", "ASK <question>?",
        "puts a question, which is not a request to act. `ASK I …?` asks for leave, and `ASK1` is answered by `A1`."),
    row(Verb::Answer, "A1", "A1 <answer>", "answers the question with the same number."),
    row(Verb::Will, "WILL", "WILL <action>",
        "is a promise, by the sender unless someone is named before it. `WILL NOT` promises to refrain.")
        .takes(&[When, Until, Unless, If]),
    row(Verb::Done, "DONE", "DONE <action>", "reports something that has already been carried out."),
    row(Verb::If, "IF", "IF <condition> THEN <statement>",
        "makes what follows THEN depend on a condition. ELSE gives the other case.")
        .takes(&[Then, Else]),
    row(Verb::Hold, "HOLD", "HOLD <what> UNTIL <condition>",
        "pauses something, for whoever would do it, until a condition is met.")
        .takes(&[Until, Unless]),
    row(Verb::Go, "GO", "GO <what>", "says that the sender has no objection to this one thing. It covers nothing else.")
        .takes(&[When, If, Unless]),
    row(Verb::Dec, "DEC", "DEC <decision> by=<who>",
        "records a decision. `by=` names who made it; without it, the sender did."),
    row(Verb::Fix, "FIX", "FIX <old> -> <new>",
        "corrects something said earlier; it does not ask for a repair. `-> WITHDRAWN` takes it back altogether."),
    row(Verb::Warn, "WARN", "WARN <hazard>", "points out a risk."),
    row(Verb::Why, "WHY", "WHY <reason>", "gives a reason that bears on what the reader should do."),
    row(Verb::Chk, "CHK", "CHK <what ran, and on what>: <result>",
        "reports a check that was already run, and after the colon its outcome."),
    row(Verb::Files, "FILES", "FILES <paths>",
        "lists the files in the sender's change. `ONLY` rules out others, `new:` marks added files, `gone:` deleted ones and `not:` untouched ones."),
    row(Verb::Own, "OWN", "OWN <who>: <what>",
        "says who is responsible for something or is working in it. With `ONLY` nobody else is, and `?` means that the sender does not know who.")
        .takes(&[Until]),
    row(Verb::Tell, "TELL", "TELL <who> «<what>»",
        "asks the recipient to relay something. It informs the third party, and asks nothing of them.")
        .takes(&[When, If]),
    row(Verb::Order, "ORDER", "ORDER <first> > <second>",
        "gives the sequence of merges, earliest on the left. `ORDER any` leaves it open, and whichever is later must take in the updated base."),
    row(Verb::Num, "NUM", "NUM <first entry>: <pull requests>",
        "assigns consecutive entry numbers in a log to pull requests. With a `+` after the number, they are handed out as the pull requests merge."),
    row(Verb::Hdr, "HDR", "HDR <field> <old> -> <new>", "changes a field in the header of a shared log."),
    row(Verb::Merged, "MERGED", "MERGED #<number> <sha> <time>",
        "reports that a pull request is now in the base branch, and as which commit."),
    row(Verb::Ready, "READY", "READY #<number> head=<sha>",
        "claims that a pull request meets all of the project's rule `R.ready`."),
    row(Verb::Ack, "ACK", "ACK <what>", "agrees to an earlier message unchanged. Any differences come after it."),
    row(Verb::Def, "DEF", "DEF <name> = <meaning>", "introduces an alias that lasts from here to the end of this message."),
];

impl Verb {
    pub fn all() -> &'static [VerbInfo] {
        &VERBS
    }

    pub fn info(self) -> &'static VerbInfo {
        &VERBS[self as usize]
    }

    /// The verb that `word` spells, `ASK2` and `A12` included.
    pub fn parse(word: impl AsRef<[u8]>) -> Option<Self> {
        match word.as_ref() {
            [b'A', b'S', b'K', b'0'..=b'9'] | [b'A', b'S', b'K', b'0'..=b'9', b'0'..=b'9'] => Some(Self::Ask),
            [b'A', b'0'..=b'9'] | [b'A', b'0'..=b'9', b'0'..=b'9'] => Some(Self::Answer),
            word @ [b'A'..=b'Z', b'A'..=b'Z', ..] => {
                VERBS.iter().find(|info| info.name.as_bytes() == word).map(|info| info.verb)
            }
            _ => None,
        }
    }

    /// Whether the same word is a status or plain content inside a clause.
    pub fn is_content_in_clause(self) -> bool {
        matches!(self, Self::Merged | Self::Ready | Self::Answer)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_table_is_indexed_by_verb_and_name() {
        for info in Verb::all() {
            assert_eq!(info.verb.info().name, info.name);
            assert_eq!(Verb::parse(info.name), Some(info.verb));
        }
    }

    #[test]
    fn questions_and_answers_take_up_to_two_digits() {
        let parsed = ["ASK12", "A7", "A100", "A", "ask"].map(Verb::parse);
        assert_eq!(parsed, [Some(Verb::Ask), Some(Verb::Answer), None, None, None]);
    }
}
