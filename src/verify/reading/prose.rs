//! Divides English into sentences and clauses, and gives each clause its force.

use super::clause::{Clause, Force};
use super::lexicon::Phrases;
use super::opening::{CONDITIONS, FILLERS, has_verb, opening};
use super::reader::Reader;
use super::word::{Kind, Party, Word};
use crate::dictionary::Dictionary;
use crate::model::Model;
use crate::text::Span;
use crate::verify::paragraphs::{closed_pieces, paragraphs};
use crate::vocabulary::{Tense, WordClass, action, word_class};
use std::ops::Range;

/// A longer sentence is read as several, since its clauses are judged by each other.
const MAX_SENTENCE: usize = 250;

static ABBREVIATIONS: Phrases = Phrases::new("e.g/i.e/vs/approx");
static JOINTS: Phrases = Phrases::new(
    "and/but/then/because/since/while/whereas/which/though/although/please/,/;/:/(/)/—/–/-|\
    so i/you/we/it/they/the/that/please",
);
/// After these, `if` or `when` opens a question or a wish, and no condition.
static INDIRECT: Phrases = Phrases::new(
    "know/check/see/sure/wonder/wondering/ask/asking/confirm/out/even/as/idea/matter/sorry/apologies/great/good/nice|\
    at/than/just/only/not/look/looks/named|tell me/you|appreciate it",
);
static IDLE_CONDITIONS: Phrases = Phrases::new(
    "if/when possible/so/not/any/anything/needed/necessary/convenient|if need be|if it/that helps|if that 's/is|\
    if i recall/remember|if/when/whenever/once you can/could/like/want/wish/would/need/get/have|if/when you are free/curious/wondering|\
    if you do not mind|when/once/before/after you|in case it/you/that|until then/now|once/after/before that/this/all/more/again|once/after/before a/an #",
);
static WARNINGS: Phrases = Phrases::new(
    "careful/carefully/beware/caution/warning/warned/warn/hazard/danger/dangerous/gotcha/caveat/pitfall/trap/risk/risky/heads-up|\
    watch/look out|heads up|take care|with care|be aware|bear/keep in mind|note/mind that|mind your/the|one catch|the catch|\
    irreversible/irreversibly/silently/destroys/wipes/corrupts/overwrites|not be undone|no undo/undoing|data loss|bite/bites you",
);
static DOUBTS: Phrases = Phrases::new("wonder/wondering/curious|any idea|question is/for");
static INTERROGATIVES: Phrases = Phrases::new("whether/if/which/what/why/how/who/where/when");
static RHETORIC: Phrases =
    Phrases::new("guess what|remember|make/makes sense|sound/sounds good|you know how/that/the|right ?");
/// Verbs that say little without an object.
static LIGHT: Phrases = Phrases::new(
    "take/look/go/going/keep/see/think/say/try/carry/leave/pass/put/come/give/admit/know/wait/proceed/continue",
);

pub fn read_prose(text: &str) -> Vec<Clause> {
    let (dictionary, mut words) = (Dictionary::default(), Vec::new());
    for paragraph in paragraphs(text) {
        for piece in closed_pieces(text, paragraph) {
            let model = Model::of_phrase(piece.of(text), &dictionary);
            words.extend(Reader { model: &model, offset: piece.start }.words(Span::whole(piece.of(text))));
        }
        words.push(Word::mark(".", Span::at(paragraph.end)));
    }
    // A list's marker ends the item before it.
    for word in words.iter_mut().filter(|word| word.kind == Kind::Number || word.plain() == "-") {
        let is_marker = word.kind == Kind::Mark || text[word.span.end..].starts_with(['.', ')']);
        if is_marker && text[..word.span.start].trim_end_matches([' ', '\t']).ends_with(['\n', '\r']) {
            *word = Word::mark(".", Span::at(text[..word.span.start].trim_end().len()));
        }
    }
    clauses_of(&words)
}

pub fn clauses_of(words: &[Word]) -> Vec<Clause> {
    let (mut clauses, mut start, mut is_warned) = (Vec::new(), 0, false);
    for end in 1..=words.len() {
        let is_stop =
            matches!(words[end - 1].plain(), "." | "!" | "?") && !ABBREVIATIONS.ends(&words[..end - 1]);
        if is_stop || end == words.len() || end - start == MAX_SENTENCE {
            let mut sentence = read_sentence(&words[start..end]);
            is_warned = mark_warnings(&mut sentence, is_warned);
            clauses.extend(sentence);
            start = end;
        }
    }
    clauses
}

/// A stretch of a sentence that will be one clause.
struct Part {
    force: Force,
    party: Option<Party>,
    words: Range<usize>,
    /// Where its quotation and its content start.
    quoted: usize,
    content: usize,
}

