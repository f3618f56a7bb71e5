//! `FOR` and `NEXT`. They are matched as the program runs, not by where they stand.

use crate::basic::compiler::Compiler;
use crate::basic::value::Type;
use crate::basic::vm::{Op, Register};
use crate::basic::{Error, Result, cost, token};

/// The body always runs once, since only `NEXT` tests the limit.
pub fn open(compiler: &mut Compiler) -> Result<()> {
    let target = compiler.target()?;
    let (variable, kind) = (compiler.simple_variable(target).ok_or(Error::SYNTAX)?, target.kind());
    compiler.expect(token::EQUAL)?;
    compiler.expression()?;
    compiler.assign()?;
    compiler.expect(token::TO)?;
    if !matches!(kind, Type::Integer | Type::Single) {
        return Err(Error::TYPE_MISMATCH);
    }
    let number = |compiler: &mut Compiler| {
        compiler.expression()?;
        compiler.prepare(kind).map(|()| compiler.top().register)
    };
    let limit = number(compiler)?;
    let step = if compiler.eat(token::STEP) { number(compiler)? } else { compiler.constant(1_i16) };
    compiler.require(compiler.at_end())?;
    let (line, text) = (compiler.place().line, compiler.position());
    compiler.charge(cost::FOR);
    compiler.end_with(|cost| Op::For { variable, kind, limit, step, line, text, cost });
    Ok(())
}

pub fn next(compiler: &mut Compiler) -> Result<()> {
    if compiler.at_end() {
        compiler.end_with(|cost| Op::NextInnermost { cost });
        return Ok(());
    }
    compiler.each(|compiler| {
        let name = compiler.name()?;
        let counter = compiler.find_variable(name);
        let counter = counter.filter(|_| matches!(name.kind, Type::Integer | Type::Single));
        let variable = Register(counter.ok_or(Error::NEXT_WITHOUT_FOR)?.address);
        let (kind, last) = (name.kind, compiler.at_end());
        compiler.charge(cost::next(kind));
        let op = |cost| Op::Next { variable, kind, last, cost };
        if last {
            compiler.end_with(op);
        } else {
            let cost = compiler.take_cost();
            compiler.emit(op(cost));
        }
        Ok(())
    })
}
