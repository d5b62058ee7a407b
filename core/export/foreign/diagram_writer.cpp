// Mermaid and PlantUML, whose state diagrams are nearly one language.
#include "core/base/phrase.h"
#include "core/base/text.h"
#include "core/export/foreign/chart_facts.h"
#include "core/export/foreign/diagram_text.h"
#include "core/export/foreign/lowering.h"
#include "core/export/foreign/noted_declarations.h"
#include "core/export/foreign/portable_text.h"
#include "core/export/foreign/writers.h"
#include "core/import/diagram/label_reader.h"

#include <fmt/format.h>

#include <algorithm>

namespace statewick::foreign {
namespace {

class DiagramWriter {
public:
    DiagramWriter(Conversion& conversion, DiagramLanguage language)
        : m_conversion(conversion), m_language(language),
          m_chart(lowered(conversion, RootTransitions::Spread)), m_tree(m_chart.tree),
          m_transitions(transitionsBySource(m_chart)),
          m_ids(distinctStateIds(m_chart, m_takenIds, diagramId)), m_isCrossed(m_chart.states.size()) {
        for (const Edge& edge : m_chart.transitions) {
            for (const StateIndex target : isMermaid() ? std::vector<StateIndex>() : edge.targets) {
                markCrossings(edge.source, target);
                markCrossings(target, edge.source);
            }
        }
    }

    std::string write() {
        m_text = isMermaid() ? "stateDiagram-v2\n" : "@startuml\nhide empty description\n";
        m_depth = isMermaid() ? 1 : 0;
        comment(std::string(foreignNotice));
        // Neither language has regions or transitions at the top.
        if (m_chart.isParallel(rootState) || !m_transitions[rootState].empty()) {
            declare(rootState);
            line("[*] --> " + m_ids[rootState]);
        } else {
            writeNotes(m_conversion.notesOn(rootState));
            writeChildren(rootState);
        }
        m_text += '\n';
        writeBehaviourSince(0);
        m_text += '\n';
        writeWhatThePictureLacks();
        return isMermaid() ? std::move(m_text) : m_text + "@enduml\n";
    }

private:
    using Edge = Definition::Transition;

    bool isMermaid() const { return m_language == DiagramLanguage::Mermaid; }

    /// PlantUML refuses an arrow into or out of a region, so such regions are drawn as states with a dashed
    /// border.
    void markCrossings(StateIndex end, StateIndex otherEnd) {
        for (StateIndex state = end; !m_tree.isAtOrInside(otherEnd, state); state = m_tree.parent(state)) {
            m_isCrossed[m_tree.parent(state)] = true;
        }
    }

    void line(const std::string& text) { m_text.append(2 * m_depth, ' ').append(text).append("\n"); }
    void comment(const std::string& text) { line((isMermaid() ? "%% " : "' ") + text); }

    void annotate(const std::string& subject, const Json& facts) {
        if (!facts.isNull()) {
            comment(
                fmt::format("statewick {} {}", subject, jsonAvoiding(facts, isMermaid() ? "%`<" : "%$'`")));
        }
    }

    void writeNotes(const Conversion::Notes& notes) {
        for (const std::string& note : notes) {
            comment(diagramLabel(phrase("Lost, {}", note), m_language));
        }
    }

    void arrow(const std::string& from, const std::string& to, const std::string& label = {}) {
        line(fmt::format("{} --> {}{}{}", from, to, label.empty() ? "" : " : ",
                         diagramLabel(label, m_language)));
    }

    bool isDrawnAsDiamond(StateIndex index) const {
        const Definition::State& state = m_chart.states[index];
        return state.kind == StateKind::Choice && !state.entry && !state.exit && !state.tick &&
               std::ranges::none_of(m_transitions[index],
                                    [](const Edge* edge) { return edge->targets.empty(); });
    }

    std::string shownName(StateIndex state) const {
        if (state == rootState) {
            return m_chart.name.empty() ? m_ids[state] : m_chart.name;
        }
        const StateKind kind = m_chart.kindOf(state);
        return m_tree.name(state) + (kind == StateKind::History       ? " (H)"
                                     : kind == StateKind::DeepHistory ? " (H*)"
                                                                      : "");
    }

