//! Finds, by English cue words, what a text forbids, asks, requests, conditions and attributes.

use super::pattern;
use super::prose::{clause_from, masked, sentences};
use crate::text::Span;
use regex::Regex;

/// Verbs that are taken as a request where they open a clause.
const IMPERATIVES: &str = "add|apply|archive|ask|attach|base|branch|bring|build|bump|cancel|change|check|cherry-pick|clear|close|commit|\
    compare|confirm|copy|create|cut|delete|deploy|disable|document|drop|edit|enable|export|file|finish|fix|flash|flip|fold|generate|halt|import|\
    install|land|lower|make|mark|measure|merge|migrate|move|notify|open|pass|pin|post|publish|pull|push|put|raise|re-?[a-z]{3,}|rebase|\
    reduce|remove|rename|replace|roll|run|save|set|ship|split|start|stop|swap|switch|tag|take|tell|test|try|turn|update|upgrade|upload|use|verify|write";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Force {
    Prohibition,
    /// `if`, `unless`, `until`, `only after`, `otherwise`.
    Condition,
    /// `once`, `when`, `as soon as`.
    Timing,
    Question,
    Request,
    /// A request to hear back.
    Reply,
    Decision,
    Commitment,
}

#[derive(Clone, Copy, Debug)]
pub struct Cue {
    pub force: Force,
    /// From the cue word to the end of its clause.
    pub clause: Span,
    pub sentence: Span,
    /// Whether a faithful draft may well leave it out.
    pub is_optional: bool,
}

pub struct Prose {
    pub masked: String,
    pub sentences: Vec<Span>,
    pub cues: Vec<Cue>,
}

impl Prose {
    pub fn read(text: &str) -> Self {
        let masked = masked(text);
        let mut prose = Self { sentences: sentences(&masked), masked, cues: Vec::new() };
        for sentence in prose.sentences.clone() {
            let first = prose.cues.len();
            prose.prohibitions(sentence);
            prose.requests(sentence, first);
            prose.question(sentence, first);
            prose.attributions(sentence);
            if !prose.cues[first..].iter().any(|cue| cue.force == Force::Question) {
                prose.conditions(sentence, first);
            }
        }
        prose
    }

    /// Adds a cue for each match of the pattern's group `cue` that `judge` gives a force.
    fn add(&mut self, sentence: Span, pattern: &Regex, judge: impl Fn(&str, &str) -> Option<(Force, bool)>) {
        let (text, masked) = (sentence.of(&self.masked), &self.masked);
        let cues = pattern.captures_iter(text).filter_map(|found| {
            let start = found.name("cue")?.start();
            let clause = clause_from(masked, sentence.start + start, sentence);
            let (force, is_optional) = judge(&text[..start], clause.of(masked))?;
            Some(Cue { force, clause, sentence, is_optional })
        });
        self.cues.extend(cues);
    }

    fn prohibitions(&mut self, sentence: Span) {
        let cue = pattern!(
            r"\b(?<cue>do not|don'*t|never|must not|mustn'*t|should not|shouldn'*t|may not|not to|nobody|no one|avoid|refrain|hold off|hands off|stay (?:out|away|off)|steer clear|under no circumstances|on no account|(?:leave|keep) [^,;.]{1,80}?(?:alone|untouched|unchanged|as (?:it is|they are|is)|out of)|[^ ]+ (?:is|are) off.limits|no [a-z-]+ing|no (?:edits|changes|deploys|pushes|merges))\b"
        );
        self.add(sentence, cue, |before, clause| {
            let is_addressed = pattern!(r"(?:^|[,;:(—–]|\b(?:please|and|but|so|just|also|then|you|we|rather you|definitely|absolutely|that|do))\s*$").is_match(before);
            let is_idle = pattern!(
                r"^[a-z' ]*?\b(?:need|have to|worry|bother|forget|hesitate|think|know|mind|panic|read too|be (?:surprised|alarmed)|feel|want to|seem|have|has|had|is|was|can|knows|noticed)\b"
            );
            let is_purpose = pattern!(r"\bso (?:that )?(?:you|we) $").is_match(before);
            let is_prohibition = !is_purpose && match clause.split(' ').next()? {
                "must" | "mustn't" | "mustn'''t" | "leave" | "hold" | "stay" | "under" | "on" => !before.ends_with("i'll ") && !before.ends_with("i "),
                "not" => pattern!(r"\b(?:asked|told|said|wants?|careful|sure|you|us)\b[a-z ]{0,12}$").is_match(before),
                "nobody" => before.contains("asked") || pattern!(r"^nobody (?:else )?(?:should|may|must|is to|touch)").is_match(clause),
                "no" => before.contains("asked") || (is_addressed && (before.contains("please") || is_plea(clause))),
                _ if clause.contains("limits") => true,
                _ => is_addressed && !before.ends_with("that ") && is_idle.find(clause).is_none_or(|idle| idle.as_str().split(' ').count() > 4),
            };
            is_prohibition.then_some((Force::Prohibition, false))
        });
    }

