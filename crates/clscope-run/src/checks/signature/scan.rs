//! What a program's source says of its kernels' parameters, without a build.
//!
//! The device is not asked about its macros, so a condition on one may be misjudged. What is read
//! here only raises suspicion.

use std::collections::{HashMap, HashSet};

use clscope_clc::tree::{Symbol, SymbolKind};
use clscope_clc::{AddressSpace, Answers, Options, Source, Target, Tree, TypeKind};
use clscope_spec::argument::Declaration;
use clscope_spec::enums::{ArgAccess, ArgAddressSpace};
use clscope_spec::flags::ArgQualifiers;

#[derive(Default)]
pub(super) struct Scan {
    /// None for a parameter whose type cannot be named.
    kernels: HashMap<String, Vec<Option<Declaration>>>,
    /// Of the typedefs at file scope, and of the types of kernels' parameters.
    sizes: HashMap<String, usize>,
    typedefs: HashSet<String>,
}

impl Scan {
    /// `predefined` is lines of source that stand in for the device's macros.
    pub(super) fn of(source: &Source, predefined: &str, is_64_bit: bool) -> Self {
        let options = Options::parse(&source.options);
        let tokens = clscope_clc::preprocess(source, &options, predefined, &Answers::new()).tokens;
        let tree =
            clscope_clc::parse(tokens, Target { is_64_bit, ..Target::new(options.language()) });
        let size = |symbol: &Symbol| usize::try_from(tree.types.layout(symbol.ty)?.size).ok();
        let mut scan = Self::default();
        for (_, symbol) in tree.symbols().filter(|(_, one)| tree[one.scope].parent.is_none()) {
            let name = symbol.name.to_string();
            match &symbol.kind {
                SymbolKind::Typedef => {
                    // A typedef may also hide a pointer, which takes a buffer and not its size.
                    let is_value = tree.types.element(symbol.ty).is_none();
                    scan.sizes
                        .extend(size(symbol).filter(|_| is_value).map(|size| (name.clone(), size)));
                    scan.typedefs.insert(name);
                }
                SymbolKind::Function(signature) if signature.is_kernel => {
                    let parameters = signature.parameters.iter().map(|&parameter| {
                        let declaration = declaration(&tree, &tree[parameter])?;
                        let sized = size(&tree[parameter])
                            .map(|size| (declaration.type_name.clone(), size));
                        scan.sizes.extend(sized);
                        Some(declaration)
                    });
                    let parameters = parameters.collect();
                    scan.kernels.insert(name, parameters);
                }
                _ => {}
            }
        }
        scan
    }

    /// None also if the kernel has been read with another `count` of parameters than it has.
    pub(super) fn parameter(&self, kernel: &str, count: u32, index: u32) -> Option<Declaration> {
        let parameters = self.kernels.get(kernel).filter(|all| all.len() == count as usize)?;
        parameters.get(index as usize)?.clone()
    }

    pub(super) fn size_of(&self, type_name: &str) -> Option<usize> {
        self.sizes.get(type_name).copied()
    }

    pub(super) fn has_typedef(&self, name: &str) -> bool {
        self.typedefs.contains(name)
    }
}

/// As `clGetKernelArgInfo` would describe it, but with typedefs seen through.
fn declaration(tree: &Tree, parameter: &Symbol) -> Option<Declaration> {
    let (types, mut ty) = (&tree.types, parameter.ty);
    let access = ty.qualifiers.access.unwrap_or(ArgAccess::READ_ONLY);
    let (mut address, mut qualifiers, mut star) =
        (ArgAddressSpace::GLOBAL, ArgQualifiers::empty(), "");
    let has_access = matches!(types.kind(ty), TypeKind::Image(_) | TypeKind::Pipe(_));
    match *types.kind(ty) {
        TypeKind::Pointer(target) => {
            (ty, star) = (target, "*");
            if target.qualifiers.space == Some(AddressSpace::Local) {
                address = ArgAddressSpace::LOCAL;
            }
        }
        TypeKind::Pipe(packet) => (ty, qualifiers) = (packet, ArgQualifiers::PIPE),
        TypeKind::Image(_) => {}
        _ => address = ArgAddressSpace::PRIVATE,
    }
    ty.qualifiers = Default::default();
    Some(Declaration {
        name: parameter.name.to_string(),
        type_name: types.spelling(ty)? + star,
        address,
        access: if has_access { access } else { ArgAccess::NONE },
        qualifiers,
    })
}

#[cfg(test)]
mod tests {
    use clscope_clc::Source;
    use clscope_spec::argument::Kind;
    use clscope_spec::enums::MemType;

    use super::Scan;

    fn scan(text: &[u8]) -> Scan {
        Scan::of(&Source::new(text).with_options("-DWIDE"), "#define cl_khr_fp64 1\n", true)
    }

    #[test]
    fn reads_parameters_past_comments_and_attributes() {
        let scan = scan(
            b"// kernel void blur(int wrong) {}
              __kernel __attribute__((reqd_work_group_size(8, 8, 1))) void blur(
                  __global const float *restrict in, /* a, b */ __read_only image2d_t image,
                  __local int* tile, const unsigned int count) {}",
        );
        let kinds: Vec<_> =
            (0..).map_while(|index| Some(scan.parameter("blur", 4, index)?.kind())).collect();
        assert_eq!(scan.parameter("blur", 4, 3).unwrap().name, "count");
        assert_eq!(kinds[..3], [Kind::Buffer, Kind::Image(Some(MemType::IMAGE2D)), Kind::Local]);
        assert!(matches!(kinds[3..], [Kind::Value { size: Some(4), .. }]));
    }

    #[test]
    fn lays_structs_out_with_their_padding() {
        let scan = scan(
            b"typedef double real;
              typedef struct { char tag; float3 position; real a, b[2]; } Body;
              struct Pair { short first; int second; };
              kernel void k(struct Pair pair);",
        );
        let sizes = ["real", "Body", "struct Pair"].map(|name| scan.size_of(name));
        assert_eq!(sizes, [Some(8), Some(64), Some(8)]);
    }

    #[test]
    fn follows_the_preprocessor_and_says_nothing_of_a_misjudged_kernel() {
        let scan = scan(
            b"#if WIDE && cl_khr_fp64\ntypedef double real;\n#else\ntypedef float real;\n#endif
              #include <missing.h>
              typedef struct __attribute__((packed)) { char a; int b; } Packed;
              typedef global int *pointer;
              #define ARGUMENTS(name) global int *name, int name##_step
              kernel void some(int a,\n#if __VENDOR__\nint b,\n#endif\nint c) {}
              kernel void other(ARGUMENTS(x), int c) {}",
        );
        let sizes = ["real", "Packed", "pointer"].map(|name| scan.size_of(name));
        assert_eq!(sizes, [Some(8), Some(5), None]);
        assert_eq!(scan.parameter("other", 3, 1).unwrap().name, "x_step");
        assert_eq!(scan.parameter("some", 3, 1), None);
    }

    #[test]
    fn survives_source_that_stops_anywhere() {
        let source = "typedef struct { int é[99999999999999999999], ; } S; /* \" */
                      kernel void k(,S s) { \"";
        for end in 0..=source.len() {
            assert_eq!(scan(&source.as_bytes()[..end]).size_of("S"), None, "at {end}");
        }
    }
}
