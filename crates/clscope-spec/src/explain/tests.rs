//! The tables against the registry.

use std::collections::HashSet;

use super::calls::{Calls, VARIANTS};
use super::{Cause, causes, explanations, meaning, tables};
use crate::ErrorCode;
use crate::registry::{self, ERRORS};

fn all_causes() -> impl Iterator<Item = &'static Cause> {
    tables::all().flat_map(|explanation| explanation.causes)
}

fn all_texts() -> impl Iterator<Item = &'static str> {
    let meanings = tables::all().map(|explanation| explanation.meaning);
    meanings.chain(all_causes().flat_map(|cause| [cause.problem, cause.fix]))
}

fn problems(code: ErrorCode, call: &str) -> String {
    causes(code, call).map(|cause| cause.problem).collect()
}

#[test]
fn every_name_in_the_registry_has_one_explanation() {
    let mut explained: Vec<_> = tables::all().map(|explanation| explanation.name).collect();
    let mut expected: Vec<_> = ERRORS.members.iter().map(|error| error.name).collect();
    expected.push("-9999");
    explained.sort_unstable();
    expected.sort_unstable();
    assert_eq!(explained, expected);
}

#[test]
fn every_error_in_use_has_causes() {
    for explanation in tables::all() {
        let name = explanation.name;
        let needs_none = name == "CL_SUCCESS" || name.starts_with("CL_ERROR_RESERVED");
        assert_eq!(explanation.causes.is_empty(), needs_none, "{name}");
    }
}

#[test]
fn every_core_error_is_explained_for_some_call() {
    for code in (-72..=-1).map(ErrorCode::from_raw).filter(|code| code.name().is_some()) {
        let mut calls = crate::function::signatures();
        assert!(calls.any(|call| causes(code, call.name).next().is_some()), "{code}");
    }
}

#[test]
fn every_call_in_the_tables_is_in_the_registry() {
    fn check(calls: &Calls) {
        match calls {
            Calls::Named(names) => names.split_ascii_whitespace().for_each(assert_is_command),
            Calls::Either(parts) => parts.iter().for_each(check),
            Calls::Except(calls, exceptions) => [*calls, *exceptions].into_iter().for_each(check),
            Calls::Any | Calls::Taking { .. } => {
                assert!(
                    crate::function::signatures().any(|call| calls.contains(call)),
                    "{calls:?}"
                );
            }
        }
    }
    fn assert_is_command(name: &str) {
        assert!(crate::function::signature(name).is_some(), "{name}");
    }

    all_causes().flat_map(|cause| cause.calls).for_each(check);
    VARIANTS
        .iter()
        .flat_map(|&(variant, original)| [variant, original])
        .for_each(assert_is_command);
}

#[test]
fn no_cause_lists_a_call_twice() {
    for cause in all_causes() {
        let calls = cause.outline_of_calls();
        assert_eq!(calls.iter().collect::<HashSet<_>>().len(), calls.len(), "{}", cause.problem);
    }
}

#[test]
fn every_api_name_in_the_text_is_in_the_registry() {
    let constants = registry::sets().flat_map(|set| set.members).map(|constant| constant.name);
    let known: HashSet<_> = constants
        .chain(crate::function::signatures().map(|function| function.name))
        .chain(registry::EXTENSIONS.iter().map(|extension| extension.name))
        .collect();
    for text in all_texts() {
        let prose = text.split('`').step_by(2);
        for word in prose.flat_map(|part| part.split(|c: char| !c.is_alphanumeric() && c != '_')) {
            let is_call =
                word.strip_prefix("cl").is_some_and(|s| s.starts_with(char::is_uppercase));
            if is_call || word.starts_with("CL_") || word.starts_with("cl_") {
                assert!(known.contains(word), "{word} in: {text}");
            }
        }
    }
}

#[test]
fn texts_are_sentences_that_markdown_leaves_as_they_are() {
    for text in all_texts() {
        assert!(text.ends_with('.') && !text.contains("  ") && text.is_ascii(), "{text}");
        assert!(!text.contains('|'), "{text}");
        assert_eq!(text.matches('`').count() % 2, 0, "{text}");
        let mut prose = text.split('`').step_by(2);
        assert!(!prose.any(|part| part.contains(['*', '<', '[', '&', '\\', '\n'])), "{text}");
    }
}

#[test]
fn causes_are_those_of_the_call() {
    let reading = problems(ErrorCode::INVALID_VALUE, "clEnqueueReadBuffer");
    assert!(reading.starts_with("The region reaches past the end"));
    assert!(!reading.contains("param_name"));
    assert!(problems(ErrorCode::INVALID_VALUE, "clGetDeviceInfo").contains("param_name"));
    assert_eq!(problems(ErrorCode::INVALID_WORK_GROUP_SIZE, "clCreateBuffer"), "");
    assert_eq!(problems(ErrorCode::OUT_OF_HOST_MEMORY, "clSVMFree"), "");
    assert_eq!(problems(ErrorCode::OUT_OF_HOST_MEMORY, "clNoSuchCall"), "");
}

#[test]
fn a_variant_of_a_call_has_its_causes() {
    let code = ErrorCode::INVALID_WORK_GROUP_SIZE;
    assert!(problems(code, "clCommandNDRangeKernelKHR").contains("not a multiple"));
    assert_eq!(problems(ErrorCode::INVALID_EVENT_WAIT_LIST, "clCommandNDRangeKernelKHR"), "");
}

#[test]
fn a_shared_number_is_explained_under_each_name() {
    let meanings: Vec<_> = explanations(ErrorCode::from_raw(-1010)).map(|e| e.meaning).collect();
    assert_eq!(meanings.len(), 2);
    assert_ne!(meanings[0], meanings[1]);
}

#[test]
fn nvidias_code_is_the_only_one_without_a_name() {
    assert!(meaning(ErrorCode::from_raw(-9999)).is_some_and(|text| text.contains("NVIDIA")));
    assert_eq!(meaning(ErrorCode::from_raw(-9998)), None);
    assert_eq!(meaning(ErrorCode::from_raw(54)), None);
}
