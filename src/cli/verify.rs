//! `verify`: what a draft lost from its prose source.

use super::terminal::{Failure, Format, is_stdin, json_entries, note, print, print_json, read_text};
use super::{Exit, Project};
use crate::dictionary::Dictionary;
use crate::economy::{TOKENIZER, count_tokens};
use crate::limits;
use crate::text::{code, visible};
use crate::verify::{Loss, LossKind, NOT_ENGLISH, Pair, Unpaired, Verdict, Verification, pair_by_id, verify};
use serde::Serialize;
use serde_json::{Value, json};
use std::path::{Path, PathBuf};

const CAVEAT: &str =
    "Meanings are compared by a heuristic for English, so a pass is not proof that nothing is lost.";

#[derive(clap::Args)]
pub struct Arguments {
    /// The prose, or a JSON list of {id, text}
    source: PathBuf,
    /// The draft, or a JSON list of {id, enc}
    draft: PathBuf,
    #[arg(long, value_enum, default_value_t)]
    format: Format,
    /// Require single digits too
    #[arg(long)]
    small_numbers: bool,
}

#[derive(Serialize)]
struct Outcome {
    #[serde(skip_serializing_if = "Option::is_none")]
    id: Option<Value>,
    #[serde(flatten)]
    verification: Verification,
    tokens: Tokens,
    /// Whether a loss quotes a private meaning.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    private: bool,
}

#[derive(Clone, Copy, Serialize)]
struct Tokens {
    source: usize,
    draft: usize,
    saved: i64,
    tokenizer: &'static str,
}

impl Tokens {
    fn new(source: usize, draft: usize) -> Self {
        Self { source, draft, saved: source as i64 - draft as i64, tokenizer: TOKENIZER }
    }
}

impl std::fmt::Display for Tokens {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let noun = if self.saved.abs() == 1 { "token" } else { "tokens" };
        write!(f, "{} {noun} saved, from {} to {} ({TOKENIZER})", self.saved, self.source, self.draft)
    }
}

pub fn run(arguments: &Arguments, project: &mut Project) -> Result<Exit, Failure> {
    if is_stdin(&arguments.source) && is_stdin(&arguments.draft) {
        return Err(Failure::new("only one of the source and the draft can be standard input".to_owned()));
    }
    let (source, draft) = (read_text(&arguments.source)?, read_text(&arguments.draft)?);
    let is_batch = is_json(&arguments.source, &source) || is_json(&arguments.draft, &draft);
    let pairs =
        if is_batch { pairs(arguments, &source, &draft)? } else { vec![Pair { id: None, source, draft }] };
    let environment = project.environment_for(&arguments.draft);
    environment.config.dictionary.problems().iter().for_each(|problem| note(problem));
    let public = project.public_configs.of(&environment.config);
    let public = public.as_ref().map(|config| &config.dictionary);
    let outcomes = pairs
        .into_iter()
        .map(|pair| outcome(pair, &environment.config.dictionary, public, arguments))
        .collect::<Result<Vec<_>, _>>()?;
    let verdict = outcomes.iter().map(|one| one.verification.verdict).max().unwrap_or(Verdict::Reject);
    let total = outcomes.iter().fold(Tokens::new(0, 0), |sum, one| {
        Tokens::new(sum.source + one.tokens.source, sum.draft + one.tokens.draft)
    });
    match (arguments.format, outcomes.as_slice()) {
        (Format::Json, [only]) if !is_batch => print_json(only)?,
        (Format::Json, _) => {
            let [missing, review] =
                [|one: &Verification| one.missing.clone(), |one: &Verification| one.review.clone()]
                    .map(|pick| with_ids(&outcomes, pick));
            print_json(&json!({
                "verdict": verdict,
                "missing": missing,
                "review": review,
                "meaning_compared": outcomes.iter().all(|one| one.verification.meaning_compared),
                "tokens": total,
                "messages": outcomes,
            }))?;
        }
        (Format::Text, _) => {
            let ending =
                if is_batch { format!("\nIn all: {}; {total}.\n", verdict.name()) } else { String::new() };
            print(&format!("{}{ending}{CAVEAT}", outcomes.iter().map(describe).collect::<String>()))?;
        }
    }
    Ok(match verdict {
        Verdict::Pass => Exit::Fine,
        Verdict::Review => Exit::Review,
        Verdict::Reject => Exit::Found,
    })
}

