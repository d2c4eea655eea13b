//! Repositories that lack something, or that would mislead.

use super::Team;
use crate::support::{Outcome, strings};

const FALSE_CLAIMS: (&str, &str) = (
    "#5 head={fix/fare} has={trunk} +500/-0\nFILES src/fare.rs ONLY\nWARN src/fare.rs:90 in {fix/fare} is slow",
    "confirmed contradicted contradicted contradicted contradicted confirmed",
);

fn clone(team: &Team, options: &str) {
    team.git("config uploadpack.allowFilter true");
    team.git(&format!("clone -q {options} {} ../clone", team.0.uri("")));
}

#[test]
fn a_worktree_sees_the_same_history_and_holds_its_branch() {
    let team = Team::new();
    team.assert(&[("fix/fare wt=free", "confirmed")]);
    team.git("worktree add -q ../second fix/fare");
    team.assert_in("../second", &[FALSE_CLAIMS, ("#5 head={fix/fare} wt=free", "confirmed stale")]);
}

#[test]
fn the_base_is_also_the_remotes_and_may_not_have_been_fetched() {
    let team = Team::new();
    clone(&team, "--no-tags");
    team.commit("Add a pier (#8)", &[("src/pier.rs", 5)]);
    team.git("switch -qc fix/next");
    team.commit("Next", &[("src/next.rs", 5)]);
    team.assert_in("../clone", &[("MERGED #8 {trunk} 10:00Z", "unknown")]);
    team.git("-C ../clone fetch -q origin fix/next");
    team.assert_in(
        "../clone",
        &[
            ("MERGED #8 {trunk} 10:00Z", "unknown"),
            ("#9 head={fix/next}\nFILES next.rs ONLY", "confirmed unknown"),
        ],
    );
    team.git("-C ../clone fetch -q");
    let fetched = [
        ("MERGED #8 {trunk} 10:00Z", "confirmed"),
        ("MERGED #5 {fix/fare} 10:00Z", "contradicted"),
        ("#9 head={fix/next}\nFILES next.rs ONLY", "confirmed confirmed"),
    ];
    team.assert_in("../clone", &fetched);
    // Without a `base`, it is the remote's default.
    team.0.write("../clone/.brevity/DICT.md", "srv/ = src/\n");
    team.assert_in("../clone", &fetched);
}

#[test]
fn a_shallow_clone_contradicts_nothing_that_it_cannot_see() {
    let team = Team::new();
    team.git("branch old start");
    clone(&team, "--depth 1 --no-single-branch");
    team.assert_in(
        "../clone",
        &[
            (FALSE_CLAIMS.0, "confirmed unknown unknown unknown unknown confirmed"),
            ("#5 head={fix/fare} has={start} behind=1", "confirmed unknown unknown"),
            ("MERGED #1 {start} 10:00Z", "unknown"),
        ],
    );
}

#[test]
fn a_blobless_clone_checks_names_and_fetches_nothing() {
    let team = Team::new();
    clone(&team, "--filter=blob:none");
    let packs = || std::fs::read_dir(team.0.root.join("../clone/.git/objects/pack")).unwrap().count();
    let before = packs();
    let verdicts = "confirmed contradicted unknown contradicted unknown confirmed";
    team.assert_in(
        "../clone",
        &[(FALSE_CLAIMS.0, verdicts), (&format!("#5 head={}", "a1".repeat(20)), "unknown")],
    );
    assert_eq!(packs(), before);
}

#[test]
fn a_sha256_repository_is_read_alike() {
    Team::with_hash("sha256").assert(&[FALSE_CLAIMS, ("MERGED #3 {trunk} 10:00Z", "confirmed")]);
}

#[test]
fn a_collected_commit_is_unknown_and_not_false() {
    let team = Team::new();
    let body = team.fill("#5 head={fix/fare} has={start}\nFILES src/fare.rs ONLY");
    for step in ["branch -D fix/fare", "reflog expire --expire=now --all", "gc -q --prune=now"] {
        team.git(step);
    }
    team.assert(&[(&body, "unknown unknown unknown")]);
    let found = team.run_in(".", &["check", "-", "--format", "json"], &body).json();
    assert_eq!(strings(&found, "code"), ["unknown-commit"]);
}

