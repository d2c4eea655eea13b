//! Common engineering verbs and their inflections, which tell an act from a thing.

use super::word_set::WordSet;
use rustc_hash::FxHashMap;
use std::sync::LazyLock;

/// How surely a word that opens a phrase is a verb.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Usage {
    /// `cache`, `lock`, `retry`.
    OftenNoun,
    /// `merge`, `push`, `fix`.
    MostlyVerb,
    /// `add`, `remove`, `verify`.
    OnlyVerb,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tense {
    Base,
    /// `adds`.
    Present,
    /// `added`, `wrote` and `written`.
    Past,
    Gerund,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Action {
    pub usage: Usage,
    pub tense: Tense,
}

const ONLY_VERBS: &str = "\
    abandon abort accept accumulate acknowledge acquire activate adapt add adjust adopt advise affect \
    aggregate agree align allocate allow amend analyse analyze annotate announce anonymize appear append \
    apply approve arrange arrive ask assert assess assign assume attach attribute authenticate authorize \
    automate avoid await become begin belong bind bisect break bring calculate calibrate cancel carry \
    catch centralize choose circulate cite clarify classify collapse collect combine come compare complete \
    compose compress compute conclude configure confirm connect consider consolidate consult consume \
    contain continue convert coordinate correct create deactivate decide declare decode decommission \
    decouple decrypt dedupe deduplicate defer define delegate delete deliver demote deny depend deprecate \
    derisk derive describe destroy detach detect determine diagnose die differ differentiate disable \
    disappear discard disconnect discuss dismiss disregard distinguish do draw eject eliminate embed emit \
    emphasize emulate enable encode encrypt enforce enlarge enqueue enrol enroll ensure enter enumerate \
    escalate establish evaluate evict examine exceed exclude execute exempt \
    exist expand expect expedite expire \
    explain explore expose extend extract fail fall fetch fill finalize find finish flatten follow forbid \
    forget gather generate get give go grow happen harden hide hoist identify ignore illustrate implement \
    imply improve include indicate inform inherit initialize inject inspect instantiate instrument \
    integrate introduce invalidate invert investigate invoke involve isolate join justify keep know lack \
    land learn leave lengthen let lift listen locate loosen lose maintain make manage mean measure mediate \
    mention migrate minimize mitigate modify multiply need nominate normalize notify observe obtain occur \
    omit operate optimize outlast overwrite own paginate parse persist populate postpone precede predate \
    preempt prefer prepare prepend preserve prevent prioritize proceed promote propagate propose protect \
    prove provide prune publish purchase put quantify raise reach receive recommend reconcile recover \
    redact reduce refer refuse regenerate regress rehearse reindex reinstate reissue reject relax rely \
    remain remember remind remove renew \
    renumber reopen reorder repeat replace replicate reproduce require \
    reserve resolve respect respond restrict retain retire retitle retract retrieve revise revisit revoke \
    reword rotate sanitize satisfy save say see seem select send serialize serve settle shorten show \
    shrink silence simplify simulate spawn specify spend stabilize stall standardize starve stay \
    submit subscribe substitute subtract succeed suggest summarise summarize supersede suppress survive \
    suspend swallow tackle take teach tear tell terminate think throw tidy tighten tolerate \
    transform translate transmit treat trim troubleshoot truncate try tune unblock uncomment understand \
    undraft unfreeze unify unpin unregister unwrap validate verify wait waive want warn widen wipe \
    withdraw write";

const MOSTLY_VERBS: &str = "\
    archive attempt backport bake bounce bump bypass change chase check cherry-pick clamp clean clear \
    clone close commit compile contact cordon cover cut debug decrease deploy disallow document drive \
    double-check downgrade drain drop edit exit fix flash flip flush fold force force-push forward freeze \
    grant grep halt hand hand-edit handle hard-code hardcode hold increase inline insert install kill \
    launch lazy-load look lower mark merge mount move mute narrow nudge open overflow override paint pass \
    paste pause pick pin ping play plug poke prefetch preload pull purge push quarantine ramp read rebase \
    refactor rename render repair replay reply restore resume revert roll run sanity-check scrub seal set \
    share ship shut skip spin split squash start stash stop strip swap sweep switch taint tick touch \
    triage turn tweak update upgrade use wind wrap yank";

const OFTEN_NOUNS: &str = "\
    abstract access address alert answer audit back backfill balance batch benchmark blame block book boot \
    branch buffer build bundle cache call cap capture cast cause charge chart checkout circle claim clamp \
    code comment copy count crash cross-check curl debounce default delay design diff dispatch display \
    double download draft dry-run \
    dump duplicate empty end escape estimate export feed file filter fire fit flag \
    flow focus fork format frame free gate grey group guard handoff hang hash help hit hook host import \
    increment index label leak limit link lint list load lock log loop map mask match message mirror miss \
    mock monitor name note order outline pad page park patch place plan point poll port post \
    print probe process profile provision query queue quote rate-limit record redirect reference refresh \
    refund register relay release report repro request reset retry return review route sample scaffold \
    scale scan schedule scope screenshot search seed separate shard shift sign sleep slip smoke-test \
    snapshot soak sort speed spot-check ssh stage stamp store stream stub style supply support surface \
    sync tag tail test throttle time toggle total trace track transcode transfer trigger trip type upload \
    vendor view visit walk warm watch weight wire work";

/// The base, the past tense and the participle.
const IRREGULAR: &str = "become became become,begin began begun,bind bound bound,break broke broken,bring brought brought,\
    build built built,cast cast cast,catch caught caught,choose chose chosen,come came come,cut cut cut,do did done,draw drew drawn,\
    drive drove driven,fall fell fallen,feed fed fed,find found found,forbid forbade forbidden,forget forgot forgotten,freeze froze frozen,\
    get got got,give gave given,go went gone,grow grew grown,hang hung hung,hide hid hidden,hit hit hit,hold held held,\
    keep kept kept,know knew known,leave left left,let let let,lose lost lost,make made made,mean meant meant,\
    override overrode overridden,overwrite overwrote overwritten,put put put,read read read,run ran run,say said said,\
    see saw seen,send sent sent,set set set,show showed shown,shrink shrank shrunk,shut shut shut,sleep slept slept,\
    speed sped sped,spend spent spent,spin spun spun,split split split,take took taken,teach taught taught,tear tore torn,\
    tell told told,think thought thought,throw threw thrown,understand understood understood,withdraw withdrew withdrawn,\
    write wrote written";

/// Longer verbs whose last letter doubles, as that of every short one like `pin` does.
const DOUBLING: [&str; 12] = [
    "commit", "submit", "omit", "emit", "debug", "format", "defer", "prefer", "refer", "transfer", "occur",
    "embed",
];

static BASES: LazyLock<FxHashMap<&str, Usage>> = LazyLock::new(|| {
    let lists =
        [(OFTEN_NOUNS, Usage::OftenNoun), (MOSTLY_VERBS, Usage::MostlyVerb), (ONLY_VERBS, Usage::OnlyVerb)];
    lists.into_iter().flat_map(|(list, usage)| list.split(' ').map(move |verb| (verb, usage))).collect()
});

/// The base of each irregular past tense and participle.
static IRREGULAR_BASES: LazyLock<FxHashMap<&str, &str>> = LazyLock::new(|| {
    irregular_rows().flat_map(|[base, past, participle]| [(past, base), (participle, base)]).collect()
});

static IRREGULAR_PASTS: LazyLock<FxHashMap<&str, &str>> =
    LazyLock::new(|| irregular_rows().map(|[base, past, _]| (base, past)).collect());

fn irregular_rows() -> impl Iterator<Item = [&'static str; 3]> {
    IRREGULAR.split(',').filter_map(|row| {
        let mut forms = row.split(' ');
        Some([forms.next()?, forms.next()?, forms.next()?])
    })
}

/// `re-run` as `re-` and `run`.
fn without_prefix(word: &str) -> Option<(&str, &str)> {
    ["re-", "un-", "de-", "pre-", "auto-", "hand-", "re", "un"]
        .iter()
        .find_map(|prefix| Some((*prefix, word.strip_prefix(prefix)?)))
}

fn usage_of(base: &str) -> Option<Usage> {
    let has_verb_ending = base.len() > 5
        && ["ize", "ify"].iter().any(|ending| base.ends_with(ending))
        && !base.ends_with("size");
    let derived = || has_verb_ending.then_some(Usage::OnlyVerb);
    BASES
        .get(base)
        .copied()
        .or_else(derived)
        .or_else(|| without_prefix(base).and_then(|(_, rest)| BASES.get(rest)).map(|_| Usage::MostlyVerb))
}

/// The verb that a lower-case `word` is a form of, if it is a known one.
pub fn action(word: &str) -> Option<Action> {
    analyze(word).map(|(_, action)| action)
}

/// `add` for `adds`, `added` or `adding`.
pub fn base_form(word: &str) -> Option<String> {
    analyze(word).map(|(base, _)| base)
}

fn analyze(word: &str) -> Option<(String, Action)> {
    let known = |base: String, tense| usage_of(&base).map(|usage| (base, Action { usage, tense }));
    if word.is_empty() || word.len() > 24 {
        return None;
    }
    let irregular = || {
        let prefixed = || {
            without_prefix(word)
                .and_then(|(prefix, rest)| Some(format!("{prefix}{}", IRREGULAR_BASES.get(rest)?)))
        };
        known(IRREGULAR_BASES.get(word).map(|&base| base.to_owned()).or_else(prefixed)?, Tense::Past)
    };
    let regular = || {
        let endings = [("s", Tense::Present), ("ed", Tense::Past), ("ing", Tense::Gerund)];
        let (stem, tense) =
            endings.into_iter().find_map(|(ending, tense)| Some((word.strip_suffix(ending)?, tense)))?;
        let shorter = |letters: usize| stem.get(..stem.len().checked_sub(letters)?);
        let bases = [
            Some(stem.to_owned()),
            Some(format!("{stem}e")),
            shorter(1).map(str::to_owned),
            shorter(1).map(|rest| format!("{rest}y")),
            shorter(2).map(|rest| format!("{rest}y")),
        ];
        let mut found = bases.into_iter().flatten().filter_map(|base| known(base, tense));
        found.find(|(base, _)| inflect(base, tense) == word)
    };
    let plain = usage_of(word).map(|usage| (word.to_owned(), Action { usage, tense: Tense::Base }));
    plain.or_else(irregular).or_else(regular)
}

/// `base` in another tense.
pub fn inflect(base: &str, tense: Tense) -> String {
    let (prefix, root) =
        without_prefix(base).filter(|(_, rest)| BASES.contains_key(rest)).unwrap_or(("", base));
    let is_vowel = |letter: &u8| b"aeiou".contains(letter);
    let before_y = base.strip_suffix('y').filter(|rest| !rest.as_bytes().last().is_some_and(is_vowel));
    let doubled = || {
        let is_short = root.bytes().filter(is_vowel).count() == 1
            && matches!(root.as_bytes(), [.., vowel, last] if is_vowel(vowel) && !b"wxy".contains(last));
        let last = root.chars().next_back().filter(|_| is_short || DOUBLING.contains(&root));
        base.chars().chain(last).collect::<String>()
    };
    match (tense, before_y) {
        (Tense::Base, _) => base.to_owned(),
        (Tense::Present, _) if base == "have" => "has".to_owned(),
        (Tense::Present, Some(stem)) => format!("{stem}ies"),
        (Tense::Present, _) if ["s", "x", "ch", "sh", "o"].iter().any(|end| base.ends_with(end)) => {
            format!("{base}es")
        }
        (Tense::Present, _) => format!("{base}s"),
        (Tense::Past, _) => match (IRREGULAR_PASTS.get(root), before_y) {
            (Some(past), _) => format!("{prefix}{past}"),
            (None, Some(stem)) => format!("{stem}ied"),
            (None, None) if base.ends_with('e') => format!("{base}d"),
            (None, None) => doubled() + "ed",
        },
        (Tense::Gerund, _) => {
            base.strip_suffix('e').filter(|_| !base.ends_with("ee")).map_or_else(doubled, str::to_owned)
                + "ing"
        }
    }
}

/// Whether a verb turns one thing into another, so that an arrow after it reads "to".
pub fn is_change(base: &str) -> bool {
    static CHANGES: WordSet = WordSet::new(
        "bump change convert copy cut decrease downgrade extend forward increase lower map migrate move \
        pin point port promote raise redirect reduce relax rename renumber retarget retitle revert reword route scale \
        send set shorten shrink switch sync tighten translate update upgrade widen",
    );
    CHANGES.contains(base)
}

/// Whether a verb names a way of checking something.
pub fn is_inspection(base: &str) -> bool {
    static INSPECTIONS: WordSet = WordSet::new(
        "audit benchmark compare diff grep inspect measure profile read reproduce review scan search test verify",
    );
    INSPECTIONS.contains(base)
}

/// Whether a verb asks for restraint or for word back, which nobody would forbid.
pub fn is_restraint(base: &str) -> bool {
    [
        "ask", "avoid", "follow", "hold", "keep", "leave", "let", "pause", "ping", "reply", "report", "stay",
        "tell", "wait",
    ]
    .contains(&base)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn verbs_inflect() {
        let verbs = [
            "stop", "open", "retry", "deploy", "commit", "edit", "re-run", "unpin", "rewrite", "merge",
            "fix", "clean",
        ];
        assert_eq!(
            verbs.map(|verb| inflect(verb, Tense::Past)).join(" "),
            "stopped opened retried deployed committed edited re-ran unpinned rewrote merged fixed cleaned"
        );
    }

    #[test]
    fn every_form_of_every_verb_is_recognised() {
        for (base, tense) in BASES
            .keys()
            .flat_map(|base| [Tense::Present, Tense::Past, Tense::Gerund].map(|tense| (base, tense)))
        {
            assert!(action(&inflect(base, tense)).is_some(), "{base} as {tense:?}");
        }
        assert_eq!(["driver", "status", "string", "red", "unit"].map(action), [None; 5]);
    }
}
