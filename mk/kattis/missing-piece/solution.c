/* Missing Piece 2001 by iterative deepening, with Manhattan distance as the estimate. */
#include <stdio.h>
#include <stdlib.h>

static int side, board[100], home[100];

static int apart(int a, int b) { return abs(a / side - b / side) + abs(a % side - b % side); }

static int solves(int blank, int previous, int estimate, int moves) {
    if (estimate == 0 || estimate > moves) return estimate == 0;
    const int neighbours[] = {blank - side, blank - 1, blank + 1, blank + side};
    for (int i = 0; i < 4; i++) {
        int next = neighbours[i];
        if (next < 0 || next >= side * side || next == previous || apart(next, blank) != 1) continue;
        int tile = board[blank] = board[next];
        int found = solves(next, blank, estimate - apart(next, home[tile]) + apart(blank, home[tile]), moves - 1);
        board[next] = tile;
        if (found) return 1;
    }
    return 0;
}

/* X reads as 0. */
static int read_tile(void) {
    char word[8];
    return scanf("%7s", word) == 1 ? atoi(word) : 0;
}

int main(void) {
    for (int set = 0, limit; scanf(" START %d %d", &side, &limit) == 2; set++) {
        int blank = 0, estimate = 0, moves = 0;
        for (int cell = 0; cell < side * side; cell++) board[cell] = read_tile();
        for (int cell = 0; cell < side * side; cell++) home[read_tile()] = cell;
        read_tile(); /* END */
        for (int cell = 0; cell < side * side; cell++) {
            if (board[cell] == 0) blank = cell;
            else estimate += apart(cell, home[board[cell]]);
        }
        while (moves <= limit && !solves(blank, -1, estimate, moves)) moves++;
        if (set > 0) putchar('\n');
        if (moves <= limit) printf("SOLVABLE WITHIN %d MOVES\n", moves);
        else printf("NOT SOLVABLE WITHIN %d MOVES\n", limit);
    }
    return 0;
}
