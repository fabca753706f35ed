// waygrid for C#. Copy this file into a project, and put the shared library waygrid_c where the program finds it.
// waygrid.h describes each call, and docs/c.md is the manual. MIT OR Apache-2.0.
//
// Dispose what you make: the garbage collector frees it in the end, but does not see how much memory it holds.
// Threads may share an object as long as none of them changes it.

using System;
using System.Runtime.InteropServices;
using System.Text;

namespace Waygrid
{
    /// <summary>How a call ended. Those below 0 are thrown as a <see cref="WaygridException"/>.</summary>
    public enum Status
    {
        Ok = 0, NoRoute = 1, Paused = 2,
        Invalid = -1, Io = -2, Limit = -3, ShortBuffer = -4, Panic = -5, Cancelled = -6,
    }

    /// <summary>Wrong input, or a limit that left the answer unknown. "No route" is never an exception.</summary>
    public sealed class WaygridException : Exception
    {
        public Status Status { get; }

        internal WaygridException(Status status, string message) : base(message) { Status = status; }
    }

    /// <summary>Column X and row Y, from 0 at the top left, on floor Z.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public struct Cell : IEquatable<Cell>
    {
        public int X, Y, Z;

        public Cell(int x, int y, int z = 0) { X = x; Y = y; Z = z; }

        public bool Equals(Cell other) => X == other.X && Y == other.Y && Z == other.Z;
        public override bool Equals(object other) => other is Cell && Equals((Cell)other);
        public override int GetHashCode() => unchecked((Z * 65599 + Y) * 65599 + X);
        public override string ToString() => Z == 0 ? $"[{X}, {Y}]" : $"[{X}, {Y}, {Z}]";
        public static bool operator ==(Cell one, Cell other) => one.Equals(other);
        public static bool operator !=(Cell one, Cell other) => !one.Equals(other);
    }

    public enum StepKind { Move, Wait, Link, Arrived }

    /// <summary>What the walker chooses to do, with the cells east, the cells south and the floors up.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public struct Step
    {
        public StepKind Kind;
        public int Dx, Dy, Dz;
    }

    /// <summary>One step with all the throws that it sets off, or one spell of waiting.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public struct RouteAction
    {
        public double Cost;
        /// <summary>The tick at which it is over.</summary>
        public ulong Tick;
        /// <summary>How many ticks a wait lasts; 1 for any other step.</summary>
        public ulong Repeat;
        public Step Step;
        /// <summary>Where <see cref="Walker"/> comes to rest.</summary>
        public Cell To;
        readonly uint reserved;
        /// <summary>The walker that takes it, in a team that moves in turn; otherwise 0.</summary>
        public uint Walker;
        /// <summary>How many cells a long step goes; 1 for any other. Dx and Dy are already multiplied by it.</summary>
        public uint Length;
    }

    /// <summary>A cheapest plan, any other plan, or the proof that there is none.</summary>
    public enum PlanStatus { Solved, Bounded, Unreachable }

    [StructLayout(LayoutKind.Sequential)]
    struct PlanSummary
    {
        public double Cost, Bound;
        public ulong Makespan;
        public uint Routes;
        public PlanStatus Status;
    }

    /// <summary>What one walker of a running crowd does in one tick.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public struct CrowdMove
    {
        public uint Walker;
        public Step Step;
        public Cell From, To;
        // Bytes, so that an array of moves is passed with no copy.
        readonly byte arrives, isStuck;

        /// <summary>Whether it has met its goal now, for the first time since that was set.</summary>
        public bool Arrives => arrives != 0;
        /// <summary>Whether it stays put though the rules do not let it.</summary>
        public bool IsStuck => isStuck != 0;
    }

    /// <summary>Owns one handle of the library.</summary>
    public abstract class WaygridHandle : SafeHandle
    {
        internal WaygridHandle(IntPtr pointer) : base(IntPtr.Zero, true) { SetHandle(pointer); }

        public override bool IsInvalid => handle == IntPtr.Zero;
    }

    /// <summary>Choices for reading levels.</summary>
    public sealed class Reader : WaygridHandle
    {
        internal static readonly Reader Default = new Reader();

        /// <param name="rules">The text of a rules file, such as "moves.steps = 'eight'".</param>
        /// <param name="format">A format's name, such as "csv". Without it the format is detected.</param>
        /// <param name="level">A level's name, in files that hold several.</param>
        public Reader(string rules = null, string format = null, string level = null)
            : base(Native.waygrid_reader_new())
        {
            if (rules != null) Native.waygrid_reader_set_rules(this, Native.Text(rules)).Check();
            if (format != null) Native.waygrid_reader_set_format(this, Native.Text(format)).Check();
            if (level != null) Native.waygrid_reader_set_level(this, Native.Text(level)).Check();
        }

        /// <summary>Gives one of the command's flags that say how to read a grid, such as "wall" with "1".</summary>
        public Reader Flag(string name, string value = "")
        {
            Native.waygrid_reader_add_flag(this, Native.Text(name), Native.Text(value)).Check();
            return this;
        }

