//! For software images: makes pointers of images and integers of samplers.

use std::collections::BTreeSet;

use clscope_clc::tree::{Storage, SymbolKind};
use clscope_clc::{Edits, Result, TokenKind, Tree};
use clscope_spec::ImageType;
use clscope_spec::enums::{ArgAccess, ChannelOrder, ChannelType};

use super::calls::Sampled;
use super::declarations::{Declarations, Function, Mention};
use crate::program::{Mode, Opaque};
use crate::software;

/// An enum converts to and from `uint` as a sampler does, but is another type to overload on.
const SAMPLER_ENUM: &str =
    "typedef enum clscope_sampler { CLSCOPE_SAMPLER = 0x3f } clscope_sampler;\n";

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

/// Returns the code that must come before the program.
pub(super) fn rewrite(
    declarations: &Declarations,
    sampled: &Sampled,
    edits: &mut Edits,
) -> Result<String> {
    let tree = declarations.tree;
    drop_extension_pragmas(tree, edits)?;
    let overloads_on_sampler = |function: &Function| {
        function.signature.is_overloadable && function.images().count() < function.opaques.len()
    };
    let mut typedefs = BTreeSet::new();
    let mut sampler = "uint";
    if declarations.functions.iter().any(overloads_on_sampler) {
        sampler = "clscope_sampler";
        typedefs.insert(SAMPLER_ENUM.to_owned());
    }
    for mention in &declarations.mentions {
        let Mention { specifiers, opaque, symbol } = *mention;
        if specifiers.storage == Some(Storage::Typedef) {
            let end = (specifiers.span.end..tree.tokens.len()).find(|&at| tree.tokens[at].is(";"));
            edits.erase(specifiers.span.start..end.map_or(specifiers.span.end, |end| end + 1));
            continue;
        }
        // Unlike a sampler, an integer must be in `constant` memory at file scope, and cannot be in
        // it in most other places.
        let is_global = symbol.is_some_and(|symbol| {
            matches!(symbol.kind, SymbolKind::Variable) && tree[symbol.scope].parent.is_none()
        });
        let name = match opaque {
            Opaque::Sampler if is_global => format!("__constant {sampler}"),
            Opaque::Sampler => sampler.to_owned(),
            Opaque::Image(image_type, access) => {
                let (pixels, pointer) = pointer_type(image_type, access);
                typedefs.insert(format!("typedef struct {pixels} {{ uchar byte; }} {pixels};\n"));
                pointer
            }
        };
        for &at in &specifiers.keywords {
            if !(is_global && tree.tokens[at].is_any(&["static", "extern"])) {
                edits.replace(at, "");
            }
        }
        // A `typeof` names the new type by itself.
        if !tree.tokens[specifiers.type_at].is_any(&["typeof", "__typeof", "__typeof__"]) {
            edits.replace(specifiers.type_at, &name);
        }
    }
    let sampling = if sampled.is_empty() { String::new() } else { software::source(sampled) };
    Ok(sampling + &String::from_iter(typedefs))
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

/// The compiler may not know the extensions that software images bring.
fn drop_extension_pragmas(tree: &Tree, edits: &mut Edits) -> Result<()> {
    for (at, token) in tree.tokens.iter().enumerate() {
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