    fn requests(&mut self, sentence: Span, first: usize) {
        let polite = pattern!(
            r"\b(?:please|kindly|^mind|any chance you (?:could|can)|(?:be able|time) for you to|(?:could|can|would|will) you(?: mind)?|(?:like|need|want|ask|asking) you to|if you could|you(?:'*ll)? (?:need|have) to|you should|make sure (?:to|you)|(?:remember|forget) to)(?:,? (?:please|also|just|then|first|now|go ahead and))* (?<cue>[a-z])"
        );
        let bare = pattern!(format!(
            r"(?:^|[,;:–] |— ?|\b(?:and|then) )(?:(?:and|so|also|just|then|first|next|finally|lastly|only then),? )*(?<cue>(?:{IMPERATIVES}|let|send|ping|give|reply|report|shout|message|keep me|get back) (?:the|a|an|it|its|that|this|those|these|them|your|my|our|me|us|all|both|every|each|on|onto|to|in|up|with|back|_+|#[0-9]+)\b|(?:re-?)?(?:run|base|deploy|vert|generate|bump|rename|delete|remove) [a-z./])"
        ));
        let judge = |_: &str, clause: &str| {
            let is_reply = pattern!(
                r"^(?:(?:let|tell|send|ping|give|drop|message|keep|shoot|show|get back to) me|reply|report|shout|holler|write back|send (?:over|back)|confirm)\b"
            );
            let is_filler = pattern!(
                r"^(?:note|bear|keep in mind|be aware|feel free|take your time|thanks?|sorry|take a look|have a look|do the|remember|excuse|forgive|and|if|because|since|as|so|re(?:ally|gardless|ading|ason))\b"
            );
            let is_courtesy = clause.contains(" if ") && is_reply.is_match(clause);
            (!is_filler.is_match(clause)).then_some((
                if is_reply.is_match(clause) { Force::Reply } else { Force::Request },
                is_courtesy,
            ))
        };
        let prohibitions = self.cues.len();
        self.add(sentence, polite, judge);
        let is_asking = self.cues.len() > first;
        // In "I fixed it and set the flag", the second verb asks nothing.
        let has_subject = pattern!(
            r"\b(?:i|we|they|it|he|she|which|that|who|will|would|to)\b[^,;:]*(?:, |\band |\bthen )(?:then )?$"
        );
        self.add(sentence, bare, |before, clause| {
            let is_joined = before.ends_with("and ") || before.ends_with("then ");
            let follows_lead = pattern!(r"^(?:(?:and|but|so|only|also),? )*(?:if|should|assuming|provided|otherwise|as long as|once|when|after|before|as soon as|unless|until|while|to|for|in)\b[^,;]*, (?:[a-z]+ )?$").is_match(before);
            let is_own = has_subject.is_match(before) && !follows_lead && !(is_asking && is_joined);
            judge(before, clause).filter(|(force, _)| !is_own || *force == Force::Reply)
        });
        self.add(
            sentence,
            pattern!(r"\b(?<cue>i(?:'*d| would)? (?:like|love|want|need) to (?:hear|know))\b"),
            |_, _| Some((Force::Reply, false)),
        );
        self.tidy_requests(first, prohibitions);
    }

    /// Drops requests that repeat another or stand in a prohibition, and ends each where the next starts.
    fn tidy_requests(&mut self, first: usize, prohibitions: usize) {
        let mut requests = self.cues.split_off(prohibitions);
        requests.sort_by_key(|cue| cue.clause.start);
        requests.dedup_by_key(|cue| cue.clause.start);
        requests.retain(|cue| !self.cues[first..].iter().any(|ban| ban.clause.contains(cue.clause.start)));
        for index in 1..requests.len() {
            let next = requests[index].clause.start;
            let own = &mut requests[index - 1].clause;
            *own = Span::new(own.start, own.end.min(next)).trimmed(&self.masked);
        }
        self.cues.extend(requests);
    }

