//! Says why the compiler gave up on a statement, and what to do about it.

use super::forms::form;
use super::reader::{Reader, Reading};
use super::statement::{Statement, Token};
use super::words::{Word, first_word, words};
use super::{Comment, later};
use crate::basic::compiler::survey::{Note, Survey};
use crate::basic::token::{self, Piece};
use crate::basic::value::Type;
use crate::basic::{Error, Line};
use std::ops::Range;

/// An error that a statement is sure to raise.
pub struct Fault {
    pub error: Error,
    pub comment: Comment,
    /// The word that was meant as a name, if a keyword in it is the cause.
    pub bad_name: Option<String>,
}

impl Fault {
    pub fn new(error: Error, comment: Comment) -> Self {
        Self { error, comment, bad_name: None }
    }
}

/// The faults of the statement with this index.
pub fn of_statement(
    reader: &mut Reader,
    index: usize,
    Reading { survey, .. }: &Reading,
) -> Vec<Fault> {
    let statement = &reader.statements[index];
    // `ON` and `IF` compile in spite of a missing line, since a run may never take that way.
    let missing = survey.notes.iter().filter_map(|note| match *note {
        Note::MissingLine(number, end) if statement.holds(end) => {
            Some(Fault::new(Error::UNDEFINED_LINE, missing_line(reader, statement, number, end)))
        }
        _ => None,
    });
    let mut faults: Vec<Fault> = missing.collect();
    if survey.fault != Some(Error::UNDEFINED_LINE) || faults.is_empty() {
        faults.extend(diagnose(reader, index, survey, |reading| Some(reading.survey)));
    }
    faults
}

/// The fault in the body of the function that the statement defines. It shows only in a call.
pub fn of_definition(reader: &mut Reader, index: usize, reading: &Reading) -> Option<Fault> {
    diagnose(reader, index, reading.definition.as_ref()?, |reading| reading.definition)
}

/// `part` picks, from another reading of the statement, what `survey` is of this one.
fn diagnose(
    reader: &mut Reader,
    index: usize,
    survey: &Survey,
    part: fn(Reading) -> Option<Survey>,
) -> Option<Fault> {
    let (error, at) = (survey.fault?, place(survey));
    let statement = &reader.statements[index];
    let mut holder = if statement.holds(at) { index } else { reader.index_at(at) };
    if holder != index {
        // It lies in the body of a function that the statement calls.
        let reading = reader.read(holder);
        let is_same = |body: &Survey| body.fault == Some(error) && place(body) == at;
        if reading.definition.as_ref().is_some_and(is_same) {
            return of_definition(reader, holder, &reading);
        }
        if error == Error::OUT_OF_MEMORY && reading.is_whole {
            // That function only happened to be read when room ran out.
            holder = index;
        }
    }
    let plain = describe(&reader.statements[holder], survey, error, at);
    if holder != index || matches!(error, Error::PORT_NOT_INITIALIZED | Error::OUT_OF_MEMORY) {
        return Some(Fault::new(error, plain));
    }
    let nearest = words(statement).take_while(|word| word.span().start <= at).last();
    let mut begun = words(statement).take_while(|word| word.span().start <= at);
    let foreign = later::statement(statement, Some(at)).or_else(|| {
        begun.find_map(|word| {
            let is_call = statement.code_from(word.span().end) == Some(b'(');
            match (is_call, word.span().contains(&at)) {
                (true, is_at) if is_at || error == Error::TYPE_MISMATCH => later::function(word),
                (false, true) => later::without_dollar(word),
                _ => None,
            }
        })
    });
    if let Some(comment) = foreign.or_else(|| misspelling(statement)) {
        return Some(Fault::new(error, comment));
    }

    // A word is to blame if the compiler gets further with a plain name in its place.
    let suspects = nearest.into_iter().chain(first_word(statement));
    let suspects = suspects.flat_map(|word| [word.after_keyword(), Some(word)]).flatten();
    for word in suspects.filter(|&word| may_be_name(statement, word)) {
        let spelling = word.spelling();
        let twins = words(statement).filter(|other| other.spelling() == spelling);
        let spans: Vec<_> = twins.chain([word]).map(Word::span).collect();
        let renamed = part(reader.read_renamed(index, &spans))?;
        let next = statement.token_from(word.span().end).map_or(statement.end, |it| it.span.start);
        if renamed.fault.is_none() || place(&renamed) > at.max(next) {
            return Some(Fault { error, comment: word.is_no_name(), bad_name: Some(spelling) });
        }
    }
    Some(Fault::new(error, plain))
}

