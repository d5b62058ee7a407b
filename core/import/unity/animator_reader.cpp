#include "core/base/bounds.h"
#include "core/base/phrase.h"
#include "core/base/text.h"
#include "core/import/readers.h"
#include "core/import/unity/animator_conditions.h"
#include "core/import/unity/animator_places.h"

#include <algorithm>

namespace statewick::importing {
namespace {

class AnimatorReader {
public:
    AnimatorReader(const UnityObjects& objects, const UnityObject& controller, std::string_view text)
        : m_objects(objects), m_controller(controller), m_text(text), m_conditions(controller, m_machine) {}

    Result<ForeignMachine> read() {
        m_machine.name = textUnder(m_controller.fields, "m_Name");
        m_machine.states[topState].offset = m_controller.offset;
        const Json::Array& layers = valueUnder(m_controller.fields, "m_AnimatorLayers").items();
        const auto isDrawn = [this](const Json& layer) { return machineOf(layer) != nullptr; };
        const bool hasRegions = std::ranges::count_if(layers, isDrawn) > 1;
        m_machine.states[topState].kind = hasRegions ? StateKind::Parallel : StateKind::Ordinary;
        for (const Json& layer : layers) {
            readLayer(layer, hasRegions);
        }
        if (m_error) {
            return *m_error;
        }
        listTiming();
        m_places.applyTo(m_machine);
        return std::move(m_machine);
    }

private:
    /// A state machine: a layer, or a part of one.
    struct SubMachine {
        const UnityObject* object;
        StateNumber state;
        const SubMachine* parent;
        /// What entering it leads to: its default state, or the choice that stands for its Entry.
        StateNumber entry = noSuchState;
        StateNumber exit = noSuchState;
    };

    /// Null for a layer that only plays other clips in the states of another.
    const UnityObject* machineOf(const Json& layer) const {
        const bool isSynced =
            layer.find("m_SyncedLayerIndex") && unityNumber(layer, "m_SyncedLayerIndex") >= 0;
        return isSynced ? nullptr : m_objects.find(valueUnder(layer, "m_StateMachine"));
    }

    void readLayer(const Json& layer, bool isRegion) {
        const std::string& name = textUnder(layer, "m_Name");
        const UnityObject* root = machineOf(layer);
        if (!root || m_states.contains(root)) {
            return m_machine.lose(
                {}, m_controller.offset,
                phrase("the layer {} has no states of its own, and is left out; play its clips in "
                       "the game",
                       quote(name)));
        }
        m_clock = m_machines.empty() ? "normalizedTime" : "normalizedTime of " + name;
        const std::size_t first = m_machines.size();
        m_layer = isRegion ? addState(name, topState, *root) : topState;
        addMachine(*root, m_layer, nullptr, 0);
        if (m_error) {
            return;
        }
        const auto eachMachine = [&](void (AnimatorReader::*step)(SubMachine&)) {
            std::for_each(m_machines.begin() + static_cast<std::ptrdiff_t>(first), m_machines.end(),
                          [&](SubMachine& each) { (this->*step)(each); });
        };
        eachMachine(&AnimatorReader::addEntry);
        eachMachine(&AnimatorReader::readTransitions);
        // An Exit may lead to that of the machine around, so the inner ones come first.
        for (std::size_t index = m_machines.size(); index-- > first;) {
            readExit(m_machines[index]);
        }
    }

    /// States keep the order of Unity's lists, and not that of the file.
    StateNumber addState(const std::string& name, StateNumber parent, const UnityObject& object) {
        const StateNumber state = m_machine.addState(name, parent, object.offset);
        m_machine.states[state].isInOrder = true;
        return state;
    }

