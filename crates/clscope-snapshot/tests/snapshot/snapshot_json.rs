//! Snapshots written as JSON and read back.

use clscope_snapshot::json::{read_snapshot, snapshot_to_json, to_text};
use clscope_snapshot::{Answers, Device, Fault, Platform, Snapshot};
use clscope_spec::{ErrorCode, Kind, Object, info};
use proptest::prelude::{ProptestConfig, any, proptest};
use proptest::test_runner::RngSeed;
use serde_json::{Value as Json, json};

fn read(json: &Json) -> (Result<Snapshot, String>, Vec<String>) {
    let mut warnings = Vec::new();
    (read_snapshot(json, &mut warnings).map_err(|error| error.to_string()), warnings)
}

fn with_device(device: Json) -> Json {
    json!({"format": "clscope-snapshot", "version": 1, "platforms": [{"devices": [device]}]})
}

/// A value for each property of `object`, from these bytes.
fn answers(object: Object, bytes: &[u8]) -> Answers {
    let mut answers = Answers::default();
    for &property in object.properties() {
        let size = match property.kind() {
            Kind::List(item) => item.size().map(|size| 2 * size),
            other => other.size(),
        };
        answers.insert(property, Ok(property.kind().decode(&bytes[..size.unwrap_or(40)]).unwrap()));
    }
    answers
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 32,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn any_value_of_any_property_reads_back(bytes in any::<[u8; 176]>(), code in any::<i32>()) {
        let mut device = Device { index: 3, answers: answers(Object::Device, &bytes), image_formats: None };
        device.answers.insert(info::device::Vendor, Err(Fault::Code(ErrorCode::from_raw(code))));
        let answers = answers(Object::Platform, &bytes);
        let platform = Platform { answers, devices: vec![device], isolated: true, ..Platform::default() };
        let snapshot = Snapshot { platforms: vec![platform], ..Snapshot::default() };

        let text = to_text(&snapshot_to_json(&snapshot));
        let (again, warnings) = read(&serde_json::from_str(&text).unwrap());
        assert_eq!((again.as_ref(), warnings), (Ok(&snapshot), vec![]));
        assert_eq!(to_text(&snapshot_to_json(&again.unwrap())), text);
    }
}

#[test]
fn unknown_keys_are_ignored_and_other_names_understood() {
    let properties =
        json!({"CL_DEVICE_OF_THE_FUTURE": 1, "CL_DEVICE_MAX_WORK_GROUP_SIZES": [8, 8, 8]});
    let (snapshot, warnings) = read(&with_device(json!({"properties": properties, "later": {}})));
    let json = snapshot_to_json(&snapshot.unwrap());
    let expected = json!({"CL_DEVICE_MAX_WORK_ITEM_SIZES": [8, 8, 8]});
    assert_eq!((&json["platforms"][0]["devices"][0]["properties"], warnings), (&expected, vec![]));
}

#[test]
fn a_value_of_the_wrong_type_is_unknown() {
    let (snapshot, warnings) =
        read(&with_device(json!({"properties": {"CL_DEVICE_IMAGE_SUPPORT": 2}})));
    assert!(snapshot.unwrap().platforms[0].devices[0].answers.is_empty());
    assert_eq!(warnings, ["CL_DEVICE_IMAGE_SUPPORT has a value of the wrong type"]);
}

#[test]
fn other_documents_and_later_versions_are_refused_by_name() {
    let refusal = |json| read(&json).0.unwrap_err();
    assert!(refusal(json!({"format": "clscope-snapshot", "version": 2})).contains("of version 2"));
    assert!(refusal(json!({"format": "clscope-run", "version": 1})).contains("\"clscope-run\""));
    assert!(refusal(with_device(json!(7))).contains("`devices`"));
}
