//! piglit's kernels, as Debian installs them.

use std::path::{Path, PathBuf};
use std::{env, fs};

use clscope_clc::{Answers, Options, Source, Target, Tree, TypeKind, parse, preprocess};
use clscope_testkit::{Driver, Stack, run};

use crate::{assert_clang_agrees, faults};

/// These are templates, must fail, or need a header that Debian leaves out.
const LEFT_OUT: [&str; 4] = ["/doc_", "/template_", "/fail/", "/include-directories"];
const DEVICE: &str = "#define __OPENCL_C_VERSION__ 120\n#define __AMDGCN__ 1\n";

fn folder() -> PathBuf {
    format!("/usr/lib/{}-linux-gnu/piglit", env::consts::ARCH).into()
}

/// One of piglit's tests.
struct Case {
    path: PathBuf,
    text: String,
    options: String,
}

impl Case {
    fn read(path: PathBuf) -> Self {
        let own = fs::read_to_string(&path).unwrap();
        let setting = |key: &str| {
            let value = own.lines().find_map(|line| line.strip_prefix(key)?.strip_prefix(':'))?;
            value.split('#').next().map(str::trim)
        };
        let standard = if setting("clc_version_min") == Some("20") { " -cl-std=CL2.0" } else { "" };
        let options = setting("build_options").unwrap_or_default().to_owned() + standard;
        let other = setting("program_source_file").map(|name| path.with_file_name(name));
        let text = other.map_or(own.clone(), |other| fs::read_to_string(other).unwrap());
        Self { path, text, options }
    }

    fn parse(&self) -> Tree {
        let options = Options::parse(&self.options);
        let preprocessed = preprocess(&Source::new(&*self.text), &options, DEVICE, &Answers::new());
        assert_eq!(preprocessed.error, None, "{:?}", self.path);
        parse(preprocessed.tokens, Target::new(options.language()))
    }
}

fn find(folder: &Path, cases: &mut Vec<Case>) {
    let entries = fs::read_dir(folder).expect("piglit is missing: run scripts/setup-tests");
    for path in entries.map(|entry| entry.unwrap().path()) {
        let name = path.to_string_lossy();
        let is_test = name.ends_with(".cl") || name.ends_with(".program_test");
        if path.is_dir() {
            find(&path, cases);
        } else if is_test && !LEFT_OUT.iter().any(|part| name.contains(part)) {
            cases.push(Case::read(path));
        }
    }
}

#[test]
fn every_function_is_parsed_and_every_lvalue_has_a_type() {
    let mut cases = Vec::new();
    for part in ["tests/cl", "generated_tests/cl"] {
        find(&folder().join(part), &mut cases);
    }
    let mut functions = 0;
    for case in &cases {
        let tree = case.parse();
        assert_eq!(faults(&tree), [""; 0], "{:?}", case.path);
        let mut lvalues = tree.exprs().filter(|(_, expr)| expr.is_lvalue);
        let unknown = lvalues.find(|(_, expr)| *tree.types.kind(expr.ty) == TypeKind::Unknown);
        assert!(unknown.is_none(), "{:?}: {unknown:?}", case.path);
        functions += tree.functions().count();
    }
    assert!(cases.len() > 600 && functions > 3000, "{functions} in {} files", cases.len());
}

#[test]
fn printed_back_they_compile_to_the_same_code_and_pass() {
    let stack = Stack::of(Driver::Pocl);
    for name in ["calls-struct", "for-loop", "program-scope-arrays", "sizeof", "vector-load-int4"] {
        let case = Case::read(folder().join(format!("tests/cl/program/execute/{name}.cl")));
        let tree = case.parse();
        assert_clang_agrees(&tree, &case.text, &case.options);

        // The first comment has the inputs and the expected results.
        let (comment, _) = case.text.split_once("!*/").unwrap();
        let file = tempfile::Builder::new().suffix(".cl").tempfile().unwrap();
        fs::write(&file, format!("{comment}!*/{}", clscope_clc::print(&tree.tokens))).unwrap();
        let mut tester = stack.command(folder().join("bin/cl-program-tester"));
        run(tester.arg(file.path())).exits(0).prints(r#"PIGLIT: {"result": "pass" }"#);
    }
}