        /// <summary>Gives each level a crowd from the text of a Moving AI scenario: so many rows, or with 0 all.</summary>
        public Reader Scenario(string text, uint walkers = 0)
        {
            Native.waygrid_reader_set_scenario(this, Native.Text(text), walkers).Check();
            return this;
        }

        /// <summary>Sets one of the limits, such as "states" or "memory".</summary>
        public Reader Limit(string name, ulong most)
        {
            Native.waygrid_reader_set_limit(this, Native.Text(name), most).Check();
            return this;
        }

        protected override bool ReleaseHandle() { Native.waygrid_reader_free(handle); return true; }
    }

    /// <summary>A switch with which any thread can stop the searches of the queries that were given it.</summary>
    public sealed class Cancel : WaygridHandle
    {
        public Cancel() : base(Native.waygrid_cancel_new()) { }

        public void Pull() => Native.waygrid_cancel_pull(this).Check();

        protected override bool ReleaseHandle() { Native.waygrid_cancel_free(handle); return true; }
    }

    /// <summary>A question for any solver. A new one asks for the level's own start and goal. Each call changes it and
    /// returns it.</summary>
    public sealed class Query : WaygridHandle
    {
        internal static readonly Query Default = new Query();

        public Query() : base(Native.waygrid_query_new()) { }

        /// <summary>With null, the level's starts. With no cells, there is no route.</summary>
        public Query From(params Cell[] cells) =>
            After(Native.waygrid_query_set_starts(this, Ends(cells), cells?.Count() ?? UIntPtr.Zero));
        /// <summary>With null, the level's goal. With no cells, there is no route.</summary>
        public Query To(params Cell[] cells) =>
            After(Native.waygrid_query_set_goals(this, Ends(cells), cells?.Count() ?? UIntPtr.Zero));
        /// <summary>A starting cost for each start of a field, or each goal of a flow.</summary>
        public Query SourceCosts(params double[] costs) =>
            After(Native.waygrid_query_set_source_costs(this, costs, costs.Count()));
        /// <summary>A goal that is out of reach gives a route to the closest place.</summary>
        public Query Nearest(bool nearest = true) => After(Native.waygrid_query_set_nearest(this, nearest));
        /// <summary>Sets any options that a JSON line of `waygrid batch` has.</summary>
        public Query Options(string json, bool hasFloors = false) =>
            After(Native.waygrid_query_set_options(this, Native.Text(json), hasFloors));
        /// <summary>Gives up with <see cref="Status.Cancelled"/> once the switch is pulled.</summary>
        public Query StopBy(Cancel cancel) => After(Native.waygrid_query_set_cancel(this, cancel));
        /// <summary>Ends only where no danger or other unit comes later.</summary>
        public Query SafeGoal(bool safe = true) => After(Native.waygrid_query_set_safe_goal(this, safe));
        /// <summary>Uses one of the level's profiles; with null, the level itself.</summary>
        public Query Profile(string name) => After(Native.waygrid_query_set_profile(this, Native.Text(name)));
        public Query Tick(ulong tick) => After(Native.waygrid_query_set_tick(this, tick));
        public Query AddKey(string name) => After(Native.waygrid_query_add_key(this, Native.Text(name)));
        public Query Variable(string name, long value) =>
            After(Native.waygrid_query_set_variable(this, Native.Text(name), value));
        /// <summary>With 0.2, accepts a route that is at most 20% dearer than the cheapest.</summary>
        public Query Slack(double slack) => After(Native.waygrid_query_set_slack(this, slack));
        /// <summary>Gives up with <see cref="Status.Limit"/> after expanding so many states.</summary>
        public Query Budget(ulong states) => After(Native.waygrid_query_set_budget(this, states));
        /// <summary>The time after which a plan is improved no more. With 0, the first plan is the answer.</summary>
        public Query Seconds(double seconds) => After(Native.waygrid_query_set_seconds(this, seconds));
        /// <summary>How many threads work on a plan; with 0, one for each core.</summary>
        public Query Threads(uint threads) => After(Native.waygrid_query_set_threads(this, threads));
        /// <summary>Adds cells that are walls for this query, except where the walker starts.</summary>
        public Query Avoid(params Cell[] cells) =>
            After(Native.waygrid_query_avoid(this, cells.Checked(), cells.Count()));
        public Query AddCost(Cell cell, double extra) =>
            After(Native.waygrid_query_add_cost(this, cell.Checked(), extra));
        /// <summary>Adds a unit that follows a route. The walker neither meets it nor trades cells with it.</summary>
        public Query AddUnit(Route route, uint size = 1, bool leaves = false) =>
            After(Native.waygrid_query_add_unit(this, route, size, leaves));
        /// <summary>Adds a unit that is on each of the cells in turn, one a tick.</summary>
        public Query AddUnit(Cell[] cells, ulong tick = 0, uint size = 1, bool leaves = false) =>
            After(Native.waygrid_query_add_unit_cells(this, cells.Checked(), cells.Count(), tick, size, leaves));
        /// <summary>Removes a unit by its place in the order of adding, and moves the later ones down.</summary>
        public Query RemoveUnit(uint index) => After(Native.waygrid_query_remove_unit(this, (UIntPtr)index));
        public Query ClearUnits() => After(Native.waygrid_query_clear_units(this));
        public Query ClearAvoided() => After(Native.waygrid_query_clear_avoided(this));
        public Query ClearCosts() => After(Native.waygrid_query_clear_costs(this));

