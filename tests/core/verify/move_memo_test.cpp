#include "core/base/text.h"
#include "core/verify/breadth_first_search.h"
#include "tests/support/playing.h"
#include "tests/support/suite.h"

#include <fmt/format.h>

#include <random>

using namespace statewick;
using namespace statewick::test;

namespace {

/// Writes charts in which each kind of code names variables of its own choosing, so that a memo which
/// overlooks one kind confuses two states.
class ScatteredChart {
public:
    explicit ScatteredChart(unsigned seed) : m_seed(seed), m_random(seed) {}

    std::string text() {
        std::vector<std::string> variables;
        variables.reserve(counters);
        for (int index = 0; index < counters; ++index) {
            variables.push_back(fmt::format("{{`name`: `v{}`, `value`: 0, `min`: 0, `max`: 2}}", index));
        }
        std::vector<std::string> states;
        std::vector<std::string> transitions;
        for (int index = 0; index < stateCount; ++index) {
            states.push_back(state(index));
            transitions.push_back(
                fmt::format("{{`from`: `S{}`, `on`: `stir`, `do`: `{}`}}", index, stirring()));
            transitions.push_back(transition(index));
            transitions.push_back(transition(index));
        }
        states.emplace_back("{`name`: `Pick`, `kind`: `choice`}");
        transitions.push_back(
            fmt::format("{{`from`: `Pick`, `to`: `S1`, `weight`: `{}`}}", m_seed % 4 == 2 ? counter() : "1"));
        transitions.emplace_back("{`from`: `Pick`, `to`: `S0`}, {`from`: `S2`, `on`: `a`, `to`: `Pick`}");
        const std::string named = fmt::format("`guards`: [{{`name`: `ready`, `is`: `{}`}}],", comparison());
        const std::string rules =
            fmt::format("{{`handled`: `b`, `while`: `{}`}}, {{`alwaysPossible`: `in(S0)`}},"
                        "{{`never`: `v0 + v1 + v2 + v3 == 8 and heat > 0.0`}}",
                        comparison());
        return fmt::format("`pacing`: `{}`, `tickEvery`: {}, {} `variables`: [{}, {{`name`: `heat`, `value`: "
                           "0.0, `type`: `float`}},"
                           "{{`name`: `foe`, `type`: `agent`}}, {{`name`: `pal`, `type`: `agent`}}],"
                           "`events`: [`a`, `b`, `stir`, {{`name`: `meet`, `params`: [{{`name`: `who`, "
                           "`type`: `agent`}}]}}],"
                           "`states`: [{}], `transitions`: [{}], `rules`: [{}]",
                           m_seed % 9 == 0 ? "stepped" : "immediate", m_seed % 2 == 0 ? 2 : 3, named,
                           join(variables, ","), join(states, ","), join(transitions, ","), rules);
    }

private:
    static constexpr int counters = 4;
    static constexpr int stateCount = 3;

    unsigned below(unsigned limit) { return static_cast<unsigned>(m_random() % limit); }
    std::string counter() { return fmt::format("v{}", below(counters)); }
    std::string comparison() {
        const std::string name = counter();
        return fmt::format("{} != {}", name, below(3));
    }
    std::string stirring() {
        const std::string first = counter();
        return fmt::format("if chance(0.5) {{ {0} = ({0} + 1) % 3 }} else {{ {1} += 1 }}", first, counter());
    }
    std::string block() {
        const std::string target = counter();
        const std::vector<std::string> blocks{
            target + " = 0", target + " -= 1", target + " = " + counter(),
            "heat = 0.1",    "heat = 0.0",     target + " = 2 / " + counter()};
        return blocks[below(6)];
    }
    std::string sometimes(const char* key, const std::string& code) {
        return below(4) == 0 ? fmt::format(", `{}`: `{}`", key, code) : "";
    }

    std::string state(int index) {
        std::string members = sometimes("entry", block());
        members += sometimes("exit", block());
        members += m_seed % 3 == 0 ? sometimes("tick", block()) : "";
        members += m_seed % 4 == 1 ? sometimes("leaveIf", comparison()) : "";
        return fmt::format("{{`name`: `S{}`{}}}", index, members);
    }

    std::string transition(int source) {
        const std::vector<std::string> triggers{
            "`on`: `a`",
            "`on`: `b`",
            "`after`: `" + counter() + " + 1`",
            "`on`: `b`, `if`: `ready`",
            "`on`: `a`, `if`: `heat > 0.0`",
            "`on`: `b`, `if`: `foe != pal and foe != nobody`",
            "`on`: `a`, `if`: `" + comparison() + '`',
        };
        if (m_seed % 5 == 0 && below(2) == 0) {
            const char* const holder = below(2) == 0 ? "foe" : "pal";
            return fmt::format("{{`from`: `S{}`, `on`: `meet`, `do`: `{} = event.who`}}", source, holder);
        }
        std::string members = triggers[below(7)];
        members += sometimes("do", block());
        return fmt::format("{{`from`: `S{}`, {}, `to`: `S{}`}}", source, members,
                           (source + 1 + below(2)) % 3);
    }

