//! The rewriter, with `cpp` in the place of a device's compiler.

use std::cell::Cell;
use std::fs;
use std::process::Command;

use clscope_images::{Cache, Constant, Device, Error, Lowered, Lowering, Mode, Source, Variant};
use clscope_spec::ImageFormat;
use clscope_spec::enums::{ChannelOrder, ChannelType};
use clscope_testkit::run;
use proptest::prelude::{ProptestConfig, proptest};
use proptest::sample::select;
use proptest::test_runner::RngSeed;

/// A device that has one macro.
struct Cpp {
    definition: &'static str,
    probes: Cell<u32>,
}

impl Cpp {
    fn with(definition: &'static str) -> Self {
        Self { definition, probes: Cell::new(0) }
    }

    fn preprocess(&self, source: &str) -> Option<String> {
        let file = tempfile::NamedTempFile::new().unwrap();
        fs::write(&file, source).unwrap();
        let outcome = run(Command::new("cpp").args(["-P", "-D", self.definition]).arg(file.path()));
        (outcome.status == Some(0)).then_some(outcome.stdout)
    }
}

impl Device for Cpp {
    fn identity(&self) -> String {
        self.definition.to_owned()
    }

    fn max_parameter_size(&self) -> u64 {
        1024
    }

    fn kernel_names(&self, source: &str, _: &str) -> Option<String> {
        self.probes.set(self.probes.get() + 1);
        Some(self.preprocess(source)?.replace('(', ";"))
    }
}

fn lower(mode: Mode, text: &str) -> Result<Option<Lowered>, Error> {
    Lowering::new(mode, &Cpp::with("A")).lower(&Source::new(text))
}

#[track_caller]
fn assert_holds(text: &str, wanted: &str) {
    let code =
        |text: &str| -> String { text.lines().filter(|line| !line.starts_with("#line")).collect() };
    let squeezed = |text: &str| code(text).split_whitespace().collect::<String>();
    let (_, program) = text.split_once("\"<source>\"").unwrap();
    assert!(squeezed(program).contains(&squeezed(wanted)), "no `{wanted}` in {program}");
}

#[test]
fn a_program_without_images_is_untouched_and_costs_no_probe() {
    let device = Cpp::with("A");
    let text = "#ifdef cl_khr_fp64\n#endif\nkernel void k(global int *a) {}";
    for mode in [Mode::Queries, Mode::Software] {
        let lowering = Lowering::new(mode, &device);
        assert!(lowering.lower(&Source::new(text)).unwrap().is_none());
        assert!(lower(mode, "// image2d_t\nconstant char s[] = \"image2d_t\";").unwrap().is_none());
    }
    assert_eq!(device.probes.get(), 0);
}

#[test]
fn the_answers_of_a_probe_are_kept_for_the_device_and_options() {
    let folder = tempfile::tempdir().unwrap();
    let (device, cache) = (Cpp::with("VERSION=300"), Cache::in_folder(folder.path()));
    let lowering = Lowering::new(Mode::Queries, &device).with_cache(cache);
    let text = "#if VERSION > 300\n#error new\n#elif VERSION == 300\nkernel void k(image2d_t a) {}\n#endif";
    for (options, probes) in [("", 1), ("-DOTHER", 1), ("-cl-std=CL2.0", 2)] {
        let source = Source::new(text).with_options(options);
        assert_eq!(lowering.lower(&source).unwrap().unwrap().kernels.len(), 1);
        assert_eq!(device.probes.get(), probes, "with `{options}`");
    }
}

#[test]
fn a_question_that_was_reached_by_a_wrong_guess_does_no_harm() {
    let text = "#ifndef A\n#if unknown(1)\n#endif\n#endif\nkernel void k(image2d_t a) {}";
    assert!(lower(Mode::Queries, text).unwrap().is_some());
}

#[test]
fn one_source_serves_devices_whose_macros_differ() {
    let text = "kernel void k(image2d_t a, global int *n) {\n#ifdef WIDE\n*n = get_image_width(a);\n\
        #else\n*n = get_image_height(a);\n#endif\n}";
    let (wide, tall) = (Cpp::with("WIDE"), Cpp::with("TALL"));
    let lowering = Lowering::new(Mode::Queries, &wide).with_device(&tall);
    let lowered = lowering.lower(&Source::new(text)).unwrap().unwrap();
    for (device, slot) in [(&wide, "slots_a.s0"), (&tall, "slots_a.s1")] {
        let seen = device.preprocess(&lowered.text).unwrap();
        assert!(seen.contains(slot) && seen.matches("*n =").count() == 1, "{seen}");
    }
}

#[test]
fn calls_pass_the_slots_of_the_overload_that_they_fit() {
    let text = "
        __attribute__((overloadable)) int f(int, int);
        __attribute__((overloadable)) int f(image2d_t, image1d_array_t);
        kernel void k(image2d_t a, int n, image1d_array_t b, image2d_t c) {
            int g(image2d_t);
            f(f(a, (b)), n) + g(n > 1 ? a : c) + get_image_array_size(b) + get_image_depth(a);
        }";
    let lowered = lower(Mode::Queries, text).unwrap().unwrap();
    assert_holds(&lowered.text, "f(f(a, (b), clscope_slots_a, clscope_slots_b), n)");
    assert_holds(&lowered.text, "int g(image2d_t, int8 clscope_slots_0);");
    assert_holds(&lowered.text, "g(n > 1 ? a : c, (n > 1 ? clscope_slots_a : clscope_slots_c))");
    assert_holds(&lowered.text, "((size_t)clscope_slots_b.s2) + get_image_depth(a)");
    let indexes = lowered.kernels[0].parameters.iter().map(|image| (image.index, image.slots));
    assert!(indexes.eq([(0, Some(4)), (2, Some(5)), (3, Some(6))]));
    assert!(lowered.imports_images);
}

