#pragma once

#include "core/runtime/game/census.h"
#include "core/runtime/game/game_machine.h"
#include "core/runtime/link/link_channel.h"

#include <set>

namespace statewick {

struct LinkOptions {
    /// What the editor calls the game.
    std::string name = "A C++ game";
    /// Where the editor listens. The host is an IPv4 address, since looking a name up would wait.
    std::string host = "127.0.0.1";
    std::uint16_t port = link_protocol::usualPort;
    /// What the editor shows, if it listens to other computers.
    std::string token = {};
    /// Stops the game's own clock at a breakpoint, and lets it go on. It is called from poll().
    std::function<void(bool isPaused)> onPause = {};
};

/// Lets the editor watch and drive every GameMachine of the game. A second link does nothing while the first
/// lives.
class EditorLink : private MachineCensus::Listener {
public:
    EditorLink(std::unique_ptr<LinkTransport> transport, const LinkOptions& options);
    EditorLink(const EditorLink&) = delete;
    EditorLink& operator=(const EditorLink&) = delete;
    ~EditorLink() override;

    /// Call it in every frame, during a pause too, while no other thread uses a machine.
    void poll();
    bool isConnected() const { return m_channel.isWelcome(); }
    bool isPaused() const { return m_isPaused; }

private:
    using Names = std::set<std::string, std::less<>>;

    /// The editor is told in every second poll, and of each machine once in this many times, unless there are
    /// few.
    static constexpr std::size_t timesInARound = 30;
    static constexpr std::size_t timesInAHurriedRound = 8;

    struct Breakpoints {
        std::string chart;
        /// 0 for any.
        int machine = 0;
        Names states = {};
        Names transitions = {};
        Names events = {};
    };
    class Tripwire;

    /// A machine, and what the editor has been told of it.
    struct Known {
        GameMachine* machine;
        int number;
        std::uint16_t moves;
        bool hasFaulted = false;
        /// The revision of the settings that it has been given.
        int settings = -1;
        std::int64_t movedAt;
        std::int64_t toldAt = 0;
        std::shared_ptr<const Program> program = {};
        std::unique_ptr<Observer> tripwire = {};
    };

    struct News {
        Json::Array machines;
        /// Spelled out at once, since it is most of what the link sends.
        std::string states;
    };

    void added(GameMachine& machine) override;
    void removed(GameMachine& machine) override;
    void faulted(GameMachine& machine, const std::string& message) override;

    Known& knownOf(const GameMachine& machine) { return m_known[machine.m_placeInCensus]; }
    /// Gives a machine the recorder and the breakpoints that the editor wants it to have, and no more.
    void equip(Known& known);
    void stopAt(GameMachine& machine);

    /// For when every machine has something to be told, or to tell.
    void hurry() { m_hurriedTimesLeft = timesInAHurriedRound; }
    void visitSome();
    void visit(Known& known, News& news);
    void introduce(Known& known, News& news);
    void tell(News news);
    /// Tells of a machine out of its turn, and returns its number.
    int mention(const GameMachine& machine);
    void tellOfWatched();
    void tellOfFault(GameMachine& machine, const std::string& message);
    void tellOfTrouble();

    void obey(const Json& message);
    void setBreakpoints(const Json& list);
    void setPaused(bool isPaused);
    void watch(int number);
    void edit(const Json& message);
    /// Moves those that the game has made since, from a chart as it was before it was edited.
    Result<Machine::Losses> moveOn(const std::vector<GameMachine*>& machines,
                                   const std::shared_ptr<const Program>& newer);
    void catchUpOnEdits();

    /// Does to the watched machine what the editor asks.
    static void actOn(GameMachine& machine, const Json& message);
    /// A lost link lifts every pause and override. The edits stay in the machines.
    void forgetEditor();

    LinkChannel m_channel;
    std::function<void(bool)> m_onPause;
    bool m_isTheOnlyOne = false;
    /// In the order of the census.
    std::vector<Known> m_known;
    int m_lastNumber = 0;
    std::size_t m_nextToVisit = 0;
    std::size_t m_hurriedTimesLeft = 0;
    bool m_isPaused = false;
    bool m_isPolling = false;
    bool m_isTimeToTell = false;
    std::vector<std::pair<GameMachine*, std::string>> m_faults;

    // These last as long as the editor does.
    std::map<std::string, int> m_chartsByExport;
    std::map<std::weak_ptr<const Program>, int, std::owner_less<>> m_chartsByProgram;
    Json::Array m_gone;
    GameMachine* m_watched = nullptr;
    GameMachine* m_hit = nullptr;
    bool m_recordsAll = false;
    std::vector<std::shared_ptr<const Breakpoints>> m_breakpoints;
    /// Rises when either of those two changes.
    int m_settings = 0;
    /// The newest version of each chart that was edited, by its id and name.
    std::map<std::pair<std::string, std::string>, std::shared_ptr<const Program>> m_edits;
    /// The same for the versions that machines have been moved from. These outlast the editor, since the game
    /// goes on making machines from them.
    std::map<std::weak_ptr<const Program>, std::shared_ptr<const Program>, std::owner_less<>> m_successors;
    std::vector<GameMachine*> m_madeSinceAnEdit;
};

} // namespace statewick
