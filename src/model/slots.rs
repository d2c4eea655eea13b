//! Lowers the verbs whose text has parts: `FIX a -> b`, `OWN who: x`, `NUM n: #A #B`.

use super::act::{Act, ActKind, Correction, FileChange, Numbering, Order, Slot};
use super::actor::Actor;
use super::atom::{AtomKind, Phrase, Ref};
use super::lower::Lowering;
use crate::dictionary::Kind;
use crate::message::{Statement, edit_markup};
use crate::text::{Span, Token, TokenKind, is_space};
use crate::vocabulary::{Verb, is_sha};

/// What a fix leaves where a commit is missing.
pub const COMMIT_BLANK: &str = "<sha>";

impl<'m> Lowering<'m, '_> {
    /// The two sides of the arrow. One in brackets counts if there is no other: `FIX count (3 -> 4)`.
    fn sides(&mut self, body: Phrase) -> Option<(Phrase, Phrase)> {
        let tokens = self.tokens(body);
        let arrows =
            || (0..tokens.len().saturating_sub(1)).filter(|&index| tokens[index].kind == TokenKind::Arrow);
        // In `FIX 6 -> 4 pods -> WITHDRAWN`, the first arrow is part of what is withdrawn.
        let withdraws = |&index: &usize| self.word(&tokens[index + 1]) == "WITHDRAWN";
        let outer = || arrows().filter(|&index| !tokens[index].bracketed);
        let index = outer().find(withdraws).or_else(|| outer().next()).or_else(|| arrows().next())?;
        if tokens[index].bracketed {
            let open = tokens[..index].iter().rfind(|token| !token.bracketed);
            let close = tokens[index..].iter().find(|token| !token.bracketed);
            self.slot_words.extend(open.into_iter().chain(close).map(|bracket| bracket.span));
        }
        Some((self.before(&tokens[index], body), self.after(&tokens[index], body)))
    }

    /// Edit markup gives a new value too.
    fn new_value<T>(&self, found: Option<T>, body: Phrase) -> Slot<T> {
        let is_loose_end = |token: &Token| token.span.end == body.end;
        self.slot(found, |token| {
            (token.kind == TokenKind::Arrow && !is_loose_end(token))
                || edit_markup(self.word(token)).is_some()
        })
    }

    pub fn fix(&mut self, statement: &Statement) -> ActKind {
        let body = statement.body;
        let (sides, whose) = (self.sides(body), self.whose(body));
        let new = sides.map(|(_, new)| match self.tokens(new) {
            [first, ..] if self.word(first) == "WITHDRAWN" => {
                self.slot_words.push(first.span);
                Correction::Withdrawn(self.after(first, new))
            }
            _ => Correction::Replaced(new),
        });
        let restates = sides.and_then(|(_, new)| self.restated(statement, new));
        ActKind::Fix {
            old: sides.map_or(body, |(old, _)| old),
            whose,
            new: self.new_value(new, body),
            restates,
        }
    }

    /// The new value of a `FIX` as an act. A quoted one has the whole quote as its text.
    fn restated(&mut self, fix: &Statement, new: Phrase) -> Option<Box<Act>> {
        let first = self.tokens(new).first()?;
        let is_quote = matches!(first.kind, TokenKind::Quote { .. });
        let written = if is_quote { first.inner(self.model.text()) } else { new };
        let mut words = self.model.written(written).split(' ');
        let (name, next) = (words.next()?, words.next()?);
        let verb = Verb::parse(name)?;
        // `MERGED` and `READY` are statuses there, unless a pull request follows.
        let is_status = matches!(verb, Verb::Merged | Verb::Ready) && !next.starts_with('#');
        if is_status || matches!(verb, Verb::Fix | Verb::If | Verb::Def) {
            return None;
        }
        let is_negated = matches!(verb, Verb::Do | Verb::Will) && next == "NOT";
        let is_relay = matches!(verb, Verb::Will | Verb::Done) && next == "TELL";
        let head = name.len() + if is_negated || is_relay { 1 + next.len() } else { 0 };
        let statement = Statement {
            span: new,
            verb: Some(verb),
            verb_span: Some(Span::new(written.start, written.start + name.len())),
            inherits_from: None,
            is_negated,
            is_relay,
            actor: None,
            body: if is_quote { new } else { new.skip(head).trimmed(self.model.text()) },
            ..fix.clone()
        };
        // The words stay in the text of the `FIX`, and a question there takes no number from those round it.
        let (slot_words, questions) = (self.slot_words.len(), self.questions);
        let act = self.act(&statement);
        self.slot_words.truncate(slot_words);
        self.questions = questions;
        Some(Box::new(act))
    }

    /// `(mine)`, `(coord's)`, or the same before a comma in a longer aside.
    fn whose(&mut self, body: Phrase) -> Option<Actor> {
        let tokens = self.tokens(body);
        let (whose, span) =
            (0..tokens.len()).filter(|&index| tokens[index].is_outer('(')).find_map(|open| {
                let inside = &tokens[open + 1..];
                let end = inside
                    .iter()
                    .take(6)
                    .position(|token| [')', ',', ';'].iter().any(|&mark| token.is(mark)))?;
                let whose = match &inside[..end] {
                    [word] if self.word(word) == "mine" => Actor::Sender,
                    [word] if self.word(word) == "yours" => Actor::Recipient,
                    [name @ .., last] if last.kind == TokenKind::Possessive => {
                        Actor::read(self.model.text(), name)
                    }
                    _ => return None,
                };
                let first = if inside[end].is(')') { &tokens[open] } else { &inside[0] };
                Some((whose, first.span.to(inside[end].span)))
            })?;
        self.slot_words.push(span);
        Some(whose)
    }

    pub fn header(&mut self, body: Phrase) -> ActKind {
        let sides = self.sides(body);
        let before = sides.map_or(body, |(before, _)| before);
        let tokens = self.tokens(before);
        let is_value = |token: &Token| {
            token.is_opaque()
                || (self.word(token).contains(|c: char| c.is_ascii_digit())
                    && !self.word(token).starts_with('#'))
        };
        let is_inside = |token: &Token| {
            token.bracketed
                || self
                    .model
                    .notation_at(token.span.start)
                    .is_some_and(|atom| atom.span.start < token.span.start)
        };
        let mut starts = (1..tokens.len())
            .filter(|&index| !tokens[index - 1].meets(&tokens[index]) && !is_inside(&tokens[index]));
        let mut values = starts.clone().filter(|&index| is_value(&tokens[index]));
        let start = match (values.next(), values.next()) {
            // A quote before another value may be the field's name.
            (Some(first), Some(_)) if tokens[first].is_opaque() => None,
            (Some(first), _) => Some(first),
            (None, _) => starts.next().filter(|_| tokens.len() == 2 && !is_value(&tokens[0])),
        };
        let old = start.filter(|_| sides.is_some()).map(|index| &tokens[index]);
        ActKind::Header {
            field: old.map_or(before, |old| self.before(old, before)),
            old: old.map(|old| Span::new(old.span.start, before.end)),
            new: self.new_value(sides.map(|(_, new)| new), body),
        }
    }

    /// Whether `token` is a colon that opens a slot, as those of `a.rs:10` and `ci=lint:pass` do not.
    fn is_slot_colon(&self, token: &Token) -> bool {
        token.is(':')
            && self
                .model
                .notation_at(token.span.start)
                .is_none_or(|atom| matches!(atom.kind, AtomKind::Lines(lines) if !lines.is_of_file))
    }

    /// The colon between two slots: the first with a space after it, or else the first.
    pub fn slot_colon(&self, body: Phrase) -> Option<&'m Token> {
        let mut colons =
            self.tokens(body).iter().filter(|token| !token.bracketed && self.is_slot_colon(token));
        let is_spaced = |colon: &&Token| {
            colon.span.end == body.end || self.model.text()[colon.span.end..].starts_with(is_space)
        };
        colons.clone().find(is_spaced).or_else(|| colons.next())
    }

    pub fn check(&self, body: Phrase) -> ActKind {
        let colon = self.slot_colon(body);
        let gives_result = |token: &Token| {
            self.is_slot_colon(token)
                || (token.is(':')
                    && self.model.notation_at(token.span.start).is_some_and(|atom| atom.is_fact()))
        };
        ActKind::Check {
            what: colon.map_or(body, |colon| self.before(colon, body)),
            result: self.slot(colon.map(|colon| self.after(colon, body)), gives_result),
        }
    }

    /// Takes out each `ONLY` outside brackets, and says whether there was one.
    fn take_only(&mut self, tokens: &[Token]) -> bool {
        let before = self.slot_words.len();
        let model = self.model;
        let found = tokens.iter().filter(|token| !token.bracketed && model.written(token.span) == "ONLY");
        self.slot_words.extend(found.map(|token| token.span));
        self.slot_words.len() > before
    }

    pub fn ownership(&mut self, body: Phrase) -> ActKind {
        let Some(colon) = self.slot_colon(body) else {
            return ActKind::Own {
                who: self.slot(None, |token| self.is_slot_colon(token)),
                what: body,
                is_exclusive: false,
            };
        };
        let mut name = self.tokens(self.before(colon, body));
        let is_exclusive = self.take_only(name);
        if is_exclusive {
            name = name
                .split(|token| self.word(token) == "ONLY")
                .find(|part| !part.is_empty())
                .unwrap_or_default();
        }
        let who = Actor::read(self.model.text(), name);
        self.slot_words.extend(name.first().filter(|_| who.span().is_none()).map(|word| word.span));
        self.owned(who, self.after(colon, body), is_exclusive)
    }

    /// An `ONLY` inside a list is about one item, and so stays in it.
    pub fn owned(&mut self, who: Actor, what: Phrase, is_exclusive: bool) -> ActKind {
        let tokens = self.tokens(what);
        let only = tokens.iter().position(|token| self.word(token) == "ONLY");
        let is_item = |token: &Token| {
            let is_file = token.is_word() && self.word(token).contains(['/', '.', '_']);
            !token.bracketed
                && (is_file || token.is_opaque() || self.model.use_at(token.span.start).is_some())
        };
        let is_in_list =
            |token: &&Token| !matches!(self.word(token), "until" | "while" | "since" | "because");
        let is_last = |at: usize| !tokens[at + 1..].iter().take_while(is_in_list).any(is_item);
        let has_only = only.is_some_and(|at| at == 0 || is_last(at)) && self.take_only(tokens);
        ActKind::Own { who: Slot::Filled(who), what, is_exclusive: is_exclusive || has_only }
    }

    pub fn file_label(&self, tokens: &[Token]) -> Option<FileChange> {
        let [label, colon, ..] = tokens else { return None };
        match self.word(label) {
            _ if label.bracketed || !colon.is(':') => None,
            "new" => Some(FileChange::New),
            "gone" => Some(FileChange::Deleted),
            "not" => Some(FileChange::Untouched),
            _ => None,
        }
    }

    /// A label covers the files up to the next one.
    pub fn files(&mut self, body: Phrase) -> ActKind {
        let total = self.total_in(body);
        let body = Span::new(body.start, total.map_or(body.end, |total| total.start));
        let tokens = self.tokens(body);
        // `ONLY (source)` may leave other files open, so it stays among the writer's words.
        let is_qualified = |next: &[Token]| {
            self.word(&next[0]) == "ONLY"
                && next[1].is('(')
                && self.word(&next[2]).starts_with(char::is_alphabetic)
        };
        let is_exclusive = !tokens.windows(3).any(is_qualified) && self.take_only(tokens);
        let (mut groups, mut change, mut start) = (Vec::new(), FileChange::Touched, body.start);
        let mut close = |change, span: Span| {
            let span = span.trimmed_of(self.model.text(), |c| c == ',' || is_space(c));
            let is_empty = matches!(self.model.written(span), "" | "ONLY");
            groups.extend((!is_empty).then_some((change, span)));
        };
        let mut labels = Vec::new();
        for (index, token) in tokens.iter().enumerate() {
            if let Some(label) = self.file_label(&tokens[index..]) {
                close(change, Span::new(start, token.span.start));
                (change, start) = (label, tokens[index + 1].span.end);
                labels.push(token.span);
            } else if change == FileChange::New
                && token.is_outer(',')
                && tokens.get(index + 1).is_some_and(|next| self.is_existing_file(next))
            {
                close(change, Span::new(start, token.span.start));
                (change, start) = (FileChange::Touched, token.span.end);
            }
        }
        close(change, Span::new(start, body.end));
        self.slot_words.extend(labels);
        ActKind::Files { groups, is_exclusive, total }
    }

    fn total_in(&self, files: Phrase) -> Option<Span> {
        let last = self.model.notation_in(files).last()?;
        let before = self.tokens(Span::new(files.start, last.span.start)).last()?;
        let is_final = matches!(last.kind, AtomKind::Diffstat { .. }) && last.span.end == files.end;
        (is_final && self.word(before) == "ONLY").then_some(last.span)
    }

    /// A file with line numbers, or with an alias of its own, is not new.
    fn is_existing_file(&self, name: &Token) -> bool {
        self.model
            .use_at(name.span.start)
            .is_some_and(|used| used.definition.kind() == Kind::Plain && used.definition.source.is_some())
            || self
                .model
                .notation_at(name.span.end)
                .is_some_and(|atom| matches!(atom.kind, AtomKind::Lines(_)))
    }

    pub fn order(&mut self, body: Phrase) -> ActKind {
        let tokens = self.tokens(body);
        let order = match tokens {
            [any, _, ..] if self.word(any) == "any" => {
                self.slot_words.push(any.span);
                Some(Order::Any(self.after(any, body)))
            }
            _ => {
                let items = tokens
                    .split(|token| token.is_outer('>'))
                    .map(|item| Some(item.first()?.span.to(item.last()?.span)));
                self.slot_words
                    .extend(tokens.iter().filter(|token| token.is_outer('>')).map(|token| token.span));
                items.collect::<Option<Vec<_>>>().filter(|items| items.len() > 1).map(Order::Sequence)
            }
        };
        ActKind::Order(self.slot(order, |token| token.is('>') || self.word(token) == "any"))
    }

    pub fn numbering(&mut self, body: Phrase) -> ActKind {
        let (number, is_pool, colon) = match self.tokens(body) {
            [number, colon, ..] if colon.is(':') => (number, false, colon),
            [number, plus, colon, ..] if plus.is('+') && colon.is(':') => (number, true, colon),
            _ => return ActKind::Number(None),
        };
        let list = self.after(colon, body);
        let refs: Vec<(Ref, Span)> = self.outer_refs(list).collect();
        let ends = refs.iter().skip(1).map(|(_, next)| next.start).chain([list.end]);
        let detail =
            |start, end| Span::new(start, end).trimmed_of(self.model.text(), |c| c == ',' || is_space(c));
        let items: Vec<_> =
            refs.iter().zip(ends).map(|(&(item, span), end)| (item, detail(span.end, end))).collect();
        let first = self.word(number).parse().ok();
        let is_whole = (first.is_some() || (is_pool && matches!(self.word(number), "n" | "N")))
            && refs.first().is_some_and(|(_, span)| span.start == list.start);
        self.slot_words.extend(is_whole.then(|| Span::new(number.span.start, colon.span.start)));
        ActKind::Number(is_whole.then_some(Numbering { first, first_span: number.span, is_pool, items }))
    }

    fn outer_refs(&self, phrase: Phrase) -> impl Iterator<Item = (Ref, Span)> + use<'m> {
        self.model.notation_in(phrase).iter().filter_map(|atom| match atom.kind {
            AtomKind::Ref(found) if !atom.bracketed => Some((found, atom.span)),
            _ => None,
        })
    }

    fn names_request(&self, token: &Token) -> bool {
        self.word(token).contains('#') || token.kind == TokenKind::Url
    }

    pub fn merge(&self, body: Phrase) -> ActKind {
        let request = self.outer_refs(body).next().filter(|(_, span)| span.start == body.start);
        let rest = request.map_or(body, |(_, span)| Span::new(span.end, body.end));
        let is_commit = |token: &Token| {
            is_sha(self.word(token).trim_matches('`')) || self.model.stands_for_commit(token.span)
        };
        let commit = self.tokens(rest).first().filter(|first| request.is_some() && is_commit(first));
        let has_blank = || self.model.written(body).contains(COMMIT_BLANK);
        ActKind::Merged {
            request: self.slot(request.map(|(found, _)| found), |token| self.names_request(token)),
            commit: self.slot(commit.map(|commit| commit.span), |token| {
                is_commit(token) || (token.is('<') && has_blank())
            }),
            rest: commit.map_or(rest, |commit| self.after(commit, body)),
        }
    }

    pub fn readiness(&self, body: Phrase) -> ActKind {
        let (mut requests, mut end) = (Vec::new(), body.start);
        for (found, span) in self.outer_refs(body) {
            if !matches!(self.model.written(Span::new(end, span.start)).trim(), "" | "," | "+" | "&" | "and")
            {
                break;
            }
            requests.push(found);
            end = span.end;
        }
        let rest = Span::new(end, body.end);
        let except = self.model.exception_in(rest);
        ActKind::Ready {
            requests: self
                .slot(Some(requests).filter(|found| !found.is_empty()), |token| self.names_request(token)),
            facts: except.map_or(rest, |(word, _)| Span::new(rest.start, word.start)),
            except: except.map(|(_, text)| text),
        }
    }

    pub fn definition(&self, body: Phrase) -> ActKind {
        let def = self.model.def_named_at(body.start).filter(|def| !def.expansion.is_empty());
        let equals = def.and_then(|def| {
            self.tokens(Span::new(def.name_span.end, body.end)).iter().find(|token| token.is('='))
        });
        match def.zip(equals) {
            Some((_, equals)) => ActKind::Define {
                name: Slot::Filled(self.before(equals, body)),
                meaning: self.after(equals, body),
            },
            None => ActKind::Define { name: Slot::Missing, meaning: body },
        }
    }
}