        // A runtime may pass an empty array as null.
        static Cell[] Ends(Cell[] cells) => cells?.Length == 0 ? new Cell[1] : cells?.Checked();

        Query After(Status status) { status.Check(); return this; }

        protected override bool ReleaseHandle() { Native.waygrid_query_free(handle); return true; }
    }

    /// <summary>A level and its profiles. Keep it for as long as the level lasts.</summary>
    public sealed class Solver : WaygridHandle
    {
        Solver(Status status, IntPtr pointer) : base(pointer) { status.Check(); }

        /// <summary>The version of the shared library.</summary>
        public static string Version => Native.Decode(Native.waygrid_version());

        /// <summary>Reads a file in any format.</summary>
        public static Solver Open(string path, Reader reader = null) =>
            new Solver(Native.waygrid_solver_open(Native.Text(path), reader ?? Reader.Default, out var made), made);

        /// <summary>Reads the contents of a file in any format.</summary>
        public static Solver Read(byte[] bytes, Reader reader = null) =>
            new Solver(Native.waygrid_solver_read(bytes, bytes.Count(), reader ?? Reader.Default, out var made), made);

        public static Solver Read(string text, Reader reader = null) => Read(Encoding.UTF8.GetBytes(text), reader);

        /// <summary>Takes costs row by row from the lowest floor. Infinity is a wall.</summary>
        public static Solver FromCosts(double[] costs, int width, int height, int floors = 1, Reader reader = null)
        {
            CheckGrid(costs, width, height, floors);
            var status = Native.waygrid_solver_from_costs(
                costs, width, height, floors, reader ?? Reader.Default, out var made);
            return new Solver(status, made);
        }

        /// <summary>Takes cells row by row from the lowest floor. True is a wall.</summary>
        public static Solver FromWalls(bool[] walls, int width, int height, int floors = 1, Reader reader = null)
        {
            CheckGrid(walls, width, height, floors);
            var bytes = Array.ConvertAll(walls, wall => (byte)(wall ? 1 : 0));
            var status = Native.waygrid_solver_from_walls(
                bytes, width, height, floors, reader ?? Reader.Default, out var made);
            return new Solver(status, made);
        }

        static void CheckGrid(Array cells, int width, int height, int floors)
        {
            if (width < 0 || height < 0 || floors < 0 || (double)width * height * floors != (double)cells.Count())
                throw new ArgumentException($"{cells.Length} cells are no grid of {width} x {height} x {floors}");
        }

        /// <summary>The map's width, height and number of floors.</summary>
        public Cell Size { get { Native.waygrid_solver_size(this, out var size).Check(); return size; } }

        /// <summary>The number of walkers, which is 1 unless the level has a team or a crowd.</summary>
        public uint WalkerCount { get { Native.waygrid_solver_walker_count(this, out var it).Check(); return it; } }

        /// <summary>The warnings and notes from reading the level, a line for each.</summary>
        public string Warnings => Native.Decode(Native.Collect((byte[] text, UIntPtr capacity, out UIntPtr needed) =>
            Native.waygrid_solver_warnings(this, text, capacity, out needed)));

        /// <summary>Spends time and memory now to make later queries faster.</summary>
        public void Prepare() => Native.waygrid_solver_prepare(this).Check();

        /// <summary>Makes cells a map character, given as a char or a Unicode code point.</summary>
        public void SetCharacter(int character, params Cell[] cells) =>
            Native.waygrid_solver_set_character(this, cells.Checked(), cells.Count(), character).Check();

        /// <summary>Makes each cell plain floor of its cost, or for infinity a wall. Fences stay.</summary>
        public void SetCosts(Cell[] cells, double[] costs)
        {
            if (cells.Count() != costs.Count())
                throw new ArgumentException($"there are {cells.Length} cells but {costs.Length} costs");
            Native.waygrid_solver_set_costs(this, cells.Checked(), costs, cells.Count()).Check();
        }

        /// <summary>Adds the "hazards", "fires" and "patrols" of a JSON object.</summary>
        public void AddDangers(string json) => Native.waygrid_solver_add_dangers(this, Native.Text(json)).Check();

        /// <summary>Removes the dangers that equal those of a JSON object, and returns how many there were.</summary>
        public int RemoveDangers(string json)
        {
            Native.waygrid_solver_remove_dangers(this, Native.Text(json), out var removed).Check();
            return (int)removed;
        }

        /// <summary>A solver that is edited apart from this one.</summary>
        public Solver Clone() => new Solver(Native.waygrid_solver_clone(this, out var made), made);

