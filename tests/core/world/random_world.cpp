#include "tests/core/world/random_world.h"

#include <fmt/format.h>

namespace statewick::test {
namespace {

constexpr int randomWorldKinds = 3;

/// Three states, whose blocks and edges do all that a world lets an agent do.
std::string randomTemplate(std::minstd_rand& random) {
    const auto kind = [&] { return "'k" + std::to_string(random() % randomWorldKinds) + "'"; };
    const auto statement = [&] {
        const std::string statements[] = {"pal = nearest(" + kind() + ")",
                                          "stepToward(pal); n += distance(pal) % 7",
                                          "wander()",
                                          "if chance(0.4) { send hi(size: n) to nearest(" + kind() + ") }",
                                          "if chance(0.3) { send hi(size: 1) after random(0, 40) to pal }",
                                          "if chance(0.05) { spawn(" + kind() + ") }",
                                          "if chance(0.05) { destroy(pal) }",
                                          "n = n / random(0, 40)"};
        return statements[random() % std::size(statements)];
    };
    const auto block = [&] {
        const std::string first = statement();
        return '`' + first + "; " + statement() + '`';
    };
    const char* periods[] = {"", "`tickEvery`: 20, ", "`tickEvery`: 40, "};
    std::string chart = periods[random() % 3];
    chart += random() % 4 == 0 ? "`pacing`: `stepped`, " : "";
    chart += "`events`: [`undelivered`, {`name`: `hi`, `params`: [{`name`: `size`, `type`: `int`}]}],"
             "`enums`: [{`name`: `Pose`, `values`: [`up`, `down`]}], `constants`: [{`name`: `pause`, "
             "`value`: 27}],"
             "`variants`: [{`name`: `quick`, `values`: {`pause`: 13, `pose`: `down`}}], `host`: [{`name`: "
             "`walk`, `task`: true}],"
             "`variables`: [{`name`: `n`, `type`: `int`}, {`name`: `pal`, `type`: `agent`}, {`name`: `pose`, "
             "`type`: `Pose`}], `states`: [";
    for (const char* name : {"A", "B"}) {
        chart += std::string("{`name`: `") + name + "`, `entry`: " + block();
        chart += ", `task`: `walk()`, `tick`: " + block() + "},";
    }
    return chart + "{`name`: `Z`, `kind`: `final`}], `transitions`: ["
                   "{`from`: `A`, `cooldown`: `pause`, `do`: `n += 1; wander()`},"
                   "{`from`: `B`, `if`: `elapsed(B) >= pause`, `do`: `send hi(size: 2) to pal`, `to`: `A`},"
                   "{`from`: `B`, `every`: `7`, `do`: `pose = Pose.up`}, {`from`: `A`, `on`: `@done`, `to`: "
                   "`B`, `push`: true},"
                   "{`from`: `B`, `on`: `@failed`, `pop`: true, `resume`: true}, {`from`: `A`, `on`: "
                   "`undelivered`, `once`: true, `to`: `B`},"
                   "{`from`: `A`, `on`: `hi`, `do`: `n += event.size; pal = event.sender`, `to`: `B`},"
                   "{`from`: `B`, `on`: [`hi`, `undelivered`], `if`: `chance(0.2)`, `to`: `Z`},"
                   "{`from`: [`A`, `B`], `after`: `random(1, 6) * 10`, `to`: `A`}]";
}

} // namespace

std::string fillRandomWorld(ScratchWorld& world, std::minstd_rand& random, int count) {
    std::string agents;
    for (int kind = 0; kind < randomWorldKinds; ++kind) {
        const std::string name = 'k' + std::to_string(kind);
        world.addTemplate(name, randomTemplate(random));
        agents += fmt::format("{{`name`: `{0}-`, `template`: `{0}`, `count`: {1}, `tickOffset`: {2}{3}}},",
                              name, count, random() % 2 * 10, kind == 1 ? ", `variant`: `quick`" : "");
    }
    return agents;
}

} // namespace statewick::test
