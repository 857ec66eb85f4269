//! Reading SARIF in tests.

use std::collections::BTreeSet;

use clscope_testkit::tools;
use serde_json::Value as Json;

/// The results of a log, which must follow OASIS's schema and have what GitHub needs besides.
#[track_caller]
pub(crate) fn results(text: &str) -> Vec<Json> {
    let log: Json = serde_json::from_str(text).unwrap();
    crate::assert_follows(&tools().join("sarif-schema.json"), &log);
    let run = &log["runs"][0];
    let (results, mut prints) = (run["results"].as_array().unwrap(), BTreeSet::new());
    for result in results {
        let index = result["ruleIndex"].as_u64().unwrap() as usize;
        assert_eq!(run["tool"]["driver"]["rules"][index]["id"], result["ruleId"]);
        assert!(prints.insert(result["partialFingerprints"].to_string()), "{result:#}");
        let related = result["relatedLocations"].as_array().into_iter().flatten();
        for location in related.chain([&result["locations"][0]]) {
            assert!(!place(location).is_empty());
        }
    }
    results.clone()
}

/// A location as `URI:LINE:COLUMN`, as far as it has those.
#[track_caller]
pub(crate) fn place(location: &Json) -> String {
    let physical = &location["physicalLocation"];
    let numbers = ["startLine", "startColumn"].map(|key| physical["region"][key].as_u64());
    let numbers: String = numbers.iter().flatten().map(|number| format!(":{number}")).collect();
    physical["artifactLocation"]["uri"].as_str().unwrap().to_owned() + &numbers
}
