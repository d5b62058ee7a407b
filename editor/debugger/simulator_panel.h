#pragma once

#include "core/chart/ids.h"
#include "editor/debugger/simulator.h"

#include <QWidget>

class QLabel;
class QPushButton;
class QScrollArea;
class QVBoxLayout;

namespace statewick {

class ValueInput;

/// Plays the game's part: sends events, answers queries, and edits variables.
class SimulatorPanel : public QWidget {
    Q_OBJECT

public:
    explicit SimulatorPanel(Simulator& simulator);

    /// Does what would make this transition fire: sends its event, or waits for its timer or a tick.
    void provoke(const Id& transition);

private:
    struct EventControls {
        QPushButton* button = nullptr;
        std::vector<ValueInput*> params;
    };

    const Definition& definition() const { return m_simulator.simulation().definition(); }
    void rebuild();
    void addHeading(const QString& text);
    void addEvents();
    void addQueries();
    void addVariables();
    void addQueue();
    void addTimersAndSeed();
    void send(int event);
    void refresh();
    QString describePending(const EventList& list, bool showsDue) const;

    Simulator& m_simulator;
    QScrollArea* m_scroll;
    QVBoxLayout* m_column = nullptr;
    /// What the controls were built for. A restart keeps them, and what was typed into them.
    const Program* m_builtFor = nullptr;
    /// One per event; those of a private one are empty.
    std::vector<EventControls> m_events;
    std::vector<ValueInput*> m_variables;
    QLabel* m_queue = nullptr;
    QPushButton* m_step = nullptr;
    QLabel* m_timers = nullptr;
};

} // namespace statewick
