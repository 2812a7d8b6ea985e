//! A folder of tile pictures: that of `serve --tiles`, or one chosen in the desktop app.

use std::{
    fs, io,
    path::{Path, PathBuf},
    time::UNIX_EPOCH,
};

use http::{HeaderValue, StatusCode, header};
use percent_encoding::percent_decode_str;
use serde_json::json;

use crate::responses::{Response, json_response, response};

const MAX_PICTURE_BYTES: u64 = 64 << 20;
/// Few browsers read an iPhone's own format, the last, but the page should name such a file, not pass over it.
const PICTURE_TYPES: [&str; 8] = [
    "image/png",
    "image/jpeg",
    "image/webp",
    "image/gif",
    "image/bmp",
    "image/svg+xml",
    "image/avif",
    "image/heic",
];

pub struct TileFolder {
    /// With every link resolved.
    root: PathBuf,
}

struct Picture {
    name: String,
    path: PathBuf,
    content_type: &'static str,
    metadata: fs::Metadata,
}

impl TileFolder {
    pub fn open(path: &Path) -> io::Result<Self> {
        let root = path.canonicalize()?;
        fs::read_dir(&root)?;
        Ok(Self { root })
    }

    /// Read afresh each time, so that a reload shows new pictures.
    fn pictures(&self) -> impl Iterator<Item = Picture> {
        fs::read_dir(&self.root).into_iter().flatten().filter_map(|entry| {
            let entry = entry.ok()?;
            let name = entry.file_name().to_string_lossy().into_owned();
            let content_type = mime_guess::from_path(&name).first_raw();
            let content_type =
                content_type.filter(|kind| PICTURE_TYPES.contains(kind) && !name.starts_with('.'))?;
            // A link may point anywhere.
            let path = entry.path().canonicalize().ok().filter(|path| path.starts_with(&self.root))?;
            let metadata = fs::metadata(&path).ok().filter(fs::Metadata::is_file)?;
            Some(Picture { name, path, content_type, metadata })
        })
    }

    /// The name is only ever compared with the folder's own entries, never joined to a path.
    pub fn picture(&self, encoded_name: &str) -> Option<Response> {
        let name = percent_decode_str(encoded_name).decode_utf8_lossy();
        let picture = self
            .pictures()
            .find(|picture| picture.name == name && picture.metadata.len() <= MAX_PICTURE_BYTES)?;
        let mut response = response(StatusCode::OK, picture.content_type, fs::read(picture.path).ok()?);
        // An SVG that is opened as a page runs no script and loads nothing.
        let inert = HeaderValue::from_static("sandbox; default-src 'none'; style-src 'unsafe-inline'");
        response.headers_mut().insert(header::CONTENT_SECURITY_POLICY, inert);
        Some(response)
    }

    pub fn listing(&self) -> Response {
        let describe = |Picture { name, metadata, .. }| {
            let modified = metadata.modified().ok().and_then(|time| time.duration_since(UNIX_EPOCH).ok());
            json!({ "name": name, "size": metadata.len(), "modified": modified.map(|time| time.as_secs_f64()) })
        };
        json_response(Vec::from_iter(self.pictures().map(describe)))
    }
}
