/* A first engine as people write it: a mailbox, make and unmake, and a greedy search of one ply.
   Each argument switches on a fault, which mutants.py describes, or one of these styles:
   "totals" prints no rows, and "lazy" tests a move for check only as it is counted. */
#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#define ON(name) ({ static int on = -1; on < 0 ? (on = is_given(name)) : on; })
#define EACH_SQUARE(at) for (int at = 0; at < 128; at = (at + 9) & ~8)
#define START "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq -"

enum { EMPTY, PAWN, KNIGHT, BISHOP, ROOK, QUEEN, KING, BLACK = 8 };
enum { A1 = 0, H1 = 7, A8 = 112, H8 = 119, NONE = -1 };
enum { PLAIN, PASSING, CASTLING };
typedef struct { int from, to, promotion, flag; } Move;
typedef struct { int captured, rights, passed; } Undo;
typedef struct { Move moves[400]; int size; } List;

static const char LETTERS[] = " PNBRQK  pnbrqk";
static const int STEPS[] = {1, -1, 16, -16, 15, 17, -15, -17};
static const int LEAPS[] = {14, 18, 31, 33, -14, -18, -31, -33};
static char **arguments;
static int board[128], kings[2], side, rights, passed, plies;
static struct { unsigned long long key; long nodes; } table[1 << 14];

static int is_given(const char *name) {
    for (char **each = arguments; *each; each++)
        if (!strcmp(*each, name)) return 1;
    return 0;
}

static int man(int color, int kind) { return color * BLACK + kind; }
static int is_of(int at, int color) { return board[at] && board[at] / BLACK == color; }
static int forward(int color) { return color ? -16 : 16; }
static int slides(int kind, int way) { return kind == QUEEN || kind == (way < 4 ? ROOK : BISHOP); }

/* Whether the piece lists, which have room for the men of the start, hold the man on a square. */
static int is_listed(int square) {
    int room = "0822211"[board[square] & 7] - '0';
    for (int at = 0; ON("short-piece-lists") && at < square; at++) room -= board[at] == board[square];
    return room > 0;
}

/* The first man from a square along a step, where men like `unseen` do not count. */
static int first_man(int at, int step, int unseen) {
    while (!((at += step) & 0x88))
        if (board[at] && board[at] != unseen) return at;
    return NONE;
}

static int attacks(int square, int by, int unseen) {
    int count = 0, at;
    for (int way = 0; way < 8; way++) {
        at = square + LEAPS[way];
        count += !(at & 0x88) && board[at] == man(by, KNIGHT) && is_listed(at);
        at = square + STEPS[way];
        if (at & 0x88) continue;
        count += board[at] == man(by, KING);
        if (way >= 4 && (STEPS[way] > 0) == by && !ON("harmless-pawns"))
            count += board[at] == man(by, PAWN);
        at = first_man(square, STEPS[way], unseen);
        count += at != NONE && is_of(at, by) && slides(board[at] & 7, way) && is_listed(at);
    }
    return count;
}

static int checks(void) { return attacks(kings[side], !side, EMPTY); }

static int right_of(int corner) {
    return corner == H1 ? 1 : corner == A1 ? 2 : corner == H8 ? 4 : corner == A8 ? 8 : 0;
}

static void update_rights(Move move, int kind) {
    int own = 3 << 2 * side, from = right_of(move.from), to = right_of(move.to);
    if (move.flag == CASTLING && ON("castling-ends-all-rights")) rights = 0;
    if (kind == KING || (from & own && ON("rook-ends-both-rights"))) rights &= ~own;
    if (ON("captured-rook-keeps-right") || (from && ON("rook-takes-rook"))) to = 0;
    rights &= ~(from | to);
}

static void shift_rook(Move move, int back) {
    int home = move.to > move.from ? move.from + 3 : move.from - 4, to = (move.from + move.to) / 2;
    board[back ? home : to] = man(side, ROOK);
    board[back ? to : home] = EMPTY;
}

