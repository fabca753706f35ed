//! Everything that a page shows, worked out in advance.

use serde::Serialize;
use serde_json::{Value, json};
use waygrid::{Cell, ErrorKind, Result};

use super::atlas::Atlas;
use super::tracks::{TIME_GRAIN, TrackData, track};
use crate::look::palette::{FLOOR, GRID, MUTED, PAPER};
use crate::look::{LEAST_DETAIL, LEAST_FIGURE, Pen, Shape, Symbol, Text, UNIT};
use crate::scene::{Area, Board, Danger, Pin, Scene, Span, Stack, axis_names, legend};
use crate::text::rules::of_window;
use crate::text::words::brief;

/// A larger map is thinned to this many cells.
const MOST_CELLS: usize = 10_000_000;
/// The order of a search is told in at most this many stages, which keeps a large page small.
const MOST_STAGES: usize = 1000;

#[derive(Serialize)]
pub struct Data {
    #[serde(flatten)]
    small: Value,
    colors: Value,
    sprites: Value,
    layers: Vec<LayerData>,
    dangers: Option<LayerData>,
    order: Option<LayerData>,
    tracks: Vec<TrackData>,
    /// The first tick, then the gap to each next one. They are text because they may be too large for a float.
    ticks: Vec<String>,
}

#[derive(Serialize)]
struct LayerData {
    kinds: Vec<Value>,
    ids: Vec<u32>,
}

pub fn data(scene: &Scene<'_>) -> Result<Data> {
    let (level, mut atlas) = (scene.level(), Atlas::default());
    let whole = Area::of(level);
    let area = (1..).map(|stride| Area { stride, ..whole }).find(|area| area.size() <= MOST_CELLS).unwrap_or(whole);
    let board = Board::new(scene, area)?;
    let label = |cell: Cell, side: usize| level.label(cell)[side ^ usize::from(level.frame().row_first)].to_string();
    let rectangle = |area: Area| [area.x, area.y, area.width, area.height];
    let legend = legend(scene, &board, true)
        .into_iter()
        .map(|(symbol, meaning)| json!([atlas.sprite(&symbol.swatch()), meaning]));
    let legend: Vec<_> = legend.collect();
    let ramp = [0, 50, 100, 155, 205, 255].map(|shade| atlas.stack(&[Symbol::Heat { label: String::new(), shade }]));
    let small = json!({
        "captions": scene.captions.iter().cloned().chain(scene.extent(area)).collect::<Vec<_>>(),
        "units": scene.narrator.units(),
        "size": [whole.width, whole.height],
        "stride": area.stride,
        "focus": rectangle(scene.framing()),
        "axes": {
            "names": axis_names(level),
            "rowFirst": level.frame().row_first,
            "across": (0..whole.width).map(|x| label(Cell::new(x, 0), 0)).collect::<Vec<_>>(),
            "down": (0..whole.height).map(|y| label(Cell::new(0, y), 1)).collect::<Vec<_>>(),
        },
        "style": {
            "unit": UNIT, "timeGrain": TIME_GRAIN, "leastDetail": LEAST_DETAIL, "leastFigure": LEAST_FIGURE,
            "leastPenCell": Pen::LEAST_CELL, "leastText": Text::SMALLEST,
            "paper": atlas.color(PAPER), "floor": atlas.color(FLOOR), "grid": atlas.color(GRID), "muted": atlas.color(MUTED),
        },
        "legend": legend,
        "ramp": ramp,
        "field": scene.field_span.filter(|span| span.0 <= span.1).map(|Span(least, most)| [brief(least), brief(most)]),
        "pins": pins(scene, &mut atlas),
        "guards": scene.guards.all.iter().map(|guard| json!({
            "round": guard.round().iter().map(|cell| [cell.x, cell.y]).collect::<Vec<_>>(),
            "from": guard.from().to_string(),
            "loops": guard.loops(),
        })).collect::<Vec<_>>(),
        "guard": atlas.stack(&[Symbol::Guard]),
        "beats": Symbol::Beat.pen().map(|pen| atlas.shape(&Shape::Stroke(scene.guards.beats(whole), pen))),
    });
    let schedules = board.dangers.iter().flat_map(|dangers| &dangers.kinds);
    let schedules = schedules.map(|danger| schedule(&board, danger, &mut atlas)).collect();
    let dangers = board
        .dangers
        .filter(|_| scene.field_span.is_none())
        .map(|layer| LayerData { kinds: schedules, ids: layer.ids });
    let layers =
        [Some(board.tiles), board.wash].into_iter().flatten().map(|it| stacks(it.kinds, it.ids, &mut atlas)).collect();
    let order = order(scene, area, &mut atlas)?;
    let tracks = scene.tracks.iter().map(|it| track(scene, it, &mut atlas)).collect::<Result<_>>()?;
    let mut last = 0;
    let ticks =
        scene.timeline.ticks().iter().map(|&tick| (tick - std::mem::replace(&mut last, tick)).to_string()).collect();
    let (colors, sprites) = atlas.finish();
    Ok(Data { small, colors, sprites, layers, dangers, order, tracks, ticks })
}

