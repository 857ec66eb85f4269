//! Operators and built-in functions, within the errors that the specification allows.

use std::fmt::Display;

use bytemuck::Pod;
use clscope::{Kernel, Result};
use fastrand::Rng;

use crate::verify::suite::harness::Harness;
use crate::verify::suite::outcome::Mismatch;
use crate::verify::suite::reference::{Precision, tuple};
use crate::verify::suite::tally::Tally;

const PAIRS: usize = 256;

type Operation<T> = (&'static str, fn(T, T) -> T);

const INTEGER_OPERATIONS: [Operation<u32>; 12] = [
    ("a + b", u32::wrapping_add),
    ("a * b", u32::wrapping_mul),
    ("a / b", |a, b| a / b),
    ("a % b", |a, b| a % b),
    ("(int)a / (int)b", |a, b| (a.cast_signed() / b.cast_signed()).cast_unsigned()),
    ("(int)a >> b", |a, b| a.cast_signed().wrapping_shr(b).cast_unsigned()),
    ("mul_hi(a, b)", |a, b| ((u64::from(a) * u64::from(b)) >> 32) as u32),
    ("rotate(a, b)", u32::rotate_left),
    ("clz(a)", |a, _| a.leading_zeros()),
    ("add_sat(a, b)", u32::saturating_add),
    ("hadd(a, b)", u32::midpoint),
    ("convert_uchar_sat((int)a)", |a, _| a.cast_signed().clamp(0, 255).cast_unsigned()),
];

/// Each has its greatest error in ulps, where 0.5 means correct rounding.
const FLOAT_OPERATIONS: [(Operation<f64>, f64); 11] = [
    (("a + b", |a, b| a + b), 0.5),
    (("a * b", |a, b| a * b), 0.5),
    (("a / b", |a, b| a / b), 2.5),
    (("fma(a, b, b)", |a, b| libm::fma(a, b, b)), 0.5),
    (("sqrt(a)", |a, _| a.sqrt()), 3.0),
    (("sin(b)", |_, b| b.sin()), 4.0),
    (("cos(b)", |_, b| b.cos()), 4.0),
    (("exp(b)", |_, b| b.exp()), 3.0),
    (("log(a)", |a, _| a.ln()), 3.0),
    (("pow(a, b)", f64::powf), 16.0),
    (("convert_int_rte(b)", |_, b| b.round_ties_even()), 0.0),
];

/// All are correctly rounded, on the device as here.
const DOUBLE_OPERATIONS: [Operation<f64>; 5] = [
    ("a + b", |a, b| a + b),
    ("a * b", |a, b| a * b),
    ("a / b", |a, b| a / b),
    // `mul_add` would call the C library, and MinGW's rounds twice.
    ("fma(a, b, b)", |a, b| libm::fma(a, b, b)),
    ("sqrt(a)", |a, _| a.sqrt()),
];

pub(super) fn integers(harness: &Harness, kernel: Kernel) -> Result<Tally> {
    let mut rng = Rng::with_seed(1);
    let mut pairs = vec![[0, 1], [u32::MAX, u32::MAX], [1 << 31, 32], [255, 1 << 31]];
    // Of any size and sign, and odd, so that no division is by zero or overflows.
    let mut operand = || ((rng.i32(..) >> rng.u32(..32)) | 1).cast_unsigned();
    pairs.resize_with(PAIRS, || [operand(), operand()]);
    exact(harness, kernel, &pairs, &INTEGER_OPERATIONS)
}

pub(super) fn doubles(harness: &Harness, kernel: Kernel) -> Result<Tally> {
    exact(harness, kernel, &real_pairs(), &DOUBLE_OPERATIONS)
}

pub(super) fn floats(harness: &Harness, kernel: Kernel, is_embedded: bool) -> Result<Tally> {
    // The embedded profile may round toward zero, and gives its functions up to one more ulp.
    let slack = if is_embedded { 1.0 } else { 0.0 };
    let pairs: Vec<_> = real_pairs().iter().map(|pair| pair.map(|it| it as f32)).collect();
    let results = compute(harness, kernel, &pairs, FLOAT_OPERATIONS.len())?;
    let mut tally = Tally::default();
    for (&[a, b], results) in pairs.iter().zip(results.chunks(FLOAT_OPERATIONS.len())) {
        for (((name, operation), ulps), &actual) in FLOAT_OPERATIONS.into_iter().zip(results) {
            let allowed =
                Precision::Single.within_ulps(operation(a.into(), b.into()), ulps + slack);
            tally.about(name).count(allowed.admits(actual.into()), || {
                let expected = format!("{} within {} ulp", tuple(&[allowed.value]), ulps + slack);
                Mismatch::new(describe(name, a, b), expected, tuple(&[actual.into()]))
            });
        }
    }
    Ok(tally)
}

/// Operands, of which the first is positive. No result overflows or is a denormal.
fn real_pairs() -> Vec<[f64; 2]> {
    let mut rng = Rng::with_seed(1);
    let mut pairs = vec![[1.0, 0.5], [4.0, 1.5], [0.25, -2.5]];
    pairs.resize_with(PAIRS, || [0.01 + 50.0 * rng.f64(), 20.0 * rng.f64() - 10.0]);
    pairs
}

fn exact<T: Pod + PartialEq + Display>(
    harness: &Harness,
    kernel: Kernel,
    pairs: &[[T; 2]],
    operations: &[Operation<T>],
) -> Result<Tally> {
    let results = compute(harness, kernel, pairs, operations.len())?;
    let mut tally = Tally::default();
    for (&[a, b], results) in pairs.iter().zip(results.chunks(operations.len())) {
        for ((name, operation), &actual) in operations.iter().zip(results) {
            tally.about(name).equal(operation(a, b), actual, || describe(name, a, b));
        }
    }
    Ok(tally)
}

fn compute<T: Pod>(
    harness: &Harness,
    mut kernel: Kernel,
    pairs: &[[T; 2]],
    each: usize,
) -> Result<Vec<T>> {
    let (operands, results) =
        (harness.buffer(pairs.as_flattened())?, harness.results(pairs.len() * each)?);
    kernel.set_arg(0, &operands)?;
    kernel.set_arg(1, &results)?;
    // SAFETY: each work-item reads one pair, and writes `each` results.
    unsafe { harness.queue.launch(&kernel, pairs.len(), &[]) }?;
    harness.read(&results)
}

fn describe<T: Display>(operation: &str, a: T, b: T) -> String {
    format!("{operation} for a = {a}, b = {b}")
}
