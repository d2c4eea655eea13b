//! Definitions that never reach an agent.

use super::*;
use crate::text::{counted, lines};

pub const RULE: Rule = Rule {
    code: "not-loaded",
    severity: Some(Severity::Warning),
    summary: "Part of the dictionaries never reaches an agent",
    reason: "Upstream's loader has room for three parts of 9,300 UTF-16 units after the specification, and starts a new \
        part for each file. It drops the rest, and does not say which definitions were in it. Under the arms `lite`, \
        `terse` and `off` it loads no dictionary at all, which is only a note.",
    message: Some(check_message),
    dictionary: Some(check_dictionary),
    ..Rule::BLANK
};

fn check_message(check: &MessageCheck<'_>, report: &mut Reporter<'_>) {
    let dictionary = check.context.dictionary;
    if !dictionary.load_plan.drops_anything() {
        return;
    }
    for used in check.uses_and_citations().filter(|used| !dictionary.is_loaded(&used.definition)) {
        let name = code(&used.definition.name.written);
        let message = format!(
            "{name} is defined past the load limit, so the recipient never sees it. Write it out, or shorten the dictionaries."
        );
        report
            .add(used.span, message)
            .see(RelatedPlace::of(&used.definition), "the definition that is not loaded");
    }
}

fn check_dictionary(check: &DictionaryCheck<'_>, report: &mut Reporter<'_>) {
    let dictionary = check.context.dictionary;
    if let Some((arm, source)) = &dictionary.withheld_by {
        let message = format!(
            "`{source}` chooses the arm `{arm}`, under which agents get no dictionary. They get it under `brevity`."
        );
        let finding = report.add(lines(&check.file.text).next().unwrap_or_default(), message);
        finding.severity = finding.severity.min(Severity::Info);
    }
    if let Some(line) = dictionary.first_dropped_line(&check.file.source) {
        let lost =
            check.file.definitions.iter().filter(|definition| !dictionary.is_loaded(definition)).count();
        let message = format!(
            "From this line on the file is past the load limit, and agents never see it: {} in all. Shorten the dictionaries, or merge small files.",
            counted(lost, "definition")
        );
        report.add(line, message);
    }
}
