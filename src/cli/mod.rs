//! The command line: one file a command.

mod check;
mod cost;
mod decode;
mod dict;
mod explain;
mod findings;
mod hook;
mod init;
mod log;
mod private;
mod sources;
mod status;
mod suggest;
mod swap;
mod terminal;
mod verify;

use crate::ide::{Environment, ProjectConfig, Swap};
use crate::limits::DICTIONARY_BYTES;
use crate::project::{ClaimChecker, FileKind, Loader, ReadError, absolute, read_file};
use crate::text::is_hidden;
use clap::{CommandFactory, Parser, Subcommand};
use private::PublicConfigs;
use std::io::IsTerminal;
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::sync::{Arc, OnceLock};
use terminal::{Failure, PageFormat, complain};

/// Language server, linter and decoder for brevity, the shorthand in which coding agents message each other.
///
/// Without a command it speaks LSP on standard input and output.
#[derive(Default, Parser)]
#[command(version, max_term_width = 100, after_help = EXIT_STATUSES)]
struct Arguments {
    #[command(subcommand)]
    command: Option<Command>,
    /// Also load this dictionary, after those that are found (repeatable)
    #[arg(long = "dict", value_name = "FILE", global = true)]
    dictionaries: Vec<PathBuf>,
    /// Write meanings from DICT.local.md into Markdown, HTML, SARIF and annotations too
    #[arg(long, global = true)]
    private: bool,
    #[command(flatten)]
    serve: ServeArguments,
}

const EXIT_STATUSES: &str =
    "Exit status: 0 fine, 1 an error or warning was found, 2 could not run, 3 `verify` asks for a look.";

/// Flags that editors pass to any server. Neither changes anything.
#[derive(Default, clap::Args)]
struct ServeArguments {
    #[arg(long, hide = true)]
    stdio: bool,
    #[arg(long = "clientProcessId", hide = true)]
    client_process_id: Option<String>,
}

#[derive(Subcommand)]
enum Command {
    /// Speak LSP on standard input and output
    Serve(ServeArguments),
    /// Lint drafts and dictionaries
    Check(check::Arguments),
    /// Spell a thread out in plain English
    Decode(decode::Arguments),
    /// List the definitions in force
    Dict(dict::Arguments),
    /// List the lint rules, or explain one
    Explain(explain::Arguments),
    /// Create .brevity/DICT.md in this folder
    Init,
    /// Say what a draft lost from the prose that it came from
    Verify(verify::Arguments),
    /// Apply aliases where they save tokens, to standard output
    Shorten(swap::Arguments),
    /// Write aliases out, to standard output
    Expand(swap::Arguments),
    /// Propose aliases that would pay for themselves
    Suggest(suggest::Arguments),
    /// Say whether loading brevity pays
    Cost(cost::Arguments),
    /// Turn agents' transcripts into a thread, or list what is still owed
    Log(log::Arguments),
    /// Say what waits for you, what you can merge, who owes what, and where agents contradict each other
    Status(status::Arguments),
    /// Lint a message that an agent is about to send; for Claude Code's PreToolUse
    Hook,
    /// Print a shell's completion script
    Completions { shell: clap_complete::Shell },
}

/// How a command that ran has ended.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Exit {
    Fine = 0,
    Found = 1,
    CouldNotRun = 2,
    /// Nothing is provably lost, but a person should look.
    Review = 3,
}

/// Runs the program with the process's arguments.
pub fn run() -> ExitCode {
    // Editors start it bare, and need not wait for the parser to be built.
    let parsed =
        if std::env::args_os().len() > 1 { Arguments::try_parse() } else { Ok(Arguments::default()) };
    let arguments = match parsed {
        Ok(arguments) => arguments,
        Err(error) => {
            print_usage(&error);
            // From a hook, exit status 2 would stop the agent's message.
            return ExitCode::from(if names_hook() { 0 } else { error.exit_code() as u8 });
        }
    };
    let is_bare = arguments.command.is_none() && !arguments.serve.stdio;
    let outcome = match arguments.command {
        None if is_bare && std::io::stdin().is_terminal() => {
            Arguments::command().print_help().map(|()| Exit::Fine).map_err(Failure::from)
        }
        None | Some(Command::Serve(_)) => match crate::server::serve(&arguments.dictionaries) {
            Ok(status) => return status,
            Err(error) => Err(Failure::new(format!("cannot start the server: {error}"))),
        },
        Some(Command::Hook) => {
            std::panic::catch_unwind(|| {
                hook::run(&arguments.dictionaries).unwrap_or_else(|failure| complain(&failure))
            })
            .ok();
            Ok(Exit::Fine)
        }
        Some(command) => Project::new(&arguments.dictionaries, arguments.private)
            .and_then(|project| run_command(command, project)),
    };
    ExitCode::from(outcome.unwrap_or_else(|failure| {
        complain(&failure);
        Exit::CouldNotRun
    }) as u8)
}

