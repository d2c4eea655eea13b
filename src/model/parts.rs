//! Lowers a statement that has no verb of its own. It usually shares the one before it, but a remark
//! does not, and neither does an order that follows a prohibition.

use super::act::{Act, ActKind, Doubt, Question, Slot, Stage};
use super::actor::Actor;
use super::atom::{Atom, AtomKind, Phrase};
use super::grammar::Opening;
use super::lower::{Lowering, relay_stage};
use crate::message::{Branch, ConditionKind, Marker, Statement};
use crate::text::{QUESTION_MARKS, Span, TokenKind};
use crate::vocabulary::{Keyword, Sense, Senses, Tense, Usage, Verb, is_plural};

/// What shows that words under a `DONE` are about something still to come.
const TO_COME: Senses = Senses::of(&[Sense::Pending, Sense::Need, Sense::NotYet]);

impl Lowering<'_, '_> {
    pub fn without_verb(&mut self, statement: &Statement, act: &mut Act) {
        if statement.body.is_empty() && statement.reported.is_none() {
            act.kind = ActKind::Empty;
        } else if let Some(who) = act.reported_by {
            self.report(who, statement, act);
        } else if statement.is_passed_on {
            self.passed_on(statement, act);
        } else if let Some((verb, source)) = statement.verb.zip(statement.inherits_from) {
            self.part(verb, source, statement, act);
        } else if self.may_be_order(statement) {
            self.branch(statement, act);
        }
    }

    /// Under a header such as `repro:` or `WARN these fail:`, only "you" makes an order of a branch or a step.
    fn may_be_order(&self, statement: &Statement) -> bool {
        if statement.actor.is_some() {
            return true;
        }
        let is_branch_or_step =
            statement.branch != Branch::None || matches!(statement.marker, Marker::Step(_));
        match self.announcer(statement).map(|header| &header.kind) {
            None => is_branch_or_step,
            Some(ActKind::Empty) => true,
            Some(ActKind::Request(_) | ActKind::Promise(_)) => is_branch_or_step,
            Some(_) => false,
        }
    }

    /// The act that announces the list that the statement is in.
    fn announcer(&self, statement: &Statement) -> Option<&Act> {
        statement.header.filter(|header| header.is_announced).map(|header| &self.acts[header.statement])
    }

    fn passed_on(&self, statement: &Statement, act: &mut Act) {
        let source = statement.inherits_from.map(|index| &self.acts[index].kind);
        if let Some(&ActKind::Tell { stage, whom, .. }) = source {
            act.kind = ActKind::Tell { stage, whom, what: statement.body };
        }
    }

    fn previous_on_line(&self, statement: &Statement) -> Option<&Act> {
        let line = self.model.message.line_at(statement.span.start)?;
        self.acts.last().filter(|previous| previous.span.start >= line.span.start)
    }

    /// In `OWN me: a.rs; @Kim: b.rs`, Kim owns a file and says nothing.
    fn report(&mut self, who: Actor, statement: &Statement, act: &mut Act) {
        let is_reader = statement.reported.is_some_and(|name| self.model.written(name) == "@you");
        if is_reader && self.follows_quote(statement) {
            (act.reported_by, act.actor) = (None, Actor::Sender);
            return;
        }
        let previous = if statement.marker == Marker::Dash {
            self.acts.last()
        } else {
            self.previous_on_line(statement)
        };
        let Some(previous) = previous.filter(|previous| matches!(previous.kind, ActKind::Own { .. })) else {
            return;
        };
        let atoms = self.model.atoms(statement.body);
        if atoms.first().is_some_and(is_file) && !self.model.is_clause(&atoms) {
            (act.verb, act.verb_span, act.reported_by) = (previous.verb, previous.verb_span, None);
            act.kind = self.owned(who, statement.body, false);
        } else if let Some(name) = statement.reported.filter(|_| !self.model.is_clause(&atoms)) {
            // `@Kim: the export` may be hers or her words, so it stays as written.
            (act.kind, act.reported_by) = (ActKind::Claim(name.to(statement.body)), None);
        }
    }

