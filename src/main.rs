//! The `vingtun` command.

use std::alloc::System;

use alloc_metrics::MetricAlloc;

/// Counts for each thread, so that a script answers for no memory but its own.
#[global_allocator]
static ALLOCATOR: MetricAlloc<System> = MetricAlloc::new(System);

fn main() -> std::process::ExitCode {
    vingt_un::run_command_line()
}
