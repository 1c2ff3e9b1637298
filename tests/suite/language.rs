//! Rhai as its book teaches it, and the limits that it runs under.

use crate::support::{Folder, number};

fn run(script: &str) -> crate::support::Ran {
    Folder::new().with("script.rhai", script).run("run script.rhai")
}

fn assert_each_prints(scripts: &[(&str, &str)]) {
    for (script, expected) in scripts {
        let ran = run(script);
        let printed = ran.out.lines().collect::<Vec<_>>().join(" ");
        assert_eq!((ran.code, ran.err.as_str(), printed.as_str()), (Some(0), "", *expected), "{script}");
    }
}

#[test]
fn the_books_ordinary_examples_run() {
    assert_each_prints(&[
        ("let m = #{ a: 1 }; print(m.b ?? 5); print(m.c == ()); print(m.d?.e ?? m.pairs ?? 6)", "5 true 6"),
        ("let x = [1]; print(take(x)); print(x == ())", "[1] true"),
        ("print(parse_json(`{\"decks\": [1, 2.5]}`).decks)", "[1, 2.5]"),
        ("let x = 5; x.set_bit(1, true); print(x); print(x.get_bits(1..3))", "7 3"),
        ("fn foo(x) { 41 + x } let f = foo; print(f.name); print(f.is_anonymous)", "foo false"),
        ("fn grow() { push(this, 1); this.len } let list = []; print(list.grow())", "1"),
        ("const A = 2; fn f(A) { global::A * A } print(f(3))", "6"),
    ]);
}

#[test]
fn a_closure_may_read_what_it_is_called_on_though_that_changes_elsewhere() {
    assert_each_prints(&[
        (
            "let t = #{ n: 0, items: [1, 2], inc: || this.n += 1 };
            t.inc(); print(t.items.map(|x| x + t.n)); t.inc(); print(t.n)",
            "[2, 3] 2",
        ),
        ("let l = [1, 2]; l.push(3); print(l.filter(|x| x < l[2])); l.push(4); print(l.len)", "[1, 2] 4"),
        ("let l = [1]; let f = |x| x + l.len; l.push(2); print(l.map(f))", "[3, 4]"),
        ("let l = [[1], [2]]; let i = 1; l[0] = l[i].map(|x| x + l.len + i); print(l)", "[[5], [2]]"),
        ("let l = [[1]]; let m = l.filter(|x| l.len > 0); m[0].push(2); print(m + l)", "[[1, 2], [1]]"),
        ("let t = #{ n: 2, apply: |f| f.call(1) }; print(t.apply(|x| x + t.n))", "3"),
    ]);
    run("let t = #{ n: 2, keep: |f| this.n = f.call() }; t.keep(|| t.n + 1);").fails(1, &["script.rhai:1:"]);
}

#[test]
fn exit_ends_a_script_from_anywhere() {
    assert_each_prints(&[
        ("print(1); exit(); print(2)", "1"),
        ("fn stop() { exit(0) } print(1); stop(); print(2)", "1"),
        ("[1, 2].map(|x| { print(x); exit() }); print(3)", "1"),
    ]);
    assert!(run("exit(1)").err.contains("to end in failure"));
    let out = Folder::new().typed("play", "{ exit(); 5 * 11 }\n6 * 7\n").ok();
    assert!(out.ends_with("42\n") && !out.contains("55"), "{out}");
}

#[test]
fn a_setting_may_reach_another_through_global() {
    for (script, expected) in [
        ("const A = 2; fn twice() { global::A * 2 } const DECKS = twice();", [4, 6]),
        ("const DECKS = global::A + global :: A; const A = 2;", [4, 6]),
        ("const A = 2; fn aces() { global::A } const TARGET = 19 + aces(); const DECKS = A;", [2, 3]),
    ] {
        let folder = Folder::new().with("game.rhai", format!("const EXTENDS = \"blackjack\"; {script}"));
        let decks = |set| {
            folder.run(&format!("sim game.rhai -s stand-at -n 1 --json {set}")).result()["settings"]["DECKS"]
                .take()
        };
        assert_eq!(["", "--set A=3"].map(decks), expected, "{script}");
    }
}

