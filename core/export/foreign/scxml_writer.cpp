#include "core/base/phrase.h"
#include "core/base/text.h"
#include "core/export/foreign/chart_facts.h"
#include "core/export/foreign/lowering.h"
#include "core/export/foreign/noted_declarations.h"
#include "core/export/foreign/portable_text.h"
#include "core/export/foreign/qt_departures.h"
#include "core/export/foreign/running_elsewhere.h"
#include "core/export/foreign/scxml_code.h"
#include "core/export/foreign/scxml_names.h"
#include "core/export/foreign/writers.h"

#include <fmt/format.h>

#include <map>
#include <sstream>

namespace statewick::foreign {
namespace {

class ScxmlWriter {
public:
    explicit ScxmlWriter(Conversion& conversion)
        : m_conversion(conversion),
          m_chart(forAnotherRuntime(lowered(conversion, RootTransitions::Spread), conversion)),
          m_eventNames(renameForScxml(m_chart, conversion)), m_transitions(transitionsBySource(m_chart)),
          m_timerPrefix(unusedEventPrefix()), m_script(m_chart, conversion, dialect()),
          m_code(m_chart, conversion, m_script,
                 [this](const std::string& label) { return idOfLabel(label); }) {
        m_ids = distinctStateIds(m_chart, m_takenIds,
                                 [](const std::string& name) { return portableIdentifier(name, "-"); });
        // The export adds events of its own, which `*` must not take.
        m_spellsOutWildcards =
            !m_chart.openEvents && (hasTimers(m_chart) || hasTasks(m_chart) || wrapperCanFinish() ||
                                    m_chart.events.size() > conversion.original().events.size());
        m_knownEvents = everyKnownEvent(conversion.original());
        for (StateIndex state = rootState; state < m_chart.tree.size(); ++state) {
            if (m_chart.states[state].task) {
                m_taskIds[state] = m_takenIds.take(m_ids[state] + "_task");
            }
        }
    }

    std::string write() {
        listQtDepartures(m_chart, m_conversion);
        pugi::xml_document document;
        pugi::xml_node declaration = document.append_child(pugi::node_declaration);
        setAttribute(declaration, "version", "1.0");
        setAttribute(declaration, "encoding", "UTF-8");
        addComment(document, std::string(foreignNotice));
        pugi::xml_node scxml = document.append_child("scxml");
        setAttribute(scxml, "xmlns", "http://www.w3.org/2005/07/scxml");
        setAttribute(scxml, "xmlns:statewick", "urn:statewick");
        setAttribute(scxml, "version", "1.0");
        setAttribute(scxml, "datamodel", "ecmascript");
        setAttribute(scxml, "name", m_ids[rootState]);
        if (!m_chart.states[rootState].initial.empty()) {
            setAttribute(scxml, "initial", idsOf(m_chart.states[rootState].initial));
        }
        addNotes(scxml, m_conversion.notesOn(rootState));
        const pugi::xml_node declarations = writeDeclarations(scxml);
        writeRoot(scxml);
        writeData(scxml, declarations);
        std::ostringstream text;
        document.save(text, "  ", pugi::format_default, pugi::encoding_utf8);
        return text.str();
    }

private:
    using Edge = Definition::Transition;
    using Kind = Definition::Trigger::Kind;

    ScriptDialect dialect() {
        ScriptDialect dialect;
        dialect.paramOwner = "_event.data";
        dialect.eventName = "_event.name";
        dialect.helperEvent = "(typeof _event === 'object' && _event) || {name: ''}";
        dialect.unnamedEventPrefixes = {m_timerPrefix};
        dialect.doneEventPrefix = doneEventPrefix;
        dialect.hasWordsForAgents = true;
        dialect.inState = [this](StateIndex state) {
            const bool isWritten =
                m_chart.tree.parent(state) != rootState || !isHistory(m_chart.kindOf(state));
            return isWritten ? fmt::format("In('{}')", m_ids[state]) : "false";
        };
        dialect.nameOfEvent = [this](const std::string& name) { return nameOfEvent(name); };
        return dialect;
    }

