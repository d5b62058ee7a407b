#pragma once

#include "core/runtime/link/tcp_link.h"
#include "tests/editor/support/editor_window.h"

#include <deque>

namespace statewick::test {

/// A game of enemies that close in on a hero, but never nearer than 32. It runs on the test's own event loop.
class Dungeon {
public:
    struct Enemy {
        double distance;
        int strikes = 0;
        std::unique_ptr<GameMachine> machine = {};
    };

    Dungeon(const std::string& exportText, int port, bool canPause = true);

    /// Starts one at this distance.
    Enemy& add(const std::string& name, double distance);

    std::shared_ptr<const Program> program;
    std::deque<Enemy> enemies;
    TcpLink link;
    /// In each turn of the event loop. With 0 its clock stands.
    int framesAtOnce = 1;

private:
    void playFrame();

    bool m_canPause;
    QTimer m_frames;
};

/// The window in Game mode, on a free port, with the chart Enemy in its scratch folder.
class GameRig : public EditorWindow {
public:
    explicit GameRig(bool opensChart = true);
    /// It forgets the options that were ticked.
    ~GameRig();

    QString chartPath() const { return scratchPath("charts/enemy.fsm.json"); }
    /// Of the chart as its file has it.
    std::string exportText() const;
    int port() { return window().gameLink().port(); }
    Simulator& simulator() { return window().current().simulator(); }

    /// Returns whether the list shows it in time.
    bool lists(const QString& rowPart);
    /// Clicks its row, and returns whether its run is shown in time.
    bool watch(const QString& title);
    /// As in the tuning table.
    void tune(const QString& shownValue, const QString& value);
};

} // namespace statewick::test