/// Help, or a mistake in the arguments. clap would repeat their hidden characters as they are.
fn print_usage(error: &clap::Error) {
    if std::env::args_os().any(|argument| argument.to_string_lossy().contains(is_hidden))
        && error.use_stderr()
    {
        error.to_string().lines().for_each(terminal::note);
    } else {
        _ = error.print();
    }
}

/// Whether the first argument that names a command is `hook`.
fn names_hook() -> bool {
    let program = Arguments::command();
    std::env::args_os()
        .skip(1)
        .find(|argument| program.find_subcommand(argument).is_some())
        .is_some_and(|name| name == "hook")
}

fn run_command(command: Command, mut project: Project) -> Result<Exit, Failure> {
    match command {
        Command::Serve(_) | Command::Hook => Ok(Exit::Fine),
        Command::Log(arguments) => log::run(&arguments, &mut project),
        Command::Status(arguments) => status::run(&arguments, &mut project),
        Command::Check(arguments) => check::run(&arguments, &mut project),
        Command::Decode(arguments) => decode::run(&arguments, &mut project),
        Command::Dict(arguments) => dict::run(&arguments, &mut project),
        Command::Explain(arguments) => explain::run(&arguments),
        Command::Completions { shell } => {
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Arguments::command(), env!("CARGO_PKG_NAME"), &mut script);
            terminal::print(String::from_utf8_lossy(&script).trim_end()).map(|()| Exit::Fine)
        }
        Command::Verify(arguments) => verify::run(&arguments, &mut project),
        Command::Shorten(arguments) => swap::run(&arguments, Swap::Shorten, &mut project),
        Command::Expand(arguments) => swap::run(&arguments, Swap::Expand, &mut project),
        Command::Suggest(arguments) => suggest::run(&arguments, &mut project),
        Command::Cost(arguments) => cost::run(&arguments, &mut project),
        Command::Init => init::run(&project),
    }
}

/// The working directory and the dictionaries that commands see from it.
struct Project {
    folder: PathBuf,
    loader: Loader,
    /// The top of the working tree that holds `folder`.
    repository: OnceLock<Option<PathBuf>>,
    /// Whether private meanings are written into output that is passed on.
    passes_private_on: bool,
    public_configs: PublicConfigs,
    claims: ClaimChecker,
}

impl Project {
    fn new(extra_dictionaries: &[PathBuf], passes_private_on: bool) -> Result<Self, Failure> {
        for path in extra_dictionaries {
            // One that is too large is found, and is reported wherever it would be used.
            if let Err(cause @ (ReadError::Access(_) | ReadError::Content(_))) =
                read_file(path, DICTIONARY_BYTES)
            {
                return Err(Failure::reading(path, &cause));
            }
        }
        let folder = std::env::current_dir().map_err(|cause| Failure::reading(Path::new("."), &cause))?;
        Ok(Self {
            folder,
            claims: ClaimChecker::default(),
            loader: Loader::new(extra_dictionaries),
            repository: OnceLock::new(),
            passes_private_on,
            public_configs: PublicConfigs::default(),
        })
    }

    /// What a page must be worded with in place of `config`, if `format` withholds private meanings.
    fn public_config(&self, config: &Arc<ProjectConfig>, format: PageFormat) -> Option<Arc<ProjectConfig>> {
        if self.passes_private_on || !format.is_passed_on() {
            return None;
        }
        self.public_configs.of(config)
    }

    /// What the thread in `file` is read against. Markdown is read for its fences.
    fn environment_for(&mut self, file: &Path) -> Environment {
        let kind = FileKind::of(file).filter(|&kind| kind == FileKind::Markdown).unwrap_or(FileKind::Thread);
        self.loader.environment(Some(&absolute(file)), kind, &self.folder)
    }

    /// `path` as it is shown: from the working directory, where it lies below that.
    fn shown(&self, path: &Path) -> String {
        let path = path.strip_prefix(&self.folder).or_else(|_| path.strip_prefix(".")).unwrap_or(path);
        path.to_string_lossy().replace(std::path::MAIN_SEPARATOR, "/")
    }
}
