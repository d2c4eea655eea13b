//! What the first words of an English clause show it to be.

use super::clause::Force;
use super::lexicon::{Lexicon, Phrases};
use super::word::{Kind, Party, Word};
use crate::vocabulary::{Action, Tense, Usage, WordClass, action, word_class};

/// Words that a subject may have before its verb.
const MAX_SUBJECT: usize = 6;

/// They may stand before a clause, or before its verb, without changing its force.
pub static FILLERS: Phrases = Phrases::new(
    "and/but/so/then/also/just/first/second/third/next/finally/lastly/now/meanwhile/please/kindly/only/definitely|\
    absolutely/really/still/simply/afterwards/either/instead/maybe/perhaps/possibly/quickly/,/:/;/(/)/—/–/-|\
    be so kind as to|be able to|go ahead and|go right ahead and|after/before that/this|in the meantime|either way|for now|until then|whatever you do",
);

pub static CONDITIONS: Lexicon<Force> = Lexicon::new(&[
    (
        Force::Condition,
        "if/unless/until/till/provided/providing/assuming/otherwise|only if/after/once/when|not before/until|\
        as/so long as|on condition|in case|in the event|failing that|should it/that/this/they/there/anything/the",
    ),
    (Force::Timing, "once/when/whenever/after/before|as soon as|the moment"),
]);

/// What an opening does to the verb after it. A claim here only looks like something more.
static OPENINGS: Lexicon<Force> = Lexicon::new(&[
    (
        Force::Request,
        "could/can/would/will you|could/can/would/will you mind|do you mind|any chance you could/can|if you could|\
        i/we need/want/ask you to|i/we would like/love/ask you to|i am asking you to|you need/have to|you will need/have to|\
        you should/must|make/be sure|make/be sure to/you|remember to|do not forget to|time for you to|are you able to|fancy",
    ),
    (
        Force::Permission,
        "you can/may|you are free/welcome/clear/cleared/good to|feel free to|go ahead|go right ahead|go ahead with",
    ),
    (Force::Commitment, "let me|count on me to|leave it/that to/with me"),
    (
        Force::Prohibition,
        "do not|never|you/we must/should/may not|you/we must/should never|you are not to|let 's not|avoid|refrain from|\
        hold/hands off|hold off on|stay/keep out/away/off|steer clear|under no circumstances|on no account|\
        nobody should/may/must|nobody else should/may/must|no one should/may/must|i would rather you did not|\
        i/we need/want/ask you not to|could/can/would you not|be careful/sure not to|make sure not to|try not to",
    ),
    (
        Force::Claim,
        "do not worry/bother/hesitate/think/know/mind/panic/feel|do not need/have/want to|do not read too|never mind|\
        do not be surprised/alarmed/fooled|you can/may see/find/tell/notice/remember/recall/have/be/want/not|\
        you should see/find/get/have/be/know|would you rather/prefer/like",
    ),
]);

/// What follows a subject. Only `Prohibition` does not say what the subject itself will do.
static PREDICATES: Lexicon<Force> = Lexicon::new(&[
    (
        Force::Commitment,
        "will|am/is going/planning to|plan/plans/intend/promise/promised/offered/agreed/volunteered to",
    ),
    (Force::Abstention, "will not/never|am/is not going to|promise/promised/agreed not to"),
    (
        Force::Prohibition,
        "must not/never|should/may not be|is/are not to|is/are off-limits|is/are off limits|asked/said/wants that nobody|\
        asked/told us/you not to",
    ),
]);

static REPLIES: Phrases = Phrases::new(
    "let me know/see/have|tell/ping/give/drop/message/keep/shoot/show/notify/update/send me|get back to me|reply/report/shout/holler/send/confirm|\
    write back|hear/know",
);
static WISHES: Phrases = Phrases::new("i would like/love/want to hear/know|i need/want to hear/know");
/// Imperatives that ask for nothing.
static COURTESIES: Phrases = Phrases::new(
    "note/bear/thank/see/enjoy/wish/hope/scratch/excuse/forgive/remember/think/need/want/know/seem/guess/say/mind|\
    expect/disregard/forget/watch/feel/come/turns/ignore/consider/answer/request|keep in mind|keep that/this in mind|be aware/careful/warned|\
    take care/note|handle it/this/that with care|take your time|let 's|look out|good",
);
static RESTRAINTS: Phrases = Phrases::new("alone/untouched/unchanged|as is|as it is|as they are|out of");

/// A clause's force, whose it is, and the words that say what it is about.
pub struct Opening<'w> {
    pub force: Force,
    pub party: Option<Party>,
    /// From where it is quoted.
    pub quoted: &'w [Word],
    pub content: &'w [Word],
    /// Whether it is only a verb, which may continue the clause before it.
    pub is_bare: bool,
}

