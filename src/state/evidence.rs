//! What one message says that could settle an earlier one, clause by clause.

use super::party::{Party, Place, Sent};
use super::terms::{Key, KeyFilter, Lexicon, Terms};
use crate::message::LineKind;
use crate::model::{Act, ActKind, Actor, Atom, AtomKind, Correction, FileChange, Model, Slot, Stage};
use crate::text::Span;
use crate::vocabulary::{Cue, Verb, cue};
use rustc_hash::FxHashMap;

/// Reports of one message that are looked at for one key or number.
const MAX_REPORTS_PER_KEY: usize = 8;

/// How a clause bears on what is owed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    /// `DONE`.
    Done,
    /// `CHK`.
    Check,
    /// Says how things are.
    Fact,
    /// `FILES`.
    Edit,
    /// `GO` or `DEC`.
    Consent,
    /// `DO`.
    Request,
    /// `NO`, `HOLD`, `ACK` and the like, which can answer a question but report no work.
    Direction,
    /// Speaks of what is still to be done or found out.
    Pending,
    /// What a `FIX` takes back.
    Withdrawal,
    /// What a `FIX` replaces.
    Replacement,
    /// What a `FIX` replaces with a whole new statement.
    Restatement,
}

#[derive(Debug)]
pub struct Report {
    /// Of the statement or line that holds it.
    pub span: Span,
    pub role: Role,
    pub doer: Party,
    pub terms: Terms,
    /// It says that something is not so, fails, or is as before.
    pub is_negative: bool,
    pub is_failure: bool,
    pub is_unchanged: bool,
    /// It is a sentence, and no statement.
    pub is_prose: bool,
}

pub struct Evidence {
    pub sent: Sent,
    /// The words by which others would name its two ends.
    pub sender: Option<Key>,
    pub recipient: Option<Key>,
    pub reports: Vec<Report>,
    filter: KeyFilter,
    by_key: FxHashMap<Key, Vec<usize>>,
    by_number: FxHashMap<u64, Vec<usize>>,
    /// The first line, if it opens with a yes or a no.
    pub verdict: Option<Span>,
    pub first_line: Span,
    /// Whether any report withdraws or replaces something.
    pub takes_back: bool,
    has_other_doers: bool,
    cues: Vec<Cue>,
}

/// How much of a phrase a message repeats.
#[derive(Clone, Copy, Default)]
pub struct Overlap<'e> {
    pub matched: usize,
    pub total: usize,
    pub has_object: bool,
    pub has_verb: bool,
    pub has_reference: bool,
    /// The report that repeats the most.
    pub best: Option<&'e Report>,
}

/// The statement that settles an item.
#[derive(Clone, Copy, Debug)]
pub struct Settlement {
    pub by: Place,
    /// False for a likely match.
    pub is_certain: bool,
}

impl Settlement {
    pub(super) fn certain(by: Place) -> Self {
        Self { by, is_certain: true }
    }

    pub(super) fn likely(by: Place) -> Self {
        Self { by, is_certain: false }
    }
}

impl Role {
    /// Whether it tells of something that has happened.
    pub fn is_news(self) -> bool {
        matches!(self, Self::Done | Self::Check | Self::Fact | Self::Edit)
    }
}

impl Overlap<'_> {
    /// Whether at least this percentage of the things is matched.
    pub fn covers(&self, percent: usize) -> bool {
        self.matched > 0 && self.matched * 100 >= self.total * percent
    }

    /// Whether it is unlikely to be chance.
    pub fn is_strong(&self) -> bool {
        (self.matched >= 2 && self.covers(40)) || self.matched >= 3 || self.covers(100)
    }
}

