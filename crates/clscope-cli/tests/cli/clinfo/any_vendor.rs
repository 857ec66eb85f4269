//! The same output for every vendor's properties, on a driver that gives made-up answers.

use std::fs;
use std::hash::{DefaultHasher, Hash, Hasher};

use clscope_spec::info::{device, platform, work_group};
use clscope_spec::{Kind, Object, Property, Provider};
use clscope_testkit::{Stack, compile_library, root};

use super::{assert_same, assert_same_text, ours, theirs};

const VERSIONS: [&str; 7] = ["1.0", "1.1", "1.2", "2.0", "2.1", "2.2", "3.0"];

/// Numbers that depend only on the seed.
struct Dice(u64);

impl Dice {
    fn below(&mut self, limit: u64) -> u64 {
        let mut hasher = DefaultHasher::new();
        self.0.hash(&mut hasher);
        self.0 = hasher.finish();
        self.0 % limit
    }

    fn pick<'a, T>(&mut self, items: &'a [T]) -> &'a T {
        &items[self.below(items.len() as u64) as usize]
    }
}

fn text(text: &str, length: usize) -> Vec<u8> {
    let mut bytes = text.as_bytes().to_vec();
    bytes.resize(length.max(text.len() + 1), 0);
    bytes
}

fn of_kind(kind: &Kind, dice: &mut Dice) -> Vec<u8> {
    let size = kind.size().unwrap_or(0);
    let number = |number: u64| number.to_le_bytes()[..size].to_vec();
    let uint = |number: u64| (number as u32).to_le_bytes().to_vec();
    match kind {
        Kind::Bool => number(dice.below(4).min(1)),
        Kind::Text | Kind::Words => text(dice.pick::<&str>(&["", "one", " two  words "]), 0),
        Kind::Enum(set, _) => number(dice.pick(set.members).value as u64),
        Kind::Flags(_) => number(dice.below(1 << 10)),
        Kind::NameVersion => {
            [uint(dice.below(1 << 24)), text(&format!("a name {}", dice.below(999)), 64)].concat()
        }
        Kind::PciAddress => [1 << 16, 256, 32, 8].map(|limit| uint(dice.below(limit))).concat(),
        Kind::TopologyAmd => [text("\x01", 21), vec![dice.below(256) as u8, 3, 1]].concat(),
        Kind::QueueFamily => {
            [text("\x03", 16), uint(2), text(&format!("family{}", dice.below(999)), 68)].concat()
        }
        Kind::List(item) => (0..dice.below(4)).flat_map(|_| of_kind(item, dice)).collect(),
        Kind::Unsigned(_) | Kind::Signed(_) | Kind::Version | Kind::Handle(_) => {
            let bits = dice.below(if size == 8 { 44 } else { 31 });
            number(dice.below(1 << bits))
        }
        _ => (0..size).map(|_| dice.below(256) as u8).collect(),
    }
}

/// About two thirds of the extensions that provide a property.
fn extensions(dice: &mut Dice) -> Vec<u8> {
    let properties = [Object::Platform, Object::Device].map(Object::properties).concat();
    let providers = properties.iter().flat_map(|property| property.providers());
    let mut names: Vec<_> = providers
        .filter_map(|it| if let Provider::Extension(name) = it { Some(*name) } else { None })
        .chain(["cl_intel_exec_by_local_thread", "cl_khr_mutable_dispatch"])
        .collect();
    names.sort_unstable();
    names.dedup();
    names.retain(|_| dice.below(3) > 0);
    text(&format!("cl_khr_icd cl_amd_offline_devices {}", names.join(" ")), 0)
}

/// The answer for `property`, within what clinfo and the loader can bear. `None` is an error.
fn answer(property: &Property, dice: &mut Dice) -> Option<Vec<u8>> {
    let longs = |numbers: &[u64]| numbers.iter().flat_map(|it| it.to_le_bytes()).collect();
    let uints = |numbers: &[u32]| numbers.iter().flat_map(|it| it.to_le_bytes()).collect();
    let is = |other: &Property| property == other;
    Some(match property.name() {
        _ if is(device::ParentDevice.property()) => longs(&[0]),
        _ if is(platform::IcdSuffixKhr.property()) => text("SCRIPT", 0),
        "CL_PLATFORM_VERSION" | "CL_DEVICE_VERSION" => {
            text(&format!("OpenCL {} scripted", dice.pick(&VERSIONS)), 0)
        }
        "CL_PLATFORM_EXTENSIONS" | "CL_DEVICE_EXTENSIONS" => extensions(dice),
        "CL_PLATFORM_NAME" | "CL_DEVICE_NAME" => text("Scripted", 0),
        "CL_DEVICE_TYPE" => longs(&[*dice.pick(&[2, 4, 4, 5, 8])]),
        "CL_DEVICE_NUM_P2P_DEVICES_AMD" => uints(&[2]),
        "CL_DEVICE_P2P_DEVICES_AMD" | "CL_DEVICE_GLOBAL_FREE_MEMORY_AMD" => {
            longs(&[4096, dice.below(1 << 30) + 1])
        }
        // clinfo gives JSON no quotes for its error.
        _ if is(device::ExtensionsWithVersion.property()) => of_kind(property.kind(), dice),
        // It is on two lines, and a saved report keeps one message for it.
        "CL_DEVICE_IMAGE2D_MAX_WIDTH" => of_kind(property.kind(), dice),
        _ if dice.below(12) == 0 => return None,
        "CL_DEVICE_DEVICE_ENQUEUE_CAPABILITIES" => longs(&[dice.below(4)]),
        // clinfo reads eight bytes for these, and would show what an earlier value left in four.
        "CL_DEVICE_IMAGE_BASE_ADDRESS_ALIGNMENT"
        | "CL_DEVICE_IMAGE_PITCH_ALIGNMENT"
        | "CL_DEVICE_LOCAL_MEM_SIZE_PER_COMPUTE_UNIT_AMD"
        | "CL_DEVICE_MAX_ATOMIC_COUNTERS_EXT"
        | "CL_DEVICE_QUEUE_ON_DEVICE_PREFERRED_SIZE"
        | "CL_DEVICE_QUEUE_ON_DEVICE_MAX_SIZE" => longs(&[dice.below(1 << 20)]),
        "CL_DEVICE_SIMULTANEOUS_INTEROPS_INTEL" => uints(&[0x2008, 0x200b, 0, 0x2025, 0x4014, 0]),
        _ => of_kind(property.kind(), dice),
    })
}

