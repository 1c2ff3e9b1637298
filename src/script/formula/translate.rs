//! Turns Rhai's syntax tree of a hook into a [`Formula`]. Each function gives nothing for what a formula cannot do.

use rhai::{AST, ASTFlags, ASTNode, Dynamic, Expr, FnCallExpr, ImmutableString, Module, ScriptFuncDef, Stmt};

use super::{ANSWER, Formula, Operation, REGISTERS, Register, Step};
use crate::hooks::{Fact, Hook};
use crate::script::program::Program;
use crate::script::scalar::Scalar;

/// The script's own functions are written out where they are called, to this depth.
const MAX_DEPTH: usize = 8;
const MAX_STEPS: usize = 1000;

#[derive(Clone, Copy)]
enum Value {
    Table,
    In(Register),
}

/// One call of one of the script's functions.
#[derive(Default)]
struct Frame {
    depth: usize,
    result: Register,
    variables: Vec<(ImmutableString, Value)>,
    /// How many of the variables may not be assigned to, since a step that is still to come may read them.
    frozen: usize,
    /// The jumps that are to lead to the end of the function.
    returns: Vec<usize>,
}

struct Translator<'a> {
    program: &'a Program,
    formula: Formula,
    registers_used: usize,
    frame: Frame,
}

/// The formula of a program's `bet`, whose settings have been evaluated.
pub fn translate(program: &Program) -> Option<Formula> {
    let formula = Formula {
        steps: Vec::new(),
        registers: Box::new([Scalar::NOTHING; REGISTERS]),
        memory: program.context.memory.clone(),
        written: Vec::new(),
    };
    let mut translator = Translator { program, formula, registers_used: 1, frame: Frame::default() };
    translator.inline(translator.function(Hook::Bet.name(), 1)?, vec![Value::Table], ANSWER)?;
    Some(translator.formula)
}

