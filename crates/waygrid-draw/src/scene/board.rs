//! The symbols on each cell of an area, in layers.

use waygrid::{Result, Tile, Window};

use super::area::{Area, Layer};
use super::census::Span;
use super::layout::Scene;
use super::overlays::Wash;
use super::timeline::When;
use crate::look::{Color, Sprite, Symbol, palette};
use crate::text::rules;
use crate::text::words::{brief, brief_key};

/// On an area of more cells than this nobody reads a number in each, and leaving them out keeps the kinds few.
const MOST_LABELLED: usize = 1 << 18;

/// What stands on a cell in one layer, bottom first, and what a reader who points at it is told.
#[derive(Clone, Default, PartialEq, Eq, Hash)]
pub struct Stack {
    pub symbols: Vec<Symbol>,
    pub note: String,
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

pub struct Board {
    pub area: Area,
    pub tiles: Layer<Stack>,
    pub wash: Option<Layer<Stack>>,
    pub dangers: Option<Layer<Danger>>,
    /// The first ticks of the dangers.
    onsets: Span,
    /// How a cell looks that has become deadly for ever.
    ruin: Symbol,
}

/// One layer at one moment: the symbols of each kind, and the kind of each cell.
pub struct Sheet<'a> {
    pub kinds: Vec<Vec<Symbol>>,
    pub ids: &'a [u32],
}

impl Board {
    pub fn new(scene: &Scene<'_>, area: Area) -> Result<Self> {
        let dangers = scene.has_dangers().then(|| dangers(scene, area)).transpose()?;
        let firsts = dangers.iter().flat_map(|dangers| &dangers.kinds).filter_map(|danger| danger.fixed.first());
        let onsets = firsts.map(|window| window.from as f64).fold(Span::EMPTY, Span::with);
        let wash = scene.wash.as_ref().map(|wash| washed(scene, wash, area));
        Ok(Self { area, tiles: tiles(scene, area), wash, dangers, onsets, ruin: scene.ruin() })
    }

    /// The layers, bottom first.
    pub fn sheets(&self, scene: &Scene<'_>, when: When) -> Vec<Sheet<'_>> {
        let fixed = [Some(&self.tiles), self.wash.as_ref()].into_iter().flatten().map(|layer| Sheet {
            kinds: layer.kinds.iter().map(|stack| stack.symbols.clone()).collect(),
            ids: &layer.ids,
        });
        let symbol = |danger: &Danger| match when {
            When::Still => self.forecast(danger),
            When::At(time) => {
                let tick = scene.timeline.tick(time);
                let ticks_away = danger.fixed.iter().filter_map(|&window| ticks_until(window, tick)).min()?;
                self.stages(danger).into_iter().nth(ticks_away.min(2) as usize)?
            }
        };
        // A heat map would be unreadable below the tint of every danger to come.
        let dangers = self.dangers.iter().filter(|_| scene.field_span.is_none()).map(|layer| Sheet {
            kinds: layer.kinds.iter().map(|danger| symbol(danger).into_iter().collect()).collect(),
            ids: &layer.ids,
        });
        fixed.chain(dangers).collect()
    }

    /// One opaque colour for each cell.
    pub fn far_colors(&self, scene: &Scene<'_>, when: When) -> Vec<Color> {
        let mut colors = vec![palette::FLOOR; self.area.size()];
        for sheet in self.sheets(scene, when) {
            let fars: Vec<_> = sheet.kinds.iter().map(|symbols| sprite(symbols).far).collect();
            colors.iter_mut().zip(sheet.ids).for_each(|(color, &id)| *color = fars[id as usize].over(*color));
        }
        colors
    }

    /// The symbol of a cell that is deadly now, at the next tick, and later.
    pub fn stages(&self, danger: &Danger) -> [Option<Symbol>; 3] {
        let for_ever = danger.fixed.iter().all(|window| window.until.is_none());
        [Some(if for_ever { self.ruin.clone() } else { Symbol::Hot }), Some(Symbol::Soon), self.forecast(danger)]
    }

    fn forecast(&self, danger: &Danger) -> Option<Symbol> {
        let window = *danger.fixed.first()?;
        let (more, labelled) = (danger.fixed.len() > 1, self.area.size() <= MOST_LABELLED);
        let shade = if window.until.is_none() { self.onsets.shade(window.from as f64) } else { 130 };
        Some(Symbol::Strikes { window: if labelled { window } else { Window::default() }, more, labelled, shade })
    }
}

/// How long it is until a window next covers a tick, if it ever does.
fn ticks_until(Window { from, until, every, .. }: Window, tick: u64) -> Option<u64> {
    let Some(age) = tick.checked_sub(from) else { return Some(from - tick) };
    let phase = every.map_or(age, |every| age % every);
    if until.is_none_or(|until| phase < until - from) { Some(0) } else { every.map(|every| every - phase) }
}

fn tiles(scene: &Scene<'_>, area: Area) -> Layer<Stack> {
    let level = scene.level();
    // Equal tiles with rules mostly share an address, which is far quicker to hash than they are.
    let key = |&(tile, extras): &(&Tile, Option<&Vec<Symbol>>)| {
        let address = if tile.is_plain() && !tile.is_wall() { std::ptr::null() } else { std::ptr::from_ref(tile) };
        (address, brief_key(tile.cost()), extras.map(std::ptr::from_ref))
    };
    let cells = area.cells().filter_map(|cell| Some((level.tile(cell)?, scene.extras.get(&cell))));
    Layer::by_key(cells, key, |(tile, extras)| {
        let mut symbols = scene.census.symbols(tile, area.size() <= MOST_LABELLED);
        symbols.extend(extras.into_iter().flatten().cloned());
        Stack { symbols, note: rules::of_tile(level, tile) }
    })
}

fn washed(scene: &Scene<'_>, wash: &Wash, area: Area) -> Layer<Stack> {
    match wash {
        Wash::Field(costs) => {
            let (whole, span) = (Area::of(scene.level()), scene.field_span.unwrap_or(Span::EMPTY));
            let cost = |cell| whole.index(cell).and_then(|index| costs.get(index)).filter(|cost| cost.is_finite());
            Layer::by_key(
                area.cells().map(cost),
                |cost| cost.copied().map(brief_key),
                |cost| {
                    let Some(&cost) = cost else { return Stack::default() };
                    let label = if area.size() <= MOST_LABELLED { brief(cost) } else { String::new() };
                    Stack {
                        symbols: vec![Symbol::Heat { label, shade: span.shade(cost) }],
                        note: format!("reached for {}", brief(cost)),
                    }
                },
            )
        }
        Wash::Region(cells) | Wash::Ties(cells) => {
            let mut inside = vec![false; area.size()];
            cells.iter().filter_map(|&cell| area.index(cell)).for_each(|index| inside[index] = true);
            let symbol = if matches!(wash, Wash::Region(_)) { Symbol::Reachable } else { Symbol::Tied };
            let marked = Stack { note: symbol.meaning().unwrap_or_default(), symbols: vec![symbol] };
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
