//! Finds the property that a user means.

use clscope_spec::text::{listed, nearest};
use clscope_spec::{Object, Property, info};

/// A name that no property of a snapshot has.
#[derive(Debug, thiserror::Error)]
#[error("unknown property `{name}`; {hint}")]
pub struct UnknownProperty {
    name: String,
    hint: String,
}

/// The property of a device, or else of a platform or the loader, with this name in any form.
pub fn property(name: &str) -> Result<&'static Property, UnknownProperty> {
    let found = [Object::Device, Object::Platform, Object::Loader, Object::WorkGroup]
        .into_iter()
        .filter_map(|object| object.property(name))
        .find(|found| known().any(|property| property == *found));
    found.ok_or_else(|| UnknownProperty { name: name.to_owned(), hint: hint(name) })
}

fn hint(name: &str) -> String {
    // Answer in the form that was asked in.
    let is_c_name = name.to_ascii_uppercase().starts_with("CL_");
    let forms: Vec<_> = known()
        .map(|property| if is_c_name { property.name().to_owned() } else { short_name(property) })
        .collect();
    match nearest(name, forms.iter().map(String::as_str))[..] {
        [] => "`clscope info --names` shows the names".to_owned(),
        ref near => format!("did you mean {}?", listed(near, "or")),
    }
}

/// A name that [`property`] takes: `name` for the device's, and `platform-name` for the platform's.
pub fn short_name(property: &Property) -> String {
    match property.object() {
        Object::Device => property.short_name(),
        _ => property.name().trim_start_matches("CL_").to_ascii_lowercase().replace('_', "-"),
    }
}

/// The properties that [`property`] finds.
pub fn known() -> impl Iterator<Item = &'static Property> {
    let objects = [Object::Device, Object::Platform, Object::Loader];
    let rows = objects.into_iter().flat_map(|object| object.properties()).copied();
    rows.chain([info::work_group::PreferredSizeMultiple.property()])
}