    /// In `@you: «it leaks»; not any more`, the reader's words end with their quote.
    fn follows_quote(&self, statement: &Statement) -> bool {
        let Some(source) = statement.inherits_from else { return false };
        let is_quote =
            |text| matches!(self.tokens(text), [only] if matches!(only.kind, TokenKind::Quote { .. }));
        is_quote(self.acts[source].text) && !is_quote(statement.body)
    }

    fn opens_with_order(&self, statement: &Statement, act: &Act, atoms: &[Atom]) -> bool {
        let starts_with_word = atoms.first().is_some_and(|first| self.model.is_content_word(first));
        let addresses_reader = act.actor == Actor::Recipient && starts_with_word;
        match self.model.opening(atoms) {
            Opening::Command(_) | Opening::Rule(_) | Opening::Verb { is_certain: true, .. } => true,
            Opening::Verb { .. } | Opening::Thing if addresses_reader => true,
            // `count wins` is no order, and beside a claim only a certain verb is one.
            Opening::Verb { usage, .. } => {
                let previous = self.previous_on_line(statement);
                let follows_claim =
                    previous.is_some_and(|previous| matches!(previous.kind, ActKind::Claim(_)));
                let could_state = atoms.get(1).is_some_and(|second| is_plural(self.model.word(second)));
                !follows_claim && (usage > Usage::OftenNoun || !could_state)
            }
            Opening::Thing => {
                let is_item =
                    starts_with_word && statement.actor.is_none() && self.is_item_of_request(statement);
                is_item || atoms.iter().any(|atom| self.model.edit_in(atom).is_some())
            }
            _ => false,
        }
    }

    /// A branch or step. One that opens with a verb is an order, as it would be in prose.
    fn branch(&mut self, statement: &Statement, act: &mut Act) {
        let (body, atoms) = (statement.body, self.model.atoms(statement.body));
        let opening = self.model.opening(&atoms);
        let own_actor = statement.actor.filter(|actor| actor.start >= statement.span.start);
        let is_order = self.opens_with_order(statement, act, &atoms);
        let is_promise = statement.actor.is_none()
            && self
                .previous_on_line(statement)
                .or(self.announcer(statement))
                .is_some_and(|previous| previous.verb == Some(Verb::Will) && previous.actor == Actor::Sender);
        let follows_request = self.acts.last().is_some_and(|previous| {
            previous.verb == Some(Verb::Do) && matches!(previous.kind, ActKind::Request(_))
        });
        let is_branch = statement.branch != Branch::None
            || self.announcer(statement).is_some_and(|header| matches!(header.kind, ActKind::Empty));
        match (own_actor, opening) {
            (None, _) if !is_branch && statement.actor.is_none() && !follows_request => {}
            (None, _) if is_order && is_promise => {
                (act.kind, act.verb) = (ActKind::Promise(body), Some(Verb::Will))
            }
            (None, Opening::Negation(at)) => self.prohibition(from(&atoms, at, body), act),
            _ if is_order && (statement.actor.is_none() || act.actor != Actor::Sender) => {
                (act.kind, act.verb) = (ActKind::Request(body), Some(Verb::Do));
                act.actor = if statement.actor.is_some() { act.actor } else { Actor::Recipient };
            }
            // `THEN I revert it` commits the sender.
            (Some(_), Opening::Verb { .. })
                if act.actor == Actor::Sender && statement.branch != Branch::None =>
            {
                (act.kind, act.verb) = (ActKind::Promise(body), Some(Verb::Will))
            }
            (Some(actor), _) => (act.kind, act.verb) = (ActKind::Claim(actor.to(body)), None),
            // Only a bare verb, as in `THEN owner merges ELSE reverts`, keeps the subject before it.
            (None, _)
                if atoms
                    .first()
                    .and_then(|first| self.model.action_of(first))
                    .is_some_and(|found| found.tense == Tense::Present) => {}
            (None, _) => act.actor = Actor::Sender,
        }
    }

