//! JSON in which every value remembers where it was written, even after files are merged.

use std::fmt;
use std::sync::Arc;

use foible_chess::text::{decode, excerpt};
use indexmap::IndexMap;
use jsonc_parser::common::Ranged;
use jsonc_parser::{CollectOptions, ParseOptions, ast};

use super::{Origin, Problem};

/// Bot files need six levels. The limit keeps recursion, and the stored paths, short.
const MAX_NESTING: usize = 32;

#[derive(Clone, Debug)]
pub struct Node {
    pub value: Content,
    pub origin: Arc<Origin>,
    position: (usize, usize),
    path: String,
}

#[derive(Clone, Debug)]
pub enum Content {
    Null,
    Flag(bool),
    Number(f64),
    Text(String),
    List(Vec<Node>),
    Object(IndexMap<String, Node>),
}

/// The text with a Markdown fence around it turned into comments, so that every line keeps its number.
pub(super) fn unfenced(text: &str) -> String {
    let line = |line: &str| {
        if line.starts_with("```") {
            format!("// {line}")
        } else {
            line.to_owned()
        }
    };
    text.split_inclusive('\n').map(line).collect()
}

impl Node {
    /// Reads a JSON object in any common encoding, with comments and trailing commas allowed.
    pub(crate) fn parse(bytes: &[u8], origin: Origin) -> Result<Self, Problem> {
        let text = unfenced(&decode(bytes).replace("\r\n", "\n").replace('\r', "\n"));
        let options = ParseOptions {
            allow_comments: true,
            allow_trailing_commas: true,
            allow_unary_plus_numbers: true,
            allow_bare_decimal_point_numbers: true,
            allow_loose_object_property_names: false,
            allow_missing_commas: false,
            allow_single_quoted_strings: false,
            allow_hexadecimal_numbers: false,
            allow_non_finite_numbers: false,
            allow_extended_string_escapes: false,
        };
        let parsed = jsonc_parser::parse_to_ast(&text, &CollectOptions::default(), &options)
            .map_err(|error| {
                let curly = text
                    .get(error.range().start..)
                    .is_some_and(|rest| rest.starts_with(['“', '”', '„']));
                let hint = if curly {
                    "; use straight quotation marks"
                } else {
                    ""
                };
                let message = format!(
                    "not valid JSON: {}{hint}",
                    error.kind().to_string().to_lowercase()
                );
                Problem::new(
                    &origin.label,
                    Some((error.line_display(), error.column_display())),
                    "",
                    message,
                )
            })?;
        let Some(root @ ast::Value::Object(_)) = parsed.value else {
            let example = r#"{"format": 1, "name": "My bot", "rating": 1500}"#;
            return Err(Problem::new(
                &origin.label,
                None,
                "",
                format!("a bot file holds one object, such as {example}"),
            ));
        };
        let mut reader = NodeReader {
            text: &text,
            origin: Arc::new(origin),
            offset: 0,
            position: (1, 1),
        };
        reader.node(root.start(), root, String::new(), 0)
    }

    pub fn problem(&self, message: impl fmt::Display) -> Problem {
        Problem::new(&self.origin.label, Some(self.position), &self.path, message)
    }

    pub fn get(&self, key: &str) -> Option<&Self> {
        let Content::Object(members) = &self.value else {
            return None;
        };
        members
            .get(key)
            .filter(|member| !matches!(member.value, Content::Null))
    }

    pub(crate) fn has_null(&self, key: &str) -> bool {
        let Content::Object(members) = &self.value else {
            return false;
        };
        members
            .get(key)
            .is_some_and(|member| matches!(member.value, Content::Null))
    }

    /// The place to blame for a member: the member, or this object if it is absent.
    pub fn key(&self, key: &str) -> &Self {
        self.get(key).unwrap_or(self)
    }

    /// The place to blame for an item of a list.
    pub(crate) fn item(&self, index: usize) -> &Self {
        let Content::List(items) = &self.value else {
            return self;
        };
        items.get(index).unwrap_or(self)
    }

    pub(crate) fn text(&self) -> Option<&str> {
        if let Content::Text(text) = &self.value {
            Some(text)
        } else {
            None
        }
    }

    pub fn number(&self) -> Option<f64> {
        if let Content::Number(number) = self.value {
            Some(number)
        } else {
            None
        }
    }
}

struct NodeReader<'a> {
    text: &'a str,
    origin: Arc<Origin>,
    offset: usize,
    position: (usize, usize),
}

impl NodeReader<'_> {
    /// Values are visited in the order of the text, so counting only ever moves forward.
    fn advance_to(&mut self, offset: usize) -> (usize, usize) {
        for c in self.text[self.offset..offset].chars() {
            self.position = if c == '\n' {
                (self.position.0 + 1, 1)
            } else {
                (self.position.0, self.position.1 + 1)
            };
        }
        self.offset = offset;
        self.position
    }

    fn node(
        &mut self,
        start: usize,
        parsed: ast::Value,
        path: String,
        depth: usize,
    ) -> Result<Node, Problem> {
        let position = self.advance_to(start);
        let mut node = Node {
            value: Content::Null,
            origin: Arc::clone(&self.origin),
            position,
            path,
        };
        if depth > MAX_NESTING {
            return Err(node.problem(format!("nested more than {MAX_NESTING} levels deep")));
        }
        node.value = match parsed {
            ast::Value::NullKeyword(_) => Content::Null,
            ast::Value::BooleanLit(flag) => Content::Flag(flag.value),
            ast::Value::StringLit(text) => Content::Text(text.value.into_owned()),
            ast::Value::NumberLit(number) => match number.value.parse::<f64>() {
                Ok(number) if number.is_finite() => Content::Number(number),
                _ => return Err(node.problem("this number is too large")),
            },
            ast::Value::Array(list) => {
                let items = list.elements.into_iter().enumerate();
                let read = |(index, item): (usize, ast::Value)| {
                    self.node(
                        item.start(),
                        item,
                        format!("{}[{index}]", node.path),
                        depth + 1,
                    )
                };
                Content::List(items.map(read).collect::<Result<_, _>>()?)
            }
            ast::Value::Object(object) => Content::Object(self.members(object, &node.path, depth)?),
        };
        Ok(node)
    }

    fn members(
        &mut self,
        object: ast::Object,
        path: &str,
        depth: usize,
    ) -> Result<IndexMap<String, Node>, Problem> {
        let mut members: IndexMap<String, Node> = IndexMap::new();
        for property in object.properties {
            let (start, key) = (property.start(), property.name.into_string());
            let dot = if path.is_empty() { "" } else { "." };
            let member = self.node(
                start,
                property.value,
                format!("{path}{dot}{}", excerpt(&key, 64)),
                depth + 1,
            )?;
            if let Some(first) = members.get(&key) {
                return Err(member.problem(format!(
                    "this key is already on line {}; keep one",
                    first.position.0
                )));
            }
            members.insert(key, member);
        }
        Ok(members)
    }
}
