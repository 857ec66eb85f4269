//! Real dumps from many vendors, which are in `../shared`.

use std::fs;

use clscope_spec::info::device;
use clscope_testkit::{shared, test_with};

use crate::{Facts, facts, missing_from, read};

#[test_with(shared)]
fn every_dump_gives_its_expected_values_and_no_warning() {
    let folder = shared("dumps");
    let table = fs::read_to_string(folder.join("expected.tsv")).unwrap();
    for line in table.lines().skip(1) {
        let fields: Vec<_> = line.split('\t').collect();
        let imported = read(fs::read(folder.join(fields[0])).unwrap());
        let snapshot = &imported.snapshot;
        let first = snapshot.devices().next().unwrap();
        let value = |property| first.device.answers.value(property).unwrap().to_string();
        let found = [
            snapshot.platforms.len().to_string(),
            snapshot.devices().count().to_string(),
            first.name().to_owned(),
            value(device::MaxComputeUnits.property()),
            value(device::GlobalMemSize.property()),
            value(device::ImageSupport.property()),
        ];
        assert_eq!(found, fields[1..7], "{}", fields[0]);
        assert_eq!(imported.warnings, [""; 0], "{}", fields[0]);
    }
}

#[test_with(shared)]
fn the_three_forms_of_one_machine_agree() {
    let folder = shared("dumps");
    let form = |ending| -> Facts {
        let file = folder.join("nvidia-h200-and-pocl").with_extension(ending);
        facts(&read(fs::read(file).unwrap()).snapshot)
    };
    let (human, mut raw, mut json) = (form("txt"), form("raw"), form("json"));
    assert_eq!(missing_from(&human, &raw), [""; 0]);
    assert_eq!(missing_from(&raw, &human), [""; 0]);
    assert_eq!(raw["1:0 CL_DEVICE_SEMAPHORE_TYPES_KHR"], "<CL_INVALID_VALUE>");
    let lines = fs::read_to_string(folder.join("nvidia-h200-and-pocl.raw")).unwrap();
    let is_property = |line: &&str| line.contains("  CL_") && !line.contains("/*]");
    assert_eq!(raw.len(), lines.lines().filter(is_property).count());

    // Only JSON has all of the bits of the first, and the second was altered in the other two.
    for key in ["0:0 CL_DEVICE_DOUBLE_FP_CONFIG", "1:0 CL_DRIVER_UUID_KHR"] {
        assert_ne!(json.remove(key).unwrap(), raw.remove(key).unwrap());
    }
    assert_eq!(json, raw);
}
