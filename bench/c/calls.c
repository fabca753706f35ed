// The C part of bench/python/calls.py, which gives it the job on stdin and reads a line for each call.

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

#include "waygrid.h"

typedef struct {
    WaygridCell start, near, far;
} Trip;

static WaygridSolver *solver, *edited;
static WaygridQuery *plain, *avoided, *dearer, *crowd;
static WaygridRoute *routes[64];
static Trip *trips;
static WaygridCell cells[4096];
static char text[1 << 16];
static double *costs;
static size_t width, area, count;

static WaygridStatus ok(WaygridStatus status) {
    if (status >= 0) return status;
    fprintf(stderr, "%s\n", waygrid_last_error());
    exit(EXIT_FAILURE);
}

static uint32_t read_number(void) {
    uint32_t number;
    if (scanf("%u", &number) != 1) exit(EXIT_FAILURE);
    return number;
}

static WaygridCell *read_cells(void) {
    count = read_number();
    WaygridCell *listed = calloc(count, sizeof *listed);
    for (size_t nth = 0; nth < count; nth++) {
        listed[nth].x = read_number();
        listed[nth].y = read_number();
    }
    return listed;
}

static WaygridQuery *between(WaygridQuery *query, WaygridCell start, WaygridCell goal) {
    ok(waygrid_query_set_starts(query, &start, 1));
    ok(waygrid_query_set_goals(query, &goal, 1));
    return query;
}

static double take_cost(WaygridRoute *route) {
    double cost;
    ok(waygrid_route_cost(route, &cost));
    waygrid_route_free(route);
    return cost;
}

static double solve(WaygridSolver *on, WaygridQuery *query, WaygridCell start, WaygridCell goal) {
    WaygridRoute *route;
    ok(waygrid_solver_solve(on, between(query, start, goal), &route));
    return take_cost(route);
}

static double reach(WaygridQuery *query, const Trip *trip) {
    WaygridField *field;
    ok(waygrid_solver_field(solver, between(query, trip->start, trip->far), 6, &field));
    ok(waygrid_field_cells(field, cells, 4096, &count));
    waygrid_field_free(field);
    return count;
}

static double cost_at(WaygridField *field, WaygridCell cell) {
    ok(waygrid_field_costs(field, costs, area, &count));
    waygrid_field_free(field);
    return costs[cell.y * width + cell.x];
}

static double asked_cost(const char *call, const Trip *trip) {
    ok(waygrid_solver_ask(solver, between(plain, trip->start, trip->far), call, text, sizeof text, &count));
    return atof(strstr(text, "\"cost\":") + 7);
}

static double one_step(const Trip *trip) { return solve(solver, plain, trip->start, trip->near); }
static double route(const Trip *trip) { return solve(solver, plain, trip->start, trip->far); }
static double route_avoiding(const Trip *trip) { return solve(solver, avoided, trip->start, trip->far); }
static double dearer_step(const Trip *trip) { return solve(solver, dearer, trip->start, trip->near); }
static double crowded_step(const Trip *trip) { return solve(solver, crowd, trip->start, trip->near); }
static double range(const Trip *trip) { return reach(plain, trip); }
static double range_avoiding(const Trip *trip) { return reach(avoided, trip); }
static double ties(const Trip *trip) { return asked_cost("{\"ask\": \"ties\"}", trip); }

static double in_slices(const Trip *trip) {
    WaygridSearch *search;
    WaygridRoute *found;
    ok(waygrid_search_begin(solver, between(plain, trip->start, trip->far), &search));
    while (ok(waygrid_search_run(search, solver, 256, &found)) == WAYGRID_STATUS_PAUSED) continue;
    waygrid_search_free(search);
    return take_cost(found);
}

static double legal_steps(const Trip *trip) {
    WaygridStep steps[8];
    ok(waygrid_solver_legal_steps(solver, between(crowd, trip->start, trip->far), steps, 8, &count));
    return count;
}

static double take_step(const Trip *trip) {
    char call[64];
    int dx = (int)trip->near.x - (int)trip->start.x, dy = (int)trip->near.y - (int)trip->start.y;
    sprintf(call, "{\"ask\": \"take_step\", \"step\": [%d, %d]}", dx, dy);
    return asked_cost(call, trip);
}

static double whole_field(const Trip *trip) {
    WaygridField *field;
    ok(waygrid_solver_field(solver, between(plain, trip->start, trip->far), INFINITY, &field));
    return cost_at(field, trip->far);
}

