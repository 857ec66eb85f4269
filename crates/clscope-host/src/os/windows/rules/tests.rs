//! The rules on made-up machines.

use super::{Adapter, Device, MAPPING_LAYERS, Machine, Rules, State, Value};
use crate::os::Discovered;

const NEWEST: Rules = Rules { reads_variable: true, reads_adapters: true, reads_package: true };

fn discover(machine: &Machine) -> Discovered {
    NEWEST.apply(machine, "x86_64")
}

fn device(state: State, library: Option<&str>) -> Device {
    let driver = library.map(|library| Value::Text(library.into()));
    Device { id: format!(r"PCI\{}", library.unwrap_or("none")), state, driver }
}

fn with_adapter(device: Device, components: Vec<Device>) -> Machine {
    Machine { adapters: vec![Adapter { device, components }], ..Machine::default() }
}

fn with_vendors<const N: usize>(values: [(&str, Value); N]) -> Machine {
    Machine { vendors: values.map(|(name, it)| (name.into(), it)).into(), ..Machine::default() }
}

fn with_every_source() -> Machine {
    Machine {
        file_names: r"C:\a.dll;;b.dll".into(),
        package: Some(r"C:\Apps\Layers".into()),
        vendors: vec![("cpu.dll".into(), Value::Number(0)), ("GPU.DLL".into(), Value::Number(0))],
        ..with_adapter(device(State::Settled, Some("gpu.dll")), Vec::new())
    }
}

fn origins(found: &Discovered) -> Vec<&str> {
    found.unusable.iter().map(|(origin, _)| origin.as_str()).collect()
}

#[test]
fn all_four_sources_are_read_and_a_library_counts_once_whatever_its_case() {
    let found = discover(&with_every_source());
    let on_12 = r"C:\Apps\Layers\x64\OpenCLOn12.dll";
    assert_eq!(found.libraries, [r"C:\a.dll", "b.dll", "gpu.dll", on_12, "cpu.dll"]);
    assert_eq!(found.unusable, []);
}

#[test]
fn the_package_has_a_library_for_each_architecture() {
    let machine = Machine { package: Some("P".into()), ..Machine::default() };
    assert_eq!(NEWEST.apply(&machine, "aarch64").libraries, [r"P\arm64\OpenCLOn12.dll"]);
    assert_eq!(NEWEST.apply(&machine, "x86").libraries, [r"P\x86\OpenCLOn12.dll"]);
}

#[test]
fn a_loader_reads_only_the_sources_that_its_file_names() {
    assert_eq!(Rules::of(b"MZ\0clGetPlatformIDs\0"), None);
    let mut image = b"MZ\0SOFTWARE\\Khronos\\OpenCL\\Vendors\0".to_vec();
    let oldest = Rules::of(&image).unwrap();
    assert_eq!(oldest.apply(&with_every_source(), "x86_64").libraries, ["cpu.dll", "GPU.DLL"]);

    image.extend(b"OCL_ICD_FILENAMES\0OpenCLDriverName\0");
    image.extend(MAPPING_LAYERS.bytes().flat_map(|byte| [byte, 0]));
    assert_eq!(Rules::of(&image), Some(NEWEST));
}

#[test]
fn an_administrator_is_told_that_the_variable_is_ignored() {
    let mut machine = Machine { is_elevated: true, ..Machine::default() };
    assert_eq!(discover(&machine), Discovered::default());
    machine.file_names = "a.dll".into();
    let found = discover(&machine);
    assert!(found.libraries.is_empty());
    assert_eq!(origins(&found), ["OCL_ICD_FILENAMES"]);
}

#[test]
fn the_first_component_with_a_driver_stands_in_for_an_adapter_without_one() {
    let components = || [None, Some("a.dll"), Some("b.dll")].map(|it| device(State::Settled, it));
    let without = with_adapter(device(State::Settled, None), components().into());
    assert_eq!(discover(&without).libraries, ["a.dll"]);
    let with = with_adapter(device(State::Settled, Some("own.dll")), components().into());
    assert_eq!(discover(&with).libraries, ["own.dll"]);
}

#[test]
fn a_pending_restart_hides_all_but_the_driver_of_an_adapter_that_still_runs() {
    let running = with_adapter(device(State::RunsUntilRestart, Some("a.dll")), Vec::new());
    assert_eq!(discover(&running).libraries, ["a.dll"]);

    let component = |state| vec![device(state, Some("a.dll"))];
    for machine in [
        with_adapter(device(State::StoppedUntilRestart, Some("a.dll")), Vec::new()),
        with_adapter(device(State::RunsUntilRestart, None), component(State::Settled)),
        with_adapter(device(State::Settled, None), component(State::RunsUntilRestart)),
    ] {
        let found = discover(&machine);
        assert!(found.libraries.is_empty());
        let reason = "its driver waits for Windows to restart";
        assert_eq!(found.unusable, [(r"PCI\a.dll".into(), reason.into())]);
    }
}

#[test]
fn an_adapters_value_of_another_type_is_reported() {
    let adapter = Device { driver: Some(Value::Other(40)), ..device(State::Settled, None) };
    assert!(discover(&with_adapter(adapter, Vec::new())).unusable[0].1.contains("REG_SZ"));
}

#[test]
fn a_vendor_must_be_the_number_zero_and_another_number_is_no_fault() {
    let found = discover(&with_vendors([
        ("off.dll", Value::Number(1)),
        ("text.dll", Value::Text("0".into())),
        ("on.dll", Value::Number(0)),
    ]));
    assert_eq!(found.libraries, ["on.dll"]);
    assert_eq!(origins(&found), ["text.dll"]);
}

#[test]
fn a_value_too_large_for_the_loader_hides_those_after_it() {
    let long = "x".repeat(1024);
    for (name, value) in [("qword.dll", Value::Other(8)), (&long, Value::Number(0))] {
        let (before, after) = (("a.dll", Value::Number(0)), ("z.dll", Value::Number(0)));
        let found = discover(&with_vendors([before, (name, value), after]));
        assert_eq!(found.libraries, ["a.dll"]);
        assert_eq!(origins(&found), [name, "z.dll"]);
        assert!(found.unusable[1].1.ends_with(name));
    }
}

#[test]
fn a_bad_value_is_no_fault_where_the_adapter_registers_the_same_library() {
    let vendors = vec![("gpu.dll".into(), Value::Other(8))];
    assert_eq!(discover(&Machine { vendors, ..with_every_source() }).unusable, []);
}
