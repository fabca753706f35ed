// Calls every function of waygrid.h and checks each answer. Run it from the root of the repository.

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "waygrid.h"

#define CHECK(condition) check(condition, #condition, __LINE__)
#define OK(call) CHECK((call) == WAYGRID_STATUS_OK)

static void check(bool holds, const char *condition, int line) {
    if (!holds) {
        fprintf(stderr, "line %d: %s is false; the last error was: %s\n", line, condition, waygrid_last_error());
        exit(EXIT_FAILURE);
    }
}

static WaygridCell at(uint32_t x, uint32_t y) { return (WaygridCell){x, y, 0}; }

static bool same(WaygridCell one, WaygridCell other) {
    return one.x == other.x && one.y == other.y && one.z == other.z;
}

static WaygridSolver *solver_of(const char *level) {
    WaygridSolver *solver;
    OK(waygrid_solver_read(level, strlen(level), NULL, &solver));
    return solver;
}

static void set_ends(WaygridQuery *query, WaygridCell start, WaygridCell goal) {
    OK(waygrid_query_set_starts(query, &start, 1));
    OK(waygrid_query_set_goals(query, &goal, 1));
}

// Frees the route.
static double take_cost(WaygridRoute *route) {
    double cost;
    OK(waygrid_route_cost(route, &cost));
    waygrid_route_free(route);
    return cost;
}

// INFINITY if there is no route.
static double cheapest(const WaygridSolver *solver, const WaygridQuery *query) {
    WaygridRoute *route;
    WaygridStatus status = waygrid_solver_solve(solver, query, &route);
    CHECK(status >= 0);
    return status == WAYGRID_STATUS_NO_ROUTE ? INFINITY : take_cost(route);
}

static void grid_of_walls(void) {
    const uint8_t walls[] = {
        0, 1, 0,
        0, 0, 0,
    };
    WaygridSolver *solver;
    OK(waygrid_solver_from_walls(walls, 3, 2, 1, NULL, &solver));
    WaygridQuery *query = waygrid_query_new();
    set_ends(query, at(0, 0), at(2, 0));
    WaygridRoute *route;
    OK(waygrid_solver_solve(solver, query, &route));
    waygrid_query_free(query);
    waygrid_solver_free(solver);

    // Ask for the size, and then for the cells.
    size_t count;
    CHECK(waygrid_route_cells(route, NULL, 0, &count) == WAYGRID_STATUS_SHORT_BUFFER);
    WaygridCell *cells = malloc(count * sizeof *cells);
    OK(waygrid_route_cells(route, cells, count, &count));
    CHECK(count == 5 && same(cells[0], at(0, 0)) && same(cells[2], at(1, 1)) && same(cells[4], at(2, 0)));
    free(cells);
    CHECK(take_cost(route) == 4);
}

static void grid_of_costs_with_rules_and_edits(void) {
    const double costs[] = {
        1, 9, 1,
        1, 2, 1,
    };
    WaygridReader *reader = waygrid_reader_new();
    OK(waygrid_reader_set_rules(reader, "moves = { steps = 'eight', diagonal = 1 }"));
    WaygridSolver *solver;
    OK(waygrid_solver_from_costs(costs, 3, 2, 1, reader, &solver));
    waygrid_reader_free(reader);
    OK(waygrid_solver_prepare(solver));
    WaygridQuery *query = waygrid_query_new();
    set_ends(query, at(0, 0), at(2, 0));
    CHECK(cheapest(solver, query) == 3);

    const WaygridCell middle[] = {{1, 0, 0}, {1, 1, 0}};
    OK(waygrid_solver_set_costs(solver, middle, (double[]){5, INFINITY}, 2));
    CHECK(cheapest(solver, query) == 6);
    OK(waygrid_solver_set_character(solver, middle, 2, '#'));
    CHECK(cheapest(solver, query) == INFINITY);
    waygrid_query_free(query);
    waygrid_solver_free(solver);
}

