//! Everything that a page shows, worked out in advance.

use serde::Serialize;
use serde_json::{Value, json};
use waygrid::{Cell, ErrorKind, Level, Result};

use super::atlas::Atlas;
use super::cast;
use super::crowd::crowd;
use super::tracks::{TIME_GRAIN, TrackData, crates, track};
use crate::look::palette::{FLOOR, GRID, INK, MUTED, PAPER, RAMP_INK};
use crate::look::{FENCE_LINE, LEAST_DETAIL, LEAST_FENCED, LEAST_FIGURE, Pen, Shape, Symbol, Text, UNIT};
use crate::scene::{
    Area, Board, Danger, FENCE_TINT, Fences, Layer, Pin, Projection, Scene, Span, Stack, axis_names, cell_sides,
    floor_name, legend_with, side_ends,
};
use crate::text::level_rules;
use crate::text::rules::{of_fences, of_window};
use crate::text::words::brief;
use crate::{CATALOGUE, tr};

/// A larger map is thinned to this many cells.
const MOST_CELLS: usize = 10_000_000;
/// The order of a search is told in at most this many stages, which keeps a large page small.
const MOST_STAGES: usize = 1000;

/// A scene as the scripts of `page/board` take it.
#[derive(Serialize)]
pub struct Data {
    #[serde(flatten)]
    small: Value,
    colors: Value,
    sprites: Value,
    tiles: LayerData,
    fences: Option<LayerData>,
    wash: Option<LayerData>,
    dangers: Option<LayerData>,
    order: Option<LayerData>,
    traffic: Option<LayerData>,
    walks: Value,
    tracks: Vec<TrackData>,
    /// The first tick, then the gap to each next one. They are text because they may be too large for a float.
    ticks: Vec<String>,
}

#[derive(Serialize)]
struct LayerData {
    kinds: Vec<Value>,
    ids: Vec<u32>,
}

/// The data of a scene, made with no search.
pub fn board_data(scene: &Scene<'_>) -> Result<Data> {
    data(scene, false)
}

pub(super) fn data(scene: &Scene<'_>, with_search_order: bool) -> Result<Data> {
    let (level, mut atlas) = (scene.level(), Atlas::new(scene.narrator));
    let whole = Area::of(level);
    let area = (1..whole.width.max(whole.height))
        .map(|stride| Area { stride, ..whole })
        .find(|area| area.size() <= MOST_CELLS)
        .unwrap_or(whole);
    let board = Board::new(scene, area, true)?;
    let projection = Projection::new(level, area);
    let order = if with_search_order { order(scene, area, &mut atlas)? } else { None };
    let search_symbols = order.iter().filter(|order| order.ids.contains(&UNSEARCHED)).map(|_| Symbol::Unsearched);
    let [legend, search_legend] = [
        legend_with(scene, &board, true, board.wash_symbols(), scene.field_span.is_some()),
        legend_with(scene, &board, true, search_symbols, true),
    ]
    .map(|entries| {
        Value::from_iter(entries.iter().map(|(symbol, meaning)| json!([atlas.sprite(&symbol.swatch()), meaning])))
    });
    let ramp = [0, 50, 100, 155, 205, 255].map(|shade| atlas.stack(&[Symbol::Heat { label: String::new(), shade }]));
    let rules = level_rules::all(level, &scene.goal, scene.narrator.problem)
        .into_iter()
        .map(|rule| [rule.subject, scene.narrator.in_own_units(&[rule.evident, rule.unseen].concat().join("\n"))]);
    let focus = projection.bounds(scene.framing()).scale_from_origin(1.0 / UNIT);
    let traffic = scene.crowd.plan.is_some().then(|| scene.traffic(area));
    let mut symbols = traffic.iter().flat_map(|layer| &layer.kinds).flat_map(|stack| &stack.symbols);
    let busiest = symbols.find(|symbol| matches!(symbol, Symbol::Traffic { shade: 255, .. }));
    let small = json!({
        "captions": scene.captions.iter().cloned().chain(scene.extent(area)).collect::<Vec<_>>(),
        "rules": rules.collect::<Vec<_>>(),
        "units": scene.narrator.units(),
        "grid": grid(level, projection),
        "focus": [focus.x0, focus.y0, focus.width(), focus.height()],
        "style": style(&mut atlas),
        "legend": legend,
        "searchLegend": search_legend,
        "ramp": ramp,
        "field": scene.field_span.filter(|span| span.0 <= span.1).map(|Span(least, most)| [brief(least), brief(most)]),
        "pins": pins(scene, &mut atlas),
        "guards": scene.guards.all.iter().map(|guard| json!({
            "round": guard.round().iter().map(|&cell| <[u32; 3]>::from(cell)).collect::<Vec<_>>(),
            "from": guard.from().to_string(),
            "loops": guard.loops(),
        })).collect::<Vec<_>>(),
        "guard": atlas.stack(&[Symbol::Guard]),
        "crates": crates(scene, &scene.idle_crates, projection, &mut atlas),
        "pieces": cast::pieces(scene, &mut atlas),
        "chasers": cast::chasers(scene, &mut atlas),
        "crowd": crowd(scene, &mut atlas),
        "trafficLegend": busiest.map(|symbol| json!([atlas.sprite(&symbol.swatch()), symbol.meaning()])),
        "leavingShare": scene.timeline.leaving_share(),
        "walkersShare": scene.timeline.walkers_share,
        "slowness": scene.timeline.slowness,
        "lines": Value::from_iter(scene.ground_lines(projection).map(|(path, pen)| atlas.shape(&Shape::Stroke(path, pen)))),
    });
    let tracks = scene
        .tracks
        .iter()
        .zip(&board.tiles.patches)
        .map(|(it, patches)| track(scene, it, patches, projection, &mut atlas))
        .collect::<Result<_>>()?;
    let schedules = board.dangers.iter().flat_map(|dangers| &dangers.kinds);
    let schedules = schedules.map(|danger| schedule(scene, &board, danger, &mut atlas)).collect();
    let dangers = board.dangers.map(|layer| LayerData { kinds: schedules, ids: layer.ids });
    let tiles = stacks(scene, board.tiles.kinds, board.tiles.ids, &mut atlas);
    let fences = board.fences.map(|it| fences(level, it));
    let wash = board.wash.map(|wash| stacks(scene, wash.kinds, wash.ids, &mut atlas));
    let traffic = traffic.map(|traffic| stacks(scene, traffic.kinds, traffic.ids, &mut atlas));
    let walks = cast::walks(scene, &scene.untracked_walks);
    let mut last = 0;
    let ticks =
        scene.timeline.ticks().iter().map(|&tick| (tick - std::mem::replace(&mut last, tick)).to_string()).collect();
    let (colors, sprites) = atlas.finish();
    Ok(Data { small, colors, sprites, tiles, fences, wash, dangers, order, traffic, walks, tracks, ticks })
}

