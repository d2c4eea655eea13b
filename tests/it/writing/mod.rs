//! What `check --fix` and `init` do to files, and what they leave alone.

mod init;
#[cfg(unix)]
mod links;
mod moves;

#[cfg(unix)]
use crate::support::Outcome;
use crate::support::{DICT, Project};

const LONG: &str = "Headline «é».\r\n#1 head=1a2b3c4d5e6f7a8b; `git show 1a2b3c4d5e6f7a8b`; DO R.redy\r\n";

#[test]
fn fix_applies_only_what_is_safe_and_keeps_the_encoding() {
    let project = Project::new(&[(DICT, "R.ready = x")]);
    let utf16 =
        |text: &str| format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_be_bytes).collect::<Vec<_>>();
    project.write("a.brv", utf16(LONG));
    for _ in 0..2 {
        assert_eq!(project.codes(&["--fix"]), ["undefined-rule"]);
        assert_eq!(
            std::fs::read(project.root.join("a.brv")).unwrap(),
            utf16(&LONG.replacen("e6f7a8b", "", 1))
        );
    }
    let argument = format!("Headline.\nDO git revert {0}\nDO set token to {0}", "1a2b".repeat(10));
    project.write("a.brv", &argument);
    assert_eq!(
        (project.codes(&["--fix"]), project.read("a.brv")),
        (vec!["long-sha".to_owned(); 2], argument)
    );
}

const SHA: &str = "5d41402abc4b2a76b9719d911017c592a1b2c3d4";

/// The text of a file after one run of `--fix`.
fn fixed(name: &str, text: &str) -> String {
    let project = Project::new(&[(name, text)]);
    let outcome = project.run(&["check", "--fix"]);
    assert_ne!(outcome.status, 2, "{}", outcome.stderr);
    project.read(name)
}

#[test]
fn fix_cuts_only_a_statements_own_commit() {
    let own = [
        "#1 head=SHA",
        "head=SHA ci=green",
        "READY #1 head=SHA contains-main=SHA",
        "MERGED #1 SHA 10:00Z",
        "DONE pushed #1 again, head=SHA",
        "DO review #1 (head=SHA)",
    ];
    let others = [
        "DO pin actions/checkout to commit SHA",
        "DO gh api repos/a/b/merges -f head=SHA",
        "DONE #1 with curl -d head=SHA",
        "DO set head=SHA in deploy.ini",
        "DO put this in deploy.ini:\n- head=SHA",
        "DO put this in deploy.ini:\nhead=SHA",
        "deploy.ini has head=SHA",
        "FIX #1 head=SHA -> head=1a2b3c4d5",
        "#1 has=SHA",
        "#1 head=SHA..main",
        "CHK lint on SHA: pass",
    ];
    let thread =
        |lines: &[&str], sha| format!("Hello.\n{}\n", lines.join("\n~~~\nHello.\n").replace("SHA", sha));
    assert_eq!(fixed("a.brv", &thread(&own, SHA)), thread(&own, &SHA[..9]));
    assert_eq!(fixed("a.brv", &thread(&others, SHA)), thread(&others, SHA));
}

#[test]
fn fix_keeps_commits_apart() {
    let twin = SHA.replace("3d4", "3d5");
    for rest in [format!("#2 head={twin}"), format!("~~~\nAgain.\nDO run `git show {}`", twin.to_uppercase())]
    {
        let thread = format!("Hello.\n#1 head={SHA}\n{rest}\n");
        assert_eq!(fixed("a.brv", &thread), thread);
    }
    let same = format!("Hello.\n#1 head={SHA}\n#2 head={}\n", &SHA[..12]);
    assert_eq!(fixed("a.brv", &same), "Hello.\n#1 head=5d41402ab\n#2 head=5d41402ab\n");
}