        /// <summary>A cheapest route, or null if there is none.</summary>
        public Route Solve(Query query = null) =>
            Route.Of(Native.waygrid_solver_solve(this, query ?? Query.Default, out var made), made);

        public Route Solve(Cell from, Cell to)
        {
            using (var query = new Query()) return Solve(query.From(from).To(to));
        }

        /// <summary>Routes that never collide, for the level's crowd.</summary>
        public Plan Plan(Query query = null) => new Plan(
            Native.waygrid_solver_plan(this, query ?? Query.Default, null, null, UIntPtr.Zero, out var made), made);

        /// <summary>The same for a walker on each start, with the goal of the same index.</summary>
        public Plan Plan(Cell[] starts, Cell[] goals, Query query = null)
        {
            if (starts.Count() != goals.Count() || starts.Length == 0)
                throw new ArgumentException($"there are {starts.Length} starts and {goals.Length} goals");
            var status = Native.waygrid_solver_plan(
                this, query ?? Query.Default, starts.Checked(), goals.Checked(), starts.Count(), out var made);
            return new Plan(status, made);
        }

        /// <summary>Sets up a search that runs in slices.</summary>
        public Search Begin(Query query = null) =>
            new Search(Native.waygrid_search_begin(this, query ?? Query.Default, out var made), made, this);

        /// <summary>What each cell costs to reach from the start.</summary>
        public Field Field(Query query = null, double maxCost = double.PositiveInfinity) =>
            new Field(Native.waygrid_solver_field(this, query ?? Query.Default, maxCost, out var made), made);

        /// <summary>The cost and the next step from each cell to the goal.</summary>
        public Flow Flow(Query query = null, double maxCost = double.PositiveInfinity) =>
            new Flow(Native.waygrid_solver_flow(this, query ?? Query.Default, maxCost, out var made), made, this);

        /// <summary>Whether walls on the cells would leave a start with no route, though it has one now.</summary>
        public bool WouldCut(Query query, params Cell[] cells)
        {
            Native.waygrid_solver_would_cut(
                this, query ?? Query.Default, cells.Checked(), cells.Count(), out var cuts).Check();
            return cuts != 0;
        }

        /// <summary>What the walker may do on its start, and would survive.</summary>
        public Step[] LegalSteps(Query query = null) =>
            Native.Collect((Step[] steps, UIntPtr capacity, out UIntPtr needed) =>
                Native.waygrid_solver_legal_steps(this, query ?? Query.Default, steps, capacity, out needed), 9);

        /// <summary>The same for any walker of a team.</summary>
        public Step[] WalkerSteps(uint walker, Query query = null) =>
            Native.Collect((Step[] steps, UIntPtr capacity, out UIntPtr needed) =>
                Native.waygrid_solver_walker_steps(this, query ?? Query.Default, walker, steps, capacity, out needed), 9);

        /// <summary>Whether no wall, fence or locked door lies between the centres of two cells.</summary>
        public bool LineOfSight(Cell from, Cell to, Query query = null)
        {
            Native.waygrid_solver_line_of_sight(
                this, query ?? Query.Default, from.Checked(), to.Checked(), out var visible).Check();
            return visible != 0;
        }

        /// <summary>The cells that are seen from a cell, with the walls among them.</summary>
        public Cell[] FieldOfView(Cell from, double radius = double.PositiveInfinity, Query query = null) =>
            Native.Collect((Cell[] cells, UIntPtr capacity, out UIntPtr needed) => Native.waygrid_solver_field_of_view(
                this, query ?? Query.Default, from.Checked(), radius, cells, capacity, out needed), 512);

        /// <summary>Some of a route's cells, such that a unit can walk straight from each to the next.</summary>
        public Cell[] Smooth(Route route, Query query = null) =>
            Native.Collect((Cell[] cells, UIntPtr capacity, out UIntPtr needed) =>
                Native.waygrid_solver_smooth(this, query ?? Query.Default, route, cells, capacity, out needed), 64);

        /// <summary>The JSON of `waygrid check`.</summary>
        public string Check(Query query = null) => Ask("{\"ask\": \"check\"}", query);

        /// <summary>The JSON answer to a call about a query. The call has "ask" and its own keys.</summary>
        public string Ask(string call, Query query = null) =>
            Native.Decode(Native.Collect((byte[] text, UIntPtr capacity, out UIntPtr needed) => Native.waygrid_solver_ask(
                this, query ?? Query.Default, Native.Text(call), text, capacity, out needed), 16384));

        /// <summary>Answers a JSON line of `waygrid batch`. No other thread may use the solver meanwhile.</summary>
        public string Answer(string request) =>
            Native.Decode(Native.Collect((byte[] text, UIntPtr capacity, out UIntPtr needed) =>
                Native.waygrid_solver_answer(this, Native.Text(request), text, capacity, out needed), 1024));

        protected override bool ReleaseHandle() { Native.waygrid_solver_free(handle); return true; }
    }

    /// <summary>A way from a start to a goal.</summary>
    public sealed class Route : WaygridHandle
    {
        Route(IntPtr pointer) : base(pointer) { }

