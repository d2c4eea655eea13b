//! The moments that a statement's times stand for.

use crate::model::{Atom, AtomKind, Model};
use crate::text::Span;
use jiff::civil::{Date, Time};
use jiff::{SignedDuration, Timestamp, tz::TimeZone};

const DAY: SignedDuration = SignedDuration::from_hours(24);

/// When a reported thing happened: on the stated day, or else the last time that the clock showed it.
pub fn stated_time(model: &Model<'_>, statement: Span, sent: Option<Timestamp>) -> Option<Timestamp> {
    // Without an envelope's time, the messages are taken to be of one day.
    let sent = sent.unwrap_or(Timestamp::UNIX_EPOCH + DAY - SignedDuration::from_secs(1));
    let (moment, is_dated) = on_its_day(model, &model.atoms(statement), sent)?;
    if is_dated || moment <= sent { Some(moment) } else { moment.checked_sub(DAY).ok() }
}

/// When something is to happen: on the stated day, or else the next time that the clock shows it.
pub fn deadline(model: &Model<'_>, atoms: &[Atom], sent: Timestamp) -> Option<Timestamp> {
    let (moment, is_dated) = on_its_day(model, atoms, sent)?;
    if is_dated || moment > sent { Some(moment) } else { moment.checked_add(DAY).ok() }
}

/// The first time among `atoms`, and whether a date stands before it.
fn on_its_day(model: &Model<'_>, atoms: &[Atom], sent: Timestamp) -> Option<(Timestamp, bool)> {
    let at = atoms.iter().position(|atom| atom.kind == AtomKind::Time)?;
    let time: Time = format!("{:0>5}", model.written(atoms[at].span).trim_end_matches('Z')).parse().ok()?;
    let today = TimeZone::UTC.to_datetime(sent).date();
    let date = atoms[..at].last().and_then(|before| date(model.written(before.span), today));
    let moment = TimeZone::UTC.to_timestamp(date.unwrap_or(today).to_datetime(time)).ok()?;
    Some((moment, date.is_some()))
}

/// `MM-DD` is in the year that puts it nearest to today.
fn date(written: &str, today: Date) -> Option<Date> {
    let in_year = |year: i16| format!("{year:04}-{written}").parse::<Date>().ok();
    let nearest = (today.year() - 1..=today.year() + 1).filter_map(in_year);
    written.parse().ok().or_else(|| nearest.min_by_key(|date| date.duration_since(today).abs()))
}
