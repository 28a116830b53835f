//! Which moments are rendered, and how they play.

use std::time::Duration;

use super::Options;
use crate::diagnostic::{Diagnostic, Result};
use crate::effect::Moment;
use crate::timing::Timing;

pub const MAX_FRAMES: usize = 100_000;
const DEFAULT_FPS: f64 = 25.0;
const FPS_RANGE: std::ops::RangeInclusive<f64> = 0.001..=1000.0;
/// Shaders hold time as an f32, which could no longer tell frames apart beyond this.
const MAX_SECONDS: f64 = 100_000.0;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Span {
    At(f64),
    Range(f64, f64),
}

impl Span {
    pub(super) fn parse(text: &str) -> Result<Self, String> {
        let seconds = |text: &str| parse_seconds(text).map_err(|cause| cause + ", or a range such as 0..2");
        if text.contains("...") {
            return Err("a range has two dots, as in 0..2".into());
        }
        let Some((start, end)) = text.split_once("..") else { return seconds(text).map(Self::At) };
        match (seconds(start)?, seconds(end)?) {
            (start, end) if start < end => Ok(Self::Range(start, end)),
            (start, end) if start == end => {
                Err(format!("the range is empty; for a still, write --time {start}"))
            }
            (start, end) => Err(format!(
                "the range runs backwards; write {end}..{start}, and reverse a transition with progress=1..0"
            )),
        }
    }
}

pub fn check_seconds(time: f64) -> Result<f64, String> {
    let usable = (time.abs() <= MAX_SECONDS).then_some(time);
    usable.ok_or_else(|| format!("give seconds up to {MAX_SECONDS}, such as 0.5"))
}

pub fn parse_seconds(text: &str) -> Result<f64, String> {
    check_seconds(text.trim().parse().unwrap_or(f64::NAN))
}

pub(super) fn parse_fps(text: &str) -> Result<f64, String> {
    let fps = text.parse().ok().filter(|fps| FPS_RANGE.contains(fps));
    fps.ok_or_else(|| format!("give a number from {} to {}", FPS_RANGE.start(), FPS_RANGE.end()))
}

#[derive(Clone, Debug)]
pub struct Timeline {
    pub moments: Vec<Moment>,
    /// None for a still.
    pub timing: Option<Timing>,
}

/// The timing flags.
#[derive(Clone, Copy, Debug)]
pub struct Clock {
    span: Option<Span>,
    frames: Option<usize>,
    fps: Option<f64>,
    loops: Option<u16>,
}

impl Clock {
    pub fn new(options: &Options) -> Result<Self> {
        let clock =
            Self { span: options.time, frames: options.frames, fps: options.fps, loops: options.loops };
        if options.sequence && options.frames.is_some() && options.cells.is_none() {
            let error =
                Diagnostic::usage("--frames cannot be used with --sequence, whose inputs are its frames");
            return Err(error.hint("set the speed with --fps"));
        }
        match clock.span {
            Some(Span::At(time)) if clock.moves() && !options.sequence => {
                let error =
                    Diagnostic::usage(format!("--time {time} is one moment, but an animation needs a range"));
                Err(error.hint(format!("write a range such as --time {time}..{}", time + 1.0)))
            }
            _ => Ok(clock),
        }
    }

    /// Whether the flags ask for an animation.
    pub fn moves(&self) -> bool {
        self.frames.is_some() || self.fps.is_some() || matches!(self.span, Some(Span::Range(..)))
    }

    /// Whether the flags say anything that an animated input's own timeline overrules.
    pub fn is_set(&self) -> bool {
        self.moves() || self.span.is_some()
    }

    /// For a still input. `output_moves` says that the output is an animation unless one moment is named.
    pub fn for_still(&self, output_moves: bool) -> Result<Timeline> {
        let (start, end) = match self.span {
            Some(Span::Range(start, end)) => (start, end),
            None if self.moves() || output_moves => (0.0, 1.0),
            Some(Span::At(time)) => return Ok(Timeline { moments: vec![Moment::still(time)], timing: None }),
            None => return Ok(Timeline { moments: vec![Moment::still(Moment::DEFAULT_TIME)], timing: None }),
        };
        let rate = self.fps.unwrap_or(DEFAULT_FPS);
        let count = self.frames.unwrap_or(((end - start) * rate).round() as usize);
        if !(1..=MAX_FRAMES).contains(&count) {
            let message = format!(
                "{} s at {rate} fps makes {count} frames; 1 to {MAX_FRAMES} can be made",
                end - start
            );
            return Err(Diagnostic::usage(message).hint("change --time or --fps, or give --frames"));
        }
        Ok(self.sweep(start, end, count))
    }

    pub fn for_sequence(&self, count: usize) -> Timeline {
        let length = count as f64 / self.fps.unwrap_or(DEFAULT_FPS);
        match self.span {
            Some(Span::Range(start, end)) => self.sweep(start, end, count),
            Some(Span::At(time)) => {
                Timeline { moments: vec![Moment::still(time); count], ..self.sweep(0.0, length, count) }
            }
            None => self.sweep(0.0, length, count),
        }
    }

    pub fn for_animated(&self, own: &Timing) -> Timeline {
        let starts =
            own.delays.iter().scan(Duration::ZERO, |now, &delay| Some(std::mem::replace(now, *now + delay)));
        let moments =
            starts.enumerate().map(|(index, start)| Moment::frame(index, own.frames(), start.as_secs_f64()));
        let timing = Timing { delays: own.delays.clone(), plays: self.loops.map_or(own.plays, u32::from) };
        Timeline { moments: moments.collect(), timing: Some(timing) }
    }

    fn sweep(&self, start: f64, end: f64, count: usize) -> Timeline {
        let time = |index: usize| start + (end - start) * index as f64 / count as f64;
        let delay = Duration::from_secs_f64(self.fps.map_or((end - start) / count as f64, f64::recip));
        Timeline {
            moments: (0..count).map(|index| Moment::frame(index, count, time(index))).collect(),
            timing: Some(Timing { delays: vec![delay; count], plays: self.loops.unwrap_or(0).into() }),
        }
    }
}
