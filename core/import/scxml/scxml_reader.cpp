#include "core/base/bounds.h"
#include "core/base/phrase.h"
#include "core/base/text.h"
#include "core/import/code/code_reader.h"
#include "core/import/model/own_export.h"
#include "core/import/model/words.h"
#include "core/import/readers.h"
#include "core/import/scxml/own_scxml.h"
#include "core/import/scxml/qt_geometry.h"
#include "core/import/scxml/scxml_content.h"
#include "core/runtime/definition/definition.h"

#include <map>

namespace statewick::importing {
namespace {

std::optional<StateKind> kindOfElement(std::string_view tag, pugi::xml_node node) {
    if (tag == "history") {
        return attributeOf(node, "type") == "deep" ? StateKind::DeepHistory : StateKind::History;
    }
    if (tag == "parallel" || tag == "final") {
        return tag == "final" ? StateKind::Final : StateKind::Parallel;
    }
    return tag == "state" ? std::optional(StateKind::Ordinary) : std::nullopt;
}

/// A list as JavaScript spells it, with its strings in either quote. Null for anything else.
Json listFrom(std::string_view text) {
    if (!text.starts_with('[') || !text.ends_with(']')) {
        return {};
    }
    const std::string items(text.substr(1, text.size() - 2));
    Json list;
    for (const ForeignCode& argument : readExpression("list(" + items + ')', Dialect::Scxml, 0).children) {
        if (argument.kind != CodeShape::Argument || argument.children[0].kind != CodeShape::Literal) {
            return {};
        }
        list.append(toJson(argument.children[0].literal));
    }
    return list;
}

class ScxmlReader {
public:
    explicit ScxmlReader(std::string_view text) : m_text(text), m_content(m_document, m_machine) {}

    Result<ForeignMachine> read() {
        if (const std::optional<Error> error = m_document.parse(m_text)) {
            return *error;
        }
        const pugi::xml_node root = m_document.root();
        m_machine.name = attributeOf(root, "name");
        m_machine.states[topState].offset = offsetOf(root);
        m_machine.declaresByAssigning = false;
        m_machine.hasFalsyValues = attributeOf(root, "datamodel") != "lua";
        m_bindsLate = attributeOf(root, "binding") == "late";
        if (const std::optional<std::size_t> offset = m_document.entityDeclaration()) {
            m_machine.lose(
                {}, *offset,
                phrase("entities are never expanded, so each stays as its name; write their text out"));
        }
        readOwnScxmlDeclarations(m_machine, root);
        m_nodes.push_back(root);
        if (const std::optional<Error> error = addStates(topState, 1)) {
            return *error;
        }
        for (StateNumber state = topState; state < std::ssize(m_nodes); ++state) {
            readState(state);
        }
        if (m_doneEvents > bounds::transitions) {
            return errorAt(
                m_text, offsetOf(root),
                phrase("written out, the done events pass the limit of 1,000,000; name them in full"));
        }
        m_content.finish();
        if (m_machine.own) {
            replaceScriptHelpers(m_machine, *m_machine.own);
        }
        return std::move(m_machine);
    }

private:
    std::optional<Error> addStates(StateNumber parent, int depth) {
        const QtOrigin origin = qtOriginIn(m_nodes[parent]);
        for (const pugi::xml_node node : m_nodes[parent].children()) {
            const std::optional<StateKind> kind = kindOfElement(m_document.tagOf(node), node);
            if (!kind) {
                continue;
            }
            if (depth > bounds::nesting || m_machine.stateCount() > bounds::states) {
                return errorAt(m_text, offsetOf(node),
                               depth > bounds::nesting ? nestedTooDeeply() : tooManyStates());
            }
            const std::string id = attributeOf(node, "id");
            const StateNumber state = m_machine.addState(id, parent, offsetOf(node), *kind);
            m_machine.states[state].placement = qtPlacementOf(node, *kind, origin);
            m_nodes.push_back(node);
            if (!id.empty() && !m_machine.keys.try_emplace(id, state).second) {
                m_machine.lose(
                    {state}, offsetOf(node),
                    phrase("an earlier state has the id {} too, so nothing leads to this one; rename it",
                           quote(id)));
            }
            if (kind == StateKind::Parallel || (kind == StateKind::Final && parent != topState)) {
                const StateNumber finisher = kind == StateKind::Parallel ? state : parent;
                m_finishers.try_emplace(std::string(doneEventPrefix) + m_machine.states[finisher].name,
                                        finisher);
            }
            if (std::optional<Error> error = addStates(state, depth + 1)) {
                return error;
            }
        }
        return std::nullopt;
    }

