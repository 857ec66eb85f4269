//! `.icd` files and the libraries that they name.

use std::fs;
use std::os::unix::fs::symlink;
use std::path::{Path, PathBuf};
use std::process::Command;

use clscope_testkit::{Loader, Mock, Stack, compile_library, root, run};

use super::{Report, assert_cured, good};

fn with_file(name: &str, content: impl AsRef<[u8]>) -> Stack {
    let stack = Stack::of_mock(&good());
    fs::write(stack.vendors().join(name), content).unwrap();
    stack
}

/// Copies `library` to `path` below `folder`.
fn copy_to(folder: &Path, path: &str, library: &Path) -> PathBuf {
    let target = folder.join(path);
    fs::create_dir_all(target.parent().unwrap()).unwrap();
    fs::copy(library, &target).unwrap();
    target
}

#[test]
fn a_file_that_names_a_library_that_is_gone_is_disabled_whatever_its_name() {
    for name in ["old.icd", "it's $(a) `file`\n\x1b.icd"] {
        assert_cured(&with_file(name, "/gone/lib.so\n"), "library-missing", "/gone/lib.so", 1);
    }
}

#[test]
fn stray_bytes_are_judged_as_each_loader_reads_them() {
    let library = Mock::new().build().display().to_string();
    for loader in Loader::ALL {
        let stack = |content: String| with_file("x.icd", content).under(loader);
        assert_cured(&stack(format!("{library}\r\n")), "icd-malformed", r#".so\r""#, 2);
        assert_cured(&stack(format!("{library} \n")), "icd-malformed", ".so \"", 2);
        assert_cured(&stack(format!("\u{feff}{library}")), "icd-malformed", r"\xef\xbb\xbf", 2);

        let second_line = stack(format!("{library}\n\n"));
        if loader == Loader::OclIcd {
            let report = Report::of(&second_line);
            assert_eq!(report.finding("icd-malformed")["severity"], "note");
            assert_eq!(report.working_devices(), 2);
        } else {
            assert_cured(&second_line, "icd-malformed", r#".so\n""#, 2);
        }
    }
}

#[test]
fn an_empty_file_and_a_dangling_link_are_disabled() {
    assert_cured(&with_file("x.icd", ""), "icd-empty", "x.icd", 1);
    let stack = Stack::of_mock(&good());
    symlink("/gone/x.icd", stack.vendors().join("x.icd")).unwrap();
    assert_cured(&stack, "icd-unreadable", "is gone", 1);
}

#[test]
fn a_file_that_is_a_pipe_hangs_the_loader_and_not_doctor() {
    let stack = Stack::of_mock(&good());
    run(Command::new("mkfifo").arg(stack.vendors().join("x.icd"))).exits(0);
    assert_cured(&stack, "icd-unreadable", "no regular file", 1);
}

#[test]
fn a_bare_name_that_is_only_under_rocms_folder_gets_its_path() {
    let rocm = tempfile::tempdir().unwrap();
    copy_to(rocm.path(), "lib/libamdocl64.so", &Mock::new().build());
    let stack = Stack::empty().with_library("libamdocl64.so").env("ROCM_PATH", rocm.path());
    assert_cured(&stack, "library-not-on-path", "lib/libamdocl64.so", 1);
}

#[test]
fn nvidias_library_without_its_file_is_registered() {
    let folder = tempfile::tempdir().unwrap();
    copy_to(folder.path(), "libnvidia-opencl.so.1", &Mock::new().build());
    let stack = Stack::of_mock(&good()).env("LD_LIBRARY_PATH", folder.path());
    assert_cured(&stack, "driver-not-registered", "libnvidia-opencl", 2);
    assert!(stack.vendors().join("nvidia.icd").exists());
}

#[test]
fn a_missing_dependency_is_named_and_found_where_it_can_be() {
    let source = root().join("crates/clscope-testkit/mock/driver.c");
    let needed = compile_library(&source, &["-Wl,-soname,libneeded.so.7"]);
    let driver = compile_library(&source, &["-Wl,--no-as-needed", needed.to_str().unwrap()]);
    let stack = Stack::of_mock(&good()).with_library(driver.to_str().unwrap());
    assert!(Report::of(&stack).fix("dependency-missing", "libneeded.so.7").contains("libneeded"));

    let rocm = tempfile::tempdir().unwrap();
    copy_to(rocm.path(), "lib/libneeded.so.7", &needed);
    assert_cured(&stack.env("ROCM_PATH", rocm.path()), "dependency-missing", "libneeded.so.7", 2);
}

#[test]
fn a_library_for_another_processor_or_of_another_kind_is_told_apart() {
    const MACHINE_FIELD: usize = 18;
    const RISC_V: u8 = 243;
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("libodd.so");
    let stack = || Stack::of_mock(&good()).with_library(file.to_str().unwrap());

    let mut image = fs::read(Mock::new().build()).unwrap();
    image[MACHINE_FIELD] = RISC_V;
    fs::write(&file, image).unwrap();
    assert_cured(&stack(), "wrong-architecture", "riscv64", 1);
    fs::write(&file, "<html>404</html>").unwrap();
    assert_cured(&stack(), "library-invalid", "not a shared library", 1);
    assert_cured(&with_file("x.icd", "libm.so.6"), "not-a-driver", "clIcdGetPlatformIDsKHR", 1);
}

#[test]
fn an_undefined_symbol_matters_only_to_loaders_that_bind_at_once() {
    let stack = || Stack::of_mock(&good()).with_mock(&Mock::new().set("memcpy", "absent_memcpy"));
    assert_cured(&stack().under(Loader::Khronos), "load-failed", "absent_memcpy", 1);
    assert_cured(&stack(), "driver-exited", "absent_memcpy", 1);
}

#[test]
fn a_driver_that_is_registered_twice_is_a_problem_only_for_ocl_icd() {
    let stack = || Stack::of_mock(&good()).with_mock(&good());
    assert_cured(&stack(), "driver-registered-twice", "twice", 1);
    let report = Report::of(&stack().under(Loader::Khronos));
    assert_eq!((report.problems(), report.working_devices()), (vec![], 1));
}
