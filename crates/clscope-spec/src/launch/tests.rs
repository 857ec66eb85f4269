use proptest::collection::vec;
use proptest::test_runner::{Config, RngSeed};
use proptest::{prop_assert, prop_assert_eq, proptest};

use super::{
    Geometry, Limits, Problem, choose_local, explain, options_allow_non_uniform, problems,
    round_up, shrink_local,
};
use crate::ErrorCode;

fn gpu() -> Limits {
    Limits {
        work_item_sizes: vec![1024, 1024, 64],
        device_work_group_size: 1024,
        kernel_work_group_size: 256,
        preferred_multiple: 32,
        non_uniform: false,
        device_local_memory: 49152,
        ..Limits::default()
    }
}

fn geometry<'a>(global: &'a [usize], local: &'a [usize]) -> Geometry<'a> {
    Geometry { global, local: (!local.is_empty()).then_some(local), offset: None }
}

#[track_caller]
fn only_problem(global: &[usize], local: &[usize], limits: &Limits) -> Problem {
    let mut found = problems(&geometry(global, local), limits);
    assert_eq!(found.len(), 1, "{found:?}");
    found.remove(0)
}

#[test]
fn uneven_groups_name_the_dimension_and_the_rounded_size() {
    let problem = only_problem(&[1920, 1080], &[16, 16], &gpu());
    assert_eq!(problem.id, "uneven-work-groups");
    assert_eq!(
        problem.message,
        "global size 1080 in dimension 1 is not a multiple of local size 16"
    );
    assert_eq!(problem.help, "round the global size up to 1088 and check bounds in the kernel");
}

#[test]
fn the_help_mends_every_uneven_dimension() {
    let help = only_problem(&[100, 1080], &[16, 16], &gpu()).help;
    assert!(help.contains("up to 112x1088"), "{help}");
}

#[test]
fn uneven_groups_are_fine_where_the_device_and_the_program_allow_them() {
    let limits = Limits { non_uniform: true, ..gpu() };
    assert_eq!(problems(&geometry(&[100], &[16]), &limits), []);
    assert!(options_allow_non_uniform("-DA -cl-std=CL3.0"));
    assert!(!options_allow_non_uniform(""));
    assert!(!options_allow_non_uniform("-cl-std=CL1.2"));
    assert!(!options_allow_non_uniform("-cl-std=CL2.0 -cl-uniform-work-group-size"));
}

#[test]
fn a_large_group_names_the_tighter_limit() {
    let problem = only_problem(&[64, 64], &[32, 32], &gpu());
    assert!(problem.message.ends_with("1024 work-items, and CL_KERNEL_WORK_GROUP_SIZE is 256"));
    assert_eq!(problem.help, "use local size 16x16");

    let limits = Limits { kernel_work_group_size: 1024, ..gpu() };
    let message = only_problem(&[64, 64], &[64, 64], &limits).message;
    assert!(message.ends_with("CL_DEVICE_MAX_WORK_GROUP_SIZE is 1024"), "{message}");
}

#[test]
fn a_long_side_names_its_own_limit() {
    let problem = only_problem(&[1, 1, 128], &[1, 1, 128], &gpu());
    assert_eq!(problem.code, ErrorCode::INVALID_WORK_ITEM_SIZE);
    assert!(problem.message.ends_with("CL_DEVICE_MAX_WORK_ITEM_SIZES[2], which is 64"));
    assert_eq!(problem.help, "use local size 1x1x64");
}

#[test]
fn a_required_size_is_the_one_to_use() {
    let limits = Limits { compile_work_group_size: [8, 4, 1], ..gpu() };
    assert_eq!(only_problem(&[64, 64], &[4, 4], &limits).help, "use local size 8x4");
    assert_eq!(
        only_problem(&[64], &[8], &limits).help,
        "launch in 2 dimensions with local size 8x4"
    );
    assert_eq!(problems(&geometry(&[64, 64], &[8, 4]), &limits), []);
    assert_eq!(choose_local(&[64, 64], &limits), [8, 4]);
}

