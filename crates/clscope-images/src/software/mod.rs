//! The OpenCL C that reads, samples and writes the pixels of an image that lies in a buffer.
//!
//! The `.cl` files work on a box of any format. This module adds the overloads that stand in for
//! the built-in functions, for just the types of image that a program uses them with.

use std::collections::BTreeSet;

use clscope_spec::ImageType;

const IMAGE: &str = include_str!("image.cl");
const READING: [&str; 3] =
    [include_str!("srgb.cl"), include_str!("load.cl"), include_str!("sample.cl")];
const WRITING: &str = include_str!("store.cl");

const OVERLOAD: &str = "CLSCOPE_INLINE __attribute__((overloadable))";

/// The code that a program needs for these calls, each a type of image and a built-in's name.
pub(crate) fn source(calls: &BTreeSet<(ImageType, &str)>) -> String {
    let mut text = IMAGE.to_owned();
    if calls.iter().any(|(_, name)| name.starts_with("read_")) {
        text.extend(READING);
    }
    if calls.iter().any(|(_, name)| name.starts_with("write_")) {
        text += WRITING;
    }
    let types: BTreeSet<_> = calls.iter().map(|&(image_type, _)| image_type).collect();
    text.extend(types.into_iter().map(constructor));
    for &(image_type, name) in calls {
        let shape = Shape::of(image_type);
        let overloads = match name.split_once("_image") {
            Some(("read", suffix)) => shape.color(suffix).map(|color| reads(&shape, name, &color)),
            Some(("write", suffix)) => shape.color(suffix).map(|color| write(&shape, name, &color)),
            _ => None,
        };
        // Without an overload, the compiler reports the call at the program's own line.
        let Some(overloads) = overloads else { continue };
        if name.ends_with('h') {
            text += "#pragma OPENCL EXTENSION cl_khr_fp16 : enable\n";
        }
        text += &overloads;
    }
    text
}

/// How a type of image is addressed.
struct Shape {
    image_type: ImageType,
    /// The end of the name of its coordinates' type: the 2 of `int2`.
    lanes: &'static str,
    /// The coordinates in the box, from `at`.
    xyz: [&'static str; 3],
}

/// A type of colour, and how it is converted from and to what the `.cl` files use.
struct Color {
    name: &'static str,
    /// `float`, `int` or `uint`.
    stored_as: &'static str,
    /// An expression of `color`, as it was loaded.
    loaded: &'static str,
    /// An expression of `color`, as the program gave it.
    stored: &'static str,
}

impl Shape {
    fn of(image_type: ImageType) -> Self {
        use ImageType as Type;
        let (lanes, xyz) = match image_type {
            Type::Image1d | Type::Image1dBuffer => ("", ["at", "0", "0"]),
            Type::Image1dArray => ("2", ["at.x", "0", "at.y"]),
            Type::Image2d | Type::Image2dDepth => ("2", ["at.x", "at.y", "0"]),
            Type::Image2dArray | Type::Image2dArrayDepth | Type::Image3d => {
                ("4", ["at.x", "at.y", "at.z"])
            }
        };
        Self { image_type, lanes, xyz }
    }

    /// The colour of the built-ins whose names end in `suffix`, if this type of image has them.
    fn color(&self, suffix: &str) -> Option<Color> {
        let (name, stored_as, loaded, stored) = match (suffix, self.image_type.is_depth()) {
            ("f", true) => ("float", "float", "color.x", "(float4)(color)"),
            ("f", false) => ("float4", "float", "color", "color"),
            ("h", false) => ("half4", "float", "convert_half4(color)", "convert_float4(color)"),
            ("i", false) => ("int4", "int", "as_int4(color)", "color"),
            ("ui", false) => ("uint4", "uint", "color", "color"),
            _ => return None,
        };
        Some(Color { name, stored_as, loaded, stored })
    }

