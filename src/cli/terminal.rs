//! Standard input, output and error, as every command uses them.

use crate::project::{INVALID_BYTES, ReadError, invalid_bytes_notice, read_file, read_stream};
use crate::text::{Encoding, is_hidden, visible};
use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::Value;
use std::fmt::Display;
use std::io::{BufWriter, ErrorKind, IsTerminal, Write};
use std::path::Path;

/// The formats of a command that has no others.
#[derive(Clone, Copy, Default, PartialEq, Eq, clap::ValueEnum)]
pub enum Format {
    #[default]
    Text,
    Json,
}

/// The formats of a command that prints a page.
#[derive(Clone, Copy, Default, clap::ValueEnum)]
pub enum PageFormat {
    #[default]
    Text,
    Markdown,
    Html,
    Json,
}

impl PageFormat {
    /// Whether it is made for other readers, which any new format is taken to be.
    pub fn is_passed_on(self) -> bool {
        !matches!(self, Self::Text | Self::Json)
    }
}

/// Why a command could not run.
#[derive(Debug)]
pub struct Failure(String);

impl Failure {
    pub fn new(message: String) -> Self {
        Self(message)
    }

    pub fn reading(path: &Path, cause: &dyn Display) -> Self {
        Self(format!("cannot read {}: {cause}", path.display()))
    }
}

impl From<std::io::Error> for Failure {
    fn from(error: std::io::Error) -> Self {
        Self(format!("cannot write the output: {error}"))
    }
}

pub fn complain(failure: &Failure) {
    note(&format!("error: {}", failure.0));
}

/// One line on stderr.
pub fn note(message: &str) {
    _ = writeln!(std::io::stderr(), "{}", visible(message));
}

/// Prints `text` and a line end. Colour is dropped where it is not wanted, and a closed pipe is fine.
pub fn print(text: &str) -> Result<(), Failure> {
    write(anstream::stdout().lock(), format!("{text}\n").as_bytes())
}

/// As [`print`], for text that is written as it is made.
pub fn print_with(write: impl FnOnce(&mut dyn Write) -> std::io::Result<()>) -> Result<(), Failure> {
    let mut output = BufWriter::with_capacity(1 << 16, anstream::stdout().lock());
    unless_closed(write(&mut output).and_then(|()| output.write_all(b"\n")).and_then(|()| output.flush()))
}

/// Prints a whole document. Into a file or pipe it goes byte for byte, in its own encoding.
pub fn print_document(text: &str, encoding: Encoding) -> Result<(), Failure> {
    let bytes = encoding
        .encode(text)
        .ok_or_else(|| Failure(format!("the input is not rewritten, since {INVALID_BYTES}")))?;
    if std::io::stdout().is_terminal() {
        return print(&text.lines().map(visible).collect::<Vec<_>>().join("\n"));
    }
    write(std::io::stdout().lock(), &bytes)
}

fn write(mut output: impl Write, bytes: &[u8]) -> Result<(), Failure> {
    unless_closed(output.write_all(bytes).and_then(|()| output.flush()))
}

fn unless_closed(written: std::io::Result<()>) -> Result<(), Failure> {
    match written {
        Err(error) if error.kind() != ErrorKind::BrokenPipe => Err(error.into()),
        _ => Ok(()),
    }
}

/// Streamed, since a decoded thread is many times its own size.
pub fn print_json(value: &impl Serialize) -> Result<(), Failure> {
    let mut output = BufWriter::with_capacity(1 << 16, Escaping(std::io::stdout().lock()));
    let written = serde_json::to_writer_pretty(&mut output, value).map_err(std::io::Error::from);
    unless_closed(written.and_then(|()| output.write_all(b"\n")).and_then(|()| output.flush()))
}

/// serde escapes the C0 controls; this escapes the rest that a terminal could act on.
struct Escaping<W>(W);

impl<W: Write> Write for Escaping<W> {
    /// serde writes whole characters, and a `BufWriter` does not split what it is given.
    fn write(&mut self, bytes: &[u8]) -> std::io::Result<usize> {
        let json = str::from_utf8(bytes).map_err(std::io::Error::other)?;
        let mut done = 0;
        for (start, c) in json.char_indices().filter(|&(_, c)| c > '~' && is_hidden(c)) {
            write!(self.0, "{}\\u{:04x}", &json[done..start], u32::from(c))?;
            done = start + c.len_utf8();
        }
        self.0.write_all(&bytes[done..]).map(|()| bytes.len())
    }

    fn flush(&mut self) -> std::io::Result<()> {
        self.0.flush()
    }
}

/// Makes room for a page that replaces the last one. In a file or pipe, it follows that one.
pub fn clear_screen() {
    if std::io::stdout().is_terminal() {
        _ = write(anstream::AutoStream::always(std::io::stdout().lock()), b"\x1b[H\x1b[2J");
    }
}

/// The width to wrap at. Output that goes to a file or pipe is not wrapped.
pub fn width() -> Option<usize> {
    std::io::stdout().is_terminal().then(|| textwrap::termwidth().clamp(40, 110))
}

pub fn is_stdin(path: &Path) -> bool {
    path == Path::new("-")
}

/// A pipe that the user names, as in `decode <(pbpaste)`, is read like a file.
pub fn read_input(path: &Path) -> Result<(String, Encoding), ReadError> {
    if is_stdin(path) {
        read_stream(std::io::stdin().lock())
    } else if path.starts_with("/dev/fd")
        || path.starts_with("/proc/self/fd")
        || path == Path::new("/dev/stdin")
    {
        read_stream(std::fs::File::open(path)?)
    } else {
        read_file(path, crate::limits::DOCUMENT_BYTES)
    }
}

/// Says so if some of the text is lost.
pub fn read_text(path: &Path) -> Result<String, Failure> {
    let (text, encoding) = read_input(path).map_err(|cause| Failure::reading(path, &cause))?;
    invalid_bytes_notice(path, &text, encoding).inspect(|notice| note(notice));
    Ok(text)
}

/// The entries of a JSON list that is not empty. A failure names the file, the entry and the cause.
pub fn json_entries<T: DeserializeOwned>(path: &Path, text: &str) -> Result<Vec<T>, Failure> {
    let fault = |cause: String| Failure(format!("{}: {cause}", path.display()));
    let entries: Vec<Value> =
        serde_json::from_str(text).map_err(|error| fault(format!("this is not a JSON list: {error}")))?;
    if entries.is_empty() {
        return Err(fault("the list is empty".to_owned()));
    }
    let read = |(index, entry): (usize, &Value)| {
        let label =
            entry.get("id").or(entry.get("name")).map_or(String::new(), |label| format!(" ({label})"));
        let parsed = if entry.is_object() {
            serde_path_to_error::deserialize(entry).map_err(|error| error.to_string())
        } else {
            Err("it is not an object".to_owned())
        };
        parsed.map_err(|cause| fault(format!("entry {}{label}: {cause}", index + 1)))
    };
    entries.iter().enumerate().map(read).collect()
}
