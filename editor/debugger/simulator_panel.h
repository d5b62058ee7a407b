#pragma once

#include <QList>

class QWidget;

namespace statewick {

class RunControl;

/// The clock, and under it the sections, which scroll.
QWidget* makeSimulatorPanel(RunControl& simulator, const QList<QWidget*>& sections);

} // namespace statewick
