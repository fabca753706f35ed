// Calls all of Waygrid.cs and checks each answer. Run it from the root of the repository.

using System;
using System.Linq;
using System.Runtime.CompilerServices;
using System.Threading.Tasks;
using Waygrid;

static class WaygridTest
{
    const double None = double.PositiveInfinity;

    static void Equal<T>(T actual, T expected, [CallerLineNumber] int line = 0)
    {
        if (!Equals(actual, expected)) throw new Exception($"line {line}: got {actual}, expected {expected}");
    }

    static T Throws<T>(Action call, [CallerLineNumber] int line = 0) where T : Exception
    {
        try { call(); } catch (T exception) { return exception; }
        throw new Exception($"line {line}: no {typeof(T).Name} was thrown");
    }

    static double Cheapest(Solver solver, Query query = null)
    {
        using (var route = solver.Solve(query)) return route?.Cost ?? None;
    }

    static void GridsAndEdits()
    {
        Cell start = new Cell(0, 0), goal = new Cell(2, 0);
        using (var solver = Solver.FromWalls(new[] { false, true, false, false, false, false }, 3, 2))
        using (var route = solver.Solve(start, goal))
            Equal(string.Join(" ", route.Cells()), "[0, 0] [0, 1] [1, 1] [2, 1] [2, 0]");

        using (var reader = new Reader(rules: "moves = { steps = 'eight', diagonal = 1 }"))
        using (var solver = Solver.FromCosts(new double[] { 1, 9, 1, 1, 2, 1 }, 3, 2, reader: reader))
        using (var query = new Query().From(start).To(goal))
        {
            solver.Prepare();
            Equal(Cheapest(solver, query), 3);
            var middle = new[] { new Cell(1, 0), new Cell(1, 1) };
            solver.SetCosts(middle, new[] { 5, None });
            Equal(Cheapest(solver, query), 6);
            solver.SetCharacter('#', middle);
            Equal(solver.Solve(query), null);
        }
    }

    static void FencesAndOtherPrices()
    {
        const string rules = "moves = { average = true, pay_start = true }\ncells = [{ at = [0, 0], fences = ['east'] }]";
        using (var reader = new Reader(rules: rules))
        using (var solver = Solver.FromCosts(new double[] { 2, 1, 4, 1 }, 2, 2, reader: reader))
        using (var query = new Query().From(new Cell(0, 0)).To(new Cell(1, 0)))
        {
            Equal(Cheapest(solver, query), 8.5);
            solver.SetCosts(new[] { new Cell(0, 0) }, new double[] { 4 });
            Equal(Cheapest(solver, query), 11.5);
        }
    }

    static void FilesAndFormats()
    {
        using (var reader = new Reader(format: "chess"))
        using (var solver = Solver.Open("examples/chess.txt", reader))
            Equal(Cheapest(solver), 12);

        const string puzzles = "#####\n#@$.#\n#####\n\n######\n#@$ .#\n######\n";
        using (var solver = Solver.Read(puzzles))
            Equal(solver.Warnings.Contains("note: took the first of 2 levels"), true);
        using (var reader = new Reader(level: "2"))
        using (var solver = Solver.Read(puzzles, reader))
            Equal(Cheapest(solver), 2);
    }

    static void ATeamWithLongSteps()
    {
        const string level = "map = \"A.B.\\n##.#\"\nmoves.reach = 3\nteam.moves = 'in-turn'\n"
            + "walkers = [{ at = 'A', goal = [3, 0] }, { at = 'B', steps = ['south'] }]";
        using (var solver = Solver.Read(level))
        using (var route = solver.Solve())
        {
            Equal(solver.WalkerCount, 2u);
            Equal(solver.WalkerSteps(1).Single().Dy, 1);
            Equal(string.Join(" ", route.Actions().Select(it => $"{it.Walker}:{it.Length}")), "1:1 0:3");
            Equal(string.Join(" ", route.WalkerCells(1)), "[2, 0] [2, 1] [2, 1]");
        }
    }

