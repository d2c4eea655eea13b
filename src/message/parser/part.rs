//! Reads one `;` part into statements: its leading clauses, actor, verb, text and trailing clauses.

use super::joints::is_question_mark;
use super::leads::lead_after;
use super::words::{clause_text, position, skip_separator, span_of};
use super::{Inherited, Parser};
use crate::message::{Branch, ConditionKind, Marker, Statement, actor_length};
use crate::text::{Span, Token};
use crate::vocabulary::{Keyword, Verb};

impl Parser<'_, '_> {
    /// One `;` part, which `THEN`, `ELSE` and joints may divide into several statements.
    pub(super) fn part(&mut self, marker: Marker, mut tokens: &[Token], mut inherited: Inherited) {
        let mut lead = None;
        while let Some(first) = tokens.first() {
            if self.attach_lone_clause(tokens, inherited) {
                return;
            }
            let index = self.message.statements.len();
            let mut statement = Statement::starting_at(first.span, marker);
            (statement.scope, statement.header, statement.lead) = (inherited.scope, self.header, lead);
            if self.pass_on(tokens, &mut statement, inherited) {
                return self.message.statements.push(statement);
            }
            let own = self.after_own_lead(tokens, &mut statement, inherited);
            let (rest, outer_scope) = self.statement(own, &mut statement, inherited.verb_source);
            self.share_lead(&mut statement);
            self.message.statements.push(statement);
            let follows_question = tokens[..tokens.len() - rest.len()].last().is_some_and(is_question_mark);
            (tokens, inherited, lead) = (rest, self.continuing(index), None);
            // What follows a joint is inside the conditions that lead the statement, and none that trail it.
            if let Some(joint) = rest.first().filter(|joint| !joint.is_word()) {
                (tokens, lead) = (&rest[1..], lead_after(joint, index));
                (inherited.scope, inherited.verb_source) = (outer_scope, None);
            } else if follows_question && self.words.opens_statement(rest) {
                (inherited.scope, inherited.verb_source) = (outer_scope, None);
            }
        }
    }

