//! The kernels' source. Those for images are templates, with a `$` before each word to fill in.

use clscope::enums::{ChannelOrder, ChannelType};
use clscope_spec::ImageType;

use crate::verify::suite::capabilities::Access;
use crate::verify::suite::reference::Scalar;

/// The value of the macro `SEED`, which a build option defines.
pub(crate) const SEED: u32 = 7;

/// One kernel.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Source {
    Identify,
    Integers,
    Floats,
    Doubles,
    PrefixSums,
    Atomics,
    /// It takes an image for each qualifier.
    Query(ImageType, Vec<Access>),
    Read(ImageType, Scalar),
    Write(ImageType, Scalar),
}

/// What a kernel can ask about an image.
#[derive(Clone, Copy)]
pub(crate) enum Query {
    /// An expression, and the axis whose length it gives.
    Size(&'static str, usize),
    /// The last component of a 3D image's `get_image_dim`.
    Zero,
    ChannelOrder,
    DataType,
}

/// A program with these kernels.
pub(crate) fn program<'a>(sources: impl IntoIterator<Item = &'a Source>) -> String {
    let sources: Vec<_> = sources.into_iter().collect();
    let mut text = String::new();
    if sources.iter().any(|source| matches!(source, Source::Query(..))) {
        text += &translations();
    }
    if sources.iter().any(|source| matches!(source, Source::Read(..))) {
        text += include_str!("samplers.cl");
    }
    sources.iter().fold(text, |text, source| text + &source.text())
}

impl Source {
    pub(crate) fn name(&self) -> String {
        match self {
            Self::Identify => "identify".into(),
            Self::Integers => "integers".into(),
            Self::Floats => "floats".into(),
            Self::Doubles => "doubles".into(),
            Self::PrefixSums => "prefix_sums".into(),
            Self::Atomics => "atomics".into(),
            Self::Query(image_type, _) => format!("query_{image_type}"),
            Self::Read(image_type, scalar) => format!("read{}_{image_type}", scalar.suffix()),
            Self::Write(image_type, scalar) => format!("write{}_{image_type}", scalar.suffix()),
        }
    }

    fn text(&self) -> String {
        match *self {
            Self::Identify => include_str!("identify.cl").into(),
            Self::Integers => include_str!("integers.cl").into(),
            Self::Floats => include_str!("floats.cl").into(),
            Self::Doubles => include_str!("doubles.cl").into(),
            Self::PrefixSums => include_str!("prefix_sums.cl").into(),
            Self::Atomics => include_str!("atomics.cl").into(),
            Self::Query(image_type, ref accesses) => self.query_text(image_type, accesses),
            Self::Read(image_type, scalar) => {
                self.fill(include_str!("read.cl"), image_type, scalar)
            }
            Self::Write(image_type, scalar) => {
                self.fill(include_str!("write.cl"), image_type, scalar)
            }
        }
    }

    fn fill(&self, template: &str, image_type: ImageType, scalar: Scalar) -> String {
        let (vector, carrier) = match scalar {
            Scalar::Float => ("float4", "float4"),
            Scalar::Half => ("half4", "float4"),
            Scalar::Int => ("int4", "int4"),
            Scalar::Uint => ("uint4", "uint4"),
        };
        let extension = |name, is_needed| match is_needed {
            true => format!("#pragma OPENCL EXTENSION {name} : enable\n"),
            false => String::new(),
        };
        let writes_3d = matches!(self, Self::Write(ImageType::Image3d, _));
        let words = [
            ("$name", self.name()),
            ("$image", image_type.to_string()),
            ("$suffix", scalar.suffix().into()),
            ("$vector", vector.into()),
            ("$carrier", carrier.into()),
            ("$axes", ["x", "xy", "xyzw"][image_type.axes() - 1].into()),
            ("$is_depth", u8::from(image_type.is_depth()).to_string()),
            ("$takes_sampler", u8::from(image_type.takes_sampler()).to_string()),
        ];
        let text = words
            .iter()
            .fold(template.into(), |text: String, (word, with)| text.replace(word, with));
        extension("cl_khr_fp16", scalar == Scalar::Half)
            + &extension("cl_khr_3d_image_writes", writes_3d)
            + &text
    }

