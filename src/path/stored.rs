//! The forms in which `serde` stores paths and routes.

use serde::{Deserialize, Deserializer, Serialize, Serializer, de, ser};

use super::{Path, Route};
use crate::Cost;
use crate::stored::{Version, check_has_size};

#[derive(Serialize, Deserialize)]
#[serde(rename = "Path", deny_unknown_fields)]
struct PathForm<S, M> {
    version: Version,
    start: S,
    /// Each move, and the state that it leads to.
    steps: Vec<(M, S)>,
}

#[derive(Serialize, Deserialize)]
#[serde(rename = "Route", deny_unknown_fields)]
struct RouteForm<P, C> {
    version: Version,
    path: P,
    cost: C,
}

impl<S: Serialize, M: Serialize> Serialize for Path<S, M> {
    fn serialize<T: Serializer>(&self, serializer: T) -> Result<T::Ok, T::Error> {
        check_has_size::<(M, S)>().map_err(ser::Error::custom)?;
        let steps = self.moves().iter().zip(&self.states()[1..]).collect();
        PathForm { version: Version, start: self.start(), steps }.serialize(serializer)
    }
}

impl<'de, S: Deserialize<'de>, M: Deserialize<'de>> Deserialize<'de> for Path<S, M> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        check_has_size::<(M, S)>().map_err(de::Error::custom)?;
        let PathForm { start, steps, .. } = PathForm::deserialize(deserializer)?;
        let mut path = Self::at(start);
        steps.into_iter().for_each(|(label, state)| path.push(label, state));
        Ok(path)
    }
}

impl<S: Serialize, M: Serialize, C: Serialize> Serialize for Route<S, M, C> {
    fn serialize<T: Serializer>(&self, serializer: T) -> Result<T::Ok, T::Error> {
        RouteForm { version: Version, path: &self.path, cost: &self.cost }.serialize(serializer)
    }
}

impl<'de, S: Deserialize<'de>, M: Deserialize<'de>, C: Cost + Deserialize<'de>> Deserialize<'de>
    for Route<S, M, C>
{
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let RouteForm::<_, C> { path, cost, .. } = RouteForm::deserialize(deserializer)?;
        match cost >= C::FREE && !cost.is_infinite() {
            true => Ok(Self { path, cost }),
            false => Err(de::Error::custom("the cost of a route must be finite and not negative")),
        }
    }
}