#[test]
fn fix_never_edits_a_message_that_was_sent() {
    let sent =
        format!("~~~ at=2031-01-04T10:00:00Z\nHello.\n#1 head={SHA}\n~~~ at=10:01Z\n▌Stop.\n▌NO deploys\n");
    assert_eq!(
        fixed("a.brv", &format!("{sent}~~~\nHello.\n#1 head={SHA}")),
        format!("{sent}~~~\nHello.\n#1 head=5d41402ab")
    );
}

#[test]
fn one_run_cleans_a_paste_and_cuts_its_sha() {
    let pasted = format!("▌Stop.\n▌READY #1 head={SHA}\n▌NO deploys\n");
    assert_eq!(fixed("a.brv", &pasted), "Stop.\nREADY #1 head=5d41402ab\nNO deploys\n");
}

#[test]
fn a_fence_grows_when_a_paste_holds_one() {
    let message = "Stop.\nDO run this\n```\nmake\n```\nNO deploys\n";
    let prefixed =
        |mark: &str, text: &str| text.lines().map(|line| format!("{mark}{line}\n")).collect::<String>();
    let pasted = format!("```brevity\n{}```\n", prefixed("▌", message));
    let cleaned = format!("````brevity\n{message}````\n");
    assert_eq!(fixed("a.md", &format!("{pasted}\n{pasted}")), format!("{cleaned}\n{cleaned}"));
    assert_eq!(fixed("a.md", &prefixed("> ", &pasted)), prefixed("> ", &cleaned));
    assert_eq!(
        fixed("a.md", "~~~brv\n▌Stop.\n▌~~~\n▌Wait.\n▌NO deploys\n~~~\n"),
        "~~~~brv\nStop.\n~~~\nWait.\nNO deploys\n~~~~\n"
    );
    assert_eq!(fixed("a.brv", &prefixed("▌", message)), message);
}

#[test]
fn fix_refuses_a_thread_that_is_open_for_writing() {
    use std::io::Write;
    let project = Project::new(&[("a.brv", LONG)]);
    let path = project.root.join("a.brv");
    let mut writer = std::fs::File::options().append(true).open(&path).unwrap();
    let outcome = project.run(&["check", "--fix"]);
    assert!(outcome.status == 2 && outcome.stderr.contains("has it open for writing"), "{}", outcome.stderr);
    writer.write_all(b"NO deploys").unwrap();
    assert_eq!(project.read("a.brv"), format!("{LONG}NO deploys"));
    drop(writer);
    let _reader = std::fs::File::open(&path).unwrap();
    assert!(project.run(&["check", "--fix"]).stderr.starts_with("Fixed 1 finding"));
}

#[test]
fn fix_mends_all_however_many_findings_come_first() {
    let (faults, long) = ("DO R.nope\n".repeat(1200), "#1 head=1a2b3c4d5e6f7a8b\n");
    let thread = format!("One.\n{faults}{}{}", long.repeat(1500), format!("~~~\nTwo.\n{long}").repeat(1000));
    let project = Project::new(&[(DICT, "R.ready = x"), ("a.brv", &thread)]);
    assert!(project.run(&["check", "--fix"]).stderr.contains("Fixed 2500 findings"));
    assert_eq!(project.read("a.brv"), thread.replace("e6f7a8b", ""));
}

#[test]
fn another_checkout_is_entered_only_when_it_is_named() {
    let project = Project::committed(&[("a.brv", LONG)]);
    project.git("worktree add -q trees/other");
    let outcome = project.run(&["check", "--fix"]);
    assert!(outcome.stderr.contains("Other checkouts are checked only when named: trees/other."));
    assert_ne!(project.read("a.brv"), LONG);
    assert_eq!(project.read("trees/other/a.brv"), LONG);
    project.run(&["check", "--fix", "trees/other"]);
    assert_eq!(project.read("trees/other/a.brv"), project.read("a.brv"));
}

