//! From files, bytes and grids to solvers.

use std::ffi::{c_char, c_void};
use std::mem::MaybeUninit;

use waygrid::{Level, LevelBuilder, Limits, Loaded, Reader, Source};
use waygrid_json::set_limit;

use crate::pointers::{self, cleared, required};
use crate::solver::WaygridSolver;
use crate::status::{Failure, Result, WaygridStatus, guard};

/// Choices for reading levels. Wherever one is asked for, NULL stands for a new one.
#[derive(Default)]
pub struct WaygridReader {
    reader: Reader,
    limits: Limits,
}

/// A reader that detects the format, takes a file's first level and adds no rules.
#[unsafe(no_mangle)]
pub extern "C" fn waygrid_reader_new() -> Box<WaygridReader> {
    Box::default()
}

/// Frees a reader.
#[unsafe(no_mangle)]
pub extern "C" fn waygrid_reader_free(reader: Option<Box<WaygridReader>>) {
    drop(reader);
}

/// Changes a reader, or on a failure leaves it as it was.
fn change(reader: Option<&mut WaygridReader>, changed: impl FnOnce(Reader) -> Result<Reader>) -> WaygridStatus {
    guard(|| {
        let handle = required(reader, "reader")?;
        handle.reader = changed(handle.reader.clone())?;
        Ok(WaygridStatus::Ok)
    })
}

/// Reads the format of this name, such as "csv" or "tiled", and does not detect it.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn waygrid_reader_set_format(
    reader: Option<&mut WaygridReader>,
    format: *const c_char,
) -> WaygridStatus {
    // SAFETY: the header asks for text that ends with a NUL.
    change(reader, |reader| Ok(reader.with_format(unsafe { pointers::text(format, "format") }?.parse()?)))
}

/// Picks a level by name in files that hold several.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn waygrid_reader_set_level(
    reader: Option<&mut WaygridReader>,
    name: *const c_char,
) -> WaygridStatus {
    // SAFETY: the header asks for text that ends with a NUL.
    change(reader, |reader| Ok(reader.with_level(unsafe { pointers::text(name, "name") }?)))
}

/// Gives one of the command's flags that say how to read a grid: "wall", "floor", "start", "goal", "labels",
/// "wall-list" or "costs". `value` is what follows the flag, such as "1" or "71x71"; for "costs" it is "".
#[unsafe(no_mangle)]
pub unsafe extern "C" fn waygrid_reader_add_flag(
    reader: Option<&mut WaygridReader>,
    name: *const c_char,
    value: *const c_char,
) -> WaygridStatus {
    change(reader, |reader| {
        // SAFETY: the header asks for texts that end with a NUL.
        let (name, value) = unsafe { (pointers::text(name, "name")?, pointers::text(value, "value")?) };
        let size = value.split_once('x').and_then(|(width, height)| width.parse().ok().zip(height.parse().ok()));
        Ok(match (name.trim_start_matches('-'), size) {
            ("wall", _) => reader.with_wall(value),
            ("floor", _) => reader.with_floor(value),
            ("start", _) => reader.with_start(value),
            ("goal", _) => reader.with_goal(value),
            ("labels", _) => reader.with_labels(value.parse()?),
            ("wall-list", Some((width, height))) => reader.with_wall_list(width, height),
            ("costs", _) if value.is_empty() => reader.with_costs(true),
            _ => return Err(Failure::invalid(format!("{name:?} with {value:?} is no flag of a reader"))),
        })
    })
}

/// Lays the text of a rules file, such as "moves.steps = 'eight'", over each level or grid.
/// It replaces any earlier rules.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn waygrid_reader_set_rules(
    reader: Option<&mut WaygridReader>,
    rules: *const c_char,
) -> WaygridStatus {
    // SAFETY: the header asks for text that ends with a NUL.
    change(reader, |reader| Ok(reader.with_rules(Source::bytes(unsafe { pointers::text(rules, "rules") }?))?))
}

/// Gives each level a crowd, with a walker for each row of the text of a Moving AI scenario. `walkers` takes only the
/// first so many rows, or with 0 all. A Moving AI map then has four steps, unless the rules give others.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn waygrid_reader_set_scenario(
    reader: Option<&mut WaygridReader>,
    scenario: *const c_char,
    walkers: u32,
) -> WaygridStatus {
    change(reader, |reader| {
        // SAFETY: the header asks for text that ends with a NUL.
        let scenario = Source::bytes(unsafe { pointers::text(scenario, "scenario") }?).with_name("scenario");
        Ok(reader.with_scenario(scenario, (walkers > 0).then_some(walkers as usize))?)
    })
}