fn is_json(path: &Path, text: &str) -> bool {
    path.extension().is_some_and(|extension| extension == "json")
        || text.trim_start().strip_prefix('[').is_some_and(|rest| rest.trim_start().starts_with('{'))
}

fn pairs(arguments: &Arguments, sources: &str, drafts: &str) -> Result<Vec<Pair>, Failure> {
    let (sources, drafts) =
        (json_entries(&arguments.source, sources)?, json_entries(&arguments.draft, drafts)?);
    pair_by_id(sources, drafts).map_err(|Unpaired { is_draft, cause }| {
        let path = if is_draft { &arguments.draft } else { &arguments.source };
        Failure::new(format!("{}: {cause}", path.display()))
    })
}

fn outcome(
    Pair { id, source, draft }: Pair,
    dictionary: &Dictionary,
    public: Option<&Dictionary>,
    arguments: &Arguments,
) -> Result<Outcome, Failure> {
    let entry = id.as_ref().map_or(String::new(), |id| format!(" (id {id})"));
    limits::check_verifiable(&source, &draft).map_err(|cause| {
        Failure::new(format!("cannot verify {}{entry}: {cause}", arguments.draft.display()))
    })?;
    let verification = verify(&source, &draft, dictionary, arguments.small_numbers);
    let private = public.is_some_and(|public| {
        quotes_private(&verification, || verify(&source, &draft, public, arguments.small_numbers))
    });
    Ok(Outcome {
        id,
        verification,
        tokens: Tokens::new(count_tokens(&source), count_tokens(&draft)),
        private,
    })
}

/// Whether a near miss was found inside an alias, and is not found without private meanings.
fn quotes_private(verification: &Verification, without_private: impl FnOnce() -> Verification) -> bool {
    let unwritten =
        verification.missing.iter().chain(&verification.review).filter(|loss| loss.near_span.is_none());
    let quoted: Vec<&String> = unwritten.filter_map(|loss| loss.near.as_ref()).collect();
    if quoted.is_empty() {
        return false;
    }
    let Verification { missing, review, .. } = without_private();
    let public: Vec<String> = missing.into_iter().chain(review).filter_map(|loss| loss.near).collect();
    quoted.iter().any(|near| !public.contains(near))
}

fn with_ids(outcomes: &[Outcome], pick: fn(&Verification) -> Vec<Loss>) -> Vec<Value> {
    let with_id = |loss: Loss, id: &Option<Value>| {
        let mut loss = json!(loss);
        loss["id"] = json!(id);
        loss
    };
    outcomes
        .iter()
        .flat_map(|one| pick(&one.verification).into_iter().map(|loss| with_id(loss, &one.id)))
        .collect()
}

fn describe(outcome: &Outcome) -> String {
    let verification = &outcome.verification;
    let id = outcome
        .id
        .as_ref()
        .map_or(String::new(), |id| format!("{}: ", id.as_str().map_or(id.to_string(), str::to_owned)));
    let mut lines = vec![format!("{id}{}; {}", verification.verdict.name(), outcome.tokens)];
    lines.extend(verification.missing.iter().map(|loss| describe_loss(loss, "missing")));
    lines.extend(verification.review.iter().map(|loss| describe_loss(loss, "check the")));
    if verification.is_foreign {
        lines.push(format!("  {NOT_ENGLISH}"));
    }
    if outcome.private {
        lines.push("  This quotes a private meaning, from DICT.local.md.".to_owned());
    }
    lines.iter().map(|line| format!("{}\n", visible(line))).collect()
}

fn describe_loss(loss: &Loss, lead: &str) -> String {
    let (line, kind) = (loss.line, loss.kind.name());
    let near = loss.near.as_ref().map_or(String::new(), |near| format!("; the draft has {}", code(near)));
    match loss.kind {
        LossKind::Identifier(_) => format!("  line {line}: {lead} {kind} {}{near}", code(&loss.text)),
        LossKind::Meaning(_) => format!("  line {line}: {lead} {kind} in «{}»{near}", loss.quotation(400)),
        LossKind::Invented => format!("  draft, line {line}: the source does not have {}", code(&loss.text)),
        LossKind::Empty | LossKind::TooLarge => format!("  line {line}: {}", loss.text),
    }
}
