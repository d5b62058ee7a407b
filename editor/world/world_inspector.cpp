#include "editor/world/world_inspector.h"

namespace statewick {

WorldInspector::WorldInspector(WorldStage& stage, WorldCommands& commands)
    : m_stage(stage), m_commands(commands) {
    connect(&stage.document, &WorldDocument::changed, this, &WorldInspector::follow);
    connect(&stage.document, &WorldDocument::selectionChanged, this, &WorldInspector::follow);
    connect(&stage.check, &LiveWorldCheck::finished, this, &WorldInspector::follow);
    follow();
}

void WorldInspector::follow() {
    if (std::string identity = worldFormIdentity(m_stage); identity != m_identity) {
        m_identity = std::move(identity);
        dropForm();
        m_form = makeWorldForm(m_stage, m_commands, widget());
        showForm(*m_form, m_form->messages());
    }
    m_form->refresh();
}

} // namespace statewick