    static void FloorsWaitsAndActions()
    {
        const string level = @"floors = ['S/.', '#/G']
            moves.wait = 1
            tiles.'/' = { stairs = true }
            hazards = [{ at = [1, 0, 0], from = 0, until = 3 }]";
        using (var solver = Solver.Read(level))
        using (var route = solver.Solve())
        using (var later = new Query().Tick(10))
        {
            Equal(solver.Size, new Cell(3, 1, 2));
            Equal(route.Ticks, 5UL);
            var words = route.Actions().Select(it =>
                $"{it.Step.Kind} {it.Step.Dx} {it.Step.Dz} x{it.Repeat} {it.To} {it.Tick} {it.Cost}");
            Equal(string.Join("; ", words),
                "Wait 0 0 x2 [0, 0] 2 2; Move 1 0 x1 [1, 0] 3 1; Link 0 1 x1 [1, 0, 1] 4 1; Move 1 0 x1 [2, 0, 1] 5 1");
            Equal(Cheapest(solver, later), 3);
        }
    }

    static void KeysVariablesAndProfiles()
    {
        const string level = @"map = 'SDT水G'
            vars.coins = 0
            tiles.D = { door = 'clé' }
            tiles.T = { if = 'coins >= 3' }
            tiles.'水' = { cost = 7 }
            profiles.duck.tiles.'水' = { cost = 1 }";
        using (var solver = Solver.Read(level))
        using (var query = new Query().AddKey("clé").Variable("coins", 3))
        {
            Equal(Cheapest(solver, query), 10);
            solver.SetCharacter('水', new Cell(1, 0));
            Equal(Cheapest(solver, query.Profile("duck")), 4);
            Equal(Cheapest(solver, query.Profile(null)), 16);
            Equal(Throws<WaygridException>(() => solver.Solve(query.Profile("鸭"))).Message.Contains("`鸭`"), true);
        }
    }

    static void OtherUnits()
    {
        Cell west = new Cell(0, 0), east = new Cell(4, 0);
        using (var solver = Solver.Read("map = '''\n.....\n###.#\n'''\nmoves.wait = 1"))
        using (var first = solver.Solve(west, east))
        using (var query = new Query().From(east).To(new Cell(3, 0)).AddUnit(first))
        using (var afterLeaving = new Query().From(new Cell(3, 1)).To(east).SafeGoal().AddUnit(first, leaves: true))
        {
            Equal(Cheapest(solver, query), 1);
            Equal(Cheapest(solver, query.SafeGoal()), 4);
            Equal(Cheapest(solver, query.To(west).AddCost(new Cell(1, 0), 0.5)), 7.5);
            Equal(Cheapest(solver, query.Avoid(new Cell(3, 1))), None);
            Equal(Cheapest(solver, afterLeaving), 5);
        }
    }

    static void SlicesThreadsAndLongAnswers()
    {
        var costs = Enumerable.Range(0, 10000).Select(cell => 1.0 + cell % 7).ToArray();
        using (var solver = Solver.FromCosts(costs, 100, 100))
        using (var query = new Query().From(new Cell(0, 0)).To(new Cell(99, 99)))
        using (var search = solver.Begin(query))
        {
            var best = Cheapest(solver, query);
            Equal(search.Run(100, out var route), false);
            using (var partial = search.PartialRoute()) Equal(0 < partial.Cost && partial.Cost < best, true);
            while (!search.Run(100, out route)) { }
            using (route) Equal(route.Cost, best);
            Parallel.For(0, 32, _ => Equal(Cheapest(solver, query), best));

            var answer = solver.Answer("{\"from\": [0, 0], \"to\": [99, 99]}");
            Equal(answer.StartsWith($"{{\"status\":\"solved\",\"cost\":{best},"), true);
            Equal(answer.Length > 4096 && answer.EndsWith("]}"), true);
            Equal(solver.Answer("{\"set\": [1, 1], \"tile\": \"#\"}"), "{\"status\":\"ok\"}");

            Equal(Throws<WaygridException>(() => solver.Solve(query.Slack(-0.5))).Message.Contains("-0.5"), true);
            Equal(Throws<WaygridException>(() => solver.Solve(query.Slack(0).Budget(5))).Status, Status.Limit);
        }
    }