    /// Reads one statement. Gives the tokens after it, and its scope without the clauses that trail it.
    fn statement<'k>(
        &mut self,
        tokens: &'k [Token],
        statement: &mut Statement,
        mut verb_source: Option<usize>,
    ) -> (&'k [Token], Option<usize>) {
        let index = self.message.statements.len();
        let after_lead = self.lead(tokens, statement, &mut verb_source);
        if statement.branch != Branch::None && !after_lead.is_empty() {
            statement.span.start = self.branch_start(tokens, after_lead);
        }
        let lead_end = span_of(&tokens[..tokens.len() - after_lead.len()], statement.span.start).end;
        let after_head = self.head(after_lead, statement, verb_source);
        let head_end = span_of(&after_lead[..after_lead.len() - after_head.len()], lead_end).end;
        let body = self.body_length(statement, after_head);
        let is_only = body > 0
            && !matches!(statement.verb, Some(Verb::Files | Verb::Own))
            && self.words.is_only_clause(&after_head[body - 1..]);
        statement.body = span_of(&after_head[..body - usize::from(is_only)], head_end);
        let (first_clause, outer_scope) = (self.message.conditions.len(), statement.scope);
        let end = self.own_length(statement, after_head, body);
        let unread = self.clauses(&after_head[body..end], &mut statement.scope, index).len();
        let rest = &after_head[end - unread..];
        if let Some(clause) = self.message.conditions.get_mut(first_clause) {
            clause.is_only = is_only;
        }
        statement.span.end = span_of(&tokens[..tokens.len() - rest.len()], head_end).end;
        self.name_unfinished_if(statement, after_lead.is_empty());
        (rest, outer_scope)
    }

    /// How many of the tokens after a verb can be its statement's, given that the first `body` are its text.
    fn own_length(&self, statement: &Statement, tokens: &[Token], body: usize) -> usize {
        if statement.verb != Some(Verb::Ask) {
            return tokens.len();
        }
        let ends = |&at: &usize| {
            matches!(self.words.keyword(&tokens[at..]), Some(Keyword::Then | Keyword::Else))
                || self.words.ends_question(statement, &tokens[at - 1], &tokens[at..])
        };
        (body.max(1)..tokens.len()).find(ends).unwrap_or(tokens.len())
    }

    /// A report, a `DEF`, a corrected clause and an inner `IF` hold no clause of the statement's own.
    fn body_length(&mut self, statement: &Statement, tokens: &[Token]) -> usize {
        let is_verbatim = statement.reported.is_some()
            || statement.verb == Some(Verb::Def)
            || (statement.verb == Some(Verb::Fix) && self.words.corrects_clause(tokens));
        if is_verbatim {
            return tokens.len();
        }
        let length = self.words.body_length(statement, tokens);
        if !self.words.holds_if(statement, tokens, length) {
            return length;
        }
        self.note_inner_keywords(tokens);
        tokens.len()
    }

    /// A branch is written from just after its `THEN` or `ELSE`.
    fn branch_start(&self, tokens: &[Token], after_lead: &[Token]) -> usize {
        let lead = tokens.len() - after_lead.len();
        let is_branch = |index: &usize| {
            matches!(self.words.keyword(&tokens[*index..]), Some(Keyword::Then | Keyword::Else))
        };
        tokens[(0..lead).rfind(is_branch).map_or(0, |index| index + 1)].span.start
    }

    /// An `IF` with nothing after its condition is a statement, so that its text is kept.
    fn name_unfinished_if(&self, statement: &mut Statement, is_empty: bool) {
        let condition = statement.scope.map(|index| &self.message.conditions[index]);
        if let Some(unfinished) = condition.filter(|condition| is_empty && condition.lacks_then) {
            (statement.verb, statement.verb_span, statement.inherits_from) =
                (Some(Verb::If), Some(unfinished.keyword), None);
        }
    }

    /// `HOLD x; UNTIL c`: a part with only clauses completes the statement before it.
    fn attach_lone_clause(&mut self, tokens: &[Token], inherited: Inherited) -> bool {
        let is_clause =
            matches!(self.words.keyword(tokens), Some(Keyword::When | Keyword::Until | Keyword::Unless));
        let has_more = |rest: &[Token]| {
            self.words.starts_act(rest)
                || matches!(self.words.keyword(rest), Some(Keyword::Then | Keyword::Else))
        };
        let Some(verb_source) =
            inherited.verb_source.filter(|_| is_clause && position(tokens, has_more) == tokens.len())
        else {
            return false;
        };
        let before = self.message.statements[verb_source].scope;
        let mut scope = before;
        self.clauses(tokens, &mut scope, verb_source);
        self.message.statements[verb_source].scope = scope;
        for anchor in self.anchors.last_mut().into_iter().filter(|anchor| anchor.inherited.scope == before) {
            anchor.inherited.scope = scope;
        }
        true
    }

    /// Reads the `IF … THEN`, `ELSE` and leading clauses before a statement's verb.
    fn lead<'k>(
        &mut self,
        mut tokens: &'k [Token],
        statement: &mut Statement,
        verb_source: &mut Option<usize>,
    ) -> &'k [Token] {
        let index = self.message.statements.len();
        let mut has_clause = false;
        while let Some(keyword) = self.words.keyword(tokens) {
            let (word, rest) = (tokens[0].span, &tokens[1..]);
            self.message.keywords.push((word, keyword, index));
            tokens = match keyword {
                Keyword::Then => {
                    statement.branch = self.then(statement, verb_source, has_clause);
                    rest
                }
                Keyword::Else => {
                    let open = self.open_ifs.pop();
                    // Straight after a clause that is no IF, the ELSE is that clause's.
                    let own = open.map(|(condition, _)| condition).or(statement.scope.filter(|_| has_clause));
                    let condition = own.map(|condition| &self.message.conditions[condition]);
                    let (text, parent) =
                        condition.map_or((Span::at(word.end), None), |found| (found.text, found.parent));
                    statement.scope =
                        Some(self.condition(ConditionKind::Clause(keyword), word, text, parent));
                    statement.branch = Branch::Else;
                    *verb_source = open.map_or(*verb_source, |(_, then)| then.filter(|&then| then < index));
                    rest
                }
                _ => {
                    let mut length = self.leading_clause_length(keyword, rest);
                    let colon = self.words.colon_for_then(&rest[..length]);
                    if let Some(colon) = colon.filter(|_| self.words.keyword(&rest[length..]).is_none()) {
                        (length, statement.branch, *verb_source) = (colon, Branch::Then, None);
                    }
                    let text = clause_text(&rest[..length], word.end);
                    let condition =
                        self.condition(ConditionKind::Clause(keyword), word, text, statement.scope);
                    if keyword == Keyword::If {
                        self.message.conditions[condition].lacks_then = true;
                        self.open_ifs.push((condition, Some(index)));
                        *verb_source = None;
                    }
                    (statement.scope, has_clause) = (Some(condition), true);
                    &rest[length..]
                }
            };
            tokens = skip_separator(tokens);
        }
        tokens
    }

    fn then(
        &mut self,
        statement: &mut Statement,
        verb_source: &mut Option<usize>,
        has_clause: bool,
    ) -> Branch {
        let index = self.message.statements.len();
        match self.open_ifs.last_mut() {
            Some((condition, then)) if self.message.conditions[*condition].lacks_then => {
                self.message.conditions[*condition].lacks_then = false;
                statement.scope = statement.scope.filter(|_| has_clause).or(Some(*condition));
                (*then, *verb_source) = (Some(index), None);
                Branch::Then
            }
            _ if has_clause => Branch::Then,
            _ => {
                // `… UNTIL c THEN x` does x when c holds, and not until then.
                let ended = statement
                    .scope
                    .map(|scope| self.message.conditions[scope].clone())
                    .filter(|found| found.is(Keyword::Until));
                if let Some(until) = ended {
                    statement.scope = Some(self.condition(
                        ConditionKind::Clause(Keyword::When),
                        until.keyword,
                        until.text,
                        until.parent,
                    ));
                    self.message.conditions.last_mut().into_iter().for_each(|when| when.owner = until.owner);
                }
                Branch::Next
            }
        }
    }

    /// An `IF`'s condition runs to its `THEN`. Without one, and for other clauses, a verb ends it.
    fn leading_clause_length(&self, keyword: Keyword, tokens: &[Token]) -> usize {
        if keyword != Keyword::If {
            return position(tokens, |rest| {
                self.words.keyword(rest).is_some() || self.words.starts_act(rest)
            });
        }
        let branch = self.words.next_branch(tokens);
        match self.words.keyword(&tokens[branch..]) {
            Some(Keyword::Then) => branch,
            _ => position(&tokens[..branch], |rest| self.words.starts_act(rest)),
        }
    }

    /// Reads the actor and verb, or takes them from `verb_source`.
    fn head<'k>(
        &mut self,
        tokens: &'k [Token],
        statement: &mut Statement,
        verb_source: Option<usize>,
    ) -> &'k [Token] {
        if let Some(length) = self.words.report_length(tokens).filter(|_| statement.branch == Branch::None) {
            statement.reported = Some(span_of(&tokens[..length], 0));
            return &tokens[length + 1..];
        }
        let (actor, rest) = tokens.split_at(actor_length(self.words.text, tokens));
        let actor = (!actor.is_empty()).then(|| span_of(actor, 0));
        if let Some(verb) = self.words.verb(rest).filter(|&verb| verb != Verb::If) {
            (statement.actor, statement.verb, statement.verb_span) = (actor, Some(verb), Some(rest[0].span));
            let mut rest = &rest[1..];
            statement.is_negated = matches!(verb, Verb::Will | Verb::Do) && self.words.first(rest) == "NOT";
            rest = &rest[usize::from(statement.is_negated)..];
            statement.is_relay = matches!(verb, Verb::Will | Verb::Done) && self.words.first(rest) == "TELL";
            return skip_separator(&rest[usize::from(statement.is_relay)..]);
        }
        if let Some(actor) = actor.filter(|_| statement.branch != Branch::None && !rest.is_empty()) {
            statement.actor = Some(actor);
            return rest;
        }
        // A branch after a forbidden act is not itself forbidden.
        let is_released = statement.branch != Branch::None;
        if let Some(index) =
            verb_source.filter(|&index| !(is_released && self.message.statements[index].is_negative()))
        {
            statement.inherit(&self.message.statements[index], index);
        }
        tokens
    }

    /// Reads the clauses after a statement's text, up to a `THEN` or `ELSE`.
    fn clauses<'k>(
        &mut self,
        mut tokens: &'k [Token],
        scope: &mut Option<usize>,
        owner: usize,
    ) -> &'k [Token] {
        while let Some(keyword) =
            self.words.keyword(tokens).filter(|word| !matches!(word, Keyword::Then | Keyword::Else))
        {
            let (word, rest) = (tokens[0].span, &tokens[1..]);
            let length = position(rest, |rest| self.words.ends_clause(rest));
            // In `DO a WHEN x; b WHEN y`, y takes the place of x. A `- ` line stays inside x.
            let replaced = scope.map(|index| &self.message.conditions[index]).filter(|inherited| {
                let is_from_earlier_part =
                    inherited.owner != owner && inherited.keyword.start >= self.line_start;
                inherited.is(keyword) && keyword != Keyword::If && is_from_earlier_part
            });
            let parent = replaced.map_or(*scope, |inherited| inherited.parent);
            let condition = self.condition(
                ConditionKind::Clause(keyword),
                word,
                clause_text(&rest[..length], word.end),
                parent,
            );
            self.message.conditions[condition].owner = owner;
            self.message.keywords.push((word, keyword, owner));
            if keyword == Keyword::If {
                self.open_ifs.push((condition, Some(owner)));
            }
            (*scope, tokens) = (Some(condition), &rest[length..]);
        }
        tokens
    }
}
