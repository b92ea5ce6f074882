//! A column of like numbers, such as every bump's radius, in few bits and without loss.
//! The writer tries each way of packing it and keeps the shortest. The reader must be told how many there are.

use super::CodeError;
use super::bits::{BitReader, BitWriter, MAX_NUMBER_BITS, NONSENSE, golomb_bits};

const MOST_DECIMALS: u32 = 7;
const DECIMALS_BITS: u32 = 3;
const PACKING_BITS: u32 = 2;
const SIZE_BITS: u32 = 6;
/// Scaled numbers stay under this, so that they and their differences fit [`MAX_NUMBER_BITS`].
const SCALED_LIMIT: f64 = (1_u64 << 40) as f64;

/// How the numbers are written, once the least is taken off and they are divided by their common step.
#[derive(Clone, Copy)]
enum Packing {
    /// All in the same width: for scattered numbers.
    Fixed,
    /// In a Golomb code: for numbers that are mostly small.
    Golomb,
    /// Each one's change from the last in a Golomb code: for rows of bumps, and a stick's motion.
    Changes,
}

const PACKINGS: [Packing; 3] = [Packing::Fixed, Packing::Golomb, Packing::Changes];

pub fn write_integers(out: &mut BitWriter, numbers: &[i64]) {
    let Some(&least) = numbers.iter().min() else { return };
    let step = numbers.iter().fold(0, |step, number| common_divisor(step, number.abs_diff(least))).max(1);
    let steps = Vec::from_iter(numbers.iter().map(|number| number.abs_diff(least) / step));
    let earlier = std::iter::once(&0).chain(&steps);
    let changes =
        Vec::from_iter(steps.iter().zip(earlier).map(|(&now, &last)| zigzag(now as i64 - last as i64)));
    let width = steps.iter().map(|number| u64::BITS - number.leading_zeros()).max().unwrap_or(0);

    let written = |packing| if matches!(packing, Packing::Changes) { &changes } else { &steps };
    let length = |&(packing, size): &(Packing, u32)| match packing {
        Packing::Fixed => size * steps.len() as u32,
        _ => written(packing).iter().map(|&number| golomb_bits(number, size)).sum(),
    };
    let fixed = (Packing::Fixed, width);
    let others = (0..width).flat_map(|order| [(Packing::Golomb, order), (Packing::Changes, order)]);
    let (packing, size) = std::iter::once(fixed).chain(others).min_by_key(length).unwrap_or(fixed);

    out.golomb(zigzag(least), 0);
    out.golomb(step - 1, 0);
    out.fixed(packing as u64, PACKING_BITS);
    out.fixed(size.into(), SIZE_BITS);
    for &number in written(packing) {
        match packing {
            Packing::Fixed => out.fixed(number, size),
            Packing::Golomb | Packing::Changes => out.golomb(number, size),
        }
    }
}

pub fn read_integers(bits: &mut BitReader, count: usize) -> Result<Vec<i64>, CodeError> {
    if count == 0 {
        return Ok(Vec::new());
    }
    let least = from_zigzag(bits.golomb(0)?);
    let step = bits.golomb(0)? as i64 + 1;
    let packing = *PACKINGS.get(bits.fixed(PACKING_BITS)? as usize).ok_or(NONSENSE)?;
    let size = bits.fixed(SIZE_BITS)? as u32;
    if size > MAX_NUMBER_BITS {
        return Err(NONSENSE);
    }
    let mut numbers = Vec::with_capacity(count);
    let mut steps = 0_i64;
    for _ in 0..count {
        steps = match packing {
            Packing::Fixed => bits.fixed(size)? as i64,
            Packing::Golomb => bits.golomb(size)? as i64,
            Packing::Changes => steps.checked_add(from_zigzag(bits.golomb(size)?)).ok_or(NONSENSE)?,
        };
        numbers.push(steps.checked_mul(step).and_then(|above| above.checked_add(least)).ok_or(NONSENSE)?);
    }
    Ok(numbers)
}

/// Numbers as people write them become whole when scaled by a power of ten. Any other is written with all its bits.
pub fn write_reals(out: &mut BitWriter, numbers: &[f64]) {
    let mut attempts = Vec::new();
    for decimals in 0..=MOST_DECIMALS {
        attempts.push(with_decimals(numbers, decimals));
        if numbers.iter().all(|&number| scaled(number, decimals).is_some()) {
            break;
        }
    }
    if let Some(shortest) = attempts.iter().min_by_key(|attempt| attempt.len()) {
        out.append(shortest);
    }
}

fn with_decimals(numbers: &[f64], decimals: u32) -> BitWriter {
    let scaled = Vec::from_iter(numbers.iter().map(|&number| scaled(number, decimals)));
    let mut out = BitWriter::default();
    out.fixed(decimals.into(), DECIMALS_BITS);
    write_integers(&mut out, &Vec::from_iter(scaled.iter().map(|whole| i64::from(whole.is_none()))));
    write_integers(&mut out, &Vec::from_iter(scaled.iter().flatten().copied()));
    for (number, _) in numbers.iter().zip(&scaled).filter(|(_, whole)| whole.is_none()) {
        out.fixed(number.to_bits(), u64::BITS);
    }
    out
}

pub fn read_reals(bits: &mut BitReader, count: usize) -> Result<Vec<f64>, CodeError> {
    let decimals = bits.fixed(DECIMALS_BITS)? as u32;
    let marks = read_integers(bits, count)?;
    let mut scaled = read_integers(bits, marks.iter().filter(|&&mark| mark == 0).count())?.into_iter();
    let number = |mark| match mark {
        0 => scaled.next().map(|whole| unscaled(whole, decimals)).ok_or(NONSENSE),
        1 => bits.fixed(u64::BITS).map(f64::from_bits),
        _ => Err(NONSENSE),
    };
    marks.into_iter().map(number).collect()
}

/// `None` unless it gives the very same bits back.
fn scaled(number: f64, decimals: u32) -> Option<i64> {
    let whole = (number * f64::from(10_u32.pow(decimals))).round();
    let is_exact =
        whole.abs() < SCALED_LIMIT && unscaled(whole as i64, decimals).to_bits() == number.to_bits();
    is_exact.then_some(whole as i64)
}

fn unscaled(whole: i64, decimals: u32) -> f64 {
    whole as f64 / f64::from(10_u32.pow(decimals))
}

/// 0, −1, 1, −2 become 0, 1, 2, 3.
fn zigzag(number: i64) -> u64 {
    (number << 1 ^ number >> 63) as u64
}

fn from_zigzag(number: u64) -> i64 {
    (number >> 1) as i64 ^ -((number & 1) as i64)
}

fn common_divisor(one: u64, other: u64) -> u64 {
    if other == 0 { one } else { common_divisor(other, one % other) }
}
