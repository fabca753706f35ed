//! Square arrays of costs, as `python/arrays.py` draws them. Infinity is a wall.

use std::f32::consts::TAU;

use fastrand::Rng;

type Draw = fn(&mut Rng, u32) -> Vec<f32>;

pub const KINDS: [(&str, Draw); 7] = [
    ("walls", |random, side| noise(side, || if random.f32() < 0.2 { f32::INFINITY } else { 1.0 })),
    ("1 to 9", |random, side| whole(random, side, 9)),
    ("8-bit", |random, side| whole(random, side, 255)),
    ("decimals", |random, side| noise(side, || f32::from(random.u16(100..=1000)) / 100.0)),
    ("floats", floats),
    ("nearly flat", |random, side| noise(side, || 1.0 + 0.1 * random.f32())),
    ("hills", hills),
];

fn noise(side: u32, cost: impl FnMut() -> f32) -> Vec<f32> {
    std::iter::repeat_with(cost).take((side * side) as usize).collect()
}

pub fn whole(random: &mut Rng, side: u32, most: u8) -> Vec<f32> {
    noise(side, || random.u8(1..=most).into())
}

pub fn floats(random: &mut Rng, side: u32) -> Vec<f32> {
    noise(side, || 1.0 + 9.0 * random.f32())
}

fn hills(random: &mut Rng, side: u32) -> Vec<f32> {
    let waves = [7.0, 13.0, 29.0, 47.0].map(|frequency| {
        // Box-Muller: the slopes along x and y are normally distributed.
        let slope = frequency * (-2.0 * (1.0 - random.f32()).ln()).sqrt() / side as f32;
        let (sin, cos) = (TAU * random.f32()).sin_cos();
        (slope * cos, slope * sin, TAU * random.f32())
    });
    let height = |x: f32, y: f32| waves.iter().map(|(a, b, phase)| (a * x + b * y + phase).sin()).sum::<f32>();
    (0..side * side).map(|index| 1.0 + height((index % side) as f32, (index / side) as f32).powi(2)).collect()
}