static void files_and_formats(void) {
    WaygridReader *reader = waygrid_reader_new();
    OK(waygrid_reader_set_format(reader, "chess"));
    WaygridSolver *solver;
    OK(waygrid_solver_open("examples/chess.txt", reader, &solver));
    CHECK(cheapest(solver, NULL) == 12);
    waygrid_solver_free(solver);

    const char *puzzles = "#####\n#@$.#\n#####\n\n######\n#@$ .#\n######\n";
    OK(waygrid_reader_set_format(reader, "sokoban"));
    OK(waygrid_solver_read(puzzles, strlen(puzzles), reader, &solver));
    char text[200];
    size_t needed;
    OK(waygrid_solver_warnings(solver, text, sizeof text, &needed));
    CHECK(strstr(text, "note: took the first of 2 levels") && needed == strlen(text) + 1);
    waygrid_solver_free(solver);

    OK(waygrid_reader_set_level(reader, "2"));
    OK(waygrid_solver_read(puzzles, strlen(puzzles), reader, &solver));
    CHECK(cheapest(solver, NULL) == 2);
    waygrid_solver_free(solver);
    waygrid_reader_free(reader);

    const char *bits = "S,1,G\n0,0,0";
    reader = waygrid_reader_new();
    CHECK(waygrid_solver_read(bits, strlen(bits), reader, &solver) == WAYGRID_STATUS_INVALID);
    CHECK(waygrid_reader_add_flag(reader, "walls", "1") == WAYGRID_STATUS_INVALID);
    OK(waygrid_reader_add_flag(reader, "wall", "1"));
    OK(waygrid_solver_read(bits, strlen(bits), reader, &solver));
    CHECK(cheapest(solver, NULL) == 4);
    waygrid_solver_free(solver);
    waygrid_reader_free(reader);
}

static void a_team_with_long_steps(void) {
    WaygridSolver *solver = solver_of("map = \"A.B.\\n##.#\"\n"
                                      "moves.reach = 3\n"
                                      "team.moves = 'in-turn'\n"
                                      "walkers = [{ at = 'A', goal = [3, 0] }, { at = 'B', steps = ['south'] }]\n");
    uint32_t walkers;
    OK(waygrid_solver_walker_count(solver, &walkers));
    WaygridStep steps[8];
    size_t count;
    OK(waygrid_solver_walker_steps(solver, NULL, 1, steps, 8, &count));
    CHECK(walkers == 2 && count == 1 && steps[0].dy == 1);
    WaygridRoute *route;
    OK(waygrid_solver_solve(solver, NULL, &route));
    WaygridAction actions[8];
    OK(waygrid_route_actions(route, actions, sizeof *actions, 8, &count));
    CHECK(count == 2 && actions[0].walker == 1 && actions[0].length == 1);
    CHECK(actions[1].walker == 0 && actions[1].length == 3 && actions[1].step.dx == 3);
    WaygridCell cells[8];
    OK(waygrid_route_walker_cells(route, 1, cells, 8, &count));
    CHECK(count == 3 && same(cells[0], at(2, 0)) && same(cells[2], at(2, 1)));
    CHECK(waygrid_route_walker_cells(route, 2, cells, 8, &count) == WAYGRID_STATUS_INVALID);
    waygrid_route_free(route);
    waygrid_solver_free(solver);
}

