#pragma once

#include "core/debug/breakpoints.h"

#include <chrono>
#include <map>

namespace statewick::inline linking {

/// An export, as a game has loaded it.
struct LinkedChart {
    std::string exportText;
    std::shared_ptr<const Program> program;
};

/// What a game has told of one of its machines.
struct LinkedMachine {
    std::shared_ptr<const LinkedChart> chart;
    std::string variant;
    std::string name;
    /// Empty before it starts.
    std::vector<StateIndex> leaves = {};
    /// For how long it has been in them, by its own clock.
    std::int64_t age = 0;
    /// Its first one.
    std::string fault = {};
    /// What led to it. Empty if none was kept.
    std::string faultRecording = {};

    const Definition& definition() const { return chart->program->definition(); }
    bool hasEnded() const;
};

/// The editor's end of the protocol with one game. It knows no sockets: lines come in, and lines go out.
class LinkedGame {
public:
    class Listener {
    public:
        virtual ~Listener() = default;
        virtual void greeted(LinkedGame& /*game*/) {}
        /// More of the watched machine's recording; or if it `isWhole`, all of it.
        virtual void recorded(LinkedGame& /*game*/, std::string_view /*lines*/, bool /*isWhole*/) {}
        virtual void hit(LinkedGame& /*game*/, int /*machine*/) {}
        /// The recording is empty if the machine kept none.
        virtual void faulted(LinkedGame& /*game*/, int /*machine*/, std::string_view /*recording*/) {}
        /// With an error, the game has kept its old chart.
        virtual void reloaded(LinkedGame& /*game*/, const std::vector<std::string>& /*losses*/,
                              const std::string& /*error*/) {}
    };

    /// Breakpoints on states, transitions and events. A game cannot judge a condition.
    struct Stops {
        std::string chartId;
        /// 0 for any.
        int machine;
        std::vector<Breakpoint> breakpoints;
    };

    /// A game must give the token, unless that is empty.
    LinkedGame(std::string token, Listener& listener, std::function<void(std::string_view)> send);

    /// Returns a clause on why the game has to go, if it has. It has been told so then.
    std::optional<std::string> take(std::string_view line);

    bool isGreeted() const { return m_isGreeted; }
    const std::string& name() const { return m_name; }
    /// Whether it has a pause hook. Without one it runs on, but stops at no more breakpoints while it "is
    /// paused".
    bool canPause() const { return m_canPause; }
    bool isPaused() const { return m_isPaused; }
    /// By their numbers.
    const std::map<int, LinkedMachine>& machines() const { return m_machines; }
    const LinkedMachine* find(int machine) const;
    /// Rises whenever anything above changes.
    std::uint64_t revision() const { return m_revision; }
    /// A machine whose clock runs is told of every second.
    std::chrono::seconds silence() const;
    bool hasToldOfAMachine() const { return !m_charts.empty(); }
    /// 0 for none.
    int watched() const { return m_watched; }

    void ping();
    void recordAll(bool records);
    void setStops(const std::vector<Stops>& stops);
    void setPaused(bool isPaused);
    /// Moves the machines of the chart that has this id and this name in the game.
    void reload(const std::string& id, const std::string& name, const std::string& exportText);
    /// Lifts the overrides of the one before.
    void watch(int machine);

    // These act on the watched machine.
    /// Takes a Send, a Set, a Step, a Jump, or a Finish or a Fail that names its state. Returns false for any
    /// other.
    bool perform(const Input& input);
    void setOverrides(const std::map<std::string, Value>& answers);
    /// Asks for a checkpoint.
    void resync();

private:
    using Complaint = std::optional<std::string>;

    Complaint greet(const Json& hello);
    Complaint follow(const std::string& type, const Json& message);
    Complaint takeChart(const Json& message);
    Complaint takeMachines(const Json::Array& list);
    Complaint takeStates(const Json::Array& list);
    void send(const char* type, Json::Object members = {});

    std::string m_token;
    Listener& m_listener;
    std::function<void(std::string_view)> m_send;
    bool m_isGreeted = false;
    std::string m_name;
    bool m_canPause = false;
    bool m_isPaused = false;
    std::map<int, std::shared_ptr<const LinkedChart>> m_charts;
    std::size_t m_chartBytes = 0;
    std::map<int, LinkedMachine> m_machines;
    std::size_t m_faultBytes = 0;
    std::uint64_t m_revision = 0;
    std::chrono::steady_clock::time_point m_heardAt;
    int m_watched = 0;
    /// Lines that were on their way when it was asked to watch mean nothing.
    bool m_awaitsWhole = false;
};

} // namespace statewick::inline linking