fn read_sentence(words: &[Word]) -> Vec<Clause> {
    let Some(sentence) = span_of(words) else { return Vec::new() };
    let mut parts: Vec<Part> = Vec::new();
    for range in fragments(words) {
        match (read_fragment(words, range.clone(), &parts), parts.last_mut()) {
            (Some(part), _) => parts.push(part),
            (None, Some(last)) => last.words.end = range.end,
            (None, None) => {}
        }
    }
    mark_question(words, &mut parts);
    let has = |test: fn(Force) -> bool| parts.iter().any(|part| test(part.force));
    let (directs, replies) = (has(Force::is_directive), has(|force| force == Force::Reply));
    let clause = |part: &Part| {
        let (content, quoted) = (&words[part.content..part.words.end], &words[part.quoted..part.words.end]);
        let span =
            span_of(if part.force == Force::Question && quoted.last().is_some_and(|last| last.text == "?") {
                quoted
            } else {
                trimmed(quoted)
            })
            .unwrap_or(sentence);
        let mut clause = Clause::new(part.force, content.to_vec(), span, sentence);
        // What leads into a clause is no content, but may qualify or order it.
        clause.words.splice(0..0, lead_of(words, part));
        clause.qualifiers.extend(clause.words.iter().filter_map(|word| word.qualifier).take(1));
        clause.is_optional = match part.force {
            _ if part.force.is_conditional() && IDLE_CONDITIONS.starts(quoted) => true,
            Force::Condition => !directs && !matches!(quoted[0].plain(), "only" | "unless"),
            Force::Timing => !(directs || (replies && clause.sides.len() > 1)),
            // A verb that is a whole sentence is a heading, such as "Update".
            Force::Request if trimmed(words).len() == 1 => true,
            Force::Request | Force::Commitment => is_light(content) && clause.sides.is_empty(),
            Force::Reply => parts.iter().any(|other| other.force == Force::Condition) && !directs,
            _ => false,
        };
        Clause { party: part.party.clone(), ..clause }
    };
    parts.iter().map(clause).collect()
}

fn lead_of(words: &[Word], part: &Part) -> Vec<Word> {
    let mut lead = words[part.words.start..part.content].to_vec();
    lead.retain(|word| !matches!(word.plain(), "could" | "would" | "may" | "should" | "maybe" | "possibly"));
    super::marking::mark(&mut lead);
    let bare = |word| Word { stems: Vec::new(), is_negated: false, side: None, ..word };
    lead.into_iter().map(bare).collect()
}

fn is_light(content: &[Word]) -> bool {
    (0..content.len()).all(|index| content[index].stems.is_empty() || LIGHT.starts(&content[index..]))
}

fn span_of(words: &[Word]) -> Option<Span> {
    words.iter().any(|word| word.kind != Kind::Mark).then_some(words.first()?.span.to(words.last()?.span))
}

fn trimmed(words: &[Word]) -> &[Word] {
    let is_kept = |word: &Word| word.kind != Kind::Mark;
    &words[..words.iter().rposition(is_kept).map_or(0, |last| last + 1)]
}

/// The stretches between the places at which a clause may start. Each has more than fillers.
fn fragments(words: &[Word]) -> Vec<Range<usize>> {
    let (mut found, mut start) = (Vec::new(), 0);
    for index in 1..words.len() {
        let (before, rest) = words.split_at(index);
        let is_condition = CONDITIONS.at(rest).is_some() && !INDIRECT.ends(before);
        let own = FILLERS.skip(&words[start..index]);
        let is_request =
            CONDITIONS.at(own).is_none() && opening(own, false).is_some_and(|found| found.content.is_empty());
        if (JOINTS.starts(rest) || is_condition)
            && !own.is_empty()
            && !(is_request && rest[0].kind != Kind::Mark)
        {
            found.push(std::mem::replace(&mut start, index)..index);
        }
    }
    found.push(start..words.len());
    found
}

