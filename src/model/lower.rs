//! Lowers each statement of a message to an act, once.

use super::Model;
use super::act::{Act, ActKind, Authority, Question, Sequel, Slot, Stage};
use super::actor::Actor;
use super::atom::{AtomKind, Phrase};
use super::grammar::Opening;
use crate::message::{Branch, Marker, Statement, actor_length};
use crate::text::{QUESTION_MARKS, Span, Token};
use crate::vocabulary::{Axis, Key, Keyword, Sense, Tense, Verb, WordClass, look_up};
use std::cell::OnceCell;

/// A statement that runs on for more tokens than this is taken to hold its slots.
const MAX_SEARCHED: usize = 1000;

pub(super) struct Lowering<'m, 'a> {
    pub model: &'m Model<'a>,
    pub acts: Vec<Act>,
    pub slot_words: Vec<Span>,
    pub questions: u32,
    /// For each statement, where the last part or clause that continues it ends.
    extents: OnceCell<Vec<usize>>,
}

impl<'m, 'a> Lowering<'m, 'a> {
    pub fn new(model: &'m Model<'a>) -> Self {
        Self { model, acts: Vec::new(), slot_words: Vec::new(), questions: 0, extents: OnceCell::new() }
    }

    /// The acts, one for each statement, and the words that went into their slots.
    pub fn run(mut self) -> (Vec<Act>, Vec<Span>) {
        self.acts.reserve_exact(self.model.message.statements.len());
        for statement in &self.model.message.statements {
            let act = self.act(statement);
            self.acts.push(act);
        }
        self.share_decisions_authors();
        self.slot_words.sort_unstable();
        (self.acts, self.slot_words)
    }

    pub fn act(&mut self, statement: &Statement) -> Act {
        let named = |span| self.model.actor_in(span);
        let mut act = Act {
            kind: ActKind::Claim(statement.body),
            actor: statement.actor.map_or_else(|| default_actor(statement.verb), named),
            reported_by: statement.reported.map(named),
            authority: self.authority(statement),
            condition: statement.scope,
            span: statement.span,
            text: statement.body,
            verb: statement.verb,
            verb_span: statement.verb_span,
            head: statement.head(),
            continues: statement.inherits_from,
            step: if let Marker::Step(number) = statement.marker { Some(number) } else { None },
            is_next: statement.branch == Branch::Next,
            lead: statement.lead,
            header: statement.header,
            doubt: None,
        };
        match statement.written_verb() {
            Some((verb, _)) => self.with_verb(verb, statement, &mut act),
            None => self.without_verb(statement, &mut act),
        }
        act
    }

    pub fn with_verb(&mut self, verb: Verb, statement: &Statement, act: &mut Act) {
        let body = statement.body;
        act.kind = match verb {
            Verb::Will | Verb::Done if statement.is_relay => self.tell(relay_stage(statement), body),
            Verb::Do if statement.is_negated => ActKind::Prohibit(body),
            Verb::Do => self.after_negation(body).map_or(ActKind::Request(body), ActKind::Prohibit),
            Verb::No if statement.head().is_some() && self.denies_need(body) => {
                (act.verb, act.verb_span, act.actor) = (None, None, Actor::Sender);
                ActKind::Claim(Span::new(statement.span.start, body.end))
            }
            Verb::No => ActKind::Prohibit(body),
            Verb::Will if statement.is_negated => ActKind::Abstain(body),
            Verb::Will => self.after_negation(body).map_or(ActKind::Promise(body), ActKind::Abstain),
            Verb::Done => ActKind::Done(body),
            Verb::Go => ActKind::Go(body),
            Verb::Dec => ActKind::Decide(body),
            Verb::Warn => ActKind::Warn(body),
            Verb::Why => ActKind::Reason(body),
            Verb::If => ActKind::Empty,
            Verb::Tell => self.tell(Stage::Requested, body),
            Verb::Reply => self.reply(body),
            Verb::Ask => ActKind::Ask(self.question(statement)),
            Verb::Answer => ActKind::Answer { number: self.number_of(statement).unwrap_or(1), text: body },
            Verb::Hold => self.hold(statement, act),
            Verb::Ack => ActKind::Accept { what: body, sequel: self.sequel(statement) },
            // `@qa MERGED it` only says who did so.
            Verb::Merged | Verb::Ready
                if statement.actor.is_some() && self.model.refs_in(body).next().is_none() =>
            {
                ActKind::Claim(Span::new(statement.span.start, body.end))
            }
            Verb::Hdr => {
                if statement.actor.is_none() && self.is_addressed_to_recipient(statement) {
                    act.actor = Actor::Recipient;
                }
                self.header(body)
            }
            Verb::Fix => self.fix(statement),
            Verb::Chk => self.check(body),
            Verb::Files => self.files(body),
            Verb::Own => self.ownership(body),
            Verb::Order => self.order(body),
            Verb::Num => self.numbering(body),
            Verb::Merged => self.merge(body),
            Verb::Ready => self.readiness(body),
            Verb::Def => self.definition(body),
        };
    }

