//! Measures real processes: this server beside its peers, and on large and hostile input.
//! `benches/run` installs the peers and runs this. docs/speed.md has the method and the figures,
//! and benches/README.md those of hostile input.

mod client;
mod git;
mod hostile;
mod inputs;
mod keystrokes;
mod measure;
mod pauses;
mod processor;
mod scaling;
mod servers;
mod session;
mod transcripts;

fn main() {
    let wanted: Vec<String> =
        std::env::args().skip(1).filter(|argument| !argument.starts_with('-')).collect();
    let parts: [(&str, fn()); 10] = [
        ("servers", servers::compare),
        ("keys", keystrokes::run),
        ("pauses", pauses::run),
        ("check", scaling::compare_check),
        ("scaling", scaling::tenfold),
        ("status", scaling::status),
        ("hostile", hostile::run),
        ("log", transcripts::run),
        ("git", git::run),
        ("edits", servers::memory_over_edits),
    ];
    for (name, run) in
        parts.into_iter().filter(|(name, _)| wanted.is_empty() || wanted.iter().any(|part| part == name))
    {
        println!("\n## {name}\n");
        run();
    }
}