        internal static Route Of(Status status, IntPtr pointer) =>
            status.Check() == Status.Ok ? new Route(pointer) : null;

        public double Cost { get { Native.waygrid_route_cost(this, out var cost).Check(); return cost; } }
        public ulong Ticks { get { Native.waygrid_route_ticks(this, out var ticks).Check(); return ticks; } }

        /// <summary>The start, then the cell where each step comes to rest.</summary>
        public Cell[] Cells() => Native.Collect((Cell[] cells, UIntPtr capacity, out UIntPtr needed) =>
            Native.waygrid_route_cells(this, cells, capacity, out needed));

        /// <summary>The same for any walker of a team. Another's step repeats its cell.</summary>
        public Cell[] WalkerCells(uint walker) => Native.Collect((Cell[] cells, UIntPtr capacity, out UIntPtr needed) =>
            Native.waygrid_route_walker_cells(this, walker, cells, capacity, out needed));

        /// <summary>The cell that the walker is on at each tick, so that a wait repeats its cell.</summary>
        public Cell[] CellsByTick() => Native.Collect((Cell[] cells, UIntPtr capacity, out UIntPtr needed) =>
            Native.waygrid_route_cells_by_tick(this, cells, capacity, out needed));

        /// <summary>False for a nearest approach, and for the route so far of a search.</summary>
        public bool ReachesGoal { get { Native.waygrid_route_reaches_goal(this, out var it).Check(); return it != 0; } }

        public RouteAction[] Actions() => Native.Collect((RouteAction[] items, UIntPtr capacity, out UIntPtr needed) =>
            Native.waygrid_route_actions(this, items, (UIntPtr)Marshal.SizeOf<RouteAction>(), capacity, out needed));

        protected override bool ReleaseHandle() { Native.waygrid_route_free(handle); return true; }
    }

    /// <summary>A route for each walker of a crowd, or the proof that there can be none.</summary>
    public sealed class Plan : WaygridHandle
    {
        readonly PlanSummary summary;

        internal Plan(Status status, IntPtr pointer) : base(pointer)
        {
            status.Check();
            Native.waygrid_plan_summary(this, out summary).Check();
        }

        public PlanStatus Status => summary.Status;
        /// <summary>The sum of the routes' costs; infinity if there is no plan.</summary>
        public double Cost => summary.Cost;
        /// <summary>No plan costs less.</summary>
        public double Bound => summary.Bound;
        /// <summary>The tick at which the last route ends.</summary>
        public ulong Makespan => summary.Makespan;
        /// <summary>One for each walker, or 0 if there is no plan.</summary>
        public uint RouteCount => summary.Routes;

        /// <summary>A copy of one walker's route; null if there is no plan.</summary>
        public Route Route(uint walker) => Waygrid.Route.Of(Native.waygrid_plan_route(this, walker, out var made), made);

        /// <summary>If there is no plan, the walkers that have none even with all others gone.</summary>
        public uint[] Blocked() => Native.Collect((uint[] walkers, UIntPtr capacity, out UIntPtr needed) =>
            Native.waygrid_plan_blocked(this, walkers, capacity, out needed));

        protected override bool ReleaseHandle() { Native.waygrid_plan_free(handle); return true; }
    }

    /// <summary>Walkers that are moved one tick at a time and never collide. It lives in its solver, and follows that
    /// one's edits. No other thread may use the solver during a call.</summary>
    public sealed class Crowd
    {
        CrowdMove[] moves = new CrowdMove[0];

        /// <summary>If the solver's level has a crowd, its walkers are the first. From now on the level has no walkers
        /// or start of its own.</summary>
        public Crowd(Solver solver)
        {
            Native.waygrid_crowd_begin(solver).Check();
            Solver = solver;
        }

        public Solver Solver { get; }

        /// <summary>The ticks that have passed.</summary>
        public ulong Tick { get { Native.waygrid_crowd_tick(Solver, out var tick).Check(); return tick; } }

        /// <summary>Adds a walker, and returns its number. With no goal it is idle.</summary>
        /// <param name="options">A JSON object with any of "goal", "profile", "steps" and "name".</param>
        public uint Add(Cell at, string options = null) => Add(new[] { at }, options);

        /// <summary>The same for a body of several cells, of which the first is its own.</summary>
        public uint Add(Cell[] body, string options = null)
        {
            Native.waygrid_crowd_add(Solver, body.Checked(), body.Count(), Native.Text(options), out var walker).Check();
            return walker;
        }

        public void Remove(uint walker) => Native.waygrid_crowd_remove(Solver, walker).Check();

        /// <summary>Sends a walker to the nearest of some cells. With none it is idle.</summary>
        public void SetGoal(uint walker, params Cell[] cells) =>
            Native.waygrid_crowd_set_goal(Solver, walker, cells.Checked(), cells.Count()).Check();

