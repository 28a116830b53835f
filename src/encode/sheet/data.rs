//! The file beside each page that tells a game engine where the frames are.

use plist::Dictionary;
use serde_json::{Map, Value, json};

use super::{Layout, page_stem};
use crate::diagnostic::{Diagnostic, Result};
use crate::encode::delays::boundaries;
use crate::picture::Size;
use crate::timing::Timing;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, clap::ValueEnum)]
pub enum SheetData {
    /// TexturePacker's JSON hash, for PixiJS, Phaser and others
    #[default]
    Json,
    /// A property list for Cocos
    Plist,
}

impl SheetData {
    pub fn extension(self) -> &'static str {
        match self {
            Self::Json => "json",
            Self::Plist => "plist",
        }
    }
}

/// What a data file says beyond the layout.
#[derive(Clone, Copy, Debug)]
pub struct Description<'a> {
    /// The first page's file name, without folder or extension. It also names the animation.
    pub stem: &'a str,
    /// That of the pages' pictures, without the dot.
    pub extension: &'a str,
    pub timing: &'a Timing,
    /// How many pixels of padding each frame has on every side.
    pub margin: u32,
}

impl Description<'_> {
    fn frame_name(&self, frame: usize) -> String {
        format!("{}_{frame:04}.png", self.stem)
    }

    fn picture_name(&self, page: usize) -> String {
        format!("{}.{}", page_stem(self.stem, page), self.extension)
    }
}

impl Layout {
    /// The contents of a page's data file.
    pub fn data(&self, page: usize, kind: SheetData, about: Description) -> Result<Vec<u8>> {
        if about.timing.frames() != self.frames {
            let message = format!("a sheet of {} frames has {} delays", self.frames, about.timing.frames());
            return Err(Diagnostic::file(message));
        }
        let mut file = Vec::new();
        match kind {
            SheetData::Json => {
                serde_json::to_writer_pretty(&mut file, &self.json(page, about)).map_err(Diagnostic::file)?;
            }
            SheetData::Plist if about.stem.contains(char::is_control) => {
                let error = Diagnostic::file("a property list cannot hold a name with control characters");
                return Err(error.hint("choose another with --name"));
            }
            SheetData::Plist => self.plist(page, about).to_writer_xml(&mut file).map_err(Diagnostic::file)?,
        }
        file.push(b'\n');
        Ok(file)
    }

    fn json(&self, page: usize, about: Description) -> Value {
        let times = boundaries(about.timing, 1000);
        let entry =
            |frame| (about.frame_name(frame), self.json_frame(frame, times[frame + 1] - times[frame], about));
        let frames: Map<_, _> = self.page_frames(page).map(entry).collect();
        // PixiJS looks an animation's frames up on its own page only, so each page lists its part.
        let names: Vec<_> = self.page_frames(page).map(|frame| about.frame_name(frame)).collect();
        let size = self.page_size(page);
        let mut meta = json!({
            "app": env!("CARGO_PKG_NAME"),
            "version": "1.0",
            "image": about.picture_name(page),
            "format": "RGBA8888",
            "size": { "w": size.width, "h": size.height },
            "scale": "1",
        });
        // Only the first page links to the rest: pages that link to each other can each end up
        // waiting for the other in PixiJS's loader.
        if page == 0 && self.pages() > 1 {
            let others = (1..self.pages()).map(|other| format!("{}.json", page_stem(about.stem, other)));
            meta["related_multi_packs"] = others.collect();
        }
        json!({ "frames": frames, "animations": { about.stem: names }, "meta": meta })
    }

    fn json_frame(&self, frame: usize, milliseconds: u64, about: Description) -> Value {
        let ((x, y), Size { width, height }) = (self.position(frame), self.frame);
        // The top left corner of the unpadded picture, so that padding does not move a sprite.
        let margin = f64::from(about.margin);
        let pivot = json!({ "x": margin / f64::from(width), "y": margin / f64::from(height) });
        json!({
            "frame": { "x": x, "y": y, "w": width, "h": height },
            "rotated": false,
            "trimmed": false,
            "spriteSourceSize": { "x": 0, "y": 0, "w": width, "h": height },
            "sourceSize": { "w": width, "h": height },
            "pivot": pivot,
            "anchor": pivot,
            "duration": milliseconds,
        })
    }

    fn plist(&self, page: usize, about: Description) -> plist::Value {
        let frames = self.page_frames(page).map(|frame| (about.frame_name(frame), self.plist_frame(frame)));
        let size = self.page_size(page);
        let metadata = dictionary([
            ("format", 3.into()),
            ("pixelFormat", "RGBA8888".into()),
            ("premultiplyAlpha", false.into()),
            ("realTextureFileName", about.picture_name(page).into()),
            ("size", pair(size.width, size.height).into()),
            ("textureFileName", about.picture_name(page).into()),
        ]);
        dictionary([("frames", Dictionary::from_iter(frames).into()), ("metadata", metadata)])
    }

    /// Has no anchor: Cocos places a sprite by its centre, which padding does not move.
    fn plist_frame(&self, frame: usize) -> plist::Value {
        let ((x, y), size) = (self.position(frame), pair(self.frame.width, self.frame.height));
        dictionary([
            ("aliases", plist::Value::Array(Vec::new())),
            ("spriteOffset", pair(0, 0).into()),
            ("spriteSize", size.as_str().into()),
            ("spriteSourceSize", size.as_str().into()),
            ("textureRect", pair(pair(x, y), &size).into()),
            ("textureRotated", false.into()),
        ])
    }
}

fn dictionary<const N: usize>(entries: [(&str, plist::Value); N]) -> plist::Value {
    Dictionary::from_iter(entries).into()
}

/// A point, a size or a rectangle, as Cocos writes it.
pub fn pair(first: impl std::fmt::Display, second: impl std::fmt::Display) -> String {
    format!("{{{first},{second}}}")
}
