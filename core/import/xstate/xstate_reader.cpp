#include "core/base/phrase.h"
#include "core/base/text.h"
#include "core/import/model/departures.h"
#include "core/import/model/invocations.h"
#include "core/import/model/own_export.h"
#include "core/import/model/words.h"
#include "core/import/readers.h"
#include "core/import/xstate/xstate_code.h"
#include "core/import/xstate/xstate_context.h"
#include "core/import/xstate/xstate_version.h"

#include <algorithm>
#include <map>

namespace statewick::importing {
namespace {

class XstateReader {
public:
    XstateReader(const Json& root, std::string_view text, std::optional<XstateVersion> version,
                 bool isOfSource)
        : m_root(root), m_text(text), m_tree(m_machine), m_code(m_machine, m_tree, isOfSource),
          m_version(version), m_isVersion4(version == XstateVersion::Four), m_isOfSource(isOfSource) {}

    Result<ForeignMachine> read() {
        m_machine.name = textUnder(m_root, "id");
        m_machine.states[topState].offset = m_root.offset();
        if (const std::optional<Error> error = m_tree.addStates(m_root, m_text)) {
            return *error;
        }
        readOwnChart();
        if (const Json* context = m_root.find("context")) {
            readXstateContext(m_machine, *context);
        }
        for (StateNumber state = topState; state < m_tree.count(); ++state) {
            readInitial(state);
        }
        for (StateNumber state = topState; state < m_tree.count(); ++state) {
            readState(state);
        }
        if (m_tree.count() == 1 && !m_machine.transitions.empty()) {
            // A machine may be all context, but a chart needs a state to be in.
            m_machine.addHelper("running", topState, m_root.offset(), StateKind::Ordinary);
        }
        addAsTasks(m_machine, m_invocations);
        for (auto& [state, task] : m_notedTasks) {
            if (task && m_machine.states[state].task) {
                m_machine.states[state].task = std::move(task);
            }
        }
        // Statewick's own export has listed these departures, and comes back as the chart that it was.
        if (!m_machine.own) {
            listGuessedVersion();
            reenterTheMachine();
            const bool keepsOrder = valueUnder(m_root, "predictableActionArguments").isTrue() ||
                                    valueUnder(m_root, "preserveActionOrder").isTrue();
            followXstateVersion(m_machine, m_version.value_or(XstateVersion::Five),
                                m_isVersion4 && !keepsOrder);
            if (m_isOfSource) {
                declareMissingContext(m_machine);
            }
        }
        return std::move(m_machine);
    }

private:
    /// What all transitions under one key have in common.
    using Trigger = ForeignTransition;

    /// The two differ in whether a transition to its own state, or to one inside it, leaves that state.
    void listGuessedVersion() {
        const std::vector<bool> showsLeaving = statesThatShowLeaving(m_machine);
        for (const auto& [number, goesByDot] : m_dependOnVersion) {
            ForeignTransition& transition = m_machine.transitions[number];
            const StateNumber source = transition.from[0];
            const bool sourceShows =
                showsLeaving[source] || (source == topState && m_machine.states[topState].entry);
            const auto shows = [&](StateNumber target) { return showsLeaving[target]; };
            if ((sourceShows && !goesByDot) || (goesByDot && std::ranges::any_of(transition.to, shows))) {
                return transition.losses.push_back(phrase(
                    "the file does not say which XState it is for, so this is read as in version 5, which "
                    "enters "
                    "other states again than version 4; for that, add predictableActionArguments: true"));
            }
        }
    }

    /// The chart itself is never left, so the transition does what its entry would.
    void reenterTheMachine() {
        const auto hasTimer = [](const ForeignTransition& each) {
            return each.from[0] == topState && each.after;
        };
        const bool hasMore = m_root.find("invoke") || m_root.find("activities") ||
                             std::ranges::any_of(m_machine.transitions, hasTimer);
        const ForeignCode call{CodeShape::Call, "enter the machine"};
        ForeignCode& entry = m_machine.states[topState].entry;
        if (entry && !m_reenteringTheMachine.empty()) {
            m_machine.actions.push_back({call.name, std::exchange(entry, call)});
        }
        for (const int number : m_reenteringTheMachine) {
            ForeignTransition& transition = m_machine.transitions[number];
            transition.action.append(entry);
            if (hasMore) {
                transition.losses.push_back(
                    phrase("this does not start the machine's own timers and actors again, as "
                           "XState does; put all states in one parent that has them"));
            }
        }
    }