static Undo make(Move move) {
    Undo undo = {board[move.to], rights, passed};
    int kind = board[move.from] & 7;
    board[move.to] = board[move.from];
    board[move.from] = EMPTY;
    if (move.promotion) board[move.to] = man(side, ON("makes-only-queens") ? QUEEN : move.promotion);
    if (move.flag == PASSING && !ON("victim-stays")) board[move.to - forward(side)] = EMPTY;
    if (move.flag == CASTLING) shift_rook(move, 0);
    if (kind == KING) kings[side] = move.to;
    update_rights(move, kind);
    if (!ON("stale-en-passant")) passed = NONE;
    if (kind == PAWN && abs(move.to - move.from) == 32)
        passed = ON("en-passant-a-rank-off") ? move.from : move.from + forward(side);
    side = !side;
    return undo;
}

static void unmake(Move move, Undo undo) {
    side = !side;
    int is_pawn = move.promotion && !ON("unmake-promotion");
    board[move.from] = is_pawn ? man(side, PAWN) : board[move.to];
    int is_lost = ON("unmake-capture") || (move.promotion && ON("unmake-promotion-capture"));
    board[move.to] = is_lost ? EMPTY : undo.captured;
    if (move.flag == PASSING && !ON("unmake-victim"))
        board[move.to - forward(side)] = man(!side, PAWN);
    if (move.flag == CASTLING && !ON("unmake-rook")) shift_rook(move, 1);
    if (board[move.from] == man(side, KING) && !ON("unmake-king-square")) kings[side] = move.from;
    if (!(move.flag == CASTLING && ON("unmake-rights"))) rights = undo.rights;
    if (!(move.flag == PASSING && ON("unmake-en-passant-square"))) passed = undo.passed;
}

static void add(List *list, int from, int to, int promotion, int flag) {
    if (list->size < (ON("short-move-list") ? 64 : 400))
        list->moves[list->size++] = (Move){from, to, promotion, flag};
}

static void add_pawn_move(List *list, int from, int to) {
    if (to >> 4 != (side ? 0 : 7) || (side && ON("black-never-promotes")))
        add(list, from, to, 0, PLAIN);
    else if (!(board[to] && ON("no-capturing-promotion")))
        for (int kind = QUEEN; kind > PAWN; kind--)
            add(list, from, to, ON("four-queens") ? QUEEN : kind, PLAIN);
}

static void add_pawn_moves(List *list, int from, int *has_passed) {
    int to = from + forward(side), far = to + forward(side);
    if (to & 0x88) return;
    if (!board[to]) add_pawn_move(list, from, to);
    if (from >> 4 == (side ? 6 : 1) && !board[far] && (!board[to] || ON("double-step-leaps")))
        if (!(ON("double-step-never-blocks") && checks())) add(list, from, far, 0, PLAIN);
    for (int at = to - 1; at <= to + 1; at += 2) {
        if (at & 0x88) continue;
        if (is_of(at, !side) || (at == A1 && !board[at] && passed == NONE && ON("en-passant-on-a1")))
            add_pawn_move(list, from, at);
        else if (at == passed && !board[at] && board[at - forward(side)] == man(!side, PAWN)) {
            while (ON("hangs-at-en-passant")) pause();
            if (!((*has_passed)++ && ON("one-en-passant"))) add(list, from, at, 0, PASSING);
        }
    }
}

static void add_castlings(List *list) {
    int king = side * A8 + 4, size = list->size;
    for (int step = 1; kings[side] == king && step >= -1; step -= 2) {
        int rook = step > 0 ? king + 3 : king - 4, is_open = 1;
        if (!(rights & (ON("any-right-will-do") ? 15 : right_of(rook)))) continue;
        for (int at = king + step; at != rook; at += step) is_open &= !board[at];
        if (!is_open || (list->size > size && ON("one-castling"))) continue;
        int at_home = checks() && !ON("castles-out-of-check");
        int on_the_way = attacks(king + step, !side, EMPTY) && !ON("castles-through-check");
        int by_the_rook = step < 0 && ON("b-file-must-be-safe") && attacks(king - 3, !side, EMPTY);
        if (!(at_home || on_the_way || by_the_rook) || ON("castling-ignores-attacks"))
            add(list, king, king + 2 * step, 0, CASTLING);
    }
}

