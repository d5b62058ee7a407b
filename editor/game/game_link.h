#pragma once

#include "core/link/game_hub.h"
#include "editor/game/linked_tab.h"
#include "editor/game/machine_watch.h"

#include <QElapsedTimer>
#include <QTimer>

namespace statewick {

/// The editor's Game mode: it listens for games, and ties their machines to the open charts.
class GameLink : public QObject, private GameHub::Listener {
    Q_OBJECT

public:
    /// What the user should know of the last thing that happened.
    struct News {
        QString text;
        bool isTrouble = false;
        /// What the text leaves out.
        QString details = {};
    };

    GameLink();
    ~GameLink() override;

    bool isOn() const { return m_hub != nullptr; }
    /// A failure leaves it off.
    std::optional<Error> start(const GameHub::Options& options);
    /// A run that was being watched stays in its simulator.
    void stop();
    /// Only while it is on.
    int port() const { return m_hub->port(); }
    const GameHub::Options& options() const { return m_options; }
    std::vector<LinkedGame*> games() const { return m_hub ? m_hub->games() : std::vector<LinkedGame*>(); }
    const News& news() const { return m_news; }

    void addChart(Debugger& debugger);
    void removeChart(const Debugger& debugger);
    /// The chart whose tab is current, if any.
    void setShownChart(const Debugger* debugger);
    /// Null if the current tab is no chart.
    LinkedTab* shownChart() const;
    /// Has the games reload it, whatever they call it.
    void sendShownChart();

    /// Null if there is none.
    const MachineWatch* watched() const { return m_watch ? &*m_watch : nullptr; }
    void watch(LinkedGame& game, int machine);
    /// Whether the watched machine has had a fault, and the game has sent what led to it.
    bool canShowFault() const;
    /// Plays that in place of the watch.
    void showFault();

    bool recordsAll() const { return m_recordsAll; }
    void setRecordsAll(bool records);
    /// Otherwise the breakpoints are for the watched machine alone.
    bool stopsAny() const { return m_stopsAny; }
    void setStopsAny(bool stops);
    bool isPaused() const;
    void setPaused(bool isPaused);

signals:
    /// Something that is listed has changed. It comes a few times a second at most, but at once when a game
    /// goes.
    void changed();
    /// No open chart has this id. The window should open one, if it can find one.
    void chartWanted(const std::string& id, const std::string& name);
    void watchBegun(statewick::Debugger& debugger);

private:
    struct Wanted {
        LinkedGame* game;
        int machine;
        bool hasHit = false;
        bool wasSought = false;
    };

    void poll();
    void beginWantedWatch();
    LinkedTab* tabOf(const Definition& chart) const;
    void sendStops(LinkedGame& game) const;
    void sendStops() const;
    void sendEdit(const LinkedTab& tab);
    void tell(const QString& text, bool isTrouble = false);
    void refresh();

    void greeted(LinkedGame& game) override;
    void recorded(LinkedGame& game, std::string_view lines, bool isWhole) override;
    void hit(LinkedGame& game, int machine) override;
    void faulted(LinkedGame& game, int machine, std::string_view recording) override;
    void reloaded(LinkedGame& game, const std::vector<std::string>& losses,
                  const std::string& error) override;
    void left(LinkedGame& game, const std::string& trouble) override;

    GameHub::Options m_options;
    std::unique_ptr<GameHub> m_hub;
    std::vector<std::unique_ptr<LinkedTab>> m_tabs;
    const Debugger* m_shown = nullptr;
    std::optional<MachineWatch> m_watch;
    /// A watch that waits for its chart to be opened, or for the hub to be done.
    std::optional<Wanted> m_wanted;
    bool m_recordsAll = false;
    bool m_stopsAny = true;
    News m_news;
    /// Whether a machine ran the chart that was sent last.
    bool m_editHasMachines = false;
    QTimer m_polls;
    QElapsedTimer m_sinceRefresh;
    std::uint64_t m_shownRevision = 0;
};

} // namespace statewick
