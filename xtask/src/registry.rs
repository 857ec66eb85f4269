//! Reads the Khronos API registry, `cl.xml`, into plain lists.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::{env, fs};

use anyhow::{Context, Result};
use roxmltree::{Document, Node};

pub(crate) struct Registry {
    pub(crate) constants: Vec<Constant>,
    pub(crate) functions: Vec<Function>,
    pub(crate) extensions: Vec<Extension>,
    /// Each scalar `typedef`, from its name to the type that it stands for.
    pub(crate) typedefs: HashMap<String, String>,
}

#[derive(Clone)]
pub(crate) struct Constant {
    pub(crate) name: String,
    pub(crate) value: i64,
    /// The `<enums>` block that defines it: either a C type or a mere range of numbers.
    pub(crate) block: String,
    pub(crate) is_bit: bool,
    /// The comment of the first `<require>` that lists it, which mostly names its C type.
    pub(crate) comment: String,
    /// Versions such as `1.2`, then extension names.
    pub(crate) providers: Vec<String>,
}

pub(crate) struct Function {
    pub(crate) name: String,
    pub(crate) returns: String,
    pub(crate) parameters: Vec<Parameter>,
    pub(crate) providers: Vec<String>,
}

pub(crate) struct Parameter {
    pub(crate) name: String,
    /// The declaration without its name, such as `const size_t*`.
    pub(crate) c_type: String,
}

pub(crate) struct Extension {
    pub(crate) name: String,
    pub(crate) promoted_to: Option<String>,
}

impl Function {
    pub(crate) fn is_core(&self) -> bool {
        self.providers.iter().any(|provider| !provider.starts_with("cl_"))
    }
}

pub(crate) fn default_path() -> PathBuf {
    env::var_os("CLSCOPE_REGISTRY")
        .map_or_else(|| crate::root().join("../shared/registry/cl.xml"), PathBuf::from)
}

impl Registry {
    pub(crate) fn read(path: &Path) -> Result<Self> {
        let text = fs::read_to_string(path).with_context(|| {
            format!("cannot read {}; it is xml/cl.xml in KhronosGroup/OpenCL-Docs", path.display())
        })?;
        let document =
            Document::parse(&text).with_context(|| format!("{} is not XML", path.display()))?;
        let root = document.root_element();
        let requirements = Requirements::read(root);
        Ok(Self {
            constants: constants(root, &requirements),
            functions: functions(root, &requirements)?,
            extensions: extensions(root),
            typedefs: typedefs(root),
        })
    }
}

/// For each name, who requires it and under which comment.
struct Requirements<'a>(HashMap<&'a str, Vec<(&'a str, &'a str)>>);

impl<'a> Requirements<'a> {
    fn read(root: Node<'a, '_>) -> Self {
        let mut by_name: HashMap<_, Vec<_>> = HashMap::new();
        for require in root.descendants().filter(|node| node.has_tag_name("require")) {
            let Some(owner) = require.parent() else { continue };
            let provider = owner.attribute("number").or(owner.attribute("name")).unwrap_or("");
            let comment = require.attribute("comment").unwrap_or("");
            for name in require.children().filter_map(|item| item.attribute("name")) {
                by_name.entry(name).or_default().push((provider, comment));
            }
        }
        Self(by_name)
    }

    fn providers(&self, name: &str) -> Vec<String> {
        let entries = self.0.get(name).into_iter().flatten();
        let mut providers: Vec<_> = entries.map(|(provider, _)| provider.to_string()).collect();
        providers.dedup();
        providers
    }

    fn comment(&self, name: &str) -> String {
        self.0.get(name).map_or("", |entries| entries[0].1).to_owned()
    }
}

fn children<'a, 'i>(node: Node<'a, 'i>, tag: &'static str) -> impl Iterator<Item = Node<'a, 'i>> {
    node.children().filter(move |child| child.has_tag_name(tag))
}

fn child_text<'a>(node: Node<'a, '_>, tag: &'static str) -> Option<&'a str> {
    children(node, tag).next()?.text()
}