    fn part(&mut self, verb: Verb, source: usize, statement: &Statement, act: &mut Act) {
        let body = statement.body;
        let has_arrow = || self.tokens(body).iter().any(|token| token.kind == TokenKind::Arrow);
        let shares_verb = match verb {
            _ if statement.is_relay => return self.relayed_part(source, statement, act),
            Verb::Tell => return self.relayed_part(source, statement, act),
            Verb::Do | Verb::No | Verb::Will | Verb::Done | Verb::Go | Verb::Hold | Verb::Reply => {
                return self.directive_part(verb, source, statement, act);
            }
            Verb::Ask => return self.question_part(source, statement, act),
            Verb::Chk => {
                act.kind = self.check_part(body);
                return;
            }
            Verb::Own => {
                act.kind = self.ownership_part(body);
                return;
            }
            Verb::Dec | Verb::Warn | Verb::Why => true,
            Verb::Fix | Verb::Hdr => has_arrow(),
            Verb::Files => {
                let atoms = self.model.atoms(body);
                self.file_label(self.tokens(body)).is_some()
                    || (atoms
                        .first()
                        .is_some_and(|first| is_file(first) || matches!(first.kind, AtomKind::Qualifier(_)))
                        && !self.model.is_clause(&atoms))
            }
            Verb::Order | Verb::Num => self.model.nested(verb, body).is_some(),
            Verb::Merged => matches!(self.merge(body), ActKind::Merged { commit: Slot::Filled(_), .. }),
            Verb::Ready => {
                let atoms = self.model.atoms(body);
                let is_value = |atom: &Atom| {
                    matches!(atom.kind, AtomKind::Ref(_) | AtomKind::Punct(',') | AtomKind::Pair { .. })
                };
                matches!(atoms.first(), Some(Atom { kind: AtomKind::Ref(_), .. }))
                    && atoms.iter().all(is_value)
            }
            Verb::Answer | Verb::Ack | Verb::If | Verb::Def => false,
        };
        if shares_verb {
            self.with_verb(verb, statement, act);
            act.actor = self.acts[source].actor;
        }
    }

    fn directive_part(&mut self, verb: Verb, source: usize, statement: &Statement, act: &mut Act) {
        let (body, atoms) = (statement.body, self.model.atoms(statement.body));
        let opening = self.model.opening(&atoms);
        // After `NO fix; report only`, further parts go on with the order.
        let follows_order = self.acts.last().is_some_and(|previous| {
            previous.continues == Some(source) && matches!(previous.kind, ActKind::Request(_))
        });
        let says_instead = atoms.iter().any(|atom| self.model.has(atom, Sense::Instead));
        let (is_action, is_restraint) = match opening {
            Opening::Verb { at, usage, is_certain } => {
                let word = self.model.word(&atoms[at]);
                (
                    is_certain || usage > Usage::OftenNoun || says_instead,
                    self.model.has(&atoms[at], Sense::Restraint) || (word == "use" && verb != Verb::Will),
                )
            }
            _ => (matches!(opening, Opening::Command(_) | Opening::Rule(_)), false),
        };
        let is_order = is_restraint || (is_action && says_instead) || matches!(opening, Opening::Rule(_));
        let is_ban = verb == Verb::No || (verb == Verb::Do && statement.is_negated);
        // The items of `NO:` or `REPLY with:` are what that verb is about, whatever verbs they open with.
        let is_item = verb != Verb::Hold
            && self.announcer(statement).is_some_and(|header| header.verb_span == statement.verb_span);
        match (verb, opening) {
            (Verb::Done, Opening::Negation(_)) | (_, Opening::Clause) => self.remark(source, statement, act),
            (Verb::Done, _) if self.model.is_unfinished(body, TO_COME) => self.remark(source, statement, act),
            // `GO undraft; not deploy approval` limits the go-ahead.
            (Verb::Go | Verb::Reply | Verb::Hold, Opening::Negation(1))
                if !self.model.has(&atoms[0], Sense::Forbidding) =>
            {
                self.remark(source, statement, act)
            }
            (Verb::Will, Opening::Negation(at)) => act.kind = ActKind::Abstain(from(&atoms, at, body)),
            (_, Opening::Negation(at)) => self.prohibition(from(&atoms, at, body), act),
            _ if is_item && !says_instead => self.with_verb(verb, statement, act),
            (Verb::Do | Verb::Will, Opening::Thing) if self.is_aside(statement, &atoms) => {
                self.remark(source, statement, act)
            }
            (Verb::Will, _) if is_order || !statement.is_negated => act.kind = ActKind::Promise(body),
            (Verb::Will | Verb::Done, _) => self.with_verb(verb, statement, act),
            _ if is_order
                || (is_action
                    && (follows_order || (verb == Verb::Hold && statement.marker == Marker::Dash))) =>
            {
                request(body, act)
            }
            (Verb::Reply, Opening::Verb { is_certain: true, .. }) => request(body, act),
            (Verb::Reply, _) if matches!(self.acts[source].kind, ActKind::Reply(None)) => {
                self.remark(source, statement, act)
            }
            _ if is_ban && is_action => act.kind = ActKind::Unclear(body),
            // `NO deploys; read-only until Monday` forbids nothing more.
            (_, Opening::Thing | Opening::Past) if is_ban && (says_instead || !self.is_list_item(&atoms)) => {
                self.remark(source, statement, act)
            }
            _ => self.with_verb(verb, statement, act),
        }
    }

