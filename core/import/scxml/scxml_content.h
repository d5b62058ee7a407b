#pragma once

#include "core/import/model/invocations.h"
#include "core/import/scxml/scxml_document.h"

#include <unordered_set>

namespace statewick::importing {

/// Reads SCXML's executable content.
class ScxmlContent {
public:
    ScxmlContent(const ScxmlDocument& document, ForeignMachine& machine);

    /// The children of an <onentry>, an <onexit> or a <transition>. Absent if they do nothing.
    ForeignCode block(pugi::xml_node holder, NoteOwner owner);
    ForeignCode script(pugi::xml_node node, NoteOwner owner);
    /// Notes the invocation, which finish() makes a task.
    void invoke(pugi::xml_node node, StateNumber state);

    /// Call it once all is read. Events that are sent and never handled become calls of the game.
    void finish();

private:
    ForeignCode statement(pugi::xml_node node, NoteOwner owner, int depth);
    ForeignCode branches(pugi::xml_node node, NoteOwner owner, int depth);
    ForeignCode send(pugi::xml_node node);
    void addArguments(ForeignCode& call, pugi::xml_node node) const;
    void listReplacedSends();
    void deliverToTheGame(const ForeignCode& send);

    const ScxmlDocument& m_document;
    ForeignMachine& m_machine;
    std::unordered_set<std::string> m_cancelledIds;
    std::vector<ForeignInvocation> m_invocations;
};

/// The `cond` of an element; absent if it has none.
ForeignCode conditionOf(pugi::xml_node node);
/// The delay of a `<send>`, written as a CSS time or as `wait + 'ms'`. Absent if it has none.
ForeignCode delayOf(pugi::xml_node node);

} // namespace statewick::importing
