//! All that one message says that could settle an earlier one, indexed by what it names.

use super::figures::Figure;
use super::party::{Party, Place, Sent};
use super::paths::with_folders;
use super::report::{Report, Role, add_reports, doer, mark_partial};
use super::rules::Purposes;
use crate::limits::CLAUSES_PER_NAME;
use crate::model::{Checked, Clause, Model, Terms, Words};
use crate::text::Span;
use crate::vocabulary::{Lemma, Sense, look_up};
use rustc_hash::{FxHashMap, FxHashSet};

pub struct Evidence {
    pub sent: Sent,
    /// The words by which others would name its two ends.
    pub sender: Option<Lemma>,
    pub recipient: Option<Lemma>,
    /// Those of the statements, and then those of the headline and other prose.
    pub reports: Vec<Report>,
    statement_reports: usize,
    /// What git contradicts, in order.
    false_claims: Vec<Span>,
    by_path: FxHashMap<Lemma, Vec<usize>>,
    by_lemma: FxHashMap<Lemma, Vec<usize>>,
    by_number: FxHashMap<u64, Vec<usize>>,
    /// The first line, if it opens with a yes or a no.
    pub verdict: Option<Span>,
    pub first_line: Span,
    /// Whether any report withdraws or replaces something.
    pub takes_back: bool,
    pub has_check: bool,
    /// Whether it lists the files that its sender changes.
    pub has_edit: bool,
    /// The statement by which its sender ends its session.
    pub sign_off: Option<Span>,
    has_other_doers: bool,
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
    pub fn of(model: &Model<'_>, sent: &Sent, purposes: &Purposes, false_claims: &[&Checked]) -> Self {
        let mut reports = Vec::new();
        for act in &model.acts {
            add_reports(model, model.clauses_of(act), act.span, &doer(model, act, sent), &mut reports);
        }
        let statement_reports = reports.len();
        for line in &model.message.lines {
            add_reports(model, model.clauses_in(line), line.span, &sent.from, &mut reports);
        }
        mark_partial(model, &mut reports);
        let false_statements: FxHashSet<Span> = false_claims.iter().map(|claim| claim.statement).collect();
        for (index, report) in reports.iter_mut().enumerate().filter(|_| !false_claims.is_empty()) {
            // The headline may repeat what is false. A false list of files still shows which are touched.
            let is_doubted = index >= statement_reports || false_statements.contains(&report.span);
            if is_doubted && report.role.is_news() && report.role != Role::Edit {
                report.role = Role::Direction;
            }
        }
        let (mut by_lemma, mut by_number) = (FxHashMap::default(), FxHashMap::default());
        let mut by_path = FxHashMap::default();
        for (index, report) in reports.iter().enumerate() {
            for path in report.paths.iter().flat_map(|file| with_folders(&file.path)) {
                add_index(by_path.entry(Lemma::of(path)).or_default(), index);
            }
            for lemma in report.terms.lemmas() {
                add_index(by_lemma.entry(lemma).or_default(), index);
            }
            for target in &report.terms.targets {
                add_index(by_number.entry(target.number).or_default(), index);
            }
        }
        let first = model.message.lines.first();
        let opening = first.and_then(|line| model.clauses_in(line).first());
        let first_line = first.map_or(Span::at(0), |line| line.span);
        let [sender, recipient] =
            [&sent.from, &sent.to].map(|party| look_up(&party.name()?.to_lowercase()).lemma);
        Self {
            has_other_doers: reports.iter().any(|report| !report.doer.is(&sent.from)),
            takes_back: reports
                .iter()
                .any(|report| matches!(report.role, Role::Withdrawal | Role::Replacement)),
            verdict: opening.is_some_and(opens_with_verdict).then_some(first_line),
            has_check: reports.iter().any(|report| report.role == Role::Check),
            has_edit: reports.iter().any(|report| report.role == Role::Edit),
            sign_off: sign_off(model, &reports, sent, purposes),
            sent: sent.clone(),
            statement_reports,
            false_claims: false_claims.iter().map(|claim| claim.span).collect(),
            by_path,
            sender,
            recipient,
            reports,
            by_lemma,
            by_number,
            first_line,
        }
    }

    /// Whether git contradicts a claim that starts in `span`.
    pub fn has_false_claim(&self, span: Span) -> bool {
        !span.select(&self.false_claims, |&claim| claim).is_empty()
    }

    pub fn place(&self, span: Span) -> Place {
        self.sent.place(span)
    }

    /// Whether it is from `party`, or may report what that party did.
    pub fn may_speak_for(&self, party: &Party) -> bool {
        self.sent.from.may_be(party) || self.has_other_doers
    }

