//! The small words of English, by the part that they play in a sentence.

use super::word_set::WordSet;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum WordClass {
    /// `the`, `your`, `all`.
    Determiner,
    /// `it`, `them`, `nothing`.
    Pronoun,
    Preposition,
    /// `and`, `or`, `but`.
    Conjunction,
    /// Opens a clause inside a sentence: `if`, `which`, `because`.
    Subordinator,
    /// `is`, `has`, `may`.
    Auxiliary,
    /// `also`, `still`, `not`.
    Adverb,
    /// A state that `is` can introduce: `green`, `ready`, `missing`.
    State,
}

/// The class of a word in lower case. None for a noun, a full verb or anything unknown.
pub fn word_class(word: &str) -> Option<WordClass> {
    Some(match word {
        "a" | "an" | "the" | "my" | "your" | "our" | "their" | "its" | "his" | "her" | "this" | "these"
        | "those" | "all" | "both" | "each" | "every" | "any" | "some" | "no" | "other" | "another"
        | "same" | "either" | "new" | "old" => WordClass::Determiner,
        "I" | "me" | "you" | "we" | "us" | "it" | "they" | "them" | "he" | "she" | "him" | "mine"
        | "yours" | "there" | "none" | "nothing" | "anything" | "everything" | "nobody" | "anyone"
        | "someone" | "myself" | "yourself" => WordClass::Pronoun,
        "about" | "above" | "across" | "against" | "as" | "at" | "behind" | "below" | "between" | "by"
        | "down" | "during" | "except" | "for" | "from" | "in" | "inside" | "into" | "like" | "near"
        | "of" | "off" | "on" | "onto" | "out" | "outside" | "over" | "past" | "per" | "re" | "than"
        | "through" | "to" | "under" | "up" | "via" | "vs" | "with" | "within" | "without" => {
            WordClass::Preposition
        }
        "and" | "or" | "but" | "nor" | "plus" => WordClass::Conjunction,
        "after" | "because" | "before" | "how" | "if" | "once" | "since" | "so" | "that" | "though"
        | "unless" | "until" | "what" | "when" | "where" | "whether" | "which" | "while" | "who" | "why" => {
            WordClass::Subordinator
        }
        "am" | "is" | "are" | "was" | "were" | "has" | "have" | "had" | "does" | "did" | "can" | "cannot"
        | "could" | "may" | "might" | "must" | "shall" | "should" | "will" | "would" => WordClass::Auxiliary,
        "again" | "already" | "also" | "always" | "finally" | "first" | "here" | "immediately"
        | "instead" | "just" | "later" | "likely" | "locally" | "manually" | "maybe" | "meanwhile"
        | "never" | "next" | "not" | "now" | "only" | "please" | "possibly" | "probably" | "still"
        | "then" | "today" | "tomorrow" | "tonight" | "too" | "twice" | "yet" => WordClass::Adverb,
        "absent" | "acceptable" | "available" | "broken" | "busy" | "correct" | "done" | "empty" | "fine"
        | "flaky" | "free" | "gone" | "green" | "harmless" | "healthy" | "identical" | "idle" | "intact"
        | "intentional" | "invalid" | "live" | "missing" | "needed" | "obsolete" | "ok" | "OK"
        | "optional" | "pending" | "present" | "ready" | "red" | "required" | "safe" | "slow" | "stable"
        | "stale" | "stuck" | "unaffected" | "unavailable" | "unchanged" | "unclear" | "unknown"
        | "unrelated" | "unresolved" | "unsafe" | "unset" | "untested" | "untouched" | "unused"
        | "unverified" | "valid" | "wrong" => WordClass::State,
        "possible" | "impossible" | "necessary" | "sufficient" | "enough" | "compatible" | "dead"
        | "exempt" | "offline" | "online" | "unreachable" | "visible" | "deployable" | "reproducible"
        | "mergeable" | "affected" => WordClass::State,
        _ if word.ends_with("n't") || word.ends_with("n’t") => WordClass::Auxiliary,
        _ => return None,
    })
}

/// Whether a participle that ends a clause is passive, as in "fix merged". "Test failed" is not.
pub fn is_passive(participle: &str) -> bool {
    static PASSIVES: WordSet = WordSet::new(
        "added addressed answered applied attached backfilled blocked built checked cleared \
        closed committed created cut deleted deployed disabled documented drafted drained enabled fixed found freed \
        installed investigated involved known lifted locked measured merged migrated opened paused published pushed reached rebased recorded \
        confirmed excluded granted rejected skipped \
        regenerated released removed renamed reproduced resolved restored reverted reviewed rotated seeded sent set \
        tagged taken tested touched tried updated uploaded verified written",
    );
    PASSIVES.contains(participle)
}

/// Whether a noun looks plural.
pub fn is_plural(word: &str) -> bool {
    let is_singular = ["ss", "us", "is", "as", "os", "ics"].iter().any(|ending| word.ends_with(ending));
    matches!(word, "both" | "all" | "they" | "we" | "you" | "these" | "those")
        || (word.len() > 2 && word.ends_with('s') && !is_singular && !matches!(word, "yours" | "its"))
}

/// Whether `word` is a unit of time or size, in which a value may be given before and after a change.
pub fn is_unit(word: &str) -> bool {
    static UNITS: WordSet =
        WordSet::new("ns us µs ms s sec min h hr d day days B kB KB KiB MB MiB GB GiB TB px");
    UNITS.contains(word)
}

/// Whether `word` is a type, level or switch: a value that a thing has, and not an event.
pub fn is_setting(word: &str) -> bool {
    static SETTINGS: WordSet = WordSet::new(
        "active async bigint bool boolean daily debug decimal disabled double draft enabled enum error false \
        float high hourly inactive info int integer json jsonb long low major manual medium minor monthly nightly null nullable \
        numeric off on paid private public smallint string sync text timestamp trace true uuid varchar warn weekly",
    );
    SETTINGS.contains(word)
}