/// Where the compiler came to grief.
fn place(survey: &Survey) -> u16 {
    let is_of_type = matches!(
        survey.fault,
        Some(Error::TYPE_MISMATCH | Error::UNDEFINED_USER_FUNCTION | Error::NEXT_WITHOUT_FOR)
    );
    let last = survey.notes.iter().rev().find_map(|note| match note {
        Note::Name(_, span) | Note::Value(_, span) if is_of_type => Some(span.start),
        Note::Look(address) if !is_of_type => Some(*address),
        _ => None,
    });
    last.unwrap_or(0)
}

/// False where a keyword is likelier to be itself: in `X=RND`, `LOCATE(1,2)` and `PRINT"A"GOTO10`.
fn may_be_name(statement: &Statement, word: Word) -> bool {
    let (span, first) = (word.span(), word.first());
    let is_assigned = statement.code_from(span.end) == Some(token::EQUAL);
    let follows_value = statement.token_before(span.start).is_some_and(|before| {
        before.code() < token::END && !matches!(before.code(), b'(' | b',' | b';')
    });
    let has_operand = statement
        .code_from(span.end)
        .is_some_and(|next| next < token::END && !matches!(next, b'(' | b')' | b',' | b';'));
    let is_itself = match first.code() {
        _ if span.start == statement.start() && !statement.has(token::EQUAL) => true,
        token::FN => span.start != statement.start(),
        _ if first.starts_statement() => follows_value || first.span == span && has_operand,
        _ => first.span == span && !is_assigned,
    };
    word.keywords().next().is_some() && !is_itself
}

/// For a statement whose first word is one slip away from a keyword.
fn misspelling(statement: &Statement) -> Option<Comment> {
    let word = first_word(statement).filter(|word| !word.first().starts_statement())?;
    let mut span = word.span();
    if word.spelling() == "GO" {
        span.end = words(statement).nth(1)?.span().end;
    }
    let (spelling, next) = (statement.spelling(&span), statement.code_from(span.end));
    let is_assignment = matches!(next, Some(token::EQUAL | b'(')) && statement.has(token::EQUAL);
    if is_assignment || spelling.len() < 3 {
        return None;
    }
    let keywords = (token::END..=token::LOCATE).filter_map(token::spelling);
    let distances = keywords.map(|it| (strsim::damerau_levenshtein(&spelling, it), it));
    let (_, keyword) = distances
        .filter(|&(distance, keyword)| distance <= 1 + keyword.len() / 7)
        .min_by_key(|&(distance, _)| distance)?;
    let message = format!("{} is not a statement", word.spelling());
    Some(Comment::new(span, message, format!("Did you mean {keyword}?")))
}

/// The fault as the compiler saw it. `statement` is the one whose text holds `at`.
fn describe(statement: &Statement, survey: &Survey, error: Error, at: u16) -> Comment {
    let found = statement.token_from(at);
    let mut span = found.map_or(at..at + 1, |token| token.span.clone());
    let (message, advice) = match error {
        Error::SYNTAX | Error::MISSING_OPERAND => return syntax(statement, survey, found, span),
        Error::TYPE_MISMATCH => return mismatch(statement, survey),
        Error::UNDEFINED_USER_FUNCTION => {
            let span = last_value(survey).1;
            let name = statement.spelling(&span);
            let advice = format!("Add DEF FN{name}(X)=... where it runs before this call.");
            return Comment::new(span, format!("nothing defines FN{name}"), advice);
        }
        Error::DISK_BASIC_FEATURE => {
            let advice = match statement.keyword() {
                token::GET | token::PUT => usage(statement),
                _ => "Keep data on tape, with PRINT#-1 and INPUT#-1, or in DATA lines.".into(),
            };
            return Comment::new(span, "this needs Disk BASIC or a GP-IB board", advice);
        }
        Error::PORT_NOT_INITIALIZED => {
            ("this needs a serial port", "It may work on a real PC-8001, but nbasic has none.")
        }
        Error::OVERFLOW => {
            // It is stored as it was typed.
            while statement
                .code_from(span.end)
                .is_some_and(|it| it.is_ascii_alphanumeric() || it == b'.')
            {
                span.end += 1;
            }
            ("this number is too big", "The largest is 1.70141E+38, or &HFFFF in hexadecimal.")
        }
        Error::STRING_TOO_LONG => ("this string is too long", "It may have 255 characters."),
        Error::OUT_OF_MEMORY => {
            span = statement.start()..statement.end;
            let advice = "A function cannot call itself. Work the value out in several statements.";
            ("this expression never ends, or nests too deeply", advice)
        }
        Error::NEXT_WITHOUT_FOR => ("this cannot count a loop", "Use an integer or a single."),
        _ => ("this cannot work", "Write the statement another way."),
    };
    Comment::new(span, message, advice)
}

