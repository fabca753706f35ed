use crate::search::kernels::KERNELS;
use crate::search::{Answer, Meter, Scratch};
use crate::{Hazard, Level, Query, Solver, Window};

/// A canvas that was painted with the dangers must not serve a job without them, nor the other way round.
#[test]
fn lifted_dangers_leave_no_trace_in_any_exact_kernel() {
    let level = Level::from_map("S.G\n...").hazard(Hazard::new((1, 0), Window::starting(0))).build().unwrap();
    let (solver, query) = (Solver::new(level), Query::default());
    let job = solver.job(query.task(solver.level()).unwrap());
    for kernel in KERNELS {
        let mut scratch = Scratch::default();
        for (job, cost) in [(job.without_time(), 2.0), (job, 4.0), (job.without_time(), 2.0)] {
            if kernel.accepts(&job, &solver.tables) {
                match (kernel.run)(&job, &solver.tables, &mut scratch, &mut Meter::new(&query)).unwrap() {
                    Answer::Route(route) => assert_eq!(route.cost(), cost, "{}", kernel.name),
                    answer => assert!(matches!(answer, Answer::Declined), "{}: {answer:?}", kernel.name),
                }
            }
        }
    }
}