impl<'a> Translator<'a> {
    fn function(&self, name: &str, parameters: usize) -> Option<&'a ScriptFuncDef> {
        let mut functions = self.program.functions.iter_fn_def();
        functions.find(|each| each.name == name && each.params.len() == parameters).map(|each| &**each)
    }

    fn inline(&mut self, function: &ScriptFuncDef, arguments: Vec<Value>, result: Register) -> Option<()> {
        let variables = function.params.iter().cloned().zip(arguments).collect();
        let depth = Some(self.frame.depth + 1).filter(|&depth| depth <= MAX_DEPTH)?;
        let caller =
            std::mem::replace(&mut self.frame, Frame { depth, result, variables, ..Frame::default() });
        self.block(&body_of(function), Some(result))?;
        std::mem::replace(&mut self.frame, caller).returns.into_iter().for_each(|jump| self.land(jump));
        Some(())
    }

    /// The value of a block, which is that of its last statement, goes to `result` if it is wanted.
    fn block(&mut self, statements: &[Stmt], result: Option<Register>) -> Option<()> {
        let Some((last, others)) = statements.split_last() else { return self.give(Scalar::NOTHING, result) };
        let outer_variables = self.frame.variables.len();
        others.iter().try_for_each(|statement| self.statement(statement, None))?;
        self.statement(last, result)?;
        self.frame.variables.truncate(outer_variables);
        Some(())
    }

    fn statement(&mut self, statement: &Stmt, result: Option<Register>) -> Option<()> {
        let value = match statement {
            Stmt::Expr(expression) => self.operand(expression)?,
            Stmt::FnCall(call, _) => self.call(call)?,
            Stmt::Block(block) => return self.block(block.statements(), result),
            Stmt::If(branches, _) => {
                let condition = self.operand(&branches.expr)?;
                let to_else = self.push(Operation::JumpIf(false, 0), [condition; 2], ANSWER)?;
                self.block(branches.body.statements(), result)?;
                let has_else = result.is_some() || !branches.branch.is_empty();
                let to_end =
                    if has_else { Some(self.push(Operation::Jump(0), [0; 2], ANSWER)?) } else { None };
                self.land(to_else);
                self.block(branches.branch.statements(), result)?;
                to_end.into_iter().for_each(|jump| self.land(jump));
                return Some(());
            }
            Stmt::Var(variable, ..) => {
                let value = self.own_copy(&variable.1)?;
                self.frame.variables.push((variable.0.name.clone(), value));
                return self.give(Scalar::NOTHING, result);
            }
            Stmt::Assignment(assignment) => {
                let (index, Value::In(variable)) = self.variable(&assignment.1.lhs)? else { return None };
                let value = self.operand(&assignment.1.rhs).filter(|_| index >= self.frame.frozen)?;
                match assignment.0.get_op_assignment_info() {
                    Some((.., operator)) => self.push(arithmetic(operator)?, [variable, value], variable)?,
                    None => self.push(Operation::Copy, [value; 2], variable)?,
                };
                return self.give(Scalar::NOTHING, result);
            }
            // With that flag, the statement is a `throw`.
            Stmt::Return(Some(expression), flags, _) if !flags.contains(ASTFlags::BREAK) => {
                let value = self.operand(expression)?;
                self.push(Operation::Copy, [value; 2], self.frame.result)?;
                let jump = self.push(Operation::Jump(0), [0; 2], ANSWER)?;
                self.frame.returns.push(jump);
                return Some(());
            }
            _ => return None,
        };
        result.into_iter().try_for_each(|result| self.push(Operation::Copy, [value; 2], result).map(drop))
    }

    fn operand(&mut self, expression: &Expr) -> Option<Register> {
        if let Value::In(register) = self.value(expression)? { Some(register) } else { None }
    }

    /// A value for a new variable, in a register that nothing else uses.
    fn own_copy(&mut self, expression: &Expr) -> Option<Value> {
        let steps = self.formula.steps.len();
        match self.value(expression)? {
            Value::In(value) if self.formula.steps.len() == steps => {
                self.apply(Operation::Copy, [value; 2]).map(Value::In)
            }
            worked_out => Some(worked_out),
        }
    }

    /// An expression that takes any steps leaves its value in a register of its own.
    fn value(&mut self, expression: &Expr) -> Option<Value> {
        let register = match expression {
            Expr::Variable(variable, ..) if variable.2.is_empty() => match self.variable(expression) {
                Some((_, value)) => return Some(value),
                None => self.constant(Scalar::of(&self.program.context.settings.get(&variable.1)?)?),
            },
            Expr::FnCall(call, _) => self.call(call),
            Expr::Dot(sides, ..) => {
                let owner = self.value(&sides.lhs)?;
                self.member(owner, &sides.rhs)
            }
            Expr::And(conditions, _) => self.until(false, conditions),
            Expr::Or(conditions, _) => self.until(true, conditions),
            Expr::Stmt(block) => {
                let (result, frozen) = (self.register()?, self.frame.frozen);
                self.frame.frozen = self.frame.variables.len();
                self.block(block.statements(), Some(result))?;
                self.frame.frozen = frozen;
                Some(result)
            }
            _ => self.constant(Scalar::of(&literal(expression)?)?),
        };
        register.map(Value::In)
    }

    /// A local variable, with its index.
    fn variable(&self, expression: &Expr) -> Option<(usize, Value)> {
        let Expr::Variable(variable, ..) = expression else { return None };
        let index = self.frame.variables.iter().rposition(|each| each.0 == variable.1)?;
        variable.2.is_empty().then_some((index, self.frame.variables[index].1))
    }

    /// Tries the conditions in turn until one gives this flag, as `||` and `&&` do.
    fn until(&mut self, flag: bool, conditions: &[Expr]) -> Option<Register> {
        let (result, mut jumps) = (self.register()?, Vec::new());
        self.give(Scalar::flag(flag), Some(result))?;
        for condition in conditions {
            let condition = self.operand(condition)?;
            jumps.push(self.push(Operation::JumpIf(flag, 0), [condition; 2], ANSWER)?);
        }
        self.give(Scalar::flag(!flag), Some(result))?;
        jumps.into_iter().for_each(|jump| self.land(jump));
        Some(result)
    }

    fn call(&mut self, call: &FnCallExpr) -> Option<Register> {
        if !call.namespace.is_empty() || call.capture_parent_scope {
            return None;
        }
        let Some(function) = self.function(&call.name, call.args.len()) else {
            return self.built_in(&call.name, Vec::new(), &call.args);
        };
        let arguments = call.args.iter().map(|argument| self.own_copy(argument)).collect::<Option<_>>()?;
        let result = self.register()?;
        self.inline(function, arguments, result).map(|()| result)
    }

    /// What follows a dot.
    fn member(&mut self, owner: Value, member: &Expr) -> Option<Register> {
        match (owner, member) {
            (_, Expr::Dot(sides, ..)) => {
                let owner = self.member(owner, &sides.lhs)?;
                self.member(Value::In(owner), &sides.rhs)
            }
            (Value::Table, Expr::Property(property, _)) => self.apply(reading(&property.2)?, [0; 2]),
            (_, Expr::MethodCall(call, _)) if self.function(&call.name, call.args.len()).is_some() => None,
            (Value::Table, Expr::MethodCall(call, _)) => self.method_of_table(call),
            (Value::In(owner), Expr::MethodCall(call, _)) => {
                self.built_in(&call.name, vec![owner], &call.args)
            }
            _ => None,
        }
    }

    fn method_of_table(&mut self, call: &FnCallExpr) -> Option<Register> {
        let (context, key) = (&self.program.context, literal(call.args.first()?)?);
        let number = || context.store.borrow_mut().key_number(&key);
        let (operation, operand) = match (call.name.as_str(), &call.args[1..]) {
            ("recall", [fallback]) => (Operation::Recall(number()?), fallback),
            ("remember", [value]) => {
                self.formula.written.push((number()?, 0));
                (Operation::Remember(number()?), value)
            }
            ("setting", []) => {
                let name = key.into_string().ok().filter(|name| !name.starts_with('_'))?;
                return self.constant(Scalar::of(&context.game.borrow().as_ref()?.get(&name)?)?);
            }
            _ => return None,
        };
        let operand = self.operand(operand)?;
        self.apply(operation, [operand; 2])
    }

    /// One of Rhai's operators or functions. `operands` holds the owner of a method.
    fn built_in(&mut self, name: &str, mut operands: Vec<Register>, rest: &[Expr]) -> Option<Register> {
        for argument in rest {
            operands.push(self.operand(argument)?);
        }
        match (name, &operands[..]) {
            ("<", &[a, b]) | (">", &[b, a]) => self.apply(Operation::Less, [a, b]),
            ("<=", &[a, b]) | (">=", &[b, a]) => self.apply(Operation::AtMost, [a, b]),
            ("==", &[a, b]) => self.apply(Operation::Equal, [a, b]),
            ("!=", &[a, b]) => {
                let is_equal = self.apply(Operation::Equal, [a, b])?;
                self.apply(Operation::Not, [is_equal; 2])
            }
            (_, &[a, b]) => self.apply(arithmetic(name)?, [a, b]),
            (_, &[a]) => self.apply(of_one_value(name)?, [a; 2]),
            _ => None,
        }
    }

    fn register(&mut self) -> Option<Register> {
        self.registers_used += 1;
        (self.registers_used - 1).try_into().ok()
    }

    fn constant(&mut self, value: Scalar) -> Option<Register> {
        self.register().inspect(|&register| self.formula.registers[usize::from(register)] = value)
    }

    fn give(&mut self, value: Scalar, result: Option<Register>) -> Option<()> {
        let Some(result) = result else { return Some(()) };
        let value = self.constant(value)?;
        self.push(Operation::Copy, [value; 2], result).map(drop)
    }

    /// Adds a step whose result has a new register.
    fn apply(&mut self, operation: Operation, operands: [Register; 2]) -> Option<Register> {
        let result = self.register()?;
        self.push(operation, operands, result).map(|_| result)
    }

    /// Adds a step, and gives its index.
    fn push(&mut self, operation: Operation, operands: [Register; 2], result: Register) -> Option<usize> {
        self.formula.steps.push(Step { operation, operands, result });
        Some(self.formula.steps.len() - 1).filter(|&index| index < MAX_STEPS)
    }

    /// Makes a jump lead to the next step that is added.
    fn land(&mut self, jump: usize) {
        let next = self.formula.steps.len() as u16;
        if let Operation::Jump(target) | Operation::JumpIf(_, target) =
            &mut self.formula.steps[jump].operation
        {
            *target = next;
        }
    }
}