fn syntax(
    statement: &Statement,
    survey: &Survey,
    found: Option<&Token>,
    span: Range<u16>,
) -> Comment {
    let what = match found {
        Some(Token { piece: Piece::Text(_), .. }) => "a string".to_owned(),
        Some(token) if token.code().is_ascii_uppercase() => "a name".to_owned(),
        Some(token) => quoted(token.code()).unwrap_or_else(|| token.spelling()),
        None => "the end of the statement".to_owned(),
    };
    let wants_value =
        survey.notes.iter().any(|it| matches!(*it, Note::Operand(at) if at == span.start));
    let message = match survey.notes.last() {
        _ if span.start == statement.start() => format!("no statement starts with {what}"),
        Some(Note::Wanted(token::EQUAL)) if statement.keyword().is_ascii_uppercase() => {
            let span = statement.start()..span.start;
            let advice = "Check its spelling. If it is a variable, = and a value must follow.";
            let span = first_word(statement).map_or(span, Word::span);
            let message = format!("{} is not a statement", statement.spelling(&span));
            return Comment::new(span, message, advice);
        }
        Some(&Note::Wanted(wanted)) => {
            format!("expected {}, but found {what}", quoted(wanted).unwrap_or_default())
        }
        _ if wants_value => format!("expected a value, but found {what}"),
        _ if found.is_none() => "the statement ends too soon".to_owned(),
        _ => format!("{what} does not belong here"),
    };
    let advice = likely_slip(statement, survey, found, span.start);
    Comment::new(span, message, advice.unwrap_or_else(|| usage(statement)))
}

/// Advice for the slips that people most often make at the token `found`, which is at `at`.
fn likely_slip(
    statement: &Statement,
    survey: &Survey,
    found: Option<&Token>,
    at: u16,
) -> Option<String> {
    let count = |code| statement.tokens.iter().filter(|token| token.code() == code).count();
    let opened = count(b'(') + count(token::TAB) + count(token::SPC);
    let before = statement.token_before(at);
    let is_open_string = |token: &Token| matches!(token.piece, Piece::Text(text) if token.bytes.len() == text.len() + 1);
    Some(match (before, found.map(Token::code), survey.notes.last()) {
        (Some(before), Some(letter), _)
            if lookalike(letter).is_some()
                && matches!(before.piece, Piece::Constant(_))
                && before.span.end == at =>
        {
            let digit = lookalike(letter)?;
            format!("This is the letter {}. Did you mean the digit {digit}?", char::from(letter))
        }
        _ if statement.tokens.last().is_some_and(is_open_string) && count(b'"') > 1 => {
            "The quotes on this line do not pair up. Look for one that is missing.".into()
        }
        (Some(before), _, Some(Note::Wanted(b'(')))
            if matches!(before.piece, Piece::Function(_)) =>
        {
            format!("{0} needs its argument in brackets, as in {0}(1).", before.spelling())
        }
        _ if opened != count(b')') => {
            format!("The brackets do not pair up: {opened} open, and {} close.", count(b')'))
        }
        (_, Some(b'(' | b','), _) | (_, _, Some(Note::Wanted(b'(' | b',')))
            if statement.has(token::FN) && form(statement.keyword()).is_none() =>
        {
            "Give a function as many arguments as its DEF FN has parameters.".into()
        }
        (_, _, Some(Note::Wanted(_))) => return None,
        (Some(_), ..) if found.is_some_and(Token::starts_statement) => {
            "If a new statement starts here, put a colon before it.".into()
        }
        (Some(before), None, _) if before.code() >= token::GREATER => {
            format!("Put a value after {}.", quoted(before.code())?)
        }
        _ => return None,
    })
}

