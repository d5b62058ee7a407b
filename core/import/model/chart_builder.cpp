#include "core/import/model/chart_builder.h"

#include "core/base/phrase.h"
#include "core/base/text.h"
#include "core/import/model/declarations.h"
#include "core/import/model/mending.h"
#include "core/import/model/own_export.h"
#include "core/runtime/definition/definition.h"
#include "core/runtime/definition/state_tree.h"

#include <algorithm>

namespace statewick::importing {
namespace {

class ChartBuilder {
public:
    ChartBuilder(ForeignMachine& machine, std::string_view text)
        : m_machine(machine), m_lines(text), m_textSize(text.size()), m_children(machine.children()),
          m_symbols(symbolsOf(machine)),
          m_code(machine, m_symbols, m_events, [this](const ForeignCode& code) { return findState(code); }),
          m_indexes(machine.states.size()), m_states(machine.states.size()),
          m_arrivals(machine.states.size()) {}

    ImportedChart build() {
        std::vector<StateTree::Entry> entries;
        listInOrder(topState, noState, entries);
        m_tree = StateTree(std::move(entries));

        Chart& chart = m_result.chart;
        chart.name = m_machine.name;
        chart.id = claimId("chart:" + chart.name);
        chart.pacing = m_machine.pacing;
        chart.openEvents = true;
        if (m_machine.own) {
            adopt(m_machine.own->chart());
        }
        spellDoneEventsByPath();
        for (const ForeignTransition& transition : m_machine.transitions) {
            m_transitions.push_back(translate(transition));
        }
        for (StateNumber state = topState; state < m_machine.stateCount(); ++state) {
            translateState(state);
        }
        declareEverything();
        keepLosses();

        chart.note = std::exchange(m_states[topState].note, {});
        chart.root = assemble(topState);
        m_result.stateCount = m_states.size() - 1;
        for (Transition& transition : m_transitions) {
            if (!transition.from.empty()) {
                chart.transitions.edit().emplace_back(std::move(transition));
            }
        }
        return std::move(m_result);
    }

private:
    /// Its variables and constants are the machine's already.
    void adopt(const Chart& declared) {
        Chart& chart = m_result.chart;
        chart.openEvents = declared.openEvents;
        chart.tickEvery = declared.tickEvery;
        chart.variants = declared.variants;
        for (const DeclarationKind kind :
             {DeclarationKind::Enum, DeclarationKind::Event, DeclarationKind::Host, DeclarationKind::Guard,
              DeclarationKind::Action}) {
            chart.editDeclared(kind) = declared.declared(kind);
        }
        for (const Declaration& event : declared.declared(DeclarationKind::Event)) {
            m_events[event.name];
        }
    }

    /// For code that compares the event's name with `done.state.` and a state's key.
    void spellDoneEventsByPath() {
        const auto isEventName = [](const ForeignCode& code) {
            return code.kind == CodeShape::EventField && code.name == "name";
        };
        m_machine.forEachPartOfCode([&](ForeignCode& part) {
            if (part.kind != CodeShape::Binary || std::ranges::none_of(part.children, isEventName)) {
                return;
            }
            for (ForeignCode& operand : part.children) {
                std::string_view key = operand.literal.text();
                const StateNumber state =
                    takeSign(key, doneEventPrefix) ? m_machine.stateWithKey(std::string(key)) : noSuchState;
                if (state > topState) {
                    operand.literal = std::string(doneEventPrefix) + pathOf(state);
                }
            }
        });
    }

    void listInOrder(StateNumber state, StateIndex parent, std::vector<StateTree::Entry>& entries) {
        m_indexes[state] = static_cast<StateIndex>(entries.size());
        entries.push_back({m_machine.states[state].name, parent});
        for (const StateNumber child : m_children[state]) {
            listInOrder(child, m_indexes[state], entries);
        }
    }

    State assemble(StateNumber number) {
        State state = std::move(m_states[number]);
        for (const StateNumber child : m_children[number]) {
            state.children.emplace_back(assemble(child));
        }
        return state;
    }

