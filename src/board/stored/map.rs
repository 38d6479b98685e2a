use serde::{Deserialize, Deserializer, Serialize, Serializer, de, ser};

use crate::stored::{Version, check_has_size};
use crate::{CellMap, Error, Grid, Result};

#[derive(Serialize, Deserialize)]
#[serde(rename = "CellMap", deny_unknown_fields)]
struct Form<Row> {
    version: Version,
    rows: Vec<Row>,
}

impl<T: Serialize> Serialize for CellMap<T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        check_has_size::<T>().map_err(ser::Error::custom)?;
        Form { version: Version, rows: self.rows().collect() }.serialize(serializer)
    }
}

impl<'de, T: Deserialize<'de>> Deserialize<'de> for CellMap<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        check_has_size::<T>().map_err(de::Error::custom)?;
        of_rows(Form::deserialize(deserializer)?.rows).map_err(de::Error::custom)
    }
}

pub fn of_rows<T>(rows: Vec<Vec<T>>) -> Result<CellMap<T>> {
    let (width, _) = size(rows.iter().map(Vec::len))?;
    Ok(CellMap::of(width, rows.into_iter().flatten().collect()))
}

/// The size of a rectangle whose rows have these `lengths`.
pub fn size(lengths: impl ExactSizeIterator<Item = usize> + Clone) -> Result<(u32, u32)> {
    let (width, height) = (lengths.clone().next().unwrap_or(0), lengths.len());
    if let Some((y, len)) = lengths.enumerate().find(|&(_, len)| len != width) {
        return Err(Error::Invalid(format!("row {y} has {len} cells, but row 0 has {width}")));
    }
    Grid::check_size(width as u64, height as u64).map(|()| (width as u32, height as u32))
}
