#pragma once

#include "core/expr/distinct_names.h"
#include "core/import/xstate/xstate_tree.h"

namespace statewick::importing {

/// JavaScript of a machine's source, as JSON: the guard or actions that say the same, if any do, and the call
/// of the game for when a chart cannot. With `keepsName`, the chart names the code as the call would be.
Json attemptInJson(std::optional<Json> code, Json call, const std::string& written, bool keepsName);
bool isAttempt(const Json& json);

/// Reads guards and actions. Those with a name are calls of the game.
class XstateCode {
public:
    XstateCode(ForeignMachine& machine, const XstateTree& tree, bool isOfSource)
        : m_machine(machine), m_tree(tree), m_isOfSource(isOfSource) {}

    ForeignCode guard(const Json& json, NoteOwner owner, int depth = 0);
    /// One action or a list of them; or null, for none.
    ForeignCode actions(const Json* json, NoteOwner owner, int depth = 0);
    /// Milliseconds, or the name of a delay.
    ForeignCode delay(const std::string& text, std::size_t offset) const;
    /// Whether the machine is in a state, or in a state value such as `{"a": "b"}`.
    ForeignCode isIn(const Json& value, StateNumber scope) const;
    /// A call of the game, with the members of `params` as its arguments.
    ForeignCode call(const std::string& name, const Json* params, NoteOwner owner);

private:
    /// `{{code}}`, or a text that reads the context or the event.
    ForeignCode codeFrom(std::string_view text, CodeKind kind, std::size_t offset) const;
    ForeignCode valueFrom(const Json& json) const;
    ForeignCode assignments(const Json& json);
    ForeignCode attempt(const Json& json, ForeignCode code, NoteOwner owner);
    std::string withoutInlineMark(std::string_view name);
    /// The code that `name` stands for, if Statewick exported this machine; otherwise of the kind Absent.
    ForeignCode ownCode(const Json& name, CodeKind kind) const;
    ForeignCode action(const Json& json, NoteOwner owner, int depth);
    ForeignCode namedCall(const Json& json, NoteOwner owner);
    ForeignCode event(const Json& json, bool isRaise, NoteOwner owner);
    ForeignCode choice(const Json& json, NoteOwner owner, int depth);
    void addArguments(ForeignCode& code, const Json& object, NoteOwner owner, bool skipsType);

    ForeignMachine& m_machine;
    const XstateTree& m_tree;
    bool m_isOfSource;
    DistinctNames m_inlineNames;
};

} // namespace statewick::importing
