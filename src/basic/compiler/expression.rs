//! The grammar of expressions. Each leaves one operand on the compiler's stack.

use super::Compiler;
use super::survey::Note;
use crate::basic::number::{self, Number, Single};
use crate::basic::storage::Descriptor;
use crate::basic::value::Type;
use crate::basic::vm::{Argument, Op, Relation};
use crate::basic::{Error, Result, cost, functions, token};

/// More brackets than fit on a typed line. The original's limit was its stack.
const DEEPEST_NESTING: usize = 140;

/// How tightly an operator binds, from the loosest.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
enum Precedence {
    Lowest,
    Imp,
    Eqv,
    Xor,
    Or,
    And,
    Not,
    Relation,
    Sum,
    Mod,
    Quotient,
    Product,
    Negation,
    Power,
}

fn precedence(operator: u8) -> Option<Precedence> {
    Some(match operator {
        token::IMP => Precedence::Imp,
        token::EQV => Precedence::Eqv,
        token::XOR => Precedence::Xor,
        token::OR => Precedence::Or,
        token::AND => Precedence::And,
        token::GREATER | token::EQUAL | token::LESS => Precedence::Relation,
        token::PLUS | token::MINUS => Precedence::Sum,
        token::MOD => Precedence::Mod,
        token::INTEGER_DIVIDE => Precedence::Quotient,
        token::TIMES | token::DIVIDE => Precedence::Product,
        token::POWER => Precedence::Power,
        _ => return None,
    })
}

/// An expression of whichever type it turns out to have.
#[derive(Clone, Copy)]
pub enum Expression {
    Number(Argument<Number>),
    String(Argument<Descriptor>),
}

impl Compiler<'_> {
    pub fn expression(&mut self) -> Result<Expression> {
        self.charge(cost::EXPRESSION);
        self.operators_above(Precedence::Lowest)?;
        let operand = self.top();
        Ok(match operand.kind {
            Type::String => Expression::String(operand.argument()),
            _ => Expression::Number(operand.argument()),
        })
    }

    /// An operand, and all the operators after it that bind more tightly than `floor`.
    fn operators_above(&mut self, floor: Precedence) -> Result<()> {
        self.nesting += 1;
        if self.nesting > DEEPEST_NESTING || self.too_big {
            return Err(Error::OUT_OF_MEMORY);
        }
        let start = self.position();
        self.operand()?;
        while let Some(level) = precedence(self.peek()).filter(|&level| level > floor) {
            self.charge(cost::OPERATOR);
            if level == Precedence::Relation {
                let relation = self.relation()?;
                self.operators_above(level)?;
                self.compare(relation)?;
            } else {
                let operator = self.take();
                self.operators_above(level)?;
                self.apply(operator)?;
            }
        }
        self.note(Note::Value(self.top().kind, start..self.at));
        self.nesting -= 1;
        Ok(())
    }

    /// `<`, `=` and `>` in any order, each at most once.
    fn relation(&mut self) -> Result<Relation> {
        let mut relation = Relation(0);
        while let sign @ token::GREATER..=token::LESS = self.peek() {
            let outcome = 1 << (sign - token::GREATER);
            self.require(relation.0 & outcome == 0)?;
            self.take();
            relation.0 |= outcome;
        }
        Ok(relation)
    }

    fn operand(&mut self) -> Result<()> {
        while self.eat(token::PLUS) {}
        self.note(Note::Operand(self.position()));
        match self.peek() {
            0 | b':' => Err(Error::MISSING_OPERAND),
            b'A'..=b'Z' => self.variable(),
            b'"' => self.literal(),
            b'(' => self.bracketed(Self::expression).map(drop),
            token::MINUS => {
                self.take();
                self.operators_above(Precedence::Negation)?;
                self.negate()
            }
            token::NOT => {
                self.take();
                self.operators_above(Precedence::Not)?;
                self.push_constant(-1_i16).is_truth = true;
                self.apply(token::XOR)
            }
            token::FN => self.call_user_function(),
            0x80.. => {
                let outer = std::mem::replace(&mut self.result_depth, self.operands.len());
                functions::compile(self)?;
                self.result_depth = outer;
                Ok(())
            }
            _ => self.numeric_constant(),
        }
    }

    fn numeric_constant(&mut self) -> Result<()> {
        let (at, text) = (self.position(), self.text());
        let (number, size) = match text.byte(at) {
            b'0'..=b'9' | b'.' | b'&' => number::parse(text.rest(at))?,
            // `ERL=40000` compares with a line number, which has no sign.
            token::LINE_NUMBER => (Number::Single(Single::from_exact(text.word(at + 1).into())), 3),
            _ => token::constant(text.rest(at)).ok_or(Error::SYNTAX)?,
        };
        self.advance_to(at + size as u16);
        self.charge(cost::CONSTANT);
        match number {
            Number::Integer(value) => self.push_constant(value),
            Number::Single(value) => self.push_constant(value),
            Number::Double(value) => self.push_constant(value),
        };
        Ok(())
    }

    /// A quoted string, whose characters stay in the text.
    pub fn literal(&mut self) -> Result<()> {
        let address = self.position() + 1;
        let characters = self.text().rest(address).iter();
        let length = characters.take_while(|byte| !matches!(byte, 0 | b'"')).count();
        let length = u8::try_from(length).map_err(|_| Error::STRING_TOO_LONG)?;
        self.advance_to(self.text().after_token(address - 1));
        self.charge(cost::STRING_OPERATION);
        self.push_result(Type::String, |to| Op::Literal { to, length, address });
        Ok(())
    }
}
