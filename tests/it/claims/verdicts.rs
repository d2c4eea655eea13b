//! Each kind of claim, over each way in which a branch can land.

use super::Team;

#[test]
fn a_head_is_held_to_what_it_contains_and_changes() {
    Team::new().assert(&[
        ("#5 head={fix/fare} has={start}", "confirmed confirmed"),
        ("#5 head={fix/fare} has={trunk}", "confirmed contradicted"),
        ("READY #5 head={fix/fare} contains-trunk={trunk}", "confirmed contradicted"),
        ("#5 contains-trunk={trunk}\n#5 head={fix/fare}", "contradicted confirmed"),
        ("#5 head={fix/fare}; ci=green has={trunk}", "confirmed contradicted"),
        ("#5 head={fix/fare} contains-trunk={start}", "confirmed stale"),
        ("#5 head={fix/fare} behind=1", "confirmed confirmed"),
        ("#5 head={fix/fare} behind=0", "confirmed stale"),
        ("#5 head={fix/fare} behind=4", "confirmed unknown"),
        ("#5 head={fix/fare} +32/-0", "confirmed confirmed"),
        ("#5 head={fix/fare} +30/-1", "confirmed unknown"),
        ("#5 head={fix/fare}\n+320/-0", "confirmed contradicted"),
        ("fix/fare head={start}", "stale"),
        ("WARN src/fare.rs:40 in {fix/fare} is slow", "confirmed confirmed"),
        ("WARN srv/fare.rs:90-95 in {fix/fare} is slow", "contradicted confirmed"),
        ("WARN src/fares.rs:9 in {fix/fare} is slow", "contradicted confirmed"),
        ("WARN fare.rs:90 in {fix/fare} is slow", "unknown confirmed"),
        ("WARN build/out.js:9 in {fix/fare} is slow", "unknown confirmed"),
    ]);
}

#[test]
fn a_list_of_files_is_contradicted_only_by_a_file_that_it_rules_out() {
    let team = Team::new();
    let cases = [
        ("srv/fare.rs:3-9 (rounding), seat.rs ONLY", "confirmed"),
        ("ONLY src/", "confirmed"),
        ("src/fare.rs ONLY", "contradicted"),
        ("ONLY `src/fare.rs`", "contradicted"),
        ("src/fare.rs ONLY +400/-3", "contradicted contradicted"),
        ("ONLY src/fare.rs +400/-3", "contradicted"),
        ("src/fare.rs +1/-0, src/seat.rs +2/-0 ONLY", "confirmed"),
        ("src/fare.rs", "confirmed"),
        ("src/fare.rs; not: src/seat.rs", "confirmed contradicted"),
        ("src/fare.rs, not: src/seat.rs (its header)", "unknown"),
        ("src/fare.rs, not: src/seat.rs:1-4", "unknown"),
        ("src/fare.rs, not: src/", "contradicted"),
        ("src/fare.rs ONLY\nFILES src/seat.rs", "confirmed confirmed"),
        ("src/fare.rs and its tests ONLY", "unknown"),
        ("src/fare.rs, … ONLY", "unknown"),
        ("src/fare.rs, src/s*.rs ONLY", "unknown"),
        ("src/fare.rs, lib/seat.rs ONLY", "unknown"),
        ("src/fare.rs, src/seat.rs, src/next.rs ONLY", "unknown"),
        ("src/map.rs ONLY", "unknown"),
    ];
    for (files, verdicts) in cases {
        team.assert(&[(&format!("#5 head={{fix/fare}}\nFILES {files}"), &format!("confirmed {verdicts}"))]);
    }
}

#[test]
fn only_what_is_asserted_of_a_certain_head_is_a_claim() {
    Team::new().assert(&[
        ("DO make #5 head={fix/fare} has={trunk}", ""),
        ("ASK is #5 head={fix/fare} has={trunk}?", ""),
        ("IF ci=green THEN MERGED #5 {fix/fare}", ""),
        ("#5 not MERGED {fix/fare}", ""),
        ("#5 head={fix/fare}, maybe has={trunk}", "confirmed"),
        ("log says «MERGED #5 {fix/fare}»\n> MERGED #5 {fix/fare}", ""),
        ("@qa: MERGED #5 {fix/fare}", ""),
        ("FIX MERGED #5 {fix/fare} -> WITHDRAWN", ""),
        ("FIX #5 has={trunk} -> has={start}\n#5 head={fix/fare}", "confirmed confirmed"),
        ("#5 head={fix/fare}\n#6 has={trunk}", "confirmed unknown"),
        ("#5 head={fix/fare}\nfix/other has={trunk}", "confirmed unknown"),
        ("#6 waits for #5, has={trunk}\n#5 head={fix/fare}", "unknown confirmed"),
        ("#5 head={fix/fare}, lockfile +900/-400", "confirmed"),
        ("#5 head={fix/fare} +900/-400 in the lockfile", "confirmed"),
        ("DONE rebase onto fix/fare head={trunk}", "confirmed"),
        ("MERGED #5 {fix/fare} 10:00Z into release/2", "confirmed"),
        ("CHK load at 123456789 rows: pass", ""),
    ]);
}

