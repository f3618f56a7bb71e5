//! Producing code: instructions, actions, constants, and the costs that go with them.

use super::Compiler;
use crate::basic::Result;
use crate::basic::number::Number;
use crate::basic::suspension::{Cause, Point};
use crate::basic::value::Type;
use crate::basic::vm::{
    Action, Code, Context, Cost, Exit, Op, Operand, Pause, Register, Run, Word,
};

impl Compiler<'_> {
    /// Adds to what the statement costs. The table is [`crate::basic::cost`].
    pub fn charge(&mut self, cycles: u32) {
        self.cost = self.cost.saturating_add(cycles);
    }

    pub fn emit(&mut self, op: Op) {
        self.too_big |= usize::from(self.code.here() - self.start.0) >= Code::STATEMENT_LIMIT;
        if !self.too_big {
            self.code.push(op, self.place);
        }
    }

    /// The cost so far, for the next instruction to spend.
    pub fn take_cost(&mut self) -> Cost {
        // Half the range is left for what a branch adds on one of its ways.
        let cycles = std::mem::take(&mut self.cost);
        i16::try_from(cycles).map(i16::cast_unsigned).unwrap_or_else(|_| {
            self.emit(Op::Spend { cycles });
            0
        })
    }

    /// Emits the instruction that ends the statement.
    pub fn end_with(&mut self, op: impl FnOnce(Cost) -> Op) {
        let cost = self.take_cost();
        self.emit(op(cost));
        self.ended = true;
    }

    /// The statement's last instruction so far, which may yet be fused with what follows.
    pub(super) fn last_op(&self) -> Option<Op> {
        self.code.ops[usize::from(self.start.0)..].last().copied().filter(|_| !self.too_big)
    }

    pub(super) fn remove_last_op(&mut self) {
        self.code.truncate(self.code.here() - 1);
    }

    /// Has `run` done at this point of the statement.
    pub fn perform(
        &mut self,
        name: &'static str,
        run: impl Fn(&mut Context) -> Result<(), Exit> + Send + 'static,
    ) {
        self.emit_action(Action { name, run: Box::new(run), pause: None });
    }

    /// As [`Self::perform`], for an action that may leave with [`Exit::Wait`] or
    /// [`Exit::Recompile`]. The statement then goes on from just after the action.
    pub fn pausing(
        &mut self,
        name: &'static str,
        cause: Cause,
        run: impl Fn(&mut Context) -> Result<(), Exit> + Send + 'static,
    ) {
        self.emit_pausing(name, cause, Box::new(run));
    }

    /// Pushes a number whose precision shows only when `run` has given it.
    ///
    /// The code that follows takes it for a single. A double stops the statement, whose rest is then
    /// compiled for the types that its pending operands really have.
    pub fn push_either_precision(
        &mut self,
        name: &'static str,
        run: impl Fn(&mut Context) -> Result<Number> + Send + 'static,
    ) {
        let to = self.next_temporary();
        self.push(Operand::new(to, Type::Double));
        let action = move |context: &mut Context| {
            let number = run(context)?;
            context.registers.set_number(to, number);
            if matches!(number, Number::Double(_)) { Err(Exit::Recompile) } else { Ok(()) }
        };
        if !self.emit_pausing(name, Cause::Precision, Box::new(action)) {
            self.pop();
            self.push(Operand::new(to, Type::Single));
        }
    }

    /// Gives whether the statement is being resumed from here.
    fn emit_pausing(&mut self, name: &'static str, cause: Cause, run: Box<Run>) -> bool {
        let pause = Pause { point: self.point(cause), operands: self.operands.clone() };
        self.emit_action(Action { name, run, pause: Some(pause) });
        self.resume_here(cause)
    }

    fn emit_action(&mut self, action: Action) {
        let (number, spend) = (self.code.actions.len() as u16, std::mem::take(&mut self.cost));
        self.emit(Op::Perform { action: number, line: self.place.line, spend });
        if !self.too_big {
            self.code.actions.push(action);
        }
    }

    fn point(&self, cause: Cause) -> Point {
        Point {
            calls: self.calls.iter().map(|call| call.resume).collect(),
            address: self.at,
            cause,
            results: self.results.0.to_vec(),
        }
    }

    /// If this is where the statement stopped, drops the code so far, which has run.
    pub(super) fn resume_here(&mut self, cause: Cause) -> bool {
        let Some(tail) = self.seeking.filter(|tail| tail.point == self.point(cause)) else {
            return false;
        };
        self.discard();
        for (depth, operand) in self.operands.iter_mut().enumerate() {
            let temporary = Register(depth as u16);
            if tail.doubles.contains(&depth) && !operand.register.is_constant() {
                *operand = Operand::new(temporary, Type::Double);
            } else if operand.register.is_variable() {
                // The variable may have changed since it was read, so its old value needs a home.
                operand.register = temporary;
            }
        }
        (self.seeking, self.resumed) = (None, Some(self.operands.clone()));
        true
    }

    /// The type that this call of `USR` gave. Until it has returned, and the statement is compiled
    /// again from there, it is taken to be its argument's.
    pub fn machine_code_result(&mut self) -> Type {
        let (types, read) = self.results;
        self.results.1 += 1;
        types.get(read).copied().unwrap_or(self.top().kind)
    }

    /// Ends a function: its arguments give way to the result of `run`.
    pub fn compute<T: Word>(
        &mut self,
        name: &'static str,
        run: impl Fn(&mut Context) -> Result<T> + Send + 'static,
    ) {
        self.operands.truncate(self.result_depth);
        self.push_computed(name, run);
    }

    /// Pushes the result of `run`.
    pub fn push_computed<T: Word>(
        &mut self,
        name: &'static str,
        run: impl Fn(&mut Context) -> Result<T> + Send + 'static,
    ) -> &mut Operand {
        let to = self.next_temporary();
        self.perform(name, move |context| {
            let value = run(context)?;
            context.registers.set(to, value);
            Ok(())
        });
        self.push(Operand::new(to, T::KIND))
    }

    /// Pushes the result of an instruction, which is made from the register for it.
    pub fn push_result(&mut self, kind: Type, op: impl FnOnce(Register) -> Op) -> &mut Operand {
        let to = self.next_temporary();
        self.emit(op(to));
        self.push(Operand::new(to, kind))
    }

    pub fn push_constant<T: Word>(&mut self, value: T) -> &mut Operand {
        let mut operand = Operand::new(self.constant(value), T::KIND);
        if T::KIND == Type::Integer {
            operand.bound = self.registers.float(operand.register).abs();
        }
        self.push(operand)
    }

    /// A register that holds `value`.
    pub fn constant(&mut self, value: impl Word) -> Register {
        let register = Register(self.code.next_constant);
        self.too_big |= usize::from(register.0 - self.start.1) >= Code::STATEMENT_LIMIT;
        self.code.next_constant += u16::from(!self.too_big);
        self.registers.set(register, value);
        register
    }

    pub(super) fn next_temporary(&self) -> Register {
        Register(self.operands.len() as u16)
    }

    pub fn push(&mut self, operand: Operand) -> &mut Operand {
        let depth = self.operands.len();
        self.too_big |= depth >= usize::from(Register::FIRST_CONSTANT);
        self.operands.push(operand);
        &mut self.operands[depth]
    }

    pub fn pop(&mut self) -> Operand {
        self.operands.pop().expect("every expression pushes an operand")
    }

    pub fn top(&self) -> Operand {
        *self.operands.last().expect("every expression pushes an operand")
    }

    /// Forgets the operands so far, once a statement has used them.
    pub fn release_operands(&mut self) {
        self.operands.clear();
    }
}