    static void FieldsAndFlows()
    {
        using (var solver = Solver.Read("map = '''\nS.G\n.3.\n'''"))
        using (var range = solver.Field(maxCost: 2))
        using (var flow = solver.Flow())
        {
            Equal(range.Costs().SequenceEqual(new[] { 0, 1, 2, 1, None, None }), true);
            Equal(string.Join(" ", range.Cells()), "[0, 0] [1, 0] [2, 0] [0, 1]");
            Equal(range.Route(new Cell(2, 1)), null);
            Equal(flow.DependsOnState, false);
            Equal(flow.Step(new Cell(2, 0))?.Kind, StepKind.Arrived);
            solver.SetCharacter('#', new Cell(1, 0));
            flow.Repair();
            Equal(flow.Step(new Cell(0, 0))?.Dy, 1);
            Equal(flow.Step(new Cell(1, 0)), null);
            Equal(flow.Cost(new Cell(0, 0)), 6);
            using (var route = flow.Route(new Cell(0, 0))) Equal(route.Cost, 6);
        }
        using (var solver = Solver.Read("map = 'k.DG'\ntiles = { k = { key = 'a' }, D = { door = 'a' } }"))
        using (var flow = solver.Flow())
            Equal(flow.DependsOnState, true);
    }

    static void OverlaysThatChange()
    {
        Cell middle = new Cell(1, 0), below = new Cell(1, 1);
        using (var solver = Solver.Read("map = '''\nS.G\n...\n'''\nmoves.wait = 1"))
        using (var query = new Query().AddUnit(new[] { middle, middle, below }))
        {
            using (var route = solver.Solve(query))
                Equal(string.Join(" ", route.CellsByTick()), "[0, 0] [0, 0] [1, 0] [2, 0]");
            Equal(string.Join(" ", solver.LegalSteps(query).Select(step => step.Kind)), "Move Wait");
            Equal(Cheapest(solver, query.RemoveUnit(0)), 2);
            Equal(Cheapest(solver, query.AddUnit(new[] { below }).ClearUnits().Avoid(middle).AddCost(below, 5)), 9);
            Equal(Cheapest(solver, query.ClearCosts()), 4);
            Equal(Cheapest(solver, query.ClearAvoided().To()), None);
            Equal(Cheapest(solver, query.To(null)), 2);
            using (var route = solver.Solve(query.Options("{\"avoid\": [[1, 0], [1, 1]]}").Nearest()))
                Equal(route.ReachesGoal, false);
        }
    }

    static void TowersSightAndDangers()
    {
        const string pit = "{\"hazards\": [{\"at\": [1, 1]}]}";
        using (var solver = Solver.Read("map = '''\nS#G\n...\n'''"))
        using (var copy = solver.Clone())
        using (var route = solver.Solve())
        using (var query = new Query().To(new Cell(0, 0), new Cell(2, 0)).SourceCosts(0, -3))
        using (var flow = solver.Flow(query))
        {
            Equal(solver.WouldCut(null, new Cell(1, 1)), true);
            Equal(solver.LineOfSight(new Cell(0, 0), new Cell(2, 0)), false);
            Equal(solver.FieldOfView(new Cell(0, 0), 1).Length, 3);
            Equal(string.Join(" ", solver.Smooth(route)), "[0, 0] [0, 1] [2, 1] [2, 0]");
            Equal(string.Join(" ", flow.Next()), "-1 -1 -1 4 5 2");
            Equal((flow.Advise(new Cell(1, 1), null, out var cost)?.Dx, cost), (1, -1));
            copy.AddDangers(pit);
            Equal((copy.Check().Contains("\"solvable\":false"), Cheapest(solver)), (true, 4));
            Equal((copy.RemoveDangers(pit), Cheapest(copy)), (1, 4));
        }
    }

    static void LimitsAndCancelling()
    {
        var costs = Enumerable.Range(0, 40000).Select(cell => 1.0 + cell % 7).ToArray();
        using (var reader = new Reader().Limit("cells", 100))
            Equal(Throws<WaygridException>(() => Solver.FromCosts(costs, 200, 200, 1, reader)).Status, Status.Limit);
        using (var solver = Solver.FromCosts(costs, 200, 200))
        using (var cancel = new Cancel())
        using (var query = new Query().From(new Cell(0, 0)).To(new Cell(199, 199)).StopBy(cancel))
        {
            cancel.Pull();
            Equal(Throws<WaygridException>(() => solver.Solve(query)).Status, Status.Cancelled);
        }
    }

