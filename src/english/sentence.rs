//! One act as a sentence: its conditions, what it says, and on whose word.

use super::rules::CitedRule;
use super::writer::Writer;
use crate::model::{Act, ActKind, Actor, Authority, Phrase, Slot};
use crate::vocabulary::Keyword;

impl Writer<'_> {
    /// The act as it reads straight after `previous`, and without the number of its step.
    pub fn sentence_after(&self, act: &Act, previous: Option<&Act>) -> String {
        let said = self.said(act);
        let clauses = self.clauses(act, previous, said.may_trail);
        let is_timed = self.model.conditions_of(act).next().is_some_and(|found| found.is(Keyword::When));
        let mut leading = clauses.leading;
        leading.extend((act.is_next && !is_timed).then(|| "after that".to_owned()));
        // Beside its label, a sentence that has no condition needs no lead-in.
        let lead = said.lead.filter(|_| {
            self.glossary.is_none() || leading.len() > usize::from(clauses.starts_with_reference)
        });
        let text = [lead.unwrap_or_default(), &said.text]
            .into_iter()
            .chain(clauses.trailing.iter().map(String::as_str));
        let text = text.filter(|part| !part.is_empty()).collect::<Vec<_>>().join(" ");
        let mut sentence = leading.into_iter().chain([text]).collect::<Vec<_>>().join(", ");
        let mut authority = act
            .authority
            .filter(|_| !matches!(act.kind, ActKind::Decide(_)))
            .map(|found| self.authority(found));
        // After a correction or a quote, a bracket would seem to be about its last words.
        if let Some(authority) = authority.take_if(|_| said.may_trail) {
            let colon = if sentence.ends_with(':') { ":" } else { "" };
            sentence = format!("{} ({authority}){colon}", sentence.trim_end_matches(['.', ':', ' ']));
        }
        let noun = if matches!(act.kind, ActKind::Fix { .. }) { "this change" } else { "this" };
        let authority = authority.map(|words| match words.strip_prefix("relayed ") {
            Some(source) => format!("{} that {noun} comes {source}", self.does(Actor::Sender, "report")),
            None => format!("{noun} is {words}"),
        });
        if matches!(act.kind, ActKind::Ask(_)) && !sentence.contains(['?', '？']) {
            sentence.push('?');
        }
        if said.text.is_empty() && self.model.governs_next(act) {
            sentence = format!("{}:", sentence.trim_end_matches([' ', ',', ':']));
        }
        let sentences = [sentence].into_iter().chain(said.sequel).chain(authority);
        sentences.map(|sentence| self.finished(&sentence)).collect::<Vec<_>>().join(" ")
    }

    /// Acts of one line, as they read after `previous`. A part that only goes on with the one before it follows a semicolon.
    pub fn passage<'a>(&self, acts: &'a [Act], mut previous: Option<&'a Act>) -> String {
        let mut passage = String::new();
        for (index, act) in acts.iter().enumerate() {
            match index
                .checked_sub(1)
                .filter(|_| passage.ends_with('.'))
                .and_then(|before| self.continuation(&acts[before], act))
            {
                Some(words) => {
                    passage.pop();
                    passage.extend([
                        "; ",
                        words.trim_end_matches('.'),
                        if words.ends_with(['?', '!', ':']) { "" } else { "." },
                    ]);
                }
                None => {
                    passage.extend([if index == 0 { "" } else { " " }, &self.sentence_after(act, previous)])
                }
            }
            previous = Some(act);
        }
        passage
    }

    /// The words of `act`, if all that would be said round them has just been said of `previous`.
    fn continuation(&self, previous: &Act, act: &Act) -> Option<String> {
        let has_own_clause = |act: &Act| {
            self.model.conditions_of(act).next().is_some_and(|found| found.keyword.start >= act.text.end)
        };
        let is_alike = act.condition == previous.condition
            && !has_own_clause(previous)
            && act.head.is_none()
            && !act.is_next
            && (act.actor, act.reported_by) == (previous.actor, previous.reported_by)
            && act.authority.map(|found| found.who) == previous.authority.map(|found| found.who);
        let is_statement = matches!(
            previous.kind,
            ActKind::Claim(_)
                | ActKind::Warn(_)
                | ActKind::Reason(_)
                | ActKind::Answer { .. }
                | ActKind::Check { .. }
        );
        match act.kind {
            ActKind::Header { field, old, new: Slot::Filled(new) }
                if matches!(previous.kind, ActKind::Header { new: Slot::Filled(_), .. })
                    && [previous, act].iter().all(|act| {
                        act.actor == Actor::Sender && act.condition.is_none() && act.authority.is_none()
                    }) =>
            {
                Some(format!("{} changes{}", self.field(field), self.values(old, new)))
            }
            _ if !is_alike => None,
            ActKind::Decide(text) => Some(self.remark(text)),
            _ if act.authority.is_some() || act.actor != Actor::Sender || !is_statement => None,
            ActKind::Claim(text) | ActKind::Warn(text) | ActKind::Reason(text) => Some(self.remark(text)),
            ActKind::Check { what, .. } if what.is_empty() => Some(self.remark(act.text)),
            _ => None,
        }
    }

    /// A `>` line, with its aliases written out and nothing else changed.
    pub fn prose(&self, line: Phrase) -> String {
        let (mut prose, mut done) = (String::new(), line.start);
        let atoms = self.model.atoms(line);
        for (index, atom) in atoms.iter().enumerate().filter(|(_, atom)| self.model.alias_of(atom).is_some())
        {
            prose.extend([&self.model.text()[done..atom.span.start], &self.alias(&atoms, index)]);
            done = atom.span.end;
        }
        prose + &self.model.text()[done..line.end]
    }

    /// `sentence`, followed by the steps of `rules`.
    pub fn with_steps(sentence: String, rules: &[CitedRule]) -> String {
        rules.iter().fold(sentence, |text, rule| {
            format!("{text} {} {}.", rule.lead(), rule.steps.join("; ").trim_end_matches('.'))
        })
    }

    fn authority(&self, authority: Authority) -> String {
        let date = authority.date.map_or(String::new(), |date| format!(", {}", self.model.written(date)));
        match authority.who {
            Actor::Sender => format!("{} own decision{date}", self.possessive(Actor::Sender)),
            who if self.model.members(who).contains(&Actor::Sender) => {
                format!("as {} agreed{date}", self.subject(who))
            }
            who => format!("relayed from {}{date}", self.object(who)),
        }
    }
}