/// Rhai shows a function's statements only to a walk of a whole tree.
fn body_of(function: &ScriptFuncDef) -> Vec<Stmt> {
    let (mut module, mut statements) = (Module::new(), Vec::new());
    module.set_script_fn(function.clone());
    AST::new_from_module(module).walk(&mut |path| {
        if let [ASTNode::Stmt(statement)] = *path {
            statements.push(statement.clone());
        }
        true
    });
    statements
}

fn literal(expression: &Expr) -> Option<Dynamic> {
    match expression {
        Expr::IntegerConstant(whole, _) => Some((*whole).into()),
        Expr::FloatConstant(decimal, _) => Some((**decimal).into()),
        Expr::BoolConstant(flag, _) => Some((*flag).into()),
        Expr::StringConstant(text, _) => Some(text.clone().into()),
        _ => None,
    }
}

fn reading(property: &str) -> Option<Operation> {
    Some(match property {
        "bankroll" => Operation::ReadMoney(Fact::Bankroll),
        "last_net" => Operation::ReadMoney(Fact::LastNet),
        "pot" => Operation::ReadMoney(Fact::Pot),
        "last_bet" => Operation::ReadWhole(Fact::LastBet),
        "cards_left" => Operation::ReadWhole(Fact::CardsLeft),
        "true_count" => Operation::ReadWhole(Fact::TrueCount),
        "playing_count" => Operation::ReadWhole(Fact::PlayingCount),
        "betting_count" => Operation::ReadWhole(Fact::BettingCount),
        _ => return None,
    })
}

fn arithmetic(name: &str) -> Option<Operation> {
    Some(match name {
        "+" => Operation::Add,
        "-" => Operation::Subtract,
        "*" => Operation::Multiply,
        "/" => Operation::Divide,
        "%" => Operation::Remainder,
        "min" => Operation::Min,
        "max" => Operation::Max,
        _ => return None,
    })
}

fn of_one_value(name: &str) -> Option<Operation> {
    Some(match name {
        "!" => Operation::Not,
        "-" => Operation::Negate,
        "abs" => Operation::Abs,
        "floor" => Operation::Floor,
        "ceiling" => Operation::Ceiling,
        "round" => Operation::Round,
        "to_int" => Operation::ToInt,
        "to_float" => Operation::ToFloat,
        _ => return None,
    })
}