    std::string nameOfEvent(const std::string& name) const {
        if (name.starts_with(doneEventPrefix)) {
            const StateIndex state =
                m_chart.tree.atPath(std::string_view(name).substr(doneEventPrefix.size()));
            return state == noState ? name : std::string(doneEventPrefix) + m_ids[state];
        }
        const auto found = m_eventNames.find(name);
        return found == m_eventNames.end() ? name : found->second;
    }

    std::string unusedEventPrefix() const {
        DistinctNames names;
        for (const Definition::Event& event : m_chart.events) {
            names.reserve(split(event.name, '.').front());
        }
        for (const Edge& edge : m_chart.transitions) {
            for (const Definition::Trigger& trigger : edge.triggers) {
                names.reserve(trigger.name.substr(0, trigger.name.find('.')));
            }
        }
        return names.take("after") + '.';
    }

    bool wrapperCanFinish() const { return m_chart.isParallel(rootState) && canFinish(m_chart, rootState); }

    std::string idOfLabel(const std::string& label) {
        const auto [entry, isNew] = m_labelIds.try_emplace(label);
        if (isNew) {
            entry->second = m_takenIds.take(portableIdentifier(label));
        }
        return entry->second;
    }

    std::string idsOf(const std::vector<StateIndex>& states) const {
        std::vector<std::string> ids;
        ids.reserve(states.size());
        for (const StateIndex state : states) {
            ids.push_back(m_ids[state]);
        }
        return join(ids, " ");
    }

    /// An import leaves these out, as a chart does their work by itself.
    static void markAsSupport(pugi::xml_node element) { setAttribute(element, "statewick:support", "true"); }

    static void addComment(pugi::xml_node parent, const std::string& text) {
        parent.append_child(pugi::node_comment).set_value(fmt::format(" {} ", printable(text)).c_str());
    }

    static void addNotes(pugi::xml_node parent, const Conversion::Notes& notes) {
        for (const std::string& note : notes) {
            addComment(parent, phrase("Lost: {}", note));
        }
    }

    pugi::xml_node writeDeclarations(pugi::xml_node scxml) const {
        Json::Object members = declarationsOf(m_chart);
        // Named code is written out where it is used, and no event is queued or ticks.
        std::erase_if(members, [](const Json::Member& member) {
            return member.key == "guards" || member.key == "actions" || member.key == "pacing";
        });
        pugi::xml_node element = scxml.append_child("statewick:declarations");
        element.text().set(indentedJson(members).c_str());
        return element;
    }

    /// Each host function calls the one of that name in `game`, if the game has put one there.
    std::string hostFunctions() const {
        std::string text;
        const auto define = [&](const std::string& name, const std::string& fallback) {
            text +=
                fmt::format("function {0}() {{ return game.{0} ? game.{0}.apply(game, arguments) : {1}; }}\n",
                            name, fallback);
        };
        for (const Definition::HostFunction& function : m_chart.host) {
            if (function.isTask) {
                continue;
            }
            const std::optional<Definition::Field>& result = function.result;
            define(function.name,
                   result ? scriptLiteral(result->value.value_or(Value::zero(result->type))) : "undefined");
        }
        if (m_script.sendsToOthers()) {
            define("sendTo", "undefined");
        }
        return text;
    }

    void writeData(pugi::xml_node scxml, pugi::xml_node predecessor) const {
        pugi::xml_node model = scxml.insert_child_after("datamodel", predecessor);
        const auto addData = [&](const std::string& name, const std::string& value) {
            const pugi::xml_node data = model.append_child("data");
            setAttribute(data, "id", name);
            setAttribute(data, "expr", value);
            return data;
        };
        for (const Definition::Field& variable : m_chart.variables) {
            addData(variable.name, scriptLiteral(variable.initialValue()));
        }
        for (const Definition::Constant& constant : m_chart.constants) {
            addData(constant.name, scriptLiteral(constant));
        }
        const std::string host = hostFunctions();
        if (!host.empty() || !m_chart.host.empty()) {
            markAsSupport(addData("game", "({})"));
        }
        if (m_script.namesAgents()) {
            markAsSupport(addData("self", scriptLiteral(m_chart.name)));
            markAsSupport(addData("nobody", "null"));
        }
        if (const std::string functions = host + m_script.helpers(); !functions.empty()) {
            pugi::xml_node script = scxml.insert_child_after("script", model);
            markAsSupport(script);
            script.append_child(pugi::node_cdata).set_value(('\n' + functions).c_str());
        }
        if (!model.first_child()) {
            scxml.remove_child(model);
        }
    }