impl Evidence {
    pub fn of(model: &Model<'_>, sent: &Sent, lexicon: &mut Lexicon) -> Self {
        let mut reader = Reader { model, sent, lexicon, reports: Vec::new(), cues: Vec::new() };
        model.acts.iter().for_each(|act| reader.act(act));
        let message = &model.message;
        for line in
            message.lines.iter().filter(|line| line.kind != LineKind::Code && !message.has_statements(line))
        {
            reader.clauses(line.span, line.span, Role::Fact, &sent.from, true);
        }
        let Reader { reports, cues, .. } = reader;
        let (mut by_key, mut by_number) = (FxHashMap::default(), FxHashMap::default());
        let add = |list: &mut Vec<usize>, index| {
            list.extend((list.len() < MAX_REPORTS_PER_KEY && list.last() != Some(&index)).then_some(index));
        };
        for (index, report) in reports.iter().enumerate() {
            report.terms.keys().for_each(|key| add(by_key.entry(key).or_default(), index));
            report
                .terms
                .refs
                .iter()
                .for_each(|&(_, number)| add(by_number.entry(number).or_default(), index));
        }
        let mut filter = KeyFilter::default();
        by_key.keys().for_each(|&key| filter.add(key));
        let first_line = message.lines.first().map_or(Span::at(0), |line| line.span);
        let verdict = opens_with_verdict(model, first_line).then_some(first_line);
        let [sender, recipient] = [&sent.from, &sent.to].map(|party| lexicon.word(party.name()?));
        let takes_back = reports
            .iter()
            .any(|report| matches!(report.role, Role::Withdrawal | Role::Replacement | Role::Restatement));
        let has_other_doers = reports.iter().any(|report| !report.doer.is(&sent.from));
        Self {
            has_other_doers,
            takes_back,
            sent: sent.clone(),
            sender,
            recipient,
            reports,
            filter,
            by_key,
            by_number,
            verdict,
            first_line,
            cues,
        }
    }

    pub fn place(&self, span: Span) -> Place {
        self.sent.place(span)
    }

    /// Whether it is from `party`, or may report what that party did.
    pub fn may_speak_for(&self, party: &Party) -> bool {
        self.sent.from.may_be(party) || self.has_other_doers
    }

    /// Whether any of its words has this effect.
    pub fn has(&self, cue: Cue) -> bool {
        self.cues.contains(&cue)
    }

    pub fn naming(&self, key: Key) -> impl Iterator<Item = &Report> {
        self.by_key.get(&key).into_iter().flatten().map(|&index| &self.reports[index])
    }

    /// The numbers of the pull requests and issues that it names.
    pub fn numbers(&self) -> impl Iterator<Item = u64> {
        self.by_number.keys().copied()
    }

    pub fn about(&self, number: u64) -> impl Iterator<Item = &Report> {
        self.by_number.get(&number).into_iter().flatten().map(|&index| &self.reports[index])
    }

    /// False if no report shares a word or a reference with `terms`.
    pub fn may_touch(&self, terms: &Terms) -> bool {
        terms.things.iter().any(|thing| thing.iter().any(|&key| self.filter.may_have(key)))
            || terms.verb.is_some_and(|(key, _)| self.filter.may_have(key))
            || terms.refs.iter().any(|(_, number)| self.by_number.contains_key(number))
    }

    /// The reports that share a word or a reference with `terms`. One may come several times.
    pub fn touching<'e>(&'e self, terms: &Terms) -> impl Iterator<Item = &'e Report> {
        terms
            .keys()
            .flat_map(|key| self.naming(key))
            .chain(terms.refs.iter().flat_map(|own| self.about(own.1)))
    }

    /// How much of `terms` the reports that pass `counts` repeat between them.
    pub fn overlap(&self, terms: &Terms, counts: impl Fn(&Report) -> bool) -> Overlap<'_> {
        if !self.may_touch(terms) {
            return Overlap { total: terms.things.len(), ..Overlap::default() };
        }
        let is_named = |key: &Key| self.naming(*key).any(&counts);
        // One word stands for one thing, though "shard" is in `E2E_SHARD` too.
        let mut used = Vec::new();
        for thing in &terms.things {
            let key = thing.iter().find(|key| is_named(key) && !used.contains(key));
            used.extend(key);
        }
        let matched = used.len();
        let has_object = terms.things.iter().take(terms.object).flatten().any(is_named);
        let has_verb = terms.verb.is_some_and(|(key, _)| is_named(&key));
        let is_about = |report: &Report| counts(report) && terms.shares_reference_with(&report.terms);
        let has_reference = terms.refs.iter().any(|own| self.about(own.1).any(is_about));
        let weight = |report: &&Report| (terms.shared_with(&report.terms), !report.is_prose);
        let best = (matched > 0 || has_verb || has_reference)
            .then(|| self.touching(terms).filter(|report| counts(report)).max_by_key(weight));
        Overlap {
            matched,
            total: terms.things.len(),
            has_object,
            has_verb,
            has_reference,
            best: best.flatten(),
        }
    }
}

