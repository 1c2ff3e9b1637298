//! The command works under a limit on address space, and no script overflows the stack of its thread.

use std::process::Stdio;
use std::time::Duration;

use crate::support::{BINARY, Folder, assert_in_order, at_home};

/// These limits are in KiB.
const SMALL: &str = "-v 400000";
const FOUR_GB: &str = "-v 4000000";

/// Two chains that grow without end. The chain of lists takes the most stack for its size when it is dropped.
const CHAINS: [&str; 2] = [
    "let last = || 0; loop { let before = last; last = || before.call(); }",
    "let last = || 0; loop { let before = [[[[[[[[[[[[[[[[[[[[last]]]]]]]]]]]]]]]]]]]]; last = || before; }",
];

#[test]
fn commands_give_the_same_output_in_little_address_space() {
    let folder = Folder::new().with("sum.rhai", "print(6 * 7);");
    for line in ["list", "deal blackjack --seed 1", "run sum.rhai"] {
        assert_eq!(folder.under_ulimit(SMALL, line, "").ok(), folder.run(line).ok(), "{line}");
    }
}

#[test]
fn a_simulation_goes_on_with_the_threads_that_fit() {
    let folder = Folder::new();
    let line = "sim blackjack -n 2M --seed 1 --json";
    let on_one_thread = folder.run(&format!("{line} --threads 1")).result();
    for limit in [SMALL, "-v 700000", "-v 1000000", FOUR_GB] {
        let result = folder.under_ulimit(limit, &format!("{line} --threads 16"), "").result();
        assert_eq!(result, on_one_thread, "ulimit {limit}");
    }
}

#[test]
fn sixteen_threads_start_in_four_gigabytes() {
    let folder = Folder::new();
    let mut shell = at_home(folder.path(), "/bin/sh");
    let line = format!("ulimit {FOUR_GB} && exec \"$0\" sim blackjack -n 100G --threads 16");
    shell.args(["-c", &line, BINARY]).stderr(Stdio::null());
    let mut child = shell.spawn().unwrap();
    let count_threads = || std::fs::read_dir(format!("/proc/{}/task", child.id())).unwrap().count();
    // The process has one more thread, which waits for the others.
    let have_started = (0..3000).any(|_| {
        std::thread::sleep(Duration::from_millis(10));
        count_threads() > 16
    });
    child.kill().unwrap();
    child.wait().unwrap();
    assert!(have_started);
}

#[test]
fn the_longest_chain_of_a_hook_is_dropped_safely() {
    for chain in CHAINS {
        let folder = Folder::new().with("chain.rhai", format!("fn decide(hand, table) {{ {chain} }}"));
        let ran = folder.run("sim blackjack -s chain.rhai -n 200k --threads 2");
        ran.fails(1, &["more than 16 MiB"]);
    }
}

#[test]
fn the_longest_chain_of_a_free_form_script_is_dropped_safely() {
    for chain in CHAINS {
        let folder = Folder::new().with("chain.rhai", chain);
        folder.run("run chain.rhai").fails(1, &["more than 128 MiB"]);
        folder.under_ulimit(SMALL, "run chain.rhai", "").fails(1, &["more than 16 MiB"]);
    }
}

#[test]
fn the_prompt_has_less_memory_in_little_address_space() {
    let nests = "let list = []; loop { list = [take(list)]; }";
    let ran = Folder::new().under_ulimit(SMALL, "play", &format!("{}\n{nests}\n6 * 7\n", CHAINS[1]));
    assert_in_order(&ran.err, &["more than 16 MiB", "variables were cleared", "more than 10,000 deep"]);
    assert!(ran.ok().ends_with("42\n"));
}
