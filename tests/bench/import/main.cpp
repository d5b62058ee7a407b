// Imports one machine at two sizes in each format, beside reading the same machine as a chart.
#include "core/chart/chart_writer.h"
#include "core/import/importer.h"

#include <fmt/format.h>

#include <algorithm>
#include <ctime>
#include <functional>

namespace {

using namespace statewick;

/// `row` has {0} for a state's number and {1} for the next one's.
struct Format {
    const char* name;
    const char* head;
    const char* row;
    const char* tail;
};

constexpr Format formats[] = {
    {"SCXML", "<scxml><datamodel><data id='n' expr='0'/></datamodel>\n",
     "<state id='s{0}'><transition event='e{0}' cond='n &lt; {0}' "
     "target='s{1}'><script>f{0}()</script></transition></state>\n",
     "</scxml>"},
    {"XState", R"({"initial": "s0", "context": {"n": 0}, "states": {)",
     R"("s{0}": {{"on": {{"e{0}": {{"target": "s{1}", "guard": "context.n < {0}", "actions": "f{0}"}}}}}},)",
     "}}"},
    {"Mermaid", "stateDiagram-v2\n[*] --> s0\n", "s{0} --> s{1} : e{0} [n < {0}] / f{0}()\n", ""},
    {"PlantUML", "@startuml\n[*] --> s0\n", "s{0} --> s{1} : e{0} [n < {0}] / f{0}()\n", "@enduml"},
    {"`states-json`", R"({"initialState": "s0", "states": {)",
     R"("s{0}": {{"on": {{"e{0}": {{"target": "s{1}", "guard": "n < {0}", "action": "f{0}"}}}}}},)", "}}"},
    {"`events-json`", R"({"initial": "s0", "events": [)",
     R"({{"event": "e{0}", "from": ["s{0}"], "to": "s{1}", "guard": "n < {0}", "action": "f{0}"}},)", "]}"},
    {"`events-lua`", "return { initial = 's0', events = {\n",
     "{{ event = 'e{0}', from = {{ 's{0}' }}, to = 's{1}', guard = 'n < {0}', action = 'f{0}' }},\n", "} }"},
    {"CSV", "from,event,guard,action,to\n", "s{0},e{0},n < {0},f{0}(),s{1}\n", ""}};

std::string ringOf(const Format& format, int states) {
    std::string text = format.head;
    for (int state = 0; state < states; ++state) {
        text += fmt::format(fmt::runtime(format.row), state, (state + 1) % states);
    }
    return text + format.tail;
}

/// The least of three runs, in milliseconds of this process's own time.
double timeOf(const std::function<void()>& work) {
    double least = std::numeric_limits<double>::max();
    for (int run = 0; run < 3; ++run) {
        const std::clock_t start = std::clock();
        work();
        least = std::min(least, 1000.0 * static_cast<double>(std::clock() - start) / CLOCKS_PER_SEC);
    }
    return least;
}

} // namespace

int main() {
    constexpr int small = 12'500;
    constexpr int large = 50'000;
    fmt::print("| Format | 12,500 states, ms | 50,000, ms | Growth | Reading it as a chart, ms | Its growth "
               "|\n|---|--:|--:|--:|--:|--:|\n");
    for (const Format& format : formats) {
        std::vector<double> importing;
        std::vector<double> reading;
        for (const int states : {small, large}) {
            const std::string text = ringOf(format, states);
            const Result<ImportedChart> imported = importChart(text);
            if (!imported || !imported->losses.empty() || std::cmp_not_equal(imported->stateCount, states)) {
                fmt::print(stderr, "error: {} did not import whole\n", format.name);
                return 1;
            }
            const std::string saved = writeChart(imported->chart);
            importing.push_back(timeOf([&] { static_cast<void>(importChart(text)); }));
            reading.push_back(timeOf([&] { static_cast<void>(readChart(saved)); }));
        }
        fmt::print("| {} | {:.0f} | {:.0f} | {:.1f} | {:.0f} | {:.1f} |\n", format.name, importing[0],
                   importing[1], importing[1] / importing[0], reading[1], reading[1] / reading[0]);
    }
}
