//! The `vingtun` command.

fn main() -> std::process::ExitCode {
    vingt_un::run_command_line()
}