static void floors_waits_and_actions(void) {
    WaygridSolver *solver = solver_of("floors = ['S/.', '#/G']\n"
                                      "moves.wait = 1\n"
                                      "tiles.'/' = { stairs = true }\n"
                                      "hazards = [{ at = [1, 0, 0], from = 0, until = 3 }]\n");
    WaygridCell size;
    OK(waygrid_solver_size(solver, &size));
    CHECK(size.x == 3 && size.y == 1 && size.z == 2);
    WaygridRoute *route;
    OK(waygrid_solver_solve(solver, NULL, &route));
    uint64_t ticks;
    OK(waygrid_route_ticks(route, &ticks));
    WaygridAction actions[8];
    size_t count;
    OK(waygrid_route_actions(route, actions, sizeof *actions, 8, &count));
    CHECK(ticks == 5 && count == 4);
    CHECK(actions[0].step.kind == WAYGRID_STEP_KIND_WAIT && actions[0].repeat == 2 && actions[0].cost == 2);
    CHECK(actions[1].step.kind == WAYGRID_STEP_KIND_MOVE && actions[1].step.dx == 1 && actions[1].tick == 3);
    CHECK(actions[2].step.kind == WAYGRID_STEP_KIND_LINK && actions[2].step.dx == 0 && actions[2].step.dz == 1);
    CHECK(same(actions[3].to, (WaygridCell){2, 0, 1}));
    waygrid_route_free(route);

    WaygridQuery *later = waygrid_query_new();
    OK(waygrid_query_set_tick(later, 10));
    CHECK(cheapest(solver, later) == 3);
    waygrid_query_free(later);
    waygrid_solver_free(solver);
}

static void keys_variables_and_profiles(void) {
    WaygridSolver *solver = solver_of("map = 'SDT~G'\n"
                                      "vars.coins = 0\n"
                                      "tiles.D = { door = 'brass' }\n"
                                      "tiles.T = { if = 'coins >= 3' }\n"
                                      "tiles.'~' = { cost = 7 }\n"
                                      "profiles.duck.tiles.'~' = { cost = 1 }\n");
    WaygridQuery *query = waygrid_query_new();
    OK(waygrid_query_add_key(query, "brass"));
    CHECK(cheapest(solver, query) == INFINITY);
    OK(waygrid_query_set_variable(query, "coins", 3));
    CHECK(cheapest(solver, query) == 10);
    OK(waygrid_query_set_profile(query, "duck"));
    CHECK(cheapest(solver, query) == 4);
    OK(waygrid_query_set_profile(query, NULL));
    CHECK(cheapest(solver, query) == 10);
    waygrid_query_free(query);
    waygrid_solver_free(solver);
}

static void other_units(void) {
    WaygridSolver *solver = solver_of("map = '''\n.....\n###.#\n'''\nmoves.wait = 1");
    WaygridQuery *query = waygrid_query_new();
    OK(waygrid_query_set_safe_goal(query, true));
    set_ends(query, at(0, 0), at(4, 0));
    WaygridRoute *first;
    OK(waygrid_solver_solve(solver, query, &first));
    OK(waygrid_query_add_unit(query, first, 1, false));
    CHECK(take_cost(first) == 4);
    // The second unit steps aside to let the first one pass.
    set_ends(query, at(4, 0), at(0, 0));
    CHECK(cheapest(solver, query) == 7);
    // It may not stop where the first one comes later.
    set_ends(query, at(4, 0), at(3, 0));
    CHECK(cheapest(solver, query) == 4);

    set_ends(query, at(4, 0), at(0, 0));
    OK(waygrid_query_add_cost(query, at(1, 0), 0.5));
    CHECK(cheapest(solver, query) == 7.5);
    OK(waygrid_query_avoid(query, &(WaygridCell){3, 1, 0}, 1));
    CHECK(cheapest(solver, query) == INFINITY);
    waygrid_query_free(query);
    waygrid_solver_free(solver);
}