#[test]
fn a_squash_merge_lands_as_its_own_commit() {
    let team = Team::new();
    team.assert(&[("MERGED #5 {fix/fare} 10:00Z", "contradicted"), ("#5 MERGED {fix/fare}", "contradicted")]);
    team.git("merge -q --squash fix/fare");
    team.commit("Round the fare (#5)", &[]);
    team.assert(&[
        ("MERGED #5 {trunk} 10:00Z", "confirmed"),
        ("MERGED #5 {trunk~} 10:00Z", "contradicted"),
        ("#5 head={fix/fare} contains-trunk={start} +32/-0", "confirmed confirmed confirmed"),
    ]);
    let said = team.run_in(".", &["check", "-"], "MERGED #5 {fix/fare} 10:00Z").stdout;
    assert!(said.contains(&team.fill("{fix/fare} is not on trunk; #5 landed as {trunk}")), "{said}");
}

#[test]
fn a_head_that_has_landed_is_measured_from_the_base_as_it_was() {
    let team = Team::new();
    team.git("switch -q fix/fare");
    team.commit("Test it", &[("src/test.rs", 30)]);
    team.git("switch -q trunk");
    team.git("merge -q --no-ff --no-commit fix/fare");
    team.commit("Merge pull request #5 from team/fix/fare", &[]);
    team.assert(&[
        ("MERGED #5 {trunk} 10:00Z", "confirmed"),
        ("MERGED #5 {fix/fare} 10:00Z", "confirmed"),
        ("MERGED #6 {trunk} 10:00Z", "contradicted"),
        (
            "#5 head={fix/fare} +62/-0\nFILES fare.rs, seat.rs, new: test.rs ONLY",
            "confirmed confirmed confirmed",
        ),
        ("#5 head={fix/fare}\nFILES fare.rs, seat.rs ONLY", "confirmed contradicted"),
    ]);
}

#[test]
fn a_rebase_merge_hides_where_the_change_began() {
    let team = Team::new();
    team.git("switch -q fix/fare");
    team.commit("Test it", &[("src/test.rs", 30)]);
    team.git("tag before");
    team.git("rebase -q trunk");
    team.assert(&[("MERGED #5 {fix/fare} 10:00Z", "unknown"), ("fix/fare head={before}", "stale")]);
    team.git("branch -f trunk fix/fare");
    team.assert(&[
        ("MERGED #5 {trunk} 10:00Z", "confirmed"),
        ("#5 head={trunk} +62/-0", "confirmed unknown"),
        ("#5 head={before} +62/-0", "confirmed confirmed"),
    ]);
}

#[test]
fn a_stacked_branch_may_mean_its_own_commits_even_once_the_lower_is_deleted() {
    let team = Team::new();
    team.git("switch -qc fix/upper fix/fare");
    team.commit("One", &[("src/one.rs", 50)]);
    team.commit("Two", &[("src/two.rs", 50)]);
    let cases = [
        ("#6 head={fix/upper} +100/-0\nFILES src/one.rs, src/two.rs ONLY", "confirmed unknown unknown"),
        ("#6 head={fix/upper}\nFILES src/one.rs ONLY", "confirmed contradicted"),
    ];
    team.assert(&cases);
    team.git("branch -D fix/fare");
    team.assert(&cases);
}

#[test]
fn merged_in_commits_renames_binary_files_and_odd_names_raise_no_alarm() {
    let team = Team::new();
    team.git("switch -qc fix/odd start");
    team.git("mv src/seat.rs src/place.rs");
    team.0.write("img/a b.png", b"\0\x01");
    team.commit("Move", &[("app/[id]/é.tsx", 3), ("Makefile", 2)]);
    team.git("merge -q --no-edit trunk");
    team.assert(&[
        ("#7 head={fix/odd} +5/-0 contains-trunk={trunk}", "confirmed confirmed confirmed"),
        (
            "#7 head={fix/odd}\nFILES src/place.rs, `img/a b.png`, app/[id]/é.tsx, Makefile ONLY",
            "confirmed confirmed",
        ),
        ("#7 head={fix/odd}\nFILES src/place.rs, app/[id]/é.tsx, Makefile ONLY", "confirmed contradicted"),
        ("WARN src/seat.rs:4 at {fix/odd~} went away", "unknown confirmed"),
    ]);
}

#[test]
fn a_line_is_false_only_if_no_file_of_that_name_has_it() {
    let team = Team::new();
    team.commit("Document", &[("notes.xyz", 5), ("docs/notes.xyz", 50)]);
    team.assert(&[
        ("WARN notes.xyz:40 in {trunk} is wrong", "unknown confirmed"),
        ("WARN notes.xyz:90 in {trunk} is wrong", "contradicted confirmed"),
        ("WARN db.local:5432 at {trunk} is down", "confirmed"),
    ]);
}

#[test]
fn only_the_latest_report_is_stale() {
    let again = "~~~\nIt has moved.\n#5 head={fix/fare} behind=1";
    Team::new().assert(&[(
        &format!("#5 fix/fare head={{start}} contains-trunk={{start}}\n{again}"),
        "unknown confirmed confirmed confirmed",
    )]);
}

#[test]
fn a_project_in_a_folder_of_the_repository_has_its_own_paths() {
    let team = Team::new();
    team.0.write("src/.brevity/DICT.md", "base = trunk\n");
    team.assert_in(
        "src",
        &[
            ("WARN fare.rs:90 in {fix/fare} is slow", "contradicted confirmed"),
            ("#5 head={fix/fare}\nFILES fare.rs, not: seat.rs", "confirmed contradicted"),
        ],
    );
}