/// The verb of `FIX … -> DO y`, whose new value is a whole statement.
pub fn restated_verb(model: &Model<'_>, new: Span) -> Option<Verb> {
    let mut words = model.written(new).trim_start_matches(['«', '"']).split(' ');
    words.next().and_then(Verb::parse).filter(|_| words.next() != Some("NOT"))
}

fn opens_with_verdict(model: &Model<'_>, line: Span) -> bool {
    let text = model.written(line);
    let end = text.find([',', '.', ';', ':', '!']).unwrap_or(text.len());
    cue(&text[..end].to_lowercase()) == Some(Cue::Verdict) || text[..end].eq_ignore_ascii_case("no")
}

struct Reader<'r, 'm> {
    model: &'r Model<'m>,
    sent: &'r Sent,
    lexicon: &'r mut Lexicon,
    reports: Vec<Report>,
    cues: Vec<Cue>,
}

impl Reader<'_, '_> {
    fn act(&mut self, act: &Act) {
        let actor = act.reported_by.or(act.actor.span().map(|_| act.actor)).unwrap_or(Actor::Sender);
        let doer = self.sent.party(self.model, actor);
        let model = self.model;
        let mut read = |phrase, role: Role| {
            let role = if act.condition.is_some() && role.is_news() { Role::Pending } else { role };
            self.clauses(act.span, phrase, role, &doer, false);
        };
        match &act.kind {
            ActKind::Done(_) | ActKind::Tell { stage: Stage::Done, .. } => read(act.text, Role::Done),
            ActKind::Check { .. } => read(act.text, Role::Check),
            ActKind::Go(_) | ActKind::Decide(_) if act.condition.is_none() => read(act.text, Role::Consent),
            ActKind::Files { groups, .. } => groups.iter().for_each(|&(change, files)| {
                read(files, if change == FileChange::Untouched { Role::Direction } else { Role::Edit });
            }),
            ActKind::Fix { old, new, .. } if act.condition.is_none() => {
                match *new {
                    Slot::Filled(Correction::Withdrawn(_)) => read(*old, Role::Withdrawal),
                    Slot::Filled(Correction::Replaced(new)) => {
                        let is_restated = restated_verb(model, new).is_some();
                        read(*old, if is_restated { Role::Restatement } else { Role::Replacement });
                        read(new, if is_restated { Role::Direction } else { Role::Fact });
                    }
                    Slot::Elsewhere | Slot::Missing => {}
                }
                self.note(Cue::Correction);
            }
            ActKind::Claim(_)
            | ActKind::Answer { .. }
            | ActKind::Ready { .. }
            | ActKind::Merged { .. }
            | ActKind::Header { .. } => read(act.text, Role::Fact),
            ActKind::Promise(_) | ActKind::Ask(_) | ActKind::Tell { stage: Stage::Promised, .. } => {
                read(act.text, Role::Pending);
            }
            ActKind::Request(_) => read(act.text, Role::Request),
            ActKind::Prohibit(_)
            | ActKind::Unclear(_)
            | ActKind::Hold { .. }
            | ActKind::Abstain(_)
            | ActKind::Go(_)
            | ActKind::Decide(_)
            | ActKind::Fix { .. }
            | ActKind::Tell { .. }
            | ActKind::Warn(_)
            | ActKind::Reason(_)
            | ActKind::Own { .. }
            | ActKind::Order(_)
            | ActKind::Number(_)
            | ActKind::Accept { .. } => read(act.text, Role::Direction),
            ActKind::Reply(_) | ActKind::Define { .. } | ActKind::Empty => {}
        }
        if let (ActKind::Tell { stage: Stage::Done, .. }, Some(report)) = (&act.kind, self.reports.last_mut())
        {
            report.terms.verb = Some(self.lexicon.tell());
        }
    }

