//! Builds and their logs, on real drivers.

use std::fs;

use clscope::enums::{BinaryType, BuildStatus};
use clscope::{ErrorKind, Program, Severity, SourceFile, info};
use clscope_testkit::{Driver, test_on};

use crate::rig::{Rig, assert_fails, on_rig};

/// What the kernel `answer` of `program` stores.
fn answer(rig: &Rig, program: &Program) -> i32 {
    let (mut kernel, out) = (program.kernel("answer").unwrap(), rig.buffer(&[0]));
    kernel.set_arg(0, &out).unwrap();
    rig.run_once(&kernel);
    rig.contents(&out)[0]
}

#[test_on(all)]
fn a_built_program_tells_how_it_was_made(driver: Driver) {
    on_rig(driver, |rig| {
        let source =
            "kernel void answer(global int *out) { *out = VALUE; }\nkernel void other() {}";
        let program = Program::build(&rig.context, source, "-DVALUE=42").unwrap();
        assert_eq!(answer(&rig, &program), 42);
        assert_eq!(program.get(info::program::Source).unwrap(), source);
        assert!(program.get(info::program::KernelNames).unwrap().contains("other"));

        let build = program.build_on(&rig.device).unwrap();
        assert_eq!(build.get(info::build::Status).unwrap(), BuildStatus::SUCCESS);
        assert!(build.get(info::build::Options).unwrap().contains("-DVALUE=42"));
        assert_eq!(build.log().unwrap().diagnostics(), []);
        let sizes = program.get(info::program::BinarySizes).unwrap();
        assert_eq!(sizes, [build.binary().unwrap().unwrap().len()]);

        assert_fails(program.kernel("anwser"), "no kernel `anwser`; did you mean `answer`?");
        assert_fails(program.kernel("a\0"), "has a NUL at byte 1");
        assert_fails(Program::build(&rig.context, "int a;\0 int b;", ""), "<source> has a NUL");
    });
}

#[test_on(all)]
fn a_failed_build_shows_its_faults_in_the_source_and_in_headers(driver: Driver) {
    on_rig(driver, |rig| {
        let scratch = tempfile::tempdir().unwrap();
        let folder = scratch.path().join("my kernels");
        fs::create_dir(&folder).unwrap();
        fs::write(folder.join("tile.h"), "int width(void) {\n\treturn undefined_width;\n}\n")
            .unwrap();
        let text = b"\xef\xbb\xbf#include \"tile.h\"\r\nkernel void blur() {\r\n    /* \xe9 */ undefined_radius;\r\n}\r\n";
        fs::write(folder.join("blur.cl"), text).unwrap();

        let source = SourceFile::read(folder.join("blur.cl")).unwrap();
        let error = Program::build(&rig.context, source, "").unwrap_err();
        assert_eq!(error.kind(), ErrorKind::Build);
        let (shown, folder) = (error.to_string(), folder.display());
        let in_header = format!("--> {folder}/tile.h:2:9\n  |\n2 |     return undefined_width;\n");
        let in_source = format!(
            "error: use of undeclared identifier 'undefined_radius'\n --> {folder}/blur.cl:3:13\n  |\n\
             3 |     /* \u{fffd} */ undefined_radius;\n  |             ^^^^^^^^^^^^^^^^"
        );
        let raw = error.build_logs()[0].raw();
        assert!(shown.contains(&in_header) && shown.contains(&in_source), "{shown}\n{raw}");
        assert!(raw.contains("undefined_radius"));
    });
}

#[test_on(all)]
fn a_build_that_succeeds_keeps_its_warnings(driver: Driver) {
    on_rig(driver, |rig| {
        if rig.has_bug(&["rusticl"], "it keeps no log of a build that succeeds") {
            return;
        }
        // A driver's cache would swallow the warning.
        let source = format!("#warning take care\nkernel void k{}() {{}}", std::process::id());
        let program = Program::build(&rig.context, source, "").unwrap();
        let log = program.build_on(&rig.device).unwrap().log().unwrap();
        let [warning] = log.diagnostics() else { panic!("{}", log.raw()) };
        assert_eq!(warning.severity, Severity::Warning);
        assert!(log.to_string().contains("1 | #warning take care"), "{log}");
    });
}

#[test_on(all)]
fn a_missing_function_is_an_error_without_a_place(driver: Driver) {
    on_rig(driver, |rig| {
        if rig.has_bug(&["Oclgrind"], "it looks for functions only when a kernel is made") {
            return;
        }
        let source = "int absent(void); kernel void k(global int *out) { *out = absent(); }";
        let error = Program::build(&rig.context, source, "").unwrap_err();
        let log = &error.build_logs()[0];
        let [fault] = log.diagnostics() else { panic!("{}", log.raw()) };
        assert!(fault.message.contains("absent") && fault.location.is_none(), "{fault:?}");
    });
}