#[test]
fn a_switch_takes_any_expression_and_may_test_any_value_for_nothing() {
    assert_each_prints(&[
        ("let e = 1; print(switch-e{-1=>1,_=>0} + switch(e){1=>2,_=>0})", "3"),
        ("print(\"é\" + switch \"é\" { \"é\" => 1, _ => 0 })", "é1"),
        ("print(`${switch `${1}` { \"1\" => 2, _ => 0 }}`)", "2"),
        ("print(switch #{ a: 1 } { #{ a: 1 } => 1, _ => 0 }); print(switch #\"a\"# { \"a\" => 2 })", "1 2"),
        ("print(switch switch 1 { 1 => 2 } { 2 if switch 3 { 3 => true } => 4, _ => 0 })", "4"),
        ("print(switch /* a */ if true { 1 } else { 2 } // b\r\n{ 1 => 5, _ => 0 })", "5"),
        ("print(switch HIT == HIT { true => 1, _ => 0 }); print(switch 0.5 + 1.0 { 1.5 => 2 })", "1 2"),
        ("print(switch win(\"a\") { () => 0, _ => 1 })", "1"),
    ]);
}

#[test]
fn an_error_after_a_switch_points_at_the_text_as_it_was_written() {
    let script = "const A = 0; let l = [1]; switch global::A { 0 => l.map(|x| l.len / global::A) }";
    run(script).fails(1, &[&format!("script.rhai:1:{}", script.find('/').unwrap() + 1)]);
    let game = "const EXTENDS = \"blackjack\"; fn dealer_hits(h, d) { switch h.len { 9 => true, _ => base::dealer_hits(h, d) } }";
    Folder::new().with("game.rhai", game).run("sim game.rhai -n 100").ok();
}

/// If each step measured the whole list, this would take many minutes.
#[test]
fn a_long_list_is_filled_and_read_in_linear_time() {
    let script = "let a = []; while a.len < 400_000 { a.push(a.len); } print(a[-1])";
    assert_each_prints(&[(script, "399999")]);
}

#[test]
fn a_script_without_hooks_cannot_grow_without_end() {
    for (script, says) in [
        ("let a = [0]; loop { a += a; }", "error: "),
        ("let s = \"x\"; loop { s += s; }", "a text has grown"),
        ("let a = [\"x\"]; loop { a[0] += a[0]; }", "a text has grown"),
        ("let s = \"\"; s.pad(900_000, \"x\"); let a = []; loop { a.push(s); }", "a list has grown"),
        ("let s = \"\"; s.pad(900_000, \"x\"); [].pad(1000, s)", "a list has grown"),
    ] {
        run(script).fails(1, &[says]);
    }
}

/// Each thread calls the hook once, and all at the same time.
fn bet_on_threads(work: &str, threads: usize) {
    let script = format!("const EXTENDS = \"stand-at\"; fn bet(table) {{ {work} 1 }}");
    let line = format!("sim -s heavy.rhai --json --threads {threads} -n {threads}00k");
    let result = Folder::new().with("heavy.rhai", script).run(&line).result();
    assert_eq!(number(&result["rounds"]), threads as f64 * 1e5);
}

#[test]
fn a_hook_is_not_charged_for_waiting_on_other_threads() {
    bet_on_threads("let z = 0; for i in 0..250000 { z += 1; }", 32);
}

#[test]
fn a_hook_is_not_charged_for_the_memory_of_other_threads() {
    let holds_9_mb = "let text = \"\"; text.pad(90_000, \"x\"); let map = #{};
        for key in 0..100 { map[`${key}`] = text + key; } for step in 0..300_000 {}";
    bet_on_threads(holds_9_mb, 6);
}

#[test]
fn a_switch_matches_a_number_whether_or_not_it_has_a_point() {
    assert_each_prints(&[
        ("for x in [7, 7.0, 7.5] { print(switch x { 7 => 1, 7.5 => 2, _ => 0 }) }", "1 1 2"),
        (
            "for x in [7, 7.0, -1, 1000] { print(switch x { 6.0 | 7.0 => 1, -1.0 => 2, 1e3 => 3 }) }",
            "1 1 2 3",
        ),
        ("print(switch -0.0 { 0 => 1, _ => 0 }); print(switch 2.0 { () => 0, 2 => 1 })", "1 1"),
        ("print(switch [7.0, 2] { [7, 2.0] => 1 }); print(switch #{ a: 1 } { #{ a: 1.0 } => 1 })", "1 1"),
        ("print(switch 2 { 1.0 => { 0 } 2.0 if false => 0, 2 => 1 })", "1"),
        // A decimal number stays one in a condition or a result.
        ("print(switch 1 { 1.0 if 1 / 2.0 > 0 => [2.0, 1 / 4.0], _ => 3.0 })", "[2.0, 0.25]"),
    ]);
}

