//! The symbols on each cell of an area, in layers.

use std::borrow::Cow;

use waygrid::{Result, Tile, Window};

use super::area::{Area, Layer};
use super::fences::Fences;
use super::layout::Scene;
use super::overlays::Wash;
use super::tile_layer::TileLayer;
use super::tiles::Span;
use super::timeline::{Timeline, When};
use crate::look::{Color, Sprite, Symbol, palette};

use crate::text::words::{brief, brief_key};
use crate::tr;

/// On an area of more cells than this nobody reads a number in each, and leaving them out keeps the kinds few.
pub const MOST_LABELLED: usize = 1 << 18;

/// What stands on a cell in one layer, bottom first, and what a reader who points at it is told.
#[derive(Clone, Default, PartialEq, Eq, Hash)]
pub struct Stack {
    pub symbols: Vec<Symbol>,
    pub note: String,
}

impl Stack {
    /// One symbol, with its meaning as the note.
    pub fn of(symbol: Symbol) -> Self {
        Self { note: symbol.meaning().unwrap_or_default(), symbols: vec![symbol] }
    }
}

pub fn sprite(symbols: &[Symbol]) -> Sprite {
    symbols.iter().map(Symbol::sprite).fold(Sprite::default(), Sprite::below)
}

/// When a cell is deadly.
#[derive(Clone, Default, PartialEq, Eq, Hash)]
pub struct Danger {
    /// By their first ticks.
    pub windows: Vec<Window>,
    /// Those that are not just a guard passing, which the guard itself shows.
    pub fixed: Vec<Window>,
}

impl Danger {
    /// 0 if it is deadly at a tick, 1 if at the next, and 2 if later.
    fn stage(&self, tick: u64) -> Option<usize> {
        Some(self.fixed.iter().filter_map(|&window| ticks_until(window, tick)).min()?.min(2) as usize)
    }

    /// Which of those stages some frame shows.
    pub fn stages_shown(&self, timeline: &Timeline) -> [bool; 3] {
        let first = timeline.ticks()[0];
        // The stage changes only at the ends of a window, and the first two turns of a window show all that it can.
        let turns = self.fixed.iter().flat_map(|window| {
            let every = window.every.unwrap_or(0);
            let onset = window.from + first.saturating_sub(window.from).checked_div(every).unwrap_or(0) * every;
            let length = window.until.map_or(0, |until| until - window.from);
            [onset, onset.saturating_add(every)]
                .map(|onset| [onset.saturating_sub(1), onset, onset.saturating_add(length)])
        });
        let mut shown = [false; 3];
        let ticks = std::iter::once(first).chain(turns.flatten()).map(|tick| timeline.ticks()[timeline.frame(tick)]);
        ticks.take(200).filter_map(|tick| self.stage(tick)).for_each(|stage| shown[stage] = true);
        shown
    }
}

pub struct Board {
    pub area: Area,
    pub tiles: TileLayer,
    pub fences: Option<Fences>,
    pub wash: Option<Layer<Stack>>,
    pub dangers: Option<Layer<Danger>>,
    /// The first ticks of the dangers.
    onsets: Span,
    /// How a cell looks that has become deadly for ever.
    lasting_danger: Symbol,
}

/// One layer at one moment: the symbols of each kind, and the kind of each cell.
pub struct SymbolLayer<'a> {
    pub kinds: Vec<Vec<Symbol>>,
    pub ids: Cow<'a, [u32]>,
}

impl Board {
    /// One that is `moving` follows the changes that routes make.
    pub fn new(scene: &Scene<'_>, area: Area, moving: bool) -> Result<Self> {
        let dangers = scene.has_dangers().then(|| dangers(scene, area)).transpose()?;
        let firsts = dangers.iter().flat_map(|dangers| &dangers.kinds).filter_map(|danger| danger.fixed.first());
        let onsets = firsts.map(|window| window.from as f64).fold(Span::EMPTY, Span::with);
        let traffic = || (!moving && scene.shows_traffic()).then(|| scene.traffic(area));
        let wash = scene.wash.as_ref().map(|wash| washed(scene, wash, area)).or_else(traffic);
        Ok(Self {
            area,
            tiles: TileLayer::new(scene, area, moving),
            fences: scene.has_fences().then(|| Fences::new(scene.level(), area)).flatten(),
            wash,
            dangers,
            onsets,
            lasting_danger: scene.lasting_danger(),
        })
    }

