//! The file round a page's HTML. It carries its own style, and its policy lets it run and fetch nothing.

use super::html::escaped;
use std::io::{Result, Write};

const STYLE: &str = include_str!("style.css");

/// `body` writes what stands in it.
pub fn write_document(
    title: &str,
    output: &mut dyn Write,
    body: impl FnOnce(&mut dyn Write) -> Result<()>,
) -> Result<()> {
    writeln!(
        output,
        r#"<!DOCTYPE html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<title>{}</title>
<style>
{STYLE}</style>
</head>
<body>"#,
        escaped(title)
    )?;
    body(output)?;
    write!(output, "\n</body>\n</html>")
}