#[test]
fn a_switch_on_a_total_a_count_or_an_amount_plays_as_the_same_rule_with_if() {
    let decide = |rule: &str| format!("fn decide(hand, table) {{ {rule} }}");
    let bet = |rule: &str| format!("const EXTENDS = \"halves\"; fn bet(table) {{ {rule} }}");
    for (line, with_switch, with_if) in [
        (
            "solve siete-y-media",
            decide("switch hand.total { 5 | 6 | 7 => STAND, _ => HIT }"),
            decide("if hand.total in [5, 6, 7] { STAND } else { HIT }"),
        ),
        (
            "sim blackjack -n 2k --seed 1",
            bet("switch table.running_count { 1 => 5, 2 => 10, _ => 1 }"),
            bet("if table.running_count == 1 { 5 } else if table.running_count == 2 { 10 } else { 1 }"),
        ),
        (
            "sim blackjack -n 2k --seed 1",
            bet("switch table.last_net { -1 => 2, _ => 1 }"),
            bet("if table.last_net == -1 { 2 } else { 1 }"),
        ),
    ] {
        let [found, expected] = [&with_switch, &with_if].map(|script| {
            let folder = Folder::new().with("own.rhai", script);
            folder.run(&format!("{line} -s own.rhai --json")).result()["ev"].take()
        });
        assert_eq!(number(&found), number(&expected), "{with_switch}");
    }
}

#[test]
fn a_test_must_give_true_or_false() {
    let lists = ["some", "all", "filter", "find", "index_of", "drain", "retain"].map(|name| ("[1]", name));
    let maps = ["filter", "drain", "retain"].map(|name| ("#{ a: 1 }", name));
    for (items, name) in lists.into_iter().chain(maps) {
        let says = format!("the test in `{name}` must give true or false, not a whole number");
        run(&format!("let items = {items}; items.{name}(|x| 1)")).fails(1, &[&says, "script.rhai:1:"]);
    }
    run("fn odd(x) { x % 2 } [1].some(\"odd\")").fails(1, &["must give true or false"]);
    run("[1].filter(|x| if x > 1 { true })").fails(1, &["not nothing", "without an `else`"]);
}

#[test]
fn a_test_may_be_written_in_each_of_the_books_ways() {
    assert_each_prints(&[
        ("const L = [1, 2, 3]; print(L.filter(|| this > 1)); print(L.filter(|x, i| i == 0))", "[2, 3] [1]"),
        ("fn odd(x) { x % 2 == 1 } print([1, 2].all(odd)); print([1, 2].some(\"odd\"))", "false true"),
        (
            "print([].all(|x| false)); print([].some(|x| true)); print([1].find(|x| x > 1) == ())",
            "true false true",
        ),
        ("let l = [5, 6, 7]; print(l.index_of(|x| x != 6, 1)); print(l.find(|x| x > 0, -2))", "2 6"),
        ("let l = [5, 6, 7]; print(l.index_of(|x| x > 7)); print(l.index_of(6))", "-1 1"),
        (
            "let l = [1, 2, 3]; print(l.drain(|x| x == 2)); print(l.retain(|x, i| i == 1)); print(l)",
            "[2] [1] [3]",
        ),
        (
            "let m = #{ a: 1, b: 2 }; print(m.filter(|k, v| v > 1).keys()); m.retain(|k| this < 2); print(m.a)",
            "[\"b\"] 1",
        ),
    ]);
}

#[test]
fn infinity_is_beyond_every_other_number() {
    assert_each_prints(&[
        (
            "let x = 1.0 / 0.0; print([x > 1, x >= 1.5, 1 < x, -x < 0.5, -x <= x, x == x, x != 2].all(|b| b))",
            "true",
        ),
        ("let x = 1.0 / 0.0; print([x < 1, x == 1e300, x != x, x > x, x == -x].some(|b| b))", "false"),
        (
            "print(0.1 + 0.2 == 0.3); print(0.1 + 0.2 > 0.3); print(2 == 2.0); print(2 < 2.5)",
            "true false true true",
        ),
    ]);
}

#[test]
fn a_file_may_have_five_thousand_functions_and_no_more() {
    let script = |count: usize| {
        (0..count).map(|n| format!("fn f{n}() {{ {n} }}\n")).collect::<String>() + "print(f42())"
    };
    assert_each_prints(&[(&script(5000), "42")]);
    run(&script(40_000)).fails(1, &["more than 5,000 functions", "script.rhai:5001:", "EXTENDS"]);
}

#[test]
fn a_script_reads_the_value_of_a_games_own_action() {
    let solved = "let result = solve(\"zappit\", #{ hand: \"10S 6H\", dealer: \"9C\" }).results[0];";
    assert_each_prints(&[
        (&format!("{solved} print(result.moves.zap == result.moves[\"zap\"] + 0.0)"), "true"),
        (&format!("{solved} let values = result.moves; print(values.zap > values.stand)"), "true"),
    ]);
    run(&format!("{solved} print(result.zap)")).fails(1, &["nothing has a property `zap`"]);
}
