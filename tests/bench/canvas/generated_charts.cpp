#include "core/chart/chart_reader.h"
#include "tests/bench/canvas/canvas_bench.h"

#include <fmt/format.h>

#include <random>

namespace statewick::bench {
namespace {

std::string leafText(int number) {
    return fmt::format(R"({{"name": "Step {}", "entry": "n += 1"}},)", number);
}

std::string linkText(const std::string& from, const std::string& to, bool isGuarded) {
    return fmt::format(R"({{"from": "{}", "on": "{}", "if": "{}", "to": "{}"}},)", from,
                       isGuarded ? "hit" : "next", isGuarded ? "n > 2" : "", to);
}

Chart chartFrom(const std::string& states, const std::string& transitions) {
    const Result<ChartFile> file = readChart(fmt::format(
        R"({{"statewick": 1, "variables": [{{"name": "n", "type": "int"}}], "events": ["next", "hit"],
             "states": [{}], "transitions": [{}]}})",
        states, transitions));
    if (!file) {
        qFatal("%s", file.error().message.c_str());
    }
    return file->chart;
}

std::string stepName(std::size_t number) {
    return fmt::format("Step {}", number);
}

} // namespace

Chart groupedChart(int stateCount) {
    constexpr int children = 9;
    const int groups = stateCount / (children + 1);
    std::minstd_rand random(stateCount);
    std::string states;
    std::string transitions;
    for (int group = 0; group < groups; ++group) {
        const int first = group * children;
        states += fmt::format(R"({{"name": "Group {}", "states": [)", group);
        for (int child = 0; child < children; ++child) {
            states += leafText(first + child);
            transitions += linkText(stepName(first + child), stepName(first + (child + 1) % children), false);
            transitions += linkText(stepName(first + child), stepName(first + random() % children), true);
        }
        states += "]},";
        const std::size_t near = (group + 1 + random() % 3) % groups;
        transitions +=
            linkText(fmt::format("Group {}", group), fmt::format("Group {}", (group + 1) % groups), true);
        transitions += linkText(stepName(first + random() % children),
                                stepName(near * children + random() % children), true);
    }
    return chartFrom(states, transitions);
}

Chart flatChart(int stateCount) {
    std::minstd_rand random(stateCount);
    std::string states;
    std::string transitions;
    for (int state = 0; state < stateCount; ++state) {
        const int reach = random() % 5 == 0 ? stateCount : 6;
        states += leafText(state);
        transitions += linkText(stepName(state), stepName((state + 1) % stateCount), false);
        transitions += linkText(stepName(state), stepName((state + random() % reach) % stateCount), true);
    }
    return chartFrom(states, transitions);
}

} // namespace statewick::bench
