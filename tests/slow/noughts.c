/* Tic-tac-toe as another course might set it: other words, other marks, and rows and columns. */
#include <stdio.h>

char board[] = "         ";

int wins(char mark) {
    for (char *line = "012345678036147258048246"; *line; line += 3)
        if (board[line[0] - '0'] == mark && board[line[1] - '0'] == mark &&
            board[line[2] - '0'] == mark)
            return 1;
    return 0;
}

int first_free_square(void) {
    int square = 0;
    while (board[square] != ' ') square++;
    return square;
}

int main(void) {
    printf("Your name: ");
    scanf("%*s");
    for (int moves = 0;; moves++) {
        for (int start = 0; start < 9; start += 3)
            printf("[%c][%c][%c]\n", board[start], board[start + 1], board[start + 2]);
        if (wins('x') || wins('o') || moves == 9) {
            puts(wins('x') ? "Human prevails" : wins('o') ? "Machine prevails" : "Tie");
            return 0;
        }
        if (moves == 1) {
            printf("Type go when ready: ");
            scanf("%*s");
        }
        if (moves % 2) {
            board[first_free_square()] = 'o';
            continue;
        }
        int row, column;
        do {
            printf("row col (0-2)? ");
            if (scanf("%d %d", &row, &column) != 2) return 0;
        } while (row < 0 || row > 2 || column < 0 || column > 2 || board[3 * row + column] != ' ');
        board[3 * row + column] = 'x';
    }
}
