//! What an act says, before its conditions are put round it.

/// The main clause of a sentence.
#[derive(Default)]
pub(super) struct Said {
    /// Words that say what a page's label says, such as "warning:".
    pub lead: Option<&'static str>,
    pub text: String,
}

impl Said {
    pub fn labelled(lead: &'static str, text: String) -> Self {
        Self { lead: Some(lead), text }
    }
}

impl From<String> for Said {
    fn from(text: String) -> Self {
        Self { lead: None, text }
    }
}

/// `text`, followed by `link` and `rest` if there is any. A rest that brings its own mark needs no link.
pub(super) fn joined(text: &str, link: &str, rest: &str) -> String {
    match rest.chars().next() {
        None => text.to_owned(),
        Some(',' | ':') => format!("{text}{rest}"),
        Some('(') => format!("{text} {rest}"),
        Some(_) => format!("{text}{link}{rest}"),
    }
}
