/* Random games in plain C: the yardstick for kofferlift.ai.batch.playouts.
 *
 * It draws the same numbers and so plays the very same games. Unlike the batch engine it knows
 * only the default rules for four players, as constants, and always starts from a new game.
 *
 * A pile of suitcases is one word with a byte for each colour. The phase is the place in the
 * code, and what the dice decide is computed without a branch where that was faster.
 */
#include <stdint.h>

#define PLAYERS 4
#define TIPS_TO_WIN 5
#define BONUS_FLOORS (1u << 3 | 1u << 6 | 1u << 9)
#define EACH 0x01010101u
#define GAMMA 0x9E3779B97F4A7C15u
#define ONE(colour) (1u << 8 * (colour))

/* For each set of colours: how many they are, and one suitcase of the nth. */
static const uint8_t SIZE[16] = {0, 1, 1, 2, 1, 2, 2, 3, 1, 2, 2, 3, 2, 3, 3, 4};
static const uint32_t NTH[16][4] = {
    {0},              {ONE(0)},                 {ONE(1)},                 {ONE(0), ONE(1)},
    {ONE(2)},         {ONE(0), ONE(2)},         {ONE(1), ONE(2)},         {ONE(0), ONE(1), ONE(2)},
    {ONE(3)},         {ONE(0), ONE(3)},         {ONE(1), ONE(3)},         {ONE(0), ONE(1), ONE(3)},
    {ONE(2), ONE(3)}, {ONE(0), ONE(2), ONE(3)}, {ONE(1), ONE(2), ONE(3)},
    {ONE(0), ONE(1), ONE(2), ONE(3)},
};

static inline uint64_t mix(uint64_t z) {
    z = (z ^ z >> 30) * 0xBF58476D1CE4E5B9u;
    z = (z ^ z >> 27) * 0x94D049BB133111EBu;
    return z ^ z >> 31;
}

static inline uint32_t total(uint32_t pile) { return pile * EACH >> 24; }
static inline uint32_t colours(uint32_t pile) {
    return ((pile + 0x7F * EACH) >> 7 & EACH) * 0x01020408u >> 24;
}

/* Every move takes one number of 32 bits from the stream, even a move without an alternative. */
#define DRAW() (mix(*stream += GAMMA) >> 32)
#define BELOW(n) ((uint32_t)(DRAW() * (n) >> 32))

static inline int play(uint64_t *stream) {
    uint32_t floors[11], tips[PLAYERS] = {0};
    uint32_t cargo = 0, delivered = 0, lift = 0, turn = 0, offered, due = 0;
    for (int level = 1; level <= 10; level++) floors[level] = EACH;

roll:;
    uint32_t pips = BELOW(6) + 1;
    if (pips == 6) {
        offered = !cargo;
        if (cargo) goto unload;
        goto carry_on;
    }

    uint32_t up = lift + pips, down = lift > pips ? lift - pips : 0;
    uint32_t goes_up = (BELOW(2) | (lift == 0)) & (up <= 10);
    lift = down ^ ((up ^ down) & -goes_up);
    offered = BONUS_FLOORS >> lift & 1;
    if (lift == 0) goto unload;

    uint32_t here = floors[lift];
    if (here && !(cargo & cargo >> 1 & EACH)) {
        uint64_t number = DRAW();
        uint32_t there = colours(here), taken;
        if (total(cargo) == 3) {
            uint32_t aboard = colours(cargo);
            number *= SIZE[aboard];
            taken = NTH[there][(number & 0xFFFFFFFF) * SIZE[there] >> 32];
            taken -= NTH[aboard][number >> 32];
        } else {
            uint32_t own = ONE(turn) & ((number >> 31) - 1);
            uint32_t other = NTH[there][number * SIZE[there] >> 32];
            taken = other ^ ((own ^ other) & -(there >> turn & 1));
        }
        cargo += taken;
        floors[lift] = here - taken;
    }
    if (cargo == 3 * ONE(turn) && BELOW(2) == 0) goto unload;

carry_on:;
    uint32_t again = offered & ~(uint32_t)(mix(*stream + GAMMA) >> 63);
    *stream += GAMMA & -(uint64_t)offered;
    turn = (turn + 1 - again) % PLAYERS;
    if (cargo != 3 * ONE(turn) || again || BELOW(2)) goto roll;
    due = 1;

unload:
    lift = 0;
    delivered += cargo;
    cargo = 0;
    for (uint32_t owner = turn; (delivered + 123 * EACH) & 128 * EACH; owner = (owner + 1) % PLAYERS) {
        if ((delivered >> 8 * owner & 255) < 5) continue;
        if (++tips[owner] == TIPS_TO_WIN) return owner;
        delivered -= 5 * ONE(owner);
        uint8_t open[11];
        uint32_t count = 0;
        for (int level = 1; level <= 10; level++) {
            open[count] = level;
            count += total(floors[level]) < 4;
        }
        for (int left = 5; left; left--) {
            uint32_t nth = BELOW(count);
            if (total(floors[open[nth]] += ONE(owner)) < 4) continue;
            for (count--; nth < count; nth++) open[nth] = open[nth + 1];
        }
    }
    if (!due) goto carry_on;
    due = 0;
    goto roll;
}

/* Adds the wins by seat to `wins`, and returns the number of moves played. */
uint64_t playouts(uint64_t key, uint64_t games, int64_t *wins) {
    const uint64_t inverse_of_gamma = 0xF1DE83E19937733Du;
    uint64_t moves = 0;
    for (uint64_t game = 0; game < games; game++) {
        uint64_t start = mix(key + game * GAMMA), stream = start;
        wins[play(&stream)]++;
        moves += (stream - start) * inverse_of_gamma;
    }
    return moves;
}
