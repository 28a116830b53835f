//! How far apart two pictures of one size are.

use serde::Serialize;

use crate::picture::Picture;

/// How far apart they may be.
#[derive(Clone, Copy, Debug, clap::Args)]
pub struct Leeway {
    /// Levels by which alpha, or colour times alpha, may differ
    #[arg(long, value_name = "N", default_value_t = 2)]
    pub tolerance: u8,
    /// Pixels of a frame that may differ by more
    #[arg(long, value_name = "N|N%", default_value = "0", value_parser = Outliers::parse)]
    pub outliers: Outliers,
    /// Compare every byte, colour under alpha 0 included
    #[arg(long, conflicts_with = "tolerance")]
    pub exact: bool,
}

#[derive(Clone, Copy, Debug)]
pub enum Outliers {
    Pixels(u64),
    Percent(f64),
}

impl Outliers {
    fn parse(text: &str) -> Result<Self, String> {
        let parsed = match text.strip_suffix('%') {
            Some(share) => {
                share.trim().parse().ok().filter(|share| (0.0..=100.0).contains(share)).map(Self::Percent)
            }
            None => text.parse().ok().map(Self::Pixels),
        };
        parsed.ok_or_else(|| "give a whole number of pixels, or a share such as 0.5%".into())
    }

    pub fn allow(self, off: u64, pixels: u64) -> bool {
        match self {
            Self::Pixels(most) => off <= most,
            Self::Percent(most) => off as f64 * 100.0 <= most * pixels as f64 + 1e-6,
        }
    }
}

/// The pixel that differs most. Of several, it is the first.
#[derive(Clone, Copy, Debug, Serialize)]
pub struct Worst {
    pub levels: u8,
    pub frame: usize,
    pub x: usize,
    pub y: usize,
    pub expected: [u8; 4],
    pub actual: [u8; 4],
}

#[derive(Clone, Copy, Debug, Default, Serialize)]
pub struct Difference {
    pub pixels: u64,
    /// How many differ by more than the tolerance.
    pub pixels_off: u64,
    pub worst: Option<Worst>,
}

impl Difference {
    pub fn add(&mut self, other: Self) {
        self.pixels += other.pixels;
        self.pixels_off += other.pixels_off;
        if other.worst.map(|worst| worst.levels) > self.worst.map(|worst| worst.levels) {
            self.worst = other.worst;
        }
    }

    pub fn percent_off(&self) -> f64 {
        self.pixels_off as f64 * 100.0 / self.pixels as f64
    }
}

impl Leeway {
    /// The largest difference between two pixels' channels, rounded up.
    pub fn levels(&self, a: [u8; 4], b: [u8; 4]) -> u8 {
        let weighted = |pixel: [u8; 4], channel: usize| {
            u16::from(pixel[channel]) * if self.exact || channel == 3 { 255 } else { u16::from(pixel[3]) }
        };
        let widest =
            (0..4).map(|channel| weighted(a, channel).abs_diff(weighted(b, channel))).fold(0, u16::max);
        widest.div_ceil(255) as u8
    }

    pub fn is_off(&self, levels: u8) -> bool {
        levels > if self.exact { 0 } else { self.tolerance }
    }

    pub fn measure(&self, expected: &Picture, actual: &Picture, frame: usize) -> Difference {
        let mut found = Difference { pixels: expected.size().pixels(), ..Difference::default() };
        let rows = expected.rows().zip(actual.rows()).enumerate();
        for (y, (expected, actual)) in rows.filter(|(_, (expected, actual))| expected != actual) {
            for (x, (&expected, &actual)) in expected.iter().zip(actual).enumerate() {
                let levels = self.levels(expected, actual);
                found.pixels_off += u64::from(self.is_off(levels));
                if levels > found.worst.map_or(0, |worst| worst.levels) {
                    found.worst = Some(Worst { levels, frame, x, y, expected, actual });
                }
            }
        }
        found
    }
}
