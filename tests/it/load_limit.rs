//! Where upstream's loader stops.

use crate::support::{DICT, Project, items, text};

const PART: usize = 9300;
const PRIVATE: &str = ".brevity/DICT.local.md";

/// One line of `letter` that takes `units`, with its line end.
fn filler(letter: char, units: usize) -> String {
    let room = units - 1;
    letter.to_string().repeat(room / letter.len_utf16()) + &" ".repeat(room % letter.len_utf16()) + "\n"
}

fn findings(project: &Project) -> Vec<String> {
    let found = project.json(&["check"]);
    items(&found)
        .iter()
        .map(|found| format!("{}:{} {}", text(&found["path"]), found["line"], text(&found["code"])))
        .collect()
}

#[test]
fn the_cut_is_exact_in_utf16_units_whatever_the_line_ends() {
    let last = "LAST = a.rs\n";
    for (letter, end) in [('a', "\n"), ('я', "\n"), ('🍊', "\n"), ('я', "\r\n")] {
        let with_excess = |excess: usize| {
            let dictionary =
                filler(letter, PART).repeat(2) + &filler(letter, PART - last.len() + excess) + last;
            findings(&Project::new(&[
                (DICT, &dictionary.replace('\n', end)),
                ("a.brv", "Headline.\nDO read LAST"),
            ]))
        };
        assert_eq!(with_excess(0), [".brevity/DICT.md:1 dictionary-size"]);
        assert_eq!(with_excess(1), [".brevity/DICT.md:4 not-loaded", "a.brv:2 not-loaded"]);
    }
}

#[test]
fn a_private_dictionary_takes_a_part_of_its_own() {
    let with_parts = |parts: usize| {
        Project::new(&[(DICT, &(filler('a', PART).repeat(parts - 1) + "A1B = x")), (PRIVATE, "\nMINE = y")])
    };
    assert_eq!(findings(&with_parts(2)), [""; 0]);
    assert_eq!(findings(&with_parts(3)), [".brevity/DICT.local.md:2 not-loaded"]);
}

#[test]
fn one_long_line_is_a_part_by_itself_and_nearing_the_limit_never_blocks() {
    let project = Project::new(&[(DICT, &(filler('a', PART * 5).repeat(2) + &filler('a', PART / 2)))]);
    assert_eq!((project.codes(&[]), project.run(&["check"]).status), (vec!["dictionary-size".to_owned()], 0));
}
