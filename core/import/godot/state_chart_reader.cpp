#include "core/base/bounds.h"
#include "core/base/decimal.h"
#include "core/base/phrase.h"
#include "core/base/text.h"
#include "core/import/code/code_reader.h"
#include "core/import/godot/delayed_transitions.h"
#include "core/import/godot/scene_tree.h"
#include "core/import/godot/ways_between_regions.h"
#include "core/import/model/departures.h"
#include "core/import/model/words.h"
#include "core/import/readers.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <memory>
#include <unordered_set>

namespace statewick::importing {
namespace {

constexpr const char* addonName = "godot-statecharts";

const Json& propertyOf(const SceneNode& node, std::string_view key) {
    return valueUnder(node.section->properties, key);
}

class StateChartReader {
public:
    StateChartReader(const SceneTree& scene, const SceneNode& chart, std::string_view text)
        : m_scene(scene), m_chart(chart), m_text(text) {}

    Result<ForeignMachine> read() {
        m_machine.states[topState].offset = m_chart.section->offset;
        m_machine.takesFloats = true;
        m_nodes.push_back(&m_chart);
        addStates(m_chart, topState, 0);
        if (m_error) {
            return *m_error;
        }
        for (const auto& [name, value, offset] :
             unwrapped(propertyOf(m_chart, "initial_expression_properties")).members()) {
            m_inputs.insert(name);
            m_machine.variables.push_back({.name = name,
                                           .offset = offset,
                                           .value = value,
                                           .written = toText(value),
                                           .input = InputKind::Always});
        }
        for (StateNumber state = topState; state < std::ssize(m_nodes); ++state) {
            readState(state);
        }
        listTiming();
        followDelaysOfGodot(m_machine);
        relayWaysBetweenRegions(m_machine);
        listStatesThatStay(m_machine, addonName);
        followToolInRegions(m_machine, {addonName, true});
        return std::move(m_machine);
    }

private:
    /// A game may extend a state's script, and then only its properties and children tell what it is.
    static std::optional<StateKind> kindOf(const SceneNode& node) {
        if (node.role == "history_state") {
            return propertyOf(node, "deep").isTrue() ? StateKind::DeepHistory : StateKind::History;
        }
        if (node.role == "parallel_state") {
            return StateKind::Parallel;
        }
        const auto isOfAddon = [](const SceneNode* child) { return !child->role.empty(); };
        const bool isExtended = node.role.empty() && (std::ranges::any_of(node.children, isOfAddon) ||
                                                      !propertyOf(node, "initial_state").isNull());
        return node.role.ends_with("_state") || isExtended ? std::optional(StateKind::Ordinary)
                                                           : std::nullopt;
    }

    void findTargets(const SceneNode& node, int depth) {
        for (const char* key : {"to", "initial_state", "default_state"}) {
            m_targets.insert(m_scene.follow(node, propertyOf(node, key)));
        }
        for (const SceneNode* child :
             depth > bounds::nesting ? std::vector<const SceneNode*>() : node.children) {
            findTargets(*child, depth + 1);
        }
    }

    static bool isTransition(const SceneNode& node) {
        return node.role == "transition" || (node.role.empty() && propertyOf(node, "to").find("NodePath"));
    }

    void addStates(const SceneNode& around, StateNumber parent, int depth) {
        if (depth == 0) {
            findTargets(around, 0);
        }
        for (const SceneNode* node : around.children) {
            const std::optional<StateKind> kind = kindOf(*node);
            const std::string file = m_scene.fileOf(node->section->heading.find("instance")
                                                        ? *node->section->heading.find("instance")
                                                        : propertyOf(*node, "script"));
            const bool isInstance = node->section->heading.find("instance") != nullptr;
            if (isTransition(*node) || (!kind && !m_targets.contains(node))) {
                if (isInstance) {
                    m_machine.lose(
                        {parent}, node->section->offset,
                        phrase(
                            "{} is the scene {}, and is left out; if it has states, make it local in Godot",
                            quote(node->name), quote(file)));
                }
                continue;
            }
            if (depth >= bounds::nesting) {
                m_error = errorAt(m_text, node->section->offset, nestedTooDeeply());
                return;
            }
            const StateNumber state = m_states[node] = m_machine.addState(
                node->name, parent, node->section->offset, kind.value_or(StateKind::Ordinary));
            m_nodes.push_back(node);
            if (node->role.empty()) {
                m_machine.lose(
                    {state}, node->section->offset,
                    phrase("{} is made by {}, which is not read, so it is a plain state; add what that has",
                           quote(node->name), quote(file)));
            }
            addStates(*node, state, depth + 1);
        }
    }

