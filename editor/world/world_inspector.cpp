#include "editor/world/world_inspector.h"

namespace statewick {

WorldInspector::WorldInspector(WorldStage& stage, WorldCommands& commands)
    : m_stage(stage), m_commands(commands) {
    setWidgetResizable(true);
    setFocusPolicy(Qt::NoFocus);
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    connect(&stage.document, &WorldDocument::changed, this, &WorldInspector::follow);
    connect(&stage.document, &WorldDocument::selectionChanged, this, &WorldInspector::follow);
    connect(&stage.check, &LiveWorldCheck::finished, this, &WorldInspector::follow);
    follow();
}

void WorldInspector::follow() {
    if (std::string identity = worldFormIdentity(m_stage); identity != m_identity) {
        m_identity = std::move(identity);
        // Its fields may be of an entry that is gone, and one of them may be what has led here.
        if (m_form) {
            for (QObject* control : m_form->findChildren<QObject*>()) {
                control->disconnect(m_form);
            }
            takeWidget()->deleteLater();
        }
        m_form = makeWorldForm(m_stage, m_commands);
        setWidget(m_form);
    }
    m_form->refresh();
}

} // namespace statewick
