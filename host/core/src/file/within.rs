//! A plain number that knows its range, for settings that cannot be curves.

use std::borrow::Cow;

use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::Setting;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Within<const MIN: i32, const MAX: i32>(pub f64);

impl<'de, const MIN: i32, const MAX: i32> Deserialize<'de> for Within<MIN, MAX> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        match f64::deserialize(deserializer)? {
            number if (MIN.into()..=MAX.into()).contains(&number) => Ok(Self(number)),
            number => Err(serde::de::Error::custom(format!(
                "{number} is out of range; use a number from {MIN} to {MAX}"
            ))),
        }
    }
}

impl<const MIN: i32, const MAX: i32> Serialize for Within<MIN, MAX> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        Setting::Number(self.0).serialize(serializer)
    }
}

impl<const MIN: i32, const MAX: i32> JsonSchema for Within<MIN, MAX> {
    fn inline_schema() -> bool {
        true
    }

    fn schema_name() -> Cow<'static, str> {
        format!("Within{MIN}To{MAX}").into()
    }

    fn json_schema(_: &mut SchemaGenerator) -> Schema {
        json_schema!({ "type": ["number", "null"], "minimum": MIN, "maximum": MAX })
    }
}
