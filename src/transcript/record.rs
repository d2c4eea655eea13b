//! One logged message, and how it is written into a thread.

use crate::dictionary::Dictionary;
use crate::limits::MESSAGE_BYTES;
use crate::message::{Envelope, LineKind, Message, PROSE_MARK, is_boundary, messages_of};
use crate::model::Model;
use crate::text::{Span, Visible, cut, is_space, lines};
use jiff::Timestamp;
use std::fmt::{self, Display, Formatter};

#[derive(Clone, Debug)]
pub struct Record {
    pub from: Option<String>,
    pub to: Option<String>,
    pub at: Option<Timestamp>,
    pub text: String,
}

/// Whether a line after the first starts with a verb. A message that is too large is judged by its start.
pub fn is_brevity(text: &str) -> bool {
    let end = (0..=text.len().min(MESSAGE_BYTES)).rfind(|&end| text.is_char_boundary(end)).unwrap_or(0);
    let message = Message::parse(&text[..end], Default::default());
    let body = message.lines.iter().filter(|line| line.kind == LineKind::Statements);
    body.filter_map(|line| Some((line, message.statements_in(line.span).first()?))).any(|(line, first)| {
        let is_if = message.keywords.binary_search_by_key(&line.span.start, |(span, ..)| span.start).is_ok();
        first.written_verb().is_some() || is_if
    })
}

impl Record {
    /// The messages of a thread.
    pub fn all_in(thread: &str) -> Vec<Self> {
        let record = |place: crate::message::MessagePlace| {
            let text = place.span.of(thread);
            let (envelope, body) = Envelope::read(text, place.margin);
            let [from, to] = ["from", "to"].map(|key| envelope.get(key).map(str::to_owned));
            let text = body.trimmed(text).of(text).to_owned();
            (!text.is_empty()).then(|| Self {
                from,
                to,
                at: envelope.get("at").and_then(|at| at.parse().ok()),
                text,
            })
        };
        messages_of(thread).into_iter().filter_map(record).collect()
    }

    /// Whether it has `#number`, a range that holds it, or a link to it. Quotes and prose count too.
    pub fn mentions(&self, number: u64) -> bool {
        let is_whole = |(start, found): (usize, &str)| {
            !self.text[start + found.len()..].starts_with(char::is_alphanumeric)
        };
        let is_in_range = || {
            let no_dictionary = Dictionary::default();
            let model = Model::new(&self.text, Default::default(), &no_dictionary);
            model.refs_in(Span::whole(&self.text)).any(|found| found.numbers().contains(&number))
        };
        ["#", "/pull/", "/issues/"]
            .iter()
            .any(|lead| self.text.match_indices(&format!("{lead}{number}")).any(is_whole))
            || is_in_range()
    }

    /// The text as a thread holds it. Of a message that is too large, it is only enough to show that.
    pub fn body(&self) -> String {
        Body(&cut(&self.text, MESSAGE_BYTES + 1)).to_string()
    }
}

/// A text with any line that would start another message indented, which makes it content.
struct Body<'t>(&'t str);

impl Display for Body<'_> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let text = self.0.trim_end_matches(is_space);
        lines(text).enumerate().try_for_each(|(index, line)| {
            let (line, end) = (line.of(text), if index == 0 { "" } else { "\n" });
            write!(f, "{end}{}{}", if is_boundary(line, 0) { "  " } else { "" }, Visible(line))
        })
    }
}

/// The message under its envelope, without a final line end.
impl Display for Record {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let pairs =
            [("from", self.from.clone()), ("to", self.to.clone()), ("at", self.at.map(|at| at.to_string()))];
        let prose = (!is_brevity(&self.body())).then(|| (PROSE_MARK.0, Some(PROSE_MARK.1.to_owned())));
        let pairs: Vec<_> = pairs.into_iter().chain(prose).collect();
        let given = pairs.iter().filter_map(|(key, value)| Some((*key, value.as_deref()?)));
        write!(f, "{}\n{}", Envelope::line(given), Body(&self.text))
    }
}