/// The integer constants of the API. Limits of C types, such as `CL_FLT_MAX`, are left out.
fn constants(root: Node, requirements: &Requirements) -> Vec<Constant> {
    let mut constants = Vec::new();
    for block in children(root, "enums") {
        let block_name = block.attribute("name").unwrap_or("");
        if block_name.starts_with("Constants") {
            continue;
        }
        for node in children(block, "enum") {
            let (Some(name), Some(value)) = (node.attribute("name"), value(node)) else { continue };
            constants.push(Constant {
                name: name.to_owned(),
                value,
                block: block_name.to_owned(),
                is_bit: block.attribute("type") == Some("bitmask"),
                comment: requirements.comment(name),
                providers: requirements.providers(name),
            });
        }
    }
    constants
}

fn value(node: Node) -> Option<i64> {
    match node.attribute("bitpos") {
        Some(position) => 1i64.checked_shl(position.parse().ok()?),
        None => evaluate(node.attribute("value")?),
    }
}

/// Evaluates the few shapes of C expression that the registry uses.
fn evaluate(expression: &str) -> Option<i64> {
    let text = expression.trim_matches(['(', ')', ' ']);
    if let Some((_cast, rest)) = text.split_once(')') {
        return evaluate(rest);
    }
    if let Some((left, right)) = text.split_once(" << ") {
        return Some(evaluate(left)? << evaluate(right)?);
    }
    if let Some((left, right)) = text.split_once(" - ") {
        return Some(evaluate(left)? - evaluate(right)?);
    }
    match (text, text.strip_prefix("0x")) {
        ("CL_TRUE", _) => Some(1),
        ("CL_FALSE", _) => Some(0),
        (_, Some(digits)) => i64::from_str_radix(digits, 16).ok(),
        (_, None) => text.parse().ok(),
    }
}

fn functions(root: Node, requirements: &Requirements) -> Result<Vec<Function>> {
    let nodes = children(root, "commands").flat_map(|list| children(list, "command"));
    nodes
        .map(|node| {
            let prototype = children(node, "proto").next().context("a function has no <proto>")?;
            let Parameter { name, c_type: returns } = declaration(prototype)?;
            let parameters = children(node, "param").map(declaration).collect::<Result<_>>()?;
            Ok(Function { providers: requirements.providers(&name), name, returns, parameters })
        })
        .collect()
}

fn declaration(node: Node) -> Result<Parameter> {
    let name = child_text(node, "name").context("a declaration has no <name>")?;
    let pieces = node.children().filter(|piece| !piece.has_tag_name("name"));
    let text: String = pieces.filter_map(|piece| piece.text()).collect();
    let c_type = text.split_whitespace().collect::<Vec<_>>().join(" ");
    let c_type = c_type.replace("CL_CALLBACK* ", "*").replace(" []", "*");
    Ok(Parameter { name: name.to_owned(), c_type })
}

fn extensions(root: Node) -> Vec<Extension> {
    let nodes = children(root, "extensions").flat_map(|list| children(list, "extension"));
    nodes
        .filter_map(|node| {
            let version =
                node.attribute("promotedto").and_then(|to| to.strip_prefix("CL_VERSION_"));
            Some(Extension {
                name: node.attribute("name")?.to_owned(),
                promoted_to: version.map(|version| version.replace('_', ".")),
            })
        })
        .collect()
}

fn typedefs(root: Node) -> HashMap<String, String> {
    let nodes = children(root, "types").flat_map(|list| children(list, "type"));
    nodes
        .filter(|node| node.attribute("category") == Some("define"))
        .filter_map(|node| {
            let Parameter { name, c_type } = declaration(node).ok()?;
            let target = c_type.strip_prefix("typedef ")?.split([';', '/']).next()?;
            Some((name, target.replace("CL_ALIGNED", "").trim().to_owned()))
        })
        .collect()
}

#[cfg(test)]
mod tests {
    use super::evaluate;

    #[test]
    fn evaluates_each_shape_of_expression() {
        assert_eq!(evaluate("-54"), Some(-54));
        assert_eq!(evaluate("0x10B5"), Some(0x10B5));
        assert_eq!(evaluate("(0x55 << 24)"), Some(0x55 << 24));
        assert_eq!(evaluate("((cl_device_partition_property_ext)0 - 1)"), Some(-1));
        assert_eq!(evaluate("SIZE_MAX"), None);
    }
}