/// None if it only goes on with the clause before it.
fn read_fragment(sentence: &[Word], range: Range<usize>, earlier: &[Part]) -> Option<Part> {
    let words = &sentence[range.clone()];
    let start_of = |rest: &[Word]| range.end - rest.len();
    let part = |force, party, quoted, content| {
        Some(Part {
            force,
            party,
            words: range.clone(),
            quoted: start_of(quoted),
            content: start_of(content),
        })
    };
    let rest = FILLERS.skip(words);
    let lead = &words[..words.len() - rest.len()];
    let is_polite = trimmed(sentence).last().is_some_and(|last| last.text == "please") && earlier.is_empty();
    let found = opening(words, is_polite && !has_verb(rest));
    let from_only = &words[lead.iter().position(|word| word.text == "only").unwrap_or(lead.len())..];
    if let Some((force, _)) = CONDITIONS.at(from_only).filter(|_| found.is_none()) {
        return part(force, None, from_only, from_only);
    }
    let main = earlier.iter().rfind(|part| !part.force.is_conditional());
    let is_joined = lead.iter().any(|word| matches!(word.plain(), "and" | "then"));
    let follows_condition = earlier.last().is_some_and(|last| last.force.is_conditional());
    let Some(found) = found else {
        let has_object =
            rest.get(1).is_some_and(|next| word_class(next.plain()) == Some(WordClass::Determiner));
        let is_clause = has_verb(rest)
            || (has_object && !rest[0].stems.is_empty())
            || matches!(rest.first().map_or("", Word::plain), "i" | "it" | "we" | "they" | "you");
        let is_listed = lead.iter().all(|word| matches!(word.plain(), "and" | "," | "(" | ")"));
        let goes_on = (follows_condition && lead.len() == 1 && is_joined) || (is_listed && !is_clause);
        if !earlier.is_empty() && (rest.is_empty() || goes_on) {
            return None;
        }
        return if is_report(rest) {
            part(Force::Report, Some(Party::Sender), rest, rest)
        } else {
            part(Force::Claim, None, rest, rest)
        };
    };
    // In "I fixed it and set the flag", the second verb asks nothing.
    let is_continuation = found.is_bare && (is_joined || lead.iter().all(|word| word.text == ","));
    // A heading such as "Test plan:", and the "commit 4be07a9" of a list, are nouns.
    let has_article = found.content.get(1).is_some_and(|next| next.stems.is_empty());
    let is_heading = sentence.get(range.end).is_some_and(|next| next.text == ":") && found.content.len() < 4;
    let is_listed =
        is_continuation && main.is_some_and(|main| main.force.is_assertion()) && !follows_condition;
    if found.is_bare && !has_article && (is_heading || (is_listed && !is_joined)) {
        return part(Force::Claim, None, rest, rest);
    }
    match main.filter(|_| is_continuation) {
        Some(main) if matches!(main.force, Force::Commitment | Force::Permission) => {
            part(main.force, main.party.clone(), found.quoted, found.content)
        }
        Some(main) if main.force.is_assertion() && is_joined && lead.len() == 1 => None,
        _ => part(found.force, found.party, found.quoted, found.content),
    }
}

/// `I pushed`, `I have just pushed`.
fn is_report(words: &[Word]) -> bool {
    let is_helper =
        |word: &&Word| matches!(word.plain(), "have" | "just" | "already" | "also" | "finally" | "now");
    let verb = words.iter().skip(1).find(|word| !is_helper(word)).and_then(|verb| action(verb.plain()));
    words.first().is_some_and(|word| word.text == "i") && verb.is_some_and(|verb| verb.tense == Tense::Past)
}

/// A question takes the rest of its sentence, unless it is a polite request.
fn mark_question(words: &[Word], parts: &mut Vec<Part>) {
    let asks = |part: &Part| matches!(part.force, Force::Request | Force::Reply | Force::Prohibition);
    let is_marked = words.last().is_some_and(|last| last.text == "?");
    let is_addressed = |part: &Part| {
        asks(part)
            && words[part.words.start..part.content]
                .iter()
                .any(|word| matches!(word.plain(), "you" | "please"))
    };
    let start = if is_marked && words.len() > 3 && !RHETORIC.is_in(words) && !parts.iter().any(is_addressed) {
        let opens = |part: &&Part| {
            let first = &words[part.quoted..];
            INTERROGATIVES.starts(first) && !part.force.is_conditional()
                || first.first().is_some_and(|word| {
                    word.text == "do" || word_class(word.plain()) == Some(WordClass::Auxiliary)
                })
        };
        parts.iter().find(opens).or(parts.first()).map(|part| part.quoted)
    } else {
        let doubt = DOUBTS.position(words).filter(|_| !is_marked && !parts.iter().any(asks));
        let is_own = |&doubt: &usize| !words[..doubt].iter().any(|word| word.text == "you");
        doubt.filter(is_own).and_then(|doubt| Some(doubt + INTERROGATIVES.position(&words[doubt..])?))
    };
    if let Some(start) = start {
        parts.retain(|part| part.words.end <= start);
        let all = start..words.len();
        parts.push(Part { force: Force::Question, party: None, words: all, quoted: start, content: start });
    }
}

/// The claims of a sentence with a word of warning are warnings. Returns whether that word stands alone, and so
/// announces the next sentence.
fn mark_warnings(sentence: &mut [Clause], is_announced: bool) -> bool {
    let has_cue = sentence.iter().any(|clause| WARNINGS.is_in(&clause.words));
    let mut has_content = false;
    for clause in
        sentence.iter_mut().filter(|clause| clause.force == Force::Claim && (has_cue || is_announced))
    {
        clause.force = Force::Warning;
        clause.is_optional =
            clause.stems.len() < 3 && (clause.stems.len() < 2 || WARNINGS.is_in(&clause.words));
        has_content |= !clause.is_optional;
    }
    has_cue && !has_content && sentence.iter().all(|clause| clause.force == Force::Warning)
}
