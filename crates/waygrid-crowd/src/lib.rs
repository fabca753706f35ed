//! Multi-agent path finding on graphs of states. It knows nothing of levels: a rule is only nodes, edges and prices here.

mod distances;
mod first;
mod graph;
mod improve;
mod lanes;
mod pibt;
mod planner;
mod problem;
mod proof;
mod random;
mod survey;
mod sweeps;
pub mod testing;
#[cfg(test)]
mod tests;
mod threads;
mod traffic;

pub use distances::Distances;
pub use graph::{Cost, Edge, Graph, GraphBuilder, Guard, Node, Place, Tick, UNGUARDED, UNREACHABLE};
pub use lanes::Trail;
pub use planner::{Answer, Effort, Finder, Progress, plan};
pub use problem::{Dangers, Goal, Lattice, NoDangers, Path, Problem, Walker};
pub use proof::{Proof, Prover};
pub use survey::goals_in_batches;
pub use traffic::{Moved, Mover, Traffic, Urgency};
