//! The rows against the registry.

use std::collections::HashSet;

use crate::registry::{self, Constant};
use crate::{Object, Property, Provider};

/// Properties of the registry that have no row, and why.
const WITHOUT_A_ROW: &[(&str, &str)] = &[
    ("CL_DEVICE_MAX_HOST_READ_PIPES_INTEL", "reserved: no extension gives its type"),
    ("CL_DEVICE_MAX_HOST_WRITE_PIPES_INTEL", "reserved: no extension gives its type"),
    ("CL_KERNEL_ARG_HOST_ACCESSIBLE_PIPE_INTEL", "reserved: no extension gives its type"),
    ("CL_PROGRAM_BINARIES", "the driver writes through pointers that the caller provides"),
    ("CL_SAMPLER_MIP_FILTER_MODE", "only given when creating a sampler"),
    ("CL_SAMPLER_LOD_MIN", "only given when creating a sampler"),
    ("CL_SAMPLER_LOD_MAX", "only given when creating a sampler"),
];

/// Where the registry and the specification's text disagree on a property's version.
const MISDATED: &[&str] =
    &["CL_KERNEL_PREFERRED_WORK_GROUP_SIZE_MULTIPLE", "CL_KERNEL_PRIVATE_MEM_SIZE"];

fn registered(object: Object) -> &'static [Constant] {
    registry::set(object.c_type()).unwrap().members
}

fn rows() -> impl Iterator<Item = &'static Property> {
    Object::ALL.iter().flat_map(|object| object.properties()).copied()
}

#[test]
fn every_registered_property_has_a_row_or_a_reason() {
    for &object in Object::ALL {
        for constant in registered(object) {
            // Of the other objects, only the core is covered in full.
            let is_core = matches!(constant.providers, [Provider::Core(_), ..] | []);
            if !is_core && !matches!(object, Object::Platform | Object::Device) {
                continue;
            }
            let code = object.property(constant.name).map(|row| i64::from(row.code()));
            let has_reason = WITHOUT_A_ROW.iter().any(|(name, _)| *name == constant.name);
            assert_eq!(code, (!has_reason).then_some(constant.value), "{}", constant.name);
        }
    }
}

#[test]
fn rows_name_the_providers_that_the_registry_does() {
    for row in rows().filter(|row| !MISDATED.contains(&row.name())) {
        let constants = registered(row.object()).iter();
        let constants = constants.filter(|constant| row.names().any(|name| name == constant.name));
        let providers: Vec<_> = constants.flat_map(|constant| constant.providers).collect();
        let version = |provider: &Provider| match provider {
            Provider::Core(version) => Some(*version),
            Provider::Extension(_) => None,
        };
        let earliest = providers.iter().copied().filter_map(version).min();
        assert_eq!(row.providers().iter().find_map(version), earliest, "{row}");
        for extension in providers.into_iter().filter(|provider| version(provider).is_none()) {
            assert!(row.providers().contains(extension), "{row} lacks {extension}");
        }
    }
}

#[test]
fn every_form_of_a_name_finds_its_own_row() {
    for row in rows() {
        for name in row.names().map(str::to_owned).chain([row.short_name()]) {
            assert_eq!(row.object().property(&name), Some(row), "{name}");
            assert_eq!(row.object().property(&name.to_lowercase()), Some(row), "{name}");
        }
    }
    assert_eq!(Object::Device.property("device-name").unwrap().name(), "CL_DEVICE_NAME");
    assert_eq!(Object::Device.property("CL_PLATFORM_NAME"), None);
}

#[test]
fn numbers_and_labels_are_unique_and_sections_in_order() {
    for object in Object::ALL {
        let (mut codes, mut labels) = (HashSet::new(), HashSet::new());
        for row in object.properties() {
            assert!(codes.insert(row.code()) && labels.insert(row.label()), "{row}");
        }
        assert!(object.properties().is_sorted_by_key(|row| row.section()), "{object:?}");
    }
}

#[test]
fn the_registry_is_whole() {
    assert_eq!(registry::ERRORS.members.len(), 112);
    assert!(
        crate::function::signature("clGetKernelSuggestedLocalWorkSize").unwrap().since().is_some()
    );
}
