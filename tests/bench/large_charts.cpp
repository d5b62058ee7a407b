#include "core/check/check.h"
#include "core/runtime/definition/engine_json.h"
#include "core/runtime/machine/machine.h"
#include "tests/bench/workloads.h"

#include <fmt/format.h>

#include <algorithm>
#include <chrono>

namespace statewick::bench {
namespace {

/// The items of a chart's two lists, each followed by a comma.
struct ChartText {
    std::string states;
    std::string transitions;

    void leaf(std::string_view name) {
        states += fmt::format(R"({{"name": "{}", "entry": "n += 1"}},)", name);
    }
    void open(std::string_view name, std::string_view kind = "ordinary") {
        states += fmt::format(R"({{"name": "{}", "kind": "{}", "states": [)", name, kind);
    }
    void close() { states += "]},"; }
    void link(std::string_view from, std::string_view to) {
        transitions += fmt::format(R"({{"from": "{}", "on": "go", "if": "n >= 0", "to": "{}"}},)", from, to);
    }

    std::string whole() const {
        return fmt::format(
            R"({{"statewick": 1, "variables": [{{"name": "n", "type": "int"}}], "events": ["go"],
                               "states": [{}], "transitions": [{}]}})",
            states, transitions);
    }
};

std::string numbered(int number) {
    return fmt::format("S{}", number);
}

void flatRing(ChartText& chart, int size) {
    for (int state = 0; state < size; ++state) {
        chart.leaf(numbered(state));
        chart.link(numbered(state), numbered((state + 1) % size));
    }
}

void groupsOfNamesakes(ChartText& chart, int size) {
    constexpr int children = 9;
    const int groups = size / (children + 1);
    for (int group = 0; group < groups; ++group) {
        chart.open(fmt::format("G{}", group));
        for (int child = 0; child < children; ++child) {
            chart.leaf(numbered(child));
            chart.link(fmt::format("G{}/S{}", group, child),
                       fmt::format("G{}/S{}", (group + child) % groups, (child + 1) % children));
        }
        chart.close();
    }
}

void deepTowers(ChartText& chart, int size) {
    constexpr int height = 50;
    for (int base = 0; base < size; base += height) {
        for (int state = base; state < base + height; ++state) {
            chart.open(numbered(state));
            chart.link(numbered(state), numbered((state + height) % size));
        }
        for (int level = 0; level < height; ++level) {
            chart.close();
        }
    }
}

void wideParallel(ChartText& chart, int size) {
    std::string fork;
    chart.leaf("Start");
    chart.open("All", "parallel");
    for (int region = 0; region + 5 <= size; region += 3) {
        chart.open(numbered(region));
        chart.leaf(numbered(region + 1));
        chart.leaf(numbered(region + 2));
        chart.link(numbered(region + 2), numbered(region + 1));
        fork += fmt::format(R"("S{}",)", region + 2);
        chart.close();
    }
    chart.close();
    chart.transitions += fmt::format(R"({{"from": "Start", "to": [{}]}})", fork);
}

void oneMultiFrom(ChartText& chart, int size) {
    std::string sources;
    for (int state = 0; state < size; ++state) {
        chart.leaf(numbered(state));
        sources += fmt::format(R"("S{}",)", state);
    }
    chart.transitions = fmt::format(R"({{"from": [{}], "on": "go", "if": "n >= 0", "to": "S1"}})", sources);
}

void anErrorInEachState(ChartText& chart, int size) {
    for (int state = 0; state < size; ++state) {
        chart.leaf(numbered(state));
        chart.link(numbered(state), fmt::format("T{}", state));
    }
}

struct Shape {
    const char* name;
    void (*build)(ChartText&, int size);
    bool hasErrors = false;
};

/// Prints the seconds that it takes, and returns whether the chart turned out as its shape promises.
bool measureChart(const Shape& shape, int size) {
    ChartText chart;
    shape.build(chart, size);
    std::string text = chart.whole();

    using Clock = std::chrono::steady_clock;
    const Clock::time_point start = Clock::now();
    Result<ChartFile> file = readChart(std::move(text));
    if (!file) {
        return false;
    }
    const Compilation compilation = checkChart(std::move(*file));
    const std::string exported =
        compilation.has(Severity::Error) ? "" : writeEngineJson(compilation.definition);
    fmt::print(" {:9.3f}", std::chrono::duration<double>(Clock::now() - start).count());
    if (shape.hasErrors) {
        return std::ranges::count(compilation.problems, Severity::Error, &Problem::severity) == size;
    }
    Result<Definition> definition = readEngineJson(exported);
    if (!definition) {
        return false;
    }
    Machine machine(std::make_shared<Program>(std::move(*definition)));
    return machine.start() && machine.send("go") == Reply::Accepted;
}

} // namespace

bool measureLargeCharts() {
    const Shape shapes[] = {
        {"flat ring", flatRing},          {"groups with the same names", groupsOfNamesakes},
        {"50 levels deep", deepTowers},   {"a fork into wide parallel", wideParallel},
        {"one multi-from", oneMultiFrom}, {"an error in each state", anErrorInEachState, true}};
    constexpr int sizes[] = {5'000, 50'000, 100'000};
    fmt::print("\n{:32} {:9} {:9} {:9}\n", "read, check and export, seconds", sizes[0], sizes[1], sizes[2]);
    bool allRight = true;
    for (const Shape& shape : shapes) {
        fmt::print("{:32}", shape.name);
        for (const int size : sizes) {
            allRight = measureChart(shape, size) && allRight;
        }
        fmt::print("\n");
    }
    return allRight;
}

} // namespace statewick::bench