#[test_on(all)]
fn parts_compile_with_headers_and_link(driver: Driver) {
    on_rig(driver, |rig| {
        let compile = |source, header| {
            Program::compile(&rig.context, source, &[SourceFile::new("value.h", header)], "")
        };
        let main = "#include \"value.h\"\nkernel void answer(global int *out) { *out = value(); }";
        let main_part = compile(main, "int value(void);").unwrap();
        let other_part = compile("int value(void) { return 42; }", "").unwrap();
        let kind = main_part.build_on(&rig.device).unwrap().get(info::build::BinaryType);
        assert_eq!(kind.unwrap(), BinaryType::COMPILED_OBJECT);

        let program = Program::link(&rig.context, &[&main_part, &other_part], "").unwrap();
        assert_eq!(answer(&rig, &program), 42);

        let shown = compile(main, "int value(void);\nnonsense here;").unwrap_err().to_string();
        assert!(shown.contains("2 | nonsense here;"), "{shown}");
        if rig.has_bug(&["Oclgrind"], "it exits when a link fails") {
            return;
        }
        let rival = compile("int value(void) { return 43; }", "").unwrap();
        let twice = Program::link(&rig.context, &[&main_part, &other_part, &rival], "");
        assert_fails(twice, "clLinkProgram failed");
    });
}

/// `kernel void answer(global int *out) { *out = 42; }` in SPIR-V 1.0.
fn spirv() -> Vec<u8> {
    let [name_start, name_end] = [*b"answ", *b"er\0\0"].map(u32::from_le_bytes);
    let [int, void, pointer, signature, value, function, out, label] = [1, 2, 3, 4, 5, 6, 7, 8];
    let instructions: [(u32, &[u32]); 15] = [
        (17, &[4]),                                 // OpCapability Addresses
        (17, &[6]),                                 // OpCapability Kernel
        (14, &[2, 2]),                              // OpMemoryModel Physical64 OpenCL
        (15, &[6, function, name_start, name_end]), // OpEntryPoint Kernel
        (21, &[int, 32, 0]),                        // OpTypeInt
        (19, &[void]),                              // OpTypeVoid
        (32, &[pointer, 5, int]),                   // OpTypePointer CrossWorkgroup
        (33, &[signature, void, pointer]),          // OpTypeFunction
        (43, &[int, value, 42]),                    // OpConstant
        (54, &[void, function, 0, signature]),      // OpFunction
        (55, &[pointer, out]),                      // OpFunctionParameter
        (248, &[label]),                            // OpLabel
        (62, &[out, value]),                        // OpStore
        (253, &[]),                                 // OpReturn
        (56, &[]),                                  // OpFunctionEnd
    ];
    let mut words = vec![0x0723_0203, 0x0001_0000, 0, label + 1, 0];
    for (opcode, operands) in instructions {
        words.push((operands.len() as u32 + 1) << 16 | opcode);
        words.extend(operands);
    }
    bytemuck::cast_slice(&words).to_vec()
}

#[test_on(all)]
fn spirv_builds_where_the_device_takes_it(driver: Driver) {
    on_rig(driver, |rig| {
        // SAFETY: the module is valid.
        let built = unsafe { Program::build_il(&rig.context, &spirv(), "") };
        if !rig.device.get(info::device::IlVersion).is_ok_and(|list| list.contains("SPIR-V_1.0")) {
            return assert_eq!(built.unwrap_err().kind(), ErrorKind::Unsupported);
        }
        let program = built.unwrap();
        assert_eq!(answer(&rig, &program), 42);
        assert_eq!(*program.get(info::program::Il).unwrap(), *spirv());
    });
}

#[test]
fn files_that_are_no_source_say_so() {
    let scratch = tempfile::tempdir().unwrap();
    let read = |bytes: &[u8]| {
        fs::write(scratch.path().join("a.cl"), bytes).unwrap();
        SourceFile::read(scratch.path().join("a.cl"))
    };
    assert_fails(read(b"\xef\xbb\xbf \r\n"), "a.cl is empty");
    assert_eq!(read(b"\xff\xfek\0").unwrap(), read(b"k").unwrap());
    assert_fails(read(b"k\0e\0"), "a.cl is not text");
    assert_fails(read(b"\x7fELF\0"), "a.cl is not text");
    assert_fails(SourceFile::read(scratch.path().join("b.cl")), "b.cl: No such file");
    assert_fails(SourceFile::read(scratch.path()), "Is a directory");
    assert_fails(SourceFile::read("/dev/zero"), "larger than 64 MiB");
}
