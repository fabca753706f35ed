//! Which walkers to plan again together: one that is late, and some that are in its way.

use super::lns::Lns;
use crate::graph::{Cost, Edge, Tick};

/// The most walkers in a group. Large ones find more where there is room, and small ones fail less often in a crush.
const LARGEST: usize = 9;

impl Lns<'_> {
    /// In the order in which to plan them.
    pub(super) fn neighbourhood(&mut self) -> Vec<usize> {
        let random = &mut self.sipp.random;
        let delay = |walker: &usize| self.costs[*walker] - self.distances[*walker];
        let first = (0..3).map(|_| random.below(self.costs.len())).max_by_key(delay).unwrap_or(0);
        let (size, mut group) = (2 + random.below(LARGEST - 1), vec![first]);
        for _ in 0..10 {
            if group.len() < size {
                let walker = group[self.sipp.random.below(group.len())];
                self.add_blockers(walker, &mut group, size);
            }
        }
        let kept = usize::from(self.sipp.random.below(3) == 0);
        self.sipp.random.shuffle(&mut group[kept..]);
        group
    }

    /// Walks at random from a point of a walker's path, by moves that need make it no dearer, and adds those that it meets.
    fn add_blockers(&mut self, walker: usize, group: &mut Vec<usize>, size: usize) {
        let (graph, distances, path) =
            (self.problem.graph(walker), &self.problem.goal(walker).distances, self.table.path(walker));
        let start = self.sipp.random.below(path.len());
        let (mut node, mut cost) = (path[start], self.problem.cost_of(walker, &path[..=start]).unwrap_or(0));
        let (most, is_direct) =
            (self.costs[walker] + self.sipp.random.below(2) as Cost, self.sipp.random.below(2) == 0);
        for tick in start as Tick + 1..path.len() as Tick {
            let left = distances.at(node);
            let leads_on = |edge: &Edge| edge.price + distances.at(edge.to) == left || left == 0 && edge.to == node;
            let edges = graph
                .edges(node)
                .filter(|it| cost + it.price + distances.at(it.to) < most && (!is_direct || leads_on(it)));
            let Some(edge) = edges.clone().nth(self.sipp.random.below(edges.count())) else { break };
            let way = [graph.place(node), graph.place(edge.to)];
            let other = self.table.owner(way[1], tick).or(self.table.trader(way, tick));
            group.extend(other.filter(|other| !group.contains(other)));
            (node, cost) = (edge.to, cost + edge.price);
            self.sipp.work += 1;
            if group.len() >= size {
                break;
            }
        }
    }
}
