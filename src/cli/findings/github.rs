//! Findings as the workflow commands that GitHub Actions turns into annotations.

use super::Row;
use crate::lint::Severity;
use crate::text::visible;

pub fn annotation(row: &Row) -> String {
    let level = match row.level {
        Severity::Error => "error",
        Severity::Warning => "warning",
        Severity::Info | Severity::Hint => "notice",
    };
    let place = &row.place;
    let file = escaped(&place.hosted_path).replace(':', "%3A").replace(',', "%2C");
    // GitHub takes columns only within one line.
    let columns = if place.line == place.end_line {
        format!(",col={},endColumn={}", place.column, place.end_column)
    } else {
        String::new()
    };
    format!(
        "::{level} file={file},line={},endLine={}{columns},title={}::{}",
        place.line,
        place.end_line,
        row.code,
        escaped(&row.message)
    )
}

/// No text can end its command and start another.
fn escaped(text: &str) -> String {
    visible(&text.replace('%', "%25").replace('\r', "%0D").replace('\n', "%0A")).into_owned()
}