#[cfg(unix)]
#[test]
fn fix_keeps_symbolic_links_and_modes() {
    use std::os::unix::fs::{PermissionsExt, symlink};
    let project = Project::new(&[("real.txt", LONG)]);
    let path = |name: &str| project.root.join(name);
    symlink("real.txt", path("link.brv")).unwrap();
    std::fs::set_permissions(path("real.txt"), PermissionsExt::from_mode(0o750)).unwrap();
    project.run(&["check", "--fix"]);
    assert!(path("link.brv").is_symlink());
    assert_eq!(path("real.txt").metadata().unwrap().permissions().mode() & 0o777, 0o750);
    assert!(project.read("real.txt").contains("head=1a2b3c4d5;"));
    assert_eq!(std::fs::read_dir(&project.root).unwrap().count(), 2);
}

#[cfg(unix)]
#[test]
fn fix_refuses_a_hard_linked_file_and_still_reports_it() {
    let project = Project::new(&[("a.brv", LONG)]);
    std::fs::hard_link(project.root.join("a.brv"), project.root.join("b.txt")).unwrap();
    let outcome = project.run(&["check", "--fix"]);
    assert!(outcome.stderr.contains("a.brv is left as it is: it has other hard links"), "{}", outcome.stderr);
    assert!(outcome.status == 2 && outcome.stdout.contains("long-sha"));
    assert_eq!([project.read("a.brv"), project.read("b.txt")], [LONG; 2]);
    assert_eq!(std::fs::read_dir(&project.root).unwrap().count(), 2);
}

#[cfg(target_os = "linux")]
#[test]
fn fix_keeps_attributes_and_access_lists_and_inherits_none() {
    const ACCESS: &str = "system.posix_acl_access";
    // The owner and user 4242 may write, and the group may not even read.
    let entries =
        [(1u16, 6u16, u32::MAX), (2, 6, 4242), (4, 0, u32::MAX), (16, 6, u32::MAX), (32, 0, u32::MAX)];
    let entry = |(tag, rights, id): (u16, u16, u32)| {
        [&tag.to_le_bytes()[..], &rights.to_le_bytes(), &id.to_le_bytes()].concat()
    };
    let list = [2u32.to_le_bytes().to_vec(), entries.map(entry).concat()].concat();
    let project = Project::new(&[("a.brv", LONG), ("b.brv", LONG)]);
    let (marked, plain) = (project.root.join("a.brv"), project.root.join("b.brv"));
    // A file system may lack either kind, and the files must then end as they began too.
    _ = xattr::set(&marked, "user.origin", b"lead");
    _ = xattr::set(&marked, ACCESS, &list);
    _ = xattr::set(&project.root, "system.posix_acl_default", &list);
    let state = || {
        [&marked, &plain].map(|path| {
            let attributes = ["user.origin", ACCESS].map(|name| xattr::get(path, name).ok().flatten());
            (attributes, path.metadata().unwrap().permissions())
        })
    };
    let before = state();
    project.run(&["check", "--fix"]);
    assert_eq!(state(), before);
    assert!(project.read("a.brv") != LONG && project.read("b.brv") != LONG);
}

/// Runs the binary as if the disk were full: no file can get a byte.
#[cfg(unix)]
fn without_space(project: &Project, arguments: &[&str]) -> Outcome {
    let script = "trap '' XFSZ; ulimit -f 0; exec \"$@\"";
    let mut shell = project.isolated("sh");
    Outcome::of(shell.args(["-c", script, "sh", env!("CARGO_BIN_EXE_brevity-lsp")]).args(arguments), "")
}

#[cfg(unix)]
#[test]
fn a_full_disk_leaves_everything_as_it_was() {
    let project = Project::new(&[("a.brv", LONG)]);
    for arguments in [&["init"][..], &["check", "--fix"]] {
        assert_eq!(without_space(&project, arguments).status, 2);
        assert_eq!(std::fs::read_dir(&project.root).unwrap().count(), 1);
    }
    assert_eq!(project.read("a.brv"), LONG);
    assert_eq!(project.run(&["init"]).status, 0);
}
