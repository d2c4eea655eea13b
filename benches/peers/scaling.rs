//! `check` on many files, and what ten times the input costs.

use crate::inputs::{self, DICT, DICTIONARY};
use crate::measure::{Folder, OURS, in_turn};

const LINES_PER_FILE: usize = 20;

fn with_files(count: usize, extension: &str, text: &str) -> Folder {
    let folder = Folder::new();
    (0..count)
        .for_each(|number| _ = folder.write(&format!("part{}/{number}.{extension}", number / 100), text));
    folder
}

fn with_dictionary(folder: Folder) -> Folder {
    folder.write(DICT, DICTIONARY);
    folder
}

fn threads(count: usize) -> Folder {
    with_dictionary(with_files(count, "brv", &inputs::thread(LINES_PER_FILE)))
}

/// Empty files show what the walk and the system calls cost.
pub fn compare_check() {
    let (thread, markdown) = (inputs::thread(LINES_PER_FILE), inputs::markdown(LINES_PER_FILE));
    let (ours, theirs) = (&[OURS, "check"][..], &["rumdl", "check", "--no-cache", "."][..]);
    let rows = [
        ("brevity-lsp check", thread.len(), threads(10_000), ours),
        ("rumdl check --no-cache", markdown.len(), with_files(10_000, "md", &markdown), theirs),
        ("brevity-lsp check", 0, with_dictionary(with_files(10_000, "brv", "")), ours),
    ];
    let runs = in_turn(rows.each_ref().map(|(_, _, folder, command)| (folder, *command)));
    println!("| On 10,000 files | Bytes a file | Time | Memory |\n|---|--:|--:|--:|");
    for ((name, bytes, ..), run) in rows.iter().zip(runs) {
        assert_eq!(run.status, Some(0), "{name} has findings");
        println!("| `{name}` | {bytes} | {:.0} ms | {:.1} MB |", run.milliseconds, run.megabytes);
    }
}

pub fn status() {
    println!("| Messages | `status` | Peak memory |\n|--:|--:|--:|");
    for messages in [1000, 10_000, 40_000] {
        let folder = Folder::new();
        let dictionary = include_str!("../../tests/days/mill/.brevity/DICT.md");
        folder.write(DICT, dictionary).write("days.brv", crate::inputs::days(messages));
        let run = folder.typical(&[OURS, "status", "days.brv"]);
        assert_eq!(run.status, Some(0));
        println!("| {messages} | {:.0} ms | {:.1} MB |", run.milliseconds, run.megabytes);
    }
}

pub fn tenfold() {
    fn one_file(thread: &str, dictionary: &str) -> Folder {
        let folder = Folder::new();
        folder.write("a.brv", thread).write(DICT, dictionary);
        folder
    }
    type Prepare = fn(usize) -> Folder;
    let inputs: [(&str, usize, Prepare); 3] = [
        ("lines of a thread", 10_000, |lines| one_file(&inputs::thread(lines), DICTIONARY)),
        ("definitions", 2000, |count| one_file(&inputs::thread(20), &inputs::dictionary(count))),
        ("files", 1000, threads),
    ];
    println!("| `check` on | Time | Memory | Time at 10× | Memory at 10× |\n|---|--:|--:|--:|--:|");
    for (unit, count, prepare) in inputs {
        let folders = [count, count * 10].map(prepare);
        let [small, large] = in_turn(folders.each_ref().map(|folder| (folder, &[OURS, "check"][..])));
        let (time, memory) = (large.milliseconds / small.milliseconds, large.megabytes / small.megabytes);
        println!(
            "| {count} {unit} | {:.0} ms | {:.1} MB | {time:.1}× | {memory:.1}× |",
            small.milliseconds, small.megabytes
        );
    }
}