static void slices_slack_and_budget(void) {
    enum { SIDE = 40 };
    double costs[SIDE * SIDE];
    for (int cell = 0; cell < SIDE * SIDE; cell++) {
        costs[cell] = 1 + cell % 7;
    }
    WaygridSolver *solver;
    OK(waygrid_solver_from_costs(costs, SIDE, SIDE, 1, NULL, &solver));
    WaygridQuery *query = waygrid_query_new();
    set_ends(query, at(0, 0), at(SIDE - 1, SIDE - 1));
    double best = cheapest(solver, query);

    WaygridSearch *search;
    OK(waygrid_search_begin(solver, query, &search));
    WaygridRoute *route;
    CHECK(waygrid_search_run(search, solver, 100, &route) == WAYGRID_STATUS_PAUSED && route == NULL);
    OK(waygrid_search_partial_route(search, solver, &route));
    double so_far = take_cost(route);
    CHECK(0 < so_far && so_far < best);
    while (waygrid_search_run(search, solver, 100, &route) == WAYGRID_STATUS_PAUSED) {
        // The rest of the frame goes here.
    }
    CHECK(take_cost(route) == best);
    waygrid_search_free(search);

    OK(waygrid_query_set_slack(query, 0.5));
    double good = cheapest(solver, query);
    CHECK(best <= good && good <= 1.5 * best);
    OK(waygrid_query_set_budget(query, 5));
    CHECK(waygrid_solver_solve(solver, query, &route) == WAYGRID_STATUS_LIMIT && route == NULL);
    waygrid_query_free(query);
    waygrid_solver_free(solver);
}

static void fields_and_flows(void) {
    WaygridSolver *solver = solver_of("map = '''\nS.G\n.3.\n'''");
    WaygridField *range;
    OK(waygrid_solver_field(solver, NULL, 2, &range));
    double costs[6], cost;
    size_t count;
    OK(waygrid_field_costs(range, costs, 6, &count));
    CHECK(count == 6 && costs[0] == 0 && costs[2] == 2 && costs[3] == 1 && costs[4] == INFINITY);
    WaygridCell cells[6];
    OK(waygrid_field_cells(range, cells, 6, &count));
    CHECK(count == 4 && same(cells[3], at(0, 1)));
    CHECK(waygrid_field_cost(range, at(2, 1), &cost) == WAYGRID_STATUS_NO_ROUTE && cost == INFINITY);
    WaygridRoute *route;
    OK(waygrid_field_route(range, at(2, 0), &route));
    CHECK(take_cost(route) == 2);
    waygrid_field_free(range);

    WaygridField *flow;
    OK(waygrid_solver_flow(solver, NULL, INFINITY, &flow));
    bool depends;
    OK(waygrid_flow_depends_on_state(flow, &depends));
    CHECK(!depends);
    WaygridStep step;
    OK(waygrid_flow_step(flow, at(0, 0), &step));
    CHECK(step.kind == WAYGRID_STEP_KIND_MOVE && step.dx == 1 && step.dy == 0);
    OK(waygrid_flow_step(flow, at(2, 0), &step));
    CHECK(step.kind == WAYGRID_STEP_KIND_ARRIVED);

    OK(waygrid_solver_set_character(solver, &(WaygridCell){1, 0, 0}, 1, '#'));
    OK(waygrid_flow_repair(flow, solver));
    waygrid_solver_free(solver);
    CHECK(waygrid_flow_step(flow, at(1, 0), &step) == WAYGRID_STATUS_NO_ROUTE);
    OK(waygrid_field_cost(flow, at(0, 0), &cost));
    OK(waygrid_field_route(flow, at(0, 0), &route));
    CHECK(cost == 6 && take_cost(route) == 6);
    waygrid_field_free(flow);
}