    static void APlanForACrowd()
    {
        Cell[] starts = { new Cell(0, 0), new Cell(4, 0) }, goals = { starts[1], starts[0] };
        using (var solver = Solver.Read("map = '''\n.....\n###.#\n'''"))
        using (var query = new Query().Seconds(600).Threads(2))
        {
            using (var plan = solver.Plan(starts, goals, query))
            using (var route = plan.Route(1))
            {
                Equal((plan.Status, plan.Cost, plan.Bound), (PlanStatus.Solved, 11.0, 11.0));
                Equal((plan.RouteCount, plan.Makespan, route.Cost), (2u, 7ul, 7.0));
            }
            solver.SetCharacter('#', new Cell(3, 1));
            using (var plan = solver.Plan(starts, goals))
                Equal((plan.Status, plan.Route(0), string.Join(" ", plan.Blocked())), (PlanStatus.Unreachable, null, "0 1"));
            Equal(Throws<WaygridException>(() => solver.Plan()).Status, Status.Invalid);
        }
        using (var reader = new Reader().Scenario("0,0,2,0\n0,1,1,1"))
        using (var solver = Solver.Read("...\n..#", reader))
        using (var plan = solver.Plan())
            Equal(plan.Cost, 3);
    }

    static void ARunningCrowd()
    {
        using (var solver = Solver.FromWalls(new bool[3 * 2], 3, 2))
        {
            var crowd = new Crowd(solver);
            uint gone = crowd.Add(new Cell(0, 1)), east = crowd.Add(new Cell(0, 0), "{\"goal\": [1, 0]}");
            var west = crowd.Add(new Cell(2, 1));
            crowd.Remove(gone);
            crowd.SetGoal(west, new Cell(0, 1));
            var moves = crowd.Step().Select(move => $"{move.Walker} {move.From} {move.To} {move.Arrives} {move.IsStuck}");
            Equal(string.Join("; ", moves), $"{east} [0, 0] [1, 0] True False; {west} [2, 1] [1, 1] False False");
            Equal((crowd.Tick, crowd.Walkers()[1].To), (1ul, new Cell(1, 1)));
        }
    }

    static void Errors()
    {
        Equal(Throws<WaygridException>(() => Solver.Open("examples/no-such-level.toml")).Status, Status.Io);
        Equal(Throws<WaygridException>(() => Solver.Open(null)).Message, "`path` is null");
        Equal(Throws<WaygridException>(() => new Reader(format: "cvs")).Message.Contains("did you mean `csv`?"), true);
        Throws<ArgumentException>(() => Solver.Open("examples/maze.txt\0.png"));
        Throws<ArgumentException>(() => Solver.FromCosts(new double[5], 3, 2));
        Throws<ArgumentException>(() => Solver.FromWalls(new bool[6], -3, -2));
        var solver = Solver.Read("map = 'S.G'");
        Throws<ArgumentException>(() => solver.SetCosts(new Cell[2], new double[1]));
        var offTheMap = Throws<WaygridException>(() => solver.Solve(new Cell(-1, 0), new Cell(2, 0)));
        Equal((offTheMap.Status, offTheMap.Message), (Status.Invalid, "the cell [-1, 0] is off the map"));
        var search = solver.Begin();
        solver.Dispose();
        Throws<ObjectDisposedException>(() => solver.Solve());
        Throws<ObjectDisposedException>(() => search.PartialRoute());
    }

    static void Main()
    {
        GridsAndEdits();
        FencesAndOtherPrices();
        FilesAndFormats();
        FloorsWaitsAndActions();
        ATeamWithLongSteps();
        KeysVariablesAndProfiles();
        OtherUnits();
        SlicesThreadsAndLongAnswers();
        FieldsAndFlows();
        OverlaysThatChange();
        TowersSightAndDangers();
        LimitsAndCancelling();
        APlanForACrowd();
        ARunningCrowd();
        Errors();
        // Finalizers free what was not disposed.
        GC.Collect();
        GC.WaitForPendingFinalizers();
        Console.WriteLine($"waygrid {Solver.Version}: every answer in C# is right");
    }
}