    /// Nothing if one of them is not a state.
    std::optional<std::vector<StateNumber>> statesNamedBy(pugi::xml_node node, const char* attribute,
                                                          StateNumber owner) {
        std::vector<StateNumber> states;
        for (const std::string& id : listOf(node, attribute)) {
            states.push_back(m_machine.stateWithKey(id));
            if (states.back() == noSuchState) {
                m_machine.lose(
                    {owner}, offsetOf(node),
                    phrase("no state has the id {}, so the way there is left out; correct the id", quote(id)),
                    m_document.tagOf(node) == "transition" ? markupOf(node) : "");
                return std::nullopt;
            }
        }
        return states;
    }

    void readState(StateNumber number) {
        ForeignState& state = m_machine.states[number];
        state.initial =
            statesNamedBy(m_nodes[number], "initial", number).value_or(std::vector<StateNumber>());
        if (m_machine.own) {
            applyStateFacts(m_machine, number, ownFactsOf(m_nodes[number]));
        }
        std::vector<pugi::xml_node> invocations;
        for (const pugi::xml_node node : m_nodes[number].children()) {
            const std::string_view tag = m_document.tagOf(node);
            if (tag == "transition" && isHistory(state.kind)) {
                readWayIn(node, number);
            } else if (tag == "transition") {
                readTransition(node, number);
            } else if (tag == "initial") {
                readWayIn(node.find_child([this](pugi::xml_node child) {
                    return m_document.tagOf(child) == "transition";
                }),
                          number);
            } else if (tag == "onentry" || (tag == "onexit" && number != topState)) {
                (tag == "onentry" ? state.entry : state.exit).append(m_content.block(node, {number}));
            } else if (tag == "datamodel") {
                readData(node, number);
            } else if (tag == "script" && number == topState) {
                state.entry.append(m_content.script(node, {number}));
            } else if (tag == "invoke" && number != topState) {
                invocations.push_back(node);
            } else if (!tag.empty() && !kindOfElement(tag, node)) {
                m_machine.lose(
                    {number}, offsetOf(node),
                    tag == "donedata"
                        ? phrase("<donedata> is left out, as a done event has no params; use a variable")
                        : phrase("<{}> means nothing here, and is left out; move or remove it", tag),
                    markupOf(node));
            }
        }
        for (const pugi::xml_node node : invocations) {
            m_content.invoke(node, number);
        }
        // SCXML leaves the state that ends the machine, and a chart stays in it.
        if (state.kind == StateKind::Final && state.parent == topState) {
            state.entry.append(std::exchange(state.exit, {}));
        }
    }

    void readWayIn(pugi::xml_node transition, StateNumber state) {
        m_machine.states[state].initial =
            statesNamedBy(transition, "target", state).value_or(std::vector<StateNumber>());
        m_machine.runOnTheWayIn(state, m_content.block(transition, {state}), offsetOf(transition));
    }

    void readTransition(pugi::xml_node node, StateNumber source) {
        std::optional<std::vector<StateNumber>> targets = statesNamedBy(node, "target", source);
        if (!targets) {
            return;
        }
        ForeignTransition& transition = m_machine.addTransition(source, offsetOf(node));
        const NoteOwner owner = m_machine.lastTransition();
        transition.to = std::move(*targets);
        const std::vector<std::string> descriptors = listOf(node, "event");
        if (const pugi::xml_node timer = m_machine.own ? timerOf(node) : pugi::xml_node()) {
            transition.after = delayOf(timer);
        } else {
            for (const std::string& descriptor : descriptors) {
                listenTo(descriptor, transition, owner);
            }
        }
        if (!descriptors.empty() && transition.isEventless()) {
            transition.from.clear();
            return m_machine.lose(
                {source}, offsetOf(node),
                phrase("{} can never happen, so its transition is left out; correct the event",
                       quote(attributeOf(node, "event"))),
                markupOf(node));
        }
        transition.isInternal = attributeOf(node, "type") == "internal";
        transition.guard = conditionOf(node);
        transition.action = m_content.block(node, owner);
    }

