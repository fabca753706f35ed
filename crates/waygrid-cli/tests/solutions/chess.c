/* Chess by depth-first search, as most contestants write it. Each macro plants a fault. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#ifndef SIDE
#define SIDE 101
#endif
#ifndef INF
#define INF 1000000
#endif

int m, n, colour[SIDE][SIDE], best[SIDE][SIDE];
const int dx[4] = {0, -1, 0, 1}, dy[4] = {-1, 0, 1, 0};

void search(int x, int y, int cost, int conjured) {
    if (cost >= best[x][y]) return;
    best[x][y] = cost;
    if (x == m && y == m) return;
    for (int way = 0; way < 4; way++) {
        int a = x + dx[way], b = y + dy[way];
        if (a < 1 || b < 1 || a > m || b > m) continue;
        if (colour[a][b]) {
            search(a, b, cost + (colour[a][b] != colour[x][y]), 0);
        } else if (!conjured) {
            colour[a][b] = colour[x][y];
            search(a, b, cost + 2, 1);
#ifndef SPELL_STAYS
            colour[a][b] = 0;
#endif
        }
    }
}

int main(void) {
#ifdef WARNING
    int forgotten;
#endif
#ifdef PROMPT
    printf("Enter m and n: ");
#endif
#ifdef REOPEN
    freopen("in.txt", "r", stdin);
#endif
#ifdef HOARD
    char *volatile hoard = malloc(64 << 20);
    memset(hoard, 1, 64 << 20);
#endif
    scanf("%d %d", &m, &n);
    while (n-- > 0) {
        int x, y, c;
        scanf("%d %d %d", &x, &y, &c);
#ifdef RED_IS_BLANK
        colour[x][y] = c;
#else
        colour[x][y] = c + 1;
#endif
    }
    for (int x = 1; x <= m; x++)
        for (int y = 1; y <= m; y++) best[x][y] = INF;
    search(1, 1, 0, 0);
#ifdef ZERO
    printf("%d\n", best[m][m] == INF ? 0 : best[m][m]);
#else
    printf("%d\n", best[m][m] == INF ? -1 : best[m][m]);
#endif
    return 0;
}
