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
    /// It takes both pages.
    RunOrEdit(const RunControl& simulator, QWidget* controls, QWidget* inspector);

    /// Whether there is a run, and clicks play it in place of editing.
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
