#pragma once

#include "editor/widgets/form_scroll.h"
#include "editor/world/world_forms.h"

namespace statewick {

/// Shows the form for whatever is selected in a world.
class WorldInspector : public FormScroll {
public:
    WorldInspector(WorldStage& stage, WorldCommands& commands);

    void focusFirstField() { m_form->focus({}); }

private:
    void follow();

    WorldStage& m_stage;
    WorldCommands& m_commands;
    Form* m_form = nullptr;
    std::string m_identity;
};

} // namespace statewick
