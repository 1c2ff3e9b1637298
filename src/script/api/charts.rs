//! The functions with which `counter` reads its chart and checks its index plays.

use rhai::{Array, Dynamic, NativeCallContext};

use super::{MoveValue, Registry};
use crate::chart::{check_play, moves_in_cell};
use crate::script::context::{Context, RhaiResult};

fn chart_moves(call: NativeCallContext, row: &str, column: i64) -> RhaiResult<Array> {
    let context = Context::of(&call);
    let actions = context.actions.borrow();
    let moves = moves_in_cell(row, column.max(0) as usize, &actions)?;
    Ok(moves.into_iter().map(|each| Dynamic::from(MoveValue::of(each, &actions))).collect())
}

fn check_plays(call: NativeCallContext, plays: Array, rows: Array, columns: Array) -> RhaiResult<()> {
    let [plays, rows, columns] =
        [plays, rows, columns].map(|list| Vec::from_iter(list.iter().map(Dynamic::to_string)));
    let context = Context::of(&call);
    for play in &plays {
        check_play(play, &rows, &columns, &context.actions.borrow())?;
    }
    Ok(())
}

pub fn register(api: &mut Registry) {
    api.add(
        "chart_moves(row, column)",
        "The moves in one cell of a chart's row. The columns are counted from 0.",
        chart_moves,
    )
    .add(
        "check_plays(plays, rows, columns)",
        "Refuses an index play that is misspelt. A play may also name one of these rows and columns.",
        check_plays,
    );
}