    /// `NO need to wait` and `NO action needed` forbid nothing.
    fn denies_need(&self, body: Phrase) -> bool {
        let is_need = |token: &Token| look_up(self.word(token)).has(Sense::Need);
        match self.tokens(body) {
            [_, last] if is_need(last) => true,
            [first, next, ..] => is_need(first) && look_up(self.word(next)).class.is_some(),
            _ => false,
        }
    }

    /// What `DO never deploy` or `WILL not push` says is not to be done.
    fn after_negation(&self, body: Phrase) -> Option<Phrase> {
        let first = look_up(self.word(self.tokens(body).first()?));
        if !first.has(Sense::Negation) && !first.has(Sense::Interrogative) {
            return None;
        }
        let atoms = self.model.atoms(body);
        let Opening::Negation(at) = self.model.opening(&atoms) else { return None };
        Some(Span::new(atoms.get(at)?.span.start, body.end))
    }

    pub fn tokens(&self, phrase: Phrase) -> &'m [Token] {
        self.model.message.tokens_in(phrase)
    }

    pub fn word(&self, token: &Token) -> &'a str {
        self.model.written(token.span)
    }

    /// What follows `token` in `phrase`.
    pub fn after(&self, token: &Token, phrase: Phrase) -> Phrase {
        Span::new(token.span.end, phrase.end).trimmed(self.model.text())
    }

    pub fn before(&self, token: &Token, phrase: Phrase) -> Phrase {
        Span::new(phrase.start, token.span.start).trimmed(self.model.text())
    }

    /// The slot of the statement in hand. If nothing was `found`, a token that `fills` it may stand elsewhere.
    pub fn slot<T>(&self, found: Option<T>, fills: impl Fn(&Token) -> bool) -> Slot<T> {
        if let Some(value) = found {
            return Slot::Filled(value);
        }
        let index = self.acts.len();
        let start = self.model.message.statements.get(index).map_or(0, |statement| statement.body.start);
        let end = self.extents.get_or_init(|| self.find_extents()).get(index).copied().unwrap_or(0);
        let tokens = self.tokens(Span::new(start, end));
        if tokens.len() > MAX_SEARCHED || tokens.iter().any(fills) { Slot::Elsewhere } else { Slot::Missing }
    }

    fn find_extents(&self) -> Vec<usize> {
        let message = &self.model.message;
        let mut ends: Vec<usize> = message.statements.iter().map(|statement| statement.span.end).collect();
        for statement in &message.statements {
            if let Some(source) = statement.inherits_from {
                ends[source] = statement.span.end;
            }
        }
        for condition in message.conditions.iter().filter(|condition| !condition.is(Keyword::Else)) {
            if let Some(end) = ends.get_mut(condition.owner) {
                *end = condition.text.end.max(*end);
            }
        }
        ends
    }

    /// The first `by=` in the statement, with the date after it. One in an aside may be about that alone.
    fn authority(&mut self, statement: &Statement) -> Option<Authority> {
        let (pair, value) =
            self.model.notation_in(statement.span).iter().find_map(|atom| match atom.kind {
                AtomKind::Pair { key: Key::By, value, .. } if !value.is_empty() => Some((atom, value)),
                _ => None,
            })?;
        let is_date = |token: &&Token| {
            let word = self.word(token);
            let is_day = look_up(word).side.is_some_and(|side| side.axis == Axis::Day);
            let is_number = |part: &str| part.len() >= 2 && crate::text::is_digits(part);
            is_day || word == "yesterday" || (word.contains('-') && word.split('-').all(is_number))
        };
        let date = self
            .tokens(Span::new(value.end, statement.span.end))
            .first()
            .filter(is_date)
            .map(|date| date.span);
        let (text, mut span) = (self.model.text(), pair.span.to(date.unwrap_or(value)));
        if text[..span.start].ends_with('(') && text[span.end..].starts_with(')') {
            span = Span::new(span.start - 1, span.end + 1);
        }
        self.slot_words.push(span);
        Some(Authority { who: self.model.actor_in(value), date })
    }

    /// In `DEC a; b by=owner`, the owner decided both, and whatever is listed under them. An item's own author is
    /// not that of the next item.
    fn share_decisions_authors(&mut self) {
        let message = &self.model.message;
        let line_of = |act: &Act| message.line_at(act.span.start).map(|line| line.span);
        let is_one_decision = |a: &Act, b: &Act| {
            a.verb == Some(Verb::Dec) && a.verb_span == b.verb_span && line_of(a) == line_of(b)
        };
        for parts in self.acts.chunk_by_mut(is_one_decision).filter(|parts| parts.len() > 1) {
            let authority = parts.iter().find_map(|part| part.authority);
            parts.iter_mut().for_each(|part| part.authority = part.authority.or(authority));
        }
        for index in 0..self.acts.len() {
            let act = &self.acts[index];
            if let (ActKind::Decide(_), None, Some(source)) = (&act.kind, act.authority, act.continues) {
                self.acts[index].authority = self.acts[source].authority;
            }
        }
    }

    fn number_of(&self, statement: &Statement) -> Option<u32> {
        self.model.written(statement.verb_span?).trim_start_matches(char::is_alphabetic).parse().ok()
    }

    fn question(&mut self, statement: &Statement) -> Question {
        let is_mark = |token: &Token| token.is_question_mark();
        let (mut text, tokens) = (statement.body, self.tokens(statement.body));
        let last = tokens.last().filter(|last| is_mark(last));
        if let Some(mark) = last {
            text = self.before(mark, text);
        }
        let asks_permission =
            matches!(tokens, [first, rest @ ..] if self.word(first) == "I" && self.could_follow_may(rest));
        if asks_permission {
            self.slot_words.push(tokens[0].span);
            text = self.after(&tokens[0], text);
        }
        self.questions += 1;
        let number = self.number_of(statement);
        let quotes_question =
            |token: &Token| self.word(token).trim_end_matches(['»', '"', '”']).ends_with(QUESTION_MARKS);
        let mark = self.slot(last.map(|_| ()), |token| is_mark(token) || quotes_question(token));
        Question {
            number: number.unwrap_or(self.questions),
            is_numbered: number.is_some(),
            asks_permission,
            text,
            mark,
        }
    }

    /// `ASK I missed one?`, `ASK I am next?` and `ASK I see 3 failures, ignore?` ask for no permission.
    fn could_follow_may(&self, tokens: &[Token]) -> bool {
        let Some((verb, rest)) = tokens.split_first() else { return false };
        let entry = look_up(self.word(verb));
        if !entry.has(Sense::Stative) {
            let is_base = entry.action.is_none_or(|found| found.tense == Tense::Base);
            return is_base && entry.class != Some(WordClass::Auxiliary);
        }
        // Such a verb may open a statement, which the question then follows.
        let mut question =
            rest.iter().take_while(|token| !token.is_question_mark()).filter(|token| !token.bracketed);
        let is_perfect = rest.first().is_some_and(|next| {
            look_up(self.word(next)).action.is_some_and(|found| found.tense != Tense::Base)
        });
        !is_perfect && !question.any(|token| [',', '.', ':'].into_iter().any(|mark| token.is(mark)))
    }

    /// What follows an `ACK`, which may hold both deviations and new facts.
    fn sequel(&self, statement: &Statement) -> Sequel {
        let message = &self.model.message;
        let later = message.statements.get(self.acts.len() + 1..).unwrap_or_default();
        let objects = |token: &Token| look_up(self.word(token)).has(Sense::Deviation);
        let is_change =
            |later: &Statement| matches!(later.verb, Some(Verb::Fix | Verb::No)) || later.is_negated;
        let headline = message.headline().map_or(&[][..], |line| self.tokens(line.span));
        let rest = self.tokens(Span::new(statement.span.end, self.model.text().len()));
        let has_prose = message
            .lines
            .last()
            .is_some_and(|line| line.span.start > statement.span.end && !message.has_statements(line));
        if later.iter().take(MAX_SEARCHED).all(|later| later.verb == Some(Verb::Reply)) && !has_prose {
            Sequel::None
        } else if later.iter().take(MAX_SEARCHED).any(is_change)
            || headline.iter().chain(rest).take(MAX_SEARCHED).any(objects)
        {
            Sequel::Deviations
        } else {
            Sequel::Facts
        }
    }

    fn reply(&mut self, body: Phrase) -> ActKind {
        match self.tokens(body) {
            [none, rest @ ..]
                if self.word(none) == "none"
                    && rest
                        .iter()
                        .all(|token| token.is('.') || token.is('!') || self.word(token) == "needed") =>
            {
                self.slot_words.push(none.span);
                ActKind::Reply(None)
            }
            _ => ActKind::Reply(Some(body)),
        }
    }

    pub fn tell(&self, stage: Stage, body: Phrase) -> ActKind {
        let tokens = self.tokens(body);
        let length = match actor_length(self.model.text(), tokens) {
            0 => tokens.iter().take(4).position(Token::is_opaque).unwrap_or(0),
            length => before_remark(tokens, length),
        };
        let name = tokens[..length]
            .strip_suffix(tokens[..length].last().filter(|last| last.is(':')).copied().as_slice())
            .unwrap_or_default();
        let last = tokens.get(length).filter(|next| next.is(':')).or(tokens[..length].last());
        let whom = (!name.is_empty()).then(|| Actor::read(self.model.text(), name));
        ActKind::Tell { stage, whom, what: last.map_or(body, |last| self.after(last, body)) }
    }

    /// Whoever does the held act is named first, if at all: `HOLD @qa deploy`, `HOLD my edits`.
    fn hold(&mut self, statement: &Statement, act: &mut Act) -> ActKind {
        let (mut what, tokens) = (statement.body, self.tokens(statement.body));
        if statement.actor.is_none() {
            let length = actor_length(self.model.text(), tokens);
            act.actor = match tokens {
                _ if length > 0 => {
                    what = self.after(&tokens[length - 1], what);
                    Actor::read(self.model.text(), &tokens[..length])
                }
                [first, ..] if self.word(first) == "my" => Actor::Sender,
                [first, ..] if self.word(first) == "your" => Actor::Recipient,
                [first, second, ..]
                    if second.kind == crate::text::TokenKind::Possessive
                        && actor_length(self.model.text(), &tokens[..1]) == 1 =>
                {
                    self.model.actor_in(first.span)
                }
                _ => Actor::Unstated,
            };
        }
        let own =
            self.model.message.conditions_of(statement).take_while(|found| found.owner == self.acts.len());
        let until = own.filter(|found| found.is(Keyword::Until)).map(|_| ()).next();
        ActKind::Hold { what, until: self.slot(until, |token| self.word(token) == Keyword::Until.name()) }
    }
}