pub(super) fn style(atlas: &mut Atlas<'_>) -> Value {
    json!({
        "unit": UNIT, "timeGrain": TIME_GRAIN, "leastDetail": LEAST_DETAIL, "leastFigure": LEAST_FIGURE,
        "leastPenCell": Pen::LEAST_CELL, "leastText": Text::SMALLEST, "paper": atlas.color(PAPER),
        "floor": atlas.color(FLOOR), "grid": atlas.color(GRID), "ink": atlas.color(INK), "muted": atlas.color(MUTED),
        "fence": atlas.pen(FENCE_LINE), "rampInk": atlas.color(RAMP_INK),
        "leastFenced": LEAST_FENCED, "fenceTint": FENCE_TINT,
    })
}

fn grid(level: &Level, projection: Projection) -> Value {
    let label = |cell: Cell, side: usize| level.label(cell)[side ^ usize::from(level.frame().row_first)].to_string();
    let walker =
        |cell: Cell, side: usize| level.walker_label(cell)[side ^ usize::from(level.frame().row_first)].to_string();
    let floors = projection.area.floor_numbers().map(|z| {
        let origin = projection.floor(z).origin();
        json!({ "name": floor_name(level, z).unwrap_or_default(), "origin": [origin.x / UNIT, origin.y / UNIT] })
    });
    let sides = cell_sides(level.hex())
        .iter()
        .map(|way| json!({ "name": way.name(), "ends": side_ends(level.hex(), way).map(|end| [end.x, end.y]) }));
    json!({
        "sides": Value::from_iter(sides),
        "size": [level.width(), level.height()],
        "hex": level.hex().map(|hex| json!({ "flat": !hex.shifts_rows(), "shifted": u8::from(!hex.is_shifted(Cell::default())) })),
        "wrap": [level.wrap().x, level.wrap().y],
        "floors": Value::from_iter(floors),
        "stride": projection.area.stride,
        "spriteSize": projection.sprite_size(),
        "axes": {
            "names": axis_names(level).map(|name| CATALOGUE.get(name)),
            "rowFirst": level.frame().row_first,
            "walker": (level.walker_label((0, 0)) != level.label((0, 0))).then(|| json!({
                "across": Value::from_iter((0..level.width()).map(|x| walker(Cell::new(x, 0), 0))),
                "down": Value::from_iter((0..level.height()).map(|y| walker(Cell::new(0, y), 1))),
            })),
            "across": Value::from_iter((0..level.width()).map(|x| label(Cell::new(x, 0), 0))),
            "down": Value::from_iter((0..level.height()).map(|y| label(Cell::new(0, y), 1))),
        },
    })
}

