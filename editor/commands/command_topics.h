#pragma once

#include "core/runtime/definition/vocabulary.h"
#include "editor/commands/command.h"

// The parts of canvasCommands(), each in a file of its own, and what they share.
namespace statewick {

void addCodeCommands(CommandList& list);
void addPlanningCommands(CommandList& list);
void addSelectingCommands(CommandList& list);
void addStateCommands(CommandList& list);
void addTransitionCommands(CommandList& list);
void addReuseCommands(CommandList& list);
void addArrangingCommands(CommandList& list);
void addLayoutCommands(CommandList& list);

/// What menus call one kind of state, and the command that adds one.
struct KindWords {
    StateKind kind;
    const char* iconName;
    const char* addingId;
    QString adding;
    QString name;
};

std::vector<KindWords> kindWords();

} // namespace statewick