    void addMachine(const UnityObject& object, StateNumber state, const SubMachine* parent, int depth) {
        if (depth >= bounds::nesting) {
            m_error = errorAt(m_text, object.offset, nestedTooDeeply());
            return;
        }
        m_states[&object] = state;
        SubMachine& machine = m_machines.emplace_back(SubMachine{&object, state, parent});
        m_machineAt[state] = &machine;
        listBehaviours(object, state);
        // Unity 4 lists bare references, and later versions give each a place.
        for (const char* key : {"m_ChildStates", "m_States"}) {
            for (const Json& child : valueUnder(object.fields, key).items()) {
                if (const UnityObject* found = newChild(child, "m_State")) {
                    readState(*found, state, child.find("m_Position") ? child : found->fields);
                }
            }
        }
        for (const char* key : {"m_ChildStateMachines", "m_ChildStateMachine"}) {
            for (const Json& child : valueUnder(object.fields, key).items()) {
                if (const UnityObject* found = m_error ? nullptr : newChild(child, "m_StateMachine")) {
                    const StateNumber inner = addState(textUnder(found->fields, "m_Name"), state, *found);
                    m_places.add(inner, valueUnder(child, "m_Position"));
                    addMachine(*found, inner, &machine, depth + 1);
                }
            }
        }
    }

    const UnityObject* newChild(const Json& child, std::string_view key) {
        const UnityObject* found = m_objects.find(child.find(key) ? *child.find(key) : child);
        if (!found) {
            m_machine.lose({}, m_machines.back().object->offset,
                           phrase("a state is listed here, but is not in the file; restore the file"),
                           toText(child));
        }
        return found && !m_states.contains(found) ? found : nullptr;
    }

    void readState(const UnityObject& object, StateNumber parent, const Json& placed) {
        const StateNumber number = m_states[&object] =
            addState(textUnder(object.fields, "m_Name"), parent, object);
        m_leaves[parent].push_back(&object);
        m_places.add(number, valueUnder(placed, "m_Position"));
        const std::span<const Json> motions =
            oneOrMany(object.fields.find(object.fields.find("m_Motion") ? "m_Motion" : "m_Motions"));
        Json data;
        if (const UnityObject* tree = motions.empty() ? nullptr : m_objects.find(motions[0]);
            tree && tree->type == "BlendTree") {
            m_machine.lose({number}, tree->offset,
                           phrase("the blend tree of {}, on {}, is left out; blend its clips in the game",
                                  quote(m_machine.states[number].name),
                                  quote(textUnder(tree->fields, "m_BlendParameter"))));
        } else if (!motions.empty() && motions[0].find("guid")) {
            data.add("motion", motions[0]);
        }
        if (const std::string& tag = textUnder(object.fields, "m_Tag"); !tag.empty()) {
            data.add("tag", tag);
        }
        if (object.fields.find("m_Speed") && unityNumber(object.fields, "m_Speed") != 1) {
            data.add("speed", unityNumber(object.fields, "m_Speed"));
        }
        m_machine.states[number].data = data.isNull() ? std::nullopt : std::optional(data);
        listBehaviours(object, number);
    }

    void listBehaviours(const UnityObject& object, StateNumber state) {
        for (const Json& reference : valueUnder(object.fields, "m_StateMachineBehaviours").items()) {
            const UnityObject* behaviour = m_objects.find(reference);
            if (!behaviour || !m_behaviours.insert(behaviour).second) {
                continue;
            }
            Json settings;
            for (const Json::Member& member : behaviour->fields.members()) {
                if (member.key == "m_Script" || !settings.isNull()) {
                    settings.add(member.key, member.value);
                }
            }
            m_machine.lose(
                {state}, behaviour->offset,
                phrase("a StateMachineBehaviour of {} is left out, as its script is in another file; call "
                       "the game on entry, exit or tick",
                       quote(textUnder(object.fields, "m_Name"))),
                toText(settings));
        }
    }

    StateNumber stateOf(const Json& reference) const {
        const auto found = m_states.find(m_objects.find(reference));
        return found != m_states.end() &&
                       (found->second == m_layer || m_machine.isInside(found->second, m_layer))
                   ? found->second
                   : noSuchState;
    }

    StateNumber addChoice(const SubMachine& machine, const std::string& name) {
        const StateNumber choice =
            m_machine.addHelper(name, machine.state, machine.object->offset, StateKind::Choice);
        m_places.add(choice, valueUnder(machine.object->fields, "m_" + name + "Position"));
        return choice;
    }

    StateNumber defaultOf(const SubMachine& machine) const {
        return stateOf(valueUnder(machine.object->fields, "m_DefaultState"));
    }

