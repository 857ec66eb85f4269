//! Every property of `clinfo --raw` that needs no context is in `info --json`, with the same value.

use clscope_spec::flags::FpConfig;
use clscope_spec::registry::Set;
use clscope_spec::{Kind, Object, Property};
use clscope_testkit::{Driver, Stack, run, test_on};
use serde_json::Value as Json;

use crate::{clscope, document};

#[test_on(all)]
fn on_each_real_driver(driver: Driver) {
    let stack = Stack::of(driver);
    let theirs = run(stack.command("clinfo").arg("--raw")).exits(0).stdout;
    compare(&theirs, &document("snapshot", &clscope(&stack, &["info", "--json"]).exits(0)));
}

/// For hardware that CI lacks. It needs no checkout, so the test's executable can be copied there.
#[test]
#[ignore = "asks the machine's own drivers, with the `clscope` on PATH"]
fn on_this_machine() {
    let output = |program, arguments: &[&str]| {
        run(std::process::Command::new(program).args(arguments)).stdout
    };
    let ours = serde_json::from_str(&output("clscope", &["info", "--json"])).unwrap();
    compare(&output("clinfo", &["--raw"]), &ours);
}

fn compare(clinfo: &str, ours: &Json) {
    // clinfo goes through the platforms twice: for their own properties, then for their devices.
    let (mut in_first_pass, mut in_second_pass) = (0, 0);
    let mut compared = 0;
    for line in clinfo.lines() {
        let Some((tag, rest)) = line.split_once("CL_") else { continue };
        let (name, value) = rest.split_once(' ').unwrap_or((rest, ""));
        let (name, tag) = (format!("CL_{name}"), tag.trim());
        let device = tag.trim_end_matches(']').rsplit('/').next().unwrap().parse::<usize>();
        let (object, answers) = match device {
            _ if name.starts_with("CL_KERNEL_") => continue,
            _ if name.starts_with("CL_ICDL_") => (Object::Loader, &ours["loader"]),
            Ok(index) => (Object::Device, &ours["platforms"][in_second_pass - 1]["devices"][index]),
            Err(_) if tag.is_empty() => {
                in_first_pass += usize::from(name == "CL_PLATFORM_NAME");
                (Object::Platform, &ours["platforms"][in_first_pass - 1])
            }
            Err(_) => {
                in_second_pass += 1;
                continue;
            }
        };
        let property = object.property(&name).unwrap_or_else(|| panic!("{name} has no row"));
        assert!(
            agrees(property, value.trim(), answers),
            "{line}\n{}",
            answers["properties"][property.name()]
        );
        compared += 1;
    }
    assert!(compared > 70, "only {compared} properties in:\n{clinfo}");
    println!("{compared} properties agree");
}

fn agrees(property: &Property, theirs: &str, answers: &Json) -> bool {
    let ours = &answers["properties"][property.name()];
    if theirs.starts_with('<') && theirs.contains("error") {
        // NVIDIA refuses to fetch an empty list, which clinfo shows as an error.
        return answers["errors"].get(property.name()).is_some()
            || *ours == Json::Array(Vec::new());
    }
    match (ours, property.kind()) {
        // Without a valid one, NVIDIA gives whatever lay on the stack.
        (Json::String(_), Kind::Luid)
            if answers["properties"]["CL_DEVICE_LUID_VALID_KHR"] == false =>
        {
            true
        }
        (Json::String(text), Kind::Text) => theirs == text.trim(),
        (Json::Array(_), Kind::Flags(set)) => {
            // clinfo shows this bit for single precision only.
            let is_hidden = set == &FpConfig::SET && !property.name().contains("SINGLE");
            let hidden = if is_hidden { FpConfig::CORRECTLY_ROUNDED_DIVIDE_SQRT.raw() } else { 0 };
            bits(set, theirs) | hidden == bits(set, &flat(ours)) | hidden
        }
        _ => words(theirs.trim_start_matches("PCI-E, ")).map(decimal).eq(words(&flat(ours))),
    }
}

/// Either side gives a number for the bits that it has no name for.
fn bits(set: &Set, text: &str) -> u64 {
    let bit = |word| {
        set.member(word).map_or_else(|| decimal(word).parse().unwrap(), |bit| bit.value as u64)
    };
    words(text).map(bit).sum()
}

fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split([' ', '|', ';', ':']).filter(|word| !word.is_empty())
}

fn decimal(word: &str) -> String {
    let number = word.strip_prefix("0x").and_then(|digits| u64::from_str_radix(digits, 16).ok());
    number.map_or(word.to_owned(), |number| number.to_string())
}

fn flat(json: &Json) -> String {
    match json {
        Json::String(text) => text.clone(),
        Json::Bool(yes) => if *yes { "CL_TRUE" } else { "CL_FALSE" }.to_owned(),
        Json::Array(items) => items.iter().map(flat).collect::<Vec<_>>().join(" "),
        Json::Object(fields) => fields.values().map(flat).collect::<Vec<_>>().join(" "),
        number => number.to_string(),
    }
}
