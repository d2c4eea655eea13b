//! `check` on many files, and what ten times the input costs.

use crate::inputs::{self, DICT, DICTIONARY};
use crate::measure::{Folder, OURS};

const LINES_PER_FILE: usize = 20;

fn with_files(count: usize, extension: &str, text: &str) -> Folder {
    let folder = Folder::new();
    (0..count)
        .for_each(|number| _ = folder.write(&format!("part{}/{number}.{extension}", number / 100), text));
    folder
}

fn threads(count: usize) -> Folder {
    let folder = with_files(count, "brv", &inputs::thread(LINES_PER_FILE));
    folder.write(DICT, DICTIONARY);
    folder
}

pub fn compare_check() {
    let ours = threads(10_000).typical(&[OURS, "check"]);
    let theirs = with_files(10_000, "md", &inputs::markdown(LINES_PER_FILE)).typical(&[
        "rumdl",
        "check",
        "--no-cache",
        ".",
    ]);
    assert_eq!((ours.status, theirs.status), (Some(0), Some(0)));
    println!("10,000 files: brevity-lsp {:.0} ms, rumdl {:.0} ms", ours.milliseconds, theirs.milliseconds);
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
        let [small, large] = [count, count * 10].map(|count| prepare(count).typical(&[OURS, "check"]));
        let (time, memory) = (large.milliseconds / small.milliseconds, large.megabytes / small.megabytes);
        println!(
            "| {count} {unit} | {:.0} ms | {:.1} MB | {time:.1}× | {memory:.1}× |",
            small.milliseconds, small.megabytes
        );
    }
}