    void addEntry(SubMachine& machine) {
        const StateNumber start = defaultOf(machine);
        const bool isPlain = valueUnder(machine.object->fields, "m_EntryTransitions").items().empty() &&
                             (start == noSuchState || m_machine.isInside(start, machine.state));
        machine.entry = isPlain ? start : addChoice(machine, "Entry");
        if (machine.entry != noSuchState) {
            m_machine.states[machine.state].initial = {machine.entry};
        } else if (!m_leaves[machine.state].empty()) {
            machine.entry = m_states[m_leaves[machine.state][0]];
            m_machine.lose({machine.state}, machine.object->offset,
                           phrase("no state is the initial one here, so the first is; choose one"));
        }
    }

    /// A layer is never left, so a way to it is one to its Entry.
    StateNumber wayInto(const SubMachine& machine) const {
        return machine.parent ? machine.state : machine.entry;
    }

    StateNumber wayOutOf(SubMachine& machine) {
        if (machine.parent && machine.exit == noSuchState) {
            machine.exit = addChoice(machine, "Exit");
        }
        return machine.parent ? machine.exit : machine.entry;
    }

    /// `from` is a state, a choice, or the layer for Any State. An Exit is that of `machine`.
    void addTransitions(const Json& references, StateNumber from, SubMachine& machine) {
        const auto isSolo = [this](const Json& reference) {
            const UnityObject* object = m_objects.find(reference);
            return object && unityNumber(object->fields, "m_Solo") != 0;
        };
        const bool hasSolo = std::ranges::any_of(references.items(), isSolo);
        for (const Json& reference : references.items()) {
            const UnityObject* object = m_objects.find(reference);
            const StateNumber target =
                object && m_transitions.insert(object).second ? targetOf(*object, machine) : noSuchState;
            if (target == noSuchState) {
                m_machine.lose({from}, (object ? object : machine.object)->offset,
                               phrase("this transition leads to no state, and is left out; draw it again"),
                               toText(object ? valueUnder(object->fields, "m_Conditions") : reference));
                continue;
            }
            ForeignTransition& transition = m_machine.addTransition(from, object->offset);
            transition.to = {target};
            transition.note = textUnder(object->fields, "m_Name");
            transition.isWildcard = transition.isInterrupt = from == m_layer;
            transition.reenters = unityNumber(object->fields, "m_CanTransitionToSelf") != 0;
            m_conditions.apply(*object, m_machine.states[from].kind == StateKind::Choice ? "" : m_clock,
                               transition);
            if (unityNumber(object->fields, "m_Mute") != 0 || (hasSolo && !isSolo(reference))) {
                transition.guard.require(ForeignCode::of(false));
                transition.losses.push_back(phrase(
                    "this transition is muted in Unity, or another is solo, so its guard is false; mend the "
                    "guard, or delete it"));
            }
            if (unityNumber(object->fields, "m_TransitionDuration") > 0) {
                m_firstFade = std::min(m_firstFade, object->offset);
            }
        }
    }

    StateNumber targetOf(const UnityObject& transition, SubMachine& machine) {
        if (unityNumber(transition.fields, "m_IsExit") != 0) {
            return wayOutOf(machine);
        }
        StateNumber state = stateOf(valueUnder(transition.fields, "m_DstState"));
        state = state == noSuchState ? stateOf(valueUnder(transition.fields, "m_DstStateMachine")) : state;
        return m_machineAt.contains(state) ? wayInto(*m_machineAt[state]) : state;
    }

    /// Calls `use` with the key and the value of each entry of a map, in any of the ways that Unity has saved
    /// one.
    static void forEachPair(const Json& map, const std::function<void(const Json&, const Json&)>& use) {
        const auto usePair = [&](const Json& pair) {
            use(valueUnder(pair, "first"), valueUnder(pair, "second"));
        };
        std::ranges::for_each(map.items(), usePair);
        std::ranges::for_each(map.members(), usePair, &Json::Member::value);
    }

    /// Adds the way that a choice takes if no other is open, unless it has one.
    bool addElse(StateNumber choice, StateNumber target, std::size_t firstWay) {
        const bool hasElse =
            std::any_of(m_machine.transitions.begin() + static_cast<std::ptrdiff_t>(firstWay),
                        m_machine.transitions.end(), [](const ForeignTransition& way) { return !way.guard; });
        if (!hasElse && target != noSuchState) {
            m_machine.addTransition(choice, m_machine.states[choice].offset).to = {target};
        }
        return !hasElse && target != noSuchState;
    }