/// A driver with a platform for each digit of `devices`, and answers that `seed` decides.
pub(super) fn stack(seed: u64, devices: &str) -> Stack {
    let source = root().join("crates/clscope-cli/tests/cli/clinfo/scripted.c");
    let library = compile_library(&source, &[]);
    let mut stack = Stack::empty().with_library(library.to_str().unwrap());
    let mut dice = Dice(seed);
    let multiple: &[_] = &[work_group::PreferredSizeMultiple.property()];
    for property in [Object::Platform.properties(), Object::Device.properties(), multiple].concat()
    {
        if let Some(bytes) = answer(property, &mut dice) {
            let digits: String = bytes.iter().map(|byte| format!("{byte:02x}")).collect();
            stack = stack.env(format!("ANSWER_{:04X}", property.code()), digits);
        }
    }
    stack.env("DEVICES", devices).env("OCL_ICD_PLATFORM_SORT", "none").env("TZ", "UTC")
}

#[test]
fn every_property_is_shown_on_the_same_conditions_and_in_the_same_words() {
    for seed in 0..40 {
        let stack = stack(seed, "1");
        for flags in ["", "--raw", "--raw -a", "--raw -A"] {
            assert_same(&stack, flags);
        }
        // clinfo lists peers in hexadecimal, which is no JSON.
        assert_same(&stack.env("ANSWER_4088", "00000000"), "--json");
    }
}

#[test]
fn every_property_is_read_back_from_every_form() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("report");
    for seed in 0..12 {
        let stack = stack(seed, "1").env("ANSWER_418B", "-30");
        for (saved, shown) in [("--raw", "--raw"), ("--json", "--raw"), ("--human", "--human")] {
            fs::write(&file, theirs(&stack, saved).stdout).unwrap();
            let again = ours(&Stack::empty(), &format!("{shown} --from {}", file.display()));
            assert_eq!(again.stderr, "", "seed {seed}, {saved}");
            let devices = |text: &str| {
                text.split("NULL platform")
                    .next()
                    .unwrap()
                    .split("ICD loader")
                    .next()
                    .unwrap()
                    .to_owned()
            };
            let context = format!("seed {seed}, {saved}");
            assert_same_text(
                &devices(&again.stdout),
                &devices(&theirs(&stack, shown).stdout),
                &context,
            );
        }
    }
}

#[test]
fn platforms_and_devices_are_laid_out_alike() {
    let flags = [
        "",
        "--raw",
        "-l",
        "-l --raw",
        "-l -d 1:0",
        "-d 1:1",
        "--raw -d 0:7",
        "--json -d 0:0",
        "--prop vendor -d 1:0",
        "--prop name -l",
        "--offline",
        "--offline --raw",
        "--offline --raw -a",
        "--offline -l",
        "--offline -l --raw",
        "--offline --json",
        "--null-platform -l",
        "--null-platform --prop name",
    ];
    for devices in ["2", "12", "20", "01", "2130"] {
        let stack = stack(1, devices).env("OFFLINE", "2").env("ANSWER_4088", "00000000");
        flags.iter().for_each(|flags| assert_same(&stack, flags));
    }
}

#[test]
fn an_answer_that_is_wider_than_its_type_is_the_drivers_error() {
    let stack = stack(1, "1").env("ANSWER_105F", "41".repeat(14));
    assert_same(&stack, "-A --prop c_numeric_version_khr");
    ours(&stack, "-A --prop c_numeric_version_khr").prints("error -30");
}

#[test]
fn calls_that_fail_are_worded_alike() {
    let calls = [
        "clCreateContext",
        "clCreateContextFromType",
        "clCreateProgramWithSource",
        "clCreateKernel",
    ];
    for call in calls {
        assert_same(&stack(1, "11").env("FAILING", call), "--offline");
        assert_same(&stack(1, "1").env("FAILING", call), "-A --prop kernel_preferred");
    }
    let stack = stack(1, "1").env("FAILING", "clGetDeviceIDs");
    theirs(&stack, "-l").exits(1);
    ours(&stack, "-l").exits(1).complains("CL_OUT_OF_HOST_MEMORY");
}