    void listenTo(std::string event, ForeignTransition& transition, NoteOwner owner) {
        const bool isPattern = event.ends_with(".*") || event.ends_with('.');
        event.resize(isPattern ? event.rfind('.') : event.size());
        if (event.empty() || event == "*") {
            transition.on.emplace_back("*");
            return;
        }
        if (coversEvent("done.state", event) || event == "done") {
            listenToFinishers(event, transition);
        }
        const bool isError = event == "error.execution" || event == "error.communication" ||
                             event == "error.platform" || event == "error";
        if (isError && !m_machine.own) {
            m_machine.lose(
                owner, transition.offset,
                phrase("a chart reports a fault where SCXML raises {}, so this is taken only if the event "
                       "is sent; send it from the game's fault hook",
                       quote(event)));
        }
        if (!isBuiltInEvent(event) && event != "done.state") {
            transition.on.push_back(std::move(event));
        }
    }

    /// In SCXML `done.state.a` also takes `done.state.a.b`, where a chart names each state.
    void listenToFinishers(const std::string& event, ForeignTransition& transition) {
        if (event.starts_with(doneEventPrefix)) {
            if (const StateNumber state = m_machine.stateWithKey(event.substr(doneEventPrefix.size()));
                state != noSuchState) {
                transition.doneOf.push_back(state);
            }
        }
        const std::string start = event + '.';
        for (auto each = m_finishers.lower_bound(start);
             each != m_finishers.end() && each->first.starts_with(start) &&
             ++m_doneEvents <= bounds::transitions;
             ++each) {
            transition.doneOf.push_back(each->second);
        }
    }

    void readData(pugi::xml_node model, StateNumber state) {
        for (const pugi::xml_node node : model.children()) {
            if (m_document.tagOf(node) != "data" || (m_machine.own && isSupport(node))) {
                continue;
            }
            ForeignVariable variable{attributeOf(node, "id"), offsetOf(node)};
            if (variable.name.empty() || !m_dataIds.insert(variable.name).second) {
                m_machine.lose({state}, variable.offset,
                               phrase("this <data> has no id of its own, and is left out; give it one"),
                               markupOf(node));
                continue;
            }
            variable.written = markupOf(node);
            readValue(node, variable);
            if (m_bindsLate && state != topState) {
                m_machine.lose(
                    {state}, variable.offset,
                    phrase("{} has its value from the start, as a chart has no late binding; assign it "
                           "on entry if that matters",
                           quote(variable.name)));
            }
            m_machine.variables.push_back(std::move(variable));
        }
    }

    void readValue(pugi::xml_node node, ForeignVariable& variable) {
        const std::string expression = attributeOf(node, "expr");
        const std::string text = expression.empty() ? textOf(node) : expression;
        const auto isElement = [](pugi::xml_node child) { return child.type() == pugi::node_element; };
        if (node.attribute("src") || (expression.empty() && node.find_child(isElement))) {
            variable.value = Json();
            return;
        }
        if (text.empty() || text == "undefined" || text == "null" || text == "nil") {
            return;
        }
        ForeignCode code = readExpression(text, Dialect::Scxml, variable.offset);
        if (code.kind == CodeShape::Literal) {
            variable.value = toJson(code.literal);
        } else if (expression.empty() && !text.starts_with('[') && !text.starts_with('{')) {
            variable.value = onOneLine(text);
        } else if (code.kind == CodeShape::Unreadable) {
            variable.value = listFrom(text);
        } else {
            m_machine.states[topState].entry.append(ForeignCode::assignment(variable.name, std::move(code))
                                                        .readFrom(variable.written, variable.offset));
        }
    }

    std::string_view m_text;
    ScxmlDocument m_document;
    ForeignMachine m_machine;
    ScxmlContent m_content;
    /// The element of each state that the file has.
    std::vector<pugi::xml_node> m_nodes;
    /// The states that can finish, by their done events.
    std::map<std::string, StateNumber> m_finishers;
    int m_doneEvents = 0;
    std::unordered_set<std::string> m_dataIds;
    bool m_bindsLate = false;
};

} // namespace

Result<ForeignMachine> readScxml(std::string_view text) {
    return ScxmlReader(text).read();
}

} // namespace statewick::importing
