#pragma once

#include "editor/world/world_form.h"

#include <QScrollArea>

namespace statewick {

/// Shows the form for whatever is selected in a world.
class WorldInspector : public QScrollArea {
public:
    WorldInspector(WorldStage& stage, WorldCommands& commands);

    void focusFirstField() { m_form->focusFirstField(); }

private:
    void follow();

    WorldStage& m_stage;
    WorldCommands& m_commands;
    WorldForm* m_form = nullptr;
    std::string m_identity;
};

} // namespace statewick
