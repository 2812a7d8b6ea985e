//! A safetensors file with a format's name, a version, a description and a checksum.

use std::borrow::Cow;

pub use safetensors::Dtype;
use safetensors::{
    SafeTensorError, SafeTensors,
    tensor::{Metadata, TensorInfo},
};
use serde::{Deserialize, Serialize, de::DeserializeOwned};

use crate::Error;

/// The one entry of metadata. Several would be written in no fixed order.
const KEY: &str = "twenty48";
/// The last tensor: the CRC-32 of every byte before it.
const CHECKSUM: &str = "checksum";
/// The data starts on a cache line.
const ALIGNMENT: usize = 64;

pub struct Format {
    pub name: &'static str,
    pub version: u32,
    /// Completes "it is not".
    pub noun: &'static str,
}

impl Format {
    /// Whether a file's header names this format. It checks nothing else.
    pub fn is_named_in(&self, file: &[u8]) -> bool {
        let header = file
            .split_first_chunk()
            .and_then(|(length, rest)| rest.get(..u64::from_le_bytes(*length) as usize));
        let field = format!(r#"\"format\":\"{}\""#, self.name);
        header.is_some_and(|header| header.windows(field.len()).any(|text| text == field.as_bytes()))
    }
}

#[derive(Clone, Copy)]
pub struct Tensor<'a> {
    pub name: &'static str,
    pub dtype: Dtype,
    pub bytes: &'a [u8],
}

#[derive(Serialize, Deserialize)]
struct Label {
    format: String,
    version: u32,
}

/// A file's bytes, in order, without a copy of its tensors.
pub fn pieces<'a>(
    format: &Format,
    description: &impl Serialize,
    tensors: &[Tensor<'a>],
) -> Vec<Cow<'a, [u8]>> {
    let mut about = serde_json::json!(description);
    (about["format"], about["version"]) = (format.name.into(), format.version.into());
    let mut end = 0;
    let mut place = |&Tensor { name, dtype, bytes }| {
        let data_offsets = (end, end + bytes.len());
        end += bytes.len();
        (name.to_string(), TensorInfo { dtype, shape: vec![bytes.len() * 8 / dtype.bitsize()], data_offsets })
    };
    let checksum = Tensor { name: CHECKSUM, dtype: Dtype::U8, bytes: &[0; 4] };
    let places = tensors.iter().chain([&checksum]).map(&mut place).collect();
    let metadata = Metadata::new(Some([(KEY.into(), about.to_string())].into()), places);
    let mut header = serde_json::to_vec(&metadata.expect("tensors are whole numbers")).expect("plain data");
    header.resize((8 + header.len()).next_multiple_of(ALIGNMENT) - 8, b' ');

    let mut pieces = vec![Cow::Owned([&(header.len() as u64).to_le_bytes(), &header[..]].concat())];
    pieces.extend(tensors.iter().map(|tensor| Cow::Borrowed(tensor.bytes)));
    let mut hasher = crc32fast::Hasher::new();
    pieces.iter().for_each(|piece| hasher.update(piece));
    pieces.push(hasher.finalize().to_le_bytes().to_vec().into());
    pieces
}

/// A file that is whole and of the right format.
pub struct Container<'a, D> {
    pub description: D,
    pub checksum: u32,
    tensors: SafeTensors<'a>,
}

impl<'a, D: DeserializeOwned> Container<'a, D> {
    pub fn read(format: &Format, file: &'a [u8]) -> Result<Self, Error> {
        let foreign = || Error(format!("it is not {}", format.noun));
        let damaged = |how: &dyn std::fmt::Display| Error(format!("it is damaged: {how}"));
        let complaint = |error| match error {
            _ if file.is_empty() => Error::new("it is empty"),
            _ if file.get(8) != Some(&b'{') => foreign(),
            SafeTensorError::InvalidHeaderLength | SafeTensorError::MetadataIncompleteBuffer => {
                Error(format!("it is cut short or padded: its {} bytes are not what it lists", file.len()))
            }
            error => damaged(&error),
        };
        let (_, metadata) = SafeTensors::read_metadata(file).map_err(complaint)?;
        let about = metadata.metadata().as_ref().and_then(|entries| entries.get(KEY)).ok_or_else(foreign)?;
        let label: Label = serde_json::from_str(about).map_err(|error| damaged(&error))?;
        if label.format != format.name {
            return Err(Error(format!("it has the format {:?}, not {:?}", label.format, format.name)));
        }
        if label.version > format.version {
            return Err(Error(format!("it has version {}, which needs a newer twenty48", label.version)));
        }
        let (body, checksum) = file.split_last_chunk().ok_or_else(foreign)?;
        let checksum = u32::from_le_bytes(*checksum);
        if crc32fast::hash(body) != checksum {
            return Err(damaged(&"its checksum is wrong"));
        }
        Ok(Self {
            description: serde_json::from_str(about).map_err(|error| damaged(&error))?,
            checksum,
            tensors: SafeTensors::deserialize(file).map_err(complaint)?,
        })
    }

    pub fn tensor(&self, name: &str) -> Result<&'a [u8], Error> {
        let tensor = self.tensors.tensor(name).map_err(|_| Error(format!("it has no tensor {name:?}")))?;
        Ok(tensor.data())
    }

    pub fn numbers<const N: usize, T, F: Fn([u8; N]) -> T>(
        &self,
        name: &str,
        from_le_bytes: F,
    ) -> Result<impl ExactSizeIterator<Item = T> + use<'a, D, N, T, F>, Error> {
        Ok(self.tensor(name)?.as_chunks().0.iter().copied().map(from_le_bytes))
    }
}