    void declare(StateIndex state) {
        m_awaitingBehaviour.push_back(state);
        writeNotes(m_conversion.notesOn(state));
        const bool isDashed = m_chart.isRegion(state) && m_isCrossed[m_tree.parent(state)];
        const std::string heading =
            fmt::format("state \"{}\" as {}{}", diagramName(shownName(state), m_language), m_ids[state],
                        isDashed ? " ##[dashed]" : "");
        if (isDrawnAsDiamond(state)) {
            line(fmt::format("state {} <<choice>>", m_ids[state]));
        } else if (m_tree.isLeaf(state)) {
            line(heading);
        } else {
            line(heading + " {");
            ++m_depth;
            const std::size_t awaiting = m_awaitingBehaviour.size();
            writeChildren(state);
            // PlantUML fails to draw what is said of a region's states outside its braces.
            if (!isMermaid() && m_chart.isRegion(state) && !m_isCrossed[m_tree.parent(state)]) {
                writeBehaviourSince(awaiting);
            }
            --m_depth;
            line("}");
        }
        for (const Edge* edge : m_transitions[state]) {
            if (edge->targets.size() > 1) {
                line(fmt::format("state {} <<fork>>", m_forkIds[edge] = m_takenIds.take("fork")));
            }
        }
    }

    void writeChildren(StateIndex parent) {
        const std::vector<StateIndex> children = writtenChildren(m_chart, parent);
        const bool isDivided = m_chart.isParallel(parent) && !m_isCrossed[parent];
        bool hasRegionAbove = false;
        for (const StateIndex child : children) {
            if (isDivided && m_chart.isRegion(child) && std::exchange(hasRegionAbove, true)) {
                line("--");
            }
            const std::size_t awaiting = m_awaitingBehaviour.size();
            declare(child);
            // Mermaid moves a state to the block that last names it, unless that is the top.
            if (isDivided && !isMermaid()) {
                writeBehaviourSince(awaiting);
            }
        }
        if (m_chart.isParallel(parent)) {
            return;
        }
        const StateIndex initial = initialChild(m_chart, parent);
        arrow("[*]", m_ids[initial]);
        for (const StateIndex child : children) {
            if (m_chart.kindOf(child) == StateKind::Final) {
                arrow(m_ids[child], "[*]");
            } else if (isHistory(m_chart.kindOf(child)) && initialChildOfHistory(child) != initial) {
                arrow(m_ids[child], m_ids[initialChildOfHistory(child)]);
            }
        }
    }

    StateIndex initialChildOfHistory(StateIndex history) const {
        return m_tree.childToward(m_tree.parent(history), m_chart.states[history].initial.front());
    }

    void describe(StateIndex state, const std::string& text) {
        // In Mermaid a parent has no description.
        line(fmt::format("{}{} : {}", isMermaid() && !m_tree.isLeaf(state) ? "note right of " : "",
                         m_ids[state], diagramLabel(text, m_language)));
    }

    void writeBehaviourSince(std::size_t first) {
        for (const StateIndex index : std::span(m_awaitingBehaviour).subspan(first)) {
            const Definition::State& state = m_chart.states[index];
            for (const auto& [key, code] : {std::pair("entry", state.entry),
                                            {"exit", state.exit},
                                            {"tick", state.tick},
                                            {"task", state.task}}) {
                if (code) {
                    describe(index, fmt::format("{} / {}", key, code->text));
                }
            }
            for (const Edge* edge : m_transitions[index]) {
                writeTransition(*edge);
            }
        }
        m_awaitingBehaviour.resize(first);
    }

