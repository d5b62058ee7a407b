#pragma once

#include "core/import/model/foreign_machine.h"

#include <pugixml.hpp>

// What Statewick's own SCXML has beside the standard: attributes in its namespace, and helper functions.
namespace statewick::importing {

/// Sets `machine.own`, if `<scxml>` has Statewick's declarations.
void readOwnScxmlDeclarations(ForeignMachine& machine, pugi::xml_node root);

/// Statewick's attributes of a state, in the form that applyStateFacts() takes.
Json ownFactsOf(pugi::xml_node state);

/// Whether the element only does for SCXML what a chart does by itself.
bool isSupport(pugi::xml_node node);

/// The `<send>` that stands for this transition's timer; null if it has none.
pugi::xml_node timerOf(pugi::xml_node transition);

/// The send that `sendTo(agent, 'event', {params})` stands for; absent for any other script.
ForeignCode sendInScript(std::string_view script, std::size_t offset);

/// Once all is read: puts the chart's own words in place of the helpers, and of clamps that it makes anyway.
void replaceScriptHelpers(ForeignMachine& machine, const OwnDeclarations& own);

} // namespace statewick::importing