    void readOwnChart() {
        const Json* meta = m_root.find("meta");
        if (const Json* keys = meta ? meta->find("statewickChart") : nullptr) {
            readOwnDeclarations(m_machine, *keys, keys->offset());
        }
    }

    void readOwnMeta(const Json& meta, StateNumber number) {
        for (const auto& [key, value, offset] : meta.members()) {
            if (key == "statewickState") {
                applyStateFacts(m_machine, number, value);
            } else if (key == "data" && number != topState) {
                m_machine.states[number].data = value;
            } else if (key != "statewickChart") {
                appendToNote(m_machine.states[number].note, phrase("{}: {}", key, toText(value)));
            }
        }
    }

    void loseTarget(const Json& target, StateNumber state, const Json& whole) {
        m_machine.lose({state}, target.offset(),
                       phrase("there is no state {}, so the way there is left out; correct the target",
                              quote(target.isString() ? target.text() : toText(target))),
                       toText(whole));
    }

    void readInitial(StateNumber number) {
        const Json& node = m_tree.nodeOf(number);
        const bool isDefault = isHistory(m_machine.states[number].kind);
        const Json* initial = node.find(isDefault ? "target" : "initial");
        if (m_machine.states[number].kind == StateKind::Parallel) {
            return;
        }
        if (const Json* states = node.find("states"); !initial && states && states->members().size() > 1) {
            m_machine.lose({number}, node.offset(),
                           phrase("no state is the initial one here, so the first is; choose one"));
        }
        const bool isTransition = initial && initial->isObject();
        for (const Json& target : oneOrMany(isTransition ? initial->find("target") : initial)) {
            std::string_view path = target.text();
            takeSign(path, ".");
            const StateNumber found =
                m_tree.below(isDefault ? m_machine.states[number].parent : number, path);
            if (found == noSuchState) {
                loseTarget(target, number, target);
            } else if (found != number) {
                m_machine.states[number].initial.push_back(found);
            }
        }
        if (isTransition) {
            m_machine.runOnTheWayIn(number, m_code.actions(initial->find("actions"), {number}),
                                    initial->offset());
        }
    }

    void readState(StateNumber number) {
        const Json& node = m_tree.nodeOf(number);
        ForeignState& state = m_machine.states[number];
        state.note = textUnder(node, "description");
        for (const auto& [key, value, offset] : node.members()) {
            if (isOneOf(key, {"entry", "onEntry"})) {
                state.entry.append(m_code.actions(&value, {number}));
            } else if (isOneOf(key, {"exit", "onExit"}) && number != topState) {
                state.exit.append(m_code.actions(&value, {number}));
            } else if (key == "meta" && m_machine.own) {
                readOwnMeta(value, number);
            } else if (isOneOf(key, {"meta", "tags"})) {
                keepAsData(state, key, value);
            } else if (!isReadElsewhere(key, number) && !oneOrMany(&value).empty()) {
                m_machine.loseKey({number}, offset, key, value);
            }
        }
        for (const Json& activity : oneOrMany(node.find("activities"))) {
            addAsCommands(m_machine, invocationOf(activity, number));
        }
        for (const Json& invocation : oneOrMany(node.find("invoke"))) {
            readInvocation(invocation, number);
        }
        if (const Json* done = node.find("onDone"); done && number != topState) {
            readTransitions(*done, {.from = {number}, .doneOf = {number}});
        }
        if (const Json* on = node.find("on")) {
            readEvents(*on, number);
        }
        if (const Json* always = node.find("always"); always && !always->isNull()) {
            readTransitions(*always, {{number}});
        }
        if (const Json* after = node.find("after")) {
            readDelays(*after, number);
        }
        if (state.kind == StateKind::Final && state.parent == topState) {
            // XState leaves the state that ends the machine, and a chart stays in it.
            state.entry.append(std::exchange(state.exit, {}));
        }
    }

    static bool isReadElsewhere(std::string_view key, StateNumber state) {
        if (state == topState &&
            (isOneOf(key, {"context", "version", "predictableActionArguments", "preserveActionOrder",
                           "schema", "schemas", "tsTypes", "types", "strict", "$schema"}))) {
            return true;
        }
        return isOneOf(key, {"id", "key", "type", "initial", "states", "on", "always", "after", "invoke",
                             "activities", "description", "history", "parallel", "target", "order"}) ||
               (key == "onDone" && state != topState);
    }

