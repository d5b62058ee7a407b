/* counters.fsm.json for SPIN. Each d_step is one accepted event, so both count the same states. */
#define FOREST 0
#define MARKET 1
#define FARM 2
#define HOME 3
#define RULE assert(wood + gold + food <= 267)

byte place = FOREST, wood, gold, food;

active proctype counters() {
    do
    :: d_step { place == FOREST && wood < 89 -> wood++; RULE }
    :: d_step { place == FOREST && food > 0 -> food--; RULE }
    :: d_step { place == FOREST -> place = MARKET; RULE }
    :: d_step { place == MARKET && wood > 0 && gold < 89 -> wood--; gold++; RULE }
    :: d_step { place == MARKET && gold > 0 && food < 89 -> gold--; food++; RULE }
    :: d_step { place == MARKET -> place = FARM; RULE }
    :: d_step { place == FARM && food < 88 -> food = food + 2; RULE }
    :: d_step { place == FARM && gold > 1 -> gold = gold - 2; RULE }
    :: d_step { place == FARM -> place = (wood + gold >= food -> HOME : FOREST); RULE }
    :: d_step { place == HOME && food > 0 -> food--; RULE }
    :: d_step { place == HOME && wood > 0 -> wood--; RULE }
    :: d_step { place == HOME -> place = FOREST; RULE }
    od
}