    StateNumber stateAt(const SceneNode& from, const Json& path) const {
        const auto found = m_states.find(m_scene.follow(from, path));
        return found == m_states.end() ? noSuchState : found->second;
    }

    void readState(StateNumber number) {
        const SceneNode& node = *m_nodes[number];
        ForeignState& state = m_machine.states[number];
        state.note = propertyOf(node, "editor_description").text();
        const auto isState = [this](const SceneNode* child) { return m_states.contains(child); };
        if (const StateNumber initial =
                stateAt(node, propertyOf(node, isHistory(state.kind) ? "default_state" : "initial_state"));
            initial != noSuchState) {
            state.initial = {initial};
        } else if (state.kind == StateKind::Ordinary && std::ranges::count_if(node.children, isState) > 1) {
            m_machine.lose({number}, state.offset,
                           phrase("no state is the initial one here, so the first is; choose one"));
        }
        if (node.role.starts_with("animation_")) {
            const std::string& name =
                propertyOf(node, node.role == "animation_tree_state" ? "state_name" : "animation_name")
                    .text();
            state.entry.append(callOf("play animation", Json::Array{name.empty() ? node.name : name}));
            m_machine.lose(
                {number}, state.offset,
                phrase("a chart plays no animation, so the game gets playAnimation; supply that call"));
        }
        for (const SceneSection* connection : node.connections) {
            const std::string& signal = textUnder(connection->heading, "signal");
            ForeignCode* block = number == topState                ? nullptr
                                 : signal == "state_entered"       ? &state.entry
                                 : signal == "state_exited"        ? &state.exit
                                 : signal.ends_with("_processing") ? &state.tick
                                                                   : nullptr;
            connect(*connection, block, {number});
        }
        for (const SceneNode* child : node.children) {
            if (number != topState && isTransition(*child)) {
                readTransition(*child, number);
            }
        }
    }

    static ForeignCode callOf(const std::string& name, const Json& arguments) {
        ForeignCode call{CodeShape::Call, name};
        for (const Json& argument : arguments.items()) {
            const std::optional<Value> value = scalarOf(argument);
            call.children.push_back(
                ForeignCode::holding(CodeShape::Argument, nameOfArgumentAt(call.children.size()),
                                     value ? ForeignCode::of(*value) : ForeignCode{CodeShape::Unreadable}));
        }
        return call;
    }

    /// A method that a signal is connected to is a command of the game.
    void connect(const SceneSection& connection, ForeignCode* block, NoteOwner owner) {
        const std::string& receiver = textUnder(connection.heading, "to");
        const std::string& method = textUnder(connection.heading, "method");
        const Json& arguments = unwrapped(valueUnder(connection.heading, "binds"));
        if (!block) {
            return m_machine.lose(
                owner, connection.offset,
                phrase(
                    "the signal {} has no counterpart in a chart, so {} is not called; call it in the game",
                    quote(textUnder(connection.heading, "signal")), quote(method)));
        }
        const bool isToChart = m_scene.follow(m_scene.nodes().front(), receiver) == &m_chart;
        ForeignCode call = isToChart && method == "send_event" && arguments.items().size() == 1
                               ? ForeignCode{CodeShape::Send, arguments.items()[0].text()}
                               : callOf(receiver == "." ? method : receiver + ' ' + method, arguments);
        block->append(std::move(call).readFrom(fmt::format("{}.{}{}", receiver, method, toText(arguments)),
                                               connection.offset));
    }