static void overlays_that_change(void) {
    WaygridSolver *solver = solver_of("map = '''\nS.G\n...\n'''\nmoves.wait = 1");
    WaygridQuery *query = waygrid_query_new();
    const WaygridCell way[] = {{1, 0, 0}, {1, 0, 0}, {1, 1, 0}};
    OK(waygrid_query_add_unit_cells(query, way, 3, 0, 1, false));
    WaygridRoute *route;
    OK(waygrid_solver_solve(solver, query, &route));
    WaygridCell cells[8];
    size_t count;
    OK(waygrid_route_cells_by_tick(route, cells, 8, &count));
    CHECK(count == 4 && same(cells[1], at(0, 0)) && take_cost(route) == 3);
    WaygridStep steps[8];
    OK(waygrid_solver_legal_steps(solver, query, steps, 8, &count));
    CHECK(count == 2 && steps[0].dy == 1 && steps[1].kind == WAYGRID_STEP_KIND_WAIT);
    CHECK(waygrid_query_remove_unit(query, 1) == WAYGRID_STATUS_INVALID);
    OK(waygrid_query_remove_unit(query, 0));
    CHECK(cheapest(solver, query) == 2);

    OK(waygrid_query_add_unit_cells(query, way, 1, 0, 1, false));
    OK(waygrid_query_add_cost(query, at(1, 1), 5));
    OK(waygrid_query_avoid(query, way, 1));
    OK(waygrid_query_clear_units(query));
    CHECK(cheapest(solver, query) == 9);
    OK(waygrid_query_clear_costs(query));
    CHECK(cheapest(solver, query) == 4);
    OK(waygrid_query_clear_avoided(query));
    CHECK(cheapest(solver, query) == 2);

    OK(waygrid_query_set_goals(query, cells, 0));
    CHECK(cheapest(solver, query) == INFINITY);
    OK(waygrid_query_set_goals(query, NULL, 0));
    OK(waygrid_query_set_options(query, "{\"avoid\": [[1, 0], [1, 1]]}", false));
    OK(waygrid_query_set_nearest(query, true));
    OK(waygrid_solver_solve(solver, query, &route));
    bool reaches;
    OK(waygrid_route_reaches_goal(route, &reaches));
    CHECK(!reaches && take_cost(route) == 0);
    waygrid_query_free(query);
    waygrid_solver_free(solver);
}

static void towers_sight_and_dangers(void) {
    WaygridSolver *solver = solver_of("map = '''\nS#G\n...\n'''"), *copy;
    bool yes;
    OK(waygrid_solver_would_cut(solver, NULL, &(WaygridCell){1, 1, 0}, 1, &yes));
    CHECK(yes);
    OK(waygrid_solver_line_of_sight(solver, NULL, at(0, 0), at(2, 0), &yes));
    CHECK(!yes);
    WaygridCell cells[8];
    size_t count;
    OK(waygrid_solver_field_of_view(solver, NULL, at(0, 0), 1, cells, 8, &count));
    CHECK(count == 3);
    WaygridRoute *route;
    OK(waygrid_solver_solve(solver, NULL, &route));
    OK(waygrid_solver_smooth(solver, NULL, route, cells, 8, &count));
    CHECK(count == 4 && same(cells[2], at(2, 1)) && take_cost(route) == 4);

    const char *pit = "{\"hazards\": [{\"at\": [1, 1]}]}";
    OK(waygrid_solver_clone(solver, &copy));
    OK(waygrid_solver_add_dangers(copy, pit));
    CHECK(cheapest(copy, NULL) == INFINITY && cheapest(solver, NULL) == 4);
    char audit[999];
    OK(waygrid_solver_ask(copy, NULL, "{\"ask\": \"check\"}", audit, sizeof audit, &count));
    CHECK(strstr(audit, "\"solvable\":false"));
    OK(waygrid_solver_remove_dangers(copy, pit, &count));
    CHECK(count == 1 && cheapest(copy, NULL) == 4);
    waygrid_solver_free(copy);
    waygrid_solver_free(solver);
}

static void goals_with_costs(void) {
    WaygridSolver *solver = solver_of("map = '....'");
    WaygridQuery *query = waygrid_query_new();
    OK(waygrid_query_set_goals(query, (WaygridCell[]){{0, 0, 0}, {3, 0, 0}}, 2));
    OK(waygrid_query_set_source_costs(query, (double[]){0, -2}, 2));
    WaygridField *flow;
    OK(waygrid_solver_flow(solver, query, INFINITY, &flow));
    int32_t next[4];
    size_t count;
    OK(waygrid_flow_next(flow, next, 4, &count));
    CHECK(next[0] == -1 && next[1] == 2 && next[3] == -1);
    WaygridStep step;
    double cost;
    OK(waygrid_flow_advise(flow, NULL, at(1, 0), &step, &cost));
    CHECK(step.dx == 1 && cost == 0);
    waygrid_field_free(flow);
    waygrid_query_free(query);
    waygrid_solver_free(solver);
}

