//! Finds the files on a tape, and the damage in them.
//!
//! A BASIC file has no length and no checksum, so a changed byte inside a line goes unseen, as it
//! does on the machine. Lost bytes show in the links, where the saving machine wrote true ones.

use super::*;
use crate::basic::Line;

/// The search is given up after this many damaged files: each may cost a pass over the whole tape.
const MOST_DAMAGED: usize = 100;
/// Far more bytes than any line that can be typed.
const LONGEST_LINE: usize = 1024;

/// The files that start at `position` or after it.
pub fn files(tape: &[u8], mut position: usize) -> impl Iterator<Item = File> {
    let mut damaged = 0;
    std::iter::from_fn(move || {
        if damaged == MOST_DAMAGED {
            return None;
        }
        let mut file = (position..tape.len()).find_map(|offset| match tape[offset] {
            BLOCK_MARK => code(tape, offset),
            _ => basic(tape, offset).or_else(|| data(tape, offset)),
        })?;
        if file.damage.is_some() {
            damaged += 1;
            // Reading may have run on from a save that broke off into the program after it.
            let inside = file.offset + BASIC_MARK.len()..file.end;
            let next = inside.into_iter().find(|&offset| tape[offset..].starts_with(&BASIC_MARK));
            file.end = next.unwrap_or(file.end);
        }
        position = file.end;
        Some(file)
    })
}

fn basic(tape: &[u8], offset: usize) -> Option<File> {
    let rest = tape[offset..].strip_prefix(&BASIC_MARK)?;
    if rest.starts_with(&BASIC_MARK[..=size_of::<Name>()]) {
        // More marks than a name could account for: the file starts further on.
        return None;
    }
    let start = tape.len().min(offset + BASIC_HEADER_SIZE);
    let (program, damage) = read_program(tape, start);
    let end = match damage {
        Some(Damage { offset, fault: Fault::CutShort }) => offset,
        Some(_) => start + program.size() - 2,
        None => {
            let end = start + program.size();
            end + tape[end..].iter().take_while(|&&byte| byte == 0).count()
        }
    };
    Some(File { offset, end, contents: Contents::Basic { name: Name::new(rest), program }, damage })
}

/// Reads the program image at `start`; of a damaged one, the lines before the damage.
pub fn read_program(tape: &[u8], start: usize) -> (Program, Option<Damage>) {
    let image = &tape[start..];
    let mut program = Program::from_image(image);
    let whole = image[program.size() - 2..].starts_with(&[0, 0]);
    let damage = match first_garbled(&program.lines, image, whole) {
        Some(index) => {
            program.lines.truncate(index);
            Some(Damage { offset: start + program.size() - 2, fault: Fault::Garbled })
        }
        None => (!whole).then_some(Damage { offset: tape.len(), fault: Fault::CutShort }),
    };
    (program, damage)
}

/// The line at which reading went astray, if it did.
///
/// Neither sign is enough alone: converters write false links, and programs that hide their lines
/// have odd numbers. It takes a false link and then nonsense.
fn first_garbled(lines: &[Line], image: &[u8], whole: bool) -> Option<usize> {
    // Where each line's link says that the image starts. True links all agree.
    let mut offset = 0;
    let bases: Vec<u16> = lines
        .iter()
        .map(|line| {
            let link = u16::from_le_bytes([image[offset], image[offset + 1]]);
            offset += line.size();
            link.wrapping_sub(offset as u16)
        })
        .collect();
    let suspect = bases.iter().position(|&base| base != bases[0])?;
    let is_nonsense = |line: &Line| {
        line.number > Line::HIGHEST_NUMBER
            || line.size() > LONGEST_LINE
            || line.tokens.windows(BASIC_MARK.len()).any(|bytes| bytes == BASIC_MARK)
    };
    let nonsense = (suspect..lines.len()).find(|&index| is_nonsense(&lines[index]));
    let links_were_true = suspect > 1 || bases[0] == Program::BASE;
    if !links_were_true {
        return nonsense;
    }
    let falls = lines[suspect - 1..].windows(2).any(|pair| pair[1].number < pair[0].number);
    let last_is_short = suspect == lines.len() - 1 && bases[suspect] > bases[0];
    (nonsense.is_some() || falls || last_is_short || !whole).then_some(suspect)
}

fn code(tape: &[u8], offset: usize) -> Option<File> {
    let &[_, high, low, checksum, BLOCK_MARK, ..] = &tape[offset..] else { return None };
    let mut position = offset + 4;
    let mut damage = None;
    if sum(&[high, low, checksum]) != 0 {
        // Only a sound first block tells a spoilt header from two chance colons.
        block(tape, position).ok().filter(|block| block.len() > 2 && sum(block) == 0)?;
        damage = Some(Damage { offset, fault: Fault::Checksum });
    }
    let mut bytes = Vec::new();
    loop {
        let block = match block(tape, position) {
            Ok(block) => block,
            Err(found) => {
                damage.get_or_insert(found);
                position = found.offset;
                break;
            }
        };
        if sum(block) != 0 {
            damage.get_or_insert(Damage { offset: position, fault: Fault::Checksum });
        }
        position += 1 + block.len();
        match &block[1..block.len() - 1] {
            [] => break,
            data => bytes.extend(data),
        }
    }
    let contents = Contents::Code { address: u16::from_be_bytes([high, low]), bytes };
    Some(File { offset, end: position, contents, damage })
}

/// The count, data and checksum of the block whose mark should be at `position`.
fn block(tape: &[u8], position: usize) -> Result<&[u8], Damage> {
    let cut_short = Damage { offset: tape.len(), fault: Fault::CutShort };
    match tape[position..] {
        [BLOCK_MARK, count, ..] => {
            tape[position + 1..].get(..usize::from(count) + 2).ok_or(cut_short)
        }
        [] | [BLOCK_MARK] => Err(cut_short),
        _ => Err(Damage { offset: position, fault: Fault::Garbled }),
    }
}

fn data(tape: &[u8], offset: usize) -> Option<File> {
    let rest = tape[offset..].strip_prefix(&DATA_MARK)?;
    let length = rest.iter().position(|&byte| byte == b'\r');
    let text = &rest[..length.unwrap_or(rest.len())];
    Some(File {
        offset,
        end: tape.len().min(offset + DATA_MARK.len() + text.len() + 1),
        contents: Contents::Data(text.to_vec()),
        damage: length.is_none().then_some(Damage { offset: tape.len(), fault: Fault::CutShort }),
    })
}