    fn question(&mut self, sentence: Span, first: usize) {
        let indirect = pattern!(
            r"\b(?:wonder(?:ing)?|curious|question (?:is|for you)|any idea|need to know)\b[^.]*?\b(?<cue>whether|if|which|what|why|how)\b"
        );
        if self.cues.len() == first && !sentence.of(&self.masked).ends_with('?') {
            self.add(sentence, indirect, |before, _| {
                Some((Force::Question, before.contains("you were") || before.contains("you're")))
            });
        }
        let text = sentence.of(&self.masked);
        let is_request = pattern!(
            r"\b(?:(?:could|can|would|will) you|mind (?:[a-z]+ing|if you)|any chance you|how about you)\b"
        )
        .is_match(text)
            && self.cues.len() > first
            && !pattern!(r"\bwould you (?:rather|prefer|like|be)\b").is_match(text);
        let is_rhetorical = text.split(' ').count() < 4
            || pattern!(r"\b(?:guess what|remember|make sense|sound good|you know (?:how|that|the)|right\?)")
                .is_match(text);
        if text.trim_end_matches([')', '*']).ends_with('?') && !is_request && !is_rhetorical {
            self.cues.truncate(first);
            self.cues.push(Cue { force: Force::Question, clause: sentence, sentence, is_optional: false });
        }
    }

    fn attributions(&mut self, sentence: Span) {
        let decided = pattern!(
            r"\b(?<cue>(?:owner|coordinator|coord|maintainer)(?:'*s (?:call|decision|request|instruction|ruling|order)|,?(?: who| has| had| also| specifically| explicitly| just| finally| was| is)* (?:decided|ruled|chose|picked|settled|approved|signed off|made the call|asked|wants|insist|very clear|clear that)))"
        );
        self.add(sentence, decided, |_, _| Some((Force::Decision, false)));
        let passive = pattern!(
            r"\b(?:decided|decision|approved|call|ruling)[a-z ]{0,12} (?:by|from) (?:the )?(?<cue>owner|coordinator)\b"
        );
        self.add(sentence, passive, |_, _| Some((Force::Decision, false)));
        self.add(
            sentence,
            pattern!(r"\b(?<cue>i(?:'*ve| have)? decided|my (?:own )?(?:call|decision))\b"),
            |_, _| Some((Force::Decision, false)),
        );
        self.add(sentence, pattern!(r"\b(?<cue>i(?:'*ll| will|'*m going to)) "), |_, _| {
            Some((Force::Commitment, false))
        });
    }

    fn conditions(&mut self, sentence: Span, first: usize) {
        let acts = |force| self.cues[first..].iter().any(|cue| cue.force == force);
        let (binds, is_timed) = (self.cues.len() > first, acts(Force::Request) || acts(Force::Prohibition));
        let cue = pattern!(
            r"\b(?<cue>only (?:if|after|once|when)|not (?:before|until)|if|unless|until|till|(?:as|so) long as|provided|providing|on condition|assuming|in (?:case|the event)|failing that|should (?:the|it|that|this|they|there|you|any[a-z]*) |otherwise|once|when|as soon as|after)\b"
        );
        self.add(sentence, cue, |before, clause| {
            let is_indirect = pattern!(r"\b(?:know|check|see|sure|wonder|wondering|ask|asking|tell|tell me|confirm|out|even|as|idea|matter|sorry|apologies|great|good|nice|appreciate it|at|than|just) $").is_match(before);
            let is_courtesy = pattern!(
                r"^(?:if|when|once) (?:possible|so|not|any|anything|need be|needed|that'*s|it helps|that helps|i (?:recall|remember)|you(?:'*re| are)? (?:can|could|like|want|wish|would|don'*t mind|have (?:a|any|the time|time|questions)|get a|need|curious|wondering|free))\b|^until (?:then|now|today|this)\b|^(?:only )?(?:once|after) (?:that|this|all|more|again)\b"
            );
            let is_timing = pattern!(r"^(?:once|when|as soon as|after)\b").is_match(clause);
            let waits_for_event = pattern!(r"\b(?:green|pass|merg|land|finish|approv|complet)").is_match(clause);
            match () {
                _ if clause.starts_with("should") && !(before.is_empty() && is_timed) => None,
                _ if is_indirect || is_courtesy.is_match(clause) => None,
                _ if is_timing => Some((Force::Timing, !(is_timed || (binds && waits_for_event)) || clause.contains("you'"))),
                _ => Some((Force::Condition, !binds && !clause.starts_with("only") && !clause.starts_with("unless") && !before.contains("can "))),
            }
        });
    }
}

/// "no force-pushing, please", as against "no warnings were printed".
fn is_plea(clause: &str) -> bool {
    !pattern!(r"\b(?:is|are|was|were|needed|required|necessary)\b").is_match(clause)
}