        /// <summary>Moves every walker for one tick. The moves are in order of number, and the next call writes over
        /// them. No two walkers collide, but their routes need not be the cheapest.</summary>
        public ArraySegment<CrowdMove> Step()
        {
            Status status;
            UIntPtr needed;
            while ((status = Native.waygrid_crowd_step(Solver, moves, moves.Count(), out needed)) == Status.ShortBuffer)
                moves = new CrowdMove[2 * (ulong)needed];
            status.Check();
            return new ArraySegment<CrowdMove>(moves, 0, (int)needed);
        }

        /// <summary>Each walker as a wait on its cell. Arrives says whether it has met its goal since that was set.</summary>
        public CrowdMove[] Walkers() => Native.Collect((CrowdMove[] walkers, UIntPtr capacity, out UIntPtr needed) =>
            Native.waygrid_crowd_walkers(Solver, walkers, capacity, out needed));
    }

    /// <summary>A search that can pause. It starts again after an edit of its solver.</summary>
    public sealed class Search : WaygridHandle
    {
        readonly Solver solver;

        internal Search(Status status, IntPtr pointer, Solver solver) : base(pointer)
        {
            status.Check();
            this.solver = solver;
        }

        /// <summary>Expands about so many states, and returns whether the search has ended. If it has, the route
        /// is null only if there is none.</summary>
        public bool Run(ulong states, out Route route)
        {
            var status = Native.waygrid_search_run(this, solver, states, out var made);
            route = Route.Of(status, made);
            return status != Status.Paused;
        }

        /// <summary>A route to the cell nearest to the goal among those reached so far, or null.</summary>
        public Route PartialRoute() => Route.Of(Native.waygrid_search_partial_route(this, solver, out var made), made);

        protected override bool ReleaseHandle() { Native.waygrid_search_free(handle); return true; }
    }

    /// <summary>A cost for each cell, which is infinity where there is no route.</summary>
    public class Field : WaygridHandle
    {
        internal Field(Status status, IntPtr pointer) : base(pointer) { status.Check(); }

        public double Cost(Cell cell) { Native.waygrid_field_cost(this, cell, out var cost).Check(); return cost; }

        /// <summary>The cost of every cell, row by row from the lowest floor.</summary>
        public double[] Costs() => Native.Collect((double[] costs, UIntPtr capacity, out UIntPtr needed) =>
            Native.waygrid_field_costs(this, costs, capacity, out needed));

        /// <summary>The cells that have a route.</summary>
        public Cell[] Cells() => Native.Collect((Cell[] cells, UIntPtr capacity, out UIntPtr needed) =>
            Native.waygrid_field_cells(this, cells, capacity, out needed));

        /// <summary>A cheapest route to a cell, or in a flow from it; null if there is none.</summary>
        public Route Route(Cell cell) => Waygrid.Route.Of(Native.waygrid_field_route(this, cell, out var made), made);

        protected override bool ReleaseHandle() { Native.waygrid_field_free(handle); return true; }
    }

    /// <summary>A field of costs to the goal, which any number of units can follow.</summary>
    public sealed class Flow : Field
    {
        readonly Solver solver;

        internal Flow(Status status, IntPtr pointer, Solver solver) : base(status, pointer) { this.solver = solver; }

        /// <summary>The first step from a cell; null if there is no route.</summary>
        public Step? Step(Cell cell) =>
            Native.waygrid_flow_step(this, cell, out var step).Check() == Status.Ok ? step : (Step?)null;

        /// <summary>The next step for the tick and the walker of a query; null if it has no route.</summary>
        public Step? Advise(Cell cell, Query query, out double cost) =>
            Native.waygrid_flow_advise(this, query ?? Query.Default, cell, out var step, out cost).Check() == Status.Ok
                ? step : (Step?)null;

        /// <summary>For every cell, the index of the cell that its step enters, or -1.</summary>
        public int[] Next() => Native.Collect((int[] indices, UIntPtr capacity, out UIntPtr needed) =>
            Native.waygrid_flow_next(this, indices, capacity, out needed));

        /// <summary>If true, a unit must follow a whole route, and not go from cell to cell by steps.</summary>
        public bool DependsOnState
        {
            get { Native.waygrid_flow_depends_on_state(this, out var depends).Check(); return depends != 0; }
        }

        /// <summary>Brings it up to date with its solver's edits.</summary>
        public void Repair() => Native.waygrid_flow_repair(this, solver).Check();
    }

    static class Native
    {
        // Where the library is linked into the program. Define WAYGRID_STATIC for any other such build.
#if WAYGRID_STATIC || (UNITY_IOS || UNITY_TVOS || UNITY_VISIONOS || UNITY_WEBGL) && !UNITY_EDITOR
        const string Library = "__Internal";
#else
        const string Library = "waygrid_c";
#endif
        const CallingConvention Cdecl = CallingConvention.Cdecl;

        public delegate Status Fill<T>(T[] buffer, UIntPtr capacity, out UIntPtr needed);

        public static Status Check(this Status status)
        {
            if (status < 0) throw new WaygridException(status, Decode(waygrid_last_error()));
            return status;
        }

        public static UIntPtr Count(this Array items)
        {
            if (items == null) throw new ArgumentNullException(nameof(items));
            return (UIntPtr)items.Length;
        }