    pugi::xml_node addWrapper(pugi::xml_node parent, const char* tag, const std::string& id) {
        const pugi::xml_node wrapper = parent.append_child(tag);
        setAttribute(wrapper, "id", id);
        setAttribute(wrapper, "statewick:chart", "true");
        return wrapper;
    }

    /// `<scxml>` itself can have no transitions, and cannot be parallel.
    void writeRoot(pugi::xml_node scxml) {
        pugi::xml_node inner = scxml;
        if (!m_transitions[rootState].empty()) {
            inner = addWrapper(inner, "state", m_ids[rootState]);
            writeBehaviour(inner, rootState);
        }
        if (m_chart.isParallel(rootState)) {
            inner =
                addWrapper(inner, "parallel", inner == scxml ? m_ids[rootState] : m_takenIds.take("Regions"));
        }
        for (const StateIndex child : writtenChildren(m_chart, rootState)) {
            writeState(isTopLevelFinal(m_chart, child) ? scxml : inner, child);
        }
    }

    static const char* tagFor(StateKind kind) {
        if (isHistory(kind)) {
            return "history";
        }
        return kind == StateKind::Parallel ? "parallel" : kind == StateKind::Final ? "final" : "state";
    }

    void writeState(pugi::xml_node parent, StateIndex index) {
        const Definition::State& state = m_chart.states[index];
        pugi::xml_node element = parent.append_child(tagFor(state.kind));
        setAttribute(element, "id", m_ids[index]);
        if (isHistory(state.kind)) {
            setAttribute(element, "type", state.kind == StateKind::History ? "shallow" : "deep");
            setAttribute(element.append_child("transition"), "target", idsOf(state.initial));
        } else if (state.kind != StateKind::Parallel && !state.initial.empty()) {
            setAttribute(element, "initial", idsOf(state.initial));
        } else if (!startsAsItsChildrenDo(m_chart, index)) {
            m_conversion.lose(index, phrase("a parallel state has no 'initial' in SCXML, so each region "
                                            "starts as it does by itself"));
        }
        if (m_ids[index] != m_chart.tree.name(index)) {
            setAttribute(element, "statewick:name", m_chart.tree.name(index));
        }
        if (state.kind == StateKind::Choice) {
            setAttribute(element, "statewick:kind", "choice");
        }
        if (state.outcome == Outcome::Failure) {
            setAttribute(element, "statewick:outcome", "failure");
        }
        if (state.data) {
            setAttribute(element, "statewick:data", jsonAvoiding(*state.data, {}));
        }
        addNotes(element, m_conversion.notesOn(index));
        writeBehaviour(element, index);
        for (const StateIndex child : m_chart.tree.children(index)) {
            writeState(element, child);
        }
    }

    void writeBehaviour(pugi::xml_node element, StateIndex index) {
        const Definition::State& state = m_chart.states[index];
        pugi::xml_node entry = element.append_child("onentry");
        pugi::xml_node exit = element.append_child("onexit");
        m_script.setTransition(nullptr);
        for (const auto& [block, code] : {std::pair(entry, state.entry), std::pair(exit, state.exit)}) {
            if (code) {
                m_code.write(block, code->tree);
            }
        }
        if (state.task) {
            writeTask(element.append_child("invoke"), index);
        }
        int timers = 0;
        for (const Edge* edge : m_transitions[index]) {
            std::string events = eventsOf(*edge);
            if (edge->after) {
                events = fmt::format("{}{}.{}", m_timerPrefix, m_ids[index], ++timers);
                const pugi::xml_node send = entry.append_child("send");
                setAttribute(send, "event", events);
                setAttribute(send, "id", events);
                m_script.setTransition(nullptr);
                m_code.writeDelay(send, edge->after->tree);
                const pugi::xml_node cancel = exit.append_child("cancel");
                setAttribute(cancel, "sendid", events);
                markAsSupport(send);
                markAsSupport(cancel);
            }
            if (edge->isEventless() || !events.empty()) {
                writeTransition(element.append_child("transition"), *edge, events);
            }
        }
        for (const pugi::xml_node block : {entry, exit}) {
            if (!block.first_child()) {
                element.remove_child(block);
            }
        }
    }