/// Sets one of the limits of the levels that it reads, and of their searches: "file_size", "unpacked_size", "cells",
/// "nesting", "dangers", "blast_area", "states" or "memory".
#[unsafe(no_mangle)]
pub unsafe extern "C" fn waygrid_reader_set_limit(
    reader: Option<&mut WaygridReader>,
    name: *const c_char,
    most: u64,
) -> WaygridStatus {
    guard(|| {
        let handle = required(reader, "reader")?;
        // SAFETY: the header asks for text that ends with a NUL.
        set_limit(&mut handle.limits, unsafe { pointers::text(name, "name") }?, most)?;
        handle.reader = handle.reader.clone().with_limits(handle.limits.clone());
        Ok(WaygridStatus::Ok)
    })
}

fn load(
    reader: Option<&WaygridReader>,
    solver: Option<&mut MaybeUninit<Option<Box<WaygridSolver>>>>,
    read: impl FnOnce(&WaygridReader) -> Result<Loaded>,
) -> WaygridStatus {
    guard(|| {
        let solver = cleared(solver, "solver")?;
        let loaded = read(reader.unwrap_or(&WaygridReader::default()))?;
        *solver = Some(Box::new(loaded.into()));
        Ok(WaygridStatus::Ok)
    })
}

/// Makes a solver for a file in any format. Files that it links to are sought beside it.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn waygrid_solver_open(
    path: *const c_char,
    reader: Option<&WaygridReader>,
    solver: Option<&mut MaybeUninit<Option<Box<WaygridSolver>>>>,
) -> WaygridStatus {
    // SAFETY: the header asks for text that ends with a NUL.
    load(reader, solver, |handle| Ok(handle.reader.read(Source::path(unsafe { pointers::text(path, "path") }?))?))
}

/// Makes a solver for the `length` bytes of a file in any format. They need no NUL at the end.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn waygrid_solver_read(
    bytes: *const c_void,
    length: usize,
    reader: Option<&WaygridReader>,
    solver: Option<&mut MaybeUninit<Option<Box<WaygridSolver>>>>,
) -> WaygridStatus {
    load(reader, solver, |handle| {
        // SAFETY: the header asks for `length` bytes.
        let bytes = unsafe { pointers::array(bytes.cast::<u8>(), length, "bytes") }?;
        Ok(handle.reader.read(Source::bytes(bytes))?)
    })
}

/// Makes a solver for `width * height * floors` costs, row by row from the lowest floor. INFINITY is a wall.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn waygrid_solver_from_costs(
    costs: *const f64,
    width: u32,
    height: u32,
    floors: u32,
    reader: Option<&WaygridReader>,
    solver: Option<&mut MaybeUninit<Option<Box<WaygridSolver>>>>,
) -> WaygridStatus {
    load(reader, solver, |reader| {
        // SAFETY: the header asks for a cost for each cell.
        let costs = unsafe { pointers::array(costs, cell_count(width, height, floors, reader)?, "costs") }?;
        finish_grid(Level::from_cost_slice(width, costs), floors, reader)
    })
}

/// Makes a solver for `width * height * floors` bytes, row by row from the lowest floor. All but 0 is a wall.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn waygrid_solver_from_walls(
    walls: *const u8,
    width: u32,
    height: u32,
    floors: u32,
    reader: Option<&WaygridReader>,
    solver: Option<&mut MaybeUninit<Option<Box<WaygridSolver>>>>,
) -> WaygridStatus {
    load(reader, solver, |reader| {
        // SAFETY: the header asks for a byte for each cell.
        let walls = unsafe { pointers::array(walls, cell_count(width, height, floors, reader)?, "walls") }?;
        finish_grid(Level::from_walls(width, walls.iter().map(|&wall| wall != 0)), floors, reader)
    })
}

/// Refuses a grid that is empty or past the limit before any of it is read.
fn cell_count(width: u32, height: u32, floors: u32, handle: &WaygridReader) -> Result<usize> {
    let (count, most) =
        (u128::from(width) * u128::from(height) * u128::from(floors), handle.limits.cells.min(u32::MAX.into()));
    let size = || format!("a grid of {width} x {height} x {floors}");
    if count == 0 {
        return Err(Failure::invalid(format!("{} has no cells; width, height and floors are each at least 1", size())));
    }
    if count > u128::from(most) {
        let message = format!("{} is past the limit of {most} cells", size());
        return Err(Failure { status: WaygridStatus::Limit, message });
    }
    Ok(count as usize)
}

fn finish_grid(grid: LevelBuilder, floors: u32, handle: &WaygridReader) -> Result<Loaded> {
    let grid = if floors > 1 { grid.split_into_floors(floors) } else { grid };
    Ok(handle.reader.lay_over(grid.limits(handle.limits.clone()).build()?)?)
}
