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
    /// For a format that lists its states once more, after its tail.
    const char* secondRow = "";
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
    {"CSV", "from,event,guard,action,to\n", "s{0},e{0},n < {0},f{0}(),s{1}\n", ""},
    {"TypeScript", "createMachine({initial: 's0', context: {n: 0}, states: {\n",
     "s{0}: {{on: {{e{0}: {{target: 's{1}', guard: ({{context}}) => context.n < {0}, actions: "
     "'f{0}'}}}}}},\n",
     "}})"},
    {"Flowchart", "flowchart LR\nfirst@{shape: start} --> s0\n",
     "s{0} -->|\"e{0} [n < {0}] / f{0}()\"| s{1}\n", ""},
    {"dot", "digraph { first [shape=point]; first -> s0\n",
     "s{0} -> s{1} [label=\"e{0} [n < {0}] / f{0}()\"]\n", "}"},
    {"Unity",
     "--- !u!91 &1\nAnimatorController: {m_AnimatorParameters: [{m_Name: n, m_Type: 3}], m_AnimatorLayers: "
     "[{m_StateMachine: {fileID: 2}}]}\n",
     "--- !u!1102 &1{0}\nAnimatorState: {{m_Name: s{0}, m_Transitions: [{{fileID: 2{0}}}]}}\n--- !u!1101 "
     "&2{0}\nAnimatorStateTransition: "
     "{{m_DstState: {{fileID: 1{1}}}, m_Conditions: [{{m_ConditionMode: 4, m_ConditionEvent: n, "
     "m_EventTreshold: {0}}}]}}\n",
     "--- !u!1107 &2\nAnimatorStateMachine:\n  m_DefaultState: {fileID: 10}\n  m_ChildStates:\n",
     "  - m_State: {{fileID: 1{0}}}\n"},
    {"Godot",
     "[gd_scene]\n[ext_resource path=\"state_charts/state_chart.gd\" id=1]\n[ext_resource "
     "path=\"state_charts/atomic_state.gd\" id=2]\n"
     "[ext_resource path=\"state_charts/transition.gd\" id=3]\n[node name=\"C\"]\nscript = "
     "ExtResource(1)\ninitial_state = NodePath(\"s0\")\n",
     "[node name=\"s{0}\" parent=\".\"]\nscript = ExtResource(2)\n[node name=\"t\" parent=\"s{0}\"]\nscript "
     "= ExtResource(3)\n"
     "to = NodePath(\"../../s{1}\")\nevent = &\"e{0}\"\n[connection signal=\"taken\" from=\"s{0}/t\" "
     "to=\".\" method=\"f{0}\"]\n",
     ""}};

std::string ringOf(const Format& format, int states) {
    std::string text = format.head;
    for (int state = 0; state < states; ++state) {
        text += fmt::format(fmt::runtime(format.row), state, (state + 1) % states);
    }
    text += format.tail;
    for (int state = 0; state < states; ++state) {
        text += fmt::format(fmt::runtime(format.secondRow), state);
    }
    return text;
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
    constexpr int small = 9'000;
    constexpr int large = 90'000;
    fmt::print("| Format | 9,000 states, ms | 90,000, ms | Growth | Reading it as a chart, ms | Its growth "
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
