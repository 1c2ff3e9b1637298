//! Formulas against Rhai's interpreter.

use std::sync::Arc;

use proptest::prelude::*;

use super::translate;
use crate::hooks::{Answer, HandView, Hook, Scene, Script, TableView};
use crate::host::Host;
use crate::script::answers::HookScript;
use crate::script::context::Context;
use crate::script::program::Program;
use crate::script::{GameScript, Lineage, Role};
use crate::table::{Account, Count, House, Money, Shapes, Shoe};
use crate::testing::seeded;
use crate::text::Source;

const PRELUDE: &str = "const UNIT = 2.5; const HUGE = 1099511627775;
    fn capped(table, x) { if x > table.last_bet { return table.last_bet; } x -= 1; x }";

fn number() -> impl Strategy<Value = String> {
    let leaves = "0|1|2|-3|7|0.0|0.1|0.3|-1.5|3.0|UNIT|HUGE|x|x|y|y|table.last_net|table.last_bet|table.bankroll\
        |table.cards_left|table.recall(\"a\", 0)|table.recall(5, 0.5)|table.last_net.abs().floor()";
    let forms = "(A + B)|(A - B)|(A * B)|(A / B)|(A % B)|min(A, B)|(A).max(B)|(-(A))|abs(A)|(A).to_int()|to_float(A)\
        |(A * 0.7).floor()|(A - 0.5).ceiling().to_int()|round(A + 0.5)|floor(A)|capped(table, A)\
        |(if A < B { x } else { B })|(if A == B { 1 } else if A >= y { 2.0 } else { A })|({ let x = A; x *= B; x })";
    any_of(leaves).prop_recursive(3, 8, 2, move |inner| filled(forms, inner.clone(), inner))
}

fn test() -> impl Strategy<Value = String> {
    let simple =
        || filled("A < B|A <= B|A > B|A >= B|A == B|A != B|table.recall(\"f\", true)|x", number(), number());
    (simple(), simple(), 0..5_usize).prop_map(|(a, b, form)| {
        ["A", "!(A)", "A && B", "A || B", "(A) == (B)"][form].replace('A', &a).replace('B', &b)
    })
}

fn statement() -> impl Strategy<Value = String> {
    let forms = "x = A;|x += A;|y -= A;|y *= A;|x /= A;|y %= A;|let x = A;|table.remember(\"a\", A);\
        |table.remember(5, A);|table.remember(\"f\", B);|if B { x = A; }|if B { let y = A; x = y; } else { y = 1; }\
        |if B { table.remember(\"a\", A); return 3; }";
    filled(forms, number(), test())
}

fn any_of(choices: &'static str) -> impl Strategy<Value = String> + Clone {
    prop::sample::select(choices.split('|').map(String::from).collect::<Vec<_>>())
}

/// One of the forms, with a text in the place of each `A` and each `B`.
fn filled(
    forms: &'static str,
    a: impl Strategy<Value = String>,
    b: impl Strategy<Value = String>,
) -> impl Strategy<Value = String> {
    (any_of(forms), a, b).prop_map(|(form, a, b)| {
        form.split('A').map(|part| part.replace('B', &b)).collect::<Vec<_>>().join(&a)
    })
}

fn program(body: &str) -> Program {
    let source = Source::new("bets.rhai", &format!("{PRELUDE} fn bet(table) {{ {body} }}"));
    let lineage = Lineage::named("bets.rhai", None, Role::Strategy, Some(&source)).unwrap();
    let program = Program::compile(&lineage, Context::of_hooks(&Host::default()), &[]).unwrap();
    program.evaluate_settings().unwrap();
    program
}

/// Calls a hook for some rounds, both ways. Gives how many of those calls the formula has answered.
fn assert_agrees(body: &str) -> usize {
    thread_local! {
        static HOUSE: Arc<House> = {
            let lineage = Lineage::named("blackjack", None, Role::Game, None).unwrap();
            GameScript::load(lineage, &[], &Host::default()).unwrap().house
        };
    }
    let house = HOUSE.with(Arc::clone);
    let mut script = HookScript::new(program(body), &house);
    let (mut formula, memory) = (translate(&script.program).expect(body), script.memory());
    let (shoe, shapes, none) =
        (Shoe::fixed(&house, Vec::new()), Shapes::new(house.scoring, [None, None]), HandView::default());
    let state = || [0, 1, 2].map(|key| memory.value(key));
    let mut answered = 0;
    for (bankroll, last_bet, last_net) in [(0.0, 0, 0.0), (1.5, 1, 1.5), (-0.3, 3, -1.2), (70.0, 2, -2.0)] {
        let account =
            Account { bankroll: Money::nearest(bankroll), last_bet, last_net: Money::nearest(last_net) };
        let (table, before) = (TableView::new(Count::new(&shoe, &[], 0), &account), state());
        let (units, after) = (formula.units(&table), state());
        let Some(units) = units else {
            assert_eq!(after, before, "{body}");
            continue;
        };
        (0..).zip(before).for_each(|(key, value)| memory.write(key, value));
        let scene = Scene { shapes: &shapes, hand: none, dealer: none, table: Some(&table), trace: None };
        let answer = script.call(Hook::Bet, &scene, &mut Vec::new());
        memory.pending.take().writes.into_iter().for_each(|(key, value)| memory.write(key, value));
        assert!(matches!(answer, Ok(Answer::Units(same)) if same == units), "{body}: {units}, {answer:?}");
        assert_eq!(state(), after, "{body}");
        answered += 1;
    }
    answered
}

proptest! {
    #![proptest_config(seeded(600))]

    #[test]
    fn a_formula_answers_as_rhai_does_or_else_does_nothing(statements in prop::collection::vec(statement(), 1..3)) {
        let (statements, end) = (statements.join(" "), r#"table.remember("a", x); table.remember(5, y); 1"#);
        assert_agrees(&format!("let x = table.last_bet + 2; let y = table.bankroll; {statements} {end}"));
    }
}

#[test]
fn the_usual_betting_systems_need_no_interpreter() {
    let grind = include_str!("../../../benches/grind.rhai").split_once("fn bet(table)").unwrap().1;
    for body in [grind, "max(1, (table.bankroll / 20.0).floor())", "capped(table, 2)"] {
        assert_eq!(assert_agrees(body), 4, "{body}");
    }
}

#[test]
fn a_hook_that_is_more_than_arithmetic_has_no_formula() {
    for body in
        ["print(1); 1", "[1, 2][0]", "throw 1", "let x = 1; x + { x = 2; x }", "bet(table)", "table.random()"]
    {
        assert!(translate(&program(body)).is_none(), "{body}");
    }
}
