//! Attributes that stand in for `#[test]`, and ignore a test whose driver or files are absent.

#![forbid(unsafe_code)]

use proc_macro::{TokenStream, TokenTree};

/// Makes `fn name(driver: Driver)` one test for each driver: `name::on_pocl` and so on.
///
/// It takes variants of `Driver`, as in `#[test_on(Pocl, Intel)]`, or `all` for `Driver::ALL`.
#[proc_macro_attribute]
pub fn test_on(drivers: TokenStream, function: TokenStream) -> TokenStream {
    let mut drivers = words(drivers);
    if drivers == ["all"] {
        drivers = ["Pocl", "Pocl7", "Intel", "Rusticl", "Oclgrind"].map(String::from).into();
    }
    assert!(!drivers.is_empty(), "name the drivers, or write `all`");
    let tests = drivers.iter().map(|driver| Test {
        name: format!("on_{}", driver.to_lowercase()),
        need: matches!(&**driver, "Pocl7" | "Intel").then_some("conda_forge"),
        argument: format!("::clscope_testkit::Driver::{driver}"),
    });
    expand(function, tests)
}

/// Makes `fn name()` the test `name::with_conda_forge` and so on.
///
/// `#[test_with(conda_forge)]` may use PoCL 7 and Intel's runtime, `#[test_with(shared)]` the
/// folder `../shared`, and `#[test_with(root)]` may change its user.
#[proc_macro_attribute]
pub fn test_with(need: TokenStream, function: TokenStream) -> TokenStream {
    let need = need.to_string();
    assert!(
        matches!(&*need, "conda_forge" | "shared" | "root"),
        "write `conda_forge`, `shared` or `root`"
    );
    let test = Test { name: format!("with_{need}"), need: Some(&need), argument: String::new() };
    expand(function, [test].into_iter())
}

struct Test<'a> {
    name: String,
    need: Option<&'a str>,
    argument: String,
}

/// The function, and a module of the same name with the tests that call it.
fn expand<'a>(mut function: TokenStream, tests: impl Iterator<Item = Test<'a>>) -> TokenStream {
    let words = words(function.clone());
    let callee = words.iter().skip_while(|word| *word != "fn").nth(1).expect("it is a function");
    let tests = tests.map(|Test { name, need, argument }| {
        let ignore = match need.filter(|need| env!("ABSENT").contains(need)) {
            Some("shared") => r#"#[ignore = "needs ../shared"]"#,
            Some("root") => r#"#[ignore = "needs root"]"#,
            Some(_) => r#"#[ignore = "needs drivers from conda-forge: see scripts/setup-tests"]"#,
            None => "",
        };
        format!("#[test] {ignore} fn {name}() {{ super::{callee}({argument}) }}")
    });
    let module = format!("mod {callee} {{ {} }}", tests.collect::<String>());
    function.extend(module.parse::<TokenStream>().expect("the module is valid Rust"));
    function
}

/// The identifiers that are outside of any brackets.
fn words(tokens: TokenStream) -> Vec<String> {
    let identifiers = tokens.into_iter().filter(|token| matches!(token, TokenTree::Ident(_)));
    identifiers.map(|token| token.to_string()).collect()
}
