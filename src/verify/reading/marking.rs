//! Finds the words that deny or qualify something, or give one of several alternatives.

use super::lexicon::{Lexicon, Phrases};
use super::sense::{
    Axis, CLOSED, CONFLICTING, DRAFT, FAILED, FINISHED, PASSED, Qualifier, RUNNING, Side, opposite, side,
};
use super::word::{Kind, Word};
use crate::text::Span;
use crate::vocabulary::{Tense, action, is_ordinary};

/// Words past which a negation does not reach.
const REACH: usize = 5;

static NEGATORS: Phrases = Phrases::new("not/no/never/without/none/nothing/nobody/neither/nor/zero/unless");
/// They look like a negation and deny nothing.
static IDIOMS: Phrases = Phrases::new("not only/just|no more/less/fewer/later than|or not|no matter/doubt");
/// They deny something without a negator.
static LACKS: Phrases = Phrases::new(
    "lack/lacks/lacking/missing/absent/gone/free/only/except/instead/rather/out/off/alone/same/unknown|\
    fail/fails/failed/failing/stop/stops/stopped/skip/skips/skipped/drop/drops/dropped/ignore/ignores/ignored|\
    exclude/excludes/excluded/avoid/avoids/prevent/prevents/block/blocks/blocked/refuse/refuses/reject/rejects|\
    need/needs/needed/pending/await/awaits/awaiting/todo/outstanding/optional/harmless/safe/clean/empty/hold|\
    leave/leaves/left/keep/keeps/kept/stay/stays/remain/remains/wrong/broken/breaks/lose/loses/lost/miss/misses",
);

static QUALIFIERS: Lexicon<Qualifier> = Lexicon::new(&[
    (
        Qualifier::Doubt,
        "probably/likely/maybe/perhaps/possibly/presumably/apparently/might/may/could/should/would/seems/seem/appears/appear|\
        suspect/suspected/suspicion/think/believe/guess/hunch/hypothesis/theory/probable/possible/potentially/tentative/tentatively|\
        unsure/uncertain/unconfirmed/unverified/unproven/untested/untried/unchecked/unclear/expect/expected/reportedly|\
        looks/look like|not sure/certain/confirmed/verified/proven",
    ),
    (
        Qualifier::Only,
        "only/solely/exclusively/alone/sole/exclusive|limited/confined/restricted to|nothing/nobody/nowhere else",
    ),
    (
        Qualifier::About,
        "about/around/circa #|around/near/about line|roughly/approximately/approx/nearly/almost/estimated/estimate|or so",
    ),
    (
        Qualifier::AtLeast,
        "at least|over/above #|more/greater than #|minimum/min|or more/later/newer/higher|no less/fewer than",
    ),
    (
        Qualifier::AtMost,
        "at most|under/below/within #|less/fewer than #|up to #|maximum/max/cap|or less/fewer|no more than",
    ),
    (
        Qualifier::Part,
        "most/mostly/partly/partial/partially/sometimes/occasionally/occasional/intermittently/intermittent/usually/rarely/flaky|some",
    ),
    (Qualifier::NotYet, "yet|so far"),
    (
        Qualifier::ForNow,
        "for now|temporarily/temporary/provisionally/provisional/interim|for the moment/time",
    ),
]);

static SIDES: Lexicon<Side> = Lexicon::new(&[
    (PASSED, "green/pass/passes/passed/passing/succeeds/succeeded/successful/successfully/works/ok"),
    (FAILED, "red/fail/fails/failed/failing/failure/failures/broken"),
    (RUNNING, "running/pending/queued/awaiting/awaits/waiting|in progress|still going"),
    (side(Axis::Outcome, 3), "skipped/cancelled/canceled"),
    (FINISHED, "complete/completed/finished"),
    (side(Axis::Conflict, 0), "mergeable/cleanly/conflict-free"),
    (CONFLICTING, "conflict/conflicts/conflicting/conflicted/clash/clashes/clashing"),
    (side(Axis::Stage, 0), "merged/landed/lands/merges|gone/went in"),
    (DRAFT, "draft"),
    (CLOSED, "closed"),
    (side(Axis::Stage, 3), "open/opened/reopened"),
    (side(Axis::Stage, 4), "approved/approves/approval/oks/sign-off|signed/signs off"),
    (side(Axis::Stage, 5), "ready"),
    (side(Axis::Role, 0), "owner/maintainer"),
    (side(Axis::Role, 1), "coord/coordinator"),
    (side(Axis::Day, 0), "monday/mon"),
    (side(Axis::Day, 1), "tuesday/tue/tues"),
    (side(Axis::Day, 2), "wednesday/wed"),
    (side(Axis::Day, 3), "thursday/thu/thurs"),
    (side(Axis::Day, 4), "friday/fri"),
    (side(Axis::Day, 5), "saturday"),
    (side(Axis::Day, 6), "sunday"),
    (side(Axis::Day, 7), "today/tonight/eod|this morning/afternoon/evening|end of day|end of the day"),
    (side(Axis::Day, 8), "tomorrow"),
    (side(Axis::Day, 9), "noon/midday/12:00"),
    (side(Axis::Day, 10), "midnight"),
    (side(Axis::Unit, 0), "ms/milliseconds"),
    (side(Axis::Unit, 1), "s/sec/secs/seconds"),
    (side(Axis::Unit, 2), "min/mins/minutes/minute"),
    (side(Axis::Unit, 3), "h/hr/hrs/hours/hour"),
    (side(Axis::Unit, 4), "d/days/day"),
    (side(Axis::Unit, 5), "kb/kib/kilobytes"),
    (side(Axis::Unit, 6), "mb/mib/megabytes"),
    (side(Axis::Unit, 7), "gb/gib/gigabytes"),
    (side(Axis::Sequence, 0), "before/until/beforehand|ahead of|prior to"),
    (side(Axis::Sequence, 1), "after/afterwards/once/when"),
    (opposite(0, 0), "enable/enables/enabled/enabling|turn/turned/switch/switched on"),
    (opposite(0, 1), "disable/disables/disabled/disabling|turn/turned/switch/switched off"),
    (opposite(1, 0), "include/includes/included/including"),
    (opposite(1, 1), "exclude/excludes/excluded/excluding|leave/leaves/left out"),
    (opposite(2, 0), "raise/raises/raised/increase/increases/increased/rose/grew/higher/upgrade/upgraded"),
    (
        opposite(2, 1),
        "lower/lowers/lowered/decrease/decreases/decreased/reduce/reduces/reduced/fell/downgrade/downgraded",
    ),
    (opposite(3, 0), "keep/keeps/kept/retain/retained/add/adds/added"),
    (opposite(3, 1), "remove/removes/removed/delete/deletes/deleted/drop/drops/dropped"),
    (opposite(4, 0), "faster/quicker"),
    (opposite(4, 1), "slower"),
    (opposite(5, 0), "allow/allows/allowed/accept/accepts/accepted"),
    (opposite(5, 1), "deny/denies/denied/reject/rejects/rejected/refuse/refuses/refused"),
    (opposite(6, 0), "true/yes"),
    (opposite(6, 1), "false"),
    (opposite(7, 0), "above/over #|at least|more/greater than"),
    (opposite(7, 1), "below/under #|at most|less/fewer than"),
    (opposite(8, 0), "required/mandatory"),
    (opposite(8, 1), "optional"),
    (opposite(9, 0), "production/prod"),
    (opposite(9, 1), "staging"),
]);