    /// `; main = 1a2b3c4d5` and `; ETA ~1 h` give a value, and name nothing to do.
    fn is_aside(&self, statement: &Statement, atoms: &[Atom]) -> bool {
        let gives_value = atoms
            .get(1)
            .is_some_and(|second| matches!(second.kind, AtomKind::Equals | AtomKind::About | AtomKind::Time));
        gives_value && self.previous_on_line(statement).is_some()
    }

    /// Whether the words could name one more forbidden thing. A label, a value or an outcome could not.
    fn is_list_item(&self, atoms: &[Atom]) -> bool {
        let explains = |atom: &Atom| {
            atom.is(':')
                || matches!(atom.kind, AtomKind::Equals | AtomKind::Arrow)
                || self.model.word(atom).ends_with("-only")
                || self.model.action_of(atom).is_some_and(|found| found.tense == Tense::Past)
        };
        !atoms.iter().any(|atom| !atom.bracketed && explains(atom))
    }

    fn prohibition(&self, what: Phrase, act: &mut Act) {
        (act.kind, act.verb, act.verb_span) = (ActKind::Prohibit(what), Some(Verb::No), None);
        act.actor = if act.actor.span().is_some() { act.actor } else { Actor::Recipient };
    }

    /// A claim, which the `WHEN` or `UNTIL` of the act before it does not govern.
    fn remark(&self, source: usize, statement: &Statement, act: &mut Act) {
        (act.verb, act.verb_span, act.actor) = (None, None, Actor::Sender);
        let conditions = &self.model.message.conditions;
        let clauses = Span::new(self.acts[source].text.end, self.acts[source].span.end);
        let is_shed = |index: &usize| {
            clauses.contains(conditions[*index].keyword.start) && !conditions[*index].is(Keyword::If)
        };
        if self.previous_on_line(statement).is_some() && statement.branch == Branch::None {
            // The statement before has at most one clause of each kind that a part could mean.
            let chain = std::iter::successors(act.condition, |&index| conditions[index].parent);
            act.condition = chain.take(4).find(|index| !is_shed(index));
        }
    }

    fn relayed_part(&mut self, source: usize, statement: &Statement, act: &mut Act) {
        let (body, stage) = (statement.body, relay_stage(statement));
        let starts_with_quote = self.tokens(body).first().is_some_and(|first| first.is_opaque());
        match (self.tell(stage, body), &self.acts[source].kind) {
            (_, &ActKind::Tell { whom, .. }) if starts_with_quote => {
                act.kind = ActKind::Tell { stage, whom, what: body }
            }
            (own @ ActKind::Tell { whom: Some(whom), .. }, _) if !matches!(whom, Actor::Named(name) if !self.model.written(name).starts_with('@')) => {
                act.kind = own
            }
            _ => {
                let verb = statement.verb.filter(|_| statement.is_relay).unwrap_or(Verb::Do);
                act.verb = Some(verb);
                self.directive_part(verb, source, &Statement { is_relay: false, ..statement.clone() }, act);
                // An order after `TELL owner x;` is more of what the owner is told.
                let is_order = matches!(act.kind, ActKind::Request(_) | ActKind::Prohibit(_));
                if is_order && stage == Stage::Requested && statement.branch == Branch::None {
                    self.passed_on(statement, act);
                    (act.verb, act.verb_span) = (statement.verb, statement.verb_span);
                    act.doubt = Some(Doubt::PassedOn);
                }
            }
        }
    }

