//! Reading tokens. Spaces mean nothing, but like every byte they take time to pass.

use super::Compiler;
use super::survey::Note;
use crate::basic::{Error, Result, cost, token};

impl Compiler<'_> {
    /// The next byte that is not a space.
    pub fn peek(&self) -> u8 {
        let at = self.position();
        self.note(Note::Look(at));
        self.text().byte(at)
    }

    /// The address of the next byte that is not a space.
    pub fn position(&self) -> u16 {
        self.text().skip_spaces(self.at)
    }

    /// Reads on to `address`.
    pub fn advance_to(&mut self, address: u16) {
        self.charge(cost::TEXT_BYTE * u32::from(address.saturating_sub(self.at)));
        self.at = address;
    }

    /// Goes to `address` by the quick scan that passes a remark or a branch not taken.
    pub fn skip_to(&mut self, address: u16) {
        self.charge(self.cost_of_skipping(address));
        self.at = address;
    }

    pub fn cost_of_skipping(&self, address: u16) -> u32 {
        cost::SKIPPED_BYTE * u32::from(address.saturating_sub(self.at))
    }

    /// Takes the next byte, unless it ends the line.
    pub fn take(&mut self) -> u8 {
        let byte = self.peek();
        if byte != 0 {
            self.advance_to(self.position() + 1);
        }
        byte
    }

    /// Takes the next byte if it is `wanted`.
    pub fn eat(&mut self, wanted: u8) -> bool {
        self.peek() == wanted && self.take() == wanted
    }

    pub fn expect(&mut self, wanted: u8) -> Result<()> {
        let found = self.eat(wanted);
        if !found {
            self.note(Note::Wanted(wanted));
        }
        self.require(found)
    }

    /// A syntax error, unless `holds`.
    pub fn require(&self, holds: bool) -> Result<()> {
        if holds { Ok(()) } else { Err(Error::SYNTAX) }
    }

    /// Whether the statement ends here.
    pub fn at_end(&self) -> bool {
        matches!(self.peek(), 0 | b':')
    }

    /// The last byte before the statement that is not a space.
    pub fn token_before(&self) -> u8 {
        let before =
            (1..=self.place.address).map(|back| self.text().byte(self.place.address - back));
        before.into_iter().find(|&byte| byte != b' ').unwrap_or(0)
    }

    /// A line number, if one is next: its token, the original's pointer to a line, or digits.
    pub fn line_number(&mut self) -> Result<Option<u16>> {
        let (text, at) = (self.text(), self.position());
        let number = match text.byte(at) {
            token::LINE_NUMBER => text.word(at + 1),
            token::LINE_POINTER => {
                let line = self.layout.line_at(text.word(at + 1).wrapping_add(1));
                line.ok_or(Error::UNDEFINED_LINE)?.number
            }
            b'0'..=b'9' => {
                let digits = text.rest(at).iter().take_while(|byte| byte.is_ascii_digit()).count();
                let number = token::split_line_number(&text.rest(at)[..digits])?;
                self.advance_to(at + digits as u16);
                return Ok(number.map(|(number, _)| number));
            }
            _ => return Ok(None),
        };
        self.advance_to(text.after_token(at));
        Ok(Some(number))
    }
}