static double whole_flow(const Trip *trip) {
    WaygridField *flow;
    ok(waygrid_solver_flow(solver, between(plain, trip->start, trip->far), INFINITY, &flow));
    return cost_at(flow, trip->start);
}

static double would_cut(const Trip *trip) {
    bool cuts;
    ok(waygrid_solver_would_cut(solver, between(plain, trip->start, trip->far), &trip->near, 1, &cuts));
    return cuts;
}

static double line_of_sight(const Trip *trip) {
    bool visible;
    ok(waygrid_solver_line_of_sight(solver, NULL, trip->start, trip->far, &visible));
    return visible;
}

static double field_of_view(const Trip *trip) {
    ok(waygrid_solver_field_of_view(solver, NULL, trip->start, 8, cells, 4096, &count));
    return count;
}

static double smooth(const Trip *trip) {
    ok(waygrid_solver_smooth(solver, NULL, routes[trip - trips], cells, 4096, &count));
    return count;
}

static double edit(const Trip *trip) {
    ok(waygrid_solver_set_costs(edited, &trip->near, &(double){3}, 1));
    double cost = solve(edited, plain, trip->start, trip->near);
    ok(waygrid_solver_set_character(edited, &trip->near, 1, '.'));
    return cost;
}

static double danger(const Trip *trip) {
    sprintf(text, "{\"hazards\": [{\"at\": [%u, %u]}]}", trip->near.x, trip->near.y);
    ok(waygrid_solver_add_dangers(edited, text));
    ok(waygrid_solver_remove_dangers(edited, text, &count));
    return count;
}

static double now(void) {
    struct timespec time;
    clock_gettime(CLOCK_MONOTONIC, &time);
    return time.tv_sec * 1e6 + time.tv_nsec / 1e3;
}

static int compare(const void *one, const void *other) { return *(const double *)one < *(const double *)other ? -1 : 1; }

// As `timed` in calls_job.py.
static void report(const char *name, double (*call)(const Trip *)) {
    call(trips);
    double began = now(), total = call(trips) + call(trips + 1), rounds[5];
    size_t length = now() - began > 2e3 ? 2 : 64;
    for (int round = 0; round < 5; round++) {
        size_t calls = 0;
        for (began = now(); now() - began < 2e4; calls += length) {
            for (size_t nth = 0; nth < length; nth++) call(trips + nth);
        }
        rounds[round] = (now() - began) / calls;
    }
    qsort(rounds, 5, sizeof *rounds, compare);
    printf("%s\t%g\t%g\n", name, rounds[2], total);
}

int main(void) {
    size_t height = read_number();
    width = read_number();
    area = width * height;
    uint8_t *walls = malloc(area);
    costs = malloc(area * sizeof *costs);
    for (size_t nth = 0; nth < area; nth++) walls[nth] = read_number();
    WaygridReader *reader = waygrid_reader_new();
    ok(waygrid_reader_set_rules(reader, "moves.wait = 1"));
    ok(waygrid_solver_from_walls(walls, width, height, 1, reader, &solver));
    ok(waygrid_solver_clone(solver, &edited));

    plain = waygrid_query_new(), avoided = waygrid_query_new(), dearer = waygrid_query_new(), crowd = waygrid_query_new();
    WaygridCell *listed = read_cells();
    ok(waygrid_query_avoid(avoided, listed, count));
    for (size_t nth = 0; nth < count; nth++) ok(waygrid_query_add_cost(dearer, listed[nth], 2));
    trips = (Trip *)read_cells();
    for (int nth = 0; nth < 100; nth++) {
        listed = read_cells();
        ok(waygrid_query_add_unit_cells(crowd, listed, count, 0, 1, false));
    }
    for (int nth = 0; nth < 64; nth++) {
        ok(waygrid_solver_solve(solver, between(plain, trips[nth].start, trips[nth].far), &routes[nth]));
    }

    report("one step", one_step);
    report("route", route);
    report("route, 30 avoided", route_avoiding);
    report("route, in slices", in_slices);
    report("one step, extra costs", dearer_step);
    report("one step, 100 units", crowded_step);
    report("legal steps, 100 units", legal_steps);
    report("take a step", take_step);
    report("range of 6", range);
    report("range, 30 avoided", range_avoiding);
    report("whole field", whole_field);
    report("whole flow", whole_flow);
    report("would cut", would_cut);
    report("ties", ties);
    report("line of sight", line_of_sight);
    report("field of view of 8", field_of_view);
    report("smooth", smooth);
    report("two edits and a step", edit);
    report("add and remove a danger", danger);
    return EXIT_SUCCESS;
}
