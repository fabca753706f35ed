//! States in which the player lives on but cannot win.

use std::collections::VecDeque;

use super::graph::{Graph, NodeId, Predecessors};
use crate::model::{NEVER, Schedule};

/// The cheapest softlock in a graph that holds every state; the way to it passes through no other.
pub(super) fn cheapest(graph: &Graph, predecessors: &Predecessors, dangers: &Schedule) -> Option<NodeId> {
    let mut can_win = vec![false; graph.nodes.len()];
    // Breadth first, as the nodes were numbered, which keeps the reads close together.
    let mut winners: VecDeque<NodeId> = graph.goals().collect();
    winners.iter().for_each(|&goal| can_win[goal as usize] = true);
    while let Some(id) = winners.pop_front() {
        for &from in predecessors.of(id) {
            if !std::mem::replace(&mut can_win[from as usize], true) {
                winners.push_back(from);
            }
        }
    }
    let mut stack = Vec::new();
    let lost = || graph.ids().filter(|&id| !can_win[id as usize]);
    // A lost state leads only to lost states, and is doomed once all of those are.
    let mut ways_to_live = vec![0u8; graph.nodes.len()];
    for id in lost() {
        let (node, (_, tick)) = (graph.node(id), graph.state(id));
        ways_to_live[id as usize] = match graph.edges(id).len() {
            0 => u8::from(!node.is_cornered && dangers.next_hot(node.cell, tick) == NEVER),
            actions => actions as u8,
        };
        stack.extend((ways_to_live[id as usize] == 0).then_some(id));
    }
    while let Some(doomed) = stack.pop() {
        for &from in predecessors.of(doomed).iter().filter(|&&from| !can_win[from as usize]) {
            ways_to_live[from as usize] -= 1;
            stack.extend((ways_to_live[from as usize] == 0).then_some(from));
        }
    }
    let found = graph.cheapest(lost().filter(|&id| ways_to_live[id as usize] > 0))?;
    graph.lineage(found).map(|(id, _)| id).take_while(|&id| !can_win[id as usize]).last()
}
