#pragma once

#include <QWidget>

class QStackedWidget;
class QTabBar;

namespace statewick {

class RunControl;

/// The side panel: the inspector; or while there is a run, that or the simulator's controls.
class RunOrEdit : public QWidget {
    Q_OBJECT

public:
    /// Takes ownership of `controls` and `inspector`.
    RunOrEdit(const RunControl& simulator, QWidget* controls, QWidget* inspector);

    /// Whether the simulator is running in Run mode, where clicks send events and do not edit.
    bool isLocked() const;
    void setEditing(bool isEditing);

signals:
    /// isLocked() may have changed.
    void modeChanged();

private:
    const RunControl& m_simulator;
    QTabBar* m_modes;
    QStackedWidget* m_pages;
    bool m_isEditing = false;
};

} // namespace statewick