#[test]
fn an_old_commit_is_found_past_the_first_reading() {
    let team = Team::new();
    let commit = "commit refs/heads/trunk\ncommitter t <t@example.invalid> 4000000000 +0000\ndata 0\n";
    let stream = format!("{commit}from refs/heads/trunk^0\n{}", commit.repeat(600));
    assert_eq!(Outcome::of(team.0.isolated("git").arg("fast-import"), &stream).status, 0);
    team.assert(&[FALSE_CLAIMS, ("#5 head={fix/fare} behind=602", "confirmed confirmed")]);
}

#[test]
fn replace_refs_and_grafts_do_not_change_the_history() {
    let team = Team::new();
    let full = |name: &str| Outcome::of(team.0.isolated("git").args(["rev-parse", name]), "").stdout;
    let graft = format!("{} {}", full("fix/fare").trim(), full("trunk"));
    team.git("replace --graft fix/fare trunk");
    team.git("config core.useReplaceRefs true");
    team.0.write(".git/info/grafts", graft);
    team.assert(&[FALSE_CLAIMS]);
}

#[cfg(unix)]
mod programs {
    use super::*;
    use std::path::PathBuf;

    /// A program that leaves the file `ran` beside the project, and then does `rest`.
    fn program(team: &Team, name: &str, rest: &str) -> PathBuf {
        let mark = team.0.root.join("../ran");
        team.0.write_script(&format!("../bin/{name}"), &format!(": >'{}'\n{rest}", mark.display()))
    }

    fn has_run(team: &Team) -> bool {
        team.0.root.join("../ran").exists()
    }

    /// Runs a command with a stand-in for git first on the path.
    fn with_git(team: &Team, git: &str, arguments: &[&str], input: &str) -> Outcome {
        Outcome::of(team.0.command_preferring(&program(team, "git", git)).args(arguments), input)
    }

    #[test]
    fn none_that_the_repository_names_runs() {
        let team = Team::new();
        let path = program(&team, "tool", "");
        team.0.write(".git/info/attributes", "* diff=tool filter=tool\n");
        let keys = "core.fsmonitor core.pager pager.diff-tree pager.rev-list diff.external diff.tool.command \
            diff.tool.textconv filter.tool.clean filter.tool.smudge filter.tool.process gpg.program core.sshCommand \
            core.alternateRefsCommand";
        for key in keys.split(' ') {
            team.git(&format!("config {key} {}", path.display()));
        }
        team.git("config log.showSignature true");
        team.0.write("src/fare.rs", "changed since the index\n");
        team.assert(&[FALSE_CLAIMS, ("MERGED #5 {fix/fare} 10:00Z", "contradicted")]);
        assert!(!has_run(&team));
    }

    #[test]
    fn a_thread_without_claims_starts_none() {
        let team = Team::new();
        // The rules for aliases ask git for a dictionary's other versions.
        std::fs::remove_file(team.0.root.join(".brevity/DICT.md")).unwrap();
        let message =
            team.message("DO rebase on {trunk}\nWARN src/fare.rs:4 is slow\nFILES src/fare.rs ONLY");
        for command in ["check", "decode"] {
            assert_eq!(with_git(&team, "", &[command, "-"], &message).status, 0);
        }
        assert!(!has_run(&team));
        with_git(&team, "", &["check", "-"], &team.message("#5 head={trunk}"));
        assert!(has_run(&team));
    }

    #[test]
    fn the_message_goes_out_if_git_hangs() {
        let team = Team::new();
        let outcome = with_git(&team, "exec sleep 60", &["hook"], &team.hook_call(FALSE_CLAIMS.0));
        assert_eq!((outcome.status, outcome.stdout.as_str()), (0, ""));
        assert!(has_run(&team));
    }

    #[test]
    fn a_refusal_is_said_and_a_missing_git_is_not() {
        let team = Team::new();
        team.0.write(".brevity/DICT.md", "base = trunk\n");
        let message = team.message(FALSE_CLAIMS.0);
        let refused = with_git(&team, "echo 'fatal: bad index' >&2; exit 128", &["check", "-"], &message);
        assert!(refused.stderr.contains("Claims were not checked against git"), "{}", refused.stderr);
        let missing = Outcome::of(team.0.command().env("PATH", "").args(["check", "-"]), &message);
        assert_eq!((missing.status, missing.stderr.as_str()), (0, "Checked 1 file: nothing to report.\n"));
    }
}
