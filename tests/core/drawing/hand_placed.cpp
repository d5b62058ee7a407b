#include "tests/core/drawing/hand_placed.h"

#include "core/chart/chart_reader.h"
#include "core/drawing/geometry.h"

#include <fmt/format.h>

#include <cmath>
#include <random>

namespace statewick::test {
namespace {

constexpr const char* stateNames[] = {"Idle",   "Patrol", "Investigate",  "Chase",
                                      "Attack", "Flee",   "Call for help"};
constexpr const char* entryCode[] = {"", "", "", "play('walk')", "alert(); suspicion = 0"};
constexpr const char* labelKeys[] = {R"("on": "noise")",
                                     R"("on": "playerSeen")",
                                     R"("after": "2s")",
                                     R"("on": "hit", "if": "hp > 0")",
                                     R"("if": "suspicion >= 100")",
                                     R"("on": "arrived")",
                                     R"("on": "lost", "do": "suspicion = 50")",
                                     R"("after": "10s", "if": "hp >= fleeBelow", "do": "suspicion = 0")"};

class Designer {
public:
    explicit Designer(unsigned seed) : m_random(seed) {}

    Chart draw(int stateCount, bool hasMultiFroms);

private:
    int below(std::size_t count) { return static_cast<int>(m_random() % count); }
    std::string nameOf(int state) const {
        return fmt::format("\"{} {}\"", stateNames[state % std::size(stateNames)], state);
    }
    int stateNear(int state);
    void connect(const std::string& from, int to);
    void addState(int columns);

    std::mt19937 m_random;
    /// The cell of a loose grid that each state is in.
    std::vector<Point> m_cells{{0, 0}};
    std::string m_transitions;
};

/// Mostly a neighbour, and now and then any other.
int Designer::stateNear(int state) {
    const int reach = below(8) == 0 ? 4 : 1 + below(2);
    for (;;) {
        const int other = below(m_cells.size());
        if (other != state &&
            manhattanDistance(m_cells[state], m_cells[other]) <= reach + (below(4) == 0 ? 1 : 0)) {
            return other;
        }
    }
}

void Designer::connect(const std::string& from, int to) {
    m_transitions += fmt::format(R"({{"from": {}, "to": {}, {}}},)", from, nameOf(to),
                                 labelKeys[below(std::size(labelKeys))]);
}

void Designer::addState(int columns) {
    for (;;) {
        const int from = below(m_cells.size());
        const Point cell =
            m_cells[from] + (below(2) == 0 ? Point{2 * below(2) - 1, 0} : Point{0, 2 * below(2) - 1});
        if (Rect{0, 0, columns - 1, columns}.contains(cell) && std::ranges::count(m_cells, cell) == 0) {
            const int state = static_cast<int>(m_cells.size());
            m_cells.push_back(cell);
            connect(nameOf(from), state);
            if (below(4) == 0) {
                connect(nameOf(state), from);
            }
            return;
        }
    }
}

Chart Designer::draw(int stateCount, bool hasMultiFroms) {
    while (std::ssize(m_cells) < stateCount) {
        addState(1 + static_cast<int>(std::sqrt(stateCount)));
    }
    for (int count = 0; count < stateCount * 2 / 3; ++count) {
        const int target = below(stateCount);
        std::string from = nameOf(stateNear(target));
        for (int more = hasMultiFroms && below(3) == 0 ? 1 + below(3) : 0; more > 0; --more) {
            from += ", " + nameOf(stateNear(target));
        }
        connect('[' + from + ']', target);
    }
    const Size pitch{280 + below(100), 150 + below(70)};
    std::string states;
    std::string layout;
    for (int state = 0; state < stateCount; ++state) {
        states += fmt::format(R"({{"id": "s{}", "name": {}, "entry": "{}"}},)", state, nameOf(state),
                              entryCode[below(std::size(entryCode))]);
        // Half are snapped in line with their neighbours.
        const Point slip{below(2) == 0 ? 0 : below(70) - 35, below(2) == 0 ? 0 : below(50) - 25};
        layout +=
            fmt::format(R"("s{}": {{"x": {}, "y": {}}},)", state, m_cells[state].x * pitch.width + slip.x,
                        m_cells[state].y * pitch.height + slip.y);
    }
    return readChart(
               fmt::format(R"({{"statewick": 1, "states": [{}], "transitions": [{}], "layout": {{{}}}}})",
                           states, m_transitions, layout))
        ->chart;
}

} // namespace

Chart handPlacedChart(unsigned seed, int stateCount, bool hasMultiFroms) {
    return Designer(seed).draw(stateCount, hasMultiFroms);
}

} // namespace statewick::test
