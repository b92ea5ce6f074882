//! Whole numbers and text as a stream of bits, the most significant first.

use super::CodeError;

pub const NONSENSE: CodeError = CodeError::Damaged("its contents make no sense");
/// No number in a code needs more, and with no more, none overflows.
pub const MAX_NUMBER_BITS: u32 = 48;
/// Enough for the longest name, at four bytes to a character.
const MAX_TEXT_BYTES: usize = 320;

#[derive(Default)]
pub struct BitWriter {
    bits: Vec<bool>,
}

impl BitWriter {
    pub fn len(&self) -> usize {
        self.bits.len()
    }

    pub fn append(&mut self, other: &Self) {
        self.bits.extend(&other.bits);
    }

    pub fn flag(&mut self, is_set: bool) {
        self.bits.push(is_set);
    }

    pub fn fixed(&mut self, number: u64, width: u32) {
        self.bits.extend((0..width).rev().map(|place| number >> place & 1 == 1));
    }

    /// In the exponential Golomb code of this order, which is short for numbers up to about 2 to that power.
    pub fn golomb(&mut self, number: u64, order: u32) {
        let shifted = number + (1 << order);
        self.fixed(0, shifted.ilog2() - order);
        self.fixed(shifted, shifted.ilog2() + 1);
    }

    pub fn count(&mut self, count: usize) {
        self.golomb(count as u64, 0);
    }

    pub fn bytes(&mut self, bytes: &[u8]) {
        for &byte in bytes {
            self.fixed(byte.into(), u8::BITS);
        }
    }

    pub fn text(&mut self, text: &str) {
        self.count(text.len());
        self.bytes(text.as_bytes());
    }

    pub fn into_bytes(self) -> Vec<u8> {
        let byte = |bits: &[bool]| {
            bits.iter().zip((0..8).rev()).map(|(&bit, place)| u8::from(bit) << place).sum::<u8>()
        };
        self.bits.chunks(8).map(byte).collect()
    }
}

/// What [`BitWriter::golomb`] takes.
pub fn golomb_bits(number: u64, order: u32) -> u32 {
    2 * (number + (1 << order)).ilog2() + 1 - order
}

pub struct BitReader<'a> {
    bytes: &'a [u8],
    /// In bits.
    position: usize,
}

impl<'a> BitReader<'a> {
    pub fn new(bytes: &'a [u8]) -> Self {
        Self { bytes, position: 0 }
    }

    pub fn flag(&mut self) -> Result<bool, CodeError> {
        let byte = self.bytes.get(self.position / 8).ok_or(NONSENSE)?;
        let bit = byte >> (7 - self.position % 8) & 1;
        self.position += 1;
        Ok(bit == 1)
    }

    pub fn fixed(&mut self, width: u32) -> Result<u64, CodeError> {
        (0..width).try_fold(0, |number, _| Ok(number << 1 | u64::from(self.flag()?)))
    }

    pub fn golomb(&mut self, order: u32) -> Result<u64, CodeError> {
        for width in order..=MAX_NUMBER_BITS {
            if self.flag()? {
                return Ok((1 << width | self.fixed(width)?) - (1 << order));
            }
        }
        Err(NONSENSE)
    }

    /// It is checked here, before anything is made of that size.
    pub fn count(&mut self, most: usize, what: &'static str) -> Result<usize, CodeError> {
        let count = usize::try_from(self.golomb(0)?).ok();
        count.filter(|&count| count <= most).ok_or(CodeError::TooMany { most, what })
    }

    pub fn bytes(&mut self, count: usize) -> Result<Vec<u8>, CodeError> {
        (0..count).map(|_| Ok(self.fixed(u8::BITS)? as u8)).collect()
    }

    pub fn text(&mut self) -> Result<String, CodeError> {
        let count = self.count(MAX_TEXT_BYTES, "bytes in a name")?;
        String::from_utf8(self.bytes(count)?).map_err(|_| NONSENSE)
    }

    /// Only the zeros that pad a code may be left.
    pub fn finish(&mut self) -> Result<(), CodeError> {
        while let Ok(bit) = self.flag() {
            if bit {
                return Err(NONSENSE);
            }
        }
        Ok(())
    }
}
