#pragma once

#include "editor/inspector/form.h"
#include "editor/world/world_commands.h"

// The forms for a world, a template and an entry of agents.
namespace statewick {

/// The form for what is selected.
Form* makeWorldForm(WorldStage& stage, WorldCommands& commands, QWidget* parent);
/// A text that changes whenever that form would have other fields.
std::string worldFormIdentity(const WorldStage& stage);

} // namespace statewick
