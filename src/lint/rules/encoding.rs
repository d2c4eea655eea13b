//! A file with invalid bytes, or a dictionary that is not UTF-8.

use super::*;
use crate::text::Span;

pub const RULE: Rule = Rule {
    code: "encoding",
    severity: Some(Severity::Info),
    summary: "A file has invalid bytes, or a dictionary is not UTF-8",
    reason: "Each invalid byte is read as U+FFFD, and no fix or rename rewrites the file. Agents read a dictionary as \
        UTF-8, so one in any other encoding, UTF-16 included, reaches them garbled. Retype a stray byte. Convert a \
        file that was saved as Windows-1252 with `iconv -f WINDOWS-1252 -t UTF-8 FILE > FILE.new && mv FILE.new FILE`.",
    file: Some(check),
    dictionary: Some(check_dictionary),
    ..Rule::BLANK
};

const MEND: &str = "Retype the character or, if the file was saved in another encoding, convert it to UTF-8.";

fn check(check: &FileCheck<'_>, report: &mut Reporter<'_>) {
    if let Some(span) = check.first_invalid {
        report.add(
            span,
            format!("This is the first byte that is not valid UTF-8, so its character is lost. {MEND}"),
        );
    }
}

fn check_dictionary(check: &DictionaryCheck<'_>, report: &mut Reporter<'_>) {
    let file = check.file;
    if let Some(span) = file.encoding.first_invalid(&file.text) {
        report.add(
            span,
            format!("This is the first byte that is not valid UTF-8, so agents receive it garbled. {MEND}"),
        );
    } else if !file.encoding.is_utf8() {
        report.add(
            Span::at(0),
            "This dictionary is UTF-16, so agents receive it garbled. Save it as UTF-8.".to_owned(),
        );
    }
}
