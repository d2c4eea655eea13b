//! What each kind of act says, without its conditions.

use super::actions::Evidence;
use super::rewrite::{Mood, Rewrite};
use super::writer::Writer;
use crate::model::{Act, ActKind, Actor, AtomKind, Opening, Phrase, Question, Stage};
use crate::vocabulary::{Key, Tense, Verb, WordClass};

/// The main clause of a sentence.
#[derive(Default)]
pub(super) struct Said {
    /// Words that say what a page's label says, such as "warning:".
    pub lead: Option<&'static str>,
    pub text: String,
    /// Whether a condition can follow it, and still be read as being about all of it.
    pub may_trail: bool,
    /// A second sentence.
    pub sequel: Option<String>,
}

impl Said {
    pub fn open(text: String) -> Self {
        Self { text, may_trail: true, ..Self::default() }
    }

    pub fn closed(text: String) -> Self {
        Self { text, ..Self::default() }
    }

    fn labelled(lead: &'static str, text: String) -> Self {
        Self { lead: Some(lead), ..Self::open(text) }
    }
}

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
            ActKind::Fix { old, whose, ref new } => self.correction(act, old, whose, new.filled().copied()),
            ActKind::Warn(what) | ActKind::Reason(what) if actor != Actor::Sender => {
                let noun = if matches!(act.kind, ActKind::Warn(_)) { "warning" } else { "reason" };
                Said::open(format!("{} {noun}: {}", self.possessive(actor), self.statement(what)))
            }
            ActKind::Warn(what) => Said::labelled("warning:", self.statement(what)),
            ActKind::Reason(what) => Said::labelled("the reason:", self.statement(what)),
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
            ActKind::Accept { what, has_sequel } => {
                let what = if what.is_empty() {
                    format!("{} message", self.possessive(Actor::Recipient))
                } else {
                    self.thing(what)
                };
                let extent = if has_sequel { ", apart from any changes that follow" } else { " as sent" };
                Said::closed(format!("{} {what}{extent}", self.does(actor, "accept")))
            }
            ActKind::Define { ref name, meaning } => Said::closed(match name.filled() {
                Some(&name) => format!(
                    "in this message, {} means {}",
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

    fn claim(&self, act: &Act, text: Phrase) -> Said {
        let words = self.statement(text);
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

    /// An imperative to the reader, and otherwise "Kim should …".
    fn order_to(&self, actor: Actor, action: &str) -> String {
        if self.is_addressee(actor) {
            action.to_owned()
        } else {
            format!("{} should {action}", self.subject(actor))
        }
    }

    fn request(&self, act: &Act, what: Phrase) -> Said {
        if let Some(action) = self.action(what, Evidence::Possible, Tense::Base) {
            return Said::open(self.order_to(act.actor, &action));
        }
        let (thing, first) = (
            self.thing(what),
            self.model.atoms(what).first().map_or("", |first| self.model.written(first.span)),
        );
        match first {
            "" => Said::closed(self.order_to(act.actor, "do the following:")),
            "same" => Said::open(self.order_to(act.actor, &format!("do the {thing}"))),
            "in" | "both" | "nothing" | "it" | "this" | "these" if act.continues.is_none() => {
                Said::open(self.order_to(act.actor, &format!("do {thing}")))
            }
            _ if !self.is_addressee(act.actor) => {
                Said::open(self.order_to(act.actor, &format!("take care of this: {thing}")))
            }
            _ if act.continues.is_some() && !self.opens_branch(act) => {
                Said::labelled("as part of that request:", thing)
            }
            _ => Said::labelled("take care of this:", thing),
        }
    }

    fn opens_branch(&self, act: &Act) -> bool {
        act.is_next
            || self
                .model
                .conditions_of(act)
                .next()
                .is_some_and(|found| found.keyword.end <= act.span.start && self.model.is_own(found, act))
    }

    fn prohibition(&self, act: &Act, what: Phrase) -> Said {
        let atoms = self.model.atoms(what);
        // After `DO NOT` or "don't", the next word is a verb.
        let (actor, is_negated_order) =
            (act.actor, what != act.text || (act.verb == Some(Verb::Do) && act.head.is_some()));
        let action = self.action(
            what,
            if is_negated_order { Evidence::Position } else { Evidence::Certain },
            Tense::Base,
        );
        // "Don't rebase, merge" would ask for the merge.
        let action =
            action.filter(|_| is_negated_order || !atoms.get(1).is_some_and(|second| second.is(',')));
        let is_named_thing = matches!(atoms.as_slice(), [first, rest @ ..] if first.is_identifier() && rest.first().is_none_or(|next| !self.model.is_content_word(next)));
        Said::open(match (action, self.is_addressee(actor)) {
            (Some(action), true) => format!("don't {action}"),
            (Some(action), false) => format!("{} must not {action}", self.subject(actor)),
            (None, _) if what.is_empty() => self.order_to(actor, "do none of the following:"),
            (None, true) if is_named_thing => format!("this is not allowed: {}", self.thing(what)),
            (None, true) => format!("no {}", self.thing(what).trim_start_matches("the ")),
            (None, false) => format!("this is not allowed for {}: {}", self.object(actor), self.thing(what)),
        })
    }

    fn hold(&self, act: &Act, what: Phrase) -> Said {
        let is_named = what != act.text
            || act.head.is_some_and(|head| head.start > act.span.start)
            || (act.continues.is_some() && act.actor.span().is_some());
        let atoms = self.model.atoms(what);
        Said::open(
            match self.action(what, if is_named { Evidence::Likely } else { Evidence::Certain }, Tense::Base)
            {
                Some(action) if is_named => format!("{} must wait to {action}", self.subject(act.actor)),
                Some(action) => self.order_to(act.actor, &format!("wait to {action}")),
                None if atoms.is_empty() => format!("{} must wait", self.subject(act.actor)),
                None if is_named && matches!(act.actor, Actor::SessionOf(_) | Actor::Several(_)) => {
                    format!("{} must hold {}", self.subject(act.actor), self.thing(what))
                }
                None => {
                    let whose =
                        if is_named { format!("{} ", self.possessive(act.actor)) } else { String::new() };
                    let comma = if atoms.iter().any(|atom| atom.is(',') && !atom.bracketed)
                        && !atoms.last().is_some_and(|last| last.is_identifier())
                    {
                        ","
                    } else {
                        ""
                    };
                    format!(
                        "{whose}{}{comma} wait{}",
                        self.thing(what),
                        if self.is_plural_subject(&atoms) { "" } else { "s" }
                    )
                }
            },
        )
    }

    fn reply(&self, act: &Act, what: Phrase) -> Said {
        let atoms = self.model.atoms(what);
        let mut rewrite = Rewrite::new(&atoms);
        let separates = |atom: &crate::model::Atom| {
            atom.is(',') || atom.kind == AtomKind::Plus || self.model.word(atom) == "and"
        };
        for (index, atom) in atoms.iter().enumerate() {
            let is_item =
                (index == 0 || separates(&atoms[index - 1])) && atoms.get(index + 1).is_none_or(separates);
            if is_item
                && self.model.is_command(atom)
                && self.model.alias_of(atom).is_some_and(|used| used.arguments.is_empty())
            {
                rewrite.insert(index, "the result of");
            }
            let is_head = self.model.word(atom) == "head"
                || matches!(atom.kind, AtomKind::Pair { key: Key::Head, value, .. } if !self.model.written(value).contains(|c: char| c.is_ascii_digit()));
            if is_head
                && atoms
                    .get(index + 1)
                    .is_none_or(|next| !self.model.is_content_word(next) && next.kind != AtomKind::Equals)
            {
                rewrite.replace(
                    index,
                    if index == 0 || separates(&atoms[index - 1]) {
                        "the head commit"
                    } else {
                        "head commit"
                    },
                );
            }
        }
        // The last comma of a plain list reads "and". What starts with "max" or "no" is a remark on it.
        let last_comma = atoms
            .iter()
            .rposition(|atom| separates(atom) && !atom.bracketed)
            .filter(|&index| atoms[index].is(','));
        let is_item = |first: &crate::model::Atom| {
            first.kind != AtomKind::Number
                && self.model.class_of(first).is_none()
                && !matches!(self.model.word(first), "max" | "min" | "e.g")
        };
        if let Some(index) = last_comma.filter(|&index| {
            atoms.get(index + 1).is_some_and(is_item) && !self.model.is_clause(&atoms[index + 1..])
        }) {
            rewrite.spell(index, "and");
        }
        let (wanted, me) = (self.render(rewrite, Mood::Thing), self.object(Actor::Sender));
        let action = match atoms.first() {
            None => "reply".to_owned(),
            Some(first) if self.model.class_of(first) == Some(WordClass::Subordinator) => {
                format!("tell {me} {wanted}")
            }
            Some(_) if act.continues.is_some() && !self.opens_branch(act) => {
                return Said::open(format!("in the same reply: {wanted}"));
            }
            Some(_) => format!("send {me} {wanted}"),
        };
        Said::open(self.order_to(act.actor, &action))
    }

    fn question(&self, actor: Actor, question: Question) -> Said {
        let text = match self.action(question.text, Evidence::Position, Tense::Base) {
            Some(action) if question.asks_permission => {
                format!("may {} {action}", self.subject(Actor::Sender))
            }
            _ if question.asks_permission => {
                format!("may {} {}", self.subject(Actor::Sender), self.thing(question.text))
            }
            _ => self.phrase(question.text, Mood::Question),
        };
        let whose =
            if actor == Actor::Sender { String::new() } else { format!("{} ", self.possessive(actor)) };
        match question.is_numbered {
            true => Said::open(format!("{whose}question {}: {text}", question.number)),
            false if !whose.is_empty() => Said::open(format!("{whose}question: {text}")),
            false if question.asks_permission => Said::open(text),
            false => Said::labelled("question:", text),
        }
    }

    fn commitment(&self, act: &Act, what: Phrase, will: &str) -> String {
        let evidence = if act.continues.is_none() { Evidence::Position } else { Evidence::Possible };
        let action = self.action(what, evidence, Tense::Base).unwrap_or_else(|| match what.is_empty() {
            true => "do the following:".to_owned(),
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
        match self.action(what, if follows_verb { Evidence::Possible } else { Evidence::Likely }, Tense::Past)
        {
            Some(action) => Said::open(format!("{} {action}", self.subject(act.actor))),
            None if what.is_empty() => Said::open("it is done".to_owned()),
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