        // The library would read a number below 0 as a huge one.
        public static Cell Checked(this Cell cell)
        {
            if ((cell.X | cell.Y | cell.Z) >= 0) return cell;
            throw new WaygridException(Status.Invalid, $"the cell {cell} is off the map");
        }

        public static Cell[] Checked(this Cell[] cells)
        {
            foreach (var cell in cells ?? throw new ArgumentNullException(nameof(cells))) cell.Checked();
            return cells;
        }

        public static T[] Collect<T>(Fill<T> fill, int capacity = 0)
        {
            var items = new T[capacity];
            Status status;
            UIntPtr needed;
            while ((status = fill(items, items.Count(), out needed)) == Status.ShortBuffer)
                items = new T[(ulong)needed];
            status.Check();
            Array.Resize(ref items, (int)needed);
            return items;
        }

        public static byte[] Text(string text)
        {
            if (text == null) return null;
            if (text.IndexOf('\0') >= 0) throw new ArgumentException("the text holds a NUL character");
            return Encoding.UTF8.GetBytes(text + "\0");
        }

        public static string Decode(byte[] text) => Encoding.UTF8.GetString(text, 0, text.Length - 1);

        public static string Decode(IntPtr text)
        {
            var length = 0;
            while (Marshal.ReadByte(text, length) != 0) length++;
            var bytes = new byte[length + 1];
            Marshal.Copy(text, bytes, 0, bytes.Length);
            return Decode(bytes);
        }

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern IntPtr waygrid_version();
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status waygrid_solver_field(Solver solver, Query query, double max_cost, out IntPtr field);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status waygrid_solver_flow(Solver solver, Query query, double max_cost, out IntPtr flow);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern void waygrid_field_free(IntPtr field);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status waygrid_field_cost(Field field, Cell cell, out double cost);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status waygrid_field_costs(
            Field field, [Out] double[] costs, UIntPtr capacity, out UIntPtr needed);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status waygrid_field_cells(
            Field field, [Out] Cell[] cells, UIntPtr capacity, out UIntPtr needed);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status waygrid_field_route(Field field, Cell cell, out IntPtr route);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status waygrid_flow_step(Flow flow, Cell cell, out Step step);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status waygrid_flow_depends_on_state(Flow flow, out byte depends);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status waygrid_flow_repair(Flow flow, Solver solver);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status waygrid_solver_answer(
            Solver solver, byte[] request, [Out] byte[] answer, UIntPtr capacity, out UIntPtr needed);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern IntPtr waygrid_query_new();
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern void waygrid_query_free(IntPtr query);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status waygrid_query_set_starts(Query query, Cell[] cells, UIntPtr count);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status waygrid_query_set_goals(Query query, Cell[] cells, UIntPtr count);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status waygrid_query_set_safe_goal(Query query, [MarshalAs(UnmanagedType.U1)] bool safe);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status waygrid_query_set_profile(Query query, byte[] name);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status waygrid_query_set_tick(Query query, ulong tick);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status waygrid_query_add_key(Query query, byte[] name);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status waygrid_query_set_variable(Query query, byte[] name, long value);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status waygrid_query_set_slack(Query query, double slack);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status waygrid_query_set_budget(Query query, ulong states);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status waygrid_query_avoid(Query query, Cell[] cells, UIntPtr count);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status waygrid_query_add_cost(Query query, Cell cell, double extra);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status waygrid_query_add_unit(
            Query query, Route route, uint size, [MarshalAs(UnmanagedType.U1)] bool leaves);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern IntPtr waygrid_reader_new();
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern void waygrid_reader_free(IntPtr reader);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status waygrid_reader_set_format(Reader reader, byte[] format);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status waygrid_reader_set_level(Reader reader, byte[] name);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status waygrid_reader_add_flag(Reader reader, byte[] name, byte[] value);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status waygrid_reader_set_rules(Reader reader, byte[] rules);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status waygrid_solver_open(byte[] path, Reader reader, out IntPtr solver);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status waygrid_solver_read(byte[] bytes, UIntPtr length, Reader reader, out IntPtr solver);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status waygrid_solver_from_costs(
            double[] costs, int width, int height, int floors, Reader reader, out IntPtr solver);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status waygrid_solver_from_walls(
            byte[] walls, int width, int height, int floors, Reader reader, out IntPtr solver);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern void waygrid_route_free(IntPtr route);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status waygrid_route_cost(Route route, out double cost);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status waygrid_route_ticks(Route route, out ulong ticks);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status waygrid_route_cells(
            Route route, [Out] Cell[] cells, UIntPtr capacity, out UIntPtr needed);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status waygrid_route_walker_cells(
            Route route, uint walker, [Out] Cell[] cells, UIntPtr capacity, out UIntPtr needed);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status waygrid_route_actions(
            Route route, [Out] RouteAction[] actions, UIntPtr action_size, UIntPtr capacity, out UIntPtr needed);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status waygrid_search_begin(Solver solver, Query query, out IntPtr search);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern void waygrid_search_free(IntPtr search);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status waygrid_search_run(Search search, Solver solver, ulong states, out IntPtr route);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status waygrid_search_partial_route(Search search, Solver solver, out IntPtr route);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern void waygrid_solver_free(IntPtr solver);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status waygrid_solver_size(Solver solver, out Cell size);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status waygrid_solver_walker_count(Solver solver, out uint count);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status waygrid_solver_warnings(
            Solver solver, [Out] byte[] text, UIntPtr capacity, out UIntPtr needed);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status waygrid_solver_prepare(Solver solver);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status waygrid_solver_set_character(
            Solver solver, Cell[] cells, UIntPtr count, int character);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status waygrid_solver_set_costs(
            Solver solver, Cell[] cells, double[] costs, UIntPtr count);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status waygrid_solver_solve(Solver solver, Query query, out IntPtr route);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern IntPtr waygrid_last_error();
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern IntPtr waygrid_cancel_new();
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern void waygrid_cancel_free(IntPtr cancel);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status waygrid_cancel_pull(Cancel cancel);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status waygrid_query_set_cancel(Query query, Cancel cancel);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status waygrid_flow_advise(
            Flow flow, Query query, Cell cell, out Step step, out double cost);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status waygrid_flow_next(
            Flow flow, [Out] int[] indices, UIntPtr capacity, out UIntPtr needed);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status waygrid_solver_would_cut(
            Solver solver, Query query, Cell[] cells, UIntPtr count, out byte cuts);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status waygrid_solver_legal_steps(
            Solver solver, Query query, [Out] Step[] steps, UIntPtr capacity, out UIntPtr needed);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status waygrid_solver_walker_steps(
            Solver solver, Query query, uint walker, [Out] Step[] steps, UIntPtr capacity, out UIntPtr needed);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status waygrid_solver_line_of_sight(
            Solver solver, Query query, Cell from, Cell to, out byte visible);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status waygrid_solver_field_of_view(
            Solver solver, Query query, Cell from, double radius, [Out] Cell[] cells,
            UIntPtr capacity, out UIntPtr needed);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status waygrid_solver_smooth(
            Solver solver, Query query, Route route, [Out] Cell[] cells, UIntPtr capacity, out UIntPtr needed);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status waygrid_solver_ask(
            Solver solver, Query query, byte[] call, [Out] byte[] text, UIntPtr capacity, out UIntPtr needed);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status waygrid_solver_add_dangers(Solver solver, byte[] dangers);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status waygrid_solver_remove_dangers(Solver solver, byte[] dangers, out UIntPtr removed);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status waygrid_solver_clone(Solver solver, out IntPtr copy);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status waygrid_query_set_options(
            Query query, byte[] options, [MarshalAs(UnmanagedType.U1)] bool has_floors);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status waygrid_query_set_source_costs(Query query, double[] costs, UIntPtr count);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status waygrid_query_set_nearest(Query query, [MarshalAs(UnmanagedType.U1)] bool nearest);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status waygrid_query_add_unit_cells(
            Query query, Cell[] cells, UIntPtr count, ulong tick, uint size, [MarshalAs(UnmanagedType.U1)] bool leaves);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status waygrid_query_remove_unit(Query query, UIntPtr index);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status waygrid_query_clear_units(Query query);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status waygrid_query_clear_avoided(Query query);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status waygrid_query_clear_costs(Query query);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status waygrid_reader_set_limit(Reader reader, byte[] name, ulong most);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status waygrid_route_reaches_goal(Route route, out byte reaches);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status waygrid_route_cells_by_tick(
            Route route, [Out] Cell[] cells, UIntPtr capacity, out UIntPtr needed);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status waygrid_reader_set_scenario(Reader reader, byte[] scenario, uint walkers);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status waygrid_query_set_seconds(Query query, double seconds);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status waygrid_query_set_threads(Query query, uint threads);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status waygrid_solver_plan(
            Solver solver, Query query, Cell[] starts, Cell[] goals, UIntPtr count, out IntPtr plan);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern void waygrid_plan_free(IntPtr plan);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status waygrid_plan_summary(Plan plan, out PlanSummary summary);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status waygrid_plan_route(Plan plan, uint walker, out IntPtr route);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status waygrid_plan_blocked(Plan plan, [Out] uint[] walkers, UIntPtr capacity, out UIntPtr needed);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status waygrid_crowd_begin(Solver solver);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status waygrid_crowd_add(Solver solver, Cell[] cells, UIntPtr count, byte[] options, out uint walker);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status waygrid_crowd_remove(Solver solver, uint walker);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status waygrid_crowd_set_goal(Solver solver, uint walker, Cell[] cells, UIntPtr count);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status waygrid_crowd_step(
            Solver solver, [Out] CrowdMove[] moves, UIntPtr capacity, out UIntPtr needed);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status waygrid_crowd_walkers(
            Solver solver, [Out] CrowdMove[] walkers, UIntPtr capacity, out UIntPtr needed);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status waygrid_crowd_tick(Solver solver, out ulong tick);
    }
}