    static void keepAsData(ForeignState& state, const std::string& key, const Json& value) {
        const std::span<const Json> tags = oneOrMany(&value);
        if (key == "tags" && state.kind == StateKind::Final && state.parent == topState &&
            std::ranges::count(tags, "failure", &Json::text) > 0) {
            state.outcome = Outcome::Failure;
        } else if (state.parent == noSuchState) {
            appendToNote(state.note, key + ": " + toText(value));
        } else if (!tags.empty()) {
            state.data = state.data.value_or(Json());
            state.data->add(key, value);
        }
    }

    ForeignInvocation invocationOf(const Json& json, StateNumber number) {
        const Json* source = json.isObject() && json.find("src") ? json.find("src") : &json;
        std::string_view name = source->isString() ? source->text() : textUnder(*source, "type");
        takeSign(name, "inline:");
        std::string id = textUnder(json, "id");
        const std::string called =
            name.empty() ? (id.empty() ? m_machine.states[number].name : id) : std::string(name);
        const auto loseIf = [&](bool applies, const char* what) {
            if (applies) {
                m_machine.lose(
                    {number}, json.offset(),
                    phrase("this invoke only calls the game, so {} is left out; do that in the game",
                           phraseOf(what)),
                    toText(json));
            }
        };
        loseIf(name.empty(), phraseForLater("its own machine"));
        loseIf(json.find("onSnapshot") != nullptr, phraseForLater("its 'onSnapshot'"));
        loseIf(json.find("autoForward") && json.find("autoForward")->isTrue(),
               phraseForLater("the forwarding of events"));
        const Json* input = json.find(json.find("input") ? "input" : "data");
        // Without an id, two states that invoke the same actor do not hear of each other's outcomes.
        return {number, id.empty() ? m_invocationIds.take(called) : id,
                m_code.call(called, input, {number}).readFrom(toText(json), json.offset())};
    }

    void readInvocation(const Json& json, StateNumber number) {
        ForeignInvocation invocation = invocationOf(json, number);
        const Json* meta = m_machine.own ? m_tree.nodeOf(number).find("meta") : nullptr;
        if (const Json* facts = meta ? meta->find("statewickState") : nullptr; facts && !json.find("input")) {
            ForeignCode noted = m_machine.own->task(textUnder(*facts, "task"), json.offset());
            m_notedTasks[number] =
                noted.name.starts_with(invocation.call.name + '(') ? std::move(noted) : m_notedTasks[number];
        }
        for (const auto& [key, event] :
             {std::pair("onDone", doneEventOf(invocation)), std::pair("onError", errorEventOf(invocation))}) {
            if (const Json* transitions = json.find(key)) {
                readTransitions(*transitions, {.from = {number}, .on = {event}, .isExact = true});
            }
        }
        m_invocations.push_back(std::move(invocation));
    }

    void readEvents(const Json& on, StateNumber state) {
        if (!on.isObject() && !on.isArray() && !on.isNull()) {
            m_machine.lose({state}, on.offset(),
                           phrase("'on' is {}, and is left out; make it an object", on.kindName()),
                           toText(on));
        }
        for (const Json& item : on.items()) {
            readEvent(textUnder(item, "event"), item, state);
        }
        // A whole name comes before any wildcard, and a longer wildcard before a shorter.
        std::vector<const Json::Member*> members;
        for (const Json::Member& member : on.members()) {
            members.push_back(&member);
        }
        std::ranges::stable_sort(members, std::greater(), [this](const Json::Member* member) {
            return (m_isVersion4 ? member->key == "*" : member->key.ends_with('*')) ? member->key.size()
                                                                                    : std::string::npos;
        });
        for (const Json::Member* member : members) {
            readEvent(member->key, member->value, state);
        }
    }