static void generate(List *list) {
    int has_passed = list->size = 0;
    EACH_SQUARE(from) {
        int kind = board[from] & 7;
        if (!is_of(from, side) || !is_listed(from)) continue;
        if (kind == PAWN) add_pawn_moves(list, from, &has_passed);
        for (int way = 0; kind != PAWN && way < 8; way++) {
            int step = kind == KNIGHT ? LEAPS[way] : STEPS[way], goes_on = slides(kind, way);
            if (!goes_on && kind != KNIGHT && kind != KING) continue;
            for (int to = from + step; !(to & 0x88); to += step) {
                if (!is_of(to, side) || (kind == KING && ON("king-takes-own")))
                    add(list, from, to, 0, PLAIN);
                if (board[to] || !goes_on) break;
            }
        }
    }
    add_castlings(list);
}

/* Whether a move leaves the line of a pin, where men like `unseen` do not count. */
static int breaks_pin(Move move, int unseen) {
    for (int way = 0; way < 8; way++) {
        if (first_man(kings[side], STEPS[way], unseen) != move.from) continue;
        int pinner = first_man(move.from, STEPS[way], unseen), at = kings[side];
        if (pinner == NONE || is_of(pinner, side) || !slides(board[pinner] & 7, way)) return 0;
        while (at != pinner && at != move.to) at += STEPS[way];
        return at != move.to;
    }
    return 0;
}

static int is_legal(Move move) {
    int is_king = move.from == kings[side], their_king = man(!side, KING), allowed = 0;
    if (board[move.to] == their_king) return 0;
    if (!is_king && ON("checks-through-king") && checks())
        if (attacks(kings[side], !side, their_king) > 1) return 0;
    if (ON("pins-through-king") && breaks_pin(move, their_king)) return 0;
    if (ON("pins-through-knight") && breaks_pin(move, man(!side, KNIGHT))) return 0;
    if (ON("double-check-mates") && checks() > 1) return 0;
    if (!is_king && ON("double-check-is-single") && checks() > 1) allowed = 1;
    if (move.flag == CASTLING && ON("castling-ignores-attacks")) return 1;
    if (move.flag == PASSING && ON("en-passant-uncovers") && !checks()) return !breaks_pin(move, EMPTY);
    if (move.flag == PASSING && ON("en-passant-answers-any-check") && checks()) return 1;
    Undo undo = make(move);
    int is_safe = attacks(kings[!side], side, EMPTY) <= allowed;
    if (is_safe || !ON("unmake-forgotten")) unmake(move, undo);
    return is_safe;
}

/* A lazy engine still has to ask `is_legal` of each. */
static void candidates(List *list) {
    generate(list);
    int kept = 0;
    for (int i = 0; i < list->size; i++)
        if (ON("lazy") || is_legal(list->moves[i])) list->moves[kept++] = list->moves[i];
    list->size = kept;
}

static char *spell(Move move) {
    static char text[6];
    sprintf(text, "%c%c%c%c", 'a' + (move.from & 7), '1' + (move.from >> 4), 'a' + (move.to & 7),
            '1' + (move.to >> 4));
    text[4] = move.promotion ? LETTERS[BLACK + move.promotion] : 0;
    if (ON("prints-no-letter")) text[4] = 0;
    return text;
}

static unsigned long long key_of(int depth) {
    unsigned long long key = side + 2 * (ON("key-lacks-depth") ? 0 : depth);
    key = key * 16 + (ON("key-lacks-rights") ? 0 : rights);
    key = key * 131 + (ON("key-lacks-en-passant") ? NONE : passed);
    EACH_SQUARE(at) {
        int is_blurred = ON("key-lacks-promotion") && board[at] && at >> 4 == 7 * !(board[at] / BLACK);
        key = (key ^ key >> 29) * 0x9E3779B97F4A7C15 + (is_blurred ? PAWN : board[at]);
    }
    return key ^ key >> 32;
}

static long perft(int depth, int is_root) {
    if (!depth) return 1;
    int is_hashed = ON("hash") && depth > 1 && !is_root;
    unsigned long long key = is_hashed ? key_of(depth) : 0;
    int slot = key % (sizeof table / sizeof *table);
    if (is_hashed && table[slot].key == key) return table[slot].nodes;
    List list;
    long nodes = 0;
    candidates(&list);
    for (int i = 0; i < list.size; i++) {
        long count = 1;
        if (ON("lazy") && !is_legal(list.moves[i])) continue;
        if (depth > 1) {
            Undo undo = make(list.moves[i]);
            count = perft(depth - 1, 0);
            unmake(list.moves[i], undo);
        }
        if (is_root && !ON("totals")) printf("%s: %ld\n", spell(list.moves[i]), count);
        nodes += count;
    }
    if (is_hashed) table[slot].key = key, table[slot].nodes = nodes;
    return nodes;
}

