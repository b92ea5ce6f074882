//! A code's outer layer: a signature, the version, the length, and the bytes with their checksum in base 62.
//! Letters and digits mean nothing to a chat's markup or to a link, and whatever else gets between them is passed over.

use super::CodeError;
use crate::level::limits::MAX_FILE_BYTES;

pub const SIGNATURE: &str = "CMarb";
const VERSION: u64 = 1;
const DIGITS: &[u8; 62] = b"0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz";
const BASE: u64 = DIGITS.len() as u64;
/// They count the blocks, and have room for twice the largest level.
const LENGTH_DIGITS: usize = 3;
const BLOCK_BYTES: usize = 8;
const BLOCK_DIGITS: usize = 11;
/// Bounds the work on a text that is full of signatures.
const MOST_TRIED: usize = 8;
/// A word this long is the rest of a code, and no word of any language.
const LONG_WORD: usize = 40;
/// Line breaks, spaces and quote marks, as a link or a mail's source spells them.
const ESCAPES: [&str; 9] = ["%0A", "%0D", "%20", "%3E", "=0A", "=0D", "=20", "&gt;", "<br>"];

pub fn write(body: &[u8]) -> String {
    let mut padded = body.to_vec();
    let length = (body.len() + size_of::<u32>()).next_multiple_of(BLOCK_BYTES);
    padded.resize(length - size_of::<u32>(), 0);
    let bytes = [&crc32fast::hash(&padded).to_be_bytes()[..], &padded].concat();
    let blocks = bytes.as_chunks::<BLOCK_BYTES>().0;

    let mut code = SIGNATURE.to_owned();
    code.extend(digits(VERSION, 1));
    code.extend(digits(blocks.len() as u64, LENGTH_DIGITS));
    code.extend(blocks.iter().flat_map(|&block| digits(u64::from_be_bytes(block), BLOCK_DIGITS)));
    code
}

/// The body of the first whole code, with the zeros that pad it; or else what is wrong with the first code.
pub fn read(text: &str) -> Result<Vec<u8>, CodeError> {
    if text.len() > MAX_FILE_BYTES {
        return Err(CodeError::TooMany { most: MAX_FILE_BYTES, what: "characters" });
    }
    // A soft line break of a mail's source goes first, or the digits after it could pass for an escape.
    let joined = text.replace("=\r\n", "").replace("=\n", "");
    let mut letters = ESCAPES.iter().fold(joined, |text, escape| text.replace(escape, ""));
    letters.retain(|each| each.is_ascii_alphanumeric());

    let mut first_error = None;
    for (start, _) in letters.match_indices(SIGNATURE).take(MOST_TRIED) {
        match read_after_signature(&letters.as_bytes()[start + SIGNATURE.len()..]) {
            Ok(body) => return Ok(body),
            Err(error) => first_error = first_error.or(Some(error)),
        }
    }
    let has_long_word =
        || text.split(|each: char| !each.is_ascii_alphanumeric()).any(|word| word.len() >= LONG_WORD);
    Err(first_error
        .unwrap_or_else(|| if has_long_word() { CodeError::NoBeginning } else { CodeError::Missing }))
}

fn read_after_signature(letters: &[u8]) -> Result<Vec<u8>, CodeError> {
    const MISMATCH: CodeError = CodeError::Damaged("its checksum does not match");
    let (version, rest) = letters.split_at_checked(1).ok_or(CodeError::OnlyBeginning)?;
    match number(version) {
        Some(VERSION) => {}
        Some(version) if version > VERSION && version <= 9 => return Err(CodeError::Newer(version)),
        _ => return Err(CodeError::NoBeginning),
    }
    let (blocks, rest) = rest.split_at_checked(LENGTH_DIGITS).ok_or(CodeError::OnlyBeginning)?;
    let length = number(blocks).ok_or(MISMATCH)? as usize * BLOCK_DIGITS;
    let blocks = rest.get(..length).ok_or_else(|| CodeError::CutShort(length - rest.len()))?;
    let blocks = blocks.chunks(BLOCK_DIGITS).map(|block| number(block).map(u64::to_be_bytes));
    let bytes = blocks.collect::<Option<Vec<_>>>().ok_or(MISMATCH)?.concat();
    match bytes.split_first_chunk() {
        Some((&checksum, body)) if u32::from_be_bytes(checksum) == crc32fast::hash(body) => Ok(body.to_vec()),
        _ => Err(MISMATCH),
    }
}

/// The most significant first.
fn digits(number: u64, count: usize) -> impl Iterator<Item = char> {
    (0..count as u32).rev().map(move |place| char::from(DIGITS[(number / BASE.pow(place) % BASE) as usize]))
}

/// `None` if it is too large.
fn number(digits: &[u8]) -> Option<u64> {
    digits.iter().try_fold(0_u64, |number, digit| {
        number.checked_mul(BASE)?.checked_add(DIGITS.binary_search(digit).ok()? as u64)
    })
}
