//! `hook`: lints a message that an agent is about to send. It never answers "allow", which would
//! skip the user's permission prompt, and no failure of its own may stop a message.

use super::terminal::{Failure, print, read_text};
use crate::ide::ProjectConfig;
use crate::limits::{MESSAGE_BYTES, excess};
use crate::lint::{Context, Finding, Severity, lint_claims, lint_messages, reports_claims};
use crate::message::MessagePlace;
use crate::model::{Missing, claims_of};
use crate::project::{FileKind, Loader, Moment, Repository, give_up_after};
use crate::text::{Encoding, LineIndex, code, counted, cut, visible};
use crate::transcript::{Register, outgoing};
use serde::Deserialize;
use serde_json::value::RawValue;
use serde_json::{Value, json};
use std::path::PathBuf;
use std::time::Duration;

/// With these bounds a reply stays well under the 10,000 characters past which it is moved to a file.
const MAX_FINDINGS: usize = 10;
const MAX_FINDING_LENGTH: usize = 400;

/// After this long the message is judged without git.
const PATIENCE_WITH_GIT: Duration = Duration::from_secs(2);

const UNKNOWN_COMMIT: &str = "unknown-commit";
/// The notes that the sender is told of, since the reader could be misled.
const MISLEADING: [&str; 6] =
    [UNKNOWN_COMMIT, "missing-path", "missing-line", "private-alias", "uncommitted-alias", "ambiguous-scope"];

#[derive(Deserialize)]
struct Call<'a> {
    tool_name: Option<String>,
    #[serde(borrow)]
    tool_input: Option<&'a RawValue>,
    cwd: Option<PathBuf>,
}

pub fn run(extra_dictionaries: &[PathBuf]) -> Result<(), Failure> {
    let text = read_text("-".as_ref())?;
    let call: Call<'_> = serde_json::from_str(&text)
        .map_err(|error| Failure::new(format!("the hook's input is not JSON: {error}")))?;
    match answer(&call, extra_dictionaries) {
        Some(mut output) => {
            output["hookEventName"] = json!("PreToolUse");
            print(&json!({"hookSpecificOutput": output}).to_string())
        }
        None => Ok(()),
    }
}

fn answer(call: &Call<'_>, extra_dictionaries: &[PathBuf]) -> Option<Value> {
    let text = outgoing(call.tool_name.as_deref()?, call.tool_input?)?.text;
    let folder = call.cwd.clone().or_else(|| std::env::current_dir().ok())?;
    let (register, mut loader) = (Register::of(&text), Loader::new(extra_dictionaries));
    if register == Register::Prose || !loader.finds_project(&folder) {
        return None;
    }
    if text.len() > MESSAGE_BYTES {
        let notice =
            format!("brevity-lsp has not checked this message (too-large): {}.", excess(MESSAGE_BYTES));
        return Some(json!({"additionalContext": notice}));
    }
    give_up_after(PATIENCE_WITH_GIT);
    let environment = loader.environment(None, FileKind::Thread, &folder);
    // Without all of its dictionaries, a message cannot be judged.
    if !environment.config.dictionary.failures.is_empty() {
        return None;
    }
    // Other notes are off, or they could use up the limit of findings and hide an error.
    let context = Context {
        settings: &environment.config.settings.at_least(Severity::Warning, &MISLEADING),
        ..environment.context()
    };
    let places = environment.messages(&text);
    let mut findings = lint_messages(&text, &places, Encoding::Utf8, context);
    findings.extend(claim_findings(&text, &places, &environment.config, context));
    findings.retain(|finding| finding.code != "too-large");
    findings.sort_by_key(|finding| std::cmp::Reverse(finding.severity));
    let list = listing(&findings, &text);
    Some(match findings.first()?.severity {
        // One that may be prose is never stopped.
        Severity::Error if register == Register::Brevity => {
            json!({"permissionDecision": "deny", "permissionDecisionReason": format!("The message was not sent. Correct it and send it again:{list}")})
        }
        _ => {
            json!({"additionalContext": format!("brevity-lsp warns about this message, and has not stopped it:{list}")})
        }
    })
}

/// There are none if git is slow or fails.
fn claim_findings(
    text: &str,
    places: &[MessagePlace],
    config: &ProjectConfig,
    context: Context<'_>,
) -> Vec<Finding> {
    let Some(mut repository) = Repository::of(config).filter(|_| reports_claims(context)) else {
        return Vec::new();
    };
    let claims =
        claims_of(places.iter().map(|place| (place.span.of(text), place.margin)), context.dictionary);
    let mut verdicts = repository.check(&claims, Moment::Now);
    // The sender made its own head, so its clone must have it. Any other commit may only be unfetched.
    for claim in verdicts.messages.iter_mut().flatten() {
        claim.missing.take_if(|missing| matches!(missing, Missing::Commit { is_own_head: false, .. }));
    }
    // Each head is named, even if the clone has no commit of the message.
    verdicts.knows_a_commit = true;
    let mut findings = lint_claims(&verdicts, places, context);
    for finding in findings.iter_mut().filter(|finding| finding.code == UNKNOWN_COMMIT) {
        finding.severity = Severity::Error;
    }
    findings
}

fn listing(findings: &[Finding], text: &str) -> String {
    let index = LineIndex::new(text);
    let line = |finding: &Finding| {
        let (number, written) = (index.line_of(finding.span.start) + 1, cut(finding.span.of(text), 40));
        let described =
            format!("line {number}, at {} ({}): {}", code(&written), finding.code, finding.message);
        format!("\n- {}", cut(&visible(&described), MAX_FINDING_LENGTH))
    };
    let more = findings
        .len()
        .checked_sub(MAX_FINDINGS + 1)
        .map(|rest| format!("\n- and {}", counted(rest + 1, "more finding")));
    findings.iter().take(MAX_FINDINGS).map(line).chain(more).collect()
}