    fn coordinates(&self, scalar: &str) -> String {
        self.xyz.map(|coordinate| format!("({scalar}){coordinate}")).join(", ")
    }
}

/// A type of its own for overloading, and the function that makes one from pixels and slots.
fn constructor(image_type: ImageType) -> String {
    let (stem, [_, y, z]) = (image_type.stem(), Shape::of(image_type).xyz);
    // A constant lets the compiler drop all the work along an axis that is not there.
    let size = |coordinate, slot| if coordinate == "0" { "1" } else { slot };
    let (height, depth) = (size(y, "slots.s1"), size(z, "slots.s2"));
    format!(
        "typedef struct {{ clscope_box box; }} clscope_{stem}_t;
CLSCOPE_INLINE clscope_{stem}_t clscope_{stem}(__global uchar *pixels, int8 slots) {{
    clscope_{stem}_t image = {{
        {{ pixels, slots.s0, {height}, {depth}, slots.s3, slots.s4, slots.s5, slots.s6 }}
    }};
    return image;
}}
"
    )
}

/// With no sampler, and with a sampler and each kind of coordinates.
fn reads(shape: &Shape, name: &str, color: &Color) -> String {
    let (stem, lanes, axes) = (shape.image_type.stem(), shape.lanes, shape.image_type.dimensions());
    let Color { name: result, loaded, .. } = color;
    let (raw, sample) = match color.stored_as {
        "float" => ("float4", "clscope_sample_float"),
        _ => ("uint4", "clscope_sample_integer"),
    };
    let overload = |parameter, sampler, scalar| {
        let xyz = shape.coordinates(scalar);
        format!(
            "{OVERLOAD}
{result} clscope_{name}(clscope_{stem}_t image, {parameter}{scalar}{lanes} at) {{
    {raw} color = {sample}(image.box, {sampler}, {axes}, {xyz});
    return {loaded};
}}
"
        )
    };
    let sampled = ["int", "float"].map(|scalar| overload("uint sampler, ", "sampler", scalar));
    overload("", "0", "int") + &sampled.concat()
}

fn write(shape: &Shape, name: &str, color: &Color) -> String {
    let (stem, lanes, xyz) = (shape.image_type.stem(), shape.lanes, shape.coordinates("int"));
    let Color { name: color, stored_as, stored, .. } = color;
    format!(
        "{OVERLOAD}
void clscope_{name}(clscope_{stem}_t image, int{lanes} at, {color} color) {{
    clscope_store_{stored_as}(image.box, {xyz}, {stored});
}}
"
    )
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;
    use std::fs;
    use std::process::Command;

    use clscope_spec::ImageType;
    use clscope_spec::enums::{ChannelOrder, ChannelType};
    use clscope_testkit::run;

    use super::{IMAGE, READING, source};

    const BUILT_INS: [&str; 8] = [
        "read_imagef",
        "read_imagei",
        "read_imageui",
        "read_imageh",
        "write_imagef",
        "write_imagei",
        "write_imageui",
        "write_imageh",
    ];

    #[test]
    fn every_overload_compiles_without_a_warning_in_every_version() {
        let with_all = |image_type| BUILT_INS.map(|name| (image_type, name));
        let calls = BTreeSet::from_iter(ImageType::ALL.into_iter().flat_map(with_all));
        let file = tempfile::Builder::new().suffix(".cl").tempfile().unwrap();
        fs::write(&file, source(&calls)).unwrap();
        for version in ["CL1.1", "CL1.2", "CL2.0", "CL3.0"] {
            for definition in ["-UCLSCOPE_SPECIALIZED", "-DCLSCOPE_SPECIALIZED", "-DCLSCOPE_NVIDIA"]
            {
                let mut clang = Command::new("clang");
                clang.args(["-fsyntax-only", "-Wall", "-Wextra", "-Werror", "--target=spir64"]);
                run(clang.arg(format!("-cl-std={version}")).arg(definition).arg(file.path()))
                    .exits(0);
            }
        }
    }

    #[test]
    fn the_numbers_of_formats_are_the_registry_s() {
        let numbers = IMAGE.lines().filter_map(|line| {
            line.trim().strip_prefix("CLSCOPE_")?.strip_suffix(',')?.split_once(" = 0x")
        });
        let mut count = 0;
        for (name, number) in numbers {
            let number = u32::from_str_radix(number, 16).unwrap();
            let known =
                ChannelOrder::from_raw(number).name().or(ChannelType::from_raw(number).name());
            assert_eq!(known, Some(&*format!("CL_{name}")));
            count += 1;
        }
        assert_eq!(count, 35);
    }

    #[test]
    fn the_srgb_table_follows_the_specification_s_curve() {
        let (_, table) = READING[0].split_once('{').unwrap();
        let entries = table.split(',').filter_map(|entry| entry.trim().strip_suffix('f'));
        let curve = (0..=255).map(|byte| match f64::from(byte) / 255.0 {
            encoded @ ..=0.04045 => (encoded / 12.92) as f32,
            encoded => ((encoded + 0.055) / 1.055).powf(2.4) as f32,
        });
        assert!(entries.map(|entry| entry.parse::<f32>().unwrap()).eq(curve));
    }
}
