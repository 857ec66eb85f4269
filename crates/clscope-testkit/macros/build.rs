//! Tells the attributes what this machine lacks: a test can only be ignored at compile time.

#[path = "../src/places.rs"]
#[allow(unreachable_pub, reason = "the test kit exports them")]
mod places;

fn main() {
    let drivers = ["pocl7", "intel"].map(|name| places::tools().join(name).join(".complete"));
    let shared = [places::root().join("../shared/dumps")];
    let mut absent = Vec::new();
    for (need, paths) in [("conda_forge", &drivers[..]), ("shared", &shared[..])] {
        if paths.iter().all(|path| path.exists()) {
            paths.iter().for_each(|path| println!("cargo::rerun-if-changed={}", path.display()));
        } else {
            // Not watched, as Cargo would then rebuild every test on every run.
            absent.push(need);
        }
    }
    // Whoever compiles the tests runs them.
    let id = std::process::Command::new("id").arg("-u").output();
    if !id.is_ok_and(|id| id.stdout == b"0\n") {
        absent.push("root");
    }
    println!("cargo::rustc-env=ABSENT={}", absent.join(" "));
    println!("cargo::rerun-if-env-changed=CLSCOPE_TEST_TOOLS");
}