    void readEvent(std::string_view event, const Json& transitions, StateNumber state) {
        Trigger trigger{{state}};
        if (takeSign(event, "xstate.done.state.") || takeSign(event, "done.state.")) {
            trigger.doneOf = finishersNamed(event);
        } else if (takeSign(event, "xstate.done.actor.")) {
            trigger.on = {"done.invoke." + std::string(event)};
        } else if (takeSign(event, "xstate.error.actor.") || takeSign(event, "error.platform.")) {
            trigger.on = {"error.invoke." + std::string(event)};
        } else if (!event.empty()) {
            trigger.on = {std::string(event)};
        }
        if (!trigger.on.empty()) {
            std::string& name = trigger.on[0];
            // Version 4 has no wildcard for a part of a name.
            const bool isPartial = name.ends_with(".*") && name.size() > 2 && !m_isVersion4;
            trigger.isExact = name != "*" && !isPartial;
            name = name.substr(0, isPartial ? name.rfind('.') : name.size());
            trigger.isExact = trigger.isExact || name.starts_with('@');
        }
        if (trigger.isEventless() && !event.empty()) {
            return m_machine.lose(
                {state}, transitions.offset(),
                phrase("no state {} can finish, so its transition is left out; correct the event",
                       quote(event)),
                toText(transitions));
        }
        readTransitions(transitions, trigger);
    }

    std::vector<StateNumber> finishersNamed(std::string_view id) {
        if (id != "*") {
            const StateNumber state = m_tree.below(topState, '#' + std::string(id));
            return state > topState ? std::vector{state} : std::vector<StateNumber>();
        }
        std::vector<StateNumber> finishers;
        for (StateNumber number = topState + 1; number < m_tree.count() && m_scanned < mostScanned;
             ++number, ++m_scanned) {
            const ForeignState& state = m_machine.states[number];
            const StateNumber finisher = state.kind == StateKind::Final ? state.parent : number;
            if ((state.kind == StateKind::Final || state.kind == StateKind::Parallel) &&
                finisher != topState) {
                finishers.push_back(finisher);
            }
        }
        std::ranges::sort(finishers);
        finishers.erase(std::unique(finishers.begin(), finishers.end()), finishers.end());
        return m_scanned < mostScanned ? finishers : std::vector<StateNumber>();
    }

    void readDelays(const Json& after, StateNumber state) {
        for (const Json& item : after.items()) {
            readTransitions(
                item, {.from = {state}, .after = m_code.delay(textUnder(item, "delay"), item.offset())});
        }
        for (const auto& [delay, transitions, offset] : after.members()) {
            const std::size_t first = m_machine.transitions.size();
            readTransitions(transitions, {.from = {state}, .after = m_code.delay(delay, offset)});
            for (std::size_t number = first; number + 1 < m_machine.transitions.size(); ++number) {
                if (const ForeignTransition& each = m_machine.transitions[number];
                    each.to.empty() || each.isInternal) {
                    m_machine.lose(
                        {static_cast<int>(number), true}, each.offset,
                        phrase("the next transition of this delay is tried even after this one is taken, as "
                               "each has its own timer; give the next one a guard"));
                }
            }
        }
    }

    void readTransitions(const Json& json, const Trigger& trigger) {
        // Null forbids the event: it is taken, and does nothing.
        for (const Json& each : json.isNull() ? std::span(&json, 1) : oneOrMany(&json)) {
            readTransition(each, trigger);
        }
    }

    void readTransition(const Json& json, ForeignTransition transition) {
        if (const Json* meta = json.find("meta");
            meta && meta->find("statewickSupport") && json.members().size() == 1) {
            return;
        }
        const StateNumber source = transition.from[0];
        transition.offset = json.offset();
        bool goesByDot = false;
        for (const Json& target : oneOrMany(json.isObject() ? json.find("target") : &json)) {
            if (target.isString() && target.text().empty()) {
                continue;
            }
            transition.to.push_back(target.isString() ? m_tree.target(target.text(), source) : noSuchState);
            if (transition.to.back() == noSuchState) {
                return loseTarget(target, source, json);
            }
            goesByDot = goesByDot || target.text().starts_with('.');
        }
        const Json* flag = json.find(m_isVersion4 ? "internal" : "reenter");
        const bool reenters = m_isVersion4 ? !(flag ? flag->isTrue() : goesByDot) : flag && flag->isTrue();
        const int number = static_cast<int>(m_machine.transitions.size());
        const auto isOwn = [&](StateNumber target) {
            return target == source || m_machine.isInside(target, source);
        };
        if (!m_version && !transition.to.empty() && std::ranges::all_of(transition.to, isOwn)) {
            m_dependOnVersion.emplace_back(number, goesByDot);
        }
        const auto isAround = [&](StateNumber target) { return m_machine.isInside(source, target); };
        if (m_isVersion4 && !reenters && std::ranges::any_of(transition.to, isAround)) {
            transition.losses.push_back(
                phrase("this leaves and enters its target, which an internal transition of XState 4 "
                       "stays in; lead it to a state inside"));
        }
        const bool isToMachine = std::ranges::count(transition.to, topState) > 0;
        if (!transition.to.empty() && ((reenters && source == topState) ||
                                       (isToMachine && (reenters || m_isVersion4) && source != topState))) {
            m_reenteringTheMachine.push_back(number);
        }
        settleTargets(transition, reenters);
        m_machine.transitions.push_back(std::move(transition));
        readEffects(json, m_machine.transitions.back(), m_machine.lastTransition());
    }

