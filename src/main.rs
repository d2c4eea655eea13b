//! The `brevity-lsp` binary.

fn main() -> std::process::ExitCode {
    brevity_lsp::run()
}