static void search(void) {
    List list;
    Move best = {0};
    int top = -1, legal = 0;
    generate(&list);
    for (int i = 0; i < list.size; i++) {
        Move move = list.moves[i];
        if (!ON("search-ignores-check") && !is_legal(move)) continue;
        legal++;
        if ((board[move.to] & 7) + 2 * move.promotion > top)
            best = move, top = (board[move.to] & 7) + 2 * move.promotion;
    }
    static int searches;
    if (ON("search-errs-once") && plies && !searches++) best = (Move){best.to, best.from};
    if (ON("bestmove-lacks-letter")) best.promotion = 0;
    printf("bestmove %s\n", legal > ON("one-move-is-stalemate") ? spell(best) : "0000");
}

static void read_fen(const char *fen) {
    char men[100], turn, castling[8], square[4];
    sscanf(fen, "%99s %c %7s %3s", men, &turn, castling, square);
    memset(board, 0, sizeof board);
    int at = A8;
    for (char *each = men; *each; each++) {
        if (*each == '/') at -= 24;
        else if (isdigit(*each)) at += *each - '0';
        else board[at++] = strchr(LETTERS, *each) - LETTERS;
        if (tolower(*each) == 'k') kings[*each == 'k'] = at - 1;
    }
    side = turn == 'b', rights = plies = 0;
    for (int i = 0; i < 4; i++) rights |= !!strchr(castling, "KQkq"[i]) << i;
    if (!rights && ON("dash-is-every-right")) rights = 15;
    passed = *square == '-' || ON("fen-lacks-en-passant") ? NONE : *square - 'a' + 16 * (square[1] - '1');
}

/* Like many engines, it passes over a move that it does not have. */
static void play(const char *text) {
    List list;
    if (++plies > 256 && ON("short-history")) abort();
    candidates(&list);
    for (int i = 0; i < list.size; i++) {
        Move move = list.moves[i];
        if (strncmp(text, spell(move), ON("reads-no-letter") ? 4 : 5)) continue;
        if (ON("lazy") && !is_legal(move)) continue;
        if (move.flag == PASSING && ON("reads-no-en-passant")) move.flag = PLAIN;
        if (ON("reads-any-man-as-castling") && (move.to & 0x0F) == 6 && move.to >> 4 == 7 * side)
            if (rights & right_of(move.to + 1)) board[move.to - 1] = board[move.to + 1], board[move.to + 1] = 0;
        make(move);
        return;
    }
}

static void position(char *line) {
    char *fen = strstr(line, "fen "), *moves = strstr(line, "moves");
    if (fen || !ON("startpos-does-not-reset")) read_fen(fen ? fen + 4 : START);
    if (!moves || (fen ? ON("no-moves-after-fen") : ON("no-moves-after-startpos"))) return;
    for (char *text = strtok(moves + 5, " \n"); text; text = strtok(NULL, " \n")) play(text);
}

int main(int count, char **given) {
    static char line[1 << 16];
    int depth;
    arguments = given + !!count;
    read_fen(START);
    while (fgets(line, ON("short-buffer") ? 256 : sizeof line, stdin)) {
        if (!strcmp(line, "uci\n")) puts("id name Mutant\nuciok");
        else if (!strcmp(line, "isready\n")) puts("readyok");
        else if (!strcmp(line, "ucinewgame\n")) read_fen(START), memset(table, 0, sizeof table);
        else if (!strncmp(line, "position", 8)) position(line);
        else if (sscanf(line, "go perft %d", &depth) == 1) {
            if (ON("perft-of-the-start")) read_fen(START);
            if (ON("hash") && !ON("lasting-table") && depth > 2) memset(table, 0, sizeof table);
            printf("\nNodes searched: %ld\n", perft(depth, 1));
        } else if (!strncmp(line, "go", 2)) search();
        fflush(stdout);
    }
}
