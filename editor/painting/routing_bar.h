#pragma once

#include "editor/painting/floating_bar.h"
#include "editor/painting/live_drawing.h"

#include <QElapsedTimer>

class QProgressBar;

namespace statewick {

/// Appears when routing takes long, says how far it is, and offers to stop it.
class RoutingBar : public FloatingBar {
    Q_OBJECT

public:
    RoutingBar(QWidget& parent, LiveDrawing& drawing);

private:
    void refresh();

    const LiveDrawing& m_drawing;
    QProgressBar* m_bar;
    QTimer m_poll;
    QElapsedTimer m_waited;
};

} // namespace statewick