    void readTransitions(SubMachine& machine) {
        const Json& fields = machine.object->fields;
        addTransitions(valueUnder(fields, "m_AnyStateTransitions"), m_layer, machine);
        if (machine.entry != noSuchState && m_machine.states[machine.entry].kind == StateKind::Choice) {
            const std::size_t firstWay = m_machine.transitions.size();
            addTransitions(valueUnder(fields, "m_EntryTransitions"), machine.entry, machine);
            addElse(machine.entry, defaultOf(machine), firstWay);
        }
        for (const UnityObject* leaf : m_leaves[machine.state]) {
            addTransitions(valueUnder(leaf->fields, "m_Transitions"), m_states[leaf], machine);
        }
        forEachPair(valueUnder(fields, "m_OrderedTransitions"),
                    [&](const Json& source, const Json& references) {
                        const StateNumber state = stateOf(source);
                        addTransitions(references, state == noSuchState ? m_layer : state, machine);
                    });
        forEachPair(
            valueUnder(fields, "m_StateMachineTransitions"), [&](const Json& source, const Json& references) {
                if (const auto inner = m_machineAt.find(stateOf(source));
                    inner != m_machineAt.end() && inner->second->parent && !references.items().empty()) {
                    wayOutOf(*inner->second);
                    m_waysOut[inner->first] = &references;
                }
            });
    }

    void readExit(SubMachine& machine) {
        if (machine.exit == noSuchState) {
            return;
        }
        SubMachine& around = *m_machineAt[machine.parent->state];
        const std::size_t firstWay = m_machine.transitions.size();
        if (const Json* references = m_waysOut[machine.state]) {
            addTransitions(*references, machine.exit, around);
        }
        if (addElse(machine.exit, around.entry, firstWay)) {
            m_machine.transitions.back().losses.push_back(phrase(
                "the file does not say where {} leads when no way out of it is open, so this goes to the "
                "start of the machine around it; check that against Unity",
                quote(m_machine.states[machine.state].name)));
        }
    }

    void listTiming() {
        if (!m_machine.events.empty()) {
            m_machine.lose(
                {}, m_controller.offset,
                phrase("a trigger stays set in Unity until a transition uses it, but an event that no state "
                       "takes is dropped; send it again, or make it a bool"));
        }
        if (m_firstFade != std::string_view::npos) {
            m_machine.lose(
                {}, m_firstFade,
                phrase("a transition takes no time in a chart, where Unity blends for a while and lets few "
                       "others interrupt; blend in the game"));
        }
    }

    const UnityObjects& m_objects;
    const UnityObject& m_controller;
    std::string_view m_text;
    ForeignMachine m_machine;
    AnimatorConditions m_conditions;
    AnimatorPlaces m_places;
    std::deque<SubMachine> m_machines;
    std::unordered_map<const UnityObject*, StateNumber> m_states;
    // These three are by the state of a machine.
    std::unordered_map<StateNumber, SubMachine*> m_machineAt;
    std::unordered_map<StateNumber, std::vector<const UnityObject*>> m_leaves;
    std::unordered_map<StateNumber, const Json*> m_waysOut;
    // Each object is read once, however often a damaged file lists it.
    std::unordered_set<const UnityObject*> m_transitions;
    std::unordered_set<const UnityObject*> m_behaviours;
    // Of the layer that is being read.
    StateNumber m_layer = topState;
    std::string m_clock;
    std::size_t m_firstFade = std::string_view::npos;
    std::optional<Error> m_error;
};

} // namespace

bool looksLikeUnityAsset(std::string_view text) {
    text = trimmed(text);
    return text.starts_with("--- !u!") ||
           (text.starts_with("%") && text.find("\n--- !u!") != std::string_view::npos);
}

Result<ForeignMachine> readAnimator(std::string_view text) {
    const Result<UnityObjects> objects = UnityObjects::read(text);
    if (!objects) {
        return objects.error();
    }
    const auto controller = std::ranges::find(objects->all(), "AnimatorController", &UnityObject::type);
    if (controller == objects->all().end()) {
        return Error{
            phrase("there is no Animator controller here; give the .controller file that has the states")};
    }
    return AnimatorReader(*objects, *controller, text).read();
}

} // namespace statewick::importing
