//! Puts the results back on a page: where they were if they still fit, and else packed afresh.

use std::collections::HashMap;

use crunch::{Item, Rotation};

use super::frame::{Frame, Placed};
use crate::diagnostic::{Diagnostic, Result};
use crate::picture::{Area, Picture, Size};

const MAX_SIDE: usize = 16_384;
const MAX_EXTRUSION: u32 = 8;
/// Clear pixels between packed frames, so that filtering reads no neighbour.
const SPACING: u32 = 2;

/// What the effects made of one frame.
pub struct Drawn {
    pub sprite: Picture,
    /// How much of it is padding, on each side.
    pub margin: u32,
}

pub(super) fn rebuild(old: &Picture, frames: &[Frame], results: &[Drawn]) -> Result<(Picture, Vec<Placed>)> {
    let extrusion = extrusion(old, frames);
    let (page, frames) = match in_old_places(old, frames, results, extrusion) {
        Some(page) => (page, frames.to_vec()),
        None => repacked(old.size(), frames, results, extrusion)?,
    };
    let placed = frames.into_iter().zip(results).map(|(frame, drawn)| Placed { frame, margin: drawn.margin });
    Ok((page, placed.collect()))
}

/// How far the packer repeated each frame's edge. No data format records that.
fn extrusion(page: &Picture, frames: &[Frame]) -> u32 {
    let Size { width, height } = page.size();
    let pairs = |frame: &Frame, depth: u32| {
        let Area { x: left, y: top, size } = frame.region;
        let (right, bottom) = (left + size.width - 1, top + size.height - 1);
        let across = (left..=right).flat_map(move |x| {
            [([x, top], [x, top.wrapping_sub(depth)]), ([x, bottom], [x, bottom + depth])]
        });
        let down = (top..=bottom).flat_map(move |y| {
            [([left, y], [left.wrapping_sub(depth), y]), ([right, y], [right + depth, y])]
        });
        let on_page = across.chain(down).filter(move |(_, [x, y])| *x < width && *y < height);
        on_page
            .map(|(edge, beyond)| [edge, beyond].map(|[x, y]| page.at(x, y)))
            .filter(|[edge, _]| edge[3] > 0)
    };
    let is_repeated = |&depth: &u32| {
        let mut all = frames.iter().flat_map(|frame| pairs(frame, depth)).peekable();
        all.peek().is_some() && all.all(|[edge, beyond]| edge == beyond)
    };
    (1..=MAX_EXTRUSION).take_while(is_repeated).count() as u32
}

/// Draws the frames' extrusions, and then the frames, which nothing may cover.
fn lay(page: &mut Picture, stored: &[(Area, Picture)], extrusion: u32) {
    for (region, picture) in stored.iter().filter(|_| extrusion > 0) {
        let (x, y) = (region.x.saturating_sub(extrusion), region.y.saturating_sub(extrusion));
        let right = page.size().width.min(region.x + region.size.width + extrusion);
        let bottom = page.size().height.min(region.y + region.size.height + extrusion);
        let size = Size::new(right - x, bottom - y);
        let part = Area { x: x + extrusion - region.x, y: y + extrusion - region.y, size };
        page.paste_part(&picture.extruded(extrusion), part, x, y);
    }
    stored.iter().for_each(|(region, picture)| page.paste(picture, region.x, region.y));
}

fn in_old_places(old: &Picture, frames: &[Frame], results: &[Drawn], extrusion: u32) -> Option<Picture> {
    let store = |(frame, Drawn { sprite, .. }): (&Frame, &Drawn)| {
        let fits =
            sprite.size() == frame.source && sprite.shown(0).is_none_or(|shown| frame.kept().holds(shown));
        fits.then(|| (frame.region, frame.pack(sprite)))
    };
    let stored: Vec<_> = frames.iter().zip(results).map(store).collect::<Option<_>>()?;
    let mut page = old.clone();
    lay(&mut page, &stored, extrusion);
    // Frames that shared pixels may no longer agree on them.
    stored.iter().all(|(region, picture)| page.part(*region) == *picture).then_some(page)
}

/// Nothing is rotated, only frames that were trimmed are trimmed, and equal frames are stored once.
fn repacked(old: Size, frames: &[Frame], results: &[Drawn], extrusion: u32) -> Result<(Picture, Vec<Frame>)> {
    let kept = |(frame, Drawn { sprite, .. }): (&Frame, &Drawn)| match frame.is_trimmed() {
        true => sprite.shown(0).unwrap_or(Area::whole(Size::new(1, 1))),
        false => Area::whole(sprite.size()),
    };
    let kept: Vec<Area> = frames.iter().zip(results).map(kept).collect();
    let parts: Vec<Picture> =
        results.iter().zip(&kept).map(|(drawn, kept)| drawn.sprite.part(*kept)).collect();
    let mut firsts = HashMap::new();
    let owners: Vec<usize> =
        (0..).zip(&parts).map(|(index, part)| *firsts.entry(part).or_insert(index)).collect();

    let slot = |side: u32| (side + 2 * extrusion + SPACING) as usize;
    let items = (0..parts.len()).filter(|&index| owners[index] == index).map(|index| {
        let Size { width, height } = parts[index].size();
        Item::new(index, slot(width), slot(height), Rotation::None)
    });
    let packed = crunch::pack_into_po2(MAX_SIDE, items).map_err(|()| {
        Diagnostic::file(format!("the frames no longer fit a page of {MAX_SIDE} px a side"))
            .hint("split the atlas")
    })?;
    let regions = packed.items.iter().map(|item| {
        let [x, y] = [item.rect.x, item.rect.y].map(|at| at as u32 + extrusion);
        (item.data, Area { x, y, size: parts[item.data].size() })
    });
    let regions: std::collections::BTreeMap<usize, Area> = regions.collect();

    let is_power_of_two = old.width.is_power_of_two() && old.height.is_power_of_two();
    let side = |end: fn(&Area) -> u32| {
        let side = regions.values().map(end).max().unwrap_or(1) + extrusion;
        if is_power_of_two { side.next_power_of_two() } else { side }
    };
    let size = Size::new(side(|it| it.x + it.size.width), side(|it| it.y + it.size.height));
    let mut page = Picture::transparent(size);
    let stored: Vec<_> = regions.iter().map(|(&index, &region)| (region, parts[index].clone())).collect();
    lay(&mut page, &stored, extrusion);

    let moved = (0..frames.len()).map(|index| Frame {
        name: frames[index].name.clone(),
        region: regions[&owners[index]],
        is_rotated: false,
        offset: [kept[index].x, kept[index].y],
        source: results[index].sprite.size(),
    });
    Ok((page, moved.collect()))
}