    /// Its names are expression properties, which the game sets. Godot's own functions are not ours.
    ForeignCode expressionOf(const Json& text) {
        ForeignCode code = readExpression(onOneLine(text.text()), Dialect::Label, text.offset());
        bool callsGodot = false;
        forEachPart(
            code, [&](const ForeignCode& part) { callsGodot = callsGodot || part.kind == CodeShape::Call; });
        if (callsGodot) {
            return ForeignCode::unreadable(code.written, code.offset);
        }
        forEachPart(code, [&](const ForeignCode& part) {
            if (part.kind == CodeShape::Name && m_inputs.insert(part.name).second) {
                m_machine.variables.push_back(
                    {.name = part.name, .offset = text.offset(), .input = InputKind::Always});
            }
        });
        return code;
    }

    ForeignCode guardOf(const Json& reference, const SceneNode& transition, int depth) {
        const SceneSection* guard = m_scene.resource(reference);
        const bool isWithinLimits = depth < bounds::nesting / 4 && ++m_guardsRead < bounds::transitions;
        const std::string role = guard && isWithinLimits ? m_scene.roleOf(*guard) : "";
        if (role == "expression_guard") {
            return expressionOf(valueUnder(guard->properties, "expression").isString()
                                    ? valueUnder(guard->properties, "expression")
                                    : Json(""));
        }
        if (role == "state_is_active_guard") {
            const Json& path = valueUnder(guard->properties, "state");
            const StateNumber state = stateAt(transition, path);
            return state == noSuchState ? ForeignCode::unreadable(toText(path), guard->offset)
                                        : ForeignCode::isIn(state);
        }
        if (role == "not_guard") {
            const Json& inner = valueUnder(guard->properties, "guard");
            return inner.isNull()
                       ? ForeignCode::of(true)
                       : ForeignCode::holding(CodeShape::Unary, "!", guardOf(inner, transition, depth + 1));
        }
        if (role != "all_of_guard" && role != "any_of_guard") {
            return ForeignCode::unreadable(
                m_scene.fileOf(guard ? valueUnder(guard->properties, "script") : reference),
                reference.offset());
        }
        ForeignCode code{CodeShape::Binary, role == "all_of_guard" ? "&&" : "||"};
        for (const Json& each : unwrapped(valueUnder(guard->properties, "guards")).items()) {
            if (m_guardsRead < bounds::transitions || code.children.empty()) {
                code.children.push_back(guardOf(each, transition, depth + 1));
            }
        }
        return code.children.empty()       ? ForeignCode::of(role == "all_of_guard")
               : code.children.size() == 1 ? code.children[0]
                                           : code;
    }

    /// Absent for none. Older versions of the addon save a number, and newer ones an expression.
    ForeignCode delayOf(const SceneNode& node) {
        const Json& written = propertyOf(
            node, propertyOf(node, "delay_in_seconds").isNull() ? "delay_seconds" : "delay_in_seconds");
        const std::string text(trimmed(written.text()));
        if (const std::optional<double> seconds =
                text.empty() ? 0 : parseDecimal(text.starts_with('.') ? '0' + text : text)) {
            return *seconds > 0
                       ? ForeignCode::of(static_cast<int>(std::clamp(std::round(*seconds * 1000), 1.0, 2e9)))
                       : ForeignCode();
        }
        return ForeignCode{CodeShape::Binary, "*", {expressionOf(written), ForeignCode::of(1000)}}.readFrom(
            text, written.offset());
    }

