//! Finds what a message asks for or promises, in its statements and in its prose.

use super::awaited::MAX_DEPTH;
use super::item::Debt;
use crate::message::LineKind;
use crate::model::{Act, ActKind, Actor, AtomKind, Clause, Force, Model, Opening, Words};
use crate::text::Span;
use crate::vocabulary::{Keyword, Sense, Usage, WordClass};

pub struct Asked<'m> {
    pub kind: Debt,
    pub actor: Actor,
    /// All of it, with its own condition and the details that follow it.
    pub span: Span,
    pub clause: Option<&'m Clause>,
    pub source: Source<'m>,
}

pub enum Source<'m> {
    Statement(&'m Act),
    /// With the clause of its sentence that sets a condition.
    Prose(Option<&'m Clause>),
}

impl Asked<'_> {
    /// The condition of its `IF`, and whether it is the `ELSE`.
    pub fn branch(&self, model: &Model<'_>) -> Option<(Span, bool)> {
        match self.source {
            Source::Statement(act) => {
                let mut conditions = model.conditions_of(act).take(MAX_DEPTH);
                let found = conditions.find(|found| found.is(Keyword::If) || found.is(Keyword::Else))?;
                Some((found.text, found.is(Keyword::Else)))
            }
            Source::Prose(condition) => {
                condition.filter(|clause| clause.force == Force::Condition).map(|clause| (clause.span, false))
            }
        }
    }
}

/// In order. The headline counts only if nothing else asks for anything, since the body repeats it.
pub fn asked<'m>(model: &'m Model<'_>) -> Vec<Asked<'m>> {
    let mut found = in_statements(model);
    let mut is_quoted = false;
    for pair in model.message.lines.windows(2) {
        // Prose after a colon is text to copy or to pass on.
        if pair[0].kind != LineKind::Prose {
            is_quoted = pair[0].kind == LineKind::Statements && model.written(pair[0].span).ends_with(':');
        }
        if !is_quoted {
            found.extend(in_prose(model, model.clauses_in(&pair[1])));
        }
    }
    let has_statements = model.acts.iter().any(|act| act.verb.is_some());
    if found.is_empty() || !has_statements {
        let headline = model.message.lines.first().map_or(&[][..], |line| model.clauses_in(line));
        let may_be_repeated = |asked: &Asked<'_>| has_statements && is_restated(model, asked);
        found.extend(in_prose(model, headline).into_iter().filter(|asked| !may_be_repeated(asked)));
    }
    found.sort_by_key(|asked| asked.span.start);
    number_questions(&mut found);
    found
}

