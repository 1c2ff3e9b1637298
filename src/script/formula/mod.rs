//! Runs a `bet` that is plain arithmetic without the interpreter.
//!
//! The caches cannot help a hook that is seldom asked the same thing twice, such as one that reads the bankroll.
//! So such a hook is [translated](translate) into a list of steps. A formula only has to cope with the usual case.
//! Where it meets an overflow or a value of the wrong kind, it gives no answer and leaves no trace, and the
//! interpreter runs the hook instead.

#[cfg(test)]
mod tests;
mod translate;

use std::cmp::Ordering;
use std::rc::Rc;

pub use translate::translate;

use super::scalar::Scalar;
use crate::hooks::{Fact, Memory, TableView};
use crate::table::Money;

/// The place of a variable, a constant or an intermediate result.
type Register = u8;
const REGISTERS: usize = 1 << Register::BITS;
/// The register of the hook's answer.
const ANSWER: Register = 0;

#[derive(Clone, Copy)]
enum Operation {
    Copy,
    Add,
    Subtract,
    Multiply,
    Divide,
    Remainder,
    Min,
    Max,
    Less,
    AtMost,
    Equal,
    Not,
    Negate,
    Abs,
    Floor,
    Ceiling,
    Round,
    ToInt,
    ToFloat,
    ReadWhole(Fact),
    ReadMoney(Fact),
    /// Both take the number of a key. The operand is the fallback, or the value to remember.
    Recall(u16),
    Remember(u16),
    /// Goes on from the step of this index.
    Jump(u16),
    /// The same, if the operand is this flag.
    JumpIf(bool, u16),
}

struct Step {
    operation: Operation,
    operands: [Register; 2],
    result: Register,
}

pub struct Formula {
    steps: Vec<Step>,
    registers: Box<[Scalar; REGISTERS]>,
    memory: Rc<Memory>,
    /// Each key that the formula may write, with its value from before the call under way.
    written: Vec<(u16, u64)>,
}

impl Formula {
    /// The bet, if the formula can work it out.
    #[inline]
    pub fn units(&mut self, table: &TableView) -> Option<u32> {
        if self.memory.is_crowded.get() {
            return None;
        }
        self.written.iter_mut().for_each(|(key, before)| *before = self.memory.value(*key));
        let units = self.run(table).and_then(Scalar::as_units);
        if units.is_none() {
            self.written.iter().for_each(|&(key, before)| self.memory.write(key, before));
        }
        units
    }

    #[inline(always)]
    fn run(&mut self, table: &TableView) -> Option<Scalar> {
        let (registers, memory, mut next) = (&mut *self.registers, &*self.memory, 0);
        while let Some(step) = self.steps.get(next) {
            let [a, b] = step.operands.map(|operand| registers[usize::from(operand)]);
            next += 1;
            registers[usize::from(step.result)] = match step.operation {
                Operation::Copy => a,
                Operation::Add => a.combine(b, |a, b| a + b)?,
                Operation::Subtract => a.combine(b, |a, b| a - b)?,
                Operation::Multiply => a.combine(b, |a, b| a * b)?,
                Operation::Divide => a.divide(b)?,
                Operation::Remainder => a.combine(b, |a, b| a % b)?,
                Operation::Min => a.combine(b, |a, b| if a <= b { a } else { b })?,
                Operation::Max => a.combine(b, |a, b| if a >= b { a } else { b })?,
                Operation::Less => Scalar::flag(a.order(b)? == Ordering::Less),
                Operation::AtMost => Scalar::flag(a.order(b)? != Ordering::Greater),
                Operation::Equal => Scalar::flag(a.equals(b)?),
                Operation::Not => Scalar::flag(!a.as_flag()?),
                Operation::Negate => a.map(|a| -a)?,
                Operation::Abs => a.map(f64::abs)?,
                Operation::Floor => Scalar::decimal(a.as_decimal()?.floor())?,
                Operation::Ceiling => Scalar::decimal(a.as_decimal()?.ceil())?,
                Operation::Round => Scalar::decimal(a.as_decimal()?.round())?,
                Operation::ToInt => Scalar::whole(a.as_number()? as i64)?,
                Operation::ToFloat => Scalar::decimal(a.as_number()?)?,
                Operation::ReadWhole(fact) => Scalar::whole(table.read(fact))?,
                Operation::ReadMoney(fact) => Scalar::decimal(Money::units_of_fact(table.read(fact)))?,
                Operation::Recall(key) => match memory.value(key) {
                    Memory::NOTHING => a,
                    code => Scalar::of_code(code)?,
                },
                Operation::Remember(key) => {
                    memory.write(key, a.code()?);
                    Scalar::NOTHING
                }
                Operation::Jump(target) => {
                    next = target.into();
                    continue;
                }
                Operation::JumpIf(flag, target) => {
                    if a.as_flag()? == flag {
                        next = target.into();
                    }
                    continue;
                }
            };
        }
        Some(registers[usize::from(ANSWER)])
    }
}