impl Model<'_> {
    /// The kind of a statement that stands inside another, as the `ORDER` of `DEC ORDER #1 > #2` does.
    pub fn nested(&self, verb: Verb, body: Phrase) -> Option<ActKind> {
        let mut lowering = Lowering::new(self);
        // No statement is in hand, so a slot is filled here or not at all.
        lowering.extents = OnceCell::from(Vec::new());
        let kind = match verb {
            Verb::Order => lowering.order(body),
            Verb::Num => {
                Some(lowering.numbering(body)).filter(|kind| matches!(kind, ActKind::Number(Some(_))))?
            }
            Verb::Own => lowering.ownership(body),
            Verb::Hdr => lowering.header(body),
            _ => return None,
        };
        kind.missing_slot().is_none().then_some(kind)
    }
}

/// How many of the first `length` tokens surely name who is told. In `coord, you needn't`, the comma ends the names.
fn before_remark(tokens: &[Token], length: usize) -> usize {
    let is_closed = tokens.get(length).is_none_or(|next| next.is(':') || next.is_opaque());
    let comma = tokens[..length].iter().rposition(|token| token.is(','));
    match comma {
        Some(comma) if !is_closed && comma + 2 == length => comma,
        _ => length,
    }
}

pub fn relay_stage(statement: &Statement) -> Stage {
    match statement.verb {
        Some(Verb::Will) if statement.is_negated => Stage::Refused,
        Some(Verb::Will) => Stage::Promised,
        Some(Verb::Done) => Stage::Done,
        _ => Stage::Requested,
    }
}

fn default_actor(verb: Option<Verb>) -> Actor {
    match verb {
        Some(Verb::Do | Verb::No | Verb::Reply | Verb::Tell | Verb::Go) => Actor::Recipient,
        Some(Verb::Hold) => Actor::Unstated,
        _ => Actor::Sender,
    }
}