fn usage(statement: &Statement) -> String {
    match form(statement.keyword()) {
        Some(form) => format!("The form is {form}"),
        None => "Look here for a missing or extra sign, such as an operator or a colon.".into(),
    }
}

/// A keyword as it is, and a sign in quotes.
fn quoted(code: u8) -> Option<String> {
    match token::spelling(code) {
        Some(word) if word.len() > 1 => Some(word.to_owned()),
        Some(sign) => Some(format!("'{sign}'")),
        None => code.is_ascii_graphic().then(|| format!("'{}'", char::from(code))),
    }
}

/// The digit that a letter is mistaken for in print.
pub fn lookalike(letter: u8) -> Option<char> {
    match letter {
        b'O' => Some('0'),
        b'I' | b'L' => Some('1'),
        _ => None,
    }
}

/// The type and the text of what the compiler read last.
fn last_value(survey: &Survey) -> (Type, Range<u16>) {
    let last = survey.notes.iter().rev().find_map(|note| match note {
        Note::Name(name, span) => Some((name.kind, span.clone())),
        Note::Value(kind, span) => Some((*kind, span.clone())),
        _ => None,
    });
    last.unwrap_or((Type::Single, 0..0))
}

fn mismatch(statement: &Statement, survey: &Survey) -> Comment {
    const TO_NUMBER: &str = "VAL or ASC gives a number for a string. A number's name has no $.";
    const TO_STRING: &str = "STR$ or CHR$ gives a string for a number. A string's name ends in $.";
    let (kind, span) = last_value(survey);
    let first_name = survey.notes.iter().find_map(|note| match note {
        Note::Name(name, span) => Some((name.kind, span.clone())),
        _ => None,
    });
    match (statement.keyword(), first_name, statement.token_before(span.start)) {
        (token::FOR, Some((Type::String | Type::Double, counter)), _) => {
            Comment::new(counter, "this cannot count a loop", "Use an integer or a single.")
        }
        (token::SWAP, _, Some(before)) if before.code() == b',' => {
            Comment::new(span, "the two variables differ in type", "Swap through a third one.")
        }
        (token::LINE, ..) if kind != Type::String && !statement.has(token::INPUT) => {
            Comment::new(span, "this is a number, where a string is needed", usage(statement))
        }
        _ if kind == Type::String => {
            Comment::new(span, "this is a string, where a number is needed", TO_NUMBER)
        }
        (_, _, Some(operator)) if (token::MINUS..token::PREFIX).contains(&operator.code()) => {
            let sign = quoted(operator.code()).unwrap_or_default();
            let message = format!("{sign} takes numbers, but a string stands before it");
            Comment::new(operator.span.clone(), message, TO_NUMBER)
        }
        _ => Comment::new(span, "this is a number, where a string is needed", TO_STRING),
    }
}

/// `end` is the address after the number, or where the number should have been.
fn missing_line(reader: &Reader, statement: &Statement, number: u16, end: u16) -> Comment {
    let next = statement.token_from(end);
    let Some(written) = statement
        .token_before(end)
        .filter(|token| token.code() < token::END && token.code() != b',')
    else {
        let span = next.map_or(end..end + 1, |token| token.span.clone());
        let advice = "Give the number of a line. N-BASIC has no labels; ON ... GOTO picks a line.";
        return Comment::new(span, "a line number is missing here", advice);
    };
    let numbers = reader.line_numbers();
    let letter = next.filter(|next| next.span.start == end).map(Token::code);
    let below = numbers.clone().filter(|&other| other < number).max();
    let above = numbers.clone().filter(|&other| other > number).min();
    let advice = match (letter.zip(letter.and_then(lookalike)), below, above) {
        (Some((letter, digit)), ..) => {
            format!("The letter {} follows. Did you mean the digit {digit}?", char::from(letter))
        }
        _ if numbers.clone().any(|other| other == number) => {
            "It stands after a line with a higher number, where no search finds it.".to_owned()
        }
        (_, Some(below), Some(above)) => {
            format!("Add it, or correct the number: the lines around it are {below} and {above}.")
        }
        (_, below, above) => {
            let nearest = below.or(above).unwrap_or(Line::HIGHEST_NUMBER);
            format!("Add it, or correct the number: the nearest line is {nearest}.")
        }
    };
    Comment::new(written.span.clone(), format!("there is no line {number}"), advice)
}