    void readTransition(const SceneNode& node, StateNumber source) {
        const StateNumber target = stateAt(node, propertyOf(node, "to"));
        if (target == noSuchState) {
            return m_machine.lose(
                {source}, node.section->offset,
                phrase("the transition {} leads to no state, and is left out; draw it again",
                       quote(node.name)),
                toText(node.section->properties));
        }
        ForeignTransition& transition = m_machine.addTransition(source, node.section->offset);
        transition.to = {target};
        transition.isInternal = m_machine.isInside(target, source);
        transition.note = propertyOf(node, "editor_description").text();
        if (const std::string& event = propertyOf(node, "event").text(); !event.empty()) {
            transition.on = {event};
            transition.isExact = true;
        }
        if (const Json& guard = propertyOf(node, "guard"); !guard.isNull()) {
            transition.guard = guardOf(guard, node, 0);
        }
        transition.after = delayOf(node);
        for (const SceneSection* connection : node.connections) {
            connect(*connection,
                    textUnder(connection->heading, "signal") == "taken" ? &transition.action : nullptr,
                    m_machine.lastTransition());
        }
        if (transition.action && m_machine.states[source].exit) {
            transition.losses.push_back(phrase("its action runs after the state's exit, where the signal "
                                               "'taken' comes before; move the call "
                                               "if the order matters"));
        }
        if (transition.isEventless() && transition.isInternal) {
            transition.isWildcard = true;
            transition.reenters = false;
            transition.losses.push_back(phrase(
                "this is taken whenever its target is not active, where {} takes it on entry and each time a "
                "property is set; give it an event",
                addonName));
        }
    }

    void listTiming() {
        for (const ForeignTransition& transition : m_machine.transitions) {
            bool readsInput = false;
            forEachPart(transition.guard, [&](const ForeignCode& part) {
                readsInput = readsInput || part.kind == CodeShape::Name;
            });
            if (readsInput && transition.on.empty()) {
                return m_machine.lose(
                    {}, transition.offset,
                    phrase("a transition with no event is tried at the next tick or event, where {} "
                           "tries it as a property is set; advance the machine in each frame",
                           addonName));
            }
        }
    }

    const SceneTree& m_scene;
    const SceneNode& m_chart;
    std::string_view m_text;
    ForeignMachine m_machine;
    /// For each state.
    std::vector<const SceneNode*> m_nodes;
    std::unordered_map<const SceneNode*, StateNumber> m_states;
    std::unordered_set<const SceneNode*> m_targets;
    std::unordered_set<std::string> m_inputs;
    /// Guards can share their parts, so a small file could stand for huge ones.
    int m_guardsRead = 0;
    std::optional<Error> m_error;
};

} // namespace

bool looksLikeGodotScene(std::string_view text) {
    return trimmed(text).starts_with("[gd_scene");
}

FoundMachines findStateCharts(std::string_view text) {
    Result<std::deque<SceneSection>> sections = parseScene(text);
    if (!sections) {
        return sections.error();
    }
    const auto scene = std::make_shared<const SceneTree>(std::move(*sections));
    std::vector<FoundMachine> found;
    for (const SceneNode& node : scene->nodes()) {
        // The chart's own script may be one that extends the addon's.
        const auto isRoot = [](const SceneNode* child) {
            return isOneOf(child->role, {"compound_state", "parallel_state"});
        };
        bool isChart =
            node.role == "state_chart" || (node.role.empty() && std::ranges::any_of(node.children, isRoot));
        int depth = 0;
        for (const SceneNode* above = node.parent; isChart && node.role.empty() && above;
             above = above->parent) {
            isChart = above->role.empty() && ++depth < bounds::nesting;
        }
        if (isChart) {
            const bool isNamedAfterOwner = node.parent && node.name == "StateChart";
            found.push_back({(isNamedAfterOwner ? *node.parent : node).name, node.section->offset,
                             [scene, &node, text] { return StateChartReader(*scene, node, text).read(); }});
        }
    }
    if (found.empty()) {
        return Error{phrase(
            "this scene has no StateChart of the addon godot-statecharts; give the scene that holds one")};
    }
    return found;
}

} // namespace statewick::importing