static void limits_and_cancelling(void) {
    enum { SIDE = 200 };
    static double costs[SIDE * SIDE];
    for (int cell = 0; cell < SIDE * SIDE; cell++) {
        costs[cell] = 1 + cell % 7;
    }
    WaygridReader *reader = waygrid_reader_new();
    OK(waygrid_reader_set_limit(reader, "cells", 100));
    WaygridSolver *solver;
    CHECK(waygrid_solver_from_costs(costs, SIDE, SIDE, 1, reader, &solver) == WAYGRID_STATUS_LIMIT);
    waygrid_reader_free(reader);

    OK(waygrid_solver_from_costs(costs, SIDE, SIDE, 1, NULL, &solver));
    WaygridQuery *query = waygrid_query_new();
    set_ends(query, at(0, 0), at(SIDE - 1, SIDE - 1));
    WaygridCancel *cancel = waygrid_cancel_new();
    OK(waygrid_query_set_cancel(query, cancel));
    // In a game, another thread does this while the search runs.
    OK(waygrid_cancel_pull(cancel));
    waygrid_cancel_free(cancel);
    WaygridRoute *route;
    CHECK(waygrid_solver_solve(solver, query, &route) == WAYGRID_STATUS_CANCELLED);
    waygrid_query_free(query);
    waygrid_solver_free(solver);
}

static void lines_of_json(void) {
    WaygridSolver *solver = solver_of("map = 'S.G'");
    char answer[200];
    size_t needed;
    OK(waygrid_solver_answer(solver, "{\"to\": [1, 0]}", answer, sizeof answer, &needed));
    CHECK(!strcmp(answer, "{\"status\":\"solved\",\"cost\":1,\"start\":[0,0],"
                          "\"actions\":[{\"step\":[1,0],\"to\":[1,0],\"tick\":1,\"cost\":1}]}"));
    OK(waygrid_solver_answer(solver, "{\"set\": [1, 0], \"tile\": \"#\"}", answer, sizeof answer, &needed));
    CHECK(!strcmp(answer, "{\"status\":\"ok\"}"));
    OK(waygrid_solver_answer(solver, "{}", answer, sizeof answer, &needed));
    CHECK(!strcmp(answer, "{\"status\":\"unreachable\"}"));
    waygrid_solver_free(solver);
}

static void a_plan_for_a_crowd(void) {
    WaygridSolver *solver = solver_of("map = \".....\\n###.#\"");
    WaygridQuery *query = waygrid_query_new();
    OK(waygrid_query_set_seconds(query, 600));
    OK(waygrid_query_set_threads(query, 2));
    CHECK(waygrid_query_set_seconds(query, -1) == WAYGRID_STATUS_INVALID);
    const WaygridCell starts[] = {at(0, 0), at(4, 0)}, goals[] = {at(4, 0), at(0, 0)}, siding = at(3, 1);
    WaygridPlan *plan;
    WaygridPlanSummary summary;
    WaygridRoute *route;
    OK(waygrid_solver_plan(solver, query, starts, goals, 2, &plan));
    OK(waygrid_plan_summary(plan, &summary));
    CHECK(summary.status == WAYGRID_PLAN_STATUS_SOLVED && summary.cost == 11 && summary.bound == 11);
    CHECK(summary.routes == 2 && summary.makespan == 7);
    CHECK(waygrid_plan_route(plan, 2, &route) == WAYGRID_STATUS_INVALID);
    OK(waygrid_plan_route(plan, 1, &route));
    waygrid_plan_free(plan);
    CHECK(take_cost(route) == 7);

    OK(waygrid_solver_set_character(solver, &siding, 1, '#'));
    OK(waygrid_solver_plan(solver, NULL, starts, goals, 2, &plan));
    uint32_t blocked[2];
    size_t count;
    OK(waygrid_plan_blocked(plan, blocked, 2, &count));
    CHECK(count == 2 && blocked[1] == 1 && waygrid_plan_route(plan, 0, &route) == WAYGRID_STATUS_NO_ROUTE);
    waygrid_plan_free(plan);
    waygrid_query_free(query);
    waygrid_solver_free(solver);

    WaygridReader *reader = waygrid_reader_new();
    OK(waygrid_reader_set_scenario(reader, "0,0,2,0\n0,1,1,1\n1,0,0,0", 2));
    OK(waygrid_solver_read("...\n..#", 7, reader, &solver));
    CHECK(waygrid_solver_solve(solver, NULL, &route) == WAYGRID_STATUS_INVALID && strstr(waygrid_last_error(), "plan"));
    OK(waygrid_solver_plan(solver, NULL, NULL, NULL, 0, &plan));
    OK(waygrid_plan_summary(plan, &summary));
    CHECK(summary.routes == 2 && summary.cost == 3);
    waygrid_plan_free(plan);
    waygrid_solver_free(solver);
    waygrid_reader_free(reader);
}