    unsigned m_seed;
    std::mt19937 m_random;
};

/// All that a search has found, in the order in which it found it.
std::vector<std::int64_t> recordOf(search::BreadthFirstSearch& bfs) {
    // A limit ends a search between two runs of a group, or after the whole of a recalled one.
    std::vector<std::int64_t> record{bfs.wasCutShort ? 0 : bfs.edges, bfs.depth,
                                     std::ssize(bfs.incompleteBecause)};
    const auto append = [&](const auto& numbers) {
        record.insert(record.end(), numbers.begin(), numbers.end());
    };
    for (std::uint32_t state = 0; state < bfs.space.size(); ++state) {
        append(bfs.space.keys()[state]);
        record.push_back(bfs.space.parentOf(state));
    }
    append(bfs.ruleStates);
    append(bfs.takenFrom);
    for (const auto& [fault, state] : bfs.faults) {
        append(std::array<std::int64_t, 3>{fault.state, fault.transition, state});
    }
    for (const auto& [refusal, state] : bfs.refusals) {
        append(std::array<std::int64_t, 4>{refusal.rule, refusal.source, refusal.event, state});
    }
    const auto noteDeadEnd = [&](const search::Liveness::DeadEnd& deadEnd) {
        record.push_back(deadEnd.state);
        return true;
    };
    for (std::size_t goal = 0; goal < 2 && !bfs.wasCutShort; ++goal) {
        bfs.liveness.findDeadEnds(goal, bfs.generator, bfs.space, bfs.budget, noteDeadEnd);
    }
    return record;
}

} // namespace

class MoveMemoTest : public QObject {
    Q_OBJECT

    struct Found {
        std::vector<std::int64_t> record;
        std::int64_t recalls;
        std::size_t memoBytes;
    };

    static Found searchWith(const std::shared_ptr<const Program>& program, std::size_t memoBytes) {
        search::Budget budget({.states = 1500});
        search::BreadthFirstSearch bfs(program, budget, memoBytes);
        bfs.run();
        return {recordOf(bfs), bfs.memo.recalls(), bfs.memo.bytes()};
    }

private slots:
    void changesNothingThatIsFound() {
        constexpr std::size_t cramped = 3000;
        constexpr int charts = 300;
        int helped = 0;
        for (int seed = 1; seed <= charts; ++seed) {
            const auto program = programOf(ScatteredChart(seed).text());
            const Found without = searchWith(program, 0);
            const Found roomy = searchWith(program, search::BreadthFirstSearch::usualMemoBytes);
            const Found tight = searchWith(program, cramped);
            const std::string where = fmt::format("seed {}", seed);
            QCOMPARE(without.recalls, 0);
            QVERIFY2(roomy.record == without.record, where.c_str());
            QVERIFY2(tight.record == without.record, where.c_str());
            QVERIFY2(tight.memoBytes <= 2 * cramped, where.c_str());
            helped += roomy.recalls > 0 ? 1 : 0;
        }
        QVERIFY2(helped > charts / 2, std::to_string(helped).c_str());
    }

    void tellsApartVariablesThatShareABit() {
        std::vector<std::string> variables;
        variables.reserve(66);
        for (int index = 0; index < 66; ++index) {
            variables.push_back(fmt::format("{{`name`: `v{}`, `value`: 0, `min`: 0, `max`: 4}}", index));
        }
        const auto program = programOf(fmt::format(
            "`variables`: [{}], `events`: [`a`, `b`, `c`], `states`: [{{`name`: `A`}}], `transitions`: ["
            "{{`from`: `A`, `on`: `a`, `if`: `v0 < 4`, `do`: `v0 += 1`}},"
            "{{`from`: `A`, `on`: `b`, `if`: `v64 < 2`, `do`: `v64 += 1`}},"
            "{{`from`: `A`, `on`: `c`, `if`: `v65 < 3`, `do`: `v65 += 1`}}]",
            join(variables, ",")));
        search::Budget budget({});
        search::BreadthFirstSearch bfs(program, budget);
        bfs.run();
        QCOMPARE(bfs.space.size(), 1U + 5 * 3 * 4);
        QVERIFY(bfs.memo.recalls() > 0);
    }
};

STATEWICK_SUITE(MoveMemoTest)
#include "move_memo_test.moc"
