//! What each kind of act says, without its conditions.

use super::actions::Evidence;
use super::rewrite::{Mood, Rewrite};
use super::said::Said;
use super::writer::Writer;
use crate::dictionary::Kind;
use crate::model::{Act, ActKind, Actor, AtomKind, Opening, Phrase, Sequel, Stage};
use crate::vocabulary::Tense;

impl Writer<'_> {
    pub(super) fn said(&self, act: &Act) -> Said {
        let actor = act.actor;
        match act.kind {
            ActKind::Claim(text) => self.claim(act, text),
            ActKind::Request(what) => self.request(act, what),
            ActKind::Prohibit(what) => self.prohibition(act, what),
            ActKind::Unclear(what) => Said::closed(format!(
                "the message is unclear on whether this is also forbidden, or is asked for: {}",
                self.thing(what)
            )),
            ActKind::Hold { what, .. } => self.hold(act, what),
            ActKind::Reply(None) => Said::open("no reply is needed".to_owned()),
            ActKind::Reply(Some(what)) => self.reply(act, what),
            ActKind::Ask(question) => self.question(actor, question),
            ActKind::Answer { number, text } => {
                let whose = if actor == Actor::Sender {
                    String::new()
                } else {
                    format!("from {} ", self.object(actor))
                };
                Said::labelled("answer", format!("{whose}to question {number}: {}", self.statement(text)))
            }
            ActKind::Promise(what) => Said::open(self.commitment(act, what, "will")),
            ActKind::Abstain(what) => Said::open(self.commitment(act, what, "won't")),
            ActKind::Done(what) => self.completion(act, what),
            ActKind::Go(what) => {
                let scope = self
                    .action(what, Evidence::Certain, Tense::Base)
                    .map_or_else(|| format!("for {}", self.thing(what)), |action| format!("to {action}"));
                Said::open(format!(
                    "{} {} go-ahead {scope}",
                    self.does(actor, "have"),
                    self.possessive(Actor::Sender)
                ))
            }
            ActKind::Tell { stage, whom, what } => self.relay(actor, stage, whom, what),
            ActKind::Decide(what) => self.decision(act, what),
            ActKind::Fix { old, whose, ref new, .. } => {
                self.correction(act, old, whose, new.filled().copied())
            }
            ActKind::Warn(what) | ActKind::Reason(what) if actor != Actor::Sender => {
                let noun = if matches!(act.kind, ActKind::Warn(_)) { "warning" } else { "reason" };
                Said::open(format!("{} {noun}: {}", self.possessive(actor), self.statement(what)))
            }
            ActKind::Warn(what) => Said::labelled("warning:", self.remark(what)),
            ActKind::Reason(what) => Said::labelled("the reason:", self.remark(what)),
            ActKind::Check { what, ref result } => self.check(act, what, result.filled().copied()),
            ActKind::Files { ref groups, is_exclusive } => self.files(actor, groups, is_exclusive),
            ActKind::Own { .. } | ActKind::Order(_) | ActKind::Number(_) => {
                Said::open(self.inner_statement(&act.kind, act.text, Mood::Statement))
            }
            ActKind::Header { field, old, ref new } => match new.filled() {
                Some(&new) if actor == Actor::Recipient => {
                    Said::open(self.order_to(actor, &self.header_change("change", field, old, new)))
                }
                Some(&new) if actor != Actor::Sender => {
                    Said::open(self.header_change(&self.does(actor, "change"), field, old, new))
                }
                _ => Said::open(self.inner_statement(&act.kind, act.text, Mood::Statement)),
            },
            ActKind::Merged { ref request, ref commit, rest } => {
                self.merge(act, request.filled().is_some(), commit.filled().copied(), rest)
            }
            ActKind::Ready { ref requests, facts, except } => {
                self.readiness(act, requests.filled().map(Vec::as_slice), facts, except)
            }
            ActKind::Accept { what, sequel } => {
                let what = if what.is_empty() {
                    format!("{} message", self.possessive(Actor::Recipient))
                } else {
                    self.thing(what)
                };
                let extent = match sequel {
                    Sequel::None => " as sent",
                    Sequel::Facts => "",
                    Sequel::Deviations => ", except for any changes below",
                };
                Said::closed(format!("{} {what}{extent}", self.does(actor, "accept")))
            }
            ActKind::Define { ref name, meaning } => Said::closed(match name.filled() {
                Some(&name) => format!(
                    "in this message, “{}” means {}",
                    self.model.written(name),
                    self.definition_text(meaning)
                ),
                None => format!("an unfinished definition: {}", self.model.written(meaning)),
            }),
            ActKind::Empty if self.model.governs_next(act) => Said::default(),
            ActKind::Empty => Said::closed("the message does not say what follows".to_owned()),
        }
    }

    pub(super) fn thing(&self, phrase: Phrase) -> String {
        self.phrase(phrase, Mood::Thing)
    }

    /// The `=` of any further definition in the same `DEF` reads "means" too.
    fn definition_text(&self, meaning: Phrase) -> String {
        let atoms = self.model.atoms(meaning);
        let mut rewrite = Rewrite::new(&atoms);
        for def in meaning.select(&self.model.defs, |def| def.name_span) {
            let after = atoms.partition_point(|atom| atom.span.start < def.name_span.end);
            if atoms.get(after).is_some_and(|atom| atom.kind == AtomKind::Equals) {
                rewrite.spell(after, "means");
            }
        }
        self.render(rewrite, Mood::Thing)
    }

    /// A statement. One that only cites a rule says that the rule applies.
    pub(super) fn remark(&self, text: Phrase) -> String {
        let is_citation = self
            .model
            .use_at(text.start)
            .is_some_and(|used| used.span == text && used.definition.kind() == Kind::Rule);
        self.statement(text) + if is_citation { " applies" } else { "" }
    }

    fn claim(&self, act: &Act, text: Phrase) -> Said {
        let words = self.remark(text);
        match (act.reported_by, act.actor.span()) {
            (Some(who), _) => {
                Said { lead: Some("relayed"), ..Said::closed(format!("from {}: {words}", self.object(who))) }
            }
            (None, Some(name)) if name.end <= text.start => {
                Said::open(format!("{} {words}", self.subject(act.actor)))
            }
            _ => Said::open(words),
        }
    }

    fn commitment(&self, act: &Act, what: Phrase, will: &str) -> String {
        let evidence = if act.continues.is_none() { Evidence::Position } else { Evidence::Possible };
        let action = self.action(what, evidence, Tense::Base).unwrap_or_else(|| match what.is_empty() {
            true => "do the following:".to_owned(),
            false if act.continues.is_some() && will == "will" => {
                format!("also see to this: {}", self.thing(what))
            }
            false => {
                format!("{} this: {}", if will == "will" { "take care of" } else { "do" }, self.thing(what))
            }
        });
        format!("{} {will} {action}", self.subject(act.actor))
    }

    fn completion(&self, act: &Act, what: Phrase) -> Said {
        let is_verb = |source: &Act| matches!(self.model.opening(&self.model.atoms(source.text)), Opening::Verb { usage, is_certain, .. } if is_certain || usage > crate::vocabulary::Usage::OftenNoun);
        // After `DONE stop worker`, `release lock` is an act too.
        let follows_verb = act
            .continues
            .map(|index| &self.model.acts[index])
            .is_some_and(|source| source.text.len() < 400 && is_verb(source));
        let may_be_verb = self
            .model
            .atoms(what)
            .first()
            .and_then(|first| self.model.action_of(first))
            .is_some_and(|found| found.tense == Tense::Base);
        match self.action(what, if follows_verb { Evidence::Possible } else { Evidence::Likely }, Tense::Past)
        {
            Some(action) => Said::open(format!("{} {action}", self.subject(act.actor))),
            None if what.is_empty() => Said::open("it is done".to_owned()),
            None if act.actor == Actor::Sender && may_be_verb && act.continues.is_some() => {
                Said::open(format!("also done: {}", self.thing(what)))
            }
            // After the label alone, `note result` would read as an order.
            None if act.actor == Actor::Sender && may_be_verb => {
                Said::open(format!("this is done: {}", self.thing(what)))
            }
            None if act.actor == Actor::Sender => Said::labelled("done:", self.thing(what)),
            None => Said::open(format!("done by {}: {}", self.object(act.actor), self.thing(what))),
        }
    }

    fn relay(&self, actor: Actor, stage: Stage, whom: Option<Actor>, what: Phrase) -> Said {
        let (who, words) = (self.subject(actor), self.statement(what));
        let aside = if stage == Stage::Requested { ", for information only" } else { "" };
        let told = match whom.map(|whom| self.object(whom)) {
            Some(whom) if words.is_empty() => whom,
            Some(whom) if words.starts_with("about ") || words.starts_with("that ") => {
                format!("{whom} {words}{aside}")
            }
            Some(whom) => format!("{whom}{aside}: {words}"),
            None => format!("{words}{aside}"),
        };
        Said::closed(match stage {
            Stage::Requested => self.order_to(actor, &format!("tell {told}")),
            Stage::Promised => format!("{who} will tell {told}"),
            Stage::Refused => format!("{who} won't tell {told}"),
            Stage::Done => format!("{who} told {told}"),
        })
    }

    fn decision(&self, act: &Act, what: Phrase) -> Said {
        let author = act.authority.map_or(act.actor, |authority| authority.who);
        let date = act
            .authority
            .and_then(|authority| authority.date)
            .map_or(String::new(), |date| format!(" on {}", self.model.written(date)));
        let is_own = self.model.members(author).contains(&Actor::Sender);
        let report =
            if is_own { String::new() } else { format!("{} that ", self.does(Actor::Sender, "report")) };
        let mood = if matches!(
            self.model.opening(&self.model.atoms(what)),
            Opening::Verb { is_certain: true, .. }
        ) {
            Mood::Action
        } else {
            Mood::Statement
        };
        Said::open(format!("{report}{} decided{date}: {}", self.subject(author), self.phrase(what, mood)))
    }
}