static void a_running_crowd(void) {
    WaygridSolver *solver = solver_of("size = [3, 2]");
    OK(waygrid_crowd_begin(solver));
    const WaygridCell left = at(0, 0), middle = at(1, 0), right = at(2, 0);
    uint32_t porter, idler;
    OK(waygrid_crowd_add(solver, &left, 1, "{\"goal\": [2, 0]}", &porter));
    OK(waygrid_crowd_add(solver, &middle, 1, NULL, &idler));
    WaygridCrowdMove moves[2];
    size_t count;
    CHECK(waygrid_crowd_step(solver, moves, 1, &count) == WAYGRID_STATUS_SHORT_BUFFER && count == 2);
    uint64_t tick, steps = 0;
    do {
        OK(waygrid_crowd_step(solver, moves, 2, &count));
        CHECK(++steps < 20 && !same(moves[porter].to, moves[idler].to));
    } while (!moves[porter].arrives);
    OK(waygrid_crowd_tick(solver, &tick));
    CHECK(tick == steps && same(moves[porter].to, right));

    OK(waygrid_crowd_remove(solver, idler));
    CHECK(waygrid_crowd_set_goal(solver, idler, &left, 1) == WAYGRID_STATUS_INVALID);
    OK(waygrid_crowd_set_goal(solver, porter, &left, 1));
    OK(waygrid_solver_set_character(solver, &middle, 1, '#'));
    OK(waygrid_crowd_step(solver, moves, 2, &count));
    CHECK(count == 1 && moves[0].step.dy == 1);
    OK(waygrid_crowd_walkers(solver, moves, 2, &count));
    CHECK(count == 1 && same(moves[0].to, at(2, 1)) && !moves[0].arrives);
    waygrid_solver_free(solver);
}

static void errors(void) {
    const char *level = "map = 'S.G'\nmoves.stpes = 'eight'";
    WaygridSolver *solver;
    CHECK(waygrid_solver_read(level, strlen(level), NULL, &solver) == WAYGRID_STATUS_INVALID && solver == NULL);
    CHECK(strstr(waygrid_last_error(), "line 2") && strstr(waygrid_last_error(), "did you mean `steps`?"));
    CHECK(waygrid_solver_open("examples/no-such-level.toml", NULL, &solver) == WAYGRID_STATUS_IO);
    CHECK(waygrid_solver_prepare(NULL) == WAYGRID_STATUS_INVALID);
}

int main(void) {
    grid_of_walls();
    grid_of_costs_with_rules_and_edits();
    files_and_formats();
    floors_waits_and_actions();
    a_team_with_long_steps();
    keys_variables_and_profiles();
    other_units();
    slices_slack_and_budget();
    fields_and_flows();
    overlays_that_change();
    towers_sight_and_dangers();
    goals_with_costs();
    limits_and_cancelling();
    lines_of_json();
    a_plan_for_a_crowd();
    a_running_crowd();
    errors();
    printf("waygrid %s: every answer in C is right\n", waygrid_version());
    return EXIT_SUCCESS;
}
