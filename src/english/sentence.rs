//! One act as a sentence: its conditions, what it says, and on whose word.

use super::acts::said;
use super::aliases::with_aliases;
use super::authority::source;
use super::conditions::clauses;
use super::rules::CitedRule;
use super::writer::Writer;
use crate::model::{Act, ActKind, Phrase};
use crate::text::QUESTION_MARKS;
use crate::vocabulary::Keyword;

impl Writer<'_> {
    /// The act as it reads straight after `previous`, and without its number.
    pub fn sentence_after(&self, act: &Act, previous: Option<&Act>) -> String {
        let (said, clauses) = (said(self, act), clauses(self, act, previous));
        let mut sentence = clauses.reference.map_or(String::new(), |words| format!("{words}, "));
        for clause in &clauses.leading {
            sentence.extend([clause, ", "]);
        }
        // After a condition with commas of its own, a comma alone would not show where it ends.
        let has_commas = |clause: &String| clause.starts_with("if ") && clause.contains(", ");
        let runs_on = clauses.leading.last().is_some_and(has_commas);
        let is_timed = self.model.conditions_of(act).next().is_some_and(|found| found.is(Keyword::When));
        if (runs_on || (act.is_next && !is_timed)) && !said.text.is_empty() {
            sentence.push_str("then ");
        }
        sentence.extend(said.lead.map(|lead| format!("{lead} ")));
        sentence.push_str(&said.text);
        for clause in &clauses.trailing {
            append(&mut sentence, clause);
        }
        // In `ASK it leaks; intended?`, the first part only leads up to the question.
        let leads_up =
            self.model.is_continued(act) && !self.model.written(act.span).ends_with(QUESTION_MARKS);
        if matches!(act.kind, ActKind::Ask(_)) && !leads_up && !sentence.contains(QUESTION_MARKS) {
            sentence.push('?');
        }
        if let Some(authority) = act.authority.filter(|_| self.take_lack_of_source(act)) {
            append(&mut sentence, &format!("({})", source(self, act, authority)));
        }
        if said.text.is_empty() && !matches!(act.kind, ActKind::Reply(_)) && self.model.governs_next(act) {
            sentence = format!("{}:", sentence.trim_end_matches([' ', ',', ':']));
        }
        self.finished(&sentence)
    }

    /// Whether the words that were just written for `act` leave out on whose word it is. It can be asked only once.
    pub(super) fn take_lack_of_source(&self, act: &Act) -> bool {
        self.sourced.take() != Some(act.span) && !matches!(act.kind, ActKind::Decide(_))
    }

    /// The sentences of one line, each as it reads after the one before it.
    pub fn passage(&self, acts: &[Act]) -> String {
        let sentence = |(index, act)| self.sentence_after(act, acts[..index].last());
        acts.iter().enumerate().map(sentence).collect::<Vec<_>>().join(" ")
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
pub(super) fn append(sentence: &mut String, words: &str) {
    let colon = if sentence.ends_with(':') { ":" } else { "" };
    sentence.truncate(sentence.trim_end_matches([':', ' ']).len());
    sentence.extend([" ", words, colon]);
}