    /// News is read a clause at a time, since "tests added, docs not yet" is half of each.
    fn clauses(&mut self, span: Span, phrase: Span, role: Role, doer: &Party, is_prose: bool) {
        let (model, atoms) = (self.model, self.model.atoms(phrase));
        let ends_clause = |atom: &Atom| {
            let is_mark = [',', ';', '(', ')', '.', '?'].iter().any(|&mark| atom.is(mark));
            let is_joint = matches!(model.word(atom), "but" | "so" | "which" | "though" | "while");
            is_mark || is_joint || (is_prose && model.word(atom) == "and")
        };
        let (mut previous, mut follows_but) = (None::<usize>, false);
        for clause in atoms.split_inclusive(|atom| role.is_news() && ends_clause(atom)) {
            if let [only] = clause
                && ends_clause(only)
            {
                follows_but = model.word(only) == "but";
                continue;
            }
            let cues: Vec<Cue> = clause.iter().filter_map(|atom| self.cue_of(atom)).collect();
            cues.iter().for_each(|&cue| self.note(cue));
            let has = |cue| cues.contains(&cue);
            let is_open = has(Cue::Pending) || clause.last().is_some_and(|last| last.is('?'));
            let role = match role {
                Role::Fact if is_prose && has(Cue::Withdrawal) => Role::Withdrawal,
                Role::Fact if is_prose && has(Cue::Request) => Role::Direction,
                Role::Done if previous.is_none() => role,
                _ if role.is_news() && is_open => Role::Pending,
                _ => role,
            };
            // In "I made a key, but it is not installed", the first clause is no news of finished work.
            if let Some(last) =
                previous.filter(|_| follows_but && (has(Cue::Negation) || has(Cue::Unchanged)))
            {
                let last = &mut self.reports[last];
                last.role = if last.role == Role::Fact { Role::Direction } else { last.role };
            }
            follows_but = clause.last().is_some_and(|last| model.word(last) == "but");
            let report = Report {
                span,
                role,
                doer: doer.clone(),
                terms: match role {
                    Role::Withdrawal | Role::Replacement | Role::Restatement => {
                        self.lexicon.terms_of_quoted(model, clause)
                    }
                    _ => self.lexicon.terms(model, clause),
                },
                is_negative: has(Cue::Negation),
                is_failure: has(Cue::Failure),
                is_unchanged: has(Cue::Unchanged),
                is_prose,
            };
            match previous.map(|index| &mut self.reports[index]).filter(|last| last.goes_on_in(&report)) {
                Some(last) => last.terms.extend(report.terms),
                None => {
                    previous = Some(self.reports.len());
                    self.reports.push(report);
                }
            }
        }
    }

    fn cue_of(&self, atom: &Atom) -> Option<Cue> {
        let written = self.model.written(atom.span);
        match atom.kind {
            AtomKind::Word | AtomKind::Qualifier(_) => cue(&written.to_lowercase().replace('’', "'")),
            AtomKind::Pair { value, .. } => self.model.written(value).split([':', ',']).find_map(cue),
            _ => None,
        }
    }

    fn note(&mut self, cue: Cue) {
        if !self.cues.contains(&cue) {
            self.cues.push(cue);
        }
    }
}

impl Report {
    /// Whether `next` only adds to its list, as in `DONE rebase #1, #2`.
    fn goes_on_in(&self, next: &Self) -> bool {
        let manner = |one: &Self| (one.role, one.is_negative, one.is_failure, one.is_unchanged);
        !self.is_prose && next.terms.verb.is_none() && manner(self) == manner(next)
    }
}