/// Whether a word has a sense here, and so is no name even with a capital.
pub fn is_known(word: &str) -> bool {
    let word = [Word::spelled(word, Span::default())];
    SIDES.at(&word).is_some() || QUALIFIERS.at(&word).is_some()
}

/// Gives each word of one clause its senses.
pub fn mark(words: &mut [Word]) {
    let mut reach: usize = 0;
    let mut has_head = false;
    for index in 0..words.len() {
        let (before, rest) = words.split_at(index);
        let follows_number = before.last().is_some_and(|word| word.kind == Kind::Number);
        let side =
            SIDES.at(rest).map(|(side, _)| side).filter(|side| side.axis != Axis::Unit || follows_number);
        let qualifier =
            QUALIFIERS.at(rest).map(|(qualifier, _)| qualifier).filter(|_| !follows_number || side.is_none());
        let is_continuation = before.last().is_some_and(|word| word.text == "at");
        let negates = is_negator(words, index);
        let word = &mut words[index];
        word.qualifier = qualifier.filter(|_| !is_continuation);
        word.side = if reach > 0 { side.and_then(Side::denied) } else { side };
        if let Some(result @ (PASSED | FAILED)) = side {
            // So that "green" meets "passes", and "failure" "red".
            word.stems = vec![if result == PASSED { "pass" } else { "fail" }.to_owned()];
        }
        word.is_negated = reach > 0 && !has_head && !word.stems.is_empty();
        has_head |= word.is_negated;
        if let Some(positive) = without_prefix(&word.text).filter(|_| word.kind == Kind::Plain) {
            (word.stems, word.is_negated) = (Word::spelled(positive, word.span).stems, !word.is_negated);
        }
        let ends_reach = word.kind == Kind::Mark || (has_head && word.stems.is_empty());
        reach = if ends_reach { 0 } else { reach.saturating_sub(1) };
        if negates {
            (reach, has_head) = (REACH, false);
        }
    }
}

fn is_negator(words: &[Word], index: usize) -> bool {
    let is_zero = words[index].text == "0"
        && words.get(index + 1).is_some_and(|next| next.kind == Kind::Plain && next.text != "%");
    let is_idiom = IDIOMS.starts(&words[index..]) || IDIOMS.ends(&words[..=index]);
    (NEGATORS.starts(&words[index..]) && !is_idiom) || is_zero
}

/// `tested` for `untested`. To `unpin` is an act, and no denial.
fn without_prefix(word: &str) -> Option<&str> {
    let rest = ["un", "non-", "in", "im"].iter().find_map(|prefix| word.strip_prefix(prefix))?;
    let is_state = match word.as_bytes()[0] {
        b'i' => matches!(
            rest,
            "valid" | "correct" | "compatible" | "complete" | "active" | "possible" | "consistent"
        ),
        _ => {
            rest.len() > 3
                && (is_ordinary(rest) || rest.ends_with("able") || rest.ends_with("ed"))
                && action(rest).is_none_or(|found| found.tense == Tense::Past)
        }
    };
    (is_state && word != "unless").then_some(rest)
}

/// Whether a word of the clause denies something outright.
pub fn has_negation(words: &[Word]) -> bool {
    (0..words.len()).any(|index| words[index].is_negated || is_negator(words, index))
}

/// The words that may deny something without a negator, as `lacks` does.
pub fn implicit_denials(words: &[Word]) -> impl Iterator<Item = &Word> {
    (0..words.len()).filter(|&index| LACKS.starts(&words[index..])).map(|index| &words[index])
}