    fn question_part(&self, source: usize, statement: &Statement, act: &mut Act) {
        if let (ActKind::Ask(asked), true) =
            (&self.acts[source].kind, self.model.written(statement.span).ends_with(QUESTION_MARKS))
        {
            let text = statement.body.trimmed_of(self.model.text(), |c| QUESTION_MARKS.contains(&c));
            act.kind =
                ActKind::Ask(Question { text, asks_permission: false, mark: Slot::Filled(()), ..*asked });
        }
    }

    /// Another check if it names what ran, and otherwise more of the same one's result.
    fn check_part(&self, body: Phrase) -> ActKind {
        let names_command = self
            .model
            .atoms(body)
            .first()
            .is_some_and(|first| matches!(first.kind, AtomKind::Alias(_) | AtomKind::Code));
        match self.slot_colon(body) {
            Some(_) if names_command => self.check(body),
            _ => ActKind::Check { what: Span::at(body.start), result: Slot::Filled(body) },
        }
    }

    fn ownership_part(&mut self, body: Phrase) -> ActKind {
        let atoms = self.model.atoms(body);
        let has_owner = self.slot_colon(body).is_some_and(|colon| {
            let name = self.tokens(self.before(colon, body));
            self.file_label(self.tokens(body)).is_none()
                && (name.len() == crate::message::actor_length(self.model.text(), name)
                    || (name.len() == 1
                        && (name[0].is('?')
                            || self.model.atoms(self.after(colon, body)).first().is_some_and(is_file))))
        });
        match self.acts.last().map(|previous| &previous.kind) {
            _ if has_owner => self.ownership(body),
            Some(&ActKind::Own { who: Slot::Filled(who), .. })
                if atoms.first().is_some_and(is_file) && !self.model.is_clause(&atoms) =>
            {
                self.owned(who, body, false)
            }
            _ => ActKind::Claim(body),
        }
    }

    /// Whether the statement is an item of a request, or the branch of an `IF` about the recipient.
    pub fn is_addressed_to_recipient(&self, statement: &Statement) -> bool {
        let message = &self.model.message;
        let is_about_you = |index: usize| {
            let condition = &message.conditions[index];
            matches!(condition.kind, ConditionKind::Clause(Keyword::If | Keyword::Else))
                && self
                    .tokens(condition.text)
                    .first()
                    .is_some_and(|first| matches!(self.word(first), "you" | "your"))
        };
        self.is_item_of_request(statement) || statement.scope.is_some_and(is_about_you)
    }

    fn is_item_of_request(&self, statement: &Statement) -> bool {
        let lines = &self.model.message.lines;
        let is_request = |act: &Act| matches!(act.kind, ActKind::Request(_)) && act.actor == Actor::Recipient;
        let line = lines.partition_point(|line| line.span.end < statement.span.start);
        let above = || lines[..line].iter().rev().take(64).find(|line| line.marker != Marker::Dash);
        statement.marker != Marker::None
            && above().is_some_and(|above| {
                above.span.select(&self.acts, |act| act.span).last().is_some_and(is_request)
            })
    }
}

fn request(body: Phrase, act: &mut Act) {
    if act.verb != Some(Verb::Do) {
        act.verb_span = None;
    }
    (act.kind, act.verb) = (ActKind::Request(body), Some(Verb::Do));
    act.actor = if act.actor.span().is_some() { act.actor } else { Actor::Recipient };
}

fn is_file(atom: &Atom) -> bool {
    matches!(atom.kind, AtomKind::Path | AtomKind::Alias(_))
}

/// `phrase` from the atom with index `at` on.
fn from(atoms: &[Atom], at: usize, phrase: Phrase) -> Phrase {
    Span::new(atoms.get(at).map_or(phrase.end, |atom| atom.span.start), phrase.end)
}