    Position positionOf(std::size_t offset) const { return m_lines.at(std::min(offset, m_textSize)); }

    Id claimId(const std::string& seed) {
        Id id = derivedId(seed);
        while (!m_ids.insert(id).second) {
            id += std::to_string(m_ids.size());
            id = derivedId(id);
        }
        return id;
    }

    std::string pathOf(StateNumber state) const { return m_tree.path(m_indexes[state]); }

    References pathsOf(const std::vector<StateNumber>& states) const {
        References paths;
        std::unordered_set<StateNumber> listed;
        for (const StateNumber state : states) {
            if (listed.insert(state).second) {
                paths.push_back(state == topState ? wildcardFor("") : pathOf(state));
            }
        }
        return paths;
    }

    std::optional<std::string> findState(const ForeignCode& code) const {
        const StateNumber number =
            code.name.empty() ? code.literal.asInt() : m_machine.stateWithKey(code.name);
        const StateIndex state = number == noSuchState ? m_tree.find(code.name).unique() : m_indexes[number];
        return state > rootState ? std::optional(m_tree.shortestReference(state)) : std::nullopt;
    }

    Transition translate(const ForeignTransition& foreign) {
        const int number = static_cast<int>(m_transitions.size());
        Transition transition;
        transition.id = claimId("transition:" + std::to_string(number));
        m_result.positions[transition.id] = positionOf(foreign.offset);
        const bool isWildcard = !foreign.from.empty() && (foreign.isWildcard || foreign.from[0] == topState);
        transition.from = isWildcard && foreign.from[0] != topState
                              ? References{wildcardFor(pathOf(foreign.from[0]))}
                              : pathsOf(foreign.from);
        if (transition.from.empty()) {
            return transition;
        }
        transition.to = pathsOf(foreign.to);
        transition.on = foreign.on;
        for (const std::string& event : foreign.on) {
            if (!isBuiltInEvent(event) && !(m_machine.own && m_machine.own->hasEventFor(event))) {
                m_events[event];
            }
        }
        for (const StateNumber state : foreign.doneOf) {
            const bool isOwn = foreign.from == std::vector{state};
            transition.on.push_back(isOwn ? std::string(ownDoneEventName)
                                          : std::string(doneEventPrefix) + pathOf(state));
        }
        transition.reenter = isWildcard && foreign.reenters && !foreign.to.empty();
        transition.first = foreign.isInterrupt;
        transition.internal = foreign.isInternal && !isWildcard && !foreign.to.empty();
        transition.note = foreign.note;
        transition.repeats = foreign.repeats;
        transition.resume = foreign.resumes;

        m_code.writeFor({number, true}, foreign.offset);
        transition.after = m_code.delay(foreign.after);
        transition.guard = m_code.guard(foreign.guard);
        transition.action = m_code.block(foreign.action);
        m_paramReaders.note(m_code.takeParamsRead(), foreign.on);
        for (const StateNumber target : foreign.to) {
            m_arrivals[target].push_back(&foreign);
        }
        return transition;
    }

    /// The events that lead straight to a state; none if it is not that simple.
    std::vector<std::string> eventsLeadingTo(StateNumber state) const {
        std::vector<std::string> events;
        for (const ForeignTransition* arrival : m_arrivals[state]) {
            if (arrival->isEventless()) {
                return {};
            }
            events.insert(events.end(), arrival->on.begin(), arrival->on.end());
        }
        return events;
    }