fn stacks(scene: &Scene<'_>, kinds: Vec<Stack>, ids: Vec<u32>, atlas: &mut Atlas<'_>) -> LayerData {
    LayerData {
        kinds: kinds.iter().map(|stack| json!({ "sprite": atlas.stack(&stack.symbols), "note": scene.narrator.in_own_units(&stack.note) })).collect(),
        ids,
    }
}

fn fences(level: &Level, fences: Fences) -> LayerData {
    let layer = Layer::by_key(fences.sides.into_iter(), |&sides| sides, |sides| sides);
    let kinds = layer.kinds.iter().map(|&fenced| {
        let sides = cell_sides(level.hex()).iter().enumerate().filter(|&(_, way)| fenced.contains(way));
        json!({ "sides": Value::from_iter(sides.map(|(index, _)| index)), "note": of_fences(fenced).unwrap_or_default() })
    });
    LayerData { kinds: kinds.collect(), ids: layer.ids }
}

fn schedule(scene: &Scene<'_>, board: &Board, danger: &Danger, atlas: &mut Atlas<'_>) -> Value {
    const MOST_TOLD: usize = 6;
    let text = |ticks: Option<u64>| ticks.map(|ticks| ticks.to_string());
    let windows =
        danger.fixed.iter().map(|it| [Some(it.from), it.until.map(|until| until - it.from), it.every].map(text));
    let told = danger.windows.iter().take(MOST_TOLD).map(|&window| of_window(window));
    let note: Vec<_> = told.chain((danger.windows.len() > MOST_TOLD).then(|| tr!("and more"))).collect();
    let [stages, heat_stages] =
        [false, true].map(|over_heat| board.stages(danger, over_heat).map(|symbol| atlas.stack(symbol.as_slice())));
    let note = scene.narrator.in_own_units(&note.join("\n"));
    json!({ "windows": windows.collect::<Vec<_>>(), "stages": stages, "heatStages": heat_stages, "note": note })
}

fn pins(scene: &Scene<'_>, atlas: &mut Atlas<'_>) -> Vec<Value> {
    let pin = |pin: &Pin| {
        let symbol = &pin.symbol;
        let reach = if symbol.is_landmark() {
            "landmark"
        } else if symbol.shows_from_afar() {
            "far"
        } else {
            "near"
        };
        json!({
            "cell": <[u32; 3]>::from(pin.cell), "shift": [pin.shift.x, pin.shift.y], "size": pin.size, "reach": reach,
            "sprite": atlas.stack(std::slice::from_ref(symbol)), "frame": scene.timeline.frame(pin.tick), "onTop": pin.is_on_top(),
        })
    };
    scene.pins.iter().chain(&scene.replay_pins).map(pin).collect()
}

/// The kind of an open cell that the search never reached. Walls have kind 0.
const UNSEARCHED: u32 = 1;

/// The stage at which a search reached each cell.
fn order(scene: &Scene<'_>, area: Area, atlas: &mut Atlas<'_>) -> Result<Option<LayerData>> {
    if scene.field_span.is_some() || area.stride > 1 || !scene.members.is_empty() {
        return Ok(None);
    }
    // The plain search that is shown may need far more states than the kernel that found the route.
    let query =
        scene.query.clone().with_budget(scene.query.budget.unwrap_or(u64::MAX).min(area.size() as u64 + 1_000_000));
    let cells = match scene.solver.search_order(&query) {
        Err(error) if matches!(error.kind(), ErrorKind::Limit(_) | ErrorKind::Invalid) => return Ok(None),
        cells => cells?,
    };
    let is_open = |cell| scene.level().tile(cell).is_some_and(|tile| !tile.is_wall());
    let mut ids: Vec<u32> = area.cells().map(|cell| if is_open(cell) { UNSEARCHED } else { 0 }).collect();
    let (each, span) = (cells.len().div_ceil(MOST_STAGES).max(1), Span(0.0, cells.len() as f64));
    let mut kinds = vec![Stack::default(), Stack::of(Symbol::Unsearched)];
    for (stage, cells) in cells.chunks(each).enumerate() {
        cells.iter().filter_map(|&cell| area.index(cell)).for_each(|index| ids[index] = kinds.len() as u32);
        let (first, last) = (stage * each + 1, stage * each + cells.len());
        let number = if each == 1 { first.to_string() } else { format!("{first}–{last}") };
        let heat = Symbol::Heat {
            label: if each == 1 { number.clone() } else { String::new() },
            shade: span.shade(first as f64),
        };
        kinds.push(Stack {
            symbols: vec![heat],
            note: tr!("number {number} of {all} in the search", number, all = span.1),
        });
    }
    Ok((!cells.is_empty()).then(|| stacks(scene, kinds, ids, atlas)))
}
