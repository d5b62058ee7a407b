#pragma once

#include "core/runtime/definition/definition.h"

// Questions about a definition that several writers ask.
namespace statewick::foreign {

using TransitionsBySource = std::vector<std::vector<const Definition::Transition*>>;

/// The transitions of each state, in the definition's order. That is by priority only after lowered().
TransitionsBySource transitionsBySource(const Definition& definition);

/// Whether `wide` takes every event that `narrow` takes.
bool coversTrigger(const Definition::Trigger& wide, const Definition::Trigger& narrow);
bool listensTo(const Definition::Transition& transition, const Definition::Trigger& event);
/// Whether one event can make both candidates. Timers never compete.
bool competeForAnEvent(const Definition::Transition& one, const Definition::Transition& other);

/// Whether its done event can ever be raised, or would be if it were not the root.
bool canFinish(const Definition& definition, StateIndex state);
/// One trigger for each declared event and each done event.
std::vector<Definition::Trigger> everyKnownEvent(const Definition& definition);

/// The children, less a history of the chart itself, which can never remember anything.
std::vector<StateIndex> writtenChildren(const Definition& definition, StateIndex state);
bool isTopLevelFinal(const Definition& definition, StateIndex state);

/// Whether it would start in the same states if its `initial` named no more than a child.
bool startsAsItsChildrenDo(const Definition& definition, StateIndex state);
/// The child that an ordinary parent starts in.
StateIndex initialChild(const Definition& definition, StateIndex state);

/// Whether what the transition leaves depends on what a history around its source remembers.
bool returnsToHistoryFromWithin(const Definition& definition, const Definition::Transition& transition);

/// `event [guard] / action`, as the editor reads it. An eventless transition has `always` for its event.
std::string labelOf(const Definition& definition, const Definition::Transition& transition);
/// The part of labelOf() before the guard.
std::string triggerTextOf(const Definition& definition, const Definition::Transition& transition);

/// Whether it is the `@done` or `@failed` of a task. It can tell only after lowered().
bool isTaskOutcome(const Definition::Trigger& trigger);
bool hasTasks(const Definition& definition);

/// A `{name}` in a text for translators, and the variable or constant that fills it.
struct Placeholder {
    std::string name;
    Node value;
};
std::vector<Placeholder> placeholdersIn(const Definition& definition, const Node& translate);

/// The name of the variable, constant, guard or action that the node uses; null for any other node.
const std::string* declaredNameOf(const Definition& definition, const Node& node);
/// Whether it is a name such as `Jab.swings`, which one copy of an included chart has for itself.
inline bool isNameOfCopy(const std::string& name) {
    return name.find('.') != std::string::npos;
}

} // namespace statewick::foreign
