//! The notices in which Claude Code tells a sender what became of a message to another session.

use super::end::{Fate, Form, Incoming, Peer};

pub const DELIVERY_NOTICE: &str = "[Cross-session delivery notice]";
/// Of the messages that one notice is taken to be about.
const MAX_MESSAGES: usize = 64;
const FATES: [(&str, Fate); 6] = [
    ("held", Fate::Held),
    ("released", Fate::Released),
    ("expir", Fate::Lost),
    ("denied", Fate::Lost),
    ("refused", Fate::Lost),
    ("dropped", Fate::Lost),
];

/// One for each message that the notices at the start of `text` are about.
pub fn delivery_notices(text: &str) -> Vec<Incoming> {
    let Some(notices) = text.trim_start().strip_prefix(DELIVERY_NOTICE) else { return Vec::new() };
    notices.split(DELIVERY_NOTICE).flat_map(read).collect()
}

fn read(notice: &str) -> Vec<Incoming> {
    // What follows the first sentence is advice, which may name other outcomes.
    let sentence = notice.split_once(". ").map_or(notice, |(first, _)| first);
    let (outcome, addresses) = sentence.split_once("(recipient").unwrap_or((sentence, ""));
    let named = FATES.iter().filter_map(|&(word, fate)| Some((outcome.rfind(word)?, fate)));
    let Some((_, fate)) = named.max_by_key(|&(position, _)| position) else { return Vec::new() };
    let addresses = addresses.split_once(':').and_then(|(_, rest)| rest.split([')', ';']).next());
    let addresses: Vec<&str> =
        addresses.into_iter().flat_map(|list| list.split(',')).map(str::trim).collect();
    let count = outcome.split_once(" of your messages").and_then(|(before, _)| before.trim().parse().ok());
    let about = |index| {
        let id = addresses.get(index).or(addresses.last()).map(|&address| address.to_owned());
        Incoming::new(Form::Notice(fate), Peer { id, ..Peer::default() }, String::new())
    };
    (0..count.unwrap_or(1).max(addresses.len()).min(MAX_MESSAGES)).map(about).collect()
}