/// A reader answers the first question in prose with `A1`, unless an `ASK` has that number.
fn number_questions(found: &mut [Asked<'_>]) {
    if found.iter().any(|asked| matches!(asked.kind, Debt::Question(1..))) {
        return;
    }
    let questions = found.iter_mut().filter(|asked| matches!(asked.kind, Debt::Question(_)));
    questions.zip(1..).for_each(|(asked, number)| asked.kind = Debt::Question(number));
}

/// Whether a statement that is no debt, such as a `GO` or a `FIX`, may say what the headline does.
fn is_restated(model: &Model<'_>, asked: &Asked<'_>) -> bool {
    let directs = |act: &Act| {
        use ActKind::{Abstain, Fix, Go, Order, Prohibit, Reply};
        matches!(act.kind, Go(_) | Prohibit(_) | Abstain(_) | Fix { .. } | Order(_) | Reply(None))
    };
    asked.kind == Debt::Commitment || model.acts.iter().any(directs)
}

fn in_statements<'m>(model: &'m Model<'_>) -> Vec<Asked<'m>> {
    let mut found: Vec<Asked<'m>> = Vec::new();
    // The last act that belongs to the last item.
    let mut last = None;
    for (index, act) in model.acts.iter().enumerate() {
        let clauses = model.clauses_of(act);
        let kind = Debt::of(act).filter(|_| !is_detail(model, act));
        if let Some(kind) = kind {
            let (actor, clause) = (debtor(act, kind), clauses.last());
            found.push(Asked {
                kind,
                actor,
                span: with_condition(model, act),
                clause,
                source: Source::Statement(act),
            });
            last = Some(index);
        } else if act.continues.is_some() && last.is_some_and(|last| last + 1 == index) {
            found.last_mut().into_iter().for_each(|asked| asked.span = asked.span.to(act.span));
            last = Some(index);
        } else if act.reported_by.is_none() {
            found.extend(in_prose(model, clauses));
        }
    }
    found
}

/// A branch is written from its `THEN` or `ELSE` on. An item starts at the `IF` or the `ELSE`.
fn with_condition(model: &Model<'_>, act: &Act) -> Span {
    let own = model.conditions_of(act).take(MAX_DEPTH).filter(|found| model.is_own(found, act));
    Span::new(own.map(|found| found.keyword.start).fold(act.span.start, usize::min), act.span.end)
}

fn debtor(act: &Act, kind: Debt) -> Actor {
    match (kind, &act.kind) {
        (Debt::Question(_), _) => Actor::Recipient,
        (_, ActKind::Fix { restates: Some(restated), .. }) => restated.actor,
        _ => act.actor,
    }
}

/// Whether a part only inherits its verb, and says how things are or adds a detail: `main = c8e4a19b7`.
fn is_detail(model: &Model<'_>, act: &Act) -> bool {
    let Some(source) = act.continues.map(|index| &model.acts[index]) else { return false };
    let has_own_condition = model.conditions_of(act).next().is_some_and(|found| model.is_own(found, act));
    if act.head.is_some() || has_own_condition || act.is_next {
        return false;
    }
    let is_listed = source.text.is_empty() || act.header.is_some_and(|header| header.is_announced);
    let atoms = model.atoms(act.text);
    match (&act.kind, model.opening(&atoms)) {
        (ActKind::Hold { .. } | ActKind::Reply(_), _) => !is_listed,
        (_, Opening::Verb { .. } | Opening::Command(_) | Opening::Rule(_)) => false,
        (_, Opening::Thing) if is_listed || act.step.is_some() => false,
        (_, Opening::Thing) => !atoms.iter().any(|atom| atom.kind == AtomKind::Arrow && !atom.bracketed),
        (_, Opening::Clause | Opening::Past | Opening::Negation(_)) => !source.text.is_empty(),
    }
}

fn in_prose<'m>(model: &Model<'_>, clauses: &'m [Clause]) -> Vec<Asked<'m>> {
    clauses
        .chunk_by(|a, b| a.sentence == b.sentence)
        .flat_map(|sentence| in_sentence(model, sentence))
        .collect()
}

/// The items divide the sentence between them.
fn in_sentence<'m>(model: &Model<'_>, sentence: &'m [Clause]) -> Vec<Asked<'m>> {
    let condition = sentence.iter().find(|clause| clause.force.is_conditional());
    let mut found: Vec<Asked<'m>> = Vec::new();
    for (index, clause) in sentence.iter().enumerate() {
        let Some(kind) = debt_in_prose(model, clause, condition) else { continue };
        let mut span = clause.sentence;
        if let Some(last) = found.last_mut() {
            // "I will fix it and get the check green" is one promise.
            if kind == Debt::Commitment && last.kind == kind {
                continue;
            }
            last.span.end = sentence[index - 1].span.end.max(last.span.start);
            span.start = clause.span.start;
        }
        let actor = if kind == Debt::Commitment { clause.actor } else { Actor::Recipient };
        found.push(Asked { kind, actor, span, clause: Some(clause), source: Source::Prose(condition) });
    }
    found
}

/// Good manners ask for nothing, and nor does "let me know if anything is unclear".
fn debt_in_prose(model: &Model<'_>, clause: &Clause, condition: Option<&Clause>) -> Option<Debt> {
    if !clause.is_prose || clause.has(Sense::Pleasantry) {
        return None;
    }
    let content = clause.content();
    let is_if = condition.is_some_and(|clause| clause.force == Force::Condition);
    match clause.force {
        Force::Question => Some(Debt::Question(0)),
        Force::Reply if !is_if && !clause.has(Sense::IfAnything) => Some(Debt::Reply),
        Force::Request if is_plain_request(model, clause) => Some(Debt::Request),
        Force::Commitment if matches!(clause.actor, Actor::Sender | Actor::Owner(_)) && !is_if => {
            let tells = content.starts_with_sense(Sense::Tell)
                || content.get(1).is_some_and(|next| next.has(Sense::Recipient));
            let only_waits = content.starts_with_sense(Sense::Restraint) && !tells;
            (!only_waits && content.len() > 1).then_some(Debt::Commitment)
        }
        _ => None,
    }
}

/// "Next update at noon" has the form of an order.
fn is_plain_request(model: &Model<'_>, clause: &Clause) -> bool {
    let content = clause.content();
    if clause.has(Sense::Withdrawal) || content.starts_with_sense(Sense::Courtesy) {
        return false;
    }
    let has_object = content.get(1).is_some_and(|next| {
        next.atom.is_identifier() || next.is_class(WordClass::Determiner) || next.is_class(WordClass::Pronoun)
    });
    let verb = content.first().and_then(|first| model.action_of(&first.atom));
    clause.has(Sense::Please)
        || clause.has(Sense::Requesting)
        || has_object
        || verb.is_some_and(|verb| verb.usage == Usage::OnlyVerb)
}
