//! For software images: makes pointers of images and integers of samplers.

use std::collections::BTreeSet;

use clscope_spec::ImageType;
use clscope_spec::enums::{ArgAccess, ChannelOrder, ChannelType};

use super::calls::Sampled;
use super::declarations::{Declarations, QUALIFIERS};
use super::unit::{Edits, Unit};
use crate::{Mode, Opaque, software};
use clscope_clc::Result;
use clscope_clc::TokenKind;

/// Compilers number these as they like, and the sampling code must know the numbers.
const SAMPLER_BITS: [(&str, u32); 9] = [
    ("NORMALIZED_COORDS_FALSE", 0),
    ("NORMALIZED_COORDS_TRUE", 1),
    ("ADDRESS_NONE", 0),
    ("ADDRESS_CLAMP_TO_EDGE", 2),
    ("ADDRESS_CLAMP", 4),
    ("ADDRESS_REPEAT", 6),
    ("ADDRESS_MIRRORED_REPEAT", 8),
    ("FILTER_NEAREST", 0x10),
    ("FILTER_LINEAR", 0x20),
];
const EXTENSIONS: [&str; 4] = [
    "cl_khr_3d_image_writes",
    "cl_khr_depth_images",
    "cl_khr_image2d_from_buffer",
    "cl_khr_srgb_image_writes",
];
const LACKING: [&str; 3] =
    ["cl_khr_mipmap_image", "cl_khr_mipmap_image_writes", "cl_khr_gl_msaa_sharing"];
const FEATURES: [&str; 4] = [
    "__IMAGE_SUPPORT__",
    "__opencl_c_images",
    "__opencl_c_3d_image_writes",
    "__opencl_c_read_write_images",
];

/// The macros of a device with images, as lines of source. One without may lack them all.
pub(crate) fn predefined(mode: Mode) -> String {
    if mode != Mode::Software {
        return String::new();
    }
    let formats = [ChannelOrder::SET, ChannelType::SET].into_iter().flat_map(|set| set.members);
    let formats =
        formats.filter_map(|member| Some((member.name.strip_prefix("CL_")?, member.value)));
    let constants = formats.chain(SAMPLER_BITS.map(|(name, bits)| (name, bits.into())));
    let constants = constants.map(|(name, value)| format!("#define CLK_{name} {value:#x}\n"));
    let support = EXTENSIONS.iter().chain(&FEATURES).map(|name| format!("#define {name} 1\n"));
    let lacking = LACKING.map(|name| format!("#undef {name}\n"));
    constants.chain(support).chain(lacking).collect()
}

/// Gives the code that must come before the program.
pub(super) fn rewrite(
    unit: &Unit,
    declarations: &Declarations,
    sampled: &Sampled,
    edits: &mut Edits,
) -> Result<String> {
    drop_extension_pragmas(unit, edits)?;
    for typedef in &declarations.typedefs {
        edits.erase(typedef.clone());
    }
    for &(at, is_file_scope) in &declarations.samplers {
        sampler_variable(unit, at, is_file_scope, edits);
    }
    let mut pixel_types = BTreeSet::new();
    for parameter in declarations.functions.iter().flat_map(|function| &function.opaques) {
        for &at in &parameter.qualifiers {
            edits.replace(at, "");
        }
        let Opaque::Image(image_type, access) = parameter.opaque else {
            edits.replace(parameter.type_at, "uint");
            continue;
        };
        let (pixels, pointer) = pointer_type(image_type, access);
        edits.replace(parameter.type_at, &pointer);
        pixel_types.insert(format!("typedef struct {pixels} {{ uchar byte; }} {pixels};\n"));
    }
    let sampling = if sampled.is_empty() { String::new() } else { software::source(sampled) };
    Ok(sampling + &String::from_iter(pixel_types))
}

/// Each type and access has a struct of its own to point to, so that overloads stay apart.
fn pointer_type(image_type: ImageType, access: ArgAccess) -> (String, String) {
    // A GPU may read through its texture cache where a pointer is both `const` and `restrict`.
    let (suffix, constness, aliasing) = match access {
        ArgAccess::READ_ONLY => ("ro", "const ", "restrict"),
        ArgAccess::WRITE_ONLY => ("wo", "", "restrict"),
        _ => ("rw", "", ""),
    };
    let pixels = format!("clscope_pixels_{}_{suffix}", image_type.stem());
    let pointer = format!("__global {constness}{pixels} *{aliasing}");
    (pixels, pointer)
}

/// Unlike a sampler, an integer must be in `constant` memory at file scope, and cannot be in it
/// in most other places.
fn sampler_variable(unit: &Unit, at: usize, is_file_scope: bool, edits: &mut Edits) {
    let is_specifier =
        |&at: &usize| unit.tokens[at].is_any(&QUALIFIERS) || unit.has_at(at, "static");
    let before = (0..at).rev().take_while(is_specifier);
    for specifier in before.chain((at + 1..unit.tokens.len()).take_while(is_specifier)) {
        if !(is_file_scope && unit.has_at(specifier, "static")) {
            edits.replace(specifier, "");
        }
    }
    edits.replace(at, if is_file_scope { "__constant uint" } else { "uint" });
}

/// The compiler may not know the extensions that software images bring.
fn drop_extension_pragmas(unit: &Unit, edits: &mut Edits) -> Result<()> {
    for (at, token) in unit.tokens.iter().enumerate() {
        if token.kind == TokenKind::Directive
            && EXTENSIONS.iter().any(|name| token.text.contains(name))
        {
            edits.replace(at, "");
        } else if token.text.starts_with("image2d_") && token.text.contains("_msaa_") {
            return Err(token.unsupported("software images cannot be multisampled"));
        }
    }
    Ok(())
}
