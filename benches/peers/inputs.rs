//! Clean files of a given number of lines, in each server's language.

pub const DICT: &str = ".brevity/DICT.md";
pub const DICTIONARY: &str = include_str!("../../examples/ferry/.brevity/DICT.md");
const THREAD: &str = include_str!("../../examples/ferry/received.brv");

/// The files that the thread names, so that it has links.
pub const LINKED_FILES: [&str; 2] =
    ["services/booking/src/handlers/seats.rs", "services/booking/src/handlers/refunds.rs"];

const DAY: &str = include_str!("../../tests/days/mill/day.brv");

fn repeated(lines: usize, block: impl Fn(usize) -> String) -> String {
    (0..)
        .flat_map(|number| block(number).lines().map(|line| format!("{line}\n")).collect::<Vec<_>>())
        .take(lines)
        .collect()
}

pub fn thread(lines: usize) -> String {
    repeated(lines, |number| THREAD.replace("#217", &format!("#{}", 300 + number)))
}

/// Markdown with so many fences, each of which holds a message.
pub fn fences(count: usize) -> String {
    let fence = "Deploy the fix.\nDO R.rollout on fx/double-booking\nREPLY head WHEN ck.api pass";
    (0..count)
        .map(|number| format!("## Crossing {number}\n\nThe lead wrote:\n\n```brevity\n{fence}\n```\n\n"))
        .collect()
}

/// One team's day over and over, each time with new pull requests. Its debts pile up, which is the costly case.
pub fn days(messages: usize) -> String {
    let all = (1..).flat_map(|day| {
        let text = DAY.replace('#', &format!("#{day}")).replace(&format!("#{day}N"), "#N");
        let text = text.replace("at=2026", &format!("at={}", 2026 + day));
        text.split("~~~").skip(1).map(|message| format!("~~~{message}")).collect::<Vec<_>>()
    });
    all.take(messages).collect()
}

/// Within a tenth of a thread's bytes, line for line.
pub fn markdown(lines: usize) -> String {
    let text = repeated(lines - 1, |number| {
        let heading = if number == 0 { "# Notes".to_owned() } else { format!("## Crossing {number}") };
        format!(
            "{heading}\n\nThe last car space on a crossing can be sold twice, see [notes](#notes).\n\
            The handler `seats.rs` counts the free spaces before it takes the lock on them.\n\
            Fix it today on the branch `fix/ferry-double-booking`, and then reply to me.\n\n\
            - Add a regression test, and run the integration tests of the booking service.\n\
            - Leave the refunds alone until the owner has decided what to do about them.\n\
            - Hold the change to the timetable until your fix has been merged into main.\n\n"
        )
    });
    // A blank last line would be a finding.
    text + "That is all.\n"
}

/// marksman checks only wiki links to headings.
pub fn wiki(lines: usize) -> String {
    markdown(lines).replace("[notes](#notes)", "[[#Notes]]")
}

pub fn python(lines: usize) -> String {
    repeated(lines, |number| {
        format!(
            "def free_spaces_{number}(crossing, bookings):\n    \"\"\"Count the spaces that are left.\"\"\"\n    taken = 0\n    \
            for booking in bookings:\n        if booking.crossing == crossing.id:\n            taken += booking.spaces\n    \
            left = crossing.capacity - taken\n    return max(left, 0)\n\n\n"
        )
    })
}

/// A name of capitals that is different for each number.
pub fn name(number: usize) -> String {
    let scrambled = (number as u64 + 1).wrapping_mul(0x9e37_79b9_7f4a_7c15);
    (0..10).map(|place| char::from(b'A' + (scrambled >> (place * 6)).rem_euclid(26) as u8)).collect()
}

pub fn dictionary(definitions: usize) -> String {
    (0..definitions)
        .map(|number| format!("{} = srv/part{number}.rs\n", name(number)))
        .chain([DICTIONARY.to_owned()])
        .collect()
}