    /// The layers, bottom first.
    pub fn layers(&self, scene: &Scene<'_>, when: When) -> Vec<SymbolLayer<'_>> {
        let wash = self.wash.iter().map(|layer| SymbolLayer {
            kinds: layer.kinds.iter().map(|stack| stack.symbols.clone()).collect(),
            ids: layer.ids.as_slice().into(),
        });
        let over_heat = scene.field_span.is_some();
        let symbol = |danger: &Danger| match when {
            When::Still => self.forecast(danger, over_heat),
            When::At(time) => {
                self.stages(danger, over_heat).into_iter().nth(danger.stage(scene.timeline.tick(time))?)?
            }
        };
        let dangers = self.dangers.iter().map(|layer| SymbolLayer {
            kinds: layer.kinds.iter().map(|danger| symbol(danger).into_iter().collect()).collect(),
            ids: layer.ids.as_slice().into(),
        });
        std::iter::once(self.tiles.at(scene.lead(), scene.tick(when))).chain(wash).chain(dangers).collect()
    }

    pub fn wash_symbols(&self) -> impl Iterator<Item = Symbol> {
        self.wash.iter().flat_map(|wash| &wash.kinds).flat_map(|stack| stack.symbols.clone())
    }

    /// Whether a heat map colours the cell with this index.
    pub fn has_heat(&self, index: usize) -> bool {
        let stack = self.wash.as_ref().map(|wash| &wash.kinds[wash.ids[index] as usize]);
        stack.is_some_and(|stack| matches!(stack.symbols[..], [Symbol::Heat { .. }]))
    }

    /// One opaque colour for each cell.
    pub fn far_colors(&self, scene: &Scene<'_>, when: When) -> Vec<Color> {
        let mut colors = vec![palette::FLOOR; self.area.size()];
        for layer in self.layers(scene, when) {
            let fars: Vec<_> = layer.kinds.iter().map(|symbols| sprite(symbols).far).collect();
            colors.iter_mut().zip(layer.ids.iter()).for_each(|(color, &id)| *color = fars[id as usize].over(*color));
        }
        colors
    }

    /// The symbol of a cell that is deadly now, at the next tick, and later.
    pub fn stages(&self, danger: &Danger, over_heat: bool) -> [Option<Symbol>; 3] {
        let for_ever = danger.fixed.iter().all(|window| window.until.is_none());
        [
            Some(if for_ever { self.lasting_danger.clone() } else { Symbol::Hot }),
            Some(Symbol::Soon { over_heat }),
            self.forecast(danger, over_heat),
        ]
    }

    pub fn forecast(&self, danger: &Danger, over_heat: bool) -> Option<Symbol> {
        let window = *danger.fixed.first()?;
        let (more, labelled) = (danger.fixed.len() > 1, self.area.size() <= MOST_LABELLED);
        let shade = if window.until.is_none() { self.onsets.shade(window.from as f64) } else { 130 };
        Some(Symbol::Strikes {
            window: if labelled { window } else { Window::default() },
            more,
            labelled,
            shade,
            over_heat,
        })
    }
}

/// How long it is until a window next covers a tick, if it ever does.
fn ticks_until(Window { from, until, every, .. }: Window, tick: u64) -> Option<u64> {
    let Some(age) = tick.checked_sub(from) else { return Some(from - tick) };
    let phase = every.map_or(age, |every| age % every);
    if until.is_none_or(|until| phase < until - from) { Some(0) } else { every.map(|every| every - phase) }
}

fn washed(scene: &Scene<'_>, wash: &Wash, area: Area) -> Layer<Stack> {
    match wash {
        Wash::Field(costs) => {
            let (whole, span) = (Area::of(scene.level()), scene.field_span.unwrap_or(Span::EMPTY));
            let cost = |cell| whole.index(cell).and_then(|index| costs.get(index)).filter(|cost| cost.is_finite());
            let is_wall = |cell| scene.level().tile(cell).is_none_or(Tile::is_wall);
            Layer::by_key(
                area.cells().map(|cell| cost(cell).copied().ok_or_else(|| is_wall(cell))),
                |cost| cost.map(brief_key),
                |cost| match cost {
                    Ok(cost) => {
                        let label = if area.size() <= MOST_LABELLED { brief(cost) } else { String::new() };
                        let note = tr!("reached for {cost}", cost = brief(cost));
                        Stack { symbols: vec![Symbol::Heat { label, shade: span.shade(cost) }], note }
                    }
                    Err(true) => Stack::default(),
                    Err(false) => Stack::of(Symbol::Unreached),
                },
            )
        }
        Wash::Region(cells) | Wash::Ties(cells) => {
            let mut inside = vec![false; area.size()];
            cells.iter().filter_map(|&cell| area.index(cell)).for_each(|index| inside[index] = true);
            let symbol = if matches!(wash, Wash::Region(_)) { Symbol::Reachable } else { Symbol::Tied };
            let marked = Stack::of(symbol);
            Layer::by_key(
                inside.into_iter(),
                |&inside| inside,
                |inside| if inside { marked.clone() } else { Stack::default() },
            )
        }
    }
}

fn dangers(scene: &Scene<'_>, area: Area) -> Result<Layer<Danger>> {
    let mut layer = Layer::default();
    for cell in area.cells() {
        let is_wall = scene.level().tile(cell).is_none_or(Tile::is_wall);
        let mut windows = if is_wall { Vec::new() } else { scene.solver.hot_windows(cell)? };
        windows.sort_by_key(|window| window.from);
        let fixed = windows.iter().copied().filter(|&window| !scene.guards.explain(cell, window)).collect();
        layer.push(Danger { windows, fixed });
    }
    Ok(layer)
}
