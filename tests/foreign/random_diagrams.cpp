#include "tests/foreign/random_diagrams.h"

#include "tests/conformance/random_code.h"

#include <fmt/format.h>

namespace statewick::test {
namespace {

enum class Notation : std::uint8_t { Mermaid, Flowchart, PlantUml };

class RandomDiagram {
public:
    RandomDiagram(unsigned seed, Notation notation) : m_draws(seed), m_notation(notation) {}

    std::string statements(int depth) {
        std::string text;
        for (int count = 2 + m_draws.below(4); count > 0; --count) {
            text += depth < 2 && m_draws.oneIn(3) ? block(depth) : statement(depth);
        }
        return text;
    }

private:
    std::string block(int depth) {
        const std::string name = fmt::format("P{}", ++m_blocks);
        const std::string inside = statements(depth + 1);
        // In PlantUML a path starts at the top.
        if (depth == 0 || m_notation != Notation::PlantUml) {
            m_closed.push_back(name);
        }
        if (m_notation == Notation::Flowchart) {
            return fmt::format("subgraph {}{}\n{}end\n", name, m_draws.oneOf({"", " [Part " + name + "]"}),
                               inside);
        }
        // What PlantUML writes of a diagram has ids, and no titles.
        return fmt::format("state {} {{\n{}}}\n",
                           m_notation == Notation::PlantUml
                               ? name
                               : m_draws.oneOf({name, fmt::format("\"Part {0}\" as {0}", name)}),
                           inside);
    }

    std::string end(int depth) {
        if (depth == 0 && !m_closed.empty() && m_draws.oneIn(4)) {
            const std::string parent = m_draws.oneOf(m_closed);
            return m_notation == Notation::PlantUml && m_draws.oneIn(2)
                       ? fmt::format("{0}.{0}in{1}", parent, m_draws.below(2))
                       : parent;
        }
        const std::string name = fmt::format("S{}", m_draws.below(9));
        const std::string shape = m_draws.oneOf({"", "", "[{0} box]", "({0} box)", "([\"{0} box\"])",
                                                 "(({0} box))", "{{{{{0} box}}}}", ">{0} box]", ":::warm"});
        return name + (m_notation == Notation::Flowchart ? fmt::format(fmt::runtime(shape), name) : "");
    }

    std::string statement(int depth) {
        const std::vector<std::string> mermaid{"{0} --> {1} : e{2}\n", "{0}-->{1}:e{2}\n",
                                               "{0} --> {1} : e{2}; {1} --> {3} : f{2}\n", "{0}\n"};
        const std::vector<std::string> flowchart{"{0} -->|e{2}| {1}\n",
                                                 "{0}-- e{2} -->{1};\n",
                                                 "{0} -. e{2} .-> {1}\n",
                                                 "{0} ==>|\"e{2}\"| {1} -->|f{2}| {3}\n",
                                                 "{0} & {3} -->|e{2}| {1}\n",
                                                 "{0} ~~~ {1}\n",
                                                 "{0}\n"};
        const std::vector<std::string> plantUml{
            "{0} --> {1} : e{2}\n", "{0} -> {1} : **e{2}**\n", "{1} <-- {0} : back{2}\n",
            "{0} -[#red]down-> {1} : \\\ne{2}\n", "{0} -[hidden]-> {1}\n"};
        const std::string pattern = m_draws.oneOf(m_notation == Notation::Mermaid     ? mermaid
                                                  : m_notation == Notation::Flowchart ? flowchart
                                                                                      : plantUml);
        const std::string first = end(depth);
        const std::string second = end(depth);
        const std::string third = end(depth);
        return fmt::format(fmt::runtime(pattern), first, second, ++m_arrows, third);
    }

    Draws m_draws;
    Notation m_notation;
    std::vector<std::string> m_closed;
    int m_blocks = 0;
    int m_arrows = 0;
};

} // namespace

std::string randomMermaidStates(unsigned seed) {
    return "stateDiagram-v2\n" + RandomDiagram(seed, Notation::Mermaid).statements(0);
}

std::string randomFlowchart(unsigned seed) {
    return "flowchart LR\n" + RandomDiagram(seed, Notation::Flowchart).statements(0);
}

std::string randomPlantUml(unsigned seed) {
    return "@startuml\nstate Top\n" + RandomDiagram(seed, Notation::PlantUml).statements(0) + "@enduml\n";
}

} // namespace statewick::test