    void translateState(StateNumber number) {
        const ForeignState& foreign = m_machine.states[number];
        State& state = m_states[number];
        state.kind = foreign.kind;
        (isHistory(foreign.kind) ? state.historyDefault : state.initial) = pathsOf(foreign.initial);
        state.note = foreign.note;
        if (number == topState) {
            return;
        }
        state.name = foreign.name;
        state.id = claimId("state:" + pathOf(number));
        m_result.positions[state.id] = positionOf(foreign.offset);
        state.outcome = foreign.outcome;
        state.data = foreign.data;
        if (foreign.placement) {
            m_result.chart.layout.set(state.id, *foreign.placement);
        }
        m_code.writeFor({number}, foreign.offset);
        state.entry = m_code.block(foreign.entry);
        state.task = m_code.task(foreign.task);
        if (const std::vector<std::string> params = m_code.takeParamsRead(); !params.empty()) {
            m_paramReaders.note(params, eventsLeadingTo(number));
        }
        state.exit = m_code.block(foreign.exit);
        state.tick = m_code.block(foreign.tick);
        m_paramReaders.note(m_code.takeParamsRead(), {});
    }

    void declareEverything() {
        Chart& chart = m_result.chart;
        m_code.writeFor({}, 0);
        for (const NamedForeignCode& guard : m_machine.guards) {
            chart.editDeclared(DeclarationKind::Guard)
                .push_back({.name = m_symbols.guards[guard.name], .code = m_code.guard(guard.code)});
        }
        for (const NamedForeignCode& action : m_machine.actions) {
            chart.editDeclared(DeclarationKind::Action)
                .push_back({.name = m_symbols.actions[action.name], .code = m_code.block(action.code)});
        }
        for (const DeclarationKind kind : {DeclarationKind::Guard, DeclarationKind::Action}) {
            for (Declaration& named : m_code.takeNamed(kind)) {
                chart.editDeclared(kind).push_back(std::move(named));
            }
        }
        m_paramReaders.note(m_code.takeParamsRead(), {});
        for (const std::string& event : m_machine.events) {
            m_events[event];
        }
        m_paramReaders.declareIn(m_events);
        declareSymbols(chart, m_machine, m_symbols, m_events);
        for (Declaration& variable : chart.editDeclared(DeclarationKind::Variable)) {
            variable.id = claimId("variable:" + variable.name);
        }
    }

    void keepLosses() {
        std::ranges::stable_sort(m_machine.losses, {}, &ForeignLoss::offset);
        for (const ForeignLoss& loss : m_machine.losses) {
            const auto [number, isOfTransition] = loss.owner;
            const bool isOnTransition = isOfTransition && !m_transitions[number].from.empty();
            const StateNumber state = isOfTransition ? topState : number;
            std::string& note = isOnTransition ? m_transitions[number].note : m_states[state].note;
            const Position position = positionOf(loss.offset);
            appendToNote(note, phrase("Imported from line {}: {}.", position.line, loss.message));
            if (loss.message.find(loss.written) == std::string::npos) {
                appendToNote(note, loss.written);
            }
            m_result.losses.push_back({position, loss.message,
                                       isOnTransition ? Element::transition(m_transitions[number].id)
                                                      : Element::state(m_states[state].id)});
        }
    }

    ForeignMachine& m_machine;
    LineIndex m_lines;
    std::size_t m_textSize;
    std::vector<std::vector<StateNumber>> m_children;
    Symbols m_symbols;
    EventParams m_events;
    CodeWriter m_code;
    ParamReaders m_paramReaders;
    StateTree m_tree;
    // These three have an item for each state of the machine.
    std::vector<StateIndex> m_indexes;
    std::vector<State> m_states;
    std::vector<std::vector<const ForeignTransition*>> m_arrivals;
    std::vector<Transition> m_transitions;
    std::unordered_set<Id> m_ids;
    ImportedChart m_result;
};

} // namespace

Result<ImportedChart> buildChart(ForeignMachine machine, std::string_view text) {
    if (machine.stateCount() == 1) {
        return errorAt(text,
                       machine.losses.empty() ? machine.states[topState].offset : machine.losses[0].offset,
                       phrase("there are no states here; give a file that has some"));
    }
    std::optional<Error> refusal = refusalOfSize(machine, text);
    if (!refusal) {
        finishOwnExport(machine);
        mendStructure(machine);
        refusal = refusalOfSize(machine, text);
    }
    if (refusal) {
        return *refusal;
    }
    return ChartBuilder(machine, text).build();
}

} // namespace statewick::importing