    /// The kernel hands each image to a function of its own, as real programs do.
    fn query_text(&self, image_type: ImageType, accesses: &[Access]) -> String {
        let (name, queries) = (self.name(), Query::all(image_type));
        let (mut text, mut parameters, mut calls) = (String::new(), String::new(), String::new());
        if image_type == ImageType::Image3d && accesses.contains(&Access::Write) {
            text += "#pragma OPENCL EXTENSION cl_khr_3d_image_writes : enable\n";
        }
        for (index, access) in accesses.iter().map(|access| access.qualifier()).enumerate() {
            text +=
                &format!("void {name}_{access}(global int *out, {access} {image_type} image) {{\n");
            for (place, query) in queries.iter().enumerate() {
                text += &format!("    out[{place}] = {};\n", query.as_host_value());
            }
            text += "}\n";
            parameters += &format!(", {access} {image_type} image{index}");
            calls +=
                &format!("    {name}_{access}(out + {}, image{index});\n", index * queries.len());
        }
        format!("{text}kernel void {name}(global int *out{parameters}) {{\n{calls}}}\n")
    }
}

impl Query {
    /// Those that OpenCL C has for this type.
    pub(crate) fn all(image_type: ImageType) -> Vec<Self> {
        let mut all = vec![Self::Size("get_image_width(image)", 0)];
        if image_type.dimensions() > 1 {
            all.push(Self::Size("get_image_height(image)", 1));
            all.push(Self::Size("get_image_dim(image).x", 0));
            all.push(Self::Size("get_image_dim(image).y", 1));
        }
        if image_type.dimensions() > 2 {
            all.push(Self::Size("get_image_depth(image)", 2));
            all.extend([Self::Size("get_image_dim(image).z", 2), Self::Zero]);
        }
        if image_type.is_array() {
            all.push(Self::Size("get_image_array_size(image)", image_type.dimensions()));
        }
        all.extend([Self::ChannelOrder, Self::DataType]);
        all
    }

    pub(crate) fn expression(self) -> &'static str {
        match self {
            Self::Size(expression, _) => expression,
            Self::Zero => "get_image_dim(image).w",
            Self::ChannelOrder => "get_image_channel_order(image)",
            Self::DataType => "get_image_channel_data_type(image)",
        }
    }

    pub(crate) fn function(self) -> &'static str {
        self.expression().split('(').next().unwrap_or_default()
    }

    fn as_host_value(self) -> String {
        let conversion = match self {
            Self::ChannelOrder => "host_order",
            Self::DataType => "host_data_type",
            _ => "(int)",
        };
        format!("{conversion}({})", self.expression())
    }
}

/// Functions from the `CLK_` constants to the host's `CL_` ones, which need not be equal. They
/// name only OpenCL 1.0's constants, since a compiler may lack the others, and pass on the rest.
fn translations() -> String {
    let orders = (ChannelOrder::R.raw()..=ChannelOrder::LUMINANCE.raw())
        .map(|raw| (ChannelOrder::from_raw(raw).to_string(), raw));
    let data_types = (ChannelType::SNORM_INT8.raw()..=ChannelType::FLOAT.raw())
        .map(|raw| (ChannelType::from_raw(raw).to_string(), raw));
    translation("host_order", orders) + &translation("host_data_type", data_types)
}

fn translation(function: &str, constants: impl Iterator<Item = (String, u32)>) -> String {
    let mut text = format!("int {function}(int value) {{\n");
    for (name, raw) in constants {
        text += &format!("    if (value == {}) return {raw:#x};\n", name.replace("CL_", "CLK_"));
    }
    text + "    return value;\n}\n"
}

#[cfg(test)]
mod tests {
    use std::fs;
    use std::process::Command;

    use super::{Access, ImageType, Scalar, Source};

    fn all_sources() -> Vec<Source> {
        use Source::{Atomics, Doubles, Floats, Identify, Integers, PrefixSums};

        let mut sources = vec![Identify, Integers, Floats, Doubles, PrefixSums, Atomics];
        for image_type in ImageType::ALL {
            sources.push(Source::Query(image_type, Access::ALL.into()));
            for scalar in [Scalar::Float, Scalar::Half, Scalar::Int, Scalar::Uint] {
                if scalar == Scalar::Float || !image_type.is_depth() {
                    sources.extend([Source::Read, Source::Write].map(|it| it(image_type, scalar)));
                }
            }
        }
        sources
    }

    #[test]
    fn clang_has_no_warning_about_any_kernel() {
        let file = tempfile::NamedTempFile::new().unwrap();
        fs::write(&file, super::program(&all_sources())).unwrap();
        let mut clang = Command::new("clang");
        clang.args(["-x", "cl", "-cl-std=CL2.0", "--target=spir64", "-fsyntax-only", "-DSEED=1"]);
        clscope_testkit::run(clang.args(["-Wall", "-Wextra", "-Werror"]).arg(file.path())).exits(0);
    }
}
