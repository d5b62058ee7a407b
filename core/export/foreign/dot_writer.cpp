#include "core/base/phrase.h"
#include "core/base/text.h"
#include "core/export/foreign/chart_facts.h"
#include "core/export/foreign/noted_declarations.h"
#include "core/export/foreign/portable_text.h"
#include "core/export/foreign/self_contained.h"
#include "core/export/foreign/writers.h"

#include <fmt/format.h>

#include <algorithm>

namespace statewick::foreign {
namespace {

/// The lines as one string of the dot language, in which Graphviz finds no escape or entity of the user's.
std::string dotString(const std::vector<std::string>& lines) {
    // Graphviz reads no longer string in one piece, and lays out no much wider line.
    constexpr std::size_t longestPiece = 4000;
    constexpr int longestLine = 400;
    std::string quoted = "\"";
    std::size_t pieceStart = 0;
    for (const std::string& line : lines) {
        quoted += &line == lines.data() ? "" : "\\n";
        int letters = 0;
        for (const char byte : printable(line)) {
            const bool startsALetter = (byte & 0xC0) != 0x80;
            if (startsALetter && quoted.size() - pieceStart > longestPiece) {
                pieceStart = quoted.append("\" + \"").size();
            }
            quoted += startsALetter && ++letters % longestLine == 0 ? "\\n" : "";
            quoted += byte == '"' || byte == '\\' ? "\\" : "";
            quoted += byte == '&' ? std::string("&amp;") : std::string(1, byte);
        }
    }
    return quoted + '"';
}

/// A picture of the chart as it was written. Nothing reads it back, so it needs no lowering and loses
/// nothing.
class DotWriter {
public:
    explicit DotWriter(Conversion& conversion)
        : m_conversion(conversion), m_chart(withCodeSelfContained(conversion.original())),
          m_tree(m_chart.tree), m_transitions(transitionsBySource(m_chart)) {}

    std::string write() {
        m_text = fmt::format(
            "// {}\ndigraph {{\n"
            "  graph [compound=true, newrank=true, fontname=Helvetica, fontsize=12, labelloc=t, label={}];\n"
            "  node [shape=box, style=rounded, fontname=Helvetica, fontsize=12];\n"
            "  edge [fontname=Helvetica, fontsize=10];\n",
            foreignNotice, dotString(linesOf(rootState)));
        // Graphviz draws nothing for an attribute that it does not know.
        m_text +=
            fmt::format("  graph [statewick={}];\n", dotString({jsonAvoiding(declarationsOf(m_chart), {})}));
        writeContents(rootState, "  ");
        for (const Edge& edge : m_chart.transitions) {
            writeTransition(edge);
        }
        return m_text + m_arrows + "}\n";
    }

private:
    using Edge = Definition::Transition;

    /// Where an arrow ends: a node, and the state whose border it stops at if that is a cluster.
    struct End {
        std::string node;
        StateIndex state;
        bool isCluster = false;
    };

    static bool leaves(const Edge& edge) { return edge.pop || !edge.targets.empty(); }

    End endAt(StateIndex state) const { return {fmt::format("s{}", state), state, !m_tree.isLeaf(state)}; }

    std::vector<std::string> labelLines(const Edge& edge) const {
        std::vector<std::string> marks;
        for (const auto& [word, isSet] : {std::pair("first", edge.first),
                                          {"internal", edge.internal},
                                          {"reenter", edge.reenter},
                                          {"force", edge.force},
                                          {"push", edge.push},
                                          {"forget", edge.forget},
                                          {"once", edge.once},
                                          {"resume", edge.resume}}) {
            if (isSet) {
                marks.emplace_back(word);
            }
        }
        if (edge.cooldown) {
            marks.push_back("cooldown " + edge.cooldown->text);
        }
        if (edge.weight) {
            marks.push_back("weight " + edge.weight->text);
        }
        for (const StateIndex state : edge.except) {
            marks.push_back("except " + m_tree.shortestReference(state));
        }
        std::vector<std::string> lines{labelOf(m_chart, edge)};
        if (!marks.empty()) {
            lines.push_back('(' + join(marks, ", ") + ')');
        }
        m_conversion.spend(lines.front().size());
        return m_conversion.isTooLarge() ? std::vector<std::string>() : lines;
    }

