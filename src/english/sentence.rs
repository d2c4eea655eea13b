//! One act as a sentence: its conditions, what it says, and on whose word.

use super::actions::{Evidence, action, is_unmarked};
use super::acts::said;
use super::aliases::with_aliases;
use super::conditions::clauses;
use super::people::{possessive, subject};
use super::phrase::{phrase, thing};
use super::rules::CitedRule;
use super::writer::{Mood, Writer};
use crate::model::{Act, ActKind, Actor, Authority, Phrase};
use crate::vocabulary::Keyword;
use std::mem::discriminant;

impl Writer<'_> {
    /// The act as it reads straight after `previous`, and without its number.
    pub fn sentence_after(&self, act: &Act, previous: Option<&Act>) -> String {
        let (said, clauses) = (said(self, act), clauses(self, act, previous));
        // Beside its label, a sentence needs no lead-in, unless other words come between them.
        let has_words = !said.text.is_empty() || !clauses.trailing.is_empty();
        let lead = said.lead.filter(|_| !self.is_on_page() || act.lead.is_some() || !has_words);
        let is_bare = said.lead.is_some() && lead.is_none();
        let mut sentence = clauses.reference.map_or(String::new(), |words| format!("{words}, "));
        for clause in &clauses.leading {
            sentence.extend([clause, ", "]);
        }
        if is_bare && !sentence.is_empty() {
            sentence.replace_range(sentence.len() - ", ".len().., ": ");
        }
        // After a condition with commas of its own, a comma alone would not show where it ends.
        let has_commas = |clause: &String| clause.starts_with("if ") && clause.contains(", ");
        let runs_on = !is_bare && clauses.leading.last().is_some_and(has_commas);
        let is_timed = self.model.conditions_of(act).next().is_some_and(|found| found.is(Keyword::When));
        if (runs_on || (act.is_next && !is_timed)) && !said.text.is_empty() {
            sentence.push_str("then ");
        }
        sentence.extend(lead.map(|lead| format!("{lead} ")));
        sentence.push_str(&said.text);
        for clause in &clauses.trailing {
            append(&mut sentence, clause);
        }
        if matches!(act.kind, ActKind::Ask(_)) && !sentence.contains(['?', '？']) {
            sentence.push('?');
        }
        if let Some(authority) = act.authority.filter(|_| !matches!(act.kind, ActKind::Decide(_))) {
            append(&mut sentence, &format!("({})", source(self, authority)));
        }
        if said.text.is_empty() && !matches!(act.kind, ActKind::Reply(_)) && self.model.governs_next(act) {
            sentence = format!("{}:", sentence.trim_end_matches([' ', ',', ':']));
        }
        self.finished(&sentence)
    }

    /// Acts of one line on a page, as they read after `previous`.
    pub fn passage<'a>(&self, acts: &'a [Act], mut previous: Option<&'a Act>) -> String {
        let mut passage = String::new();
        for act in acts {
            let before = previous.filter(|_| !passage.is_empty());
            let words = before.and_then(|before| continuation(self, before, act));
            if before.is_some() {
                passage.push_str(if passage.ends_with(['.', '?', '!', ':', '？']) { " " } else { "; " });
            }
            passage.push_str(&words.unwrap_or_else(|| self.sentence_after(act, previous)));
            previous = Some(act);
        }
        passage
    }

    /// A `>` line, with its aliases written out and nothing else changed.
    pub fn prose(&self, line: Phrase) -> String {
        with_aliases(self, line)
    }

    /// `sentence`, followed by the steps of `rules`.
    pub fn with_steps(sentence: String, rules: &[CitedRule]) -> String {
        rules.iter().fold(sentence, |text, rule| {
            format!("{text} {} {}.", rule.lead(), rule.steps.join("; ").trim_end_matches('.'))
        })
    }
}

/// Adds words to a sentence, before the colon that may end it.
fn append(sentence: &mut String, words: &str) {
    let colon = if sentence.ends_with(':') { ":" } else { "" };
    sentence.truncate(sentence.trim_end_matches([':', ' ']).len());
    sentence.extend([" ", words, colon]);
}

/// The words of `act`, if all that would be said round them has just been said of `previous`.
fn continuation(writer: &Writer<'_>, previous: &Act, act: &Act) -> Option<String> {
    let mut conditions = writer.model.conditions_of(previous);
    let ends_in_clause = conditions.next().is_some_and(|found| found.keyword.start >= previous.text.end);
    let only_goes_on = act.continues.is_some() || act.verb.is_none();
    if ends_in_clause || !only_goes_on || act.is_next || act.condition != previous.condition {
        return None;
    }
    let voice = |act: &Act| (act.actor, act.reported_by, act.authority.map(|found| found.who));
    if voice(act) != voice(previous) {
        return None;
    }
    if is_unmarked(act) {
        return Some(said(writer, act).text);
    }
    let is_same_kind = discriminant(&act.kind) == discriminant(&previous.kind);
    match act.kind {
        ActKind::Decide(text) if is_same_kind => Some(thing(writer, text)),
        _ if act.authority.is_some() => None,
        ActKind::Request(text) if is_same_kind => {
            action(writer, text, Evidence::Position).or_else(|| Some(thing(writer, text)))
        }
        ActKind::Promise(text) | ActKind::Abstain(text)
            if action(writer, text, Evidence::Likely).is_some() =>
        {
            None
        }
        ActKind::Prohibit(text) | ActKind::Abstain(text) if text != act.text => None,
        ActKind::Prohibit(text)
        | ActKind::Promise(text)
        | ActKind::Abstain(text)
        | ActKind::Done(text)
        | ActKind::Go(text)
            if is_same_kind =>
        {
            Some(phrase(writer, text, Mood::Action))
        }
        ActKind::Reply(Some(text)) if is_same_kind => Some(phrase(writer, text, Mood::Wanted)),
        _ if act.actor == Actor::Sender && only_states(previous) && only_states(act) => {
            Some(writer.statement(act.text))
        }
        _ => None,
    }
}

fn only_states(act: &Act) -> bool {
    matches!(
        act.kind,
        ActKind::Claim(_)
            | ActKind::Warn(_)
            | ActKind::Reason(_)
            | ActKind::Answer { .. }
            | ActKind::Check { .. }
    )
}

fn source(writer: &Writer<'_>, authority: Authority) -> String {
    let date = authority.date.map_or(String::new(), |date| format!(", {}", writer.model.written(date)));
    match authority.who {
        Actor::Sender => format!("{} own decision{date}", possessive(writer, Actor::Sender)),
        who if writer.model.members(who).contains(&Actor::Sender) => {
            format!("as {} agreed{date}", subject(writer, who))
        }
        who => format!("relayed from {}{date}", writer.object(who)),
    }
}
