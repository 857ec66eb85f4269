//! `clscope formats`.

use clscope_testkit::{Driver, Mock, Stack, test_with};
use serde_json::{Value as Json, json};

use crate::{clscope, document};

fn formats(stack: &Stack) -> Vec<Json> {
    let json = document("snapshot", &clscope(stack, &["formats", "--json"]).exits(0));
    json["platforms"][0]["devices"][0]["image_formats"].as_array().unwrap().clone()
}

#[test]
fn the_matrix_keeps_a_format_that_has_no_name() {
    let stack = Stack::of_mock(&Mock::new());
    clscope(&stack, &["formats"]).exits(0).prints(
        "\
Device 0:0: Mock device
  Order   Data type  Bytes  1D    1D buffer  1D array  2D    2D array  3D
  RGBA    FLOAT      16     ----  ----       ----      rwb-  ----      ----
  0x7777  FLOAT             ----  ----       ----      r---  ----      ----
",
    );
    let unnamed = json!({
        "type": "CL_MEM_OBJECT_IMAGE2D", "order": 0x7777, "data_type": "CL_FLOAT",
        "access": ["CL_MEM_READ_ONLY"],
    });
    assert_eq!(formats(&stack)[1], unnamed);
}

#[test_with(conda_forge)]
fn every_type_and_access_is_asked_for() {
    let formats = formats(&Stack::of(Driver::Intel));
    let rgba: Vec<_> = formats
        .iter()
        .filter(|format| format["order"] == "CL_RGBA" && format["data_type"] == "CL_FLOAT")
        .collect();
    assert_eq!(rgba.len(), 6);
    assert!(rgba.iter().all(|format| format["access"].as_array().unwrap().len() == 4), "{rgba:#?}");
}

#[test_with(conda_forge)]
fn drivers_differ_as_they_are_known_to() {
    let has_rg =
        |driver| formats(&Stack::of(driver)).iter().any(|format| format["order"] == "CL_RG");
    assert!(!has_rg(Driver::Pocl));
    assert!(has_rg(Driver::Pocl7));
}