    void settleTargets(ForeignTransition& transition, bool reenters) const {
        const StateNumber source = transition.from[0];
        std::vector<StateNumber>& targets = transition.to;
        const auto staysInside = [&](StateNumber target) {
            return target == source || m_machine.isInside(target, source);
        };
        transition.isInternal = !reenters && !targets.empty() && std::ranges::all_of(targets, staysInside);
        if (targets.size() > 1 && m_machine.isInside(targets.front(), targets.back())) {
            // Naming a state around the others only has it left.
            targets.pop_back();
        }
        const StateNumber restarted = transition.isInternal ? source : topState;
        if (std::erase(targets, restarted) > 0 && targets.empty()) {
            targets = statesThatStart(restarted);
        }
    }

    /// None for a leaf.
    std::vector<StateNumber> statesThatStart(StateNumber state) const {
        const Json* states = m_tree.nodeOf(state).find("states");
        if (!m_machine.states[state].initial.empty() || !states) {
            return m_machine.states[state].initial;
        }
        for (const Json::Member& member : states->members()) {
            const StateNumber child = m_tree.below(state, member.key);
            if (child != noSuchState && !isHistory(m_machine.states[child].kind)) {
                return {child};
            }
        }
        return {};
    }

    void readEffects(const Json& json, ForeignTransition& transition, NoteOwner owner) {
        for (const auto& [key, value, offset] : json.members()) {
            if (value.isNull()) {
                continue;
            }
            if (key == "guard" || key == "cond") {
                transition.guard.require(m_code.guard(value, owner));
            } else if (key == "in") {
                // A path counts from the state two levels up.
                const StateNumber parent = std::max(m_machine.states[transition.from[0]].parent, topState);
                const ForeignCode near =
                    m_code.isIn(value, std::max(m_machine.states[parent].parent, topState));
                transition.guard.require(near.kind == CodeShape::Unreadable ? m_code.isIn(value, topState)
                                                                            : near);
            } else if (key == "actions") {
                transition.action = m_code.actions(&value, owner);
            } else if (key == "description" || key == "meta") {
                appendToNote(transition.note, value.isString() ? value.text() : toText(value));
            } else if (!isOneOf(key, {"target", "internal", "reenter", "event", "eventType", "delay",
                                      "source", "id"})) {
                m_machine.loseKey(owner, offset, key, value);
            }
        }
    }

    static constexpr int mostScanned = 10'000'000;

    const Json& m_root;
    std::string_view m_text;
    ForeignMachine m_machine;
    XstateTree m_tree;
    XstateCode m_code;
    std::optional<XstateVersion> m_version;
    bool m_isVersion4;
    bool m_isOfSource;
    /// The numbers of transitions, each with whether its target starts with a dot.
    std::vector<std::pair<int, bool>> m_dependOnVersion;
    std::vector<int> m_reenteringTheMachine;
    std::vector<ForeignInvocation> m_invocations;
    DistinctNames m_invocationIds;
    /// The tasks of an export by Statewick whose arguments JSON could not hold.
    std::map<StateNumber, ForeignCode> m_notedTasks;
    int m_scanned = 0;
};

} // namespace

Result<ForeignMachine> readXstate(const Json& root, std::string_view text) {
    return readXstateConfig(root, text, versionOfKeys(root), false);
}

Result<ForeignMachine> readXstateConfig(const Json& root, std::string_view text,
                                        std::optional<XstateVersion> version, bool isOfSource) {
    return XstateReader(root, text, version, isOfSource).read();
}

} // namespace statewick::importing
