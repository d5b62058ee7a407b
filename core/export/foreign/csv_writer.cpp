#include "core/base/phrase.h"
#include "core/base/text.h"
#include "core/chart/label.h"
#include "core/export/csv_text.h"
#include "core/export/foreign/chart_facts.h"
#include "core/export/foreign/lowering.h"
#include "core/export/foreign/noted_declarations.h"
#include "core/export/foreign/portable_text.h"
#include "core/export/foreign/writers.h"
#include "core/import/diagram/label_reader.h"

#include <algorithm>

namespace statewick::foreign {
namespace {

/// An import takes one apostrophe off, so text that starts with its own gets another.
std::string csvCell(const std::string& content) {
    const std::string text = printable(content);
    return quotedForCsv(trimmed(text).starts_with('\'') ? '\'' + text : shieldedFromFormulas(text));
}

class CsvWriter {
public:
    explicit CsvWriter(Conversion& conversion)
        : m_conversion(conversion), m_chart(lowered(conversion, RootTransitions::Spread)),
          m_tree(m_chart.tree), m_transitions(transitionsBySource(m_chart)),
          m_isNamed(m_chart.states.size()) {}

    std::string write() {
        addRow({"from", "event", "guard", "action", "to"});
        writeRowsOf(rootState);
        for (StateIndex state = rootState; state < m_tree.size(); ++state) {
            listLossesOf(state);
        }
        listLostDeclarations();
        return markedForExcel(m_text);
    }

private:
    using Edge = Definition::Transition;

    void addRow(std::vector<std::string> cells) {
        std::ranges::transform(cells, cells.begin(), csvCell);
        const std::string row = join(cells, ",") + "\r\n";
        if (m_conversion.spend(row.size())) {
            m_text += row;
        }
    }

    std::string named(StateIndex state) {
        for (StateIndex each = state; each != noState; each = m_tree.parent(each)) {
            m_isNamed[each] = true;
        }
        return state == rootState ? "*" : m_tree.path(state);
    }

    std::string triggerCellOf(const Edge& edge) const {
        std::string trigger = triggerTextOf(m_chart, edge);
        if (edge.triggers.empty()) {
            return trigger;
        }
        std::vector<std::string> events = parseEventList(trigger);
        for (std::string& event : events) {
            // Bare, a list of several words would be read as one sentence.
            const bool isMisread = importing::needsQuotesAsEvent(event) ||
                                   (events.size() > 1 && event.find(' ') != std::string::npos) ||
                                   (edge.targets.empty() && importing::namesABlock(event));
            event = isMisread ? toLiteral(event) : eventListText({event});
        }
        return join(events, ", ");
    }

    void writeRowsOf(StateIndex state) {
        if (!m_tree.isLeaf(state) && !m_chart.isParallel(state)) {
            addRow({"[*]", "", "", "", named(initialChild(m_chart, state))});
        }
        for (const auto& [key, code] :
             {std::pair("entry", m_chart.states[state].entry), {"exit", m_chart.states[state].exit}}) {
            if (code) {
                addRow({named(state), key, "", code->text, ""});
            }
        }
        for (const Edge* edge : m_transitions[state]) {
            if (std::ranges::any_of(edge->triggers, isTaskOutcome)) {
                m_conversion.leaveOut(*edge,
                                      phrase("a table of transitions has no tasks, so this is left out"));
                continue;
            }
            listLossesOf(*edge);
            if (edge->targets.size() > 1) {
                m_conversion.lose(*edge, phrase("a row has one target, so the others are left out"));
            }
            const bool staysInside =
                edge->internal && state != rootState && m_chart.domainOf(*edge, edge->targets) == state;
            addRow({named(state) + (staysInside ? "/*" : ""), triggerCellOf(*edge),
                    edge->guard ? edge->guard->text : "", edge->action ? edge->action->text : "",
                    edge->targets.empty() ? "" : named(edge->targets.front())});
        }
        for (const StateIndex child : writtenChildren(m_chart, state)) {
            writeRowsOf(child);
        }
    }

    /// An import would take these words for the game's.
    template <class Owner>
    void listWordsForTime(const Owner& owner, std::initializer_list<SharedCode> pieces) {
        for (const Op word : {Op::Elapsed, Op::Resumed}) {
            if (std::ranges::any_of(pieces,
                                    [&](const SharedCode& code) { return m_conversion.uses(code, word); })) {
                m_conversion.lose(owner,
                                  phrase("in a table of transitions, {} is only a question to the game",
                                         quote(wordFor(word))));
            }
        }
    }

    void listLossesOf(const Edge& edge) {
        if (edge.resume) {
            m_conversion.lose(edge, phrase("a table of transitions has no place for {}", quote("resume")));
        }
        if (edge.repeats && edge.after->tree.op != Op::Literal) {
            m_conversion.lose(
                edge, phrase("in a table of transitions, 'every' is a timer only before a plain duration"));
        }
        listWordsForTime(edge, {edge.after, edge.guard, edge.action});
    }

    void listLossesOf(StateIndex index) {
        const Definition::State& state = m_chart.states[index];
        const auto loseIf = [&](bool applies, std::string_view key) {
            if (applies) {
                m_conversion.lose(index, phrase("a table of transitions has no place for {}", quote(key)));
            }
        };
        loseIf(state.kind != StateKind::Ordinary && state.kind != StateKind::Choice, wordFor(state.kind));
        loseIf(!isHistory(state.kind) && !startsAsItsChildrenDo(m_chart, index), "initial");
        loseIf(state.tick != nullptr, "tick");
        loseIf(state.task != nullptr, "task");
        listWordsForTime(index, {state.entry, state.exit});
        loseIf(state.data.has_value(), "data");
        if (!m_isNamed[index]) {
            m_conversion.lose(index, phrase("no row names this state, so it is left out"));
        }
    }

    void listLostDeclarations() {
        for (const Json::Member& member : declarationsOf(m_chart)) {
            const bool showsInRows =
                member.key == "name" || member.key == "openEvents" ||
                (member.key == "events" && m_chart.params.empty()) ||
                (member.key == "host" && std::ranges::all_of(m_chart.host, isToldByItsCalls));
            if (!showsInRows) {
                m_conversion.lose(rootState,
                                  phrase("a table of transitions has no place for {}", quote(member.key)));
            }
        }
    }

    static bool isToldByItsCalls(const Definition::HostFunction& function) {
        return !function.isTask &&
               (!function.result || (function.result->type == Type::Bool && !function.result->value)) &&
               std::ranges::none_of(function.params, [](const Definition::Field& param) {
                   return param.value || param.isTranslated;
               });
    }

    Conversion& m_conversion;
    Definition m_chart;
    const StateTree& m_tree;
    TransitionsBySource m_transitions;
    std::vector<bool> m_isNamed;
    std::string m_text;
};

} // namespace

std::string writeCsv(Conversion& conversion) {
    return CsvWriter(conversion).write();
}

} // namespace statewick::foreign