    /// Whether a statement has a cue: in its own words, in a clause about its pull request, or in a headline that is
    /// about no other.
    pub fn has_cue(&self, sense: Sense, statement: Span, number: Option<u64>) -> bool {
        let is_cue = |report: &Report| report.has(sense) && !report.is_denied();
        let is_general = |report: &Report| number.is_none() || report.terms.targets.is_empty();
        self.within(statement).any(is_cue)
            || number.into_iter().flat_map(|number| self.about(number)).any(is_cue)
            || self.within(self.first_line).any(|report| is_cue(report) && is_general(report))
    }

    /// The reports of one statement or line.
    pub fn within(&self, span: Span) -> impl Iterator<Item = &Report> {
        let (statements, prose) = self.reports.split_at(self.statement_reports);
        [statements, prose].into_iter().flat_map(move |reports| {
            let first = reports.partition_point(|report| report.span.end <= span.start);
            reports[first..].iter().take_while(move |report| report.span.start < span.end)
        })
    }

    /// The results that one statement or line gives.
    pub fn figures(&self, span: Span) -> impl Iterator<Item = Figure> {
        self.within(span).filter(|report| report.role.is_news()).flat_map(|report| &report.figures).copied()
    }

    /// The reports that name this file, or something in this folder.
    pub fn under(&self, path: &str) -> impl Iterator<Item = &Report> + use<'_> {
        self.by_path.get(&Lemma::of(path)).into_iter().flatten().map(|&index| &self.reports[index])
    }

    pub fn lemmas(&self) -> impl Iterator<Item = Lemma> {
        self.by_lemma.keys().copied()
    }

    pub fn naming(&self, lemma: Lemma) -> impl Iterator<Item = &Report> {
        self.by_lemma.get(&lemma).into_iter().flatten().map(|&index| &self.reports[index])
    }

    /// The numbers of the pull requests and issues that it names.
    pub fn numbers(&self) -> impl Iterator<Item = u64> {
        self.by_number.keys().copied()
    }

    pub fn about(&self, number: u64) -> impl Iterator<Item = &Report> {
        self.by_number.get(&number).into_iter().flatten().map(|&index| &self.reports[index])
    }

    /// The reports that share a word or a reference with `terms`. One may come several times.
    pub fn touching<'e>(&'e self, terms: &Terms) -> impl Iterator<Item = &'e Report> {
        let by_word = terms.lemmas().flat_map(|lemma| self.naming(lemma));
        by_word.chain(terms.targets.iter().flat_map(|target| self.about(target.number)))
    }

    /// How much of `terms` the reports that pass `counts` repeat between them.
    pub fn overlap(&self, terms: &Terms, counts: impl Fn(&Report) -> bool) -> Overlap<'_> {
        let weight = |report: &&Report| (terms.shared_with(&report.terms), !report.is_prose);
        let best = self.touching(terms).filter(|report| counts(report)).max_by_key(weight);
        if best.is_none() {
            return Overlap { total: terms.things.len(), ..Overlap::default() };
        }
        let is_named = |lemma: Lemma| self.naming(lemma).any(&counts);
        // One word stands for one thing, though "shard" is in `E2E_SHARD` too.
        let mut used = Vec::new();
        for thing in &terms.things {
            let lemma = thing.lemmas().find(|lemma| is_named(*lemma) && !used.contains(lemma));
            used.extend(lemma);
        }
        let is_about = |report: &Report| counts(report) && terms.shares_target_with(&report.terms);
        Overlap {
            matched: used.len(),
            total: terms.things.len(),
            has_object: terms.things[..terms.object].iter().any(|thing| thing.lemmas().any(is_named)),
            has_verb: terms.verb.is_some_and(is_named),
            has_reference: terms.targets.iter().any(|own| self.about(own.number).any(is_about)),
            best,
        }
    }
}

fn sign_off(model: &Model<'_>, reports: &[Report], sent: &Sent, purposes: &Purposes) -> Option<Span> {
    let signs_off = |report: &&Report| {
        if !matches!(report.role, Role::Done | Role::Fact) || !report.doer.is(&sent.from) {
            return false;
        }
        if report.has(Sense::Farewell) {
            return true;
        }
        let is_own_deed = report.role == Role::Done && !report.is_denied() && !report.is_partial;
        is_own_deed && (report.has(Sense::SignOff) || purposes.cited_in(model, report.span).signs_off)
    };
    reports.iter().find(signs_off).map(|report| report.span)
}

fn add_index(indexes: &mut Vec<usize>, index: usize) {
    if indexes.len() < CLAUSES_PER_NAME && indexes.last() != Some(&index) {
        indexes.push(index);
    }
}

/// "Yes, …" or "No.", but not "No tests were added".
fn opens_with_verdict(clause: &Clause) -> bool {
    let length = clause.words.phrase(Sense::Verdict);
    length.is_some_and(|length| clause.words.get(length).is_none_or(|next| next.is_mark()))
}
