//! Statuses and the keys of `key=value` pairs.

/// A state of a pull request.
#[derive(Debug, PartialEq, Eq)]
pub struct Status {
    pub name: &'static str,
    /// A few words to put beside it in a sentence; none if the word explains itself.
    pub gloss: Option<&'static str>,
    pub meaning: &'static str,
}

const fn status(name: &'static str, gloss: Option<&'static str>, meaning: &'static str) -> Status {
    Status { name, gloss, meaning }
}

#[rustfmt::skip]
pub static STATUSES: [Status; 11] = [
    status("OPEN", None, "The pull request is open: neither merged nor closed."),
    status("DRAFT", None, "The pull request is a draft, and cannot be merged yet."),
    status("CLOSED", None, "The pull request was closed without being merged."),
    status("MERGED", None, "The pull request has been merged into its base branch."),
    status("CLEAN", Some("no merge conflict"),
        "The pull request has no merge conflict. That does not mean that it is up to date with its base."),
    status("MERGEABLE", Some("no merge conflict"),
        "The pull request has no merge conflict. This says nothing about its checks."),
    status("DIRTY", Some("has a merge conflict"), "The pull request has a merge conflict with its base."),
    status("CONFLICTING", Some("has a merge conflict"), "The pull request has a merge conflict with its base."),
    status("UNSTABLE", Some("checks are not all passing"),
        "The pull request could be merged, but some of its checks fail or have not finished."),
    status("BEHIND", Some("lacks commits of its base"), "The base branch has commits that the pull request lacks."),
    status("UNKNOWN", Some("merge state not known"), "It is not yet known whether the pull request can be merged."),
];

impl Status {
    pub fn parse(word: &str) -> Option<&'static Status> {
        STATUSES.iter().find(|status| status.name == word)
    }
}

/// The values of `ci=` for a whole pull request, each with its reading.
pub const CI_STATES: [(&str, &str); 4] = [
    ("green", "CI is green"),
    ("red", "CI is red"),
    ("running", "CI is still running"),
    ("none", "no CI checks run, by design"),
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