    void writeTransition(const Edge& edge) {
        const std::string label = labelOf(m_chart, edge);
        if (!m_conversion.spend(label.size())) {
            return;
        }
        writeNotes(m_conversion.notesOn(edge));
        if (edge.targets.empty()) {
            // In quotes, these three are events.
            const std::string trigger = triggerTextOf(m_chart, edge);
            const bool namesABlock = trigger == "entry" || trigger == "exit" || trigger == "tick";
            return describe(edge.source, namesABlock
                                             ? fmt::format("\"{}\"{}", trigger, label.substr(trigger.size()))
                                             : label);
        }
        Json facts;
        if (edge.internal && edge.source != rootState &&
            m_chart.domainOf(edge, edge.targets) == edge.source) {
            facts.add("internal", true);
        }
        if (edge.resume) {
            facts.add("resume", true);
        }
        annotate("transition", facts);
        if (edge.targets.size() == 1) {
            return arrow(m_ids[edge.source], m_ids[edge.targets.front()], label);
        }
        arrow(m_ids[edge.source], m_forkIds[&edge], label);
        for (const StateIndex target : edge.targets) {
            arrow(m_forkIds[&edge], m_ids[target]);
        }
    }

    /// A reader trims what a box shows, and takes a long text or a second line for a description.
    bool showsItsName(StateIndex state) const {
        const std::string& name = m_tree.name(state);
        if (isDrawnAsDiamond(state)) {
            return m_ids[state] == name;
        }
        return !isHistory(m_chart.kindOf(state)) && trimmed(printable(name)) == name &&
               codePointCount(name) <= importing::longestShownName;
    }

    /// The keys of a chart file that the lines above do not show.
    Json factsAbout(StateIndex index) const {
        const Definition::State& state = m_chart.states[index];
        Json facts;
        if (index == rootState && (state.kind == StateKind::Parallel || !m_transitions[index].empty())) {
            facts.add("isChart", true);
        }
        if (index != rootState && !showsItsName(index)) {
            facts.add("name", m_tree.name(index));
        }
        if (state.kind != StateKind::Ordinary && !isDrawnAsDiamond(index)) {
            facts.add("kind", wordFor(state.kind));
        }
        if (state.outcome == Outcome::Failure) {
            facts.add("outcome", wordFor(state.outcome));
        }
        const bool isShown = state.kind != StateKind::Parallel && state.initial.size() == 1 &&
                             m_tree.parent(state.initial.front()) == index;
        if (!state.initial.empty() && !isShown) {
            Json ids;
            for (const StateIndex each : state.initial) {
                ids.append(m_ids[each]);
            }
            facts.add(isHistory(state.kind) ? "default" : "initial", std::move(ids));
        }
        if (state.data) {
            facts.add("data", *state.data);
        }
        return facts;
    }

    void writeWhatThePictureLacks() {
        for (const Json::Member& member : declarationsOf(m_chart)) {
            if (!member.value.isArray()) {
                annotate("chart", Json::Object{member});
            }
            for (const Json& item : member.value.items()) {
                annotate("chart", Json::Object{{member.key, Json::Array{item}}});
            }
        }
        const Json ofRoot = factsAbout(rootState);
        annotate(ofRoot.find("isChart") ? "state " + m_ids[rootState] : "chart", ofRoot);
        for (const StateIndex top : writtenChildren(m_chart, rootState)) {
            for (StateIndex state = top; state < m_tree.end(top); ++state) {
                annotate("state " + m_ids[state], factsAbout(state));
            }
        }
    }

    Conversion& m_conversion;
    DiagramLanguage m_language;
    Definition m_chart;
    const StateTree& m_tree;
    TransitionsBySource m_transitions;
    DistinctNames m_takenIds;
    std::vector<std::string> m_ids;
    std::unordered_map<const Edge*, std::string> m_forkIds;
    /// For each state, whether an arrow crosses the border of one of its children.
    std::vector<bool> m_isCrossed;
    /// The states that are declared, and whose blocks and transitions are still to be written.
    std::vector<StateIndex> m_awaitingBehaviour;
    std::string m_text;
    std::size_t m_depth = 0;
};

} // namespace

std::string writeMermaid(Conversion& conversion) {
    return DiagramWriter(conversion, DiagramLanguage::Mermaid).write();
}

std::string writePlantuml(Conversion& conversion) {
    return DiagramWriter(conversion, DiagramLanguage::Plantuml).write();
}

} // namespace statewick::foreign
