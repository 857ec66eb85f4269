//! An answer as JSON. `docs/schemas/explain.schema.json` describes it.

use clscope_spec::Provider;
use clscope_spec::explain::Cause;
use serde_json::{Value, json};

use super::answer::{Answer, Error};
use super::constants::Constant;
use super::findings::Findings;

pub(super) fn document(findings: &Findings, answer: Option<&Answer>) -> Value {
    let mut document = json!({
        "format": "clscope-explain",
        "version": 1,
        "call": null,
        "errors": [],
        "constants": [],
        "findings": findings.to_json(),
        "notes": [],
    });
    let Some(answer) = answer else { return document };
    match answer {
        Answer::Code { errors, call, notes, .. } => {
            document["call"] = json!(call.map(|call| call.name));
            document["errors"] = errors.iter().map(error).collect();
            document["notes"] = json!(notes);
        }
        Answer::LibraryCode { code, note } => {
            document["errors"] = json!([{
                "code": code.number,
                "name": code.name,
                "library": code.library.to_string(),
                "providers": [],
                "meaning": code.meaning,
                "causes": [{"problem": code.meaning, "fix": code.fix, "calls": []}],
            }]);
            document["notes"] = json!([note]);
        }
        Answer::Function(function, errors) => {
            document["call"] = json!(function.name);
            document["errors"] = errors.iter().map(error).collect();
        }
        Answer::Constants(constants) => {
            document["constants"] = constants.iter().map(constant).collect();
        }
        Answer::Unknown { reason, help } => {
            document["notes"] = [reason].into_iter().chain(help).cloned().collect();
        }
    }
    document
}

fn error(error: &Error) -> Value {
    json!({
        "code": error.code.raw(),
        "name": error.name(),
        "providers": providers(error.providers()),
        "meaning": error.explanation.meaning,
        "causes": error.causes.iter().copied().map(cause).collect::<Value>(),
    })
}

fn cause(cause: &Cause) -> Value {
    let calls = clscope_spec::function::signatures().filter(|call| cause.applies_to(call));
    json!({
        "problem": cause.problem,
        "fix": cause.fix,
        "calls": calls.map(|call| call.name).collect::<Value>(),
    })
}

fn constant(constant: &Constant) -> Value {
    let property = constant.property().map(
        |property| json!({"label": property.label(), "function": property.object().function()}),
    );
    json!({
        "name": constant.name,
        "value": constant.value,
        "set": constant.set,
        "providers": providers(constant.providers),
        "property": property,
    })
}

fn providers(providers: &[Provider]) -> Value {
    providers.iter().map(ToString::to_string).collect()
}