#[test]
fn without_a_local_size_the_required_one_applies() {
    let limits = Limits { compile_work_group_size: [8, 4, 1], ..gpu() };
    let legal = geometry(&[64, 64], &[]);
    assert_eq!(problems(&legal, &limits), []);
    assert_eq!(only_problem(&[64, 62], &[], &limits).id, "uneven-work-groups");
    assert_eq!(only_problem(&[64], &[], &limits).id, "required-work-group-size");

    let refusal = explain(&legal, &limits, ErrorCode::INVALID_WORK_GROUP_SIZE).unwrap();
    assert!(refusal.message.starts_with("the driver refuses a NULL local size"));
    assert_eq!(refusal.help, "use local size 8x4");
    assert_eq!(explain(&legal, &limits, ErrorCode::OUT_OF_RESOURCES), None);
}

#[test]
fn a_required_size_is_held_to_the_device_and_not_to_the_kernel_limit() {
    let limits = Limits { compile_work_group_size: [32, 32, 1], ..gpu() };
    assert_eq!(problems(&geometry(&[64, 64], &[32, 32]), &limits), []);
    let limits = Limits { compile_work_group_size: [64, 64, 1], ..gpu() };
    let help = only_problem(&[64, 64], &[64, 64], &limits).help;
    assert_eq!(help, "require at most 16x16 in the kernel");
}

#[test]
fn ranges_must_fit_the_device() {
    let old = Limits { address_bits: 16, empty_range: false, ..gpu() };
    assert_eq!(only_problem(&[], &[], &old).id, "work-dimensions");
    assert_eq!(only_problem(&[1; 4], &[], &old).id, "work-dimensions");
    assert_eq!(only_problem(&[4, 0], &[], &old).id, "empty-range");
    assert_eq!(only_problem(&[65536], &[], &old).id, "global-size-too-large");
    assert_eq!(only_problem(&[4], &[0], &old).id, "empty-work-group");
    let shifted = Geometry { global: &[65000], local: None, offset: Some(&[536]) };
    assert_eq!(problems(&shifted, &old)[0].help, "use an offset of at most 535");
}

#[test]
fn a_code_is_explained_only_by_a_rule_that_can_cause_it() {
    let limits = Limits { kernel_local_memory: 50000, ..gpu() };
    let id = |code| explain(&geometry(&[100], &[16]), &limits, code).map(|problem| problem.id);
    assert_eq!(id(ErrorCode::INVALID_WORK_GROUP_SIZE), Some("uneven-work-groups"));
    assert_eq!(id(ErrorCode::OUT_OF_RESOURCES), Some("local-memory-too-large"));
    assert_eq!(id(ErrorCode::INVALID_KERNEL_ARGS), None);
}

#[test]
fn chosen_groups_follow_the_shape_of_the_range() {
    assert_eq!(choose_local(&[1_000_000], &gpu()), [256]);
    assert_eq!(choose_local(&[1920, 1080], &gpu()), [32, 8]);
    assert_eq!(choose_local(&[3, 1000], &gpu()), [4, 64]);
    assert_eq!(choose_local(&[1, 1, 1000], &gpu()), [1, 1, 64]);
}

#[test]
fn rounding_reports_overflow() {
    assert_eq!(round_up(&[usize::MAX], &[2]), None);
    assert_eq!(round_up(&[usize::MAX], &[1]), Some(vec![usize::MAX]));
    assert_eq!(round_up(&[4], &[0]), None);
}

proptest! {
    #![proptest_config(Config {
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..Config::default()
    })]

    #[test]
    fn chosen_and_suggested_sizes_always_work(
        sizes in vec((1..100_000usize, 0..5000usize), 1..=3),
        work_item_sizes in vec(1..2000usize, 3),
        kernel_work_group_size in 1..2000usize,
        preferred_multiple in 0..300usize,
    ) {
        let limits = Limits { work_item_sizes, kernel_work_group_size, preferred_multiple, ..gpu() };
        let (global, wanted): (Vec<_>, Vec<_>) = sizes.into_iter().unzip();
        for local in [choose_local(&global, &limits), shrink_local(&wanted, &limits)] {
            let rounded = round_up(&global, &local).unwrap();
            prop_assert_eq!(problems(&geometry(&rounded, &local), &limits), []);
            prop_assert!((0..global.len()).all(|d| rounded[d] - global[d] < local[d]));
        }
    }
}
