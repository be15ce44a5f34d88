//! Lets serde read a document, with errors in a bot author's terms and at the right place.

use std::fmt;

use foible_chess::text::{did_you_mean, excerpt, or_list};
use serde::de;
use serde::de::value::{SeqDeserializer, StrDeserializer};
use serde::de::{
    DeserializeOwned, DeserializeSeed, Deserializer, IntoDeserializer, Unexpected, Visitor,
};

use super::Problem;
use super::document::{Content, Node};

impl Node {
    pub fn read<T: DeserializeOwned>(&self) -> Result<T, Problem> {
        T::deserialize(self).map_err(|error| match error {
            Misreading::Placed(problem) => *problem,
            Misreading::Loose(message) => self.problem(message),
        })
    }

    /// An error belongs to the innermost value that it passes through.
    fn claim(&self, error: Misreading) -> Misreading {
        if let Misreading::Loose(message) = error {
            Misreading::Placed(Box::new(self.problem(message)))
        } else {
            error
        }
    }
}

#[derive(Debug, thiserror::Error)]
pub enum Misreading {
    #[error("{0}")]
    Loose(String),
    #[error("{0}")]
    Placed(Box<Problem>),
}

fn unknown(what: &str, name: &str, known: &[&str]) -> Misreading {
    let hint = did_you_mean(name, known.iter().copied())
        .unwrap_or_else(|| "`foible schema` lists them".to_owned());
    Misreading::Loose(format!("unknown {what} \"{}\"; {hint}", excerpt(name, 64)))
}

impl de::Error for Misreading {
    fn custom<T: fmt::Display>(message: T) -> Self {
        Self::Loose(message.to_string())
    }

    fn invalid_type(found: Unexpected, expected: &dyn de::Expected) -> Self {
        let found = match found {
            Unexpected::Bool(flag) => flag.to_string(),
            Unexpected::Unsigned(number) => number.to_string(),
            Unexpected::Float(number) => format!("{number:?}").trim_end_matches(".0").to_owned(),
            Unexpected::Str(text) => format!("the text \"{}\"", excerpt(text, 40)),
            Unexpected::Seq => "a list".to_owned(),
            Unexpected::Map => "an object".to_owned(),
            _ => "null".to_owned(),
        };
        let expected = expected.to_string();
        let expected = match expected.as_str() {
            "f64" => "a number",
            "a string" => "text in quotation marks",
            "a boolean" => "true or false",
            "a sequence" => "a list in [ ]",
            "an array of length 2" => "a pair such as [0, 1]",
            other if other == "a map" || other.starts_with("struct ") => "an object in { }",
            other => other,
        };
        Self::Loose(format!("expected {expected}, not {found}"))
    }

    fn invalid_length(length: usize, _: &dyn de::Expected) -> Self {
        Self::Loose(format!(
            "expected a pair such as [0, 1], not a list of {length}"
        ))
    }

    fn unknown_variant(name: &str, known: &'static [&'static str]) -> Self {
        unknown("value", name, known)
    }

    fn unknown_field(name: &str, known: &'static [&'static str]) -> Self {
        unknown("key", name, known)
    }

    fn missing_field(name: &'static str) -> Self {
        Self::Loose(format!("the key \"{name}\" is missing"))
    }
}

impl<'de> IntoDeserializer<'de, Misreading> for &'de Node {
    type Deserializer = Self;

    fn into_deserializer(self) -> Self {
        self
    }
}

impl<'de> Deserializer<'de> for &'de Node {
    type Error = Misreading;

    fn deserialize_any<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Misreading> {
        let result = match &self.value {
            Content::Null => visitor.visit_unit(),
            Content::Flag(flag) => visitor.visit_bool(*flag),
            Content::Number(number) => visitor.visit_f64(*number),
            Content::Text(text) => visitor.visit_str(text),
            Content::List(items) => SeqDeserializer::new(items.iter()).deserialize_any(visitor),
            Content::Object(members) => visitor.visit_map(MemberAccess {
                rest: members.iter(),
                current: self,
            }),
        };
        result.map_err(|error| self.claim(error))
    }

    fn deserialize_option<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Misreading> {
        visitor.visit_some(self)
    }

    fn deserialize_struct<V: Visitor<'de>>(
        self,
        _: &str,
        known: &[&str],
        visitor: V,
    ) -> Result<V::Value, Misreading> {
        if let Content::Object(members) = &self.value
            && let Some((key, member)) = members
                .iter()
                .find(|(key, _)| !known.contains(&key.as_str()))
        {
            return Err(member.claim(unknown("key", key, known)));
        }
        // serde would otherwise fill a struct's fields from a list.
        match self.value {
            Content::List(_) => Err(self.claim(de::Error::invalid_type(Unexpected::Seq, &visitor))),
            _ => self.deserialize_any(visitor),
        }
    }

    fn deserialize_enum<V: Visitor<'de>>(
        self,
        _: &str,
        known: &[&str],
        visitor: V,
    ) -> Result<V::Value, Misreading> {
        let result = match self.text() {
            Some(text) => visitor.visit_enum(StrDeserializer::new(text)),
            None => Err(Misreading::Loose(format!(
                "expected {}",
                or_list(known.iter().copied())
            ))),
        };
        result.map_err(|error| self.claim(error))
    }

    serde::forward_to_deserialize_any! {
        bool i8 i16 i32 i64 u8 u16 u32 u64 f32 f64 char str string bytes byte_buf unit unit_struct
        newtype_struct seq tuple tuple_struct map identifier ignored_any
    }
}

struct MemberAccess<'de> {
    rest: indexmap::map::Iter<'de, String, Node>,
    current: &'de Node,
}

impl<'de> de::MapAccess<'de> for MemberAccess<'de> {
    type Error = Misreading;

    fn next_key_seed<K: DeserializeSeed<'de>>(
        &mut self,
        seed: K,
    ) -> Result<Option<K::Value>, Misreading> {
        let Some((key, member)) = self
            .rest
            .find(|(_, member)| !matches!(member.value, Content::Null))
        else {
            return Ok(None);
        };
        self.current = member;
        seed.deserialize(StrDeserializer::new(key))
            .map(Some)
            .map_err(|error| member.claim(error))
    }

    fn next_value_seed<V: DeserializeSeed<'de>>(
        &mut self,
        seed: V,
    ) -> Result<V::Value, Misreading> {
        seed.deserialize(self.current)
            .map_err(|error| self.current.claim(error))
    }
}
