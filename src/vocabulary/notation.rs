//! Statuses and the keys of `key=value` pairs.

/// A state of a pull request.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Status {
    Open,
    Draft,
    Closed,
    Merged,
    Clean,
    Mergeable,
    Dirty,
    Conflicting,
    Unstable,
    Behind,
    Unknown,
}

/// Each status with its name and meaning, in the order of [`Status`], which indexes it.
#[rustfmt::skip]
pub static STATUSES: [(Status, &str, &str); 11] = [
    (Status::Open, "OPEN", "The pull request is open: neither merged nor closed."),
    (Status::Draft, "DRAFT", "The pull request is a draft, and cannot be merged yet."),
    (Status::Closed, "CLOSED", "The pull request was closed without being merged."),
    (Status::Merged, "MERGED", "The pull request has been merged into its base branch."),
    (Status::Clean, "CLEAN", "The pull request has no merge conflict. That does not mean that it is up to date with its base."),
    (Status::Mergeable, "MERGEABLE", "The pull request has no merge conflict. This says nothing about its checks."),
    (Status::Dirty, "DIRTY", "The pull request has a merge conflict with its base."),
    (Status::Conflicting, "CONFLICTING", "The pull request has a merge conflict with its base."),
    (Status::Unstable, "UNSTABLE", "The pull request could be merged, but some of its checks fail or have not finished."),
    (Status::Behind, "BEHIND", "The base branch has commits that the pull request lacks."),
    (Status::Unknown, "UNKNOWN", "It is not yet known whether the pull request can be merged."),
];

impl Status {
    pub fn parse(word: &str) -> Option<Self> {
        STATUSES.iter().find(|(_, name, _)| *name == word).map(|&(status, ..)| status)
    }

    pub fn name(self) -> &'static str {
        STATUSES[self as usize].1
    }

    pub fn meaning(self) -> &'static str {
        STATUSES[self as usize].2
    }
}

/// The state of all the checks of a pull request.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Ci {
    Green,
    Red,
    Running,
    /// It has no checks, by design.
    None,
}

impl Ci {
    pub fn parse(value: &str) -> Option<Self> {
        [Self::Green, Self::Red, Self::Running, Self::None].into_iter().find(|state| state.name() == value)
    }

    pub const fn name(self) -> &'static str {
        match self {
            Self::Green => "green",
            Self::Red => "red",
            Self::Running => "running",
            Self::None => "none",
        }
    }
}

/// The values of `ci=` for a whole pull request, each with its reading.
pub const CI_STATES: [(&str, &str); 4] = [
    (Ci::Green.name(), "CI is green"),
    (Ci::Red.name(), "CI is red"),
    (Ci::Running.name(), "CI is still running"),
    (Ci::None.name(), "no CI checks apply"),
];

/// The values of `ci=<check>:`, each with its reading.
pub const CHECK_RESULTS: [(&str, &str); 3] =
    [("pass", "passed"), ("fail", "failed"), ("pending", "is pending")];

/// A key that the language gives a meaning.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Key {
    Ci,
    Head,
    /// `contains-<branch>`.
    Contains,
    Has,
    Behind,
    Run,
    Job,
    Worktree,
    By,
}

impl Key {
    /// Each key as it is typed.
    pub const ALL: [(&str, Key); 9] = [
        ("ci", Self::Ci),
        ("head", Self::Head),
        ("contains-main", Self::Contains),
        ("has", Self::Has),
        ("behind", Self::Behind),
        ("run", Self::Run),
        ("job", Self::Job),
        ("wt", Self::Worktree),
        ("by", Self::By),
    ];

    pub fn parse(word: &str) -> Option<Self> {
        if word.starts_with("contains-") {
            return Some(Self::Contains);
        }
        Self::ALL.iter().find(|(name, _)| *name == word).map(|&(_, key)| key)
    }

    pub fn meaning(self) -> &'static str {
        match self {
            Self::Ci => {
                "The state of continuous integration: green, red, running or none, or one check's name and its result."
            }
            Self::Head => "The newest commit on the pull request's branch.",
            Self::Contains => {
                "The branch includes the named base up to this commit, which was the base's tip when the sender looked. The base may have moved since."
            }
            Self::Has => "The branch includes this commit, or this pull request's commits.",
            Self::Behind => "How many commits of the base the branch lacks.",
            Self::Run => "The id of a CI run.",
            Self::Job => "The id of one job in a CI run.",
            Self::Worktree => {
                "`wt=free` says that the branch is checked out in no worktree, so another session can take it."
            }
            Self::By => "Who decided this or asked for it, according to the sender.",
        }
    }
}

/// Whether the language already gives `word` a meaning as a status, key or value.
pub fn is_notation_word(word: &str) -> bool {
    Status::parse(word).is_some()
        || Key::parse(word).is_some()
        || CI_STATES.iter().chain(&CHECK_RESULTS).any(|(value, _)| *value == word)
}

/// Whether `word` could be a commit id. Git accepts as few as 4 digits.
pub fn is_sha(word: &str) -> bool {
    (4..=64).contains(&word.len()) && word.bytes().all(|byte| byte.is_ascii_hexdigit())
}

/// A shorter prefix may match a commit by chance.
pub const MIN_COMMIT_DIGITS: usize = 7;

pub fn is_commit_id(word: &str) -> bool {
    word.len() >= MIN_COMMIT_DIGITS && is_sha(word)
}

/// The digits by which two spellings of a commit are taken for one.
pub fn short_sha(sha: &str) -> &str {
    sha.get(..7).unwrap_or(sha)
}

/// Six hexadecimal digits that are neither a word, nor a number with or without its unit.
pub fn is_session_id(word: &str) -> bool {
    let after_digits = word.trim_start_matches(|c: char| c.is_ascii_digit());
    word.len() == 6
        && is_sha(word)
        && (after_digits.contains(|c: char| c.is_ascii_digit()) || (3..6).contains(&after_digits.len()))
}
