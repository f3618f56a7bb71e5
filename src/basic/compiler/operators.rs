//! The code for each operator, chosen by the types of its operands.

use super::Compiler;
use crate::basic::number::{Double, Single};
use crate::basic::storage::{Descriptor, strings};
use crate::basic::value::Type;
use crate::basic::vm::{Argument, Binary, Op, Operand, Relation};
use crate::basic::{Error, Result, cost, token};

/// Every whole number up to this is a single, so arithmetic that stays below it never rounds.
const EXACT: f64 = (1 << 24) as f64;

impl Compiler<'_> {
    /// Replaces the top two operands with the result of `operator`.
    pub(super) fn apply(&mut self, operator: u8) -> Result<()> {
        let (a, b, common) = self.pop_pair()?;
        if common == Type::String {
            return if operator == token::PLUS { self.join_strings(a, b) } else { mismatch() };
        }
        let kind = match operator {
            token::PLUS | token::MINUS | token::TIMES => common,
            token::DIVIDE => common.max(Type::Single),
            token::POWER => Type::Single,
            _ => Type::Integer,
        };
        self.charge(cost::operation(operator, kind));
        if kind == Type::Double {
            self.double_arithmetic(operator, a.argument(), b.argument());
            return Ok(());
        }
        let (a, b) = self.prepare_pair(a, b, kind)?;
        match operator {
            token::PLUS => self.arithmetic(a, b, a.bound + b.bound, [Op::AddExact, Op::Add]),
            token::MINUS => {
                self.arithmetic(a, b, a.bound + b.bound, [Op::SubtractExact, Op::Subtract]);
            }
            token::TIMES => {
                self.arithmetic(a, b, a.bound * b.bound, [Op::MultiplyExact, Op::Multiply]);
            }
            token::DIVIDE => drop(self.binary(kind, Op::Divide, a, b)),
            token::POWER => {
                let (a, b): (Argument<Single>, Argument<Single>) = (a.argument(), b.argument());
                self.push_computed("^", move |context| context.get(a)?.pow(context.get(b)?));
            }
            token::INTEGER_DIVIDE => drop(self.binary(kind, Op::Quotient, a, b)),
            token::MOD => self.binary(kind, Op::Remainder, a, b).bound = b.bound.min(32768.0),
            _ => self.logic(operator, a, b),
        }
        Ok(())
    }

    /// Two operands, both numbers or both strings, and the wider of their types.
    fn pop_pair(&mut self) -> Result<(Operand, Operand, Type)> {
        let b = self.pop();
        self.check_type(b.kind)?;
        let a = self.pop();
        Ok((a, b, a.kind.max(b.kind)))
    }

    fn prepare_pair(&mut self, a: Operand, b: Operand, kind: Type) -> Result<(Operand, Operand)> {
        for operand in [a, b] {
            self.push(operand);
            self.prepare(kind)?;
        }
        let (b, a) = (self.pop(), self.pop());
        Ok((a, b))
    }

    fn binary(
        &mut self,
        kind: Type,
        op: impl FnOnce(Binary) -> Op,
        a: Operand,
        b: Operand,
    ) -> &mut Operand {
        self.push_result(kind, |to| op(Binary { to, a: a.register, b: b.register }))
    }

    fn arithmetic(&mut self, a: Operand, b: Operand, bound: f64, ops: [fn(Binary) -> Op; 2]) {
        let [exact, rounded] = ops;
        let kind = a.kind.max(b.kind);
        if kind == Type::Integer && bound <= EXACT {
            self.binary(kind, exact, a, b).bound = bound;
        } else {
            self.binary(kind, rounded, a, b).bound = f64::INFINITY;
        }
    }

    fn double_arithmetic(&mut self, operator: u8, a: Argument<Double>, b: Argument<Double>) {
        let (name, operation): (_, fn(Double, Double) -> Result<Double>) = match operator {
            token::PLUS => ("double +", Double::add),
            token::MINUS => ("double -", Double::sub),
            token::TIMES => ("double *", Double::mul),
            _ => ("double /", Double::div),
        };
        self.push_computed(name, move |context| operation(context.get(a)?, context.get(b)?));
    }

    fn logic(&mut self, operator: u8, a: Operand, b: Operand) {
        let is_truth = a.is_truth && b.is_truth;
        if let Some(Op::Compare(relation, last)) = self.last_op()
            && matches!(operator, token::AND | token::OR)
            && is_truth
            && (a.register, b.register) == (self.next_temporary(), last.to)
        {
            self.remove_last_op();
            let op = if operator == token::AND { Op::AndCompare } else { Op::OrCompare };
            self.push_result(Type::Integer, |to| op(relation, Binary { to, ..last })).is_truth =
                true;
            return;
        }
        let op: fn(Binary) -> Op = match (operator, is_truth) {
            (token::AND, _) => Op::And,
            (token::OR, _) => Op::Or,
            (token::XOR, true) => |operands| Op::Compare(Relation::UNEQUAL, operands),
            _ => {
                let (name, operation): (_, fn(i16, i16) -> i16) = match operator {
                    token::XOR => ("XOR", |a, b| a ^ b),
                    token::EQV => ("EQV", |a, b| !(a ^ b)),
                    _ => ("IMP", |a, b| !a | b),
                };
                let (a, b) = (a.argument(), b.argument());
                self.push_computed(name, move |context| {
                    Ok(operation(context.get(a)?, context.get(b)?))
                });
                return;
            }
        };
        self.binary(Type::Integer, op, a, b).is_truth = is_truth;
    }

    fn join_strings(&mut self, a: Operand, b: Operand) -> Result<()> {
        let (a, b): (Argument<Descriptor>, Argument<Descriptor>) = (a.argument(), b.argument());
        self.charge(cost::STRING_OPERATION);
        self.push_computed("string +", move |context| {
            let (a, b) = (context.get(a)?, context.get(b)?);
            strings::join(context.machine, context.layout, a, b)
        });
        Ok(())
    }

    pub(super) fn compare(&mut self, relation: Relation) -> Result<()> {
        let (a, b, kind) = self.pop_pair()?;
        self.charge(cost::comparison(kind));
        let (a, b) = match kind {
            Type::Integer | Type::Single => self.prepare_pair(a, b, kind)?,
            // These find the sign of a - b, which is then compared with zero.
            Type::Double | Type::String => {
                self.push_order(a, b, kind);
                self.push_constant(0_i16);
                let (zero, order) = (self.pop(), self.pop());
                (order, zero)
            }
        };
        let truth = self.binary(Type::Integer, |operands| Op::Compare(relation, operands), a, b);
        (truth.is_truth, truth.bound) = (true, 1.0);
        Ok(())
    }

    fn push_order(&mut self, a: Operand, b: Operand, kind: Type) {
        if kind == Type::Double {
            let (a, b): (Argument<Double>, Argument<Double>) = (a.argument(), b.argument());
            self.push_computed("compare doubles", move |context| {
                Ok(context.get(a)?.compare(context.get(b)?) as i16)
            });
        } else {
            let (a, b): (Argument<Descriptor>, Argument<Descriptor>) = (a.argument(), b.argument());
            self.push_computed("compare strings", move |context| {
                let (a, b) = (context.get(a)?, context.get(b)?);
                let memory = &mut context.machine.memory;
                let (b, a) = (strings::take(memory, b), strings::take(memory, a));
                Ok(a.bytes(memory).iter().cmp(b.bytes(memory)) as i16)
            });
        }
    }

    pub(super) fn negate(&mut self) -> Result<()> {
        self.check_type(Type::Single)?;
        self.charge(cost::NEGATION);
        let operand = self.pop();
        let result = if operand.kind == Type::Double {
            let value: Argument<Double> = operand.argument();
            self.push_computed("double -", move |context| Ok(context.get(value)?.neg()))
        } else if operand.register.is_constant() {
            self.push_constant(self.registers.single(operand.register).neg())
        } else {
            let (a, b) = (self.constant(0_i16), operand.register);
            self.push_result(operand.kind, |to| Op::SubtractExact(Binary { to, a, b }))
        };
        (result.kind, result.bound) = (operand.kind, operand.bound);
        Ok(())
    }
}

fn mismatch() -> Result<()> {
    Err(Error::TYPE_MISMATCH)
}
