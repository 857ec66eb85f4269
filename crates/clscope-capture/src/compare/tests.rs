use clscope_spec::cl;
use serde_json::json;

use super::Verdict::{Close, Differs, Same};
use super::{Comparison, Output, Tolerance, Verdict};
use crate::records::{Element, Field, Image, Scalar};

fn array(size: u64, fields: &[(&str, u64, Scalar, u64)], bytes: usize) -> Output {
    let field = |&(name, offset, scalar, count): &(&str, _, _, _)| Field {
        name: name.into(),
        offset,
        scalar,
        count,
    };
    let element = Element { name: "t".into(), size, fields: fields.iter().map(field).collect() };
    Output::of_array("a".into(), 0, 0..bytes as u64, Some(&element))
}

fn judge(output: &Output, [expected, actual]: [&[u8]; 2], tolerance: Tolerance) -> Comparison {
    let allowances = output.allowances([&vec![0; expected.len()], expected], tolerance);
    output.compare(expected, actual, &allowances)
}

fn given(given: Option<f64>) -> Tolerance {
    Tolerance { given, ..Tolerance::default() }
}

fn bytes(values: &[f32]) -> Vec<u8> {
    values.iter().flat_map(|it| it.to_le_bytes()).collect()
}

/// The verdict on one value among others of about 100.
fn float(expected: f32, actual: f32, tolerance: Option<f64>) -> Verdict {
    let [expected, actual] =
        [expected, actual].map(|it| bytes(&[100.0, f32::MAX, 90.0, it, 110.0]));
    let output = array(4, &[("", 0, Scalar::Float, 1)], expected.len());
    judge(&output, [&expected, &actual], given(tolerance)).verdict
}

#[test]
fn rounding_is_close_and_a_wrong_value_is_not() {
    let cases = [
        (100.0, 100.0, Same),
        (100.0, 100.001, Close),
        (100.0, 100.1, Differs),
        (1e-5, -1e-5, Close),
        (0.1, 0.0, Differs),
        (0.0, -0.0, Close),
        (f32::NAN, -f32::NAN, Close),
        (1.0, f32::NAN, Differs),
        (f32::INFINITY, f32::MAX, Differs),
        (f32::INFINITY, f32::NEG_INFINITY, Differs),
    ];
    for (expected, actual, verdict) in cases {
        assert_eq!(float(expected, actual, None), verdict, "{expected} and {actual}");
        let exact = if verdict == Same { Same } else { Differs };
        assert_eq!(float(expected, actual, Some(0.0)), exact, "{expected} and {actual}");
    }
    assert_eq!(float(100.0, 100.1, Some(0.01)), Close);
    assert_eq!(float(100.0, 100.001, Some(1e-6)), Differs);
}

#[test]
fn a_kernel_that_approximates_or_filters_is_allowed_more_unless_a_tolerance_is_given() {
    let output = array(4, &[("", 0, Scalar::Float, 1)], 4);
    let verdicts = |tolerance| {
        [1.001, 1.008, 1.02]
            .map(|it| judge(&output, [&bytes(&[1.0]), &bytes(&[it])], tolerance).verdict)
    };
    assert_eq!(
        verdicts(Tolerance { approximates: true, ..given(None) }),
        [Close, Differs, Differs]
    );
    assert_eq!(
        verdicts(Tolerance { filters_linearly: true, ..given(None) }),
        [Close, Close, Differs]
    );
    assert_eq!(verdicts(Tolerance { filters_linearly: true, ..given(Some(1e-4)) }), [Differs; 3]);
}

#[test]
fn padding_means_nothing_and_a_difference_names_its_field() {
    let output = array(32, &[("id", 0, Scalar::Short, 1), ("v", 16, Scalar::Float, 3)], 96);
    let expected = bytes(&[1.5; 24]);
    let mut actual = expected.clone();
    (actual[2], actual[31], actual[64 + 9]) = (7, 7, 7);
    let compare = |actual: &[u8]| judge(&output, [&expected, actual], given(Some(0.0)));
    assert_eq!(compare(&actual).verdict, Same);
    actual[32..34].copy_from_slice(&(-2i16).to_le_bytes());
    actual[64 + 20..64 + 28].copy_from_slice(&bytes(&[0.1, 9.0]));
    let expected = json!({
        "argument": "a", "type": "t", "count": 2, "elements": 3,
        "first": {"element": 1, "field": "id", "expected": 0, "actual": -2},
        "worst": {"element": 2, "field": "v[2]", "expected": 1.5, "actual": 9.0},
    });
    assert_eq!(json!(compare(&actual).difference), expected);
}

#[test]
fn an_integer_is_off_by_one_only_if_it_is_small_and_may_come_from_a_real() {
    let verdict = |scalar: Scalar, computes_with_reals, low: u8| {
        let output = array(8, &[("", 0, scalar, 1)], 8);
        let tolerance = Tolerance { computes_with_reals, ..given(None) };
        judge(&output, [&[9; 8], &[low, 9, 9, 9, 9, 9, 9, 9]], tolerance).verdict
    };
    assert_eq!(
        [verdict(Scalar::UChar, true, 10), verdict(Scalar::UChar, true, 11)],
        [Close, Differs]
    );
    assert_eq!([verdict(Scalar::UChar, false, 10), verdict(Scalar::Int, true, 10)], [Differs; 2]);
    assert_eq!(verdict(Scalar::ULong, true, 10), Differs, "as doubles they would be equal");
}

#[test]
fn pixels_are_compared_by_channel_without_their_unused_bits() {
    let (order, data_type) = (cl::RGB as u32, cl::UNORM_SHORT_555 as u32);
    let output = Output::of_image(
        "i".into(),
        0,
        8,
        Image { image_type: 0, order, data_type, extent: [2, 2, 1] },
    );
    let compare = |last: u16| {
        let actual = [[0; 2], [0; 2], [0; 2], last.to_le_bytes()];
        judge(&output, [&[0; 8], actual.as_flattened()], given(None))
    };
    assert_eq!([0x8000, 1 << 5, 2 << 5].map(|it| compare(it).verdict), [Same, Close, Differs]);
    let first = json!({"element": 3, "field": "g", "pixel": [1, 1, 0], "expected": 0, "actual": 2});
    assert_eq!(json!(compare(2 << 5).difference.unwrap().first), first);
}

#[test]
fn one_wrong_element_of_a_million_shows_in_the_pictures() {
    let expected = Vec::from_iter((0..1_000_000).map(|it| (it % 200) as u8));
    let mut actual = expected.clone();
    actual[777_777] = 0;
    let output = array(1, &[("", 0, Scalar::UChar, 1)], expected.len());
    let pictures = output.draw([&expected, &actual], &[Default::default()], &[1000, 1000]);
    assert_eq!((pictures.width, pictures.height), (250, 250));
    let red = pictures.difference.chunks(3).enumerate().filter(|(_, it)| it[0] == 255);
    let square = 777 / 4 * 250 + 777 / 4;
    assert_eq!(Vec::from_iter(red.map(|(at, _)| at)), [square]);
    assert!(pictures.expected[3 * square] > 200 && pictures.actual[3 * square] == 0);
}
