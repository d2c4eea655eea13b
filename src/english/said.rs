//! What an act says, before its conditions are put round it.

/// The main clause of a sentence.
#[derive(Default)]
pub(super) struct Said {
    /// Words that say what a page's label says, such as "warning:".
    pub lead: Option<&'static str>,
    pub text: String,
    /// Whether a condition can follow it, and still be read as being about all of it.
    pub may_trail: bool,
    /// A second sentence.
    pub sequel: Option<String>,
}

impl Said {
    pub fn open(text: String) -> Self {
        Self { text, may_trail: true, ..Self::default() }
    }

    pub fn closed(text: String) -> Self {
        Self { text, ..Self::default() }
    }

    pub fn labelled(lead: &'static str, text: String) -> Self {
        Self { lead: Some(lead), ..Self::open(text) }
    }
}

/// `text`, followed by `rest` if there is any.
pub(super) fn joined(text: String, rest: &str) -> String {
    if rest.is_empty() { text } else { format!("{text} {rest}") }
}