    void writeTask(pugi::xml_node invoke, StateIndex state) {
        const Node& task = m_chart.states[state].task->tree;
        setAttribute(invoke, "id", m_taskIds.at(state));
        // With a plain `src`, Qt refuses the whole machine unless a file has that name.
        setAttribute(invoke, "srcexpr", scriptLiteral(m_chart.host[task.index].name));
        for (const auto& [name, value] : m_script.inputOf(task)) {
            const pugi::xml_node param = invoke.append_child("param");
            setAttribute(param, "name", name);
            setAttribute(param, "expr", value);
        }
    }

    static std::string outcomeEvent(Kind kind, const std::string& taskId) {
        return fmt::format("{}.invoke.{}", kind == Kind::Failed ? "error" : "done", taskId);
    }

    bool takesAnOutcome(const std::string& pattern) const {
        return (pattern.starts_with("done") || pattern.starts_with("error")) &&
               std::ranges::any_of(m_taskIds, [&](const auto& task) {
                   return coversEvent(pattern, outcomeEvent(Kind::Done, task.second)) ||
                          coversEvent(pattern, outcomeEvent(Kind::Failed, task.second));
               });
    }

    std::string eventsOf(const Edge& edge) {
        std::vector<std::string> names;
        for (const Definition::Trigger& trigger : edge.triggers) {
            const bool takesAllDone = trigger.kind != Kind::Done && coversTrigger(trigger, {Kind::Done});
            if (takesAllDone && wrapperCanFinish() && (!m_spellsOutWildcards || trigger.kind != Kind::Any)) {
                m_conversion.lose(edge, phrase("it also takes a done event for the whole chart"));
            }
            if (takesAnOutcome(trigger.name)) {
                m_conversion.lose(edge, phrase("{} also takes the outcomes of tasks", quote(trigger.name)));
            }
            if (isTaskOutcome(trigger)) {
                names.push_back(outcomeEvent(trigger.kind, m_taskIds.at(edge.source)));
            } else if (trigger.kind == Kind::Any && m_spellsOutWildcards) {
                for (const Definition::Trigger& event : m_knownEvents) {
                    names.push_back(nameOfEvent(m_chart.describe(event)));
                    m_conversion.spend(names.back().size());
                }
            } else {
                names.push_back(trigger.kind == Kind::Done ? nameOfEvent(m_chart.describe(trigger))
                                                           : m_chart.describe(trigger));
            }
        }
        return m_conversion.isTooLarge() ? std::string() : join(names, " ");
    }

    void writeTransition(pugi::xml_node element, const Edge& edge, const std::string& events) {
        m_script.setTransition(&edge);
        if (!events.empty()) {
            setAttribute(element, "event", events);
        }
        if (edge.guard || (events.empty() && edge.targets.empty())) {
            setAttribute(element, "cond", edge.guard ? m_script.expression(edge.guard->tree) : "true");
        }
        if (!edge.targets.empty()) {
            setAttribute(element, "target", idsOf(edge.targets));
        }
        if (!edge.targets.empty() && (edge.internal || edge.source == rootState)) {
            setAttribute(element, "type", "internal");
        }
        addNotes(element, m_conversion.notesOn(edge));
        if (edge.action) {
            m_code.write(element, edge.action->tree);
        }
    }

    Conversion& m_conversion;
    Definition m_chart;
    std::unordered_map<std::string, std::string> m_eventNames;
    TransitionsBySource m_transitions;
    std::string m_timerPrefix;
    ScriptWriter m_script;
    ScxmlCode m_code;
    DistinctNames m_takenIds;
    std::vector<std::string> m_ids;
    std::unordered_map<std::string, std::string> m_labelIds;
    std::map<StateIndex, std::string> m_taskIds;
    bool m_spellsOutWildcards = false;
    /// Under the names that the chart has for them.
    std::vector<Definition::Trigger> m_knownEvents;
};

} // namespace

std::string writeScxml(Conversion& conversion) {
    return ScxmlWriter(conversion).write();
}

} // namespace statewick::foreign
