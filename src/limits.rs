//! The sizes past which input is refused or output is cut. All are far above real use.

pub const DOCUMENT_BYTES: usize = 16 << 20;
pub const MESSAGE_BYTES: usize = 1 << 20;
pub const DICTIONARY_BYTES: usize = 1 << 20;
/// Of the dictionaries in use at once. A file counts once for each set that it is in, since each set is indexed.
pub const ALL_DICTIONARY_BYTES: usize = 4 << 20;
pub const FRAME_BYTES: usize = 64 << 20;
pub const TRANSCRIPT_LINE_BYTES: usize = 64 << 20;
const VERIFIED_BYTES: usize = 64 << 10;
/// Pairs of a source's clause and a draft's that `verify` compares.
pub const VERIFIED_PAIRS: usize = 1_000_000;
/// Items, and prohibitions, of one log that later messages are compared with.
pub const TRACKED_ITEMS: usize = 250_000;
/// Times that a message may be compared with something earlier that names the same: at first, and more for each message.
pub const COMPARISONS: usize = 2_000_000;
pub const COMPARISONS_PER_LOOKUP: usize = 100;
/// The most messages, and their bytes, whose state an editor keeps between edits.
pub const KEPT_MESSAGES: usize = 20_000;
pub const KEPT_BYTES: usize = 8 << 20;
/// Clauses of one message that are looked at for one word or number.
pub const CLAUSES_PER_NAME: usize = 32;
/// Findings that are shown for one file.
pub const FINDINGS: usize = 1000;
/// Symbols that are listed for one file. Editors ask for them unprompted, and each takes some 4 KB to send.
pub const SYMBOLS: usize = 50_000;
/// Folds, hints, references or edits in one answer. Each takes up to 3 KB to send.
pub const PLACES: usize = 100_000;
/// Semantic tokens in one answer.
pub const COLOURED_TOKENS: usize = 500_000;
/// Paths in one document that are looked for on disk.
pub const LINKS: usize = 20_000;
/// Of a file whose lines a hover shows.
pub const EXCERPTED_BYTES: usize = 4 << 20;
/// Of a decoded page or a log that is sent to an editor.
pub const PAGE_BYTES: usize = 64 << 20;
/// Of decoded JSON that is sent to an editor, which takes eight times its size to build.
pub const DECODED_JSON_BYTES: usize = 32 << 20;

/// Things, and pull requests, of one clause that are compared. A longer one settles nothing for certain.
pub const CLAUSE_THINGS: usize = 64;

/// Other worktrees whose dictionaries are read, to say where an undefined alias is defined.
pub const WORKTREES: usize = 64;

/// Commits that are read to relate those of a thread to each other.
pub const HISTORY_COMMITS: usize = 200_000;
/// Commits of the base whose subjects are searched for merges.
pub const LANDING_COMMITS: usize = 20_000;
/// Pairs of a named file and a changed one that are compared for one `FILES`.
pub const FILE_PAIRS: usize = 1_000_000;
/// Of one answer from git.
pub const GIT_OUTPUT_BYTES: usize = 64 << 20;

/// Why something larger than `limit` bytes was not read.
pub fn excess(limit: usize) -> String {
    format!("it is larger than the limit of {} MiB", limit >> 20)
}

/// The name of the symbol that ends a list that is cut.
pub fn cut_symbols() -> String {
    format!("[cut: more than the limit of {},000 symbols]", SYMBOLS / 1000)
}

pub fn too_many_places() -> String {
    format!("too-large: the name is used in more than the limit of {},000 places", PLACES / 1000)
}

/// `verify` compares every sentence with every statement, which suits one message.
pub fn check_verifiable(source: &str, draft: &str) -> Result<(), String> {
    match source.len().max(draft.len()) > VERIFIED_BYTES {
        true => Err(format!("too-large: a source and a draft may each have {} KiB", VERIFIED_BYTES >> 10)),
        false => Ok(()),
    }
}
