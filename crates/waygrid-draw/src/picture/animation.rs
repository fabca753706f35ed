//! Pictures that move, as GIF.

use std::cmp::Reverse;

use gif::{DisposalMethod, Encoder, Frame, Repeat};
use rustc_hash::FxHashMap;
use waygrid::Result;

use super::layout::{Layout, Style};
use super::raster::Raster;
use crate::look::Rgba;
use crate::scene::{Scene, When};

/// Times are in hundredths of a second, as GIF has them.
const PER_TICK: usize = 24;
const LONGEST: usize = 2000;
const LEAST_DELAY: usize = 6;
const PAUSES: [u16; 2] = [80, 250];
/// The pixels of all frames together, which bounds the work.
const MOST_PIXELS: usize = 150_000_000;
/// A crowd glides between ticks only while its walkers times the frames are no more than this, which bounds the file.
const MOST_GLIDING: usize = 2000;
const WRITES: &str = "a picture of a layout's size can always be written to memory";

/// The scene as a GIF file that plays it over and over. A long route is played faster, and skips ticks.
pub fn gif(scene: &Scene<'_>, style: &Style) -> Result<Vec<u8>> {
    let ticks = scene.timeline.last_frame();
    let layout = Layout::new(scene, style, ticks > 0)?;
    let surround = Raster::of_surround(&layout, style);
    let (columns, pixels) = (surround.columns(), surround.pixels().len());
    let per_tick = (PER_TICK as f64 * scene.timeline.slowness) as usize;
    let length = (ticks * per_tick).min(LONGEST);
    let most = (length / LEAST_DELAY).min((MOST_PIXELS / pixels).max(10));
    let most = most.min(ticks.max(MOST_GLIDING / scene.level().crowd().map_or(1, |crowd| crowd.walkers.len().max(1))));
    let frames = if ticks <= most { ticks * (most / ticks.max(1)) } else { most };
    let mut encoder = Encoder::new(Vec::new(), columns as u16, (pixels / columns) as u16, &[]).expect(WRITES);
    encoder.set_repeat(Repeat::Infinite).expect(WRITES);
    let mut last: Option<Raster> = None;
    for index in 0..=frames {
        let time = (index * ticks) as f64 / frames.max(1) as f64;
        let mut raster = surround.clone();
        raster.draw(&layout.content(if ticks == 0 {
            When::Still
        } else {
            When::At(if frames < ticks { time.round() } else { time })
        }));
        let delay = if index == frames {
            PAUSES[1]
        } else if index == 0 {
            PAUSES[0]
        } else {
            (length / frames).min(per_tick) as u16
        };
        encoder.write_frame(&Frame { delay, ..changes(last.as_ref(), &raster) }).expect(WRITES);
        last = Some(raster);
    }
    Ok(encoder.into_inner().expect(WRITES))
}

/// A frame of only the pixels that differ from the last. Its palette has their commonest colours exactly, which keeps
/// flat areas flat and steady where a quantiser made for photographs would not.
fn changes(last: Option<&Raster>, next: &Raster) -> Frame<'static> {
    const UNCHANGED: u8 = 0;
    let (columns, pixels) = (next.columns(), next.pixels());
    let changed: Vec<usize> =
        (0..pixels.len()).filter(|&at| last.is_none_or(|last| last.pixels()[at] != pixels[at])).collect();
    let mut counts: FxHashMap<Rgba, u32> = FxHashMap::default();
    changed.iter().for_each(|&at| *counts.entry(pixels[at]).or_default() += 1);
    let mut colors: Vec<_> = counts.into_iter().collect();
    colors.sort_by_key(|&(color, count)| (Reverse(count), color));
    let (mut palette, mut slots) = (vec![[0; 4]], FxHashMap::default());
    for (rank, (color, _)) in colors.into_iter().enumerate() {
        let distance =
            |other: &Rgba| (0..3).map(|part| u32::from(color[part].abs_diff(other[part])).pow(2)).sum::<u32>();
        // Rare colours are the edges of shapes; they get a place of their own only if nothing is near.
        let nearest = palette.iter().enumerate().skip(1).map(|(slot, other)| (distance(other), slot)).min();
        let near_enough = nearest.filter(|&(distance, _)| palette.len() == 256 || rank >= 64 && distance <= 150);
        slots.insert(color, near_enough.map_or(palette.len(), |(_, slot)| slot) as u8);
        palette.extend(near_enough.is_none().then_some(color));
    }
    let xs = || changed.iter().map(|at| at % columns);
    let (left, top) = (xs().min().unwrap_or(0), changed.first().map_or(0, |at| at / columns));
    let (width, height) = (xs().max().unwrap_or(0) - left + 1, changed.last().map_or(0, |at| at / columns) - top + 1);
    let mut buffer = vec![UNCHANGED; width * height];
    changed.iter().for_each(|&at| buffer[(at / columns - top) * width + at % columns - left] = slots[&pixels[at]]);
    let palette: Vec<u8> = palette.into_iter().flat_map(|[red, green, blue, _]| [red, green, blue]).collect();
    let frame = Frame::from_palette_pixels(width as u16, height as u16, buffer, palette, Some(UNCHANGED));
    Frame { left: left as u16, top: top as u16, dispose: DisposalMethod::Keep, ..frame }
}