    std::vector<std::string> linesOf(StateIndex index) const {
        const Definition::State& state = m_chart.states[index];
        std::vector<std::string> lines{index == rootState ? m_chart.name : m_tree.name(index)};
        if (isHistory(state.kind)) {
            lines.front() += state.kind == StateKind::History ? " (H)" : " (H*)";
        }
        if (state.outcome == Outcome::Failure) {
            lines.emplace_back("(failure)");
        }
        for (const auto& [key, code] : {std::pair("entry", state.entry),
                                        {"exit", state.exit},
                                        {"tick", state.tick},
                                        {"task", state.task}}) {
            if (code) {
                lines.push_back(fmt::format("{} / {}", key, code->text));
            }
        }
        if (state.leaveIf) {
            lines.push_back(fmt::format("leaveIf [{}]", state.leaveIf->text));
        }
        for (const Edge* edge : m_transitions[index]) {
            if (!leaves(*edge)) {
                lines.push_back(join(labelLines(*edge), " "));
            }
        }
        return lines;
    }

    static const char* lookOf(StateKind kind) {
        if (isHistory(kind)) {
            return ", shape=ellipse";
        }
        return kind == StateKind::Choice  ? ", shape=diamond, style=solid"
               : kind == StateKind::Final ? ", peripheries=2"
                                          : "";
    }

    void writeContents(StateIndex parent, const std::string& indent) {
        // The start is also what arrows to the cluster aim at.
        const bool hasStart = !m_chart.states[parent].initial.empty();
        if (hasStart || parent != rootState) {
            m_text += fmt::format("{}s{} [shape=point, {}];\n", indent, parent,
                                  hasStart ? "width=0.12" : "style=invis");
        }
        if (std::ranges::any_of(m_transitions[parent],
                                [](const Edge* edge) { return edge->wildcard && leaves(*edge); })) {
            m_text += fmt::format("{}any{} [label={}, style=\"rounded,dotted\"];\n", indent, parent,
                                  dotString({phrase("Any state")}));
        }
        for (const StateIndex target : m_chart.states[parent].initial) {
            writeArrow({endAt(parent).node, parent}, endAt(target), {});
        }
        for (const StateIndex child : m_tree.children(parent)) {
            writeState(child, indent);
        }
    }

    void writeState(StateIndex state, const std::string& indent) {
        const std::string label = dotString(linesOf(state));
        const char* style = m_chart.isRegion(state) ? "\"rounded,dashed\"" : "rounded";
        if (m_tree.isLeaf(state)) {
            m_text += fmt::format("{}s{} [label={}{}];\n", indent, state, label,
                                  m_chart.isRegion(state) ? fmt::format(", style={}", style)
                                                          : lookOf(m_chart.kindOf(state)));
            for (const StateIndex fallback : m_chart.states[state].initial) {
                writeArrow(endAt(state), endAt(fallback), {"style=dashed"});
            }
        } else {
            m_text += fmt::format("{0}subgraph cluster_{1} {{\n{0}  graph [label={2}, style={3}];\n", indent,
                                  state, label, style);
            writeContents(state, indent + "  ");
            m_text += indent + "}\n";
        }
        if (std::ranges::any_of(m_transitions[state], &Edge::pop)) {
            m_text += fmt::format("{}back{} [label={}, shape=plaintext];\n", indent, state,
                                  dotString({phrase("(back)")}));
        }
    }

    void writeArrow(const End& from, const End& to, std::vector<std::string> attributes) {
        // Graphviz cannot stop an arrow at the border of a cluster that holds both its ends.
        if (from.isCluster && !m_tree.isAtOrInside(to.state, from.state)) {
            attributes.push_back(fmt::format("ltail=cluster_{}", from.state));
        }
        if (to.isCluster && !m_tree.isAtOrInside(from.state, to.state)) {
            attributes.push_back(fmt::format("lhead=cluster_{}", to.state));
        }
        m_arrows += fmt::format("  {} -> {}{};\n", from.node, to.node,
                                attributes.empty() ? "" : " [" + join(attributes, ", ") + ']');
    }

    void writeTransition(const Edge& edge) {
        if (!leaves(edge)) {
            return;
        }
        const std::string label = "label=" + dotString(labelLines(edge));
        const End from =
            edge.wildcard ? End{fmt::format("any{}", edge.source), edge.source} : endAt(edge.source);
        if (edge.pop) {
            if (edge.source == rootState) {
                m_arrows +=
                    fmt::format("  back0 [label={}, shape=plaintext];\n", dotString({phrase("(back)")}));
            }
            writeArrow(from, {fmt::format("back{}", edge.source), m_tree.parent(edge.source)}, {label});
        }
        for (const StateIndex target : edge.targets) {
            writeArrow(from, endAt(target), {label});
        }
    }

    Conversion& m_conversion;
    Definition m_chart;
    const StateTree& m_tree;
    TransitionsBySource m_transitions;
    std::string m_text;
    /// They come last, since a node belongs to each cluster that names it.
    std::string m_arrows;
};

} // namespace

std::string writeDot(Conversion& conversion) {
    return DotWriter(conversion).write();
}

} // namespace statewick::foreign