/// None for a statement, a question, or words that are no clause.
pub fn opening(words: &[Word], is_polite: bool) -> Option<Opening<'_>> {
    let rest = FILLERS.skip(words);
    let lead = &words[..words.len() - rest.len()];
    // In "Leave it, please, because …", the word belongs to the clause before.
    let mut own_lead = lead.iter().rev().take_while(|word| word.kind != Kind::Mark);
    let is_polite = is_polite || own_lead.any(|word| matches!(word.plain(), "please" | "kindly"));
    let asks = |content, is_bare| {
        let force = request_force(content);
        Opening { force, party: None, quoted: content, content, is_bare }
    };
    if REPLIES.at(rest).is_some_and(|length| length > 1) {
        return Some(asks(rest, false));
    }
    if let Some((force, length)) = OPENINGS.at(rest) {
        let content = FILLERS.skip(&rest[length..]);
        return match force {
            Force::Claim => None,
            Force::Request => opening(content, true).map(|inner| Opening { is_bare: false, ..inner }),
            _ => {
                let party = (force == Force::Commitment).then_some(Party::Sender);
                Some(Opening { force, party, quoted: rest, content, is_bare: false })
            }
        };
    }
    if let Some(length) = WISHES.at(rest) {
        return Some(Opening { quoted: rest, ..asks(&rest[length - 1..], false) });
    }
    if is_polite && rest.first().is_some_and(|word| word.plain() == "no") {
        return Some(Opening { force: Force::Prohibition, ..asks(rest, false) });
    }
    let is_asked = !rest.is_empty() && !COURTESIES.starts(rest) && (is_polite || is_imperative(rest));
    if is_asked { Some(asks(rest, !is_polite)) } else { with_subject(rest) }
}

fn request_force(content: &[Word]) -> Force {
    match content.first().map_or("", Word::plain) {
        "leave" | "keep" if RESTRAINTS.is_in(content) => Force::Prohibition,
        _ if REPLIES.starts(content) => Force::Reply,
        _ => Force::Request,
    }
}

fn is_imperative(words: &[Word]) -> bool {
    let [verb, rest @ ..] = words else { return false };
    let Some(Action { tense: Tense::Base, usage }) = action(verb.plain()) else { return false };
    let Some(next) = rest.first().filter(|next| next.kind != Kind::Mark) else {
        return usage > Usage::OftenNoun && rest.first().is_none_or(|mark| mark.text != ":");
    };
    match word_class(next.plain()) {
        Some(WordClass::Determiner | WordClass::Pronoun) => {
            verb.text != "do" || next.text == "it" || next.text == "the"
        }
        _ if matches!(next.plain(), "that" | "what" | "whether" | "whatever") => true,
        _ if matches!(verb.plain(), "leave" | "keep") => true,
        _ if matches!(next.plain(), "of" | "'s") || has_verb(rest) => false,
        _ if next.is_value() => usage > Usage::OftenNoun || next.kind != Kind::Number,
        Some(WordClass::Preposition) if usage == Usage::OftenNoun => {
            matches!(next.plain(), "up" | "out" | "at")
        }
        _ => usage > Usage::OftenNoun,
    }
}

/// Whether there is a verb that needs a subject.
pub fn has_verb(words: &[Word]) -> bool {
    let mut own = words
        .iter()
        .enumerate()
        .take_while(|(_, word)| !matches!(word.plain(), "that" | "which" | "to" | "you" | "i"));
    own.any(|(index, word)| {
        let follows_determiner =
            index > 0 && word_class(words[index - 1].plain()) == Some(WordClass::Determiner);
        let is_finite = |found: Action| match found.tense {
            Tense::Past => {
                (index > 0 && words[index - 1].is_value())
                    || words
                        .get(index + 1)
                        .is_none_or(|next| next.kind != Kind::Plain || next.stems.is_empty())
            }
            Tense::Present => found.usage > Usage::MostlyVerb,
            Tense::Base | Tense::Gerund => false,
        };
        word_class(word.plain()) == Some(WordClass::Auxiliary)
            || (!follows_determiner && action(word.plain()).is_some_and(is_finite))
    })
}

fn with_subject(words: &[Word]) -> Option<Opening<'_>> {
    let (start, (force, length)) =
        (1..words.len()).find_map(|start| Some((start, PREDICATES.at(&words[start..])?)))?;
    if force == Force::Prohibition {
        return Some(Opening { force, party: None, quoted: words, content: words, is_bare: false });
    }
    let is_link = |word: &&Word| matches!(word.plain(), "has" | "have" | "also" | "then" | "'s" | "session");
    let subject = words[..start].iter().rev().take(MAX_SUBJECT).find(|word| !is_link(word))?;
    let content = FILLERS.skip(&words[start + length..]);
    let party = subject.party().filter(|party| *party != Party::Recipient)?;
    Some(Opening { force, party: Some(party), quoted: words, content, is_bare: false })
}
