//! Mutex propagation: whether any two paths of two diagrams miss each other.
//!
//! It settles at once what splitting on collisions would take exponential time for, as when two walkers cross in a
//! rectangle or meet in a corridor, and it needs no geometry.

use super::context::{Context, ENDED, TooLarge};
use super::diagram::Diagram;
use crate::graph::{Graph, Node, Place};

/// A set of the vertices in a layer.
type Set = u128;
const BUCKETS: usize = 256;

fn members(mut set: Set) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let member = (set != 0).then(|| set.trailing_zeros() as usize);
        set &= set.wrapping_sub(1);
        member
    })
}

fn bucket(place: Place) -> usize {
    (place.wrapping_mul(0x9E37_79B1) >> 24) as usize
}

/// Whether two walkers, each with its diagram, can both keep to it.
pub fn are_compatible(context: &Context, mut pair: [(usize, &Diagram); 2]) -> Result<bool, TooLarge> {
    let widths = pair.map(|(_, it)| (0..it.ticks()).map(|tick| it.layer(tick).len()).max().unwrap_or(0));
    match widths[0].min(widths[1]) {
        0 => return Ok(false),
        width if width > Set::BITS as usize => return Err(TooLarge),
        _ => pair.swap(0, usize::from(widths[0] < widths[1])),
    }
    let [(graph, wide), (other_graph, narrow)] = pair.map(|(walker, diagram)| (context.trips[walker].graph, diagram));
    let present = |node: Node| (node & ENDED == 0 || !context.problem.leave).then_some(node & !ENDED);
    let places = |graph: &'_ Graph, node: Node| graph.place(node & !ENDED);
    // For each vertex of the wide diagram's layer, the narrow one's vertices that can be reached together with it.
    let (mut rows, mut next_rows): (Vec<Set>, _) = (vec![1], Vec::new());
    // The narrow diagram's vertices by the hash of a place: their own at this tick, and any that they cover at the next.
    let (mut standing, mut covering) = ([0; BUCKETS], [0; BUCKETS]);
    let mut successors = Vec::new();
    for tick in 0..wide.ticks().max(narrow.ticks()) - 1 {
        let (here, there) = (&narrow.nodes[narrow.layer(tick)], &narrow.nodes[narrow.layer(tick + 1)]);
        let (first, targets) = (narrow.layer(tick).start, &wide.nodes[wide.layer(tick + 1)]);
        successors.clear();
        for (member, &node) in here.iter().enumerate() {
            successors.push(narrow.arcs(first + member).iter().fold(0, |set: Set, arc| set | 1 << arc));
            standing[bucket(places(other_graph, node))] |= 1 << member;
        }
        let covered = there.iter().enumerate().filter_map(|(member, &node)| Some((member, present(node)?)));
        let covered = covered.flat_map(|(member, node)| other_graph.body(node).iter().map(move |&it| (member, it)));
        covered.clone().for_each(|(member, place)| covering[bucket(place)] |= 1 << member);
        next_rows.clear();
        next_rows.resize(targets.len(), 0);
        let step = |set: Set| members(set).fold(0, |moved, member| moved | successors[member]);
        let (mut last_row, mut moved, mut steps) = (0, 0, 0);
        for (vertex, &row) in wide.layer(tick).zip(&rows).filter(|&(_, &row)| row != 0) {
            if row != last_row {
                (last_row, moved) = (row, step(row));
                steps += row.count_ones() as usize;
            }
            let node = wide.nodes[vertex] & !ENDED;
            for &arc in wide.arcs(vertex) {
                let mut reached = moved;
                if let Some(target) = present(targets[arc as usize]).filter(|&it| it != node) {
                    // Only a walker on one of these places can trade with this step or cross it.
                    let (from, to) = (graph.place(node), graph.place(target));
                    let crossing = context.problem.lattice.crossing(from, to).into_iter().flatten();
                    let near = row & crossing.fold(standing[bucket(to)], |set, place| set | standing[bucket(place)]);
                    if near != 0 {
                        reached = step(row & !near);
                        steps += 8 + row.count_ones() as usize;
                    }
                    for member in members(near) {
                        let other = here[member] & !ENDED;
                        let hits = |to| context.collide((graph, [node, target]), (other_graph, [other, to]));
                        let clear = members(successors[member]).filter(|&it| !present(there[it]).is_some_and(hits));
                        reached = clear.fold(reached, |set, it| set | 1 << it);
                    }
                }
                next_rows[arc as usize] |= reached;
            }
        }
        for (row, &target) in next_rows.iter_mut().zip(targets) {
            for place in present(target).map_or(&[][..], |it| graph.body(it)) {
                for member in members(*row & covering[bucket(*place)]) {
                    *row &= !(Set::from(other_graph.body(there[member] & !ENDED).contains(place)) << member);
                }
            }
        }
        context.charge(1 + (here.len() + targets.len()) / 2 + steps / 24);
        if next_rows.iter().all(|&row| row == 0) {
            return Ok(false);
        }
        here.iter().for_each(|&node| standing[bucket(places(other_graph, node))] = 0);
        covered.for_each(|(_, place)| covering[bucket(place)] = 0);
        std::mem::swap(&mut rows, &mut next_rows);
    }
    Ok(true)
}