#[test]
fn samplers_become_integers_in_a_space_that_allows_them() {
    let text = "typedef const sampler_t fixed;
        static fixed a = CLK_FILTER_LINEAR;
        constant sampler_t b = 2;
        void f(const sampler_t c) { __constant sampler_t d = (sampler_t)4; g((sampler_t)2); }";
    let wanted = "static __constant uint a = 0x20; __constant uint b = 2;
        void f(uint c) { uint d = (uint)4; g((uint)2); }";
    assert_holds(&lower(Mode::Software, text).unwrap().unwrap().text, wanted);
}

#[test]
fn a_variant_has_one_kernel_and_its_constants() {
    let text = "kernel void other(image2d_t a) {} int f(image2d_t a) { return 1; }
        kernel void k(sampler_t s, image2d_t a) { f(a); }";
    let format = Constant::Format(ImageFormat::new(ChannelOrder::RGBA, ChannelType::FLOAT));
    let variant = Variant { kernel: "k".into(), constants: vec![Constant::Sampler(0x12), format] };
    let device = Cpp::with("A");
    let lowering = Lowering::new(Mode::Software, &device);
    let text = lowering.specialize(&Source::new(text), &variant).unwrap().unwrap().text;
    assert_holds(&text, "{ s = 0x12; clscope_slots_a.s56 = (int2)(0x10b5, 0x10de); f(");
    assert_holds(&text, "int __attribute__((always_inline)) f(");
    assert!(!text.contains("other"));
}

#[test]
fn only_variables_that_outlast_a_launch_count_as_state() {
    for (declaration, has_state) in [
        ("struct s { int a; }; constant int n = 1; static void f(void) {}", false),
        ("global int n;", true),
        ("int n __attribute__((aligned(8)));", true),
        ("void f(void) { static global int n; }", true),
    ] {
        let text = format!("{declaration} kernel void k(image2d_t a) {{}}");
        let source = Source::new(text).with_options("-cl-std=CL2.0");
        let lowered = Lowering::new(Mode::Software, &Cpp::with("A")).lower(&source);
        assert_eq!(lowered.unwrap().unwrap().has_state, has_state, "{declaration}");
    }
}

#[test]
fn what_cannot_be_followed_is_refused_at_its_line() {
    for (text, reason) in [
        ("void f(image2d_t a) {\nimage2d_t b = a; }", "<source>:2: an image can only be"),
        ("void f(image2d_t a, int n) { get_image_width(n++ ? a : a); }", "cannot tell which image"),
        ("void f(image2d_t *a);", "`*` cannot go with `image2d_t`"),
        ("void f(image2d_msaa_t a);", "cannot be multisampled"),
    ] {
        let error = lower(Mode::Software, text).unwrap_err().to_string();
        assert!(error.contains(reason), "{error}");
    }
}

#[test]
fn code_that_is_not_parsed_stays_unless_images_may_reach_it() {
    let kernel = "kernel void k(image2d_t a) {}";
    let lowered = lower(Mode::Queries, &format!("int f(int a) {{ a @ 1; }} {kernel}"));
    assert_holds(&lowered.unwrap().unwrap().text, "{ a @ 1; }");
    for text in ["int f(image2d_t a) { a @ 1; }", "int f(image2d_t a @) {}", "void f() { k @ 1; }"]
    {
        let error = lower(Mode::Queries, &format!("{kernel}\n{text}")).unwrap_err();
        assert!(error.blames_source() && error.to_string().starts_with("<source>:2: expected"));
    }
}

#[test]
fn a_program_may_query_unless_all_its_tokens_are_known_and_none_does() {
    for (text, may_query) in [
        ("void f(image2d_t a) { /* get_image_width(a) */ }", false),
        ("#ifndef A\nint f(image2d_t a) { return get_image_width(a); }\n#endif", false),
        ("#define Q(x) get_##x##_width\nint f(image2d_t a) { return Q(image)(a); }", true),
        ("#include <the_driver_s_own.h>\nvoid f(image2d_t a) {}", true),
    ] {
        let device = Cpp::with("A");
        let lowering = Lowering::new(Mode::Queries, &device);
        assert_eq!(lowering.may_query(&Source::new(text)), may_query, "{text}");
    }
}

const PIECES: [&str; 32] = [
    "\n#define ",
    "\n#if 1",
    "\n#else",
    "\n#endif",
    "\n#line ",
    "\n",
    "#",
    "##",
    "(",
    ")",
    "()",
    "{",
    "}",
    "{}",
    ",",
    ";",
    "?",
    ":",
    "...",
    "\"",
    "\\",
    "é",
    " a ",
    "f(",
    "f(image2d_t a)",
    "kernel ",
    "typedef ",
    "image2d_t ",
    "sampler_t ",
    "get_image_dim(a)",
    "read_imagef(a,",
    "_Pragma(",
];

proptest! {
    #![proptest_config(ProptestConfig { cases: 1500, rng_seed: RngSeed::Fixed(1), ..Default::default() })]

    #[test]
    fn any_text_is_lowered_or_refused_with_its_place(
        pieces in proptest::collection::vec(select(&PIECES[..]), 0..14),
    ) {
        match lower(Mode::Software, &pieces.concat()) {
            Ok(_) | Err(Error::Probe(_)) => {}
            Err(error) => assert!(error.to_string().contains(": "), "{error}"),
        }
    }
}