fn stacks(kinds: Vec<Stack>, ids: Vec<u32>, atlas: &mut Atlas) -> LayerData {
    LayerData {
        kinds: kinds.iter().map(|stack| json!({ "sprite": atlas.stack(&stack.symbols), "note": stack.note })).collect(),
        ids,
    }
}

fn schedule(board: &Board, danger: &Danger, atlas: &mut Atlas) -> Value {
    const MOST_TOLD: usize = 6;
    let text = |ticks: Option<u64>| ticks.map(|ticks| ticks.to_string());
    let windows =
        danger.fixed.iter().map(|it| [Some(it.from), it.until.map(|until| until - it.from), it.every].map(text));
    let told = danger.windows.iter().take(MOST_TOLD).map(|&window| of_window(window));
    let note: Vec<_> = told.chain((danger.windows.len() > MOST_TOLD).then(|| "and more".into())).collect();
    let stages = board.stages(danger).map(|symbol| atlas.stack(symbol.as_slice()));
    json!({ "windows": windows.collect::<Vec<_>>(), "stages": stages, "note": note.join("\n") })
}

fn pins(scene: &Scene<'_>, atlas: &mut Atlas) -> Vec<Value> {
    let pin = |pin: &Pin| {
        let (at, symbol) = (pin.point(), &pin.symbol);
        let reach = if symbol.is_landmark() {
            "landmark"
        } else if symbol.shows_from_afar() {
            "far"
        } else {
            "near"
        };
        json!([at.x, at.y, pin.size, atlas.stack(std::slice::from_ref(symbol)), scene.timeline.frame(pin.tick), reach])
    };
    scene.pins.iter().map(pin).collect()
}

/// The stage at which a search reached each cell, from 1; 0 if it never did.
fn order(scene: &Scene<'_>, area: Area, atlas: &mut Atlas) -> Result<Option<LayerData>> {
    if scene.field_span.is_some() || area.stride > 1 {
        return Ok(None);
    }
    // The plain search that is shown may need far more states than the kernel that found the route.
    let query =
        scene.query.clone().with_budget(scene.query.budget.unwrap_or(u64::MAX).min(area.size() as u64 + 1_000_000));
    let cells = match scene.solver.search_order(&query) {
        Err(error) if matches!(error.kind(), ErrorKind::Limit(_) | ErrorKind::Invalid) => return Ok(None),
        cells => cells?,
    };
    let (mut ids, each) = (vec![0; area.size()], cells.len().div_ceil(MOST_STAGES).max(1));
    let (span, mut kinds) = (Span(0.0, cells.len() as f64), vec![Stack::default()]);
    for (stage, cells) in cells.chunks(each).enumerate() {
        cells.iter().filter_map(|&cell| area.index(cell)).for_each(|index| ids[index] = kinds.len() as u32);
        let (first, last) = (stage * each + 1, stage * each + cells.len());
        let number = if each == 1 { first.to_string() } else { format!("{first}–{last}") };
        let heat = Symbol::Heat {
            label: if each == 1 { number.clone() } else { String::new() },
            shade: span.shade(first as f64),
        };
        kinds.push(Stack { symbols: vec![heat], note: format!("number {number} of {} in the search", span.1) });
    }
    Ok((!cells.is_empty()).then(|| stacks(kinds, ids, atlas)))
}
