#pragma once

#include "editor/debugger/run_control.h"

#include <QWidget>

class QToolButton;
class QVBoxLayout;

namespace statewick {

/// A part of the simulator's panel. Its controls are made afresh for each version of the chart that is shown.
class RunSection : public QWidget {
public:
    explicit RunSection(RunControl& simulator);

protected:
    /// Makes the controls. Connect them to this section, so that they are disconnected when replaced.
    virtual void build() = 0;
    virtual void refresh() = 0;
    /// For when what build() would make has changed.
    void rebuild();

    RunControl& simulator() const { return m_simulator; }
    const MachineView& focus() const { return *m_simulator.focus(); }
    const Machine& machine() const { return focus().machine(); }
    const Definition& definition() const { return focus().definition(); }

    // For build().
    QVBoxLayout& column() const { return *m_column; }
    /// `button` may be null.
    QWidget* addHeading(const QString& text, QToolButton* button = nullptr);
    void addRow(const QList<QWidget*>& widgets);

private:
    void follow();
    void retire();

    RunControl& m_simulator;
    std::shared_ptr<const Program> m_builtFor;
    bool m_wasBuiltForAGame = false;
    const StandInPlan* m_builtWith = nullptr;
    QWidget* m_content = nullptr;
    QVBoxLayout* m_column = nullptr;
};

} // namespace statewick
